package room

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

func TestObjectsJoinAndLeaveARoomByItsBox(t *testing.T) {
	d, chamber := dressed()
	d, room := made(t, d, Site{Chamber: chamber})
	d = moved(d, room, scene.Pose{Turn: [3]float64{2: 30}, Scale: 1})
	inside, outside := scene.NewPrefab(world.Placement{Prefab: crate, At: world.Pos{9, -9, 0}, Scale: 1}), scene.Light.New([3]float64{150, 0, 10})
	check := func(when string, d *scene.Document, id, parent scene.ID, at mgl64.Vec3) {
		t.Helper()
		if p, _ := d.Objects.Lookup(id); p.Parent != parent || at.Sub(p.InWorld.At).Len() > 1e-6 {
			t.Errorf("%s, %s is in %v at %v", when, p.Name, p.Parent, p.InWorld.At)
		}
	}
	locked := do(objects.SetLocked(d, []scene.ID{room}, true))
	check("with the room locked", do(objects.Add(locked, inside)), inside.ID, 0, mgl64.Vec3{9, -9, 0})
	plain := do(objects.Add(locked, inside))
	d = do(objects.Add(d, inside, outside))
	same(t, plain, d, heart, scene.PoseAt([3]float64{}))
	check("placed", d, inside.ID, room, mgl64.Vec3{9, -9, 0})
	check("placed", d, outside.ID, 0, mgl64.Vec3{150, 0, 10})
	check("with the room moved", moved(d, room, scene.PoseAt([3]float64{0, 100, 0})), inside.ID, room, mgl64.Vec3{9, 91, 0})
	check("moved out", moved(d, inside.ID, scene.PoseAt([3]float64{140, 0, 0})), inside.ID, 0, mgl64.Vec3{149, -9, 0})
	check("moved in", moved(d, outside.ID, scene.PoseAt([3]float64{-150, 0, 0})), outside.ID, room, mgl64.Vec3{0, 0, 10})
	paste := objects.Paste(d, objects.Copy(d, []scene.ID{outside.ID}), [3]float64{-145, 0, 0})
	check("pasted", do(paste), paste.Made[0], room, mgl64.Vec3{5, 0, 10})

	step := scene.PoseAt([3]float64{1, 0, 0})
	check("taken out by hand", moved(do(objects.Reparent(d, []scene.ID{inside.ID}, 0)), inside.ID, step), inside.ID, 0, mgl64.Vec3{10, -9, 0})
	check("put in by hand", moved(do(objects.Reparent(d, []scene.ID{outside.ID}, room)), outside.ID, step), outside.ID, room, mgl64.Vec3{151, 0, 10})
}

// A stroke in a room that is askew starts a new sculpting, which must not push other strokes down as a new tunnel does.
func TestANewSculptingLeavesOtherStrokesInTheirLayer(t *testing.T) {
	d, chamber := dig(solidRock(), world.FlatFloor, 40, [3]float64{})
	d, room := made(t, d, Site{Chamber: chamber})
	d = stroke(moved(d, room, scene.Pose{Turn: [3]float64{2: 30}, Scale: 1}), world.Edit{Shape: box(200, 200, 0, 210, 210, 9), Material: wood})
	next := stroke(d, world.Edit{Shape: box(-4, -4, 0, 4, 4, 9), Material: pillar})
	top := next.World.Layers[len(next.World.Layers)-1]
	if len(next.World.Layers) != len(d.World.Layers) || !top.Sculpt.Touches(world.ChunkAt(world.Pos{205, 205, 4}, 0)) {
		t.Errorf("%d layers became %d, and the top one lost its stroke", len(d.World.Layers), len(next.World.Layers))
	}
}
