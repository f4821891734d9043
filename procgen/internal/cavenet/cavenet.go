// Package cavenet plans endless networks of caves, in integers. It knows nothing of voxels.
//
// The map is divided into catchments with crooked borders, and the rock into levels, each of which was once the water table.
// Fixtures come first: the ground's landmarks, the designer's pins, and then ramps, shafts, halls and mazes thrown at random where
// there is room. On each level, water then finds the cheapest ways from those to a spring, priced by the joints and by how
// soluble the rock is, after Paris and others, "Synthesizing Geologically Coherent Cave Networks" (2021).
//
// All the passages of a level lie on one floor, so where two meet there is no step. Whatever leaves that floor is a fixture,
// and routes keep clear of it. So one level of one catchment can be planned without the routes of any other.
package cavenet

import (
	"sync"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A Ground is the rock in which caves are dug. Lengths are in voxels.
type Ground interface {
	// Table returns the lowest dry height of a level.
	Table(level, x, y int) int
	// Floor returns the height of a level's floor in sixteenths. It is at least [Bank] voxels over the table.
	Floor(level, x, y int) int
	// Land returns the height of the surface, or NoLand.
	Land(x, y int) int
	// Open reports whether a level has enough rock about a place for a passage.
	Open(level, x, y int) bool
	// Landmarks returns the fixtures of a catchment that the ground itself decides.
	Landmarks(n *Net, c Catchment) []Fixture
}

const (
	// NoLand is the height of the surface of endless rock.
	NoLand = 1 << 40
	// Bank is the least that a floor lies over its water table, in voxels. A channel is this much deeper than its water.
	Bank = 2
	// Width is the usual edge of a catchment, in voxels.
	Width = 1920
	// crooked is the most that a catchment's corner is moved along each axis, in voxels.
	crooked = 180
)

// Config is all that a network depends on. Lengths are in voxels.
type Config struct {
	Seed   fixed.Seed
	Ground Ground
	Frame  fixed.Turn // catchment 0,0 lies along its v axis, from the origin

	Levels  int // counted up from 0; with none they are endless both ways
	Gap     int // between levels
	Half    int // the usual half width of a passage
	Tallest int // of any route's passage
	Ceiling int // the height over which only landmarks and pins have any effect, if the levels have an end

	BranchPercent, LoopPercent, MazePercent int
	RoomPercent, VaultPercent               int
	WalkPercent                             int // of the side passages
	StreamPercent, PoolDepth                int
	Wells                                   bool // some ramps wind about an open well
	Pins                                    []world.GeneratorPin
}

// A Net is a network. It is safe for concurrent use.
type Net struct {
	Config
	owner     memo.Owner
	joints    [2]int // the headings of the two sets of fractures, in degrees
	clearance int    // voxels that a route's straight edges keep from a disc
	pins      func() *site
}

// New returns the network for a config.
func New(c Config) *Net {
	n := &Net{Config: c, owner: memo.NewOwner(), clearance: c.Half*8/5 + wander + 14}
	r := c.Seed.Fork(1).Rand()
	n.joints[0] = r.Range(0, 179)
	n.joints[1] = n.joints[0] + r.Range(58, 82)
	n.pins = sync.OnceValue(n.planPins)
	return n
}

// A Catchment is a piece of the map, counted along the frame's axes.
type Catchment struct{ U, V int }

// A Key names a part of the network.
type Key struct {
	Catchment
	Level int
	Sort  Sort
}

// A Sort is what a part holds.
type Sort uint8

// The sorts of part.
const (
	Tier      Sort = iota // the routes and the thrown fixtures of one level of a catchment
	Landmarks             // those of a catchment
	Pins                  // all of them
)

// Place returns a key's place in a table of 1,024 slots for its sort.
func (k Key) Place() int { return k.U&7 | k.V&7<<3 | k.Level&15<<6 }

// How far a part may reach beyond its catchment, with its walls and what grows on them, in voxels.
const (
	tierReach     = crooked + 200
	landmarkReach = 520
	underFloor    = 80
	overNextFloor = 260
)

// eachCatchment visits those that lie within a margin of a box.
func (n *Net) eachCatchment(box *fixed.Box, margin int, visit func(Catchment)) {
	var lo, hi fixed.Vec
	for i := range 4 {
		u, v := n.Frame.Local([...]int{box.Min.X, box.Max.X}[i&1], [...]int{box.Min.Y, box.Max.Y}[i>>1])
		if i == 0 {
			lo, hi = fixed.Vec{X: u, Y: v}, fixed.Vec{X: u, Y: v}
		}
		lo, hi = fixed.Vec{X: min(lo.X, u), Y: min(lo.Y, v)}, fixed.Vec{X: max(hi.X, u), Y: max(hi.Y, v)}
	}
	for v := fixed.FloorDiv(lo.Y-margin, Width); v*Width <= hi.Y+margin; v++ {
		for u := fixed.FloorDiv(lo.X-margin+Width/2, Width); u*Width-Width/2 <= hi.X+margin; u++ {
			visit(Catchment{u, v})
		}
	}
}

// Near visits the parts that may reach into a box, always in the same order.
func (n *Net) Near(box *fixed.Box, visit func(Key)) {
	n.eachCatchment(box, landmarkReach, func(c Catchment) { visit(Key{Catchment: c, Sort: Landmarks}) })
	if len(n.Pins) > 0 {
		visit(Key{Sort: Pins})
	}
	lowest, highest := fixed.FloorDiv(box.Min.Z-overNextFloor, n.Gap), fixed.FloorDiv(box.Max.Z+underFloor, n.Gap)
	if n.Levels > 0 {
		lowest, highest = max(lowest, 0), min(highest, n.Levels-1)
	}
	if n.Levels > 0 && box.Min.Z > n.Ceiling {
		return
	}
	n.eachCatchment(box, tierReach, func(c Catchment) {
		for level := lowest; level <= highest; level++ {
			visit(Key{c, level, Tier})
		}
	})
}

// Part plans a part. The caller must not change it.
func (n *Net) Part(k Key) *Layout {
	switch k.Sort {
	case Landmarks:
		return &n.landmarks(k.Catchment).Layout
	case Pins:
		return &n.pins().Layout
	}
	return n.planTier(k)
}

// Openings returns boxes in plan about the places in a box where caves break the surface.
func (n *Net) Openings(box fixed.Box) (found []fixed.Box) {
	box.Min.Z, box.Max.Z = 0, 0
	take := func(s *site) {
		for i := range s.openings {
			if s.openings[i].Overlaps(&box) {
				found = append(found, s.openings[i])
			}
		}
	}
	n.eachCatchment(&box, landmarkReach, func(c Catchment) { take(n.landmarks(c)) })
	take(n.pins())
	return found
}

// LandmarkRooms visits those of the catchments near a box.
func (n *Net) LandmarkRooms(box *fixed.Box, visit func(*Room)) {
	n.eachCatchment(box, crooked, func(c Catchment) {
		rooms := n.landmarks(c).Rooms
		for i := range rooms {
			visit(&rooms[i])
		}
	})
}

func (n *Net) hasLevel(level int) bool { return n.Levels == 0 || level >= 0 && level < n.Levels }

// On returns the point of a level's floor that is over or under a place.
func (n *Net) On(level int, p fixed.Vec) fixed.Vec {
	return fixed.Vec{X: p.X, Y: p.Y, Z: (n.Ground.Floor(level, p.X, p.Y) + 8) >> 4}
}

// Rand starts one of the streams of random numbers that belong to a level of a catchment.
func (n *Net) Rand(c Catchment, level, stream int) *fixed.Rand {
	return n.Seed.Fork(2).At(c.U, c.V, level).Fork(stream).Rand()
}

// An outline is a catchment's corners, anticlockwise.
type outline [4]fixed.Vec

func (n *Net) outline(c Catchment) (o outline) {
	for i, step := range [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		u, v := c.U+step[0], c.V+step[1]
		r := n.Seed.Fork(3).At(u, v, 0).Rand()
		o[i] = n.Frame.World(u*Width-Width/2+r.Spread(crooked), v*Width+r.Spread(crooked))
	}
	return o
}

// holds reports whether a place is at least a margin inside.
func (o *outline) holds(p fixed.Vec, margin int) bool {
	for i, a := range o {
		b := o[(i+1)&3]
		if (b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X) < margin*fixed.Apart(a, b) {
			return false
		}
	}
	return true
}

// dart returns a random place inside.
func (o *outline) dart(r *fixed.Rand) fixed.Vec {
	u, v := r.Range(0, fixed.One), r.Range(0, fixed.One)
	return between(between(o[0], o[1], u), between(o[3], o[2], u), v)
}

func between(a, b fixed.Vec, t int) fixed.Vec { return a.Add(b.Sub(a).Times(t)) }

// Holds reports whether a place is at least a margin inside a catchment.
func (n *Net) Holds(c Catchment, p fixed.Vec, margin int) bool {
	o := n.outline(c)
	return o.holds(p, margin)
}

// Humps returns how far the floor of an old level rises over its lowest, in sixteenths: up to height voxels where the beds are
// folded, and a little everywhere. Pools lie in the flats between.
func Humps(seed fixed.Seed, x, y, height int) int {
	fold := seed.Noise2(x*80+y*47+21000, y*80-x*47+40000)
	small := seed.Noise2(x*900-y*520, y*900+x*520)
	return max(fold, 0)*fixed.Ramp(fold, 0, fixed.One/8)>>fixed.Shift*height>>12 + max(small+fixed.One/4, 0)*3>>12
}
