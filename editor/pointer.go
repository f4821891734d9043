package editor

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/procgen/script"
	"karst/viewport"
)

// pointer is the state of the mouse and the held keys, as the viewport sees them.
type pointer struct {
	at      imgui.Vec2
	mods    input.Mods
	inside  bool // the window
	over    bool // the viewport, and nothing that covers it
	using   bool // the tool
	gesture gesture
	button  input.Button // that began the gesture
	pivot   mgl64.Vec3
	held    map[input.Key]bool // motions, by their default keys

	hover   viewport.Pick // in the committed world
	hovered bool
	speed   float64 // of flight, as a multiple of the usual
}

func (p *pointer) shifted() bool { return p.mods&input.Shift != 0 }

// handle routes a frame's events to the actions, the camera and the tool.
func (e *Editor) handle(events []input.Event, elapsed time.Duration) {
	p := &e.pointer
	if p.held == nil {
		p.held, p.speed = map[input.Key]bool{}, 1
	}
	for _, event := range events {
		switch event.Kind {
		case input.MouseMove, input.MouseDown, input.MouseUp, input.Wheel:
			e.mouse(event)
		case input.KeyDown, input.KeyUp:
			e.key(event)
		case input.MouseLeave:
			p.inside = false
		case input.Focus:
			if !event.Focused {
				clear(p.held)
				p.gesture, p.mods = noGesture, 0
				e.release()
			}
		case input.Gamepad:
			e.gamepad(event)
		case input.Drop:
			e.drop(event.Paths)
		case input.Close:
			e.quit()
		}
	}
	e.fly(elapsed)
	p.over, p.hovered = e.overViewport(), false
	if p.over && p.gesture == noGesture {
		p.hover, p.hovered = e.scene.pick(e.view(), p.at)
	}
}

func (e *Editor) overViewport() bool {
	p := &e.pointer
	return p.inside && image.Pt(int(p.at.X), int(p.at.Y)).In(e.scene.area) && !e.kit.WantsMouse() && !e.blocked()
}

func (e *Editor) mouse(event input.Event) {
	p := &e.pointer
	from := p.at
	p.at, p.mods, p.inside = imgui.Vec2{X: event.X, Y: event.Y}, event.Mods, true
	if p.at != from {
		e.steer(p.at.Sub(from))
		if p.using {
			e.tool.drag(from, p.at)
		}
	}
	switch idle := p.gesture == noGesture && !p.using; {
	case event.Kind == input.MouseUp && p.gesture != noGesture && event.Button == p.button:
		if p.gesture = noGesture; event.Button == input.Left {
			e.release()
		}
	case event.Kind == input.MouseUp && event.Button == input.Left:
		e.release()
	case event.Kind == input.MouseDown && event.Button == input.Left && p.gesture == looking && !p.using && e.holds(digMode):
		e.press(event.Button)
	case event.Kind == input.Wheel && p.gesture == looking:
		e.changeSpeed(float64(event.WheelY))
	case !idle || !e.overViewport():
	case event.Kind == input.Wheel:
		e.scene.rig.Zoom(e.pointUnderCursor(), float64(event.WheelY))
	case event.Kind == input.MouseDown:
		e.press(event.Button)
	}
}

func (e *Editor) press(button input.Button) {
	p := &e.pointer
	switch {
	case button != input.Left || p.held[input.KeySpace] && e.scene.rig.Mode != viewport.Walk:
		e.beginGesture(button)
	case p.mods&input.Alt != 0:
		e.pickMaterial(p.at)
	default:
		if e.start.close(); e.piece() == nil { // which floats until it is landed
			e.doc.settle()
		}
		p.using = true
		e.tool.press(p.at)
	}
}

func (e *Editor) release() {
	if !e.pointer.using {
		return
	}
	if e.tool == e.toolbox.brush {
		e.toolbox.brush.lift() // finish would wait for a large dab
	} else {
		e.tool.finish()
	}
	e.pointer.using = false
}

func (e *Editor) key(event input.Event) {
	p := &e.pointer
	p.mods = event.Mods
	if event.Kind == input.KeyUp {
		delete(p.held, e.actions.motionOf(event.Physical))
		return
	}
	if e.kit.WantsKeyboard() || e.blocked() {
		return
	}
	if motion := e.actions.motionOf(event.Physical); motion != 0 && event.Mods&^input.Shift == 0 {
		p.held[motion] = true
	} else if a := e.actions.byShortcut[event.Shortcut()]; a != nil && a.run != nil && (!event.Repeat || a.repeats) {
		e.run(a)
	}
}

// drop opens a world, or offers to import it into one with work in it. It adds a palette's colours, and a folder to the prefab library.
func (e *Editor) drop(paths []string) {
	if e.blocked() || len(paths) == 0 {
		return
	}
	if len(paths) > 1 {
		e.kit.Toast(kit.Warning, "Karst takes one file at a time, so it took the first.")
	}
	path := paths[0]
	info, err := os.Stat(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err == nil && info.IsDir():
		e.shelf.addFolder(path)
	case extension == script.Extension:
		e.followScript(unadded, path)
	case extension == ".toml":
		e.openLookFile(path)
	case exchange.Imports().Holding(exchange.Triangles).Named(path) != nil:
		e.importFile(path)
	case extension == ".png" || extension == ".gpl" || extension == ".hex":
		e.importPalette(path)
	case exchange.Imports().Named(path) != nil && (e.doc.session.Modified() || e.doc.session.Path() != ""):
		e.ask(&dialog{title: filepath.Base(path), message: "Add it to this world as new layers, or open it by itself?", answers: []answer{
			dismiss("Cancel", nil), plain("Import", func() { e.importFile(path) }), primary("Open", func() { e.open(path) }),
		}})
	default:
		e.open(path)
	}
}
