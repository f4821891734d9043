package script

import (
	"context"
	"fmt"
	"slices"

	"karst/procgen/script/internal/lang"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/vox/prefab"
	"karst/world"
)

// An update brings a document's objects from what one run made to what the next has.
type update struct {
	from, to *lang.Result           // from is empty for a first run
	salt     string                 // makes ids in the document of the script's own
	colours  world.Materials        // by the ids of to's prefabs
	poses    [2]world.GeneratorPose // of the generator, before and after

	doc     *scene.Document
	objects scene.Objects
	prefabs map[*world.Prefab]*world.Prefab
}

// layerSalt ties objects to the layer that made them, with nothing to store.
func layerSalt(id world.LayerID) string { return fmt.Sprint("script layer ", id) }

func salted(salt string, own scene.ID) scene.ID { return scene.DerivedID(salt + " " + own.String()) }

// ObjectIDs returns the ids that the script's objects have when it is a given layer, always in one order.
func (g *Generator) ObjectIDs(layer world.LayerID) (ids []scene.ID) {
	for o := range g.outcome().Objects.All() {
		ids = append(ids, salted(layerSalt(layer), o.ID))
	}
	return ids
}

// hasTwinsIn reports whether a layer would take any of some objects for its own.
func (g *Generator) hasTwinsIn(s scene.Objects, layer world.LayerID) bool {
	return slices.ContainsFunc(g.ObjectIDs(layer), func(id scene.ID) bool { return s.Get(id) != nil })
}

// id returns that of a script's object in the document, where it need not be yet.
func (u *update) id(own scene.ID) scene.ID {
	if own == 0 {
		return 0
	}
	id := salted(u.salt, own)
	if u.doc.Objects.Get(id) == nil && slices.Contains(u.to.ByName, own) {
		made := u.to.Objects.Get(own)
		for o := range u.doc.Objects.Named(made.Name) {
			if o.Kind == made.Kind {
				return o.ID
			}
		}
	}
	return id
}

func (u *update) locked(id scene.ID) bool {
	_, err := objects.Editable(u.doc, id)
	return err != nil && u.doc.Objects.Get(id) != nil
}

func (u *update) apply(ctx context.Context, d *scene.Document) (*scene.Document, error) {
	u.doc, u.objects, u.prefabs = d, d.Objects, map[*world.Prefab]*world.Prefab{}
	for was := range u.from.Objects.All() {
		if id := u.id(was.ID); u.to.Objects.Get(was.ID) == nil && u.objects.Get(id) != nil && !u.locked(id) {
			u.objects = u.objects.Dissolved(id)
		}
	}
	err := u.inOwnFrame(func() error {
		for _, is := range slices.SortedFunc(u.to.Objects.All(), scene.InOrder) {
			if err := u.put(is); err != nil {
				return err
			}
		}
		return u.key()
	})
	if err != nil {
		return nil, err
	}
	return u.doc.WithObjects(ctx, u.objects, nil)
}

func (u *update) put(is *scene.Object) error {
	id := u.id(is.ID)
	if u.locked(id) {
		return nil
	}
	was, _ := u.linked(u.from, u.from.Objects.Get(is.ID)) // what has become wrong since is only compared
	is, err := u.linked(u.to, is)
	if err != nil {
		return err
	}
	o := *is
	table, err := o.AdoptMaterials(u.colours, u.doc.World.Materials)
	if err != nil {
		return err
	} else if len(table) != len(u.doc.World.Materials) {
		u.doc = u.doc.WithWorld(u.doc.World.WithMaterials(table))
	}
	if there := u.objects.Get(id); there != nil {
		adopted := o.Values
		o = u.merged(*there, was, is)
		for _, p := range o.Kind.Properties {
			if p.Material && is.Get(p.Key).Number() != 0 { // its numbers mean nothing from one run to the next
				o.Values = o.Values.With(p.Key, adopted.Get(p.Key))
			}
		}
	} else {
		o.ID, o.Name, o.Parent, o.Order = id, u.objects.FreeName(is.Name), u.id(is.Parent), 0
		o.Isolated = u.objects.Isolating() && o.Parent == 0
	}
	if p := is.Prefab; p != nil && u.prefabs[p] == nil {
		next, adopted, err := (&prefab.Model{Name: p.Name, Source: p.Source, Materials: u.colours, Voxels: p.Voxels, Own: true}).Adopt(u.doc)
		if err != nil {
			return err
		}
		u.doc, u.prefabs[p] = next, adopted
	}
	if o.Prefab == nil || !o.Prefab.Edited {
		o.Prefab = u.prefabs[is.Prefab]
	}
	u.objects = u.objects.With(o)
	return nil
}

// merged changes in an object what the script has changed, so that the rest stays as the user has made it. was may be nil.
func (u *update) merged(o scene.Object, was, is *scene.Object) scene.Object {
	if was == nil {
		was = new(scene.Object)
		if is.Kind == scene.Camera {
			was.Values = was.Values.With("look", property.Text("")) // so that it keeps the look that it carries
		}
	}
	parent := u.id(is.Parent)
	if was.Parent != is.Parent {
		o.Parent = parent
	}
	if was.Parent != is.Parent || was.Pose != is.Pose {
		if o.Pose = is.Pose; o.Parent != parent {
			o.Pose = u.objects.PoseOf(parent).Times(is.Pose).Under(u.objects.PoseOf(o.Parent))
		}
	}
	if !slices.Equal(was.Points, is.Points) {
		o.Points = is.Points
	}
	if !was.Foreign.Equal(is.Foreign) {
		o.Foreign = is.Foreign
	}
	for key := range was.Values.All() {
		if _, still := is.Values.Lookup(key); !still {
			o.Values = o.Values.Without(key)
		}
	}
	for key, v := range is.Values.All() {
		if before, had := was.Values.Lookup(key); !had || before != v {
			o.Values = o.Values.With(key, v)
		}
	}
	return o
}
