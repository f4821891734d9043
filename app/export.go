package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"karst/exchange"
	"karst/projects"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

type exportCommand struct {
	worldArgument
	Out           string   `arg:"" help:"The .vox, .glb, .obj or .karst file to write."`
	Region        region   `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Only these voxels; the far corner is excluded. By default all or, except for a .karst, an endless world's home region."`
	Layer         []string `placeholder:"NAME" sep:"none" help:"Only this layer, hidden or not. May be given more than once."`
	DropHidden    bool     `help:"Leave out of a .vox the voxels that nobody can see."`
	Split         bool     `help:"Write several .vox files if one would be too big for MagicaVoxel."`
	KeepPositions bool     `help:"Never recentre a .vox, though MagicaVoxel clips what is out of its range."`

	Mesh meshExportFlags `embed:"" group:"For .glb and .obj"`
}

func (c *exportCommand) Run(e *env) error {
	toVox := extension(c.Out) == ".vox"
	format, toMesh := mesh.FormatOf(c.Out)
	if !toVox && !toMesh && extension(c.Out) != projects.Extension {
		return usagef("%s: Karst exports .vox, .glb, .obj and .karst, and goes by the extension", c.Out)
	}
	if !toMesh && c.Mesh != (meshExportFlags{}) {
		return usagef("--smooth, --tile, --levels, --collision, --drop-sealed and --drop-outside are for .glb and .obj files")
	}
	meshOptions := c.Mesh.options(format)
	if err := meshOptions.Check(); err != nil {
		return usageError{err}
	}
	if !toVox && (c.DropHidden || c.Split || c.KeepPositions) {
		return usagef("--drop-hidden, --split and --keep-positions are for .vox files")
	}
	store := e.passStore()
	defer store.Close()
	state, err := c.load(e, store, c.Layer...)
	if err != nil {
		return err
	}
	view := world.View{World: state.World(), Store: store}
	layers, err := layersNamed(view.World, c.Layer)
	if err == nil {
		err = checkRegion(view.World, c.Region.or(view.World))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	if toVox {
		return c.writeVox(e, view, layers, state.Cameras)
	}
	if toMesh {
		meshOptions.Region, meshOptions.Layers = world.Box(c.Region), layers
		return c.writeMesh(e, view, meshOptions, state.Playtest)
	}
	if layers != nil || !world.Box(c.Region).Empty() {
		if view.World, err = c.extract(e, view, layers); err != nil {
			return err
		}
		state.Steps, state.At = projects.NewState(view.World).Steps, 0
	}
	return projects.Write(e.ctx, c.Out, state, store)
}

func (c *exportCommand) writeVox(e *env, view world.View, layers []world.LayerID, cameras []world.Camera) error {
	report, end := e.progress("exporting")
	defer end()
	plan, err := vox.Plan(e.ctx, view, vox.ExportOptions{
		Region: world.Box(c.Region), Layers: layers, DropHidden: c.DropHidden, Split: c.Split, KeepPositions: c.KeepPositions,
		Cameras: cameras, Progress: func(done float64) { report(done / 2) },
	})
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
		e.printf("%s: %d voxels in %d tiles, %d bytes\n", paths[i], part.Voxels, part.Tiles, part.Bytes)
	}
	return nil
}

// extract returns a world of the chosen layers or, given a region, of one layer with their voxels there.
func (c *exportCommand) extract(e *env, view world.View, layers []world.LayerID) (*world.World, error) {
	if layers != nil {
		var chosen []world.Layer
		for _, l := range view.World.Layers {
			if l.Hidden = false; slices.Contains(layers, l.ID) {
				chosen = append(chosen, l)
			}
		}
		view.World = view.World.WithLayers(chosen)
	}
	if world.Box(c.Region).Empty() {
		return view.World, nil
	}
	var voxels world.Sculpt
	var mu sync.Mutex
	err := view.Each(e.ctx, world.Box(c.Region), func(key world.ChunkKey, chunk *world.Chunk) error {
		mu.Lock()
		defer mu.Unlock()
		voxels = voxels.With(key.Pos, world.Patch{Solid: chunk})
		return nil
	})
	e.warn(c.Out + ": a region is written as one layer of plain voxels, without generators or history")
	return view.World.WithLayers(nil).Push(world.Layer{Name: exchange.Stem(c.World), Sculpt: voxels}), err
}

func layersNamed(w *world.World, names []string) (ids []world.LayerID, err error) {
	for _, name := range names {
		var others []string
		for _, l := range w.Layers {
			if l.Name == name {
				ids = append(ids, l.ID)
			} else {
				others = append(others, strconv.Quote(l.Name))
			}
		}
		if len(others) == len(w.Layers) {
			return nil, fmt.Errorf("there is no layer %q; the layers are %s", name, strings.Join(others, ", "))
		}
	}
	return ids, nil
}
