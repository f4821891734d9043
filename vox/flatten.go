package vox

import (
	"context"
	"sync"

	"karst/internal/parallel"
	"karst/vox/internal/choice"
	"karst/vox/internal/format"
	"karst/world"
)

const (
	maxFlatBytes   = 256 << 20
	flatChunkBytes = 512 // what a chunk costs beside its packed voxels, here and in saving them
)

// Flatten returns the voxels that the options' Region, Within and Layers choose as one sculpt, and
// what that loses of the layers. The voxels are held packed, and refused if they outgrow the memory.
func Flatten(ctx context.Context, v world.View, o ExportOptions) (flat world.Sculpt, losses []string, err error) {
	chosen, err := choice.New(v, o.Region, o.Within, o.Layers)
	if err != nil {
		return flat, nil, err
	}
	keys, err := chosen.Keys(ctx)
	if err != nil {
		return flat, nil, err
	}
	most, meter := min(maxFlatBytes, o.roomBytes(v)), parallel.NewMeter(o.Progress, int64(len(keys)))
	var mu sync.Mutex
	var held int64
	add := func(_ context.Context, i int) error {
		meter.Add(1)
		at, c := keys[i].Pos, chosen.Chunk(keys[i])
		if c == nil {
			return nil
		}
		packed := world.Sculpt{}.With(at, world.Patch{Solid: c}).Packed(at)
		mu.Lock()
		defer mu.Unlock()
		if held += int64(len(packed)) + flatChunkBytes; held > most {
			return format.OverLimit("the region's voxels pack into over %d MB, and the limit is a quarter of the RAM budget or %d MB; choose a smaller region",
				most>>20, maxFlatBytes>>20)
		}
		flat = flat.WithPacked(at, packed)
		return nil
	}
	if err = parallel.Workers(ctx, len(keys), func() func(context.Context, int) error { return add }); err != nil {
		return world.Sculpt{}, nil, err
	}
	meter.Finish()
	return flat, chosen.LayerLosses("voxels"), nil
}
