package editor

import (
	"fmt"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/world"
)

// layerPixel returns a place in a row of the layer list, counted from the top. Columns 0 to 2 are its switches, and later ones its name.
func (r *rig) layerPixel(row, column float32) string {
	panel, side := imgui.InternalFindWindowByName(layersPanel), imgui.FrameHeight()
	corner := panel.Pos().Add(panel.WindowPadding()).Add(imgui.Vec2{Y: panel.TitleBarHeight()})
	return fmt.Sprintf("%.0f %.0f", corner.X+(column+0.5)*side, corner.Y+side+imgui.CurrentStyle().ItemSpacing().Y+(row+0.5)*(side+kit.Px(1)))
}

func (r *rig) layerNames() (names []string) {
	for _, l := range r.doc.world().Layers {
		names = append(names, l.Name)
	}
	return names
}

func TestTheLayerPanel(t *testing.T) {
	r := rigOnSlab(t)
	start, floor := r.hash(), r.layerNames()[0]
	r.play("key Ctrl+L")
	w, i, _ := r.strokeLayer()
	r.doc.commit("Erase", w.Apply(i, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{-10, -10, -10}, 20)}))
	dug := r.hash()
	r.play("click %[1]s\nclick %[1]s\nwait 3\ntype Pit\nkey Enter", r.layerPixel(0, 5))
	if got := r.layerNames(); !slices.Equal(got, []string{floor, "Pit"}) {
		t.Fatalf("after renaming, the layers are %q", got)
	}
	if r.play("click %s", r.layerPixel(0, 0)); r.hash() != start {
		t.Error("hiding the pit did not close it")
	}
	if _, _, ok := r.strokeLayer(); ok {
		t.Error("a hidden layer takes strokes")
	}
	r.play("click %s\nclick %s", r.layerPixel(0, 0), r.layerPixel(0, 2))
	r.picture("layers")
	if _, _, ok := r.strokeLayer(); ok || r.hash() != dug {
		t.Error("a locked layer takes strokes, or is not shown")
	}
	if r.play("click %s\nclick %s", r.layerPixel(0, 2), r.layerPixel(1, 1)); r.hash() != start {
		t.Error("the floor is not alone in its solo")
	}
	r.play("wait 30\nclick %s\ndrag %s %s", r.layerPixel(1, 1), r.layerPixel(0, 5), r.layerPixel(1.5, 5))
	if got := r.layerNames(); !slices.Equal(got, []string{"Pit", floor}) || r.hash() != start {
		t.Fatalf("after the drag, the layers are %q", got)
	}
	for _, id := range []string{"layer.raise", "layer.duplicate", "layer.delete", "layer.merge"} {
		r.do(id)
	}
	if len(r.layerNames()) != 1 || r.hash() != dug {
		t.Errorf("after merging, the layers are %q", r.layerNames())
	}
	if r.jump(0); r.hash() != start || r.activeLayerID() == 0 {
		t.Error("undoing everything did not bring back the floor")
	}
}

func TestADragLapsesWithItsLayer(t *testing.T) {
	r := rigOnSlab(t)
	r.do("layer.add")
	r.do("layer.add")
	if r.play("move %s\ndown\nmove %s\nwait 3", r.layerPixel(0, 5), r.layerPixel(2.5, 5)); r.layers.dragged == 0 {
		t.Fatal("no layer is being dragged")
	}
	r.do("layer.delete")
	r.play("up")
	if r.do("edit.undo"); r.steps() != 2 || !r.can(r.actions.byID["edit.redo"]) {
		t.Errorf("undo led to %q", r.doc.history.Steps()[r.steps()].Label)
	}
}
