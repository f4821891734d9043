package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaterialID is an index into a world's [Materials].
type MaterialID uint16

// Air is the material of an empty voxel.
const Air MaterialID = 0

// MaterialKind is the family of a material, as MagicaVoxel names them.
type MaterialKind uint8

// The kinds of material. Their numbers are stored in projects.
const (
	Diffuse MaterialKind = iota
	Metal
	Glass
	Emit
	Blend
	Media
	Plastic
)

var kindNames = [...]string{"diffuse", "metal", "glass", "emit", "blend", "media", "plastic"}

func (k MaterialKind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("kind %d", uint8(k))
}

// Traits say what a material is, for the looks that care and for the playtest. Their bits are stored in projects.
type Traits uint8

// The traits. With none, a material is natural rock.
const (
	Blocky   Traits = 1 << iota // it keeps its voxels' shape where rock is drawn or exported smooth
	Grass                       // it grows tufts
	Leaves                      // the sun shines through it
	Water                       // if it is clear: it ripples, and takes its colour from its depth
	Bleeds                      // it spreads over its neighbours where materials blend
	Resists                     // it keeps a crisp border there
	Solid                       // a body is stopped by it, even if it is leaves
	Passable                    // a body passes through it
)

// TraitNames names each trait, from the lowest bit, as scripts spell it. It must not be changed.
var TraitNames = [...]string{"blocky", "grass", "leaves", "water", "bleeds", "resists", "solid", "passable"}

// Material is how a voxel looks.
type Material struct {
	Name         string
	Colour       [3]uint8 // sRGB
	Kind         MaterialKind
	Roughness    float32  // 0 to 1
	Metal        float32  // 0 to 1
	Emission     float32  // emitted radiance, as a multiple of the linear colour
	Transparency float32  // 0 opaque to 1 clear
	IOR          float32  // refractive index
	Interior     Interior // as it was chosen; [Material.Inside] is what is drawn
	Texture      Texture
	Traits       Traits
	Current      Current   // of water that runs
	Substance    Substance // as it was chosen; [Material.MadeOf] is what it comes to
	Sound        Sound     // as it was chosen; [Material.Sounds] is what it comes to
	Sway         Sway      // as it was chosen; [Material.Sways] is what it comes to
	Slot         uint8     // the .vox palette index it came in with; 0 if none
	Flux         uint8     // the .vox power step it came in with
	// Foreign is the rest of what its file said of it, in that format's terms, so that it can be written back.
	Foreign string
	// Block is the Minecraft block state that it stands for, as in "minecraft:oak_log[axis=y]"; empty if none was chosen.
	// Like a substance it is part of the appearance, so two states of one colour are never taken for one material.
	Block string
}

// MaxBlockBytes is the longest [Material.Block]. The game's longest has under 200.
const MaxBlockBytes = 1024

// Plain returns a matte material with MagicaVoxel's default roughness and index.
func Plain(name string, r, g, b uint8) Material {
	return Material{Name: name, Colour: [3]uint8{r, g, b}, Roughness: 0.1, IOR: 1.3}
}

// Glowing returns a material that emits the given multiple of its colour.
func Glowing(name string, r, g, b uint8, emission float32) Material {
	m := Plain(name, r, g, b)
	m.Kind, m.Emission = Emit, emission
	return m
}

// With returns the material with more traits.
func (m Material) With(t Traits) Material {
	m.Traits |= t
	return m
}

// Smooth reports whether the material is drawn as a smooth surface in the looks that have one. Glass, metal, what glows and what has an interior never are.
func (m Material) Smooth() bool {
	return m.Traits&Blocky == 0 && m.Metal <= 0 && m.Transparency <= 0 && m.Inside().Kind == NoInterior && m.Kind != Plastic && !m.Glows()
}

// Collides reports whether the material stops a body. Walk mode, reachability and the collision mesh all go by it.
func (m Material) Collides() bool {
	return m.Traits&Solid != 0 || m.Traits&(Water|Leaves|Passable) == 0
}

// Liquid reports whether a body wades or swims in the material.
func (m Material) Liquid() bool { return m.Traits&Water != 0 && !m.Collides() }

// Glows reports whether the material emits light.
func (m Material) Glows() bool { return m.Emission > 0 && m.Colour != [3]uint8{} }

// Linear returns the colour in linear light, 0 to 1.
func (m Material) Linear() (rgb [3]float32) {
	for i, c := range m.Colour {
		if v := float64(c) / 255; v <= 0.04045 {
			rgb[i] = float32(v / 12.92)
		} else {
			rgb[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return rgb
}

// Appearance returns m without what does not show: its name and its origin in a .vox.
func (m Material) Appearance() Material {
	m.Name, m.Slot, m.Flux, m.Foreign = "", 0, 0, ""
	return m
}

// Materials is a world's table, indexed by [MaterialID]. Entry 0 is air. Like
// the rest of a world it is copied on write.
type Materials []Material

// ErrTooManyMaterials is returned when a table has no free id.
var ErrTooManyMaterials = errors.New("the world already has 65,535 materials, which is the limit")

// At returns a material. An id beyond the table is magenta, so damage shows.
func (t Materials) At(id MaterialID) Material {
	if int(id) < len(t) {
		return t[id]
	}
	return Plain("missing", 255, 0, 255)
}

// With returns the table with one material replaced, and with it the running forms of that water. The id must be in it.
func (t Materials) With(id MaterialID, m Material) Materials {
	next := slices.Clone(t)
	for other, still := range t.Stills() {
		if still == id {
			next[other] = m.Running(t[other].Current)
		}
	}
	next[id] = m
	return next
}

// Append returns the table with m added under a new id.
func (t Materials) Append(m Material) (Materials, MaterialID, error) {
	if len(t) > math.MaxUint16 {
		return t, Air, ErrTooManyMaterials
	}
	if len(t) == 0 {
		t = Materials{{Name: "air"}}
	}
	return append(slices.Clip(t), m), MaterialID(len(t)), nil
}

// Reuse is [Materials.Intern] that also takes a material with m's appearance and traits, whatever its name and its slot.
func (t Materials) Reuse(m Material) (Materials, MaterialID, error) {
	if look := m.Appearance(); slices.Index(t, m) <= 0 {
		for id := 1; id < len(t); id++ {
			if t[id].Appearance() == look {
				return t, MaterialID(id), nil
			}
		}
	}
	return t.Intern(m)
}

// Intern returns the id of a material equal to m, adding it if there is none.
func (t Materials) Intern(m Material) (Materials, MaterialID, error) {
	if i := slices.Index(t, m); i > 0 {
		return t, MaterialID(i), nil
	}
	return t.Append(m)
}
