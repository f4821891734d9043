package objects

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/carve"
	"karst/scene/scenetest"
	"karst/scene/stamp"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

// shows is the twin of hiding and isolating.
func shows(s scene.Objects, o *scene.Object) bool {
	isolated := o.Kind == scene.Tunnel || !slices.ContainsFunc(slices.Collect(s.All()), func(o *scene.Object) bool { return o.Isolated })
	for ; o != nil; o = s.Get(o.Parent) {
		if isolated = isolated || o.Isolated; o.Hidden {
			return false
		}
	}
	return isolated
}

// checkAfresh stamps every layer of objects from nothing, one object at a time.
func checkAfresh(t *testing.T, what string, d *scene.Document) {
	t.Helper()
	all, housed := slices.SortedFunc(d.Objects.All(), scene.InOrder), 0
	for i, l := range d.World.Layers {
		if d.World.LayerIndex(l.ID) != i {
			t.Fatalf("%s: two layers have id %d", what, l.ID)
		}
		if l.Holds == "" {
			continue
		}
		var want world.Sculpt
		before := housed
		for _, o := range all {
			if o.Layer != l.ID || o.Kind.Name != l.Holds {
				continue
			}
			if housed++; !shows(d.Objects, o) {
				continue
			}
			if p := d.Objects.Place(o); o.Kind == scene.Prefab {
				want = must(stamp.Over(want, scene.PlacementOf(p)))
			} else {
				tunnel := scene.TunnelOf(p)
				want = want.Then(must(carve.Again(ctx, world.Sculpt{}, []world.Tunnel{tunnel}, [][2]world.Tunnel{{{}, tunnel}}, nil)))
			}
		}
		if housed == before {
			t.Fatalf("%s: layer %q holds nothing", what, l.Name)
		}
		for chunk := range l.Sculpt.ChangedSince(want) {
			if key := (world.ChunkKey{Pos: chunk}); !l.Sculpt.Patch(key).Equal(want.Patch(key)) {
				t.Fatalf("%s: %v of layer %q differs from stamping afresh", what, key, l.Name)
			}
		}
	}
	if want := d.Objects.Count(scene.Prefab) + d.Objects.Count(scene.Tunnel); housed != want {
		t.Fatalf("%s: %d of %d objects have a layer", what, housed, want)
	}
}

func hashOf(d *scene.Document) string {
	return must(world.NewView(d.World).Summarise(ctx, world.Everywhere)).Hash
}

// A player makes random gestures.
type player struct {
	*rand.Rand
	prefabs []*world.Prefab
}

func (r player) placement() world.Placement {
	p := scenetest.QuarterPose(r.Rand, r.prefabs[r.IntN(len(r.prefabs))])
	if r.IntN(2) == 0 {
		p = scenetest.FreePose(r.Rand, p.Prefab, 0.5, 1.5)
	}
	p.At, p.Mode, p.ClearInside = scenetest.RandomPos(r.Rand, 22), world.PlaceMode(r.IntN(3)), r.IntN(2) == 0
	return p
}

func (r player) tunnel() scene.Object {
	t := world.Tunnel{Profile: world.Profile(r.IntN(4)), Roughness: r.Float64(), Seed: r.Int64N(99)}
	for range 1 + r.IntN(3) {
		t.Points = append(t.Points, world.TunnelPoint{At: scenetest.RandomPos(r.Rand, 20).Point(), Radius: 4 + 3*r.Float64()})
	}
	return scene.NewTunnel(t)
}

// gesture returns the next document, and whether its voxels must look the same. An error is a refusal.
func (r player) gesture(d *scene.Document) (name string, next *scene.Document, looksSame bool, err error) {
	all := idsOf(slices.SortedFunc(d.Objects.All(), scene.InOrder))
	one := func() scene.ID { return all[r.IntN(len(all))] }
	layer := d.World.Layers[r.IntN(len(d.World.Layers))].ID
	// An object that changes its parent shows as that does.
	plain := !d.Objects.Isolating() && !slices.ContainsFunc(all, func(id scene.ID) bool { return d.Objects.Get(id).Hidden })
	var plan Plan
	switch roll := r.IntN(16); {
	case len(all) < 3 || roll == 0:
		name, plan = "add", Add(d, scene.NewPrefab(r.placement()), scene.NewPrefab(r.placement()))
	case roll == 1:
		name, plan = "dig", Add(d, r.tunnel())
	case roll == 2:
		pose := scene.PoseOf(r.placement())
		pose.Scale = 1
		name, plan = "pose", SetPose(d, one(), pose)
	case roll == 3:
		by := scene.Pose{At: scenetest.RandomPos(r.Rand, 5).Point(), Turn: [3]float64{2: float64(15 * r.IntN(24))}, Scale: 1, Mirror: [3]bool{r.IntN(2) == 0}}
		name, plan = "transform", Transform(d, []scene.ID{one(), one()}, by)
	case roll == 4 || len(all) > 14:
		name, plan = "remove", Remove(d, one())
	case roll == 5:
		name, plan, looksSame = "group", Group(d, []scene.ID{one(), one()}), plain
	case roll == 6:
		name, plan, looksSame = "ungroup", Ungroup(d, all), true
	case roll == 7:
		name, plan = "reparent", Reparent(d, []scene.ID{one()}, one())
	case roll == 8:
		name, plan = "hide", SetHidden(d, []scene.ID{one()}, true)
		if !plain {
			plan = SetHidden(d, all, false)
		}
	case roll == 9:
		name, plan = "isolate", Isolate(d, []scene.ID{one()})
		if d.Objects.Isolating() {
			plan = Isolate(d, nil)
		}
	case roll == 10:
		name, plan = "duplicate", Duplicate(d, []scene.ID{one()}, [3]float64{3, -2, 1})
	case roll == 11:
		name, plan = "paste", Paste(d, Copy(d, []scene.ID{one(), one()}), [3]float64{-4, 0, 2})
	case roll == 12:
		next, err = Bake(ctx, d, one(), nil)
		return "bake", next, true, err
	case roll == 13:
		next, _, err = DuplicateLayer(d, layer)
		return "duplicate a layer", next, false, err
	case roll == 14:
		next, _, err = MergeLayerDown(d, layer)
		return "merge a layer", next, true, err
	default:
		return "move a layer", d.WithWorld(must(layers.Move(d.World, layer, r.IntN(len(d.World.Layers))))), false, nil
	}
	next, err = plan.Do(ctx, nil)
	return name, next, looksSame, err
}

func TestAnyGesturesMatchStampingAfresh(t *testing.T) {
	done := map[string]int{}
	for seed := range uint64(10) {
		r := player{Rand: rand.New(rand.NewPCG(seed, 14))}
		r.prefabs = []*world.Prefab{scenetest.RandomModel(r.Rand).Prefab("a"), scenetest.RandomModel(r.Rand).Prefab("b")}
		d := scene.New(scenetest.RockWorld(scenetest.Box(-24, -24, -16, 24, 24, 0)).WithMaterials(worldtest.Materials(int(scenetest.Rock))))
		for step := range 50 {
			name, next, looksSame, err := r.gesture(d)
			what := fmt.Sprintf("seed %d, step %d, %s", seed, step, name)
			if err != nil && next != d {
				t.Fatalf("%s: it was refused, and yet changed the document: %v", what, err)
			} else if next == d {
				continue
			}
			if checkAfresh(t, what, next); looksSame && hashOf(next) != hashOf(d) {
				t.Fatalf("%s: the world looks different", what)
			}
			if name == "bake" && next.Objects.Len() != d.Objects.Len()-1 {
				t.Fatalf("%s: %d of %d objects are left", what, next.Objects.Len(), d.Objects.Len())
			}
			d = next
			done[name]++
		}
	}
	if len(done) != 16 {
		t.Errorf("only these gestures did anything: %v", done)
	}
}

func TestAGroupMovesItsVoxelsAsOnePrefabWould(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		model, whole := scenetest.RandomModel(r), scenetest.Voxels{}
		parts := []world.Placement{scenetest.QuarterPose(r, model.Prefab("a")), scenetest.QuarterPose(r, model.Prefab("a"))}
		for _, p := range parts {
			whole.Stamp(model, p)
		}
		d, ids := place(scene.New(world.New()), parts...)
		inner := Group(d, ids[:1])
		outer := Group(do(inner), []scene.ID{inner.Made[0], ids[1]})
		by, want := scenetest.QuarterPose(r, nil), scenetest.Voxels{}
		want.Stamp(whole, by)
		scenetest.Same(t, "a turned group", scenetest.Read(do(Transform(do(outer), outer.Made, scene.PoseOf(by))).World), want)
	}
}

func TestPastingIntoAnotherWorldKeepsColours(t *testing.T) {
	r := player{Rand: rand.New(rand.NewPCG(5, 6))}
	r.prefabs = []*world.Prefab{scenetest.RandomModel(r.Rand).Prefab("a"), scenetest.RandomModel(r.Rand).Prefab("b")}
	d, ids := place(scene.New(world.New().WithMaterials(worldtest.Materials(5))), r.placement(), r.placement(), r.placement(), r.placement())
	digging := Add(d, r.tunnel())
	grouping := Group(do(digging), append(ids, digging.Made...))
	d = do(grouping)
	other := scene.New(world.New().WithMaterials(world.Materials{{}, world.Plain("Own", 1, 2, 3), d.World.Materials[4]}))
	pasted := do(Paste(other, Copy(d, grouping.Made), [3]float64{}))
	checkAfresh(t, "pasted", pasted)
	if len(scenetest.Read(d.World)) == 0 || hashOf(pasted) != hashOf(d) || pasted.Objects.Len() != 6 || pasted.Objects.Get(ids[0]) != nil {
		t.Errorf("the copy has %d objects, and looks different or shares an id", pasted.Objects.Len())
	}
}
