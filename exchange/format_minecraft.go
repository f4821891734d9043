package exchange

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"karst/internal/atomicfile"
	"karst/scene"
	"karst/vox/minecraft"
)

var (
	blockScale = &Option{Flag: "scale", Row: "Blocks to a voxel", Least: minecraft.MinScale, Most: minecraft.MaxScale, Decimals: 3, Default: 1,
		Help: "So many blocks to a voxel each way, from 0.02 to 16. By default 1. With 0.1, voxels of 10 cm come out at their true size."}
	schemVersion = &Option{Flag: "schem-version", Row: "Version", Choices: []int{2, 3}, Default: 2,
		Help: "The version of the Sponge format, 2 or 3. By default 2, which more programs read. Both hold the same."}
)

const litematicExtension = ".litematic"

// The reader tells the two apart by their contents, so a file under the wrong name opens too.
var (
	schemFormat = &Format{
		Name: "Minecraft", Extension: ".schem", Holds: Voxels, Help: "Blocks, as a .schem for WorldEdit and Axiom.", Options: []*Option{blockScale, schemVersion},
		recognises: func(path string) bool {
			return !strings.EqualFold(filepath.Ext(path), litematicExtension) && minecraft.IsNBT(path)
		},
		read: readSchematic, plan: planSchem,
	}
	litematicFormat = &Format{Name: "Litematica", Extension: litematicExtension, Holds: Voxels, read: readSchematic}
)

// HasBlocks reports whether an export in the format takes [Options.Blocks], and gives [Plan.Blocks].
func (f *Format) HasBlocks() bool { return f == schemFormat }

func readSchematic(ctx context.Context, path string, o ReadOptions) (*File, error) {
	if o.Frame != 0 {
		return nil, fmt.Errorf("%s: a schematic has no animation, so there is no frame %d", path, o.Frame)
	}
	read, err := minecraft.Open(ctx, path, minecraft.Options{Assets: o.Minecraft, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	return voxelFile(ctx, path, read, o)
}

func planSchem(ctx context.Context, d Document, o Options) (*Plan, error) {
	made, err := minecraft.Plan(ctx, d.current(), d.Store, minecraft.ExportOptions{
		Voxels: o.Vox(), Scale: o.Values.Of(blockScale), Version: o.Values.whole(schemVersion), Table: o.Blocks,
	})
	if err != nil {
		return nil, err
	}
	losses := append(made.Losses, objectLosses(d.current(), ".schem", func(p scene.Placed) bool { return p.Shown && p.Kind == scene.Group })...)
	if frames := d.current().Frames(); frames > 1 && !o.Still {
		losses = append(losses, fmt.Sprintf("Only one of the animation's %d frames is written.", frames))
	}
	extent := fmt.Sprintf("%d × %d blocks, and %d high", made.Size[0], made.Size[1], made.Size[2])
	return &Plan{
		Extent: extent, Contents: []Count{{made.Blocks, "block"}, {int64(made.States), "block state"}}, Bytes: int64(len(made.Data)),
		Summaries: []string{fmt.Sprintf("%d blocks in %d states; %s; data version %d", made.Blocks, made.States, extent, made.Version)},
		Losses:    losses, Blocks: made.Choices, empty: made.Blocks == 0,
		write: func(ctx context.Context, target string, _ func(float64)) error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return atomicfile.WriteBytes(target, made.Data)
		},
	}, nil
}
