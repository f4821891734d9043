package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// A Pick is what lies under the cursor.
type Pick struct {
	world.Hit
	Point  mgl64.Vec3
	Ground bool // no voxel is there: this is the plane Z = 0, which a world with an end is built on
	Far    bool // this is a globe's land, too far off for its voxels to be looked at
}

// endlessReach is how far picks go in an endless world, in voxels. It bounds
// the chunks that one may have to generate.
const endlessReach = 3 * world.DefaultDetail

// groundReach is how far away the ground plane can be picked, in voxels.
const groundReach = 4000

// PickAt returns what a point of the picture shows, exactly, whether or not its chunks are in memory.
// What is far off on a globe is its land, as the generator gives that.
func PickAt(v world.View, lens render.Lens, sight world.Sight, x, y float64) (Pick, bool) {
	from, dir, reach, endless := lens.Origin(x, y), lens.Direction(x, y), float32(world.MaxWalk), v.World.Endless()
	if g := v.World.Globe(); g.Round() {
		return pickOnGlobe(v, g, Sightline{from, dir}, sight)
	}
	if endless {
		reach = endlessReach
	}
	if hit, ok := v.See(world.NewRay(from, dir), reach, sight); ok {
		return Pick{Hit: hit, Point: from.Add(dir.Mul(float64(hit.Distance)))}, true
	}
	distance := -from[2] / dir[2]
	if endless || from[2] <= 0 || !(distance > 0 && distance < groundReach) {
		return Pick{}, false
	}
	p := from.Add(dir.Mul(distance))
	cell := world.Pos{int32(math.Floor(p[0])), int32(math.Floor(p[1])), -1}
	return Pick{world.Hit{Cell: cell, Normal: world.Pos{0, 0, 1}, Distance: float32(distance)}, p, true, false}, true
}

// RayFrom returns the ray that leaves a picked face along its normal.
func RayFrom(p Pick) world.Ray {
	r := world.Ray{Cell: p.Cell.Add(p.Normal)}
	for axis, n := range p.Normal {
		r.Frac[axis], r.Dir[axis] = float32(mgl64.Clamp(p.Point[axis]-float64(r.Cell[axis]), 0, 1)), float32(n)
	}
	return r
}
