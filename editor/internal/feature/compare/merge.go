package compare

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/ancestor"
	"karst/tools/merge"
)

// A merging is the dialog's choices.
type merging struct {
	theirs, base version
	found        bool // the base is from the history that the two share
	handedOver   bool // the document is itself a region of another project
}

// MergeVariant offers to merge one into the current one.
func (e *Compare) MergeVariant(id scene.ID) {
	if v, there := e.Doc.Current().Variant(id); there {
		e.askMerge(variantVersion(v))
	}
}

// askMerge begins with theirs, which may be the zero version. With no other variant there is only a file to choose, so it asks for that first.
func (e *Compare) askMerge(theirs version) {
	e.Features.Finish()
	if theirs.document == nil && len(e.Doc.Current().Variants) < 2 {
		e.askFile("Merge", e.askMerge)
		return
	}
	m := &merging{handedOver: e.Doc.Current().Handover != nil}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Merge", Width: 500,
		Message: "What they have changed since the base is added to your work, as one step. Where you both changed the same thing, you choose afterwards.",
		Body:    func() { e.mergeRows(m) }, Notice: m.notice,
		Blocked: func() bool {
			return m.theirs.document == nil || m.base.document == nil || m.refusal() != ""
		},
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Merge", func() { e.merge(*m) })},
	})
	e.chooseTheirs(m, theirs)
}

// chooseTheirs looks for the base too.
func (e *Compare) chooseTheirs(m *merging, theirs version) {
	if m.theirs, m.base, m.found = theirs, (version{}), false; theirs.document == nil || m.refusal() != "" {
		return
	}
	d, steps := e.Doc.Current(), e.Doc.Past()
	feature.Perform(e.Env, "Finding the base", func(ctx context.Context, _ func(float64)) (version, error) {
		own, others := histories(ctx, steps, d.VariantID(), theirs)
		base, err := ancestor.Find(ctx, own, others)
		switch {
		case base.Document == nil:
			return version{}, err
		case base.Shared < 0:
			return version{title: "The last merge of the two", document: base.Document}, err
		case theirs.isVariant:
			return version{title: "Where they parted, after " + own[base.Shared].Label, document: base.Document}, err
		}
		return stepVersion(steps, base.Shared), err
	}, func(base version) { m.base, m.found = base, base.document != nil })
}

// histories returns the steps that led to each side of a merge.
func histories(ctx context.Context, steps []scene.Step, current scene.ID, theirs version) (own, others []scene.Step) {
	if theirs.isVariant {
		return ancestor.OfVariant(ctx, steps, current), ancestor.OfVariant(ctx, steps, theirs.variant)
	}
	return steps, theirs.file.Past()
}

// refusal says why a file that has been chosen cannot be merged, if one cannot.
func (m *merging) refusal() string {
	for _, v := range []version{m.theirs, m.base} {
		switch {
		case v.damaged:
			return "“" + v.title + "” is damaged, and a merge would take its losses for changes. Choose a whole copy."
		case v.document != nil && v.document.Handover != nil && !m.handedOver:
			return "“" + v.title + "” is a region that was handed over. File > Import takes it back."
		case v.unrelated:
			return "“" + v.title + "” is not a version of this project, so there is nothing to merge by. File > Import brings one project into another."
		}
	}
	return ""
}

func (m *merging) notice() kit.Notice {
	switch {
	case m.refusal() != "":
		return kit.Notice{Text: m.refusal(), Ink: kit.ColorDanger}
	case m.found:
		return kit.Notice{Text: "The base is the latest version whose changes you both have.", Ink: kit.ColorSuccess}
	case m.theirs.document != nil && m.base.document == nil:
		return kit.Notice{Text: "The two histories share no step. Choose as the base the version that both began from.", Ink: kit.ColorAccent}
	}
	return kit.Notice{}
}

func (e *Compare) mergeRows(m *merging) {
	row := func(label string, v version, steps bool, choose func(version)) {
		title := v.title
		if title == "" {
			title = "Choose…"
		}
		kit.Row(label)
		kit.Picker(label, title, kit.NoChip, imgui.ContentRegionAvail().X, func() bool {
			kit.MenuItems(func() {
				if kit.MenuItem("A file…", "", false, true) {
					e.askFile("Merge: "+label, choose)
				}
				if e.variantItems(choose); steps {
					e.stepItems(choose)
				}
			})
			return false
		})
	}
	row("Theirs", m.theirs, false, func(v version) { e.chooseTheirs(m, v) })
	row("Base", m.base, true, func(v version) { m.base, m.found = v, false })
}

// merge makes one step. A variant is merged into the current one alone, and a file variant by variant.
func (e *Compare) merge(m merging) {
	e.Features.Finish()
	d, steps, label := e.Doc.Current(), e.Doc.Past(), "Merge "+m.theirs.title
	var brought []scene.ID
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		brought = ancestor.Brought(histories(ctx, steps, d.VariantID(), m.theirs))
		if !m.theirs.isVariant {
			return merge.Merge(ctx, m.base.document, d, m.theirs.document, report)
		}
		return merge.Between(d, m.theirs.variant, d.VariantID(), func(into, from *scene.Document) (*scene.Document, error) {
			return merge.Merge(ctx, m.base.document.Alone(), into, from, report)
		})
	}, func(merged *scene.Document) {
		if m.theirs.file != nil {
			e.Doc.AddLinks(m.theirs.file.UnknownLinks)
		}
		e.Merged(label, merged, brought...)
	})
}

// Merged makes a step of the result of a merge, and shows its conflicts or else what it has changed. brought is from [ancestor.Brought].
func (e *Compare) Merged(label string, merged *scene.Document, brought ...scene.ID) {
	was := e.Doc.Current()
	if merged.Same(was) {
		e.Notices.Toast(kit.Info, "There was nothing to merge: you have all their changes.")
		return
	}
	e.Doc.CommitMerge(label, merged, brought...)
	e.Features.Jump(e.Doc.History.At()) // tools let go of what they held
	e.compareWith(version{title: "Before the merge", short: "Before", document: was})
	if n := conflictsIn(merged) - conflictsIn(was); n > 0 {
		e.Notices.Toast(kit.Warning, "Merged, with "+words.Counted(n, "conflict")+" for you to settle.")
		e.showConflicts()
	} else {
		e.Notices.Toast(kit.Success, "Merged with no conflicts. What it brought is tinted.")
	}
}
