// Package variants is the named versions of a project: making, naming and deleting them, and going from one to another.
package variants

import (
	"context"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/merge"
)

const panelTitle = "Variants"

// Others is what another feature does with a variant, by its id.
type Others struct {
	Compare  func(scene.ID) // it begins to, or stops if it does
	Compared func(scene.ID) bool
	Merge    func(scene.ID)
}

type variants struct {
	feature.Env
	others  Others
	listing bool // the panel has a tab, even with one variant
}

// New returns the feature.
func New(env feature.Env, others Others) feature.Feature {
	e := &variants{Env: env, others: others}
	several := func() bool { return len(e.Doc.Current().Variants) > 1 }
	current := func(do func(scene.Variant)) func() {
		return func() {
			v, _ := e.Doc.Current().Variant(e.Doc.Current().VariantID())
			do(v)
		}
	}
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "variants", Title: "Variants", Submenu: e.menu},
			{ID: "variant.new", Title: "New variant…", Keys: shell.Keys("Shift+Alt+V"), Icon: icons.ContentAdd,
				Help: "Try something in a copy of the level, inside this project. It costs only what you change.", Run: current(e.askNew)},
			{ID: "variant.next", Title: "Next variant", Keys: shell.Keys("Alt+V"), Icon: icons.ActionSwapHoriz,
				Help: "Switch to it. This one is kept as it is.", Enabled: several, Run: e.next},
			{ID: "variant.rename", Title: "Rename the variant…", Icon: icons.EditorModeEdit, Run: current(e.askRename)},
			{ID: "variant.delete", Title: "Delete the variant", Icon: icons.ActionDelete,
				Help: "Delete the one that you are in. Undo brings it back.", Enabled: several, Run: current(e.delete)},
			{ID: "variant.list", Title: "List the variants", Run: e.showList},
		},
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.RightBottom, Rank: 5, Icon: icons.CommunicationCallSplit,
			Help: "The versions of the level that this project holds.", Body: e.panel, Wanted: func() bool { return e.listing || several() }}},
		Reset: func() { e.listing = false },
		Status: func() []shell.Status {
			if !several() {
				return nil
			}
			return []shell.Status{{Text: "Variant: " + e.Doc.Current().VariantName(), Colour: kit.ColorAccent,
				Help: "Edits, renders and exports are of this one. " + e.Actions.Key("variant.next") + " switches to the next."}}
		},
	}
}

func (e *variants) showList() {
	e.listing = true
	e.Panels.Reveal(panelTitle)
}

// change makes one step, which may put another document in the place of the present one. It reports whether it did.
func (e *variants) change(label string, change func(*scene.Document) (*scene.Document, error)) bool {
	e.Features.Finish()
	was := e.Doc.Current()
	d, err := change(was)
	if e.Notices.Failed(err) || d == was {
		return false
	}
	if e.Doc.Commit(label, d); d.VariantID() != was.VariantID() {
		e.Features.Jump(e.Doc.History.At()) // tools let go of what they held, as they do after undo
	}
	return true
}

func (e *variants) switchTo(v scene.Variant) {
	if e.change("Switch to "+v.Name, func(d *scene.Document) (*scene.Document, error) { return d.SwitchVariant(v.ID), nil }) {
		e.Notices.Toast(kit.Info, "Variant: "+v.Name)
	}
}

func (e *variants) next() {
	all := e.Doc.Current().Variants
	for i, v := range all {
		if v.Document == nil {
			e.switchTo(all[(i+1)%len(all)])
		}
	}
}

// askName has the user give a name that a change accepts.
func (e *variants) askName(d *shell.Dialog, answer, name string, try func(*scene.Document, string) (*scene.Document, error), then func(name string)) {
	var refusal error
	tried := "\x00"
	d.Body = func() {
		if kit.FocusedField(&name, "Name"); name != tried {
			tried = name
			_, refusal = try(e.Doc.Current(), name)
		}
	}
	d.Blocked = func() bool { return refusal != nil }
	d.Notice = func() kit.Notice {
		if refusal == nil {
			return kit.Notice{}
		}
		return kit.Notice{Text: words.Sentence(refusal.Error()), Ink: kit.ColorAccent}
	}
	d.Answers = []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary(answer, func() { then(strings.TrimSpace(name)) })}
	e.Dialogs.Ask(d)
}

func (e *variants) askNew(from scene.Variant) {
	add := func(d *scene.Document, name string) (*scene.Document, error) {
		v, err := d.FindVariant(from.Name) // as it is by then
		if err != nil {
			return d, err
		}
		return d.NewVariant(name, v.Document)
	}
	all := scene.Variants(e.Doc.Current().AllVariants())
	dialog := &shell.Dialog{Title: "New variant", Message: "It begins as “" + from.Name + "” is now, and you go on working in it. “" + from.Name + "” stays as it is."}
	e.askName(dialog, "Create", all.FreeName(fmt.Sprint("Variant ", len(all)+1)), add, func(name string) {
		if e.change("New variant "+name, func(d *scene.Document) (*scene.Document, error) { return add(d, name) }) {
			e.Panels.Reveal(panelTitle)
		}
	})
}

func (e *variants) askRename(v scene.Variant) {
	rename := func(d *scene.Document, name string) (*scene.Document, error) { return d.RenameVariant(v.ID, name) }
	e.askName(&shell.Dialog{Title: "Rename “" + v.Name + "”"}, "Rename", v.Name, rename, func(name string) {
		e.change("Rename the variant "+v.Name, func(d *scene.Document) (*scene.Document, error) { return rename(d, name) })
	})
}

func (e *variants) delete(v scene.Variant) {
	if e.change("Delete the variant "+v.Name, func(d *scene.Document) (*scene.Document, error) { return d.DeleteVariant(v.ID) }) {
		e.Notices.Toast(kit.Info, "Deleted “"+v.Name+"”. You are in “"+e.Doc.Current().VariantName()+"”, and "+e.Actions.Key("edit.undo")+" brings it back.")
	}
}

func (e *variants) canBring() bool {
	return !e.Selection.Voxels.Empty() || len(e.Selection.Objects()) > 0
}

// bring makes the chosen objects, or else the selected region, of one variant as another has them. One of the two is the current one.
func (e *variants) bring(from, into scene.Variant) {
	e.Features.Finish()
	d, ids, region := e.Doc.Current(), e.Selection.Objects(), e.Selection.Voxels
	label, said := "Bring from "+from.Name, "Brought the selection from “"+from.Name+"”."
	if into.ID != d.VariantID() {
		label, said = "Send to "+into.Name, "Sent the selection to “"+into.Name+"”."
	}
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		return merge.Between(d, from.ID, into.ID, func(into, from *scene.Document) (*scene.Document, error) {
			if len(ids) > 0 {
				return merge.BringObjects(ctx, into, from, ids)
			}
			return merge.BringRegion(ctx, into, from, region, report)
		})
	}, func(next *scene.Document) {
		if next.Same(d) {
			said = "The selection is the same in both."
		}
		e.Doc.Commit(label, next)
		e.Notices.Toast(kit.Info, said)
	})
}

func (e *variants) menu() {
	e.Actions.Family("variant.")()
	all := e.Doc.Current().Variants
	for i, v := range all {
		if i == 0 {
			imgui.Separator()
		}
		imgui.PushIDInt(int32(i))
		if kit.MenuItem(v.Name, "", v.Document == nil, true) {
			e.switchTo(v)
		}
		imgui.PopID()
	}
}

func (e *variants) panel() {
	d := e.Doc.Current()
	if len(d.AllVariants()) == 1 {
		kit.Hint("A variant is another version of the level, inside this project. It costs only what you change in it.")
		e.Actions.Button("variant.new", nil, kit.Primary)
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
	e.Actions.Icons(kit.IconButton, "variant.new", "variant.rename", "variant.delete")
	imgui.PopStyleVar()
	kit.Scrolling("variants", func() {
		all := d.AllVariants()
		current, _ := d.Variant(d.VariantID())
		for _, v := range all {
			imgui.PushIDStr(v.ID.String())
			e.row(v, current)
			imgui.PopID()
		}
		kit.Space(2)
		kit.Hint("Click one to work in it. A right click brings the selection from it, or merges it.")
	})
}

func (e *variants) row(v, current scene.Variant) {
	here := v.ID == current.ID
	entry := kit.Entry{Text: v.Name, Icon: icons.CommunicationCallSplit, Selected: here}
	if n := len(v.Document.Conflicts); n > 0 {
		entry.Detail = words.Counted(n, "conflict")
	}
	if !here {
		entry.Spare = imgui.FrameHeight()
	}
	if kit.ListEntry(0, entry) {
		e.switchTo(v)
	}
	menu := imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight)
	if !here && kit.RowButton(icons.ImageCompare, e.others.Compared(v.ID), kit.Tip{Title: "Compare with " + v.Name}) {
		e.others.Compare(v.ID)
	}
	kit.ContextMenu("variant", menu, func() { e.rowMenu(v, current) })
}

func (e *variants) rowMenu(v, current scene.Variant) {
	other := v.ID != current.ID
	for _, item := range []struct {
		title string
		can   bool
		do    func()
	}{
		{"Compare with it", other, func() { e.others.Compare(v.ID) }},
		{"Bring the selection from it", other && e.canBring(), func() { e.bring(v, current) }},
		{"Send the selection to it", other && e.canBring(), func() { e.bring(current, v) }},
		{"Merge it into this one…", other, func() { e.others.Merge(v.ID) }},
		{"New variant from it…", true, func() { e.askNew(v) }},
		{"Rename…", true, func() { e.askRename(v) }},
		{"Delete", len(e.Doc.Current().Variants) > 1, func() { e.delete(v) }},
	} {
		if kit.MenuItem(item.title, "", false, item.can) {
			item.do()
		}
	}
}
