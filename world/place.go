package world

import "math"

// A place is a node of a stream's octree. Only leaves are shown.
type place struct {
	key      ChunkKey
	parent   *place
	children *[8]place

	untouched bool // no layer reaches it, or no window does, so it is air at every level
	loaded    bool // its own chunk has been made
	held      bool // and is in the sink, not being air
	stale     bool // and is out of date
	wanted    bool // as last shown
	merging   bool // it is being loaded to replace its children
	dead      bool

	job               *ticket
	issued, delivered int // serial numbers of jobs
}

func (n *place) needsLoad() bool { return !n.untouched && (!n.loaded || n.stale) }

// mergeMargin is how much farther a place must be to merge than to split, so
// that an eye at the border does not do both in turn.
const mergeMargin = 1.15

// distance is from the eye to the nearest voxel of a chunk.
func (s *Stream[P]) distance(key ChunkKey) float64 {
	box, sum := key.Box(), 0.0
	for axis, e := range s.eye {
		d := float64(max(box.Min[axis]-e, e-box.Max[axis]+1, 0))
		sum += d * d
	}
	return math.Sqrt(sum)
}

// tooCoarse reports whether a level would be too coarse where key is.
func (s *Stream[P]) tooCoarse(level int, key ChunkKey, margin float64) bool {
	return level > 0 && s.distance(key) < margin*s.detail*float64(int(1)<<(level-1))
}

// staysSplit reports whether a place needs the children that it has.
func (s *Stream[P]) staysSplit(n *place) bool {
	return s.tooCoarse(n.key.Level, n.key, mergeMargin) || s.windows.tooWide(n.key)
}

// kinds reports whether a generator reaches a place, and whether an edit does. Neither does outside the windows.
func (s *Stream[P]) kinds(key ChunkKey) (generated, edited bool) {
	if !s.windows.reach().Overlaps(key.Box()) {
		return false, false
	}
	if key.Level > Shell(s.shells-1).Top() {
		return true, true // it is split whatever it holds, so no generator is asked about a level that it is never shown at
	}
	return s.world.kindsAt(key)
}

// untouched reports whether a place is air at every level.
func (s *Stream[P]) untouched(key ChunkKey) bool {
	generated, edited := s.kinds(key)
	return !generated && !edited
}

// open finds out what a new or changed leaf holds, and shows it. Where there is
// no generator it is loaded without waiting for a ray, since that is cheap.
func (s *Stream[P]) open(n *place) {
	generated, edited := s.kinds(n.key)
	switch n.untouched = !generated && !edited; {
	case n.untouched:
		s.cancel(n)
		s.unload(n)
	case s.windows.tooWide(n.key) || !generated && s.tooCoarse(n.key.Level, n.key, 1):
		s.split(n)
		return
	case !generated && n.needsLoad() && n.job == nil:
		s.enqueue(n, n.loaded)
	}
	s.show(n)
}

func (s *Stream[P]) split(n *place) {
	n.children = new([8]place)
	s.show(n)
	for i := range n.children {
		n.children[i] = place{key: n.key.Child(i), parent: n}
		s.open(&n.children[i])
	}
}

// descend returns the leaf that holds key, splitting those that are too coarse
// down to key's level. It returns nil if there is none at that level or above, unless a far shell shows the place whole.
func (s *Stream[P]) descend(key ChunkKey) *place {
	if !Everywhere.Overlaps(key.Box()) {
		return nil
	}
	n := s.roots[rootIndex(key)]
	for n.key.Level > key.Level {
		if n.children == nil {
			if n.untouched || !s.tooCoarse(n.key.Level, n.key, 1) {
				break
			}
			s.split(n)
		}
		n = n.childTowards(key)
	}
	if n.children != nil && !s.isCut(n) {
		return nil
	}
	return n
}

func (n *place) childTowards(key ChunkKey) *place {
	return &n.children[octantIndex(key.Ancestor(n.key.Level-1).Pos)]
}

// present shows every place at or under n.
func (s *Stream[P]) present(n *place) {
	s.show(n)
	if n.children != nil {
		for i := range n.children {
			s.present(&n.children[i])
		}
	}
}

// outdate notes that n's chunk has changed, whether it is loaded or on its way.
func (s *Stream[P]) outdate(n *place) {
	n.stale = n.loaded
	s.cancel(n)
}

// invalidate outdates the places over a changed level-0 chunk, and returns the
// leaf to load again, if any. One that no ray has wanted is returned only if eager.
func (s *Stream[P]) invalidate(key ChunkKey, eager bool) *place {
	if !s.windows.reach().Overlaps(key.Box()) {
		return nil
	}
	n := s.roots[rootIndex(key)]
	for ; n.children != nil; n = n.childTowards(key) {
		s.resweep = s.resweep || n.merging
		wasCurrent := !n.needsLoad()
		s.outdate(n)
		if wasCurrent {
			s.show(n)
		}
	}
	inUse := n.loaded || n.job != nil
	s.outdate(n)
	if n.untouched != s.untouched(n.key) {
		s.changes.Edited = s.changes.Edited.Union(key.Box())
		s.open(n)
	}
	if !eager && !inUse {
		return nil
	}
	return s.descend(key)
}

// refreshAll loads again every leaf at or under n that is in use.
func (s *Stream[P]) refreshAll(n *place) {
	inUse := n.loaded || n.job != nil
	s.outdate(n)
	s.resweep = true
	if n.children != nil {
		s.unload(n)
		s.show(n)
		for i := range n.children {
			s.refreshAll(&n.children[i])
		}
		return
	}
	s.changes.Edited = s.changes.Edited.Union(n.key.Box().Intersect(s.windows.reach()))
	if s.open(n); inUse && n.children == nil && n.job == nil && n.needsLoad() {
		s.enqueue(n, true)
	}
}

func (s *Stream[P]) cancel(n *place) {
	if n.job != nil {
		n.job.superseded.Store(true)
		n.job = nil
	}
	s.endMerge(n)
}

func (s *Stream[P]) endMerge(n *place) {
	if n.merging {
		n.merging = false
		s.merging--
	}
}

func (s *Stream[P]) unload(n *place) {
	if n.held {
		s.sink.Drop(n.key)
		s.resident--
	}
	n.loaded, n.held, n.stale = false, false, false
}

// collapse makes n a leaf. The caller shows it.
func (s *Stream[P]) collapse(n *place) {
	if n.children != nil {
		for i := range n.children {
			s.discard(&n.children[i])
		}
		n.children = nil
	}
}

func (s *Stream[P]) discard(n *place) {
	s.collapse(n)
	s.cancel(n)
	s.unload(n)
	n.dead = true
}

func (n *place) anyLoaded() bool {
	if n.children != nil {
		for i := range n.children {
			if n.children[i].anyLoaded() {
				return true
			}
		}
	}
	return n.loaded
}
