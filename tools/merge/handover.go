package merge

import (
	"context"
	"errors"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

// standingWater names the layer that has a region's running water as plain voxels. It cannot run there, and is not taken back.
const standingWater = "Water, as it ran"

// WholeLook names the project's own look in a region that has been given daylight. Neither is taken back.
const WholeLook = "As in the project"

// HandOver returns a region as a document by itself, which [Import] takes back. It has the objects that stand there, and a layer of
// the given name with all other voxels. flatten returns those that a world shows in the region.
func HandOver(ctx context.Context, d *scene.Document, region world.Shape, name string, flatten func(*world.World) (world.Sculpt, error)) (*scene.Document, error) {
	d = d.Alone()
	box, own, rest := region.Bounds().Intersect(world.Everywhere), map[scene.ID]bool{}, d.Objects
	if made := box.Intersect(d.World.Region()); vast(box) && !d.World.Endless() && !made.Empty() {
		box = made
	}
	if box.Empty() {
		return nil, errors.New("the region has no voxels")
	}
	for o := range d.Objects.All() {
		if !belongs(d, region, d.Objects.Place(o)) {
			continue
		}
		if own[o.ID] = true; o.Kind.Stamp != nil {
			rest = rest.Dissolved(o.ID)
		}
		for up := range d.Objects.Above(o) {
			own[up.ID] = own[up.ID] || up.Kind.Stamp == nil && !flows(up)
		}
	}
	without, err := withoutWater(d).Restamped(ctx, rest, nil)
	if err != nil {
		return nil, err
	}
	flat, err := flatten(without.World)
	if err != nil {
		return nil, err
	}
	w, s := d.World.WithLayers(nil).Push(world.Layer{Name: name, Sculpt: flat}), *d.Settings
	w.Home, s.Conflicts, s.Handover, s.Export = box, nil, nil, scene.Export{}
	if s.Look.Sun.Strength == 0 && s.Look.Sky.Strength == 0 { // a cave's look would leave the block black from outside
		s.Looks = map[string]look.Look{WholeLook: s.Look}
		maps.Copy(s.Looks, d.Looks)
		s.Look.Outdoors = look.Default().Outdoors
	}
	b := newBringer(&scene.Document{World: w, Objects: scene.Objects{}.Numbered(d.Objects.Frame()), Settings: &s}, d, adopterOfStranger(w.Materials, w.Materials))
	b.layerOf, b.floor = func(world.Layer) int { return none }, 1
	b.bring(b.inOrder(own))
	part, err := b.document(ctx, nil)
	if err != nil {
		return nil, err
	}
	if part.World, err = asShown(ctx, part.World, d.World, region); err != nil {
		return nil, err
	}
	h := &scene.Handover{ID: scene.NewID(), Box: box, Base: &scene.Document{World: part.World.WithLayers(slices.Clone(part.World.Layers)), Objects: part.Objects, Settings: part.Settings}}
	for i, l := range h.Base.World.Layers {
		if l.Holds != "" {
			h.Base.World.Layers[i].Sculpt = world.Sculpt{}
		}
	}
	if region.Covers(box) != world.All {
		h.Shape = h.Shape.Apply(world.Edit{Op: world.Add, Shape: region, Material: world.Mark})
	}
	if water := slices.DeleteFunc(slices.Clone(d.World.Layers), func(l world.Layer) bool { return !l.IsWater() || l.Hidden }); len(water) > 0 {
		if clipped := within(water[0].Sculpt, region); !clipped.Empty() {
			part = part.WithWorld(part.World.Push(world.Layer{Name: standingWater, Sculpt: clipped, Locked: true}))
		}
	}
	return part.WithSettings(func(s *scene.Settings) { s.Handover = h }), nil
}

// vast reports whether a box has more chunks than an export takes, so that its air cannot be gone through.
func vast(box world.Box) bool {
	const most = 1 << 18
	size := box.Coarsen(world.ChunkShift).Size()
	return float64(size[0])*float64(size[1])*float64(size[2]) > most
}

// flows reports whether an object is a source of running water, which depends on more than a region has.
func flows(o *scene.Object) bool { return o.Kind == scene.Spring || o.Kind == scene.River }

// belongs reports whether an object goes with a region that is handed over. A group only goes with what is in it.
func belongs(d *scene.Document, region world.Shape, p scene.Placed) bool {
	switch i := d.World.LayerIndex(p.Layer); {
	case flows(p.Object) || p.Kind == scene.Group && d.Objects.CountChildren(p.ID) > 0 || p.Layer != 0 && (i < 0 || d.World.Layers[i].Hidden):
		return false
	case p.Kind.Stamp != nil || p.Kind == scene.Camera || p.Kind == scene.Light: // their outlines reach far beyond them
		return standsIn(region, p)
	}
	box := p.Bounds().Grow(1) // so that what stands on the topmost voxels stays
	return box.Overlaps(region.Bounds()) && region.Covers(box) != world.None
}

// within returns the part of a sculpt that is in a region.
func within(s world.Sculpt, region world.Shape) (part world.Sculpt) {
	chunks := chunkSet{}
	chunks.addLayer(world.Layer{Sculpt: s}, region.Bounds())
	for chunk := range chunks {
		part = part.With(chunk, eachBrick(patchAt(s, chunk), func(i int, c cells) cells { return c.within(maskOf(region, chunk, i)) }))
	}
	return part
}

// asShown returns a world whose objects look as they do in the whole one, where strokes and other objects may lie over them.
func asShown(ctx context.Context, w, whole *world.World, region world.Shape) (*world.World, error) {
	all := chunkSet{}
	for _, l := range w.Layers[1:] {
		all.addLayer(l, world.Everywhere)
	}
	chunks, stack := all.sorted(), whole.WithoutWater().Layers
	patches := make([]world.Patch, len(chunks))
	parallel.Each(ctx, len(chunks), nil, func(n int) {
		seen := newReader(chunks[n]).seen(stack)
		patches[n] = eachBrick(world.Patch{}, func(i int, _ cells) cells {
			inside := maskOf(region, chunks[n], i)
			return opaque(seen.Brick(i).Within(&inside), world.FullMask)
		})
	})
	return showing(ctx, w, sculptOf(chunks, patches))
}

func sculptOf(chunks []world.Pos, patches []world.Patch) (s world.Sculpt) {
	for n, chunk := range chunks {
		s = s.With(chunk, patches[n])
	}
	return s
}
