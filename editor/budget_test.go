package editor

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/projects"
	"karst/render/budget"
)

const openBudget = "key Ctrl+P\nwait 2\ntype Budget\nkey Enter\nwait 3"

func (r *rig) budgetLineOf(key string) budget.Line {
	r.t.Helper()
	i := slices.IndexFunc(r.budget.lines, func(l budget.Line) bool { return l.Key == key })
	if i < 0 {
		r.t.Fatalf("the panel has no line %s", key)
	}
	return r.budget.lines[i]
}

// rest takes frames only as a window would, until the editor asks for no more.
func (r *rig) rest() {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; {
		after, due := r.NextFrame()
		if !due {
			return
		}
		if time.Now().After(deadline) {
			r.t.Fatal("the editor never comes to rest")
		}
		time.Sleep(min(after, 100*time.Millisecond))
		r.Update(nil, max(after, time.Second/60))
		r.draw(nil)
	}
}

func TestBudgetPanelFollowsTheWorldAndRests(t *testing.T) {
	r := rigOnSlab(t)
	if r.rest(); len(r.budget.lines) > 0 || r.budget.export.of != nil {
		t.Error("figures are worked out for a panel that is out of sight")
	}
	r.play(openBudget + "\ndrag 600 300 660 300 right 20")
	r.rest()
	frame, hit := r.budgetLineOf("gpu.frame"), r.budgetLineOf("gpu.hit")
	// The frames in which the picture went on to converge are not among them.
	if n := len(frame.History); n < 18 || n > 22 || !(0 < hit.Value && hit.Value < frame.Value) || r.budgetLineOf("cpu.interface").Value <= 0 {
		t.Errorf("20 moves give %d frames of %g ms, of which the hit pass takes %g", n, frame.Value, hit.Value)
	}
	if got := r.budgetLineOf("export.voxels").Value; got != 200*200*40 {
		t.Errorf("the slab would export %g voxels", got)
	}
	r.play("key R\nclick %s", r.at(0, 0, 0))
	r.rest()
	if got, want := r.budgetLineOf("export.voxels").Value, summarise(r.doc.world()).Voxels; got != float64(want) || want == 200*200*40 {
		t.Errorf("after a dab the panel says %g voxels, and there are %d", got, want)
	}
	if got := r.budgetLineOf("memory.undo").Value * (1 << 20); got != float64(r.doc.history.Bytes()) || got == 0 {
		t.Errorf("undo takes %g bytes", got)
	}
	measured := r.budget.export.size
	r.play("key Shift+L\nclick %s", r.at(40, 0, 0))
	if r.rest(); r.budgetLineOf("lights.placed").Value != 1 || r.budget.export.size != measured {
		t.Error("a new light is not counted, or has the export measured again")
	}
	hash := r.hash()
	r.play("key Ctrl+S")
	r.do("edit.clear-history")
	r.answer("Clear")
	if r.rest(); r.budgetLineOf("memory.undo").Value != 0 || r.steps() != 0 || r.hash() != hash || !r.doc.session.Modified() {
		t.Error("clearing the history leaves some, changes the world or is nothing to save")
	}
	r.play("key Ctrl+S")
	if saved, _, err := projects.Read(r.doc.path(), nil); err != nil || len(saved.Steps) != 1 || summarise(saved.World()).Hash != hash || len(saved.World().Lamps) != 1 {
		t.Errorf("%d steps are saved: %v", len(saved.Steps), err)
	}
}

func TestLimitsAreEditedUndoneAndSaved(t *testing.T) {
	r := rigOnSlab(t)
	r.play(openBudget + "\ndrag 600 300 660 300 right 10")
	// Down the panel to the first line, which opens.
	y := float32(150)
	for ; r.budget.chosen == "" && y < 300; y += 10 {
		r.play("click %s", r.inPanel(budgetPanel, 0.15, y))
	}
	field := r.inPanel(budgetPanel, 0.6, y+88)
	r.oneStep("Budget: gpu.frame", "click %s\nwait 2\ntype 0.01\nkey Enter", field)
	if l := r.budgetLineOf("gpu.frame"); l.Limit != 0.01 || r.budgetLineOf("gpu.hit").Limit != 0.0025 {
		t.Errorf("%+v", l)
	}
	r.oneStep("Budget: integrated", "click %s\nwait 3\nclick %s", r.inPanel(budgetPanel, 0.3, 52), r.inPanel(budgetPanel, 0.3, 82))
	edited := r.doc.state.Budget
	if r.oneStep("Budget: gpu.frame", "click %s", r.inPanel(budgetPanel, 0.88, 52)); r.budgetLineOf("gpu.frame").Limit != 33.3 {
		t.Error("resetting did not bring back the preset's limit")
	}
	r.play("key Ctrl+Z\nkey Ctrl+S")
	if saved, _, err := projects.Read(r.doc.path(), nil); err != nil || !saved.Budget.Equal(edited) {
		t.Errorf("saved %v: %v", saved.Budget, err)
	}
	path := r.doc.path()
	r.close()
	r = newRig(t, r.dir, path)
	if r.play("key Ctrl+Z\nkey Ctrl+Z"); !r.doc.state.Budget.Equal(budget.Budget{}) {
		t.Errorf("undone after opening it again, the budget is %v", r.doc.state.Budget)
	}
}

// BenchmarkBudgetPanel times frames with the panel against frames with an empty one, in turn. It is
// as tall as a 1080p screen, every graph is full, and the figures change as often as they do at 60 Hz.
func BenchmarkBudgetPanel(b *testing.B) {
	r := rigOnSlab(b)
	size := image.Pt(1920, 1080)
	r.frames([]input.Event{{Kind: input.Resize, Width: size.X, Height: size.Y, Scale: 1}})
	r.play(openBudget)
	r.rest()
	usage, random := r.scene.renderer.Usage(), rand.New(rand.NewPCG(1, 1))
	for range budget.Window {
		for timeline, parts := range map[*budget.Timeline]int{usage.GPU: 16, usage.CPU: 5} {
			timeline.Begin()
			for part := range parts {
				timeline.Add(fmt.Sprint("pass ", part), time.Duration(100+random.IntN(200))*time.Microsecond)
			}
		}
	}
	r.scene.status.Busy, r.scene.status.Samples = true, 0
	target := must(r.device.NewTarget(size.X, size.Y))
	defer target.Release()
	frame := func(body func()) time.Duration {
		cmd := must(r.device.Begin())
		defer cmd.Discard()
		start := time.Now()
		r.kit.Begin(time.Second / 60)
		imgui.SetNextWindowPos(imgui.Vec2{})
		imgui.SetNextWindowSize(imgui.Vec2{X: 290, Y: float32(size.Y)})
		kit.Panel("Alone", body)
		if err := r.painter.Draw(cmd, target, r.kit.End()); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	// Each frame of the cycle has a median of its own, which keeps the dear one that judges and drops what other programs took.
	var costs [budgetRefresh / (time.Second / 60)][]time.Duration
	for b.Loop() {
		r.budget.judgedAt = time.Time{}
		for i := range costs {
			costs[i] = append(costs[i], frame(r.budgetPanel)-frame(func() {}))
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
