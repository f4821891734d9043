package editor

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/faults"
	"karst/render"
)

var monkeyGestures = []struct {
	weight int
	do     func(*monkey)
}{
	{210, (*monkey).useTool}, {50, (*monkey).steer}, {190, (*monkey).command}, {210, (*monkey).useControl}, {40, (*monkey).showPanel},
	{20, (*monkey).addObject}, {40, (*monkey).useOutliner}, {35, (*monkey).useInspector}, {30, (*monkey).useMenu}, {25, (*monkey).nudge},
	{25, (*monkey).placeGameplay}, {10, (*monkey).mendProblem}, {8, (*monkey).useSound},
	{20, (*monkey).useVariants}, {12, (*monkey).useNotes}, {20, (*monkey).compare}, {8, (*monkey).meddle},
	{50, (*monkey).pressAnything}, {25, (*monkey).clickAnywhere}, {20, (*monkey).holdKey}, {20, (*monkey).wait}, {60, (*monkey).useAnyControl},
	{12, (*monkey).dropFile}, {8, (*monkey).pushPad}, {10, (*monkey).disturbWindow}, {5, (*monkey).breakGPU},
}

func (m *monkey) gesture() {
	m.gestures++
	// Left to chance, it would spend its time behind dialogs, and waiting for 16K renders.
	if m.gestures%40 == 0 {
		m.stopJobs()
	}
	if m.Dialogs.Blocked() || m.Stage.Typing() {
		switch m.IntN(8) {
		case 0, 1:
			m.tap(input.Shortcut{Key: input.KeyEscape})
			return
		case 2:
			m.tap(input.Shortcut{Key: input.KeyEnter})
			return
		case 3, 4, 5, 6:
			m.useControl()
			return
		}
	}
	// The short run has no time to compile the path tracer for every look.
	if !m.blind() && (*soakFor == 0 || m.IntN(20) == 0) {
		m.Stage.View = render.Draft
	}
	if *soakFor > 0 && (m.IntN(5) == 0 || m.overdue() && m.IntN(2) == 0) {
		m.runErrand()
		return
	}
	total := 0
	for _, g := range monkeyGestures {
		total += g.weight
	}
	lot := m.IntN(total)
	for _, g := range monkeyGestures {
		if lot -= g.weight; lot < 0 {
			g.do(m)
			return
		}
	}
}

func oneOf[T any](m *monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *monkey) moveInto(area image.Rectangle) {
	m.x, m.y = float32(area.Min.X+m.IntN(max(area.Dx(), 1))), float32(area.Min.Y+m.IntN(max(area.Dy(), 1)))
	m.frame(input.Event{Kind: input.MouseMove})
}

func (m *monkey) wholeWindow() image.Rectangle {
	return image.Rect(0, 0, m.window.Width, m.window.Height)
}

// drag presses a button, moves so many times by up to reach pixels, and lets go. Now and then a key comes between.
func (m *monkey) drag(button input.Button, moves, reach int) {
	m.note("drag %d from %v,%v with %v, %d moves, %T", button, m.x, m.y, m.mods, moves, m.Stage.Tool())
	m.frame(input.Event{Kind: input.MouseDown, Button: button})
	for range moves {
		m.x, m.y = m.x+float32(m.IntN(2*reach+1)-reach), m.y+float32(m.IntN(2*reach+1)-reach)
		if m.frame(input.Event{Kind: input.MouseMove}); m.IntN(25) == 0 {
			m.command()
		}
	}
	m.frame(input.Event{Kind: input.MouseUp, Button: button})
	m.mods = 0
}

func (m *monkey) useTool() {
	area := m.Stage.Area
	if m.IntN(4) > 0 { // or else where it was, which may be a handle by now
		m.moveInto(area.Inset(min(area.Dx(), area.Dy()) / 5))
	}
	if m.Stage.Pointer.Over && !m.Stage.Pointer.Hovered && m.IntN(3) == 0 {
		m.perform("view.frame") // it has lost sight of the world
	}
	m.mods = oneOf(m, 0, 0, 0, 0, 0, 0, input.Shift, input.Ctrl, input.Alt, input.Ctrl|input.Shift)
	m.drag(input.Left, oneOf(m, 0, 0, 1, 3, 6), 40)
	if m.IntN(8) == 0 {
		m.tap(input.Shortcut{Key: input.KeyEnter})
	}
}

func (m *monkey) steer() {
	m.moveInto(m.Stage.Area)
	switch m.IntN(4) {
	case 0:
		m.note("wheel")
		m.frame(input.Event{Kind: input.Wheel, WheelY: float32(m.NormFloat64() * 3)})
	case 1:
		m.perform("view.frame")
	default:
		m.drag(oneOf(m, input.Right, input.Middle), 3, 30)
	}
}

func (m *monkey) tap(s input.Shortcut) {
	m.note("key %v", s)
	held := m.mods
	m.mods = s.Mods
	m.frame(input.Event{Kind: input.KeyDown, Key: s.Key, Physical: s.Key})
	m.mods = held
	m.frame(input.Event{Kind: input.KeyUp, Key: s.Key, Physical: s.Key})
}

// command gives an action that can run, by its key if it has one.
func (m *monkey) command() {
	a := oneOf(m, m.Actions.All()...)
	for a.Run == nil || !a.Can() || m.hasRun(a) && m.IntN(3) > 0 {
		a = oneOf(m, m.Actions.All()...)
	}
	m.give(a)
}

func (m *monkey) give(a *shell.Action) {
	m.note("action %s", a.ID)
	if a.Key() != "" {
		m.tap(rig.Must(input.ParseShortcut(oneOf(m, a.Keys...))))
	} else if m.free() {
		m.perform(a.ID)
	}
}

// free reports whether a user could reach the menus.
func (m *monkey) free() bool {
	return !m.Dialogs.Blocked() && !m.Stage.Typing() && !m.Stage.Pointer.Using
}

func (m *monkey) showPanel() {
	tabs := slices.DeleteFunc(slices.Clone(m.Panels.All()), func(p shell.Panel) bool { return p.Wanted != nil && !p.Wanted() })
	m.usePanel(oneOf(m, shell.ToolPanel, oneOf(m, tabs...).Title, oneOf(m, tabs...).Title))
}

func (m *monkey) reveal(title string) {
	m.note("show %s", title)
	m.Panels.Reveal(title)
	m.frame()
	m.frame()
}

func (m *monkey) usePanel(title string) {
	m.reveal(title)
	for range m.IntN(4) {
		if w := imgui.InternalFindWindowByName(title); w.CData != nil && m.IntN(2) == 0 { // a panel that comes on demand may have gone before it showed
			m.useControlIn(areaOf(w))
		} else {
			m.workControl(title)
		}
	}
}

func (m *monkey) useAnyControl() { m.workControl("") }

func areaOf(w *imgui.Window) image.Rectangle {
	from, to := w.Pos(), w.Pos().Add(w.Size())
	return image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
}

// useControl feels for a control in the dialog or menu that is open, or else in a side panel, and works it.
func (m *monkey) useControl() {
	area := m.wholeWindow()
	if focused := imgui.CurrentContext().NavWindow(); focused.CData != nil && (m.Stage.Typing() || m.IntN(2) == 0) {
		area = areaOf(focused)
	} else if m.IntN(2) == 0 {
		area.Max.X = m.Stage.Area.Min.X
	} else {
		area.Min.X = m.Stage.Area.Max.X
	}
	m.useControlIn(area)
}

func (m *monkey) useControlIn(area image.Rectangle) {
	m.moveInto(area)
	for try := 0; try < 4 && imgui.CurrentContext().HoveredId() == 0; try++ {
		m.moveInto(area)
	}
	m.workHere()
}

// workHere works whatever is under the pointer, in any way.
func (m *monkey) workHere() {
	switch m.IntN(12) {
	case 0, 1:
		m.frame(input.Event{Kind: input.Wheel, WheelY: float32(m.IntN(17) - 9)})
	case 2, 3, 4:
		m.drag(input.Left, 2, 60)
	case 5:
		m.drag(input.Right, 0, 0)
	case 6:
		m.drag(input.Left, 0, 0)
		m.drag(input.Left, 0, 0)
	case 7:
		m.mods = input.Ctrl
		fallthrough
	default:
		m.drag(input.Left, 0, 0)
	}
	m.answerField()
}

// answerField types in the field that has the keyboard, if one has.
func (m *monkey) answerField() {
	m.frame()
	if !imgui.CurrentIO().WantTextInput() {
		return
	}
	text := oneOf(m, "0", "1", "7", "-1", "0.5", "40", "-300", "99999999999", "-2147483648", "1e30", "nan", "inf", "", " ", "cave", "e", "Grüße 洞窟", "%s%n##x", strings.Repeat("w", 300))
	m.note("type %.20q", text)
	if m.IntN(4) > 0 {
		m.tap(input.Shortcut{Mods: input.Ctrl, Key: 'A'})
		m.tap(input.Shortcut{Key: input.KeyBackspace})
	}
	m.frame(input.Event{Kind: input.Text, Text: text})
	m.tap(input.Shortcut{Key: oneOf(m, input.KeyEnter, input.KeyEnter, input.KeyEnter, input.KeyTab, input.KeyEscape)})
}

func (m *monkey) pressAnything() {
	key := input.Key(0)
	for key.String() == "" {
		key = input.Key(m.IntN(int(input.KeyPad9) + 1))
	}
	m.tap(input.Shortcut{Mods: oneOf(m, 0, 0, input.Shift, input.Ctrl, input.Mods(m.IntN(16))), Key: key})
}

func (m *monkey) clickAnywhere() {
	m.moveInto(m.wholeWindow())
	m.drag(input.Button(m.IntN(3)), m.IntN(3), 600)
}

func (m *monkey) holdKey() {
	key := oneOf[input.Key](m, 'W', 'A', 'S', 'D', 'Q', 'E', input.KeySpace)
	m.note("hold %v", key)
	m.frame(input.Event{Kind: input.KeyDown, Key: key, Physical: key})
	oneOf(m, m.wait, m.useTool, m.steer)()
	m.frame(input.Event{Kind: input.KeyUp, Key: key, Physical: key})
}

// wait gives background work a moment to finish.
func (m *monkey) wait() {
	for i := 0; i < 3 || i < 40 && m.Working(); i++ {
		m.frame()
		time.Sleep(5 * time.Millisecond)
	}
}

func (m *monkey) dropFile() {
	path := oneOf(m, m.paths...)
	m.note("drop %s", filepath.Base(path))
	m.frame(input.Event{Kind: input.Drop, Paths: []string{path}})
	m.wait()
}

func (m *monkey) pushPad() {
	stick := func() input.Stick { return input.Stick{X: 2*m.Float32() - 1, Y: 2*m.Float32() - 1} }
	pad := input.Pad{Left: stick(), Right: stick(), RightTrigger: m.Float32(), Buttons: 1 << m.IntN(15)}
	m.note("pad %+v", pad)
	m.frame(input.Event{Kind: input.Gamepad, Pad: pad.WithDeadZones()})
	m.padHeld = true
	m.wait()
	m.padHeld = false
	m.frame(input.Event{Kind: input.Gamepad})
}

func (m *monkey) resize(width, height int, scale float32) {
	m.note("resize %d x %d at %v", width, height, scale)
	m.window.Width, m.window.Height, m.window.Scale = width, height, scale
	m.frame(m.window)
}

func (m *monkey) disturbWindow() {
	switch m.IntN(5) {
	case 0:
		m.note("lose the focus")
		m.frame(input.Event{Kind: input.Focus}, input.Event{Kind: input.MouseLeave})
		m.frame(input.Event{Kind: input.Focus, Focused: true})
	case 1:
		m.note("close")
		m.frame(input.Event{Kind: input.Close})
	default:
		m.resize(oneOf(m, 0, 1, 90, 640, 1000, 1920), oneOf(m, 1, 50, 480, 1080), oneOf[float32](m, 1, 1.25, 2))
		m.wait()
		m.clickAnywhere()
		m.resize(rig.Width, rig.Height, 1)
	}
}

func (m *monkey) breakGPU() {
	if !m.blind() {
		oneOf(m, m.loseDevice, m.starveGPU, m.starveGPU, m.starveGPU)()
	}
}

func (m *monkey) loseDevice() {
	m.note("lose the device")
	faults.DeviceLoss.Arm(m.IntN(20), 1)
}

func (m *monkey) starveGPU() {
	m.note("run out of memory")
	m.shortages++
	faults.NoMemory.Arm(m.IntN(20), oneOf(m, 1, 2, 10))
	m.disturbWindow() // which is apt to allocate
}
