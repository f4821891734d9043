package kit

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
)

// The palette: warm greys from the back to the front, inks, and one accent, which marks what is
// chosen or current and nothing else.
var (
	ColorChrome  = rgb(0x191817) // bars, tab strips and the gaps between panels
	ColorPanel   = rgb(0x242220)
	ColorRaised  = rgb(0x2b2926) // a menu, dialog or toast
	ColorControl = rgb(0x353230)
	ColorHover   = rgb(0x413e3a)
	ColorActive  = rgb(0x57524c)
	ColorLine    = rgb(0x3a3734)

	ColorText  = rgb(0xece8e2)
	ColorMuted = rgb(0xaaa39a) // labels
	ColorFaint = rgb(0x7d776f) // hints, and what is switched off

	ColorAccent   = rgb(0xf0a73c)
	ColorOnAccent = rgb(0x231604)
	ColorDanger   = rgb(0xf07468)
	ColorSuccess  = rgb(0x8cc97c)
)

// Measures, in units.
const (
	controlHeight = 25 // a line of text and its padding
	rounding      = 4
	panelPadding  = 12
	iconSize      = 18
	toolSize      = 32
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// mix gives the colour a fraction of the way from a to b.
func mix(a, b color.NRGBA, fraction float32) color.NRGBA {
	channel := func(x, y uint8) uint8 { return uint8(float32(x) + (float32(y)-float32(x))*fraction + 0.5) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}

func fade(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A)*opacity + 0.5)
	return c
}

// Pack gives a colour as ImGui's draw lists take it, faded within imgui.BeginDisabled.
func Pack(c color.NRGBA) uint32 { return packed(fade(c, imgui.CurrentStyle().Alpha())) }

func packed(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func pushColor(slot imgui.Col, c color.NRGBA) { imgui.PushStyleColorU32(slot, packed(c)) }

func applyTheme() {
	s := imgui.CurrentStyle()
	applyMeasures(s)
	var colors [imgui.ColCOUNT]imgui.Vec4 // what is not listed is transparent
	for _, group := range []struct {
		color color.NRGBA
		slots []imgui.Col
	}{
		{ColorText, []imgui.Col{imgui.ColText, imgui.ColInputTextCursor}},
		{ColorFaint, []imgui.Col{imgui.ColTextDisabled, imgui.ColScrollbarGrabActive, imgui.ColSliderGrab}},
		{ColorChrome, []imgui.Col{imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg,
			imgui.ColDockingEmptyBg, imgui.ColTableHeaderBg, imgui.ColBorder}},
		{ColorPanel, []imgui.Col{imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected, imgui.ColTabHovered}},
		{ColorRaised, []imgui.Col{imgui.ColPopupBg, imgui.ColTableRowBgAlt}},
		{ColorControl, []imgui.Col{imgui.ColFrameBg, imgui.ColButton, imgui.ColHeader}},
		{ColorHover, []imgui.Col{imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColScrollbarGrab}},
		{ColorActive, []imgui.Col{imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColScrollbarGrabHovered, imgui.ColSeparatorHovered, imgui.ColResizeGripHovered}},
		{ColorLine, []imgui.Col{imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTableBorderLight, imgui.ColTreeLines}},
		{ColorAccent, []imgui.Col{imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColSeparatorActive, imgui.ColResizeGripActive,
			imgui.ColPlotLines, imgui.ColPlotLinesHovered, imgui.ColPlotHistogram, imgui.ColPlotHistogramHovered,
			imgui.ColTextLink, imgui.ColDragDropTarget, imgui.ColNavCursor}},
		{fade(ColorAccent, 0.35), []imgui.Col{imgui.ColTextSelectedBg, imgui.ColDockingPreview}},
		{color.NRGBA{A: 140}, []imgui.Col{imgui.ColModalWindowDimBg}},
	} {
		for _, slot := range group.slots {
			colors[slot] = imgui.ColorConvertU32ToFloat4(packed(group.color))
		}
	}
	s.SetColors(&colors)
}

func applyMeasures(s *imgui.Style) {
	s.SetFontSizeBase(fontSizes[Regular])
	s.SetFontScaleDpi(Scale())
	s.SetDisabledAlpha(0.4)
	s.SetWindowPadding(px(panelPadding, 10))
	s.SetWindowMinSize(px(24, 24))
	s.SetWindowRounding(Px(6))
	s.SetWindowBorderSize(0)
	s.SetWindowBorderHoverPadding(Px(4))
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetChildRounding(Px(rounding))
	s.SetChildBorderSize(hairline())
	s.SetPopupRounding(Px(6))
	s.SetPopupBorderSize(hairline())
	s.SetFramePadding(px(8, (controlHeight-fontSizes[Regular])/2))
	s.SetFrameRounding(Px(rounding))
	s.SetItemSpacing(px(8, 6))
	s.SetItemInnerSpacing(px(4, 4))
	s.SetCellPadding(px(6, 3))
	s.SetIndentSpacing(Px(16))
	s.SetScrollbarSize(Px(10))
	s.SetScrollbarRounding(Px(5))
	s.SetScrollbarPadding(Px(2))
	s.SetGrabMinSize(Px(12))
	s.SetGrabRounding(Px(3))
	s.SetTabRounding(Px(rounding))
	s.SetTabMinWidthShrink(Px(24)) // tabs that do not fit are shortened, and none scrolls out of sight
	s.SetTabBorderSize(0)
	s.SetTabBarBorderSize(0)
	s.SetTabBarOverlineSize(0)
	s.SetSeparatorTextBorderSize(hairline())
	s.SetDockingSeparatorSize(Px(2))
	s.SetDockingNodeHasCloseButton(false)
	s.SetDisplaySafeAreaPadding(px(3, 3))
	s.SetCircleTessellationMaxError(0.1) // pixels; the default shows corners on small radii
	s.SetHoverFlagsForTooltipMouse(imgui.HoveredFlagsStationary | imgui.HoveredFlagsDelayNormal | imgui.HoveredFlagsAllowWhenDisabled)
}
