package format

import (
	"cmp"
	"slices"

	"karst/world"
)

// A Node is an nTRN, with all its keyframes.
type Node struct {
	Attributes Attributes
	Layer      int32
	Poses      []PoseKey // by rising frame; at least one
	Content    *Content
}

// A PoseKey is a node's transform at one frame.
type PoseKey struct {
	Frame int
	Transform
	Exact string // Karst's own pose, where the transform is only the nearest to it
}

// A Content is the nGRP or the nSHP under one node or, if they are linked, under several.
type Content struct {
	ID         int32 // in the file that it was read from
	Attributes Attributes
	Children   []*Node
	Models     []ModelKey // by rising frame; a group has none
}

// A ModelKey is the model that a shape shows from one frame on.
type ModelKey struct{ Frame, Model int }

// Still returns the poses of a node that is not animated.
func Still(t Transform) []PoseKey { return []PoseKey{{Transform: t}} }

// A TooRichError says why a sound file cannot be held as objects. It can still be flattened.
type TooRichError struct{ Reason string }

func (e *TooRichError) Error() string { return e.Reason }

const maxKeyframes = 1 << 20

// Tree returns the root of the scene graph, which [File.Instances] must have passed. A file
// with none gets one that has its models as the frames of one shape.
func (f *File) Tree() (*Node, error) {
	if len(f.nodes) > 0 {
		t := treeReader{File: f, nodes: map[int32]*Node{}, contents: map[int32]*Content{}}
		root := t.node(f.byID[0])
		return root, t.err
	}
	shape, group := &Content{}, &Content{}
	for i := range f.Models {
		shape.Models = append(shape.Models, ModelKey{i, i})
	}
	if len(f.Models) > 0 {
		group.Children = []*Node{{Layer: NoLayer, Poses: Still(Identity), Content: shape}}
	}
	return &Node{Layer: NoLayer, Poses: Still(Identity), Content: group}, nil
}

// A treeReader reads nodes a second time. Keeping all of each the first time would slow the refusal of a hostile file.
type treeReader struct {
	*File
	nodes     map[int32]*Node
	contents  map[int32]*Content
	keyframes int
	err       error
}

func (t *treeReader) open(n *node) (*cursor, Attributes) {
	c := t.source.reread(n.offset)
	_, d := c.int(), c.dict()
	if len(d) > maxAttributeBytes {
		t.err = &TooRichError{"one of its objects has too much text"}
		return c, nil
	}
	return c, d.attributes()
}

func (t *treeReader) countKeyframes(c *cursor, itemBytes int) int {
	n := c.count(itemBytes)
	if t.keyframes += n; t.keyframes > maxKeyframes {
		t.err = &TooRichError{"it has too many keyframes"}
		return 0
	}
	return n
}

func (t *treeReader) node(place int32) *Node {
	if known := t.nodes[place]; known != nil || t.err != nil {
		return known
	}
	n := t.File.nodes[place]
	c, attributes := t.open(n)
	made := &Node{Attributes: attributes, Layer: n.layer}
	c.take(12)
	for range t.countKeyframes(c, 4) {
		d := c.dict()
		exact, _ := d.get(poseKey)
		made.Poses = append(made.Poses, PoseKey{int(c.frame(d)), c.transform(d), string(exact)})
	}
	if made.Poses = inOrder(t.File, made.Poses, func(k *PoseKey) *int { return &k.Frame }); len(made.Poses) == 0 {
		c.fail("has no frames")
	}
	t.err = cmp.Or(t.err, c.err)
	made.Content, t.nodes[place] = t.content(n.children[0]), made
	return made
}

func (t *treeReader) content(place int32) *Content {
	if known := t.contents[place]; known != nil || t.err != nil {
		return known
	}
	n := t.File.nodes[place]
	c, attributes := t.open(n)
	made := &Content{ID: n.id, Attributes: attributes}
	if n.kind == shapeKind {
		for range t.countKeyframes(c, 8) {
			model := int(c.int())
			if model < 0 || model >= len(t.Models) {
				c.fail("refers to missing model %d", model)
			}
			made.Models = append(made.Models, ModelKey{int(c.frame(c.dict())), model})
		}
		made.Models = inOrder(t.File, made.Models, func(k *ModelKey) *int { return &k.Frame })
	}
	t.err, t.contents[place] = cmp.Or(t.err, c.err), made
	for _, child := range n.children {
		made.Children = append(made.Children, t.node(child))
	}
	return made
}

// inOrder sorts keyframes, and leaves one to a frame. Frame 0 is the earliest, if any comes before it.
func inOrder[K PoseKey | ModelKey](f *File, keys []K, frame func(*K) *int) []K {
	slices.SortStableFunc(keys, func(a, b K) int { return cmp.Compare(*frame(&a), *frame(&b)) })
	for i := range keys {
		if at := frame(&keys[i]); *at < 0 {
			*at = 0
			f.Warn("Keyframes before frame 0 were moved to it.")
		}
	}
	return slices.CompactFunc(keys, func(a, b K) bool { return *frame(&a) == *frame(&b) })
}

// Moving adds up what animated objects may cost at their worst frame, which [File.Instances] does not see.
type Moving struct{ voxels, bricks, chunks int64 }

// Add counts one showing of a shape, and reports whether all are still within the limits on copies.
func (m *Moving) Add(f *File, shape *Content) bool {
	var worst Moving
	for _, key := range shape.Models {
		model := f.Models[key.Model]
		c, chunks := modelCost(model), int64(1)
		for _, edge := range model.Size {
			chunks *= int64(edge+2*world.ChunkSize-2) / world.ChunkSize
		}
		worst = Moving{max(worst.voxels, c.voxels), max(worst.bricks, c.bricks), max(worst.chunks, min(chunks, c.voxels))}
	}
	*m = Moving{m.voxels + worst.voxels, m.bricks + worst.bricks, m.chunks + worst.chunks}
	return m.voxels <= maxCopiedVoxels && m.bricks <= maxCopiedBricks && m.chunks <= MaxReach
}
