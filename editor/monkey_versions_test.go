package editor

import (
	"path/filepath"
	"strings"

	"karst/editor/input"
	"karst/projects"
	"karst/world"
)

// answerDialog types in the question that has just been asked, which Enter then answers.
func (m *monkey) answerDialog() {
	for range 3 {
		m.frame()
	}
	m.answerField()
}

func (m *monkey) useVariants() {
	m.give(m.Actions.Get(oneOf(m, "variant.new", "variant.new", "variant.next", "variant.next", "variant.rename")))
	if m.answerDialog(); len(m.Doc.Current().Variants) > 1 {
		m.usePanel("Variants")
	}
}

func (m *monkey) useNotes() {
	m.moveInto(m.Stage.Area)
	m.give(m.Actions.Get(oneOf(m, "note.add", "note.next", "note.previous")))
	m.answerDialog()
	m.usePanel("Notes")
}

// compare goes through the differences from a step or from a variant, and the conflicts if there are any.
func (m *monkey) compare() {
	if all := m.Doc.Current().AllVariants(); m.free() && m.IntN(2) == 0 {
		m.note("compare with a variant")
		m.comparing.WithVariant(oneOf(m, all...).ID)
	} else if m.free() {
		m.note("compare with a step")
		m.comparing.WithStep(m.IntN(len(m.Doc.History.Steps())))
	}
	m.wait()
	m.useDifferences()
}

func (m *monkey) useDifferences() {
	for range 1 + m.IntN(3) {
		m.give(m.Actions.Get(oneOf(m, "compare.next", "compare.next", "compare.other", "compare.wipe", "compare.bring", "conflict.mine", "conflict.theirs")))
		m.usePanel("Compare")
	}
}

// meddle has a command change the project's file, where the monkey has just been at work, and answers the question that follows.
func (m *monkey) meddle() {
	path := m.Doc.Session.Path()
	if !strings.HasPrefix(path, m.Dir) || !m.free() {
		return
	}
	session, state, _, err := projects.Borrow(path, nil)
	if err != nil {
		return
	}
	m.note("change the file")
	theirs := boxed(state.Document(), world.PosAt(m.Stage.Rig.Camera().Target).Offset(-20), 30, world.MaterialID(m.IntN(min(len(state.World().Materials), 3))))
	_ = session.Save(state.WithStep("Theirs", theirs)).Wait() // a save of the editor's may come first
	_ = session.Discard()
	m.give(m.Actions.Get("file.save"))
	m.wait()
	m.tap(input.Shortcut{Key: input.KeyEnter})
	m.wait()
	m.useDifferences()
}

// beginComparing makes a step, and goes to a difference from the one before.
func (m *monkey) beginComparing() {
	m.order("tool.add")
	if m.stroke(2); m.free() {
		m.comparing.WithStep(max(m.Doc.History.At()-1, 0))
	}
	m.finish()
	m.order("compare.next")
}

func (m *monkey) bringDifference() {
	m.beginComparing()
	m.order("compare.bring")
	m.finish()
}

// makeConflict merges a file in which someone else has filled the place that it has just carved.
func (m *monkey) makeConflict() {
	if len(m.Doc.Current().Conflicts) == 0 {
		m.order("model.done", "tool.add")
		m.pointAtWorld()
		m.Features.Finish()
		state, at, path := m.Doc.State(), m.Stage.Pointer.Hover.Cell, filepath.Join(m.Dir, "theirs.karst")
		theirs := boxed(state.Document(), at.Offset(-12), 24, world.MaterialID(len(state.World().Materials)-1))
		if err := projects.Write(m.T.Context(), path, state.WithStep("Theirs", theirs), nil); err != nil {
			m.note("theirs was not written: %v", err)
			return
		}
		m.drag(input.Left, 0, 0)
		m.nextFile = path
		m.order("file.merge")
		if m.idle(3); m.press("", "Theirs") {
			m.press("", "A file…")
		}
		m.answerAll(0)
	}
	m.order("conflict.list")
}

func (m *monkey) quarrel() {
	m.makeConflict()
	m.order(oneOf(m, m.family("conflict")...).ID)
	m.answerAll(0)
}
