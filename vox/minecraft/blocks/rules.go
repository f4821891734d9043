package blocks

import (
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"karst/world"
)

// A finish is all of a material but its colour and its light.
type finish uint8

const (
	rock finish = iota
	polished
	masonry
	concrete
	soil
	topsoil // it is known by its top
	turf
	timber
	door
	soft
	leaves
	plant
	fitting // too small or thin to stop anybody
	metal
	darkMetal
	lampCase
	molten
	glass
	stained
	liquid
	invisible
)

var finishes = [...]world.Material{
	rock:      {Roughness: 0.9, Substance: world.OfRock},
	polished:  {Roughness: 0.4, Substance: world.OfHardMasonry},
	masonry:   {Roughness: 0.85, Substance: world.OfBrick},
	concrete:  {Roughness: 0.7, Substance: world.OfConcrete},
	soil:      {Roughness: 1, Substance: world.OfDirt},
	topsoil:   {Roughness: 1, Substance: world.OfDirt},
	turf:      {Roughness: 1, Substance: world.OfGrass, Traits: world.Grass},
	timber:    {Roughness: 0.75, Substance: world.OfWood},
	door:      {Roughness: 0.75, Substance: world.OfWood, Traits: world.Passable},
	soft:      {Roughness: 1, Substance: world.OfGrass},
	leaves:    {Roughness: 0.8, Substance: world.OfGrass, Traits: world.Leaves | world.Solid},
	plant:     {Roughness: 0.9, Substance: world.OfGrass, Traits: world.Leaves},
	fitting:   {Roughness: 0.85, Substance: world.Unphysical, Traits: world.Passable},
	metal:     {Kind: world.Metal, Roughness: 0.45, Metal: 0.6, Substance: world.OfWeakMetal},
	darkMetal: {Kind: world.Metal, Roughness: 0.55, Metal: 0.4, Substance: world.OfHardMetal},
	lampCase:  {Roughness: 0.5, Substance: world.OfGlass},
	molten:    {Roughness: 0.6, Substance: world.Unphysical, Traits: world.Passable},
	glass:     {Kind: world.Glass, Transparency: 0.95, IOR: blockGlassIOR, Substance: world.OfGlass},
	stained:   {Kind: world.Glass, Transparency: 0.75, IOR: blockGlassIOR, Substance: world.OfGlass},
	liquid:    {Kind: world.Glass, Transparency: 1, IOR: 1.33, Substance: world.Unphysical, Traits: world.Water},
	invisible: {Kind: world.Glass, Transparency: 1, IOR: 1, Substance: world.Unphysical, Traits: world.Passable},
}

// blockGlassIOR is low because a window is a whole block thick, and real glass would bend the view through it out of shape.
const blockGlassIOR = 1.1

var looks = func() map[string]look {
	all := map[string]look{}
	for f, text := range named {
		for pair := range slices.Chunk(strings.Fields(text), 2) {
			colour, _ := strconv.ParseUint(pair[1], 16, 32) // a test reads them all
			all[pair[0]] = look{uint32(colour), f}
		}
	}
	for dye, c := range dyes {
		for name, l := range map[string]look{
			"wool": {c[0], soft}, "bed": {c[0], soft}, "carpet": {c[0], fitting}, "banner": {c[0], fitting}, "candle": {c[0], fitting},
			"candle_cake": all["cake"], "shulker_box": {c[0], concrete}, "concrete": {c[1], concrete}, "concrete_powder": {mix(c[0], 0xd8d4c8, 0.12), soil},
			"terracotta": {c[2], masonry}, "glazed_terracotta": {mix(c[0], 0xb0b0a8, 0.25), polished}, "stained_glass": {mix(c[0], 0xffffff, 0.15), stained},
		} {
			all[dye+"_"+name] = l
		}
	}
	for wood, c := range woods {
		all[wood+"_planks"] = look{c[0], timber}
		for _, trunk := range trunksOf(wood) {
			all[wood+trunk], all["stripped_"+wood+trunk] = look{c[1], timber}, look{c[2], timber}
		}
		if l, grows := all[wood+"_leaves"]; grows {
			all[wood+"_sapling"] = look{l.colour, plant}
		}
	}
	for ore, fleck := range ores {
		for prefix, host := range map[string]string{"": "stone", "deepslate_": "deepslate", "nether_": "netherrack"} {
			all[prefix+ore+"_ore"] = look{mix(all[host].colour, fleck, 0.22), rock}
		}
	}
	for coral, c := range corals {
		for name, f := range map[string]finish{"_coral_block": rock, "_coral": plant, "_coral_fan": plant} {
			all[coral+name], all["dead_"+coral+name] = look{c, f}, look{0x837c78, f}
		}
	}
	for patina, c := range patinas {
		for _, name := range []string{"copper", "cut_copper", "chiseled_copper", "copper_grate", "copper_bulb", "copper_bars", "copper_chain", "copper_chest",
			"copper_lantern", "copper_golem_statue", "lightning_rod"} {
			all[strings.TrimPrefix(patina+"_"+name, "_")] = look{c, metal}
		}
	}
	for name, l := range lamps {
		if _, dark := all[name]; !dark {
			all[name] = l.look
		}
	}
	maps.Copy(all, unlit)
	return all
}()

func trunksOf(wood string) []string {
	switch wood {
	case "crimson", "warped":
		return []string{"_stem", "_hyphae"}
	case "bamboo":
		return nil
	}
	return []string{"_log", "_wood"}
}

func channels(c uint32) [3]uint8 { return [3]uint8{uint8(c >> 16), uint8(c >> 8), uint8(c)} }

// mix goes a share of the way from one colour to another.
func mix(from, to uint32, share float32) (c uint32) {
	for i, a := range channels(from) {
		c = c<<8 | uint32(float32(a)+share*(float32(channels(to)[i])-float32(a))+0.5)
	}
	return c
}

// shapes are the endings of blocks that are cut from another, the longer first. Those that nobody is stopped by have a finish.
var shapes = []struct {
	ending string
	finish finish
}{
	{"_stairs", 0}, {"_slab", 0}, {"_wall", 0}, {"_fence_gate", door}, {"_fence", 0}, {"_pane", 0}, {"_trapdoor", 0}, {"_door", door}, {"_shelf", 0},
	{"_pressure_plate", fitting}, {"_button", fitting}, {"_hanging_sign", fitting}, {"_sign", fitting}, {"_carpet", fitting},
}

// treatments are the beginnings that change a block's look little.
var treatments = []string{"waxed_", "infested_", "cracked_", "chiseled_", "polished_", "smooth_", "cut_", "potted_"}

// Sources returns the names that a block may take its look from, its own first: oak_stairs leads to oak_planks.
func Sources(name string) []string {
	name = strings.Replace(strings.TrimPrefix(name, "wall_"), "_wall_", "_", 1)
	sources := []string{name, strings.TrimSuffix(name, "_block")}
	for _, s := range shapes {
		if base, cut := strings.CutSuffix(name, s.ending); cut {
			sources = append(sources, base+"_planks", base+"s", base, base+"_block")
			break
		}
	}
	for _, t := range treatments {
		if rest, cut := strings.CutPrefix(name, t); cut {
			if t == "potted_" {
				sources = append(sources, rest, strings.TrimSuffix(rest, "_bush"))
			} else {
				sources = append(sources, Sources(rest)...)
			}
		}
	}
	return sources
}

// lookOf finds a block's family. source is the name by which it did.
func lookOf(name string) (l look, source string, found bool) {
	for _, source = range Sources(name) {
		if l, found = looks[source]; !found {
			continue
		}
		for _, s := range shapes {
			if s.finish != 0 && strings.HasSuffix(name, s.ending) && (s.finish != door || l.finish == timber) {
				l.finish = s.finish
			}
		}
		return l, source, true
	}
	return l, "", false
}

// guess goes by the longest run of a name's words that is a block, and of those the last: "weathered_oak_beam" is of oak.
func guess(name string) (l look, source string) {
	const most = 8 // words
	all := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '/' })
	all = all[max(len(all)-most, 0):]
	for n := len(all); n > 0; n-- {
		for from := len(all) - n; from >= 0; from-- {
			run := strings.Join(all[from:from+n], "_")
			for _, tried := range []string{run, run + "s", run + "_planks", run + "_concrete"} {
				if l, source, found := lookOf(tried); found && l.finish != invisible {
					return l, source
				}
			}
		}
	}
	// A grey with a cast of its own, so that two unknown blocks can be told apart.
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return look{mix(0x8c8c8c, hash.Sum32(), 0.2), rock}, ""
}

// A Rule is what Karst's own rules make of a state.
type Rule struct {
	Material world.Material
	Known    bool // the block is one of the game's that the rules have, and not a guess from its name
	ByTop    bool // it is ground, whose top is what shows
}

// RuleOf returns the material of a state that is not air.
func RuleOf(s State) Rule {
	l, source, found := lookOf(s.Name)
	if !found {
		l, source = guess(s.Name)
	}
	switch age, _ := strconv.Atoi(s.Properties["age"]); {
	case s.Properties["snowy"] == "true":
		l = look{looks["snow_block"].colour, soil}
	case s.Name == "wheat" && s.Properties["age"] != "":
		l.colour = mix(0x3c8c20, l.colour, float32(min(max(age, 0), 7))/7)
	case s.Name == "farmland" && s.Properties["moisture"] == "7":
		l.colour = 0x522d10
	case s.Name == "redstone_wire" && s.Properties["power"] != "0" && s.Properties["power"] != "":
		l.colour = 0xe01808
	}
	light, shines := lampOf(source, s)
	if shines {
		l = light.look
	}
	m := finishes[l.finish]
	m.Name, m.Block, m.Colour, m.Traits = s.Title(), s.String(), channels(l.colour), m.Traits|world.Blocky
	if m.IOR == 0 {
		m.IOR = world.Plain("", 0, 0, 0).IOR
	}
	if shines {
		m.Kind, m.Metal, m.Emission = world.Emit, 0, Emission(light.level)
	}
	switch {
	case s.Name == "barrier":
		m.Traits &^= world.Passable
	case l.finish == liquid:
		m.Traits &^= world.Blocky
	}
	return Rule{m, found && s.Namespace == vanilla, l.finish == turf || l.finish == topsoil}
}

func lampOf(source string, s State) (l lamp, shines bool) {
	l, shines = lamps[source]
	for _, family := range []string{"candle", "candle_cake", "copper_bulb", "copper_lantern"} {
		if strings.HasSuffix(source, "_"+family) {
			l, shines = lamps[family], true
		}
	}
	lit := s.Properties["lit"] + s.Properties["berries"]
	return l, shines && (lit == "true" || lit == "" && !l.switched)
}

// Emission returns that of a block with one of the game's levels of light. The brightest lights a room, and keeps its colour by day.
func Emission(level float32) float32 {
	const brightest = 4
	share := min(level/15, 1)
	return brightest * share * share
}
