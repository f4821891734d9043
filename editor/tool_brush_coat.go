package editor

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools/brush"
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

// currentCoat returns a copy of the coat.
func (b *brushState) currentCoat() brush.Coat {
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
			g.To[0], g.To[1] = g.From[0], g.From[1]
		}
		return g
	case slopeCoat:
		return brush.BySlope{Floor: c.slopes[0], Wall: c.slopes[1], Ceiling: c.slopes[2]}
	}
	return brush.Plain(b.material)
}

// coats reports whether the tool in hand lays down the coat.
func (b *brushState) coats() bool {
	return b.mode == floodMode || b.mode <= voxelMode && b.op.Offers(brush.CoatControl)
}

// shownMaterial returns the material that stands for the coat in the cursor.
func (b *brushState) shownMaterial() world.MaterialID {
	switch c := &b.coat; *b.coatKind() {
	case mixCoat:
		return c.mix[slices.Index(c.weights, slices.Max(c.weights))]
	case gradientCoat:
		return c.stops[len(c.stops)/2]
	case slopeCoat:
		return c.slopes[1]
	}
	return b.material
}

// materialAfter returns the material so many on in the world's table, which goes round.
func (e *Editor) materialAfter(id world.MaterialID, steps int) world.MaterialID {
	return world.MaterialID((int(id)-1+steps)%max(len(e.doc.world().Materials)-1, 1) + 1)
}

// chooseCoat starts a kind that is new to this world from the chosen material and those after it.
func (e *Editor) chooseCoat(kind int) {
	c, first := &e.brush.coat, e.brush.material
	switch *e.brush.coatKind() = kind; {
	case kind == mixCoat && c.mix == nil:
		c.mix, c.weights = []world.MaterialID{first, e.materialAfter(first, 1)}, []int{fullWeight * 7 / 10, fullWeight * 3 / 10}
	case kind == gradientCoat && c.stops == nil:
		const height = 30 // voxels: about a passage's
		pick, _ := e.inView()
		c.stops, c.ends = []world.MaterialID{first, e.materialAfter(first, 1)}, [2]world.Pos{pick.Cell, pick.Cell}
		c.ends[0][2] = e.floorHere()
		c.ends[1][2] = c.ends[0][2] + height
	case kind == slopeCoat && c.slopes[0] == world.Air:
		c.slopes = [3]world.MaterialID{e.materialAfter(first, 1), first, e.materialAfter(first, 2)}
	}
}

func (e *Editor) gradientKnobs() (ends []knob) {
	c := &e.brush.coat
	if *e.brush.coatKind() != gradientCoat || !e.brush.coats() {
		return nil
	}
	for i, name := range []string{"Gradient's start", "Gradient's end"} {
		material := e.doc.shown().Materials.At(c.stops[i*(len(c.stops)-1)])
		ends = append(ends, knob{name, middleOf(c.ends[i]), colourOf(material), func(to viewport.Pick) { c.ends[i] = to.Cell }})
	}
	return ends
}

func (e *Editor) coatRows() {
	b, c := &e.brush, &e.brush.coat
	if kind := *b.coatKind(); kit.ComboRow("Coat", &kind, coatNames...) {
		e.chooseCoat(kind)
	}
	tipped("Coat", "What the brush lays down.")
	switch *b.coatKind() {
	case plainCoat:
		e.materialRow("Material", &b.material, "")
	case mixCoat:
		c.mix = e.materialList(c.mix, &c.weights, 2)
		voxelRow("Clumps", &b.MixClump, 1, maxGrain, "The width of a patch of one material. 1 mixes voxel by voxel.")
	case gradientCoat:
		c.stops = e.materialList(c.stops, nil, 2)
		switchRow("Runs", &c.slanted, kit.Segment{Label: "By height", Tip: kit.Tip{Title: "By height", Help: "Only the heights of the two ends count."}},
			kit.Segment{Label: "Any way", Tip: kit.Tip{Title: "Any way", Help: "It runs straight from one end to the other."}})
		for i, label := range []string{"Start", "End"} {
			if c.slanted {
				kit.Int3Row(label, (*[3]int32)(&c.ends[i]), -world.Limit, world.Limit-1)
			} else {
				kit.IntRow(label+" height", &c.ends[i][2], -world.Limit, world.Limit-1)
			}
			tipped(label, "In voxels. Or drag its dot in the viewport.")
		}
	case slopeCoat:
		for i, label := range []string{"Floor", "Wall", "Ceiling"} {
			e.materialRow(label, &c.slopes[i], "")
		}
	}
}

// materialRow chooses a material. If air is not empty, it names a choice of none.
func (e *Editor) materialRow(label string, id *world.MaterialID, air string) {
	kit.Row(label)
	e.materialPicker(label, id, air, imgui.ContentRegionAvail().X)
}

func (e *Editor) materialPicker(label string, id *world.MaterialID, air string, width float32) {
	const columns, size, gap, mostRows = 7, 26, 4, 8
	table := e.doc.shown().Materials
	name, chip := materialName(table, *id), colourOf(table.At(*id))
	if *id == world.Air {
		name, chip = air, color.NRGBA{}
	} else if int(*id) >= len(table) {
		name, chip = "Choose one", color.NRGBA{} // an undo took it away
	}
	kit.Picker(label, name, chip, width, func() (done bool) {
		if air != "" && kit.ListEntry(0, kit.Entry{Text: air, Selected: *id == world.Air}) {
			*id, done = world.Air, true
		}
		pitch, count := kit.Px(size)+kit.Px(gap), len(table)-1
		room := imgui.Vec2{X: columns*pitch + kit.Px(12), Y: float32(min(max((count+columns-1)/columns, 1), mostRows)) * pitch}
		if imgui.BeginChildStrV("swatches", room, 0, 0) {
			grid(count, size, gap, func(i int) {
				each := world.MaterialID(i + 1)
				if kit.Swatch(fmt.Sprint(each), colourOf(table[each]), badgeOf(table[each]), size, each == *id) {
					*id, done = each, true
				}
				kit.Tooltip(kit.Tip{Title: materialName(table, each)})
			})
		}
		imgui.EndChild()
		if kit.ListEntry(1, kit.Entry{Text: "New material", Icon: icons.ContentAdd}) {
			e.addCoatMaterial(id)
			done = true
		}
		return done
	})
}

// caveColours are what new materials of a coat start as, in turn, so that the first stroke with one shows.
var caveColours = []world.Material{
	world.Plain("Sand", 196, 166, 118), world.Plain("Dark rock", 104, 100, 102), world.Plain("Moss", 96, 124, 66),
	world.Plain("Clay", 160, 104, 76), world.Plain("Chalk", 218, 212, 198), world.Plain("Slate", 92, 108, 126),
}

// addCoatMaterial makes a material for a slot, and opens it in the Materials panel.
func (e *Editor) addCoatMaterial(slot *world.MaterialID) {
	e.tool.finish()
	w := e.doc.world()
	m := world.Plain("", 170, 165, 155)
	for _, fresh := range slices.Backward(caveColours) {
		if !slices.ContainsFunc(w.Materials, func(used world.Material) bool { return used.Name == fresh.Name }) {
			m = fresh
		}
	}
	if table, id, err := w.Materials.Append(m); !e.failed(err) {
		e.doc.commit("New material", w.WithMaterials(table))
		*slot, e.brush.material, e.panels.revealMaterial, e.panels.reveal = id, id, true, materialsPanel
	}
}

// materialList shows a line for each material, with its weight if there are any, and returns the list as the user left it.
func (e *Editor) materialList(ids []world.MaterialID, weights *[]int, fewest int) []world.MaterialID {
	gap, removed := kit.Px(3), -1
	for i := range ids {
		imgui.PushIDInt(int32(i))
		width := imgui.ContentRegionAvail().X - imgui.FrameHeight() - gap
		if weights == nil {
			e.materialPicker("material", &ids[i], "", width)
		} else {
			e.materialPicker("material", &ids[i], "", width-kit.Px(76)-gap)
			imgui.SameLineV(0, gap)
			imgui.SetNextItemWidth(kit.Px(76))
			if weight := float32((*weights)[i]); kit.Slider("weight", &weight, kit.Range{Max: fullWeight}) {
				(*weights)[i] = int(weight + 0.5)
			}
			tipped("Weight", "Its share, relative to the others.")
		}
		imgui.SameLineV(0, gap)
		imgui.BeginDisabledV(len(ids) <= fewest)
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Take it off the list"}) {
			removed = i
		}
		imgui.EndDisabled()
		imgui.PopID()
	}
	if len(ids) < mostListed && buttonRow("One more", "Put another material on the list.") {
		if ids = append(ids, e.materialAfter(ids[len(ids)-1], 1)); weights != nil {
			*weights = append(*weights, fullWeight*3/10)
		}
	}
	if removed >= 0 {
		if ids = slices.Delete(ids, removed, removed+1); weights != nil {
			*weights = slices.Delete(*weights, removed, removed+1)
		}
	}
	return ids
}
