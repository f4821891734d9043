package sculpt

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/tools/brush"
)

func (e *sculpt) rows(keys ...string) { inspect.Fields(schema, &e.settings, keys...) }

// row shows a setting with more help, which depends on how things stand.
func (e *sculpt) row(key, help string, symbols ...kit.Icon) {
	f := schema.Only(key)[0]
	f.Help = strings.TrimSpace(f.Help + " " + help)
	if v, changed := inspect.Row(f.Property, f.Get(&e.settings), symbols...); changed {
		e.Notices.Failed(f.Set(&e.settings, v))
	}
}

func (t *brushTool) Options() {
	e, b := t.e, &t.e.brush
	kit.ToolTitle(b.title())
	switch b.mode {
	case pickMode:
		kit.Hint("Click to choose the material under the cursor, and go back to the last tool. Alt and a click picks with any tool.")
		return
	case digMode:
		t.digRows()
	case extrudeMode:
		kit.Hint("Drag a flat face out, or push it in.")
		e.rows("extrude_one_material")
	case floodMode:
		e.rows("flood_air")
		t.sizeRow("")
		e.rows("flood_level")
	default:
		t.drawRows()
	}
	if b.mode <= voxelMode && b.op == brush.Replace {
		e.materialRow("Replaces", &b.replaces, "What you press on")
	}
	if b.coats() {
		e.coatRows()
	}
	// A mirror or a mask that a key has switched on is shown at once.
	if inUse := b.mirror.names() + e.masksInUse(); inUse != e.inUse {
		e.unfolded, e.inUse = e.unfolded || len(inUse) > len(e.inUse), inUse
	}
	if kit.Fold("Masks, mirror and more", &e.unfolded) {
		t.fineRows()
		e.mirrorRows()
		e.maskRows()
	}
}

// fineRows has the settings that are seldom changed.
func (t *brushTool) fineRows() {
	switch b := &t.e.brush; {
	case b.mode > lineMode:
	case b.op.OfCave():
		t.fineCaveRows()
	default:
		t.fineTipRows()
	}
}

// sizeRow shows what [ and ] change.
func (t *brushTool) sizeRow(help string) {
	key, _ := t.e.brush.size()
	t.e.row(key, help+"The keys are "+t.e.Actions.Key("tool.smaller")+" and "+t.e.Actions.Key("tool.larger")+".")
}

func (t *brushTool) drawRows() {
	e, b := t.e, &t.e.brush
	if b.op.OfCave() {
		t.caveModeRow()
	}
	var modes []kit.Segment
	for mode, icon := range []kit.Icon{icons.ContentGesture, kit.IconLine, icons.ImageCropSquare, kit.IconVoxel} {
		if brushMode(mode).offers(b.op) {
			modes = append(modes, kit.Segment{Icon: icon, Tip: kit.Tip{Title: modeNames[mode], Shortcut: e.Actions.Key("brush.next-mode")}})
		}
	}
	if mode := int(b.mode); kit.SegmentedRow("Draw", &mode, modes...) {
		b.mode = brushMode(mode)
	}
	switch {
	case b.op.OfCave():
		t.caveRows()
	case b.mode <= lineMode:
		t.tipRows()
	case b.mode == boxMode:
		e.rows("box_corners")
		if !b.BoxCorners {
			t.sizeRow("")
		}
	}
}

func (t *brushTool) tipRows() {
	e, b := t.e, &t.e.brush
	e.row(tipKey(b.op, "shape"), e.Actions.Key("brush.next-shape")+" steps through the shapes.", kit.IconSphere, kit.IconCube, kit.IconCylinder, kit.IconCone, kit.IconRock)
	t.sizeRow("The brush is " + e.Stage.InMetres(2**b.radius()-1) + " across. ")
	if b.op == brush.Erase {
		kit.CheckRow("Keep floor", &b.KeepFloor)
		kit.Tooltip(e.Actions.Tip("brush.keep-floor"))
	}
	if b.op.Offers(brush.StrengthControl) && !b.coats() { // paint's is seldom less than all
		e.rows(tipKey(b.op, "strength"))
	}
}

func (t *brushTool) fineTipRows() {
	e, b := t.e, &t.e.brush
	tip := b.tip(b.op)
	offered := func(c brush.Control) bool { return tip.Shape.form().Offers(c) || b.op.Offers(c) }
	show := func(c brush.Control, name string) {
		if offered(c) {
			e.rows(tipKey(b.op, name))
		}
	}
	show(brush.AxisControl, "stance")
	show(brush.RoughnessControl, "roughness")
	if offered(brush.GrainControl) {
		grainRow(&tip.Grain)
	}
	show(brush.HardnessControl, "hardness")
	if b.coats() {
		show(brush.StrengthControl, "strength")
	}
	show(brush.SpacingControl, "spacing")
}

func grainRow(grain *int) {
	const byHand = 12 // voxels, at first
	kit.Row("Grain")
	if auto := *grain == 0; kit.Checkbox("Auto", &auto) {
		*grain = byHand
		if auto {
			*grain = 0
		}
	}
	kit.Tipped("Grain", "The width of the bumps follows the radius.")
	if *grain == 0 {
		return
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	if voxels := float32(*grain); kit.Slider("Grain", &voxels, kit.Range{Min: 2, Max: maxGrain, Unit: "voxels", Log: true}) {
		*grain = int(voxels + 0.5)
	}
	kit.Tipped("Grain", "The width of the bumps.")
}

func (t *brushTool) digRows() {
	b, metres := &t.e.brush, t.e.Doc.World().VoxelMetres
	kit.Hint("Hold the button to bore ahead, and steer with the mouse. Look up or down for a ramp, or steeply for a shaft.")
	t.sizeRow("")
	kit.ValueRow("Up to", fmt.Sprintf("%.2g m wide, %.2g m high", 2*float64(b.DigRadius)*metres, 1.5*float64(b.DigRadius)*metres))
	t.e.rows("dig_roughness")
	if speed := float32(float64(b.DigSpeed) * metres); kit.SliderRow("Speed", &speed, kit.Range{Max: float32(maxDigSpeed * metres), Unit: "m/s", Decimals: 1}) {
		b.DigSpeed = int(float64(speed)/metres + 0.5)
	}
	kit.Tipped("Speed", schema.Only("dig_speed")[0].Help)
}
