package blocks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"karst/world"
)

func rule(text string) Rule {
	s, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return RuleOf(s)
}

func TestTheListsAreWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for _, text := range named {
		for pair := range slices.Chunk(strings.Fields(text), 2) {
			if seen[pair[0]] || !regexp.MustCompile(`^[a-z_]+ [0-9a-f]{6}$`).MatchString(strings.Join(pair, " ")) {
				t.Errorf("%q is listed twice, or is no name and colour", pair)
			}
			seen[pair[0]] = true
		}
	}
	for _, c := range slices.Concat(candidates(), unsteady()) {
		if !c.Known {
			t.Errorf("the rules lack %s", c.Material.Block)
		}
	}
}

func TestFamilies(t *testing.T) {
	for want, states := range map[string]string{
		"wet":     "water[level=3] bubble_column",
		"leaves":  "oak_leaves cherry_leaves poppy potted_fern spruce_sapling mod:maple_leaves",
		"glows":   "torch wall_torch soul_wall_torch lava lantern glowstone furnace[lit=true] red_candle[lit=true] waxed_exposed_copper_bulb[lit=true] cave_vines[berries=true] campfire",
		"clear":   "glass glass_pane red_stained_glass_pane ice barrier mod:framed_glass",
		"wood":    "oak_stairs stripped_cherry_log warped_stem crimson_slab bamboo_mosaic_stairs chest campfire[lit=false] mod:maple_planks",
		"rock":    "stone deepslate_gold_ore cobblestone_wall smooth_red_sandstone_slab",
		"brick":   "brick_stairs cracked_deepslate_tiles furnace[lit=false] furnace",
		"glass":   "redstone_lamp[lit=false]",
		"dirt":    "sand lime_concrete_powder",
		"nothing": "oak_wall_hanging_sign red_wall_banner stone_button red_candle[lit=false] redstone_torch[lit=false]",
	} {
		for state := range strings.FieldsSeq(states) {
			r := rule(state)
			m, got := r.Material, strings.Replace(r.Material.MadeOf().String(), "unphysical", "nothing", 1)
			switch {
			case m.Liquid():
				got = "wet"
			case m.Glows():
				got = "glows"
			case m.Traits&world.Leaves != 0:
				got = "leaves"
			case m.Transparency > 0:
				got = "clear"
			}
			if got != want || r.Known == strings.HasPrefix(state, "mod:") {
				t.Errorf("%s is %s, not %s, and whether it is known is %v", state, got, want, r.Known)
			}
		}
	}
	if stairs, planks := rule("dark_oak_stairs").Material, rule("dark_oak_planks").Material; stairs.Colour != planks.Colour || stairs.Name != "Dark oak stairs" {
		t.Errorf("the stairs are %+v", stairs)
	}
}

func TestMatching(t *testing.T) {
	clear := func(m world.Material) world.Material { m.Transparency = 0.9; return m }
	for want, m := range map[string]world.Material{
		"stone":                    world.Plain("Grey rock", 125, 125, 125),
		"light_gray_concrete":      world.Plain("", 125, 125, 118),
		"oak_planks":               world.Plain("Floor boards", 165, 130, 80),
		"sandstone":                world.Plain("Sand", 219, 207, 163),
		"red_concrete":             world.Plain("", 150, 30, 30),
		"blue_stained_glass":       clear(world.Plain("", 70, 80, 180)),
		"glass":                    clear(world.Plain("", 255, 255, 255)),
		"water[level=0]":           clear(world.Plain("", 90, 170, 180)).With(world.Water),
		"glowstone":                world.Glowing("Lamp", 255, 200, 120, 9),
		"grass_block[snowy=false]": world.Plain("Turf", 96, 140, 60).With(world.Grass),
		"spruce_leaves[distance=1,persistent=true,waterlogged=false]": world.Plain("Needles", 44, 82, 48).With(world.Leaves),
	} {
		if got := Short(Match(m, DefaultVersion)); got != want {
			t.Errorf("%q %x becomes %s, not %s", m.Name, m.Colour, got, want)
		}
	}
	if m := world.Plain("Rock", 80, 80, 84); !strings.Contains(Match(m, version117), "deepslate") || strings.Contains(Match(m, version116), "deepslate") {
		t.Error("deepslate came with 1.17")
	}
}

func TestNoMatchFallsOrDecays(t *testing.T) {
	unstable := regexp.MustCompile(`:(red_)?sand$|gravel|powder|anvil|:ice$|coral|lava|fire|tnt|:snow$|:(exposed_|weathered_)?copper|:dirt$|cactus`)
	for _, c := range candidates() {
		if b := c.Material.Block; unstable.MatchString(b) || strings.Contains(b, "leaves") != strings.Contains(b, "persistent=true") {
			t.Errorf("%s does not stay", b)
		}
	}
}

func TestATableAsPeopleTypeIt(t *testing.T) {
	table, err := ParseTable([]byte("\ufeff" + `"Old  Limestone" = " Smooth Stone "` + "\r\n" + `[Materials]
"#C82828" = "minecraft:RED_WOOL"
"oak_log[ axis = y ]" = "birch_log[axis=y]"
"minecraft:oak_log" = "stone"
"*" = "clay"
[substances]
wood = ["dark_oak_planks", "birch_planks"]`))
	if err != nil {
		t.Fatal(err)
	}
	for want, m := range map[string]world.Material{
		"smooth_stone": world.Plain("old limestone", 1, 2, 3), "red_wool": world.Plain("", 200, 40, 40), "clay": world.Plain("Other", 1, 2, 3),
		"birch_log[axis=y]": rule("oak_log[axis=y]").Material, "stone": rule("oak_log[axis=x]").Material, "": rule("chest").Material,
		"birch_planks": world.Plain("Beam", 200, 180, 130), "dark_oak_planks": world.Plain("Beam", 60, 40, 20),
	} {
		if got := Short(table.Choose(m)); got != want {
			t.Errorf("%+v becomes %q, not %q", m, got, want)
		}
	}
	for text, want := range map[string]string{
		"a = 'x'\nA = 'y'": "line 2: \"A\" is already set on line 1", "[block]": "no part", "a = 35": "a number", "a = '35:14'": "a number", "a = []": "needs a block",
		"a = 'x[y'": "no block state", "a = ''": "no block state", "a = stone": "straight quotes", "[substances]\nwod = 'x'": "no substance", "a.b = 'x'": "in quotes",
	} {
		if _, err := ParseTable([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestAWrittenTableMakesTheSameChoices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var choices []Choice
		name := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "*", "Rock", "rock", "a.b", `a "b" \n`, "Oak log", "materials"}))
		for i := range rapid.IntRange(1, 8).Draw(t, "materials") {
			m := world.Plain(name.Draw(t, "name"), uint8(i), 0, 0)
			if rapid.Bool().Draw(t, "imported") {
				m = rule(fmt.Sprintf("oak_log[n=%d]", i)).Material
			}
			choices = append(choices, Choice{Material: m, Block: rapid.SampledFrom(candidates()).Draw(t, "block").Material.Block})
		}
		table, err := ParseTable([]byte(Text(choices)))
		for _, c := range choices {
			if got := table.Choose(c.Material); got != c.Block {
				t.Fatalf("%q becomes %q, not %q, and the error is %v, by\n%s", c.Material.Name, got, c.Block, err, Text(choices))
			}
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add("[materials]\n'a' = ['stone', 'waxed_cut_copper_slab[type=top]']\n'*' = 'Oak Leaves'\n[substances]\nrock = 'mod:a/b'")
	f.Fuzz(func(t *testing.T, text string) {
		table, _ := ParseTable([]byte(text))
		if block := table.Choose(world.Plain("a", 1, 2, 3)); block != "" {
			if s, err := Parse(block); err != nil || s.String() != block {
				t.Fatalf("it chooses %q, which reads as %v: %v", block, s, err)
			}
		}
	})
}
