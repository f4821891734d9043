package brush

import (
	"karst/tools/brush/internal/noise"
	"karst/tools/brush/internal/shape"
	"karst/world"
)

// eachAllowed calls do with the region's voxels that pass the masks, brick by brick.
func (t *tile) eachAllowed(do func(corner world.Pos, m *world.Mask)) {
	var m world.Mask
	for corner := range t.corners {
		if m = shape.In(t.region, corner); t.allow(corner, &m) {
			do(corner, &m)
		}
	}
}

func (r *run) erase(region world.Shape) {
	var whole world.Patch
	if r.stacked() {
		whole.Carved = world.UniformChunk(world.Mark)
	}
	r.sweep(region, &whole, func(t *tile) { t.eachAllowed(t.carve) })
}

// baseOf returns what to add with. Slopes are known only once the rock is there.
func baseOf(c Coat) (base Coat, needsPaint bool) {
	if slopes, ok := c.(BySlope); ok {
		return Plain(slopes.Wall), true
	}
	return c, false
}

func (r *run) add(region world.Shape, c Coat) {
	var whole *world.Patch
	if id, ok := c.(Plain); ok {
		whole = &world.Patch{Solid: world.UniformChunk(world.MaterialID(id))}
	}
	r.sweep(region, whole, func(t *tile) {
		t.eachAllowed(func(corner world.Pos, m *world.Mask) { t.put(corner, c.lay(t, corner, m)) })
	})
}

// paintLevels is the number of rings in which soft paint thins out.
const paintLevels = 8

// paint coats nested rings, the widest first. A voxel within n of them is painted
// with a chance of n/len(rings) times the brush's strength. With Add as its
// operation, only the voxels that the gesture made are painted.
func (r *run) paint(b Brush, rings ...world.Shape) {
	strength := share(b.Strength, 1<<16)
	_, plain := b.Coat.(Plain)
	even := len(rings) == 1 && strength == 1<<16
	r.sweep(rings[0], nil, func(t *tile) {
		near := narrowAll(rings, t.box())
		for corner := range t.corners {
			// Plain, even paint is recorded on the whole shape, which is cheaper than reading what lies in it.
			m := world.FullMask
			switch {
			case b.Op == Replace:
				m = ofMaterials(t.start.Brick(corner), b.From)
			case b.Op == Add:
				m = *t.now.Brick(corner).Solid()
				m.AndNot(t.start.Brick(corner).Solid())
			case !plain || !even:
				m = *t.now.Brick(corner).Solid()
			}
			if !keep(&m, t.region, corner) || !t.allow(corner, &m) {
				continue
			}
			if !even {
				m = byRing(near, corner, m, func(p world.Pos, ring int) bool {
					return noise.White(p, b.Seed) < strength*int32(ring+1)/int32(len(rings))
				})
			}
			t.tint(corner, b.Coat.lay(t, corner, &m))
		}
	})
}

func narrowAll(shapes []world.Shape, b world.Box) []world.Shape {
	near := make([]world.Shape, len(shapes))
	for i, s := range shapes {
		near[i] = shape.Narrow(s, b)
	}
	return near
}

// keep clears the voxels of m outside s, and reports whether any are left.
func keep(m *world.Mask, s world.Shape, corner world.Pos) bool {
	if !m.Empty() {
		inside := shape.In(s, corner)
		m.And(&inside)
	}
	return !m.Empty()
}

// byRing tests each voxel of m, which lies in rings[0], with the last ring that holds it.
func byRing(rings []world.Shape, corner world.Pos, m world.Mask, pass func(p world.Pos, ring int) bool) (kept world.Mask) {
	for ring := len(rings) - 1; ring >= 0; ring-- {
		if own := m; ring == 0 || keep(&own, rings[ring], corner) {
			m.AndNot(&own)
			own = where(corner, &own, func(p world.Pos) bool { return pass(p, ring) })
			kept.Or(&own)
		}
	}
	return kept
}

// rings returns the brush's dabs at n radii across its rim, or at one if it is hard.
func (r *run) rings(b Brush, n int32, centres []world.Pos) []world.Shape {
	rings := make([]world.Shape, min(n, b.rim()+1))
	for i := range rings {
		rings[i] = r.target.Mirror.of(b.dabs(b.radius()-b.rim()*int32(i)/max(int32(len(rings))-1, 1), centres...))
	}
	return rings
}

// stampSweeps returns about how many sweeps stamp makes.
func (b Brush) stampSweeps() int {
	n := 1
	if _, paints := baseOf(b.Coat); paints && b.Op == Add {
		n++
	}
	if b.Op <= Erase && b.rim() > 0 {
		n += blendPasses
	}
	if b.leavesSpecks() {
		n += speckSweeps
	}
	return n
}

// blendPasses is how often the rim of a soft add or erase is smoothed.
const blendPasses = 2

func (b Brush) leavesSpecks() bool {
	core := b.dabs(b.radius() - b.rim())
	return b.Op <= Erase && (b.rim() > 0 || core.Bite > 0 && (b.Op == Erase || core.Radius-core.Bite >= 3))
}

// stamp adds, erases, paints or replaces at each centre.
func (r *run) stamp(b Brush, centres []world.Pos) {
	if b.Op == Paint || b.Op == Replace {
		r.paint(b, r.rings(b, paintLevels, centres)...)
		return
	}
	rings := r.rings(b, 2, centres)
	base, needsPaint := baseOf(b.Coat)
	if core := rings[len(rings)-1]; b.Op == Add {
		r.add(core, base)
	} else {
		r.erase(core)
	}
	for i := 0; i < blendPasses && b.rim() > 0; i++ {
		r.smooth(rings[:1], int(b.rim())+1, b.Op, base)
	}
	if b.leavesSpecks() {
		r.dropSpecks(r.target.Mirror.of(b.around(centres...)), b.Op == Add)
	}
	if b.Op == Add && needsPaint {
		r.paint(Brush{Op: Paint, Strength: 1, Coat: b.Coat}, rings[len(rings)-1])
		if b.rim() > 0 {
			r.paint(Brush{Op: Add, Strength: 1, Coat: b.Coat}, rings[0])
		}
	}
}

// around returns the brush's dabs and the voxels next to them.
func (b Brush) around(centres ...world.Pos) world.Shape {
	d := b.dabs(b.radius()+2, centres...)
	d.Bite = 0
	return d
}
