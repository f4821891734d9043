package script

import (
	"context"
	"errors"
	"fmt"

	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
	"karst/scene"
	"karst/world"
)

// Apply runs a script once over a document, and returns that with the result as a layer of plain voxels,
// and with the script's objects, which are the user's own from then on. Unlike a generator's, its queries and
// brushes see the world that is there. A fault in the script, or a script with no end, is an [*Error].
func Apply(ctx context.Context, d *scene.Document, path string, o Options) (Applied, error) {
	w := d.World
	if err := w.Err(); err != nil {
		return Applied{}, err
	}
	r, err := run(ctx, world.GeneratorSpec{Seed: o.Seed, Params: o.Params}, fromDisk(path, o.Folders, nil), w, limits)
	if err != nil {
		return Applied{}, err
	}
	var voxels world.Sculpt
	err = r.Plan.Each(plan.Pass{Meter: sandbox.NewMeter(ctx, 3*limits.Work), MaxBytes: 2 * limits.Bytes, Visit: func(key world.ChunkKey, p world.Patch) {
		voxels = voxels.With(key.Pos, p)
	}})
	if errors.Is(err, plan.ErrTooLarge) {
		err = fmt.Errorf("%w; add it as a layer, which is made only where it is seen", err)
	}
	if ctx.Err() != nil {
		return Applied{}, ctx.Err()
	} else if err != nil {
		return Applied{}, &Error{Place: Place{File: path}, Message: err.Error(), Output: r.output}
	}
	a := Applied{Info: r.Info, Output: r.output}
	if !voxels.Empty() {
		w, a.Layer = insert(w.WithMaterials(r.Materials), world.Layer{Name: r.Info.Title, Sculpt: voxels})
	}
	u := update{from: new(lang.Result), to: r.Result, salt: scene.NewID().String(), colours: r.Materials}
	if a.Document, err = u.apply(ctx, d.WithWorld(w)); err != nil {
		return Applied{}, fmt.Errorf("%s: %w", baseName(path), err)
	}
	return a, nil
}

// Applied is the outcome of [Apply].
type Applied struct {
	Document *scene.Document // the one given, if the script made nothing
	Layer    world.LayerID   // 0 if it drew no voxels
	Info     procgen.Info
	Output   []string
}
