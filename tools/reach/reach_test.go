package reach

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"karst/procgen"
	"karst/scene"
	"karst/tools/reach/reachtest"
	"karst/world"
	"karst/world/worldtest"
)

var box = reachtest.Box

func sized(height, width, step int) scene.Body {
	b := Person
	b.Height, b.Width, b.Step = height, width, step
	return b
}

// dug returns endless ground, whose top is far above, with boxes dug out.
func dug(air ...world.Box) world.View {
	w := worldtest.OnGround(1000)
	for _, b := range air {
		w = w.Apply(1, world.Edit{Op: world.Erase, Shape: b})
	}
	return world.NewView(w)
}

func TestLimitsAreExact(t *testing.T) {
	for _, b := range []scene.Body{Person, sized(180, 60, 40), sized(65, 64, 63), sized(scene.MaxBodyHeight, 2, 1)} {
		h, w, s := int32(b.Height), int32(b.Width), int32(b.Step)
		near, far := box(-140, -7, 0, -70, 70, h+s+1), box(70, -7, 0, 140, 70, h+s+1)
		shelf := func(z int32) world.Box { return box(-70, -7, z, 140, 70, z+h) }
		for name, c := range map[string]struct {
			air    []world.Box
			floor  int32
			reason string
		}{
			"exact corridor": {[]world.Box{near, far, box(-70, -3, 0, 70, w-3, h)}, 0, ""},
			"low corridor":   {[]world.Box{near, far, box(-70, -3, 0, 70, w-3, h-1)}, 0, "too low"},
			"thin corridor":  {[]world.Box{near, far, box(-70, -3, 0, 70, w-4, h)}, 0, "too narrow"},
			"no corridor":    {[]world.Box{near, far}, 0, "sealed off"},
			"exact step":     {[]world.Box{near, shelf(s)}, s, ""},
			"high step":      {[]world.Box{near, shelf(s + 1)}, s + 1, "steps of up to"},
			"no headroom":    {[]world.Box{box(-140, -7, 0, -70, 70, h+s-1), shelf(s)}, s, "too low"},
			"long drop":      {[]world.Box{near, box(-70, -7, -200, 140, 70, h)}, -200, ""},
			"goal in rock":   {[]world.Box{near}, 0, "inside rock"},
			"goal in midair": {[]world.Box{near, box(-70, -7, -200, 140, 70, h)}, -199 + s, "over a step above"},
		} {
			// Both feet are in corners.
			a, err := Reachable(t.Context(), dug(c.air...), b, world.Pos{-140, -7, 0}, world.Pos{139, 69, c.floor}, world.Box{})
			if err != nil || a.Reachable != (c.reason == "") || !strings.Contains(a.Reason, c.reason) || a.Bounded {
				t.Errorf("%+v, %s: %+v, %v", b, name, a, err)
			}
		}
	}
}

func TestRegionIsNamedWhenItStopsTheSearch(t *testing.T) {
	v := world.NewView(worldtest.OnGround(0).Apply(1, world.Edit{Shape: box(0, -100, 0, 1, 100, 5), Material: 1}))
	from, to := world.Pos{-20, 0, 40}, world.Pos{20, 0, 0}
	if a, _ := Reachable(t.Context(), v, Person, from, to, world.Box{}); a.Length != 40+2*103 {
		t.Errorf("round the wall: %+v", a)
	}
	if a, _ := Reachable(t.Context(), v, Person, from, to, box(-50, -50, -50, 50, 50, 50)); a.Reachable || !a.Bounded || !strings.Contains(a.Reason, "edge of the region") {
		t.Errorf("within the wall's length: %+v", a)
	}
}

func TestNoLiftAndNoFloorBeyondTheVoxels(t *testing.T) {
	w := worldtest.Blank(1)
	for _, b := range []world.Box{box(0, 0, 0, 20, 9, 1), box(20, 0, 0, 40, 9, 6), box(-30, 0, 0, -6, 9, 1)} {
		w = w.Apply(0, world.Edit{Shape: b, Material: 1})
	}
	// The feet hover beside a ledge of 5, and a gap as wide as the body lies the other way.
	for to, want := range map[world.Pos]bool{{30, 4, 6}: false, {-20, 4, 1}: false, {0, 0, 2}: true} {
		if a, err := Reachable(t.Context(), world.NewView(w), Person, world.Pos{19, 4, 2}, to, world.Everywhere); err != nil || a.Reachable != want || a.Bounded {
			t.Errorf("to %v: %+v, %v", to, a, err)
		}
	}
}

func TestAWalkReadsOnlyWhatItPasses(t *testing.T) {
	v := world.NewView(worldtest.OnGround(0))
	a, _ := Reachable(t.Context(), v, Person, world.Pos{}, world.Pos{6400, 0, 0}, world.Box{})
	if made := v.Store.Stats().Generated; a.Length != 6400 || made > 500 {
		t.Errorf("%+v after %d chunks", a, made)
	}
}

func TestSurveyOfOpenGround(t *testing.T) {
	w := worldtest.OnGround(0).Apply(1, world.Edit{Shape: box(-64, -64, 64, 64, 64, 128), Material: 1})
	last := 0.0
	r, err := Survey(t.Context(), world.NewView(w), Person, world.Pos{}, world.Cube(world.Pos{-200, -200, -200}, 400), func(done float64) { last = done })
	if err != nil || last != 1 || !r.Bounded || r.Tally[Walkable].Voxels != 400*400 || r.Tally[TooSteep].Voxels != 128*128 {
		t.Fatalf("%+v, %v, progress %v", r, err, last)
	}
	if len(r.Islands) != 1 || r.Islands[0].Voxels != 128*128*64 || r.Islands[0].Bounds != box(-64, -64, 64, 64, 64, 128) {
		t.Errorf("islands: %+v", r.Islands)
	}
}

func TestRefusals(t *testing.T) {
	v := world.NewView(worldtest.OnGround(0))
	if _, err := Survey(t.Context(), v, Person, world.Pos{}, world.Everywhere, nil); err == nil {
		t.Error("all of space was surveyed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Survey(ctx, v, Person, world.Pos{}, world.Box{}, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled survey: %v", err)
	}
	cancel()
	if _, err := Reachable(ctx, v, Person, world.Pos{}, world.Pos{99, 0, 0}, world.Box{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled search: %v", err)
	}
}

// A readLog is ground that counts the chunks made of it.
type readLog struct {
	*worldtest.Ground
	chunks atomic.Int64
}

func (g *readLog) Generate(key world.ChunkKey) world.Patch {
	g.chunks.Add(1)
	return g.Ground.Generate(key)
}

func TestACancelledSurveyReadsNoMore(t *testing.T) {
	w := worldtest.OnGround(0)
	ground := &readLog{Ground: w.Layers[0].Generator.(*worldtest.Ground)}
	w = w.WithLayer(0, world.Layer{ID: w.Layers[0].ID, Generator: ground})
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Survey(ctx, world.NewView(w), Person, world.Pos{}, world.Box{}, func(float64) { cancel() })
	// Each core may finish the chunk that it has begun, and setting the body down reads a few.
	if n := ground.chunks.Load(); !errors.Is(err, context.Canceled) || n > int64(runtime.GOMAXPROCS(0))+16 {
		t.Errorf("%d chunks were made, and the error is %v", n, err)
	}
}

func TestTerrainCavesLeadToTheirGrottoAndBack(t *testing.T) {
	for seed := range int64(20) {
		template, err := procgen.NewTemplate("terrain", seed, procgen.Choices{})
		if err != nil {
			t.Fatal(err)
		}
		v, feet := world.NewView(template.World), map[string]world.Pos{}
		for _, c := range template.Cameras {
			hit, _ := v.Cast(world.NewRay(c.Eye, [3]float64{0, 0, -1}), 100)
			feet[c.Name] = above(hit.Cell, 1)
		}
		outside, inside := feet["Cave mouth"], feet["Grotto"]
		if _, roofed := v.Cast(world.NewRay(template.Cameras[len(template.Cameras)-1].Eye, [3]float64{0, 0, 1}), 100); !roofed || outside == inside {
			t.Fatalf("seed %d has no cave", seed)
		}
		for _, way := range [][2]world.Pos{{outside, inside}, {inside, outside}} {
			if a, err := Reachable(t.Context(), v, Person, way[0], way[1], world.Box{}); err != nil || !a.Reachable {
				t.Errorf("seed %d, from %v to %v: %+v, %v", seed, way[0], way[1], a, err)
			}
		}
	}
}

func TestTheDefaultRegionWidensForADetour(t *testing.T) {
	const far = 1500
	w := world.New().WithMaterials(worldtest.OnGround(9000).Materials).WithLayers(worldtest.OnGround(9000).Layers)
	for _, b := range []world.Box{box(0, 0, 5000, 8, far, 5020), box(40, 0, 5000, 48, far, 5020), box(0, far-8, 5000, 48, far, 5020)} {
		w = w.Apply(1, world.Edit{Op: world.Erase, Shape: b})
	}
	from, to := world.Pos{4, 4, 5000}, world.Pos{44, 4, 5000}
	a, err := Reachable(t.Context(), world.NewView(w), Person, from, to, world.Box{})
	if err != nil || !a.Reachable || a.Length < 2*(far-20) || a.Length > 2*far+40 || a.Region.Max[1] < far {
		t.Errorf("got %+v, %v", a, err)
	}
}
