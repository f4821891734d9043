package sculpt

import (
	"image/color"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/viewport"
)

// drawPull draws an arrow along the way that the mouse pulls a face out, from so many voxels out.
func (e *sculpt) drawPull(face viewport.Pick, pulled int) {
	from, visible := e.Stage.PixelOf(face.Point.Add(viewport.Point(face.Normal).Mul(float64(pulled))))
	if !visible {
		return
	}
	way := e.pullOf(face)
	way = way.Div(kit.PixelLength(way))
	neck, side := from.Add(way.Mul(kit.Px(30))), imgui.Vec2{X: -way.Y, Y: way.X}.Mul(kit.Px(5))
	list, end := e.Stage.Canvas()
	defer end()
	list.AddLineV(from, neck, kit.Pack(kit.Faded(kit.ColorChrome, 0.5)), kit.Px(4))
	list.AddLineV(from, neck, kit.Pack(kit.ColorAccent), kit.Px(2))
	list.AddTriangleFilled(neck.Sub(side), neck.Add(way.Mul(kit.Px(10))), neck.Add(side), kit.Pack(kit.ColorAccent))
}

// showBrushLimits names the mirror and the masks over the picture, since they change what a stroke does.
// It leaves the top line to the playability overlay.
func (e *sculpt) showBrushLimits() {
	var parts []string
	if axes := e.brush.mirror.names(); axes != "" {
		parts = append(parts, "Mirrored on "+axes)
	}
	if masks := e.masksInUse(); masks != "" {
		parts = append(parts, "Masked by "+masks)
	}
	if e.brush.keepsFloor(e.brush.op) {
		parts = append(parts, "Keeping the floor")
	}
	if len(parts) == 0 {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	kit.DrawTag(list, imgui.Vec2{X: e.Stage.Middle().X, Y: float32(e.Stage.Area.Min.Y) + kit.Px(52)}, strings.Join(parts, ". "))
}

// A knob is a point of the brush's settings that can be dragged over the rock.
type knob struct {
	name   string
	at     mgl64.Vec3
	colour color.NRGBA
	move   func(to viewport.Pick)
}

func (e *sculpt) knobs() []knob { return append(e.mirrorKnobs(), e.gradientKnobs()...) }

func (e *sculpt) knobAt(pixel imgui.Vec2) (knob, bool) {
	for _, k := range e.knobs() {
		if at, visible := e.Stage.PixelOf(k.at); visible && e.Stage.Pointer.Gesture == stage.NoGesture && kit.PixelLength(at.Sub(pixel)) <= kit.Px(stage.HandleReach) {
			return k, true
		}
	}
	return knob{}, false
}

func (e *sculpt) drawKnobs() {
	if k, ok := e.knobAt(e.Stage.Pointer.At); ok && e.Stage.Pointer.Over && !e.Stage.Pointer.Using {
		e.Stage.DrawReadout(e.Stage.Pointer.At, k.name+": drag to move it")
	}
	list, end := e.Stage.Canvas()
	defer end()
	for _, k := range e.knobs() {
		e.Stage.DrawHandle(list, k.at, 7, kit.ColorText)
		e.Stage.DrawHandle(list, k.at, 4, k.colour)
	}
}

// A knobDrag is a drawing that moves a knob.
type knobDrag struct {
	e    *sculpt
	knob knob
}

func (d *knobDrag) drag(_, to imgui.Vec2) {
	if pick, ok := d.e.Stage.Pick(d.e.Doc.View(), to); ok {
		d.knob.move(pick)
	}
}

func (*knobDrag) tick(time.Duration) bool { return false }
func (d *knobDrag) overlay()              { d.e.Stage.DrawReadout(d.e.Stage.Pointer.At, d.knob.name) }
