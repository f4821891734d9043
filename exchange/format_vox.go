package exchange

import (
	"context"
	"fmt"

	"karst/projects"
	"karst/vox"
	"karst/vox/minecraft"
)

var (
	dropHidden = &Option{Flag: "drop-hidden", Row: "Options", Label: "Drop voxels nobody can see",
		Help: "Leave out the voxels that nobody can see."}
	split = &Option{Flag: "split", Row: "Options", Label: "Split if too big for MagicaVoxel",
		Help: "Write several .vox files if one would be too big for MagicaVoxel."}
	flatten = &Option{Flag: "flatten", Row: "Options", Label: "Flatten objects into plain voxels",
		Help: "Write the voxels that show as tiles, prefabs among them. A .vox then has no objects, layers or animation."}
	keepPositions = &Option{Flag: "keep-positions", Row: "Options", Label: "Keep positions, even out of range",
		Help: "Never recentre or refuse a .vox, though MagicaVoxel clips what is out of its range."}
)

var voxFormat = &Format{
	Name: "MagicaVoxel", Extension: ".vox", Holds: Voxels, Help: "Voxels, with their objects, layers and animation, as a .vox.",
	Options:    []*Option{flatten, dropHidden, split, keepPositions},
	common:     []*Option{flatten, dropHidden},
	recognises: beginsWith("VOX "), read: readVox, plan: planVox, earlier: vox.EarlierFiles,
}

func readVox(ctx context.Context, path string, o ReadOptions) (*File, error) {
	read, err := vox.Open(ctx, path, vox.Options{Frame: o.Frame, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	return voxelFile(ctx, path, read, o)
}

func voxelFile(ctx context.Context, path string, read *vox.File, o ReadOptions) (*File, error) {
	file := &File{Vox: read, Notes: read.Warnings}
	if o.ToImport {
		if o.Still {
			read.Objects = vox.Still(read.Objects)
		}
		return file, nil
	}
	d, err := read.Document(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file.State = projects.NewState(d)
	return file, nil
}

// Vox returns the options as package vox takes them.
func (o Options) Vox() vox.ExportOptions {
	return vox.ExportOptions{
		Region: o.Region, Within: o.Within, Layers: o.Layers, MemoryBytes: o.MemoryBytes, Progress: o.Progress,
		Flatten: o.Values.on(flatten), Still: o.Still,
		DropHidden: o.Values.on(dropHidden), Split: o.Values.on(split), KeepPositions: o.Values.on(keepPositions),
	}
}

func planVox(ctx context.Context, d Document, o Options) (*Plan, error) {
	made, err := vox.PlanDocument(ctx, d.current(), d.Store, o.Vox())
	if err != nil {
		return nil, err
	}
	p := &Plan{
		Extent: dimensions(made.Bounds), Contents: []Count{{made.Voxels, "voxel"}, {int64(made.Tiles), "tile"}},
		Bytes: made.Bytes, Losses: append(made.Losses, minecraft.Losses(d.current())...), paths: made.Paths, write: withoutPaths(made.Write), empty: made.Voxels == 0,
	}
	if !o.Values.on(flatten) {
		p.Losses = append(p.Losses, soundLosses(d.current())...)
	}
	if made.Objects > 0 {
		p.Contents = []Count{{made.Voxels, "voxel"}, {int64(made.Objects), "object"}, {int64(made.Tiles), "model"}}
	}
	for _, part := range made.Parts {
		p.Summaries = append(p.Summaries, fmt.Sprintf("%d voxels in %d tiles, %d bytes", part.Voxels, part.Tiles, part.Bytes))
	}
	return p, nil
}
