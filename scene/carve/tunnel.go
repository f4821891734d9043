// Package carve turns tunnels into voxels. Walls depend on position and seed alone, so a point
// moved away and back leaves the same voxels. All functions are safe for concurrent use.
package carve

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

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
	if profile == world.Channel {
		return 1, 0, 0
	}
	s := sections[min(int(profile), len(sections)-1)]
	return s.width, s.height, cmp.Or(s.floor, s.height)
}

// Floor returns the place on the floor under a point of a tunnel in a flat world.
func Floor(p world.TunnelPoint, profile world.Profile) mgl64.Vec3 {
	return FloorOf(world.Tunnel{Profile: profile}, p)
}

// FloorOf is [Floor] for a tunnel in any world.
func FloorOf(t world.Tunnel, p world.TunnelPoint) mgl64.Vec3 {
	_, _, down := Extent(t.Profile)
	return vec(p.At).Sub(t.Up(p.At).Mul(down * p.Radius))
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
	if t.Pin != nil {
		p := pinnedOf(t)
		t, voxel = p.home, p.by.Source(voxel)
	}
	j := job{near: []stretch{wholeOf(passageOf(t))}}
	return j.cutLoose(voxel.Shr(blockShift).Shl(blockShift)).air.has(voxel)
}

func wholeOf(p *passage) stretch {
	s := stretch{passage: p}
	for i := range p.pieces {
		s.indices = append(s.indices, i)
	}
	return s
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
	case t.Coat.Depth < 0 || t.Coat.Depth > MaxCoatDepth:
		return fmt.Errorf("the coat is %d voxels deep, and can be up to %d", t.Coat.Depth, MaxCoatDepth)
	case t.Pin != nil:
		if err := checkPin(t); err != nil {
			return err
		}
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
