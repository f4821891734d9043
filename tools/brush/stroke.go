package brush

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"karst/tools/brush/internal/shape"
	"karst/world"
)

// dabsPerSweep bounds a sweep. Every brick asks every dab near it, so a long
// segment is cut up to keep its cost in step with its length.
const dabsPerSweep = 64

// maxSegment is the farthest one call may drag a brush or bore along any axis, in voxels.
const maxSegment = 1 << 18

// A Stroke is one drag of a brush, and one step of history. It is not safe for
// concurrent use, but the worlds it returns are.
type Stroke struct {
	canvas canvas
	brush  Brush
	pen    pen
}

// A pen is where a stroke has got to.
type pen struct {
	down         bool      // the next point joins last
	last, dabbed world.Pos // the last point, and the last dab
	caved        world.Pos // the last dab of a cave's operation that was made
	dabs, held   int32     // in all, and in a row at one place
	plane        shape.Half
	hasPlane     bool
}

// NewStroke begins a stroke. The error says what is wrong with the layer or the
// brush, in words for the user. The slices in t and b must not change while it lasts.
func NewStroke(t Target, b Brush) (*Stroke, error) {
	d, err := newCanvas(t)
	if err == nil {
		err = b.check(t.View.World)
	}
	if err == nil && b.Op.OfCave() {
		b.Form = Sphere
		d.running, b.Cave, err = b.Cave.ready(b.Op, d.running)
	}
	if err != nil {
		return nil, err
	}
	return &Stroke{canvas: d, brush: b}, nil
}

func clamped(p world.Pos) world.Pos {
	for axis, c := range p {
		p[axis] = min(max(c, -world.Limit), world.Limit-1)
	}
	return p
}

// To drags the brush to a voxel in a straight line, or dabs there if it is the
// first point. However far that is, the dabs leave no gap. It reports whether
// [Stroke.World] is a new one.
func (s *Stroke) To(ctx context.Context, p world.Pos, progress Progress) (bool, error) {
	return s.drag(ctx, progress, false, p)
}

// drag goes through each point in turn. If toEnd, the last gets a dab whatever the spacing.
func (s *Stroke) drag(ctx context.Context, progress Progress, toEnd bool, points ...world.Pos) (bool, error) {
	pen, stride := s.pen, int64(s.brush.stride())
	var centres []world.Pos
	for _, p := range points {
		if p = clamped(p); !pen.down {
			centres, pen.last, pen.dabbed, pen.down = append(centres, p), p, p, true
		}
		if err := checkSegment(pen.last, p); err != nil {
			return false, err
		}
		// Dabs as thin as a voxel, or as a small cone's tip, must meet at faces.
		thin := s.brush.radius() == 1 || s.brush.radius() <= 3 && s.brush.Form >= Cone
		for at := range trail(pen.last, p, thin) {
			if d := at.Sub(pen.dabbed); dot(d, d) >= stride*stride || toEnd && at == p {
				centres, pen.dabbed, pen.held = append(centres, at), at, 0
			}
		}
		pen.last = p
	}
	return s.dab(ctx, progress, pen, centres)
}

func checkSegment(from, to world.Pos) error {
	if !world.Cube(from, 1).Grow(maxSegment).Contains(to) {
		return fmt.Errorf("%v is more than %d voxels from %v: go there in shorter steps", to, maxSegment, from)
	}
	return nil
}

// Hold dabs once more at the last point. It does nothing while the brush is
// lifted, or unless the operation [Op.Builds].
func (s *Stroke) Hold(ctx context.Context, progress Progress) (bool, error) {
	if !s.pen.down || !s.brush.Op.Builds() {
		return false, nil
	}
	pen := s.pen
	pen.dabbed, pen.held = pen.last, pen.held+1
	return s.dab(ctx, progress, pen, []world.Pos{pen.last})
}

func (s *Stroke) dab(ctx context.Context, progress Progress, pen pen, centres []world.Pos) (bool, error) {
	b := s.brush
	sweeps := (len(centres) + dabsPerSweep - 1) / dabsPerSweep * b.stampSweeps()
	if b.Op.Builds() {
		sweeps = len(centres) * (int(b.shifts()) + speckSweeps)
	}
	if b.Op.OfCave() {
		sweeps = b.caveSweeps(len(centres))
	}
	changed, err := s.canvas.edit(ctx, progress, sweeps, func(r *run) {
		if b.Op.OfCave() {
			r.cave(b, centres, &pen)
			return
		}
		if !b.Op.Builds() {
			for batch := range slices.Chunk(centres, dabsPerSweep) {
				r.stamp(b, batch)
			}
			return
		}
		for i := 0; i < len(centres) && r.err == nil; i++ {
			if b.Op == Flatten && !pen.hasPlane {
				if pen.plane, pen.hasPlane = fitPlane(r.target.Masks.Globe, r.now, centres[i], b.radius()); !pen.hasPlane {
					continue
				}
			}
			r.filter(b, centres[i], pen.dabs, pen.held, pen.plane)
			pen.dabs++
		}
	})
	if err == nil {
		s.pen = pen
	}
	return changed, err
}

// Lift takes the brush off the world, as when the cursor leaves every surface:
// the next point is not joined to the last. The stroke goes on.
func (s *Stroke) Lift() { s.pen.down, s.pen.held = false, 0 }

// World returns the world with the stroke so far. Until a voxel has changed it
// is the very pointer [Stroke.Start] returns, which a History does not commit.
func (s *Stroke) World() *world.World { return s.canvas.world() }

// Start returns the world the stroke began from. Go back to it to cancel, and
// pick against it, so the stroke neither climbs towards the camera nor bores away.
func (s *Stroke) Start() *world.World { return s.canvas.target.View.World }

// Changed returns a box around every voxel changed so far; empty if there is none.
func (s *Stroke) Changed() world.Box { return s.canvas.changedBox() }

// Label names the stroke for the history.
func (s *Stroke) Label() string { return s.brush.Label() }

// trail yields the voxels nearest the line, after from and up to to. They touch
// at faces if byFaces, and else may touch at corners, which is closer to the line.
func trail(from, to world.Pos, byFaces bool) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		d, at := to.Sub(from), from
		steps := int64(max(d[0], -d[0], d[1], -d[1], d[2], -d[2]))
		for i := int64(1); i <= steps; i++ {
			for axis, length := range d {
				along := int32((2*i*int64(max(length, -length)) + steps) / (2 * steps))
				if length < 0 {
					along = -along
				}
				moved := at[axis] != from[axis]+along
				at[axis] = from[axis] + along
				if byFaces && moved && !yield(at) {
					return
				}
			}
			if !byFaces && !yield(at) {
				return
			}
		}
	}
}
