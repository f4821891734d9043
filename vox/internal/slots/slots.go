// Package slots fits a world's materials into the 255 indices of a .vox palette.
//
// Past 255, materials that look the same share an index first. The rest are clustered by colour in Oklab and by their other
// values, weighted by their voxels, and each cluster is written as its most central member.
package slots

import (
	"cmp"
	"slices"

	"karst/vox/internal/format"
	"karst/world"
)

// Count is the number of indices that voxels can have.
const Count = 255

// A Move is a material that did not get the index it came in with.
type Move struct {
	Material world.MaterialID
	From, To uint8
}

// An Assignment says what each material is written as.
type Assignment struct {
	Palette format.Palette
	IndexOf []uint8 // by material id; 0 for one with no voxels
	SeatOf  []uint8 // the same, with those that have no voxels but found room
	Moves   []Move

	Looks        int     // that differ among the materials in use; over Count, some were merged
	MergedVoxels int64   // that look otherwise than they did
	WorstChange  float64 // the largest distance in Oklab from a colour to its stand-in; black to white is 1
}

// A group is materials that will share an index.
type group struct {
	material world.Material // the one that is written
	members  []world.MaterialID
	voxels   int64
}

// Assign gives an index to each material with voxels, whose counts are indexed by id.
//
// A material keeps its Slot. Of two that want one, that with more voxels keeps it
// and the other takes the nearest free index. Materials with no voxels fill what is left.
func Assign(table world.Materials, voxels []int64) Assignment {
	a := Assignment{Palette: format.DefaultPalette(), IndexOf: make([]uint8, len(voxels))}
	groups := shareLooks(usedGroups(table, voxels))
	looks := map[format.Look]bool{}
	for _, g := range groups {
		looks[format.LookOf(g.material)] = true
	}
	if a.Looks = len(looks); len(groups) > Count {
		groups = merge(groups, Count)
	}
	slices.SortStableFunc(groups, func(g, h group) int { return cmp.Compare(h.voxels, g.voxels) })

	var taken, reserved [Count + 1]bool
	for _, m := range table {
		reserved[m.Slot] = true
	}
	give := func(m world.Material, index uint8) {
		m.Slot = index
		a.Palette[index], taken[index] = m, true
	}
	seat := func(g group, index uint8) {
		give(g.material, index)
		for _, id := range g.members {
			a.IndexOf[id] = index
		}
	}
	taken[0] = true
	var waiting []group
	for _, g := range groups {
		if taken[g.material.Slot] {
			waiting = append(waiting, g)
		} else {
			seat(g, g.material.Slot)
		}
	}
	// Those that lost a slot choose first. The rest go by id, so that an export
	// after a small edit has the same indices as the one before.
	slices.SortStableFunc(waiting, func(g, h group) int {
		return cmp.Or(cmp.Compare(h.material.Slot, g.material.Slot), cmp.Compare(g.members[0], h.members[0]))
	})
	for _, g := range waiting {
		seat(g, freeIndex(g.material.Slot, &taken, &reserved))
	}
	a.SeatOf = slices.Clone(a.IndexOf)
	for id := 1; id < len(table); id++ {
		if m := table[id]; voxels[id] == 0 && !taken[m.Slot] && !m.Runs() {
			a.SeatOf[id] = m.Slot
			give(m, m.Slot)
		}
	}
	for id := 1; id < len(table) && slices.Contains(taken[:], false); id++ {
		if m := table[id]; voxels[id] == 0 && m.Slot == 0 && !m.Runs() {
			a.SeatOf[id] = freeIndex(0, &taken, &reserved)
			give(m, a.SeatOf[id])
		}
	}
	a.audit(table, voxels)
	return a
}

// usedGroups joins the materials that are alike in look, slot, traits, substance, block, texture and sound.
func usedGroups(table world.Materials, voxels []int64) (groups []group) {
	type key struct {
		look      format.Look
		slot      uint8
		traits    world.Traits
		substance world.Substance
		block     string
		texture   world.Texture
		sway      world.Sway
		sound     world.Sound
	}
	places := map[key]int{}
	for id, n := range voxels {
		if n == 0 {
			continue
		}
		m := table.At(world.MaterialID(id)).Still()
		k := key{format.LookOf(m), m.Slot, m.Traits, m.Substance, m.Block, m.Texture, m.Sway, m.Sound}
		if _, seen := places[k]; !seen {
			places[k], groups = len(groups), append(groups, group{material: m})
		}
		groups[places[k]].absorb(group{members: []world.MaterialID{world.MaterialID(id)}, voxels: n})
	}
	return groups
}

func (g *group) absorb(h group) {
	g.members, g.voxels = append(g.members, h.members...), g.voxels+h.voxels
}

// shareLooks joins groups that look the same until the rest fit. That loses an
// index but no appearance, so it comes before merging, and those with no slot go first.
func shareLooks(groups []group) (kept []group) {
	excess := len(groups) - Count
	if excess <= 0 {
		return groups
	}
	slices.SortStableFunc(groups, func(g, h group) int {
		return cmp.Or(cmp.Compare(min(h.material.Slot, 1), min(g.material.Slot, 1)), cmp.Compare(h.voxels, g.voxels))
	})
	first := map[format.Look]int{}
	for i, g := range slices.Backward(groups) {
		first[format.LookOf(g.material)] = i
	}
	for i := len(groups) - 1; i >= 0; i-- {
		if twin := first[format.LookOf(groups[i].material)]; twin < i && excess > 0 {
			groups[twin].absorb(groups[i])
			excess--
		} else {
			kept = append(kept, groups[i])
		}
	}
	slices.Reverse(kept)
	return kept
}

// freeIndex returns the free index nearest to wanted. Teardown gives a physical
// material to whole rows of eight, so one in the same row comes first. With no
// wish it returns the lowest that no material of the world came in with.
func freeIndex(wanted uint8, taken, reserved *[Count + 1]bool) (best uint8) {
	least := 2 * len(taken)
	for index := 1; index <= Count; index++ {
		cost := max(index-int(wanted), int(wanted)-index)
		if wanted == 0 && reserved[index] || wanted != 0 && (index-1)/8 != int(wanted-1)/8 {
			cost += len(taken)
		}
		if !taken[index] && cost < least {
			best, least = uint8(index), cost
		}
	}
	return best
}

func (a *Assignment) audit(table world.Materials, voxels []int64) {
	for id, n := range voxels {
		if n == 0 {
			continue
		}
		m, index := table.At(world.MaterialID(id)), a.IndexOf[id]
		if written := a.Palette[index]; format.LookOf(written) != format.LookOf(m) {
			a.MergedVoxels += n
			a.WorstChange = max(a.WorstChange, colourDistance(m, written))
		}
		if m.Slot != 0 && m.Slot != index {
			a.Moves = append(a.Moves, Move{world.MaterialID(id), m.Slot, index})
		}
	}
}
