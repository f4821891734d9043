package app

import (
	"errors"
	"fmt"
	"strings"

	"karst/projects"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

// meshExportFlags are for a .glb or an .obj.
type meshExportFlags struct {
	Smooth      bool `help:"Smooth the materials that are not blocky, clear or shiny."`
	Tile        int  `placeholder:"N" help:"The edge of a tile in voxels: 64, 128 (the default), 256 or 512."`
	Levels      int  `placeholder:"N" help:"Also write up to 3 coarser levels, as OUT-lod1 and so on."`
	Collision   bool `help:"Also write a collision mesh, as OUT-collision."`
	DropSealed  bool `help:"Leave out sealed pockets, except the one that holds the spawn point."`
	DropOutside bool `help:"Leave out the outside of a cave's rock."`
}

func (f meshExportFlags) options(format mesh.Format) mesh.ExportOptions {
	return mesh.ExportOptions{
		Format: format, Smooth: f.Smooth, Tile: f.Tile, Levels: f.Levels, Collision: f.Collision, DropSealed: f.DropSealed, DropOutside: f.DropOutside,
	}
}

// meshStoreBytes is enough for the chunks about the tiles in hand. More would only grow with the region.
const meshStoreBytes = 16 << 20

func (c *exportCommand) writeMesh(e *env, view world.View, o mesh.ExportOptions, playtest projects.Playtest) error {
	if e.RAM == 0 {
		view.Store.SetBudget(meshStoreBytes)
	}
	if playtest.HasSpawn {
		o.Spawn = &playtest.Spawn
	}
	report, end := e.progress("exporting")
	defer end()
	o.Progress = func(done float64) { report(done / 2) }
	plan, err := mesh.Plan(e.ctx, view, o)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Out, err)
	}
	paths, err := plan.Write(e.ctx, c.Out, func(done float64) { report((1 + done) / 2) })
	if err != nil {
		return err
	}
	end()
	e.warnAbout(c.Out, plan.Losses)
	for i, part := range plan.Parts {
		e.printf("%s: %d triangles in %d tiles\n", paths[i], part.Triangles, part.Tiles)
	}
	return nil
}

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

func (f meshImportFlags) voxelise(e *env, path string, voxelMetres float64) (*vox.Scene, error) {
	const allow = "--allow-outside allows it"
	report, end := e.progress("voxelising")
	defer end()
	m, err := mesh.ReadFile(e.ctx, path, mesh.ReadOptions{AllowOutside: f.AllowOutside, Progress: func(done float64) { report(done / 3) }})
	if errors.Is(err, mesh.ErrOutside) {
		return nil, fmt.Errorf("%w; %s", err, allow)
	} else if err != nil {
		return nil, err
	}
	size, real := m.UsualSize(voxelMetres)
	if f.Size != nil {
		size = *f.Size
	}
	scene, err := m.Voxelise(e.ctx, mesh.VoxelOptions{
		Size: size, Hollow: f.Hollow, ZUp: strings.EqualFold(f.Up, "z") || f.Up == "" && m.ZUp, Colours: f.Colours,
		Progress: func(done float64) { report((1 + 2*done) / 3) },
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	end()
	e.warnAbout(path, scene.Warnings)
	if m.WantsOutside {
		e.warn(fmt.Sprintf("%s refers to a file outside its folder; %s", path, allow))
	}
	if f.Size == nil && !real {
		e.warn(fmt.Sprintf("%s does not seem to be in metres, so it is made %d voxels long; --size sets that", path, size))
	}
	return scene, nil
}
