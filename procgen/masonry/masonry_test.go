package masonry

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"karst/procgen/internal/fixed"
	"karst/tools/reach" //nolint:depguard // only the tests walk the pieces
	"karst/world"
)

func build(t testing.TB, p Piece, pads ...world.Pos) (*Structure, world.View) {
	t.Helper()
	w := world.New().Push(world.Layer{})
	s, table, err := Build(p, Style{Seed: 3, Weathering: 50}, w.Materials)
	if err != nil {
		t.Fatal(err)
	}
	for _, pad := range pads {
		w = w.Apply(0, world.Edit{Shape: world.Box{Min: pad.Sub(world.Pos{12, 12, 2}), Max: pad.Add(world.Pos{12, 12, 0})}, Material: 1})
	}
	l := w.Layers[0]
	if l.Sculpt, err = s.Onto(context.Background(), l.Sculpt, nil); err != nil {
		t.Fatal(err)
	}
	return s, world.NewView(w.WithMaterials(table).WithLayer(0, l))
}

func polar(length, degrees float64, z int32) world.Pos {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return world.Pos{int32(math.Round(length * cos)), int32(math.Round(length * sin)), z}
}

func TestPiecesCanBeWalkedInAnyDirection(t *testing.T) {
	var origin world.Pos
	for degrees := 0.0; degrees < 360; degrees += 45 + degrees/9 {
		for _, way := range []struct {
			piece    Piece
			from, to world.Pos
		}{
			{Stairs{To: polar(62, degrees, 60), Parapets: true}, polar(-6, degrees, 0), polar(66, degrees, 60)},
			{Stairs{To: polar(90, degrees, -31)}, origin, polar(96, degrees, -31)},
			{Bridge{To: polar(200, degrees, int32(degrees/2)-90)}, origin, polar(200, degrees, int32(degrees/2)-90)},
			{Tower{Height: 40 + int(degrees)/3, Facing: int(degrees), Roofed: int(degrees)%2 == 0}, polar(44, degrees, 0), polar(22, 10, 40+int32(degrees)/3)},
			{Wall{To: polar(120, degrees, 0), Battlements: true}, polar(5, degrees, 50), polar(115, degrees, 50)},
			{Arch{From: polar(-10, degrees+90, 0), To: polar(10, degrees+90, 0)}, polar(-10, degrees, 0), polar(10, degrees, 0)},
		} {
			pads := []world.Pos{way.from, way.to}
			switch way.piece.(type) {
			case Tower:
				pads = pads[:1]
			case Wall:
				pads = nil
			}
			_, view := build(t, way.piece, pads...)
			for _, ends := range [][2]world.Pos{{way.from, way.to}, {way.to, way.from}} {
				if a, err := reach.Reachable(context.Background(), view, reach.Person, ends[0], ends[1], world.Box{}); err != nil || !a.Reachable {
					t.Errorf("%T %+v: %s %v", way.piece, way.piece, a.Reason, err)
				}
			}
		}
	}
}

func TestAWallIsAsThickAsAskedAndOfVariedStone(t *testing.T) {
	for _, degrees := range []float64{0, 17, 45, 200} {
		to := polar(150, degrees, 0)
		_, view := build(t, Wall{To: to, Thickness: 9, Height: 40})
		length, tones := math.Hypot(float64(to[0]), float64(to[1])), map[world.MaterialID]bool{}
		for p := range (world.Box{Min: world.Pos{-160, -160, 25}, Max: world.Pos{160, 160, 26}}).Positions {
			along, across := float64(p[0]*to[0]+p[1]*to[1])/length, math.Abs(float64(p[1]*to[0]-p[0]*to[1])/length)
			id := view.At(p)
			// Some stones stand a voxel proud.
			if along > 0 && along < length && across < 4.4 && id == world.Air || (along < -1 || along > length+1 || across > 5.6) && id != world.Air {
				t.Fatalf("at %g degrees, %v is %d", degrees, p, id)
			}
			tones[id] = true
		}
		if len(tones) < 5 {
			t.Errorf("at %g degrees a course has %d tones", degrees, len(tones)-1)
		}
	}
}

func TestVoxelsAreThoseOfThePlainTwin(t *testing.T) {
	from, to := world.Pos{-21, -9, -7}, world.Pos{24, 13, 4}
	for _, p := range []Piece{
		Wall{from, to, 30, 6, true, true}, Tower{At: from, Radius: 8, Height: 40, Roofed: true}, Arch{from, to, 30, 4, true},
		Stairs{from, to, 7, true}, Roof{from, to, 21, 14, false}, Bridge{from, to, 7, 20},
	} {
		s, view := build(t, p)
		for v := range s.Bounds().Grow(1).Positions {
			if got, want := view.At(v), s.drawing.At(fixed.Vec{X: int(v[0]), Y: int(v[1]), Z: int(v[2])}); got != want {
				t.Fatalf("%T: %v is %d, not %d", p, v, got, want)
			}
		}
	}
}

func TestARoofKeepsTheRainOut(t *testing.T) {
	for _, roof := range []Roof{{Height: 4}, {Height: 200}, {Hipped: true}, {Height: 5, Width: 200, Hipped: true}} {
		roof.To = world.Pos{80, 0, 0}
		_, view := build(t, roof)
		for p := range (world.Box{Min: world.Pos{0, -25, -1}, Max: world.Pos{81, 26, 0}}).Positions {
			if _, hit := view.Cast(world.Ray{Cell: p, Frac: [3]float32{0.5, 0.5, 0.5}, Dir: [3]float32{0, 0, 1}}, 300); !hit {
				t.Fatalf("%+v is open over %v", roof, p)
			}
		}
	}
}

func TestBadPiecesAreExplained(t *testing.T) {
	far := world.Pos{100, 0, 0}
	for want, p := range map[string]Piece{
		"wall needs ends from 4 to 1024 voxels apart on the level, not 0": Wall{},
		"on the level, not 500000000":                                     Roof{To: world.Pos{500_000_000, 0, 0}},
		"wall needs a height from 4 to 512 voxels, not -1":                Wall{To: far, Height: -1},
		"tower is too near the edge":                                      Tower{At: world.Pos{world.Limit, 0, 0}},
		"arch needs ends within 512 voxels of each other in height":       Arch{To: world.Pos{9, 0, 600}},
		"stairs is too steep":                                             Stairs{To: world.Pos{10, 0, 11}},
		"bridge is too steep":                                             Bridge{To: world.Pos{100, 0, -51}},
	} {
		if _, _, err := Build(p, Style{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, s := range []Style{{Stone: 4}, {Roofing: -1}, {Weathering: 101}} {
		if _, _, err := Build(Tower{}, s, nil); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	s, _ := build(t, Wall{To: far})
	if _, err := s.Onto(ctx, world.Sculpt{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func TestAnyPieceThatIsAcceptedHasVoxels(t *testing.T) {
	r, built := fixed.Seed(1).Rand(), 0
	size := func() int { return r.Range(0, 1<<r.Range(2, 9)) }
	for range 100 {
		var from world.Pos
		to, on := world.Pos{int32(size()), int32(-size()), int32(r.Spread(size() / 4))}, r.Chance(50)
		for _, p := range []Piece{
			Wall{from, to, size(), size(), on, on}, Tower{from, size(), size(), size(), on}, Arch{from, to, size(), size(), on},
			Stairs{from, to, size(), on}, Roof{from, to, size(), size(), on}, Bridge{from, to, size(), size()},
		} {
			if s, _, err := Build(p, Style{}, nil); err == nil {
				built++
				cells := 0
				for chunk := range s.Bounds().Coarsen(world.ChunkShift + 4).Positions {
					cells += s.Generate(world.ChunkKey{Level: 4, Pos: chunk}).Solid.Count()
				}
				if cells == 0 {
					t.Errorf("%T %+v is empty", p, p)
				}
			}
		}
	}
	if built < 200 {
		t.Errorf("only %d pieces were accepted", built)
	}
}

func TestMasonryOfEveryStyleKeepsItsShapeInSmoothLooks(t *testing.T) {
	for stone := range Stones() {
		for roofing := range Roofings() {
			_, table, err := Build(Tower{Roofed: true}, Style{Stone: Stone(stone), Roofing: Roofing(roofing)}, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range table[1:] {
				if m.Smooth() {
					t.Fatalf("%s would be rounded off like rock", m.Name)
				}
			}
		}
	}
}
