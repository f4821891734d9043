package world

// Op is what an edit does to the voxels of its shape.
type Op uint8

// The operations.
const (
	Add   Op = iota // make them solid, of the material
	Erase           // make them air
	Paint           // give the material to those that are solid
)

// An Edit is an operation on a shape. It is applied once and stored as its
// result, so an edit's cost does not depend on those before it.
type Edit struct {
	Op       Op
	Shape    Shape
	Material MaterialID
}

// Apply returns the sculpt after an edit: s itself if nothing changed.
func (s Sculpt) Apply(e Edit) Sculpt { return s.apply(e, true) }

// apply is told whether there are layers beneath. With none, holes and paint
// need no record beyond their effect on the sculpt's own voxels.
func (s Sculpt) apply(e Edit, beneath bool) Sculpt {
	if e.Material == Air {
		e.Op = Erase
	}
	return s.update(e.Shape, func(key ChunkKey, n *node) *node {
		if n == nil && !beneath && e.Op != Add {
			return nil
		}
		before := *n.patch()
		if after := e.onPatch(key, before, beneath); after != before {
			return newLeaf(after)
		}
		return n
	})
}

func (e Edit) onPatch(key ChunkKey, p Patch, beneath bool) Patch {
	box := key.Box()
	if e.Op != Paint && e.Shape.Covers(box) == All {
		switch {
		case e.Op == Add:
			return Patch{Solid: UniformChunk(e.Material)}
		case beneath:
			return Patch{Carved: UniformChunk(Mark)}
		}
		return Patch{}
	}
	shape, edit := narrow(e.Shape, box), p.edit()
	for brick := range shape.Bounds().Intersect(box).Coarsen(BrickShift).Positions {
		corner := brick.Shl(BrickShift)
		m := FullMask
		switch shape.Covers(Cube(corner, BrickSize)) {
		case None:
			continue
		case Some:
			m = shape.Mask(corner)
		}
		switch i := BrickIndex(corner); e.Op {
		case Add:
			edit.add(i, FillBrick(&m, e.Material))
		case Erase:
			edit.carve(i, &m, beneath)
		case Paint:
			edit.paint(i, FillBrick(&m, e.Material), beneath)
		}
	}
	return edit.patch()
}
