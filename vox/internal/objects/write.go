package objects

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/origin"
	"karst/world"
)

// A Part is what one file has besides a layout's objects. Its models are the layout's, then Under and then Over.
type Part struct {
	Number      int
	Shift       world.Pos
	Under, Over []world.Box // tiles that lose a cell to an object, and those that win it
	Palette     *format.Palette
	SeatOf      []uint8 // the index of each material; 0 for one that has none
}

// Written is all of a file but its models.
type Written struct {
	Version int32
	Tail    []byte
	Nodes   []scene.ID         // the object that each was written for, as [Read] lists them; 0 for a tile
	Cameras map[int32]scene.ID // by slot
}

type writer struct {
	*Layout
	part     Part
	shapes   map[*world.Prefab][]format.ModelKey
	prefabs  map[scene.ID]*Prefab
	records  map[scene.ID]origin.Object // of each object that is written
	shows    map[scene.ID]bool          // it, or one under it, is a prefab on a visible layer
	linked   map[scene.ID]bool
	layers   *layerTable
	contents map[string]*format.Content
	nodes    []scene.ID
}

// Write describes one file of the layout.
func (l *Layout) Write(part Part) Written {
	m := l.models()
	w := writer{
		Layout: l, part: part, shapes: m.shapes, prefabs: map[scene.ID]*Prefab{}, records: map[scene.ID]origin.Object{},
		shows: map[scene.ID]bool{}, contents: map[string]*format.Content{}, linked: linkedIn(l.Document),
	}
	for i, p := range l.Prefabs {
		w.prefabs[p.ID] = &l.Prefabs[i]
	}
	slots, inSlots := l.cameraSlots(part.Shift)
	w.choose(0, inSlots)
	w.layers = newLayerTable(l, w.records, len(part.Under) > 0, len(part.Over) > 0)
	root := w.root(len(m.list))
	d := l.Document
	extras := &format.Extras{
		Materials: *part.Palette, Layers: w.layers.attributes, Cameras: slots, Chunks: l.Origin.Chunks,
		Swatches: Swatches(d.Palette, d.World.Materials, part.SeatOf, l.Origin), Notes: Notes(d.Palette, l.Origin),
	}
	written := Written{Version: cmp.Or(l.Origin.Version, format.UsualVersion), Tail: format.Tail(root, extras), Nodes: w.nodes, Cameras: map[int32]scene.ID{}}
	for id, slot := range inSlots {
		written.Cameras[slot] = id
	}
	return written
}

// choose finds the objects under one that are written: prefabs, riders, and whatever holds one.
func (w *writer) choose(parent scene.ID, inSlots map[scene.ID]int32) (some bool) {
	for _, o := range w.children[parent] {
		_, slotted := inSlots[o.ID]
		if w.choose(o.ID, inSlots) || w.prefabs[o.ID] != nil || w.riders[o.ID] && (!slotted || w.needsNode(o)) {
			w.records[o.ID], some = origin.OfObject(o.Foreign), true
		}
		if w.prefabs[o.ID] != nil {
			layer, _ := w.Layer(o.Layer)
			w.shows[o.ID] = w.shows[o.ID] || !layer.Hidden
		}
		w.shows[parent] = w.shows[parent] || w.shows[o.ID]
	}
	return some
}

func (w *writer) earlierWins() bool { return w.Origin.Version >= format.EarlierWins }

// inFileOrder takes a list whose last wins a cell.
func inFileOrder[T *scene.Object | *format.Node](w *writer, list []T) []T {
	if w.earlierWins() {
		list = slices.Clone(list)
		slices.Reverse(list)
	}
	return list
}

// An outer is what a node is written within.
type outer struct {
	pose      scene.Pose       // in the file's space, as Karst has it
	transform format.Transform // as the file has it
	layer     int32
	concealed bool
}

func (w *writer) root(firstTile int) *format.Node {
	root := &format.Node{Layer: format.NoLayer, Poses: format.Still(format.Identity), Content: &format.Content{}}
	if !w.Flat {
		root.Attributes, root.Content.Attributes = maps.Clone(w.Origin.Root), w.Origin.Group
		root.Layer = w.layers.ofGroup(w.Origin.RootLayer-1, w.shows[0] || len(w.part.Under)+len(w.part.Over) > 0)
	}
	first, last := w.tiles(w.part.Under, firstTile, w.layers.under), w.tiles(w.part.Over, firstTile+len(w.part.Under), w.layers.over)
	if w.earlierWins() {
		first, last = last, first
	}
	w.nodes = make([]scene.ID, len(first))
	own := w.nodesUnder(0, outer{pose: scene.PoseAt(w.part.Shift.Point()), transform: format.Identity, layer: root.Layer})
	w.nodes, root.Content.Children = append(w.nodes, make([]scene.ID, len(last))...), slices.Concat(first, own, last)
	if len(root.Content.Children) == 1 && w.records[w.nodes[0]].Root && !isBare(own[0]) {
		root = own[0]
	}
	root.Attributes = root.Attributes.With(format.PartKey, strconv.Itoa(w.part.Number))
	if shift := w.part.Shift.Add(w.Origin.Shift); shift != (world.Pos{}) {
		root.Attributes[format.ShiftKey] = format.Triple(shift)
	}
	return root
}

func (w *writer) tiles(boxes []world.Box, firstModel int, layer int32) (nodes []*format.Node) {
	for i, box := range boxes {
		nodes = append(nodes, &format.Node{
			Layer: layer, Poses: format.Still(format.MoveBy(Centre(box).Add(w.part.Shift))),
			Content: &format.Content{Models: []format.ModelKey{{Model: firstModel + i}}},
		})
	}
	return inFileOrder(w, nodes)
}

func (w *writer) nodesUnder(parent scene.ID, in outer) (nodes []*format.Node) {
	for _, o := range inFileOrder(w, w.children[parent]) {
		if record, written := w.records[o.ID]; written {
			nodes = append(nodes, w.node(o, record, in))
		}
	}
	return nodes
}

func (w *writer) node(o *scene.Object, record origin.Object, in outer) *format.Node {
	w.nodes = append(w.nodes, o.ID)
	prefab := w.prefabs[o.ID]
	if record.Name == "" { // it was no node, but perhaps a camera
		record = origin.Object{Layer: format.NoLayer}
	}
	hidden := o.Hidden || prefab != nil && !prefab.Shown && !in.concealed
	n := &format.Node{Attributes: record.Own, Layer: format.NoLayer}
	if o.Name != record.Name {
		n.Attributes = n.Attributes.With(format.NameKey, format.CleanName(o.Name))
	}
	if !hidden || !record.Inner.On(format.HiddenKey) {
		n.Attributes, record.Inner = n.Attributes.Switched(format.HiddenKey, hidden), record.Inner.Switched(format.HiddenKey, false)
	}
	n.Attributes = n.Attributes.Switched(format.LockedKey, o.Locked)
	n.Attributes = w.withValues(n.Attributes, o)
	if prefab == nil {
		n.Layer = w.layers.ofGroup(record.Layer, w.shows[o.ID])
	}
	exact, inner := w.poses(o, n, in)
	inner.layer, inner.concealed = w.layers.Within(in.layer, n.Layer), in.concealed || hidden
	children := w.nodesUnder(o.ID, inner)
	if prefab == nil {
		n.Content = w.shared(record, &format.Content{Attributes: record.Inner, Children: children})
		return withExact(n, exact, world.Pos{})
	}
	pivot, layer := Centre(prefab.Boxes[0]), w.layers.ofShape(o.Layer, record.Layer, in.layer)
	shape := &format.Content{Attributes: record.Inner, Models: w.shapes[o.Prefab]}
	if pivot != (world.Pos{}) {
		shape.Attributes = shape.Attributes.With(format.PivotKey, format.Triple(pivot))
	}
	if o.Prefab.Name != record.Prefab && (record.Prefab != "" || o.Prefab.Name != "") {
		shape.Attributes = shape.Attributes.With(format.OwnNameKey, format.CleanName(o.Prefab.Name))
	}
	// Between keys that differ in their turn, a model's centre and its pivot glide along different lines.
	turns := slices.ContainsFunc(n.Poses, func(k format.PoseKey) bool { return k.From != n.Poses[0].From || k.Sign != n.Poses[0].Sign })
	if len(children) == 0 && (pivot == world.Pos{} || !turns) {
		n.Layer, n.Content = layer, w.shared(record, shape)
		return withExact(n, exact, pivot)
	}
	n.Attributes, shape.Attributes = n.Attributes.Switched(format.HiddenKey, hidden), shape.Attributes.Switched(format.HiddenKey, false)
	body := &format.Node{Attributes: format.Attributes{format.BodyKey: "1"}, Layer: layer, Poses: format.Still(format.MoveBy(pivot)), Content: shape}
	if n.Content = (&format.Content{Children: slices.Insert(children, 0, body)}); w.earlierWins() {
		n.Content.Children = append(n.Content.Children[1:], body)
	}
	return withExact(n, exact, world.Pos{})
}

// poses gives a node the transforms that bring it nearest to the object in the world, whatever was lost above it.
// It returns the poses that they stand for, and what the node's children are within.
func (w *writer) poses(o *scene.Object, n *format.Node, in outer) (exact []scene.Pose, inner outer) {
	keys := o.LinearKeys()
	if len(keys) == 0 {
		keys = []scene.Key{{Pose: o.Pose}}
	}
	for i, key := range keys {
		inWorld := in.pose.Times(key.Pose)
		t, _ := Nearest(inWorld)
		if prefab := w.prefabs[o.ID]; i == 0 && prefab != nil {
			t = format.MoveBy(w.part.Shift).After(prefab.Transform) // rounded just as it was stamped
		}
		if i == 0 {
			inner = outer{pose: inWorld, transform: t}
		}
		if o.Parent == 0 {
			key.Pose = inWorld
		}
		n.Poses, exact = append(n.Poses, format.PoseKey{Frame: key.Frame, Transform: in.transform.Inverse().After(t)}), append(exact, key.Pose)
	}
	return exact, inner
}

// withExact moves a node's transforms to a model's centre, and adds the poses that they fall short of.
func withExact(n *format.Node, exact []scene.Pose, pivot world.Pos) *format.Node {
	for i := range n.Poses {
		key := &n.Poses[i]
		same := SamePose(poseOf(key.Transform), exact[i])
		if key.Transform = key.After(format.MoveBy(pivot)); !same {
			key.Exact = exactText(exact[i], key.Transform)
		}
	}
	return n
}

// shared returns the one content of all the nodes that had one in their file and are still alike.
func (w *writer) shared(record origin.Object, c *format.Content) *format.Content {
	if !record.Known {
		return c
	}
	same := fmt.Appendf(nil, "%d %q %v", record.ID, c.Attributes, c.Models)
	for _, child := range c.Children {
		same = fmt.Appendf(same, " %q %d %v %p", child.Attributes, child.Layer, child.Poses, child.Content)
	}
	if known := w.contents[string(same)]; known != nil {
		return known
	}
	w.contents[string(same)] = c
	return c
}
