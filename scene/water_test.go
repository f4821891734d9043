package scene

import (
	"slices"
	"strings"
	"testing"

	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

// tarn is a mesa with a basin in it, whose water spills by a notch towards +X. A spring stands over the basin.
func tarn() (*Document, Object) {
	w := worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-40, -40, -30}, Max: world.Pos{40, 40, 0}}, Material: 1})
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-20, -20, -12}, Max: world.Pos{20, 20, 0}}})
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{0, -3, -4}, Max: world.Pos{40, 3, 0}}})
	spring := Spring.New([3]float64{0, 0, 20})
	return must(New(w).Put(spring)), spring
}

func edited(d *Document, op world.Op, b world.Box) *Document {
	w, layer := d.World.StrokeLayer()
	return d.WithWorld(w.Apply(layer, world.Edit{Op: op, Shape: b, Material: 1}))
}

func TestWaterFollowsEditsInAnyOrderAndOnlyThoseNearIt(t *testing.T) {
	solves := 0
	wet := func(d *Document) *Document {
		counted := false
		return must(d.WithWater(t.Context(), nil, func(float64) {
			if !counted {
				solves, counted = solves+1, true
			}
		}))
	}
	hash := func(d *Document) string {
		return must(world.NewView(d.World).Summarise(t.Context(), world.Everywhere)).Hash
	}
	level := func(d *Document) (z int32) {
		for view := world.NewView(d.World); z > -20 && !d.World.Materials.At(view.At(world.Pos{-18, 18, z - 1})).Liquid(); {
			z--
		}
		return z
	}
	dry, spring := tarn()
	d := wet(dry)
	if report, _ := d.WaterOf(spring.ID); level(d) != -4 || wet(d) != d || solves != 1 || !strings.Contains(report.Text, "falls off the world at 40,") {
		t.Fatalf("the level is %d after %d solves. %s", level(d), solves, report.Text)
	}
	far := edited(must(d.Put(Light.New([3]float64{}))), world.Add, world.Cube(world.Pos{300, 0, 0}, 9))
	if far = far.WithWorld(far.World.WithMaterials(far.World.Materials.With(1, world.Plain("Red", 200, 0, 0)))); wet(far) != far || solves != 1 || len(far.World.Layers) != 2 {
		t.Errorf("edits elsewhere made %d solves and %d layers", solves, len(far.World.Layers))
	}
	dam, breach := world.Box{Min: world.Pos{24, -3, -4}, Max: world.Pos{30, 3, 0}}, world.Box{Min: world.Pos{-3, -40, -9}, Max: world.Pos{3, 0, 0}}
	dammed := wet(edited(d, world.Add, dam))
	both, otherwise := wet(edited(dammed, world.Erase, breach)), wet(edited(edited(dry, world.Erase, breach), world.Add, dam))
	if level(dammed) != 0 || level(both) != -9 || hash(both) != hash(otherwise) {
		t.Errorf("the level is %d behind a dam and %d after a breach, or the order of edits matters", level(dammed), level(both))
	}
	// A merge may leave any voxels in the layer.
	mixed := dammed.World.Layers[1]
	mixed.Sculpt = d.World.Layers[1].Sculpt
	if hash(wet(dammed.WithWorld(dammed.World.WithLayer(1, mixed)))) != hash(dammed) {
		t.Error("other water stays in the layer")
	}
	if locked := edited(d.WithWorld(must(layers.SetLocked(d.World, mixed.ID, true))), world.Add, dam); wet(locked) != locked {
		t.Error("locked water has moved")
	}
	if gone := wet(must(d.DriedUp(t.Context()))); gone.HasWater() || hash(gone) != hash(dry) {
		t.Error("the ground is not as it was without the spring")
	}
}

func TestRunningWaterIsOneSwatchAndHasMist(t *testing.T) {
	dry, _ := tarn()
	d := must(dry.WithWater(t.Context(), nil, nil))
	table := d.World.Materials
	swatches := d.Palette.Swatches(table)
	if len(table) < len(dry.World.Materials)+8 || len(swatches) != len(dry.World.Materials) {
		t.Fatalf("%d materials have %d swatches", len(table), len(swatches))
	}
	still, red := swatches[len(swatches)-1], PlainWater
	red.Colour = [3]uint8{255, 0, 0}
	d = d.WithWorld(d.World.WithMaterials(table.With(still, red)))
	if slices.ContainsFunc(d.World.Materials[still:], func(m world.Material) bool { return m.Still() != red }) || must(d.WithWater(t.Context(), nil, nil)) != d {
		t.Error("a new colour has not reached every current, or has moved the water")
	}
	if l := d.WithFog(d.Look); len(l.Fog.Volumes()) != 1 || l.Fog.Volumes()[0].At[0] != 0 || d.WithoutMist(l) != d.Look {
		t.Errorf("the fog is %+v", l.Fog.Volumes())
	}
}

func TestARiversBedIsCutAgainAsItWouldBeAfresh(t *testing.T) {
	ground := New(worldtest.OnGround(0))
	river := River.New([3]float64{})
	must(0, river.Set("lining", "1"))
	points := []world.TunnelPoint{{At: [3]float64{-150, 0, 4}, Radius: 8}, {At: [3]float64{-60, 20, -2}, Radius: 12}, {At: [3]float64{0, 0, -30}, Radius: 6}, {At: [3]float64{70, 9, -32}, Radius: 8}}
	d := ground
	for _, change := range []func(){
		func() {}, func() { points = append(points, world.TunnelPoint{At: [3]float64{150, 70, -33}, Radius: 9}) }, func() { points[1].At[2] = -12 }, func() { points = points[1:] },
	} {
		change()
		river.RunThrough(points)
		if known := d.Objects.Get(river.ID); known != nil {
			river.Layer, river.Order = known.Layer, known.Order
		}
		d = must(d.Put(river))
		got, want := d.World.Layers[d.World.LayerIndex(d.Objects.Get(river.ID).Layer)].Sculpt, must(d.Objects.Place(d.Objects.Get(river.ID)).StampedAlone(t.Context(), nil))
		for chunk := range got.ChangedSince(want) {
			if key := (world.ChunkKey{Pos: chunk}); !got.Patch(key).Equal(want.Patch(key)) {
				t.Fatalf("through %v, %v differs", points, key)
			}
		}
	}
}
