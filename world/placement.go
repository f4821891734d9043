package world

// A Prefab is a model as one world holds it, so a project opens whole without the source.
type Prefab struct {
	Name   string
	Source string // the file it follows, or "builtin:" and a name
	Voxels Sculpt // only Solid is used, in the world's material ids; the origin is the anchor
}

// PlaceMode is how a prefab meets what is already there.
type PlaceMode uint8

// The modes of placing. Their numbers are stored in projects.
const (
	Merge   PlaceMode = iota // its voxels are added
	Replace                  // its whole box, air included, replaces what was there
	Carve                    // its voxels are dug out
)

// A Placement is one copy of a prefab: mirrored, scaled, turned, then moved.
type Placement struct {
	Prefab      *Prefab
	At          Pos
	Turn        [3]float64 // degrees about X, then Y, then Z
	Scale       float64    // 1 is the prefab's own size
	Mirror      [3]bool
	Mode        PlaceMode
	ClearInside bool // dig out the room that the prefab encloses
}
