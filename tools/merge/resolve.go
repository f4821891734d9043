package merge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// A Side is a way to resolve a conflict.
type Side int

// The sides.
const (
	Mine Side = iota
	Theirs
	AsItIs // whatever the document has there now
)

// Resolve returns the document with one side of some conflicts, which are then gone. With no ids it resolves all, in every variant.
// Whatever else has been done since the merge stays, and locks do not hold it back. A result that is not committed is the preview of that side.
func Resolve(ctx context.Context, d *scene.Document, side Side, ids ...scene.ID) (*scene.Document, error) {
	outstanding := Outstanding(d)
	for _, id := range ids {
		if outstanding.Get(id) == nil {
			return d, errors.New("that conflict has been resolved already")
		}
	}
	chosen := func(c *scene.Conflict) bool { return len(ids) == 0 || slices.Contains(ids, c.ID) }
	all := d.AllVariants()
	for i := range all {
		next, chosen := all[i].Document, func(c *scene.Conflict) bool {
			// A variant that was made since has the same conflict, and may settle it otherwise.
			return chosen(c) && (len(ids) == 0 || all[i].ID == d.VariantID() || d.Conflicts.Get(c.ID) == nil)
		}
		// A merge lists voxels first. They go last, so that they are set among the layers and objects that are to stay.
		for _, c := range slices.Backward(next.Conflicts) {
			if !chosen(c) || side == AsItIs {
				continue
			}
			var err error
			if next, err = resolve(ctx, next, c, side); err != nil {
				return d, fmt.Errorf("%s: %w", c.Title, err)
			}
		}
		if next != all[i].Document {
			var err error
			if next, err = next.WithWater(ctx, nil, nil); err != nil {
				return d, err
			}
		}
		all[i].Document = next.WithSettings(func(s *scene.Settings) { s.Conflicts = slices.DeleteFunc(slices.Clone(s.Conflicts), chosen) })
	}
	for _, c := range outstanding {
		i := slices.IndexFunc(all, func(v scene.Variant) bool { return v.ID == c.Object })
		if c.About != scene.AboutVariant || !chosen(c) || side == AsItIs || i < 0 {
			continue
		}
		if taken, _ := sidesOf(c, side); len(c.Path) > 0 {
			all[i].Name = cmp.Or(taken.Text, all[i].Name)
		} else if taken.Text == deletedText && len(all) > 1 {
			all = slices.Delete(all, i, i+1)
		}
	}
	if len(outstanding) == 0 {
		return d, nil
	}
	return scene.JoinVariants(all, d.VariantID()), nil
}

func sidesOf(c *scene.Conflict, side Side) (taken, left scene.Version) {
	if side == Mine {
		return c.Mine, c.Theirs
	}
	return c.Theirs, c.Mine
}

// A resolver takes one side of one conflict into a document, which may have changed in any way since the merge.
type resolver struct {
	*scene.Conflict
	*adopter
	ctx         context.Context
	d           *scene.Document
	taken, left *scene.Document
}

func resolve(ctx context.Context, d *scene.Document, c *scene.Conflict, side Side) (next *scene.Document, err error) {
	taken, left := sidesOf(c, side)
	then := c.Mine.Part.World.Materials
	ids := matchMaterials(then, d.World.Materials, func(id world.MaterialID) bool { return id == c.Material })
	r := resolver{c, &adopter{from: then, table: d.World.Materials, ids: ids}, ctx, d, taken.Part, left.Part}
	switch c.About {
	case scene.AboutVoxels:
		next, err = r.voxels()
	case scene.AboutModel:
		next, err = r.model()
	case scene.AboutObject:
		next, err = r.object()
	case scene.AboutLayer:
		next = r.wholeLayer()
	case scene.AboutMaterial:
		next = r.material()
	case scene.AboutSetting:
		next = r.setting()
	default:
		next = d
	}
	if err = cmp.Or(r.err, err); err != nil {
		return d, err
	}
	return next.WithWorld(r.into(next.World)), nil
}

// layerLike returns the index of the layer that a conflict knew, or none. Its id may have gone to another since, and its name may have changed.
func layerLike(w *world.World, l world.Layer, mayBeRenamed bool) int {
	for _, fits := range []func(world.Layer) bool{
		func(own world.Layer) bool { return own.ID == l.ID && own.Name == l.Name },
		func(own world.Layer) bool { return own.Name == l.Name },
		func(own world.Layer) bool { return own.ID == l.ID && mayBeRenamed },
	} {
		if i := slices.IndexFunc(w.Layers, fits); i >= 0 {
			return i
		}
	}
	return none
}

func layerOf(part *scene.Document, id world.LayerID) (world.Layer, bool) {
	if i := part.World.LayerIndex(id); i >= 0 {
		return part.World.Layers[i], true
	}
	return world.Layer{}, false
}

func (r resolver) voxels() (*scene.Document, error) {
	w, seen := r.d.World, world.Sculpt{}
	for _, from := range r.taken.World.Layers {
		if from.ID == 0 {
			seen = r.sculpt(from.Sculpt)
			continue
		}
		i := layerLike(w, from, true)
		if i == none || !w.Layers[i].Plain() {
			continue
		}
		l, chunks := w.Layers[i], chunkSet{}
		other, _ := layerOf(r.left, from.ID)
		chunks.add(from.Sculpt.Chunks())
		chunks.add(other.Sculpt.Chunks())
		for chunk := range chunks {
			taken, left := r.patch(patchAt(from.Sculpt, chunk)), patchAt(other.Sculpt, chunk)
			l.Sculpt = withPatch(l.Sculpt, chunk, eachBrick(patchAt(l.Sculpt, chunk), func(i int, c cells) cells {
				return c.spliced(or(cellsAt(taken, i).touched(), cellsAt(left, i).touched()), cellsAt(taken, i))
			}))
		}
		if l != w.Layers[i] {
			w = w.WithLayer(i, l)
		}
	}
	w, err := showing(r.ctx, w, seen)
	return r.d.WithWorld(w), err
}

// model does to the model that is there now what turns the side that is left into the one that is taken.
func (r resolver) model() (*scene.Document, error) {
	taken, left := r.taken.Objects.Get(r.Object), r.left.Objects.Get(r.Object)
	if taken == nil || left == nil || taken.Prefab == nil || left.Prefab == nil {
		return r.d, nil
	}
	o := r.d.Objects.Get(r.Object)
	for other := range r.d.Objects.WithModels() {
		if (o == nil || o.Prefab == nil) && taken.Kind.PlacesModel() && nameOfModel(other.Prefab) == nameOfModel(taken.Prefab) {
			o = other
		}
	}
	if o == nil || o.Prefab == nil {
		return r.d, nil
	}
	_, merged, _, _ := mergeModel(left.Prefab.WithEachModel(r.sculpt), o.Prefab, taken.Prefab.WithEachModel(r.sculpt))
	if sameModel(merged, nil, o.Prefab, nil) {
		return r.d, nil
	}
	all := r.d.Objects
	for linked := range r.d.Objects.All() {
		if next := *linked; refOf(linked) == refOf(o) {
			next.Prefab = merged
			all = all.With(next)
		}
	}
	return r.d.Restamped(r.ctx, all, nil)
}

func (r resolver) object() (*scene.Document, error) {
	b := newBringer(r.d, r.taken, r.adopter)
	b.layerOf = func(l world.Layer) int { return layerLike(b.world, l, true) }
	own, from := r.d.Objects.Get(r.Object), r.taken.Objects
	switch {
	case len(r.Path) == 0:
		ids := withBelow(from, r.Object)
		if from.Get(r.Object) == nil {
			ids = withBelow(r.left.Objects, r.Object)
		}
		// Those under it that both sides have keep what has been merged of them.
		replaced := slices.DeleteFunc(slices.Clone(ids), func(id scene.ID) bool {
			return id != r.Object && from.Get(id) != nil && r.left.Objects.Get(id) != nil && r.d.Objects.Get(id) != nil
		})
		b.bring(replaced)
		for _, id := range ids {
			b.objects = placedAs(b.objects, id, from)
		}
	case from.Get(r.Object) == nil:
	case own == nil: // it has been deleted since
		return r.d, nil
	case r.Path[0] == parentKey || r.Path[0] == poseKey && own.Parent != from.Get(r.Object).Parent:
		b.objects = placedAs(b.objects, r.Object, from)
	default:
		other := b.adopted(from.Get(r.Object), nil)
		if other.Kind != own.Kind {
			return r.d, fmt.Errorf("it has become a %s since the merge; keep it as it is", own.Kind.Name)
		}
		b.objects = b.objects.With(objectFrom(own, taken(r.Path, objectParts(own), objectParts(&other)).(parts)))
	}
	if o := b.objects.Get(r.Object); o != nil && misplaced(b.objects, o) {
		for up := range from.Above(from.Get(r.Object)) {
			b.objects = placedAs(b.objects, up.ID, from)
		}
	}
	return b.document(r.ctx, nil)
}

func (r resolver) wholeLayer() *scene.Document {
	w := r.d.World
	if r.Layer == 0 {
		return r.d.WithWorld(reordered(w, r.taken.World.Layers))
	}
	from, has := layerOf(r.taken, r.Layer)
	mine, stayed := layerOf(r.Mine.Part, r.Layer)
	i := none
	if stayed {
		i = layerLike(w, mine, true)
	}
	switch {
	case i == none && has && len(r.Path) == 0:
		w, _ = insertLike(w, r.layer(from), r.taken.World.Layers, 0, func(l world.Layer) int { return layerLike(w, l, false) })
	case i == none || has && len(r.Path) == 0:
	case !has:
		w = layers.Remove(w, w.Layers[i].ID)
	case slices.Equal(r.Path, []string{generatorKey}):
		l := w.Layers[i]
		from = r.layer(from)
		l.Generator, l.Sculpt = from.Generator, from.Sculpt
		w = w.WithLayer(i, l)
	default:
		l := w.Layers[i]
		from = r.layer(from)
		p := taken(r.Path, layerParts(l, nil), layerParts(from, nil)).(parts)
		l = withFields(l, p)
		if spec, generated := p[generatorKey].(world.GeneratorSpec); generated && r.err == nil {
			l.Generator, r.err = generatorOf(spec, l.Generator, from.Generator)
			l.Sculpt = world.Sculpt{}
		}
		if l.Name != w.Layers[i].Name {
			l.Name = w.Push(l).Layers[len(w.Layers)].Name // which no other has
		}
		w = w.WithLayer(i, l)
	}
	return r.d.WithWorld(w)
}

// reordered returns a world with the layers that a list names in that order, in the places that those have.
func reordered(w *world.World, order []world.Layer) *world.World {
	var indexes []int
	for _, l := range order {
		if i := layerLike(w, l, true); i != none && !slices.Contains(indexes, i) {
			indexes = append(indexes, i)
		}
	}
	stack := slices.Clone(w.Layers)
	for n, place := range slices.Sorted(slices.Values(indexes)) {
		stack[place] = w.Layers[indexes[n]]
	}
	return w.WithLayers(stack)
}

// insertLike adds a layer of another stack over the nearest one beneath it there that the world has too, by find, and no lower than at.
func insertLike(w *world.World, l world.Layer, stack []world.Layer, at int, find func(world.Layer) int) (*world.World, world.LayerID) {
	for _, beneath := range stack {
		if beneath.ID == l.ID {
			break
		}
		at = max(at, find(beneath)+1)
	}
	l.Solo, l.SoloToggled = false, false
	w, id := layers.Insert(w, 0, l)
	w, _ = layers.Move(w, id, at) // it has just been made
	return w, id
}

func (r resolver) material() *scene.Document {
	id := r.ids.of(r.Material)
	if id == world.Air || int(id) >= len(r.table) { // it has been removed since
		return r.d
	}
	r.table = r.table.With(id, sound(taken(r.Path, r.table[id], r.taken.World.Materials.At(r.Material)).(world.Material)))
	return r.d.WithWorld(r.d.World.WithMaterials(r.table))
}

func (r resolver) setting() *scene.Document {
	if r.taken.Settings == nil || len(r.Path) == 0 {
		return r.d
	}
	if slices.Equal(r.Path, []string{paletteKey, orderKey}) {
		order := slices.DeleteFunc(swatches(r.taken, r.ids), func(id world.MaterialID) bool { return id == world.Air })
		return r.d.WithSettings(func(s *scene.Settings) { s.Palette.Order = order })
	}
	own, other := settingsParts(r.d.Settings), settingsParts(r.taken.Settings)
	own[worldKey], other[worldKey] = worldParts(r.d.World), worldParts(r.taken.World)
	p, w := taken(r.Path, own, other).(parts), r.d.World
	if r.Path[0] == worldKey {
		w = new(withFields(*w, as[parts](p[worldKey])))
	}
	return &scene.Document{World: w, Objects: r.d.Objects, Settings: settingsFrom(r.d.Settings, p).ForFrame(r.d.Objects.Frame())}
}
