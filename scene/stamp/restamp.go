package stamp

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"unsafe"

	"karst/world"
)

// Over lays a placement over a sculpt, which then holds its voxels.
func Over(s world.Sculpt, p world.Placement) (world.Sculpt, error) {
	st, err := New(p)
	if err != nil {
		return s, err
	}
	for chunk, part := range st.Chunks() {
		old := s.Patch(world.ChunkKey{Pos: chunk})
		if patch := old.Then(st.Patch(part)); patch != old {
			s = s.With(chunk, patch)
		}
	}
	return s, nil
}

// A Rank tells a copy from the others of its layer. A higher one is stamped over a lower one.
type Rank struct {
	Order int64
	Owner uint64
	Index int // among its owner's
}

func (r Rank) compare(o Rank) int {
	return cmp.Or(cmp.Compare(r.Order, o.Order), cmp.Compare(r.Owner, o.Owner), cmp.Compare(r.Index, o.Index))
}

// A Copy is one placement in a layer. One that [New] refuses stamps nothing.
type Copy struct {
	Rank
	placement world.Placement
	reach     world.Box
}

// NewCopy returns one, which never changes.
func NewCopy(r Rank, p world.Placement) *Copy { return &Copy{r, p, Reach(p)} }

// smallReach is the most chunks that a copy is listed in without finding out which of them its figure touches.
const smallReach = 64

// chunks is [Stamp.Chunks], but it spares a small copy the making of its figure, so that a project opens quickly.
func (c *Copy) chunks() map[world.Pos]world.Box {
	if c == nil {
		return nil
	}
	p, err := poseOf(c.placement)
	if size := c.reach.Coarsen(world.ChunkShift).Size(); err == nil && !p.direct() && volume(size) <= smallReach {
		parts := map[world.Pos]world.Box{}
		addParts(parts, c.reach)
		return parts
	}
	s, err := New(c.placement)
	if err != nil {
		return nil
	}
	return s.Chunks()
}

// A pile is the copies that reach one chunk, by rank. It makes that chunk's patch.
type pile struct {
	chunk  world.Pos
	copies []*Copy
}

func (p *pile) Make(part world.Box) (patch world.Patch) {
	part = part.Moved(p.chunk.Shl(world.ChunkShift))
	for _, c := range p.copies {
		if !c.reach.Overlaps(part) {
			continue
		}
		if s, err := New(c.placement); err == nil {
			patch = patch.Then(s.Patch(part))
		}
	}
	return patch
}

func (p *pile) Reach() (b world.Box) {
	for _, c := range p.copies {
		if c.placement.Mode != world.Carve {
			b = b.Union(c.reach.Intersect(world.ChunkKey{Pos: p.chunk}.Box()))
		}
	}
	return inChunk(p.chunk, b)
}

// Bytes counts one copy, as a change of one leaves the rest shared.
func (p *pile) Bytes() int {
	return int(unsafe.Sizeof(*p)+unsafe.Sizeof(Copy{})) + cap(p.copies)*int(unsafe.Sizeof(p))
}

// A Layer is a sculpt that is stamped from copies. Its chunks list the copies that reach them, in place of their voxels,
// so it is its own spatial index. A chunk that came some other way, from a file or from another layer, has no list to trust.
type Layer struct {
	world.Sculpt
	// Has reports whether a copy is one that the sculpt is stamped from.
	Has func(Rank) bool
}

func (l Layer) listOf(m world.Maker) ([]*Copy, bool) {
	p, listed := m.(*pile)
	if !listed || !l.Has(p.copies[0].Rank) {
		return nil, false
	}
	return p.copies, true
}

// Near returns the copies that may touch a box, by rank. It returns false if a chunk there has no list.
func (l Layer) Near(box world.Box) (near []Rank, known bool) {
	for m := range l.Makers(box) {
		copies, listed := l.listOf(m)
		if !listed {
			return nil, false
		}
		for _, c := range copies {
			if c.reach.Overlaps(box) {
				near = append(near, c.Rank)
			}
		}
	}
	slices.SortFunc(near, Rank.compare)
	return slices.Compact(near), true
}

// Listed reports whether the sculpt has something in it and no voxels of its own, so that its copies would give it again.
func (l Layer) Listed() (listed bool) {
	for m := range l.Makers(world.Everywhere) {
		_, listed = l.listOf(m)
		break
	}
	return listed && l.Made()
}

// An amendment is what becomes of one chunk.
type amendment struct {
	stale world.Box // whole bricks, in the world
	gone  []Rank
	come  []*Copy
}

type amendments map[world.Pos]*amendment

func (all amendments) at(chunk world.Pos, stale world.Box) *amendment {
	if all[chunk] == nil {
		all[chunk] = new(amendment)
	}
	a := all[chunk]
	a.stale = a.stale.Union(stale)
	return a
}

func (all amendments) replace(was, is *Copy, edits modelEdits) {
	if s, parts, ok := edits.between(was, is); ok {
		for chunk, part := range parts {
			a := all.at(chunk, part)
			if a.gone = append(a.gone, was.Rank); s.reaches(world.ChunkKey{Pos: chunk}.Box()) {
				a.come = append(a.come, is)
			}
		}
		return
	}
	for chunk, part := range was.chunks() {
		a := all.at(chunk, part)
		a.gone = append(a.gone, was.Rank)
	}
	for chunk, part := range is.chunks() {
		a := all.at(chunk, part)
		a.come = append(a.come, is)
	}
}

func (a *amendment) applied(old []*Copy) []*Copy {
	slices.SortFunc(a.gone, Rank.compare)
	copies := slices.DeleteFunc(slices.Concat(old, a.come)[:len(old)], func(c *Copy) bool {
		_, gone := slices.BinarySearchFunc(a.gone, c.Rank, Rank.compare)
		return gone
	})
	copies = append(copies, a.come...)
	slices.SortFunc(copies, func(a, b *Copy) int { return a.compare(b.Rank) })
	return copies
}

// Again returns the sculpt as all its copies would stamp it afresh, after some have changed. Each of those is given as
// it was and as it is, with nil for none. Only the chunks that they touch differ, and all is read only if one has no list.
func (l Layer) Again(ctx context.Context, changed [][2]*Copy, all iter.Seq[*Copy]) (world.Sculpt, error) {
	amended, edits := amendments{}, modelEdits{}
	for _, pair := range changed {
		if err := ctx.Err(); err != nil {
			return l.Sculpt, err
		}
		amended.replace(pair[0], pair[1], edits)
	}
	s, unlisted := l.Sculpt, amendments{}
	for chunk, a := range amended {
		key := world.ChunkKey{Pos: chunk}
		old, listed := []*Copy(nil), true
		for m := range l.Makers(key.Box()) {
			old, listed = l.listOf(m)
		}
		if listed {
			s = withPile(s, &pile{chunk, a.applied(old)}, a.stale)
		} else {
			unlisted[chunk] = &amendment{stale: a.stale}
		}
	}
	if len(unlisted) == 0 {
		return s, nil
	}
	s, err := unlisted.list(ctx, s, all)
	if err != nil {
		return l.Sculpt, err
	}
	return s, nil
}

func inChunk(chunk world.Pos, b world.Box) world.Box {
	return b.Moved(world.Pos{}.Sub(chunk.Shl(world.ChunkShift)))
}

func withPile(s world.Sculpt, p *pile, stale world.Box) world.Sculpt {
	if len(p.copies) == 0 {
		return s.With(p.chunk, world.Patch{})
	}
	return s.WithMaker(p.chunk, p, inChunk(p.chunk, stale))
}

// list stamps the stale part of chunks that have no list, and gives one to each whose other voxels follow from it too.
func (all amendments) list(ctx context.Context, s world.Sculpt, copies iter.Seq[*Copy]) (world.Sculpt, error) {
	var around world.Box
	for chunk := range all {
		around = around.Union(world.ChunkKey{Pos: chunk}.Box())
	}
	for c := range copies {
		if !c.reach.Overlaps(around) {
			continue
		}
		for chunk := range c.chunks() {
			if a := all[chunk]; a != nil {
				a.come = append(a.come, c)
			}
		}
	}
	for chunk, a := range all {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		p, old := &pile{chunk, a.come}, s.Patch(world.ChunkKey{Pos: chunk})
		fresh := p.Make(world.Cube(world.Pos{}, world.ChunkSize))
		switch spliced := old.Spliced(fresh, inChunk(chunk, a.stale)); {
		case spliced.Equal(fresh):
			s = withPile(s, p, a.stale)
		case spliced != old:
			s = s.With(chunk, spliced)
		}
	}
	return s, nil
}
