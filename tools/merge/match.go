package merge

import (
	"slices"

	"karst/scene"
	"karst/world"
)

// none is the index of a layer that a document lacks.
const none = -1

// sampled is how many chunks or objects of a layer are looked for in another version.
const sampled = 8

// matchLayers returns for each layer of a document its index in a later version, or none. A layer's id is given
// again once it is deleted, and a merge gives it another, so its contents count for more than its id does.
func matchLayers(old, now *scene.Document) []int {
	a, b := old.World.Layers, now.World.Layers
	at, taken := slices.Repeat([]int{none}, len(a)), make([]bool, len(b))
	byID, every := make(map[world.LayerID][]int, len(b)), make([]int, len(b))
	for j, l := range b {
		byID[l.ID], every[j] = append(byID[l.ID], j), j
	}
	pass := func(anywhere bool, fits func(a, b world.Layer) bool) {
		for i := range a {
			among := byID[a[i].ID]
			if anywhere {
				among = every
			}
			for _, j := range among {
				if at[i] == none && !taken[j] && a[i].Holds == b[j].Holds && fits(a[i], b[j]) {
					at[i], taken[j] = j, true
				}
			}
		}
	}
	continues := func(a, b world.Layer) bool {
		switch {
		case a.Holds != "":
			return holdsSome(old, a.ID, now, b.ID)
		case a.Generator != nil && b.Generator != nil:
			return a.Generator == b.Generator || withoutRoles(a.Generator) == withoutRoles(b.Generator)
		}
		return a.Plain() && b.Plain() && retained(a.Sculpt, b.Sculpt) >= 0.5
	}
	sameSort := func(a, b world.Layer) bool {
		return a.Generator == nil && b.Generator == nil || a.Generator != nil && b.Generator != nil && a.Generator.Spec().Name == b.Generator.Spec().Name
	}
	pass(false, continues)
	pass(true, continues)
	pass(false, func(a, b world.Layer) bool { return a.Name == b.Name && sameSort(a, b) })
	pass(true, func(a, b world.Layer) bool { return a.Name == b.Name && sameSort(a, b) })
	pass(false, func(a, b world.Layer) bool {
		if a.Generator != nil {
			return a.Name == b.Name || sameSort(a, b) // it may have been baked
		}
		return b.Generator == nil && (a.Sculpt.Empty() || retained(a.Sculpt, b.Sculpt) > 0) || b.Generator != nil && a.Name == b.Name
	})
	return at
}

func withoutRoles(g world.Generator) world.Fingerprint {
	spec := g.Spec()
	spec.Materials = nil
	return spec.Fingerprint()
}

// holdsSome reports whether a layer has one of the first few objects that another had, and that are still there.
func holdsSome(old *scene.Document, was world.LayerID, now *scene.Document, is world.LayerID) bool {
	tried := 0
	for o := range old.Objects.InLayer(was) {
		if later := now.Objects.Get(o.ID); later != nil {
			if tried++; later.Layer == is || tried == sampled {
				return later.Layer == is
			}
		}
	}
	return false
}

// sample returns the first few chunks of a sculpt.
func sample(s world.Sculpt) (chunks []world.Pos) {
	for chunk := range s.Chunks() {
		if chunks = append(chunks, chunk); len(chunks) == sampled {
			break
		}
	}
	return chunks
}

// retained estimates the share of a sculpt's holes, rock and paint that another has too, whatever their materials.
func retained(old, now world.Sculpt) float64 {
	chunks, share := sample(old), 0.0
	for _, chunk := range chunks {
		if !now.Touches(world.ChunkKey{Pos: chunk}) {
			continue
		} else if old.SameChunk(chunk, now) {
			share++
			continue
		}
		p, q, kept, all := patchAt(old, chunk), patchAt(now, chunk), 0, 0
		for _, grids := range [][2]*world.Chunk{{p.Carved, q.Carved}, {p.Solid, q.Solid}, {p.Painted, q.Painted}} {
			for i, b := range grids[0].Bricks {
				both := and(*b.Solid(), *grids[1].Brick(i).Solid())
				kept, all = kept+both.Count(), all+b.Solid().Count()
			}
		}
		share += float64(kept) / float64(max(all, 1))
	}
	return share / float64(max(len(chunks), 1))
}

// rising marks a longest run of indexes that rises, and never marks none. Those that it leaves out are the ones that were moved.
func rising(indexes []int) []bool {
	var ends []int // for each length, the place of the lowest index that ends a run of it
	before, marked := make([]int, len(indexes)), make([]bool, len(indexes))
	for i, index := range indexes {
		if index == none {
			continue
		}
		length, _ := slices.BinarySearchFunc(ends, index, func(end, index int) int { return indexes[end] - index })
		if before[i] = none; length > 0 {
			before[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i != none; i = before[i] {
			marked[i] = true
		}
	}
	return marked
}
