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
// three rows for each lamp, and a binary tree over both. A node is two rows, one for
// each branch: the centre and radius of a ball around it in 16 bits each, its power,
// and a link. A link is the row of a node or, with linkLeaf, of a record or a lamp.
type row [4]uint32

const (
	linkLeaf = 1 << 31
	linkLamp = 1 << 30

	lampRows = 3
	lampBase = maxLitChunks
	nodeBase = lampBase + lampRows*world.MaxLamps
	allRows  = nodeBase + 2*(maxLitChunks+world.MaxLamps)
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

// A tree keeps its leaves in order, so that building it again is one pass over them.
type tree struct {
	leaves []leaf
	nodes  []row
}

func (t *tree) add(l leaf) {
	i, _ := slices.BinarySearchFunc(t.leaves, l, leaf.compare)
	t.leaves = slices.Insert(t.leaves, i, l)
}

func (t *tree) remove(l leaf) {
	if i, found := slices.BinarySearchFunc(t.leaves, l, leaf.compare); found {
		t.leaves = slices.Delete(t.leaves, i, i+1)
	}
}

// build makes the nodes and returns the link to the root, which is 0 if there are no lights.
func (t *tree) build() uint32 {
	if t.nodes = t.nodes[:0]; len(t.leaves) == 0 {
		return 0
	}
	return t.join(t.leaves).link
}

// join splits leaves at the coarsest plane of the octree that parts them.
func (t *tree) join(leaves []leaf) branch {
	if len(leaves) == 1 {
		return leaves[0].branch
	}
	half := len(leaves) / 2
	if differ := leaves[0].order ^ leaves[len(leaves)-1].order; differ != 0 {
		plane := uint64(1) << (bits.Len64(differ) - 1)
		half = sort.Search(len(leaves), func(i int) bool { return leaves[i].order&plane != 0 })
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, row{}, row{})
	low, high := t.join(leaves[:half]), t.join(leaves[half:])
	t.nodes[at], t.nodes[at+1] = low.row(), high.row()
	low.bounds.include(&high.bounds)
	return branch{low.bounds, low.power + high.power, uint32(nodeBase + at)}
}

func (b *branch) row() row {
	centre, radius := b.bounds.ball()
	// The extra voxel covers the rounding of the centre.
	return row{half(centre[0]) | half(centre[1])<<16, half(centre[2]) | half(radius+1)<<16, math.Float32bits(b.power), b.link}
}

// half rounds to what half a word can hold.
func half(v float32) uint32 { return uint32(min(max(v+0.5, 0), 0xffff)) }
