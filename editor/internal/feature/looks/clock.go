package looks

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render/look"
)

func (e *Looks) outdoorActions() []shell.Action {
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "tool.sun", Title: "Sun", Keys: shell.Keys("Shift+O"), Icon: icons.ImageWBSunny, Help: "Drag the sun about the sky."},
			func() stage.Tool { return e.sun }),
		{ID: "look.play-day", Title: "Play the day", Keys: shell.Keys("Shift+T"), Icon: icons.AVPlayArrow, InStroke: true,
			Help:    "Let the hour run: the sun, the stars, clouds and rain move. Stopping makes one step to undo.",
			Checked: func() bool { return e.clock.playing }, Run: e.toggleDay},
		e.windAction(),
	}
}

// A clock runs the hour of the picture. The document has it only once the clock stops.
type clock struct {
	playing   bool
	hour, day float64
	pace      int // an index into clockPaces
}

func (c *clock) set(l *look.Look) { l.Sky.Hour, l.Sky.Day = c.hour, c.day }

func (c *clock) take(l look.Look) { c.hour, c.day = l.Sky.Hour, l.Sky.Day }

var clockPaces = []struct {
	title  string
	factor float64
}{{"A day in 1 min", 1440}, {"A day in 10 min", 144}, {"An hour a minute", 60}, {"Real time", 1}}

func (e *Looks) toggleDay() {
	if e.stopDay() {
		return
	}
	e.clock.take(e.present())
	e.clock.playing, e.Stage.Retouch = true, e.clock.set
	e.Notices.Toast(kit.Info, "Playing the day")
}

// stopDay makes one step of the day that is playing, and reports whether one was.
func (e *Looks) stopDay() bool {
	if !e.clock.playing {
		return false
	}
	e.dropDay()
	e.Doc.SettleSettings()
	e.change("play the day", e.clock.set)
	e.Doc.SettleSettings()
	e.Notices.Toast(kit.Info, "Stopped at "+timeOfDay(e.clock.hour))
	return true
}

// dropDay stops the clock and leaves the document's hour as it is.
func (e *Looks) dropDay() { e.clock.playing, e.Stage.Retouch = false, nil }

// stopDayBefore stops the clock before an undo, which then takes the day back, and before the document is rendered or exported.
func (e *Looks) stopDayBefore(a *shell.Action) (dealtWith bool) {
	if slices.Contains([]string{"edit.undo", "file.render", "file.export", "file.export-again"}, a.ID) {
		e.stopDay()
	}
	return false
}

func (e *Looks) advanceDay(elapsed time.Duration) {
	c := &e.clock
	if !c.playing || imgui.IsAnyItemActive() { // a slider that is being dragged has the hour to itself
		return
	}
	const longestFrame = 250 * time.Millisecond // so that the first frame after a rest does not leap
	c.hour += min(elapsed, longestFrame).Hours() * clockPaces[c.pace].factor
	if c.hour >= 24 {
		c.hour, c.day = c.hour-24, math.Mod(c.day, 365)+1
	}
}

func timeOfDay(hour float64) string {
	minutes := int(math.Round(hour*60)) % (24 * 60)
	return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
}

// clockRow shows the time, with a button that plays it and the pace.
func (e *Looks) clockRow() {
	c, icon := &e.clock, kit.Icon(icons.AVPlayArrow)
	if c.playing {
		icon = icons.AVPause
	}
	kit.Row(timeOfDay(e.present().Sky.Hour))
	if kit.IconButton(icon, c.playing, e.Actions.Tip("look.play-day")) {
		e.toggleDay()
	}
	var titles []string
	for _, p := range clockPaces {
		titles = append(titles, p.title)
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	kit.Combo("pace", &c.pace, titles...)
	kit.Tipped("Pace", "How fast the day plays. Rain and ripples look right in real time.")
}
