package world

import (
	"slices"
	"sort"
)

// A Prefab is a model as one world holds it, so a project opens whole without the source. Objects that
// have the same pointer are linked copies.
type Prefab struct {
	Name   string
	Source string // the file it follows, or "builtin:" and a name
	Voxels Sculpt // only Solid is used, but by a sculpting; in the world's material ids; the origin is the anchor

	// ID stays with the model through every edit, and tells it from another that merely looks the same. Zero is none.
	ID uint64
	// Edited says that its voxels were changed since they came from Source, so it no longer follows that, until it is saved there.
	Edited bool
	// Canvas is the box that the model was drawn in, which may have room to spare. Empty is the box of its voxels.
	Canvas Box

	// From is the frame of an animation at which this model begins to show. The first also shows before its own.
	From int
	// Later is the models that take its place, by rising From. They have none of their own.
	Later []*Prefab
}

// Frames returns the prefab's own model and then the later ones.
func (p *Prefab) Frames() []*Prefab { return append([]*Prefab{p}, p.Later...) }

// IndexAt returns which of [Prefab.Frames] shows at a frame of the animation.
func (p *Prefab) IndexAt(frame int) int {
	return sort.Search(len(p.Later), func(i int) bool { return p.Later[i].From > frame })
}

// Frame returns one of [Prefab.Frames], or the last if there are fewer.
func (p *Prefab) Frame(index int) *Prefab {
	if index <= 0 || len(p.Later) == 0 {
		return p
	}
	return p.Later[min(index, len(p.Later))-1]
}

// WithEachModel returns the prefab with the voxels of all its frames changed: p itself if none is.
func (p *Prefab) WithEachModel(change func(Sculpt) Sculpt) *Prefab {
	next := *p
	next.Voxels, next.Later = change(p.Voxels), slices.Clone(p.Later)
	for i, later := range p.Later {
		next.Later[i] = later.WithEachModel(change)
	}
	if next.Voxels == p.Voxels && slices.Equal(next.Later, p.Later) {
		return p
	}
	return &next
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
