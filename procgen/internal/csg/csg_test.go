package csg

import (
	"math"
	"testing"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

func randomShape(r *fixed.Rand, depth int) Shape {
	at := fixed.Vec{X: r.Spread(30), Y: r.Spread(30), Z: r.Spread(30)}
	f := Facing(at, []int{0, 90, r.Spread(360)}[r.Range(0, 2)]).Move(r.Spread(9), r.Spread(9), 0).Turn(90 * r.Spread(3))
	a, b := r.Range(1, 30), r.Range(1, 30)
	switch r.Range(0, 2+2*min(depth, 1)) {
	case 0:
		return f.Box(-a, r.Spread(30), b, r.Spread(30), -a, b)
	case 1:
		return f.Loft(-a, b, func(w int) (int, int, int, int) { return w, a, -b, b - w*w/9 })
	case 2:
		return Ball(at, a, b)
	case 3:
		return Minus(randomShape(r, depth-1), randomShape(r, depth-1))
	}
	return Both(randomShape(r, depth-1), randomShape(r, depth-1))
}

func randomDrawing(seed fixed.Seed) *Drawing {
	d, r := &Drawing{Materials: []world.MaterialID{0, 5, 6, 7, 8}}, seed.Rand()
	faced := Paint{Core: 1, Face: func(p fixed.Vec, top bool) Role {
		if top {
			return 2
		}
		return 3 + Role(p.X&1)
	}}
	for range 12 {
		d.Add(randomShape(r, 2), []Paint{faced, faced, {}, {Core: 4, Clear: true}}[r.Range(0, 3)])
	}
	return d
}

func TestChunksAreWhatTheShapesDefineAndCoarseOnesLoseNothing(t *testing.T) {
	for seed := range fixed.Seed(8) {
		d := randomDrawing(seed.Fork(1))
		key := world.ChunkKey{Pos: world.Pos{-int32(seed & 1), -int32(seed >> 1 & 1), -int32(seed >> 2)}}
		patch, corner := d.Generate(key), raster.FrameOf(key).Box.Min
		var coarse [4]*world.Chunk
		for level := range coarse {
			coarse[level] = d.Generate(key.Ancestor(level)).Solid
		}
		for p := range world.Cube(world.Pos{}, world.ChunkSize).Positions {
			v := corner.Add(fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])})
			want, paint := d.At(v), d.paintAt(v)
			if got := patch.Solid.At(p); got != want {
				t.Fatalf("seed %d: %v is %d, not %d", seed, v, got, want)
			}
			if carved := patch.Carved.At(p) != world.Air; carved != (paint != nil && paint.Core == 0) {
				t.Fatalf("seed %d: %v is carved: %t", seed, v, carved)
			}
			for level, c := range coarse {
				if want != world.Air && c.At(key.Corner().Add(p).Shr(level)) == world.Air {
					t.Fatalf("seed %d: level %d lost %v", seed, level, v)
				}
			}
		}
	}
}

func TestBearingIsTheArcTangent(t *testing.T) {
	for y := -40; y <= 40; y++ {
		for x := -40; x <= 40; x++ {
			off := math.Remainder(float64(Bearing(x, y))*360/fixed.One-math.Atan2(float64(y), float64(x))*180/math.Pi, 360)
			if math.Abs(off) > 0.25 {
				t.Fatalf("%d, %d is off by %g degrees", x, y, off)
			}
		}
	}
}
