// Package looks is how the world is lit and shown: the Look panel, named looks and look files, the files that
// looks carry, exposure, focus, the sun and the playing day.
package looks

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/internal/watch"
	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/scene"
)

// Looks is the feature.
type Looks struct {
	feature.Env
	library library
	sources sources
	wipe    wipe
	sun     *sunTool
	clock   clock
	blowing bool // the wind plays in the viewport
	scopes  render.Scopes

	pictures pictures
	search   string
	chosen   string   // the name of the look that the present one was made from
	lampWas  float64  // the headlamp's strength before it was turned off
	waiting  []func() // changes whose files have been read, until nothing is being edited
	choices  int      // looks chosen so far, so that one whose files are slow cannot overtake a later one
}

const panelTitle = shell.LookPanel

// New returns the feature, with no document.
func New(env feature.Env) *Looks { return &Looks{Env: env} }

// Feature returns what the editor knows of it.
func (e *Looks) Feature() feature.Feature {
	return feature.Feature{
		Actions: slices.Concat(e.lookActions(), e.exposureActions(), e.outdoorActions()),
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.RightTop, Rank: 3, Icon: icons.ImageWBSunny,
			Help: "Sun, sky, clouds, fog, rain, snow, wind, exposure and colour grading.", Body: e.panel}},
		Start: func() { e.library.watcher, e.sources.watcher = watch.New(e.Host.Wake), watch.New(e.Host.Wake) },
		Reset: e.reset, Close: e.close, Poll: e.poll, Tick: e.tick, Overlay: e.wipeControls, Preview: e.addScopes, Drawn: e.drawWipe,
		Due: func() bool { return e.clock.playing || e.pending() }, Working: e.pending,
		Intercept: e.stopDayBefore, Cancel: e.stopDay, Finish: func() { e.stopDay() }, Jumped: e.dropDay, Drop: e.drop,
		DeviceMoved: func(to *gpu.Device) { e.wipe.MoveTo(to) },
	}
}

func (e *Looks) tick(elapsed time.Duration) {
	e.advanceDay(elapsed)
	e.advanceWind(elapsed)
}

func (e *Looks) reset() {
	e.blowing = false
	e.endWipe()
	e.dropDay()
	e.scopes.FalseColour, e.scopes.Clipping = false, false
	e.pictures.forgetRendered()
	e.sun, e.chosen, e.waiting = &sunTool{e: e}, "", nil
	e.library.followed, e.library.files, e.library.stale = "", nil, true
	e.sources.job.Stop()
	e.sources = sources{watcher: e.sources.watcher, opening: true, due: map[string]bool{}, failed: map[string]error{}}
}

func (e *Looks) close() {
	e.stopDay()
	e.endWipe()
	e.library.watcher.Close()
	e.sources.watcher.Close()
}

func (e *Looks) poll() {
	e.followLibrary()
	e.takeWaiting()
	e.followSources()
}

// pending reports that the next frame has a change to make, or a file to read.
func (e *Looks) pending() bool {
	return len(e.waiting) > 0 && e.Calm() || e.sources.job == nil && len(e.sources.due) > 0
}

// whenCalm makes a change from the background as soon as nothing is being edited.
func (e *Looks) whenCalm(change func()) {
	e.waiting = append(e.waiting, change)
	e.takeWaiting()
}

func (e *Looks) takeWaiting() {
	for len(e.waiting) > 0 && e.Calm() {
		change := e.waiting[0]
		e.waiting = e.waiting[1:]
		change()
	}
}

// Calm also waits for a setting that is being dragged.
func (e *Looks) Calm() bool { return e.Env.Calm() && e.Doc.Shown() == e.Doc.Current() }

func (e *Looks) lookActions() []shell.Action {
	return []shell.Action{
		{ID: "view.headlamp", Title: "Headlamp", Keys: shell.Keys("H"), Icon: icons.ActionLightbulbOutline,
			Help:    "A lamp that moves with the camera. It is part of the look, and of renders.",
			Checked: func() bool { return e.present().Light.Headlamp > 0 }, Run: e.toggleHeadlamp},
		{ID: "look.name", Title: "Keep this look…", Icon: icons.ActionBookmarkBorder,
			Help: "Save it in the project under a name.", Run: e.askName},
		{ID: "look.open", Title: "Open a look…", Icon: icons.FileFolderOpen,
			Help: "Use a .toml file's look, and follow the file as it is saved.", Run: e.askLookFile},
		{ID: "look.export", Title: "Write the look to a file…", Icon: icons.FileFileDownload,
			Help: "A .toml file, for other projects and for karst render.", Run: e.exportLook},
		{ID: "look.wipe", Title: "Compare looks", Keys: shell.Keys("Shift+K"), Icon: icons.ImageCompare,
			Help:    "Hold the present look to the left of a line, while you change the one to its right.",
			Checked: func() bool { return e.wipe.On() }, Run: e.toggleWipe},
	}
}

// present returns the document's look, at the hour of the day that is playing. It has no fog volumes.
func (e *Looks) present() look.Look {
	l := e.Doc.Shown().Look
	if e.clock.playing {
		e.clock.set(&l)
	}
	return l
}

// change proposes a change of the present look. While the day plays, a change of the time goes to the clock.
func (e *Looks) change(what string, change func(*look.Look)) {
	l := e.present()
	change(&l)
	e.Doc.ProposeSettings("Look: "+what, func(s *scene.Settings) {
		if e.clock.playing {
			e.clock.take(l)
			l.Sky.Hour, l.Sky.Day = s.Look.Sky.Hour, s.Look.Sky.Day
		}
		s.Look = l
	})
}

func (e *Looks) toggleHeadlamp() {
	e.change("Light, Headlamp", func(l *look.Look) {
		on := l.Light.Headlamp > 0
		if on {
			e.lampWas, l.Light.Headlamp = l.Light.Headlamp, 0
		} else {
			l.Light.Headlamp = cmp.Or(e.lampWas, look.Default().Light.Headlamp)
		}
		e.Notices.Toggle("Headlamp", &on)
	})
}

// drop takes a look file, a LUT, a panorama or a JPEG texture. A PNG is left to be a palette.
func (e *Looks) drop(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case look.Extension:
		e.openLookFile(path)
	case ".cube":
		e.chooseFile("grade.lut", path)
	case ".hdr", ".exr":
		e.chooseFile("sky.panorama", path)
	case ".jpg", ".jpeg":
		e.chooseFile("texture.colour_map", path)
	default:
		return false
	}
	return true
}
