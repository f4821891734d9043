package brush

import (
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// smoothLevels is the number of rings in which a soft smooth fades.
const smoothLevels = 4

// smooth gives each voxel the state of most within reach of it. In the outer rings
// that takes a larger majority. With Add or Erase as op it only does that, and adds c.
func (r *run) smooth(rings []world.Shape, reach int, op Op, c Coat) {
	reach = min(reach, stencil.MaxBlur)
	edge := int32(2*reach + 1)
	r.sweep(rings[0], nil, func(t *tile) {
		hood := t.now.Hood(t.corner, reach+stencil.Margin)
		if !hood.HasSurface() {
			return
		}
		occupancy, near := hood.Occupancy(), narrowAll(rings, t.box())
		density := occupancy.Blur(reach)
		defer occupancy.Free()
		defer density.Free()
		for corner := range t.corners {
			solid := hood.Brick(corner).Solid()
			flips := density.Majority(corner, cubed(edge))
			for i := range flips {
				flips[i] ^= solid[i]
			}
			switch op {
			case Add:
				flips.AndNot(solid)
			case Erase:
				flips.And(solid)
			}
			if !keep(&flips, t.region, corner) || !t.allow(corner, &flips) {
				continue
			}
			flips = byRing(near, corner, flips, func(p world.Pos, ring int) bool {
				lead := 2*density.At(p) - cubed(edge)
				return max(lead, -lead) > edge*edge*int32(len(rings)-1-ring)
			})
			grown := flips
			grown.AndNot(solid)
			flips.And(solid)
			if t.carve(corner, &flips); op == Add {
				t.put(corner, c.lay(t, corner, &grown))
			} else {
				t.put(corner, hood.Grown(corner, &grown))
			}
		}
	})
}

// shift moves the surface by one voxel: out within grow, and in within shrink.
func (r *run) shift(region, grow, shrink world.Shape, edges bool) {
	r.sweep(region, nil, func(t *tile) {
		hood := t.now.Hood(t.corner, 1)
		if !hood.HasSurface() {
			return
		}
		if out := shape.Narrow(grow, t.box()); out.Covers(t.box()) != world.None {
			nearSolid := hood.Occupancy().Spread(edges)
			defer nearSolid.Free()
			for corner := range t.corners {
				m := nearSolid.Mask(corner)
				if m.AndNot(hood.Brick(corner).Solid()); keep(&m, out, corner) && t.allow(corner, &m) {
					t.put(corner, hood.Grown(corner, &m))
				}
			}
		}
		if in := shape.Narrow(shrink, t.box()); in.Covers(t.box()) != world.None {
			nearAir := hood.Occupancy().Invert().Spread(edges)
			defer nearAir.Free()
			for corner := range t.corners {
				m := nearAir.Mask(corner)
				if m.And(hood.Brick(corner).Solid()); keep(&m, in, corner) && t.allow(corner, &m) {
					t.carve(corner, &m)
				}
			}
		}
	})
}

// shifts returns how many voxels one dab moves the surface at most.
func (b Brush) shifts() int32 {
	switch b.Op {
	case Smooth:
		return 1
	case Inflate, Erode:
		return 1 + share(b.Strength, min(1+b.radius()/10, 5))
	}
	return 1 + share(b.Strength, min(1+b.radius()/3, 7))
}

// filter makes the stroke's nth dab, which is the held-th in a row at this place.
func (r *run) filter(b Brush, centre world.Pos, nth, held int32, below shape.Half) {
	if b.Op == Smooth {
		// A majority soon settles, so holding still widens it.
		reach := 1 + share(b.Strength, min(1+b.radius()/4, stencil.MaxBlur-1)) + min(held/2, b.radius()/2)
		r.smooth(r.rings(b, smoothLevels, []world.Pos{centre}), int(reach), Smooth, nil)
	}
	mirror, n := r.target.Mirror, b.shifts()
	for i := int32(0); i < n && b.Op != Smooth; i++ {
		// Steps of the golden ratio spread the radii evenly over the rim, however many there are.
		count := nth*n + i
		dab := b.dabs(b.radius()-(b.rim()+1)*(count*158&255)>>8, centre)
		var grow, shrink world.Shape = world.Box{}, world.Box{}
		switch b.Op {
		case Inflate:
			grow = dab
		case Erode:
			shrink = dab
		case Flatten:
			grow, shrink = shape.Both{below, dab}, shape.Both{below.Other(), dab}
		case Roughen:
			// Each dab has new noise. The same again would pile up into spikes.
			field, level := b.field(), 128*(2*i+1)/(2*n)
			field.Seed += uint32(nth+1) * 7919
			grow = shape.Both{dab, shape.Band{Field: field, Low: 128 + level, High: 256}}
			shrink = shape.Both{dab, shape.Band{Field: field, High: 128 - level}}
		}
		// Faces and edges in turn grow a ball, where faces alone would grow a diamond.
		r.shift(mirror.of(dab), mirror.of(grow), mirror.of(shrink), count&1 == 1)
	}
	r.dropSpecks(mirror.of(b.around(centre)), b.Op == Inflate)
}
