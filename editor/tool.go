package editor

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render"
)

// A tool is what the left button does in the viewport. Places are pixels of the window.
type tool interface {
	press(at imgui.Vec2)
	drag(from, to imgui.Vec2)
	// finish ends what is under way and keeps it. It may be called at any time.
	finish()
	// commit is Enter.
	commit()
	// tick is called every frame, and reports whether it needs another at once.
	tick(elapsed time.Duration) bool
	// drafting reports that the document's draft must not become a step yet, though no button is held.
	drafting() bool
	// radius returns what [ and ] change, or nil.
	radius() *int
	// cancel drops what is under way or chosen, and reports whether there was any.
	cancel() bool
	// preview adds to the picture what a press would do.
	preview(s *render.Scene)
	// overlay draws over the picture.
	overlay()
	// options fills the Tool panel.
	options()
	// hints returns pairs of a key and what it does, for the status bar.
	hints() [][2]string
}

// idleTool gives a tool the methods it has no use for.
type idleTool struct{}

func (idleTool) drag(_, _ imgui.Vec2)    {}
func (idleTool) finish()                 {}
func (idleTool) preview(*render.Scene)   {}
func (idleTool) overlay()                {}
func (idleTool) commit()                 {}
func (idleTool) tick(time.Duration) bool { return false }
func (idleTool) drafting() bool          { return false }
func (idleTool) radius() *int            { return nil }

type toolbox struct {
	brush    *brushTool
	selector *selectTool
	place    *placeTool
	move     *moveTool
	scatter  *scatterTool
	tunnel   *tunnelTool
	build    *buildTool
	light    *lightTool
	sun      *sunTool
	fog      *fogTool
	basin    *basinTool
}

func newToolbox(e *Editor) toolbox {
	return toolbox{newBrushTool(e), newSelectTool(e), newPlaceTool(e), &moveTool{e: e}, newScatterTool(e), newTunnelTool(e), newBuildTool(e), newLightTool(e), &sunTool{e: e}, newFogTool(e), &basinTool{e: e, reach: 300}}
}

func (e *Editor) useTool(t tool) {
	e.release()
	e.tool = t
	if e.generator.open {
		e.panels.reveal = toolPanel // the two are tabs of one place
	}
}

// dragStep is the pixels between two picks of a drag. A stroke follows the
// surface this closely, however fast the mouse goes.
const dragStep = 3

// along calls visit at even steps after from, up to and including to.
func along(from, to imgui.Vec2, visit func(at imgui.Vec2, last bool)) {
	d := to.Sub(from)
	steps := int(min(max(math.Ceil(math.Hypot(float64(d.X), float64(d.Y))/dragStep), 1), 4096))
	for i := 1; i <= steps; i++ {
		visit(from.Add(d.Mul(float32(i)/float32(steps))), i == steps)
	}
}
