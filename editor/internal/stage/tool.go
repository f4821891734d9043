package stage

import (
	"cmp"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
)

// A Tool is what the left button does in the viewport. Places are pixels of the window.
type Tool interface {
	Press(at imgui.Vec2)
	Drag(from, to imgui.Vec2)
	// Finish ends what is under way and keeps it. It may be called at any time.
	Finish()
	// Commit is Enter.
	Commit()
	// Cancel drops what is under way or chosen, and reports whether there was any.
	Cancel() bool
	// Tick is called every frame, and reports whether it needs another at once.
	Tick(elapsed time.Duration) bool
	// HoldsProposal reports that the document's proposal must not become a step yet, though no button is held.
	HoldsProposal() bool
	// Size returns what [ and ] change. Its Voxels is nil if there is nothing.
	Size() Size
	// Preview adds to the picture what a press would do.
	Preview(s *render.Scene)
	// Overlay draws over the picture.
	Overlay()
	// Options fills the Tool panel.
	Options()
	// Hints returns pairs of a key and what it does, for the status bar.
	Hints() [][2]string
}

// A Size is a tool's radius, depth or reach.
type Size struct {
	Name        string
	Voxels      *int
	Least, Most int
}

// A Lifter is a tool whose work may go on after the button comes up, where Finish would wait for it.
type Lifter interface{ Lift() }

// A Planner is a tool that works in the plan view, and so stays in hand when that is entered.
type Planner interface{ WorksInPlan() }

// A Driver is a tool that carries the camera.
type Driver interface {
	// Drives reports that a press would, so that one is taken while the right button looks around.
	Drives() bool
	// Driving reports that it does now, so that the keys do not fly the camera as well.
	Driving() bool
}

// IdleTool does nothing, and gives a tool the methods that it has no use for.
type IdleTool struct{}

// Press does nothing.
func (IdleTool) Press(imgui.Vec2) {}

// Drag does nothing.
func (IdleTool) Drag(_, _ imgui.Vec2) {}

// Finish does nothing.
func (IdleTool) Finish() {}

// Commit does nothing.
func (IdleTool) Commit() {}

// Cancel has nothing to drop.
func (IdleTool) Cancel() bool { return false }

// Tick needs no frame.
func (IdleTool) Tick(time.Duration) bool { return false }

// HoldsProposal is false.
func (IdleTool) HoldsProposal() bool { return false }

// Size has none.
func (IdleTool) Size() Size { return Size{} }

// Preview adds nothing.
func (IdleTool) Preview(*render.Scene) {}

// Overlay draws nothing.
func (IdleTool) Overlay() {}

// Options shows nothing.
func (IdleTool) Options() {}

// Hints has none.
func (IdleTool) Hints() [][2]string { return nil }

// Tool returns the one in hand.
func (s *Stage) Tool() Tool { return s.tool }

// UseTool ends the use of the tool in hand, and takes up another. Nil is the usual one.
func (s *Stage) UseTool(t Tool) {
	s.Release()
	s.PassTo(t)
	s.panels.Raise(shell.ToolPanel)
}

// PassTo is for a tool that hands over to another in the middle of a press, or as it finishes.
func (s *Stage) PassTo(t Tool) {
	usual := s.QuietTool
	if s.panels.Sculpting() {
		usual = s.UsualTool
	}
	s.tool = cmp.Or(t, usual, Tool(IdleTool{}))
}

// AnnounceTool is [Stage.UseTool] that also says so.
func (s *Stage) AnnounceTool(t Tool, title string) {
	s.UseTool(t)
	s.notices.Toast(kit.Info, title)
}

// ToolAction completes the action that takes up a tool. which is asked each time, as tools are made anew for each document.
func (s *Stage) ToolAction(a shell.Action, which func() Tool) shell.Action {
	a.Checked = func() bool { return s.tool == which() }
	then := a.Run
	a.Run = func() {
		s.AnnounceTool(which(), a.Title)
		if then != nil {
			then()
		}
	}
	return a
}

// DragStep is the pixels between two picks of a drag. A stroke follows the
// surface this closely, however fast the mouse goes.
const DragStep = 3

// Along calls visit at even steps after from, up to and including to.
func Along(from, to imgui.Vec2, visit func(at imgui.Vec2, last bool)) {
	d := to.Sub(from)
	steps := int(min(max(math.Ceil(math.Hypot(float64(d.X), float64(d.Y))/DragStep), 1), 4096))
	for i := 1; i <= steps; i++ {
		visit(from.Add(d.Mul(float32(i)/float32(steps))), i == steps)
	}
}
