package prefabs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
	"karst/scene"
	"karst/vox/prefab"
	"karst/world"
)

// A saving is a model on its way to a file.
type saving struct {
	build   func(context.Context) (*prefab.Model, error) // it is called off the interface's goroutine
	path    string
	replace bool
	edited  *world.Prefab       // the document's model that it is made of, if its copies are to follow the file from now on
	then    func(*prefab.Model) // may be nil
}

// askSave asks where a new prefab goes.
func (e *Prefabs) askSave(title, message, name string, s saving) {
	folders := e.Folders()
	if len(folders) == 0 {
		e.Notices.Toast(kit.Warning, "Add a folder to the prefab library first.")
		return
	}
	folder, row := 0, kit.NameRow(&name, "Prefab")
	e.Dialogs.Ask(&shell.Dialog{
		Title: title, Width: 480, Message: message,
		Body: func() {
			row()
			kit.ComboRow("Folder", &folder, folders...)
		},
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Save", func() {
			var err error
			s.path, err = prefab.Destination{Folder: folders[folder], Name: cmp.Or(strings.TrimSpace(name), "Prefab")}.Path()
			if !e.Notices.Failed(err) {
				e.save(s)
			}
		})},
	})
}

func (e *Prefabs) saveSelection() {
	view, selection, all := e.EditedView(), e.Selection.Shape(), e.Doc.Current().Objects
	e.askSave("Save as prefab", "The selection, "+words.Dimensions(selection.Bounds().Size())+", is saved as a .vox in the library, with the lights in its box.", "",
		saving{build: func(ctx context.Context) (*prefab.Model, error) { return prefab.OfSelection(ctx, view, selection, all) }})
}

func (e *Prefabs) saveObjects() {
	e.Features.Finish()
	d, ids, name := e.Doc.Current(), e.Selection.Objects(), ""
	if p, one := e.Selection.Object(nil); one {
		name = p.Name
	}
	e.askSave("Save as prefab", "The chosen objects, and all that is in them, are saved as a .vox in the library. Their voxels become one model, but a prefab inside another stays an object.", name,
		saving{build: func(ctx context.Context) (*prefab.Model, error) { return prefab.OfObjects(ctx, d, ids) }})
}

// update writes a copy's model and parts to the file that it came from. It asks first if that would lose what the file has.
func (e *Prefabs) update(id scene.ID) {
	e.Features.Finish()
	d := e.Doc.Current()
	o := d.Objects.Get(id)
	if o == nil || o.Prefab == nil {
		return
	}
	s := saving{path: e.links.fileOf(o.Prefab.Source), replace: true, edited: o.Prefab,
		build: func(ctx context.Context) (*prefab.Model, error) { return prefab.OfCopy(ctx, d, o) }}
	if len(o.Prefab.Later) > 0 { // following the file would cost its copies their other frames
		s.edited = nil
		s.then = func(*prefab.Model) {
			e.Notices.Toast(kit.Warning, "The library has only the frame that shows. These copies keep all their frames, and so do not follow it.")
		}
	}
	switch entry, listed := e.snapshot.Find(s.path); {
	case !listed || !prefab.IsFile(s.path):
		s.replace = false
		e.askSave("Save to the library", "“"+o.Prefab.Name+"” has no file there to update, so it gets one. Its linked copies will follow that.", o.Prefab.Name, s)
	case e.links.behind[s.path] || entry.Err != nil || entry.Model == nil:
		e.askReplace(s, "has changed since you began to edit its copies. What is replaced is gone for good.")
	case !entry.Model.Own:
		e.askReplace(s, "was saved by another program. It becomes one model, and loses any layers, groups, hidden things and frames for good.")
	default:
		e.save(s)
	}
}

func (e *Prefabs) askReplace(s saving, why string) {
	s.replace = true
	e.Dialogs.Ask(&shell.Dialog{Title: "Replace “" + exchange.Stem(s.path) + "”?", Width: 480, Message: s.path + " " + why,
		Answers: []shell.Answer{shell.Danger("Replace", func() { e.save(s) }), shell.Dismiss("Cancel", nil)}})
}

// save guards against replacing a project, or the file that the document was read from. That its copies follow the file is the point.
func (e *Prefabs) save(s saving) {
	var err error
	if s.replace {
		err = exchange.Guard{Reads: []string{e.Doc.Path(), e.Doc.Session.Source()}}.Check(s.path)
	}
	if !guard.AsksToReplace(e.Env, err, func() { e.write(s) }) && !e.Notices.Failed(err) {
		e.write(s)
	}
}

func (e *Prefabs) write(s saving) {
	opened := e.Doc.Opened
	e.saving++
	job := e.Jobs.Start("Saving "+filepath.Base(s.path), func(ctx context.Context, _ func(float64)) func() {
		var saved prefab.Saved
		m, err := s.build(ctx)
		if err == nil {
			saved, err = prefab.Save(ctx, m, s.path, s.replace)
		}
		return func() {
			e.saving--
			switch {
			case errors.Is(err, fs.ErrExist):
				e.askReplace(s, "is already there. Its placed copies will change too.")
			case ctx.Err() != nil && err != nil || e.Notices.Failed(err) || opened != e.Doc.Opened:
			default:
				e.saved(s, saved)
			}
		}
	})
	job.Outlasts, job.Modal = true, true
}

// saved has the document's copies follow at once, in one step, so that the watcher has nothing to add.
func (e *Prefabs) saved(s saving, saved prefab.Saved) {
	m, l := saved.Model, &e.links
	l.written[m.Source], e.imported = m, m // which can be placed before the library has read it
	delete(l.behind, m.Source)
	e.Doc.Settle()
	d, err := e.Doc.Current(), error(nil)
	for _, stray := range l.strays[m.Source] {
		if err == nil {
			d, err = prefab.Moved(d, stray, m.Source)
		}
	}
	if err == nil {
		d, err = m.Refresh(d, editedIn(d, e.Doc.Current(), s.edited)...)
	}
	if !e.Notices.Failed(err) {
		e.Doc.Commit("Save "+m.Name+" to the library", d)
	}
	e.showTile(m.Source)
	e.Notices.Toast(kit.Success, "“"+m.Name+"” is in the library.")
	if len(saved.Losses) > 0 {
		e.Notices.Toast(kit.Warning, strings.Join(saved.Losses, " "))
	}
	if s.then != nil {
		s.then(m)
	}
}

// editedIn returns the model that d has in place of one of an earlier document's, if any object had that.
func editedIn(d, earlier *scene.Document, model *world.Prefab) []*world.Prefab {
	for o := range earlier.Objects.WithModels() {
		if o.Prefab == model {
			return []*world.Prefab{d.Objects.Get(o.ID).Prefab}
		}
	}
	return nil
}
