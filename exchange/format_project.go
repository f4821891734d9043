package exchange

import (
	"cmp"
	"context"
	"slices"

	"karst/projects"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

var projectFormat = &Format{
	Name: "Karst", Extension: projects.Extension, Holds: Project, Help: "A project to share, with no history and no paths of this machine.",
	recognises: projects.Is, read: readProject, plan: planProject,
}

func readProject(_ context.Context, path string, o ReadOptions) (*File, error) {
	state, report, err := projects.Read(path, o.Store)
	return &File{State: state, Notes: report.Notes}, err
}

// planProject keeps the chosen layers as they are, unless a region makes one layer of their voxels there.
func planProject(ctx context.Context, d Document, o Options) (*Plan, error) {
	p, whole := new(Plan), d.current()
	chosen := whole.WithWorld(d.only(o.Layers))
	p.Losses = loseObjects(whole, "The objects of the other layers are left out", func(p scene.Placed) bool { return chosen.Objects.Get(p.ID) == nil })
	if o.cuts() {
		flat, losses, err := vox.Flatten(ctx, d.view(), o.Vox())
		if err != nil {
			return nil, err
		}
		hidden := loseObjects(chosen, "Hidden objects are left out", func(p scene.Placed) bool { return !p.Shown && p.Kind.Stamp != nil })
		flattened := chosen.WithWorld(chosen.World.WithLayers(nil).Push(world.Layer{Name: Stem(cmp.Or(d.Path, "Region")), Sculpt: flat}))
		chosen = &scene.Document{World: flattened.World, Objects: objectsIn(flattened.Objects, o), Settings: whole.Settings}
		outside := loseObjects(flattened, "Objects outside the region are left out", func(p scene.Placed) bool { return chosen.Objects.Get(p.ID) == nil })
		p.Losses = slices.Concat(p.Losses, losses, hidden, outside)
	}
	if d.hasHistory() {
		p.Losses = append(p.Losses, "The undo history is left out.")
	}
	shared := d.with(chosen)
	p.Contents = []Count{{int64(len(chosen.World.Layers)), "layer"}, {int64(chosen.Objects.Len()), "object"}}
	p.Losses = append(p.Losses, projects.ShareLosses(shared)...)
	p.write = func(ctx context.Context, target string, _ func(float64)) error {
		_, err := projects.Share(ctx, target, shared, d.Store)
		return err
	}
	return p, nil
}

// objectsIn returns the objects that reach into the options' place, and all that are above them.
// Cameras and lights stay wherever they are, since they see it and light it from outside.
func objectsIn(all scene.Objects, o Options) scene.Objects {
	kept := map[scene.ID]bool{}
	for object := range all.All() {
		box := all.Place(object).Bounds().Grow(1) // so that what stands on the topmost voxels stays
		inside := (o.Region.Empty() || box.Overlaps(o.Region)) && (o.Within == nil || box.Overlaps(o.Within.Bounds()))
		if inside || object.Kind == scene.Camera || object.Kind == scene.Light {
			kept[object.ID] = true
			for up := range all.Above(object) {
				kept[up.ID] = true
			}
		}
	}
	for object := range all.All() {
		if !kept[object.ID] {
			all = all.Without(object.ID)
		}
	}
	return all
}
