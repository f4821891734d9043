package looks

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/render/look"
)

// A wipe shows a second look to the left of a line.
type wipe struct {
	*stage.Wipe
	look  look.Look
	title string
}

func (e *Looks) toggleWipe() {
	if e.wipe.On() {
		e.wipe.End()
		e.Notices.Toast(kit.Info, "One look")
		return
	}
	if e.wipe = (wipe{e.Stage.BeginWipe(), e.present(), e.title()}); e.wipe.On() {
		e.Notices.Toast(kit.Info, "Comparing looks: the left is held, and the right follows your changes.")
	}
}

func (e *Looks) endWipe() {
	e.wipe.End()
	e.wipe = wipe{}
}

// drawWipe covers the left of the viewport with the same scene in the held look.
func (e *Looks) drawWipe() {
	e.wipe.Draw(func(scene *render.Scene) {
		e.wipe.look.Quality = scene.Look.Quality
		scene.Look = e.Doc.Shown().Pictured(e.wipe.look)
	})
}

// wipeControls shows the line with its handle, and the names of the two sides.
func (e *Looks) wipeControls() {
	w, area := &e.wipe, e.Stage.Area
	if !w.ShowLine() {
		return
	}
	name := min(max((float32(area.Dx())-kit.Px(110))/2, kit.Px(50)), kit.Px(170))
	kit.Overlay("compared looks", imgui.Vec2{X: 0.5}, func() {
		kit.Picker("held look", "Left: "+w.title, kit.NoChip, name, func() bool {
			each, chosen := e.gallery(w.look, false)
			if chosen {
				w.look, w.title = each.look, each.title()
			}
			return chosen
		})
		imgui.SameLine()
		if kit.IconButton(icons.ActionSwapHoriz, false, kit.Tip{Title: "Swap the sides", Help: "The look on the right is the project's."}) {
			held := entry{name: w.title, look: w.look}
			w.look, w.title = e.present(), e.title()
			e.use(held)
		}
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		kit.Text(kit.Elide("Right: "+e.title(), name))
		imgui.SameLine()
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Stop comparing", Shortcut: e.Actions.Key("look.wipe")}) {
			e.toggleWipe()
		}
	})
}
