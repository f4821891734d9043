package scene

import "karst/world"

// Spawn is where a playtest starts: the air voxel at the feet.
var Spawn = &Kind{
	Name: "spawn", Title: "Spawn", Help: "Where a playtest starts, and the way that it faces. Of several, the newest that shows is used.",
	Turns: true, Outline: facingOutline,
}

// Spawn returns the newest spawn that shows, if there is one.
func (d *Document) Spawn() (newest Placed, found bool) {
	for p := range d.Objects.Shown(Spawn) {
		newest, found = p, true
	}
	return newest, found
}

// Feet returns the voxel that holds an object's origin.
func (p Placed) Feet() world.Pos { return world.PosAt(p.InWorld.At) }
