package prefabs

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render"
	"karst/scene"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/tools"
	"karst/tools/objects"
	"karst/viewport"
	"karst/vox/prefab"
	"karst/world"
)

// placeTool puts down the chosen prefab. Its ghost is the real thing, in a document
// that is not committed, so it is lit as it will be.
type placeTool struct {
	stage.IdleTool
	e     *Prefabs
	next  scene.Object // its turn, scale and properties, before snapping
	align bool
	grid  int

	// Each of these is made again only when what it was made from changes.
	adopted struct {
		from, in *scene.Document
		model    *prefab.Model
		parts    []scene.Object
	}
	ghost struct {
		base, in  *scene.Document
		placement world.Placement
		lights    *render.Lights // nil if it brings none
		ids       []scene.ID
		err       error
	}
}

var alignProperty = property.Property{Key: "align", Title: "Follow walls", Help: "Stand it on walls and hang it from ceilings. Otherwise it stays upright."}

var placeSchema = property.NewSchema(placeTool{grid: 1},
	property.Bind(func(t *placeTool) *bool { return &t.align }, alignProperty),
	property.Bind(func(t *placeTool) *int { return &t.grid },
		property.Property{Key: "grid", Title: "Grid", Unit: "voxels", Min: 1, Max: 64, Help: "It rests on the surface, and snaps to this along it."}),
)

func newPlaceTool(e *Prefabs) *placeTool {
	return &placeTool{e: e, next: scene.Prefab.New([3]float64{}), grid: 1}
}

func placementOf(o *scene.Object) world.Placement {
	return scene.PlacementOf(scene.Placed{Object: o, InWorld: o.Pose})
}

// aim makes the ghost for a pick, and reports whether there is one.
func (t *placeTool) aim(pick viewport.Pick, picked bool) bool {
	models, d := t.e.models(), t.e.Doc.Current()
	if !picked || len(models) == 0 || t.e.objects.Busy() {
		return false
	}
	if a := &t.adopted; a.from != d || a.model != models[0] {
		a.in, t.next.Prefab, a.parts, t.ghost.err = models[0].AdoptFor(d, scene.Prefab)
		if t.ghost.err != nil {
			a.from = nil
			return false
		}
		a.from, a.model = d, models[0]
	}
	c, hit := tools.Upright(t.e.Doc.View(), pick.Hit)
	p := tools.SnapToGrid(tools.SnapToSurface(placementOf(&t.next), hit, t.align), t.grid, hit.Normal)
	if models[0].Backed && !pick.Ground {
		if against, isWall := tools.AgainstWall(t.e.Stage.Charted(c), placementOf(&t.next), hit); isWall {
			p = against
		}
	}
	p = tools.InWorld(c, p)
	if g := &t.ghost; g.base != t.adopted.in || g.placement != p {
		g.base, g.placement = t.adopted.in, p
		o := scene.NewPrefab(p)
		plan := objects.Add(g.base, o).Furnishing(t.adopted.parts, o.ID)
		g.ids = plan.Made
		g.in, g.err = plan.Do(context.Background(), nil)
		if g.lights = nil; len(models[0].Parts) > 0 {
			g.lights = render.NewLights(g.in.Lamps()...)
		}
	}
	return t.ghost.err == nil
}

func (t *placeTool) Press(at imgui.Vec2) {
	e := t.e
	if !t.aim(e.Stage.Pick(e.Doc.View(), at)) {
		e.Notices.Failed(t.ghost.err)
		return
	}
	placed, ids := t.ghost.in, t.ghost.ids
	layer := placed.Objects.Get(ids[0]).Layer
	if m := t.adopted.model; m.ComesApart(t.ghost.placement) {
		var err error
		ids = make([]scene.ID, 1)
		if placed, ids[0], layer, err = m.PlacePieces(context.Background(), e.Doc.Current(), t.ghost.placement); err != nil {
			e.Notices.Failed(err)
			return
		}
	}
	e.Doc.Commit("Place "+t.next.Prefab.Name, placed)
	e.Selection.ChooseLayer(layer)
	// Going on to the gizmo also keeps a second ghost from standing on the first.
	if !e.Stage.Pointer.Shifted() {
		e.Stage.PassTo(e.objects.Tool())
		e.objects.Choose(ids...)
	}
}

func (t *placeTool) Commit() {
	if p := &t.e.Stage.Pointer; p.Over {
		t.Press(p.At)
	}
}

func (t *placeTool) Cancel() bool {
	t.e.Stage.UseTool(nil)
	return true
}

// Subject has the keys that turn and mirror act on the ghost.
func (t *placeTool) Subject() *feature.Subject {
	return &feature.Subject{Repose: func(_ string, change func(scene.Pose) scene.Pose) {
		t.next.Pose.At = t.e.Stage.Globe().Above(mgl64.Vec3{0, 0, 1}, 0) // its turn is as it would be at a globe's top
		t.next.Pose = change(t.next.Pose)
		t.next.Pose.At = [3]float64{}
	}}
}

func (t *placeTool) showing() bool {
	p := &t.e.Stage.Pointer
	return !p.Using && t.aim(p.Hover, p.Hovered)
}

func (t *placeTool) Preview(s *render.Scene) {
	if t.showing() {
		s.World = t.ghost.in.World
		if t.ghost.lights != nil {
			s.Lights = t.ghost.lights
		}
	}
}

func (t *placeTool) Overlay() {
	if t.showing() {
		t.e.Stage.DrawBox(stamp.Bounds(t.ghost.placement), kit.Faded(kit.ColorText, 0.7))
	}
}

func (t *placeTool) Options() {
	kit.ToolTitle("Place")
	if models := t.e.models(); len(models) > 0 {
		kit.ValueRow("Prefab", models[0].Name)
	}
	inspect.TurnButtons(t.e.Actions)
	inspect.Fields(placeSchema, t, "align")
	if t.ghost.err != nil {
		kit.Wrapped(words.Sentence(t.ghost.err.Error()), kit.Small, kit.ColorDanger)
	}
	kit.Hint("Choose one in the Prefabs panel, and click a surface. Shift+click places several.")
	if kit.SectionV("Size, grid and more", false) {
		inspect.PoseRows(&t.next.Pose, true)
		inspect.Fields(placeSchema, t, "grid")
		inspect.TemplateRows(&t.next)
	}
}

func (t *placeTool) Hints() [][2]string {
	return [][2]string{{"Click", "Place"}, {"Shift", "Place more"}, {t.e.Actions.TurnKeys(), "Turn"}, {t.e.Actions.Key("prefab.mirror"), "Mirror"}, {"Esc", "Stop"}}
}
