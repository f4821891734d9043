package editor

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/look"
	"karst/tools"
	"karst/world"
)

// jump moves through the history.
func (e *Editor) jump(step int) {
	if e.doc.history.Jump(step) {
		e.toolbox.move.forgetIfGone()
	}
}

// escape backs out of one thing: the stroke, the start screen, the selection.
func (e *Editor) escape() {
	switch {
	case e.tool.cancel():
	case e.start.visible:
		e.start.close()
	default:
		e.deselect()
	}
}

func (e *Editor) toggleDraft() {
	if e.scene.view == render.Lit {
		e.scene.view = render.Draft
		e.kit.Toast(kit.Info, "Draft view")
	} else {
		e.scene.view = render.Lit
		e.kit.Toast(kit.Info, "Lit view")
	}
}

func (e *Editor) toggleHeadlamp() {
	if lamp := &e.doc.state.Look.Light.Headlamp; *lamp > 0 {
		e.panels.lampWas, *lamp = *lamp, 0
		e.kit.Toast(kit.Info, "Headlamp off")
	} else {
		*lamp = cmp.Or(e.panels.lampWas, look.Default().Light.Headlamp)
		e.kit.Toast(kit.Info, "Headlamp on")
	}
}

func (e *Editor) zoom(by float32) {
	e.prefs.Zoom = min(max(e.prefs.Zoom+by, minZoom), maxZoom)
	e.kit.SetZoom(e.prefs.Zoom)
	e.kit.Toast(kit.Info, fmt.Sprintf("Interface at %.0f%%", 100*e.prefs.Zoom))
}

// repose changes the prefab that is held, or the placed one that is chosen.
func (e *Editor) repose(label string, change func(world.Placement) world.Placement) {
	if e.tool == e.toolbox.place {
		e.toolbox.place.held = change(e.toolbox.place.held)
	} else if p, ok := e.toolbox.move.placement(); ok {
		e.toolbox.move.propose(label, change(p))
	}
}

func (e *Editor) turnPrefab(axis int, degrees float64) {
	e.repose("Turn", func(p world.Placement) world.Placement { return tools.Turned(p, axis, degrees) })
}

func (e *Editor) mirrorPrefab() {
	e.repose("Mirror", func(p world.Placement) world.Placement {
		p.Mirror[0] = !p.Mirror[0]
		return p
	})
}

// gestures is the help's rows that are not actions.
var gestures = [][2]string{
	{"Left button", "Use the tool"}, {"Shift + left", "Swap add and erase"}, {"Alt + left", "Pick a material"},
	{"Right drag", "Orbit, or look around"}, {"Middle drag", "Pan"}, {"Space + left", "Pan"}, {"Wheel", "Zoom to the cursor"},
	{"W A S D", "Move; Shift hurries"}, {"Q E", "Move down and up"},
}

func (e *Editor) showKeys() {
	rows := append([][2]string(nil), gestures...)
	for _, a := range e.actions.all {
		if len(a.keys) > 0 {
			rows = append(rows, [2]string{a.keys[0], strings.TrimSuffix(a.title, "…")})
		}
	}
	const columns, columnWidth, keyWidth = 3, 300, 104 // units
	perColumn := (len(rows) + columns - 1) / columns
	e.ask(&dialog{title: "Keys and mouse", width: columns*columnWidth + 50, answers: []answer{dismiss("Close", nil)}, body: func() {
		left := imgui.CursorPosX()
		for row := range perColumn {
			for i := row; i < len(rows); i += perColumn {
				x := left + kit.Px(float32(i/perColumn*columnWidth))
				if i > row {
					imgui.SameLineV(x, 0)
				}
				kit.KeyCap(rows[i][0])
				imgui.SameLineV(x+kit.Px(keyWidth), 0)
				kit.Muted(rows[i][1])
			}
		}
	}})
}
