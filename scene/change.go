package scene

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"karst/world"
	"karst/world/layers"
)

// WithObjects returns the document with another set of objects, and its voxels stamped again where they must be.
// The cost follows what differs, if the set was made from the document's own. With an error, which can be
// shown as it is, or with nothing to do, it returns d. It does not look at locks. progress, which may be nil,
// is told the share done, from any goroutine but one call at a time.
//
// A new prefab joins the top layer that shows anything, if that is unlocked and holds prefabs, and else starts a layer on top.
// A new tunnel looks for its layer beneath prefabs and strokes too, and cuts the strokes. A layer goes with its last object.
func (d *Document) WithObjects(ctx context.Context, objects Objects, progress func(done float64)) (*Document, error) {
	next := &Document{d.World, objects, d.Settings}
	if objects.frame != d.Objects.frame {
		next.Settings = d.ForFrame(objects.frame)
	}
	var changed []Object
	globe := d.Globe()
	for was, is := range objects.ChangedSince(d.Objects) {
		if err := objects.checkTies(was, is); err != nil {
			return d, err
		}
		if is != nil {
			o, err := objects.broughtTo(globe, was, *is)
			if err != nil {
				return d, err
			}
			changed = append(changed, objects.animated(globe, was, o, d.Objects.frame))
		}
	}
	next.house(changed)
	affected := affectedBy(d.Objects, next.Objects)
	if len(affected) == 0 && objects.frame == d.Objects.frame {
		return d, nil
	}
	if err := next.Objects.check(d.Objects, affected); err != nil {
		return d, err
	}
	if err := next.restamp(ctx, d.Objects, affected, progress); err != nil {
		return d, err
	}
	cut, err := next.digThrough(ctx, d.Objects)
	if err == nil && cut != next.Objects {
		next, err = next.WithObjects(ctx, cut, nil)
	}
	if err != nil {
		return d, err
	}
	return next, nil
}

// Stamps reports whether [Document.WithObjects] may have voxels to stamp, and so may be slow.
func (d *Document) Stamps(objects Objects) bool {
	return slices.ContainsFunc(affectedBy(d.Objects, objects), func(id ID) bool {
		return cmp.Or(objects.Get(id), d.Objects.Get(id)).Kind.Stamp != nil
	})
}

// Put is [Document.WithObjects] for adding or replacing some, where nothing can cancel it.
func (d *Document) Put(objects ...Object) (*Document, error) {
	next := d.Objects
	for _, o := range objects {
		next = next.With(o)
	}
	return d.WithObjects(context.Background(), next, nil)
}

// house gives each object the layer that it needs, or none, in a document that is not yet shared.
// It takes them in order, so that the stack of new layers does not follow their random ids.
func (d *Document) house(objects []Object) {
	slices.SortFunc(objects, func(a, b Object) int { return cmp.Compare(a.Order, b.Order) })
	for _, o := range objects {
		if o.Kind.Stamp == nil {
			o.Layer = 0
		} else if i := d.World.LayerIndex(o.Layer); i < 0 || d.World.Layers[i].Holds != o.Kind.HeldAs() {
			d.World, o.Layer = layerFor(d.World, o.Kind)
		}
		d.Objects = d.Objects.With(o)
	}
}

// checkTies refuses a change of one object that would leave the tree broken.
func (s Objects) checkTies(was, is *Object) error {
	switch {
	case is == nil && s.CountChildren(was.ID) > 0:
		return fmt.Errorf("%s cannot go without what is in it", was.Label())
	case is == nil:
		return nil
	case is.ID == 0 || is.Parent != 0 && s.Get(is.Parent) == nil:
		return fmt.Errorf("%s has no id, or its parent no longer exists", is.Label())
	}
	for up := range s.Above(is) {
		if up.ID == is.ID {
			return fmt.Errorf("%s cannot go inside itself", is.Label())
		}
	}
	return s.checkDepth(is)
}

func (s Objects) checkDepth(o *Object) error {
	depth := 0
	for range s.Above(o) {
		depth++
	}
	if depth > MaxDepth {
		return fmt.Errorf("%s would be inside more than %d others", o.Label(), MaxDepth)
	}
	return nil
}

// affectedBy returns the objects that differ between two sets, and those that follow from them.
func affectedBy(old, now Objects) []ID {
	affected := map[ID]bool{}
	if old.Isolating() != now.Isolating() {
		for o := range now.All() {
			affected[o.ID] = true
		}
	}
	for was, is := range now.ChangedSince(old) {
		id := cmp.Or(was, is).ID
		affected[id] = true
		if was != nil && is != nil && (was.Pose != is.Pose || was.Parent != is.Parent || was.Hidden != is.Hidden || was.Isolated != is.Isolated) {
			for o := range now.Below(id) {
				affected[o.ID] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(affected))
}

func (s Objects) check(old Objects, affected []ID) error {
	for _, k := range Kinds {
		if k.Most > 0 && s.Count(k) > max(k.Most, old.Count(k)) {
			return fmt.Errorf("a project holds at most %d objects of the kind %s", k.Most, k.Name)
		}
	}
	if s.Len() > MaxObjects {
		return fmt.Errorf("a project holds at most %d objects; bake some", MaxObjects)
	}
	for _, id := range affected {
		if p, exists := s.Lookup(id); exists {
			if err := cmp.Or(p.Check(), s.checkDepth(p.Object)); err != nil {
				return err
			}
		}
	}
	return s.checkRepeatedLights()
}

// changesByLayer returns the affected objects that stamp otherwise than they did, as [Restamping.Changed] has them.
func changesByLayer(old, now Objects, affected []ID) map[world.LayerID][][2]Placed {
	changed := map[world.LayerID][][2]Placed{}
	for _, id := range affected {
		was, is := old.stamping(id), now.stamping(id)
		switch {
		case was.Object != nil && is.Object != nil && was.Layer == is.Layer:
			if was.InWorld != is.InWorld || !was.sameContents(is.Object) {
				changed[is.Layer] = append(changed[is.Layer], [2]Placed{was, is})
			}
		default:
			if was.Object != nil {
				changed[was.Layer] = append(changed[was.Layer], [2]Placed{was, {}})
			}
			if is.Object != nil {
				changed[is.Layer] = append(changed[is.Layer], [2]Placed{{}, is})
			}
		}
	}
	return changed
}

// restamp brings the voxels of a document that is not yet shared up to date with its objects.
func (d *Document) restamp(ctx context.Context, old Objects, affected []ID, progress func(float64)) (err error) {
	changed, left := changesByLayer(old, d.Objects, affected), map[world.LayerID]bool{}
	for _, id := range affected {
		if o, now := old.Get(id), d.Objects.Get(id); o != nil && o.Layer != 0 && (now == nil || now.Layer != o.Layer) {
			left[o.Layer] = true
		}
	}
	for id := range left {
		if !d.Objects.anyIn(id) {
			delete(changed, id)
			d.World = layers.Remove(d.World, id)
		}
	}
	for n, id := range slices.Sorted(maps.Keys(changed)) {
		r := Restamping{Changed: changed[id], All: d.Objects.StampedIn(id), layer: id, before: old}
		if progress != nil {
			r.Progress = func(done float64) { progress((float64(n) + done) / float64(len(changed))) }
		}
		i := d.World.LayerIndex(id)
		l := d.World.Layers[i]
		if l.Sculpt, err = r.apply(ctx, l.Sculpt); err != nil {
			return err
		}
		if l.Sculpt != d.World.Layers[i].Sculpt {
			d.World = d.World.WithLayer(i, l)
		}
	}
	return nil
}

// apply puts the changes in order, and has their kind stamp them.
func (r Restamping) apply(ctx context.Context, s world.Sculpt) (world.Sculpt, error) {
	if len(r.Changed) == 0 {
		return s, nil
	}
	either := func(pair [2]Placed) *Object { return cmp.Or(pair[1].Object, pair[0].Object) }
	slices.SortFunc(r.Changed, func(a, b [2]Placed) int { return InOrder(either(a), either(b)) })
	return either(r.Changed[0]).Kind.Stamp.Again(ctx, s, r)
}

// stamping returns an object if it shows in a layer, and else the zero Placed.
func (s Objects) stamping(id ID) Placed {
	if p, exists := s.Lookup(id); exists && p.Shown && p.Layer != 0 {
		return p
	}
	return Placed{}
}

// StampedIn yields the objects that show in a layer, in order.
func (s Objects) StampedIn(layer world.LayerID) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		for o := range s.InLayer(layer) {
			if p := s.Place(o); p.Shown && !yield(p) {
				return
			}
		}
	}
}

func (s Objects) anyIn(layer world.LayerID) bool {
	for range s.InLayer(layer) {
		return true
	}
	return false
}
