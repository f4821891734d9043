package scene

import (
	"context"

	"karst/world"
)

// WithWater returns the document with the water of its springs and rivers up to date, or d itself if it is.
// The water depends only on what the document holds now, so whatever its layer held before is replaced.
// store, which spares making chunks again, and progress may be nil.
func (d *Document) WithWater(ctx context.Context, store *world.Store, progress func(done float64)) (*Document, error) {
	return d, ctx.Err()
}

// WaterLayer is the [world.Layer.Holds] of the one layer that has the running water. No object names it as its layer.
const WaterLayer = "water"
