package prefabs

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/tools"
	"karst/tools/objects"
	"karst/viewport"
	"karst/world"
)

// scatterTool strews the chosen prefabs over a surface. The copies of one stroke go into one group.
type scatterTool struct {
	stage.IdleTool
	e         *Prefabs
	brush     tools.Scatter
	next      scene.Object // for its properties
	turns     bool
	spacedFor int32 // the width of the widest prefab that the spacing was set for

	parts map[*world.Prefab][]scene.Object // of the brush's prefabs

	stroke  *scene.Document // so far; nil between strokes
	group   scene.ID        // 0 until the first copy
	lastDab *mgl64.Vec3     // nil until the first
}

const usualSpacing, widestSpacing = 20, 256 // voxels

// apart is how many of their widths there are from one standing copy to the next, unless the user says otherwise.
const apart = 1.75

func surfaceField(s tools.Surfaces, key, title, help string) property.Field[scatterTool] {
	return property.Computed(func(t *scatterTool) property.Value { return property.Switch(t.brush.Avoid&s == 0) },
		func(t *scatterTool, v property.Value) error {
			if t.brush.Avoid |= s; v.On() {
				t.brush.Avoid &^= s
			}
			return nil
		}, property.Property{Key: key, Title: title, Type: property.SwitchType, Help: help + " It goes by the rock around, and not by one voxel's face."})
}

func scaleField(end int, key, title string) property.Field[scatterTool] {
	return property.Computed(func(t *scatterTool) property.Value { return property.Number(t.brush.Scale[end]) },
		func(t *scatterTool, v property.Value) error {
			s := &t.brush.Scale
			s[end] = v.Number()
			s[0], s[1] = min(s[0], s[end]), max(s[1], s[end])
			return nil
		}, property.Property{Key: key, Title: title, Unit: "×", Min: 0.25, Max: 4, Help: "Each copy gets a scale between the smallest and the largest."})
}

var scatterSchema = property.NewSchema(*newScatterTool(nil),
	property.Bind(func(t *scatterTool) *int { return &t.brush.Radius },
		property.Property{Key: "radius", Title: "Radius", Unit: "voxels", Min: tools.MinRadius, Max: tools.MaxRadius, Help: "The size of the patch that one dab covers."}),
	property.Bind(func(t *scatterTool) *float64 { return &t.brush.Spacing },
		property.Property{Key: "spacing", Title: "Spacing", Unit: "voxels", Min: 2, Max: widestSpacing, Whole: true, Help: "The least distance between two copies."}),
	scaleField(0, "smallest", "Smallest"),
	scaleField(1, "largest", "Largest"),
	property.Bind(func(t *scatterTool) *bool { return &t.turns }, property.Property{Key: "turns", Title: "Random turn", Help: "Turn each copy about its own upright."}),
	surfaceField(tools.Floors, "floors", "On floors", "Rock that faces up, at a slope of up to 50°."),
	surfaceField(tools.Walls, "walls", "On walls", "Rock that is within 40° of upright."),
	surfaceField(tools.Ceilings, "ceilings", "On ceilings", "Rock that faces down."),
	property.Bind(func(t *scatterTool) *bool { return &t.brush.Align },
		property.Property{Key: "align", Title: "Orient", Help: "Copies stand on floors, hang from ceilings and jut from walls. Otherwise all are upright."}),
	property.Bind(func(t *scatterTool) *float64 { return &t.brush.Lean },
		property.Property{Key: "lean", Title: "Lean", Max: 1, Share: true, Needs: []string{"align=true"}, Help: "At 0 a copy is plumb, as dripstone is. At the most it stands square on the slope, as a crystal does."}),
)

func newScatterTool(e *Prefabs) *scatterTool {
	return &scatterTool{e: e, brush: tools.Scatter{Radius: 32, Spacing: usualSpacing, Scale: [2]float64{0.7, 1.2}, Align: true}, next: scene.Prefab.New([3]float64{}), turns: true}
}

func (*scatterTool) Shows(k *scene.Kind) bool { return k == scene.Group }

func (*scatterTool) Strokes() {}

func (t *scatterTool) Press(at imgui.Vec2) {
	if t.e.objects.Busy() {
		return
	}
	d, b, each := t.e.Doc.Current(), &t.brush, placementOf(&t.next)
	b.Prefabs, b.Seed, b.Turn, b.Mode, b.ClearInside = nil, b.Seed+1, [2]float64{}, each.Mode, each.ClearInside
	if t.turns {
		b.Turn = [2]float64{-180, 180}
	}
	b.Backed, t.parts = nil, map[*world.Prefab][]scene.Object{}
	for _, m := range t.e.models() {
		next, p, parts, err := m.AdoptFor(d, scene.Prefab)
		if t.e.Notices.Failed(err) {
			return
		}
		d, b.Prefabs, t.parts[p] = next, append(b.Prefabs, p), parts
		if m.Backed {
			b.Backed = append(b.Backed, p)
		}
	}
	t.stroke, t.group, t.lastDab = d, 0, nil
	t.e.objects.Choose()
	t.Drag(at, at)
}

func (t *scatterTool) Drag(from, to imgui.Vec2) {
	stage.Along(from, to, func(at imgui.Vec2, _ bool) {
		if t.stroke == nil {
			return
		}
		pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at)
		if !ok || pick.Ground || t.lastDab != nil && pick.Point.Sub(*t.lastDab).Len() < float64(t.brush.Radius)/2 {
			return
		}
		t.lastDab = &pick.Point
		err := t.dab(pick)
		if t.e.Notices.Failed(err) {
			t.Finish()
		}
	})
}

func (t *scatterTool) dab(pick viewport.Pick) error {
	placements, err := t.brush.Dab(t.stroke, t.e.Doc.Store, pick.Cell, pick.Normal)
	if err != nil || len(placements) == 0 {
		return err
	}
	var fresh []scene.Object
	group := t.group
	if group == 0 {
		o := scene.Group.New(pick.Cell.Add(pick.Normal).Point())
		o.Name = "Scatter 1"
		fresh, group = append(fresh, o), o.ID
	}
	for _, p := range placements {
		o := scene.NewPrefab(p)
		o.Parent = group
		fresh = append(fresh, o)
	}
	plan := objects.Add(t.stroke, fresh...)
	for _, o := range fresh {
		plan = plan.Furnishing(t.parts[o.Prefab], o.ID)
	}
	next, err := plan.Do(context.Background(), nil)
	if err != nil {
		return err
	}
	t.stroke, t.group = next, group
	t.e.Doc.Propose("Scatter "+words.Counted(next.Objects.CountChildren(group), "prefab"), next)
	t.e.Selection.ChooseLayer(next.Objects.Get(fresh[len(fresh)-1].ID).Layer)
	return nil
}

// Tick sets the spacing when wider or narrower prefabs are chosen, so that copies stand apart.
func (t *scatterTool) Tick(time.Duration) bool {
	var widest int32
	for _, m := range t.e.models() {
		widest = max(widest, m.Bounds.Size()[0], m.Bounds.Size()[1])
	}
	if widest != t.spacedFor {
		t.spacedFor, t.brush.Spacing = widest, mgl64.Clamp(math.Round(apart*float64(widest)), usualSpacing, widestSpacing)
	}
	return false
}

func (t *scatterTool) Size() stage.Size {
	return stage.Size{Name: "Radius", Voxels: &t.brush.Radius, Least: tools.MinRadius, Most: tools.MaxRadius}
}

func (t *scatterTool) Finish() {
	if t.stroke != nil {
		if t.group == 0 {
			t.e.Doc.Discard()
			t.tellOfFilter()
		}
		t.stroke = nil
		t.e.Doc.Settle()
		t.e.objects.Choose(t.group)
	}
}

// tellOfFilter says why a stroke left nothing, if that may be for the surfaces that are ticked.
func (t *scatterTool) tellOfFilter() {
	switch {
	case t.lastDab == nil:
	case len(t.brush.Backed) > 0 || slices.ContainsFunc(t.brush.Prefabs, tools.Hangs):
		t.e.Notices.Toast(kit.Info, "Nothing was scattered. Ladders go only on walls, and what hangs only on ceilings.")
	case t.brush.Avoid != 0:
		t.e.Notices.Toast(kit.Info, "Nothing was scattered. Only the surfaces that are ticked in the Tool panel get copies.")
	}
}

func (t *scatterTool) Cancel() bool {
	held := t.stroke != nil
	if held {
		t.stroke = nil
		t.e.Doc.Discard()
	}
	return held
}

// Overlay rings the patch of surface that a dab would reach.
func (t *scatterTool) Overlay() {
	p := &t.e.Stage.Pointer
	if !p.Hovered || p.Hover.Ground || p.Hover.Normal == (world.Pos{}) {
		return
	}
	list, end := t.e.Stage.Canvas()
	defer end()
	for _, side := range scene.Ring(p.Hover.Point, tools.NormalAround(t.e.Doc.View(), p.Hover.Hit), float64(t.brush.Radius), 48) {
		t.e.Stage.DrawLine(list, side, kit.ColorAccent, 1.6)
	}
}

func (t *scatterTool) Options() {
	kit.ToolTitle("Scatter")
	var names []string
	for _, m := range t.e.models() {
		names = append(names, m.Name)
	}
	kit.ValueRow("Prefabs", strings.Join(names, ", "))
	kit.Hint("Ctrl+click in the library mixes several.")
	inspect.Fields(scatterSchema, t, "radius", "spacing", "floors", "walls", "ceilings")
	if kit.SectionV("Sizes and turns", false) {
		inspect.Fields(scatterSchema, t, "smallest", "largest", "turns", "align", "lean")
		inspect.TemplateRows(&t.next)
	}
}

func (t *scatterTool) Hints() [][2]string {
	return [][2]string{{"Drag", "Scatter"}, {t.e.Actions.SizeKeys(), "Radius"}}
}
