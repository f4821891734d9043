// Package compare shows how the document differs from another file, a variant or a step of its history,
// merges another version into it, and settles the conflicts that a merge has left.
package compare

import (
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render/gpu"
	"karst/scene"
	"karst/tools/merge"
)

const panelTitle = "Compare"

// Compare is the feature.
type Compare struct {
	feature.Env
	state
}

// state is what belongs to one document.
type state struct {
	with    version  // what the document is compared with; the zero version is nothing
	in      scene.ID // the variant that was current when it was last looked at
	reading *shell.Job

	changes  pair // of the document and that version
	conflict pair // of the two sides of the chosen conflict

	show show
	wipe *stage.Wipe
	seen *scene.Document // the current step when show was chosen

	chosen    item
	revealing bool // the list is to scroll to it
	visitor   feature.Visitor
}

// New returns the feature, with no document.
func New(env feature.Env) *Compare { return &Compare{Env: env} }

// Feature returns what the editor knows of it.
func (e *Compare) Feature() feature.Feature {
	return feature.Feature{
		Actions: slices.Concat(e.compareActions(), e.mergeActions()),
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.RightTop, Rank: 5, Icon: icons.ImageCompare,
			Help: "What differs from another version, and the conflicts of a merge.", Body: e.panel, Wanted: e.listing}},
		Reset: e.reset, Close: func() { e.wipe.End() },
		Status: e.conflictStatus, Overlay: e.overlay, Preview: e.preview, Drawn: e.drawWipe, Cancel: e.leaveConflict,
		DeviceMoved: func(to *gpu.Device) { e.wipe.MoveTo(to) },
	}
}

func (e *Compare) compareActions() []shell.Action {
	some := func() bool { return e.items() > 0 }
	looking := func() bool { return e.active() != nil }
	showing := func(id, title, help, key string, s show) shell.Action {
		return shell.Action{ID: id, Title: title, Keys: shell.Keys(key), Help: help, Enabled: looking,
			Checked: func() bool { return looking() && e.show == s },
			Run:     func() { e.setShow(map[bool]show{true: tinted, false: s}[e.show == s]) }}
	}
	return []shell.Action{
		{ID: "compare", Title: "Compare with", Submenu: e.compareMenu},
		{ID: "compare.file", Title: "Compare with a file…", Help: "Tint what differs from another project or model, and list it.",
			Run: func() { e.askFile("Compare with", e.compareWith) }},
		{ID: "compare.saved", Title: "Compare with the saved file", Help: "Show what differs from the project as it is on the disk.",
			Enabled: func() bool { return e.Doc.Path() != "" }, Run: func() { e.readFile(e.Doc.Path(), e.compareWith) }},
		{ID: "compare.stop", Title: "Stop comparing", Icon: icons.NavigationClose, Enabled: e.comparing, Run: e.stop},
		{ID: "compare.next", Title: "Next difference", Keys: shell.Keys("Alt+Down"), Icon: icons.NavigationChevronRight,
			Help: "Go to the next conflict, place or change in the list.", Enabled: some, Run: func() { e.step(1) }},
		{ID: "compare.previous", Title: "Previous difference", Keys: shell.Keys("Alt+Up"), Icon: icons.NavigationChevronLeft,
			Enabled: some, Run: func() { e.step(-1) }},
		showing("compare.other", "Show the other version", "Again comes back to this one.", "Alt+X", theirs),
		showing("compare.wipe", "Wipe between the versions", "The other one is to the left of a line that you can drag.", "Alt+W", wiped),
		{ID: "compare.bring", Title: "Bring it from the other version", Help: "Make the chosen place or object of the list as the other version has it.",
			Enabled: e.canBring, Run: e.bring},
	}
}

func (e *Compare) mergeActions() []shell.Action {
	one := func() bool { return e.chosenConflict() != nil }
	some := func() bool { return conflictsIn(e.Doc.Current()) > 0 }
	return []shell.Action{
		{ID: "file.merge", Title: "Merge…", Help: "Take in what a colleague has changed in another copy or branch of the project.", Run: func() { e.askMerge(version{}) }},
		{ID: "conflict.list", Title: "Show the conflicts", Enabled: some, Run: e.showConflicts},
		{ID: "conflict.mine", Title: "Keep mine", Help: "Settle the chosen conflict as this project had it.", Enabled: one, Run: func() { e.resolve(merge.Mine) }},
		{ID: "conflict.theirs", Title: "Take theirs", Help: "Settle the chosen conflict as the other version had it.", Enabled: one, Run: func() { e.resolve(merge.Theirs) }},
		{ID: "conflict.as-is", Title: "Leave it as it is now", Help: "Settle the chosen conflict with what you have made of it by hand.",
			Enabled: one, Run: func() { e.resolve(merge.AsItIs) }},
		{ID: "conflict.all-mine", Title: "Keep all of mine", Help: "Settle every conflict as this project had it.", Enabled: some, Run: func() { e.resolveAll(merge.Mine) }},
		{ID: "conflict.all-theirs", Title: "Take all of theirs", Help: "Settle every conflict as the other version had it.", Enabled: some, Run: func() { e.resolveAll(merge.Theirs) }},
	}
}

func (e *Compare) reset() {
	e.stop()
	e.conflict.end()
	e.state = state{}
	e.tellOfConflicts()
}

func (e *Compare) comparing() bool { return e.with.title != "" }

// listing reports whether the panel has anything to list.
func (e *Compare) listing() bool { return e.comparing() || conflictsIn(e.Doc.Current()) > 0 }

func (e *Compare) stop() {
	e.reading.Stop()
	e.visitor.Stop()
	e.changes.end()
	e.wipe.End()
	e.with, e.chosen, e.show, e.seen = version{}, item{}, tinted, nil
}

func (e *Compare) compareWith(v version) {
	e.stop()
	v.file = nil // its history is not needed, and may be large
	e.with, e.in = v, e.Doc.Current().VariantID()
	e.Panels.Reveal(panelTitle)
}

// WithStep begins to compare with a step of the history, or stops if that is what is being compared with.
func (e *Compare) WithStep(index int) {
	if e.IsWithStep(index) {
		e.stop()
	} else {
		e.compareWith(stepVersion(e.Doc.History.Steps(), index))
	}
}

// IsWithStep reports whether a step of the history is being compared with.
func (e *Compare) IsWithStep(index int) bool {
	return e.with.document == e.Doc.History.Steps()[index].Document
}

// WithVariant is [Compare.WithStep] for a variant.
func (e *Compare) WithVariant(id scene.ID) {
	if v, there := e.Doc.Current().Variant(id); e.IsWithVariant(id) {
		e.stop()
	} else if there {
		e.compareWith(variantVersion(v))
	}
}

// IsWithVariant is [Compare.IsWithStep] for a variant.
func (e *Compare) IsWithVariant(id scene.ID) bool { return e.with.isVariant && e.with.variant == id }

// followVariant keeps up with the variant that is compared with. Switching to it compares with the one that was left.
func (e *Compare) followVariant() {
	d := e.Doc.Current()
	if id := e.with.variant; e.with.isVariant {
		if id == d.VariantID() {
			id = e.in
		}
		if v, there := d.Variant(id); there && id != d.VariantID() {
			e.with = variantVersion(v)
		} else {
			e.Notices.Toast(kit.Info, "There is no other variant “"+e.with.title+"” now, so comparing has stopped.")
			e.stop()
		}
	}
	e.in = d.VariantID()
}

// follow has the pairs catch up with the document.
func (e *Compare) follow() {
	if !e.comparing() && e.chosen.conflict == 0 && e.conflict.asked == (question{}) {
		return
	}
	e.followVariant()
	d := e.Doc.Current()
	if e.comparing() {
		e.refresh(&e.changes, question{of: d, other: e.with.document, alone: e.with.isVariant})
	}
	if c := e.chosenConflict(); c != nil {
		e.refresh(&e.conflict, question{of: d, conflict: c.ID})
	} else if e.conflict.end(); e.chosen.conflict != 0 {
		e.chosen = item{}
	}
	// An edit is made to the document, so that is what must show.
	edited := e.show.replaces(e.active()) && (e.seen != d || e.Doc.Proposing() || e.Stage.Pointer.Using)
	if edited || e.active() == nil || e.show == wiped && !e.wipe.On() {
		e.setShow(tinted)
	}
}

// active returns the pair that the viewport shows, or nil.
func (e *Compare) active() *pair {
	switch {
	case e.chosen.conflict != 0:
		return &e.conflict
	case e.comparing():
		return &e.changes
	}
	return nil
}
