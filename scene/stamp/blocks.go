package stamp

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"karst/world"
)

// A BlockTurner turns Minecraft's block states with the voxels that stand for them, so that turned stairs face the new way.
// Each state is a material, so it may add to a table.
type BlockTurner struct {
	Materials world.Materials
	turned    map[turnedModel]*world.Prefab
}

type turnedModel struct {
	model *world.Prefab
	by    Matrix
}

// HasStates reports whether any material has a block state that could turn.
func HasStates(table world.Materials) bool {
	return slices.ContainsFunc(table, func(m world.Material) bool { return strings.HasSuffix(m.Block, "]") })
}

// Turn returns the placement with a model whose states suit the nearest quarter turns to its pose. That is its own model if they all do.
func (t *BlockTurner) Turn(p world.Placement) (world.Placement, error) {
	key := turnedModel{p.Prefab, Orientation(p).squared()}
	if p.Prefab == nil || key.by == Rotation([3]float64{}) || !HasStates(t.Materials) {
		return p, nil
	}
	if t.turned[key] == nil {
		wanted, model := slices.Clone(t.Materials), *p.Prefab
		for id := range wanted {
			wanted[id].Block = turnedState(wanted[id].Block, key.by)
		}
		voxels, table, err := model.Voxels.Recoloured(wanted, t.Materials)
		if err != nil {
			return p, err
		}
		if t.turned == nil {
			t.turned = map[turnedModel]*world.Prefab{}
		}
		if t.turned[key] = p.Prefab; voxels != model.Voxels {
			model.Voxels, t.Materials, t.turned[key] = voxels, table, &model
		}
	}
	p.Prefab = t.turned[key]
	return p, nil
}

// squared returns the nearest orientation that takes axes to axes.
func (m Matrix) squared() (square Matrix) {
	var rowTaken, colTaken [3]bool
	for range 3 {
		bestRow, bestCol := -1, 0
		for i := range 9 {
			// The margin has a turn of 45 degrees go the same way on every machine.
			if row, col := i/3, i%3; !rowTaken[row] && !colTaken[col] && (bestRow < 0 || math.Abs(m[row][col]) > math.Abs(m[bestRow][bestCol])+1e-9) {
				bestRow, bestCol = row, col
			}
		}
		rowTaken[bestRow], colTaken[bestCol], square[bestRow][bestCol] = true, true, math.Copysign(1, m[bestRow][bestCol])
	}
	return square
}

// sides are the game's names for +X, -X, +Y, -Y, +Z and -Z.
var sides = []string{"east", "west", "north", "south", "up", "down"}

// side returns where a square orientation takes one of the sides. Any other word stays as it is.
func (m Matrix) side(name string) string {
	i := slices.Index(sides, name)
	for row := 0; i >= 0 && row < 3; row++ {
		if m[row][i/2] > 0 {
			return sides[2*row+i%2]
		} else if m[row][i/2] < 0 {
			return sides[2*row+1-i%2]
		}
	}
	return name
}

func isLevel(side string) bool { return side != "up" && side != "down" }

// anyWay has the endings of the blocks that can face up and down.
var anyWay = []string{"piston", "piston_head", "dispenser", "dropper", "observer", "barrel", "_rod", "shulker_box", "command_block", "amethyst_cluster", "amethyst_bud"}

// The words of a value that trade places in a mirror, and upside down.
var (
	mirrored   = strings.NewReplacer("left", "right", "right", "left")
	upsideDown = strings.NewReplacer("top", "bottom", "bottom", "top", "upper", "lower", "lower", "upper", "floor", "ceiling", "ceiling", "floor")
)

// turnedState returns a state, which is spelt as in "minecraft:oak_log[axis=y]", after a square orientation.
// What the game has no state for, such as stairs on their side, stays as it was.
func turnedState(state string, m Matrix) string {
	id, list, has := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	if !has {
		return state
	}
	upright, sixSided := m[2][2] != 0, strings.Contains(list, "up=") && strings.Contains(list, "down=")
	var pairs [][2]string
	for pair := range strings.SplitSeq(list, ",") {
		key, value, _ := strings.Cut(pair, "=")
		switch to := m.side(value); {
		case key == "axis" && len(value) == 1 && strings.Contains("xzy", value) && (upright || !strings.HasSuffix(id, "_portal")):
			value = string("xzy"[slices.Index(sides, m.side(sides[2*strings.Index("xzy", value)]))/2])
		case key == "facing" && strings.HasSuffix(id, "hopper") && to == "up":
		case key == "facing" && (isLevel(to) || !isLevel(value) || slices.ContainsFunc(anyWay, func(end string) bool { return strings.HasSuffix(id, end) })):
			value = to
		case slices.Contains(sides, key) && (sixSided || upright && isLevel(key)):
			key = m.side(key)
		case upright:
			value = uprightValue(key, value, m)
		}
		pairs = append(pairs, [2]string{key, value})
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return cmp.Compare(a[0], b[0]) })
	var texts []string
	for _, pair := range pairs {
		texts = append(texts, pair[0]+"="+pair[1])
	}
	return id + "[" + strings.Join(texts, ",") + "]"
}

// uprightValue turns a property that has a meaning only while Z stays the upright.
func uprightValue(key, value string, m Matrix) string {
	isMirror := m[0][0]*m[1][1]-m[0][1]*m[1][0] < 0
	if n, err := strconv.Atoi(value); key == "rotation" && err == nil {
		// Sixteenths of a turn, clockwise from the south.
		if isMirror {
			n = -n
		}
		return strconv.Itoa((4*slices.Index([]string{"south", "west", "north", "east"}, m.side("south")) + n) & 15)
	}
	if !slices.Contains([]string{"shape", "hinge", "type", "half", "face", "orientation", "vertical_direction"}, key) {
		return value
	}
	words := strings.Split(value, "_")
	for i, word := range words {
		if words[i] = m.side(word); key == "orientation" && i == 1 && word == "up" && isLevel(words[0]) {
			words[i] = word // a block that faces sideways always has its top up
		}
	}
	// A rail names north or south before east or west, and a straight one has one name.
	if order := []string{"north", "south", "east", "west"}; key == "shape" && len(words) == 2 && slices.Contains(order, words[0]) {
		slices.SortFunc(words, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	}
	if value = strings.Join(words, "_"); isMirror {
		value = mirrored.Replace(value)
	}
	if m[2][2] < 0 {
		value = upsideDown.Replace(value)
	}
	return value
}
