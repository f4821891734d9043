package scene

import (
	"context"
	"slices"

	"karst/world"
)

// A Topic is the sort of thing that a change or a conflict is about. Projects store its number.
type Topic uint8

// The topics.
const (
	AboutVoxels Topic = iota
	AboutModel        // the voxels of a prefab, or of a room's sculpting
	AboutObject
	AboutLayer
	AboutMaterial
	AboutSetting
	AboutVariant
)

func (t Topic) String() string {
	return [...]string{"voxels", "model", "object", "layer", "material", "setting", "variant"}[t]
}

// A Conflict is one thing that the two sides of a merge changed in different ways. The document has mine there, and
// keeps both sides until the conflict is resolved. It never changes. Package karst/tools/merge makes and resolves them.
type Conflict struct {
	ID    ID
	About Topic
	Title string    // as in: light "Torch": power
	Box   world.Box // where it is; empty for what has no place

	// The one that it is about, by its topic. A model goes by one of its copies.
	Object   ID
	Layer    world.LayerID
	Material world.MaterialID
	// Path has the keys that lead to the property. With none it is about the whole.
	Path []string

	Mine, Theirs Version
}

// A Version is one side of a [Conflict].
type Version struct {
	Text string // a few words, such as a value or "deleted"
	// Part has only what is needed to take this side, with its own table of materials. Its objects are not stamped, and
	// its Settings are nil unless the conflict is about one.
	Part *Document
}

// Conflicts are those outstanding in a document, oldest first.
type Conflicts []*Conflict

// Equal reports whether two lists have the same conflicts.
func (all Conflicts) Equal(others Conflicts) bool {
	return slices.EqualFunc(all, others, func(a, b *Conflict) bool { return a.ID == b.ID })
}

// Get returns the conflict with an id, or nil.
func (all Conflicts) Get(id ID) *Conflict {
	if i := slices.IndexFunc(all, func(c *Conflict) bool { return c.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// Restamped is [Document.WithObjects] for objects that come from another version of the document, and stand at its frame. Each is taken
// as it is: nothing becomes a key, and a new tunnel cuts no strokes, since it did so where it was made.
func (d *Document) Restamped(ctx context.Context, objects Objects, progress func(done float64)) (*Document, error) {
	next := &Document{d.World, objects, d.Settings}
	var changed []Object
	for was, is := range objects.ChangedSince(d.Objects) {
		if err := objects.checkTies(was, is); err != nil {
			return d, err
		}
		if is != nil {
			o := *is
			o.dropStaleTracks()
			changed = append(changed, objects.at(d.Globe(), o, objects.frame))
		}
	}
	next.house(changed)
	affected := affectedBy(d.Objects, next.Objects)
	if len(affected) == 0 {
		return d, nil
	}
	if err := next.Objects.check(d.Objects, affected); err != nil {
		return d, err
	}
	if err := next.restamp(ctx, d.Objects, affected, progress); err != nil {
		return d, err
	}
	return next, nil
}
