package offline

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"karst/render"
	"karst/scene"
	"karst/world"
)

// owners finds the object that a voxel is of, or else its layer. The GPU has one grid, and knows neither.
type owners struct {
	document *scene.Document
	layers   []ownedLayer // those that show, from the top
	objects  map[scene.ID]float32
	ground   float32
	land     float32 // the lowest generator, which is taken to own all that is beyond the near window
	bounds   once[scene.ID, world.Box]
	sways    []bool // by material, in a picture with wind
}

type ownedLayer struct {
	world.Layer
	id   float32
	digs bool                               // it has tunnels or rooms
	made *once[world.ChunkKey, world.Patch] // by its generator
	near *once[world.ChunkKey, []candidate]
}

func objectMask(w *world.World, d *scene.Document, windy bool) *mask {
	m := &mask{pass: Object, names: map[string]float32{}}
	o, add := owners{document: d, objects: map[scene.ID]float32{}}, m.namer()
	for _, l := range slices.Backward(w.Layers) {
		if l.Hidden {
			continue
		}
		owned := ownedLayer{Layer: l, made: new(once[world.ChunkKey, world.Patch]), near: new(once[world.ChunkKey, []candidate])}
		if l.Holds == "" || l.IsWater() || d == nil {
			owned.Holds = ""
		} else {
			// Hidden objects count too, so that the others keep their numbers from frame to frame.
			for object := range d.Objects.InLayer(l.ID) {
				o.objects[object.ID] = add(cmp.Or(object.Name, object.Kind.Title))
				owned.digs = owned.digs || object.Kind.Stamp != nil && object.Kind.Stamp.Digs
			}
		}
		o.layers = append(o.layers, owned)
	}
	for i, l := range o.layers {
		o.layers[i].id = add(cmp.Or(l.Name, "Layer"))
		if l.Generator != nil {
			o.land = o.layers[i].id
		}
	}
	for id := 0; windy && id < len(w.Materials); id++ {
		o.sways = append(o.sways, w.Materials[id].Sways() != world.NoSway)
	}
	o.ground, m.finder = add(groundName), o.finder
	return m
}

// A face is one of a cell's, at the level of detail that was drawn.
type face struct {
	cell, normal world.Pos
	level        int
	rounded      bool
}

// finder remembers its answers, since a pixel's samples and its neighbours mostly meet the same faces.
func (o *owners) finder() func(render.Sighting) float32 {
	type answer struct {
		face
		id float32
	}
	const slotBits = 14
	known := make([]answer, 1<<slotBits)
	return func(s render.Sighting) float32 {
		if s.OnGround() {
			return o.ground
		}
		if s.Far {
			return o.land
		}
		f := face{s.Cell.Shr(s.Level), s.Normal, s.Level, s.Rounded}
		spot := f.cell.Shl(1).Add(f.normal)
		slot := &known[(uint32(spot[0])*0x9e3779b1+uint32(spot[1])*0x85ebca6b+uint32(spot[2])*0xc2b2ae35)>>(32-slotBits)]
		if slot.id == 0 || slot.face != f {
			*slot = answer{f, o.idOf(o.atRest(f, s.Material))}
		}
		return slot.id
	}
}

// atRest returns the face of the nearest stored voxel of a material that sways, since the wind may have brought that one.
// The lowest generator is not asked, as it gets all that no other layer has.
func (o *owners) atRest(f face, material world.MaterialID) face {
	if f.level > 0 || int(material) >= len(o.sways) || !o.sways[material] {
		return f
	}
	from, least, about := f.cell, int32(math.MaxInt32), world.Cube(f.cell, 1).Grow(render.MostSway)
	for i, l := range o.layers {
		if i == len(o.layers)-1 && l.Generator != nil {
			break
		}
		for chunk := range about.Coarsen(world.ChunkShift).Positions {
			key := world.ChunkKey{Pos: chunk}
			solid := l.patch(key.Corner(), 0).Solid
			if solid == nil {
				continue
			}
			for cell := range about.Intersect(key.Box()).Positions {
				by := cell.Sub(from)
				if apart := by[0]*by[0] + by[1]*by[1] + by[2]*by[2]; apart < least && solid.At(cell) == material {
					f.cell, least = cell, apart
				}
			}
		}
	}
	return f
}

func (o *owners) idOf(f face) float32 {
	for i, l := range o.layers {
		// A wall belongs to the tunnel that dug out the air before it, unless it is a model's.
		if front, dug := l.dugBefore(f); dug {
			if id, found := o.objectAt(l, front, f.level); found {
				return id
			}
		}
		// Nothing else can be the lowest generator's, which spares making the land again.
		lowest := i == len(o.layers)-1 && l.Generator != nil
		if !lowest && l.patch(f.cell, f.level).Solid.At(f.cell) == world.Air {
			continue
		}
		if id, found := o.objectAt(l, f.cell, f.level); found {
			return id
		}
		return l.id
	}
	return o.ground
}

// contourDepth is the most cells between a point of the contour and the air.
const contourDepth = 2

// dugBefore returns a cell of the air before a face that the layer's tunnels or rooms dug out.
func (l *ownedLayer) dugBefore(f face) (cell world.Pos, dug bool) {
	if !l.digs {
		return cell, false
	}
	before := world.Cube(f.cell.Add(f.normal), 1)
	if f.rounded {
		before = world.Cube(f.cell, 1).Grow(contourDepth)
	}
	for chunk := range before.Coarsen(world.ChunkShift).Positions {
		part := before.Intersect(world.ChunkKey{Pos: chunk}.Box())
		carved := l.patch(part.Min, f.level).Carved
		if carved == nil {
			continue
		}
		for cell := range part.Positions {
			if carved.At(cell) != world.Air {
				return cell, true
			}
		}
	}
	return cell, false
}

func (l *ownedLayer) patch(cell world.Pos, level int) world.Patch {
	key := world.ChunkAt(cell.Shl(level), level)
	if l.Generator == nil {
		return l.Sculpt.Patch(key)
	}
	if l.Generator.Untouched(key) {
		return world.Patch{}
	}
	return l.made.of(key, func() world.Patch { return l.Generator.Generate(key) })
}

// A candidate is an object that may touch a chunk.
type candidate struct {
	scene.Placed
	bounds world.Box
}

// candidates lists those of a layer's chunk, the last stamped first.
func (o *owners) candidates(l ownedLayer, key world.ChunkKey) []candidate {
	return l.near.of(key, func() (all []candidate) {
		for _, p := range slices.Backward(o.document.Near(l.Layer, key.Box())) {
			if box := o.bounds.of(p.ID, func() world.Box { return p.Kind.Bounds(p) }); !box.Intersect(key.Box()).Empty() {
				all = append(all, candidate{p, box})
			}
		}
		return all
	})
}

// objectAt returns the last of a layer's objects that touches a cell, which one of them does. A coarse cell is about a pixel wide, so bounds will do.
func (o *owners) objectAt(l ownedLayer, cell world.Pos, level int) (id float32, found bool) {
	if l.Holds == "" {
		return 0, false
	}
	box := world.Cube(cell.Shl(level), 1<<level)
	near := o.candidates(l, world.ChunkAt(box.Min, level))
	reaches := func(c candidate) bool { return !c.bounds.Intersect(box).Empty() }
	for i, c := range near {
		if reaches(c) && (level > 0 || !slices.ContainsFunc(near[i+1:], reaches) || c.Kind.Stamp.Touches(c.Placed, cell)) {
			id, found = o.objects[c.ID]
			break
		}
	}
	return id, found
}

// once makes each key's value one time, for any number of goroutines.
type once[K comparable, V any] struct{ made sync.Map }

func (o *once[K, V]) of(key K, value func() V) V {
	made, known := o.made.Load(key)
	if !known {
		made, _ = o.made.LoadOrStore(key, sync.OnceValue(value))
	}
	return made.(func() V)()
}
