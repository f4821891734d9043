package editor

import (
	"image/color"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/viewport"
)

// drawReadout writes beside a pixel.
func (e *Editor) drawReadout(at imgui.Vec2, text string) {
	list, end := e.overViewportList()
	defer end()
	drawTag(list, at.Add(imgui.Vec2{X: kit.Px(21) + kit.TextWidth(text)/2, Y: kit.Px(24)}), text)
}

// drawGuide draws lines that show on light rock and on dark.
func (e *Editor) drawGuide(lines ...viewport.Line) {
	list, end := e.overViewportList()
	defer end()
	for _, line := range lines {
		e.drawLine(list, line, faded(kit.ColorChrome, 0.5), 3.5)
	}
	for _, line := range lines {
		e.drawLine(list, line, kit.ColorAccent, 1.6)
	}
}

// drawRing draws a circle that faces the eye.
func (e *Editor) drawRing(centre mgl64.Vec3, radius int) {
	at, visible := e.pixelOf(centre)
	if !visible {
		return
	}
	_, _, depth := e.scene.lens().Project(centre)
	pixels := float32(max(float64(radius)-0.5, 0.5) / e.pixelWidth(max(depth, 1)))
	list, end := e.overViewportList()
	defer end()
	list.AddCircleV(at, pixels, kit.Pack(faded(kit.ColorChrome, 0.4)), 64, 3*kit.Scale())
	list.AddCircleV(at, pixels, kit.Pack(faded(kit.ColorText, 0.8)), 64, 1.2*kit.Scale())
}

// drawPull draws an arrow along the way that the mouse pulls a face out, from so many voxels out.
func (e *Editor) drawPull(face viewport.Pick, pulled int) {
	from, visible := e.pixelOf(face.Point.Add(viewport.Point(face.Normal).Mul(float64(pulled))))
	if !visible {
		return
	}
	way := e.pullOf(face)
	way = way.Div(pixelLength(way))
	neck, side := from.Add(way.Mul(kit.Px(30))), imgui.Vec2{X: -way.Y, Y: way.X}.Mul(kit.Px(5))
	list, end := e.overViewportList()
	defer end()
	list.AddLineV(from, neck, kit.Pack(faded(kit.ColorChrome, 0.5)), kit.Px(4))
	list.AddLineV(from, neck, kit.Pack(kit.ColorAccent), kit.Px(2))
	list.AddTriangleFilled(neck.Sub(side), neck.Add(way.Mul(kit.Px(10))), neck.Add(side), kit.Pack(kit.ColorAccent))
}

// showBrushLimits names the mirror and the masks over the picture, since they change what a stroke does.
// It leaves the top line to the playability overlay.
func (e *Editor) showBrushLimits() {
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
	list, end := e.overViewportList()
	defer end()
	drawTag(list, imgui.Vec2{X: e.scene.middle().X, Y: float32(e.scene.area.Min.Y) + kit.Px(52)}, strings.Join(parts, ". "))
}

// A knob is a point of the brush's settings that can be dragged over the rock.
type knob struct {
	name   string
	at     mgl64.Vec3
	colour color.NRGBA
	move   func(to viewport.Pick)
}

func (e *Editor) knobs() []knob { return append(e.mirrorKnobs(), e.gradientKnobs()...) }

func (e *Editor) knobAt(pixel imgui.Vec2) (knob, bool) {
	for _, k := range e.knobs() {
		if at, visible := e.pixelOf(k.at); visible && e.pointer.gesture == noGesture && pixelLength(at.Sub(pixel)) <= kit.Px(handleReach) {
			return k, true
		}
	}
	return knob{}, false
}

func (e *Editor) drawKnobs() {
	if k, ok := e.knobAt(e.pointer.at); ok && e.pointer.over && !e.pointer.using {
		e.drawReadout(e.pointer.at, k.name+": drag to move it")
	}
	list, end := e.overViewportList()
	defer end()
	for _, k := range e.knobs() {
		e.drawHandle(list, k.at, 7, kit.ColorText)
		e.drawHandle(list, k.at, 4, k.colour)
	}
}

// A knobDrag is a drawing that moves a knob.
type knobDrag struct {
	e    *Editor
	knob knob
}

func (d *knobDrag) drag(_, to imgui.Vec2) {
	if pick, ok := d.e.scene.pick(d.e.view(), to); ok {
		d.knob.move(pick)
	}
}

func (*knobDrag) tick(time.Duration) bool { return false }
func (d *knobDrag) overlay()              { d.e.drawReadout(d.e.pointer.at, d.knob.name) }

// inView returns the surface under the pointer or, if that is off the picture, in the middle of it.
func (e *Editor) inView() (viewport.Pick, bool) {
	if e.overViewport() && e.pointer.gesture == noGesture {
		return e.scene.pick(e.view(), e.pointer.at)
	}
	return e.scene.pick(e.view(), e.scene.middle())
}

// middle returns the pixel of the window that is in the middle of the picture.
func (s *sceneView) middle() imgui.Vec2 {
	return imgui.Vec2{X: float32(s.area.Min.X+s.area.Max.X) / 2, Y: float32(s.area.Min.Y+s.area.Max.Y) / 2}
}
