package raster

import (
	"testing"

	"karst/procgen/internal/fixed"
	"karst/world"
)

func TestNegativeMatchesPlainInterpolation(t *testing.T) {
	r := fixed.Seed(1).Rand()
	for i := range 3000 {
		var v [4][4]int
		var c [4]Lanes
		for corner := range v {
			for z := range 4 {
				v[corner][z] = r.Spread([...]int{1, 40, 2047}[i%3])
			}
			c[corner] = Pack(v[corner][0], v[corner][1], v[corner][2], v[corner][3])
		}
		got := Negative(c[0], c[1], c[2], c[3])
		for bit := range 64 {
			x, y, z := bit&3, bit>>2&3, bit>>4
			if want := v[0][z]*(4-x)*(4-y)+v[1][z]*x*(4-y)+v[2][z]*(4-x)*y+v[3][z]*x*y < 0; want != (got>>bit&1 != 0) {
				t.Fatalf("%v: voxel %d,%d,%d should be %v", v, x, y, z, want)
			}
		}
	}
}

// checkSolid draws a solid across the eight chunks at the origin and compares every cell with inside.
func checkSolid(t *testing.T, s Solid, inside func(p fixed.Vec) bool) {
	t.Helper()
	for level := range 3 {
		want, got := map[world.Pos]bool{}, 0
		for p := range world.Cube(world.Pos{-20, -20, -20}, 40).Positions {
			if inside(fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])}) {
				want[p.Shr(level)] = true
			}
		}
		for chunk := range world.Cube(world.Pos{-1, -1, -1}, 2).Positions {
			f, l := FrameOf(world.ChunkKey{Level: level, Pos: chunk}), new(Layer)
			l.AddSolid(&f, s)
			for i := range world.ChunkBricks {
				for p := range l.Draw(i).Positions {
					if got++; !want[chunk.Shl(world.ChunkShift).Add(world.BrickCorner(i)).Add(p)] {
						t.Fatalf("level %d: a cell outside the solid is drawn", level)
					}
				}
			}
		}
		if got != len(want) || got == 0 {
			t.Fatalf("level %d: %d cells are drawn of %d", level, got, len(want))
		}
	}
}

func TestSolidsMatchTheirDefinitions(t *testing.T) {
	r := fixed.Seed(2).Rand()
	for range 8 {
		centre := fixed.Vec{X: r.Spread(4), Y: r.Spread(4), Z: r.Spread(4)}
		stone := &Polyhedron{Centre: centre, Box: fixed.Around(centre, centre).Grow(12)}
		for range 9 {
			stone.Faces = append(stone.Faces, Face{fixed.Heading(r.Range(0, 23)*15, r.Spread(6)*15), r.Range(0, 10*fixed.One)})
		}
		checkSolid(t, stone, func(p fixed.Vec) bool {
			for _, f := range stone.Faces {
				if f.Normal.Dot(p.Sub(centre)) > f.Reach {
					return false
				}
			}
			return stone.Box.Union(fixed.Around(p, p)) == stone.Box
		})
		discs := make([]Disc, 12)
		for i := range discs {
			discs[i] = Disc{int16(r.Spread(30)), int16(r.Spread(30)), int16(r.Range(0, 170))}
		}
		checkSolid(t, NewSpire(centre, discs), func(p fixed.Vec) bool {
			if p = p.Sub(centre); p.Z < 0 || p.Z >= len(discs) {
				return false
			}
			d := discs[p.Z]
			x, y := 16*p.X-int(d.X), 16*p.Y-int(d.Y)
			return x*x+y*y <= int(d.Radius)*int(d.Radius)
		})
	}
}
