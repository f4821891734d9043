package sculpt

import (
	"slices"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/tools/brush"
	"karst/tools/chart"
	"karst/viewport"
	"karst/world"
)

// The kinds of coat.
const (
	plainCoat = iota
	mixCoat
	gradientCoat
	slopeCoat
)

var coatNames = []string{"One material", "Mix", "Gradient", "Floor, wall, ceiling"}

// coatState is what Add, Paint, Replace and Flood lay down.
type coatState struct {
	adds, paints int // the kinds in use; see coatKind
	mix          []world.MaterialID
	weights      []int // one for each of mix
	stops        []world.MaterialID
	ends         [2]world.Pos
	slanted      bool                // the gradient runs from end to end, and not by height alone
	slopes       [3]world.MaterialID // floor, wall, ceiling
}

const (
	mostListed = 8 // materials in a mix, a gradient or a mask
	fullWeight = 100
)

// coatKind returns the kind of the tool in hand. Adding has its own, as one builds in a plain material between coats of paint.
func (b *brushState) coatKind() *int {
	if b.mode <= voxelMode && b.op <= brush.Erase {
		return &b.coat.adds
	}
	return &b.coat.paints
}

// currentCoat returns a copy of the coat, given the chosen material.
func (b *brushState) currentCoat(globe world.Globe, chosen world.MaterialID) brush.Coat {
	switch c := &b.coat; *b.coatKind() {
	case mixCoat:
		mix := brush.Mix{Clump: b.MixClump}
		for i, id := range c.mix {
			mix.Shares = append(mix.Shares, brush.Share{Material: id, Weight: c.weights[i]})
		}
		return mix
	case gradientCoat:
		g := brush.Gradient{Materials: slices.Clone(c.stops), From: c.ends[0], To: c.ends[1]}
		if !c.slanted {
			g.To = atLayer(globe, g.From, chart.Layer(globe, g.To))
		}
		return g
	case slopeCoat:
		return brush.BySlope{Floor: c.slopes[0], Wall: c.slopes[1], Ceiling: c.slopes[2]}
	}
	return brush.Plain(chosen)
}

// atLayer returns the voxel that is straight above or below another, at a height.
func atLayer(g world.Globe, p world.Pos, layer int32) world.Pos {
	return world.PosAt(g.Up(p.Middle()).Mul(float64(layer) + 0.5 - g.Height(p.Middle())).Add(p.Middle()))
}

// coats reports whether the tool in hand lays down the coat.
func (b *brushState) coats() bool {
	return b.mode == floodMode || b.mode <= voxelMode && b.op.Offers(brush.CoatControl)
}

// shownMaterial returns the material that stands for the coat in the cursor.
func (b *brushState) shownMaterial(chosen world.MaterialID) world.MaterialID {
	switch c := &b.coat; *b.coatKind() {
	case mixCoat:
		return c.mix[slices.Index(c.weights, slices.Max(c.weights))]
	case gradientCoat:
		return c.stops[len(c.stops)/2]
	case slopeCoat:
		return c.slopes[1]
	}
	return chosen
}

// materialAfter returns the material so many on in the world's table, which goes round.
func (e *sculpt) materialAfter(id world.MaterialID, steps int) world.MaterialID {
	return world.MaterialID((int(id)-1+steps)%max(len(e.Doc.World().Materials)-1, 1) + 1)
}

// chooseCoat starts a kind that is new to this world from the chosen material and those after it.
func (e *sculpt) chooseCoat(kind int) {
	c, first := &e.brush.coat, e.Selection.Material
	*e.brush.coatKind() = kind
	switch {
	case kind == mixCoat && c.mix == nil:
		c.mix, c.weights = []world.MaterialID{first, e.materialAfter(first, 1)}, []int{fullWeight * 7 / 10, fullWeight * 3 / 10}
	case kind == gradientCoat && c.stops == nil:
		c.stops, c.ends = []world.MaterialID{first, e.materialAfter(first, 1)}, e.gradientHere()
	case kind == slopeCoat && c.slopes[0] == world.Air:
		c.slopes = [3]world.MaterialID{e.materialAfter(first, 1), first, e.materialAfter(first, 2)}
	}
}

// gradientHere returns the ends of one that goes up from the floor in view.
func (e *sculpt) gradientHere() [2]world.Pos {
	const height = 30 // voxels: about a passage's
	pick, _ := e.Stage.InView()
	g, floor := e.Stage.Globe(), e.floorHere()
	return [2]world.Pos{atLayer(g, pick.Cell, floor), atLayer(g, pick.Cell, floor+height)}
}

func (e *sculpt) gradientKnobs() (ends []knob) {
	c := &e.brush.coat
	if *e.brush.coatKind() != gradientCoat || !e.brush.coats() {
		return nil
	}
	for i, name := range []string{"Gradient's start", "Gradient's end"} {
		material := e.Doc.ShownWorld().Materials.At(c.stops[i*(len(c.stops)-1)])
		ends = append(ends, knob{name, stage.MiddleOf(c.ends[i]), kit.Opaque(material.Colour), func(to viewport.Pick) { c.ends[i] = to.Cell }})
	}
	return ends
}

func (e *sculpt) coatRows() {
	b, c := &e.brush, &e.brush.coat
	if kind := *b.coatKind(); kit.ComboRow("Coat", &kind, coatNames...) {
		e.chooseCoat(kind)
	}
	kit.Tipped("Coat", "What the brush lays down.")
	switch *b.coatKind() {
	case plainCoat:
		e.materialRow("Material", &e.Selection.Material, "")
	case mixCoat:
		c.mix = e.materialList(c.mix, &c.weights, 2)
		e.rows("mix_clump")
	case gradientCoat:
		c.stops = e.materialList(c.stops, nil, 2)
		kit.SwitchRow("Runs", &c.slanted, kit.Segment{Label: "By height", Tip: kit.Tip{Title: "By height", Help: "Only the heights of the two ends count."}},
			kit.Segment{Label: "Any way", Tip: kit.Tip{Title: "Any way", Help: "It runs straight from one end to the other."}})
		for i, label := range []string{"Start", "End"} {
			if c.slanted {
				kit.Int3Row(label, (*[3]int32)(&c.ends[i]), -world.Limit, world.Limit-1)
			} else if layer := chart.Layer(e.Stage.Globe(), c.ends[i]); kit.IntRow(label+" height", &layer, -world.Limit, world.Limit-1) {
				c.ends[i] = atLayer(e.Stage.Globe(), c.ends[i], layer)
			}
			kit.Tipped(label, "In voxels. Or drag its dot in the viewport.")
		}
	case slopeCoat:
		for i, label := range []string{"Floor", "Wall", "Ceiling"} {
			e.materialRow(label, &c.slopes[i], "")
		}
	}
}
