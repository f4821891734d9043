package brush

import (
	"context"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
	"karst/world/worldtest"
)

// A site is a place on the Earth's side where level ground is a staircase.
type site struct {
	world.View
	origin mgl64.Vec3
	axes   mgl64.Mat3
}

func newSite() site {
	w := worldtest.OnBall(worldtest.Ball{Radius: 63_710_000})
	origin := w.Globe().Above(mgl64.Vec3{-1, 0.93, -1.11}.Normalize(), 0)
	return site{world.NewView(w), origin, w.Globe().Compass(origin)}
}

func (s site) at(east, north, up float64) world.Pos {
	return world.PosAt(s.origin.Add(s.axes.Mul3x1(mgl64.Vec3{east, north, up})))
}

func (s site) local(p world.Pos) mgl64.Vec3 {
	return s.axes.Transpose().Mul3x1(mgl64.Vec3(p.Middle()).Sub(s.origin))
}

// hollowed has a ball of air, whose middle is 40 deep.
func (s site) hollowed() site {
	s.World = s.World.Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: s.at(0, 0, -40), Radius: 24}})
	return s
}

// changed returns the voxels near a point that another world has otherwise.
func (s site) changed(to *world.World, about world.Pos, reach int32) (all []world.Pos) {
	after := world.View{World: to, Store: world.NewView(to).Store}
	for at := range world.Cube(about, 1).Grow(reach).Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: at}
		was, is := s.Chunk(key), after.Chunk(key)
		for i := range world.ChunkBricks {
			if was.Brick(i).Equal(is.Brick(i)) {
				continue
			}
			for p := range world.Cube(key.Corner().Add(world.BrickCorner(i)), world.BrickSize).Positions {
				if was.At(p) != is.At(p) {
					all = append(all, p)
				}
			}
		}
	}
	return all
}

func (s site) dab(masks Masks, b Brush, at world.Pos) *world.World {
	stroke := must(NewStroke(Target{View: s.View, Layer: 1, Masks: masks}, b))
	must(stroke.To(context.Background(), at, nil))
	return stroke.World()
}

// heights returns the least and the greatest of some voxels.
func (s site) heights(voxels []world.Pos) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range voxels {
		low, high = min(low, s.local(p)[2]), max(high, s.local(p)[2])
	}
	return low, high
}

func TestMasksAndFloorsFollowTheLocalUp(t *testing.T) {
	s, ctx := newSite().hollowed(), context.Background()
	middle := s.at(0, 0, -40)
	dig := Default(Erase)
	dig.Radius = 30
	if low, high := s.heights(s.changed(s.dab(Masks{Height: Heights{true, -50, -45}}, dig, middle), middle, 32)); math.Abs(low+50) > 0.05 || math.Abs(high+44) > 0.05 {
		t.Errorf("the height mask passed from %g to %g", low, high)
	}
	paint := Default(Paint)
	paint.Radius, paint.Coat = 30, Plain(2)
	if low, high := s.heights(s.changed(s.dab(Masks{Slopes: Floors, Surface: 1}, paint, middle), middle, 32)); low > -64 || high > -53 {
		t.Errorf("the floor of a ball from -64 to -16 is from %g to %g", low, high)
	}

	basin := must(FindBasin(ctx, s.View, s.at(0, 20, -44.5), 100))
	filled := s.World.Apply(1, world.Edit{Shape: basin.Water, Material: 3})
	if low, high := s.heights(s.changed(filled, middle, 32)); basin.Spills || low > -63 || math.Abs(high-float64(basin.Top+1)) > 0.05 || math.Abs(high+44) > 1.1 {
		t.Errorf("the water is from %g to %g, in %+v", low, high, basin)
	}

	tunnel := Tunnel{Radius: 10}
	bore := must(NewBore(Target{View: s.View, Layer: 1}, tunnel))
	for east := 40.0; east <= 80; east += 5 {
		must(bore.To(ctx, s.origin.Add(s.axes.Mul3x1(mgl64.Vec3{east, 0, -39.5})), s.axes.Col(0), nil))
	}
	var floor int
	dug, want := s.changed(bore.World(), s.at(60, 0, -40), 40), -40-float64(tunnel.EyeHeight())
	for _, p := range dug {
		if s.local(p)[2] < want+1 {
			floor++
		}
	}
	if low, _ := s.heights(dug); math.Abs(low-want) > 0.05 || floor < 50*14 {
		t.Errorf("the bore's floor is at %g and not %g, and has %d voxels", low, want, floor)
	}
}

func TestFlatteningMakesLevelGround(t *testing.T) {
	s := newSite()
	s.World = s.World.Apply(1, world.Edit{Shape: world.Sphere{Centre: s.at(3, 0, 0), Radius: 3}, Material: 1})
	b := Default(Flatten)
	b.Hardness, b.Strength = 1, 1
	stroke := must(NewStroke(Target{View: s.View, Layer: 1}, b))
	must(stroke.To(context.Background(), s.at(0, 0, -0.5), nil))
	if low, high := s.heights(newSite().changed(held(stroke, 4).World(), s.at(0, 0, 0), 20)); low < -0.6 || high > 0.6 {
		t.Errorf("the ground is out of level from %g to %g", low, high)
	}
}

func TestTheCavesBrushesFollowGravityOnAGlobe(t *testing.T) {
	s := newSite().hollowed()
	middle := s.at(0, 0, -40)
	dripped := s.dab(Masks{}, caveBrush(Dripstone, 14), s.at(0, 0, -16))
	stone := s.changed(dripped, middle, 32)
	// What hangs plumb has more of itself, or rock, straight above it.
	after, hanging, borne := world.NewView(dripped), 0, 0
	for _, p := range stone {
		if at := s.local(p); at[2] > -36 {
			if hanging++; after.At(s.at(at[0], at[1], at[2]+3)) != world.Air {
				borne++
			}
		}
	}
	if hanging < 50 || borne < hanging*9/10 {
		t.Errorf("of %d voxels that hang, %d have more above", hanging, borne)
	}
	if low, high := s.heights(s.changed(s.dab(Masks{}, caveBrush(Rubble, 10), s.at(0, 0, -64)), middle, 32)); low > -60 || high > -46 {
		t.Errorf("rubble lies from %g to %g, in a ball from -64 to -16", low, high)
	}
	for _, op := range []Op{Flowstone, Weather} {
		if len(s.changed(s.dab(Masks{}, caveBrush(op, 12), s.at(24, 0, -40)), middle, 40)) == 0 {
			t.Errorf("%v did nothing", op)
		}
	}

	strata := caveBrush(Strata, 12)
	strata.Cave.Dip, strata.Cave.Folds, strata.Cave.Relief = 0, 0, 0
	deep := s.at(0, 0, -100)
	bedded := world.NewView(s.dab(Masks{}, strata, deep))
	beds := map[float64]world.MaterialID{}
	for _, p := range s.changed(bedded.World, deep, 16) {
		layer := math.Floor(s.World.Globe().Height(p.Middle()))
		if known := beds[layer]; known != world.Air && known != bedded.At(p) {
			t.Fatalf("the layer %g has two beds", layer)
		}
		beds[layer] = bedded.At(p)
	}
	if len(beds) < 20 {
		t.Errorf("only %d layers have a bed", len(beds))
	}
}
