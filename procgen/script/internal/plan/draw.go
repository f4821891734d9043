package plan

import (
	"slices"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/solid"
	"karst/world"
)

// Plain returns the coat of one material. A coat is a formula whose whole part is a material's id.
func Plain(id world.MaterialID) *field.Expr { return field.Const(field.Whole(int(id))) }

// A drawing is a shape in a coat: its tape gives a material, or air outside the shape.
type drawing struct {
	tape   field.Tape
	bounds world.Box
}

// newDrawing moves the surface by margin at coarse levels. A cell takes the material
// at its top, as it does when a sculpt is coarsened, so that grass stays green from afar.
func newDrawing(s solid.Shape, coat, margin *field.Expr) (drawing, error) {
	tape, err := field.Compile(s.Distance.Inside(margin, coat.At(field.Vec{field.X, field.Y, field.Z.Add(field.Slack)}), Plain(world.Air)))
	if err != nil {
		return drawing{}, err
	}
	return drawing{tape, tighten(tape, s.Bounds())}, nil
}

func (d *drawing) Bounds() world.Box { return d.bounds }

func (d *drawing) weight() int { return d.tape.Len() }

func (d *drawing) instructions() int { return d.tape.Len() }

func slackAt(level int) field.Num { return field.Half<<level - field.Half }

// middles returns the box around the middles of a box's cells.
func middles(b world.Box, level int) (box field.Box) {
	for axis := range box {
		box[axis] = field.Span{Lo: field.Whole(b.Min[axis]) + field.Half<<level, Hi: field.Whole(b.Max[axis]) - field.Half<<level}
	}
	return box
}

func (d *drawing) misses(w *worker, key world.ChunkKey) bool {
	return w.Work+d.tape.Len() <= w.limit && w.Span(d.tape, middles(key.Box(), 0), field.Span{Hi: slackAt(key.Level)}) == field.Span{}
}

// A raster turns a drawing into one chunk. It halves the chunk until a cube is all
// of one material or is one word, and each cube passes a shorter tape to its parts.
type raster struct {
	*worker
	key    world.ChunkKey
	bounds world.Box
	within *world.Chunk // if there is one, cells that it leaves empty may be skipped
	out    world.Builder
}

const wordShift = 2

func (d *drawing) chunk(w *worker, key world.ChunkKey, within *world.Chunk) *world.Chunk {
	r := raster{worker: w, key: key, bounds: d.bounds, within: within}
	r.cube(d.tape, world.Pos{}, world.ChunkShift)
	return r.out.Chunk()
}

func (r *raster) cube(tape field.Tape, corner world.Pos, shift int) {
	level, brick := r.key.Level, world.BrickIndex(corner)
	voxels := world.Cube(r.key.Corner().Add(corner.Shl(level)), 1<<(shift+level))
	word := int(corner[0]>>2&1 | corner[1]>>1&2 | corner[2]&4)
	if !voxels.Overlaps(r.bounds) || r.Work > r.limit {
		return
	}
	if r.within != nil && shift <= world.BrickShift {
		if wanted := r.within.Brick(brick); wanted == nil || shift == wordShift && wanted.Solid()[word] == 0 {
			return
		}
	}
	box, slack := middles(voxels, level), slackAt(level)
	tape, span := r.Narrow(tape, box, field.Span{Lo: slack, Hi: slack}, r.narrowed[shift])
	r.narrowed[shift] = tape
	switch id := world.MaterialID(span.Lo.Floor()); {
	case span == field.Span{}:
	case span.Lo == span.Hi && shift == wordShift:
		r.part(0, id)[word] = ^uint64(0)
	case span.Lo == span.Hi:
		r.flood(corner, shift, id)
	case shift == wordShift:
		r.sample(r.Word(tape, solid.Point{box[0].Lo, box[1].Lo, box[2].Lo}, field.One<<level, slack), word)
	default:
		for octant := range world.Cube(world.Pos{}, 2).Positions {
			r.cube(tape, corner.Add(octant.Shl(shift-1)), shift-1)
		}
		if shift == world.BrickShift {
			r.out.Set(brick, r.take(0))
		}
	}
}

func (r *raster) flood(corner world.Pos, shift int, id world.MaterialID) {
	if shift == world.ChunkShift {
		r.out = world.UniformChunk(id).Edit()
		return
	}
	for brick := range world.Cube(corner, 1<<shift).Coarsen(world.BrickShift).Positions {
		r.out.Set(world.BrickIndex(brick.Shl(world.BrickShift)), world.UniformBrick(id))
	}
}

// sample sorts the cells of a word by material.
func (r *raster) sample(values *field.Word, word int) {
	var seen uint64
	for first, value := range values {
		if value == 0 || seen>>first&1 != 0 {
			continue
		}
		var alike uint64
		for i := first; i < len(values); i++ {
			alike |= uint64((values[i]^value)-1) >> 63 << i
		}
		r.part(0, world.MaterialID(value.Floor()))[word] |= alike
		seen |= alike
	}
}

// part returns the mask of one material in a brick that is being gathered.
func (w *worker) part(slot int, id world.MaterialID) *world.Mask {
	parts := w.parts[slot]
	for i := range parts {
		if parts[i].Material == id {
			return &parts[i].Mask
		}
	}
	w.parts[slot] = append(parts, world.Part{Material: id})
	return &w.parts[slot][len(parts)].Mask
}

// take returns the brick that was gathered, and empties its slot.
func (w *worker) take(slot int) *world.Brick {
	parts := w.parts[slot]
	w.parts[slot] = parts[:0]
	return world.BrickOf(parts)
}

type filling struct{ drawing }

// Fill returns the step that makes a shape solid.
func Fill(s solid.Shape, coat *field.Expr) (Step, error) {
	d, err := newDrawing(s, coat, field.Slack)
	return &filling{d}, err
}

func (f *filling) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	return then(p, world.Patch{Solid: f.chunk(w, key, nil)})
}

func then(p, q world.Patch) world.Patch {
	if q.Empty() {
		return p
	}
	return p.Then(q)
}

type carving struct{ drawing }

// Carve returns the step that makes a shape air, in the layers beneath too.
func Carve(s solid.Shape) (Step, error) {
	d, err := newDrawing(s, Plain(world.Mark), field.Slack.Scaled(-field.One))
	return &carving{d}, err
}

func (c *carving) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	return then(p, world.Patch{Carved: c.chunk(w, key, nil)})
}

type painting struct {
	drawing
	only    []world.MaterialID
	beneath bool
}

// Paint returns the step that gives a coat to the solid voxels in a shape: those of earlier
// steps, of the listed materials if there are any; or with beneath, those of lower layers too.
func Paint(s solid.Shape, coat *field.Expr, only []world.MaterialID, beneath bool, earlier world.Box) (Step, error) {
	d, err := newDrawing(s, coat, field.Slack)
	if !beneath {
		d.bounds = d.bounds.Intersect(earlier)
	}
	return &painting{d, only, beneath}, err
}

func (t *painting) misses(w *worker, key world.ChunkKey) bool {
	return !t.beneath || t.drawing.misses(w, key)
}

func (t *painting) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	if t.beneath {
		return then(p, world.Patch{Painted: t.chunk(w, key, nil)})
	}
	target := Only(p.Solid, t.only)
	if target == nil {
		return p
	}
	return then(p, world.Patch{Solid: t.chunk(w, key, target).Map(func(i int, b *world.Brick) *world.Brick { return b.Within(target.Brick(i).Solid()) })})
}

// Only returns the cells of the listed materials: all of them if none is listed.
func Only(c *world.Chunk, listed []world.MaterialID) *world.Chunk {
	if len(listed) == 0 {
		return c
	}
	return c.Remap(func(id world.MaterialID) world.MaterialID {
		if slices.Contains(listed, id) {
			return id
		}
		return world.Air
	})

}
