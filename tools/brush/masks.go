package brush

import (
	"slices"

	"karst/tools/brush/internal/noise"
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/tools/chart"
	"karst/world"
)

// Masks limit which voxels may change. A voxel must pass them all, as the world
// was when the stroke began. The zero value lets everything through.
type Masks struct {
	// Materials passes voxels of these materials, and air within three face steps
	// of them, so that one can build on them. Listing Air passes all air.
	Materials []world.MaterialID
	// ExceptMaterials passes the solid voxels that are not listed, and all air unless it is listed.
	ExceptMaterials bool

	Selection world.Shape // passes what is inside; nil is off
	Clip      world.Shape // the same, for what the cutaway leaves in view
	// Surface passes voxels within this many face steps of the other side of a
	// surface: 1 is the skin, and the air on it. 0 is off, and MaxSurface the most.
	Surface int
	Height  Heights
	Slopes  Slopes // 0 is off
	Noise   Patches
	Globe   world.Globe // that heights and slopes go by, if the target's world is not round itself
}

// MaxSurface is the greatest depth of [Masks.Surface], in voxels.
const MaxSurface = stencil.MaxHalo

// Heights passes voxels with Z, or on a globe a [chart.Layer], from Min to Max, both included.
type Heights struct {
	On       bool
	Min, Max int32
}

// Patches passes irregular patches.
type Patches struct {
	Size  int     // voxels across a patch, 2 to 256; 0 is off
	Cover float64 // about the share that passes, 0 to 1
	Seed  uint32
}

// Slopes is a set of the ways a surface can face, judged from the rock within five
// voxels. Voxels farther than that from any surface, in rock or air, have none.
type Slopes uint8

// The slopes. The limit is 50 degrees, so that a one-to-one staircase is all floor.
const (
	Floors Slopes = 1 << iota
	Walls
	Ceilings
)

// limit returns the masks that do not depend on the world, as one shape.
func (m *Masks) limit() world.Shape {
	var all world.Shape = world.Everywhere
	if h := m.Height; h.On {
		all = chart.Between(m.Globe, min(h.Min, h.Max), max(h.Min, h.Max))
	}
	for _, s := range []world.Shape{m.Clip, m.Selection} {
		if s != nil {
			all = shape.Both{all, s}
		}
	}
	if n := m.Noise; n.Size > 0 {
		all = shape.Both{all, shape.Band{Field: noise.Field{Size: int32(min(max(n.Size, 2), 256)), Seed: n.Seed + maskSalt}, High: share(n.Cover, 256)}}
	}
	return all
}

func (m *Masks) readsWorld() bool { return len(m.Materials) > 0 || m.Surface > 0 || m.Slopes != 0 }

// materialReach is how many face steps from a listed material air passes the mask.
const materialReach = 3

func ofMaterials(b *world.Brick, ids ...world.MaterialID) (m world.Mask) {
	var room [8]world.Part
	for _, part := range b.AppendParts(room[:0]) {
		if slices.Contains(ids, part.Material) {
			m.Or(&part.Mask)
		}
	}
	return m
}

// gates holds, for one tile, what the masks that read the world have worked out so far.
type gates struct {
	nearListed, nearSurface *stencil.Bits
	slopes                  *slopeField
}

func (g *gates) free() {
	for _, b := range []*stencil.Bits{g.nearListed, g.nearSurface} {
		if b != nil {
			b.Free()
		}
	}
	g.slopes.free()
}

func spread(b *stencil.Bits, steps int) *stencil.Bits {
	for range steps {
		b.Spread(false)
	}
	return b
}

// allow clears the voxels of m that a mask stops, and reports whether any are left.
func (t *tile) allow(corner world.Pos, m *world.Mask) bool {
	if m.Empty() {
		return false
	}
	limit, masks := shape.In(t.limit, corner), &t.target.Masks
	if m.And(&limit); len(masks.Materials) > 0 && !m.Empty() {
		pass := t.passMaterials(corner)
		m.And(&pass)
	}
	if depth := min(masks.Surface, MaxSurface); depth > 0 && !m.Empty() {
		if t.nearSurface == nil {
			hood := t.start.Hood(t.corner, depth)
			nearAir := spread(hood.Occupancy().Invert(), depth)
			t.nearSurface = spread(hood.Occupancy(), depth).And(nearAir)
			nearAir.Free()
		}
		pass := t.nearSurface.Mask(corner)
		m.And(&pass)
	}
	if masks.Slopes != 0 && !m.Empty() {
		if t.slopes == nil {
			t.slopes = newSlopeField(masks.Globe, t.start, t.corner)
		}
		if t.slopes.density == nil {
			return false
		}
		*m = where(corner, m, func(p world.Pos) bool { return t.slopes.at(p)&masks.Slopes != 0 })
	}
	return !m.Empty()
}

// where returns the voxels of m, in the brick at corner, that pass a test.
func where(corner world.Pos, m *world.Mask, pass func(world.Pos) bool) (kept world.Mask) {
	for p := range m.Positions {
		if pass(corner.Add(p)) {
			kept.Set(p)
		}
	}
	return kept
}

func (t *tile) passMaterials(corner world.Pos) world.Mask {
	ids, brick := t.target.Masks.Materials, t.start.Brick(corner)
	listed, air := ofMaterials(brick, ids...), world.FullMask
	air.AndNot(brick.Solid())
	if slices.Contains(ids, world.Air) {
		listed.Or(&air)
	} else if !t.target.Masks.ExceptMaterials && !air.Empty() {
		if t.nearListed == nil {
			pick := func(b *world.Brick) world.Mask { return ofMaterials(b, ids...) }
			t.nearListed = spread(t.start.Hood(t.corner, materialReach).Select(pick), materialReach)
		}
		near := t.nearListed.Mask(corner)
		near.And(&air)
		listed.Or(&near)
	}
	if t.target.Masks.ExceptMaterials {
		rest := world.FullMask
		rest.AndNot(&listed)
		return rest
	}
	return listed
}
