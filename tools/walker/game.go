package walker

import (
	"slices"
	"time"

	"karst/scene"
	"karst/scene/classes"
	"karst/tools/chart"
	"karst/tools/reach"
	"karst/world"
)

// A What is a sort of news.
type What uint8

// The sorts of news.
const (
	Freed    What = iota // the body was buried, and has been moved to the nearest place with room
	FellOff              // it fell off the world, and has been put back
	Crashed              // it fell too far, and has been put back
	Drowned              // it got out of its depth, and has been put back
	Took                 // it has a key or a pickup, or has set off a trigger that a door waits for
	Opened               // a door opens as it comes near
	Locked               // it is at a door that it cannot open
	Saved                // it is at a checkpoint
	Finished             // it is at an exit
)

// News is something that the user should be told.
type News struct {
	What What
	// Entity is what it is about. For a body that was put back it is the checkpoint, and has no Object if there was none.
	Entity scene.Entity
	Fallen int        // voxels, if it crashed
	Keys   []scene.ID // those that a locked door still needs, or that were lost by being put back
}

// progress is what a checkpoint keeps. Its slices are never changed in place.
type progress struct {
	keys, pickups, opened []scene.ID
}

// A save is a state that the body has been in. Going back to one gets it nowhere new, which keeping its keys might.
type save struct {
	chart  chart.Chart
	corner world.Pos
	progress
	checkpoint scene.Entity
}

// A game is what the body has done in the level.
type game struct {
	progress
	saved, recent save // recent becomes saved, in a level with no checkpoints
	recentAt      time.Duration
	clock         time.Duration
	beside        []scene.ID // the doors and exits that it has been told of, and has not yet left
	metAt         world.Pos
	metOn         *reach.Ground
}

// stepBack is the least time between the place that a body is put back in and its mishap, so that it is not at the very brink.
const stepBack = 300 * time.Millisecond

// Keys returns those that the body has, in the order that it took them.
func (w *Walker) Keys() []scene.ID { return w.keys }

// Pickups returns those that it has taken.
func (w *Walker) Pickups() []scene.ID { return w.pickups }

// Opened returns the doors that have opened.
func (w *Walker) Opened() []scene.ID { return w.opened }

// Clock returns the time that has been played.
func (w *Walker) Clock() time.Duration { return w.clock }

func (w *Walker) tell(n News) { w.news = append(w.news, n) }

func with(ids []scene.ID, id scene.ID) []scene.ID { return append(slices.Clip(ids), id) }

// meet deals with all that the body touches, if it is at rest somewhere new.
func (w *Walker) meet() {
	if w.flying || w.stuck || w.metAt == w.corner && w.metOn == w.ground {
		return
	}
	g, held := w.ground, len(w.keys)
	w.metAt, w.metOn = w.corner, g
	w.keys, w.pickups = w.take(g.Keys, w.keys), w.take(g.Pickups, w.pickups)
	if len(w.keys) > held {
		w.ground = g.Ground(w.keys)
	}
	w.meetDoorsAndExits()
	now := save{chart: g.Chart, corner: w.corner, progress: w.progress}
	for _, checkpoint := range g.Checkpoints {
		if !g.Touches(checkpoint, w.corner) {
			continue
		}
		if last := w.saved; last.checkpoint.Object == nil || last.checkpoint.ID != checkpoint.ID || len(last.keys) != len(w.keys) {
			w.tell(News{What: Saved, Entity: checkpoint})
			w.saved, w.saved.checkpoint = now, checkpoint
		}
		w.saved.progress = w.progress
		break
	}
	switch {
	case len(g.Checkpoints) > 0:
	case len(w.keys) > held || len(w.pickups) > len(w.recent.pickups):
		w.saved, w.recent, w.recentAt = now, now, w.clock
	case w.clock-w.recentAt >= stepBack:
		w.saved, w.recent, w.recentAt = w.recent, now, w.clock
	}
}

// take returns what has been taken, with those of some things that the body touches.
func (w *Walker) take(things []scene.Entity, taken []scene.ID) []scene.ID {
	for _, e := range things {
		if w.ground.Touches(e, w.corner) && !slices.Contains(taken, e.ID) {
			taken = with(taken, e.ID)
			if e.Role() != classes.Pickup || !slices.ContainsFunc(w.news, func(n News) bool { return n.Entity.Object == e.Object }) { // a pickup may be a key too
				w.tell(News{What: Took, Entity: e})
			}
		}
	}
	return taken
}

func (w *Walker) meetDoorsAndExits() {
	g, was := w.ground, w.beside
	w.beside = nil
	// once tells some news as the body comes up to its entity, and not again until it has been away.
	once := func(n News, near bool) {
		told := slices.Contains(was, n.Entity.ID)
		if touches := g.Touches(n.Entity, w.corner); touches || told && near {
			if w.beside = append(w.beside, n.Entity.ID); !told {
				w.tell(n)
			}
		}
	}
	// A door needs time to get out of the way of a body that runs at it.
	about := w.Box().Grow(int32(max(float64(2*g.Body.Width), w.pace(reach.Walking, true)*DoorTime.Seconds())))
	for _, door := range g.Doors {
		near := about.Overlaps(g.VoxelsOf(door.Entity).Bounds())
		if missing := reach.Missing(door, w.keys); len(missing) > 0 {
			once(News{What: Locked, Entity: door.Entity, Keys: missing}, near)
		} else if near && !slices.Contains(w.opened, door.ID) {
			w.opened = with(w.opened, door.ID)
			w.tell(News{What: Opened, Entity: door.Entity})
		}
	}
	for _, exit := range g.Exits {
		once(News{What: Finished, Entity: exit}, about.Overlaps(g.VoxelsOf(exit).Bounds()))
	}
}

// DoorTime is how long a door may take to be seen to open.
const DoorTime = 400 * time.Millisecond

// putBack returns the body to its last save after a mishap.
func (w *Walker) putBack(mishap News) {
	s := w.saved
	mishap.Entity, mishap.Keys = s.checkpoint, w.keys[len(s.keys):]
	w.tell(mishap)
	if s.chart != w.ground.Chart {
		w.ground = w.level.In(s.chart).Ground(nil)
	}
	w.progress, w.recent, w.ground = s.progress, s, w.ground.Ground(s.keys)
	if !w.standNear(w.ground.Body.Feet(s.corner)) { // an edit may have taken its floor
		w.putAt(s.corner)
		w.stuck = true
	}
}
