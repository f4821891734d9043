package editor

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools/brush"
)

func shareRow(label string, share *float64, help string) {
	if percent := float32(100 * *share); kit.SliderRow(label, &percent, kit.Range{Max: 100, Unit: "%"}) {
		*share = float64(percent) / 100
	}
	tipped(label, help)
}

// buttonRow shows a button in the column of the controls.
func buttonRow(label, help string) bool {
	kit.Row("")
	clicked := kit.ButtonWith(label, nil, kit.Secondary, kit.Fill)
	tipped(label, help)
	return clicked
}

func (t *brushTool) options() {
	e, b := t.e, &t.e.brush
	toolTitle(b.title())
	switch b.mode {
	case pickMode:
		kit.Hint("Click to choose the material under the cursor, and go back to the last tool. Alt and a click picks with any tool.")
		return
	case digMode:
		t.digRows()
	case extrudeMode:
		kit.Hint("Drag a flat face out, or push it in.")
		switchRow("Face", &b.OneMaterial, kit.Segment{Label: "Whole", Tip: kit.Tip{Title: "The whole face", Help: "Each column keeps its material."}},
			kit.Segment{Label: "Material", Tip: kit.Tip{Title: "One material", Help: "The face ends where the material under the cursor does."}})
	case floodMode:
		t.floodRows()
	default:
		t.drawRows()
	}
	if b.mode <= voxelMode && b.op == brush.Replace {
		e.materialRow("Replaces", &b.replaces, "What you press on")
	}
	if b.coats() {
		e.coatRows()
	}
	e.mirrorRows()
	e.maskRows()
}

// sizeRow shows what [ and ] change.
func (t *brushTool) sizeRow(low, high float32, help string) {
	name, voxels := t.size()
	voxelRow(name, voxels, low, high, fmt.Sprintf("%s The keys are %s and %s.", help, t.e.tip("tool.smaller").Shortcut, t.e.tip("tool.larger").Shortcut))
}

func (t *brushTool) drawRows() {
	e, b := t.e, &t.e.brush
	var modes []kit.Segment
	for mode, icon := range []kit.Icon{icons.ContentGesture, kit.IconLine, icons.ImageCropSquare, kit.IconVoxel} {
		if brushMode(mode).offers(b.op) {
			modes = append(modes, kit.Segment{Icon: icon, Tip: kit.Tip{Title: modeNames[mode], Shortcut: e.tip("brush.next-mode").Shortcut}})
		}
	}
	if mode := int(b.mode); kit.SegmentedRow("Draw", &mode, modes...) {
		b.mode = brushMode(mode)
	}
	switch b.mode {
	case freehandMode, lineMode:
		t.tipRows()
	case boxMode:
		switchRow("Lies", &b.BoxCorners, kit.Segment{Label: "On a face", Tip: kit.Tip{Title: "On a face", Help: "Drag out a rectangle, which gets a depth."}},
			kit.Segment{Label: "Between", Tip: kit.Tip{Title: "Between two points", Help: "Drag from one corner to the opposite one, on any surfaces."}})
		if !b.BoxCorners {
			t.sizeRow(brush.MinRadius, brush.MaxRadius, "Out of the face to add, and else into it. It can change during the drag.")
		}
	}
}

func (t *brushTool) tipRows() {
	e, b := t.e, &t.e.brush
	tip := b.tip(b.op)
	var shapes []kit.Segment
	for form, icon := range []kit.Icon{kit.IconSphere, kit.IconCube, kit.IconCylinder, kit.IconCone, kit.IconRock} {
		shapes = append(shapes, kit.Segment{Icon: icon, Tip: kit.Tip{Title: brush.Form(form).String(), Shortcut: e.tip("brush.next-shape").Shortcut}})
	}
	if form := int(tip.Shape.form()); kit.SegmentedRow("Shape", &form, shapes...) {
		tip.Shape = shapeOf(brush.Form(form))
	}
	t.sizeRow(brush.MinRadius, brush.MaxRadius, "The brush is "+e.inMetres(2*b.Radius-1)+" across.")
	if b.op == brush.Erase {
		kit.CheckRow("Keep floor", &b.KeepFloor)
		kit.Tooltip(e.tip("brush.keep-floor"))
	}
	form := tip.Shape.form()
	if stances := []stance{onSurface, upwards, downwards}; form.Offers(brush.AxisControl) {
		chosen := slices.Index(stances, tip.Stance)
		kit.SegmentedRow("Points", &chosen, kit.Segment{Label: "Auto", Tip: kit.Tip{Title: "As the surface faces", Help: "Up from a floor, down from a ceiling, out of a wall. To erase, into them."}},
			kit.Segment{Label: "Up"}, kit.Segment{Label: "Down"})
		tip.Stance = stances[chosen]
	}
	if form.Offers(brush.RoughnessControl) {
		shareRow("Roughness", &tip.Roughness, "How deep noise bites into the rock.")
	}
	if form.Offers(brush.GrainControl) || b.op.Offers(brush.GrainControl) {
		grainRow(&tip.Grain)
	}
	for _, row := range []struct {
		label   string
		control brush.Control
		share   *float64
	}{{"Hardness", brush.HardnessControl, &tip.Hardness}, {"Strength", brush.StrengthControl, &tip.Strength}, {"Spacing", brush.SpacingControl, &tip.Spacing}} {
		if b.op.Offers(row.control) {
			shareRow(row.label, row.share, b.op.Help(row.control))
		}
	}
}

func grainRow(grain *int) {
	const byHand = 12 // voxels, at first
	kit.Row("Grain")
	if auto := *grain == 0; kit.Checkbox("Auto", &auto) {
		if *grain = byHand; auto {
			*grain = 0
		}
	}
	tipped("Grain", "The width of the bumps follows the radius.")
	if *grain == 0 {
		return
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	if voxels := float32(*grain); kit.Slider("Grain", &voxels, kit.Range{Min: 2, Max: maxGrain, Unit: "voxels", Log: true}) {
		*grain = int(voxels + 0.5)
	}
	tipped("Grain", "The width of the bumps.")
}

func (t *brushTool) floodRows() {
	b := &t.e.brush
	switchRow("Floods", &b.FloodAir, kit.Segment{Label: "Rock", Tip: kit.Tip{Title: floodNames[false], Help: "All of one material that touches the voxel you click."}},
		kit.Segment{Label: "Air", Tip: kit.Tip{Title: floodNames[true], Help: "All the air that is joined to the face you click."}})
	t.sizeRow(brush.MinRadius, brush.MaxRadius, "The flood goes no farther from the click.")
	if b.FloodAir {
		kit.CheckRow("As a pool", &b.FloodLevel)
		tipped("As a pool", "Fill no higher than the point you click.")
	}
}

func (t *brushTool) digRows() {
	b, metres := &t.e.brush, t.e.doc.world().VoxelMetres
	kit.Hint("Hold the button to bore ahead, and steer with the mouse. Look up or down for a ramp, or steeply for a shaft.")
	t.sizeRow(brush.MinTunnelRadius, brush.MaxTunnelRadius, "Half the tunnel's width.")
	kit.ValueRow("Up to", fmt.Sprintf("%.2g m wide, %.2g m high", 2*float64(b.DigRadius)*metres, 1.5*float64(b.DigRadius)*metres))
	shareRow("Roughness", &b.DigRoughness, "Of the walls and the roof. The floor stays level.")
	if speed := float32(float64(b.DigSpeed) * metres); kit.SliderRow("Speed", &speed, kit.Range{Max: float32(maxDigSpeed * metres), Unit: "m/s", Decimals: 1}) {
		b.DigSpeed = int(float64(speed)/metres + 0.5)
	}
	tipped("Speed", "How fast the camera is carried ahead. At 0 only the keys move it.")
}
