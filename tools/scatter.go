package tools

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/world"
)

// The range of [Scatter.Radius], in voxels.
const (
	MinRadius = 1
	MaxRadius = 256
)

// maxScattered is the most placements that one dab of a [Scatter] gives.
const maxScattered = 500

// triesPerSite is how many random points are tried for each square one spacing
// wide. With eight, few gaps that would take another placement are left.
const triesPerSite = 8

// A Scatter is a brush that strews prefabs over a surface.
type Scatter struct {
	Prefabs     []*world.Prefab // each is as likely; list one twice to double its share
	Backed      []*world.Prefab // those of them that go only on walls, as [AgainstWall] puts them
	Radius      int             // voxels, clamped to MinRadius..MaxRadius
	Spacing     float64         // the least distance between two anchors, in voxels; at least 1
	Seed        uint64
	Turn        [2]float64 // least and most degrees about the prefab's own up axis
	Scale       [2]float64 // least and most; zero is 1
	Avoid       Surfaces   // those that get none
	Align       bool       // grow from the surface: plumb from floors and ceilings, and level from walls
	Lean        float64    // with Align, the share of the way that each tilts from there to the surface's normal
	Mode        world.PlaceMode
	ClearInside bool
}

// Dab returns up to 500 placements for [Place], on the surface within the radius of a
// solid voxel, which was met on the face with a normal. None stands on water or on a copy of the
// brush's prefabs, or is nearer than the spacing to any placement in a visible
// layer. The same world, point and seed give the same placements.
//
// For a drag, pick the point in the world the drag began from, but pass the
// document so far, so that each dab keeps its distance from the last.
func (s Scatter) Dab(d *scene.Document, store *world.Store, point, normal world.Pos) ([]world.Placement, error) {
	if len(s.Prefabs) == 0 {
		return nil, errors.New("there is nothing to scatter; choose a prefab first")
	}
	if math.IsNaN(s.Spacing) || math.IsInf(s.Spacing, 0) {
		return nil, fmt.Errorf("the spacing %g is not a number of voxels", s.Spacing)
	}
	radius, spacing := int32(min(max(s.Radius, MinRadius), MaxRadius)), max(s.Spacing, 1)
	taken := sites{spacing: spacing, cells: map[world.Pos][]world.Pos{}}
	v := world.View{World: d.World, Store: store}
	c, start := Upright(v, world.Hit{Cell: point, Normal: normal})
	v = c.View(v)
	axis, sign := facing(nearestFace(NormalAround(v, start)))
	for _, l := range d.World.Layers {
		if l.Holds == scene.Prefab.Name && !l.Hidden {
			for _, p := range d.Near(l, world.Cube(point, 1).Grow(s.neighbourhood(float64(radius)+spacing))) {
				taken.add(c.Cell(p.Feet()))
			}
		}
	}
	point = start.Cell
	random := rand.New(rand.NewPCG(s.Seed, uint64(point[0])*0x9e3779b97f4a7c15^uint64(point[1])*0xc2b2ae3d27d4eb4f^uint64(point[2])))
	area := math.Pi * float64(radius) * float64(radius) / (spacing * spacing)
	var placements []world.Placement
	for range int(triesPerSite * min(area+1, 4*maxScattered)) {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		out := (float64(radius) - 0.5) * math.Sqrt(random.Float64())
		column := point
		column[(axis+1)%3] += int32(math.Round(out * cos))
		column[(axis+2)%3] += int32(math.Round(out * sin))
		hit, ok := surfaceNear(v, column, axis, sign, radius)
		if !ok || distance(hit.Cell, point) > float64(radius) || taken.crowd(hit.Cell.Add(hit.Normal)) {
			continue
		}
		if d.World.Materials.At(v.At(hit.Cell)).Traits&world.Water != 0 || s.standsOnScatter(d, c.Voxel(hit.Cell)) {
			continue
		}
		outward := NormalAround(v, hit)
		if SurfaceOf(outward)&s.Avoid != 0 {
			continue
		}
		p := s.draw(random)
		fits := true
		switch {
		case slices.Contains(s.Backed, p.Prefab):
			p, fits = AgainstWall(v, p, hit)
		case Hangs(p.Prefab):
			p, fits = hangFrom(v, p, hit.Cell), SurfaceOf(outward) == Ceilings
		case s.Align && p.Prefab != nil:
			p = standOn(v, p, hit.Cell, upOn(outward, s.Lean))
		default:
			p = SnapToSurface(p, hit, false)
		}
		if _, err := stamp.New(InWorld(c, p)); err != nil {
			return nil, err
		}
		if fits && !taken.crowd(p.At) {
			taken.add(p.At)
			if placements = append(placements, InWorld(c, p)); len(placements) == maxScattered {
				break
			}
		}
	}
	return placements, nil
}

// neighbourhood widens a distance between anchors, in voxels, to one within which their copies have voxels.
// A copy's anchor may lie off the surface, and off its own voxels, by as much as its size.
func (s Scatter) neighbourhood(between float64) int32 {
	edge := int32(world.ChunkSize)
	for _, p := range s.Prefabs {
		if p != nil {
			size := p.Voxels.Bounds().Union(world.Cube(world.Pos{}, 1)).Size()
			edge = max(edge, size[0], size[1], size[2])
		}
	}
	return int32(min(between+2*float64(edge)*max(s.Scale[0], s.Scale[1], 1), world.Limit))
}

// standsOnScatter reports whether a voxel is part of a copy of one of the brush's own prefabs.
func (s Scatter) standsOnScatter(d *scene.Document, voxel world.Pos) bool {
	under, ok := objects.Owner(d, voxel)
	return ok && under.Prefab != nil && slices.ContainsFunc(s.Prefabs, func(p *world.Prefab) bool {
		return p == under.Prefab || p != nil && p.Source != "" && p.Source == under.Prefab.Source
	})
}

// draw picks a prefab, a turn and a scale.
func (s Scatter) draw(random *rand.Rand) world.Placement {
	// Steps too fine to see would only stop placements from sharing their resampled voxels.
	within := func(lo, hi, step float64) float64 {
		lo, hi = min(lo, hi), max(lo, hi)
		return min(max(math.Round((lo+(hi-lo)*random.Float64())/step)*step, lo), hi)
	}
	return world.Placement{
		Prefab: s.Prefabs[random.IntN(len(s.Prefabs))], Mode: s.Mode, ClearInside: s.ClearInside,
		Turn:  [3]float64{2: within(s.Turn[0], s.Turn[1], 5)},
		Scale: within(cmp.Or(s.Scale[0], 1), cmp.Or(s.Scale[1], 1), 1.0/16),
	}
}

// surfaceNear finds the face nearest a voxel along an axis: up through rock, or
// down through air. A ray from far above would land on the roof of a low cave.
func surfaceNear(v world.View, from world.Pos, axis int, sign, reach int32) (world.Hit, bool) {
	var up world.Pos
	up[axis] = sign
	if v.At(from) == world.Air {
		ray := world.Ray{Cell: from, Frac: [3]float32{0.5, 0.5, 0.5}}
		ray.Dir[axis] = -float32(sign)
		return v.Cast(ray, float32(reach))
	}
	for range reach {
		if v.At(from.Add(up)) == world.Air {
			return world.Hit{Cell: from, Normal: up}, true
		}
		from = from.Add(up)
	}
	return world.Hit{}, false
}

func distance(a, b world.Pos) float64 {
	x, y, z := float64(a[0])-float64(b[0]), float64(a[1])-float64(b[1]), float64(a[2])-float64(b[2])
	return math.Sqrt(x*x + y*y + z*z)
}

// sites holds anchors in cells one spacing wide, so that a test reads 27 cells and not every anchor.
type sites struct {
	spacing float64
	cells   map[world.Pos][]world.Pos
}

func (s sites) cell(p world.Pos) (cell world.Pos) {
	for axis, c := range p {
		cell[axis] = int32(math.Floor(float64(c) / s.spacing))
	}
	return cell
}

func (s sites) add(p world.Pos) { s.cells[s.cell(p)] = append(s.cells[s.cell(p)], p) }

// crowd reports whether an anchor is nearer to p than the spacing.
func (s sites) crowd(p world.Pos) bool {
	for cell := range world.Cube(s.cell(p), 1).Grow(1).Positions {
		for _, other := range s.cells[cell] {
			if distance(p, other) < s.spacing {
				return true
			}
		}
	}
	return false
}
