package editor

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/world"
)

// actionCheck shows an action that is on or off as a checkbox.
func (e *Editor) actionCheck(id string) {
	a := e.actions.byID[id]
	if on := e.isOn(a); kit.CheckRow(a.title, &on) {
		e.run(a)
	}
	kit.Tooltip(e.tip(id))
}

func (e *Editor) viewPanel() {
	e.cutawayRows()
	for _, id := range []string{"view.xray", "view.parallel", "view.work-light", "view.person", "view.grid"} {
		e.actionCheck(id)
	}
	if metres := float32(e.prefs.GridMetres); e.prefs.Grid && kit.SliderRow("Squares", &metres, kit.Range{Min: minGrid, Max: maxGrid, Unit: "m", Decimals: 1, Log: true}) {
		e.prefs.GridMetres = float64(metres)
	}
	c := e.scene.rig.Camera()
	if fov := float32(c.FOV); kit.SliderRow("Field of view", &fov, kit.Range{Min: 10, Max: 110, Unit: "degrees"}) {
		c.FOV = float64(fov)
		e.scene.rig.Set(c)
	}
	tipped("Field of view", "From the top of the picture to the bottom.")
	if kit.Section("Cameras") {
		e.bookmarkRows()
	}
}

// bookmarkRows lists the named cameras, each with its name to edit.
func (e *Editor) bookmarkRows() {
	cameras := &e.doc.state.Cameras
	for i, c := range *cameras {
		imgui.PushIDInt(int32(i))
		if kit.IconButton(icons.AVVideocam, false, kit.Tip{Title: "Go to this camera"}) {
			e.goTo(c)
		}
		imgui.SameLine()
		imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.Px(64))
		if kit.TextField("name", &c.Name, "Unnamed") {
			*cameras = slices.Replace(slices.Clone(*cameras), i, i+1, c)
		}
		imgui.SameLine()
		e.cameraLookButton(i)
		imgui.SameLine()
		forget := kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Forget this camera"})
		if imgui.PopID(); forget {
			*cameras = slices.Delete(slices.Clone(*cameras), i, i+1)
			break
		}
	}
	e.actionButton("view.bookmark", icons.ActionBookmarkBorder, kit.Secondary)
}

func (e *Editor) bookmark() {
	c, cameras := e.scene.rig.Camera(), e.doc.state.Cameras
	for n := 1; c.Name == "" || slices.ContainsFunc(cameras, func(other world.Camera) bool { return other.Name == c.Name }); n++ {
		c.Name = fmt.Sprint("View ", n)
	}
	e.doc.state.Cameras = append(slices.Clip(cameras), c)
	e.kit.Toast(kit.Success, "Kept as “"+c.Name+"”, in the View panel.")
}

func (e *Editor) nextBookmark() {
	cameras := e.doc.state.Cameras
	at := slices.IndexFunc(cameras, func(c world.Camera) bool { c.Name, c.Look = "", ""; return c == e.scene.rig.Camera() })
	next := cameras[(at+1)%len(cameras)]
	e.goTo(next)
	e.kit.Toast(kit.Info, next.Name)
}
