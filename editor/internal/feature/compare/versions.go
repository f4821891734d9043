package compare

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
	"karst/projects"
	"karst/scene"
)

// A version is a document that is not the one being edited.
type version struct {
	title    string
	short    string // for a button, if the title is too long
	document *scene.Document

	file      *projects.State // with its history, if it is from a file
	damaged   bool
	unrelated bool // it is no version of this project
	isVariant bool
	variant   scene.ID
}

func stepVersion(steps []scene.Step, index int) version {
	v := version{title: fmt.Sprintf("Step %d, %s", index, steps[index].Label), short: fmt.Sprint("Step ", index), document: steps[index].Document}
	if len(v.document.Variants) > 1 {
		v.title += ", in " + v.document.VariantName()
	}
	return v
}

func variantVersion(v scene.Variant) version {
	return version{title: v.Name, document: v.Document, isVariant: true, variant: v.ID}
}

func (e *Compare) askFile(title string, then func(version)) {
	e.Dialogs.AskFile(shell.FileQuestion{
		Purpose: shell.OpenFile, Title: title, Suggestion: filepath.Dir(e.Doc.Beside("")), Kind: "Projects and models", Extensions: exchange.Worlds().Extensions(),
	}, func(path string) { e.readFile(path, then) })
}

// readFile gives the file's own version of the current variant, if it has one.
func (e *Compare) readFile(path string, then func(version)) {
	name, opened, variant := filepath.Base(path), e.Doc.Opened, e.Doc.Current().VariantID()
	title, short, at := name, exchange.Stem(path), cmp.Or(e.Doc.Session.Path(), path)
	if guard.SameFile(path, e.Doc.Path()) {
		title, short = "The saved file", "Saved"
	}
	e.reading.Stop()
	e.reading = e.Jobs.Start("Reading "+name, func(ctx context.Context, report func(float64)) func() {
		state, damaged, err := read(ctx, at, path, report)
		return func() {
			switch {
			case ctx.Err() != nil || e.Doc.Opened != opened:
			case err != nil:
				e.Dialogs.Tell(name+" cannot be read", words.Sentence(err.Error()))
			default:
				e.reading = nil
				d := state.Document().SwitchVariant(variant)
				if len(d.Variants) > 1 {
					title += ", " + d.VariantName()
				}
				then(version{title: title, short: short, document: d, file: &state, damaged: damaged, unrelated: state.Family != e.Doc.State().Family})
			}
		}
	})
	e.reading.Modal = true
}

func read(ctx context.Context, at, path string, progress func(float64)) (_ projects.State, damaged bool, err error) {
	format, err := exchange.WorldFormat(path)
	if err != nil {
		return projects.State{}, false, err
	}
	if format.Holds == exchange.Project {
		state, report, err := projects.ReadAs(at, path, nil)
		return state, report.Damaged, err
	}
	file, err := format.Read(ctx, path, exchange.ReadOptions{Progress: progress})
	if err != nil {
		return projects.State{}, false, err
	}
	return file.State, false, nil
}

// variantItems lists the other variants.
func (e *Compare) variantItems(choose func(version)) {
	for i, v := range e.Doc.Current().Variants {
		imgui.PushIDInt(int32(i))
		if v.Document != nil && kit.MenuItem("The variant "+v.Name, "", false, true) {
			choose(variantVersion(v))
		}
		imgui.PopID()
	}
}

// stepItems is a menu of the history, the newest first.
func (e *Compare) stepItems(choose func(version)) {
	const width, mostRows = 260, 14 // units
	steps := e.Doc.History.Steps()
	kit.Menu("A step of the history", func() {
		size := imgui.Vec2{X: kit.Px(width), Y: float32(min(len(steps), mostRows)) * (imgui.FrameHeight() + kit.Px(1))}
		picked := -1
		if imgui.BeginChildStrV("steps", size, 0, imgui.WindowFlagsNoBackground) {
			kit.Rows(len(steps), func(row int) {
				i := len(steps) - 1 - row
				if kit.ListEntry(i, kit.Entry{Text: steps[i].Label, Detail: fmt.Sprint(i), Selected: i == e.Doc.History.At(), Dimmed: i > e.Doc.History.At()}) {
					picked = i
				}
			})
		}
		if imgui.EndChild(); picked >= 0 {
			choose(stepVersion(steps, picked))
			imgui.CloseCurrentPopup()
		}
	})
}

func (e *Compare) compareMenu() {
	for _, item := range [][2]string{{"compare.file", "Another file…"}, {"compare.saved", "The saved file"}} {
		if a := e.Actions.Get(item[0]); kit.MenuItem(item[1], a.Key(), false, a.Can()) {
			e.Actions.Run(a)
		}
	}
	e.variantItems(e.compareWith)
	e.stepItems(e.compareWith)
	if e.comparing() {
		imgui.Separator()
		e.Actions.MenuItem(e.Actions.Get("compare.stop"))
	}
}
