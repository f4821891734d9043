package cameras

import (
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/render/look"
	"karst/scene"
	"karst/tools/objects"
)

// lookRow offers none, the present look, the project's looks and the presets.
func (e *Cameras) lookRow(p scene.Placed) {
	const none, present = 0, 1
	own, carried := slices.Sorted(maps.Keys(e.Doc.Shown().Looks)), p.Get("look").String()
	names, titles := slices.Concat([]string{"", ""}, own), slices.Concat([]string{"None", "The present look"}, own)
	for _, name := range look.PresetNames() {
		if !slices.Contains(own, name) {
			names, titles = append(names, name), append(titles, inspect.ChoiceTitle(name))
		}
	}
	if !slices.Contains(names, carried) {
		names, titles = append(names, carried), append(titles, carried+" (missing)")
	}
	chosen := max(slices.Index(names, carried), none)
	changed := kit.ComboRow("Look", &chosen, titles...)
	kit.Tipped("Look", "Going to the camera, or rendering from it, brings this look.")
	if changed && chosen == present {
		e.carryPresent(p)
	} else if changed {
		e.carry(p, func() string { return names[chosen] })
	}
}

// Rows is the View panel's list of cameras.
func (e *Cameras) Rows() {
	if !kit.Section("Cameras") {
		return
	}
	all := e.Doc.Shown().Objects
	cameras := slices.Collect(all.OfKind(scene.Camera))
	if len(cameras) == 0 {
		kit.Hint("Keep a view as a camera to come back to it, to render from it, or to fly through several.")
	}
	kit.Rows(len(cameras), func(i int) { e.row(all.Place(cameras[i])) })
	e.Actions.Button("view.bookmark", icons.ActionBookmarkBorder, kit.Secondary)
}

func (e *Cameras) row(p scene.Placed) {
	imgui.PushIDStr(p.ID.String())
	defer imgui.PopID()
	if kit.IconButton(icons.AVVideocam, false, kit.Tip{Title: "Go to this camera"}) {
		e.goTo(scene.CameraOf(p))
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - 2*(imgui.FrameHeight()+imgui.CurrentStyle().ItemSpacing().X))
	if name := p.Name; kit.TextField("name", &name, "Camera") && strings.TrimSpace(name) != "" {
		e.objects.Propose("Rename to "+name, func(d *scene.Document) objects.Plan { return objects.Rename(d, p.ID, name) })
	}
	imgui.SameLine()
	if carried := p.Get("look").String(); carried == "" {
		if kit.IconButton(icons.ImageTonality, false, kit.Tip{Title: "Carry the present look", Help: "Going to this camera, or rendering from it, then brings the look back."}) {
			e.carryPresent(p)
		}
	} else if kit.IconButton(icons.ImageTonality, true, kit.Tip{Title: "Carries a look", Help: "It is “" + carried + "”. Click to part them."}) {
		e.carry(p, func() string { return "" })
	}
	imgui.SameLine()
	if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Forget this camera"}) {
		e.objects.Do("Delete "+p.Name, func(d *scene.Document) objects.Plan { return objects.Remove(d, p.ID) }, nil)
	}
}
