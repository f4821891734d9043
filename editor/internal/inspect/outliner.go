package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/tools/objects"
)

// outliner is the tree of objects, and what is being done in it.
type outliner struct {
	query   string
	toggled map[scene.ID]bool // opened or folded against the usual
	lines   []line
	linesOf outline

	anchor   scene.ID // of a range
	followed scene.ID // the last chosen object that it has scrolled to
	pressed  scene.ID
	dragging bool
	over     scene.ID // the line under a drag

	renaming scene.ID
	name     string // as typed so far
	focus    bool   // the name's field has yet to take the keyboard
}

// An outline is all that the lines depend on, but for what is folded.
type outline struct {
	objects scene.Objects
	query   string
	known   bool
}

type line struct {
	id    scene.ID
	depth int
}

// mostOpen is the most lines that are shown unasked, or a scattered forest would bury the rest.
const mostOpen = 24

// newOutliner folds the groups of a large scene, but for those that hold all of it.
func newOutliner(all scene.Objects) outliner {
	o := outliner{toggled: map[scene.ID]bool{}}
	if all.Len() <= mostOpen {
		return o
	}
	top := scene.ID(0)
	for all.CountChildren(top) == 1 {
		top = slices.Collect(all.Children(top))[0].ID
	}
	for each := range all.Children(top) {
		if n := all.CountChildren(each.ID); n > 0 && n <= mostOpen {
			o.toggled[each.ID] = true
		}
	}
	return o
}

func (o *outliner) isOpen(all scene.Objects, id scene.ID) bool {
	return all.CountChildren(id) <= mostOpen != o.toggled[id]
}

func (o *outliner) toggle(id scene.ID) { o.toggled[id], o.linesOf = !o.toggled[id], outline{} }

// list returns the lines: the tree as it is folded or, during a search, each object that has every word in its name or its kind.
func (o *outliner) list(all scene.Objects) []line {
	was := o.linesOf
	o.linesOf = outline{all, o.query, true}
	if was.known && was.query == o.query && sameTree(was.objects, all, o.query != "") {
		return o.lines
	}
	o.lines = nil
	wanted := strings.Fields(strings.ToLower(o.query))
	if len(wanted) == 0 {
		o.listUnder(all, 0, 0)
		return o.lines
	}
	for each := range all.Below(0) {
		text := strings.ToLower(each.Name + " " + each.Kind.Name)
		if !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) }) {
			o.lines = append(o.lines, line{id: each.ID})
		}
	}
	return o.lines
}

// sameTree reports whether two sets list the same objects in the same places, and if it matters under the same names.
func sameTree(old, now scene.Objects, byName bool) bool {
	for was, is := range now.ChangedSince(old) {
		if was == nil || is == nil || was.Parent != is.Parent || was.Order != is.Order || byName && (was.Name != is.Name || was.Kind != is.Kind) {
			return false
		}
	}
	return true
}

func (o *outliner) listUnder(all scene.Objects, parent scene.ID, depth int) {
	childless := all.CountChildren(parent) == all.Len() // which spares a flat list a search for each line
	for each := range all.Children(parent) {
		o.lines = append(o.lines, line{each.ID, depth})
		if !childless && all.CountChildren(each.ID) > 0 && o.isOpen(all, each.ID) {
			o.listUnder(all, each.ID, depth+1)
		}
	}
}

func (o *outliner) indexOf(id scene.ID) int {
	if id == 0 {
		return -1
	}
	return slices.IndexFunc(o.lines, func(l line) bool { return l.id == id })
}

func (s *Objects) outlinerPanel() {
	o, all := &s.outliner, s.Ahead().Objects
	o.over = 0
	toTop := s.outlinerHead()
	if imgui.BeginChildStr("objects") {
		reveal := s.unfoldChosen(all)
		lines, top := o.list(all), imgui.CursorPosY()
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{Y: kit.Px(1)})
		kit.Rows(len(lines), func(i int) { s.outlinerLine(all, lines[i]) })
		imgui.PopStyleVar()
		if len(lines) == 0 && all.Len() > 0 {
			kit.Hint("No object has that in its name or its kind.")
		} else if len(lines) == 0 {
			kit.Hint("Prefabs, lights, tunnels and cameras are listed here as you make them.")
		}
		if i := o.indexOf(reveal); i >= 0 {
			scrollTo(top+float32(i)*(imgui.FrameHeight()+kit.Px(1)), imgui.FrameHeight())
		}
		blank := imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) && imgui.MousePos().Y > imgui.CursorScreenPos().Y
		if blank && (imgui.IsMouseClickedBool(imgui.MouseButtonLeft) || imgui.IsMouseClickedBool(imgui.MouseButtonRight)) && !imgui.IsAnyItemActive() {
			s.Choose()
			s.menuDue = imgui.IsMouseClickedBool(imgui.MouseButtonRight)
		}
		s.followDrag(toTop || blank)
	}
	imgui.EndChild()
}

// outlinerHead shows the search and the buttons or, during a drag, the place to drop on. It reports whether the pointer is there.
func (s *Objects) outlinerHead() bool {
	const buttons, addWidth = 2, 62 // units
	if s.outliner.dragging {
		kit.ListEntry(0, kit.Entry{Text: "Drop here for no group", Icon: icons.NavigationArrowUpward, Dimmed: true})
		return markTarget()
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-buttons*(imgui.FrameHeight()+kit.Px(2))-kit.Px(addWidth+2), 1))
	kit.TextField("search", &s.outliner.query, "Search")
	imgui.SameLine()
	s.addButton(kit.Px(addWidth))
	imgui.SameLine()
	s.Actions.Icons(kit.IconButton, "object.group", "object.isolate")
	return false
}

// markTarget outlines the last item if a drag is over it, and reports whether one is.
func markTarget() bool {
	from, to := imgui.ItemRectMin(), imgui.ItemRectMax()
	over := imgui.IsMouseHoveringRect(from, to)
	if over {
		imgui.WindowDrawList().AddRectV(from, to, kit.Pack(kit.ColorAccent), kit.Px(4), 0, kit.Px(2))
	}
	return over
}

// unfoldChosen opens the way to an object that was chosen elsewhere, and returns it. Else it returns 0.
func (s *Objects) unfoldChosen(all scene.Objects) scene.ID {
	o, ids := &s.outliner, s.Selection.Objects()
	if len(ids) == 0 || ids[len(ids)-1] == o.followed || all.Get(ids[len(ids)-1]) == nil {
		return 0
	}
	o.followed = ids[len(ids)-1]
	for up := range all.Above(all.Get(o.followed)) {
		if !o.isOpen(all, up.ID) {
			o.toggle(up.ID)
		}
	}
	return o.followed
}

func scrollTo(y, height float32) {
	if y < imgui.ScrollY() || y+height > imgui.ScrollY()+imgui.WindowHeight() {
		imgui.SetScrollYFloat(max(y-(imgui.WindowHeight()-height)/2, 0))
	}
}

func (s *Objects) outlinerLine(all scene.Objects, l line) {
	const indent, mostIndents = 12, 8 // units, and levels that get one
	o, button := &s.outliner, imgui.FrameHeight()
	p, _ := all.Lookup(l.id)
	imgui.PushIDStr(l.id.String())
	defer imgui.PopID()
	left, children := imgui.CursorPosX()+kit.Px(float32(indent*min(l.depth, mostIndents))), all.CountChildren(l.id)
	if children > 0 && o.query == "" {
		imgui.SetCursorPosX(left - kit.Px(4))
		arrow := map[bool]kit.Icon{true: icons.NavigationExpandMore, false: icons.NavigationChevronRight}[o.isOpen(all, l.id)]
		if kit.IconButton(arrow, false, kit.Tip{Title: "Open or fold"}) {
			o.toggle(l.id)
		}
		imgui.SameLine()
	}
	imgui.SetCursorPosX(left + button - kit.Px(8))
	if o.renaming == l.id {
		s.renameField(p)
		return
	}
	icon, ink := s.Symbol(p)
	entry := kit.Entry{Text: cmp.Or(p.Name, p.Kind.Title), Icon: icon, Selected: s.Selection.Has(l.id), Dimmed: !p.Shown, Spare: 2 * button}
	if p.ClassName() != "" && p.Shown {
		entry.Ink = ink
	}
	if children > 0 {
		entry.Detail = fmt.Sprint(children)
	}
	s.lineInput(p, kit.ListEntry(0, entry))
	imgui.SameLine()
	if flag(p.Locked, icons.ActionLock, icons.ActionLockOpen, s.Actions.Tip("object.lock")) {
		s.setLocked([]scene.ID{l.id}, !p.Locked)
	}
	imgui.SameLine()
	if flag(p.Hidden, icons.ActionVisibilityOff, icons.ActionVisibility, s.Actions.Tip("object.hide")) {
		s.setHidden([]scene.ID{l.id}, !p.Hidden)
	}
}

// flag shows a switch of one line, faintly while it is off, and reports a click.
func flag(on bool, whenOn, whenOff kit.Icon, tip kit.Tip) bool {
	if on {
		return kit.IconButton(whenOn, false, tip)
	}
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, 0.35*imgui.CurrentStyle().Alpha())
	defer imgui.PopStyleVar()
	return kit.IconButton(whenOff, false, tip)
}

// lineInput acts on the mouse over the line that has just been shown.
func (s *Objects) lineInput(p scene.Placed, clicked bool) {
	o := &s.outliner
	switch {
	case o.dragging:
		if !s.within(p.Object) && markTarget() {
			o.over = p.ID
		}
		return
	case imgui.IsItemActivated():
		o.pressed = p.ID
	case imgui.IsItemClickedV(imgui.MouseButtonRight):
		if !s.Selection.Has(p.ID) {
			s.chooseLine(p.ID)
		}
		s.menuDue = true
	case clicked:
		s.clickLine(p.ID)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && s.Stage.Pointer.Mods == 0 {
		s.beginRename(p.ID)
	}
	kit.Tipped(cmp.Or(p.Name, p.Kind.Title), "A "+p.Kind.Name+". Double-click to rename it, and drag it onto another to put it inside. A right click offers more.")
}

func (s *Objects) chooseLine(id scene.ID) {
	s.outliner.anchor = id
	s.Choose(id)
}

func (s *Objects) clickLine(id scene.ID) {
	o, mods := &s.outliner, s.Stage.Pointer.Mods
	switch from, to := o.indexOf(o.anchor), o.indexOf(id); {
	case mods&input.Shift != 0 && from >= 0:
		var ids []scene.ID
		for _, l := range o.lines[min(from, to) : max(from, to)+1] {
			ids = append(ids, l.id)
		}
		s.Choose(ids...)
		o.followed = ids[len(ids)-1] // its end may be out of view, and the list should stay where it is
	case mods&input.Ctrl != 0:
		o.anchor = id
		s.Choose(s.Selection.Toggled(id)...)
	default:
		s.chooseLine(id)
	}
}

// followDrag begins a drag of lines, scrolls for it, and regroups them when the button comes up.
func (s *Objects) followDrag(toTop bool) {
	o := &s.outliner
	switch {
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		// A drag lapses if the panel was out of view when the button came up.
		dropped := o.dragging && imgui.IsMouseReleased(imgui.MouseButtonLeft) && len(s.Selection.Objects()) > 0
		o.pressed, o.dragging = 0, false
		if dropped && (toTop || o.over != 0) {
			s.reparent(o.over)
			o.followed = 0
		}
	case o.dragging:
		const speed = 8 // units a frame
		y, edge := imgui.MousePos().Y-imgui.WindowPos().Y, imgui.FrameHeight()/2
		if y >= 0 && y < edge || y > imgui.WindowHeight()-edge {
			imgui.SetScrollYFloat(imgui.ScrollY() + float32(math.Copysign(float64(kit.Px(speed)), float64(y-edge))))
			s.Stage.Restless = true
		}
	case o.pressed != 0 && o.renaming == 0 && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		o.dragging = true
		if !s.Selection.Has(o.pressed) {
			s.chooseLine(o.pressed)
		}
	}
}

func (s *Objects) beginRename(id scene.ID) {
	o := &s.outliner
	o.renaming, o.name, o.focus, o.followed = id, s.Doc.Shown().Objects.Get(id).Name, true, 0
	if o.indexOf(id) < 0 {
		o.query = ""
	}
	s.Panels.Reveal(shell.OutlinerPanel)
}

func (s *Objects) renameField(p scene.Placed) {
	o := &s.outliner
	if !kit.RenameField(&o.name, &o.focus) {
		return
	}
	o.renaming = 0
	if name := strings.TrimSpace(o.name); name != p.Name {
		s.Do("Rename to "+name, func(d *scene.Document) objects.Plan { return objects.Rename(d, p.ID, name) }, nil)
	}
}
