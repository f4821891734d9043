package sculpt

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/tools/brush"
	"karst/tools/chart"
	"karst/viewport"
	"karst/world"
)

// A span is a drawing that is made afresh between two voxels whenever they change: a line, a box or an extrusion.
type span struct {
	e      *sculpt
	stroke *stroke
	aim    func(at imgui.Vec2) (ends [2]world.Pos, ok bool)
	make   func(ends [2]world.Pos) strokeCall
	show   func(ends [2]world.Pos)

	ends  [2]world.Pos
	aimed bool
}

func (s *span) drag(_, to imgui.Vec2) {
	if ends, ok := s.aim(to); ok && (!s.aimed || ends != s.ends) {
		s.ends, s.aimed = ends, true
		s.stroke.ask(s.make(ends))
	}
}

// tick follows a key that has changed the size.
func (s *span) tick(time.Duration) bool {
	s.drag(s.e.Stage.Pointer.At, s.e.Stage.Pointer.At)
	return false
}

func (s *span) overlay() {
	if s.aimed {
		s.show(s.ends)
	}
}

// onPlaneOf returns the voxel under a pixel that lies in one plane with a picked face's, on the side that an operation works on.
func (e *sculpt) onPlaneOf(face viewport.Pick, op brush.Op, at imgui.Vec2) (world.Pos, bool) {
	const farthest = 2000 // voxels; towards the horizon a pixel spans ever more of them
	sight := e.Stage.Sightline(at)
	from, direction := sight.From, sight.Along
	axis := stage.LongestAxis(viewport.Point(face.Normal))
	distance := (face.Point[axis] - from[axis]) / direction[axis]
	point := from.Add(direction.Mul(distance))
	if !(distance > 0 && point.Sub(face.Point).Len() < farthest) {
		return world.Pos{}, false
	}
	cell := world.PosAt(point)
	cell[axis] = centreOn(face, op)[axis]
	return cell, true
}

// farEnd returns the voxel that a drag from a pick has reached: on a surface or, off them all, level with its start.
func (e *sculpt) farEnd(view world.View, start viewport.Pick, op brush.Op, at imgui.Vec2) (world.Pos, bool) {
	if pick, ok := e.Stage.Pick(view, at); ok {
		return centreOn(pick, op), true
	}
	return e.onPlaneOf(start, op, at)
}

func (t *brushTool) line(view world.View, start viewport.Pick) *span {
	e, b := t.e, t.brushAt(start)
	s := t.begin(stroke{label: b.Op.String() + " line", redrawn: true, small: b.Radius <= smallRadius && b.Op.Fills(), idle: caveLooks[b.Op].idle}, start)
	t.keepFloor(b.Op, start)
	return &span{
		e: e, stroke: s,
		aim: func(at imgui.Vec2) ([2]world.Pos, bool) {
			end, ok := e.farEnd(view, start, b.Op, at)
			return [2]world.Pos{centreOn(start, b.Op), end}, ok
		},
		make: func(ends [2]world.Pos) strokeCall {
			return func(ctx context.Context, t brush.Target, progress brush.Progress) (brush.Result, error) {
				return brush.Line(ctx, t, b, ends[0], ends[1], progress)
			}
		},
		show: func(ends [2]world.Pos) {
			e.Stage.DrawGuide(viewport.Line{stage.MiddleOf(ends[0]), stage.MiddleOf(ends[1])})
			e.Stage.DrawReadout(e.Stage.Pointer.At, e.Stage.InMetres(int(math.Round(viewport.Point(ends[1].Sub(ends[0])).Len()))+1))
		},
	}
}

func (t *brushTool) box(view world.View, start viewport.Pick) *span {
	e, b := t.e, t.brushAt(start)
	return &span{
		e: e, stroke: t.begin(stroke{label: b.Op.String() + " box", redrawn: true}, start),
		aim: func(at imgui.Vec2) ([2]world.Pos, bool) {
			if e.brush.BoxCorners {
				end, ok := e.farEnd(view, start, b.Op, at)
				return [2]world.Pos{centreOn(start, b.Op), end}, ok
			}
			end, ok := e.onPlaneOf(start, b.Op, at)
			depth := int32(e.brush.BoxDepth - 1)
			if b.Op != brush.Add {
				depth = -depth
			}
			return [2]world.Pos{centreOn(start, b.Op), stepped(end, start.Normal, depth)}, ok
		},
		make: func(ends [2]world.Pos) strokeCall {
			return func(ctx context.Context, t brush.Target, progress brush.Progress) (brush.Result, error) {
				return brush.FillBox(ctx, t, b, ends[0], ends[1], progress)
			}
		},
		show: func(ends [2]world.Pos) {
			box := world.Cube(ends[0], 1).Union(world.Cube(ends[1], 1))
			e.Stage.DrawBox(box, kit.ColorAccent)
			e.Stage.DrawReadout(e.Stage.Pointer.At, words.Dimensions(box.Size()))
		},
	}
}

// stepped returns the voxel so many steps from another.
func stepped(from, step world.Pos, count int32) world.Pos {
	return from.Add(world.Pos{step[0] * count, step[1] * count, step[2] * count})
}

func (t *brushTool) extrude(start viewport.Pick) *span {
	e, pressed, oneMaterial, clicked := t.e, t.e.Stage.Pointer.At, t.e.brush.OneMaterial, int32(1)
	if e.Stage.Pointer.Shifted() {
		clicked = -1
	}
	pulled := func(ends [2]world.Pos) int {
		return int(viewport.Point(ends[1].Sub(ends[0])).Dot(viewport.Point(start.Normal)))
	}
	var face *brush.Face // only the calls use it
	dragged := false
	return &span{
		e: e, stroke: t.begin(stroke{label: "Extrude", redrawn: true, bounded: fmt.Sprintf("The face goes on, but only %d voxels each way were moved.", brush.FaceReach)}, start),
		aim: func(at imgui.Vec2) ([2]world.Pos, bool) {
			n, by := clicked, at.Sub(pressed)
			dragged = dragged || kit.PixelLength(by) > kit.Px(stage.ClickSlop)
			if dragged {
				pull := e.pullOf(start)
				n = int32(mgl64.Clamp(math.Round(float64((by.X*pull.X+by.Y*pull.Y)/(pull.X*pull.X+pull.Y*pull.Y))), -brush.MaxExtrude, brush.MaxExtrude))
			}
			return [2]world.Pos{start.Cell, stepped(start.Cell, start.Normal, n)}, true
		},
		make: func(ends [2]world.Pos) strokeCall {
			return func(ctx context.Context, t brush.Target, progress brush.Progress) (_ brush.Result, err error) {
				if face == nil {
					if face, err = brush.FindFace(ctx, t.View, start.Cell, start.Normal, oneMaterial); err != nil {
						return brush.Result{}, err
					}
				}
				return face.Extrude(ctx, t, pulled(ends), progress)
			}
		},
		show: func(ends [2]world.Pos) {
			e.drawPull(start, pulled(ends))
			if n := pulled(ends); n < 0 {
				e.Stage.DrawReadout(e.Stage.Pointer.At, "In by "+e.Stage.InMetres(-n))
			} else {
				e.Stage.DrawReadout(e.Stage.Pointer.At, "Out by "+e.Stage.InMetres(n))
			}
		},
	}
}

// pullOf returns the move of the mouse, in pixels, that pulls a face out by one voxel.
// It follows the face's normal, or goes up where that points nearly at the eye.
func (e *sculpt) pullOf(face viewport.Pick) imgui.Vec2 {
	const tiny = 0.01 // voxels: the step stays before the eye
	from, _ := e.Stage.PixelOf(face.Point)
	to, _ := e.Stage.PixelOf(face.Point.Add(viewport.Point(face.Normal).Mul(tiny)))
	across := float32(1 / e.Stage.PixelWidth(max(float64(face.Distance), 1)))
	if pull := to.Sub(from).Div(tiny); kit.PixelLength(pull) > across/4 {
		return pull
	}
	return imgui.Vec2{Y: -across}
}

var floodNames = map[bool]string{false: "Paint what is joined", true: "Fill the air"}

func (t *brushTool) flood(pick viewport.Pick) {
	b := &t.e.brush
	seed, coat, reach, air := pick.Cell, b.currentCoat(t.e.Stage.Globe(), t.e.Selection.Material), b.FloodReach, b.FloodAir != t.e.Stage.Pointer.Shifted()
	if pick.Ground && !air {
		return
	}
	s := t.begin(stroke{
		label: "Flood", idle: "Nothing changed: that is of this material already.",
		bounded: fmt.Sprintf("The flood stopped at its reach of %s.", words.Counted(reach, "voxel")),
	}, pick)
	if air {
		seed = seed.Add(pick.Normal)
	}
	if air && b.FloodLevel {
		s.narrow(-world.Limit, chart.Layer(t.e.Stage.Globe(), seed))
	}
	s.ask(func(ctx context.Context, t brush.Target, progress brush.Progress) (brush.Result, error) {
		return brush.Flood(ctx, t, coat, seed, reach, progress)
	})
}
