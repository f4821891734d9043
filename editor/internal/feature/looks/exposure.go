package looks

import (
	"fmt"
	"math"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/render/look"
)

func (e *Looks) exposureActions() []shell.Action {
	return []shell.Action{
		{ID: "view.focus", Title: "Click to focus", Keys: shell.Keys("Shift+F"), Icon: icons.ImageFilterCenterFocus,
			Help:    "Make what you click sharp, and blur what is nearer and further. Esc goes back to the tool before.",
			Checked: e.focusing, Run: e.toggleFocusing},
		{ID: "view.lock-exposure", Title: "Lock exposure", Help: "Hold the meter's present choice, wherever the camera turns.",
			Enabled: func() bool { return e.present().Exposure.Metered },
			Checked: func() bool { return e.present().Exposure.Lock },
			Run: func() {
				e.change("Exposure, Lock", func(l *look.Look) {
					e.Notices.Toggle("Exposure lock", &l.Exposure.Lock)
					e.holdMeter(&l.Exposure)
				})
			}},
		{ID: "view.false-colour", Title: "False colour", InStroke: true,
			Help:    "Colours the picture by its stops from middle grey, which is green. The histogram is its key.",
			Checked: func() bool { return e.scopes.FalseColour }, Run: func() { e.Notices.Toggle("False colour", &e.scopes.FalseColour) }},
		{ID: "view.clipping", Title: "Clip warnings", InStroke: true,
			Help:    "Red stripes where a colour is as bright as the screen can show, and blue ones where the picture is black.",
			Checked: func() bool { return e.scopes.Clipping }, Run: func() { e.Notices.Toggle("Clip warnings", &e.scopes.Clipping) }},
	}
}

// holdMeter gives a lock that has just been closed the exposure that is on the screen.
func (e *Looks) holdMeter(exposure *look.Exposure) {
	if m, read := e.Stage.Picture.Metering(); read && exposure.Lock {
		exposure.LockedAt = math.Round(m.Stops*100) / 100
	}
}

// addScopes gives this frame's picture its scopes. The histogram is only made while it is on show.
func (e *Looks) addScopes(s *render.Scene) {
	s.Scopes, e.scopes.Histogram = e.scopes, false
}

// exposureScopes heads the Look panel's exposure: the live histogram, the meter's reading and the warnings.
func (e *Looks) exposureScopes() {
	e.scopes.Histogram = true
	m, read := e.Stage.Picture.Metering()
	h := kit.Histogram{First: m.First, Step: m.Step, Black: m.Black, White: m.White, Empty: "Only the lit view is measured"}
	reading := "none"
	if read {
		h.Shares, reading = m.Histogram[:], fmt.Sprintf("%+.1f stops", m.Stops)
	} else if e.Stage.Picture.Status.Loading {
		h.Empty = ""
	}
	if e.scopes.FalseColour {
		h.Key = render.FalseColour
	}
	h.Show()
	kit.Tipped("Histogram", "How much of the picture has each brightness, in stops from middle grey after exposure.")

	ids := [...]string{"view.false-colour", "view.clipping"}
	var toggles [len(ids)]kit.Toggle
	for i, label := range [...]string{"False colour", "Clipping"} {
		toggles[i] = kit.Toggle{Segment: kit.Segment{Label: label, Tip: e.Actions.Tip(ids[i])}, On: e.Actions.Get(ids[i]).On()}
	}
	if clicked := kit.ToggleRow("Show", toggles[:]...); clicked >= 0 {
		e.Actions.Do(ids[clicked])
	}
	if math.Abs(m.Target-m.Stops) > 0.1 {
		reading = fmt.Sprintf("%+.1f to %+.1f stops", m.Stops, m.Target)
	}
	kit.ValueRow("Meter", reading)
	kit.Tipped("Meter", "The exposure that the meter has chosen or, if Metered is off, would choose.")
}
