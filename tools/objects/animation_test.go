package objects

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/worldtest"
)

func TestGesturesKeepAKeyedObjectOnItsWay(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	posed := func(k *scene.Kind, keys int) scene.Object {
		pose := func() scene.Pose {
			return scene.Pose{At: [3]float64{9 * r.Float64(), 9 * r.Float64(), 2}, Turn: [3]float64{90 * float64(r.IntN(2)), 0, 30 * float64(r.IntN(6))}, Scale: 1}
		}
		o := k.New([3]float64{})
		for o.Pose = pose(); keys > 0; keys-- {
			o.SetKey(scene.Key{Frame: r.IntN(16), Pose: pose()})
		}
		return o
	}
	for round := range 40 {
		parent, other, child := posed(scene.Group, round%2*3), posed(scene.Group, 0), posed([]*scene.Kind{scene.Marker, scene.Light}[r.IntN(2)], r.IntN(4))
		child.Parent = parent.ID
		d := must(must(scene.New(world.New()).Put(parent, other, child)).AtFrame(ctx, r.IntN(16)))
		ids, shift := []scene.ID{child.ID}, [3]float64{3, 4, 5}
		same := func(gesture string, p Plan, id scene.ID, by [3]float64) {
			if id == 0 {
				id = p.Made[0]
			}
			for frame := range 18 {
				got, _ := do(p).Objects.AtFrame(frame).Lookup(id)
				want, _ := d.Objects.AtFrame(frame).Lookup(child.ID)
				if probe := (mgl64.Vec3{1, 2, 3}); got.InWorld.Point(probe).Sub(want.InWorld.Point(probe).Add(by)).Len() > 1e-3 {
					t.Fatalf("round %d, %s: at frame %d it is at %v, and was at %v", round, gesture, frame, got.InWorld, want.InWorld)
				}
			}
		}
		same("ungroup", Ungroup(d, []scene.ID{parent.ID}), child.ID, [3]float64{})
		same("group", Group(d, ids), child.ID, [3]float64{})
		if len(parent.Keys) == 0 {
			same("regroup", Reparent(d, ids, other.ID), child.ID, [3]float64{})
			same("duplicate", Duplicate(d, ids, shift), 0, shift)
			same("paste", Paste(scene.New(world.New()), Copy(d, ids), shift), 0, shift)
		}
	}
}

func TestEveryFrameOfAModelIsPastedIntoAnotherWorld(t *testing.T) {
	model := &world.Prefab{ID: 5, Voxels: scenetest.Block(world.Cube(world.Pos{}, 2), 2)}
	model.Later = []*world.Prefab{{From: 3, Voxels: scenetest.Block(world.Cube(world.Pos{}, 2), 4)}}
	from, ids := place(scene.New(worldtest.Blank(4)), world.Placement{Prefab: model})
	d, clip := scene.New(worldtest.Blank(1)), Copy(from, ids)
	d = do(Paste(do(Paste(d, clip, [3]float64{})), clip, [3]float64{9}))
	for frame, id := range map[int]int{0: 2, 3: 4} {
		w := must(d.AtFrame(ctx, frame)).World
		if got := w.Materials[world.NewView(w).At(world.Pos{9})]; got != from.World.Materials[id] {
			t.Errorf("frame %d is of %v", frame, got)
		}
	}
	if both := slices.Collect(d.Objects.All()); both[0].Prefab != both[1].Prefab || both[0].Prefab.ID != 5 {
		t.Error("two pastes are not linked copies")
	}
}
