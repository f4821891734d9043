package generate

import (
	"context"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/tools/generators"
	"karst/world"
)

func (e *generate) poseActions(unlocked func() bool) []shell.Action {
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "generator.move", Title: "Move the generator", Icon: icons.ActionOpenWith, Enabled: unlocked,
			Help: "Drag it or turn it in the viewport. Hand edits stay where they are.", Run: func() { e.mover.takeUp() }}, func() stage.Tool { return e.mover }),
		{ID: "generator.stack", Title: "Stack land over caves", Icon: icons.MapsLayers, Enabled: func() bool { return unlocked() && e.canStack() },
			Help: "Move this generator up or down until the land lies over the caves, and hold each to its own side.", Run: e.stack},
		{ID: "generator.view", Title: "Go to its opening view", Icon: icons.AVVideocam, Help: "Look at the generator as its template does, wherever it is now.",
			Enabled: func() bool { _, _, ok := e.shownLayer(); return ok }, Run: func() { l, _, _ := e.shownLayer(); e.visit(l) }},
	}
}

// A stackable is whether a layer of a world can be stacked.
type stackable struct {
	world *world.World
	layer world.LayerID
	can   bool
}

func (e *generate) canStack() bool {
	l, _, _ := e.shownLayer()
	s, w := &e.stackable, e.Doc.World()
	if s.world == nil || s.layer != l.ID {
		*s = stackable{w, l.ID, generators.CanStack(w, l.ID)}
	} else if _, others := w.ChangedSince(s.world); others {
		*s = stackable{w, l.ID, generators.CanStack(w, l.ID)}
	}
	s.world = w
	return s.can
}

func (e *generate) stack() {
	l, _, _ := e.shownLayer()
	d, folders := e.Doc.Shown(), e.scriptFolders()
	feature.Perform(e.Env, "Stacking "+l.Name, func(ctx context.Context, _ func(float64)) (*scene.Document, error) {
		return generators.Stack(ctx, d, l.ID, folders)
	}, func(next *scene.Document) {
		e.Doc.Commit("Stack "+l.Name, next)
		e.showStacked(d, l.ID)
	})
}

// showStacked goes to a layer that has just been stacked, since it is out of sight of the other.
func (e *generate) showStacked(before *scene.Document, id world.LayerID) {
	d := e.Doc.Current()
	l := d.World.Layers[d.World.LayerIndex(id)]
	e.visit(l)
	news := l.Name + " now lies under the land."
	if l.Generator.Spec().Within.Max == world.Everywhere.Max {
		news = l.Name + " now lies over the caves."
	}
	if d.Look.Sun != before.Look.Sun {
		news += " The look has gained a sun and a sky."
	}
	e.Notices.Toast(kit.Success, news+" "+e.Actions.Key("tunnel.plan")+" shows both from above.")
}

// visit looks at a generator as its template does, or else at its home region.
func (e *generate) visit(l world.Layer) {
	find := func(context.Context) ([]world.Camera, error) {
		if g, scripted := l.Generator.(*script.Generator); scripted {
			return g.Cameras(), nil
		}
		return procgen.Cameras(l.Generator), nil
	}
	e.Jobs.Start("Finding the view", feature.Task(e.Env, find, func(cameras []world.Camera) {
		e.Stage.ComeInside()
		if len(cameras) > 0 {
			e.Stage.LookFrom(cameras[0])
		} else if box, bounded := world.Extent(l.Generator); bounded {
			e.Stage.FrameBox(box)
		} else {
			e.Stage.FrameBox(procgen.HomeOf(l.Generator))
		}
	}))
}

func (f *form) poseRows() {
	pose := f.spec.Pose
	kit.Int3Row("Moved by", (*[3]int32)(&pose.Move), -world.Limit, world.Limit-1)
	kit.Tipped("Moved by", "Where the generator's origin is, in voxels. Its box goes along, and hand edits stay.")
	degrees := float64(pose.Turn)
	kit.NumberRow("Turned by", &degrees, -720, 720, 1, "degrees")
	kit.Tipped("Turned by", "Anticlockwise about its origin, as seen from above. Quarter turns keep every voxel.")
	if pose.Turn = int32(math.Round(degrees)); pose != f.spec.Pose {
		f.change("place", func(spec *world.GeneratorSpec) { *spec = procgen.Reposed(*spec, pose) })
	}
}

// A moveTool drags and turns the generator that the panel shows.
type moveTool struct {
	stage.IdleTool
	e     *generate
	gizmo stage.Gizmo
	pivot [3]float64          // where the handles are, in the generator's own frame
	from  world.GeneratorSpec // as the drag began
}

// takeUp puts the handles on what is in the middle of the view. An endless generator's origin is seldom in sight.
func (t *moveTool) takeUp() {
	t.gizmo.Abort()
	at := t.e.Stage.Rig.Camera().Target
	if pick, ok := t.e.Stage.Pick(t.e.Doc.View(), t.e.Stage.Middle()); ok {
		at = pick.Point
	}
	t.putHandles(at)
}

func (t *moveTool) putHandles(at [3]float64) {
	if l, _, ok := t.e.shownLayer(); ok {
		t.pivot = t.e.requestedSpec(l).Pose.Back(stage.Rounded(at))
	}
}

func (t *moveTool) Press(imgui.Vec2) { t.putHandles(t.e.Stage.PointUnderCursor()) }

func (t *moveTool) Cancel() bool {
	dragged := t.gizmo.Abort()
	if dragged {
		t.e.giveUp()
	}
	return dragged
}

func (t *moveTool) Overlay() {
	l, _, ok := t.e.shownLayer()
	if !ok || l.Locked {
		t.gizmo.Abort()
		return
	}
	now := t.e.requestedSpec(l)
	if !t.gizmo.Dragging {
		t.from = now
	}
	pose := t.from.Pose
	to := t.gizmo.Show(t.e.Stage, scene.Pose{At: pose.Forth(t.pivot), Turn: [3]float64{2: float64(pose.Turn)}, Scale: 1})
	if !t.gizmo.Dragging {
		return
	}
	pose = world.GeneratorPose{Turn: int32(math.Round(to.Turn[2]))}
	for axis, c := range pose.Forth(t.pivot) {
		pose.Move[axis] = int32(min(max(math.Round(to.At[axis]-c), -world.Limit), world.Limit-1))
	}
	if next := procgen.Reposed(t.from, pose); next.Pose != now.Pose {
		t.e.changeGenerator(l.ID, t.gizmo.Handles.String()+" "+l.Name, func(spec *world.GeneratorSpec) { spec.Pose, spec.Within = next.Pose, next.Within })
	}
}

func (t *moveTool) Options() {
	l, g, ok := t.e.shownLayer()
	if !ok {
		kit.Hint("There is no generator to move.")
		return
	}
	kit.ToolTitle("Move " + l.Name)
	t.gizmo.Chooser(stage.Turn)
	imgui.BeginDisabledV(l.Locked)
	(&form{t.e, l, g.Info(), t.e.requestedSpec(l)}).poseRows()
	imgui.EndDisabled()
	kit.Hint("Drag the handles. A click puts them somewhere else, and the generator turns about them.")
}

func (*moveTool) Hints() [][2]string {
	return [][2]string{{"Drag", "Move or turn"}, {"Click", "Put the handles"}, {"Shift", "Any angle"}}
}

func (*moveTool) WorksInPlan() {}
