package world

import "math"

// A Current is how the water of a voxel moves. The zero Current is still water.
//
// A voxel has only a material, so running water has one for each current that occurs: see [Material.Running].
// They are the one water to the user. The palette lists only the still one, a change to it reaches them all,
// and an export gives them its colour.
type Current struct {
	Heading uint8 // where it goes, in sixteenths of a turn from +X towards +Y
	Speed   uint8 // 0 to MaxSpeed, an index of CurrentSpeeds
	Foam    uint8 // 0 to MaxFoam: none, streaks, patches, white water
	Falling bool  // it is in the air. A fall is white and goes straight down, so it has none of the others
}

// The ranges of a current.
const (
	Headings = 16
	MaxSpeed = 3
	MaxFoam  = 3
)

// CurrentSpeeds has each speed in metres a second: still, the drift of a pool, a stream, rapids. It must not be changed.
var CurrentSpeeds = [MaxSpeed + 1]float64{0, 0.25, 0.8, 1.8}

// FallSpeed is the metres a second of falling water, which is that after a drop of about a metre.
const FallSpeed = 4.5

// HeadingOf returns the heading that is nearest to a level direction. It works in integers, so a generator may use it.
func HeadingOf(x, y int64) uint8 {
	across, along := max(y, -y), max(x, -x)
	var heading uint8
	// The tangents of the borders between headings, in 4,096ths.
	for _, tangent := range [...]int64{815, 2737, 6130, 20592} {
		if across*4096 > along*tangent {
			heading++
		}
	}
	if x < 0 {
		heading = Headings/2 - heading
	}
	if y < 0 {
		heading = Headings - heading
	}
	return heading % Headings
}

// Clamped returns the current within its ranges, and without what has no effect, so that two which look alike are equal.
func (c Current) Clamped() Current {
	switch {
	case c.Falling:
		return Current{Falling: true}
	case c.Speed == 0:
		c.Heading = 0
	}
	return Current{Heading: c.Heading % Headings, Speed: min(c.Speed, MaxSpeed), Foam: min(c.Foam, MaxFoam)}
}

// Velocity returns the current in metres a second.
func (c Current) Velocity() [3]float64 {
	if c.Falling {
		return [3]float64{0, 0, -FallSpeed}
	}
	sin, cos := math.Sincos(2 * math.Pi * float64(c.Heading) / Headings)
	speed := CurrentSpeeds[min(c.Speed, MaxSpeed)]
	return [3]float64{speed * cos, speed * sin, 0}
}

// Running returns the material with a current. It keeps its name, which is how it stays the same water.
func (m Material) Running(c Current) Material {
	m.Current = c.Clamped()
	return m
}

// Still returns the material without its current.
func (m Material) Still() Material { return m.Running(Current{}) }

// Runs reports whether the material has a current.
func (m Material) Runs() bool { return m.Current != Current{} }

// Stills returns for each id that of the same material with no current. Running water whose still form the table
// lacks has the first of its sort, so the ids that stand for themselves are those to list.
func (t Materials) Stills() []MaterialID {
	stills := make([]MaterialID, len(t))
	first := map[Material]MaterialID{}
	for id := range t {
		if stills[id] = MaterialID(id); t[id].Runs() {
			first[t[id].Still()] = Air
		}
	}
	if len(first) == 0 {
		return stills
	}
	for id := len(t) - 1; id > 0; id-- {
		if _, wanted := first[t[id]]; wanted {
			first[t[id]] = MaterialID(id)
		}
	}
	for id := 1; id < len(t); id++ {
		if still := t[id].Still(); t[id].Runs() {
			if first[still] == Air {
				first[still] = MaterialID(id)
			}
			stills[id] = first[still]
		}
	}
	return stills
}

// StillOf is [Materials.Stills] for one id.
func (t Materials) StillOf(id MaterialID) MaterialID {
	if !t.At(id).Runs() {
		return id
	}
	return t.Stills()[id]
}
