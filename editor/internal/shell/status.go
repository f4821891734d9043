package shell

import (
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// A Status is one item at the right of the status bar.
type Status struct {
	Text, Help string
	Colour     color.NRGBA
}

// StatusBar shows the oldest job or else some hints, each a key and what it does, and then the notices.
func StatusBar(jobs *Jobs, hints [][2]string, notices []Status) {
	kit.StatusBar(func() {
		width := float32(0)
		kit.PushFont(kit.Small)
		for _, n := range notices {
			width += kit.TextWidth(n.Text) + kit.Px(18)
		}
		imgui.PopFont()
		if room := imgui.ContentRegionAvail().X - kit.Px(leastHintRoom); width > room && len(notices) > 0 {
			width -= shortenLongest(notices, width-room)
		}
		if len(jobs.all) > 0 && jobs.Modal() == nil {
			jobStatus(jobs.all[0])
		} else {
			hintStatus(hints, imgui.ContentRegionAvail().X-width)
		}
		if len(notices) == 0 {
			return
		}
		imgui.SameLine()
		kit.AlignRight(width - kit.Px(18))
		for i, n := range notices {
			if i > 0 {
				imgui.SameLineV(0, kit.Px(18))
			}
			if kit.Styled(n.Text, kit.Small, n.Colour); n.Help != "" {
				kit.Tooltip(kit.Tip{Title: n.Text, Help: n.Help})
			}
		}
	})
}

// leastHintRoom is the units that the first hint, or a job's progress, is left.
const leastHintRoom = 190

// shortenLongest takes up to so many pixels off the longest notice, which keeps its whole text in its tooltip, and returns how many it took.
func shortenLongest(notices []Status, by float32) float32 {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	n := &notices[0]
	for i := range notices {
		if len(notices[i].Text) > len(n.Text) {
			n = &notices[i]
		}
	}
	was := kit.TextWidth(n.Text)
	n.Help = strings.TrimSpace(n.Text + "\n" + n.Help)
	n.Text = kit.Elide(n.Text, max(was-by, kit.Px(90)))
	return was - kit.TextWidth(n.Text)
}

func jobStatus(j *Job) {
	kit.Styled(j.Label, kit.Small, kit.ColorText)
	imgui.SameLine()
	kit.Progress(j.Progress(), 140)
	if !j.MustEnd && !j.Stopped {
		imgui.SameLine()
		kit.Styled("Cancel", kit.Small, kit.ColorAccent)
		if imgui.IsItemClicked() {
			j.Stop()
		}
	}
}

// hintStatus says what the mouse does, as far as there is room before the given x.
func hintStatus(hints [][2]string, room float32) {
	for i, hint := range hints {
		if i > 0 {
			if imgui.ItemRectMax().X+kit.TextWidth(hint[0]+hint[1])+kit.Px(40) > room {
				return
			}
			imgui.SameLineV(0, kit.Px(14))
		}
		kit.KeyCap(hint[0])
		imgui.SameLine()
		kit.Styled(hint[1], kit.Small, kit.ColorMuted)
	}
}
