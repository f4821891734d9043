package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"karst/internal/parallel"
	"karst/scene"
	"karst/world"
)

// A bringer copies parts of one document into another.
type bringer struct {
	*adopter
	into, from *scene.Document
	world      *world.World
	objects    scene.Objects
	settings   *scene.Settings
	// layerOf returns the index in world of a layer of from, or none.
	layerOf func(world.Layer) int
	floor   int                             // the lowest index that an added layer can have
	made    map[world.LayerID]world.LayerID // the layers that have been added, by their ids in from
	models  map[*world.Prefab]*world.Prefab
	named   map[modelName][]*world.Prefab // those of into, once a model is brought
}

func newBringer(into, from *scene.Document, a *adopter) *bringer {
	return &bringer{
		adopter: a, into: into, from: from, world: into.World, objects: into.Objects, settings: into.Settings,
		made: map[world.LayerID]world.LayerID{}, models: map[*world.Prefab]*world.Prefab{},
	}
}

// bringerOfKin is for two versions of one project. It brings from to into's frame.
func bringerOfKin(ctx context.Context, into, from *scene.Document) (*bringer, error) {
	from, err := from.AtFrame(ctx, into.Objects.Frame())
	b, same := newBringer(into, from, adopterOfKin(from.World.Materials, into.World.Materials)), map[world.LayerID]world.LayerID{}
	for i, j := range matchLayers(from, into) {
		if j != none {
			same[from.World.Layers[i].ID] = into.World.Layers[j].ID
		}
	}
	b.layerOf = func(l world.Layer) int { return b.world.LayerIndex(same[l.ID]) }
	return b, err
}

func (b *bringer) find(l world.Layer) int {
	if id, made := b.made[l.ID]; made {
		return b.world.LayerIndex(id)
	}
	return b.layerOf(l)
}

// layerFor returns the index of the layer that stands for one of from, and adds an empty one if there is none.
func (b *bringer) layerFor(l world.Layer) int {
	if i := b.find(l); i != none && b.world.Layers[i].Holds == l.Holds && b.world.Layers[i].Generator == nil {
		return i
	}
	l.Sculpt = world.Sculpt{}
	b.world, b.made[l.ID] = insertLike(b.world, l, b.from.World.Layers, b.floor, b.find)
	return b.find(l)
}

// adopted returns an object of from in into's materials. Its model is one of into's, if that has an equal one. Otherwise it is told apart
// from any other version of it that will still be there, once the objects in replaced have gone.
func (b *bringer) adopted(from *scene.Object, replaced map[scene.ID]bool) scene.Object {
	o := *from
	if o.RemapMaterials(b.of); o.Prefab == nil {
		return o
	}
	if b.named == nil {
		b.named = modelsByName(b.into.Objects)
	}
	if b.models[from.Prefab] == nil {
		p := from.Prefab.WithEachModel(b.sculpt)
		kin := b.named[nameOfModel(p)]
		if own := b.into.Objects.Get(o.ID); own != nil && own.Prefab != nil {
			kin = append([]*world.Prefab{own.Prefab}, kin...)
		}
		if i := slices.IndexFunc(kin, func(other *world.Prefab) bool { return sameModel(other, nil, p, nil) }); i >= 0 {
			p = kin[i]
		} else if p.ID != 0 && b.stillUses(p.ID, replaced) {
			p = new(*p)
			p.ID = uint64(scene.NewID())
		}
		b.models[from.Prefab] = p
	}
	o.Prefab = b.models[from.Prefab]
	return o
}

func (b *bringer) stillUses(model uint64, replaced map[scene.ID]bool) bool {
	for o := range b.into.Objects.WithModels() {
		if o.Prefab.ID == model && !replaced[o.ID] {
			return true
		}
	}
	return false
}

// bring makes some objects as from has them, at the same places in the world, and removes those that it lacks. Parents come before their children.
func (b *bringer) bring(ids []scene.ID) {
	replaced := map[scene.ID]bool{}
	for _, id := range ids {
		replaced[id] = true
	}
	for _, id := range slices.Backward(ids) {
		if b.from.Objects.Get(id) == nil && b.objects.Get(id) != nil {
			b.objects = b.objects.Dissolved(id)
		}
	}
	for _, id := range ids {
		from := b.from.Objects.Get(id)
		if from == nil {
			continue
		}
		o := b.adopted(from, replaced)
		if l, held := layerOf(b.from, o.Layer); held && o.Layer != 0 {
			i := b.layerFor(l)
			o.Layer = b.world.Layers[i].ID
		}
		if b.objects.Get(o.Parent) == nil || misplaced(b.objects, &o) {
			o.Parent = 0
		}
		if was, is := b.from.Objects.PoseOf(from.Parent), b.objects.PoseOf(o.Parent); was != is {
			o.Repose(func(p scene.Pose) scene.Pose { return was.Times(p).Under(is) })
		}
		b.objects = b.objects.With(o)
		b.bringLook(&o)
	}
}

// bringLook adds the named look that a camera carries, if into lacks it.
func (b *bringer) bringLook(o *scene.Object) {
	if o.Kind != scene.Camera || b.from.Settings == nil {
		return
	}
	name := o.Get("look").String()
	_, there := b.settings.Looks[name]
	if l, own := b.from.Looks[name]; own && !there {
		b.settings = (&scene.Document{Objects: b.into.Objects, Settings: b.settings}).WithSettings(func(s *scene.Settings) { s.Looks[name] = l }).Settings
	}
}

// document returns into with what has been brought.
func (b *bringer) document(ctx context.Context, progress func(float64)) (*scene.Document, error) {
	d, err := (&scene.Document{World: b.adopter.into(b.world), Objects: b.into.Objects, Settings: b.settings}).Restamped(ctx, b.objects, progress)
	if err = cmp.Or(b.err, err); err != nil || d.Same(b.into) {
		return b.into, err
	}
	return d, nil
}

// BringObjects returns into with some objects, and all that is under them, as from has them. One that from lacks is removed.
func BringObjects(ctx context.Context, into, from *scene.Document, ids []scene.ID) (*scene.Document, error) {
	b, err := bringerOfKin(ctx, into, from)
	if err != nil {
		return into, err
	}
	chosen := map[scene.ID]bool{}
	for _, id := range ids {
		if id != 0 {
			for _, each := range append(withBelow(b.from.Objects, id), withBelow(into.Objects, id)...) {
				chosen[each] = true
			}
		}
	}
	b.bring(b.inOrder(chosen))
	d, err := b.document(ctx, nil)
	return watered(ctx, into, d, err)
}

// inOrder returns some objects with each before its children: those that from has, and then the rest.
func (b *bringer) inOrder(chosen map[scene.ID]bool) (ids []scene.ID) {
	for o := range b.from.Objects.Below(0) {
		if chosen[o.ID] {
			ids = append(ids, o.ID)
		}
	}
	for o := range b.into.Objects.Below(0) {
		if chosen[o.ID] && b.from.Objects.Get(o.ID) == nil {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

func holds(region world.Shape, voxel world.Pos) bool {
	m := region.Mask(voxel.Shr(world.BrickShift).Shl(world.BrickShift))
	return region.Bounds().Contains(voxel) && m.Has(voxel)
}

// standsIn reports whether an object belongs to a region. One that is made of voxels must lie wholly within it.
func standsIn(region world.Shape, p scene.Placed) bool {
	if p.Kind.Stamp == nil {
		at := world.PosAt(p.InWorld.At)
		return holds(region, at) || holds(region, at.Sub(world.Pos{0, 0, 1})) // it may stand on the topmost voxels
	}
	box := p.Bounds()
	if cover := region.Covers(box); cover != world.Some || region.Bounds().Covers(box) != world.All {
		return cover == world.All
	}
	for brick := range box.Coarsen(world.BrickShift).Positions {
		corner := brick.Shl(world.BrickShift)
		if outside := minus(box.Mask(corner), region.Mask(corner)); !outside.Empty() {
			return false
		}
	}
	return true
}

// standing returns the objects that can be brought with a region and change no voxel outside it.
func (b *bringer) standing(region world.Shape) map[scene.ID]bool {
	chosen, known := map[scene.ID]bool{}, map[scene.ID]bool{}
	var decide func(id scene.ID) bool
	decide = func(id scene.ID) bool {
		if known[id] {
			return chosen[id]
		}
		known[id] = true
		some, all := false, true
		for _, s := range []scene.Objects{b.from.Objects, b.into.Objects} {
			p, exists := s.Lookup(id)
			if !exists {
				continue
			}
			inside := standsIn(region, p)
			some, all = some || inside, all && (inside || p.Kind.Stamp == nil)
			for child := range s.Children(id) {
				comes := decide(child.ID)
				some, all = some || comes && p.Kind == scene.Group, all && comes
			}
		}
		chosen[id] = some && all
		return chosen[id]
	}
	for _, s := range []scene.Objects{b.from.Objects, b.into.Objects} {
		for o := range s.Children(0) {
			decide(o.ID)
		}
	}
	return chosen
}

// BringRegion returns into with a part of the world as from has it: its voxels, and the objects that stand there. No voxel changes outside
// it, so of a prefab or a tunnel that crosses its edge only the voxels come. Strokes come into their own layers, unless those are locked.
func BringRegion(ctx context.Context, into, from *scene.Document, region world.Shape, progress func(done float64)) (*scene.Document, error) {
	b, err := bringerOfKin(ctx, into, from)
	box := region.Bounds().Intersect(world.Everywhere)
	if err = cmp.Or(err, from.World.Err(), into.World.Err()); err != nil || box.Empty() {
		return into, err
	}
	b.bring(b.inOrder(b.standing(region)))
	b.bringStrokes(ctx, region)
	d, err := b.document(ctx, part(progress, 0, 0.3))
	if err != nil {
		return into, err
	}
	c := compare(withoutWater(d), withoutWater(b.from))
	for _, l := range slices.Concat(d.World.Layers, c.stack) {
		if l.Generator != nil && !l.Hidden && !c.shares(l.Generator) && exceeds(l, box) {
			return into, fmt.Errorf("the generator of layer %q differs, and the region is over %d blocks of 64x64x64 voxels; choose a smaller one", l.Name, mostGenerated)
		}
	}
	chunks, _ := c.chunks(box)
	seen := make([]*world.Chunk, len(chunks))
	parallel.Each(ctx, len(chunks), part(progress, 0.3, 1), func(n int) { seen[n] = newReader(chunks[n]).seen(c.stack) })
	var wanted world.Sculpt
	for n, chunk := range chunks {
		wanted = wanted.With(chunk, b.patch(eachBrick(world.Patch{}, func(i int, _ cells) cells { return opaque(seen[n].Brick(i), maskOf(region, chunk, i)) })))
	}
	w, err := showing(ctx, b.adopter.into(d.World), wanted)
	return watered(ctx, into, d.WithWorld(w), cmp.Or(err, b.err))
}

// watered returns a changed document with its water up to date or, with an error, the one that it was made from.
func watered(ctx context.Context, from, d *scene.Document, err error) (*scene.Document, error) {
	if err == nil && d != from {
		d, err = d.WithWater(ctx, nil, nil)
	}
	if err != nil {
		return from, err
	}
	return d, nil
}

func withoutWater(d *scene.Document) *scene.Document {
	return d.WithWorld(d.World.WithoutWater())
}

// shares reports whether both documents show a generator.
func (c *comparison) shares(g world.Generator) bool {
	shows := func(l world.Layer) bool { return l.Generator == g && !l.Hidden }
	return slices.ContainsFunc(c.a.World.Layers, shows) && slices.ContainsFunc(c.stack, shows)
}

// maskOf returns the voxels of a shape in one brick of a chunk.
func maskOf(region world.Shape, chunk world.Pos, i int) world.Mask {
	corner := brickCorner(chunk, i)
	switch region.Covers(world.Cube(corner, world.BrickSize)) {
	case world.None:
		return world.Mask{}
	case world.All:
		return world.FullMask
	}
	return region.Mask(corner)
}

// bringStrokes makes the layers that take strokes as from has them, within a region.
func (b *bringer) bringStrokes(ctx context.Context, region world.Shape) {
	splice := func(l world.Layer, from world.Sculpt) world.Layer {
		chunks := chunkSet{}
		chunks.addLayer(l, region.Bounds())
		chunks.addLayer(world.Layer{Sculpt: from}, region.Bounds())
		for _, chunk := range chunks.sorted() {
			if ctx.Err() != nil || b.ids.keeps() && l.Sculpt.SameChunk(chunk, from) {
				continue
			}
			whole := patchAt(from, chunk)
			inside := b.patch(eachBrick(whole, func(i int, c cells) cells { return c.within(maskOf(region, chunk, i)) }))
			l.Sculpt = withPatch(l.Sculpt, chunk, eachBrick(patchAt(l.Sculpt, chunk), func(i int, c cells) cells {
				return c.spliced(maskOf(region, chunk, i), cellsAt(inside, i))
			}))
		}
		return l
	}
	set := func(i int, from world.Sculpt) {
		if l := b.world.Layers[i]; l.TakesStrokes() {
			if next := splice(l, from); next != l {
				b.world = b.world.WithLayer(i, next)
			}
		}
	}
	done := map[world.LayerID]bool{}
	for _, l := range b.from.World.Layers {
		if !l.Plain() || l.Hidden || b.find(l) == none && splice(world.Layer{}, l.Sculpt).Sculpt.Empty() {
			continue
		}
		l.Locked = false
		i := b.layerFor(l)
		set(i, l.Sculpt)
		done[b.world.Layers[i].ID] = true
	}
	for i, l := range b.world.Layers {
		if !done[l.ID] {
			set(i, world.Sculpt{})
		}
	}
}
