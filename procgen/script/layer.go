package script

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/plan"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// A source is a plan in a world's material ids.
type source struct {
	*plan.Plan
	ids []world.MaterialID // by the plan's own
}

func newSource(r *ran, chosen map[string]world.MaterialID) source {
	s := source{r.Plan, []world.MaterialID{world.Air}}
	for _, role := range r.Info.Roles {
		id := chosen[role.Key]
		if id == world.Air {
			id = math.MaxUint16 // beyond the table, so it shows as missing
		}
		s.ids = append(s.ids, id)
	}
	return s
}

func (s source) Generate(key world.ChunkKey) world.Patch {
	p, to := s.Plan.Generate(key), func(id world.MaterialID) world.MaterialID { return s.ids[id] }
	return world.Patch{Carved: p.Carved, Solid: p.Solid.Remap(to), Painted: p.Painted.Remap(to)}
}

// insert puts a layer over all that has anything in it, so that an empty sculpt on top stays there.
func insert(w *world.World, l world.Layer) (*world.World, world.LayerID) {
	at := len(w.Layers)
	for at > 0 && (w.Layers[at-1].IsWater() || w.Layers[at-1].Plain() && w.Layers[at-1].Sculpt.Empty()) {
		at--
	}
	w, id := layers.Insert(w, 0, l)
	top := len(w.Layers) - 1
	return w.WithLayers(slices.Insert(slices.Clone(w.Layers[:top]), at, w.Layers[top])), id
}

// AddTo returns the document with the script as a new layer, and with its materials and objects. With an error it returns d.
func (g *Generator) AddTo(ctx context.Context, d *scene.Document) (*scene.Document, world.LayerID, error) {
	w, id := insert(d.World, world.Layer{Name: g.Info().Title})
	i := w.LayerIndex(id)
	// A layer that is gone may have had this id, and the objects that it left are the user's.
	for g.hasTwinsIn(d.Objects, id) {
		id++
	}
	next, err := g.Replace(ctx, d.WithWorld(w.WithLayer(i, world.Layer{ID: id, Name: w.Layers[i].Name})), id)
	if err != nil {
		return d, 0, err
	}
	return next, id, nil
}

// Replace returns the document with the script as the generator of a layer, and with any materials that it lacks.
// The objects that the layer has made are updated, and those that it no longer makes are taken away, unless they are locked.
// What the script says as before, of a material or an object, stays as the user has made it. A script that has failed
// is refused. With an error it returns d. It is quick, unless it has prefabs or tunnels to stamp.
func (g *Generator) Replace(ctx context.Context, d *scene.Document, id world.LayerID) (*scene.Document, error) {
	w, err := g.intoLayer(d.World, id)
	if err != nil {
		return d, err
	}
	i := w.LayerIndex(id)
	u := update{from: new(lang.Result), to: g.outcome().Result, salt: layerSalt(id), poses: [2]world.GeneratorPose{1: g.spec.Pose}}
	if old, scripted := d.World.Layers[i].Generator.(*Generator); scripted {
		u.from, u.poses[0] = old.outcome().Result, old.spec.Pose
	}
	for _, material := range newSource(g.outcome().ran, w.Layers[i].Generator.Spec().Materials).ids {
		u.colours = append(u.colours, w.Materials.At(material))
	}
	next, err := u.apply(ctx, d.WithWorld(w))
	if err != nil {
		return d, fmt.Errorf("%s: %w", baseName(g.Path()), err)
	}
	return next, nil
}

func (g *Generator) intoLayer(w *world.World, id world.LayerID) (*world.World, error) {
	i, err := layers.Unlocked(w, id)
	if err := cmp.Or(err, g.Err()); err != nil {
		return w, err
	}
	l, r, spec, table := w.Layers[i], g.outcome().ran, g.Spec(), w.Materials
	old, _ := l.Generator.(*Generator)
	had := spec.Materials
	spec.Materials = map[string]world.MaterialID{}
	for _, role := range r.Info.Roles {
		var before procgen.Role
		if old != nil {
			before, _ = old.outcome().role(role.Key)
		}
		_, declared := r.Declared[role.Key]
		id := had[role.Key]
		switch {
		case id != world.Air && (before == role || old != nil && old.Err() != nil): // a failed script has no roles to compare
		case id != world.Air && declared && table.At(id) == before.Default && !usedByOthers(w, i, id):
			table = table.With(id, role.Default) // so that trying colours does not fill the table
		default:
			if table, id, err = table.Intern(role.Default); err != nil {
				return w, fmt.Errorf("%s: %w", baseName(g.Path()), err)
			}
		}
		spec.Materials[role.Key] = id
	}
	if l.Generator, err = assemble(spec, g.folders, r); err != nil {
		return w, err
	}
	next := w.WithMaterials(table).WithLayer(i, l)
	if next.Endless() && next.Home.Empty() {
		next.Home = procgen.Home(Name)
	}
	return next, nil
}

func usedByOthers(w *world.World, layer int, id world.MaterialID) bool {
	for i, l := range w.Layers {
		if i == layer || l.Generator == nil {
			continue
		}
		for _, used := range l.Generator.Spec().Materials {
			if used == id {
				return true
			}
		}
	}
	return false
}
