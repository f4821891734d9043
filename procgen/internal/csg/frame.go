package csg

import "karst/procgen/internal/fixed"

// A Frame measures along a direction in plan (u), to the left of it (v) and up (w), in voxels.
type Frame struct {
	anchor fixed.Vec
	dx, dy int // the direction of u
	u, v   int // the origin, from the anchor; it is kept apart so that moving rounds nothing
}

// Facing returns the frame at a voxel whose u points so many degrees from +X towards +Y.
func Facing(origin fixed.Vec, degrees int) Frame {
	return Frame{anchor: origin, dx: fixed.Cos(degrees), dy: fixed.Sin(degrees)}
}

// Between returns the frame at from whose u points at to, and how far that is in plan.
func Between(from, to fixed.Vec) (f Frame, length int) {
	f = Facing(from, 0)
	if d := (fixed.Vec{X: to.X - from.X, Y: to.Y - from.Y}); d != (fixed.Vec{}) {
		long := fixed.Sqrt(d.Dot(d) << 24)
		f.dx, f.dy = d.X<<(fixed.Shift+12)/long, d.Y<<(fixed.Shift+12)/long
	}
	return f, f.Local(to).X
}

// Move returns the frame with its origin at a place in f.
func (f Frame) Move(u, v, w int) Frame {
	f.u, f.v, f.anchor.Z = f.u+u, f.v+v, f.anchor.Z+w
	return f
}

// Turn returns the frame turned to the left about its origin.
func (f Frame) Turn(degrees int) Frame {
	if degrees%90 == 0 {
		for range degrees / 90 & 3 {
			f.dx, f.dy, f.u, f.v = -f.dy, f.dx, f.v, -f.u
		}
		return f
	}
	cos, sin := fixed.Cos(degrees), fixed.Sin(degrees)
	return Frame{anchor: f.At(0, 0, 0), dx: (f.dx*cos - f.dy*sin) >> fixed.Shift, dy: (f.dx*sin + f.dy*cos) >> fixed.Shift}
}

const half = fixed.One / 2

// At returns the voxel nearest to a place in the frame.
func (f Frame) At(u, v, w int) fixed.Vec {
	u, v = u+f.u, v+f.v
	return f.anchor.Add(fixed.Vec{X: (u*f.dx - v*f.dy + half) >> fixed.Shift, Y: (u*f.dy + v*f.dx + half) >> fixed.Shift, Z: w})
}

// Local returns a voxel's u, v and w.
func (f *Frame) Local(p fixed.Vec) fixed.Vec {
	p = p.Sub(f.anchor)
	return fixed.Vec{X: (p.X*f.dx+p.Y*f.dy+half)>>fixed.Shift - f.u, Y: (p.Y*f.dx-p.X*f.dy+half)>>fixed.Shift - f.v, Z: p.Z}
}

// Bearing returns the angle of x, y from +X towards +Y, where One is a whole turn, to a quarter of a degree.
func Bearing(x, y int) int {
	ax, ay := fixed.Abs(x), fixed.Abs(y)
	t := min(ax, ay) << fixed.Shift / max(ax, ay, 1)
	angle := t * (fixed.One/8 + 2847*(fixed.One-t)>>fixed.Shift) >> fixed.Shift
	if ay > ax {
		angle = fixed.One/4 - angle
	}
	if x < 0 {
		angle = fixed.One/2 - angle
	}
	if y < 0 {
		angle = -angle
	}
	return angle & (fixed.One - 1)
}
