package lights

import (
	"cmp"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
)

func (e *lights) flickerAction() shell.Action {
	return shell.Action{ID: "light.flicker", Title: "Let lights flicker", Icon: icons.SocialWhatsHot, InStroke: true,
		Help:    "Lights that flicker do so in the viewport. Paused, they are as a render shows them, and the picture settles.",
		Checked: func() bool { return e.flickering }, Run: func() { e.flickering = !e.flickering }}
}

// inWindow is false where whoever draws a frame waits for the picture to settle.
func (e *lights) inWindow() bool { return e.Stage.Picture.InBackground() }

// advanceFlicker runs the viewport's flicker on from the look's clock, in real time whatever the pace of the day.
// A screenshot waits for the picture to settle, and so has the look's own time.
func (e *lights) advanceFlicker(elapsed time.Duration) {
	s := e.Stage
	last := &s.Picture.Last
	if !e.flickering || !last.Lights.Flicker() || s.Picture.Bare || last.View != render.Lit || s.Area.Empty() {
		s.Flicker = 0
		return
	}
	s.Flicker, s.Restless = cmp.Or(s.Flicker, last.LookSeconds())+elapsed.Seconds(), true
}

func (e *lights) flickerRow() {
	e.flickering = e.flickering != kit.PlayRow("Play", e.flickering, e.Actions.Tip("light.flicker"))
}
