package csg

import (
	"iter"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A Role is an index into a drawing's materials. Role 0 is air.
type Role uint8

// A Paint says what a shape is made of.
type Paint struct {
	Core Role // of voxels that cannot be seen, so that buried bricks are uniform
	// Face, if set, gives the role of a voxel that can be seen. Top says that its upper side can.
	// At coarse levels it is asked of a cell's middle, which may lie outside the shape.
	Face  func(p fixed.Vec, top bool) Role
	Clear bool // what lies behind it can be seen
}

// Plain returns the paint that is of one role throughout.
func Plain(r Role) Paint { return Paint{Core: r} }

type step struct {
	box      fixed.Box
	shape    Shape
	paint    Paint
	coarsest int // the last level that shows it
}

// A Drawing is solids and cuts, of which the later prevail. Once drawn it is safe for concurrent use.
type Drawing struct {
	Materials []world.MaterialID // by role
	steps     []step
	runs      []fixed.Box // about each runLength steps, which mostly lie together
}

const runLength = 32

const everyLevel = 64

// Add fills a shape.
func (d *Drawing) Add(s Shape, p Paint) { d.Detail(everyLevel, s, p) }

// Detail fills a shape that levels past coarsest leave out, because a whole cell would overstate it.
func (d *Drawing) Detail(coarsest int, s Shape, p Paint) {
	d.add(step{s.Bounds(), s, p, coarsest})
}

func (d *Drawing) add(s step) {
	run := len(d.steps) / runLength
	if run == len(d.runs) {
		d.runs = append(d.runs, s.box)
	}
	d.steps, d.runs[run] = append(d.steps, s), d.runs[run].Union(s.box)
}

// reaching yields the steps that may have a voxel in a box, last first.
func (d *Drawing) reaching(b *fixed.Box) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		for run := len(d.runs) - 1; run >= 0; run-- {
			if !d.runs[run].Overlaps(b) {
				continue
			}
			for i := min((run+1)*runLength, len(d.steps)) - 1; i >= run*runLength; i-- {
				if s := &d.steps[i]; s.reaches(b) && !yield(s) {
					return
				}
			}
		}
	}
}

// Cut clears a shape, of earlier steps and of the layers beneath.
func (d *Drawing) Cut(s Shape) { d.Add(s, Paint{}) }

// Bounds returns a box about every step.
func (d *Drawing) Bounds() fixed.Box {
	box := d.steps[0].box
	for i := range d.steps {
		box = box.Union(d.steps[i].box)
	}
	return box
}

func (s *step) reaches(b *fixed.Box) bool {
	if !s.box.Overlaps(b) {
		return false
	}
	stratum, ok := s.shape.(*Stratum)
	return !ok || stratum.reaches(b)
}

// Untouched implements [world.Generator].
func (d *Drawing) Untouched(key world.ChunkKey) bool {
	f := raster.FrameOf(key)
	for range d.reaching(&f.Box) {
		return false
	}
	return true
}

// Near returns the drawing without the steps that have no bearing on a box.
func (d *Drawing) Near(b fixed.Box) *Drawing {
	near := &Drawing{Materials: d.Materials}
	b = b.Grow(1)
	for _, s := range d.steps {
		if s.reaches(&b) {
			near.add(s)
		}
	}
	return near
}

func (d *Drawing) paintAt(p fixed.Vec) *Paint {
	voxel := fixed.Box{Min: p, Max: p}
	for i := len(d.steps) - 1; i >= 0; i-- {
		if s := &d.steps[i]; s.box.Overlaps(&voxel) && s.shape.Has(p) {
			return &s.paint
		}
	}
	return nil
}

// At works out one voxel from the shapes' definitions. It is the plain twin of [Drawing.Generate].
func (d *Drawing) At(p fixed.Vec) world.MaterialID {
	paint := d.paintAt(p)
	if paint == nil {
		return world.Air
	}
	if paint.Face != nil {
		for i, side := range [...]fixed.Vec{{Z: 1}, {Z: -1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if next := d.paintAt(p.Add(side)); next == nil || next.Core == 0 || next.Clear {
				return d.Materials[paint.Face(p, i == 0)]
			}
		}
	}
	return d.Materials[paint.Core]
}
