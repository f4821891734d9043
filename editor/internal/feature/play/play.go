// Package play is walking, the gamepad, the spawn, the map, and the survey of where a body can go.
package play

import (
	"context"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

const panelTitle, mapTitle = shell.PlayabilityPanel, shell.MapPanel

type play struct {
	feature.Env
	objects *inspect.Objects
	pad     padState
	state
}

// state is what belongs to one document.
type state struct {
	walk     walkState
	worldMap mapState
	survey   surveyState
	route    routeState
	layout   layout

	pointed    viewport.Pick // the last voxel that was under the cursor
	hasPointed bool
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	return (&play{Env: env, objects: objects}).feature()
}

func (e *play) feature() feature.Feature {
	e.objects.Declare(scene.Spawn, inspect.Look{Icon: icons.ContentFlag, Overlay: e.drawBody, Actions: []string{"play.from-spawn"}, Enter: "play.from-spawn"})
	e.Stage.EnterWalk, e.objects.Gone = e.enterWalk, e.isGone
	return feature.Feature{
		Actions: e.actions(),
		Panels: []shell.Panel{
			{Title: mapTitle, Place: shell.LeftBottom, Rank: 2, Special: true, Icon: icons.MapsMap,
				Help: "The world from above. A click goes there.", Body: e.mapPanel},
			{Title: panelTitle, Place: shell.LeftBottom, Rank: 3, Special: true, Icon: icons.MapsDirectionsRun,
				Help: "Where a player can get to, and how they walk, jump and swim.", Body: e.playabilityPanel},
		},
		Reset: e.forget, Close: e.forget, Event: e.gamepad, Tick: e.tick, Overlay: e.overlay, Preview: e.preview,
		Working: func() bool { return e.worldMap.drawing != nil || e.surveyDue() || e.routeDue() },
	}
}

func (e *play) actions() []shell.Action {
	return []shell.Action{
		{ID: "play.survey", Title: "Playability overlay", Keys: shell.Keys("F6"), Icon: icons.MapsDirectionsRun,
			Help:    "Colour the floors by whether a person can walk there from the spawn, and find floating islands.",
			Checked: func() bool { return e.survey.on }, Run: e.toggleSurvey},
		{ID: "play.route", Title: "Show the route", Keys: shell.Keys("Shift+F6"), Icon: icons.MapsDirections,
			Help:    "Draw the way between two chosen objects, or from the spawn to one, with its length and time.",
			Enabled: e.canRouteChosen, Run: e.routeChosen},
		{ID: "play.copy-reach", Title: "Copy the reach command", Keys: shell.Keys("F8"),
			Help:    "Copy the karst reach command that asks about the place last under the cursor.",
			Enabled: func() bool { return e.survey.result != nil && e.hasPointed }, Run: e.copyReachCommand},
		{ID: "play.remove-islands", Title: "Remove all islands", Help: "Erase every floating island that the survey found, as one step.",
			Enabled: e.canRemoveIslands, Run: e.removeAllIslands},
		{ID: "play.spawn-at-cursor", Title: "Spawn under the cursor", Keys: shell.Keys("F7"), Icon: icons.MapsPlace,
			Help:    "Put the spawn on the floor that was last under the cursor.",
			Enabled: func() bool { return e.hasPointed }, Run: e.spawnAtCursor},
		{ID: "play.spawn-at-camera", Title: "Spawn at the camera", Keys: shell.Keys("Shift+F7"), Icon: icons.MapsMyLocation,
			Help: "Put the spawn on the floor under the camera.", Run: func() { e.spawnAtCamera() }},
		{ID: "play.from-spawn", Title: "Walk from the spawn", Keys: shell.Keys("Shift+F9"), Icon: icons.MapsDirectionsWalk,
			Help:    "Playtest the level from the spawn, with no keys and every door shut.",
			Enabled: e.hasSpawn, Run: e.walkFromSpawn},
		{ID: "play.map", Title: "Show the map", Keys: shell.Keys("F9"), Help: "The world from above. Click it to go there.",
			Run: func() { e.Panels.Reveal(mapTitle) }},
	}
}

// body returns the body that walks and is surveyed for.
func (e *play) body() scene.Body { return e.Doc.Shown().Body() }

// level returns the document that shows, as the body meets it.
func (e *play) level() *reach.Level {
	d := e.Doc.Shown()
	level, err := reach.LevelOf(context.Background(), d, e.Doc.Store)
	if err != nil { // the doors could not be taken out of the voxels, so they stay
		return reach.NewLevel(e.Doc.ViewOf(d.World), d.Body(), d.Gameplay())
	}
	return level
}

func (e *play) tick(elapsed time.Duration) {
	if e.Stage.Pointer.Hovered && !e.Stage.Pointer.Hover.Ground {
		e.pointed, e.hasPointed = e.Stage.Pointer.Hover, true
		if e.Stage.View == render.XRay { // which picks the air under a roof, and shows the mark of its floor
			if floor, ok := e.Doc.View().Cast(world.NewRay(stage.MiddleOf(e.pointed.Cell), e.Stage.Globe().Up(e.pointed.Point).Mul(-1)), stage.TallestCave); ok {
				e.pointed.Hit = floor
			}
		}
		e.pointAtFloor()
	}
	e.worldMap.collect(e)
	steering := e.steerByPad(elapsed)
	walking := e.advanceWalk(elapsed)
	e.Stage.Restless, e.Stage.Played = e.Stage.Restless || walking || steering, e.walk.props.world
}

// pointAtFloor passes over plants and shallow water, which have no class of their own, to the floor beneath.
func (e *play) pointAtFloor() {
	r, v, cell := e.survey.result, e.Doc.View(), e.pointed.Cell
	up := e.Stage.Globe().UpStep(cell.Middle())
	for r != nil && r.ClassAt(cell) == 0 && r.Region.Contains(cell) && v.At(cell) != world.Air && !v.World.Materials.At(v.At(cell)).Collides() {
		cell = cell.Sub(up)
	}
	if cell != e.pointed.Cell && r.ClassAt(cell) != 0 {
		e.pointed.Cell, e.pointed.Normal = cell, up
	}
}

func (e *play) preview(s *render.Scene) {
	if r := e.survey.result; r != nil {
		s.Overlay.Marks[1] = r.marks
	}
	if w := e.walk.props.world; w != nil && s.World == e.walk.of.World {
		s.World = w
	}
}

// overlay follows the panels, so the survey it starts has their changes.
func (e *play) overlay() {
	e.refreshSurvey()
	e.refreshRoute()
	e.drawRoute()
	e.walkCard()
	if e.survey.on || e.Panels.InFront(panelTitle) {
		e.drawSpawn()
	}
	if e.survey.on {
		e.surveyCard()
	}
}

func (e *play) forget() {
	e.survey.end()
	e.route.job.Stop()
	e.worldMap.close()
	e.state = state{}
}
