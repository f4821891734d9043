package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// A Wall runs along u from a frame's origin. Its outer face is on the right.
type Wall struct {
	Length, Height, Thickness int
	Footing                   int // how far it goes below the origin
	Battlements, Buttresses   bool
}

// The parts of a battlement, above the walk.
const (
	parapetHeight = 7
	merlonHeight  = 14
	corbelDrop    = 9
	overhang      = 4
)

// ButtressSpacing is the least distance between a wall's buttresses.
const ButtressSpacing = 70

// Wall builds a wall. One with battlements has a walk on top, at its height.
func (m *Mason) Wall(f csg.Frame, w Wall) {
	outer, inner := -w.Thickness/2, (w.Thickness-1)/2
	bond := m.Straight(f)
	stone, plinth := m.Coursed(bond, f.At(0, 0, 0).Z), w.Height/5
	m.Relief(csg.Minus(f.Box(0, w.Length, outer-1, inner+1, 0, w.Height-2), f.Box(0, w.Length, outer, inner, 0, w.Height)), bond, stone)
	m.Add(f.Loft(-w.Footing, w.Height-1, func(h int) (int, int, int, int) {
		return 0, w.Length, outer - fixed.Clamp((plinth-h+3)/4, 0, plinth/2), inner
	}), stone)
	if w.Height >= 30 {
		m.Add(f.Box(0, w.Length, outer-1, outer, plinth, plinth+1), m.Dressed())
	}
	if w.Buttresses {
		bays := max(w.Length/ButtressSpacing, 1)
		for i := range bays {
			m.Buttress(f.Move((2*i+1)*w.Length/(2*bays), outer, 0).Turn(-90), fixed.Clamp(w.Height/16, 1, 6), max(w.Height/5, 3), w.Height*3/4, w.Footing)
		}
	}
	if !w.Battlements {
		m.Add(f.Box(0, w.Length, outer-1, inner+1, w.Height-2, w.Height-1), m.Dressed())
		return
	}
	m.Add(f.Box(0, w.Length, outer, inner, w.Height-1, w.Height-1), m.Paved(f))
	m.Battlement(f.Move(0, outer, w.Height), w.Length, min(w.Height/2, corbelDrop))
}

// Buttress builds a pier that stands out from a face along u, and steps back twice as it rises.
func (m *Mason) Buttress(f csg.Frame, half, depth, height, footing int) {
	reach := func(w int) int { return min(depth, max(depth*2/3, depth+height*2/5-w), height-w) }
	m.Add(f.Loft(-footing, height, func(w int) (int, int, int, int) { return 0, reach(w), -half, half }), m.Coursed(m.Straight(f), f.At(0, 0, 0).Z))
	m.Add(f.Loft(0, height, func(w int) (int, int, int, int) { return reach(w+1) + 1, reach(w), -half, half }), m.Dressed())
}

// Battlement builds a parapet on corbels, with slots to drop things through. The
// frame's origin is on the wall's outer voxel, at the height of the walk.
func (m *Mason) Battlement(f csg.Frame, length, drop int) {
	stone, dressed := m.Coursed(m.Straight(f), f.At(0, 0, -100).Z), m.Dressed()
	corbels := max(length/6, 1)
	for i := range corbels + 1 {
		u := i * (length - 1) / corbels
		m.Add(f.Loft(-drop, -1, func(w int) (int, int, int, int) { return u, u + 1, -min((w+drop)/2+1, overhang), 0 }), dressed)
	}
	m.Add(f.Box(0, length, -overhang, -2, -1, parapetHeight-1), stone)
	m.Add(f.Box(0, length, -overhang, -2, -2, -1), dressed)
	merlons := max((length+6)/15, 1)
	for i := range merlons {
		u0, u1 := i*(length+6)/merlons, (i+1)*(length+6)/merlons-6
		merlon := f.Box(u0, u1, -overhang, -2, parapetHeight, merlonHeight-2)
		if i%2 == 1 {
			merlon = csg.Minus(merlon, f.Box((u0+u1)/2, (u0+u1)/2, -overhang-1, 0, parapetHeight, merlonHeight-4))
		}
		m.Add(merlon, stone)
		m.Add(f.Box(u0, u1, -overhang-1, -2, merlonHeight-1, merlonHeight-1), dressed)
	}
}
