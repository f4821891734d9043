package tools

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
)

func (v voxels) dab(b Brush, centre world.Pos) {
	for p := range world.Cube(centre, 1).Grow(int32(b.Radius) - 1).Positions {
		if b.Form == Sphere && distance(p, centre) > float64(b.Radius)-0.5 {
			continue
		}
		if b.Op == world.Erase {
			delete(v, p)
		} else if b.Op == world.Add || v[p] != world.Air {
			v[p] = b.Material
		}
	}
}

func (v voxels) drag(b Brush, from, to world.Pos) {
	d, at := to.Sub(from), from
	steps := max(d[0], -d[0], d[1], -d[1], d[2], -d[2])
	for i := range steps {
		for axis := range at {
			at[axis] = from[axis] + int32(math.Round(float64((i+1)*d[axis])/float64(steps)))
			if b.Radius == 1 || axis == 2 {
				v.dab(b, at)
			}
		}
	}
}

func TestStrokesMatchVoxelByVoxelTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	ground := box(-20, -20, -8, 20, 20, 0)
	for round := range 12 {
		w, twin := rockWorld(ground), voxels{}.fill(ground, rock)
		if round%2 == 0 {
			w = w.Push(world.Layer{Name: "Sculpt"})
		}
		for range 6 {
			b := Brush{world.Op(r.IntN(3)), Form(r.IntN(2)), 1 + r.IntN(6), world.MaterialID(1 + r.IntN(3))}
			s, before, last := NewStroke(world.View{World: w}, b), maps.Clone(twin), world.Pos{}
			for i := range 1 + r.IntN(4) {
				p := randomPos(r, 45)
				if p[2] /= 4; i == 0 || r.IntN(5) == 0 {
					s.Lift()
					twin.dab(b, p)
				} else {
					twin.drag(b, last, p)
				}
				s.To(p)
				last = p
			}
			same(t, s.Label(), read(s.World()), twin)
			if s.Start() != w || (s.World() == w) != maps.Equal(before, twin) {
				t.Fatalf("%s: the world must be a new one exactly when a voxel changed", s.Label())
			}
			for _, side := range []voxels{before, twin} {
				for p := range side {
					if before[p] != twin[p] && !s.Changed().Contains(p) {
						t.Fatalf("%v changed outside %v", p, s.Changed())
					}
				}
			}
			w = s.World()
		}
	}
}

func TestTrailIsFaceConnectedAndSmooth(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 24 {
		b, from, to := Brush{Form: Form(i & 1), Radius: 1 + i/2%3, Material: 1}, randomPos(r, 300), randomPos(r, 300)
		s := NewStroke(world.NewView(world.New()), b)
		s.To(from)
		s.To(to)
		if got := read(s.World()); got[from] != 1 || got[to] != 1 || !got.connected(faces) {
			t.Fatalf("%s from %v to %v has a gap", b.Label(), from, to)
		}
	}
	s := NewStroke(world.NewView(world.New()), Brush{Radius: 13, Material: 1})
	s.To(world.Pos{})
	s.To(world.Pos{150, 0, 0})
	view := world.NewView(s.World())
	for p := range box(0, -14, -14, 151, 15, 15).Positions {
		if inside := distance(p, world.Pos{p[0], 0, 0}) <= 12.5; inside != (view.At(p) == 1) {
			t.Fatalf("a straight stroke is not a cylinder at %v", p)
		}
	}
}

func TestStrokeThatShowsNothingKeepsTheWorld(t *testing.T) {
	w, _ := place(t, rockWorld(box(-30, -30, -30, 30, 30, 0)), world.Placement{Prefab: voxels{{}: 1}.prefab("dot")})
	for _, c := range []struct {
		brush Brush
		z     int32
	}{{Brush{world.Erase, Sphere, 4, 1}, 20}, {Brush{world.Paint, Box, 4, 1}, 20}, {Brush{world.Add, Sphere, 4, rock}, -15}, {Brush{world.Paint, Box, 4, rock}, -15}} {
		s := NewStroke(world.NewView(w), c.brush)
		if s.To(world.Pos{-9, 0, c.z}) || s.To(world.Pos{9, 0, c.z}) || s.World() != w || !s.Changed().Empty() {
			t.Errorf("%s at height %d made a new world", s.Label(), c.z)
		}
	}
	s := NewStroke(world.NewView(w), Brush{Op: world.Erase, Radius: 2})
	if !s.To(world.Pos{}) || len(s.World().Layers) != 3 || s.Label() != "Erase sphere 2" {
		t.Errorf("%q over placements gave %d layers, want a third", s.Label(), len(s.World().Layers))
	}
}

func BenchmarkStroke(b *testing.B) {
	view := world.NewView(rockWorld(world.Cube(world.Pos{}, 0).Grow(512)))
	for _, c := range [][2]int32{{1, 1000}, {1, 10000}, {8, 20}, {8, 1000}, {8, 10000}, {64, 20}, {256, 20}} {
		b.Run(fmt.Sprintf("radius=%d/length=%d", c[0], c[1]), func(b *testing.B) {
			for b.Loop() {
				s := NewStroke(view, Brush{Radius: int(c[0]), Material: 1})
				s.To(world.Pos{})
				s.To(world.Pos{c[1], c[1] / 2, c[1] / 5})
			}
		})
	}
}
