package tools

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/tools/toolstest"
	"karst/world"
)

func place(t testing.TB, d *scene.Document, placements ...world.Placement) (*scene.Document, []scene.ID) {
	t.Helper()
	d, ids, err := toolstest.Place(d, placements...)
	if err != nil {
		t.Fatal(err)
	}
	return d, ids
}

func stamped(t testing.TB, p world.Placement) scenetest.Voxels {
	t.Helper()
	d, _ := place(t, scene.New(world.New()), p)
	return scenetest.Read(d.World)
}

func TestOneBadPlacementPlacesNone(t *testing.T) {
	dot, d := scenetest.Voxels{{}: 1}.Prefab("dot"), scene.New(world.New())
	for says, p := range map[string]world.Placement{"prefab": {}, "scale": {Prefab: dot, Scale: 99}, "mode": {Prefab: dot, Mode: 7}, "origin": {Prefab: dot, At: world.Pos{world.Limit}}} {
		if got, _, err := toolstest.Place(d, world.Placement{Prefab: dot}, p); got != d || err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want the same document and an error about %q", err, says)
		}
	}
}

func move(t testing.TB, d *scene.Document, id scene.ID, to world.Placement) *scene.Document {
	d, err := objects.SetPose(d, id, scene.PoseOf(to)).Do(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSnapping(t *testing.T) {
	const foot, head = 1, 2
	model := scenetest.Voxels{}.Fill(scenetest.Box(-1, -1, 0, 2, 2, 1), foot).Fill(scenetest.Box(0, 0, 1, 1, 1, 6), head)
	prefab, cell := model.Prefab("pin"), world.Pos{7, -3, 11}
	for _, normal := range scenetest.Faces {
		hit := world.Hit{Cell: cell, Normal: normal}
		for quarter := range 4 {
			held := world.Placement{Prefab: prefab, Turn: [3]float64{2: float64(90 * quarter)}, Mirror: [3]bool{quarter > 1}}
			got := stamped(t, SnapToSurface(held, hit, true))
			if got[cell.Add(normal)] != foot || got[cell.Add(normal.Shl(2))] != head || got[cell] != world.Air {
				t.Errorf("turned %d on face %v, the pin does not stand on the voxel", quarter, normal)
			}
		}
		axis, sign := facing(normal)
		b := stamped(t, SnapToSurface(world.Placement{Prefab: prefab, Turn: [3]float64{25, 0, 40}, Scale: 1.7}, hit, false)).Bounds()
		if sign > 0 && b.Min[axis] != cell[axis]+1 || sign < 0 && b.Max[axis] != cell[axis] {
			t.Errorf("%v does not rest on face %v of %v", b, normal, cell)
		}
	}
	if got := SnapToGrid(world.Placement{At: world.Pos{-13, 12, 5}}, 8, world.Pos{0, 0, 1}).At; got != (world.Pos{-16, 16, 5}) {
		t.Errorf("snapped to %v", got)
	}
}

func TestTurnedComposesAboutWorldAxes(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 16))
	for range 500 {
		p, axis := scenetest.FreePose(r, nil, 1, 1), r.IntN(3)
		extra := world.Placement{Scale: 1}
		extra.Turn[axis] = []float64{90, -90, 180, 33}[r.IntN(4)]
		v := [3]float64{1, 2, 3}
		got, want := scenetest.Transform(Turned(p, axis, extra.Turn[axis]), v), scenetest.Transform(extra, scenetest.Transform(p, v))
		if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1])+math.Abs(got[2]-want[2]) > 1e-6 {
			t.Fatalf("%v then %v takes a point to %v, want %v", p.Turn, extra.Turn, got, want)
		}
	}
	if got := stamp.Rotation([3]float64{10, -20, 180}).Degrees(); got != [3]float64{10, -20, 180} {
		t.Errorf("a turn came back as %v", got)
	}
}

func TestScatterRestsOnACaveFloor(t *testing.T) {
	w := scenetest.RockWorld(scenetest.Box(-80, -80, -20, 80, 80, 20))
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Union{scenetest.Box(-70, -70, 0, 0, 70, 12), scenetest.Box(0, -70, 3, 70, 70, 12)}})
	d, store := scene.New(w), world.NewView(w).Store
	pin := scenetest.Voxels{}.Fill(scenetest.Box(-1, -1, 0, 2, 2, 4), 1).Prefab("pin")
	for _, c := range []struct {
		point, normal world.Pos
		heights       []int32
	}{{world.Pos{-1, 0, -1}, world.Pos{0, 0, 1}, []int32{0, 3}}, {world.Pos{0, 0, 12}, world.Pos{0, 0, -1}, []int32{12}}} {
		s := Scatter{Prefabs: []*world.Prefab{pin}, Radius: 40, Spacing: 7, Seed: 1, Turn: [2]float64{0, 360}, Scale: [2]float64{0.8, 1.3}, Align: true}
		first, err := s.Dab(d, store, c.point, c.normal)
		if again, _ := s.Dab(d, store, c.point, c.normal); err != nil || len(first) < 45 || !slices.Equal(first, again) {
			t.Fatalf("got %d placements, then %d, and %v", len(first), len(again), err)
		}
		placed, _ := place(t, d, first...)
		s.Seed++
		more, _ := s.Dab(placed, store, c.point, c.normal)
		all, heights, turns := append(first, more...), map[int32]bool{}, map[[3]float64]bool{}
		for i, p := range all {
			heights[p.At[2]], turns[p.Turn] = true, true
			b := stamp.Bounds(p)
			if !slices.Contains(c.heights, p.At[2]) || b.Min[2] != p.At[2] && b.Max[2] != p.At[2] || distance(p.At, c.point) > 42 || p.Scale < 0.8 || p.Scale > 1.3 {
				t.Fatalf("%+v does not rest within the brush", p)
			}
			for _, q := range all[:i] {
				if distance(p.At, q.At) < s.Spacing {
					t.Fatalf("%v and %v are too close", p.At, q.At)
				}
			}
		}
		if len(heights) != len(c.heights) || len(turns) < 20 {
			t.Errorf("%d heights and %d turns", len(heights), len(turns))
		}
	}
}

// crowd returns a document of 2,000 freely turned placements and a hall 60 voxels wide among them.
func crowd(t testing.TB) (*scene.Document, scene.ID, world.Placement) {
	r := rand.New(rand.NewPCG(17, 18))
	hall := scenetest.Voxels{}
	for p := range scenetest.Box(-30, -30, 0, 30, 30, 60).Positions {
		if !scenetest.Box(-26, -26, 2, 26, 26, 56).Contains(p) {
			hall[p] = world.MaterialID(1 + (p[0]/5*7+p[1]/5*3+p[2]/3+100)%6)
		}
	}
	small := scenetest.RandomModel(r).Prefab("small")
	placements := make([]world.Placement, 2000)
	for i := range placements {
		placements[i] = world.Placement{Prefab: small, At: world.Pos{int32(i%45*20 - 450), int32(i/45*20 - 450), 0}, Turn: [3]float64{2: float64(5 * r.IntN(72))}}
	}
	placements[1000] = world.Placement{Prefab: hall.Prefab("hall"), ClearInside: true}
	d, ids := place(t, scene.New(world.New()), placements...)
	return d, ids[1000], placements[1000]
}

func TestMoveTouchesOnlyWhereItLeftAndReached(t *testing.T) {
	d, id, from := crowd(t)
	to := from
	to.At = world.Pos{301, 203, 5}
	changed := slices.Collect(move(t, d, id, to).World.Layers[0].Sculpt.ChangedSince(d.World.Layers[0].Sculpt))
	for _, chunk := range changed {
		if b := (world.ChunkKey{Pos: chunk}).Box(); !b.Overlaps(stamp.Bounds(from)) && !b.Overlaps(stamp.Bounds(to)) {
			t.Errorf("chunk %v was stamped again", chunk)
		}
	}
	if len(changed) < 8 {
		t.Errorf("only %d chunks changed", len(changed))
	}
}

func BenchmarkDragAmong2000(b *testing.B) {
	d, id, p := crowd(b)
	step := int32(0)
	drag := func(name string, turn float64, apply func(world.Placement)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				step++
				to := p
				to.At, to.Turn[2] = world.Pos{step % 97, step % 89, step % 7}, turn*float64(step)
				apply(to)
			}
		})
	}
	moved := func(to world.Placement) { move(b, d, id, to) }
	drag("ghost", 0, func(to world.Placement) { place(b, d, to) })
	drag("move", 0, moved)
	drag("turn", 0.737, moved)
}

func BenchmarkScatterAmong2000(b *testing.B) {
	d, _, _ := crowd(b)
	ground := world.Layer{ID: 2, Sculpt: scenetest.Block(scenetest.Box(-1024, -1024, -64, 1024, 1024, 0), scenetest.Rock)}
	d = d.WithWorld(d.World.WithLayers([]world.Layer{ground, d.World.Layers[0]}))
	small, _ := d.Objects.Find("small")
	store := world.NewView(d.World).Store
	s := Scatter{Prefabs: []*world.Prefab{small.Prefab}, Radius: 48, Spacing: 16, Turn: [2]float64{0, 360}, Scale: [2]float64{0.7, 1.3}}
	for b.Loop() {
		s.Seed++
		placements, err := s.Dab(d, store, world.Pos{500, 0, -1}, world.Pos{0, 0, 1})
		if err != nil {
			b.Fatal(err)
		}
		place(b, d, placements...)
	}
}
