package kit

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Emphasis says how much a button stands out.
type Emphasis int

// The kinds of button.
const (
	Secondary Emphasis = iota
	Primary            // the one thing to do next
	Danger             // loses work
)

// Fill is a width that takes the rest of the line.
const Fill = -1

// pixelWidth converts a width in units, or Fill.
func pixelWidth(width float32) float32 {
	if width == Fill {
		return imgui.ContentRegionAvail().X
	}
	return Px(width)
}

// pressable adds an empty item of a size in pixels for the caller to paint.
func pressable(id string, size imgui.Vec2) (b box, clicked bool) {
	clicked = imgui.InvisibleButtonV(Literal(id)+" ", xy(max(size.X, 1), size.Y), imgui.ButtonFlagsEnableNav)
	sighted(id)
	return itemBox(), clicked
}

// react lightens a colour when the last item is hovered, and more when it is held.
func react(c color.NRGBA) color.NRGBA {
	light := ColorText
	if c.A < 255 {
		light = fade(ColorText, 0.9)
		if c.A == 0 {
			c = fade(light, 0)
		}
	}
	switch {
	case imgui.IsItemActive():
		return mix(c, light, 0.15)
	case imgui.IsItemHovered():
		return mix(c, light, 0.08)
	}
	return c
}

// Button shows a button as wide as its label, and reports a click.
func Button(label string, e Emphasis) bool { return ButtonWith(label, nil, e, 0) }

// ButtonWith is Button with an icon, and a width in units: zero fits the label, or Fill.
func ButtonWith(label string, icon Icon, e Emphasis, width float32) bool {
	if width == 0 {
		return button(label, icon, e, xy(buttonWidth(label, icon), imgui.FrameHeight()+Px(2)))
	}
	return button(label, icon, e, xy(pixelWidth(width), imgui.FrameHeight()+Px(2)))
}

func buttonWidth(label string, icon Icon) float32 {
	PushFont(Medium)
	defer imgui.PopFont()
	return captionWidth(label, icon) + 2*Px(14)
}

func button(label string, icon Icon, e Emphasis, size imgui.Vec2) bool {
	b, clicked := pressable(label, size)
	face, ink := mix(ColorControl, ColorHover, 0.6), ColorText
	switch e {
	case Primary:
		face, ink = ColorAccent, ColorOnAccent
	case Danger:
		face, ink = mix(ColorControl, ColorDanger, 0.13), mix(ColorDanger, ColorText, 0.25)
	}
	b.fill(react(face), Px(rounding))
	PushFont(Medium)
	b.caption(label, icon, ink)
	imgui.PopFont()
	return clicked
}

// captionIcon is the size of an icon beside a label, and captionGap the space between them.
const captionIcon, captionGap = 16, 6

func captionWidth(label string, icon Icon) float32 {
	switch {
	case icon == nil:
		return TextWidth(label)
	case label == "":
		return Px(captionIcon)
	}
	return Px(captionIcon) + Px(captionGap) + TextWidth(label)
}

// caption centres an icon and a label. Where both do not fit, the icon stands alone.
func (b box) caption(label string, icon Icon, ink color.NRGBA) {
	b = b.inset(Px(3), 0)
	if icon != nil && captionWidth(label, icon) > b.width() {
		label = ""
	}
	b.cutLeft(max(float32(int((b.width()-captionWidth(label, icon))/2)), 0))
	if icon != nil {
		b.cutLeft(Px(captionIcon)).icon(icon, captionIcon, ink)
		b.cutLeft(Px(captionGap))
	}
	b.text(label, ink, alignLeft)
}

// ToolButton shows an icon that lights up when selected, with its tip, and reports a click.
// The tip's title is its id.
func ToolButton(icon Icon, selected bool, tip Tip) bool {
	return LabelledToolButton(icon, "", selected, tip)
}

// ToolButtonWidth gives the pixels that a [LabelledToolButton] takes.
func ToolButtonWidth(label string) float32 {
	if label == "" {
		return Px(toolSize)
	}
	return Px(toolSize) + TextWidth(label) + Px(6)
}

// LabelledToolButton is a ToolButton with a word beside its icon, unless that is empty.
func LabelledToolButton(icon Icon, label string, selected bool, tip Tip) bool {
	return iconButton(icon, label, selected, tip, xy(ToolButtonWidth(label), Px(toolSize)), 20)
}

// IconButton is a ToolButton as small as other controls.
func IconButton(icon Icon, selected bool, tip Tip) bool {
	return iconButton(icon, "", selected, tip, xy(imgui.FrameHeight(), imgui.FrameHeight()), captionIcon)
}

func iconButton(icon Icon, label string, selected bool, tip Tip, size imgui.Vec2, iconUnits float32) bool {
	b, clicked := pressable(tip.Title, size)
	face, ink := color.NRGBA{}, mix(ColorMuted, ColorText, 0.3)
	if selected {
		face, ink = ColorAccent, ColorOnAccent
	} else if imgui.IsItemHovered() {
		ink = ColorText
	}
	b.fill(react(face), Px(rounding+1))
	b.cutLeft(size.Y).icon(icon, iconUnits, ink)
	b.text(label, ink, alignLeft)
	Tooltip(tip)
	return clicked
}

// A Segment is one choice of a segmented control, with a label, an icon or both.
type Segment struct {
	Label string
	Icon  Icon
	Tip   Tip
}

// Segmented shows choices side by side in a width in units (zero fits them, or Fill), and reports
// a change of *chosen.
func Segmented(id string, chosen *int, width float32, segments ...Segment) (changed bool) {
	count, edge := float32(len(segments)), Px(2)
	if width == 0 {
		for _, s := range segments {
			width = max(width, count*(captionWidth(s.Label, s.Icon)+2*Px(10))+2*edge)
		}
	} else {
		width = pixelWidth(width)
	}
	starts := segmentStarts(segments, width-edge)
	track := boxAt(imgui.CursorScreenPos(), xy(width, imgui.FrameHeight()))
	track.fill(ColorControl, Px(rounding))
	imgui.PushIDStr(Literal(id))
	imgui.BeginGroup()
	for i, s := range segments {
		imgui.PushIDInt(int32(i))
		left, right := round(starts[i]), round(starts[i+1])
		imgui.SetCursorScreenPos(track.min.Add(xy(left, 0)))
		b, clicked := pressable("", xy(right-left+edge, track.height()))
		sighted(cmp.Or(s.Label, s.Tip.Title))
		if clicked && *chosen != i {
			*chosen, changed = i, true
		}
		face, ink := react(ColorControl), ColorMuted
		if *chosen == i {
			face, ink = ColorActive, ColorText
		}
		b.inset(edge, edge).fill(face, Px(rounding-1))
		b.caption(s.Label, s.Icon, ink)
		Tooltip(s.Tip)
		imgui.PopID()
	}
	imgui.EndGroup()
	imgui.PopID()
	return changed
}

// segmentStarts shares a width evenly or, if that would cut a caption short, by what each needs. The last start is the end.
func segmentStarts(segments []Segment, width float32) []float32 {
	needs, whole := make([]float32, len(segments)), float32(0)
	for i, s := range segments {
		needs[i] = captionWidth(s.Label, s.Icon) + Px(10)
		whole += needs[i]
	}
	count, starts := float32(len(segments)), []float32{0}
	for i, need := range needs {
		if slices.Max(needs)*count <= width {
			starts = append(starts, width*float32(i+1)/count)
		} else {
			starts = append(starts, starts[i]+width*need/whole)
		}
	}
	return starts
}

// Swatch shows a square of colour, size units wide, ringed when selected, and reports a click.
// A badge, which may be nil, marks it in the middle.
func Swatch(id string, c color.NRGBA, badge Icon, size float32, selected bool) bool {
	b, clicked := pressable(id, px(size, size))
	if selected {
		b.outline(ColorAccent, Px(rounding+1), Px(2))
		b = b.inset(Px(4), Px(4))
	}
	b.chip(c, Px(rounding-1))
	if imgui.IsItemHovered() && !selected {
		b.outline(ColorText, Px(rounding-1), hairline())
	}
	b.icon(badge, size/2, fade(inkOn(c), 0.8))
	return clicked
}

// chip fills a box with a colour, edged so that a dark one shows on a dark panel.
func (b box) chip(c color.NRGBA, radius float32) {
	b.fill(c, radius)
	b.outline(fade(ColorText, 0.1), radius, hairline())
}

// inkOn gives an ink that reads on a colour.
func inkOn(c color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(c).(color.Gray).Y > 140 {
		return ColorChrome
	}
	return ColorText
}

// An Entry is a line of a list.
type Entry struct {
	Text, Detail string      // at the left, and quietly at the right
	Icon         Icon        // optional
	Color        color.NRGBA // a chip in place of the icon, unless transparent
	Ink          color.NRGBA // of the icon, unless transparent
	Selected     bool
	Dimmed       bool    // as for a step that was undone
	Spare        float32 // pixels at the right that it leaves to other controls
}

// ListEntry shows a line of a list, whose index is its id, and reports a click.
func ListEntry(index int, e Entry) bool {
	imgui.PushIDInt(int32(index))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, hairline())
	b, clicked := pressable("", xy(max(imgui.ContentRegionAvail().X-e.Spare, 1), imgui.FrameHeight()))
	sighted(e.Text)
	imgui.PopStyleVar()
	imgui.PopID()
	if !imgui.IsItemVisible() {
		return clicked
	}
	face, ink, mark := color.NRGBA{}, ColorText, ColorMuted
	if e.Selected {
		face, mark = fade(ColorAccent, 0.16), ColorAccent
	} else if e.Dimmed {
		ink, mark = ColorFaint, ColorFaint
	}
	b.fill(react(face), Px(rounding))
	b = b.inset(Px(6), 0)
	if e.Color.A > 0 {
		b.cutLeft(Px(captionIcon)).inset(0, round((b.height()-Px(captionIcon))/2)).chip(e.Color, Px(3))
		b.cutLeft(Px(8))
	} else if e.Icon != nil {
		b.cutLeft(Px(captionIcon)).icon(e.Icon, captionIcon, cmp.Or(e.Ink, mark))
		b.cutLeft(Px(8))
	}
	if e.Detail != "" {
		PushFont(Small)
		b.cutRight(min(TextWidth(e.Detail)+Px(8), b.width()/2)).text(e.Detail, mix(ColorFaint, mark, 0.4), alignRight)
		imgui.PopFont()
	}
	b.text(e.Text, ink, alignLeft)
	return clicked
}
