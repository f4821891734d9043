// Package caves surveys a document's cave network, as its generators and its tunnels give it, and turns parts of it into tunnels.
package caves

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/parallel"
	"karst/procgen"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/objects"
	"karst/world"
)

// A Station is a place in the air of a passage, in the world.
type Station struct {
	procgen.Station
	Layer  world.LayerID // of the generator that made it; 0 in a tunnel
	Tunnel scene.ID      // that it is in; 0 if it is generated
}

// Point returns the middle of the station's voxel.
func (s Station) Point() mgl64.Vec3 { return s.At.Middle() }

// A Survey is stations and the straight legs between them. It never changes.
type Survey struct {
	Stations    []Station
	Legs        [][2]int
	VoxelMetres float64
}

// ErrNoNetwork is wrapped by the error for a document that has nothing to survey.
var ErrNoNetwork = errors.New("there is no cave network to survey")

// Possible reports whether a document has anything that knows its passages. It is quick.
func Possible(d *scene.Document) bool {
	return d.Objects.Count(scene.Tunnel) > 0 || slices.ContainsFunc(d.World.Layers, surveyed)
}

func surveyed(l world.Layer) bool { return !l.Hidden && procgen.Surveys(l.Generator) }

// Unsurveyed returns a clause for each generator that shows and keeps no network, so that any caves of its own are left out.
func Unsurveyed(w *world.World) (clauses []string) {
	for _, l := range w.Layers {
		if l.Generator != nil && !l.Hidden && !procgen.Surveys(l.Generator) {
			spec := l.Generator.Spec()
			clauses = append(clauses, fmt.Sprintf("the layer %q is version %d of the %s generator, which keeps no network", l.Name, spec.Version, spec.Name))
		}
	}
	return clauses
}

// MaxRegion is the most voxels along X and Y of a region to survey.
const MaxRegion = 4096

// startsIn cuts some regions into squares, as a generator gives one cave for each box that it is asked about.
func startsIn(regions []world.Box) (starts []world.Box, _ error) {
	const side = 512 // voxels: about from one cave to the next
	for _, r := range regions {
		if size := r.Size(); max(size[0], size[1]) > MaxRegion {
			return nil, fmt.Errorf("caves are surveyed in a region of up to %d voxels along X and Y, and this one is %d by %d", MaxRegion, size[0], size[1])
		}
		for y := r.Min[1]; y < r.Max[1]; y += side {
			for x := r.Min[0]; x < r.Max[0]; x += side {
				starts = append(starts, r.Intersect(world.Box{Min: world.Pos{x, y, r.Min[2]}, Max: world.Pos{x + side, y + side, r.Max[2]}}))
			}
		}
	}
	return starts, nil
}

// Of surveys the generated caves that start in the home region, at pins and in any other regions, and every tunnel that shows.
// What a box, another layer or an edit has filled is left out. progress may be nil.
func Of(ctx context.Context, d *scene.Document, store *world.Store, progress func(done float64), regions ...world.Box) (*Survey, error) {
	starts, err := startsIn(regions)
	if err != nil {
		return nil, err
	}
	n := network{view: world.View{World: d.World, Store: store}}
	for _, l := range d.World.Layers {
		if surveyed(l) {
			n.addGenerated(ctx, l, append([]world.Box{d.World.Home}, starts...))
		}
	}
	tunnels := slices.SortedFunc(d.Objects.OfKind(scene.Tunnel), scene.InOrder)
	floors := map[world.Pos]int{}
	for _, o := range tunnels {
		if p := d.Objects.Place(o); objects.InSight(d, p) && !scene.TunnelOf(p).Dormant() {
			n.addTunnel(o.ID, scene.TunnelOf(p), floors)
		}
	}
	parallel.Each(ctx, len(n.nodes), progress, func(i int) { n.sound(&n.nodes[i]) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	n.prune()
	n.join()
	if s := n.survey(); len(s.Stations) > 0 {
		return s, nil
	}
	why := append(Unsurveyed(d.World), "it takes tunnels, or a generator such as limestone or the newest cavern")
	if Possible(d) {
		why = []string{"all of its passages are hidden, filled, or outside their generator's box"}
	}
	return nil, fmt.Errorf("%w: %s", ErrNoNetwork, strings.Join(why, "; "))
}

// A network is a survey that is being put together.
type network struct {
	view  world.View
	nodes []node
	holds map[world.LayerID]hold
}

// A hold is where a generator's layer is in the stack, and its box.
type hold struct {
	index     int
	box, core world.Box // within the core, no soft edge reaches
}

type node struct {
	Station
	next []int
	gone bool
	dug  bool // it is generated, and a tunnel runs through it too
	cut  bool // it has lost a neighbour
}

func (n *network) link(a, b int) {
	if a != b && !slices.Contains(n.nodes[a].next, b) {
		n.nodes[a].next, n.nodes[b].next = append(n.nodes[a].next, b), append(n.nodes[b].next, a)
	}
}

func (n *network) addGenerated(ctx context.Context, l world.Layer, starts []world.Box) {
	w, spec := n.view.World, l.Generator.Spec()
	h := hold{w.LayerIndex(l.ID), world.Everywhere, world.Everywhere}
	if !spec.Within.Empty() {
		h.box, h.core = spec.Within, spec.Within.Grow(-spec.Soft)
	}
	if n.holds == nil {
		n.holds = map[world.LayerID]hold{}
	}
	n.holds[l.ID] = h
	known := map[world.Pos]int{} // the caves of two starts may be one
	add := func(from world.Box) {
		if ctx.Err() != nil {
			return
		}
		own, earlier := procgen.NetworkOf(l.Generator, from), len(n.nodes)
		number := make([]int, len(own.Stations))
		for i, s := range own.Stations {
			if j, met := known[s.At]; met && j < earlier {
				number[i] = j
				continue
			}
			number[i], known[s.At] = len(n.nodes), len(n.nodes)
			n.nodes = append(n.nodes, node{Station: Station{Station: s, Layer: l.ID}})
		}
		for _, leg := range own.Legs {
			n.link(number[leg[0]], number[leg[1]])
		}
	}
	for _, from := range starts {
		add(from)
	}
	for _, pin := range spec.Pins {
		const near = 64 // voxels
		about := world.Cube(spec.Pose.ForthVoxel(pin.At), 1).Grow(near)
		if !slices.ContainsFunc(n.nodes, func(s node) bool { return about.Contains(s.At) }) {
			add(about)
		}
	}
}

// stationSpacing is the voxels between a tunnel's stations.
const stationSpacing = 20

// addTunnel shares a station with the earlier tunnels wherever it has a point on the same spot of floor.
func (n *network) addTunnel(id scene.ID, t world.Tunnel, floors map[world.Pos]int) {
	side, up, down := carve.Extent(t.Profile)
	spots, last := carve.Sample(t, stationSpacing), -1
	for i, spot := range spots {
		s := procgen.Station{At: world.PosAt(spot.At), HalfWidth: int(side * spot.Radius), Up: int(up * spot.Radius), Down: int(down * spot.Radius)}
		switch way := mgl64.Vec3(spots[min(i+1, len(spots)-1)].At).Sub(spots[max(i-1, 0)].At); {
		case len(spots) == 1:
			s.Form = procgen.Hall
		case max(way[2], -way[2]) > 2*way.Vec2().Len():
			s.Form = procgen.Shaft
		case t.Profile == world.Canyon:
			s.Form = procgen.Canyon
		}
		here := len(n.nodes)
		if i+1 == len(spots) || spots[i+1].Before != spot.Before { // it is one of the tunnel's points
			// An uneven offset keeps the usual floors, at whole and half voxels, clear of rounding.
			floor := world.PosAt(carve.Floor(spot.TunnelPoint, t.Profile).Add(mgl64.Vec3{0.27, 0.27, 0.27}))
			if shared, ok := floors[floor]; ok {
				here = shared
			}
			floors[floor] = here
		}
		if here == len(n.nodes) {
			n.nodes = append(n.nodes, node{Station: Station{Station: s, Tunnel: id}})
		}
		if last >= 0 {
			n.link(last, here)
		}
		last = here
	}
}

// sound finds out whether a station is still in a passage of its own. It makes a chunk only where more than its generator has a say.
func (n *network) sound(s *node) {
	h, generated := n.holds[s.Layer]
	if generated && !h.box.Contains(s.At) {
		s.gone = true
		return
	}
	w, key := n.view.World, world.ChunkAt(s.At, 0)
	sure, filled := generated && h.core.Contains(s.At), false
	for i, l := range w.Layers {
		switch {
		case l.Hidden || l.ID == s.Layer:
		case l.Generator != nil:
			sure = sure && l.Generator.Untouched(key)
		case l.Sculpt.Touches(key):
			p := l.Sculpt.Patch(key)
			sure = false
			if generated && i > h.index {
				s.dug = s.dug || l.Holds == scene.Tunnel.Name && p.Carved.At(s.At) != world.Air
				filled = filled || p.Solid.At(s.At) != world.Air
			}
		}
	}
	if s.gone = filled && s.dug; sure || s.gone {
		return
	}
	// A crate or a flood does not end a passage that has air over it.
	for _, rise := range [...]int{0, s.Up / 3, 2 * s.Up / 3} {
		if at := s.At.Add(world.Pos{2: int32(rise)}); n.view.At(at) == world.Air {
			s.At, s.Up, s.Down = at, s.Up-rise, s.Down+rise
			return
		}
	}
	s.gone = true
}

// prune unlinks the stations that are gone, and then those at a cut end that a tunnel has taken over.
func (n *network) prune() {
	var going []int
	for i := range n.nodes {
		if n.nodes[i].gone {
			going = append(going, i)
		}
	}
	for ; len(going) > 0; going = going[1:] {
		for _, j := range n.nodes[going[0]].next {
			other := &n.nodes[j]
			other.next, other.cut = slices.DeleteFunc(other.next, func(k int) bool { return k == going[0] }), true
			if !other.gone && other.dug && !other.Entrance && len(other.next) <= 1 {
				other.gone, going = true, append(going, j)
			}
		}
		n.nodes[going[0]].next = nil
	}
}

// join leads each loose end of a tunnel to the passage that it opens into, and then each cut end of a generated passage to a tunnel.
func (n *network) join() {
	var near index
	for i, s := range n.nodes {
		if !s.gone {
			near.add(i, s.about(0))
		}
	}
	for _, ofTunnels := range []bool{true, false} {
		for i := range n.nodes {
			s := &n.nodes[i]
			if s.gone || ofTunnels != (s.Tunnel != 0) || ofTunnels && len(s.next) > 1 || !ofTunnels && !s.cut {
				continue
			}
			if j, found := n.opensInto(i, &near); found && !n.within(i, j, nearLegs) {
				n.link(i, j)
				n.nodes[j].cut = false
			}
		}
	}
}

// nearLegs is how far apart two stations may be along the passages, and still be the same place to join.
const nearLegs = 10

func (n *network) within(from, to, legs int) bool {
	reached := []int{from}
	for first := 0; legs > 0; legs-- {
		last := len(reached)
		for _, i := range reached[first:last] {
			for _, j := range n.nodes[i].next {
				if !slices.Contains(reached, j) {
					reached = append(reached, j)
				}
			}
		}
		first = last
	}
	return slices.Contains(reached, to)
}

// about returns the box about a station's part of its passage, with a margin in voxels.
func (s Station) about(margin int32) world.Box {
	wide := int32(s.HalfWidth)
	return world.Box{Min: s.At.Sub(world.Pos{wide, wide, int32(s.Down)}), Max: s.At.Add(world.Pos{wide, wide, int32(s.Up)}).Offset(1)}.Grow(margin)
}

// opensInto returns the nearest station of another passage that can be seen from one.
func (n *network) opensInto(i int, near *index) (best int, found bool) {
	s, least := n.nodes[i], 0.0
	for _, j := range near.overlapping(s.about(2 * stationSpacing)) {
		other := n.nodes[j]
		way := other.Point().Sub(s.Point())
		if other.Tunnel == s.Tunnel || found && way.Len() >= least {
			continue
		}
		if way.Len() > 0 {
			if _, walled := n.view.Cast(world.NewRay(s.Point(), way), float32(way.Len())); walled {
				continue
			}
		}
		best, least, found = j, way.Len(), true
	}
	return best, found
}

func (n *network) survey() *Survey {
	s, number := &Survey{VoxelMetres: n.view.World.VoxelMetres}, make([]int, len(n.nodes))
	for i, each := range n.nodes {
		if each.gone {
			continue
		}
		number[i], s.Stations = len(s.Stations), append(s.Stations, each.Station)
		for _, j := range each.next {
			if j < i {
				s.Legs = append(s.Legs, [2]int{number[j], number[i]})
			}
		}
	}
	return s
}
