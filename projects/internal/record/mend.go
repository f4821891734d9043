package record

import (
	"cmp"
	"fmt"

	"karst/scene"
	"karst/world"
)

// maxOrder leaves room for the objects that are yet to come.
const maxOrder = 1 << 62

// mayHold reports whether a layer can be stamped from the kind that it names.
func mayHold(l world.Layer) bool {
	k := kindNamed(l.Holds)
	return (l.IsWater() || k != nil && k.Stamp != nil && k.HeldAs() == l.Holds) && l.Generator == nil
}

// A mender makes a set of objects one that a document can have.
type mender struct {
	objects scene.Objects
	holds   map[world.LayerID]string
	queue   []scene.ID // those still to be checked
	faults  []error
}

// mend returns a document's objects without their faults, and what those were. It looks only at what
// differs from the previous document, which must have none, and it stamps nothing. An object with a bad
// parent goes to the top of the tree, and one with any other fault is left out.
func mend(previous, d *scene.Document) (scene.Objects, []error) {
	if d.Objects.Len() == 0 || d.Objects == previous.Objects && d.World == previous.World {
		return d.Objects, nil
	}
	m := mender{objects: d.Objects, holds: holdsOf(d.World)}
	var above []scene.ID // moved or gone, so that what is under them must be checked too
	for was, is := range d.Objects.ChangedSince(previous.Objects) {
		if is == nil {
			above = append(above, was.ID)
			continue
		}
		m.tie(is) // a loop has a changed object in it, so there is none after this
		if m.queue = append(m.queue, is.ID); was != nil && (was.Pose != is.Pose || was.Parent != is.Parent) {
			above = append(above, is.ID)
		}
	}
	for _, id := range above {
		m.enqueueBelow(id)
	}
	for id, kind := range holdsOf(previous.World) {
		if m.holds[id] != kind {
			for o := range m.objects.InLayer(id) {
				if o.Layer == id {
					m.queue = append(m.queue, o.ID)
				}
			}
		}
	}
	for i := 0; i < len(m.queue); i++ {
		if o := m.objects.Get(m.queue[i]); o != nil {
			m.check(m.tie(o))
		}
	}
	return m.objects, m.faults
}

func holdsOf(w *world.World) map[world.LayerID]string {
	holds := map[world.LayerID]string{}
	if w != nil {
		for _, l := range w.Layers {
			if l.Holds != "" {
				holds[l.ID] = l.Holds
			}
		}
	}
	return holds
}

func (m *mender) enqueueBelow(id scene.ID) {
	if id != 0 {
		for o := range m.objects.Below(id) {
			m.queue = append(m.queue, o.ID)
		}
	}
}

// tie returns an object as it is once its parent is sound.
func (m *mender) tie(o *scene.Object) *scene.Object {
	depth, loops := 0, false
	for up := range m.objects.Above(o) {
		if depth, loops = depth+1, up.ID == o.ID; loops {
			break
		}
	}
	if o.Parent == 0 || depth > 0 && depth <= scene.MaxDepth && !loops {
		return o
	}
	m.faults = append(m.faults, fmt.Errorf("%s has lost its parent, or is inside itself or too many others", o.Label()))
	freed := *o
	freed.Parent = 0
	m.objects = m.objects.With(freed)
	return m.objects.Get(o.ID)
}

func (m *mender) check(o *scene.Object) {
	var err error
	switch k := o.Kind; {
	case o.ID == 0 || o.Order > maxOrder || kindNamed(k.Name) != k:
		err = fmt.Errorf("%s has an id, an order or a kind that none can have", o.Label())
	case k.Stamp == nil && o.Layer != 0 || k.Stamp != nil && m.holds[o.Layer] != k.HeldAs():
		err = fmt.Errorf("%s is not in a layer that holds its kind", o.Label())
	case m.objects.Len() > scene.MaxObjects || k.Most > 0 && m.objects.Count(k) > k.Most:
		err = fmt.Errorf("%s is one too many: the limit is %d", o.Label(), cmp.Or(k.Most, scene.MaxObjects))
	default:
		err = m.objects.Place(o).CheckUnstamped()
	}
	if err != nil {
		m.faults, m.objects = append(m.faults, err), m.objects.Without(o.ID)
		m.enqueueBelow(o.ID)
	}
}
