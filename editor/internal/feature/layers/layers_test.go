package layers

import (
	"fmt"
	"slices"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/tools/toolstest"
	"karst/tools/workpiece"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/world"
)

// A bench is a rig with the Layers panel in front.
type bench struct {
	*rig.Rig
	layers *stack
}

func rigOnSlab(t *testing.T) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.layers = &stack{Env: env}
		return []feature.Feature{r.layers.feature()}
	})})
	r.OpenSlab().Reveal(shell.LayersPanel)
	return r
}

// layerPixel returns a place in a row of the layer list, counted from the top. Columns 0 to 2 are its switches, and later ones its name.
func (r *bench) layerPixel(row, column float32) string {
	panel, side := imgui.InternalFindWindowByName(shell.LayersPanel), imgui.FrameHeight()
	corner := panel.Pos().Add(panel.WindowPadding()).Add(imgui.Vec2{Y: panel.TitleBarHeight()})
	return fmt.Sprintf("%.0f %.0f", corner.X+(column+0.5)*side, corner.Y+side+imgui.CurrentStyle().ItemSpacing().Y+(row+0.5)*(side+kit.Px(1)))
}

func (r *bench) layerNames() (names []string) {
	for _, l := range r.Doc.World().Layers {
		names = append(names, l.Name)
	}
	return names
}

func TestTheLayerPanel(t *testing.T) {
	r := rigOnSlab(t)
	start, floor := r.Hash(), r.layerNames()[0]
	r.Play("key Ctrl+L")
	p, _ := r.Workpiece(workpiece.Aim{})
	r.Doc.CommitWorld("Erase", p.View.World.Apply(p.Layer, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{-10, -10, -10}, 20)}))
	dug := r.Hash()
	r.Play("click %[1]s\nclick %[1]s\nwait 3\ntype Pit\nkey Enter", r.layerPixel(0, 5))
	if got := r.layerNames(); !slices.Equal(got, []string{floor, "Pit"}) {
		t.Fatalf("after renaming, the layers are %q", got)
	}
	if r.Play("click %s", r.layerPixel(0, 0)); r.Hash() != start {
		t.Error("hiding the pit did not close it")
	}
	if _, ok := r.Workpiece(workpiece.Aim{}); ok {
		t.Error("a hidden layer takes strokes")
	}
	r.Play("click %s\nclick %s", r.layerPixel(0, 0), r.layerPixel(0, 2))
	r.Picture("layers")
	if _, ok := r.Workpiece(workpiece.Aim{}); ok || r.Hash() != dug {
		t.Error("a locked layer takes strokes, or is not shown")
	}
	if r.Play("click %s\nclick %s", r.layerPixel(0, 2), r.layerPixel(1, 1)); r.Hash() != start {
		t.Error("the floor is not alone in its solo")
	}
	r.Play("wait 30\nclick %s\ndrag %s %s", r.layerPixel(1, 1), r.layerPixel(0, 5), r.layerPixel(1.5, 5))
	if got := r.layerNames(); !slices.Equal(got, []string{"Pit", floor}) || r.Hash() != start {
		t.Fatalf("after the drag, the layers are %q", got)
	}
	for _, id := range []string{"layer.raise", "layer.duplicate", "layer.delete", "layer.merge"} {
		r.Do(id)
	}
	if len(r.layerNames()) != 1 || r.Hash() != dug {
		t.Errorf("after merging, the layers are %q", r.layerNames())
	}
	if r.Features.Jump(0); r.Hash() != start || r.Selection.LayerID() == 0 {
		t.Error("undoing everything did not bring back the floor")
	}
}

func TestADragLapsesWithItsLayer(t *testing.T) {
	r := rigOnSlab(t)
	r.Do("layer.add")
	r.Do("layer.add")
	if r.Play("move %s\ndown\nmove %s\nwait 3", r.layerPixel(0, 5), r.layerPixel(2.5, 5)); r.layers.dragged == 0 {
		t.Fatal("no layer is being dragged")
	}
	r.Do("layer.delete")
	r.Play("up")
	if r.Do("edit.undo"); r.Steps() != 2 || !r.Actions.Get("edit.redo").Can() {
		t.Errorf("undo led to %q", r.Doc.History.Steps()[r.Steps()].Label)
	}
}

func TestObjectsGoWithTheirLayer(t *testing.T) {
	r := rigOnSlab(t)
	bare := r.Hash()
	block := &world.Prefab{Name: "Block", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: 2})}
	d, ids, err := toolstest.Place(r.Doc.Current(), world.Placement{Prefab: block, Scale: 1})
	if err != nil {
		t.Fatal(err)
	}
	r.Doc.Commit("Place", d)
	r.Selection.ChooseLayer(d.Objects.Get(ids[0]).Layer)
	placed := r.Hash()
	for _, step := range []struct {
		id, hash, detail string
		objects          int
	}{
		{"layer.duplicate", placed, "1 prefab", 2}, {"layer.merge", placed, "2 prefabs", 2}, {"layer.bake", placed, "", 0},
		{"edit.undo", placed, "2 prefabs", 2}, {"layer.delete", bare, "", 0},
	} {
		r.Do(step.id)
		_, l := r.Selection.Layer()
		if got := r.Doc.Current().Objects.Len(); got != step.objects || r.Hash() != step.hash || r.layers.detail(l) != step.detail {
			t.Fatalf("%s left %d objects and a layer of %q, or other voxels", step.id, got, r.layers.detail(l))
		}
	}
}

func TestALayerHasAMenu(t *testing.T) {
	r := rigOnSlab(t)
	r.Do("layer.add")
	r.Play("click %s right", r.layerPixel(1, 5))
	r.Picture("layer-menu")
	if r.Play("click %s", r.Control("Lock layer", 0.5)); !r.Doc.World().Layers[0].Locked || r.Doc.World().Layers[1].Locked {
		t.Error("the menu did not lock the layer that was clicked")
	}
}
