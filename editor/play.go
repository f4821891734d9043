package editor

import (
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/render"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

// playState is walking, the map and the playability overlay. The zero value is that of a new document.
type playState struct {
	walk   walkState
	pad    padState
	plan   planState
	survey surveyState

	pointed    viewport.Pick // the last voxel that was under the cursor
	hasPointed bool
	panelShown bool // the Playability panel, in this frame
}

func playActions() []action {
	return []action{
		{id: "play.survey", bar: "view", title: "Playability overlay", menu: "Play", keys: keys("F6"), icon: icons.MapsDirectionsRun,
			help:    "Colour the floors by whether a person can walk there from the spawn, and find floating islands.",
			checked: func(e *Editor) bool { return e.playing.survey.on }, run: (*Editor).toggleSurvey},
		{id: "play.copy-reach", title: "Copy the reach command", menu: "Play", keys: keys("F8"),
			help:    "Copy the karst reach command that asks about the place last under the cursor.",
			enabled: func(e *Editor) bool { return e.playing.survey.result != nil && e.playing.hasPointed }, run: (*Editor).copyReachCommand},
		{id: "play.remove-islands", title: "Remove all islands", menu: "Play", help: "Erase every floating island that the survey found, as one step.",
			enabled: (*Editor).canRemoveIslands, run: (*Editor).removeAllIslands},
		{id: "play.spawn-at-cursor", title: "Spawn under the cursor", menu: "Play", group: true, keys: keys("F7"), icon: icons.MapsPlace,
			help:    "Put the spawn on the floor that was last under the cursor.",
			enabled: func(e *Editor) bool { return e.playing.hasPointed }, run: (*Editor).spawnAtCursor},
		{id: "play.spawn-at-camera", title: "Spawn at the camera", menu: "Play", keys: keys("Shift+F7"), icon: icons.MapsMyLocation,
			help: "Put the spawn on the floor under the camera.", run: func(e *Editor) { e.spawnAtCamera() }},
		{id: "play.from-spawn", title: "Walk from the spawn", menu: "Play", keys: keys("Shift+F9"), icon: icons.MapsDirectionsWalk,
			help:    "Go to the spawn, on foot.",
			enabled: func(e *Editor) bool { return e.doc.state.Playtest.HasSpawn }, run: (*Editor).walkFromSpawn},
		{id: "play.map", title: "Show the map", menu: "Play", group: true, keys: keys("F9"), help: "The world from above. Click it to go there.",
			run: func(e *Editor) { e.panels.reveal = mapPanel }},
	}
}

// playBody returns the body that walks and is surveyed for.
func (e *Editor) playBody() reach.Body {
	p := e.doc.state.Playtest
	if b := (reach.Body{Height: p.Height, Width: p.Width, Step: p.Step}); b.Check() == nil {
		return b
	}
	return reach.Person
}

// advancePlay is called every frame, after input. It reports whether it needs another at once.
func (e *Editor) advancePlay(elapsed time.Duration) bool {
	p := &e.playing
	if e.pointer.hovered && !e.pointer.hover.Ground {
		p.pointed, p.hasPointed = e.pointer.hover, true
		if e.scene.view == render.XRay { // which picks the air under a roof, and shows the mark of its floor
			if floor, ok := e.view().Cast(world.NewRay(middleOf(p.pointed.Cell), [3]float64{2: -1}), tallestCave); ok {
				p.pointed.Hit = floor
			}
		}
	}
	p.panelShown = false
	p.plan.collect(e)
	steering := e.steerByPad(elapsed)
	return e.advanceWalk(elapsed) || steering
}

func (e *Editor) showPlay(s *render.Scene) {
	if r := e.playing.survey.result; r != nil {
		s.Overlay.Marks[1] = r.marks
	}
}

// playOverlay follows the panels, so the survey it starts has their changes.
func (e *Editor) playOverlay() {
	e.refreshSurvey()
	if e.playing.survey.on || e.playing.panelShown {
		e.drawSpawn()
	}
	if e.playing.survey.on {
		e.surveyCard()
	}
}

func (e *Editor) closePlay() {
	e.playing.survey.end()
	e.playing.plan.close()
}

func (e *Editor) playWorking() bool { return e.playing.plan.drawing != nil || e.surveyDue() }
