package cavenet

import (
	"slices"

	"karst/internal/minheap"
	"karst/procgen/internal/fixed"
)

// A mesh is the ways that water could take on one level of a catchment.
type mesh struct {
	*Net
	level int
	nodes []node
	hard  []disc
}

type node struct {
	at    fixed.Vec
	table int
	edges []edge
	dug   bool
	// toSpring is what the dug way from here to the spring costs.
	toSpring int
	joined   []int
}

// mostNodes bounds a mesh. Sowing and ports leave it about half full.
const mostNodes = 640

type edge struct{ to, cost int }

// spacing returns the least distance between the nodes of a mesh, in voxels. It leaves a wall between two passages.
func (n *Net) spacing() int { return 66 + 2*n.Half }

// sow adds nodes at random until there is little room for more.
func (m *mesh) sow(o *outline, r *fixed.Rand) {
	least := m.spacing()
darts:
	for range 3 * Width * Width / (least * least) {
		at := o.dart(r)
		for i := range m.nodes {
			if within(m.nodes[i].at, at, least) {
				continue darts
			}
		}
		if o.holds(at, least/2) && m.roomFor(m.hard, m.level, at) && m.Ground.Open(m.level, at.X, at.Y) {
			m.nodes = append(m.nodes, node{at: at})
		}
	}
}

// link joins neighbours. The edges that have no other node in the circle across them never cross, and the rest are dear.
func (m *mesh) link() {
	reach := m.spacing() * 5 / 2
	var near []int
	var hard []disc
	for i := range m.nodes {
		a := &m.nodes[i]
		a.table, near, hard = m.Ground.Table(m.level, a.at.X, a.at.Y), near[:0], hard[:0]
		for j := range m.nodes {
			if j != i && within(a.at, m.nodes[j].at, reach) {
				near = append(near, j)
			}
		}
		for _, d := range m.hard {
			if within(a.at, d.at, reach+d.radius+m.clearance) {
				hard = append(hard, d)
			}
		}
		for _, j := range near {
			b := &m.nodes[j]
			if j < i || m.blocked(hard, a.at, b.at) {
				continue
			}
			cost, middle := m.price(a.at, b.at), between(a.at, b.at, fixed.One/2)
			for _, k := range near {
				if k != j && within(middle, m.nodes[k].at, fixed.Apart(a.at, b.at)/2+8) {
					cost *= 12
					break
				}
			}
			a.edges, b.edges = append(a.edges, edge{j, cost}), append(b.edges, edge{i, cost})
		}
	}
}

// component returns which nodes are joined to one by edges.
func (m *mesh) component(from int) []bool {
	in := make([]bool, len(m.nodes))
	in[from] = true
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, e := range m.nodes[queue[0]].edges {
			if !in[e.to] {
				in[e.to], queue = true, append(queue, e.to)
			}
		}
	}
	return in
}

// mend joins the first so many nodes, where fixtures have hemmed some in. It adds the shortest edges that are clear, however
// long, and more nodes close by where there is none. If that fails, routes may enter private rooms.
func (m *mesh) mend(ports int, o *outline, r *fixed.Rand) {
	const tries, politeTries = 5, 2
	for port := 1; port < ports; port++ {
		for failed := 0; failed < tries && !m.bridge(port); failed++ {
			if failed == politeTries {
				m.hard = slices.DeleteFunc(m.hard, func(d disc) bool { return d.private })
			}
			// The first may be the one that is hemmed in.
			about := m.nodes[[...]int{port, 0}[failed&1]].at
			for range 60 {
				at := about.Towards(r.Range(0, 359), r.Range(40, 200+60*failed))
				if len(m.nodes) < mostNodes && o.holds(at, 0) && m.roomFor(m.hard, m.level, at) && m.Ground.Open(m.level, at.X, at.Y) {
					m.nodes = append(m.nodes, node{at: at, table: m.Ground.Table(m.level, at.X, at.Y)})
				}
			}
		}
	}
}

// bridge adds the shortest clear edges from what is joined to a node until that has the first, and reports whether it got there.
func (m *mesh) bridge(from int) bool {
	var pairs frontier // each is a length, and then its two nodes
	listed := make([]bool, len(m.nodes))
	for own := m.component(from); !own[0]; own = m.component(from) {
		for i := range own {
			for j := 0; own[i] && !listed[i] && j < len(own); j++ {
				if a, b := m.nodes[i].at, m.nodes[j].at; !own[j] && within(a, b, Width/2) {
					pairs.Push((fixed.Apart(a, b)<<indexBits|i)<<indexBits | j)
				}
			}
			listed[i] = own[i]
		}
		for bridged := false; !bridged; {
			if len(pairs) == 0 {
				return false
			}
			pair := pairs.Pop()
			i, j := pair>>indexBits&(1<<indexBits-1), pair&(1<<indexBits-1)
			a, b := &m.nodes[i], &m.nodes[j]
			if bridged = !own[j] && !m.blocked(m.hard, a.at, b.at) && m.roofed(a.at, b.at); bridged {
				cost := m.price(a.at, b.at)
				a.edges, b.edges = append(a.edges, edge{j, cost}), append(b.edges, edge{i, cost})
			}
		}
	}
	return true
}

// roofed reports whether the rock is open all the way between two places.
func (m *mesh) roofed(a, b fixed.Vec) bool {
	parts := fixed.Apart(a, b)/64 + 1
	for i := 1; i < parts; i++ {
		if at := between(a, b, i<<fixed.Shift/parts); !m.Ground.Open(m.level, at.X, at.Y) {
			return false
		}
	}
	return true
}

// blocked reports whether the line between two places comes too near a disc.
func (m *mesh) blocked(discs []disc, a, b fixed.Vec) bool {
	for _, d := range discs {
		if within(d.at, nearest(a, b, d.at), d.radius+m.clearance) {
			return true
		}
	}
	return false
}

// nearest returns the place between a and b that is nearest to p in plan.
func nearest(a, b, p fixed.Vec) fixed.Vec {
	x, y := b.X-a.X, b.Y-a.Y
	return between(a, b, fixed.Clamp(((p.X-a.X)*x+(p.Y-a.Y)*y)<<fixed.Shift/max(x*x+y*y, 1), 0, fixed.One))
}

// price is how hard it is for water to open an edge: least along a joint, and where the bed is most soluble.
func (m *mesh) price(a, b fixed.Vec) int {
	x, y, across := b.X-a.X, b.Y-a.Y, 1<<40
	for _, joint := range m.joints {
		across = min(across, fixed.Abs(x*fixed.Sin(joint)-y*fixed.Cos(joint))>>fixed.Shift)
	}
	hardness := fixed.Clamp(m.Seed.Noise2((a.X+b.X)*75+m.level<<22, (a.Y+b.Y)*75+30000)*2+fixed.One, fixed.One/4, 2*fixed.One)
	return (fixed.Apart(a, b)+2*across)*hardness>>12 + 1
}

// A frontier is a heap of the nodes that a search may take next, cheapest first. Each is its cost and then its index.
type frontier = minheap.Heap[int]

const indexBits = 12

// cheapest returns the way through whole rock from a node to one that is dug, or nil. toll says what it costs to go on from
// there, or is negative where the way may not end. A stream does not run uphill if it can help it.
func (m *mesh) cheapest(from int, stream bool, toll func(to int) int) []int {
	const none = 1 << 48
	costs, before := make([]int, len(m.nodes)), make([]int, len(m.nodes))
	for i := range costs {
		costs[i] = none
	}
	costs[from] = 0
	best, end := none, -1
	for open := (frontier{from}); len(open) > 0; {
		item := open.Pop()
		cost, i := item>>indexBits, item&(1<<indexBits-1)
		if cost >= best {
			break
		}
		if cost > costs[i] {
			continue
		}
		if i != from && m.nodes[i].dug {
			if more := toll(i); more >= 0 && cost+more < best {
				best, end = cost+more, i
			}
			continue
		}
		for _, e := range m.nodes[i].edges {
			if stream && m.nodes[e.to].table > m.nodes[i].table {
				e.cost *= 20
			}
			if cost+e.cost < costs[e.to] {
				costs[e.to], before[e.to] = cost+e.cost, i
				open.Push(costs[e.to]<<indexBits | e.to)
			}
		}
	}
	if end < 0 {
		return nil
	}
	way := []int{end}
	for at := end; at != from; at = before[at] {
		way = append(way, before[at])
	}
	// It is dug from its end, so that each node learns its cost to the spring.
	for i := 1; i < len(way); i++ {
		a, b := &m.nodes[way[i-1]], &m.nodes[way[i]]
		if !b.dug {
			b.dug, b.toSpring = true, a.toSpring+costs[way[i-1]]-costs[way[i]]
		}
		a.joined, b.joined = append(a.joined, way[i]), append(b.joined, way[i-1])
	}
	return way
}

// hops returns how many dug edges lie between a node and each other, up to a limit.
func (m *mesh) hops(from, most int) []int {
	hops := make([]int, len(m.nodes))
	for i := range hops {
		hops[i] = most
	}
	hops[from] = 0
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range m.nodes[queue[0]].joined {
			if hops[queue[0]]+1 < hops[next] {
				hops[next], queue = hops[queue[0]]+1, append(queue, next)
			}
		}
	}
	return hops
}
