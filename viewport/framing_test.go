package viewport

import (
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

func TestARoomIsFirstSeenFromItsOpenSide(t *testing.T) {
	box := world.Cube(world.Pos{}, 64)
	block := worldtest.Blank(12).Apply(0, world.Edit{Shape: box, Material: 1})
	if got := openSide(world.NewView(block), box, corners(look.Studio()), DefaultFOV, 1); got != Overview(block, DefaultFOV, 1) {
		t.Errorf("a plain block is seen from %v", got.Eye)
	}
	// It has walls on the usual sides, and a striped floor.
	room := block.Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{0, 2, 2}, Max: world.Pos{62, 64, 64}}})
	for i := range int32(10) {
		room = room.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{6 * i, 2, 2}, Max: world.Pos{6*i + 6, 60, 3}}, Material: world.MaterialID(2 + i)})
	}
	if eye := openSide(world.NewView(room), box, corners(look.Studio()), DefaultFOV, 1).Eye; eye[0] > 0 && eye[1] < 64 {
		t.Errorf("the room is seen from %v, behind its walls", eye)
	}
}

func TestTheOpeningViewHasTheSunToOneSide(t *testing.T) {
	d := scene.New(worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 9), Material: 1}))
	for bearing := 0.0; bearing < 360; bearing += 10 {
		d = d.WithSettings(func(s *scene.Settings) { s.Look.Sun.Manual, s.Look.Sun.Azimuth = true, bearing })
		c := Opening(d, world.NewStore(world.StoreOptions{}), DefaultFOV, 1)
		from := math.Atan2(c.Eye[0]-c.Target[0], c.Eye[1]-c.Target[1]) * 180 / math.Pi
		if apart := math.Abs(math.Remainder(from-bearing, 360)); apart < 30 || c.Eye[1] > 0 {
			t.Errorf("with the sun at %g, the eye is at %v, which is %.0f degrees from it", bearing, c.Eye, apart)
		}
	}
}

func TestATightFrameIsCentredOnTheVoxelsAndFilledByThem(t *testing.T) {
	// A pole and a ball leave most of their box empty.
	w := worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{70, 3, 0}, Max: world.Pos{71, 4, 50}}, Material: 1})
	v := world.NewView(w.Apply(0, world.Edit{Shape: world.Sphere{Centre: world.Pos{-20, 40, 9}, Radius: 9}, Material: 1}))
	for _, parallel := range []bool{false, true} {
		for _, aspect := range []float64{0.5, 4} {
			s := render.Scene{Camera: Tightly(v, world.Camera{Target: threeQuarters, FOV: 40, Orthographic: parallel}, aspect), Width: int(100 * aspect), Height: 100}
			low, high := [2]float64{1, 1}, [2]float64{}
			for p := range v.World.Region().Positions {
				for _, corner := range cornersOf(world.Cube(p, 1)) {
					if v.At(p) == world.Air {
						break
					}
					x, y, _ := s.Lens().Project(corner)
					low, high = [2]float64{min(low[0], x), min(low[1], y)}, [2]float64{max(high[0], x), max(high[1], y)}
				}
			}
			if span := max(high[0]-low[0], high[1]-low[1]); math.Abs(span-1/1.14) > 0.001 || max(math.Abs(low[0]+high[0]-1), math.Abs(low[1]+high[1]-1)) > 0.02 {
				t.Errorf("parallel %v, aspect %g: the voxels span from %v to %v", parallel, aspect, low, high)
			}
		}
	}
}
