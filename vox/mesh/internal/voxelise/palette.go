package voxelise

import (
	"context"
	"slices"

	"karst/vox/mesh/internal/model"
	"karst/world"
)

// A palette numbers the paints that are met, and then makes materials of them.
type palette struct {
	numbers map[model.Paint]uint32
	paints  []model.Paint
	uses    []int64
	ids     []world.MaterialID
}

func (p *palette) number(paint model.Paint) uint32 {
	n, ok := p.numbers[paint]
	if !ok {
		if n = uint32(len(p.paints)); p.numbers == nil {
			p.numbers = map[model.Paint]uint32{}
		}
		p.numbers[paint] = n
		p.paints, p.uses = append(p.paints, paint), append(p.uses, 0)
	}
	return n
}

// A cluster is paints of one finish that become one material.
type cluster struct {
	members []uint32
	mean    [3]float64
	channel int     // along which it is most spread
	spread  float64 // the squared error along that
}

func (p *palette) cluster(members []uint32) cluster {
	c := cluster{members: members}
	var total float64
	var sums, squares [3]float64
	for _, n := range members {
		weight := float64(p.uses[n])
		total += weight
		for i, level := range p.paints[n].Colour {
			sums[i], squares[i] = sums[i]+weight*float64(level), squares[i]+weight*float64(level)*float64(level)
		}
	}
	for i := range sums {
		c.mean[i] = sums[i] / total
		differs := func(n uint32) bool { return p.paints[n].Colour[i] != p.paints[members[0]].Colour[i] }
		if spread := squares[i] - sums[i]*c.mean[i]; spread > c.spread && slices.ContainsFunc(members, differs) {
			c.channel, c.spread = i, spread
		}
	}
	return c
}

// split cuts a cluster at its mean.
func (p *palette) split(c cluster) (low, high cluster) {
	n := 0
	for i, member := range c.members {
		if float64(p.paints[member].Colour[c.channel]) <= c.mean[c.channel] {
			c.members[i], c.members[n], n = c.members[n], member, n+1
		}
	}
	return p.cluster(c.members[:n]), p.cluster(c.members[n:])
}

// reduce makes at most so many materials, by cutting the cluster with the greatest error
// in two until there are enough. Finishes are never merged, so a lamp stays a lamp.
func (p *palette) reduce(ctx context.Context, m *model.Model, most int) (world.Materials, error) {
	var families [][]uint32
	familyOf := map[world.Material]int{}
	for n, paint := range p.paints {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if p.uses[n] == 0 {
			continue
		}
		finish := m.Family(paint)
		if _, ok := familyOf[finish]; !ok {
			familyOf[finish] = len(families)
			families = append(families, nil)
		}
		families[familyOf[finish]] = append(families[familyOf[finish]], uint32(n))
	}
	var clusters []cluster
	for _, members := range families {
		clusters = append(clusters, p.cluster(members))
	}
	for len(clusters) > 0 && len(clusters) < most {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		worst := 0
		for i := range clusters {
			if clusters[i].spread > clusters[worst].spread {
				worst = i
			}
		}
		if clusters[worst].spread == 0 {
			break
		}
		low, high := p.split(clusters[worst])
		clusters[worst] = low
		clusters = append(clusters, high)
	}
	table := world.New().Materials
	p.ids = make([]world.MaterialID, len(p.paints))
	for _, c := range clusters {
		paint := p.paints[c.members[0]]
		for i, level := range c.mean {
			paint.Colour[i] = uint8(level + 0.5)
		}
		paint.Finish = p.meanFinish(c.members)
		for _, n := range c.members {
			p.ids[n] = world.MaterialID(len(table))
		}
		table = append(table, m.Material(paint))
	}
	return table, nil
}

// meanFinish is that of the paints that have one of their own.
func (p *palette) meanFinish(members []uint32) (mean [3]uint8) {
	var sums [3]int64
	var total int64
	for _, n := range members {
		if paint := &p.paints[n]; paint.Mapped {
			total += p.uses[n]
			for i, level := range paint.Finish {
				sums[i] += p.uses[n] * int64(level)
			}
		}
	}
	for i := 0; i < len(sums) && total > 0; i++ {
		mean[i] = uint8((sums[i] + total/2) / total)
	}
	return mean
}

// owners returns, for each paint, its part plus one.
func (p *palette) owners() []world.MaterialID {
	ids := make([]world.MaterialID, len(p.paints))
	for n, paint := range p.paints {
		ids[n] = world.MaterialID(paint.Part) + 1
	}
	return ids
}
