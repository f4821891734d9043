package blocks

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"karst/vox/internal/slots"
	"karst/world"
)

// A class is what a block must share with a material to stand for it at all.
type class uint8

const (
	opaque class = iota
	seeThrough
	glowing
	wet
)

func classOf(m world.Material) class {
	const faint, cloudy = 0.5, 0.2 // emission and transparency that a block would overstate
	switch {
	case m.Traits&world.Water != 0:
		return wet
	case m.Glows() && m.Emission < 2*faint && m.MadeOf() == world.OfGlass: // as a stained window is made to look lit
		return seeThrough
	case m.Glows() && m.Emission >= faint:
		return glowing
	case m.Transparency >= cloudy:
		return seeThrough
	}
	return opaque
}

// steady has the whole blocks that stay as they are put, by the first version that has them: none falls, melts, burns
// others, weathers, dies or spreads. Coarse dirt stands for dirt, which grass would grow over.
var steady = map[int32]string{
	Version113: `stone cobblestone mossy_cobblestone granite diorite andesite sandstone red_sandstone netherrack end_stone obsidian coal_block bone_block[axis=y]
		prismarine dark_prismarine smooth_stone stone_bricks mossy_stone_bricks bricks nether_bricks red_nether_bricks end_stone_bricks purpur_block terracotta
		quartz_block lapis_block packed_ice coarse_dirt clay snow_block grass_block[snowy=false] hay_block[axis=y] iron_block gold_block
		glass water[level=0] glowstone sea_lantern`,
	version116: `blackstone polished_blackstone_bricks soul_soil netherite_block shroomlight crying_obsidian crimson_planks warped_planks`,
	version117: `deepslate[axis=y] deepslate_bricks deepslate_tiles tuff calcite dripstone_block smooth_basalt amethyst_block moss_block tinted_glass
		waxed_copper_block waxed_exposed_copper waxed_weathered_copper waxed_oxidized_copper azalea_leaves`,
	version119: `mud_bricks packed_mud mangrove_planks ochre_froglight[axis=y] verdant_froglight[axis=y] pearlescent_froglight[axis=y]`,
	version120: `cherry_planks cherry_leaves bamboo_planks`,
}

// A candidate is a block that a material may become.
type candidate struct {
	Rule
	since  int32
	colour [3]float64 // in Oklab
}

func candidateOf(s State, since int32) candidate {
	rule := RuleOf(s)
	return candidate{rule, since, oklab(rule.Material)}
}

func oklab(m world.Material) [3]float64 {
	l, a, b := slots.Oklab(m)
	return [3]float64{l, a, b}
}

var candidates = sync.OnceValue(func() (all []candidate) {
	lists := maps.Clone(steady)
	for _, dye := range slices.Sorted(maps.Keys(dyes)) {
		lists[Version113] += strings.ReplaceAll(" *_concrete *_terracotta *_wool *_stained_glass", "*", dye)
	}
	for _, wood := range []string{"oak", "spruce", "birch", "jungle", "acacia", "dark_oak"} {
		lists[Version113] += strings.ReplaceAll(" *_planks *_wood[axis=y] *_leaves", "*", wood)
	}
	for _, since := range slices.Sorted(maps.Keys(lists)) {
		for text := range strings.FieldsSeq(lists[since]) {
			s, _ := Typed(text) // a test reads them all
			if s.Properties["persistent"] != "" {
				s.Properties["distance"] = "1"
			}
			all = append(all, candidateOf(s, since))
		}
	}
	return all
})

// What a block costs beside its distance in Oklab, in which black to white is 1.
const (
	otherClass     = 10
	otherSubstance = 0.06
	otherKind      = 0.08 // leaves for what is none or the reverse, and so with grass and metal
	patterned      = 0.03 // anything but concrete and terracotta, for a colour that is made of nothing in particular
	// hueWeight makes a wrong hue cost more than a wrong lightness, which the game's own shading hides.
	hueWeight = 1.6
)

func (c *candidate) cost(m world.Material, colour [3]float64, substance world.Substance) float64 {
	own := &c.Material
	cost := math.Hypot(colour[0]-c.colour[0], hueWeight*math.Hypot(colour[1]-c.colour[1], colour[2]-c.colour[2]))
	if classOf(*own) != classOf(m) {
		cost += otherClass
	}
	switch {
	case classOf(m) != opaque:
		return cost
	case substance == world.Automatic:
		if own.Substance != world.OfConcrete && !strings.HasSuffix(own.Block, "terracotta") {
			cost += patterned
		}
	case own.Substance != substance:
		cost += otherSubstance
	}
	if (own.Traits^m.Traits)&(world.Leaves|world.Grass) != 0 || own.Metal > 0 != (m.Metal > 0) && substance != own.Substance {
		cost += otherKind
	}
	if own.Traits&world.Grass != 0 && m.Traits&world.Grass == 0 { // under another block it would turn to dirt
		cost += otherClass
	}
	return cost
}

// substanceOf returns the nearest that blocks have to a material's, or Automatic if nothing says what it is made of.
func substanceOf(m world.Material) world.Substance {
	switch s := m.MadeOf(); {
	case m.Substance == world.Automatic && m.Unnamed() && m.Traits&(world.Grass|world.Leaves) == 0 && m.Metal == 0:
		return world.Automatic
	case s == world.OfPlaster, s == world.OfPlastic, s == world.Unphysical, s == world.OfGlass:
		return world.Automatic
	case s == world.OfHeavyMetal, s == world.OfHardMetal:
		return world.OfWeakMetal
	case s == world.OfHardMasonry:
		return world.OfBrick
	default:
		return s
	}
}

func nearest(m world.Material, among []candidate, version int32) string {
	best, least, colour, substance := &among[0], math.Inf(1), oklab(m), substanceOf(m)
	for i := range among {
		if cost := among[i].cost(m, colour, substance); cost < least && among[i].since <= max(version, Version113) {
			best, least = &among[i], cost
		}
	}
	return best.Material.Block
}

// Match returns the block that is most like a material, of those that a data version has and that stay as they are put.
func Match(m world.Material, version int32) string {
	state := nearest(m, candidates(), version)
	if version >= version119 && strings.Contains(state, "persistent") {
		return strings.TrimSuffix(state, "]") + ",waterlogged=false]"
	}
	return state
}

// Offered returns blocks to choose from, as materials: those that [Match] takes, the most alike first,
// and then the rest that the rules name. Every word of a query begins a word of their names.
func Offered(m world.Material, query string) []world.Material {
	all, colour, substance := slices.Clone(candidates()), oklab(m), substanceOf(m)
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Compare(a.cost(m, colour, substance), b.cost(m, colour, substance))
	})
	var offered []world.Material
	seen, wanted := map[string]bool{}, strings.Fields(strings.ReplaceAll(strings.ToLower(query), "_", " "))
	for _, c := range slices.Concat(all, unsteady()) {
		id := IDOf(c.Material.Block)
		if !seen[id] && !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains("_"+Short(id), "_"+word) }) {
			offered, seen[id] = append(offered, c.Material), true
		}
	}
	return offered
}

// unsteady has the common whole blocks that [Match] never takes.
var unsteady = sync.OnceValue(func() (all []candidate) {
	for text := range strings.FieldsSeq(`dirt sand red_sand gravel ice blue_ice mud podzol mycelium lava magma_block copper_block diamond_block emerald_block
		redstone_block polished_andesite polished_diorite polished_granite cobbled_deepslate polished_deepslate smooth_sandstone cut_sandstone basalt
		oak_log spruce_log birch_log jungle_log acacia_log dark_oak_log coal_ore iron_ore gold_ore diamond_ore bookshelf bedrock barrier`) {
		all = append(all, candidateOf(State{Namespace: vanilla, Name: text}, 0))
	}
	return all
})
