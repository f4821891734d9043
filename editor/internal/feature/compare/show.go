package compare

import (
	"cmp"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	textwords "karst/internal/words"
	"karst/render"
	"karst/scene"
	"karst/tools/merge"
	"karst/viewport"
	"karst/world"
)

// A show is a way to see a pair.
type show int

const (
	tinted show = iota // the document, with what differs marked
	mine
	theirs
	wiped // theirs to the left of a line, and the document to the right
)

// replaces reports whether the viewport then has something else in the document's place.
func (s show) replaces(p *pair) bool {
	return s == theirs || s == mine && p != nil && p.asked.conflict != 0
}

func (e *Compare) setShow(s show) {
	if s != wiped {
		e.wipe.End()
	} else if !e.wipe.On() {
		if e.wipe = e.Stage.BeginWipe(); e.wipe == nil {
			return
		}
	}
	e.show, e.seen = s, e.Doc.Current()
}

// standIn puts a side in a scene.
func (s side) standIn(in *render.Scene) {
	if s.Document != nil {
		quality := in.Look.Quality
		in.World, in.Lights, in.Look = s.World, s.lights, s.Pictured(s.Look)
		in.Look.Quality = quality
		in.Overlay.Cursor, in.Overlay.Dim = render.Cursor{}, false
	}
}

func (e *Compare) preview(s *render.Scene) {
	switch p := e.active(); {
	case p == nil:
	case e.show == tinted && !p.marks.Empty():
		s.Overlay.Marks[1], s.Overlay.Ghosts = p.marks, true
	case e.show == theirs:
		p.theirs.standIn(s)
	case e.show.replaces(p):
		p.mine.standIn(s)
	}
}

func (e *Compare) drawWipe() {
	if p := e.active(); p != nil {
		e.wipe.Draw(p.theirs.standIn)
	}
}

// overlay follows the panels, so the work that it starts has their changes.
func (e *Compare) overlay() {
	if e.follow(); e.Stage.Area.Empty() || e.Stage.Picture.Bare {
		return
	}
	if e.show == tinted {
		e.drawChanges()
		e.drawConflicts()
	}
	if p := e.active(); p != nil {
		e.card(p)
	}
}

// sideNames returns what the two sides of a pair are called.
func (e *Compare) sideNames(p *pair) (own, other string) {
	switch {
	case p == &e.conflict:
		return "Mine", "Theirs"
	case e.with.isVariant:
		return e.Doc.Current().VariantName(), e.with.title
	}
	return "Now", cmp.Or(e.with.short, e.with.title)
}

// card has the ways to see a pair, and the legend.
func (e *Compare) card(p *pair) {
	own, other := e.sideNames(p)
	room := min(max(float32(e.Stage.Area.Dx())/4-kit.Px(86), kit.Px(44)), kit.Px(130))
	own, other = kit.Elide(own, room), kit.Elide(other, room)
	if e.wipe.ShowLine() {
		y := float32(e.Stage.Area.Min.Y+e.Stage.Area.Max.Y)/2 + kit.Px(38)
		e.Stage.DrawPill(imgui.Vec2{X: e.wipe.X() - kit.TextWidth(other)/2 - kit.Px(18), Y: y}, kit.Literal(other), kit.ColorText)
		e.Stage.DrawPill(imgui.Vec2{X: e.wipe.X() + kit.TextWidth(own)/2 + kit.Px(18), Y: y}, kit.Literal(own), kit.ColorText)
	}
	kit.Overlay("compared versions", imgui.Vec2{X: 0.5}, func() {
		chosen := int(e.show)
		if kit.Segmented("show", &chosen, 0,
			kit.Explained("Tint", "", "What differs is coloured. Voxels that are gone show as a clear solid, and those behind rock faintly."),
			kit.Explained(own, "", "This version, with no tint."),
			kit.Explained(other, e.Actions.Key("compare.other"), "The other version, only to look at. An edit comes back to this one."),
			kit.Explained("Wipe", e.Actions.Key("compare.wipe"), "The other version is to the left of a line that you can drag."),
		) {
			e.setShow(show(chosen))
		}
		imgui.SameLine()
		if p == &e.conflict {
			if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Leave this conflict for later", Shortcut: e.Actions.Key("edit.cancel")}) {
				e.leaveConflict()
			}
		} else {
			e.Actions.Icons(kit.IconButton, "compare.stop")
		}
		if e.show == tinted {
			e.legend(p)
		}
	})
}

func (e *Compare) legend(p *pair) {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	d := p.difference
	switch {
	case p.failure != nil:
		kit.Styled("They cannot be compared", kit.Small, kit.ColorDanger)
	case d == nil:
		kit.Styled("Comparing…", kit.Small, kit.ColorMuted)
	case d.Total() == 0:
		kit.Styled("No voxel differs", kit.Small, kit.ColorMuted)
	case p == &e.conflict:
		chip(conflictTint, "The two differ in "+words.Counted(d.Total(), "voxel"))
	default:
		chip(tints[merge.Added], textwords.Grouped(d.Added)+" added")
		imgui.SameLine()
		chip(tints[merge.Removed], textwords.Grouped(d.Removed)+" removed")
		imgui.SameLine()
		chip(tints[merge.Repainted], textwords.Grouped(d.Repainted)+" repainted")
	}
}

func chip(m render.Mark, text string) { kit.Chipped(render.MarkColour(m), text) }

func inkOf(how merge.How) color.NRGBA {
	return render.MarkColour(tints[map[merge.How]merge.Class{merge.Created: merge.Added, merge.Deleted: merge.Removed, merge.Edited: merge.Repainted}[how]])
}

func iconOf(how merge.How) kit.Icon {
	return map[merge.How]kit.Icon{merge.Created: icons.ContentAdd, merge.Deleted: icons.ContentRemove, merge.Edited: icons.EditorModeEdit}[how]
}

// mostBadges is how many changed objects, and how many conflicts, are marked in the picture. The list has them all.
const mostBadges = 256

func middleOf(box world.Box) mgl64.Vec3 {
	return viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5)
}

func (e *Compare) badge(list *imgui.DrawList, point mgl64.Vec3, icon kit.Icon, ink color.NRGBA) {
	if at, ahead := e.Stage.PixelOf(point); ahead {
		list.AddCircleFilled(at, kit.Px(9), kit.Pack(kit.ColorChrome))
		list.AddCircleV(at, kit.Px(9), kit.Pack(ink), 0, kit.Scale())
		kit.DrawIcon(list, icon, at, 12, ink)
	}
}

// drawChanges marks the objects that differ, since many have no voxels to tint, and outlines the chosen place.
func (e *Compare) drawChanges() {
	p := &e.changes
	if e.active() != p || p.difference == nil {
		return
	}
	list, end := e.Stage.Canvas()
	for _, c := range p.difference.Changes[:min(len(p.difference.Changes), mostBadges)] {
		if c.About != scene.AboutObject {
			continue
		}
		was, existed := p.theirs.Objects.Lookup(c.Object)
		is, exists := p.mine.Objects.Lookup(c.Object)
		if !exists {
			is = was
		} else if existed && was.InWorld.At != is.InWorld.At {
			e.Stage.DrawEdged(list, viewport.Line{was.InWorld.At, is.InWorld.At}, inkOf(c.How))
			e.Stage.DrawHandle(list, was.InWorld.At, 3, inkOf(c.How))
		}
		if is.Object != nil && (is.Kind.Stamp == nil || e.chosen.is(c)) {
			e.badge(list, is.InWorld.At, iconOf(c.How), inkOf(c.How))
			if at, ahead := e.Stage.PixelOf(is.InWorld.At); ahead && e.chosen.is(c) {
				kit.DrawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(26)}), kit.Literal(kit.Elide(c.Name, kit.Px(200))+", "+string(c.How)))
			}
		}
	}
	end()
	if at := e.at(e.indexOf(e.chosen)); at.place != nil {
		e.Stage.DrawBox(at.place.Box.Grow(1), kit.ColorText)
	}
}

func (e *Compare) drawConflicts() {
	all := e.Doc.Current().Conflicts
	if len(all) == 0 || !e.Panels.InFront(panelTitle) {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	for _, c := range all[:min(len(all), mostBadges)] {
		if !c.Box.Empty() && (c.ID != e.chosen.conflict || e.conflict.marks.Empty()) {
			e.badge(list, middleOf(c.Box), icons.AlertWarning, render.MarkColour(conflictTint))
		}
	}
}
