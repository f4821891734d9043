package acoustics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/scenetest"
	"karst/world"
)

// neighbours has two rooms, with 30 cm of rock between them.
func neighbours() *world.World {
	return hollow(rock, box(-61, 0, 0, -1, 80, 30), box(2, 0, 0, 62, 80, 30))
}

var here, there = mgl64.Vec3{-31, 10, 15}, mgl64.Vec3{32, 10, 15}

func pathIn(t *testing.T, w *world.World) Path {
	return spaceIn(w, here, Options{NoAir: true}).Path(t.Context(), there)
}

func TestASealedNeighbourIsSilent(t *testing.T) {
	if p := pathIn(t, neighbours()); !p.Silent() || !p.Blocked {
		t.Errorf("it is heard as %+v", p)
	}
}

func TestACarveIsHeardAtOnce(t *testing.T) {
	view := world.NewView(neighbours())
	var s *Space
	for i, w := range []*world.World{view.World, view.World, filled(view.World, world.Air, box(-1, 70, 0, 2, 80, 9)), view.World} {
		view.World = w
		if s = s.Next(view, here, Options{}); s.Path(t.Context(), there).Silent() == (i == 2) {
			t.Errorf("in world %d it is heard as %+v", i, s.Path(t.Context(), there))
		}
	}
}

func TestASourceInSightLosesOnlyItsDistance(t *testing.T) {
	p := pathIn(t, filled(neighbours(), world.Air, box(-1, 0, 0, 2, 20, 30)))
	if near(t, "the amplitude", p.Loudest().Heard()[Mid], 1/6.3, 1e-9); p.Blocked || p.Round != (Arrival{}) || p.Straight.From != (mgl64.Vec3{1, 0, 0}) {
		t.Errorf("it is heard as %+v", p)
	}
}

func TestAThinWallPassesSoundByTheMassLaw(t *testing.T) {
	opened := filled(neighbours(), world.Air, box(-1, 0, 0, 2, 20, 22))
	for voxels := int32(1); voxels <= 2; voxels++ {
		p := pathIn(t, filled(opened, timber, box(0, 0, 0, voxels, 20, 22)))
		near(t, "the thickness", p.Thickness, 0.1*float64(voxels), 1e-6)
		for band, hertz := range world.SoundBands {
			near(t, "the loss", -20*math.Log10(p.Straight.Gain[band]), 20*math.Log10(15*float64(voxels)*hertz)-47, 0.01)
		}
		if p.Round != (Arrival{}) {
			t.Errorf("a way leads round a shut door: %+v", p.Round)
		}
	}
}

func TestSoundComesRoundByTheDoorway(t *testing.T) {
	p := pathIn(t, filled(neighbours(), world.Air, box(-1, 50, 0, 2, 60, 22)))
	near(t, "the length", p.Round.Metres, 5+0.3+5, 0.02)
	near(t, "the direction", p.Round.From.Dot(mgl64.Vec3{0.6, 0.8, 0}), 1, 0.005)
	if g := p.Round.Gain; p.Loudest() != p.Round || g[Low] > 0.5 || g[Mid] >= g[Low] || g[High] >= g[Mid] || g[High] < 0.01 {
		t.Errorf("it is heard as %+v", p)
	}
	crack := pathIn(t, filled(neighbours(), world.Air, box(-1, 50, 14, 2, 51, 15)))
	near(t, "a crack's share", crack.Round.Gain[Mid]/p.Round.Gain[Mid], 0.1/doorway, 0.1)
}

func TestASourceOnAFloorOrUnderWater(t *testing.T) {
	w := filled(hollow(rock, box(0, 0, 0, 60, 60, 60)), water, box(30, 0, 0, 60, 60, 20))
	s := spaceIn(w, mgl64.Vec3{20, 30, 50}, Options{NoAir: true})
	for source, want := range map[mgl64.Vec3]float64{{10, 10, -0.5}: 1, {45, 30, 19.5}: 1, {45, 30, 8}: waterline} {
		near(t, "the gain", s.Path(t.Context(), source).Straight.Gain[Mid], want, 1e-9)
	}
	if p := s.Path(t.Context(), mgl64.Vec3{math.NaN()}); !p.Silent() {
		t.Errorf("nowhere is heard as %+v", p)
	}
}

// The twin is a flood of single voxels, through rock that is so full of holes that about half of the places are joined.
func TestThereIsAWayWhereAFloodFindsOne(t *testing.T) {
	joined, apart := 0, 0
	for seed := range uint64(4) {
		r, all := rand.New(rand.NewPCG(seed, 3)), box(-11, -11, -11, 12, 12, 12)
		var holes world.Union
		for range 640 {
			corner := scenetest.RandomPos(r, 11)
			holes = append(holes, world.Box{Min: corner, Max: corner.Add(scenetest.RandomPos(r, 1).Offset(2))}.Intersect(all))
		}
		view, start := world.NewView(hollow(rock, holes)), holes[0].Bounds().Min
		reached := map[world.Pos]bool{start: true}
		for queue := []world.Pos{start}; len(queue) > 0; queue = queue[1:] {
			for _, step := range world.Faces {
				if p := queue[0].Add(step); !reached[p] && view.At(p) == world.Air {
					reached[p], queue = true, append(queue, p)
				}
			}
		}
		s := NewSpace(view, start.Middle(), Options{})
		for _, hole := range holes[1:40] {
			end := hole.Bounds().Min
			way := s.wayTo(t.Context(), end.Middle())
			if (way != nil) != reached[end] {
				t.Fatalf("seed %d: the way to %v is %v", seed, end, way)
			}
			for i := 1; i < len(way); i++ {
				if !s.exact.sees(way[i-1], way[i]) && !s.exact.sees(way[i], way[i-1]) {
					t.Fatalf("seed %d: the way %v goes through rock", seed, way)
				}
			}
			if way != nil {
				joined++
			} else {
				apart++
			}
		}
	}
	if joined < 10 || apart < 10 {
		t.Errorf("%d places were joined and %d apart", joined, apart)
	}
}
