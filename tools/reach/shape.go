package reach

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/world"
)

// A shape is an entity's, as voxels.
type shape struct {
	bounds world.Box
	around world.Box // the places where the box may hold some of it
	middle world.Pos
	voxels *field
	places *field // where the box holds some of it
}

func (l *Level) shapeOf(e scene.Entity) *shape {
	if known, ok := l.shapes.Load(placedAt{e.ID, e.InWorld}); ok {
		return known.(*shape)
	}
	of := e.Shape()
	for axis, size := range of.Size {
		of.Size[axis] = max(size, 1/of.Pose.Scale) // anything thinner could miss every voxel's middle
	}
	s := &shape{bounds: of.Bounds(), middle: world.PosAt(of.Pose.At)}
	s.around = corners(l.Body, s.bounds)
	s.around.Min[2] -= int32(l.Body.Headroom() - 1)
	s.voxels = newField(func(key world.Pos) *tile { return shapeTile(of, key) })
	s.places = newField(l.holding(s.voxels.tile, l.Body.Headroom()))
	l.shapes.Store(placedAt{e.ID, e.InWorld}, s)
	return s
}

// placesIn is [shape.places] that keeps nothing of the tiles that are far off.
func (s *shape) placesIn(key world.Pos) *tile {
	if !s.around.Overlaps(world.ChunkKey{Pos: key}.Box()) {
		return none
	}
	return s.places.tile(key)
}

// rungs returns the places on a ladder. They go one higher than those that hold some of it, so its top can be stood on.
func (s *shape) rungs(key world.Pos) *tile {
	return s.placesIn(key).or(towerAt(s.placesIn, above(key, -1)).lowered(edge - 1))
}

// shapeTile returns the voxels whose middles are within a shape.
func shapeTile(s scene.Shape, key world.Pos) *tile {
	chunk := world.ChunkKey{Pos: key}.Box()
	in := s.Bounds().Intersect(chunk)
	if in.Empty() {
		return none
	}
	var axes [3]mgl64.Vec3 // each gives -1 and 1 at the shape's faces
	for i := range axes {
		var own mgl64.Vec3
		own[i] = 1
		axes[i] = s.Pose.Direction(own).Normalize().Mul(2 / (s.Size[i] * s.Pose.Scale))
	}
	local := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{axes[0].Dot(v), axes[1].Dot(v), axes[2].Dot(v)} }
	t, up := new(tile), local(mgl64.Vec3{0, 0, 1})
	in.Min[2], in.Max[2] = chunk.Min[2], chunk.Min[2]+1
	for foot := range in.Positions {
		low, high := crossing(s.Ball, local(mgl64.Vec3{0.5, 0.5, 0.5}.Add(foot.Point()).Sub(s.Pose.At)), up)
		if low, high = math.Ceil(max(low, 0)), math.Floor(min(high, edge-1)); low <= high {
			t[columnOf(foot)] = ones << int(low) & (ones >> (edge - 1 - int(high)))
		}
	}
	return t.shared()
}

// crossing returns the range of t for which from + t·along is within the ball or the cube from -1 to 1.
func crossing(ball bool, from, along mgl64.Vec3) (low, high float64) {
	const face = 1 + 1e-9 // a middle that lies on a face is within, whatever the rounding
	if ball {
		a, b := along.Dot(along), from.Dot(along)
		square := b*b - a*(from.Dot(from)-face)
		if square < 0 {
			return 1, 0
		}
		return (-b - math.Sqrt(square)) / a, (-b + math.Sqrt(square)) / a
	}
	low, high = math.Inf(-1), math.Inf(1)
	for i, rate := range along {
		near, far := (-face-from[i])/rate, (face-from[i])/rate // infinite if it runs along the faces
		low, high = max(low, min(near, far)), min(high, max(near, far))
	}
	return low, high
}

// zone returns the places from which an entity may be touched.
func (l *Level) zone(e scene.Entity) world.Box {
	zone, b := l.shapeOf(e).around, l.Body
	switch {
	case l.isDoor(e):
		return zone.Grow(1)
	case e.Kind == scene.Volume:
		return zone
	}
	arm := int32(b.Width)
	zone.Min = zone.Min.Sub(world.Pos{arm, arm, int32(b.Height - b.Headroom() + b.Jump)})
	zone.Max = zone.Max.Add(world.Pos{arm, arm, int32(b.Step)})
	return zone
}

func (l *Level) isDoor(e scene.Entity) bool { return e.Role() == classes.Door }

// Touches reports whether a body that rests at a place has an entity. It has a volume that it is partly in, and a door that it is next to.
// It has anything else that is within its own width, and no higher than it could jump for, if nothing solid is between.
func (g *Ground) Touches(e scene.Entity, p world.Pos) bool {
	if !g.zone(e).Contains(p) {
		return false
	}
	s := g.shapeOf(e)
	switch {
	case g.isDoor(e):
		return true
	case e.Kind == scene.Volume:
		return s.places.has(p)
	}
	box, thing := g.Body.Box(p), s.middle
	box.Max[2] = p[2] + int32(g.Body.Headroom())
	if g.rock.has(thing) {
		thing[2]++ // it may be set into the floor's top voxel
	}
	var hand world.Pos
	for axis := range hand {
		hand[axis] = min(max(thing[axis], box.Min[axis]), box.Max[axis]-1)
	}
	for at := range line(hand, thing) {
		if g.Solid(at) {
			return false
		}
	}
	return true
}

// line yields the voxels after one up to another, each joined to the last by a face, as near to straight as can be.
func line(from, to world.Pos) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		span := to.Sub(from)
		for at := from; at != to; {
			next, soonest := 0, math.Inf(1)
			for axis, length := range span {
				if when := (float64(abs(at[axis]-from[axis])) + 0.5) / float64(abs(length)); when < soonest {
					next, soonest = axis, when
				}
			}
			at[next] += span[next] / abs(span[next])
			if !yield(at) {
				return
			}
		}
	}
}

// VoxelsOf returns those that an entity's shape fills, which for a shut door are the ones that stop the body.
func (l *Level) VoxelsOf(e scene.Entity) world.Shape { return l.shapeOf(e) }

func (s *shape) Bounds() world.Box { return s.bounds }

func (s *shape) Covers(b world.Box) world.Coverage { return min(s.bounds.Covers(b), world.Some) }

func (s *shape) Mask(corner world.Pos) (m world.Mask) {
	t := s.voxels.tile(keyOf(corner))
	for p := range world.Cube(corner, world.BrickSize).Positions {
		if t.has(p) {
			m.Set(p)
		}
	}
	return m
}

// placedAt tells apart the copies of a ladder in an array, which have one id.
type placedAt struct {
	id   scene.ID
	pose scene.Pose
}
