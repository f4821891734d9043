package editor

import (
	"context"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

// basinTool fills a hollow with water, up to the point that is clicked.
type basinTool struct {
	idleTool
	e      *Editor
	reach  int
	spilt  brush.Basin  // the last one that would have spilled
	spills *world.World // the world in which it would
}

var plainWater = world.Material{Name: "Water", Colour: [3]uint8{96, 170, 190}, Kind: world.Glass, Roughness: 0.02, Transparency: 0.85, IOR: 1.33, Traits: world.Water}

func (t *basinTool) press(at imgui.Vec2) {
	view, reach := t.e.view(), t.reach
	pick, ok := t.e.scene.pick(view, at)
	if t.spills = nil; !ok {
		return
	}
	perform(t.e, "Finding the basin", func(ctx context.Context, _ func(float64)) (brush.Basin, error) {
		return brush.FindBasin(ctx, view, pick.Cell.Add(pick.Normal), reach)
	}, func(b brush.Basin) {
		if !b.Spills {
			t.fill(b)
			return
		}
		t.spilt, t.spills = b, t.e.doc.world()
		advice := "Enter fills it to the brim instead."
		if b.Water == nil {
			advice = "Dig a hollow first, or raise Reach."
		}
		t.e.kit.Toast(kit.Warning, fmt.Sprintf("It would spill at %v. %s", b.Spill, advice))
	})
}

func (t *basinTool) warns() bool { return t.spills == t.e.doc.world() }

func (t *basinTool) commit() {
	if t.warns() && t.spilt.Water != nil {
		t.fill(t.spilt)
	}
}

func (t *basinTool) cancel() (had bool) {
	had, t.spills = t.warns(), nil
	return had
}

// fill uses the material in hand if that is water, or else the world's first, or else a new one.
func (t *basinTool) fill(b brush.Basin) {
	w, layer, ok := t.e.strokeLayer()
	if !ok {
		return
	}
	isWater := func(m world.Material) bool { return m.Traits&world.Water != 0 }
	table, id := w.Materials, t.e.brush.material
	if first := slices.IndexFunc(table, isWater); first < 0 {
		var err error
		if table, id, err = table.Append(plainWater); t.e.failed(err) {
			return
		}
	} else if !isWater(table.At(id)) {
		id = world.MaterialID(first)
	}
	perform(t.e, "Filling the basin", func(context.Context, func(float64)) (*world.World, error) {
		return w.WithMaterials(table).Apply(layer, world.Edit{Shape: b.Water, Material: id}), nil
	}, func(filled *world.World) { t.e.doc.commit("Fill with water", filled) })
}

func (t *basinTool) overlay() {
	if !t.warns() {
		return
	}
	list, end := t.e.overViewportList()
	defer end()
	spill := viewport.Point(t.spilt.Spill).Add(mgl64.Vec3{0.5, 0.5, 0.5})
	t.e.drawHandle(list, spill, 7, kit.ColorDanger)
	if at, visible := t.e.pixelOf(spill); visible {
		drawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(24)}), "Spills here")
	}
}

func (t *basinTool) options() {
	toolTitle("Water")
	kit.Hint("Click the side of a hollow at the height that the water should reach.")
	voxelRow("Reach", &t.reach, 16, 1024, "Water that gets further than this from the click counts as spilled.")
}

func (*basinTool) hints() [][2]string {
	return [][2]string{{"Click", "Fill to here"}, {"Enter", "Fill to the brim"}, {"Esc", "Clear the warning"}}
}
