package app

import (
	"cmp"
	"fmt"
	"strings"

	"karst/exchange"
	"karst/vox"
	"karst/vox/mesh"
)

// meshImportFlags are for a mesh.
type meshImportFlags struct {
	Size         *int   `placeholder:"N" help:"Voxels along its longest side. By default its real size, if it seems to be in metres."`
	Hollow       bool   `help:"Take only its surface."`
	Solid        bool   `help:"Fill rooms, cages and point clouds too."`
	KeepGaps     bool   `help:"Take only the points of a point cloud, and lay no surface between them."`
	Flatten      bool   `help:"Make plain voxels of it, and no objects of its parts."`
	Up           string `placeholder:"y|z" help:"Its axis that points up. By default z for STL and PLY, and else y."`
	Colours      int    `placeholder:"N" help:"The most materials to make of its colours; 255 by default."`
	AllowOutside bool   `help:"Let it refer to files that are not in or under its own folder."`
}

func (f meshImportFlags) choices() exchange.MeshChoices {
	return exchange.MeshChoices{Up: f.Up, VoxelOptions: mesh.VoxelOptions{
		Size: *cmp.Or(f.Size, new(0)), Hollow: f.Hollow, Solid: f.Solid, KeepGaps: f.KeepGaps, Flatten: f.Flatten, Colours: f.Colours,
	}}
}

func (f meshImportFlags) check(format *exchange.Format) error {
	if format.Holds != exchange.Triangles && f != (meshImportFlags{}) {
		return usagef("--size, --hollow, --solid, --keep-gaps, --flatten, --up, --colours and --allow-outside are for meshes")
	}
	if up := strings.ToLower(f.Up); up != "" && up != "y" && up != "z" {
		return usagef("--up should be y or z, not %q", f.Up)
	}
	o := f.choices().VoxelOptions
	o.Size = *cmp.Or(f.Size, new(1))
	if err := o.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

func (f meshImportFlags) voxelise(e *env, path string, m *mesh.Model, voxelMetres float64) (*vox.File, error) {
	report, end := e.progress("voxelising")
	defer end()
	choices := f.choices()
	choices.Progress = report
	file, err := choices.Voxelise(e.ctx, m, voxelMetres)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	end()
	e.warnAbout(path, file.Warnings)
	return file, nil
}
