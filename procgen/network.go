package procgen

import (
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A Form is the shape that water gave a passage.
type Form uint8

// The forms of passage.
const (
	Tube    Form = iota // rounded, dug while it was full of water
	Canyon              // tall and narrow, cut down by a stream
	Keyhole             // a tube with a canyon in its floor
	Shaft               // upright, where water fell
	Maze                // a fissure along a joint, one of many that cross
	Hall                // a room that grew as its roof fell in
)

func (f Form) String() string {
	return [...]string{"tube", "canyon", "keyhole", "shaft", "maze", "hall"}[f]
}

// A Station is a place in the air of a passage. Lengths are in voxels.
type Station struct {
	At        world.Pos
	HalfWidth int // from the station to either wall, at the passage's widest
	Up, Down  int // to the roof, and to the floor or the stream's bed
	Form      Form
	Level     int  // the water level that dug it: 0 is today's, and each older one lies higher
	Water     int  // the depth of the stream or pool under it; 0 is dry
	Entrance  bool // it is open to the sky
	Walkable  bool // a person can walk here from an entrance, or from the opening hall where there is none
}

// A Network is a cave as a surveyor draws it.
type Network struct {
	Stations []Station
	Legs     [][2]int // straight lines between stations, by index; a few metres long at most
}

// A Surveyor is a [Source] that knows the network of its caves.
type Surveyor interface {
	// Network returns the connected caves that start in a box, to some hundreds of branches, in the generator's own frame.
	// The first station is the way in. It is empty if no cave is near the box.
	Network(from world.Box) Network
}

// caves is the Source of a generator that digs a network.
type caves[T chunkSource] struct {
	solids[T]
	net *cavenet.Net
}

func (c caves[T]) Network(from world.Box) (n Network) {
	if from.Empty() {
		return n
	}
	vec := func(p world.Pos) fixed.Vec { return fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])} }
	survey := c.net.Survey(fixed.Box{Min: vec(from.Min), Max: vec(from.Max).Offset(-1)})
	n.Legs = survey.Legs
	for _, s := range survey.Stations {
		n.Stations = append(n.Stations, Station{
			At: world.Pos{int32(s.At.X), int32(s.At.Y), int32(s.At.Z)}, HalfWidth: s.Half, Up: s.Up, Down: s.Down,
			Form: Form(s.Form), Level: s.Level, Water: s.Water, Entrance: s.Entrance, Walkable: s.Walkable,
		})
	}
	return n
}
