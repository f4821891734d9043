package world

// Mark is the material of the cells in [Patch.Carved].
const Mark MaterialID = 1

// A Patch is what one layer does to one chunk. No cell is in two of its grids,
// and a cell in none is untouched.
type Patch struct {
	Carved  *Chunk // becomes air; its cells are all Mark
	Solid   *Chunk // becomes this material
	Painted *Chunk // becomes this material where something solid lies beneath
}

// Empty reports whether the patch touches nothing.
func (p Patch) Empty() bool { return p == Patch{} }

// covers cheaply reports that nothing beneath the patch can show.
func (p Patch) covers() bool {
	carved, allCarved := p.Carved.Uniform()
	solid, allSolid := p.Solid.Uniform()
	return allCarved && carved != Air || allSolid && solid != Air
}

// Equal reports whether two patches do the same.
func (p Patch) Equal(q Patch) bool {
	return p.Carved.Equal(q.Carved) && p.Solid.Equal(q.Solid) && p.Painted.Equal(q.Painted)
}

// Over returns the chunk that results from laying p over under.
func (p Patch) Over(under *Chunk) *Chunk { return overlay{under, p}.result(overlay{}, nil) }

// Then returns one patch that does p and then q.
func (p Patch) Then(q Patch) Patch {
	if p.Empty() {
		return q
	}
	if q.Empty() {
		return p
	}
	e := p.edit()
	for i, b := range q.Carved.Bricks {
		e.carve(i, b.Solid(), true)
	}
	for i, b := range q.Solid.Bricks {
		e.add(i, b)
	}
	for i, b := range q.Painted.Bricks {
		e.paint(i, b, true)
	}
	return e.patch()
}

// Spliced returns p with the bricks that part touches, relative to the chunk, taken from fresh.
// Equal bricks keep their pointers, so that they are not composed, uploaded or saved again.
func (p Patch) Spliced(fresh Patch, part Box) Patch {
	return Patch{p.Carved.spliced(fresh.Carved, part), p.Solid.spliced(fresh.Solid, part), p.Painted.spliced(fresh.Painted, part)}
}

func (c *Chunk) spliced(fresh *Chunk, part Box) *Chunk {
	if c == fresh {
		return c
	}
	out := c.Edit()
	for at := range part.Coarsen(BrickShift).Positions {
		i := BrickIndex(at.Shl(BrickShift))
		if b := fresh.Brick(i); !b.Equal(c.Brick(i)) {
			out.Set(i, b)
		}
	}
	return out.Chunk()
}

func (p Patch) bytesBeyond(q Patch) int {
	return p.Carved.bytesBeyond(q.Carved) + p.Solid.bytesBeyond(q.Solid) + p.Painted.bytesBeyond(q.Painted)
}

// An overlay is a patch and what it lies on.
type overlay struct {
	under *Chunk
	Patch
}

func (o overlay) groups(i int) [4]*group {
	return [4]*group{o.under.group(i), o.Carved.group(i), o.Solid.group(i), o.Painted.group(i)}
}

// result composes o. Wherever its inputs are those of an earlier overlay it
// shares that one's outcome, so the cost and the change follow the edit.
func (o overlay) result(earlier overlay, outcome *Chunk) *Chunk {
	switch {
	case o.Empty():
		return o.under
	case o.under == nil:
		return o.Solid
	}
	out := outcome.Edit()
	for i := range 8 {
		now, then := o.groups(i), earlier.groups(i)
		if now == then {
			continue
		}
		if now == [4]*group{now[0]} {
			out.setGroup(i, now[0])
			continue
		}
		for j := range 64 {
			under, carved, solid, painted := now[0].brick(j), now[1].brick(j), now[2].brick(j), now[3].brick(j)
			if under == then[0].brick(j) && carved == then[1].brick(j) && solid == then[2].brick(j) && painted == then[3].brick(j) {
				continue
			}
			b := under
			if carved != nil {
				b = b.Without(&carved.solid)
			}
			if b = b.Under(painted.Within(b.Solid())).Under(solid); !b.Equal(out.Brick(i<<6 | j)) {
				out.Set(i<<6|j, b)
			}
		}
	}
	return out.Chunk()
}

// A patchEdit changes a patch brick by brick and keeps its grids apart.
type patchEdit struct{ carved, solid, painted Builder }

func (p Patch) edit() patchEdit { return patchEdit{p.Carved.Edit(), p.Solid.Edit(), p.Painted.Edit()} }

func (e *patchEdit) patch() Patch { return Patch{e.carved.Chunk(), e.solid.Chunk(), e.painted.Chunk()} }

func (b *Builder) remove(index int, m *Mask) { b.Set(index, b.Brick(index).Without(m)) }

// carve clears voxels. It records the hole only if there are layers beneath.
func (e *patchEdit) carve(i int, m *Mask, beneath bool) {
	e.solid.remove(i, m)
	e.painted.remove(i, m)
	if beneath {
		e.carved.Set(i, e.carved.Brick(i).Filled(m, Mark))
	}
}

func (e *patchEdit) add(i int, b *Brick) {
	e.carved.remove(i, b.Solid())
	e.painted.remove(i, b.Solid())
	e.solid.Set(i, e.solid.Brick(i).Under(b))
}

func (e *patchEdit) paint(i int, b *Brick, beneath bool) {
	solid := e.solid.Brick(i)
	e.solid.Set(i, solid.Under(b.Within(solid.Solid())))
	if beneath {
		e.painted.Set(i, e.painted.Brick(i).Under(b.Without(solid.Solid()).Without(e.carved.Brick(i).Solid())))
	}
}
