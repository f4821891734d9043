package world

import (
	"fmt"
	"maps"
	"slices"
)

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

// A Generator is a pure function of its spec and a position. It is safe for
// concurrent use and comparable with ==, as a pointer is.
type Generator interface {
	Spec() GeneratorSpec
	// Generate returns the generator's patch for a chunk of any level. Coarse
	// levels err towards solid, so that no wall opens with distance.
	Generate(key ChunkKey) Patch
	// Untouched cheaply reports that Generate would return an empty patch for
	// key and for every finer chunk within it. False is always a safe answer.
	Untouched(key ChunkKey) bool
}

// Bounded is a generator that may have an end of its own.
type Bounded interface {
	Bounds() (box Box, bounded bool)
}

// Extent returns a box around all that a generator can touch, unless it is endless.
func Extent(g Generator) (box Box, bounded bool) {
	spec := g.Spec()
	if own, ok := g.(Bounded); ok && spec.Within.Empty() && spec.Mode == Merge {
		return own.Bounds()
	}
	return spec.Within, !spec.Within.Empty()
}

// Endless reports whether the layer is a generator with no end.
func (l Layer) Endless() bool {
	if l.Generator == nil {
		return false
	}
	_, bounded := Extent(l.Generator)
	return !bounded
}

// A GeneratorSpec is all that a generator's voxels depend on.
type GeneratorSpec struct {
	Name      string
	Version   int
	Seed      int64
	Params    map[string]float64
	Materials map[string]MaterialID // by role, such as "rock"
	// Files holds the contents of what it reads, such as a heightmap or a script, by key.
	Files map[string]File
	// Within holds the generator in a box, whose edges wander inwards by up to
	// Soft voxels. An empty box leaves it endless.
	Within Box
	Soft   int32
	Mode   PlaceMode // how it meets the layers beneath
}

// Clone returns a spec that shares no map with s.
func (s GeneratorSpec) Clone() GeneratorSpec {
	s.Params, s.Materials, s.Files = maps.Clone(s.Params), maps.Clone(s.Materials), maps.Clone(s.Files)
	return s
}

// A File is an input of a generator, as the project carries it.
type File struct {
	Source string // where it was read from; it has no effect on voxels
	Data   string
}

// Fingerprint identifies the spec. It is stored with kept chunks, so its input must not change.
func (s GeneratorSpec) Fingerprint() Fingerprint {
	text := fmt.Appendf(nil, "%q %d %d", s.Name, s.Version, s.Seed)
	for _, key := range slices.Sorted(maps.Keys(s.Params)) {
		text = fmt.Appendf(text, " %q=%x", key, s.Params[key])
	}
	for _, role := range slices.Sorted(maps.Keys(s.Materials)) {
		text = fmt.Appendf(text, " %q:%d", role, s.Materials[role])
	}
	for _, key := range slices.Sorted(maps.Keys(s.Files)) {
		text = fmt.Appendf(text, " %q<%x", key, fingerprintOf([]byte(s.Files[key].Data)))
	}
	if !s.Within.Empty() || s.Mode != Merge {
		text = fmt.Appendf(text, " %d %d %d %d", [3]int32(s.Within.Min), [3]int32(s.Within.Max), s.Soft, s.Mode)
	}
	return fingerprintOf(text)
}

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
