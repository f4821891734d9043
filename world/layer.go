package world

// LayerID names a layer for as long as it exists, wherever it is in the stack.
type LayerID uint32

// A Layer is a generator if it has one, and otherwise a sculpt.
type Layer struct {
	ID        LayerID
	Name      string
	Hidden    bool
	Generator Generator
	Sculpt    Sculpt
	// Placements, if any, are the prefabs that Sculpt was stamped from. Such a
	// layer is stamped again when one of them moves, and baked by dropping them.
	Placements []Placement
	// Tunnels, if any, are the passages that Sculpt was carved from, in the same
	// way. A layer has at most one of a generator, placements and tunnels.
	Tunnels []Tunnel
	Locked  bool // its contents are not to be changed
	Solo    bool // the other layers were hidden to show this one alone
	// SoloToggled says that a solo changed Hidden, and that its end changes it back.
	SoloToggled bool
}

// Plain reports whether the layer is voxels alone, and not derived from a
// generator, placements or tunnels.
func (l Layer) Plain() bool {
	return l.Generator == nil && len(l.Placements) == 0 && len(l.Tunnels) == 0
}

// TakesStrokes reports whether an edit to the layer would show and last.
func (l Layer) TakesStrokes() bool { return l.Plain() && !l.Hidden && !l.Locked }

// Endless reports whether the layer is a generator with no end.
func (l Layer) Endless() bool {
	if l.Generator == nil {
		return false
	}
	_, bounded := Extent(l.Generator)
	return !bounded
}
