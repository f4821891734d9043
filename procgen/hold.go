package procgen

import (
	"fmt"
	"maps"
	"slices"

	"karst/procgen/internal/fence"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// Limits of a spec.
const (
	MaxSoft      = 1024     // voxels
	MaxPins      = 32       // of one generator
	MaxFileBytes = 96 << 20 // of all of one generator's files together; the largest heightmap of floats takes 64 MiB
)

// checkHold checks what every kind of generator has: its files' size, its box, its mode, its pose and its pins.
func checkHold(info Info, spec world.GeneratorSpec) error {
	switch {
	case !spec.Within.Empty() && world.Everywhere.Covers(spec.Within) != world.All:
		return fmt.Errorf("the %s generator's box %v reaches beyond the world, which ends %d voxels from the origin", spec.Name, spec.Within, world.Limit)
	case spec.Soft < 0 || spec.Soft > MaxSoft:
		return fmt.Errorf("the %s generator's softness must be from 0 to %d voxels, not %d", spec.Name, MaxSoft, spec.Soft)
	case spec.Mode > world.Carve:
		return fmt.Errorf("the %s generator has no mode %d; the modes are merge, replace and carve", spec.Name, spec.Mode)
	case !world.Everywhere.Contains(spec.Pose.Move):
		return fmt.Errorf("the %s generator cannot be moved by %v, as the world ends %d voxels from the origin", spec.Name, spec.Pose.Move, world.Limit)
	case spec.Pose.Turn < 0 || spec.Pose.Turn >= 360:
		return fmt.Errorf("the %s generator's turn must be from 0 to 359 degrees, not %d", spec.Name, spec.Pose.Turn)
	case len(spec.Pins) > 0 && !info.TakesPins:
		return fmt.Errorf("version %d of the %s generator takes no pins", spec.Version, spec.Name)
	case len(spec.Pins) > MaxPins:
		return fmt.Errorf("the %s generator takes up to %d pins, not %d", spec.Name, MaxPins, len(spec.Pins))
	}
	for _, pin := range spec.Pins {
		if int(pin.Kind) >= len(world.PinKinds) {
			return fmt.Errorf("the %s generator has no kind of pin %d", spec.Name, uint8(pin.Kind))
		}
		if !world.Everywhere.Contains(pin.At) {
			return fmt.Errorf("the %s generator's %s at %v lies beyond the world, which ends %d voxels from the origin", spec.Name, pin.Kind, pin.At, world.Limit)
		}
	}
	total := 0
	for _, key := range slices.Sorted(maps.Keys(spec.Files)) {
		if total += len(spec.Files[key].Data); total > MaxFileBytes {
			return fmt.Errorf("the %s generator's files may take %d MiB together, and %q makes them larger", spec.Name, MaxFileBytes>>20, key)
		}
	}
	return nil
}

// held is a source in its box and its mode.
type held struct {
	Source
	mode   world.PlaceMode
	within world.Box
	fence  *fence.Fence // nil if it is endless
}

func hold(source Source, spec world.GeneratorSpec) held {
	if spec.Within.Empty() {
		return held{source, spec.Mode, world.Everywhere, nil}
	}
	return held{source, spec.Mode, spec.Within, fence.New(spec.Within, spec.Soft, fixed.Seed(spec.Seed).Fork(-1))}
}

func (h *held) outside(key world.ChunkKey) bool {
	return h.fence != nil && !h.within.Overlaps(key.Box())
}

func (h *held) Untouched(key world.ChunkKey) bool {
	return h.outside(key) || h.mode == world.Merge && h.Source.Untouched(key)
}

func (h *held) Generate(key world.ChunkKey) world.Patch {
	if h.outside(key) {
		return world.Patch{}
	}
	p := h.Source.Generate(key)
	switch h.mode {
	case world.Merge:
	case world.Replace:
		p = world.Patch{Carved: airOf(p.Solid), Solid: p.Solid}
	case world.Carve:
		p = world.Patch{Carved: airOf(p.Solid)}
	}
	if h.fence == nil {
		return p
	}
	return world.Patch{
		Carved: h.fence.Clip(key, p.Carved, fence.Inner), Solid: h.fence.Clip(key, p.Solid, fence.Outer), Painted: h.fence.Clip(key, p.Painted, fence.Outer),
	}
}

// airOf marks the cells that c leaves empty.
func airOf(c *world.Chunk) *world.Chunk {
	all := world.UniformChunk(world.Mark)
	if id, uniform := c.Uniform(); uniform {
		if id == world.Air {
			return all
		}
		return nil
	}
	return all.Map(func(i int, b *world.Brick) *world.Brick { return b.Without(c.Brick(i).Solid()) })
}
