package merge

import (
	"cmp"
	"slices"

	"karst/scene"
	"karst/world"
)

// An objectMerger builds the result's objects from ours.
type objectMerger struct {
	*merger
	models *models // nil if theirs has touched none
	all    scene.Objects
	// contested has, by the side that still has them, the objects that the other has deleted though they have been changed or filled.
	contested [versions][]scene.ID
}

func (m *merger) mergeObjects() scene.Objects {
	old, other := m.of[base].Objects, m.of[theirs].Objects
	om := &objectMerger{merger: m, all: m.of[ours].Objects}
	ids := changedObjects(old, other, !m.of[base].ids.agrees(m.of[theirs].ids))
	hasModel := func(o *scene.Object) bool { return o != nil && o.Prefab != nil }
	if slices.ContainsFunc(ids, func(id scene.ID) bool { return hasModel(old.Get(id)) || hasModel(other.Get(id)) }) {
		om.models = m.followModels()
		for o := range m.of[ours].Objects.All() {
			if l := om.models.lineageOf(ours, o); l != nil && l.edited[theirs] {
				om.all = om.all.With(*om.object(ours, o.ID))
			}
		}
	}
	for _, id := range ids {
		om.merge(id)
	}
	om.settleDeletions(ids)
	om.breakLoops(ids)
	om.keepSound(ids)
	om.entangle(ids)
	return om.all
}

// object returns one as a version has it, in the result's ids and with the result's model, or nil.
func (m *objectMerger) object(v int, id scene.ID) *scene.Object {
	was := m.of[v].Objects.Get(id)
	if was == nil {
		return nil
	}
	o := *was
	o.Layer, o.Prefab = m.of[v].layers[o.Layer], m.models.prefabOf(v, was)
	o.RemapMaterials(m.of[v].ids.of)
	return &o
}

// edited reports whether a side has changed an object of the base in a way that would be lost with it.
func (m *objectMerger) edited(side int, id scene.ID) bool {
	if l := m.models.lineageOf(side, m.of[side].Objects.Get(id)); l != nil && l.edited[side] && l.of[ours+theirs-side] == nil {
		return true
	}
	was, is := m.object(base, id), m.object(side, id)
	is.Layer = was.Layer
	return !sameButForView(objectParts(was), objectParts(is))
}

func (m *objectMerger) merge(id scene.ID) {
	b, o, t := m.object(base, id), m.object(ours, id), m.object(theirs, id)
	switch {
	case o == nil && t == nil:
	case b == nil && o == nil:
		m.all = m.all.With(*t)
	case b == nil:
		if t.Layer = o.Layer; !same(objectParts(o), objectParts(t)) {
			m.wholeConflict(id, []scene.ID{id})
		}
	case o == nil && m.edited(theirs, id):
		m.contested[theirs] = append(m.contested[theirs], id)
	case t == nil && m.edited(ours, id):
		m.contested[ours] = append(m.contested[ours], id)
	case o == nil || t == nil:
		m.all = m.all.Without(id)
	case o.Kind != t.Kind || o.Kind != b.Kind: // as when a copy is made an array; their properties have nothing in common
		if !m.edited(ours, id) {
			t.Hidden, t.Locked, t.Isolated = either(b.Hidden, o.Hidden, t.Hidden), either(b.Locked, o.Locked, t.Locked), either(b.Isolated, o.Isolated, t.Isolated)
			m.all = m.all.With(*t)
		} else if m.edited(theirs, id) && !same(objectParts(o), objectParts(t)) {
			m.wholeConflict(id, []scene.ID{id})
		}
	default:
		m.mergeProperties(b, o, t)
	}
}

// either merges a switch, which cannot clash.
func either(old, own, other bool) bool { return old != (own != old || other != old) }

func (m *objectMerger) mergeProperties(b, o, t *scene.Object) {
	if o.Layer != b.Layer {
		t.Layer = o.Layer
	}
	if o.Order == b.Order || t.Order != b.Order && t.Order > o.Order {
		o.Order = t.Order
	}
	switch {
	case o.Parent != t.Parent && o.Parent != b.Parent && t.Parent != b.Parent:
		m.parentConflict(o.ID)
		t.Parent, t.Pose, t.Keys = b.Parent, b.Pose, b.Keys
	case o.Parent != b.Parent:
		m.rebase(ours, o.Parent, b, t)
	case t.Parent != b.Parent:
		m.rebase(theirs, t.Parent, b, o)
	}
	var found clashes
	mine, yours := found.merge(nil, objectParts(b), objectParts(o), objectParts(t))
	merged := objectFrom(o, mine.(parts))
	if m.all = m.all.With(merged); len(found) == 0 {
		return
	}
	side := func(o scene.Object) scene.Version {
		d := m.piece()
		d.Objects = d.Objects.With(o)
		return scene.Version{Part: d}
	}
	m.clashed(found, scene.Conflict{
		About: scene.AboutObject, Object: o.ID, Title: o.Label(), Box: m.boundsOnBothSides(o.ID), Mine: side(merged), Theirs: side(objectFrom(o, yours.(parts))),
	})
}

// rebase puts other versions of an object under the parent that one side has given it, as that side did, so that their poses can be compared.
func (m *objectMerger) rebase(side int, parent scene.ID, others ...*scene.Object) {
	all := m.of[side].Objects
	for _, o := range others {
		if o.Parent == parent {
			continue
		}
		from, to := all.PoseOf(o.Parent), all.PoseOf(parent)
		if all.Get(o.Parent) == nil {
			from = m.of[base].Objects.PoseOf(o.Parent)
		}
		o.Parent = parent
		o.Repose(func(p scene.Pose) scene.Pose { return from.Times(p).Under(to) })
	}
}

func (m *objectMerger) boundsOnBothSides(ids ...scene.ID) (box world.Box) {
	for _, id := range ids {
		box = box.Union(boundsOf(m.of[ours].Objects, id)).Union(boundsOf(m.of[theirs].Objects, id))
	}
	return box
}

// version returns one side of a conflict: those of some objects that the side has, all that are above them, and their layers.
func (m *objectMerger) version(side int, text string, ids []scene.ID) scene.Version {
	d := m.piece(outline(m.stack, nil)...)
	for i, s := range m.stack {
		d.World.Layers[i].Holds, d.World.Layers[i].Hidden = s.merged.Holds, s.merged.Hidden
	}
	for _, id := range ids {
		for o := m.of[side].Objects.Get(id); o != nil && d.Objects.Get(o.ID) == nil; o = m.of[side].Objects.Get(o.Parent) {
			d.Objects = d.Objects.With(*m.object(side, o.ID))
		}
	}
	return scene.Version{Text: text, Part: d}
}

// wholeConflict notes one over an object and some that are under it.
func (m *objectMerger) wholeConflict(root scene.ID, ids []scene.ID) {
	own, other := m.of[ours].Objects.Get(root), m.of[theirs].Objects.Get(root)
	m.conflict(scene.Conflict{
		About: scene.AboutObject, Object: root, Title: cmp.Or(own, other).Label(), Box: m.boundsOnBothSides(ids...),
		Mine: m.version(ours, textOf(own != nil), ids), Theirs: m.version(theirs, textOf(other != nil), ids),
	})
}

func (m *objectMerger) parentConflict(id scene.ID) {
	side := func(v int) scene.Version {
		all := m.of[v].Objects
		return m.version(v, nameOf(all, all.Get(id).Parent), []scene.ID{id})
	}
	m.conflict(scene.Conflict{
		About: scene.AboutObject, Object: id, Title: m.of[ours].Objects.Get(id).Label() + ": " + parentKey, Box: m.boundsOnBothSides(id),
		Path: []string{parentKey}, Mine: side(ours), Theirs: side(theirs),
	})
}

// settleDeletions makes one conflict of all that went with a deleted object, if the other side changed any of it or put anything in it.
func (m *objectMerger) settleDeletions(ids []scene.ID) {
	for _, id := range ids {
		if o := m.all.Get(id); o == nil && m.all.CountChildren(id) > 0 && m.of[ours].Objects.Get(id) != nil {
			m.contested[ours] = append(m.contested[ours], id)
		} else if o != nil && o.Parent != 0 && m.all.Get(o.Parent) == nil && m.of[ours].Objects.Get(o.Parent) == nil {
			m.contested[theirs] = append(m.contested[theirs], o.Parent)
		}
	}
	for _, keeper := range []int{ours, theirs} {
		kept, lacking, done := m.of[keeper].Objects, m.of[ours+theirs-keeper].Objects, map[scene.ID]bool{}
		for _, root := range m.contested[keeper] {
			for up := range kept.Above(kept.Get(root)) {
				if lacking.Get(up.ID) != nil {
					break
				} else if m.of[base].Objects.Get(up.ID) != nil {
					root = up.ID
				}
			}
			if done[root] {
				continue
			}
			unit := withBelow(kept, root)
			m.wholeConflict(root, unit)
			done[root] = true
			for _, id := range unit {
				if own := m.object(ours, id); own == nil {
					m.all = m.all.Without(id)
				} else if m.all.Get(id) == nil && keeper == ours {
					m.all = m.all.With(*own)
				}
			}
			for _, id := range unit {
				m.all = placedAs(m.all, id, m.of[ours].Objects)
			}
		}
	}
	// What two such conflicts leave with no parent stays where it was.
	for _, id := range ids {
		for _, o := range append(slices.Collect(m.all.Children(id)), m.all.Get(id)) {
			if o != nil && o.Parent != 0 && m.all.Get(o.Parent) == nil {
				m.all = placedAs(placedAs(m.all, o.ID, m.of[theirs].Objects), o.ID, m.of[ours].Objects)
			}
		}
	}
}

// withBelow returns an object and all that is under it, each before its children.
func withBelow(s scene.Objects, id scene.ID) []scene.ID {
	ids := []scene.ID{id}
	for o := range s.Below(id) {
		ids = append(ids, o.ID)
	}
	return ids
}

// placedAs returns a set with one object's parent and pose as another set has them, if both have it. Without that parent it goes to the top.
func placedAs(s scene.Objects, id scene.ID, from scene.Objects) scene.Objects {
	own, other := s.Get(id), from.Get(id)
	if own == nil || other == nil {
		return s
	}
	o := *own
	if o.Parent, o.Pose, o.Keys = other.Parent, other.Pose, other.Keys; o.Parent != 0 && s.Get(o.Parent) == nil {
		o.Repose(from.PoseOf(o.Parent).Times)
		o.Parent = 0
	}
	return s.With(o)
}

// misplaced reports whether an object is inside itself, or too many others.
func misplaced(s scene.Objects, o *scene.Object) bool {
	depth := 0
	for up := range s.Above(o) {
		if depth++; up.ID == o.ID {
			return true
		}
	}
	return depth > scene.MaxDepth
}

// breakLoops undoes theirs where each side has put one object inside the other.
func (m *objectMerger) breakLoops(ids []scene.ID) {
	inLoop := func(o *scene.Object) bool {
		for up := range m.all.Above(o) {
			if up.ID == o.ID {
				return true
			}
		}
		return false
	}
	for again := true; again; {
		again = false
		for _, id := range ids {
			if o, own := m.all.Get(id), m.of[ours].Objects.Get(id); o != nil && own != nil && o.Parent != own.Parent && inLoop(o) {
				m.parentConflict(id)
				m.all, again = placedAs(m.all, id, m.of[ours].Objects), true
			}
		}
	}
}

// keepSound undoes theirs where two changes that are each allowed give an object that is not, such as an array of too many copies.
func (m *objectMerger) keepSound(ids []scene.ID) {
	unsound := func(id scene.ID) bool {
		o := m.all.Get(id)
		return misplaced(m.all, o) || m.all.Place(o).CheckUnstamped() != nil
	}
	for _, id := range ids {
		o, own := m.all.Get(id), m.object(ours, id)
		switch {
		case o == nil || m.of[theirs].Objects.Get(id) == nil || o.Equal(own):
		case own == nil && unsound(id):
			unit := withBelow(m.all, id)
			m.wholeConflict(id, unit)
			for _, each := range slices.Backward(unit) {
				if m.of[ours].Objects.Get(each) == nil {
					m.all = m.all.Dissolved(each)
				}
			}
		case own != nil && (unsound(id) || o.Pose.Scale != own.Pose.Scale && slices.ContainsFunc(withBelow(m.all, id), unsound)):
			m.conflicts = slices.DeleteFunc(m.conflicts, func(c *scene.Conflict) bool { return c.About == scene.AboutObject && c.Object == id })
			m.wholeConflict(id, []scene.ID{id})
			m.all = placedAs(m.all.With(*own), id, m.of[ours].Objects)
		}
	}
}

// entangle marks the chunks of stamped layers where the result follows from properties alone: those of an object that both sides
// have had a hand in, or that one has hidden. Elsewhere what an object does to voxels can conflict with what the other side did to them.
func (m *objectMerger) entangle(ids []scene.ID) {
	isolating, strands := m.all.Isolating(), map[world.LayerID]*strand{}
	for _, v := range m.of {
		isolating = isolating || v.Objects.Isolating()
	}
	for _, s := range m.stack {
		if s.merged.Holds != "" {
			strands[s.merged.ID], s.settled = s, isolating || s.merged.IsWater() || m.handed != nil || m.baseless()
		}
	}
	if isolating || len(strands) == 0 {
		return
	}
	affected := map[scene.ID]bool{}
	var visit func(id scene.ID)
	visit = func(id scene.ID) {
		if affected[id] {
			return
		}
		affected[id] = true
		for _, s := range []scene.Objects{m.all, m.of[ours].Objects, m.of[theirs].Objects} {
			for child := range s.Children(id) {
				visit(child.ID)
			}
		}
	}
	for _, id := range append(changedObjects(m.of[base].Objects, m.of[ours].Objects, false), ids...) {
		visit(id)
	}
	for id := range affected {
		for _, p := range m.entangled(id) {
			if s := strands[p.Layer]; s != nil {
				const coat = world.BrickSize // to spare about its box
				s.zones = append(s.zones, p.Bounds().Grow(coat))
			}
		}
	}
}

// entangled returns each version of an object that stamps, and the merged one, if its voxels are not just as one side has them.
func (m *objectMerger) entangled(id scene.ID) (all []scene.Placed) {
	merged, _ := m.all.Lookup(id)
	var placed [versions]scene.Placed
	var changed [versions]bool
	hides, stamps := false, false
	for v := range m.of {
		p, exists := m.of[v].Objects.Lookup(id)
		if exists && p.Kind.Stamp == nil {
			return nil
		}
		if l := m.models.lineageOf(v, p.Object); exists {
			p.Object, changed[v], stamps = m.object(v, id), l != nil && l.edited[v], true
			hides = hides || placed[base].Object != nil && placed[base].Shown != p.Shown
			all = append(all, p)
		}
		placed[v] = p
		changed[v] = changed[v] || !stampAlike(placed[base], p)
	}
	expected := placed[ours]
	if changed[theirs] {
		expected = placed[theirs]
	}
	both := changed[ours] && changed[theirs] && (placed[ours].Object != nil || placed[theirs].Object != nil)
	if !stamps || !both && !hides && stampAlike(merged, expected) {
		return nil
	}
	if merged.Object != nil {
		all = append(all, merged)
	}
	return all
}

func stampAlike(a, b scene.Placed) bool {
	if a.Object == nil || b.Object == nil {
		return a.Object == b.Object
	}
	return a.Shown == b.Shown && a.InWorld == b.InWorld && a.Kind == b.Kind && a.Layer == b.Layer && a.Prefab == b.Prefab && a.Values.Equal(b.Values) && slices.Equal(a.Points, b.Points)
}
