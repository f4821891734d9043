package format

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"karst/world"
)

// A Palette has the material of each voxel index. Entry 0 is unused.
type Palette [256]world.Material

const (
	maxFlux = 4 // MagicaVoxel's highest power step
	// MaxEmission is the most that the standard keys can say.
	MaxEmission = 2 << maxFlux

	// The ends of MagicaVoxel's slider are 1 and 3. More is let through up to a
	// value beyond any real substance.
	minIOR, maxIOR = 1, 10
)

// defaultColours is a colour cube of six steps from white down, without black,
// then ramps of red, green, blue and grey through the steps the cube lacks.
func defaultColours() (colours [256][3]uint8) {
	const cube = 6*6*6 - 1
	for i := range cube {
		colours[1+i] = [3]uint8{uint8(255 - i/36*51), uint8(255 - i/6%6*51), uint8(255 - i%6*51)}
	}
	next := 1 + cube
	for _, on := range [][3]uint8{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}} {
		for step := uint8(14); step > 0; step-- {
			if step%3 != 0 {
				colours[next] = [3]uint8{on[0] * step * 17, on[1] * step * 17, on[2] * step * 17}
				next++
			}
		}
	}
	return colours
}

// DefaultPalette returns what a file with no RGBA and no materials means.
func DefaultPalette() Palette { return defaultPalette }

var defaultPalette = func() (p Palette) {
	for i, c := range defaultColours() {
		p[i] = world.Plain("Palette "+strconv.Itoa(i), c[0], c[1], c[2])
		p[i].Slot = uint8(i)
	}
	return p
}()

// settings are a material as MagicaVoxel's panel has it.
type settings struct {
	kind                                 world.MaterialKind
	rough, ior, metal, trans, emit, flux float64
	interior                             world.Interior
}

func within(v, low, high float64) float32 {
	if !(v > low) { // NaN too
		return float32(low)
	}
	return float32(min(v, high))
}

func holdsMetal(k world.MaterialKind) bool { return k == world.Metal || k == world.Blend }

func holdsTransparency(k world.MaterialKind) bool {
	return k == world.Glass || k == world.Blend || k == world.Media
}

// onto returns m with these settings. Values left from another type are ignored.
func (s settings) onto(m world.Material) world.Material {
	m.Kind, m.Roughness, m.IOR = s.kind, within(s.rough, 0, 1), within(s.ior, minIOR, maxIOR)
	m.Metal, m.Transparency, m.Emission, m.Flux = 0, 0, 0, 0
	if holdsMetal(s.kind) {
		m.Metal = within(s.metal, 0, 1)
	}
	if holdsTransparency(s.kind) {
		m.Transparency = within(s.trans, 0, 1)
	}
	if m.Interior = s.interior; !holdsInterior(m) {
		m.Interior = world.Interior{}
	}
	if s.kind == world.Emit {
		flux := float64(within(s.flux, 0, maxFlux))
		m.Emission, m.Flux = within(s.emit, 0, 1)*float32(math.Exp2(flux+1)), uint8(math.Ceil(flux))
	}
	return m
}

// settingsOf picks the type that shows most of m, and light before all else.
func settingsOf(m world.Material) settings {
	s := settings{kind: m.Kind, rough: float64(m.Roughness), ior: float64(m.IOR), metal: float64(m.Metal), trans: float64(m.Transparency), interior: m.Inside()}
	if s.kind > world.Plastic {
		s.kind = world.Diffuse
	}
	metal, clear := m.Metal > 0, m.Transparency > 0
	switch {
	case m.Emission > 0:
		s.kind = world.Emit
	case !clear && s.interior.Kind != world.NoInterior:
		s.kind = world.Media
	case (!metal || holdsMetal(s.kind)) && (!clear || holdsTransparency(s.kind)):
	case metal && clear:
		s.kind = world.Blend
	case metal:
		s.kind = world.Metal
	default:
		s.kind = world.Glass
	}
	flux := min(int(m.Flux), maxFlux)
	for flux < maxFlux && m.Emission > float32(int(2)<<flux) {
		flux++
	}
	s.flux, s.emit = float64(flux), float64(m.Emission)/float64(int(2)<<flux)
	return s
}

// Standard returns m as other programs will read it.
func Standard(m world.Material) world.Material { return settingsOf(m).onto(m) }

func values(m *world.Material) [5]*float32 {
	return [...]*float32{&m.Roughness, &m.Metal, &m.Emission, &m.Transparency, &m.IOR}
}

// A Look is a material's appearance bit for bit, so it compares even with a NaN in it.
type Look struct {
	colour   [3]uint8
	kind     world.MaterialKind
	values   [5]uint32
	interior world.Interior
}

// LookOf returns the look of m.
func LookOf(m world.Material) Look {
	look := Look{colour: m.Colour, kind: m.Kind, interior: m.Interior.Clamped()}
	for i, v := range values(&m) {
		if look.values[i] = math.Float32bits(*v); math.IsNaN(float64(*v)) {
			look.values[i] = math.MaxUint32 // text keeps no payload
		}
	}
	return look
}

func kindNamed(name string) (world.MaterialKind, bool) {
	for kind := world.Diffuse; kind <= world.Plastic; kind++ {
		if kind.String() == name {
			return kind, true
		}
	}
	return world.Diffuse, name == ""
}

func (p *parser) matl(c *cursor) {
	id, d := c.int(), c.dict()
	if id < 1 || id > 255 {
		p.keep(p.chunkAt)
		return
	}
	m, known := materialOf(defaultPalette[id], d)
	if !known {
		p.Warn("Materials of an unknown type were read as diffuse.")
	}
	p.Materials[id], p.materials[id], p.substances[id] = m, c.offset, statedSubstance(d)
}

// materialOf returns a default material as a MATL's keys change it, and whether its type is a known one.
func materialOf(m world.Material, d dict) (_ world.Material, known bool) {
	kind, known := kindNamed(strings.TrimLeft(d.name("_type"), "_"))
	m = settings{
		kind:  kind,
		rough: d.number(float64(m.Roughness), "_rough"),
		ior:   d.number(1+d.number(float64(m.IOR)-1, "_ior"), "_ri"),
		metal: d.number(0, "_metal", weightKey(kind, world.Metal)),
		trans: d.number(0, "_trans", "_alpha", weightKey(kind, world.Glass)),
		emit:  d.number(0, "_emit", "_weight"),
		flux:  d.number(0, "_flux"),

		interior: interiorOf(kind, d),
	}.onto(m)
	// If a program changed the standard keys and passed ours along, ours are stale.
	if exact, ok := exactValues(d, m); ok && LookOf(Standard(exact)) == LookOf(m) {
		m = exact
	}
	if name := d.name(OwnNameKey); name != "" {
		m.Name = name
	}
	for word := range strings.FieldsSeq(d.name(traitsKey)) {
		if bit := slices.Index(world.TraitNames[:], word); bit >= 0 {
			m.Traits |= 1 << bit
		}
	}
	if block, _ := d.get(blockKey); len(block) <= world.MaxBlockBytes && utf8.Valid(block) {
		m.Block = string(block)
	}
	var shares [6]float64
	if text, _ := d.get(soundKey); parseNumbers(text, shares[:]) {
		for band := range world.SoundBands {
			m.Sound.Absorption[band], m.Sound.Scattering[band] = float32(shares[band]), float32(shares[3+band])
		}
		m.Sound.Own = true
		m.Sound = m.Sound.Clamped()
	}
	return m, known
}

// weightKey is the key under which older files give the one amount that a type has.
func weightKey(kind, owner world.MaterialKind) string {
	if kind == owner {
		return "_weight"
	}
	return "_no_weight"
}

func exactValues(d dict, m world.Material) (world.Material, bool) {
	text, _ := d.get(exactKey)
	fields := bytes.SplitN(text, []byte(" "), 7)
	if len(fields) < 6 {
		return m, false
	}
	kind, err := strconv.ParseUint(string(fields[0]), 10, 8)
	if err != nil || kind > uint64(world.Plastic) {
		return m, false
	}
	m.Kind = world.MaterialKind(kind)
	for i, into := range values(&m) {
		v, err := strconv.ParseFloat(string(fields[1+i]), 32)
		if err != nil {
			return m, false
		}
		*into = float32(v)
	}
	var inside [3]float64
	if len(fields) > 6 && !parseNumbers(fields[6], inside[:]) {
		return m, false
	}
	m.Interior = world.Interior{Kind: world.InteriorKind(within(inside[0], 0, 255)), Density: float32(inside[1]), Forward: float32(inside[2])}.Clamped()
	return m, Storable(m)
}

// Storable reports whether m can be read back exactly. One that cannot would
// poison a renderer, so it is not let in through a file.
func Storable(m world.Material) bool {
	all := values(&m)
	return m.Kind <= world.Plastic && !slices.ContainsFunc(all[:], func(v *float32) bool { return !(*v >= 0 && *v <= math.MaxFloat32) })
}

// The bits of a MATT chunk that say which values follow, in this order. Each is 0 to 1.
const (
	mattRoughness   = 1
	mattIOR         = 3
	mattAttenuation = 4
	mattPower       = 5
)

func (p *parser) matt(c *cursor) {
	id, kind := c.int(), c.int()
	if kind < 0 || kind > int32(world.Emit) {
		c.fail("has the unknown type %d", kind)
	}
	if id < 1 || id > 255 {
		return
	}
	m := defaultPalette[id]
	s := settings{kind: world.MaterialKind(kind), rough: float64(m.Roughness), ior: float64(m.IOR)}
	if len(c.data) >= 8 {
		weight, present := c.float(), c.int()
		s.metal, s.trans, s.emit = weight, weight, weight
		for bit := 0; bit <= mattPower && len(c.data) >= 4; bit++ {
			if present>>bit&1 == 0 {
				continue
			}
			switch v := c.float(); bit {
			case mattRoughness:
				s.rough = v
			case mattIOR:
				s.ior = 1 + v
			case mattAttenuation:
				s.interior = world.Interior{Kind: world.Absorbing, Density: densityScale(world.Absorbing) * float32(v)}.Clamped()
			case mattPower:
				s.flux = v * maxFlux
			}
		}
	}
	p.Materials[id], p.materials[id] = s.onto(m), c.offset
}

// mattKeys returns all the values of a MATT, whose id has been read and which gave m, as a MATL has them.
func mattKeys(c *cursor, m world.Material) Attributes {
	keys := materialKeys(m)
	if c.int(); len(c.data) < 8 {
		return keys
	}
	_, present := c.float(), c.int()
	for bit, key := range [...]string{"_plastic", "", "_spec", "", "_att", "", "_glow"} {
		if present>>bit&1 == 0 || len(c.data) < 4 {
			continue
		}
		if v := c.float(); key != "" {
			keys[key] = decimal(float32(v))
		}
	}
	return keys
}

// alphaKey holds, in a material's Foreign, the alpha of its colour. It is no key of a file.
const alphaKey = "alpha"

// foreignOf returns what is kept of a MATL: all its keys, unless they are just those that Karst would write.
func foreignOf(m world.Material, given Attributes, clearness uint8) string {
	if maps.Equal(given, materialKeys(m)) {
		given = nil
	}
	if clearness != 0 {
		given = given.With(alphaKey, strconv.Itoa(int(255-clearness)))
	}
	return given.text()
}

// writtenMaterial returns the keys of m's MATL, and its alpha. Of the keys that it came with, only those change that must.
func writtenMaterial(m world.Material) (keys Attributes, alpha uint8) {
	given, fresh := attributesOf(m.Foreign), materialKeys(m)
	alpha = 255
	if n, err := strconv.ParseUint(given[alphaKey], 10, 8); err == nil {
		alpha = uint8(n)
	}
	if delete(given, alphaKey); len(given) == 0 {
		return fresh, alpha
	}
	read := func(keys Attributes) Attributes {
		m, _ := materialOf(defaultPalette[1], keys.dict())
		return materialKeys(m)
	}
	if keys = given.amended(read(given), fresh); maps.Equal(read(keys), read(fresh)) {
		return keys, alpha
	}
	// A stale exact key has come true again, or a key left from another type is in the way.
	for _, key := range [...]string{exactKey, "_media", "_media_type", "_d", "_att"} {
		delete(keys, key)
	}
	maps.Copy(keys, fresh)
	return keys, alpha
}

// decimal is the shortest text that reads back as v. It has no exponent, which some readers lack.
func decimal(v float32) string {
	text := strconv.FormatFloat(float64(v), 'f', -1, 32)
	if wide, _ := strconv.ParseFloat(text, 64); float32(wide) != v {
		return strconv.FormatFloat(float64(v), 'f', -1, 64) // rounding twice, as readers do, would miss
	}
	return text
}

// materialKeys returns the keys and values of a MATL chunk.
func materialKeys(m world.Material) Attributes {
	s := Standard(m)
	keys := []string{"_type", "_" + s.Kind.String(), "_rough", decimal(s.Roughness),
		"_ior", decimals(float64(s.IOR) - 1), "_ri", decimal(s.IOR)}
	if holdsMetal(s.Kind) {
		keys = append(keys, "_metal", decimal(s.Metal))
	}
	if holdsTransparency(s.Kind) {
		keys = append(keys, "_trans", decimal(s.Transparency), "_alpha", decimal(s.Transparency))
	}
	if s.Kind == world.Emit {
		keys = append(keys, "_emit", decimal(s.Emission/float32(int(2)<<s.Flux)), "_flux", strconv.Itoa(int(s.Flux)))
	}
	keys = append(keys, interiorKeys(s.Interior)...)
	if LookOf(s) != LookOf(m) && Storable(m) {
		exact := fmt.Sprint(uint8(m.Kind), m.Roughness, m.Metal, m.Emission, m.Transparency, m.IOR)
		if i := m.Interior.Clamped(); i.Kind != world.NoInterior {
			exact += fmt.Sprint(" ", uint8(i.Kind), i.Density, i.Forward)
		}
		keys = append(keys, exactKey, exact)
	}
	if name := cleanName([]byte(m.Name)); name != "" && !IsDefaultName(name) {
		keys = append(keys, OwnNameKey, name)
	}
	var traits []string
	for bit, name := range world.TraitNames {
		if m.Traits>>bit&1 != 0 {
			traits = append(traits, name)
		}
	}
	if traits != nil {
		keys = append(keys, traitsKey, strings.Join(traits, " "))
	}
	if m.Block != "" {
		keys = append(keys, blockKey, m.Block)
	}
	if s := m.Sound; s.Own {
		keys = append(keys, soundKey, fmt.Sprint(s.Absorption[0], s.Absorption[1], s.Absorption[2], s.Scattering[0], s.Scattering[1], s.Scattering[2]))
	}
	return pairs(keys...)
}

// IsDefaultName is true of a name that only repeats an index, and so must not follow a material to another.
func IsDefaultName(name string) bool {
	return strings.HasPrefix(name, "Palette ") && slices.ContainsFunc(defaultPalette[:], func(m world.Material) bool { return m.Name == name })
}
