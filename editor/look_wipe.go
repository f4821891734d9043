package editor

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/look"
	"karst/render/ui"
)

// A wipe shows a second look to the left of a line. It has a renderer of its own, so both sides
// are live, and moving the line restarts neither.
type wipe struct {
	look     look.Look
	title    string
	line     float32 // across the viewport, from 0 to 1
	renderer *render.Renderer
	texture  *ui.Texture
}

func (e *Editor) toggleWipe() {
	if e.looks.wipe != nil {
		e.looks.endWipe()
		e.kit.Toast(kit.Info, "One look")
		return
	}
	r, err := render.New(e.device, render.Options{Store: e.store, BudgetBytes: e.gpuBudget, Wake: e.host.Wake})
	if !e.failed(err) {
		e.looks.wipe = &wipe{e.doc.state.Look, e.lookTitle(), 0.5, r, e.painter.Register(nil, ui.Sampling{Opaque: true})}
		e.kit.Toast(kit.Info, "Comparing looks: the left is held, and the right follows your changes.")
	}
}

func (s *lookState) endWipe() {
	if s.wipe != nil {
		s.wipe.texture.Release()
		s.wipe.renderer.Close()
		s.wipe = nil
	}
}

// drawWipe covers the left of the viewport with the same scene in the held look.
func (e *Editor) drawWipe(scene render.Scene) {
	w, view := e.looks.wipe, &e.scene
	if w == nil {
		return
	}
	w.look.Quality = scene.Look.Quality
	scene.Look = w.look
	status, err := w.renderer.Frame(scene)
	if e.device.Err() != nil {
		return // it goes on, on the next device
	}
	if e.failed(err) {
		e.looks.endWipe()
		return
	}
	view.status.Busy, view.status.Loading = view.status.Busy || status.Busy, view.status.Loading || status.Loading
	view.status.Full, view.status.Samples = view.status.Full && status.Full, min(view.status.Samples, status.Samples)
	list := imgui.BackgroundDrawList()
	list.PushClipRect(imgui.Vec2{}, imgui.Vec2{X: w.x(view.area), Y: float32(view.area.Max.Y)})
	showPicture(w.texture, status, view.area)
	list.PopClipRect()
}

func (w *wipe) x(area image.Rectangle) float32 {
	return float32(area.Min.X + int(w.line*float32(area.Dx())))
}

// wipeControls shows the line with its handle, and the names of the two sides.
func (e *Editor) wipeControls() {
	w, area := e.looks.wipe, e.scene.area
	if w == nil || area.Empty() {
		return
	}
	x, middle := w.x(area), float32(area.Min.Y+area.Max.Y)/2
	list, end := e.overViewportList()
	list.AddRectFilled(imgui.Vec2{X: x - kit.Px(1), Y: float32(area.Min.Y)}, imgui.Vec2{X: x + kit.Px(1), Y: float32(area.Max.Y)}, kit.Pack(kit.ColorText))
	end()
	if to, dragged := kit.Grip("wipe", imgui.Vec2{X: x, Y: middle}, icons.ActionCode); dragged {
		w.line = min(max((to.X-float32(area.Min.X))/float32(area.Dx()), 0.02), 0.98)
	}
	name := min(max((float32(area.Dx())-kit.Px(110))/2, kit.Px(50)), kit.Px(170))
	kit.Overlay("compared looks", imgui.Vec2{X: 0.5}, func() {
		kit.Picker("held look", "Left: "+w.title, noChip, name, func() bool {
			entry, chosen := e.lookGallery(w.look, false)
			if chosen {
				w.look, w.title = entry.look, entry.title()
			}
			return chosen
		})
		imgui.SameLine()
		if kit.IconButton(icons.ActionSwapHoriz, false, kit.Tip{Title: "Swap the sides", Help: "The look on the right is the project's."}) {
			held := lookEntry{name: w.title, look: w.look}
			w.look, w.title = e.doc.state.Look, e.lookTitle()
			e.useLook(held)
		}
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		kit.Text(kit.Elide("Right: "+e.lookTitle(), name))
		imgui.SameLine()
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Stop comparing", Shortcut: e.tip("look.wipe").Shortcut}) {
			e.toggleWipe()
		}
	})
}
