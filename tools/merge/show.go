package merge

import (
	"context"
	"slices"

	"karst/internal/parallel"
	"karst/world"
)

// showing returns a world that shows the rock and the air of a sculpt. What it does not show already goes to the layer that takes
// strokes on top. That layer lets through what is right beneath it, so a choice that is taken back leaves no trace.
func showing(ctx context.Context, w *world.World, wanted world.Sculpt) (*world.World, error) {
	if wanted.Empty() {
		return w, ctx.Err()
	}
	next, top := w.StrokeLayer()
	l, chunks := next.Layers[top], slices.Collect(wanted.Chunks())
	patches := make([]world.Patch, len(chunks))
	parallel.Each(ctx, len(chunks), nil, func(n int) {
		want, beneath := patchAt(wanted, chunks[n]), newReader(chunks[n]).seen(next.Layers[:top])
		patches[n] = eachBrick(patchAt(l.Sculpt, chunks[n]), func(i int, c cells) cells {
			goal, under := cellsAt(want, i), beneath.Brick(i)
			wrong := and(goal.touched(), differ(c.over(under), goal.solid))
			return c.spliced(wrong, opaque(goal.solid, and(wrong, differ(under, goal.solid))))
		})
	})
	if err := ctx.Err(); err != nil {
		return w, err
	}
	for n, p := range patches {
		l.Sculpt = withPatch(l.Sculpt, chunks[n], p)
	}
	if l.Sculpt == next.Layers[top].Sculpt {
		return w, nil
	}
	return next.WithLayer(top, l), nil
}
