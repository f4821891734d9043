package solid

import (
	"math/rand/v2"
	"testing"

	"karst/procgen/script/internal/field"
	"karst/world"
)

type shaper struct{ *rand.Rand }

func (r shaper) num(lo, hi float64) field.Num { return field.Of(lo + r.Float64()*(hi-lo)) }

func (r shaper) point(lo, hi float64) Point {
	return Point{r.num(lo, hi), r.num(lo, hi), r.num(lo, hi)}
}

func (r shaper) outline(lo float64) (o [][2]field.Num) {
	for range 4 {
		o = append(o, [2]field.Num{r.num(lo, 8), r.num(-8, 8)})
	}
	return o
}

func (r shaper) amount(most float64) *field.Expr {
	if r.IntN(2) == 0 {
		return field.Const(r.num(-most, most))
	}
	return field.Noise(7, field.Here.Per(r.point(3, 9)), 1).Scaled(field.Of(most))
}

func (r shaper) shape(depth int) Shape {
	a, b := r.point(-6, 6), r.point(-6, 6)
	if depth == 0 {
		return []Shape{
			Ellipsoid(a, r.point(1, 7)), Box(a, b, r.num(0, 2)), Torus(a, r.num(0, 5), r.num(1, 3)), Cone(a, b, r.num(0, 6), r.num(0, 6)),
			Tube([]Point{a, b}, []field.Num{r.num(0, 4), r.num(0, 4)}), Prism(r.outline(-8), a[2], b[2]), Lathe(a, r.outline(0)),
		}[r.IntN(7)]
	}
	s, t := r.shape(depth-1), r.shape(0)
	grown, _ := s.Grow(r.amount(3))
	moved, _ := s.Move(field.Vec{r.amount(4), r.amount(4), r.amount(4)})
	turned, _ := s.Turn(r.IntN(3), r.amount(180))
	return []Shape{
		grown, grown, moved, turned, s.Scale(r.point(0.4, 1.6)), s.Mirror(r.IntN(3), a[0]), s.Shell(r.amount(2)),
		Union([]Shape{s, t}, r.num(0, 8)), s.Intersect(t, 0), s.Without(t, r.num(0, 3)),
	}[r.IntN(10)]
}

func TestBoundsHoldEveryVoxel(t *testing.T) {
	r, solid := shaper{rand.New(rand.NewPCG(3, 4))}, 0
	var reader field.Reader
	for trial := range 200 {
		s := r.shape(trial % 4)
		tape, err := field.Compile(s.Distance)
		if err != nil {
			t.Fatal(err)
		}
		for word := range world.Cube(world.Pos{}.Offset(-5), 10).Positions {
			corner := word.Shl(2)
			first := Point{field.Whole(corner[0]) + field.Half, field.Whole(corner[1]) + field.Half, field.Whole(corner[2]) + field.Half}
			for i, distance := range reader.Word(tape, first, field.One, 0) {
				if p := corner.Add(world.Pos{int32(i & 3), int32(i >> 2 & 3), int32(i >> 4)}); distance <= 0 {
					if solid++; !s.Bounds().Contains(p) {
						t.Fatalf("trial %d: %v is solid, and outside %v", trial, p, s.Bounds())
					}
				}
			}
		}
	}
	if solid < 25_000 {
		t.Errorf("only %d voxels were solid", solid)
	}
}
