package pictures

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render/offline"
)

type formatChoice struct {
	kit.Segment
	extension string
	sixteen   bool
}

var formatChoices = []formatChoice{
	{kit.Explained("PNG", "", "As it is displayed, in 8 bits."), "png", false},
	{kit.Explained("PNG 16", "", "As it is displayed, in 16 bits, which can be graded further without banding."), "png", true},
	{kit.Explained("EXR", "", "Linear radiance in 32-bit floats, before exposure and grade. Passes are its layers."), "exr", false},
	{kit.Explained("EXR 16", "", "The same in 16-bit floats, at under half the size. Depth and masks keep 32 bits."), "exr", true},
	{kit.Explained("PFM", "", "Linear radiance in 32-bit floats, with no alpha."), "pfm", false},
}

func (x *choices) bits() int {
	if x.sixteen && slices.Contains(offline.BitsOf(offline.Extensions[x.format]), 16) {
		return 16
	}
	return 0
}

func (x *choices) formatRow() {
	segments, chosen := make([]kit.Segment, len(formatChoices)), 0
	for i, c := range formatChoices {
		if segments[i] = c.Segment; c.extension == offline.Extensions[x.format] && c.sixteen == (x.bits() == 16) {
			chosen = i
		}
	}
	if kit.SegmentedRow("Format", &chosen, segments...) {
		x.format, x.sixteen = slices.Index(offline.Extensions, formatChoices[chosen].extension), formatChoices[chosen].sixteen
	}
}

func (x *choices) passRows() {
	name := cmp.Or(strings.ReplaceAll(x.passes.String(), ",", ", "), "None")
	if x.passes == offline.AllPasses {
		name = "All"
	}
	kit.Row("Passes")
	kit.Picker("passes", name, kit.NoChip, imgui.ContentRegionAvail().X, func() bool {
		all := x.passes == offline.AllPasses
		if kit.Checkbox("All", &all) {
			if x.passes = 0; all {
				x.passes = offline.AllPasses
			}
		}
		for pass := range offline.AllPasses.Each {
			const columns, columnWidth = 3, 110
			if pass%columns > 0 {
				imgui.SameLineV(kit.Px(8+columnWidth*float32(pass%columns)), 0)
			}
			on := x.passes.Has(pass)
			if kit.Checkbox(pass.Title(), &on) {
				x.passes ^= 1 << pass
			}
			kit.Tipped(pass.Title(), pass.Help())
		}
		// It is always there, since a popup that grew could run off the screen.
		kit.Dimmed(!x.passes.Has(offline.Occlusion), func() {
			kit.IntRow("Occlusion reach", &x.reach, 1, offline.MaxOcclusionReach)
			kit.Tipped("Occlusion reach", "How near a thing must be to darken it, in voxels.")
		})
		return false
	})
}

// passSummary says where the passes go, after the picture's name.
func (x *choices) passSummary() string {
	p := offline.Picture{Passes: x.passes}
	switch beside := len(p.Files(x.path())) - 1; {
	case beside > 0:
		return ", with " + words.Counted(beside, "more file") + " for the passes"
	case x.passes != 0:
		return ", with the passes as layers"
	}
	return ""
}
