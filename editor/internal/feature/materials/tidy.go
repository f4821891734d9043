package materials

import (
	"cmp"
	"context"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/crash"
	"karst/procgen/script"
	"karst/scene"
	change "karst/tools/materials"
	"karst/world"
)

// A census keeps up with which materials are in use, in the background.
type census struct {
	usage   change.Usage
	counted *scene.Document // what usage is of
	stop    context.CancelFunc
	done    chan func() // nil while nothing is being counted
}

// count follows the steps while the panel is in view. It is no job, as a progress bar would flash after every stroke.
func (e *materials) count() {
	select {
	case then := <-e.done:
		e.stopCounting()
		then()
	default:
	}
	d, known := e.Doc.History.Document(), e.usage
	if e.done != nil || d == e.counted || !e.Panels.InFront(shell.MaterialsPanel) {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan func(), 1)
	e.stop, e.done = stop, done
	crash.Go(func() {
		if usage, err := known.Of(ctx, d); err == nil {
			done <- func() { e.usage, e.counted = usage, d }
			e.Host.Wake()
		}
	})
}

func (e *materials) stopCounting() {
	if e.done != nil {
		e.stop()
		e.done = nil
	}
}

// renumber makes one step of a change that removes materials.
func (e *materials) renumber(label string, work func(context.Context, *scene.Document) (*scene.Document, change.Renumbering, error)) {
	from := e.Doc.Current()
	var to change.Renumbering
	feature.Perform(e.Env, label, func(ctx context.Context, _ func(float64)) (d *scene.Document, err error) {
		d, to, err = work(ctx, from)
		return d, err
	}, func(d *scene.Document) {
		e.Features.CommitRenumbered(label, d, to)
		if removed := len(from.World.Materials) - len(d.World.Materials); removed == 0 {
			e.Notices.Toast(kit.Info, "Every material is in use.")
		} else {
			e.Notices.Toast(kit.Success, "Removed "+words.Counted(removed, "material")+".")
		}
	})
}

func (e *materials) removeUnused() {
	known := e.usage
	e.renumber("Remove unused materials", func(ctx context.Context, d *scene.Document) (*scene.Document, change.Renumbering, error) {
		return change.RemoveUnused(ctx, d, known, script.GeneratorOf)
	})
}

func (e *materials) askMerge() {
	t, gone, into := e.Doc.World().Materials, e.Selection.Material, world.Air
	name := words.MaterialName(t, gone)
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Merge " + name, Width: 540, Message: "Choose the material that takes its place: in voxels, models, generators and coats, locked ones too.",
		Body: func() {
			clicked, _ := inspect.Swatches(t, e.Doc.Current().Palette, into)
			into = cmp.Or(clicked, into)
		},
		Blocked: func() bool { return into == world.Air || into == gone },
		Notice: func() kit.Notice {
			if into == world.Air || into == gone {
				return kit.Notice{Text: "Click another material.", Ink: kit.ColorMuted}
			}
			return kit.Notice{Text: name + " becomes " + words.MaterialName(t, into) + ", and leaves the palette.", Ink: kit.ColorText}
		},
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Merge", func() {
			e.renumber("Merge "+name, func(ctx context.Context, d *scene.Document) (*scene.Document, change.Renumbering, error) {
				return change.Merge(ctx, d, gone, into, script.GeneratorOf)
			})
		})},
	})
}
