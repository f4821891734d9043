package cavenet

import (
	"slices"

	"karst/procgen/internal/fixed"
)

// wander is the most that a passage leaves the straight line between two nodes, in voxels.
const wander = 28

// A digger finds and shapes the routes of one level of a catchment.
type digger struct {
	mesh
	*fixed.Rand
	outline outline
	layout  Layout
}

func (n *Net) planTier(k Key) *Layout {
	d := digger{mesh: mesh{Net: n, level: k.Level}, Rand: n.Rand(k.Catchment, k.Level, 2), outline: n.outline(k.Catchment)}
	own := n.scatter(k, theRest)
	var ports []port
	for _, f := range [...]*Fixture{&n.landmarks(k.Catchment).Fixture, &n.pins().Fixture, own, n.scatter(Key{k.Catchment, k.Level - 1, Tier}, theRest)} {
		for _, c := range f.discs {
			if c.hard && c.level == k.Level && d.outline.holds(c.at, -Width/4) {
				d.hard = append(d.hard, c)
			}
		}
		for _, p := range f.ports {
			if p.level == k.Level && d.outline.holds(p.at, 0) {
				ports = append(ports, p)
			}
		}
	}
	ports = append(ports, n.gates(k)...)
	for _, p := range ports {
		d.nodes = append(d.nodes, node{at: p.at})
	}
	d.sow(&d.outline, d.Rand)
	d.link()
	d.mend(len(ports), &d.outline, d.Rand)
	d.drain(ports)
	d.loop()
	d.sprout()
	d.layout.add(&own.Layout)
	return &d.layout
}

// gates returns where routes cross a catchment's borders. Its neighbours work out the same places.
func (n *Net) gates(k Key) (ports []port) {
	for _, border := range [...]struct {
		owner  Catchment
		corner int
	}{{k.Catchment, 1}, {k.Catchment, 3}, {Catchment{k.U + 1, k.V}, 3}, {Catchment{k.U, k.V + 1}, 1}} {
		r, o := n.Rand(border.owner, k.Level, 3+border.corner), n.outline(border.owner)
		if k.Level&1 == 0 && r.Chance(50) {
			continue
		}
		for range 8 {
			at := between(o[0], o[border.corner], r.Range(fixed.One/8, fixed.One*7/8))
			free, around := n.Ground.Open(k.Level, at.X, at.Y) && n.roomFor(n.pins().discs, k.Level, at), fixed.Around(at, at)
			n.eachCatchment(&around, crooked, func(c Catchment) { free = free && n.roomFor(n.landmarks(c).discs, k.Level, at) })
			if free {
				ports = append(ports, port{at, k.Level, Main})
				break
			}
		}
	}
	return ports
}

// drain leads every port, and some inlets, to the spring. The ports are the first nodes.
func (d *digger) drain(ports []port) {
	type head struct {
		node int
		need Need
	}
	var heads []head
	for i, p := range ports {
		heads = append(heads, head{i, p.need})
	}
	if len(d.nodes) > len(ports) {
		inlets := func(count int, need Need) {
			for range (count + d.Range(0, 99)) / 100 {
				heads = append(heads, head{d.Range(len(ports), len(d.nodes)-1), need})
			}
		}
		if d.level == 0 {
			inlets(d.StreamPercent*4, Stream)
		}
		inlets(d.BranchPercent*min(len(d.nodes), 220)/30, Side)
	}
	slices.SortStableFunc(heads, func(a, b head) int { return int(a.need) - int(b.need) })
	for _, h := range heads {
		if d.nodes[h.node].dug {
			continue
		}
		// Water runs through an open passage at a third of the cost, so routes gather as a river's do.
		way := d.cheapest(h.node, h.need == Stream, func(to int) int { return d.nodes[to].toSpring / 3 })
		if way == nil {
			d.nodes[h.node].dug = h.node < len(ports) // it is a spring itself
			continue
		}
		slices.Reverse(way)
		d.shape(way, h.need)
	}
}

// loop adds the ways round that floods found.
func (d *digger) loop() {
	const fewestHops = 3
	var dug []int
	for i := range d.nodes {
		if len(d.nodes[i].joined) > 0 {
			dug = append(dug, i)
		}
	}
	for range (d.LoopPercent*len(dug)/12 + d.Range(0, 99)) / 100 * min(len(dug), 1) {
		from := dug[d.Range(0, len(dug)-1)]
		hops := d.hops(from, fewestHops+d.Range(0, 4))
		far := slices.Max(hops)
		if way := d.cheapest(from, false, func(to int) int { return hops[to] - far }); way != nil && far >= fewestHops {
			d.shape(way, Side)
		}
	}
}

// section chooses a passage's form by its history. Streams cut canyons, tubes are left where the water has gone,
// and a keyhole is a tube that a stream took over.
func (d *digger) section(need Need, crawl bool) Section {
	tubes, keyholes := 55, 25
	switch {
	case crawl:
		return Section{Form: Tube, Half: d.Half * d.Range(90, 130) / 100, Height: CrawlHeight}
	case need == Stream:
		tubes, keyholes = 10, 35
	case need == Side:
		tubes, keyholes = 45, 15
	}
	form := Canyon
	if roll := d.Range(0, 99); roll < tubes {
		form = Tube
	} else if roll < tubes+keyholes {
		form = Keyhole
	}
	s := d.Section(form, d.Rand)
	if need == Stream {
		s.Water = d.StreamDepth()
	} else if form == Tube && d.Chance(45) {
		s.Water = d.PoolDepth * d.Range(50, 100) / 100
	}
	return s
}

// StreamDepth returns that of every stream, in voxels.
func (n *Net) StreamDepth() int { return min(n.StreamPercent, 1) * (6 + n.StreamPercent/100) }

// shape makes passages of a way through the nodes. Its corners are rounded, and it meanders between them.
func (d *digger) shape(way []int, need Need) {
	crawl := need == Side && !d.Chance(d.WalkPercent)
	s, side := d.section(need, crawl), 2*d.Range(0, 1)-1
	at := func(i int) fixed.Vec { return d.nodes[way[fixed.Clamp(i, 0, len(way)-1)]].at }
	for i := range len(way) - 1 {
		if i > 0 && d.Chance(30) {
			s = d.section(need, crawl)
		}
		from, to := at(i), at(i+1)
		length := fixed.Apart(from, to)
		left := fixed.Vec{X: from.Y - to.Y, Y: to.X - from.X}.Unit()
		lean := func(a, b fixed.Vec) int { return fixed.Vec{X: b.X - a.X, Y: b.Y - a.Y}.Unit().Dot(left) >> fixed.Shift }
		start, end := lean(at(i-1), to), lean(from, at(i+2))
		meander, waves := side*d.Range(11, 18), max(length/110, 1)
		if s.Form == Tube {
			meander = meander * 2 / 3
		}
		line := make([]fixed.Vec, max(length/19, 2)+1)
		for j := range line {
			t := j << fixed.Shift / (len(line) - 1)
			out := (start*(fixed.One-t) - end*t) >> fixed.Shift * (t * (fixed.One - t) >> fixed.Shift) * length >> (2 * fixed.Shift)
			out += fixed.Sin(360*waves*j/(len(line)-1)) * meander * min(length, 110) / 110 >> fixed.Shift
			line[j] = between(from, to, t).Add(left.Times(fixed.Clamp(out, -wander, wander)))
		}
		p := d.Lay(d.level, s, line)
		p.Flows = need == Stream
		d.layout.Passages = append(d.layout.Passages, p)
	}
}

// sprout adds blind side passages. They come in swarms, where the rock is shattered.
func (d *digger) sprout() {
	for _, p := range d.layout.Passages {
		for i := 1; i < len(p.Points)-1; i += 2 {
			from, next := p.Points[i].At, p.Points[i+1].At
			shattered := d.Seed.Noise2(from.X*130+d.level<<21, from.Y*130-25000)
			if !d.Chance(fixed.Ramp(shattered, fixed.One/10, fixed.One/4) * 80 * min(d.BranchPercent, 130) / 100 >> fixed.Shift) {
				continue
			}
			heading, curl := d.joint(d.Rand), d.Range(45, 70)*(2*d.Range(0, 1)-1)
			if along := fixed.Heading(heading, 0).Dot(next.Sub(from).Unit()) >> fixed.Shift; fixed.Abs(along) > fixed.One*2/3 {
				heading += 90
			}
			// It leaves on one joint, and turns onto another.
			line := Course(from, d.Range(2, 5), func(stride int) int { return heading + curl*[...]int{-1, 4, 5, 1, -2}[stride]/4 })
			if slices.ContainsFunc(line[1:], func(at fixed.Vec) bool {
				return !d.roomFor(d.hard, d.level, at) || !d.outline.holds(at, 0) || !d.Ground.Open(d.level, at.X, at.Y)
			}) {
				continue
			}
			s := d.Section(Maze, d.Rand)
			if !d.Chance(d.WalkPercent) {
				s = d.section(Side, true)
			} else if d.Chance(50) {
				s = Section{Form: Tube, Half: 17, Height: lowestWay}
			}
			d.layout.Passages = append(d.layout.Passages, d.Lay(d.level, s, line))
		}
	}
}
