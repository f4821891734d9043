package app

import (
	"fmt"
	"strings"

	"karst/vox"
	"karst/vox/mesh"
)

// meshImportFlags are for a mesh.
type meshImportFlags struct {
	Size         *int   `placeholder:"N" help:"Voxels along its longest side. By default its real size, if it seems to be in metres."`
	Hollow       bool   `help:"Take only its surface."`
	Up           string `placeholder:"y|z" help:"Its axis that points up. By default z for STL, and else y."`
	Colours      int    `placeholder:"N" help:"The most materials to make of its colours; 255 by default."`
	AllowOutside bool   `help:"Let it refer to files that are not in or under its own folder."`
}

func (f meshImportFlags) check() error {
	if up := strings.ToLower(f.Up); up != "" && up != "y" && up != "z" {
		return usagef("--up should be y or z, not %q", f.Up)
	}
	o := mesh.VoxelOptions{Size: 1, Colours: f.Colours}
	if f.Size != nil {
		o.Size = *f.Size
	}
	if err := o.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

const allowOutside = "--allow-outside allows it"

func (f meshImportFlags) voxelise(e *env, path string, m *mesh.Model, voxelMetres float64) (*vox.Scene, error) {
	report, end := e.progress("voxelising")
	defer end()
	size, real := m.UsualSize(voxelMetres)
	if f.Size != nil {
		size = *f.Size
	}
	scene, err := m.Voxelise(e.ctx, mesh.VoxelOptions{
		Size: size, Hollow: f.Hollow, ZUp: strings.EqualFold(f.Up, "z") || f.Up == "" && m.ZUp, Colours: f.Colours,
		Progress: report,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	end()
	e.warnAbout(path, scene.Warnings)
	if m.WantsOutside {
		e.warn(fmt.Sprintf("%s refers to a file outside its folder; %s", path, allowOutside))
	}
	if f.Size == nil && !real {
		e.warn(fmt.Sprintf("%s does not seem to be in metres, so it is made %d voxels long; --size sets that", path, size))
	}
	return scene, nil
}
