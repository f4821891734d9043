package sculpt

import (
	"context"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/stage"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

// A freehand drawing drags the brush over the surface under the cursor.
type freehand struct {
	t *brushTool
	// view is the world as it was. Picking there keeps a stroke from climbing towards the eye, or boring away from it.
	view   world.View
	brush  brush.Brush
	stroke *stroke // nil until the cursor has met a surface
	last   viewport.Pick
	down   bool          // last is on a surface
	dabbed world.Pos     // the last point that the stroke was given
	still  time.Duration // since the last dab

	pen *brush.Stroke // only the calls use it
}

// A brush that builds up dabs again at this pace while it is held still. The first wait is longer, so that a click is one dab.
const (
	holdEvery = 100 * time.Millisecond
	holdAfter = 300 * time.Millisecond
)

func (f *freehand) drag(from, to imgui.Vec2) {
	stage.Along(from, to, func(at imgui.Vec2, last bool) {
		pick, ok := f.t.e.Stage.Pick(f.view, at)
		if ok && f.stroke == nil && (!pick.Ground || f.t.op() != brush.Replace) {
			f.begin(pick)
		}
		if f.down && (!ok || f.leaps(pick)) {
			f.reach(f.last)
			f.ask(func(context.Context, brush.Progress) (bool, error) { f.pen.Lift(); return false, nil })
			f.down = false
		}
		if !ok || f.stroke == nil {
			return
		}
		// The stroke joins its points, so a large brush needs few of them.
		moved := viewport.Point(centreOn(pick, f.brush.Op).Sub(f.dabbed)).Len()
		if !f.down || last && moved > 0 || moved >= float64(f.brush.Radius)/2 {
			f.reach(pick)
		}
		f.last, f.down = pick, true
	})
}

func (f *freehand) begin(pick viewport.Pick) {
	f.brush, f.still = f.t.brushAt(pick), holdEvery-holdAfter
	s := stroke{label: f.brush.Label(), small: f.brush.Radius <= smallRadius, idle: caveLooks[f.brush.Op].idle}
	if f.t.e.brush.mode == voxelMode {
		s.label = f.brush.Op.String() + " voxel"
	}
	if f.brush.Op == brush.Paint || f.brush.Op == brush.Replace {
		s.idle = "Nothing changed. Choose another material, or make one in the Materials panel."
	}
	f.stroke = f.t.begin(s, pick)
	f.t.keepFloor(f.brush.Op, pick)
}

// ask queues a move of the pen.
func (f *freehand) ask(move func(context.Context, brush.Progress) (bool, error)) {
	b, label := f.brush, f.stroke.label
	f.stroke.ask(func(ctx context.Context, t brush.Target, progress brush.Progress) (_ brush.Result, err error) {
		if f.pen == nil {
			if f.pen, err = brush.NewStroke(t, b); err != nil {
				return brush.Result{}, err
			}
		}
		_, err = move(ctx, progress)
		return brush.Result{World: f.pen.World(), Label: label}, err
	})
}

func (f *freehand) reach(pick viewport.Pick) {
	to := centreOn(pick, f.brush.Op)
	f.dabbed, f.still = to, min(f.still, 0)
	f.ask(func(ctx context.Context, progress brush.Progress) (bool, error) { return f.pen.To(ctx, to, progress) })
}

// leaps reports that the cursor has crossed an outline, to a surface so far before
// or behind the last that joining the two would put a beam across the room.
func (f *freehand) leaps(to viewport.Pick) bool {
	// A surface seen at two degrees from edge-on moves this many pixel widths in depth for each pixel.
	const grazing = 28
	return to.Point.Sub(f.last.Point).Len() > max(2*float64(f.brush.Radius)+4, grazing*stage.DragStep*f.t.e.Stage.PixelWidth(float64(to.Distance)))
}

func (f *freehand) tick(elapsed time.Duration) bool {
	if !f.down || !f.brush.Op.Builds() {
		return false
	}
	f.still += min(elapsed, holdEvery)
	if f.still >= holdEvery && f.stroke.keepsUp() {
		f.still = 0
		f.ask(func(ctx context.Context, progress brush.Progress) (bool, error) { return f.pen.Hold(ctx, progress) })
	}
	return true
}

// overlay rings the brush, since the cursor in the picture would hide the work.
func (f *freehand) overlay() {
	if f.down && f.brush.Op >= brush.Paint {
		f.t.e.Stage.DrawRing(f.last.Point, f.brush.Radius)
	}
}
