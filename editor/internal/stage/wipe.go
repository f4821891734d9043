package stage

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/gpu"
	"karst/render/ui"
)

// A Wipe shows another scene to the left of a line. It has a renderer of its own, so both sides
// are live, and moving the line restarts neither.
type Wipe struct {
	stage    *Stage
	line     float32 // across the viewport, from 0 to 1
	renderer *render.Renderer
	texture  *ui.Texture
}

// BeginWipe starts one, and ends any other: the viewport has room for one. If it cannot, it says why and returns nil.
func (s *Stage) BeginWipe() *Wipe {
	s.wipe.End()
	r, err := s.Picture.NewRenderer()
	if s.notices.Failed(err) {
		return nil
	}
	s.wipe = &Wipe{s, 0.5, r, s.Picture.NewTexture()}
	return s.wipe
}

// On reports whether the wipe, which may be nil, has not ended.
func (w *Wipe) On() bool { return w != nil && w.stage.wipe == w }

// End frees what the wipe has on the GPU, if it is on.
func (w *Wipe) End() {
	if w.On() {
		w.texture.Release()
		w.renderer.Close()
		w.stage.wipe = nil
	}
}

// MoveTo follows the viewport to another device.
func (w *Wipe) MoveTo(device *gpu.Device) {
	if w.On() {
		w.renderer.MoveTo(device)
	}
}

// Draw covers the left of the viewport with the scene that was just drawn there, after a change.
func (w *Wipe) Draw(change func(*render.Scene)) {
	if !w.On() {
		return
	}
	s := w.stage
	scene, shown := s.Picture.Last, &s.Picture.Status
	change(&scene)
	status, err := w.renderer.Frame(scene)
	if s.Picture.GPU().Err() != nil {
		return // it goes on, on the next device
	}
	if s.notices.Failed(err) {
		w.End()
		return
	}
	shown.Busy, shown.Loading = shown.Busy || status.Busy, shown.Loading || status.Loading
	shown.Compiling = shown.Compiling || status.Compiling
	shown.Full, shown.Samples = shown.Full && status.Full, min(shown.Samples, status.Samples)
	list := imgui.BackgroundDrawList()
	list.PushClipRect(imgui.Vec2{}, imgui.Vec2{X: w.X(), Y: float32(s.Area.Max.Y)})
	ShowPicture(w.texture, status, s.Area)
	list.PopClipRect()
}

// X returns the column of the window that the line is in.
func (w *Wipe) X() float32 {
	return float32(w.stage.Area.Min.X + int(w.line*float32(w.stage.Area.Dx())))
}

// ShowLine draws the line with its handle, and reports whether there is one to see.
func (w *Wipe) ShowLine() bool {
	if !w.On() || w.stage.Area.Empty() {
		return false
	}
	x, area := w.X(), w.stage.Area
	list, end := w.stage.Canvas()
	list.AddRectFilled(imgui.Vec2{X: x - kit.Px(1), Y: float32(area.Min.Y)}, imgui.Vec2{X: x + kit.Px(1), Y: float32(area.Max.Y)}, kit.Pack(kit.ColorText))
	end()
	if to, dragged := kit.Grip("wipe", imgui.Vec2{X: x, Y: float32(area.Min.Y+area.Max.Y) / 2}, icons.ActionCode); dragged {
		w.line = min(max((to.X-float32(area.Min.X))/float32(area.Dx()), 0.02), 0.98)
	}
	return true
}
