package format

import "karst/world"

// A Transform is one of the 48 orientations of a cube, then a move. Axis i of
// the result is Sign[i] times axis From[i] of the input, plus Move[i].
type Transform struct {
	From [3]uint8
	Sign [3]int8
	Move [3]int64
}

// Identity changes nothing.
var Identity = Transform{From: [3]uint8{0, 1, 2}, Sign: [3]int8{1, 1, 1}}

// identityBits is the _r value of [Identity].
const identityBits = 4

// orientation unpacks an _r value.
func orientation(bits int64) (t Transform, valid bool) {
	first, second := uint8(bits&3), uint8(bits>>2&3)
	if bits < 0 || bits > 127 || first == 3 || second == 3 || first == second {
		return Identity, false
	}
	t.From = [3]uint8{first, second, 3 - first - second}
	for axis := range t.Sign {
		t.Sign[axis] = 1 - 2*int8(bits>>(4+axis)&1)
	}
	return t, true
}

// bits is the inverse of orientation.
func (t Transform) bits() int {
	bits := int(t.From[0] | t.From[1]<<2)
	for axis, sign := range t.Sign {
		if sign < 0 {
			bits |= 1 << (4 + axis)
		}
	}
	return bits
}

// MoveBy returns the transform that only moves.
func MoveBy(by world.Pos) Transform {
	t := Identity
	t.Move = [3]int64{int64(by[0]), int64(by[1]), int64(by[2])}
	return t
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() (back Transform) {
	for axis, from := range t.From {
		back.From[from], back.Sign[from], back.Move[from] = uint8(axis), t.Sign[axis], -int64(t.Sign[axis])*t.Move[axis]
	}
	return back
}

// After returns the transform that does inner and then t.
func (t Transform) After(inner Transform) (both Transform) {
	for axis, from := range t.From {
		both.From[axis] = inner.From[from]
		both.Sign[axis] = t.Sign[axis] * inner.Sign[from]
		both.Move[axis] = t.Move[axis] + int64(t.Sign[axis])*inner.Move[from]
	}
	return both
}

// Box returns the cells that a model covers, or false if they leave the world.
//
// A model turns about the corner between cells at half its size, rounded down.
// So along a mirrored axis the larger half of an odd size lies below the pivot.
func (t Transform) Box(size world.Pos) (box world.Box, inside bool) {
	for axis, from := range t.From {
		edge := int64(size[from])
		low := t.Move[axis] - edge/2
		if t.Sign[axis] < 0 {
			low -= edge % 2
		}
		if low < -world.Limit || low+edge > world.Limit {
			return world.Box{}, false
		}
		box.Min[axis], box.Max[axis] = int32(low), int32(low+edge)
	}
	return box, true
}
