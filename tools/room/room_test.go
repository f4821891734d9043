package room

import (
	"context"
	"errors"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/tools/toolstest"
	"karst/tools/tunnel"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

const rock, paint, pillar, wood = 1, 2, 3, 4

var store = world.NewStore(world.StoreOptions{BudgetBytes: 256 << 20})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func do(p objects.Plan) *scene.Document { return must(p.Do(context.Background(), nil)) }
func view(d *scene.Document) world.View { return world.View{World: d.World, Store: store} }

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

func solidRock() *scene.Document {
	return scene.New(worldtest.Blank(8).Apply(0, world.Edit{Shape: box(-320, -320, -64, 320, 320, 128), Material: rock}))
}

// stroke edits the top layer, as a brush does.
func stroke(d *scene.Document, edits ...world.Edit) *scene.Document {
	w, i := d.World.StrokeLayer()
	if i == 0 {
		w, _ = layers.Add(w, 0)
		i = len(w.Layers) - 1
	}
	for _, e := range edits {
		w = w.Apply(i, e)
	}
	return must(Keep(context.Background(), d, d.WithWorld(w), w.Layers[i].ID))
}

func dig(d *scene.Document, profile world.Profile, radius float64, floors ...[3]float64) (*scene.Document, scene.ID) {
	t := tunnel.New()
	for _, floor := range floors {
		t.Points, t.Profile = append(t.Points, tunnel.OnFloor(floor, radius, profile)), profile
	}
	d, id, err := toolstest.Carve(d, 0, t)
	return must(d, err), id
}

var (
	west, east = [3]float64{-170, 10, 0}, [3]float64{170, -20, 0}
	crate      = &world.Prefab{Name: "Crate", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: box(-3, -3, 0, 3, 4, 8), Material: wood})}
	// heart is the part of the chamber at the origin that is clear of its doorways.
	heart = box(-22, -22, -5, 22, 22, 50)
)

// dressed returns a level with a passage through a chamber at the origin, and the chamber.
func dressed() (*scene.Document, scene.ID) {
	d, _ := dig(solidRock(), world.Arch, 16, west, [3]float64{}, east)
	d, chamber := dig(d, world.FlatFloor, 40, [3]float64{})
	d = stroke(d, world.Edit{Op: world.Paint, Shape: box(-45, -45, -5, 45, 45, 70), Material: paint}, world.Edit{Shape: box(10, 12, -3, 15, 16, 30), Material: pillar},
		world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{0, 55, 12}, Radius: 14}})
	d = do(objects.Add(d, scene.NewPrefab(world.Placement{Prefab: crate, At: world.Pos{-14, 14, 0}, Scale: 1}), scene.Light.New([3]float64{0, 0, 25})))
	return d, chamber
}

func made(t *testing.T, d *scene.Document, site Site) (*scene.Document, scene.ID) {
	t.Helper()
	next, id, err := Make(t.Context(), d, store, site)
	if err != nil {
		t.Fatal(err)
	}
	chunks, _ := next.World.ChangedSince(d.World)
	for chunk := range chunks {
		if key := (world.ChunkKey{Pos: chunk}); !view(d).Chunk(key).Equal(view(next).Chunk(key)) {
			t.Fatalf("making the room changed %v", key)
		}
	}
	return next, id
}

// same compares each voxel of a box with the one that a pose takes it to.
func same(t *testing.T, was, is *scene.Document, within world.Box, by scene.Pose) {
	t.Helper()
	pose, a, b := by.Onto(world.Placement{}), newField(view(was).Chunk), newField(view(is).Chunk)
	for p := range within.Positions {
		to := world.PosAt(scenetest.Transform(pose, [3]float64{float64(p[0]) + 0.5, float64(p[1]) + 0.5, float64(p[2]) + 0.5})).Add(pose.At)
		if got, want := is.World.Materials.At(b.brick(to).At(to)), was.World.Materials.At(a.brick(p).At(p)); got != want {
			t.Fatalf("by %+v, %v has gone to %v, where there is %v and not %v", by, p, to, got.Name, want.Name)
		}
	}
}

func walks(t *testing.T, d *scene.Document, from, to [3]float64) {
	t.Helper()
	feet := func(p [3]float64) world.Pos {
		hit, _ := view(d).Cast(world.NewRay([3]float64{p[0], p[1], p[2] + 10}, [3]float64{2: -1}), 100)
		return hit.Cell.Add(world.Pos{2: 1})
	}
	if answer, err := reach.Reachable(t.Context(), view(d), reach.Person, feet(from), feet(to), world.Box{}); err != nil || !answer.Reachable {
		t.Fatalf("from %v to %v: %+v, %v", from, to, answer, err)
	}
}

func allRock(t *testing.T, d *scene.Document, within world.Box) {
	t.Helper()
	same(t, solidRock(), d, within, scene.PoseAt([3]float64{}))
}

func moved(d *scene.Document, id scene.ID, by scene.Pose) *scene.Document {
	return do(objects.Transform(d, []scene.ID{id}, by))
}

func ties(d *scene.Document) (n int) {
	for o := range d.Objects.OfKind(scene.Tunnel) {
		for _, p := range o.Points {
			if p.Tie != 0 {
				n++
			}
		}
	}
	return n
}

func TestARoomMovesWhole(t *testing.T) {
	before, chamber := dressed()
	d, id := made(t, before, Site{Chamber: chamber})
	if d.Objects.CountChildren(id) != 4 || ties(d) != 1 || len(d.World.Layers) > len(before.World.Layers)+1 {
		t.Fatalf("the room has %d objects and %d ties, in %d layers", d.Objects.CountChildren(id), ties(d), len(d.World.Layers))
	}
	for _, by := range []scene.Pose{
		scene.PoseAt([3]float64{3, 141, 0}),
		{At: [3]float64{-7, 150, 0}, Turn: [3]float64{2: 90}, Scale: 1},
		{At: [3]float64{1, -163, 0}, Turn: [3]float64{2: 180}, Scale: 1, Mirror: [3]bool{true}},
	} {
		next := moved(d, id, by)
		same(t, before, next, heart, by)
		same(t, before, next, box(-6, 49, 6, 6, 62, 18), by) // the air of the alcove, whose walls a passage may cut
		allRock(t, next, box(-30, -30, -8, 30, 30, 50))
		walks(t, next, west, by.At)
		walks(t, next, by.At, east)
		if len(next.World.Layers) != len(d.World.Layers) {
			t.Errorf("there are %d layers", len(next.World.Layers))
		}
	}
	walks(t, moved(d, id, scene.Pose{At: [3]float64{0, 100, 20}, Turn: [3]float64{2: 33}, Scale: 1}), west, east)
}

func TestLaterStrokesMoveWithTheRoom(t *testing.T) {
	d, chamber := dressed()
	d, id := made(t, d, Site{Chamber: chamber})
	for _, turn := range []float64{90, 30} {
		turned := moved(d, id, scene.Pose{Turn: [3]float64{2: turn}, Scale: 1})
		next := stroke(turned, world.Edit{Shape: box(-9, -20, 0, -4, -15, 9), Material: 5}, world.Edit{Op: world.Paint, Shape: box(0, -20, -5, 200, -10, 9), Material: 6})
		if v := view(next); v.At(world.Pos{-9, -20, 8}) != 5 || v.At(world.Pos{5, -15, -4}) != 6 || v.At(world.Pos{150, -15, -5}) != 6 {
			t.Fatal("the strokes do not show")
		}
		by := scene.PoseAt([3]float64{0, 150, 0})
		gone := moved(next, id, by)
		same(t, next, gone, heart, by)
		allRock(t, gone, heart)
		if view(gone).At(world.Pos{150, -15, -5}) != 6 {
			t.Error("the paint outside the room has gone with it")
		}
	}
}

func TestCopiesAreWholeAndLeaveThePassagesAlone(t *testing.T) {
	before, chamber := dressed()
	d, id := made(t, before, Site{Chamber: chamber})
	shift, ids := [3]float64{5, 190, 0}, []scene.ID{id}
	other := solidRock()
	other = other.WithWorld(other.World.WithMaterials(other.World.Materials[:2]))
	for _, next := range []*scene.Document{do(objects.Duplicate(d, ids, shift)), do(objects.Paste(d, objects.Copy(d, ids), shift)), do(objects.Paste(other, objects.Copy(d, ids), shift))} {
		same(t, before, next, heart, scene.PoseAt(shift))
		if next.Objects.Get(id) != nil {
			same(t, before, next, box(-200, -40, -4, 200, 40, 12), scene.PoseAt([3]float64{}))
		}
		if len(next.World.Layers) > len(d.World.Layers) {
			t.Errorf("there are %d layers", len(next.World.Layers))
		}
	}
	// A passage that is copied with its room is tied to the copy.
	for o := range d.Objects.Children(0) {
		ids = append(ids, o.ID)
	}
	plan := objects.Paste(other, objects.Copy(d, ids), [3]float64{})
	walks(t, moved(do(plan), plan.Made[1], scene.PoseAt([3]float64{0, 120, 0})), west, [3]float64{0, 120, 0})
}

func TestTiesGoWithTheRoom(t *testing.T) {
	d, chamber := dressed()
	d, id := made(t, d, Site{Chamber: chamber})
	d = moved(d, id, scene.PoseAt([3]float64{0, 100, 0}))
	loose, gone := do(objects.Ungroup(d, []scene.ID{id})), do(objects.Remove(d, id))
	same(t, d, loose, box(-70, 30, -4, 70, 170, 20), scene.PoseAt([3]float64{}))
	walks(t, gone, west, [3]float64{0, 100, 0})
	if ties(loose)+ties(gone) != 0 {
		t.Error("a tie is left")
	}
	// A passage that is dug into it later is tied too, and cannot be left behind by a lock.
	d, later := dig(d, world.Arch, 16, [3]float64{0, 260, 0}, [3]float64{0, 110, 0})
	walks(t, moved(d, id, scene.PoseAt([3]float64{130, 0, 0})), [3]float64{0, 260, 0}, west)
	if err := objects.Transform(do(objects.SetLocked(d, []scene.ID{later}, true)), []scene.ID{id}, scene.PoseAt([3]float64{1})).Err(); !errors.Is(err, objects.ErrLocked) {
		t.Errorf("moving gives %v", err)
	}
}

func TestPassagesFollowAChamberAloneOrInAGroup(t *testing.T) {
	d, chamber := dressed()
	to := [3]float64{0, 130, 0}
	walks(t, moved(d, chamber, scene.PoseAt(to)), west, to)
	plan := objects.Group(d, []scene.ID{chamber, must(d.Objects.Find("Light")).ID})
	walks(t, moved(do(plan), plan.Made[0], scene.PoseAt(to)), east, to)
}

func TestAPassageWithNoPointInTheRoomGetsADoorway(t *testing.T) {
	d, _ := dig(solidRock(), world.Arch, 16, west, east)
	d, chamber := dig(d, world.FlatFloor, 30, [3]float64{})
	d, id := made(t, d, Site{Chamber: chamber})
	walks(t, moved(d, id, scene.PoseAt([3]float64{0, 130, 0})), west, [3]float64{0, 130, 0})
	if left := do(objects.Remove(d, id)).Objects; left.Len() != 1 {
		t.Errorf("%d objects are left", left.Len())
	}
}

func TestARoomThatWasDugByHand(t *testing.T) {
	holes := []world.Edit{{Op: world.Erase, Shape: box(-30, -30, 0, 30, 30, 35)}, {Op: world.Erase, Shape: box(-180, -8, 0, 0, 16, 26)}, {Shape: box(3, 3, 0, 9, 9, 20), Material: pillar}}
	inItsRock := solidRock().World
	for _, e := range holes {
		inItsRock = inItsRock.Apply(0, e)
	}
	for _, before := range []*scene.Document{stroke(solidRock(), holes...), scene.New(inItsRock)} {
		d, id := made(t, before, Site{Box: box(-40, -40, -8, 40, 40, 45)})
		by := scene.PoseAt([3]float64{60, 100, 0})
		d = moved(d, id, by)
		same(t, before, d, box(-5, -5, -2, 34, 34, 40), by)
		if view(d).At(world.Pos{20, -20, 10}) != rock {
			t.Error("the old place is open")
		}
		walks(t, d, west, [3]float64{80, 120, 0})
	}
}

func TestWhatLayersHidStaysHidden(t *testing.T) {
	d, chamber := dressed()
	d = stroke(d, world.Edit{Op: world.Paint, Shape: box(-20, 10, 4, 0, 20, 9), Material: 7}, world.Edit{Shape: box(-40, -30, 0, 40, -26, 40), Material: pillar})
	before, _ := dig(d, world.Arch, 12, [3]float64{0, -200, 0}, [3]float64{})
	d, id := made(t, before, Site{Chamber: chamber})
	by := scene.PoseAt([3]float64{0, 100, 0})
	same(t, before, moved(d, id, by), box(-22, 10, 3, 22, 22, 50), by)
}

func TestRoomsShareTheirLayers(t *testing.T) {
	d := solidRock()
	for i := range 4 {
		var chamber scene.ID
		x := int32(130*i - 200)
		d, chamber = dig(d, world.FlatFloor, 20, [3]float64{float64(x)})
		d, _ = made(t, stroke(d, world.Edit{Shape: box(x, 0, 0, x+4, 4, 9), Material: pillar}), Site{Chamber: chamber})
	}
	if len(d.World.Layers) > 4 {
		t.Errorf("there are %d layers", len(d.World.Layers))
	}
}

func TestBadSitesAreRefused(t *testing.T) {
	d, chamber := dressed()
	d, _ = made(t, d, Site{Chamber: chamber})
	for _, site := range []Site{{}, {Chamber: chamber}, {Chamber: 2}, {Box: heart}, {Box: box(200, 200, 0, 250, 250, 40)}, {Box: box(0, 0, 0, 1e6, 9, 9)}} {
		if next, _, err := Make(t.Context(), d, store, site); err == nil || next != d {
			t.Errorf("%+v was taken", site)
		}
	}
}

func BenchmarkRoom(b *testing.B) {
	before, chamber := dressed()
	d, id, _ := Make(b.Context(), before, store, Site{Chamber: chamber})
	for name, work := range map[string]func(){
		"make":   func() { _, _, _ = Make(b.Context(), before, store, Site{Chamber: chamber}) },
		"move":   func() { moved(d, id, scene.PoseAt([3]float64{3, 100, 0})) },
		"turn":   func() { moved(d, id, scene.Pose{Turn: [3]float64{2: 33}, Scale: 1}) },
		"stroke": func() { stroke(d, world.Edit{Shape: world.Sphere{Radius: 8}, Material: 5}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
