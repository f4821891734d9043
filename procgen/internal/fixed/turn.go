package fixed

// A Turn is a frame in plan: u runs at an angle from +X, and v to the left of it.
type Turn struct {
	Origin   Vec
	Degrees  int
	cos, sin int // in 1,024ths, which leaves room to divide by their norm anywhere in the world
}

// NewTurn returns the frame at an origin.
func NewTurn(origin Vec, degrees int) Turn {
	return Turn{origin, degrees, (Cos(degrees) + 32) >> 6, (Sin(degrees) + 32) >> 6}
}

// Local returns where a place lies in the frame.
func (t *Turn) Local(x, y int) (u, v int) {
	x, y = x-t.Origin.X, y-t.Origin.Y
	return (x*t.cos + y*t.sin) >> 10, (y*t.cos - x*t.sin) >> 10
}

// World is the inverse of [Turn.Local], to within two voxels.
func (t *Turn) World(u, v int) Vec {
	norm := t.cos*t.cos + t.sin*t.sin
	return t.Origin.Add(Vec{X: FloorDiv((u*t.cos-v*t.sin)<<10, norm), Y: FloorDiv((u*t.sin+v*t.cos)<<10, norm)})
}

// Apart returns the distance in plan between two places that are less than 2^26 voxels apart.
func Apart(a, b Vec) int { return Sqrt((a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y)) }

// Towards returns the place so many voxels from v on a level heading, in degrees.
func (v Vec) Towards(heading, distance int) Vec { return v.Add(Heading(heading, 0).Times(distance)) }

// Raised returns the place so many voxels above v.
func (v Vec) Raised(n int) Vec { return Vec{v.X, v.Y, v.Z + n} }
