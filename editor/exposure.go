package editor

import (
	"fmt"
	"math"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
)

func exposureActions() []action {
	return []action{
		{id: "view.focus", title: "Click to focus", menu: "View", group: true, keys: keys("Shift+F"), icon: icons.ImageFilterCenterFocus,
			help:    "Make what you click next sharp, and blur what is nearer and further.",
			checked: (*Editor).focusing, run: (*Editor).toggleFocusing},
		{id: "view.lock-exposure", title: "Lock exposure", menu: "View", help: "Hold the meter's present choice, wherever the camera turns.",
			enabled: func(e *Editor) bool { return e.doc.state.Look.Exposure.Metered },
			checked: func(e *Editor) bool { return e.doc.state.Look.Exposure.Lock },
			run: func(e *Editor) {
				e.toggle("Exposure lock", &e.doc.state.Look.Exposure.Lock)
				e.holdMeter()
			}},
		{id: "view.false-colour", title: "False colour", menu: "View", inStroke: true,
			help:    "Colours the picture by its stops from middle grey, which is green. The histogram is its key.",
			checked: func(e *Editor) bool { return e.aids.scopes.FalseColour }, run: func(e *Editor) { e.toggle("False colour", &e.aids.scopes.FalseColour) }},
		{id: "view.clipping", title: "Clip warnings", menu: "View", inStroke: true,
			help:    "Red stripes where a colour is as bright as the screen can show, and blue ones where the picture is black.",
			checked: func(e *Editor) bool { return e.aids.scopes.Clipping }, run: func(e *Editor) { e.toggle("Clip warnings", &e.aids.scopes.Clipping) }},
	}
}

// holdMeter gives a lock that has just been closed the exposure that is on the screen.
func (e *Editor) holdMeter() {
	exposure := &e.doc.state.Look.Exposure
	if m, read := e.scene.renderer.Metering(); read && exposure.Lock {
		exposure.LockedAt, e.doc.lookLabel = math.Round(m.Stops*100)/100, "Look: Lock exposure"
	}
}

// takeScopes returns those for this frame's picture. The histogram is only made while it is on show.
func (e *Editor) takeScopes() render.Scopes {
	scopes := e.aids.scopes
	e.aids.scopes.Histogram = false
	return scopes
}

// exposureScopes heads the Look panel's exposure: the live histogram, the meter's reading and the warnings.
func (e *Editor) exposureScopes() {
	e.aids.scopes.Histogram = true
	m, read := e.scene.renderer.Metering()
	h := kit.Histogram{First: m.First, Step: m.Step, Black: m.Black, White: m.White, Empty: "Only the lit view is measured"}
	reading := "none"
	if read {
		h.Shares, reading = m.Histogram[:], fmt.Sprintf("%+.1f stops", m.Stops)
	} else if e.scene.status.Loading {
		h.Empty = ""
	}
	if e.aids.scopes.FalseColour {
		h.Key = render.FalseColour
	}
	h.Show()
	tipped("Histogram", "How much of the picture has each brightness, in stops from middle grey after exposure.")

	ids := [...]string{"view.false-colour", "view.clipping"}
	var toggles [len(ids)]kit.Toggle
	for i, label := range [...]string{"False colour", "Clipping"} {
		toggles[i] = kit.Toggle{Segment: kit.Segment{Label: label, Tip: e.tip(ids[i])}, On: e.isOn(e.actions.byID[ids[i]])}
	}
	if clicked := kit.ToggleRow("Show", toggles[:]...); clicked >= 0 {
		e.run(e.actions.byID[ids[clicked]])
	}
	if math.Abs(m.Target-m.Stops) > 0.1 {
		reading = fmt.Sprintf("%+.1f to %+.1f stops", m.Stops, m.Target)
	}
	kit.ValueRow("Meter", reading)
	tipped("Meter", "The exposure that the meter has chosen or, if Metered is off, would choose.")
}
