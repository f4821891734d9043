package copies

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/world"
	"karst/world/worldtest"
)

func blank() *scene.Document {
	return scene.New(world.New().WithMaterials(worldtest.Materials(int(scenetest.Rock))))
}

func reopened(t *testing.T, steps ...*scene.Document) ([]scene.Step, int64) {
	t.Helper()
	path, state := filepath.Join(t.TempDir(), "copies.karst"), projects.State{At: len(steps) - 1}
	for _, d := range steps {
		state.Steps = append(state.Steps, scene.Step{Label: "Step", Document: d})
	}
	if err := projects.Write(background, path, state, nil); err != nil {
		t.Fatal(err)
	}
	state, _, err := projects.Read(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return state.Steps, must(os.Stat(path)).Size()
}

// relinked returns a document in which every copy has another model.
func relinked(d *scene.Document, model *world.Prefab) *scene.Document {
	var copies []scene.Object
	for o := range d.Objects.OfKind(scene.Prefab) {
		copies = append(copies, *o)
		copies[len(copies)-1].Prefab = model
	}
	return must(d.Put(copies...))
}

// The twin stamps a voxel at a time. The copies straddle chunks, and a store keeps some of their patches alive, as the viewport's does.
func TestCopiesFollowTheirModelAndComeBackFromAFile(t *testing.T) {
	for seed := range uint64(6) {
		r, ground := rand.New(rand.NewPCG(seed, 1)), scenetest.Box(-10, -10, -10, 10, 10, 0)
		twin := scenetest.RandomModel(r)
		model, d := twin.Prefab(""), scene.New(scenetest.RockWorld(ground).WithMaterials(blank().World.Materials))
		for range 6 {
			p := scenetest.QuarterPose(r, model)
			p.Mode, p.ClearInside = world.PlaceMode(max(r.IntN(5)-2, 0)), r.IntN(6) == 0
			d = must(d.Put(scene.NewPrefab(p)))
		}
		store, steps, wanted := world.NewStore(world.StoreOptions{}), []*scene.Document(nil), []scenetest.Voxels(nil)
		for step := range 16 {
			was, one := d, slices.Collect(d.Objects.All())[r.IntN(6)]
			switch r.IntN(5) {
			case 0:
				d = must(objects.SetPose(d, one.ID, scene.PoseOf(scenetest.QuarterPose(r, nil))).Do(background, nil))
			case 1:
				d = must(objects.SetHidden(d, []scene.ID{one.ID}, !one.Hidden).Do(background, nil))
			default:
				e := world.Edit{Op: world.Add, Shape: world.Cube(scenetest.RandomPos(r, 10), 1+r.Int32N(5)), Material: world.MaterialID(r.IntN(12))}
				if e.Material == world.Air {
					e.Op = world.Erase
				}
				twin.Fill(e.Shape.Bounds(), e.Material)
				model = &world.Prefab{Voxels: model.Voxels.Apply(e)}
				d = relinked(d, model)
			}
			want, what := scenetest.Voxels{}.Fill(ground, scenetest.Rock), fmt.Sprintf("seed %d, step %d", seed, step)
			for p := range d.Objects.Shown(scene.Prefab) {
				want.Stamp(twin, scene.PlacementOf(p))
			}
			if steps, wanted = append(steps, d), append(wanted, want); r.IntN(3) == 0 {
				continue // so that the next patch is made from one that is two changes old
			}
			shown(store, was, d)
			scenetest.Same(t, what, scenetest.Read(d.World), want)
			own := d.World.WithLayers(d.World.Layers[1:])
			if got, want := own.Region(), scenetest.Read(own).Bounds(); got != want {
				t.Fatalf("%s: the copies' bounds are %v, want %v", what, got, want)
			}
			if step%8 == 0 {
				runtime.GC()
			}
			for _, voxel := range slices.Collect(maps.Keys(want))[:20] {
				if owner, found := objects.Owner(d, voxel); found != (want[voxel] != scenetest.Rock) || found && !owner.Bounds().Contains(voxel) {
					t.Fatalf("%s: voxel %v is %d, and has an owner: %v", what, voxel, want[voxel], found)
				}
			}
		}
		loaded, _ := reopened(t, steps...)
		for i, step := range loaded {
			scenetest.Same(t, fmt.Sprintf("seed %d, loaded step %d", seed, i), scenetest.Read(step.World), wanted[i])
		}
	}
}

func TestADabChangesOnlyTheBricksUnderIt(t *testing.T) {
	r, model := rand.New(rand.NewPCG(7, 7)), heap(128)
	dab := world.Cube(world.Pos{60, 70, 20}, 2)
	dabbed := &world.Prefab{Voxels: model.Voxels.Apply(world.Edit{Op: world.Add, Shape: dab, Material: 9})}
	for range 12 {
		p := scenetest.QuarterPose(r, model)
		was, store := must(blank().Put(scene.NewPrefab(p))), world.NewStore(world.StoreOptions{})
		shown(store, blank(), was)
		is := relinked(was, dabbed)
		near, bricks := world.Cube(scenetest.Lands(p, dab.Min), 1).Grow(2*world.BrickSize), 0
		changed, _ := is.World.ChangedSince(was.World)
		for chunk := range changed {
			key := world.ChunkKey{Pos: chunk}
			if !key.Box().Overlaps(near) {
				t.Fatalf("%v is far from the dab, and has changed", key)
			}
			old, now := store.Chunk(was.World, key), store.Chunk(is.World, key)
			for i := range world.ChunkBricks {
				if old.Brick(i) != now.Brick(i) {
					bricks++
				}
			}
		}
		if bricks < 1 || bricks > 8 {
			t.Fatalf("a dab of 2x2x2 voxels replaced %d bricks", bricks)
		}
	}
}

func TestHistoryCountsWhatAnEditedModelLeavesBehind(t *testing.T) {
	d := strewn(4, 1.5)
	model := heap(128)
	h := scene.NewHistory("Start", relinked(d, model), 0)
	h.Commit("Replace", relinked(h.Document(), heap(16)))
	if own := int64(model.Voxels.Patch(world.ChunkKey{}).Solid.Bytes()); h.Bytes() < own {
		t.Errorf("the step costs %d bytes, and one chunk of the old model %d", h.Bytes(), own)
	}
}

func TestAnAlignedCopySharesItsModelsChunks(t *testing.T) {
	model, by := heap(128), world.Pos{-2, 1, 3}
	d := must(blank().Put(scene.NewPrefab(world.Placement{Prefab: model, At: by.Shl(world.ChunkShift)})))
	for chunk := range model.Voxels.Chunks() {
		if d.World.Layers[0].Sculpt.Patch(world.ChunkKey{Pos: chunk.Add(by)}) != model.Voxels.Patch(world.ChunkKey{Pos: chunk}) {
			t.Errorf("chunk %v was copied", chunk)
		}
	}
}

func TestCopiesHoldNoVoxels(t *testing.T) {
	const copies = 1000
	d := strewn(copies, 1.5)
	if _, size := reopened(t, d); size > 400*copies {
		t.Errorf("the file takes %d bytes for each copy", size/copies)
	}
	if bytes := weigh(&d) / copies; bytes > 1000 {
		t.Errorf("each copy takes %.0f bytes", bytes)
	}
}

// A layer as version 1 stored it has voxels and no lists, and may have voxels that no object accounts for.
func TestStoredVoxelsStayWhileTheirObjectsMove(t *testing.T) {
	dot, stray := scenetest.Voxels{{}: 1}.Prefab(""), world.Pos{60, 60, 60}
	moved := scene.NewPrefab(world.Placement{Prefab: dot, At: world.Pos{1, 1, 1}})
	d := must(blank().Put(moved, scene.NewPrefab(world.Placement{Prefab: dot, At: world.Pos{-2, 2, 2}})))
	l := d.World.Layers[0]
	l.Sculpt = scenetest.Voxels{{1, 1, 1}: 1, {-2, 2, 2}: 1, stray: 2}.Prefab("").Voxels
	d = d.WithWorld(d.World.WithLayer(0, l))
	for _, to := range []world.Pos{{-9, 1, 1}, {-20, 3, 3}, {30, 1, 1}} {
		d = must(objects.SetPose(d, moved.ID, scene.PoseAt(to.Point())).Do(background, nil))
		loaded, _ := reopened(t, d)
		scenetest.Same(t, "moved", scenetest.Read(loaded[0].World), scenetest.Voxels{to: 1, {-2, 2, 2}: 1, stray: 2})
		if owner, found := objects.Owner(d, to); !found || owner.ID != moved.ID {
			t.Errorf("nothing is picked at %v", to)
		}
	}
	if loaded, _ := reopened(t, scene.New(strewn(1, 1.5).World)); len(scenetest.Read(loaded[0].World)) == 0 {
		t.Error("a layer that was saved without its objects lost its voxels")
	}
}

// Projects store copies and not their voxels, so these must never change.
func TestStampingIsTheSameInEveryRelease(t *testing.T) {
	r, s := rand.New(rand.NewPCG(1, 7)), scenetest.Block(scenetest.Box(-40, -40, -20, 40, 40, 0), scenetest.Rock)
	for i := range 60 {
		p := scenetest.FreePose(r, scenetest.RandomModel(r).Fill(scenetest.Box(0, 0, 0, 1, 1, 16), 6).Prefab(""), 0.3, 2)
		p.At, p.Mode, p.ClearInside = scenetest.RandomPos(r, 60), world.PlaceMode(i%3), i%2 == 0
		s = must(stamp.Over(s, p))
	}
	const want = "c2b66508ebb2a3bc7a53a38797416cbe"
	if got := must(world.NewView(blank().World.Push(world.Layer{Sculpt: s})).Summarise(background, world.Everywhere)).Hash; got != want {
		t.Errorf("the voxels' hash is %s, want %s", got, want)
	}
}
