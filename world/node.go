package world

import (
	"sync"
	"unsafe"
	"weak"

	"github.com/zeebo/xxh3"
)

// A Fingerprint identifies contents by a 128-bit hash.
type Fingerprint [16]byte

func fingerprintOf(data []byte) Fingerprint { return xxh3.Hash128(data).Bytes() }

// A node is one chunk's place in a sculpt's octree. What it stands for never
// changes; the fields under the lock are forms of it, made on demand.
type node struct {
	children [8]*node     // all nil in a leaf
	stored   *StoredPatch // the patch of a leaf that was read as a difference; it is never held or kept packed
	making   *making      // of a leaf whose patch is made on demand; nor is that
	made     bool         // every leaf within it has a making

	mu          sync.Mutex
	held        *Patch              // a leaf's patch, until it is packed
	packed      []byte              // a leaf's patch from then on
	cached      weak.Pointer[Patch] // lives as long as a Store or an edit uses it
	halved      *half               // kept by branches only: it is a sixteenth of their leaves
	fingerprint *Fingerprint
	bounds      *Box
	reach       *Box // of a node that is made: around its bounds, and found without making it
}

func (n *node) leaf() bool { return n.children == [8]*node{} }

func (n *node) child(i int) *node {
	if n == nil {
		return nil
	}
	return n.children[i]
}

var noPatch = new(Patch)

// patch returns what the node does to its chunk, at the node's own level.
func (n *node) patch() *Patch {
	if n == nil {
		return noPatch
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.patchLocked()
}

func (n *node) patchLocked() *Patch {
	if n.held != nil {
		return n.held
	}
	if p := n.cached.Value(); p != nil {
		return p
	}
	p := new(Patch)
	switch {
	case n.making != nil:
		*p = n.making.patch()
	case n.leaf():
		// Packed bytes get here from packPatch or past a checksum. Should they
		// still be wrong, the chunk reads as untouched, and UnpackPatch says why.
		packed := n.packed
		if n.stored != nil {
			packed = n.pack()
		}
		*p, _ = UnpackPatch(packed)
	default:
		var grids [3][8]*group
		for i, child := range n.children {
			if child != nil {
				h := child.half()
				grids[0][i], grids[1][i], grids[2][i] = h[0], h[1], h[2]
			}
		}
		*p = Patch{chunkOf(&grids[0]), chunkOf(&grids[1]), chunkOf(&grids[2])}
	}
	n.cached = weak.Make(p)
	return p
}

func (n *node) half() *half {
	if n.leaf() {
		return n.patch().halve()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.halved == nil {
		n.halved = n.patchLocked().halve()
	}
	return n.halved
}

// pack returns a leaf's packed form and lets go of the unpacked one. It is nil if a maker gives nothing.
func (n *node) pack() []byte {
	if n.making != nil {
		if p := n.patch(); !p.Empty() {
			return packPatch(*p)
		}
		return nil
	}
	if n.stored != nil {
		packed, _ := n.stored.Packed() // see patchLocked
		return packed
	}
	n.mu.Lock()
	held, packed := n.held, n.packed
	n.mu.Unlock()
	if packed != nil {
		return packed
	}
	packed = packPatch(*held) // outside the lock: a stroke may be waiting for it
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.packed == nil {
		n.packed, n.cached, n.held = packed, weak.Make(held), nil
	}
	return n.packed
}

// memo returns *slot, computing it outside the lock the first time.
func memo[T any](n *node, slot **T, compute func() T) T {
	n.mu.Lock()
	known := *slot
	n.mu.Unlock()
	if known != nil {
		return *known
	}
	value := compute()
	n.mu.Lock()
	*slot = &value
	n.mu.Unlock()
	return value
}

// hash is zero for a node that touches nothing, as it would be once stored and read.
func (n *node) hash() Fingerprint {
	if n == nil {
		return Fingerprint{}
	}
	return memo(n, &n.fingerprint, func() Fingerprint {
		if n.leaf() {
			if packed := n.pack(); packed != nil {
				return fingerprintOf(packed)
			}
			return Fingerprint{}
		}
		var all [8 * len(Fingerprint{})]byte
		for i, child := range n.children {
			f := child.hash()
			copy(all[i*len(f):], f[:])
		}
		if all == [len(all)]byte{} {
			return Fingerprint{}
		}
		return fingerprintOf(all[:])
	})
}

// solidBounds returns the box around the voxels the node adds.
func (n *node) solidBounds(key ChunkKey) Box {
	if n == nil {
		return Box{}
	}
	return memo(n, &n.bounds, func() (b Box) {
		if n.leaf() {
			return b.Union(n.patch().Solid.Bounds().Moved(key.Corner()))
		}
		if n.made {
			return n.madeBounds(key)
		}
		for i, child := range n.children {
			b = b.Union(child.solidBounds(key.Child(i)))
		}
		return b
	})
}

// bytesBeyond estimates the memory that n holds and o, at the same place, does not.
func (n *node) bytesBeyond(o *node) int64 {
	if n == nil || n == o {
		return 0
	}
	total := int64(unsafe.Sizeof(*n))
	if !n.leaf() {
		for i, child := range n.children {
			total += child.bytesBeyond(o.child(i))
		}
		return total
	}
	if n.making != nil {
		return total + n.making.bytes()
	}
	if n.stored != nil {
		return total + int64(len(n.stored.Data))
	}
	n.mu.Lock()
	held, packed := n.held, n.packed
	n.mu.Unlock()
	if held == nil {
		return total + int64(len(packed))
	}
	return total + int64(held.bytesBeyond(*o.patch()))
}
