package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// The groups that an action's bar may name: along the top, and down the left edge.
var (
	toolBarGroups  = []string{"file", "edit", "select", "build", "view"}
	toolRailGroups = []string{"sculpt", "surface", "shape"}
)

func (t *Actions) inBar(group string) (ids []string) {
	for _, a := range t.all {
		if a.Bar == group {
			ids = append(ids, a.ID)
		}
	}
	return ids
}

// barGroupsThatFit leaves groups to the menus until the view's switches have room in so many pixels.
func (t *Actions) barGroupsThatFit(room float32) []string {
	const switches = 250 // units, as icons alone
	groups := slices.Clone(toolBarGroups)
	for _, least := range []string{"file", "view", "edit", "build"} {
		needed := kit.Px(switches)
		for _, group := range groups {
			needed += kit.ToolGroupWidth(len(t.inBar(group)))
		}
		if needed > room {
			groups = slices.DeleteFunc(groups, func(group string) bool { return group == least })
		}
	}
	return groups
}

// ToolBar shows the actions that have a bar, and then some controls of any kind. Unless it is wanted, the rail is there
// only while one of its tools is in hand.
func (t *Actions) ToolBar(switches func(), wantRail bool) {
	kit.ToolBar(func() {
		for _, group := range t.barGroupsThatFit(imgui.ContentRegionAvail().X) {
			t.Icons(kit.ToolButton, t.inBar(group)...)
			kit.Divider()
		}
		kit.InToolBar(switches)
	})
	var groups [][]string
	var sizes []int
	for _, group := range toolRailGroups {
		ids := t.inBar(group)
		groups, sizes = append(groups, ids), append(sizes, len(ids))
		wantRail = wantRail || slices.ContainsFunc(ids, func(id string) bool { return t.Get(id).On() })
	}
	if !wantRail {
		return
	}
	kit.ToolRail(sizes, func(group, i int) { t.Icons(kit.ToolButton, groups[group][i]) })
}
