package budget

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/render/budget"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	meter   *meter
	overlay func() // for the benchmark
}

func onSlab(t testing.TB) *bench {
	r := &bench{overlay: func() {}}
	r.Rig = rig.New(t, rig.Options{GPU: true, Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.meter = &meter{Env: env, voxOptions: func() vox.ExportOptions { return vox.ExportOptions{} }}
		return []feature.Feature{r.meter.feature(), {Overlay: func() { r.overlay() }}}
	})})
	r.OpenSlab()
	return r
}

func inPanel(across, down float32) string {
	w := imgui.InternalFindWindowByName(panelTitle)
	return fmt.Sprintf("%.0f %.0f", w.Pos().X+across*w.Size().X, w.Pos().Y+down)
}

// oneStep plays a script that must make one step.
func (r *bench) oneStep(label, format string, args ...any) {
	r.T.Helper()
	before := r.Steps()
	r.Play(format, args...)
	if got := r.Doc.History.Steps()[r.Steps()].Label; r.Steps() != before+1 || got != label {
		r.T.Fatalf("%d steps, the last %q; want one, %q", r.Steps()-before, got, label)
	}
}

func (r *bench) budgetLineOf(key string) budget.Line {
	r.T.Helper()
	i := slices.IndexFunc(r.meter.lines, func(l budget.Line) bool { return l.Key == key })
	if i < 0 {
		r.T.Fatalf("the panel has no line %s", key)
	}
	return r.meter.lines[i]
}

// rest takes frames only as a window would, until the editor asks for no more.
func (r *bench) rest() {
	r.T.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; {
		after, due := r.NextFrame()
		if !due {
			return
		}
		if time.Now().After(deadline) {
			r.T.Fatal("the editor never comes to rest")
		}
		time.Sleep(min(after, 100*time.Millisecond))
		r.Update(nil, max(after, time.Second/60))
		r.Draw(nil)
	}
}

func TestBudgetPanelFollowsTheWorldAndRests(t *testing.T) {
	r := onSlab(t)
	if r.rest(); len(r.meter.lines) > 0 || r.meter.export.of != nil {
		t.Error("figures are worked out for a panel that is out of sight")
	}
	r.Do("view.budget")
	r.Play("drag 600 300 660 300 right 20")
	r.rest()
	frame, hit := r.budgetLineOf("gpu.frame"), r.budgetLineOf("gpu.hit")
	// The frames in which the picture went on to converge are not among them.
	if n := len(frame.History); n < 18 || n > 22 || !(0 < hit.Value && hit.Value < frame.Value) || r.budgetLineOf("cpu.interface").Value <= 0 {
		t.Errorf("20 moves give %d frames of %g ms, of which the hit pass takes %g", n, frame.Value, hit.Value)
	}
	r.meter.ownTimes = true
	r.Frames(nil)
	own, slowdown := r.budgetLineOf("gpu.frame"), budget.MidRange.Card().Slowdown(r.meter.speed)
	if !frame.Projected || own.Projected || !(frame.Value >= 0.99*own.Value*slowdown && slowdown > 0) {
		t.Errorf("%g ms here, at a speed of %g, are projected as %g", own.Value, r.meter.speed, frame.Value)
	}
	// A grade starts no moving frame.
	r.Doc.Commit("Look", r.Doc.Current().WithSettings(func(s *scene.Settings) { s.Look.Grade.Bloom++ }))
	r.Frames(nil)
	if r.rest(); len(r.budgetLineOf("gpu.frame").History) > 0 || r.budgetLineOf("cpu.frame").State != budget.Unmeasured {
		t.Error("the times of the last look still stand")
	}
	if got := r.budgetLineOf("export.voxels").Value; got != 200*200*40 {
		t.Errorf("the slab would export %g voxels", got)
	}
	r.Doc.CommitWorld("Carve", r.Doc.World().Apply(0, world.Edit{Shape: world.Cube(world.Pos{0, 0, -4}, 4)}))
	r.Settle()
	r.rest()
	if got, want := r.budgetLineOf("export.voxels").Value, rig.Summarise(r.Doc.World()).Voxels; got != float64(want) || want == 200*200*40 {
		t.Errorf("after a dab the panel says %g voxels, and there are %d", got, want)
	}
	if got := r.budgetLineOf("memory.undo").Value * (1 << 20); got != float64(r.Doc.History.Bytes()) || got == 0 {
		t.Errorf("undo takes %g bytes", got)
	}
	measured := r.meter.export.size
	r.Doc.Commit("Add a light", rig.Must(r.Doc.Current().Put(scene.Light.New([3]float64{40, 0, 10}))))
	r.Settle()
	if r.rest(); r.budgetLineOf("lights.placed").Value != 1 || r.meter.export.size != measured {
		t.Error("a new light is not counted, or has the export measured again")
	}
	hash := r.Hash()
	r.Reopen()
	r.Do("view.budget")
	r.Do("edit.clear-history")
	r.Answer("Clear")
	if r.rest(); r.budgetLineOf("memory.undo").Value != 0 || r.Steps() != 0 || r.Hash() != hash || !r.Doc.Session.Modified() {
		t.Error("clearing the history leaves some, changes the world or is nothing to save")
	}
	r.Reopen()
	if steps := len(r.Doc.History.Steps()); steps != 1 || r.Hash() != hash || len(r.Doc.Current().Lamps()) != 1 {
		t.Errorf("%d steps are saved", steps)
	}
}

func TestLimitsAreEditedUndoneAndSaved(t *testing.T) {
	r := onSlab(t)
	r.Do("view.budget")
	r.Play("drag 600 300 660 300 right 10")
	// Down the panel to the first line, which opens.
	y := float32(190)
	for ; r.meter.chosen == "" && y < 400; y += 10 {
		r.Play("click %s", inPanel(0.15, y))
	}
	r.Picture("budget")
	field := r.Control("Limit", 0.4)
	r.oneStep("Budget: gpu.frame", "click %s\nwait 2\ntype 0.01\nkey Enter", field)
	if l := r.budgetLineOf("gpu.frame"); l.Limit != 0.01 || r.budgetLineOf("gpu.hit").Limit != 0.0025 {
		t.Errorf("%+v", l)
	}
	r.oneStep("Budget: integrated", "click %s\nwait 3\nclick %s", inPanel(0.3, 52), inPanel(0.3, 82))
	edited := r.Doc.Current().Budget
	if r.oneStep("Budget: gpu.frame", "click %s", inPanel(0.88, 52)); r.budgetLineOf("gpu.frame").Limit != 33.3 {
		t.Error("resetting did not bring back the preset's limit")
	}
	r.Play("key Ctrl+Z")
	if r.Reopen(); !r.Doc.Current().Budget.Equal(edited) {
		t.Errorf("saved %v", r.Doc.Current().Budget)
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); !r.Doc.Current().Budget.Equal(budget.Budget{}) {
		t.Errorf("undone after opening it again, the budget is %v", r.Doc.Current().Budget)
	}
}

// BenchmarkBudgetPanel times laying out the panel against laying out an empty one, in turn. It is
// as tall as a 1080p screen, every graph is full, and the figures change as often as they do at 60 Hz.
func BenchmarkBudgetPanel(b *testing.B) {
	r := onSlab(b)
	size := image.Pt(1920, 1080)
	r.Frames([]input.Event{{Kind: input.Resize, Width: size.X, Height: size.Y, Scale: 1}})
	r.Do("view.budget")
	r.rest()
	usage, random := r.Stage.Picture.Renderer.Usage(), rand.New(rand.NewPCG(1, 1))
	for range budget.Window {
		for timeline, parts := range map[*budget.Timeline]int{usage.InFull: 16, usage.CPU: 5} {
			timeline.Begin()
			for part := range parts {
				timeline.Add(fmt.Sprint("pass ", part), time.Duration(100+random.IntN(200))*time.Microsecond)
			}
		}
	}
	frame := func(body func()) (took time.Duration) {
		r.overlay = func() {
			r.Stage.Picture.Status.Busy, r.Stage.Picture.Status.Samples = true, 0
			start := time.Now()
			imgui.SetNextWindowPos(imgui.Vec2{})
			imgui.SetNextWindowSize(imgui.Vec2{X: 290, Y: float32(size.Y)})
			kit.Panel("Alone", false, body)
			took = time.Since(start)
		}
		r.Frames(nil)
		return took
	}
	r.Panels.Hidden = true
	// Each frame of the cycle has a median of its own, which keeps the dear one that judges and drops what other programs took.
	var costs [refresh / (time.Second / 60)][]time.Duration
	for b.Loop() {
		r.meter.judgedAt = time.Time{}
		for i := range costs {
			costs[i] = append(costs[i], frame(r.meter.panel)-frame(func() {}))
		}
	}
	var mean time.Duration
	for _, times := range costs {
		slices.Sort(times)
		mean += times[len(times)/2] / time.Duration(len(costs))
	}
	b.ReportMetric(float64(mean.Microseconds()), "µs/frame")
	b.ReportMetric(100*mean.Seconds()*60, "%-of-60Hz-frame")
}
