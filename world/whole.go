package world

// wall is the voxels of rock that are kept about what was made, so that a cave stays closed.
const wall = 4

// made returns the box about the visible edits, tunnels, placed prefabs and generators that have an end.
func (w *World) made() Box {
	box := w.Edited()
	for _, l := range w.visibleLayers() {
		if l.Generator == nil {
			continue
		}
		if extent, bounded := Extent(l.Generator); bounded {
			box = box.Union(extent)
		}
	}
	return box
}

func walled(b Box) Box {
	if b.Empty() {
		return Box{}
	}
	return b.Grow(wall).Intersect(Everywhere)
}

// Made returns the box about all that the user has made and shows, with a wall of a few voxels to spare.
func (w *World) Made() Box { return walled(w.made()) }

// Whole returns what is exported and counted when no region is given. That is [World.Region] and, in
// an endless world, [World.Made] too if the home region would cut any of it off. Its cost follows the edits.
func (w *World) Whole() Box {
	if w.Endless() {
		if made := w.made(); !made.Empty() && w.Home.Covers(made) != All {
			return w.Home.Union(walled(made))
		}
	}
	return w.Region()
}

// Exceeds reports whether over most chunks of a region may have voxels. It makes none.
func (v View) Exceeds(region Box, most int) bool {
	if size := region.Coarsen(ChunkShift).Size(); float64(size[0])*float64(size[1])*float64(size[2]) <= float64(most) {
		return false
	}
	for range v.Keys(region, 0) {
		if most--; most < 0 {
			return true
		}
	}
	return false
}
