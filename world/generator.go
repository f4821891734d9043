package world

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
)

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

// A Mist is a ball of spray that hangs in a generator's air. Lengths are in voxels.
type Mist struct {
	At            Pos
	Width, Height int32
	Depth         float32 // optical, on the level through its middle
}

// Misty is a generator that may have waterfalls.
type Misty interface {
	// AppendMists appends those that are near an eye, and reports whether it has any, however far away. It is quick.
	AppendMists(to []Mist, eye Pos) (_ []Mist, misty bool)
}

// Extent returns a box around all that a generator can touch, unless it is endless.
func Extent(g Generator) (box Box, bounded bool) {
	spec := g.Spec()
	if own, ok := g.(Bounded); ok && spec.Mode == Merge {
		if spec.Within.Empty() {
			return own.Bounds()
		}
		// Held above or below a height, it still has its own end.
		if spec.Within.Endless() {
			if box, bounded = own.Bounds(); bounded {
				return box.Intersect(spec.Within), true
			}
		}
	}
	return spec.Within, !spec.Within.Empty() && !spec.Within.Endless()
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
	// Pose moves and turns the generator. The box is in the world, and stays where it is.
	Pose GeneratorPose
	Pins []GeneratorPin
}

// Clone returns a spec that shares no map or slice with s.
func (s GeneratorSpec) Clone() GeneratorSpec {
	s.Params, s.Materials, s.Files = maps.Clone(s.Params), maps.Clone(s.Materials), maps.Clone(s.Files)
	s.Pins = slices.Clone(s.Pins)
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
	if s.Pose != (GeneratorPose{}) {
		text = fmt.Appendf(text, " @%d %d", [3]int32(s.Pose.Move), s.Pose.Turn)
	}
	for _, pin := range s.Pins {
		text = fmt.Appendf(text, " !%d %d", uint8(pin.Kind), [3]int32(pin.At))
	}
	return fingerprintOf(text)
}

// specMemo has the fingerprints of the last few generators asked about. Working
// one out from its spec costs a fifth of restoring a kept chunk.
var specMemo struct {
	slots [8]atomic.Pointer[knownSpec]
	next  atomic.Uint32
}

type knownSpec struct {
	generator   Generator
	fingerprint Fingerprint
}

// forgetSpecs lets go of the generators, since a script's holds its models.
func forgetSpecs() {
	for i := range specMemo.slots {
		specMemo.slots[i].Store(nil)
	}
}

func generatorFingerprint(g Generator) Fingerprint {
	for i := range specMemo.slots {
		if known := specMemo.slots[i].Load(); known != nil && known.generator == g {
			return known.fingerprint
		}
	}
	known := &knownSpec{g, g.Spec().Fingerprint()}
	specMemo.slots[specMemo.next.Add(1)%uint32(len(specMemo.slots))].Store(known)
	return known.fingerprint
}
