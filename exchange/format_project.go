package exchange

import (
	"cmp"
	"context"

	"karst/projects"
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
	p, w := new(Plan), d.only(o.Layers)
	if o.cuts() {
		flat, losses, err := vox.Flatten(ctx, d.view(), o.Vox())
		if err != nil {
			return nil, err
		}
		w, p.Losses = w.WithLayers(nil).Push(world.Layer{Name: Stem(cmp.Or(d.Path, "Region")), Sculpt: flat}), losses
	}
	if d.hasHistory() {
		p.Losses = append(p.Losses, "The undo history is left out.")
	}
	shared := d.with(w)
	p.Contents = []Count{{int64(len(w.Layers)), "layer"}, {int64(len(w.Lamps)), "light"}, {int64(len(d.cameras())), "camera"}}
	p.Losses = append(p.Losses, projects.ShareLosses(shared.State)...)
	p.write = func(ctx context.Context, target string, _ func(float64)) error {
		_, err := projects.Share(ctx, target, shared.State, shared.Store)
		return err
	}
	return p, nil
}
