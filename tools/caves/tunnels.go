package caves

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/objects"
	"karst/tools/tunnel"
	"karst/world"
	"karst/world/layers"
)

// ErrNoPassage is why nothing can be turned into tunnels.
var ErrNoPassage = errors.New("there is no generated passage there to turn into tunnels")

// The layers that [Survey.ToTunnels] puts just over a generator.
const fillName, passagesName, contentsName = "Filled passages", "Passages", "Water and dripstone"

// ToTunnels turns the generated legs between some stations into tunnels, and returns their ids. d is the document that was surveyed.
//
// The passages are filled with their own rock in a layer just over the generator, and the tunnels are dug in the next, under the hand
// edits. So the cave changes with the tunnels. Their water and dripstone go into a third. What is open to the sky stays as it is generated. With an error it returns d.
func (s *Survey) ToTunnels(ctx context.Context, d *scene.Document, store *world.Store, stations []int, progress func(done float64)) (*scene.Document, []scene.ID, error) {
	chosen, v, outdoors := make([]bool, len(s.Stations)), world.View{World: d.World, Store: store}, d.World.Outdoors()
	for _, i := range stations {
		chosen[i] = s.Stations[i].Layer != 0 && !s.Stations[i].Entrance && (!outdoors || v.UnderRock(s.Stations[i].At))
	}
	half := func(from float64) func(float64) {
		if progress == nil {
			return nil
		}
		return func(done float64) { progress(from + done/2) }
	}
	w := d.World
	var made []scene.Object
	type turned struct {
		was  world.View
		legs [][2]int
		dug  world.LayerID
	}
	var all []turned
	for _, l := range d.World.Layers {
		var taken, kept [][2]int
		for _, leg := range s.Legs {
			switch a, b := s.Stations[leg[0]], s.Stations[leg[1]]; {
			case a.Layer != l.ID || b.Layer != l.ID:
			case chosen[leg[0]] && chosen[leg[1]]:
				taken = append(taken, leg)
			default:
				kept = append(kept, leg)
			}
		}
		if len(taken) == 0 {
			continue
		}
		beneath := world.View{World: w.WithLayers(w.Layers[:w.LayerIndex(l.ID)+1]), Store: store}
		rock, err := s.fill(ctx, beneath, taken, kept, half(0))
		if err != nil {
			return d, nil, err
		}
		var filled, dug world.LayerID
		w, filled = laidOver(w, l.ID, world.Layer{Name: fillName, Sculpt: rock})
		w, dug = laidOver(w, filled, world.Layer{Name: passagesName, Holds: scene.Tunnel.HeldAs()})
		all = append(all, turned{beneath, taken, dug})
		for _, b := range s.branchesBy(taken) {
			for _, o := range s.tunnelsAlong(b) {
				o.Layer = dug
				made = append(made, o)
			}
		}
	}
	if len(made) == 0 {
		return d, nil, ErrNoPassage
	}
	plan := objects.Add(d.WithWorld(w), made...)
	next, err := plan.Do(ctx, half(0.5))
	if err != nil {
		return d, nil, err
	}
	for _, t := range all {
		w = next.World
		held, err := s.contents(ctx, t.was, world.View{World: w.WithLayers(w.Layers[:w.LayerIndex(t.dug)+1]), Store: store}, t.legs)
		if err != nil {
			return d, nil, err
		}
		if !held.Empty() {
			w, _ = laidOver(w, t.dug, world.Layer{Name: contentsName, Sculpt: held})
			next = next.WithWorld(w)
		}
	}
	return next, plan.Made, nil
}

// laidOver puts a layer just over another, and returns its id. If one of an earlier time is still there, that gets its voxels instead.
func laidOver(w *world.World, under world.LayerID, want world.Layer) (*world.World, world.LayerID) {
	if i := w.LayerIndex(under) + 1; i < len(w.Layers) {
		if l := w.Layers[i]; layers.NamedAfter(l.Name, want.Name) && l.Holds == want.Holds && l.Generator == nil && !l.Hidden && !l.Locked {
			l.Sculpt = l.Sculpt.Then(want.Sculpt)
			return w.WithLayer(i, l), l.ID
		}
	}
	return layers.Insert(w, under, want)
}

// A sort is the kind of tunnel that stands for a stretch of passage.
type sort struct {
	name    string
	profile world.Profile
}

func (s Station) sort() sort {
	switch {
	case s.Form == procgen.Shaft:
		return sort{"Shaft", world.Round}
	case s.Form == procgen.Hall:
		return sort{"Hall", world.FlatFloor}
	case s.Up+s.Down > 3*s.HalfWidth:
		return sort{"Canyon", world.Canyon}
	case s.Form == procgen.Tube && !s.Walkable:
		return sort{"Tube", world.Round}
	}
	return sort{"Passage", world.Arch}
}

// tunnelsAlong returns a tunnel for each stretch of a branch that is of one sort for a few stations.
func (s *Survey) tunnelsAlong(b Branch) (made []scene.Object) {
	const settled, longest = 3, 512 // stations
	sortAt := func(i int) sort { return s.Stations[b[min(i, len(b)-1)]].sort() }
	for first := 0; first < len(b)-1; {
		own, last := sortAt(first+1), first+1
		for ; last < min(len(b)-1, first+longest); last++ {
			other := sortAt(last + 1)
			if other != own && (other.name == "Shaft" || own.name == "Shaft" || last+settled < len(b) && sortAt(last+2) != own && sortAt(last+settled) != own) {
				break
			}
		}
		t := tunnel.New()
		t.Profile, t.Roughness = own.profile, 0.3
		for _, i := range b[first : last+1] {
			t.Points = append(t.Points, s.Stations[i].pointOf(own.profile))
		}
		t.Points = thinned(t.Points)
		o := scene.NewTunnel(t)
		o.Name = own.name
		made, first = append(made, o), last
	}
	return made
}

// pointOf returns the point that gives a tunnel the station's floor, and about the area of its section.
func (s Station) pointOf(profile world.Profile) world.TunnelPoint {
	const walkingHeight, walkingHalfWidth = 26, 7 // voxels: room for a person between rough walls
	side, up, down := carve.Extent(profile)
	wide, over, under := float64(s.HalfWidth), float64(s.Up), float64(s.Down)
	if s.Form == procgen.Shaft { // whose roof and floor are those of its ends
		over, under = min(over, wide), min(under, wide)
	}
	radius := math.Sqrt(wide / side * (over + under) / (up + down))
	if s.Walkable {
		radius = max(radius, walkingHeight/(up+down), walkingHalfWidth/side)
	}
	floor := s.Point()
	floor[2] = float64(s.At[2]) - under
	return tunnel.OnFloor(floor, mgl64.Clamp(math.Round(radius), carve.MinRadius, carve.MaxRadius), profile)
}

// thinned leaves out the points that a tunnel's curve passes near without them, so that there are few to drag.
func thinned(all []world.TunnelPoint) []world.TunnelPoint {
	const spacing = 8 // voxels
	kept := []int{0, len(all) - 1}
	for {
		var t world.Tunnel
		for _, i := range kept {
			t.Points = append(t.Points, all[i])
		}
		spots, before := carve.Sample(t, spacing), len(kept)
		for span := 1; span < before; span++ {
			last := 1
			for last < len(spots) && spots[last].Before == span {
				last++
			}
			worst, most := 0, 1.0
			for i := kept[span-1] + 1; i < kept[span]; i++ {
				if off := miss(all[i], spots[:last]); off > most {
					worst, most = i, off
				}
			}
			if spots = spots[last-1:]; worst != 0 {
				kept = append(kept, worst)
			}
		}
		if len(kept) == before {
			return t.Points
		}
		slices.Sort(kept)
	}
}

// miss returns how far a stretch of curve is from a point, as a share of what will do.
func miss(p world.TunnelPoint, curve []carve.Spot) float64 {
	const climb = 3 // voxels that the floor may be out by
	least, slack := math.Inf(1), max(2, p.Radius/4)
	for i := 1; i < len(curve); i++ {
		from, to := curve[i-1], curve[i]
		t := along(p.At, from.At, to.At)
		off := mgl64.Vec3(to.At).Sub(from.At).Mul(t).Add(from.At).Sub(p.At)
		least = min(least, max(off.Len()/slack, math.Abs(off[2])/climb, math.Abs(from.Radius+t*(to.Radius-from.Radius)-p.Radius)/slack))
	}
	return least
}

// along returns how far from a to b, from 0 to 1, is the point of that line which is nearest p.
func along(p, a, b mgl64.Vec3) float64 {
	way := b.Sub(a)
	return mgl64.Clamp(ratio(p.Sub(a).Dot(way), way.LenSqr()), 0, 1)
}
