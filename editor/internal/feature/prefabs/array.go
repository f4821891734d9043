package prefabs

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/vox/prefab"
)

// arrayTool lays an array of the chosen prefab in two clicks, and has handles for the points and the sag of the chosen one.
type arrayTool struct {
	stage.IdleTool
	e      *Prefabs
	next   scene.Object  // for its properties, which take after the last array that was chosen
	suited *prefab.Model // the one that next's spacing and pitch were set for

	laying   scene.ID // the array whose far end follows the pointer
	label    string   // of its step
	from, to mgl64.Vec3
	grip     grip
}

func newArrayTool(e *Prefabs) *arrayTool {
	return &arrayTool{e: e, next: scene.Array.New([3]float64{}), grip: grip{point: noPoint}}
}

func (*arrayTool) Shows(k *scene.Kind) bool { return k == scene.Array }
func (t *arrayTool) HoldsProposal() bool    { return t.laying != 0 || t.e.objects.Busy() }

// chosen returns the array that has handles, as it will be once its voxels have caught up.
func (t *arrayTool) chosen() (scene.Placed, bool) {
	p, one := t.e.Selection.Object(scene.Array)
	if !one || t.laying != 0 {
		return p, false
	}
	p, err := objects.Editable(t.e.objects.Ahead(), p.ID)
	return p, err == nil && p.Kind == scene.Array
}

// spot returns where a click puts a point: on a point of another array, so that ropes meet their planks, or else on the surface.
func (t *arrayTool) spot(at imgui.Vec2) (mgl64.Vec3, bool) {
	e := t.e
	for p := range e.Doc.Current().Objects.Shown(scene.Array) {
		points := scene.PointsOf(p)
		if i := t.nearest(points, at); i != noPoint {
			return points[i], true
		}
	}
	pick, ok := e.Stage.Pick(e.Doc.View(), at)
	return pick.Cell.Add(pick.Normal).Point(), ok
}

func (t *arrayTool) Press(at imgui.Vec2) {
	if t.laying != 0 {
		t.stretch(at)
		t.Commit()
		return
	}
	p, chosen := t.chosen()
	if chosen && t.grab(p, at) {
		return
	}
	switch to, ok := t.spot(at); {
	case !ok:
		t.e.Notices.Toast(kit.Warning, "There is nothing under the cursor to put a point on.")
	case chosen && t.e.Stage.Pointer.Shifted() && !isRing(p):
		t.grip = grip{of: p.ID, point: len(p.Points)}
		t.setPoints("Lengthen", p, append(scene.PointsOf(p), to))
	default:
		t.begin(to)
	}
}

func isRing(p scene.Placed) bool { return p.Get("path").Int() == scene.RingPath }

func (t *arrayTool) begin(at mgl64.Vec3) {
	e, models := t.e, t.e.models()
	if len(models) == 0 || e.objects.Busy() {
		return
	}
	e.objects.Choose()
	t.suit()
	d, model, err := models[0].Adopt(e.Doc.Shown())
	if e.Notices.Failed(err) {
		return
	}
	o := scene.Array.New(at)
	o.Name, o.Values, o.Prefab = d.Objects.FreeName(model.Name+" array"), t.next.Values, model
	o = scene.WithPoints(scene.Placed{Object: &o, InWorld: o.Pose}, []mgl64.Vec3{at, at})
	t.laying, t.label, t.from, t.to = o.ID, "Lay "+o.Name, at, at
	e.Doc.Propose(t.label, d)
	if !e.objects.Propose(t.label, func(d *scene.Document) objects.Plan { return objects.Add(d, o).Furnishing(models[0].Parts, o.ID) }) {
		t.Cancel()
	}
}

// stretch takes the far end of the array that is being laid to a pixel.
func (t *arrayTool) stretch(at imgui.Vec2) {
	to, ok := t.spot(at)
	if !ok || to == t.to {
		return
	}
	t.to = to
	id, points := t.laying, []mgl64.Vec3{t.from, to}
	t.e.objects.Propose(t.label, func(d *scene.Document) objects.Plan { return objects.SetPoints(d, id, points) })
}

// Commit ends the laying of an array, unless it has no length yet, as after a double click.
func (t *arrayTool) Commit() {
	if t.laying != 0 && t.to != t.from {
		id := t.laying
		t.laying = 0
		t.e.objects.Choose(id)
	}
}

// Lift keeps an array waiting for its second click.
func (t *arrayTool) Lift() { t.grip.held = false }

// Finish drops an array that has had only one click.
func (t *arrayTool) Finish() {
	if t.grip.held = false; t.laying != 0 {
		t.Cancel()
	}
}

func (t *arrayTool) Cancel() bool {
	if t.laying == 0 && !t.grip.held {
		return false
	}
	t.laying, t.grip.held = 0, false
	t.e.objects.GiveUp()
	t.e.Doc.Discard()
	return true
}

// laid returns the array that is being laid, unless it has been undone or broken into copies.
func (t *arrayTool) laid() (scene.Placed, bool) {
	p, found := t.e.objects.Ahead().Objects.Lookup(t.laying)
	return p, found && p.Kind == scene.Array
}

func (t *arrayTool) Tick(time.Duration) bool {
	pointer := &t.e.Stage.Pointer
	_, laid := t.laid()
	switch p, chosen := t.chosen(); {
	case t.laying != 0 && !laid:
		t.laying = 0
	case t.laying != 0 && pointer.Over && pointer.Gesture == stage.NoGesture:
		t.stretch(pointer.At)
	case chosen:
		t.next.Values = p.Values
	case t.laying == 0:
		t.suit()
	}
	return false
}

// suit sets the spacing and the pitch when another prefab is chosen. What lies flat joins up, and what stands keeps apart.
func (t *arrayTool) suit() {
	models := t.e.models()
	if len(models) == 0 || models[0] == t.suited {
		return
	}
	t.suited = models[0]
	size := t.suited.Bounds.Size()
	flat, spacing := size[2] < size[1], math.Round(apart*float64(max(size[0], size[1])))
	if flat {
		spacing = cmp.Or(t.suited.Spacing, float64(size[1]))
	} else if t.suited.Backed {
		spacing = float64(size[2]) // ladders go on up a wall
	}
	t.next.Values = t.next.Values.With("spacing", property.Number(min(spacing, 4096))).With("pitch", property.Switch(flat))
}

// Subject has Delete and nudges act on the chosen point.
func (t *arrayTool) Subject() *feature.Subject {
	p, chosen := t.chosen()
	i := t.grip.point
	if !chosen || t.grip.of != p.ID || i < 0 || i >= len(p.Points) {
		return nil
	}
	s := t.e.objects.Subject()
	if len(p.Points) > 2 {
		s.Copy, s.Delete = nil, func() {
			t.grip.point = noPoint
			t.setPoints("Remove a point of", p, slices.Delete(scene.PointsOf(p), i, i+1))
		}
	}
	whole := s.Repose
	s.Repose = func(verb string, change func(scene.Pose) scene.Pose) {
		if by := change(scene.PoseAt([3]float64{})); by == scene.PoseAt(by.At) {
			t.movePoint(p, scene.PointsOf(p), by.At)
		} else {
			whole(verb, change)
		}
	}
	return s
}

func (t *arrayTool) Options() {
	kit.ToolTitle("Array")
	if p, chosen := t.chosen(); chosen {
		arrayRows(p)
		foldedRows(p.Object, t.e.objects.Set)
		return
	}
	if models := t.e.models(); len(models) > 0 {
		kit.ValueRow("Prefab", models[0].Name)
	}
	kit.Hint("Choose one in the Prefabs panel, and click each end of a row.")
	imgui.BeginDisabledV(t.laying != 0)
	foldedRows(&t.next, func(p property.Property, v property.Value) { t.next.Values = t.next.Values.With(p.Key, v) })
	imgui.EndDisabled()
}

// foldedRows shows an array's path and spacing, and the rest under a heading.
func foldedRows(o *scene.Object, set func(property.Property, property.Value)) {
	common := []string{"path", "spread", "spacing", "count", "sag", "sweep"}
	var fine []string
	for _, p := range o.Kind.Properties {
		if !slices.Contains(common, p.Key) {
			fine = append(fine, p.Key)
		}
	}
	rowsBut := func(keys []string) {
		if p, v, changed := inspect.ObjectRows(o, keys...); changed {
			set(p, v)
		}
	}
	if rowsBut(fine); kit.SectionV("Rows, turns and more", false) {
		rowsBut(common)
	}
}

func arrayRows(p scene.Placed) {
	kit.ValueRow("Array of", p.Prefab.Name+", "+words.Counted(len(scene.PosesOf(p)), "time"))
}

func (t *arrayTool) Hints() [][2]string {
	if t.laying != 0 {
		return [][2]string{{"Click", "End it here"}, {"Esc", "Cancel"}}
	}
	if _, chosen := t.chosen(); chosen {
		return [][2]string{{"Drag", "Move a point, or the sag"}, {"Shift+drag", "Up and down"}, {"Click the line", "Insert a point"}, {"Shift+click", "Lengthen"}, {"Click", "Lay another"}}
	}
	return [][2]string{{"Click", "Start an array, or the middle of a ring"}}
}
