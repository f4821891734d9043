package cavenet

import (
	"fmt"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// Lengths, in voxels.
const (
	// DeepestPin is how far under the lowest level a pin may lie.
	DeepestPin = 4096
	// longestClimb is the most that a pin's ramp rises or falls. Beyond it the pin has a shaft.
	longestClimb = 520
)

// CheckPins says which pin a network with a lowest level cannot reach, if any.
func CheckPins(pins []world.GeneratorPin) error {
	for _, pin := range pins {
		if pin.At[2] < -DeepestPin {
			return fmt.Errorf("the %s at %v lies more than %d voxels under the river", pin.Kind, pin.At, DeepestPin)
		}
	}
	return nil
}

// planPins gives each pin a way to a level, on the heading that meets the least of the landmarks and of the pins before it.
func (n *Net) planPins() *site {
	s := new(site)
	for _, pin := range n.Pins {
		at := fixed.Vec{X: int(pin.At[0]), Y: int(pin.At[1]), Z: int(pin.At[2])}
		others, around := append([]disc(nil), s.discs...), fixed.Around(at, at)
		n.eachCatchment(&around, Width, func(c Catchment) { others = append(others, n.landmarks(c).discs...) })
		var best Fixture
		least, seed := -1, n.Seed.Fork(4).At(at.X, at.Y, at.Z)
		for turn := range 16 {
			f := n.pinned(pin.Kind, at, n.joints[0]+turn*135/2, others, seed.Rand())
			// Of those that meet as little, the shortest is best.
			if cost := n.clashes(&f, others, 1<<20)*40 + n.exposed(&f)*10 + len(f.discs); least < 0 || cost < least {
				best, least = f, cost
			}
		}
		// A slope that breaks into another cave may be cut off by it.
		for i := range best.Passages {
			if p := &best.Passages[i]; p.Free && n.breaksInto(p, others) {
				p.Walkable = false
			}
		}
		s.Add(&best)
	}
	n.findOpenings(s)
	return s
}

// exposed counts the points of a fixture that have no roof. One that has no floor either counts for many.
func (n *Net) exposed(f *Fixture) (count int) {
	for _, p := range f.Passages {
		for _, point := range p.Points {
			switch land := n.Ground.Land(point.At.X, point.At.Y); {
			case land < point.At.Z-3:
				count += 50
			case land < point.At.Z+point.Height:
				count++
			}
		}
	}
	return count
}

func (n *Net) breaksInto(p *Passage, others []disc) bool {
	var own Fixture
	n.Dig(&own, *p, true)
	for _, a := range own.discs {
		for _, b := range others {
			if a.level == b.level && within(a.at, b.at, a.radius+b.radius-20) {
				return true
			}
		}
	}
	return false
}

// pinned returns the caves of one pin. A pin on or over the land stands on it.
func (n *Net) pinned(kind world.PinKind, at fixed.Vec, heading int, others []disc, r *fixed.Rand) (f Fixture) {
	land := n.Ground.Land(at.X, at.Y)
	surface := at.Z >= land-eyeHeight
	if at.Z -= eyeHeight; surface {
		at.Z = land
	}
	if sunk := 40; surface && kind == world.PinChamber {
		at.Z -= sunk // its roof has fallen in
	}
	level := fixed.FloorDiv(at.Z, n.Gap) + 1
	if n.Levels > 0 {
		level = fixed.Clamp(level, 0, n.Levels-1)
	}
	for n.hasLevel(level-1) && n.On(level, at).Z > at.Z+eyeHeight {
		level--
	}
	rise := n.On(level, at).Z - at.Z
	free := fixed.Abs(rise) > eyeHeight || surface && rise < -3
	if !free {
		at = n.On(level, at)
	}
	mark, s, levelStrides := Mark{At: at, Pinned: true}, n.rampSection(r), 0
	switch {
	case kind == world.PinChamber:
		room := n.chamber(&f, level, at, free, r)
		n.Hollow(&f, room, false)
		levelStrides = room.Lobes[0].Radius*8/5/Stride + 1
	case surface || land == NoLand:
		mark.Entrance, mark.WayIn = true, surface
	default:
		shaft := Upright(level, at, land, 24)
		n.Dig(&f, shaft, free)
		f.Marks, levelStrides = append(f.Marks, Mark{At: shaft.Last(), Entrance: true}), 2
	}
	f.Marks = append(f.Marks, mark)
	if free {
		at = n.climb(&f, level, at, heading, levelStrides, s, r)
	}
	n.Lead(&f, level, at, Winding(heading, 25, r), s, Main, others...)
	return f
}

// climb digs from a point to a level's floor, after so many level strides, and returns where it gets there.
func (n *Net) climb(f *Fixture, level int, at fixed.Vec, heading, levelStrides int, s Section, r *fixed.Rand) fixed.Vec {
	if levelStrides > 0 {
		line := Course(at, levelStrides, func(int) int { return heading })
		n.Dig(f, Slope(level, s, line, at.Z, at.Z), true)
		at = line[levelStrides]
	}
	floor := n.On(level, at)
	if rise := floor.Z - at.Z; rise > longestClimb {
		n.Dig(f, Upright(level, at, floor.Z, 24), true)
		brink := n.Lay(level, s, Bow(floor, floor.Towards(heading, 2*Stride), 0))
		brink.Walkable = false
		n.Dig(f, brink, true)
		return brink.Last()
	}
	line := Course(at, stridesFor(fixed.Abs(floor.Z-at.Z)+20), Winding(heading, 35, r))
	end := n.On(level, line[len(line)-1])
	n.Dig(f, Slope(level, s, line, at.Z, end.Z), true)
	return end
}
