package lang

import (
	"encoding/hex"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/world"
)

// maxMaterials is the most that one script may declare.
const maxMaterials = 4096

// A material is a value that is equal to any other with its id.
type material struct {
	opaque
	id world.MaterialID
	of world.Material
}

func (m material) String() string        { return fmt.Sprintf("material(%q)", m.of.Name) }
func (material) Type() string            { return "material" }
func (m material) Hash() (uint32, error) { return uint32(m.id), nil }
func (material) AttrNames() []string     { return materialMembers.names() }

func (m material) Attr(name string) (starlark.Value, error) { return materialMembers.attr(m, name) }

var materialMembers = members{
	def(`name`,
		"Is the name that the material was declared with.",
		func(c *call) starlark.Value { return starlark.String(c.self.(material).of.Name) }),
	def(`colour`,
		"Is the colour that the material was declared with.",
		func(c *call) starlark.Value {
			rgb := c.self.(material).of.Colour
			return position(world.Pos{int32(rgb[0]), int32(rgb[1]), int32(rgb[2])})
		}),
}

func (r *run) materialOf(id world.MaterialID) material {
	return material{id: id, of: r.Materials.At(id)}
}

func (a argument) material() world.MaterialID {
	m, ok := a.value.(material)
	if !ok {
		a.must("a material")
	}
	return m.id
}

// materials reads None, a material or a list of them.
func (a argument) materials() []world.MaterialID {
	if !a.given() {
		return nil
	}
	return oneOrMore(a, argument.material)
}

// A coat chooses a material for each voxel.
type coat struct {
	opaque
	ids *field.Expr
}

func (coat) String() string { return "<coat>" }
func (coat) Type() string   { return "coat" }

func (a argument) coat() *field.Expr {
	switch v := a.value.(type) {
	case coat:
		return v.ids
	case material:
		return plan.Plain(v.id)
	}
	a.must("a material, a mix or bands")
	return nil
}

func (a argument) colour() [3]uint8 {
	if a.listed() && starlark.Len(a.value) == 3 {
		return triple(a, func(a argument) uint8 { return uint8(a.rounded(0, 255)) })
	}
	s, _ := starlark.AsString(a.value)
	rgb, err := hex.DecodeString(strings.TrimPrefix(s, "#"))
	if err != nil || len(rgb) != 3 {
		a.must(`"#rrggbb" or (r, g, b)`)
	}
	return [3]uint8(rgb)
}

func (a argument) trait() world.Traits { return 1 << a.oneOf(world.TraitNames[:]...) }

// traits reads None, a trait's name or a list of them.
func (a argument) traits() (all world.Traits) {
	switch {
	case a.listed():
		for _, t := range each(a, 0, argument.trait) {
			all |= t
		}
	case a.given():
		all = a.trait()
	}
	return all
}

var coats = []*function{
	def(`material(name, colour, emission=0, metal=0, roughness=0.1, transparency=0, ior=1.3, traits=None, substance="automatic", inside="plain", density=0.2, forward=0, texture=None, absorption=None, scattering=None, sway="automatic")`,
		"Declares a material. `colour` is `\"#rrggbb\"` or `(r, g, b)` up to 255, in sRGB, and `emission` is a multiple of it. `metal`, `roughness` and `transparency` are from 0 to 1, and `ior` is from 1 to 3. `traits` is a word or a list of words. `density`, up to 4, and `forward`, from -0.9 to 0.9, describe the `inside`. `texture` is a word or the result of `texture()`, and with a colour map `colour` may be `None`. `absorption` and `scattering` are shares of sound from 0 to 1, or three shares for low, middle and high.",
		declareMaterial),
	def(`texture(pattern="images", size=None, strength=1, bump=1, colour_map=None, height_map=None, normal_map=None, green_down=False)`,
		"Returns a texture for a material, from a pattern or from maps. A map is the path of a PNG or JPEG file. `size` is in metres.",
		newTexture),
	def(`mix(coats, size=1, weights=None, seed=0)`,
		"Returns a coat of random patches about `size` across. `size` may be `(x, y, z)`.",
		mix),
	def(`bands(field, coats, limits)`,
		"Returns a coat that is the first of `coats` where the field is up to the first limit, and so on. There is one limit fewer than there are coats.",
		func(c *call) starlark.Value {
			coats, limits := each(c.arg("coats"), 1, argument.coat), each(c.arg("limits"), 0, argument.coordinate)
			if len(limits) != len(coats)-1 {
				c.failf("%d coats need %d limits between them, not %d", len(coats), len(coats)-1, len(limits))
			}
			for i := 1; i < len(limits); i++ {
				if limits[i] < limits[i-1] {
					c.failf("the limits must rise, and %g follows %g", limits[i].Float(), limits[i-1].Float())
				}
			}
			return coat{ids: bands(c.arg("field").field(), coats, limits)}
		}),
}

func declareMaterial(c *call) starlark.Value {
	number := func(name string, lo, hi float64) float32 { return float32(c.arg(name).float(lo, hi)) }
	m := world.Material{
		Name: c.arg("name").text(), Emission: number("emission", 0, 1000),
		Metal: number("metal", 0, 1), Roughness: number("roughness", 0, 1), Transparency: number("transparency", 0, 1), IOR: number("ior", 1, 3),
		Traits: c.arg("traits").traits(), Substance: world.Substance(c.arg("substance").oneOf(world.SubstanceNames[:]...)),
		Sway: world.Sway(c.arg("sway").oneOf(world.SwayNames[:]...)),
	}
	m.Interior = world.Interior{
		Kind: world.InteriorKind(c.arg("inside").oneOf(world.InteriorNames[:]...)), Density: number("density", 0, world.MaxDensity), Forward: number("forward", -world.MaxForward, world.MaxForward),
	}.Clamped()
	m.Texture, m.Colour = c.textureAndColour()
	switch {
	case m.Name == "":
		c.failf("it needs a name")
	case m.Emission > 0:
		m.Kind = world.Emit
	case m.Transparency > 0:
		m.Kind = world.Glass
	case m.Metal > 0:
		m.Kind = world.Metal
	}
	m.Sound = c.sound(m)
	id, known := c.Declared[m.Name]
	switch {
	case known && c.Materials[id] != m:
		c.failf("there is another material called %q already", m.Name)
	case !known && len(c.Declared) == maxMaterials:
		c.failf("there may be %d materials at most", maxMaterials)
	case !known:
		if id = c.intern(m); m.Texture.Pattern == world.OwnImages {
			c.check(c.Materials.CheckTextures())
		}
		c.Declared[m.Name] = id
	}
	return c.materialOf(id)
}

// sound returns what the arguments choose, with what is usual for the material in place of one that is not given.
func (c *call) sound(m world.Material) world.Sound {
	s := m.Sounds()
	choose := func(a argument, shares *[3]float32) {
		if a.listed() && starlark.Len(a.value) != len(shares) {
			a.must("one share, or three as (low, middle, high)")
		}
		if a.given() {
			*shares, s.Own = perAxis(a, func(a argument) float32 { return float32(a.float(0, 1)) }), true
		}
	}
	choose(c.arg("absorption"), &s.Absorption)
	choose(c.arg("scattering"), &s.Scattering)
	return s.Clamped()
}

func (c *call) intern(m world.Material) world.MaterialID {
	table, id, err := c.Materials.Intern(m)
	c.check(err)
	c.Materials = table
	return id
}

// bands gives the first coat up to the first limit, and so on.
func bands(value *field.Expr, coats []*field.Expr, limits []field.Num) *field.Expr {
	if len(coats) == 1 {
		return coats[0]
	}
	half := len(coats) / 2
	return value.Shifted(-limits[half-1]).Select(bands(value, coats[:half], limits[:half-1]), bands(value, coats[half:], limits[half:]))
}

func mix(c *call) starlark.Value {
	coats, size, seed := each(c.arg("coats"), 1, argument.coat), perAxis(c.arg("size"), argument.size), c.seed(mixFork)
	var weights []field.Num
	if c.arg("weights").given() {
		if weights = each(c.arg("weights"), 0, argument.length); len(weights) != len(coats) {
			c.failf("%d coats need as many weights, not %d", len(coats), len(weights))
		}
	}
	limits, total := make([]field.Num, len(coats)), field.Num(0)
	for i := range limits {
		weight := field.One
		if weights != nil {
			weight = weights[i]
		}
		total = total.Plus(weight)
		limits[i] = total - 1
	}
	if total == 0 {
		c.failf("the weights are all 0")
	}
	// A patch is a cell of a grid that noise has bent. Each draws its own lot, so the weights hold.
	grid := field.Here.Per(size)
	if max(size[0], size[1], size[2]) > field.One {
		bend := [2]*field.Expr{field.Noise(seed.Fork(0), grid, 1), field.Noise(seed.Fork(1), grid, 1)}
		grid = field.Vec{grid[0].Add(bend[0]), grid[1].Add(bend[1]), grid[2].Add(bend[0].Sub(bend[1]).Scaled(field.Half))}
	}
	return coat{ids: bands(field.Speckle(seed, grid).Scaled(total), coats, limits[:len(limits)-1])}
}
