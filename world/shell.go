package world

// MaxStreamLevel is the coarsest level of the near window: chunks 4,096 voxels wide.
const MaxStreamLevel = 6

// WindowChunks is the edge of a shell's window, in chunks of its top level. The near one is 65,536 voxels wide.
const WindowChunks = 16

// A Shell is one of the cubes about the eye that are streamed. The first is the near window, and each
// of the others is that again with cells 32 times as wide. A ray that leaves one goes on in the next.
type Shell int

// ShellLevels is how many levels coarser each shell is than the last. At the usual detail, a window's sides lie in that level of it.
const ShellLevels = 5

// MaxShells is so many that the last holds all of space.
const MaxShells = 4

// Base returns the shell's finest level.
func (k Shell) Base() int { return int(k) * ShellLevels }

// Top returns its coarsest.
func (k Shell) Top() int { return k.Base() + MaxStreamLevel }

// Shells returns how many it takes to show a world: all for a globe, and two for land
// that runs to a horizon, which then reach 917,504 voxels. It may generate a chunk.
func (w *World) Shells() int {
	const nearReach = (WindowChunks/2 - 1) * ChunkSize << MaxStreamLevel
	switch {
	case w.Globe().Round():
		return MaxShells
	case w.Endless():
		if w.Outdoors() {
			return 2
		}
	case w.Generated():
		for _, g := range w.generators() {
			if box, _ := Extent(g); max(box.Size()[0], box.Size()[1], box.Size()[2]) > nearReach {
				return 2
			}
		}
	}
	return 1
}

// Shells returns how many are in use, with the near window.
func (s *Stream[P]) Shells() int { return max(s.shells, 1) }

// farDetail is the detail, in voxels, under which a flat world's far shell gives its memory to the near one.
const farDetail = DefaultDetail / 8

// fitShells brings it back only with all the detail, so that the two never alternate. A globe cannot do without its shells.
func (s *Stream[P]) fitShells() {
	switch {
	case s.allShells == MaxShells || s.detail == s.wantedDetail:
		s.shells = s.allShells
	case s.detail < farDetail:
		s.shells = 1
	default:
		s.shells = min(s.shells, s.allShells)
	}
}

// windows has the box of each shell, in voxels. Those not in use are empty.
type windows [MaxShells]Box

// reach returns the widest.
func (w *windows) reach() Box {
	k := MaxShells - 1
	for k > 0 && w[k].Empty() {
		k--
	}
	return w[k]
}

// tooWide reports whether a place is coarser than some window that it overlaps can show.
func (w *windows) tooWide(key ChunkKey) bool {
	for k := Shell(0); k < MaxShells && key.Level > k.Top(); k++ {
		if w[k].Overlaps(key.Box()) {
			return true
		}
	}
	return false
}

// recentre keeps the eye at least seven of a window's top chunks from its sides.
func (s *Stream[P]) recentre() {
	was := s.windows
	for k := range Shell(MaxShells) {
		width := int32(ChunkSize) << k.Top()
		switch {
		case int(k) >= s.shells:
			if !was[k].Empty() {
				for i := range s.roots {
					s.sink.Show(k, s.roots[i].key, Showing{})
				}
			}
			s.windows[k] = Box{}
		case was[k].Empty() || !was[k].Grow(-(WindowChunks/2-1)*width).Contains(s.eye):
			corner := ChunkAt(s.eye.Offset(width/2), k.Top()).Pos.Offset(-WindowChunks / 2)
			s.windows[k] = Box{corner.Shl(ChunkShift + k.Top()), corner.Offset(WindowChunks).Shl(ChunkShift + k.Top())}
			s.sink.Recentre(k, corner)
		}
	}
	if s.windows != was {
		for i := range s.roots {
			s.reframe(s.roots[i], &was)
		}
	}
}

// reframe shows the places at or under n that have come into a window, and lets go of those that have left them all.
func (s *Stream[P]) reframe(n *place, was *windows) {
	box, entered := n.key.Box(), false
	for k, window := range s.windows {
		entered = entered || was[k].Covers(window.Intersect(box)) != All && window.Overlaps(box)
	}
	reach := s.windows.reach()
	switch left := was.reach().Overlaps(box) && reach.Covers(was.reach().Intersect(box)) != All; {
	case !entered && !left:
	case n.children == nil || !reach.Overlaps(box):
		s.collapse(n)
		s.open(n)
	default:
		s.show(n)
		for i := range n.children {
			s.reframe(&n.children[i], was)
		}
	}
}

// isCut reports whether a place is as fine as a far shell goes. That shell shows it whole, even if it has been split.
func (s *Stream[P]) isCut(n *place) bool {
	k := n.key.Level / ShellLevels
	return k > 0 && k < s.shells && n.key.Level%ShellLevels == 0
}

// show tells each shell what stands in a leaf, or in a place where that shell's detail ends.
func (s *Stream[P]) show(n *place) {
	if n.children != nil && !s.isCut(n) {
		return
	}
	source := n
	for source != nil && !source.loaded {
		source = source.parent
	}
	n.wanted = !n.untouched && (source != n || s.tooCoarse(n.key.Level, n.key, 1))
	for k := Shell(0); int(k) < s.shells && k.Base() <= n.key.Level; k++ {
		cut := k > 0 && k.Base() == n.key.Level
		if n.children != nil && !cut || !s.windows[k].Overlaps(n.key.Box()) {
			continue
		}
		showing := Showing{Wanted: n.wanted}
		if cut {
			showing.Wanted = n.needsLoad()
		}
		switch {
		case n.untouched:
		case source == nil || source.key.Level > k.Top():
			showing = Showing{Content: Unknown, Wanted: true}
		case source.held:
			showing.Content, showing.Source = Voxels, source.key
		}
		s.sink.Show(k, n.key, showing)
	}
}
