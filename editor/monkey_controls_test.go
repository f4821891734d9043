package editor

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
)

func rectangleOf(r imgui.Rect) image.Rectangle {
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
}

// controls returns those that can be used in the topmost dialog or menu. With none open, they are those of a panel, or for "" of all.
func (m *monkey) controls(panel string) []kit.Control {
	stop := kit.WatchAll()
	m.frame()
	all, top := stop(), 0
	for _, c := range all {
		top = max(top, c.Depth)
	}
	return slices.DeleteFunc(all, func(c kit.Control) bool {
		return c.Label == "" || c.Disabled || c.Depth < top || top == 0 && panel != "" && c.Window != panel
	})
}

// pointAt scrolls to a control and moves the pointer onto it, and reports whether it got there.
func (m *monkey) pointAt(c kit.Control) bool {
	for range 4 {
		at, pane := rectangleOf(c.At), rectangleOf(c.Pane)
		if in := at.Inset(2).Intersect(pane); !in.Empty() {
			m.moveInto(in)
			return true
		}
		m.x, m.y = float32(pane.Min.X+2), float32(pane.Min.Y+pane.Dy()/2)
		m.frame(input.Event{Kind: input.MouseMove})
		notch := max(min(5*imgui.CurrentContext().FontSize(), float32(pane.Dy())*2/3), 1) // pixels, as ImGui has it
		m.frame(input.Event{Kind: input.Wheel, WheelY: (m.y - c.At.Min.Y) / notch})
		m.frame()
		same := slices.DeleteFunc(m.controls(c.Window), func(other kit.Control) bool { return other.Label != c.Label })
		if len(same) == 0 {
			break
		}
		off := func(c kit.Control) float32 { return max(c.At.Min.Y-m.y, m.y-c.At.Min.Y) }
		c = slices.MinFunc(same, func(a, b kit.Control) int { return cmp.Compare(off(a), off(b)) })
	}
	return false
}

// pointAtLabel does so for the first control that has a label.
func (m *monkey) pointAtLabel(panel, label string) bool {
	all := m.controls(panel)
	i := slices.IndexFunc(all, func(c kit.Control) bool { return c.Label == label })
	m.note("go to %q, found %v", label, i >= 0)
	return i >= 0 && m.pointAt(all[i])
}

// seek is pointAtLabel that opens sections until it finds the control.
func (m *monkey) seek(panel, label string) bool {
	if m.pointAtLabel(panel, label) {
		return true
	}
	for _, c := range m.controls(panel) {
		if !strings.HasPrefix(c.Label, "section ") {
			continue
		}
		if m.press(panel, c.Label); m.pointAtLabel(panel, label) {
			return true
		}
		m.press(panel, c.Label)
	}
	return false
}

// press clicks a control, if it is there.
func (m *monkey) press(panel, label string) bool {
	there := m.pointAtLabel(panel, label)
	if there {
		m.drag(input.Left, 0, 0)
		m.idle(3)
	}
	return there
}

// enter types in a field or a number, if it is there.
func (m *monkey) enter(panel, label, text string) {
	if m.seek(panel, label) {
		m.mods = input.Ctrl
		m.drag(input.Left, 0, 0)
		if m.idle(2); imgui.CurrentIO().WantTextInput() {
			m.typeOver(text)
			m.tap(input.Shortcut{Key: input.KeyTab}) // Enter would answer a dialog
			m.idle(3)
		}
	}
}

func (m *monkey) typeOver(text string) {
	m.note("type %.20q", text)
	m.tap(input.Shortcut{Mods: input.Ctrl, Key: 'A'})
	m.frame(input.Event{Kind: input.Text, Text: text})
}

// workControl works one of those that it has worked least, and then the menu or list that that opens.
func (m *monkey) workControl(panel string) {
	key := func(c kit.Control) [2]string {
		if c.Depth > 0 { // ImGui names these by numbers
			return [2]string{"", c.Label}
		}
		return [2]string{c.Window, c.Label}
	}
	for depth, all := -1, m.controls(panel); len(all) > 0 && all[0].Depth > depth; all = m.controls(panel) {
		for _, c := range all {
			m.worked[key(c)] += 0 // so that it counts as seen
		}
		c := oneOf(m, all...)
		for range 6 {
			if other := oneOf(m, all...); m.worked[key(other)] < m.worked[key(c)] {
				c = other
			}
		}
		if m.note("work %.40q in %s", c.Label, c.Window); !m.pointAt(c) {
			return
		}
		depth, m.worked[key(c)] = c.Depth, m.worked[key(c)]+1
		m.inPanel = cmp.Or(panel, c.Window)
		m.reached("panel", c.Window)
		m.workHere()
		m.inPanel = ""
	}
}

// change works the control with a label in a way that is apt to change its value, if it is there.
func (m *monkey) change(panel, label string) {
	if !m.seek(panel, label) {
		return
	}
	m.inPanel = panel
	m.drag(input.Left, m.IntN(2), 30)
	m.answerField()
	m.idle(2) // a list takes its place
	if within := m.controls(panel); len(within) > 0 && within[0].Depth > 0 && m.pointAt(oneOf(m, within...)) {
		m.drag(input.Left, 0, 0)
	}
	m.idle(2)
	m.inPanel = ""
}

// summon works a panel. One that comes on demand is first called up by the actions that can do so.
func (m *monkey) summon(p shell.Panel) {
	for _, id := range []string{"note.list", "variant.list", "play.problems", "compare.saved"} {
		if p.Wanted != nil && !p.Wanted() {
			m.order(id)
			m.finish()
		}
	}
	if m.reveal(p.Title); len(m.controls(p.Title)) == 0 && m.Panels.InFront(p.Title) { // as the budget has without a GPU
		m.reached("panel", p.Title)
	}
	for range 3 {
		m.workControl(p.Title)
	}
}

// answerAll gives the dialogs that are waiting an answer that goes on, after working some of their controls.
func (m *monkey) answerAll(meddling int) {
	for range 3 {
		if m.finish(); len(m.Dialogs.All()) == 0 {
			return
		}
		m.idle(3)
		for range meddling {
			m.workControl("")
		}
		if imgui.CurrentIO().WantTextInput() {
			m.typeOver(oneOf(m, "cave", "hall", "Grüße 洞窟"))
		}
		if m.finish(); len(m.Dialogs.All()) > 0 {
			answers := m.Dialogs.All()[0].Answers
			if going := slices.DeleteFunc(slices.Clone(answers), func(a shell.Answer) bool { return a.Cancels }); len(going) > 0 {
				answers = going
			}
			m.press("", oneOf(m, answers...).Label)
		}
	}
}
