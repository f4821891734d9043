package exchange

import (
	"context"
	"fmt"
	"strings"

	"karst/projects"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

// MeshChoices say how a mesh becomes voxels. The zero value takes it as it seems to be meant.
type MeshChoices struct {
	mesh.VoxelOptions        // a Size of zero is the usual one
	Up                string // "y" or "z" in either case, or empty for its format's custom; it settles ZUp
}

// Voxelise returns a mesh as a file to import, whose warnings are all that is to be said of it.
func (c MeshChoices) Voxelise(ctx context.Context, m *mesh.Model, voxelMetres float64) (*vox.File, error) {
	o, real := c.VoxelOptions, true
	if o.ZUp = strings.EqualFold(c.Up, "z") || c.Up == "" && m.ZUp; o.Size == 0 {
		o.Size, real = m.UsualSize(voxelMetres)
	}
	_, file, err := m.VoxeliseParts(ctx, o)
	if err != nil {
		return nil, err
	}
	if m.WantsOutside {
		file.Warnings = append(file.Warnings, "It refers to a file outside its folder; an import can allow that (--allow-outside).")
	}
	if !real {
		file.Warnings = append(file.Warnings, fmt.Sprintf("It does not seem to be in metres, so it is made %d voxels long; an import can choose the size (--size).", o.Size))
	}
	return file, nil
}

func readMesh(ctx context.Context, path string, o ReadOptions) (*File, error) {
	reading := o.Progress
	if o.Progress != nil && !o.ToImport {
		reading, o.Mesh.Progress = func(done float64) { o.Progress(done / 2) }, func(done float64) { o.Progress((1 + done) / 2) }
	}
	model, err := mesh.ReadFile(ctx, path, mesh.ReadOptions{AllowOutside: o.AllowOutside, Progress: reading})
	if err != nil || o.ToImport {
		return &File{Model: model}, err
	}
	voxels, err := o.Mesh.Voxelise(ctx, model, world.DefaultVoxelMetres)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d, err := voxels.Document(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	state := projects.NewState(d)
	state.MadeFrom = model.Files
	return &File{State: state, Model: model, Notes: voxels.Warnings}, nil
}
