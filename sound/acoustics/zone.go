package acoustics

import (
	"cmp"
	"context"
	"math"
	"slices"

	"karst/internal/parallel"
	"karst/world"
)

// A Zone is a box whose air rings alike.
type Zone struct {
	Box world.Box
	Room
}

const (
	// MaxZones is the most that a survey gives.
	MaxZones = 256
	// alike is the ratio of two reverberation times that count as one. A listener just tells 5% apart, and engines fade between zones.
	alike = 1.25
	// leastZone is the cubic metres of air below which a place has no zone: a cupboard.
	leastZone = 2
)

// A growth is a zone that is being made.
type growth struct {
	box     world.Box
	pockets []*pocket
	voxels  float64
}

// Zones covers the air that is not outdoors with boxes, the largest first. They may overlap, and then the later one holds.
// It also returns how many small ones were left out, as past [MaxZones].
func (s *Survey) Zones(ctx context.Context) (zones []Zone, left int, _ error) {
	rings, pockets := s.smoothed()
	taken := map[*pocket]bool{}
	var grown []growth
	edge := s.view.World.VoxelMetres
	for _, p := range pockets {
		if taken[p] || ctx.Err() != nil {
			continue
		}
		if g := s.grow(p, rings, taken); g.voxels*edge*edge*edge >= leastZone {
			grown = append(grown, g)
		}
	}
	slices.SortStableFunc(grown, func(a, b growth) int { return cmp.Compare(b.voxels, a.voxels) })
	zones = make([]Zone, min(len(grown), MaxZones))
	parallel.Each(ctx, len(zones), nil, func(i int) {
		ear := grown[i].typical(rings).ear
		room, _ := Hear(ctx, s.view, ear.Middle()) // the ear is in air, and ctx is seen to below
		zones[i] = Zone{grown[i].box.Intersect(s.region), room}
	})
	size := func(z Zone) float64 { edges := z.Box.Size().Point(); return edges[0] * edges[1] * edges[2] }
	zones = slices.DeleteFunc(zones, func(z Zone) bool { return z.Box.Empty() || z.RT60[Mid] == 0 })
	slices.SortStableFunc(zones, func(a, b Zone) int { return cmp.Compare(size(b), size(a)) })
	return zones, max(len(grown)-MaxZones, 0), ctx.Err()
}

// smoothed returns the logarithm of the time in each pocket that is indoors, and those pockets, the roomiest first.
func (s *Survey) smoothed() (rings map[*pocket]float64, pockets []*pocket) {
	rings = map[*pocket]float64{}
	for _, c := range s.cells {
		for _, p := range c.pockets {
			if p.open {
				continue
			}
			if seconds := s.blendOf(p).at(p.ear); seconds > 0 {
				rings[p], pockets = math.Log(seconds), append(pockets, p)
			}
		}
	}
	slices.SortFunc(pockets, func(a, b *pocket) int { return cmp.Or(cmp.Compare(b.voxels, a.voxels), a.ear.Compare(b.ear)) })
	return rings, pockets
}

// grow spreads a zone from a pocket through those that ring alike, for as long as its box takes in no place that does not.
func (s *Survey) grow(seed *pocket, rings map[*pocket]float64, taken map[*pocket]bool) growth {
	like := func(p *pocket, slack float64) bool {
		ring, indoors := rings[p]
		return indoors && math.Abs(ring-rings[seed]) <= slack*math.Log(alike)
	}
	var g growth
	take := func(p *pocket) {
		taken[p], g.box, g.pockets, g.voxels = true, g.box.Union(p.box), append(g.pockets, p), g.voxels+p.voxels
	}
	// within reports whether something holds of all pockets whose ears are in one box but not in another.
	within := func(box, but world.Box, holds func(*pocket) bool) bool {
		for at := range box.Coarsen(s.shift).Positions {
			c := s.cells[at]
			for i := 0; c != nil && i < len(c.pockets); i++ {
				if p := c.pockets[i]; box.Contains(p.ear) && !but.Contains(p.ear) && !holds(p) {
					return false
				}
			}
		}
		return true
	}
	const longest = 24 // cells along an edge, which bounds the cost of a step
	tried := map[*pocket]bool{}
	take(seed)
	for i := 0; i < len(g.pockets); i++ {
		for _, p := range g.pockets[i].links {
			if taken[p] || tried[p] || !like(p, 1) {
				continue
			}
			tried[p] = true
			box := g.box.Union(p.box)
			if size := box.Size(); box == g.box || max(size[0], size[1], size[2]) <= longest<<s.shift &&
				within(box, g.box, func(o *pocket) bool { return !o.heard || like(o, 1.5) }) {
				take(p)
			}
		}
	}
	within(g.box, world.Box{}, func(p *pocket) bool {
		if !taken[p] && like(p, 1.5) && g.box.Covers(p.box) == world.All {
			take(p)
		}
		return true
	})
	return g
}

// typical returns a roomy pocket whose time is near the mean.
func (g growth) typical(rings map[*pocket]float64) *pocket {
	mean := 0.0
	for _, p := range g.pockets {
		mean += rings[p] * p.voxels / g.voxels
	}
	oddness := func(p *pocket) float64 { return (math.Abs(rings[p]-mean) + 0.02) / p.voxels }
	return slices.MinFunc(g.pockets, func(a, b *pocket) int { return cmp.Compare(oddness(a), oddness(b)) })
}
