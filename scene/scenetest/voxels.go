// Package scenetest has the plain, slow twin of stamping, and random things to stamp and carve.
package scenetest

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
)

// Voxels is the plain twin of a world: a material for each solid voxel.
type Voxels map[world.Pos]world.MaterialID

// Fill sets a box to a material, or to air, and returns v.
func (v Voxels) Fill(b world.Box, id world.MaterialID) Voxels {
	for p := range b.Positions {
		if v[p] = id; id == world.Air {
			delete(v, p)
		}
	}
	return v
}

// Bounds returns the box about them.
func (v Voxels) Bounds() (b world.Box) {
	for p := range v {
		b = b.Union(world.Cube(p, 1))
	}
	return b
}

func (v Voxels) sculpt() (s world.Sculpt) {
	for p, id := range v {
		s = s.Apply(world.Edit{Op: world.Add, Shape: world.Cube(p, 1), Material: id})
	}
	return s
}

// Prefab returns them as a model, named after its source.
func (v Voxels) Prefab(source string) *world.Prefab {
	return &world.Prefab{Name: source, Source: source, Voxels: v.sculpt()}
}

// Box returns the one between two corners.
func Box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

// Block returns a solid box.
func Block(b world.Box, id world.MaterialID) world.Sculpt {
	return world.Sculpt{}.Apply(world.Edit{Op: world.Add, Shape: b, Material: id})
}

// Rock is a material that no [RandomModel] has.
const Rock world.MaterialID = 99

// RockWorld returns a world with one layer, which is a box of [Rock].
func RockWorld(b world.Box) *world.World {
	return world.New().Push(world.Layer{Name: "Rock", Sculpt: Block(b, Rock)})
}

// Read returns all that shows of a bounded world.
func Read(w *world.World) Voxels {
	all, view := Voxels{}, world.NewView(w)
	for key := range view.Keys(world.Everywhere, 0) {
		for i, b := range view.Chunk(key).Bricks {
			for p := range b.Solid().Positions {
				all[key.Corner().Add(world.BrickCorner(i)).Add(p)] = b.At(p)
			}
		}
	}
	return all
}

// Same ends the test at a voxel that differs.
func Same(t *testing.T, what string, got, want Voxels) {
	t.Helper()
	if maps.Equal(got, want) {
		return
	}
	for _, side := range []Voxels{got, want} {
		for p := range side {
			if got[p] != want[p] {
				t.Fatalf("%s: voxel %v is %d, want %d (%d voxels, want %d)", what, p, got[p], want[p], len(got), len(want))
			}
		}
	}
}

// RandomPos returns a voxel within reach of the origin on each axis.
func RandomPos(r *rand.Rand, reach int32) world.Pos {
	return world.Pos{r.Int32N(2*reach+1) - reach, r.Int32N(2*reach+1) - reach, r.Int32N(2*reach+1) - reach}
}

// RandomModel returns a few boxes of materials 1 to 5.
func RandomModel(r *rand.Rand) Voxels {
	v := Voxels{}
	for range 1 + r.IntN(5) {
		corner := RandomPos(r, 7)
		v.Fill(world.Box{Min: corner, Max: corner.Add(RandomPos(r, 4).Offset(5))}, world.MaterialID(1+r.IntN(5)))
	}
	return v
}

// Faces lists the steps to the six neighbours, in pairs along each axis.
var Faces = []world.Pos{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// Transform is the twin of a placement's geometry, one step at a time.
func Transform(p world.Placement, v [3]float64) [3]float64 {
	for axis := range v {
		if v[axis] *= p.Scale; p.Mirror[axis] {
			v[axis] = -v[axis]
		}
	}
	sin, cos := math.Sincos(p.Turn[0] * math.Pi / 180)
	v[1], v[2] = cos*v[1]-sin*v[2], sin*v[1]+cos*v[2]
	sin, cos = math.Sincos(p.Turn[1] * math.Pi / 180)
	v[0], v[2] = cos*v[0]+sin*v[2], cos*v[2]-sin*v[0]
	sin, cos = math.Sincos(p.Turn[2] * math.Pi / 180)
	v[0], v[1] = cos*v[0]-sin*v[1], sin*v[0]+cos*v[1]
	return v
}

// Lands returns the voxel that a placement takes the centre of one of its prefab's to.
func Lands(p world.Placement, v world.Pos) (to world.Pos) {
	for axis, c := range Transform(p, [3]float64{float64(v[0]) + 0.5, float64(v[1]) + 0.5, float64(v[2]) + 0.5}) {
		to[axis] = p.At[axis] + int32(math.Floor(c))
	}
	return to
}

// QuarterPose returns a placement with random mirrors and quarter turns.
func QuarterPose(r *rand.Rand, prefab *world.Prefab) world.Placement {
	p := world.Placement{Prefab: prefab, At: RandomPos(r, 12), Scale: 1}
	for axis := range 3 {
		p.Turn[axis], p.Mirror[axis] = float64(90*(r.IntN(9)-4)), r.IntN(2) == 0
	}
	return p
}

// FreePose returns a placement with any turn, and a scale from least to most.
func FreePose(r *rand.Rand, prefab *world.Prefab, least, most float64) world.Placement {
	p := QuarterPose(r, prefab)
	p.Scale = least + (most-least)*r.Float64()
	for axis := range 3 {
		if r.IntN(3) > 0 {
			p.Turn[axis] = 360 * r.Float64()
		}
	}
	return p
}

// room is the twin of ClearInside: it looks along each axis from each voxel.
func (v Voxels) room() Voxels {
	bounds, room := v.Bounds(), Voxels{}
	wallTowards := func(p, step world.Pos) bool {
		for p = p.Add(step); bounds.Contains(p); p = p.Add(step) {
			if v[p] != world.Air || room[p] != world.Air {
				return true
			}
		}
		return step[2] < 0
	}
	for range 3 {
		var found []world.Pos
		for p := range bounds.Positions {
			enclosed := 0
			for axis := range 3 {
				if wallTowards(p, Faces[2*axis]) && wallTowards(p, Faces[2*axis+1]) {
					enclosed++
				}
			}
			if enclosed >= 2 && v[p] == world.Air {
				found = append(found, p)
			}
		}
		for _, p := range found {
			room[p] = 1
		}
	}
	return room
}

// Stamp places a model a voxel at a time. That is exact for a [QuarterPose].
func (v Voxels) Stamp(model Voxels, p world.Placement) {
	if p.Mode == world.Replace {
		for from := range model.Bounds().Positions {
			delete(v, Lands(p, from))
		}
	}
	if p.ClearInside {
		for from := range model.room() {
			delete(v, Lands(p, from))
		}
	}
	for from, id := range model {
		if v[Lands(p, from)] = id; p.Mode == world.Carve {
			delete(v, Lands(p, from))
		}
	}
}
