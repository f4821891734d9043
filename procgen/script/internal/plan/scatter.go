package plan

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/solid"
	"karst/world"
)

// A Scatter stands figures on a surface without end: at most one in each square of a grid, at a random place in it.
type Scatter struct {
	Figures []Figure
	Spacing int // voxels along a square
	Seed    fixed.Seed
	Height  *field.Expr
	Chance  *field.Expr // that a square has a figure, read where it would stand
	Within  solid.Shape // holds the voxel where each stands
}

type scattering struct {
	Scatter
	height, chance field.Tape
	feet, reach    world.Box // where origins may lie, and the figures about one
}

// Step returns the step that does the scatter.
func (s Scatter) Step() (Step, error) {
	t := &scattering{Scatter: s, feet: s.Within.Bounds()}
	for _, f := range s.Figures {
		t.reach = t.reach.Union(f.Box)
	}
	var err error
	if t.height, err = field.Compile(s.Height.At(field.Vec{field.X, field.Y, field.Const(0)})); err != nil {
		return nil, err
	}
	t.feet = t.feet.Intersect(t.heights(new(field.Reader), world.Everywhere))
	if t.chance, err = field.Compile(s.Within.Distance.Inside(field.Const(0), s.Chance, field.Const(0))); err != nil {
		return nil, err
	}
	if t.feet = tighten(t.chance, t.feet); !t.feet.Empty() {
		t.feet = t.feet.Intersect(t.heights(new(field.Reader), t.feet))
	}
	return t, nil
}

// standing returns the lowest voxel that is not under a height.
func standing(height field.Num) int32 {
	return int32(min(max((height+field.Half).Floor(), -world.Limit), world.Limit-1))
}

// heights returns the part of a box's columns in which origins may lie.
func (t *scattering) heights(r *field.Reader, columns world.Box) world.Box {
	span := r.Span(t.height, middles(columns, 0), field.Span{})
	columns.Min[2], columns.Max[2] = standing(span.Lo), standing(span.Hi)+1
	return columns
}

func (t *scattering) Bounds() world.Box {
	if t.feet.Empty() || t.reach.Empty() {
		return world.Box{}
	}
	return world.Box{Min: t.feet.Min.Add(t.reach.Min), Max: t.feet.Max.Add(t.reach.Max).Offset(-1)}.Intersect(world.Everywhere)
}

// weight is the work for a word of a chunk, if every figure in reach had to be laid.
func (t *scattering) weight() int {
	size := t.reach.Size()
	return (int(size[0])/t.Spacing + 1) * (int(size[1])/t.Spacing + 1) * (1 + (t.height.Len()+t.chance.Len())/64)
}

func (t *scattering) instructions() int { return t.height.Len() + t.chance.Len() }

// origins returns a box around the origins of the figures that reach a chunk.
func (t *scattering) origins(w *worker, key world.ChunkKey) world.Box {
	chunk := key.Box()
	box := world.Box{Min: chunk.Min.Sub(t.reach.Max).Offset(1), Max: chunk.Max.Sub(t.reach.Min)}.Intersect(t.feet)
	if box.Empty() {
		return box
	}
	if box = box.Intersect(t.heights(&w.Reader, box)); box.Empty() || w.Span(t.chance, middles(box, 0), field.Span{}).Hi <= 0 {
		return world.Box{}
	}
	return box
}

func (t *scattering) misses(w *worker, key world.ChunkKey) bool { return t.origins(w, key).Empty() }

func (t *scattering) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	origins, size := t.origins(w, key), t.reach.Size()
	// Figures under half a cell would only swell to fill it.
	if cell := 1 << key.Level; origins.Empty() || 2*int(max(size[0], size[1], size[2])) < cell {
		return p
	}
	stride := max(1<<key.Level/t.Spacing, 1) // more than one to a cell would not show
	first := func(axis int) int { return fixed.FloorDiv(int(origins.Min[axis]), t.Spacing*stride) * stride }
	var laid world.Builder
	for j := first(1); j*t.Spacing < int(origins.Max[1]) && w.Work <= w.limit; j += stride {
		for i := first(0); i*t.Spacing < int(origins.Max[0]); i += stride {
			if s, ok := t.inSquare(w, i, j, origins); ok {
				for index, b := range s.shifted(w, key, solidOf).Bricks {
					laid.Set(index, laid.Brick(index).Under(b))
				}
			}
		}
	}
	return then(p, world.Patch{Solid: laid.Chunk()})
}

// inSquare returns the figure of one square, if it has one with its origin in a box.
func (t *scattering) inSquare(w *worker, i, j int, origins world.Box) (stamp, bool) {
	random := t.Seed.At(i, j, 0).Rand()
	margin := t.Spacing / 8 // keeps neighbours from standing in one another
	place := func(square int) int32 { return int32(square*t.Spacing + random.Range(margin, t.Spacing-1-margin)) }
	at := world.Pos{place(i), place(j), origins.Min[2]}
	if !origins.Contains(at) {
		return stamp{}, false
	}
	at[2] = standing(w.At(t.height, Middle(at)))
	if !origins.Contains(at) || field.Num(random.Range(0, int(field.One)-1)) >= w.At(t.chance, Middle(at)) {
		return stamp{}, false
	}
	return stamp{t.Figures[random.Range(0, len(t.Figures)-1)], at}, true
}

// Middle returns the point at which a voxel is sampled.
func Middle(p world.Pos) solid.Point {
	return solid.Point{field.Whole(p[0]) + field.Half, field.Whole(p[1]) + field.Half, field.Whole(p[2]) + field.Half}
}
