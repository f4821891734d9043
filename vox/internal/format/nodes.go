package format

import (
	"math"

	"karst/world"
)

// NoLayer is the layer of a node that is on none.
const NoLayer = -1

type nodeKind uint8

const (
	transformKind nodeKind = iota
	groupKind
	shapeKind
)

func (k nodeKind) String() string { return [...]string{"nTRN", "nGRP", "nSHP"}[k] }

// A node is one chunk of the scene graph, at the chosen frame.
type node struct {
	offset    int64
	id        int32
	layer     int32
	model     int32 // the one a shape shows; -1 if none
	lastModel int32 // the highest that any of its keyframes names
	kind      nodeKind
	hidden    bool
	local     Transform
	children  []int32 // ids, until link turns them into places in File.nodes
}

func (p *parser) startNode(c *cursor, kind nodeKind) (*node, dict) {
	id, attributes := c.int(), c.dict()
	if _, taken := p.byID[id]; taken {
		c.fail("has node id %d, which is used twice", id)
	}
	p.byID[id] = int32(len(p.nodes))
	n := &node{offset: c.offset, id: id, layer: NoLayer, model: -1, lastModel: -1, kind: kind, hidden: attributes.hidden(), local: Identity}
	p.nodes = append(p.nodes, n)
	return n, attributes
}

func (p *parser) transformNode(c *cursor) {
	n, attributes := p.startNode(c, transformKind)
	child, _, layer := c.int(), c.int(), c.int()
	n.children, n.layer = []int32{child}, layer
	if n.id == 0 {
		p.Part = attributes.name(PartKey)
	}
	var shift [3]float64
	if n.id == 0 && attributes.numbers(ShiftKey, shift[:]) {
		for axis, d := range shift {
			p.Shift[axis] = int32(max(-2*world.Limit, min(d, 2*world.Limit)))
		}
	}
	frames := c.count(4)
	if frames == 0 {
		c.fail("of node %d has no frames", n.id)
	}
	keys := keyframes[Transform]{frame: int64(p.frame)}
	for i := 0; i < frames && c.err == nil; i++ {
		d := c.dict()
		t := c.transform(d)
		keys.add(p.frameOf(c, d), t)
	}
	// Between keyframes an object glides, and it turns only on reaching the next.
	from, to := keys.around()
	n.local = from.value
	if to.at > from.at {
		share := float64(keys.frame-from.at) / float64(to.at-from.at)
		for axis, start := range from.value.Move {
			n.local.Move[axis] += int64(math.Round(share * float64(to.value.Move[axis]-start)))
		}
	}
}

func (c *cursor) transform(d dict) Transform {
	bits := []int64{identityBits}
	c.integers(d, "_r", bits)
	t, valid := orientation(bits[0])
	if !valid {
		c.fail("has _r=%d, which is not a rotation", bits[0])
	}
	c.integers(d, "_t", t.Move[:])
	return t
}

func (c *cursor) frame(d dict) int64 {
	var at [1]int64
	c.integers(d, "_f", at[:])
	return at[0]
}

func (p *parser) groupNode(c *cursor) {
	n, _ := p.startNode(c, groupKind)
	n.children = make([]int32, c.count(4))
	for i := range n.children {
		n.children[i] = c.int()
	}
}

func (p *parser) shapeNode(c *cursor) {
	n, _ := p.startNode(c, shapeKind)
	frames := c.count(8)
	if frames == 0 {
		p.Warn("A shape with no model was ignored.")
		return
	}
	keys := keyframes[int32]{frame: int64(p.frame)}
	for i := 0; i < frames && c.err == nil; i++ {
		model := c.int()
		if model < 0 {
			c.fail("of node %d refers to missing model %d", n.id, model)
		}
		n.lastModel = max(n.lastModel, model)
		keys.add(p.frameOf(c, c.dict()), model)
	}
	shown, _ := keys.around()
	n.model = shown.value
}

// frameOf returns the frame of a keyframe, and lengthens the animation to hold it.
func (p *parser) frameOf(c *cursor, d dict) int64 {
	at := c.frame(d)
	p.Frames = max(p.Frames, int(min(at+1, math.MaxInt32)))
	return at
}

type keyframe[T any] struct {
	at    int64
	value T
	found bool
}

// keyframes keeps, of keyframes given in any order, those that decide one frame.
type keyframes[T any] struct {
	frame                int64
	first, before, after keyframe[T]
}

func (k *keyframes[T]) add(at int64, value T) {
	next := keyframe[T]{at, value, true}
	if !k.first.found || at < k.first.at {
		k.first = next
	}
	if at <= k.frame && (!k.before.found || at > k.before.at) {
		k.before = next
	}
	if at > k.frame && (!k.after.found || at < k.after.at) {
		k.after = next
	}
}

// around returns the keyframes on each side of the frame, or one twice if it alone holds.
func (k *keyframes[T]) around() (from, to keyframe[T]) {
	switch {
	case k.frame == 0 || !k.before.found:
		return k.first, k.first
	case !k.after.found:
		return k.before, k.before
	}
	return k.before, k.after
}

// link checks what every node refers to, whether or not the root reaches it.
func (f *File) link() error {
	for _, n := range f.nodes {
		if int(n.lastModel) >= len(f.Models) {
			return Corrupt(n.offset, "node %d refers to missing model %d", n.id, n.lastModel)
		}
		for i, id := range n.children {
			place, found := f.byID[id]
			if !found {
				return Corrupt(n.offset, "node %d refers to missing node %d", n.id, id)
			}
			if child := f.nodes[place]; (n.kind == transformKind) == (child.kind == transformKind) {
				return Corrupt(n.offset, "%v node %d cannot hold %v node %d", n.kind, n.id, child.kind, id)
			}
			n.children[i] = place
		}
	}
	if root, found := f.byID[0]; len(f.nodes) > 0 && (!found || f.nodes[root].kind != transformKind) {
		return Corrupt(f.nodes[0].offset, "the scene graph has no root: node 0 must be an nTRN")
	}
	return nil
}
