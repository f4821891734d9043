// Package carve turns tunnels into voxels. Walls depend on position and seed alone, so a point
// moved away and back leaves the same voxels. All functions are safe for concurrent use.
package carve

import (
	"cmp"
	"errors"
	"fmt"

	"karst/world"
)

// The limits of a tunnel.
const (
	MinRadius = 3   // voxels
	MaxRadius = 256 // voxels
	maxPoints = 1024
	// maxVolume bounds the voxels that carving one tunnel examines: about 20 km
	// at a radius of 25 voxels of 10 cm, or 300 m at the largest radius.
	maxVolume = 1 << 30
)

// ErrTooLarge is wrapped by the error for a tunnel of over 1,024 points, or too long for its radius.
var ErrTooLarge = errors.New("the tunnel is too large")

// Extent returns how far a profile's smooth walls are from the curve, in radii: to each side, up and down.
func Extent(profile world.Profile) (side, up, down float64) {
	s := sections[min(int(profile), len(sections)-1)]
	return s.width, s.height, cmp.Or(s.floor, s.height)
}

// Bounds returns a box around the passage at each point of a tunnel.
func Bounds(t world.Tunnel) (box world.Box) {
	const widest = 1.5 // radii from the curve to the furthest wall of any profile
	for _, p := range t.Points {
		box = box.Union(world.Cube(world.PosAt(p.At), 1).Grow(int32(widest * p.Radius)))
	}
	return box
}

// Touches reports whether a tunnel digs out a voxel.
func Touches(t world.Tunnel, voxel world.Pos) bool {
	if Check(t) != nil {
		return false
	}
	key, corner := world.ChunkAt(voxel, 0), voxel.Shr(blockShift).Shl(blockShift)
	j := job{near: []stretch{{passage: passageOf(t)}}}
	for i := range j.near[0].pieces {
		j.near[0].indices = append(j.near[0].indices, i)
	}
	for n := range j.stale {
		j.stale[n] = blockCorner(key.Pos, n) == corner
	}
	j.carve(key.Pos, nil)
	return j.carved.At(voxel) != world.Air
}

// Check refuses a tunnel that cannot be carved, before any work is spent on it.
func Check(t world.Tunnel) error {
	switch {
	case len(t.Points) == 0:
		return errors.New("a tunnel needs a point")
	case len(t.Points) > maxPoints:
		return fmt.Errorf("%w: it has over %d points; start another", ErrTooLarge, maxPoints)
	case int(t.Profile) >= len(sections):
		return fmt.Errorf("%v is not round, arch, canyon or flat floor", t.Profile)
	case !(t.Roughness >= 0 && t.Roughness <= 1):
		return fmt.Errorf("the roughness is %g, and must be from 0 to 1", t.Roughness)
	}
	volume := 0.0
	for i, p := range t.Points {
		if !(p.Radius >= MinRadius && p.Radius <= MaxRadius) {
			return fmt.Errorf("the radius is %g voxels, and must be from %d to %d", p.Radius, MinRadius, MaxRadius)
		}
		if !(vec(p.At).Len() < world.Limit/2) {
			return fmt.Errorf("the point %v is past the edge of the world; move it nearer the origin", p.At)
		}
		before := t.Points[max(i-1, 0)]
		girth := 1.2*(p.Radius+before.Radius)/2 + blockSize/2
		volume += 3.5 * girth * girth * vec(p.At).Sub(before.At).Len()
	}
	if volume > maxVolume {
		return fmt.Errorf("%w: it is too long for its radius; make it shorter or narrower, or start another", ErrTooLarge)
	}
	return nil
}
