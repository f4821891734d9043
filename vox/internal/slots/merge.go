package slots

import (
	"cmp"
	"math"
	"slices"

	"karst/vox/internal/format"
	"karst/world"
)

// A point is a material in a space where distance is perceived difference:
// Oklab's L, a and b, then roughness, metal, transparency and stops of light.
type point [7]float64

// What the other values weigh against Oklab, in which black to white is 1.
const (
	roughnessWeight    = 0.1
	metalWeight        = 0.3
	transparencyWeight = 0.5
	stopWeight         = 0.1
)

// Oklab is Björn Ottosson's perceptual colour space.
func Oklab(m world.Material) (lightness, a, b float64) {
	rgb := m.Linear()
	cone := func(r, g, b float64) float64 {
		return math.Cbrt(r*float64(rgb[0]) + g*float64(rgb[1]) + b*float64(rgb[2]))
	}
	long := cone(0.4122214708, 0.5363325363, 0.0514459929)
	medium := cone(0.2119034982, 0.6806995451, 0.1073969566)
	short := cone(0.0883024619, 0.2817188376, 0.6299787005)
	return 0.2104542553*long + 0.7936177850*medium - 0.0040720468*short,
		1.9779984951*long - 2.4285922050*medium + 0.4505937099*short,
		0.0259040371*long + 0.7827717662*medium - 0.8086757660*short
}

func pointOf(m world.Material) point {
	l, a, b := Oklab(m)
	s := format.Standard(m) // its values are finite and in range
	return point{l, a, b, roughnessWeight * float64(s.Roughness), metalWeight * float64(s.Metal),
		transparencyWeight * float64(s.Transparency), stopWeight * math.Log2(1+float64(s.Emission))}
}

func (p *point) squaredDistance(q *point) (sum float64) {
	for i := range p {
		sum += (p[i] - q[i]) * (p[i] - q[i])
	}
	return sum
}

func colourDistance(m, n world.Material) float64 {
	p, q := pointOf(m), pointOf(n)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
}

// A family is materials that may be merged. There are 32 at most, so each gets an index.
type family struct {
	kind         world.MaterialKind
	glows, clear bool
}

func familyOf(m world.Material) family {
	return family{min(m.Kind, world.Plastic+1), m.Glows(), m.Transparency > 0}
}

type sample struct {
	point
	weight float64
	group  *group
}

// A cluster is samples of one family that are to become one material.
type cluster struct {
	family  family
	samples []*sample
	centre  point
	spread  float64 // weighted squared distance from the centre, summed
	widest  int     // the axis with most of it
}

func (c *cluster) measure() {
	var weight float64
	var sum, spread point
	for _, s := range c.samples {
		weight += s.weight
		for i, v := range s.point {
			sum[i] += s.weight * v
		}
	}
	for i := range sum {
		c.centre[i] = sum[i] / weight
	}
	for _, s := range c.samples {
		for i, v := range s.point {
			spread[i] += s.weight * (v - c.centre[i]) * (v - c.centre[i])
		}
	}
	c.spread, c.widest = 0, 0
	for i, v := range spread {
		if c.spread += v; v > spread[c.widest] {
			c.widest = i
		}
	}
	if len(c.samples) == 1 {
		c.spread = -1 // never the one to split
	}
}

// split cuts the cluster across its widest axis at the centre, and returns the far side.
func (c *cluster) split() *cluster {
	slices.SortStableFunc(c.samples, func(s, t *sample) int { return cmp.Compare(s.point[c.widest], t.point[c.widest]) })
	cut := 1
	for cut < len(c.samples)-1 && c.samples[cut].point[c.widest] <= c.centre[c.widest] {
		cut++
	}
	far := &cluster{family: c.family, samples: c.samples[cut:]}
	c.samples = c.samples[:cut:cut]
	c.measure()
	far.measure()
	return far
}

// settleRounds is how often samples move to their nearest cluster. More gain little.
const settleRounds = 4

// merge reduces more than count groups to count, or to one of each family. It splits the cluster with the
// most error until there are enough, then refines them as k-means does. Each is
// written as its most central member, so no material is invented.
func merge(groups []group, count int) []group {
	var clusters []*cluster
	for i := range groups {
		g := &groups[i]
		f := familyOf(g.material)
		at := slices.IndexFunc(clusters, func(c *cluster) bool { return c.family == f })
		if at < 0 {
			at, clusters = len(clusters), append(clusters, &cluster{family: f})
		}
		clusters[at].samples = append(clusters[at].samples, &sample{pointOf(g.material), float64(g.voxels), g})
	}
	for _, c := range clusters {
		c.measure()
	}
	for round := 0; ; round++ {
		for len(clusters) < count {
			worst := slices.MaxFunc(clusters, func(c, d *cluster) int { return cmp.Compare(c.spread, d.spread) })
			clusters = append(clusters, worst.split())
		}
		if round == settleRounds {
			break
		}
		clusters = settle(clusters)
	}
	merged := make([]group, len(clusters))
	for i, c := range clusters {
		merged[i].material = slices.MinFunc(c.samples, func(s, t *sample) int {
			return cmp.Compare(s.squaredDistance(&c.centre), t.squaredDistance(&c.centre))
		}).group.material
		for _, s := range c.samples {
			merged[i].absorb(*s.group)
		}
	}
	return merged
}

// settle moves each sample to the nearest centre of its family, and drops clusters left empty.
func settle(clusters []*cluster) []*cluster {
	next := make([][]*sample, len(clusters))
	for from, own := range clusters {
		for _, s := range own.samples {
			best, least := from, s.squaredDistance(&own.centre)
			for i, c := range clusters {
				// Lightness alone rules most centres out.
				if d := s.point[0] - c.centre[0]; d*d >= least || c.family != own.family {
					continue
				}
				if d := s.squaredDistance(&c.centre); d < least {
					best, least = i, d
				}
			}
			next[best] = append(next[best], s)
		}
	}
	var kept []*cluster
	for i, c := range clusters {
		if c.samples = next[i]; len(c.samples) > 0 {
			c.measure()
			kept = append(kept, c)
		}
	}
	return kept
}

// Fewer chooses count of the materials that have voxels, and returns the one that stands for each.
func Fewer(table world.Materials, voxels []int64, count int) map[world.MaterialID]world.MaterialID {
	groups := usedGroups(table, voxels)
	if len(groups) > count {
		groups = merge(groups, count)
	}
	slices.SortStableFunc(groups, func(g, h group) int { return cmp.Compare(h.voxels, g.voxels) })
	standIns := map[world.MaterialID]world.MaterialID{}
	for i, g := range groups {
		kept := g
		if own := pointOf(g.material); i >= count { // there are more families than that
			kept = slices.MinFunc(groups[:count], func(a, b group) int {
				return cmp.Compare(own.squaredDistance(new(pointOf(a.material))), own.squaredDistance(new(pointOf(b.material))))
			})
		}
		for _, id := range g.members {
			standIns[id] = kept.members[slices.IndexFunc(kept.members, func(id world.MaterialID) bool { return format.LookOf(table.At(id)) == format.LookOf(kept.material) })]
		}
	}
	return standIns
}
