package editor

import (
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
