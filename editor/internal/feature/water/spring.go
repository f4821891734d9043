package water

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/viewport"
	"karst/world"
)

// springTool places springs on floors, walls and ceilings.
type springTool struct {
	stage.IdleTool
	e    *water
	next scene.Object // what a click places, but for its name and position
}

func (*springTool) Shows(k *scene.Kind) bool { return k == scene.Spring }

// springAt returns a new spring in the middle of a voxel.
func (t *springTool) springAt(air world.Pos) scene.Object {
	o := t.next
	o.ID, o.Name, o.Pose.At = scene.NewID(), "Spring 1", stage.MiddleOf(air)
	return o
}

func (t *springTool) addInView() {
	pick, ok := t.e.Stage.InView()
	if !ok {
		pick = viewport.Pick{Hit: world.Hit{Cell: world.PosAt(t.e.Stage.Rig.Camera().Target)}}
	}
	t.e.objects.Add(t.springAt(pick.Cell.Add(pick.Normal)))
}

func (t *springTool) Press(at imgui.Vec2) {
	if t.e.objects.ChooseIconAt(at) {
		return
	}
	if pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at); ok {
		t.e.objects.Place(t.springAt(pick.Cell.Add(pick.Normal)))
	} else {
		t.e.objects.Choose()
	}
}

func (t *springTool) Options() {
	kit.ToolTitle("New spring")
	inspect.TemplateRows(&t.next, "reach", "rise", "wear", "mist", "water")
	t.e.playRow()
	kit.Hint("Click high on a wall for a waterfall, or on a slope for a stream. The water finds its way from there, and again whenever you change the ground.")
	if kit.SectionV("Reach and more", false) {
		inspect.TemplateRows(&t.next, "flow", "water")
	}
}

func (t *springTool) Hints() [][2]string {
	return [][2]string{{"Click", "Place or choose a spring"}, {t.e.Actions.Key("edit.delete"), "Remove"}}
}
