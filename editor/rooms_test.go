package editor

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"
	"time"

	"karst/editor/internal/rig"
	"karst/exchange"
	"karst/projects"
	"karst/scene"
	"karst/tools/reach"
	"karst/world"
)

func designerInRock(t *testing.T) *designer {
	dir := t.TempDir()
	path := filepath.Join(dir, "cave.karst")
	rig.Must(0, projects.Write(t.Context(), path, rig.Must(exchange.FromTemplate("rock", 1)), nil))
	return &designer{editorRig: newRig(t, dir, path)}
}

func (d *designer) room(name string) scene.Placed {
	d.T.Helper()
	all := d.Doc.Current().Objects
	o, err := all.Find(name)
	if err != nil {
		d.T.Fatalf("%v; the last notice is %q", err, d.Notices.Last)
	}
	return all.Place(o)
}

// wantCopy compares a box of another world with where a function has taken it in this one.
func (d *designer) wantCopy(of *world.World, box world.Box, to func(world.Pos) world.Pos) {
	d.T.Helper()
	was, is := map[world.ChunkKey]*world.Chunk{}, map[world.ChunkKey]*world.Chunk{}
	at := func(w *world.World, known map[world.ChunkKey]*world.Chunk, p world.Pos) world.MaterialID {
		key := world.ChunkAt(p, 0)
		if _, has := known[key]; !has {
			known[key] = d.Doc.ViewOf(w).Chunk(key)
		}
		return known[key].At(p)
	}
	for p := range box.Positions {
		if got, want := at(d.Doc.World(), is, to(p)), at(of, was, p); got != want {
			d.T.Fatalf("%v has gone to %v, where there is material %d and not %d", p, to(p), got, want)
		}
	}
}

func (d *designer) wantWayTo(place [2]float64) {
	d.T.Helper()
	if answer := rig.Must(reach.Reachable(d.T.Context(), d.Doc.View(), reach.Person, d.spawn(), d.floorAt(place), world.Box{})); !answer.Reachable {
		d.T.Fatalf("the way to %v is %+v", place, answer)
	}
}

// step plays a script that must make one step, checks it, and undoes it.
func (d *designer) step(script string, check func()) {
	d.T.Helper()
	from, steps := d.Doc.Current(), d.Steps()
	if d.does("%s", script); d.Steps() != steps+1 {
		d.T.Fatalf("%q made %d steps; the last notice is %q", script, d.Steps()-steps, d.Notices.Last)
	}
	check()
	if d.does("key Ctrl+Z"); d.Doc.Current() != from {
		d.T.Fatalf("%q is not undone", script)
	}
}

func TestADressedRoomMoves(t *testing.T) {
	d := designerInRock(t)
	type at = [2]float64
	untouched, chamber, beyond := d.Doc.World(), at{0, 190}, at{-190, 230}

	d.does("key Shift+N")
	d.clicks(at{0, 10}, chamber)
	d.does("key Shift+C")
	d.clicks(beyond)
	d.does("key Enter\nkey G")
	d.commands("floor, wall")
	d.commands("surface mask")
	for range 16 {
		d.does("key ]")
	}
	d.clicks(chamber)
	d.does("key N")
	d.clicks(chamber)
	d.does("key Shift+V")
	onFloor := func(x, y float64) string { return d.At(x, y, float64(d.floorAt(at{x, y})[2])) }
	d.picksPrefab("crystal")
	d.does("click %s", onFloor(25, 215))
	d.does("key V")
	d.commands("add light")
	d.does("click %s", onFloor(-15, 205))
	d.commands("surface mask")
	sculpts := func(x, y float64) {
		for range 24 {
			d.does("key [")
		}
		before := d.Doc.World()
		if d.does("key ]\nkey ]\nkey ]\nclick %s", onFloor(x, y)); d.Doc.World() == before {
			t.Fatalf("the brush did nothing; the last notice is %q", d.Notices.Last)
		}
	}
	d.Do("tool.add")
	sculpts(-25, 220)
	dressed := d.Doc.World()

	d.does("key V\nkey Shift+N")
	d.clicks(at{30, 170})
	d.does("key Ctrl+Alt+G")
	room := d.room("Room")
	if all := d.Doc.Current().Objects; all.CountChildren(room.ID) != 4 {
		t.Fatalf("the room has %d objects", all.CountChildren(room.ID))
	}
	d.wantCopy(dressed, room.Bounds(), func(p world.Pos) world.Pos { return p })
	d.Picture("room-plan")
	d.does("key N")
	d.clicks(chamber)
	d.does("key Shift+V")
	d.Do("tool.add")
	sculpts(5, 225)
	dressed = d.Doc.World()
	d.litPicture("room-before")
	d.Reopen()

	d.does("key V\nkey Shift+N")
	d.clicks(at{30, 170})
	origin := world.PosAt(room.InWorld.At)
	heart := world.Box{Min: world.Pos{-32, -32, -5}, Max: world.Pos{32, 42, 60}}.Moved(origin) // clear of its doorways
	d.step("key ,", func() {
		d.wantCopy(dressed, heart, func(p world.Pos) world.Pos { p = p.Sub(origin); return world.Pos{-1 - p[1], p[0], p[2]}.Add(origin) })
		d.wantWayTo(beyond)
	})
	d.step("key Ctrl+D", func() {
		shift := world.PosAt(d.room("Room 2").InWorld.At).Sub(origin)
		d.wantCopy(dressed, heart, shift.Add)
		d.wantCopy(dressed, world.Box{Min: world.Pos{-200, 0, -3}, Max: world.Pos{40, 240, 5}}, world.Pos{}.Add)
		d.Picture("room-duplicated")
	})
	d.clicks(at{30, 170})
	d.step("drag "+d.At(30, 160, 0)+" "+d.At(130, 160, 0), func() {
		shift := world.PosAt(d.room("Room").InWorld.At).Sub(origin)
		if math.Abs(float64(shift[0]-100)) > 1 || shift[1] != 0 || shift[2] != 0 {
			t.Fatalf("the room has moved by %v", shift)
		}
		d.wantCopy(dressed, heart, shift.Add)
		d.wantCopy(untouched, world.Box{Min: world.Pos{-60, -60, -8}, Max: world.Pos{-10, -35, 80}}.Moved(origin), world.Pos{}.Add)
		d.wantWayTo(at{100, 190})
		d.wantWayTo(beyond)
		d.Picture("room-moved-plan")
	})

	d.does("key Ctrl+Shift+Z\nkey Shift+N\nkey Shift+F9")
	for frame := 0; math.Hypot(d.Stage.Lens().Eye[0]-100, d.Stage.Lens().Eye[1]-190) > 25; frame++ {
		lens := d.Stage.Lens()
		if frame > 400 {
			t.Fatalf("the walk ended at %v", lens.Eye)
		}
		if off := math.Remainder(math.Atan2(190-lens.Eye[1], 100-lens.Eye[0])-math.Atan2(lens.Forward[1], lens.Forward[0]), 2*math.Pi); frame == 0 || math.Abs(off) > 0.15 {
			d.does("up W\ndrag 700 400 %.0f 400 right\ndown W", 700-100*off)
		}
		d.Update(nil, time.Second/20)
	}
	d.does("up W")
	d.litPicture("room-walked")
}

func TestABoxOnThePlanMakesARoomOfANaturalCave(t *testing.T) {
	d := designerInRock(t)
	dome := d.Doc.World()
	d.does("key Shift+N\nkey B")
	d.does("drag %s %s", d.At(-90, -90, 0), d.At(90, 90, 0))
	box := d.Selection.Voxels.Bounds()
	for p := range box.Grow(1).Positions {
		if p[0] == 0 && !box.Grow(-1).Contains(p) && d.Voxel(p[0], p[1], p[2]) == world.Air || box.Size()[2] < 30 {
			t.Fatalf("the box %v leaves out %v", box, p)
		}
	}
	d.Picture("plan-box")
	d.does("key Ctrl+Alt+G")
	from := d.room("Room").InWorld.At
	d.step("key Shift+Right", func() {
		if to := d.room("Room").InWorld.At; to[0] != from[0]+10 {
			t.Fatalf("the room has gone from %v to %v", from, to)
		}
		d.wantCopy(dome, box.Grow(-1), world.Pos{10, 0, 0}.Add)
	})
}

func TestACoatFollowsItsTunnel(t *testing.T) {
	d := designerInRock(t)
	d.does("key Shift+N")
	d.clicks([2]float64{0, 10}, [2]float64{0, 150})
	d.does("key Enter")
	d.Selection.Material = 3
	d.Reveal("Tool")
	d.Reveal("Materials") // over the inspector, which has the row too
	d.Unfold("Walls and more")
	var x, y int
	rig.Must(fmt.Sscan(d.Control("Coat", 0.5), &x, &y))
	d.does("click %d %d\nwait 3\nclick %[1]d %[3]d", x, y, y+56) // the second of the list
	d.Picture("tunnel-coat")
	d.does("wait 30") // or the press is a double click
	d.does("drag %s %s", d.At(0, 150, 0), d.At(120, 150, 0))
	if floor := d.floorAt([2]float64{120, 150}); d.Voxel(floor[0], floor[1], floor[2]-1) != 3 || d.Voxel(0, 160, floor[2]-1) == 3 {
		t.Errorf("the coat has not followed the point of %+v", scene.TunnelOf(d.room("Tunnel")))
	}
}
