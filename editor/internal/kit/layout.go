package kit

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

const fixedWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoSavedSettings |
	imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoNav

// MenuBar shows the menu bar, in which menus calls Menu. Bars come before Dock in a frame, outermost first.
func MenuBar(menus func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, px(8, 8))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(9, 10))
	open := imgui.BeginMainMenuBar()
	if open {
		imgui.SetCursorPosX(Px(panelPadding))
		menus()
		imgui.EndMainMenuBar()
	}
	imgui.PopStyleVarV(2)
}

// MenuBarTabs shows quiet tabs at the right of the MenuBar, if there is room, and reports that another was chosen.
func MenuBarTabs(chosen *int, tabs ...Segment) (changed bool) {
	width, padding := float32(0), Px(10)
	for _, tab := range tabs {
		width += TextWidth(tab.Label) + 2*padding
	}
	if width > imgui.ContentRegionAvail().X {
		return false
	}
	at := xy(imgui.WindowPos().X+imgui.WindowWidth()-width-Px(8), imgui.WindowPos().Y)
	for i, tab := range tabs {
		imgui.SetCursorScreenPos(at)
		b, clicked := pressable(tab.Label, xy(TextWidth(tab.Label)+2*padding, imgui.WindowHeight()))
		sighted(tab.Label)
		if at.X = b.max.X; clicked && i != *chosen {
			*chosen, changed = i, true
		}
		ink := ColorMuted
		if i == *chosen || imgui.IsItemHovered() {
			ink = ColorText
		}
		if b.caption(tab.Label, nil, ink); i == *chosen {
			boxAt(xy(b.min.X+padding, b.max.Y-Px(5)), xy(b.width()-2*padding, Px(2))).fill(ColorAccent, 0)
		}
		Tooltip(tab.Tip)
	}
	return changed
}

// bar takes a strip off one side of what is left of the window.
func bar(name string, side imgui.Dir, thickness float32, padding, spacing imgui.Vec2, body func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	pushColor(imgui.ColWindowBg, ColorChrome)
	open := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), side, thickness, fixedWindow)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	if open {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, spacing)
		body()
		imgui.PopStyleVar()
	}
	imgui.End()
}

// ToolBar shows a row of ToolButtons under the menus. Its items are joined by imgui.SameLine or Divider.
func ToolBar(tools func()) {
	bar("##tool bar", imgui.DirUp, Px(toolSize)+2*Px(4), px(6, 4), px(3, 3), tools)
}

// ToolGroupWidth gives the pixels that ToolButtons with some labels, and a Divider, take in the ToolBar.
func ToolGroupWidth(labels []string) float32 {
	width := 2*Px(8) + hairline() - Px(3)
	for _, label := range labels {
		width += ToolButtonWidth(label) + Px(3)
	}
	return width
}

// Rail shows groups of ToolButtons down the left or the right edge, in as many columns as the window's height needs.
func Rail(side imgui.Dir, groupSizes []int, button func(group, i int)) {
	gap, padding := Px(3), px(6, 4)
	pitch, parting := Px(toolSize)+gap, Px(5)
	height := func(columns int) (sum float32) {
		for _, size := range groupSizes {
			sum += float32((size+columns-1)/columns)*pitch + parting + gap
		}
		return sum - parting - 2*gap + 2*padding.Y
	}
	const mostColumns = 4
	columns := 1
	for columns < mostColumns && height(columns) > imgui.MainViewport().WorkSize().Y {
		columns++
	}
	width := float32(columns)*pitch - gap
	bar(fmt.Sprint("##rail ", side), side, width+2*padding.X, padding, xy(gap, gap), func() {
		for group, size := range groupSizes {
			if group > 0 {
				imgui.Dummy(xy(width, parting))
				rule := itemBox().inset(Px(5), 0)
				boxAt(xy(rule.min.X, round(rule.centre().Y)), xy(rule.width(), hairline())).fill(ColorLine, 0)
			}
			for i := range size {
				if i%columns > 0 {
					imgui.SameLine()
				}
				button(group, i)
			}
		}
	})
}

// StatusBar shows a line of text at the foot of the window.
func StatusBar(items func()) {
	bar("##status bar", imgui.DirDown, imgui.FontSize()+2*Px(6), px(panelPadding, 6), px(6, 0), items)
}

// Divider continues the line after a thin upright rule, as tall as the last item allows.
func Divider() {
	height := imgui.ItemRectSize().Y
	imgui.SameLineV(0, 0)
	imgui.Dummy(xy(2*Px(8)+hairline(), height))
	itemBox().inset(Px(8), max(round((height-Px(18))/2), 0)).fill(ColorLine, 0)
	imgui.SameLineV(0, 0)
}

// InToolBar centres ordinary controls vertically in a ToolBar, as one item.
func InToolBar(controls func()) {
	imgui.BeginGroup()
	Space(float32(toolSize-controlHeight) / 2)
	controls()
	imgui.EndGroup()
}

// AlignRight moves the cursor so that items of a width in pixels end at the right edge, if there is room.
func AlignRight(width float32) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-width, 0))
}

// A Layout is the default arrangement: the titles of the panels in each place, as tabs.
// A share or a width of zero is a sensible one, and a place with no panels takes no room.
type Layout struct {
	LeftTop, LeftBottom, RightTop, RightBottom []string
	LeftTopShare, RightTopShare                float32 // of the height
	LeftWidth, RightWidth                      float32 // units
}

type dockState struct {
	scale  float32 // at which the panels' sizes were last set; zero when they must be laid out anew
	centre box
	// completed says that the panels which the saved layout lacked have been given places.
	completed bool
}

// layoutHeader starts a saved layout. ImGui saves pixels, so the scale must go with them.
const layoutHeader = "; scale %g\n"

// LoadLayout takes up an arrangement from [Context.SaveLayout], between frames, and reports whether it could.
// An empty or damaged one leaves the default.
func (c *Context) LoadLayout(saved string) bool {
	c.makeCurrent()
	d := &c.dock
	d.completed, c.framesOwed = false, settleFrames
	imgui.InternalClearIniSettings()
	if _, err := fmt.Sscanf(saved, layoutHeader, &d.scale); err != nil || !(d.scale > 0) || !strings.Contains(saved, "CentralNode=1") {
		d.scale = 0
		return false
	}
	imgui.LoadIniSettingsFromMemory(saved)
	return true
}

// SaveLayout gives the user's arrangement of the panels, for [Context.LoadLayout].
func (c *Context) SaveLayout() string {
	c.makeCurrent()
	return fmt.Sprintf(layoutHeader, c.dock.scale) + imgui.SaveIniSettingsToMemory()
}

// ResetLayout puts the panels back where Dock's Layout has them.
func (c *Context) ResetLayout() { c.dock.scale, c.framesOwed = 0, settleFrames }

// Dock fills what the bars leave with docked panels around an open centre, and gives that centre in
// pixels. The mouse passes through it. Call it once a frame, before the Panels.
func Dock(l Layout) image.Rectangle {
	const id imgui.ID = 0x4b415253 // fixed, so that saved layouts find it
	d, screen := &current.dock, imgui.MainViewport()
	root := imgui.InternalDockBuilderGetNode(id)
	if d.scale == 0 || root.CData == nil {
		l.build(id, screen.WorkSize())
	} else if d.scale != Scale() {
		rescale(root, Scale()/d.scale)
	}
	if !d.completed {
		l.complete()
		d.completed = true
	}
	d.scale = Scale()
	pushTabStyle()
	imgui.PushStyleColorU32(imgui.ColWindowBg, 0) // or ImGui fills the area under every panel as well
	imgui.DockSpaceOverViewportV(id, screen, imgui.DockNodeFlagsPassthruCentralNode|imgui.DockNodeFlagsNoDockingOverCentralNode, &imgui.WindowClass{})
	imgui.PopStyleColor()
	popTabStyle()
	d.centre = boxAt(screen.WorkPos(), screen.WorkSize())
	if node := imgui.InternalDockBuilderGetCentralNode(id); node.CData != nil {
		d.centre = boxAt(node.Pos(), node.Size())
	}
	return d.centre.rectangle()
}

func (b box) rectangle() image.Rectangle {
	return image.Rect(int(b.min.X), int(b.min.Y), int(b.max.X), int(b.max.Y))
}

func (l Layout) build(root imgui.ID, size imgui.Vec2) {
	size = xy(max(size.X, 1), max(size.Y, 1))
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(root, size)
	split := func(from *imgui.ID, side imgui.Dir, share float32) (taken imgui.ID) {
		imgui.InternalDockBuilderSplitNode(*from, side, share, &taken, from)
		return taken
	}
	place := func(node imgui.ID, titles []string) {
		for _, title := range titles {
			imgui.InternalDockBuilderDockWindow(Literal(title), node)
			if w := imgui.InternalFindWindowByName(Literal(title)); w.CData != nil {
				w.SetDockOrder(-1) // tabs then go in the order that they are shown, and not in that of another layout
			}
		}
	}
	centre, remaining, widest := root, size.X, size.X*0.3 // a small window keeps some viewport
	column := func(side imgui.Dir, units, topShare float32, upper, lower []string) {
		if len(upper)+len(lower) == 0 {
			return
		}
		width := min(Px(units), widest)
		bottom := split(&centre, side, width/remaining)
		remaining -= width
		top := bottom
		if len(upper) > 0 && len(lower) > 0 {
			top = split(&bottom, imgui.DirUp, cmp.Or(topShare, 0.55))
		}
		place(top, upper)
		place(bottom, lower)
	}
	const leftWidth, rightWidth = 280, 290 // units
	column(imgui.DirLeft, cmp.Or(l.LeftWidth, leftWidth), l.LeftTopShare, l.LeftTop, l.LeftBottom)
	column(imgui.DirRight, cmp.Or(l.RightWidth, rightWidth), l.RightTopShare, l.RightTop, l.RightBottom)
	imgui.InternalDockBuilderFinish(root)
}

// complete docks each panel that a saved layout has never heard of beside another of its place.
func (l Layout) complete() {
	saved := func(title string) *imgui.WindowSettings {
		return imgui.InternalFindWindowSettingsByID(imgui.InternalImHashStr(Literal(title)))
	}
	for _, place := range [][]string{l.LeftTop, l.LeftBottom, l.RightTop, l.RightBottom} {
		docked := slices.IndexFunc(place, func(title string) bool { return saved(title).CData != nil && saved(title).DockId() != 0 })
		for _, title := range place {
			if docked >= 0 && saved(title).CData == nil {
				imgui.InternalDockBuilderDockWindow(Literal(title), saved(place[docked]).DockId())
			}
		}
	}
}

func rescale(node *imgui.DockNode, factor float32) {
	if node.CData == nil {
		return
	}
	size := node.SizeRef().Mul(factor)
	node.SetSizeRef(xy(round(size.X), round(size.Y)))
	for _, child := range node.ChildNodes() {
		rescale(child, factor)
	}
}

func pushTabStyle() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, px(8, 7)) // narrow enough for four whole titles in a side panel
	imgui.PushStyleVarVec2(imgui.StyleVarItemInnerSpacing, px(1, 4))
	PushFont(Medium)
}

func popTabStyle() {
	imgui.PopFont()
	imgui.PopStyleVarV(2)
}

// Withdraw has a panel come to its place afresh, before a layout is loaded. Else the tabs of those that
// were on show would come before the rest.
func Withdraw(title string) {
	if w := imgui.InternalFindWindowByName(Literal(title)); w.CData != nil {
		w.SetLastFrameActive(-1)
		w.SetActive(false)
	}
}

// BringToFront chooses the tab of the panel that is shown next. Focusing it would end a drag in another panel, so that is for one with no tab.
func BringToFront(title string) {
	w := imgui.InternalFindWindowByName(Literal(title))
	if w.CData == nil || w.DockNode().CData == nil || w.DockNode().TabBar().CData == nil {
		imgui.SetNextWindowFocus()
		return
	}
	// The tab bar goes back to a panel of its own that has the focus.
	if focused := current.imgui.NavWindow(); focused.CData != nil && focused.RootWindow().DockId() == w.DockId() && !imgui.IsAnyItemActive() {
		imgui.SetNextWindowFocus()
	}
	w.DockNode().TabBar().SetNextSelectedTabId(w.TabId())
	current.Unsettle()
}

// Panel shows a panel that can be docked, and calls body while it is in view. It reports that the user has closed it.
func Panel(title string, closable bool, body func()) (closed bool) {
	var stays *bool
	if closable {
		stays = new(true)
	}
	imgui.SetNextWindowSizeV(px(290, 380), imgui.CondFirstUseEver)
	// ImGui inks a tab in the text colour that its window began with.
	ink := ColorText
	if w := imgui.InternalFindWindowByName(Literal(title)); w.CData != nil && w.Hidden() {
		ink = mix(ColorFaint, ColorMuted, 0.5)
	}
	pushColor(imgui.ColText, ink)
	pushTabStyle()
	open := imgui.BeginV(Literal(title), stays, imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing)
	popTabStyle()
	imgui.PopStyleColor()
	if open {
		body()
	}
	imgui.End()
	return closable && !*stays
}

// Backdrop draws a texture over an area in pixels, behind all else: the viewport, in Dock's centre.
// used is the fraction of the texture's width and height that holds the picture.
func Backdrop(texture imgui.TextureRef, area image.Rectangle, used imgui.Vec2) {
	imgui.BackgroundDrawList().AddImageV(texture, point(area.Min), point(area.Max), imgui.Vec2{}, used, 0xffffffff)
}

// TopIsTaken reports whether this frame already has an [Overlay] at the top of the viewport.
func TopIsTaken() bool { return current.topCardFrame == imgui.FrameCount() }

// Overlay floats a small card over the viewport. corner is 0,0 for the top left and 1,1 for the bottom right.
func Overlay(id string, corner imgui.Vec2, body func()) {
	if corner.Y == 0 {
		current.topCardFrame = imgui.FrameCount()
	}
	area := current.dock.centre.inset(Px(10), Px(10))
	imgui.SetNextWindowPosV(area.min.Add(xy(area.width()*corner.X, area.height()*corner.Y)), imgui.CondAlways, corner)
	imgui.SetNextWindowSizeConstraints(xy(0, 0), xy(float32(current.size.X), max(area.height(), Px(40))))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, px(6, 6))
	pushColor(imgui.ColWindowBg, fade(ColorChrome, 0.88))
	open := imgui.BeginV(hidden(id), nil, fixedWindow&^(imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse)|imgui.WindowFlagsAlwaysAutoResize)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	if open {
		body()
	}
	if corner.Y == 1 {
		current.lowCard, current.lowCardFrame = boxAt(imgui.WindowPos(), imgui.WindowSize()), imgui.FrameCount()
	}
	imgui.End()
}
