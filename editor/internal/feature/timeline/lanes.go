package timeline

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/animate"
)

// What a hand can hold.
const (
	nothing = iota
	playhead
	key
	modelFrame
)

// A hand is what the pointer is doing in the timeline.
type hand struct {
	holds    int
	lane     animate.Lane // it stays in focus once the hand has let go
	index    int          // of the model
	from, to int          // frames
	span     int          // the frames across the lanes, which stay while anything is held

	over       bool           // the pointer is in the timeline
	narrow     bool           // the controls take two lines
	scrolledTo scene.ID       // the last chosen object that was brought into view
	listed     []animate.Lane // the last that were shown
}

// An axis lays frames out across the screen, each in a cell.
type axis struct {
	left, cell float32 // pixels
	span       int
}

func (a axis) edge(frame int) float32   { return a.left + float32(frame)*a.cell }
func (a axis) middle(frame int) float32 { return a.edge(frame) + a.cell/2 }
func (a axis) frameAt(x float32) int    { return min(max(int((x-a.left)/a.cell), 0), a.span-1) }

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

func fill(from, to imgui.Vec2, c color.NRGBA, radius float32) {
	imgui.WindowDrawList().AddRectFilledV(from, to, kit.Pack(c), kit.Px(radius), 0)
}

func write(at imgui.Vec2, text string, c color.NRGBA) {
	at = xy(float32(int(at.X)), float32(int(at.Y+(kit.Px(rowHeight)-imgui.FontSize())/2)))
	imgui.WindowDrawList().AddTextVec2(at, kit.Pack(c), kit.Literal(text))
}

func (e *timeline) lanes() {
	const leastSpan = 24
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		e.hand.holds = nothing
	}
	if e.hand.holds == nothing { // there is room past the end, in which to make it longer
		e.hand.span = min(max(leastSpan, max(e.length(), e.listed().used())*5/4+2, e.frame()+1), scene.MaxFrames)
	}
	width := max(imgui.ContentRegionAvail().X-kit.Px(nameWidth)-imgui.CurrentStyle().ScrollbarSize(), 1)
	a := axis{imgui.CursorScreenPos().X + kit.Px(nameWidth), width / float32(e.hand.span), e.hand.span}
	kit.PushFont(kit.Small)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	e.ruler(a)
	menu := false
	if rows := e.rows(); len(rows) == 0 {
		imgui.SetCursorPosX(imgui.CursorPosX() + kit.Px(nameWidth))
		imgui.AlignTextToFramePadding()
		kit.Hint("Click the diamond beside a setting in the Inspector or the Look panel to key it.")
	} else {
		if imgui.BeginChildStrV("lanes", imgui.Vec2{}, 0, 0) {
			e.scrollToChosen(rows)
			kit.Rows(len(rows), func(i int) {
				// A gesture in an earlier row may have changed the document.
				if l := rows[i]; l.Object == 0 || e.Doc.Shown().Objects.Get(l.Object) != nil {
					imgui.PushIDStr(l.Object.String() + l.Property)
					menu = e.lane(a, l) || menu
					imgui.PopID()
				}
			})
		}
		imgui.EndChild()
	}
	imgui.PopStyleVar()
	imgui.PopFont()
	kit.ContextMenu("lane", menu, e.laneMenu)
}

// laneMenu has those of the commands on keys, cameras and models that can be run.
func (e *timeline) laneMenu() {
	shown := false
	for _, group := range [][]string{
		{"animation.key", "animation.delete-key", "animation.clear-keys"},
		{"animation.ease.linear", "animation.ease.smooth", "animation.ease.hold"},
		{"animation.ease-all.linear", "animation.ease-all.smooth", "animation.ease-all.hold"},
		{"animation.route", "animation.copy-frame", "animation.add-frame", "animation.delete-frame"},
	} {
		for i, id := range slices.DeleteFunc(group, func(id string) bool { return !e.Actions.Get(id).Can() }) {
			if i == 0 && shown {
				imgui.Separator()
			}
			e.Actions.MenuItem(e.Actions.Get(id))
			shown = true
		}
	}
}

// scrollToChosen brings a lane into view when it is new, or when its object is newly chosen.
func (e *timeline) scrollToChosen(rows []animate.Lane) {
	h, row := &e.hand, none
	if lanes := e.listed().lanes; len(lanes) == len(h.listed)+1 {
		for row = 0; row < len(h.listed) && lanes[row] == h.listed[row]; {
			row++
		}
	}
	if p, one := e.Selection.Object(nil); one && p.ID != h.scrolledTo {
		if h.scrolledTo = p.ID; !h.over {
			row = slices.IndexFunc(rows, func(l animate.Lane) bool { return l.Object == p.ID })
		}
	}
	if h.listed = e.listed().lanes; row != none {
		top := float32(row) * kit.Px(rowHeight)
		imgui.SetScrollYFloat(max(min(imgui.ScrollY(), top), top+kit.Px(rowHeight)-imgui.WindowHeight(), 0))
	}
}

func (e *timeline) ruler(a axis) {
	corner := imgui.CursorScreenPos()
	write(corner, fmt.Sprintf("%.2f s", float64(e.frame())/e.Doc.Shown().Animation.PerSecond()), kit.ColorFaint)
	imgui.SetCursorScreenPos(xy(a.left, corner.Y))
	from, to, _ := kit.Blank("Ruler", xy(a.edge(a.span)-a.left, kit.Px(rowHeight)))
	if imgui.IsItemActivated() {
		e.hand.holds = playhead
	}
	e.scrub(a)
	fill(from, to, kit.ColorChrome, 3)
	fill(from, xy(a.edge(min(e.length(), a.span)), to.Y), kit.ColorControl, 3)
	every, needs := 1, kit.TextWidth(fmt.Sprint(a.span))+kit.Px(14)
	for i := 0; float32(every)*a.cell < needs; i++ {
		every = every * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10
	}
	head := fmt.Sprint(e.frame())
	half := max(a.cell, kit.TextWidth(head)+kit.Px(8)) / 2
	x := a.middle(e.frame())
	for frame := 0; frame < a.span; frame += every {
		text := fmt.Sprint(frame)
		if at, reach := a.middle(frame), kit.TextWidth(text)/2; (at+reach < x-half || at-reach > x+half) && at+reach < to.X {
			write(xy(at-reach, from.Y), text, kit.ColorMuted)
		}
	}
	fill(xy(x-half, from.Y), xy(x+half, to.Y), kit.ColorAccent, 3)
	write(xy(x-kit.TextWidth(head)/2, from.Y), head, kit.ColorOnAccent)
}

// scrub has the playhead follow the pointer while the last item holds it.
func (e *timeline) scrub(a axis) {
	if frame := a.frameAt(imgui.MousePos().X); imgui.IsItemActive() && e.hand.holds == playhead && (frame != e.frame() || e.playing) {
		e.seek(frame)
	}
}

// nameOf returns what a lane belongs to, and the title of its property if it has one.
func (e *timeline) nameOf(l animate.Lane) (owner, title string) {
	d, owner := e.Doc.Shown(), "Look"
	p, _ := l.Declared(d) // a pose has none
	if o := d.Objects.Get(l.Object); o != nil {
		owner = o.Name
	} else if group, _, _ := strings.Cut(l.Property, "."); !strings.EqualFold(group, p.Title) {
		owner = words.Capitalised(group) // as several groups have a Strength
	}
	return owner, p.Title
}

func (e *timeline) labelOf(l animate.Lane) string {
	owner, title := e.nameOf(l)
	return strings.TrimSpace(owner + " " + title)
}

// lane shows a lane's keys and models, and reports that its menu is asked for.
func (e *timeline) lane(a axis, l animate.Lane) (menu bool) {
	d, label := e.Doc.Shown(), e.labelOf(l)
	p, _ := l.Declared(d) // a pose has none
	corner, _, clicked := kit.Blank("Name of "+label, xy(kit.Px(nameWidth), kit.Px(rowHeight)))
	menu = imgui.IsItemClickedV(imgui.MouseButtonRight)
	if t := l.Track(d); len(t.Keys) > 0 && imgui.IsItemHovered() {
		kit.Tooltip(kit.Tip{Title: label, Help: strings.TrimSpace(fmt.Sprintf("%s is %.12s %s", p.Key, p.Format(t.At(p, e.frame())), p.Unit))})
	}
	imgui.SameLine()
	from, to, _ := kit.Blank("Lane of "+label, xy(a.edge(a.span)-a.left, kit.Px(rowHeight)))
	pressed := imgui.IsItemActivated() || imgui.IsItemClickedV(imgui.MouseButtonRight)
	if menu = menu || imgui.IsItemClickedV(imgui.MouseButtonRight); pressed || clicked || menu {
		e.focus(l)
	}
	if pressed {
		e.take(a, l)
		e.seek(e.hand.from)
	}
	if lanes := []animate.Lane{l}; e.hand.holds == playhead && imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		e.edit(fmt.Sprintf("Key %s at frame %d", label, e.frame()), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
			return animate.Key(ctx, d, lanes)
		})
	}
	e.scrub(a)
	e.drag(a, l)
	if focus, is := e.focused(); is && focus == l {
		fill(corner, to, kit.Faded(kit.ColorAccent, 0.08), 3)
	}
	e.drawName(corner, l)
	fill(xy(from.X, to.Y-1), to, kit.ColorLine, 0)
	if t, o := l.Track(e.Doc.Shown()), e.Doc.Shown().Objects.Get(l.Object); len(t.Keys) > 0 {
		e.drawValues(a, p, t, from.Y, to.Y)
	} else if l.Property == "" && hasModels(o) {
		e.drawModels(a, o, from.Y, to.Y)
	}
	x := float32(int(a.middle(e.frame())))
	fill(xy(x, from.Y), xy(x+max(kit.Px(1), 1), to.Y), kit.ColorAccent, 0)
	e.drawKeys(a, l, (from.Y+to.Y)/2)
	return menu
}

// focus chooses a lane's object, or none for the look.
func (e *timeline) focus(l animate.Lane) {
	if e.hand.lane = l; l.Object != 0 {
		e.objects.Choose(l.Object)
	} else {
		e.objects.Choose()
	}
}

func (e *timeline) drawName(at imgui.Vec2, l animate.Lane) {
	owner, title := e.nameOf(l)
	if l.Property == "" && !hasModels(e.Doc.Shown().Objects.Get(l.Object)) {
		title = "Pose"
	}
	room, ink := kit.Px(nameWidth-12), kit.ColorMuted
	if e.Selection.Has(l.Object) {
		ink = kit.ColorAccent
	}
	title = kit.Elide(title, room-min(kit.TextWidth(owner), room/3))
	owner = kit.Elide(owner, room-kit.TextWidth(title))
	write(at, owner, ink)
	write(xy(at.X+kit.TextWidth(owner)+kit.Px(5), at.Y), title, kit.ColorText)
}

// take has the hand hold the nearest key under the pointer, or else the start of a model, or else the playhead.
func (e *timeline) take(a axis, l animate.Lane) {
	h, x := &e.hand, imgui.MousePos().X
	h.holds, h.from = playhead, a.frameAt(x)
	nearest := max(a.cell/2, kit.Px(6))
	offer := func(what, index, frame int) {
		if off := max(a.middle(frame)-x, x-a.middle(frame)); off <= nearest {
			nearest, h.holds, h.index, h.from = off, what, index, frame
		}
	}
	if o := e.Doc.Shown().Objects.Get(l.Object); l.Property == "" && hasModels(o) {
		for i, model := range o.Prefab.Later {
			offer(modelFrame, i+1, model.From)
		}
	}
	for _, k := range l.Marks(e.Doc.Shown()) {
		offer(key, 0, k.Frame)
	}
	h.to = h.from
}

// drag moves what the hand holds of the last item, and makes a step of that when it lets go.
func (e *timeline) drag(a axis, l animate.Lane) {
	h := &e.hand
	if h.lane != l || h.holds != key && h.holds != modelFrame {
		return
	}
	if imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(3)) {
		if h.to = a.frameAt(imgui.MousePos().X); h.holds == modelFrame {
			first, last := animate.Room(e.Doc.Shown().Objects.Get(l.Object).Prefab, h.index)
			h.to = min(max(h.to, first), last)
		}
	}
	if !imgui.IsItemDeactivated() || h.to == h.from {
		return
	}
	held := *h
	h.holds, e.wanted = nothing, held.to
	label := map[int]string{key: "Move a key of ", modelFrame: "Move a frame of "}[held.holds]
	e.edit(label+e.labelOf(l), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		if held.holds == key {
			return animate.MoveKeys(ctx, d, []animate.Lane{l}, held.from, held.to)
		}
		return animate.MoveFrame(ctx, d, l.Object, held.index, held.to)
	})
}

// placeOf returns the frame at which a mark is drawn, which is the pointer's while it is held.
func (h *hand) placeOf(what int, l animate.Lane, frame int) int {
	if h.holds == what && h.lane == l && h.from == frame {
		return h.to
	}
	return frame
}

func (e *timeline) drawModels(a axis, o *scene.Object, top, bottom float32) {
	start := func(i int) int { return e.hand.placeOf(modelFrame, animate.Lane{Object: o.ID}, o.Prefab.Frame(i).From) }
	drawn := a.left - 1
	for i := range len(o.Prefab.Later) + 1 {
		end := max(e.length(), start(i)+1)
		if i < len(o.Prefab.Later) {
			end = start(i + 1)
		}
		left, right, shade := a.edge(start(i)), a.edge(min(end, a.span)), kit.ColorHover
		if i == o.ModelFrame {
			shade = kit.Faded(kit.ColorAccent, 0.35)
		} else if right < drawn+2 {
			continue
		}
		drawn = right
		fill(xy(left+1, top+kit.Px(3)), xy(max(right-1, left+2), bottom-kit.Px(3)), shade, 2)
		if number := fmt.Sprint(i); len(o.Keys) == 0 && kit.TextWidth(number)+kit.Px(6) < right-left {
			write(xy(left+kit.Px(4), top), number, kit.ColorText)
		}
	}
}
