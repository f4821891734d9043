package scene

import "karst/world"

// Spawn is where a playtest starts: the air voxel at the feet.
var Spawn = &Kind{
	Name: "spawn", Title: "Spawn", Help: "Where a playtest starts, and the way that it faces. Of several, the first that shows is used.",
	Turns: true, Outline: facingOutline,
}

// Spawn returns the first spawn that shows, if there is one.
func (d *Document) Spawn() (Placed, bool) {
	for p := range d.Objects.Shown(Spawn) {
		return p, true
	}
	return Placed{}, false
}

// Feet returns the voxel that holds an object's origin.
func (p Placed) Feet() world.Pos { return world.PosAt(p.InWorld.At) }
