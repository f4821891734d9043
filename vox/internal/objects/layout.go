package objects

import (
	"cmp"
	"slices"

	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/origin"
	"karst/world"
)

// A Layout is which of a document's objects a file will have, and as what. The document stands at frame 0.
type Layout struct {
	Document *scene.Document
	Origin   origin.File
	// Flat says that the file has only tiles and cameras.
	Flat bool
	// Layers are those that are exported, if they were chosen. They all show.
	Layers []world.LayerID
	// Prefabs are those that are written as models, the winner of a cell last. Leave out any that the file cannot have.
	Prefabs []Prefab
	// Arrays are those that Document has as groups of their copies.
	Arrays map[scene.ID]bool

	riders   map[scene.ID]bool
	children map[scene.ID][]*scene.Object // the winner last
}

// A Prefab is a placed one that a file can hold as a model.
type Prefab struct {
	scene.Placed
	Visible   bool // it shows, and so does its layer
	Transform format.Transform
	Boxes     []world.Box
}

// Box returns the cells that the model of its first frame covers.
func (p Prefab) Box() world.Box { return boxAt(p.Boxes[0], p.InWorld) }

// NewFlatLayout returns the layout of a file with no objects.
func NewFlatLayout(d *scene.Document, layers []world.LayerID) *Layout {
	l := &Layout{Document: d, Origin: origin.OfFile(d.Foreign), Flat: true, Layers: layers}
	l.Origin.Version = 0
	return l
}

// NewLayout takes every object that lies wholly within what is exported, and that a file can say.
func NewLayout(d *scene.Document, layers []world.LayerID, within func(world.Box) bool) *Layout {
	d, arrays := withArraysAsGroups(d)
	l := &Layout{Document: d, Arrays: arrays, Origin: origin.OfFile(d.Foreign), Layers: layers, riders: map[scene.ID]bool{}, children: map[scene.ID][]*scene.Object{}}
	l.sort(0)
	boxes := map[*world.Prefab][]world.Box{}
	var visit func(parent scene.ID)
	visit = func(parent scene.ID) {
		for _, o := range l.children[parent] {
			switch p := d.Objects.Place(o); {
			case o.Kind == scene.Prefab:
				if _, known := boxes[o.Prefab]; !known {
					boxes[o.Prefab] = Boxes(o.Prefab)
				}
				l.consider(p, boxes[o.Prefab], within)
			case o.Kind.Stamp != nil:
			case o.Kind == scene.Group && d.Objects.CountChildren(o.ID) > 0: // it goes with what is in it
			default:
				l.riders[o.ID] = o.Kind == scene.Camera || within(world.Cube(world.PosAt(p.InWorld.At), 1))
			}
			visit(o.ID)
		}
	}
	visit(0)
	return l
}

// sort lists the children of an object and of all under it, each by the first of its own to be stamped, and returns the first of all.
func (l *Layout) sort(parent scene.ID) (first int64) {
	children, firsts := slices.Collect(l.Document.Objects.Children(parent)), map[scene.ID]int64{}
	if len(children) == 0 {
		return 0
	}
	for _, o := range children {
		firsts[o.ID] = min(o.Order, cmp.Or(l.sort(o.ID), o.Order))
	}
	slices.SortStableFunc(children, func(a, b *scene.Object) int { return cmp.Compare(firsts[a.ID], firsts[b.ID]) })
	l.children[parent] = children
	return firsts[children[0].ID]
}

func (l *Layout) consider(p scene.Placed, boxes []world.Box, within func(world.Box) bool) {
	t, exact := Nearest(p.InWorld)
	layer, exported := l.Layer(p.Layer)
	// One that an isolation hides, but not all that it holds, cannot be said.
	half := !p.Shown && !l.concealed(p.Object) && len(l.children[p.ID]) > 0
	if !exact || !exported || half || boxes == nil || scene.PlacementOf(p).Mode == world.Carve {
		return
	}
	own := p.Prefab.Voxels.Bounds()
	if own.Empty() {
		own = boxes[0]
	}
	if within(boxAt(own, p.InWorld)) {
		l.Prefabs = append(l.Prefabs, Prefab{p, p.Shown && !layer.Hidden, t, boxes})
	}
}

func (l *Layout) concealed(o *scene.Object) bool {
	for up := range l.Document.Objects.Above(o) {
		if up.Hidden {
			return true
		}
	}
	return o.Hidden
}

// Layer returns one of the world as it is exported, and whether it is.
func (l *Layout) Layer(id world.LayerID) (_ world.Layer, exported bool) {
	w := l.Document.World
	i := w.LayerIndex(id)
	if i < 0 {
		return world.Layer{}, false
	}
	layer := w.Layers[i]
	layer.Hidden = layer.Hidden && l.Layers == nil
	return layer, l.Layers == nil || slices.Contains(l.Layers, id)
}

// Models returns those of the prefabs, in the order in which [Layout.Write] numbers them.
func (l *Layout) Models() []Model { return l.models().list }

func (l *Layout) models() *models {
	m := &models{shapes: map[*world.Prefab][]format.ModelKey{}, taken: map[string]bool{}, fromOne: map[int][]int{}}
	for _, p := range l.Prefabs {
		if m.shapes[p.Prefab] == nil {
			m.shape(p.Prefab, p.Boxes, origin.OfObject(p.Foreign).Models)
		}
	}
	return m
}
