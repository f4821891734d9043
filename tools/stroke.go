package tools

import (
	"iter"

	"karst/world"
)

// dabsPerEdit bounds a union. Every brick asks every dab near it, so a long
// segment is cut up to keep its cost in step with its length.
const dabsPerEdit = 64

// A Stroke is one drag of a brush, and one step of history. It is not safe for
// concurrent use, but the worlds it returns are.
type Stroke struct {
	brush   Brush
	start   world.View
	running *world.World
	layer   int
	last    world.Pos
	down    bool // the next point joins last
	shows   bool // some finished voxel differs from the start
	changed world.Box
}

// NewStroke begins a stroke on v.World, in the layer that [world.World.StrokeLayer]
// picks. v.Store, which may be nil, is read to tell whether the stroke shows.
func NewStroke(v world.View, b Brush) *Stroke {
	if v.Store == nil {
		v = world.NewView(v.World)
	}
	s := &Stroke{brush: b, start: v}
	s.running, s.layer = v.World.StrokeLayer()
	return s
}

// To drags the brush to a voxel in a straight line, or dabs there if it is the
// first point. However far that is, the trail is face-connected and has a dab
// at every voxel of the way. It reports whether [Stroke.World] is a new one.
func (s *Stroke) To(p world.Pos) bool {
	for axis, c := range p {
		p[axis] = min(max(c, -world.Limit), world.Limit-1)
	}
	before := s.World()
	if !s.down {
		s.apply(world.Union{s.brush.Dab(p)}, p)
	} else {
		var dabs world.Union
		for centre := range trail(s.last, p, s.brush.radius() == 1) {
			if dabs = append(dabs, s.brush.Dab(centre)); len(dabs) == dabsPerEdit || centre == p {
				s.apply(dabs, centre)
				dabs = dabs[:0]
			}
		}
	}
	s.last, s.down = p, true
	return s.World() != before
}

// Lift takes the brush off the world, as when the cursor leaves every surface:
// the next point is not joined to the last. The stroke goes on.
func (s *Stroke) Lift() { s.down = false }

func (s *Stroke) apply(dabs world.Union, centre world.Pos) {
	before := s.running
	s.running = before.Apply(s.layer, world.Edit{Op: s.brush.Op, Shape: dabs, Material: s.brush.Material})
	if s.running != before {
		s.changed = s.changed.Union(dabs.Bounds().Intersect(world.Everywhere))
		s.shows = s.shows || s.differsFrom(before, centre)
	}
}

// differsFrom compares finished voxels, because a layer also records erased air
// and paint on nothing, and those alone are not worth a step of history.
func (s *Stroke) differsFrom(before *world.World, likely world.Pos) bool {
	differs := func(key world.ChunkKey) bool {
		return !s.start.Store.Chunk(before, key).Equal(s.start.Store.Chunk(s.running, key))
	}
	if differs(world.ChunkAt(likely, 0)) {
		return true
	}
	for chunk := range s.running.Layers[s.layer].Sculpt.ChangedSince(before.Layers[s.layer].Sculpt) {
		if differs(world.ChunkKey{Pos: chunk}) {
			return true
		}
	}
	return false
}

// World returns the world with the stroke so far. Until a voxel has changed it
// is the very pointer [Stroke.Start] returns, which a History does not commit.
func (s *Stroke) World() *world.World {
	if !s.shows {
		return s.start.World
	}
	return s.running
}

// Start returns the world the stroke began from. Go back to it to cancel, and
// pick against it, so the stroke neither climbs towards the camera nor bores away.
func (s *Stroke) Start() *world.World { return s.start.World }

// Changed returns a box around every voxel changed so far; empty if there is none.
func (s *Stroke) Changed() world.Box {
	if !s.shows {
		return world.Box{}
	}
	return s.changed
}

// Label names the stroke for the history.
func (s *Stroke) Label() string { return s.brush.Label() }

// trail yields the voxels nearest the line, after from and up to to. They touch
// at faces if byFaces, and else may touch at corners, which is closer to the line.
func trail(from, to world.Pos, byFaces bool) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		d := to.Sub(from)
		steps := int64(max(d[0], -d[0], d[1], -d[1], d[2], -d[2]))
		at := from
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
