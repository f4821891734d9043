package editor

import (
	"fmt"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
)

func outdoorActions() []action {
	return []action{
		toolAction("tool.sun", "Sun", "Shift+O", "", func(e *Editor) tool { return e.toolbox.sun }, icons.ImageWBSunny, "Drag the sun about the sky."),
		toolAction("tool.fog", "Fog", "Shift+M", "", func(e *Editor) tool { return e.toolbox.fog }, icons.ImageWBCloudy, "Place balls and boxes of fog."),
		toolAction("tool.basin", "Water", "Shift+0", "", func(e *Editor) tool { return e.toolbox.basin }, icons.ActionOpacity, "Fill a hollow with water, up to a level."),
		{id: "look.play-day", title: "Play the day", menu: "View", keys: keys("Shift+T"), icon: icons.AVPlayArrow, inStroke: true,
			help:    "Let the hour run: the sun, the stars, clouds and rain move. Stopping makes one step to undo.",
			checked: func(e *Editor) bool { return e.doc.dayPlays }, run: (*Editor).toggleClock},
	}
}

// A dayClock advances the look's hour by itself.
type dayClock struct {
	pace int // an index into clockPaces
}

var clockPaces = []struct {
	title  string
	factor float64
}{{"A day in 1 min", 1440}, {"A day in 10 min", 144}, {"An hour a minute", 60}, {"Real time", 1}}

func (e *Editor) toggleClock() {
	d := e.doc
	if d.dayPlays = !d.dayPlays; d.dayPlays {
		e.kit.Toast(kit.Info, "Playing the day")
		return
	}
	d.lookLabel = "Look: play the day"
	e.kit.Toast(kit.Info, "Stopped at "+timeOfDay(d.state.Look.Sky.Hour))
}

// advanceClock reports whether the clock is running.
func (e *Editor) advanceClock(elapsed time.Duration) bool {
	c, sky := &e.aids.clock, &e.doc.state.Look.Sky
	// A slider that is being dragged has the hour to itself.
	if !e.doc.dayPlays || imgui.IsAnyItemActive() {
		return e.doc.dayPlays
	}
	const longestFrame = 250 * time.Millisecond // so that the first frame after a rest does not leap
	if sky.Hour += min(elapsed, longestFrame).Hours() * clockPaces[c.pace].factor; sky.Hour >= 24 {
		sky.Hour, sky.Day = sky.Hour-24, math.Mod(sky.Day, 365)+1
	}
	return true
}

func timeOfDay(hour float64) string {
	minutes := int(math.Round(hour*60)) % (24 * 60)
	return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
}

// clockRow shows the time, with a button that plays it and the pace.
func (e *Editor) clockRow() {
	c, icon := &e.aids.clock, kit.Icon(icons.AVPlayArrow)
	if e.doc.dayPlays {
		icon = icons.AVPause
	}
	kit.Row(timeOfDay(e.doc.state.Look.Sky.Hour))
	if kit.IconButton(icon, e.doc.dayPlays, e.tip("look.play-day")) {
		e.toggleClock()
	}
	var titles []string
	for _, p := range clockPaces {
		titles = append(titles, p.title)
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	kit.Combo("pace", &c.pace, titles...)
	tipped("Pace", "How fast the day plays. Rain and ripples look right in real time.")
}
