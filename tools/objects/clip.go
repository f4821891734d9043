package objects

import (
	"fmt"
	"slices"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// A Clip is a copy of some objects and all under them. It can be pasted into any document, as often as wanted.
type Clip struct {
	Bounds world.Box

	objects   []scene.Object // in order; those at the top have no parent, and poses in the world
	materials world.Materials
	layers    []world.Layer   // without their voxels
	settings  *scene.Settings // for the looks that cameras carry
}

// Copy makes a clip.
func Copy(d *scene.Document, ids []scene.ID) *Clip {
	c := &Clip{Bounds: Bounds(d.Objects, ids), objects: withAllBelow(d.Objects, ids), materials: d.World.Materials, settings: d.Settings}
	tops := map[scene.ID]bool{}
	for _, o := range Tops(d.Objects, ids) {
		tops[o.ID] = true
	}
	for i := range c.objects {
		o := &c.objects[i]
		if tops[o.ID] {
			o.Repose(d.Objects.PoseOf(o.Parent).Times)
			o.Parent = 0
		}
	}
	for _, l := range d.World.Layers {
		c.layers = append(c.layers, world.Layer{ID: l.ID, Holds: l.Holds})
	}
	return c
}

func withAllBelow(s scene.Objects, ids []scene.ID) (all []scene.Object) {
	for _, top := range Tops(s, ids) {
		all = append(all, *top)
		for o := range s.Below(top.ID) {
			all = append(all, *o)
		}
	}
	slices.SortFunc(all, func(a, b scene.Object) int { return scene.InOrder(&a, &b) })
	return all
}

// Paste adds a clip's objects, shifted by so many voxels, with any materials and looks that they need.
func Paste(d *scene.Document, c *Clip, shift [3]float64) Plan {
	p, copies, adopted := planOn(d), slices.Clone(c.objects), map[*world.Prefab]*world.Prefab{}
	for i := range copies {
		o := &copies[i]
		if o.Prefab != nil && adopted[o.Prefab] == nil {
			var err error
			if adopted[o.Prefab], err = p.adopt(o.Prefab, c.materials); err != nil {
				return p.failing(err)
			}
		}
		o.Prefab = adopted[o.Prefab]
		table, err := o.AdoptMaterials(c.materials, p.from.World.Materials)
		if err != nil {
			return p.failing(err)
		} else if len(table) != len(p.from.World.Materials) {
			p.from = p.from.WithWorld(p.from.World.WithMaterials(table))
		}
		name := o.Get("look").String()
		if _, there := d.Looks[name]; !there && o.Kind == scene.Camera {
			if l, own := c.settings.Looks[name]; own {
				p.from = p.from.WithSettings(func(s *scene.Settings) { s.Looks[name] = l })
			}
		}
	}
	p.stackLike(copies, c.layers)
	p = p.addCopies(copies, shift)
	return p.rehouse(p.Made)
}

// adopt returns a prefab in the material ids of the plan's world, which gains those that it lacks. If the
// document has that very model, the copies are linked to it. If it has another version, they get a model of their own.
func (p *Plan) adopt(prefab *world.Prefab, from world.Materials) (_ *world.Prefab, err error) {
	w := p.from.World
	table := w.Materials
	prefab = prefab.WithEachModel(func(voxels world.Sculpt) world.Sculpt {
		if err == nil {
			voxels, table, err = voxels.Recoloured(from, table)
		}
		return voxels
	})
	if err != nil {
		return nil, fmt.Errorf("prefab %q: %w", prefab.Name, err)
	}
	if len(table) != len(w.Materials) {
		p.from = p.from.WithWorld(w.WithMaterials(table))
	}
	for o := range p.to.WithModels() {
		if prefab.ID == 0 || o.Prefab.ID != prefab.ID {
			continue
		}
		if slices.EqualFunc(o.Prefab.Frames(), prefab.Frames(), sameModel) {
			return o.Prefab, nil
		}
		own := *prefab
		own.ID = uint64(scene.NewID())
		return &own, nil
	}
	return prefab, nil
}

func sameModel(a, b *world.Prefab) bool {
	for chunk := range a.Voxels.ChangedSince(b.Voxels) {
		if key := (world.ChunkKey{Pos: chunk}); !a.Voxels.Patch(key).Equal(b.Voxels.Patch(key)) {
			return false
		}
	}
	return a.From == b.From
}

// Duplicate adds copies of objects under the same parents, shifted by so many voxels. Copies of a prefab share its voxels.
func Duplicate(d *scene.Document, ids []scene.ID, shift [3]float64) Plan {
	copies := withAllBelow(d.Objects, ids)
	for i := range copies {
		if _, err := layers.Unlocked(d.World, copies[i].Layer); err != nil {
			copies[i].Layer = 0
		}
	}
	return planOn(d).addCopies(copies, shift)
}

// addCopies adds objects under new ids and free names, with their links to one another. Those whose parents are not among them are shifted and unlocked.
func (p Plan) addCopies(copies []scene.Object, shift [3]float64) Plan {
	ids := newIDs(copies)
	for _, o := range copies {
		if o.Kind == scene.Tunnel {
			o = withTies(o, func(room scene.ID) scene.ID { return ids[room] })
		}
		o.Relink(func(target scene.ID) scene.ID { return ids[target] })
		o.ID, o.Name, o.Order = ids[o.ID], p.to.FreeName(o.Name), 0
		if parent, copied := ids[o.Parent]; copied {
			o.Parent = parent
		} else {
			above := p.to.PoseOf(o.Parent)
			o.Repose(func(pose scene.Pose) scene.Pose { return scene.PoseAt(shift).Times(above.Times(pose)).Under(above) })
			o.Locked = false
			o.Isolated = p.from.Objects.Isolating() && (o.Isolated || o.Parent == 0)
			p.Made = append(p.Made, o.ID)
		}
		p.to = p.to.With(o)
	}
	return p
}

// newIDs returns one for the copy of each object, by its own.
func newIDs(all []scene.Object) map[scene.ID]scene.ID {
	ids := make(map[scene.ID]scene.ID, len(all))
	for _, o := range all {
		ids[o.ID] = scene.NewID()
	}
	return ids
}
