package stage

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/viewport"
)

// Pointer is the state of the mouse and the held keys, as the viewport sees them.
type Pointer struct {
	At      imgui.Vec2
	Mods    input.Mods
	Over    bool // the viewport, and nothing that covers it
	Using   bool // the tool
	Presses int  // that the tools have had
	Gesture Gesture
	Button  input.Button       // that began the gesture
	Held    map[input.Key]bool // motions, by their default keys
	Hover   viewport.Pick      // in the committed world
	Hovered bool
	Speed   float64 // of flight, as a multiple of the usual

	// overHandles says that a gizmo has the mouse, which needs only the left button.
	overHandles bool
	aloft       bool        // the keys that are held have flown higher over a globe than one stands
	flown       bool        // since the last frame, as by a gamepad
	inside      bool        // the window
	held        *imgui.Vec2 // see [Stage.HoldPointer]
	pivot       mgl64.Vec3
	orbit       orbit
	waking      waking
	// A gesture that goes nowhere is a click.
	pressedAt   imgui.Vec2
	travel      float32 // pixels since then
	before      viewport.Rig
	orbitBefore orbit
}

// Shifted reports whether Shift is held.
func (p *Pointer) Shifted() bool { return p.Mods&input.Shift != 0 }

// ClickSlop is how far, in units, a hand may move during a click.
const ClickSlop = 4

// A Click is where and when one was made. The zero Click is none.
type Click struct {
	at    imgui.Vec2
	until float64 // seconds, on the interface's clock
}

// Click returns one here and now.
func (p *Pointer) Click() Click {
	const patience = 0.4 // seconds from one click to the next
	return Click{p.At, imgui.Time() + patience}
}

// Doubles reports whether a click here and now would make a double click of an earlier one.
func (p *Pointer) Doubles(first Click) bool {
	return imgui.Time() < first.until && kit.PixelLength(p.At.Sub(first.at)) < kit.Px(ClickSlop)
}

// Handle routes a frame's events to the actions, the camera and the tool, and those that are for none of them to others.
func (s *Stage) Handle(events []input.Event, elapsed time.Duration, others func(input.Event)) {
	p := &s.Pointer
	s.followGlobe()
	s.followCutaway()
	for _, event := range events {
		switch event.Kind {
		case input.MouseMove, input.MouseDown, input.MouseUp, input.Wheel:
			s.mouse(event)
		case input.KeyDown, input.KeyUp:
			s.key(event)
		case input.MouseLeave:
			p.inside = false
		case input.Focus:
			if p.waking.focus(event.Focused); !event.Focused {
				clear(p.Held)
				p.Gesture, p.Mods = NoGesture, 0
				s.Release()
			}
		default:
			others(event)
		}
	}
	p.overHandles = false
	s.Restless = p.waking.tick(elapsed) || s.Restless
	s.fly(elapsed)
	s.slide(elapsed)
	s.travel(elapsed)
	p.Over, p.Hovered = s.OverViewport(), false
	if p.Over && p.Gesture == NoGesture && !s.Travelling() {
		p.Hover, p.Hovered = s.Pick(s.doc.View(), p.At)
	}
	s.holdPlan()
}

// OverViewport reports whether the pointer is over the picture, and nothing covers it.
func (s *Stage) OverViewport() bool {
	return s.overRoom() && s.Contains(s.Pointer.At)
}

// overRoom counts the mask round a frame guide too, from which the camera can be moved.
func (s *Stage) overRoom() bool {
	p := &s.Pointer
	return p.inside && image.Pt(int(p.At.X), int(p.At.Y)).In(s.Room) && !s.kit.WantsMouse() && !s.dialogs.Blocked()
}

// Contains reports whether a pixel of the window is in the picture.
func (s *Stage) Contains(at imgui.Vec2) bool { return image.Pt(int(at.X), int(at.Y)).In(s.Area) }

func (s *Stage) mouse(event input.Event) {
	p := &s.Pointer
	from := p.At
	p.At, p.Mods, p.inside = imgui.Vec2{X: event.X, Y: event.Y}, event.Mods, true
	if p.At != from {
		s.steer(p.At.Sub(from))
		if p.Using {
			s.tool.Drag(from, p.At)
		}
	}
	driver, _ := s.tool.(Driver)
	// A click that brings the window to the front, or ends the typing in a field, does nothing else.
	forFocus := event.Kind == input.MouseDown && (p.waking.press() || s.Typing())
	switch idle := p.Gesture == NoGesture && !p.Using; {
	case forFocus && event.Button == input.Left:
	case event.Kind == input.MouseUp && p.Gesture != NoGesture && event.Button == p.Button:
		s.endGesture()
	case event.Kind == input.MouseUp && event.Button == input.Left:
		s.Release()
	case event.Kind == input.MouseDown && event.Button == input.Left && p.Gesture == Looking && !p.Using && driver != nil && driver.Drives():
		s.press(event.Button)
	case event.Kind == input.Wheel && p.Gesture == Looking:
		s.changeSpeed(float64(event.WheelY))
	case !idle || !s.overRoom() && (!p.overHandles || event.Kind != input.Wheel && event.Button == input.Left):
	case event.Kind == input.Wheel:
		s.zoom(float64(event.WheelY))
	case event.Kind == input.MouseDown:
		s.press(event.Button)
	}
}

func (s *Stage) press(button input.Button) {
	p := &s.Pointer
	switch {
	case button != input.Left || p.Held[input.KeySpace] && s.Rig.Mode != viewport.Walk:
		s.beginGesture(button)
	case p.Gesture == NoGesture && !s.Contains(p.At):
	case p.Mods&input.Alt != 0 && s.AltClick != nil:
		s.AltClick(p.At)
	default:
		if !s.tool.HoldsProposal() {
			s.doc.Settle()
		}
		p.Using, p.Presses, p.travel = true, p.Presses+1, notAClick
		s.tool.Press(p.At)
	}
}

// Release ends the use of the tool, as the button coming up does.
func (s *Stage) Release() {
	if !s.Pointer.Using {
		return
	}
	if lifter, ok := s.tool.(Lifter); ok {
		lifter.Lift()
	} else {
		s.tool.Finish()
	}
	s.Pointer.Using = false
}

// Typing reports whether the keyboard is the interface's, and not the viewport's.
func (s *Stage) Typing() bool { return s.kit.WantsKeyboard() }

func (s *Stage) key(event input.Event) {
	p := &s.Pointer
	p.Mods = event.Mods
	motion := s.actions.MotionOf(event.Physical)
	switch a := s.actions.Bound(s.actions.Pressed(event)); {
	case event.Kind == input.KeyUp:
		delete(p.Held, motion)
	case s.Typing() || s.dialogs.Blocked():
	case motion != 0 && event.Mods&^input.Shift == 0:
		p.Held[motion], p.travel = true, notAClick
	case a != nil && a.Run != nil && (!event.Repeat || a.Repeats):
		s.actions.Run(a)
	}
}

// Cursor returns the pointer's shape.
func (s *Stage) Cursor() input.Cursor {
	switch p := &s.Pointer; {
	case p.Gesture == Looking:
		return input.CursorCaptured
	case p.Gesture != NoGesture:
		return input.CursorHand
	case p.Over || p.Using:
		return input.CursorCrosshair
	}
	return s.kit.Cursor()
}
