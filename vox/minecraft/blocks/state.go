// Package blocks knows Minecraft's blocks: how a state is spelt, what one looks like by Karst's own rules,
// which block stands best for a material, and the table in which a user says otherwise. It holds nothing of the game's.
package blocks

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"karst/world"
)

// Air is the state of an empty place.
const Air = "minecraft:air"

const vanilla = "minecraft"

// A State is a block and its properties.
type State struct {
	Namespace, Name string
	Properties      map[string]string
}

var (
	identifier = regexp.MustCompile(`^(?:([\w.-]+):)?([\w./-]+)(?:\[([^\[\]]*)\])?$`)
	assignment = regexp.MustCompile(`^([\w.:-]+)=([\w.:+-]+)$`)
	padding    = regexp.MustCompile(`\s*([\[\],=:])\s*`)
)

// Parse reads a state as a file has it: "minecraft:oak_log[axis=y]". The namespace may be left out.
func Parse(text string) (State, error) {
	parts := identifier.FindStringSubmatch(text)
	if parts == nil || len(vanilla)+1+len(text) > world.MaxBlockBytes {
		return State{}, fmt.Errorf("%.60q is no block state; one is written as stone or as minecraft:oak_log[axis=y]", text)
	}
	s := State{Namespace: parts[1], Name: parts[2], Properties: map[string]string{}}
	if s.Namespace == "" {
		s.Namespace = vanilla
	}
	for property := range strings.FieldsFuncSeq(parts[3], func(r rune) bool { return r == ',' }) {
		pair := assignment.FindStringSubmatch(property)
		if pair == nil {
			return State{}, fmt.Errorf("in %.60q, %.30q is no property; one is written as axis=y", text, property)
		}
		s.Properties[pair[1]] = pair[2]
	}
	return s, nil
}

// Typed reads a state as a person writes it, as in "Oak Planks". Leaves are kept from decaying unless the text says otherwise.
func Typed(text string) (State, error) {
	text = padding.ReplaceAllString(strings.Join(strings.Fields(strings.ToLower(text)), " "), "$1")
	s, err := Parse(strings.ReplaceAll(text, " ", "_"))
	if err == nil && s.Namespace == vanilla && strings.HasSuffix(s.Name, "_leaves") && s.Properties["persistent"] == "" {
		s.Properties["persistent"] = "true"
	}
	return s, err
}

// ID returns the block without its properties.
func (s State) ID() string { return s.Namespace + ":" + s.Name }

// String has the properties in the order of their names, so one state has one spelling.
func (s State) String() string {
	if len(s.Properties) == 0 {
		return s.ID()
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		pairs = append(pairs, key+"="+s.Properties[key])
	}
	return s.ID() + "[" + strings.Join(pairs, ",") + "]"
}

// Short returns a state or an id without the game's own namespace.
func Short(state string) string { return strings.TrimPrefix(state, vanilla+":") }

// IDOf returns the block of a state that is spelt as [State.String] has it.
func IDOf(state string) string {
	id, _, _ := strings.Cut(state, "[")
	return id
}

// IsAir is true of all the game's kinds of air.
func (s State) IsAir() bool {
	return s.Namespace == vanilla && (s.Name == "air" || s.Name == "cave_air" || s.Name == "void_air")
}

// Title returns the block's name as a material has it: "Oak log".
func (s State) Title() string {
	return strings.ToUpper(s.Name[:1]) + strings.ReplaceAll(s.Name[1:], "_", " ")
}

// entityOf has the endings of the blocks whose block entity has another name than theirs, the longer first.
var entityOf = [][2]string{
	{"hanging_sign", "hanging_sign"}, {"_sign", "sign"}, {"_banner", "banner"}, {"_bed", "bed"}, {"shulker_box", "shulker_box"},
	{"_head", "skull"}, {"_skull", "skull"}, {"campfire", "campfire"}, {"trial_spawner", "trial_spawner"}, {"spawner", "mob_spawner"},
	{"bee_nest", "beehive"}, {"command_block", "command_block"}, {"moving_piston", "piston"}, {"suspicious_sand", "brushable_block"},
	{"suspicious_gravel", "brushable_block"}, {"copper_chest", "chest"}, {"_shelf", "shelf"}, {"golem_statue", "copper_golem_statue"},
}

// EntityID returns the type of a block's entity, which some releases of Litematica leave out.
func EntityID(block string) string {
	for _, pair := range entityOf {
		if strings.HasPrefix(block, vanilla+":") && strings.HasSuffix(block, pair[0]) {
			return vanilla + ":" + pair[1]
		}
	}
	return block
}
