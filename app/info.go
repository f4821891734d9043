package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"karst/world"
)

type infoCommand struct {
	worldArgument
	Region region `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Only these voxels; the far corner is excluded. By default all, or an endless world's home region."`
	JSON   bool   `help:"Print JSON."`
}

type worldInfo struct {
	Voxels      int64          `json:"voxels"`
	Min         world.Pos      `json:"min"`
	Size        world.Pos      `json:"size"`
	Hash        string         `json:"hash"`
	Endless     bool           `json:"endless"`
	VoxelMetres float64        `json:"voxel_metres"`
	Layers      []layerInfo    `json:"layers"`
	Materials   []materialInfo `json:"materials"`
	Cameras     []string       `json:"cameras"`
}

type layerInfo struct {
	Name      string `json:"name"`
	Hidden    bool   `json:"hidden"`
	Generator string `json:"generator,omitempty"`
}

type materialInfo struct {
	ID     world.MaterialID `json:"id"`
	Name   string           `json:"name"`
	Colour string           `json:"colour"`
	Kind   string           `json:"kind"`
	Voxels int64            `json:"voxels"`
}

// maxGeneratedChunks is about an hour's generating, so a mistyped region is refused and not begun.
const maxGeneratedChunks = 1 << 24

func checkRegion(w *world.World, box world.Box) error {
	size := box.Coarsen(world.ChunkShift).Size()
	if w.Endless() && float64(size[0])*float64(size[1])*float64(size[2]) > maxGeneratedChunks {
		return fmt.Errorf("the region %v of an endless world is over %d chunks, which is the limit; choose a smaller one", box, maxGeneratedChunks)
	}
	return nil
}

func (c *infoCommand) Run(e *env) error {
	store := e.passStore()
	defer store.Close()
	state, err := c.load(e, store)
	if err != nil {
		return err
	}
	w := state.World()
	if err := checkRegion(w, c.Region.or(w)); err != nil {
		return err
	}
	summary, err := world.View{World: w, Store: store}.Summarise(e.ctx, c.Region.or(w))
	if err != nil {
		return err
	}
	info := worldInfo{
		Voxels: summary.Voxels, Min: summary.Bounds.Min, Size: summary.Bounds.Size(), Hash: summary.Hash,
		Endless: w.Endless(), VoxelMetres: w.VoxelMetres, Layers: []layerInfo{}, Materials: []materialInfo{}, Cameras: []string{},
	}
	for _, l := range w.Layers {
		info.Layers = append(info.Layers, layerInfo{Name: l.Name, Hidden: l.Hidden})
		if l.Generator != nil {
			info.Layers[len(info.Layers)-1].Generator = l.Generator.Spec().Name
		}
	}
	for _, id := range slices.Sorted(maps.Keys(summary.Counts)) {
		m := w.Materials.At(id)
		info.Materials = append(info.Materials, materialInfo{id, m.Name, fmt.Sprintf("%x", m.Colour), m.Kind.String(), summary.Counts[id]})
	}
	for _, camera := range state.Cameras {
		info.Cameras = append(info.Cameras, camera.Name)
	}
	if c.JSON {
		return json.NewEncoder(e.stdout).Encode(info)
	}
	info.print(e)
	return nil
}

func (i worldInfo) print(e *env) {
	e.printf("voxels     %d\nmin        %v\nsize       %v\nhash       %s\nmaterials  %d in use\n", i.Voxels, i.Min, i.Size, i.Hash, len(i.Materials))
	for _, l := range i.Layers {
		e.printf("layer      %q", l.Name)
		if l.Generator != "" {
			e.printf(", endless %s", l.Generator)
		}
		if l.Hidden {
			e.printf(", hidden")
		}
		e.printf("\n")
	}
	for _, name := range i.Cameras {
		e.printf("camera     %q\n", name)
	}
}
