package lang

import (
	"go.starlark.net/starlark"

	"karst/tools/brush"
	"karst/world"
)

var caveOpNames = []string{"dripstone", "flowstone", "strata", "rubble", "weather"}

// caveStroke drags one of the cave's brushes.
func caveStroke(c *call) starlark.Value {
	b := brush.Default(brush.CaveOps()[c.arg("op").oneOf(caveOpNames...)])
	b.Radius, b.Seed = c.arg("radius").rounded(brush.MinRadius, brush.MaxRadius), uint32(c.seed(brushFork))
	b.Strength = c.arg("strength").float(0, 1)
	if given := c.arg("settings"); given.given() {
		settings, ok := given.value.(*starlark.Dict)
		if !ok {
			given.must("a dict")
		}
		for _, pair := range settings.Items() {
			text, isText := starlark.AsString(pair[1])
			if !isText {
				text = pair[1].String()
			}
			c.check(brush.CaveSettings(b.Op).Set(&b.Cave, argument{c, "each key", pair[0]}.text(), text))
		}
	}
	var err error
	switch given := c.arg("materials"); {
	case !given.given():
		c.Materials, b.Cave.Beds, err = brush.OwnBeds(b.Op, c.Materials)
		c.check(err)
	case b.Op == brush.Weather:
		c.failf("weather only removes, and takes no materials")
	case b.Op == brush.Strata:
		b.Cave.Beds = each(given, 1, argument.bed)
	default:
		for _, id := range given.materials() {
			b.Cave.Beds = append(b.Cave.Beds, brush.Bed{Material: id})
		}
	}
	return c.drag(b)
}

func (a argument) bed() brush.Bed {
	if !a.listed() || starlark.Len(a.value) != 3 {
		a.must("(material, thickness, hard)")
	}
	parts := each(a, 3, func(a argument) argument { return a })
	return brush.Bed{Material: parts[0].material(), Thickness: parts[1].rounded(1, brush.MaxBedThickness), Hard: parts[2].flag()}
}

// caveWork returns what a stroke of one of them costs beyond any brush, as they look at single voxels.
func caveWork(b brush.Brush, length int) int {
	reach := b.Radius + world.BrickSize
	switch b.Op {
	case brush.Strata:
		return length * reach * reach / 2
	case brush.Flowstone:
		reach += b.Cave.Run + b.Cave.Lobes
	case brush.Rubble:
		reach += b.Cave.Largest
	case brush.Weather:
		reach += b.Cave.Width
	}
	return length / max(b.Radius/2, 2) * reach * reach * 30
}
