package exchange

import (
	"context"
	"fmt"

	"karst/scene"
	"karst/vox"
)

var (
	dropHidden = &Option{Flag: "drop-hidden", Row: "Options", Label: "Drop voxels nobody can see",
		Help: "Leave out the voxels that nobody can see."}
	split = &Option{Flag: "split", Row: "Options", Label: "Split if too big for MagicaVoxel",
		Help: "Write several .vox files if one would be too big for MagicaVoxel."}
	keepPositions = &Option{Flag: "keep-positions", Row: "Options", Label: "Never recentre",
		Help: "Never recentre a .vox, though MagicaVoxel clips what is out of its range."}
)

var voxFormat = &Format{
	Name: "MagicaVoxel", Extension: ".vox", Holds: Voxels, Help: "Voxels, as a .vox.",
	Options:    []*Option{dropHidden, split, keepPositions},
	recognises: beginsWith("VOX "), read: readVox, plan: planVox, earlier: vox.EarlierFiles,
}

func readVox(ctx context.Context, path string, o ReadOptions) (*File, error) {
	read, err := vox.ReadFile(ctx, path, vox.Options{Frame: o.Frame, Progress: o.Progress})
	return &File{Scene: read}, err
}

// Vox returns the options as package vox takes them.
func (o Options) Vox() vox.ExportOptions {
	return vox.ExportOptions{
		Region: o.Region, Within: o.Within, Layers: o.Layers, MemoryBytes: o.MemoryBytes, Progress: o.Progress,
		DropHidden: o.Values.on(dropHidden), Split: o.Values.on(split), KeepPositions: o.Values.on(keepPositions),
	}
}

func planVox(ctx context.Context, d Document, o Options) (*Plan, error) {
	options := o.Vox()
	options.Cameras, options.Lamps = d.current().Cameras(), d.current().Lamps()
	made, err := vox.Plan(ctx, d.view(), options)
	if err != nil {
		return nil, err
	}
	p := &Plan{
		Extent: dimensions(made.Bounds), Contents: []Count{{made.Voxels, "voxel"}, {int64(made.Tiles), "tile"}},
		Bytes: made.Bytes, Losses: made.Losses, paths: made.Paths, write: withoutPaths(made.Write), empty: made.Voxels == 0,
	}
	p.Losses = append(p.Losses, objectLosses(d.current(), ".vox", func(o scene.Placed) bool { return o.Kind == scene.Camera || shownLight(o) })...)
	for _, part := range made.Parts {
		p.Summaries = append(p.Summaries, fmt.Sprintf("%d voxels in %d tiles, %d bytes", part.Voxels, part.Tiles, part.Bytes))
	}
	return p, nil
}
