package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"karst/scene"
	"karst/scene/posed"
	"karst/world"
	"karst/world/layers"
)

// An Arrival is another project that is to be imported.
type Arrival struct {
	*scene.Document
	Name string
	At   world.Pos // how far it is shifted
	// History is the steps that led to the document that it goes into.
	History []scene.Step
	Related bool // it comes from the same project as the one that it goes into
}

// Returns reports whether it is a region that is coming back to its place.
func (a Arrival) Returns() bool { return a.Handover != nil && a.Related && a.At == world.Pos{} }

// Import returns a document with the current variant of another in it, and a sentence for each thing that has not come as it was.
//
// A region that [Arrival.Returns] is merged: only what has changed in it comes back, and there may be conflicts. Of anything else
// the layers go on top, with their holes, and the objects are added. What the document has already does not come again.
func Import(ctx context.Context, into *scene.Document, a Arrival, progress func(done float64)) (d *scene.Document, notes []string, err error) {
	if len(a.Variants) > 1 {
		notes = append(notes, fmt.Sprintf("Only its current variant, %q, is imported.", a.VariantName()))
	}
	if a.Document = a.Alone(); a.Returns() && !a.Handover.Equal(into.Handover) {
		var replaced bool
		if d, replaced, err = a.takeBack(ctx, into, progress); replaced {
			notes = append(notes, "It was exported from another copy of the project, so it replaces what the project had there.")
		}
	} else if a.Document, err = withoutWater(a.Document).AtFrame(ctx, into.Objects.Frame()); err == nil {
		im := &importer{bringer: newBringer(into, withoutWater(a.Document), adopterOfStranger(a.World.Materials, into.World.Materials)), Arrival: a}
		d, err = im.run(ctx, progress)
		d, err = watered(ctx, into, d, err)
		notes = append(notes, im.notes...)
	}
	if err != nil || d.Same(into) {
		return into, notes, err
	}
	return d, notes, nil
}

type importer struct {
	*bringer
	Arrival
	notes []string
}

func (im *importer) note(format string, values ...any) {
	im.notes = append(im.notes, fmt.Sprintf(format, values...))
}

func (im *importer) run(ctx context.Context, progress func(float64)) (*scene.Document, error) {
	from := im.from
	if own, other := im.into.World.VoxelMetres, from.World.VoxelMetres; own != other {
		im.note("Its voxels are %g m wide and the project's are %g m, and they come one for one.", other, own)
	}
	if len(from.Conflicts) > 0 {
		im.note("It has conflicts outstanding, and comes as it shows.")
	}
	im.layerOf = func(world.Layer) int { return none }
	scripted := map[scene.ID]scene.ID{}
	for _, l := range layers.EndSolo(im.withHoles(from.World)).Layers {
		if l, comes := im.arriving(l); comes && ctx.Err() == nil {
			im.world, im.made[l.ID] = layers.Insert(im.world, 0, l)
			followLayer(scripted, l, im.made[l.ID])
		}
	}
	objects, fresh := im.renamed(scripted)
	if from.Classes != nil && im.settings.Classes == nil {
		im.settings = im.into.WithClasses(from.Classes).Settings
	}
	im.from = &scene.Document{World: from.World, Objects: objects, Settings: from.Settings}
	im.bring(im.inOrder(fresh))
	for _, id := range im.made {
		if im.world.Layers[im.world.LayerIndex(id)].Holds != "" && isEmpty(im.objects.InLayer(id)) {
			im.world = layers.Remove(im.world, id)
		}
	}
	if slices.Equal(im.world.Layers, im.into.World.Layers) {
		im.world = im.into.World
	}
	d, err := im.document(ctx, progress)
	return d, cmp.Or(ctx.Err(), err)
}

// withHoles returns the world of a region with its air dug out, as it was where it came from.
func (im *importer) withHoles(w *world.World) *world.World {
	h := im.Handover
	if h == nil {
		return w
	}
	if vast(h.Box) {
		im.note("Its region is too large for the air in it to be dug out.")
		return w
	}
	air := world.Sculpt{}.Apply(world.Edit{Op: world.Erase, Shape: h.Box})
	if !h.Shape.Empty() {
		air = eachPatch(h.Shape, func(p world.Patch) world.Patch { return world.Patch{Carved: p.Solid} })
	}
	if len(w.Layers) == 0 || !w.Layers[0].Plain() || w.Layers[0].Hidden {
		return w.WithLayers(slices.Insert(slices.Clone(w.Layers), 0, world.Layer{Name: im.Name, Sculpt: air}))
	}
	l := w.Layers[0]
	l.Sculpt = air.Then(l.Sculpt)
	return w.WithLayer(0, l)
}

// arriving returns a layer as it is to be in the project, unless it would add nothing. One of objects is yet to be stamped.
func (im *importer) arriving(l world.Layer) (_ world.Layer, comes bool) {
	own, shifted := im.into.World.Layers, im.At != world.Pos{}
	if l.Holds != "" {
		l.Sculpt = world.Sculpt{}
		return l, true
	}
	if l.Generator == nil {
		if l = im.layer(l); shifted {
			l.Sculpt = posed.By(scene.PoseAt(im.At.Point()).Onto(world.Placement{})).Sculpt(l.Sculpt)
		}
		if layers.NamedAfter(l.Name, "Sculpt") {
			l.Name = im.Name
		}
		return l, !l.Sculpt.Empty() && !slices.ContainsFunc(own, func(other world.Layer) bool {
			return other.Plain() && other.Hidden == l.Hidden && other.Sculpt.Equal(l.Sculpt)
		})
	}
	if (!shifted || l.Endless()) && slices.ContainsFunc(own, func(other world.Layer) bool {
		return other.Generator != nil && other.Hidden == l.Hidden && withoutRoles(other.Generator) == withoutRoles(l.Generator)
	}) {
		return l, false
	}
	if l.Endless() && !l.Hidden && slices.ContainsFunc(own, func(other world.Layer) bool { return other.Generator != nil || !other.Sculpt.Empty() }) {
		l.Hidden = true
		im.note("Its layer %q is endless and would cover the whole project, so it comes hidden.", l.Name)
	}
	if l = im.layer(l); shifted && im.err == nil {
		spec := l.Generator.Spec()
		if spec.Pose.Move = spec.Pose.Move.Add(im.At); !spec.Within.Empty() {
			spec.Within = spec.Within.Moved(im.At)
		}
		l.Generator, im.err = generatorOf(spec, l.Generator)
	}
	return l, true
}

// renamed returns the arriving objects, shifted, with ids, names and orders that the project does not use, and which of them it lacks.
// One that it has already, such as a template's camera, gets the id of that. wished has the ids that some should have.
func (im *importer) renamed(wished map[scene.ID]scene.ID) (all scene.Objects, fresh map[scene.ID]bool) {
	from, own := im.from.Objects, im.into.Objects
	ids, last, names := map[scene.ID]scene.ID{}, int64(0), own
	fresh = map[scene.ID]bool{}
	for o := range own.All() {
		last = max(last, o.Order)
	}
	shift := scene.PoseAt(im.At.Point())
	for o := range from.Below(0) {
		for twin := range own.Named(o.Name) {
			if twin.Parent == ids[o.Parent] && own.Place(twin).InWorld == shift.Times(from.Place(o).InWorld) && im.isCopy(twin, o) {
				ids[o.ID] = twin.ID
			}
		}
		if ids[o.ID] == 0 {
			if ids[o.ID] = cmp.Or(wished[o.ID], o.ID); own.Get(ids[o.ID]) != nil || fresh[ids[o.ID]] {
				ids[o.ID] = scene.NewID()
			}
			fresh[ids[o.ID]] = true
		}
	}
	all = all.Numbered(from.Frame())
	for _, was := range slices.SortedFunc(from.All(), scene.InOrder) {
		o := reidentified(*was, ids)
		last++
		if o.Order, o.Isolated = last, false; o.Parent == 0 {
			o.Repose(shift.Times)
		}
		if fresh[o.ID] && !isEmpty(own.Named(o.Name)) {
			o.Name = names.FreeName(o.Name)
			names = names.With(o)
		}
		all = all.With(o)
	}
	return all, fresh
}

// isCopy reports whether an object of the project is just like one that arrives, but for where it is.
func (im *importer) isCopy(own, other *scene.Object) bool {
	if own.Kind != other.Kind {
		return false
	}
	o := *other
	o.RemapMaterials(im.of)
	if o.Prefab != nil && own.Prefab != nil && sameModel(own.Prefab, nil, o.Prefab.WithEachModel(im.sculpt), nil) {
		o.Prefab = own.Prefab
	}
	o.Parent, o.Layer, o.Pose = own.Parent, own.Layer, own.Pose
	return sameButForView(objectParts(own), objectParts(&o))
}
