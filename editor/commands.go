package editor

import (
	"cmp"
	"fmt"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/look"
	"karst/tools"
	"karst/world"
)

// jump moves through the history.
func (e *Editor) jump(step int) {
	if e.doc.jump(step) {
		e.doc.draft = nil
		e.toolbox.move.forgetIfGone()
		e.followHistory()
	}
}

// undo first ends a running day, which is then what it takes back.
func (e *Editor) undo() {
	if e.doc.dayPlays {
		e.toggleClock()
		e.doc.settleLooks()
	}
	e.jump(e.doc.history.At() - 1)
}

// escape backs out of one thing: the stroke, the running day, the start screen, the selection.
func (e *Editor) escape() {
	switch {
	case e.tool.cancel():
	case e.doc.dayPlays:
		e.toggleClock()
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

// repose changes the prefab that is held, the placed one that is chosen, or the selection, which it lifts.
func (e *Editor) repose(label string, change func(world.Placement) world.Placement) {
	if e.tool == e.toolbox.place {
		e.toolbox.place.held = change(e.toolbox.place.held)
	} else if piece := e.piece(); piece != nil {
		piece.pose = change(piece.pose)
	} else if e.tool == e.toolbox.selector {
		e.lift(false, func(piece *pieceTool) { piece.pose = change(piece.pose) })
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
