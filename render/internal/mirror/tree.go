package mirror

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"karst/world"
)

// The light table is rows of four words, in three parts: a record for each lit chunk,
// four rows for each lamp, and a binary tree over both. A node is two rows, one for
// each branch: the centre and radius of a ball around it in 16 bits each, its power,
// and a link. A link is the row of a node or, with linkLeaf, of a record or a lamp.
type row [4]uint32

const (
	linkLeaf = 1 << 31
	linkLamp = 1 << 30

	lampRows = 4
	lampBase = maxLitChunks
	nodeBase = lampBase + lampRows*world.MaxLamps
)

// A branch is a leaf or a subtree, in voxels of the window.
type branch struct {
	bounds bounds
	power  float32 // intensity: the irradiance that it gives a voxel away, on average
	link   uint32
}

// A leaf is a branch with its place along a Z-order curve, which keeps neighbours together.
type leaf struct {
	order uint64
	branch
}

func newLeaf(b branch) leaf {
	centre, _ := b.bounds.ball()
	return leaf{spread(centre[0]) | spread(centre[1])<<1 | spread(centre[2])<<2, b}
}

// spread puts two zeros after each of a coordinate's 16 bits.
func spread(coordinate float32) uint64 {
	v := uint64(min(max(coordinate, 0), 0xffff))
	v = (v | v<<16) & 0x0000ff0000ff
	v = (v | v<<8) & 0x00f00f00f00f
	v = (v | v<<4) & 0x0c30c30c30c3
	return (v | v<<2) & 0x249249249249
}

func (l leaf) compare(o leaf) int {
	if l.order != o.order {
		return cmp.Compare(l.order, o.order)
	}
	return cmp.Compare(l.link, o.link)
}

// A tree keeps its leaves in order, and its nodes with each before its branches. So a subtree
// whose leaves are the same as in the last build, and in the same places, is right as it is.
type tree struct {
	leaves   []leaf
	nodes    []row
	built    []leaf    // as of the last build
	subtrees []subtree // one for each node
	changed  []int     // the leaves that differ from those built, and that join has yet to reach
	room     []int     // for changed
}

// A subtree is a node's run of leaves, and what they come to.
type subtree struct {
	from, to int
	branch
}

// add merges leaves in, moving each of the others once at most. It sorts them.
func (t *tree) add(added ...leaf) {
	slices.SortFunc(added, leaf.compare)
	end := len(t.leaves)
	t.leaves = append(t.leaves, added...)
	for before, l := range slices.Backward(added) {
		at, _ := slices.BinarySearchFunc(t.leaves[:end], l, leaf.compare)
		copy(t.leaves[at+before+1:], t.leaves[at:end])
		t.leaves[at+before], end = l, at
	}
}

func (t *tree) remove(l leaf) {
	if i, found := slices.BinarySearchFunc(t.leaves, l, leaf.compare); found {
		t.leaves = slices.Delete(t.leaves, i, i+1)
	}
}

// build brings the nodes up to date and returns the link to the root, which is 0 if there are no lights.
func (t *tree) build() uint32 {
	t.room = t.room[:0]
	for i := range t.leaves {
		if i >= len(t.built) || t.leaves[i] != t.built[i] {
			t.room = append(t.room, i)
		}
	}
	t.changed, t.built = t.room, append(t.built[:0], t.leaves...)
	count := max(len(t.leaves)-1, 0)
	t.nodes, t.subtrees = resized(t.nodes, 2*count), resized(t.subtrees, count)
	if len(t.leaves) == 0 {
		return 0
	}
	return t.join(0, 0, len(t.leaves)).link
}

// resized cuts a slice short, or lengthens it with zeros.
func resized[T any](s []T, length int) []T {
	return append(s[:min(len(s), length)], make([]T, max(length-len(s), 0))...)
}

// join makes a node of a run of leaves, split at the coarsest plane of the octree that parts them.
func (t *tree) join(node, from, to int) *branch {
	leaves, same := t.leaves[from:to], len(t.changed) == 0 || t.changed[0] >= to
	if len(leaves) == 1 {
		if !same {
			t.changed = t.changed[1:]
		}
		return &leaves[0].branch
	}
	s := &t.subtrees[node]
	if same && s.from == from && s.to == to {
		return &s.branch
	}
	half := len(leaves) / 2
	if differ := leaves[0].order ^ leaves[len(leaves)-1].order; differ != 0 {
		plane := uint64(1) << (bits.Len64(differ) - 1)
		half = sort.Search(len(leaves), func(i int) bool { return leaves[i].order&plane != 0 })
	}
	// The low half's leaves take one node fewer than their number.
	low, high := t.join(node+1, from, from+half), t.join(node+half, from+half, to)
	t.nodes[2*node], t.nodes[2*node+1] = low.row(), high.row()
	*s = subtree{from, to, branch{low.bounds, low.power + high.power, uint32(nodeBase + 2*node)}}
	s.bounds.include(&high.bounds)
	return &s.branch
}

func (b *branch) row() row {
	centre, radius := b.bounds.ball()
	// The extra voxel covers the rounding of the centre.
	return row{half(centre[0]) | half(centre[1])<<16, half(centre[2]) | half(radius+1)<<16, math.Float32bits(b.power), b.link}
}

// half rounds to what half a word can hold.
func half(v float32) uint32 { return uint32(min(max(v+0.5, 0), 0xffff)) }
