package sculpt

import (
	"context"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/brush"
	"karst/tools/workpiece"
	"karst/world"
)

// basinTool fills a hollow with water, up to the point that is clicked.
type basinTool struct {
	stage.IdleTool
	e      *sculpt
	reach  int
	aim    workpiece.Aim // of the last click
	spilt  brush.Basin   // the last one that would have spilled
	spills *world.World  // the world in which it would
}

var basinReach = property.Property{
	Key: "reach", Title: "Reach", Unit: "voxels", Min: 16, Max: 1024, Whole: true, Default: property.Number(300),
	Help: "Water that gets further than this from the click counts as spilled.",
}

func (t *basinTool) Press(at imgui.Vec2) {
	view, reach := t.e.Doc.ViewOf(t.e.Stage.Seen(t.e.Doc.World())), t.reach
	pick, ok := t.e.Stage.Pick(view, at)
	t.spills = nil
	if !ok {
		return
	}
	t.aim = workpiece.At(pick.Hit)
	piece, err := t.e.PeekWorkpiece(t.aim)
	if t.e.Notices.Failed(err) {
		return
	}
	feature.Perform(t.e.Env, "Finding the basin", func(ctx context.Context, _ func(float64)) (brush.Basin, error) {
		// Water that the rock holds by itself runs under what stands in it, so moving that leaves no hole.
		at := pick.Cell.Add(pick.Normal)
		if piece.View.World != view.World && piece.View.At(pick.Cell) != world.Air {
			if b, err := brush.FindBasin(ctx, piece.View, at, reach); err == nil && !b.Spills {
				return b, nil
			}
		}
		return brush.FindBasin(ctx, view, at, reach)
	}, func(b brush.Basin) {
		if !b.Spills {
			t.fill(b)
			return
		}
		t.spilt, t.spills = b, t.e.Doc.World()
		advice := "Enter fills it to the brim instead."
		if b.Water == nil {
			advice = "Dig a hollow first, or raise Reach."
		}
		t.e.Notices.Toast(kit.Warning, fmt.Sprintf("It would spill at %v. %s", b.Spill, advice))
	})
}

func (t *basinTool) warns() bool { return t.spills == t.e.Doc.World() }

func (t *basinTool) Commit() {
	if t.warns() && t.spilt.Water != nil {
		t.fill(t.spilt)
	}
}

func (t *basinTool) Cancel() (had bool) {
	had, t.spills = t.warns(), nil
	return had
}

// fill uses the material in hand if that is water, or else the world's first, or else a new one.
func (t *basinTool) fill(b brush.Basin) {
	piece, ok := t.e.Workpiece(t.aim)
	if !ok {
		return
	}
	w := piece.View.World
	isWater := func(m world.Material) bool { return m.Traits&world.Water != 0 }
	table, id := w.Materials, t.e.Selection.Material
	if first := slices.IndexFunc(table, isWater); first < 0 {
		var err error
		if table, id, err = table.Append(scene.PlainWater); t.e.Notices.Failed(err) {
			return
		}
	} else if !isWater(table.At(id)) {
		id = world.MaterialID(first)
	}
	t.e.EditWorkpiece("Filling the basin", "Fill with water", piece, func(context.Context, func(float64)) (*world.World, error) {
		return w.WithMaterials(table).Apply(piece.Layer, world.Edit{Shape: b.Water, Material: id}), nil
	}, nil)
}

func (t *basinTool) Overlay() {
	if !t.warns() {
		return
	}
	list, end := t.e.Stage.Canvas()
	defer end()
	spill := stage.MiddleOf(t.spilt.Spill)
	t.e.Stage.DrawHandle(list, spill, 7, kit.ColorDanger)
	if at, visible := t.e.Stage.PixelOf(spill); visible {
		kit.DrawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(24)}), "Spills here")
	}
}

func (t *basinTool) Size() stage.Size {
	return stage.Size{Name: basinReach.Title, Voxels: &t.reach, Least: int(basinReach.Min), Most: int(basinReach.Max)}
}

func (t *basinTool) Options() {
	kit.ToolTitle("Water")
	kit.Hint("Click the side of a hollow at the height that the water should reach.")
	reach, _ := inspect.Row(basinReach, property.Number(float64(t.reach)))
	t.reach = reach.Int()
}

func (*basinTool) Hints() [][2]string {
	return [][2]string{{"Click", "Fill to here"}, {"Enter", "Fill to the brim"}, {"Esc", "Clear the warning"}}
}
