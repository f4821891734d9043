package brush

import (
	"math"
	"slices"

	"karst/tools/brush/internal/geology"
	"karst/tools/brush/internal/noise"
	"karst/tools/chart"
	"karst/world"
)

// bedUnit is the parts of a voxel in which heights across the beds are measured.
const bedUnit = 1 << 16

// bedding says which bed any voxel of the world is in, so that all strokes agree.
type bedding struct {
	normal [3]int64 // bedUnit long
	axis   int      // the nearest to that
	shift  int64
	folds  int64 // the greatest rise of one, in parts of a voxel
	seed   uint32
	beds   []Bed
	tops   []int64 // of each bed; after the last they repeat
	relief int32   // 0 if nothing is to be cut back
}

func newBedding(c Cave) *bedding {
	const highestFold = 24 // voxels, from trough to crest
	sinDip, cosDip := math.Sincos(c.Dip * math.Pi / 180)
	sin, cos := math.Sincos(c.Direction * math.Pi / 180)
	b := &bedding{shift: int64(c.Shift) * bedUnit, folds: int64(share(c.Folds, highestFold*bedUnit)), seed: uint32(c.Pattern), beds: c.Beds, axis: 2}
	for axis, n := range [3]float64{sinDip * cos, sinDip * sin, cosDip} {
		b.normal[axis] = int64(math.Round(n * bedUnit))
	}
	for axis, n := range b.normal {
		if longest := b.normal[b.axis]; n*n > longest*longest {
			b.axis = axis
		}
	}
	var top int64
	for _, bed := range c.Beds {
		top += max(int64(math.Round(float64(min(bed.Thickness, MaxBedThickness)*bedUnit)*c.Scale)), bedUnit)
		b.tops = append(b.tops, top)
	}
	if slices.ContainsFunc(c.Beds, func(bed Bed) bool { return bed.Hard }) {
		b.relief = int32(c.Relief)
	}
	return b
}

// fold returns how far the beds are raised in a voxel's column.
func (b *bedding) fold(p world.Pos) int64 {
	const width = 90 // voxels
	if b.folds == 0 {
		return 0
	}
	return b.folds * int64(noise.Plan(p, width, b.seed)-128) >> 8
}

// at returns the bed of a voxel's middle, given its fold.
func (b *bedding) at(p world.Pos, fold int64) *Bed {
	height, period := -b.shift-fold, b.tops[len(b.tops)-1]
	for axis, n := range b.normal {
		height += n * (2*int64(p[axis]) + 1) / 2
	}
	if height %= period; height < 0 {
		height += period
	}
	i := 0
	for height >= b.tops[i] {
		i++
	}
	return &b.beds[i]
}

// strata gives the rock in some dabs its beds, and cuts the soft ones back.
func (r *run) strata(b Brush, centres []world.Pos) {
	beds, c := newBedding(b.Cave), chart.Near(r.target.Masks.Globe, centres[0].Middle())
	r.sweep(r.target.Mirror.of(b.dabs(b.radius(), centres...)), nil, func(t *tile) {
		rockNow, rock := r.rockOf(t.now), geology.NewVoxels(r.rockOf(t.start))
		nearAir := func(world.Pos) world.Mask { return world.Mask{} }
		if hood := t.start.Hood(t.corner, 2*int(beds.relief)); beds.relief > 0 && hood.HasSurface() {
			bits := spread(hood.Occupancy().Invert(), 2*int(beds.relief))
			defer bits.Free()
			nearAir = bits.Mask
		}
		for corner := range t.corners {
			m := rockNow(corner)
			if !keep(&m, t.region, corner) || !t.allow(corner, &m) {
				continue
			}
			var folds [world.BrickSize][world.BrickSize]int64
			for i := range int32(len(folds) * len(folds)) {
				folds[i>>3][i&7] = beds.fold(corner.Add(world.Pos{i & 7, i >> 3}))
			}
			var gone world.Mask
			near := nearAir(corner)
			t.tint(corner, layEach(corner, &m, func(p world.Pos) world.MaterialID {
				cell, fold := c.Cell(p), folds[p[1]&7][p[0]&7]
				if c.Round() {
					fold = beds.fold(cell)
				}
				bed := beds.at(cell, fold)
				if !bed.Hard && near.Has(p) && beds.cutBack(c, cell, rock, t) {
					gone.Set(p)
				}
				return bed.Material
			}))
			if !gone.Empty() {
				t.carve(corner, &gone)
			}
		}
	})
	if beds.relief > 0 {
		r.dropSpecks(r.target.Mirror.of(b.around(centres...)), false)
	}
}

// cutBack reports whether a voxel of a soft bed is within the relief of air that the hard beds either side do not reach.
// They never change, so a second stroke cuts no deeper. Floors and roofs have no such air, and thin rock is spared.
func (b *bedding) cutBack(c chart.Chart, p world.Pos, rock *geology.Voxels, t *tile) bool {
	has := func(cell world.Pos) bool { return rock.Has(c.Voxel(cell)) }
	for _, way := range [][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		at := func(steps int32) world.Pos {
			q := p
			q[(b.axis+1)%3] += steps * way[0]
			q[(b.axis+2)%3] += steps * way[1]
			return q
		}
		reach := b.relief
		if way[0]*way[1] != 0 {
			reach = b.relief * 5 / 7 // the same distance, corner to corner
		}
		q := at(reach)
		if reach > 0 && !has(q) && has(at(-2*reach)) && has(at(-reach)) &&
			!has(b.nextHard(q, 1)) && !has(b.nextHard(q, -1)) && t.start.At(c.Voxel(q)) == world.Air {
			return true
		}
	}
	return false
}

// nextHard returns the first voxel of a hard bed from p on, one way across the beds.
func (b *bedding) nextHard(p world.Pos, step int32) world.Pos {
	for range 2 * b.tops[len(b.tops)-1] / bedUnit {
		if b.at(p, b.fold(p)).Hard {
			break
		}
		p[b.axis] += step
	}
	return p
}
