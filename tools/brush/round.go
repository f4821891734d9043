package brush

import (
	"context"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/brush/internal/geology"
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/tools/chart"
	"karst/world"
)

// On a globe, what gravity shapes is worked out in a chart, where Z is up, and then carried to the voxels.

// seenIn returns the cells of a chart that show a shape's voxels, for one goroutine.
func seenIn(c chart.Chart, s world.Shape) world.Shape {
	voxels := geology.NewVoxels(s.Mask)
	return shape.Bricks(func(corner world.Pos) (m world.Mask) {
		for cell, voxel := range c.Voxels(corner) {
			if voxels.Has(voxel) {
				m.Set(cell)
			}
		}
		return m
	})
}

// bricksOf yields the corner of each brick that a shape has voxels in.
func bricksOf(s world.Shape) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		for at := range s.Bounds().Coarsen(world.BrickShift).Positions {
			if m := s.Mask(at.Shl(world.BrickShift)); !m.Empty() && !yield(at.Shl(world.BrickShift)) {
				return
			}
		}
	}
}

// roundImage works out a dab in the chart about it.
func (r *run) roundImage(b Brush, d geology.Dab) caveImage {
	c := chart.Near(r.target.Masks.Globe, d.Centre.Middle())
	voxels, freeVoxels := r.ground(b, func(s world.Shape) world.Shape { return s })
	defer freeVoxels()
	var free func()
	d.Ground, free = r.ground(b, func(s world.Shape) world.Shape { return seenIn(c, s) })
	defer free()
	d.Heading = c.Cell(d.Centre).Sub(c.Cell(d.Centre.Sub(d.Heading)))
	d.Centre = c.Cell(d.Centre)
	change := b.change(&d)

	removed := new(shape.Set)
	for corner := range c.Bricks(bricksOf(change.Removed.Shape())) {
		for voxel, cell := range c.Cells(corner) {
			// A voxel whose cell is air stands proud of the chart's surface, and would be left as a crumb.
			worn := change.Removed.Has(cell) || d.Now.Air.Has(cell) && besideAny(cell, change.Removed)
			if worn && voxels.Now.Rock.Has(voxel) && !voxels.Resists.Has(voxel) && voxels.Allowed.Has(voxel) {
				removed.Brick(voxel).Set(voxel)
			}
		}
	}
	added, tones := new(shape.Set), make([]shape.Set, len(change.Tones))
	for voxel, tone := range heldBy(grown(c, change, d.Now.Rock, voxels), voxels.Now.Rock) {
		added.Brick(voxel).Set(voxel)
		tones[tone].Brick(voxel).Set(voxel)
	}
	image := caveImage{added: added, removed: removed}
	for i := range tones {
		image.tones = append(image.tones, &tones[i])
	}
	return image
}

func besideAny(p world.Pos, set *geology.Voxels) bool {
	for _, face := range faces {
		if set.Has(p.Add(face)) {
			return true
		}
	}
	return false
}

// grown returns the world's voxels, each with its tone, for the cells that a change adds. Those that are one over the other, or on rock, stay joined by faces.
func grown(c chart.Chart, change geology.Change, rock *geology.Voxels, voxels geology.Ground) map[world.Pos]int {
	tones := map[world.Pos]int{}
	put := func(voxel, cell world.Pos) {
		for i, tone := range change.Tones {
			if tone.Has(cell) && voxels.Now.Air.Has(voxel) && voxels.Allowed.Has(voxel) {
				tones[voxel] = i
			}
		}
	}
	cells := change.Added.Shape()
	for corner := range bricksOf(cells) {
		m := cells.Mask(corner)
		for p := range m.Positions {
			cell := corner.Add(p)
			for _, face := range faces {
				if next := cell.Add(face); rock.Has(next) || face[2] != 0 && change.Added.Has(next) {
					put(c.Voxel(cell), cell)
					for voxel := range trail(c.Voxel(cell), c.Voxel(next), true) {
						put(voxel, cell)
					}
				}
			}
		}
	}
	for corner := range c.Bricks(bricksOf(cells)) {
		for voxel, cell := range c.Cells(corner) {
			if change.Added.Has(cell) {
				put(voxel, cell)
			}
		}
	}
	return tones
}

// heldBy returns those of some voxels that are joined to rock.
func heldBy(loose map[world.Pos]int, rock *geology.Voxels) map[world.Pos]int {
	joined := map[world.Pos]int{}
	var queue []world.Pos
	for voxel, tone := range loose {
		if besideAny(voxel, rock) {
			joined[voxel], queue = tone, append(queue, voxel)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, face := range faces {
			next := queue[i].Add(face)
			if _, done := joined[next]; done {
				continue
			}
			if tone, is := loose[next]; is {
				joined[next], queue = tone, append(queue, next)
			}
		}
	}
	return joined
}

// roundBasin is [FindBasin] on a globe. The chart gives the hollow, and the water is then poured among the voxels, where it may find a leak.
func roundBasin(ctx context.Context, v world.View, g world.Globe, at world.Pos, reach int) (Basin, error) {
	c := chart.At(g, at.Point())
	flat, top := c.View(v), chart.Layer(g, at)
	cell := c.Cell(at)
	for n := 0; n < 2 && flat.At(cell) != world.Air; n++ {
		cell[2]++
	}
	b, err := FindBasin(ctx, flat, cell, reach)
	if b.Spill = c.Voxel(b.Spill); err != nil || b.Water == nil {
		return b, err
	}
	const mostLeaks = 3 // layers
	reader, bound := stencil.NewReader(v), world.Cube(at, 1).Grow(int32(min(max(reach, 1), MaxRadius*4)))
	seed := c.Voxel(runDown(stencil.NewReader(flat), cell, c.LocalBox(bound)))
	b.Top, b.Water = min(b.Top, top), nil
	for range mostLeaks {
		start := seed
		for rise := 1.0; chart.Layer(g, start) < b.Top-1 && rise < 3; rise++ { // out of a pit between the steps of the bottom
			if next := world.PosAt(g.Up(seed.Middle()).Mul(rise).Add(seed.Middle())); reader.At(next) == world.Air {
				start = next
			}
		}
		water, spills := connected(ctx, reader, start, bound, chart.Between(g, -world.Limit, b.Top), nil)
		if !spills {
			b.Water = water
			break
		}
		if b.Top--; !b.Spills {
			b.Spills, b.Spill = true, at
		}
	}
	return b, ctx.Err()
}

// levelled returns a plane's normal as exactly up or down if it is within 3.6 degrees of that, as [snapped] does in a flat world.
func levelled(n [3]int64, up mgl64.Vec3) [3]int64 {
	const length = 1 << 16
	normal := mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}
	if 16*normal.Cross(up).Len() >= math.Abs(normal.Dot(up)) {
		return n
	}
	for axis, c := range up.Mul(math.Copysign(length, normal.Dot(up))) {
		n[axis] = int64(math.Round(c))
	}
	return n
}

// archesAt returns the dabs of a bore's rock at some cells of a chart, each cut off by the floor under it.
func (b *Bore) archesAt(c chart.Chart, g world.Globe, cells []world.Pos) (arches world.Union, centres []world.Pos) {
	radius, first := b.rock.radius(), 0
	for i, cell := range cells {
		if centres = append(centres, c.Voxel(cell)); i+1 == len(cells) || cells[i+1][2] != cell[2] {
			arches = append(arches, shape.Both{b.rock.dabs(radius, centres[first:i+1]...), chart.Between(g, cell[2]-radius/2, world.Limit)})
			first = i + 1
		}
	}
	return arches, centres
}
