// Package problems checks a level: whether its gameplay objects are sound, and whether the body can finish it.
package problems

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"karst/scene"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/world"
)

// A Check is one sort of problem.
type Check struct {
	Code, Title, Help string
	Warns             bool // the level can be played in spite of it

	quick bool // it reads no voxels
}

// Severity returns "error" or "warning".
func (c *Check) Severity() string {
	if c.Warns {
		return "warning"
	}
	return "error"
}

// The checks.
var (
	NoSpawn       = &Check{Code: "no-spawn", Title: "No spawn", Help: "There is no spawn, or the body cannot stand at it."}
	Buried        = &Check{Code: "buried", Title: "Buried", Help: "A marker, the spawn or a point of a path is in the rock, or all of a volume is."}
	BrokenLink    = &Check{Code: "broken-link", Title: "Broken link", quick: true, Help: "A link leads to an object that is gone, hidden or of the wrong class."}
	BadValue      = &Check{Code: "bad-value", Title: "Bad value", quick: true, Help: "A value is not one that its class allows."}
	KeyBehindDoor = &Check{Code: "key-behind-door", Title: "Key behind its door", Help: "A key lies behind the door that needs it, or two keys each behind the other's."}
	Unreachable   = &Check{Code: "unreachable", Title: "Unreachable", Help: "The body cannot get to an object from the spawn."}
	OneWayDrop    = &Check{Code: "one-way-drop", Title: "Drop with no way out", Help: "The body can get into a place, but neither back nor on to an exit."}
	FloatingRock  = &Check{Code: "floating-rock", Title: "Floating rock", Help: "Nothing holds some rock up."}
	DoorBypassed  = &Check{Code: "door-bypassed", Title: "Way round a door", Help: "The body can get round a locked door, close by.", Warns: true}
	UnusedKey     = &Check{Code: "unused-key", Title: "Key with no door", quick: true, Help: "A key opens nothing.", Warns: true}
	UnknownClass  = &Check{Code: "unknown-class", Title: "Unknown class", quick: true, Help: "The project does not declare an object's class.", Warns: true}
)

// Checks lists them in the order that their problems are, with causes before effects.
var Checks = []*Check{NoSpawn, Buried, BrokenLink, BadValue, KeyBehindDoor, Unreachable, OneWayDrop, FloatingRock, DoorBypassed, UnusedKey, UnknownClass}

// A Problem is one thing that is wrong.
type Problem struct {
	*Check
	Text   string    // a sentence
	Object scene.ID  // that it is with, or 0 if it is with a place
	At     world.Pos // the voxel to look at
	Bounds world.Box
	Beside world.Pos // of what is buried: the nearest floor, or At if none is near
	Fixes  []Fix     // the best first
}

// A Fix changes the document that was checked, or a later one. It may be slow.
type Fix struct {
	Title string // a command, as on a button
	Do    func(context.Context, *scene.Document) (*scene.Document, error)
}

// Ignore is the title of the fix that only exempts something from the checks.
const Ignore = "Ignore"

func planned(title string, plan func(*scene.Document) objects.Plan) Fix {
	return Fix{title, func(ctx context.Context, d *scene.Document) (*scene.Document, error) { return plan(d).Do(ctx, nil) }}
}

// A Report is the problems of a level.
type Report struct {
	Problems []Problem
	Notes    []string // sentences on what could not be checked
}

// Count returns how many of the problems are errors, and how many are warnings.
func (r *Report) Count() (errors, warnings int) {
	for _, p := range r.Problems {
		if p.Warns {
			warnings++
		}
	}
	return len(r.Problems) - warnings, warnings
}

func (r *Report) sort() {
	slices.SortStableFunc(r.Problems, func(a, b Problem) int {
		return cmp.Compare(slices.Index(Checks, a.Check), slices.Index(Checks, b.Check))
	})
}

// With returns the report with a later one of [Quick] in place of those checks.
func (r *Report) With(quick *Report) Report {
	merged := Report{append(slices.DeleteFunc(slices.Clone(r.Problems), func(p Problem) bool { return p.quick }), quick.Problems...), r.Notes}
	merged.sort()
	return merged
}

// A Checker checks one level again and again, and spares itself what has not changed. It is safe for concurrent use.
type Checker struct {
	Store *world.Store

	islands atomic.Pointer[foundIslands]
}

// A checking is one run of the checks.
type checking struct {
	Report
	ctx   context.Context
	store *world.Store
	d     *scene.Document
	all   []scene.Entity // that show and are to be checked
	muted []scene.Shape  // of the volumes in which places are not

	level  *reach.Level
	region world.Box
	found  *reach.Exploration // nil if the body cannot start
	buried map[scene.ID]bool
	stands map[scene.ID]*world.Pos // the floor that each was offered
	sought int                     // the nearest safe places that have been looked for
}

// UncheckedKey is the switch that exempts an entity from the checks. On a volume it exempts the drops and the floating rock in it too.
const UncheckedKey = "unchecked"

func begin(ctx context.Context, d *scene.Document) (*checking, error) {
	d, err := objects.Isolate(d, nil).Do(ctx, nil) // which is a way of looking, and no change to the level
	if err != nil {
		return nil, err
	}
	c := &checking{ctx: ctx, d: d, buried: map[scene.ID]bool{}, stands: map[scene.ID]*world.Pos{}}
	for e := range d.Entities() {
		if !e.Get(UncheckedKey).On() {
			c.all = append(c.all, e)
		} else if e.Kind == scene.Volume {
			c.muted = append(c.muted, e.Shape())
		}
	}
	c.checkFields()
	return c, nil
}

// Quick makes only the checks that read no voxels.
func Quick(ctx context.Context, d *scene.Document) (*Report, error) {
	c, err := begin(ctx, d)
	if err != nil {
		return nil, err
	}
	return c.report()
}

// Check makes them all, which takes seconds. progress, which may be nil, is told the share done from any goroutine, one call at a time.
func (k *Checker) Check(ctx context.Context, d *scene.Document, progress func(done float64)) (*Report, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	c, err := begin(ctx, d)
	if err != nil {
		return nil, err
	}
	if c.level, err = reach.LevelOf(ctx, c.d, k.Store); err != nil {
		return nil, err
	}
	c.store = k.Store
	c.chooseRegion()
	if g := c.d.Globe(); !g.ZIsUp(c.region.Min.Point()) || !g.ZIsUp(c.region.Max.Point()) {
		c.Notes = append(c.Notes, "On a planet, what is buried, floats or cannot be reached is checked only with the spawn near the top of a large one. The playability overlay and routes work anywhere.")
		return c.report()
	}
	islands, err := k.islandsOf(c, func(done float64) { progress(0.5 * done) })
	if err != nil {
		return nil, err
	}
	c.checkIslands(islands)
	c.explore()
	progress(0.85)
	c.checkBuried()
	if c.found != nil {
		c.checkReach()
		c.checkTraps()
		c.checkBypasses()
	}
	return c.report()
}

func (c *checking) report() (*Report, error) {
	c.sort()
	return new(c.Report), context.Cause(c.ctx)
}

// with notes a problem with an object. The sentence begins with its name.
func (c *checking) with(e scene.Entity, check *Check, rest string, fixes ...Fix) {
	at, bounds := world.PosAt(e.Middle()), e.Shape().Bounds()
	if e.Kind == scene.Path {
		bounds = e.Bounds()
	}
	c.Problems = append(c.Problems, Problem{check, quoted(e.Object) + rest + ".", e.ID, at, bounds, *cmp.Or(c.stands[e.ID], &at), fixes})
}

func quoted(o *scene.Object) string { return fmt.Sprintf("“%.60s”", cmp.Or(o.Name, o.Kind.Title)) }

func (c *checking) metres(voxels float64) string {
	return fmt.Sprintf("%.1f m", voxels*c.d.World.VoxelMetres)
}
