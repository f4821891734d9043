package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// Units of the tool bar that are kept for the features' switches: as icons alone, and with their labels.
const leastSwitches, labelledSwitches = 200, 400

// barWidth gives the pixels that some groups of the tool bar take.
func barWidth(groups [][]BarButton, labelled bool) (width float32) {
	for _, group := range groups {
		labels := make([]string, len(group))
		for i, b := range group {
			if labelled {
				labels[i] = b.Label
			}
		}
		width += kit.ToolGroupWidth(labels)
	}
	return width
}

// ToolBar shows the arrangement's buttons, then some controls of any kind, and last the search. In a narrow window
// the buttons lose their labels, and then the last groups are left to the menus.
func (t *Actions) ToolBar(switches func()) {
	kit.ToolBar(func() {
		groups, room := t.arrangement.ToolBar, imgui.ContentRegionAvail().X-kit.ToolGroupWidth([]string{""})
		labelled := barWidth(groups, true)+kit.Px(labelledSwitches) <= room
		for len(groups) > 0 && barWidth(groups, labelled)+kit.Px(leastSwitches) > room {
			groups = groups[:len(groups)-1]
		}
		for _, group := range groups {
			for i, b := range group {
				if i > 0 {
					imgui.SameLine()
				}
				if !labelled {
					b.Label = ""
				}
				t.barButton(b)
			}
			kit.Divider()
		}
		kit.InToolBar(switches)
		t.searchButton()
	})
}

func (t *Actions) barButton(b BarButton) {
	t.Icons(func(icon kit.Icon, on bool, tip kit.Tip) bool { return kit.LabelledToolButton(icon, b.Label, on, tip) }, b.ID)
}

func (t *Actions) searchButton() {
	if t.arrangement.Search == "" {
		return
	}
	imgui.SameLine()
	b := BarButton{ID: t.arrangement.Search, Label: "Find"}
	if kit.ToolButtonWidth(b.Label) > imgui.ContentRegionAvail().X {
		b.Label = ""
	}
	kit.AlignRight(kit.ToolButtonWidth(b.Label))
	t.barButton(b)
}

// Rail shows the tools down the left edge. Unless it is wanted, it is there only while one of them is in hand.
func (t *Actions) Rail(wanted bool) {
	var sizes []int
	for _, ids := range t.arrangement.Rail {
		sizes = append(sizes, len(ids))
		wanted = wanted || slices.ContainsFunc(ids, func(id string) bool { return t.Get(id).On() })
	}
	if wanted && len(sizes) > 0 {
		kit.Rail(imgui.DirLeft, sizes, func(group, i int) { t.Icons(kit.ToolButton, t.arrangement.Rail[group][i]) })
	}
}
