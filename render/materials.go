package render

import (
	"math"
	"unsafe"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/shaders/feature"
	"karst/world"
)

// gpuMaterial is Material in shaders/material.glsl.
type gpuMaterial struct {
	colour   vec3
	emission float32
	finish   finish
	ior      float32
	traits   traits
	current  uint32
}

// traits are a material's as the shaders want them.
type traits uint32

const (
	smoothTrait traits = 1 << iota
	grassTrait
	leavesTrait
	waterTrait
	bleedsTrait
	blendsTrait
	vapourTrait
)

// Above those bits are an interior's kind, how far forward it scatters, and its density as a half.
const interiorShift, forwardShift, densityShift = 7, 10, 16

// polished is the greatest roughness of a mirror, as shaders/lobes.glsl has it.
const polished = 0.12

func (t traits) when(on bool) traits { return t * traits(flag(on)) }

// A finish is how a material differs from a Lambertian one, each part from 0 to 255.
type finish struct{ metal, roughness, transparency, coat uint8 }

// leastTexturedRoughness keeps metal that has a texture from being drawn as a mirror, which shows none.
const leastTexturedRoughness = 0.2

const materialTableBytes = int64(unsafe.Sizeof(gpuMaterial{})) << 16

func newGPUMaterial(m world.Material) gpuMaterial {
	level := func(v float32) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }
	g := gpuMaterial{colour: m.Linear(), emission: max(m.Emission, 0), ior: min(max(m.IOR, 1), 4)}
	g.finish = finish{metal: level(m.Metal), transparency: level(m.Transparency), coat: 255 * uint8(flag(m.Kind == world.Plastic))}
	inside := m.Inside()
	switch {
	case m.Vapour():
		g.finish, g.ior = finish{transparency: 255}, 1
	case inside.Kind == world.Subsurface:
		g.finish = finish{roughness: level(m.Roughness), coat: 255}
	case g.finish != finish{}:
		g.finish.roughness = level(m.Roughness)
	}
	if m.Texture.Own() && m.Metal > 0 {
		g.finish.roughness = max(g.finish.roughness, level(leastTexturedRoughness))
	}
	has, opaque := func(t world.Traits) bool { return m.Traits&t != 0 }, g.finish.transparency == 0
	g.traits = smoothTrait.when(m.Smooth()) | grassTrait.when(has(world.Grass)) | leavesTrait.when(has(world.Leaves) && opaque) |
		waterTrait.when(has(world.Water) && !opaque) | bleedsTrait.when(has(world.Bleeds)) |
		blendsTrait.when(!has(world.Resists|world.Leaves) && g.finish == finish{} && g.emission == 0)
	if g.traits&waterTrait != 0 {
		g.finish = finish{transparency: 255} // its cloudiness and its ripples are the look's
		g.current = packCurrent(m.Current)
	} else if inside.Kind != world.NoInterior {
		g.traits |= vapourTrait.when(m.Vapour()) | interiorTraits(inside)
	}
	return g
}

func interiorTraits(i world.Interior) traits {
	// No density is small or large enough to need more of a half than its normal numbers.
	half := (math.Float32bits(max(i.Density, 1e-4)) - (127-15)<<23 + 1<<12) >> 13
	return traits(i.Kind)<<interiorShift | traits(int(math.Round(31*float64(i.Forward)))&63)<<forwardShift | traits(half)<<densityShift
}

// features returns what the kernels need in order to draw a material.
func (g gpuMaterial) features() feature.Set {
	inside, clear := world.InteriorKind(g.traits>>interiorShift&7), g.finish.transparency > 0
	return feature.Shine.When(g.finish != finish{}) | feature.Glass.When(clear) | feature.Currents.When(g.current != 0) | feature.Subsurface.When(inside == world.Subsurface) |
		feature.Optics.When(clear && (inside != world.NoInterior || !g.isPolished() && g.ior != 1))
}

func (g gpuMaterial) isPolished() bool { return float64(g.finish.roughness) <= 255*polished }

// mirrors reports whether a material throws caustics.
func (g gpuMaterial) mirrors() bool {
	return g.isPolished() && (g.finish.metal > 0 || g.ior != 1 && g.finish != finish{})
}

// materialTable is the world's materials as they were last uploaded.
type materialTable struct {
	source     world.Materials
	rows, past []gpuMaterial
	features   feature.Set
	traits     traits // that any has
	glows      bool   // any does
	mirrors    bool   // any but water does
}

// sync uploads a table if it is another, and returns how much that changes the light, from 0 to 1.
func (t *materialTable) sync(source world.Materials, staging *mirror.Staging, to *gpu.Buffer) (change float64) {
	if len(source) == len(t.source) && unsafe.SliceData(source) == unsafe.SliceData(t.source) {
		return 0
	}
	shared := min(len(source), len(t.source))
	t.source, t.rows, t.past, t.features, t.traits, t.glows, t.mirrors = source, t.past[:0], t.rows, 0, 0, false, false
	// One entry past the table's end is uploaded too, and shows ids that damage has left beyond it.
	for id := range min(len(source)+1, 1<<16) {
		g := newGPUMaterial(source.At(world.MaterialID(id)))
		if id == 0 {
			g.traits = 0
		}
		t.rows, t.traits = append(t.rows, g), t.traits|g.traits
		t.glows = t.glows || g.emission > 0
		t.features, t.mirrors = t.features|g.features(), t.mirrors || g.mirrors() && g.traits&waterTrait == 0
		if id < shared && g != t.past[id] {
			change = max(change, g.changeFrom(t.past[id]))
		}
	}
	staging.Write(to, 0, mirror.Bytes(t.rows))
	return change
}

func (g gpuMaterial) changeFrom(old gpuMaterial) float64 {
	change := max(slightChange, relativeChange(float64(g.emission), float64(old.emission)), colourChange(g.colour, old.colour))
	if g.finish != old.finish || g.ior != old.ior || g.traits != old.traits {
		return max(change, quickChange)
	}
	return change
}

// medium returns the id of a material that the eye can be inside and see out of, or else air.
func (t *materialTable) medium(id world.MaterialID) uint32 {
	if int(id) < len(t.rows) && t.rows[id].finish.transparency > 0 {
		return uint32(id)
	}
	return 0
}
