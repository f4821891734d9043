package tunnel

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/tools/toolstest"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rock() *scene.Document { return scene.New(worldtest.OnGround(1 << 20)) }

func dug(t world.Tunnel) (*scene.Document, scene.ID) { return added(rock(), t) }

func added(d *scene.Document, t world.Tunnel) (*scene.Document, scene.ID) {
	d, id, err := toolstest.Carve(d, 0, t)
	return must(d, err), id
}

// changed carves a tunnel again after an edit to a copy of it.
func changed(d *scene.Document, r scene.ID, edit func(*world.Tunnel)) (*scene.Document, error) {
	t, _ := Lookup(d, r)
	edit(&t)
	d, _, err := toolstest.Carve(d, r, t)
	return d, err
}

func noPoints(t *world.Tunnel) { t.Points = nil }

var around = world.Cube(world.Pos{}, 0).Grow(192)

func hash(d *scene.Document) string {
	return must(world.NewView(d.World).Summarise(context.Background(), around)).Hash
}

func TestEditsEqualCarvingAfreshAndUndo(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	d, id := dug(scenetest.RandomTunnel(r))
	d, second := added(d, scenetest.RandomTunnel(r))
	h, hashes := scene.NewHistory("", d, 0), []string{hash(d)}
	for step := range 16 {
		d = must(changed(d, id, func(t *world.Tunnel) {
			switch i := r.IntN(len(t.Points)); step % 8 {
			case 0:
				t.Points = append(t.Points, scenetest.RandomPoint(r))
			case 1:
				t.Points = slices.Insert(t.Points, i, scenetest.RandomPoint(r))
			case 2:
				t.Points = slices.Delete(t.Points, i, i+1)
			case 3:
				t.Points[i].Radius = scenetest.RandomPoint(r).Radius
			case 4:
				t.Profile = (t.Profile + 1) % 4
			case 5:
				t.Roughness, t.Seed = r.Float64(), r.Int64N(1<<53)
			default:
				t.Points[i].At = scenetest.RandomPoint(r).At
			}
		}))
		fresh := rock()
		for _, tunnel := range AllOf(d, scene.Tunnel) {
			fresh, _ = added(fresh, tunnel)
		}
		h.Commit("", d)
		if hashes = append(hashes, hash(d)); hashes[step+1] != hash(fresh) {
			t.Fatalf("step %d differs from carving afresh", step)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if same, err := objects.Bake(ctx, d, id, func(float64) { cancel() }); same != d || !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted bake gave %v", err)
	}
	baked := must(objects.Bake(t.Context(), d, id, nil))
	if hash(baked) != hash(d) || hash(must(objects.Bake(t.Context(), baked, second, nil))) != hash(d) {
		t.Error("baking changed the world")
	}
	if closed := must(changed(must(changed(d, id, noPoints)), second, noPoints)); hash(closed) != hash(rock()) || len(closed.World.Layers) != 2 {
		t.Error("removing the tunnels left something")
	}
	for h.Undo() {
		if hash(h.Document()) != hashes[h.At()] {
			t.Fatalf("undo to step %d gave another world", h.At())
		}
	}
}

func TestDragLeavesTheFarEndShared(t *testing.T) {
	d, id := dug(scenetest.Winding(world.Arch, 25))
	chunks, _ := must(changed(d, id, func(t *world.Tunnel) { t.Points[2].At = vec{190, 60, 0} })).World.ChangedSince(d.World)
	n := 0
	for chunk := range chunks {
		if n++; chunk[0]*world.ChunkSize > 4*92+50 {
			t.Errorf("chunk %v changed", chunk)
		}
	}
	if n == 0 {
		t.Error("nothing changed")
	}
}

func TestOrderWithStrokes(t *testing.T) {
	fill := world.Edit{Op: world.Add, Shape: world.Cube(world.Pos{}, 2), Material: 2}
	d, id := added(scene.New(rock().World.Apply(1, fill)), New(scenetest.Point(0, 0, 0, 12)))
	if world.NewView(d.World).At(world.Pos{}) != world.Air {
		t.Error("the tunnel does not carve an earlier stroke")
	}
	target := must(layers.StrokeTarget(d.World, d.Objects.Get(id).Layer))
	if d = must(changed(d.WithWorld(target.World.Apply(target.Index, fill)), id, func(t *world.Tunnel) { t.Points[0].Radius = 14 })); world.NewView(d.World).At(world.Pos{}) != 2 {
		t.Error("a later stroke does not stay in the tunnel")
	}
}

func TestPicking(t *testing.T) {
	d, id := dug(New(scenetest.Point(0, 0, 0, 10), scenetest.Point(50, 0, 0, 10), scenetest.Point(100, 0, 0, 20)))
	down := func(x, y float64) world.Ray { return world.NewRay(vec{x, y, 100}, vec{0, 0, -1}) }
	slack := Slack{Spread: 0.03}
	if got, i, ok := PointNear(AllOf(d, scene.Tunnel), down(51, 2), slack); !ok || got != id || i != 1 {
		t.Errorf("picked point %d of %v", i, got)
	}
	if _, _, ok := PointNear(AllOf(d, scene.Tunnel), down(75, 2), slack); ok {
		t.Error("picked a point far from the ray")
	}
	if _, s, ok := CurveNear(AllOf(d, scene.Tunnel), down(75, 2), slack); !ok || s.Before != 2 || vec(s.At).Sub(vec{75}).Len() > 0.01 || math.Abs(s.Radius-15) > 0.1 {
		t.Errorf("picked %+v", s)
	}
}

func TestRefusals(t *testing.T) {
	d, id := dug(New(scenetest.Point(0, 0, 0, 10), scenetest.Point(0, 0, 0, 10)))
	for _, p := range []world.TunnelPoint{scenetest.Point(math.NaN(), 0, 0, 10), scenetest.Point(1e12, 0, 0, 10), scenetest.Point(9, 0, 0, 0), scenetest.Point(1e7, 0, 0, 10)} {
		if got, err := changed(d, id, func(t *world.Tunnel) { t.Points = append(t.Points, p) }); err == nil || got != d {
			t.Errorf("%v was accepted", p)
		}
	}
	if _, err := changed(d.WithWorld(must(layers.SetLocked(d.World, d.Objects.Get(id).Layer, true))), id, noPoints); !errors.Is(err, layers.ErrLocked) {
		t.Errorf("a locked tunnel gave %v", err)
	}
	if _, err := changed(d, scene.NewID(), noPoints); !errors.Is(err, objects.ErrGone) {
		t.Errorf("no tunnel gave %v", err)
	}
}

func BenchmarkDragPoint(b *testing.B) {
	d, id := dug(scenetest.Winding(world.Arch, 25))
	for i := 0; b.Loop(); i++ {
		d = must(changed(d, id, func(t *world.Tunnel) { t.Points[5].At = vec{460, float64(i%20*2 - 10), -20} }))
	}
}

func BenchmarkCarveWhole(b *testing.B) {
	for b.Loop() {
		dug(scenetest.Winding(world.Arch, 25))
	}
}
