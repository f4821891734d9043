package looks

import (
	"cmp"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render/look"
)

func (e *Looks) windAction() shell.Action {
	return shell.Action{ID: "look.play-wind", Title: "Let the wind blow", Icon: icons.ImageFilterDrama, InStroke: true,
		Help:    "Plants and cloth sway in the viewport, and waves run. Paused, they are as a render shows them, and the picture settles.",
		Checked: func() bool { return e.blowing }, Run: e.toggleWind}
}

// toggleWind also turns the wind on in a look that has none, as one step to undo.
func (e *Looks) toggleWind() {
	if e.blowing = !e.blowing; !e.blowing || e.present().Blows() {
		return
	}
	e.Doc.SettleSettings()
	e.change("wind", func(l *look.Look) {
		l.Weather.Wind = cmp.Or(l.Weather.Wind, look.Default().Weather.Wind)
		if l.Wind.Sway+l.Wind.Waves == 0 {
			l.Wind.Sway, l.Wind.Waves = 1, 1
		}
	})
	e.Doc.SettleSettings()
	e.Notices.Toast(kit.Info, "The look now has wind. Its settings are under Weather")
}

// advanceWind runs the viewport's wind on from the look's clock. It keeps real time while the day plays, whatever the pace of that.
// A screenshot waits for the picture to settle, and so has the look's own time.
func (e *Looks) advanceWind(elapsed time.Duration) {
	s, blows := e.Stage, e.present().Blows()
	e.blowing = e.blowing && blows // it may have been undone
	if !e.blowing && !e.clock.playing || s.Picture.Bare || s.Area.Empty() || !blows {
		s.Blow = 0
		return
	}
	const longestFrame = 200 * time.Millisecond // so that the first frame after a rest does not leap
	s.Blow, s.Restless = cmp.Or(s.Blow, s.Picture.Last.LookSeconds())+min(elapsed, longestFrame).Seconds(), true
}

func (e *Looks) windRow() {
	if kit.PlayRow("Let it blow", e.blowing, e.Actions.Tip("look.play-wind")) {
		e.toggleWind()
	}
}
