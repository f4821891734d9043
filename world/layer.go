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
	// Holds names the kind of object that Sculpt is stamped from, if any. Such a layer
	// is stamped again when one of them changes, and is baked by forgetting them.
	Holds  string
	Locked bool // its contents are not to be changed
	Solo   bool // the other layers were hidden to show this one alone
	// SoloToggled says that a solo changed Hidden, and that its end changes it back.
	SoloToggled bool
	// Foreign is what the layer's file said of it that Karst has no use for, so that it can be written back.
	Foreign string
	// Basis is what running water was worked out from, in its solver's terms.
	Basis string
}

// HoldsWater is the [Layer.Holds] of running water, which follows from all the other layers and lies over them.
const HoldsWater = "water"

// IsWater reports whether the layer is the running water.
func (l Layer) IsWater() bool { return l.Holds == HoldsWater }

// Plain reports whether the layer is voxels alone, and not derived from a
// generator or from objects.
func (l Layer) Plain() bool {
	return l.Generator == nil && l.Holds == ""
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
