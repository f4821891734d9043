package gameplay

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/classes"
	"karst/tools/entities"
)

// linkable leaves out the tunnels and the rooms, which every wall of a cave belongs to. They can be picked in the outliner.
func linkable(k *scene.Kind) bool { return k != scene.Room && (k.Stamp == nil || !k.Stamp.Digs) }

func (e *gameplay) canLink() bool {
	ids, all := e.Selection.Objects(), e.Doc.Shown().Objects
	return len(ids) == 1 && all.Get(ids[0]).IsEntity() || len(ids) == 2 && (all.Get(ids[0]).IsEntity() || all.Get(ids[1]).IsEntity())
}

func (e *gameplay) linkChosen() {
	ids, all := e.Selection.Objects(), e.Doc.Shown().Objects
	if len(ids) == 2 {
		e.link(all.Get(ids[0]), all.Get(ids[1]), nil)
	} else {
		e.beginPicking(ids[0], nil)
	}
}

// link joins two objects by a field of the first, and reports whether it may. With no field it finds one, or parts two that are joined.
func (e *gameplay) link(from, to *scene.Object, field *classes.Field) bool {
	d := e.Doc.Shown()
	l, err := entities.Link{From: from.ID, To: to.ID, Field: field}, error(nil)
	if field == nil {
		l, err = entities.Between(d, from, to)
	} else if !d.MayLink(field, to) {
		err = fmt.Errorf("%s must be %s, and %s is none", field.Key, field.Range(), to.Label())
	}
	if e.Notices.Failed(err) {
		return false
	}
	owner, target := d.Objects.Get(l.From).Name, d.Objects.Get(l.To).Name
	label, plan, news := "Link "+owner+" to "+target, l.Add, l.Field.Key+" now leads to"
	said := "“%s”: its %s “%s”."
	if field == nil && l.Exists(d) {
		label, plan, news = "Unlink "+owner+" from "+target, l.Remove, l.Field.Key+" no longer leads to"
	} else if c := d.Classes.Named(d.Objects.Get(l.From).ClassName()); c != nil && c.Role == classes.Door && l.Field.Key == "key" {
		said, news = "“%s” %s “%s”.", "is locked until the player has"
	}
	e.objects.Do(label, plan, func(...scene.ID) {
		e.Notices.Toast(kit.Info, fmt.Sprintf(said, owner, news, target))
	})
	return true
}

// A picker is the tool for one click, which gives a link its target.
type picker struct {
	stage.IdleTool
	*gameplay
	from   scene.ID
	field  *classes.Field // nil is whichever suits
	before stage.Tool
}

func (e *gameplay) beginPicking(from scene.ID, field *classes.Field) {
	before := e.Stage.Tool()
	if p, picking := before.(*picker); picking {
		before = p.before
	}
	e.Stage.PassTo(&picker{gameplay: e, from: from, field: field, before: before})
}

// picking reports whether the next click is for a field.
func (e *gameplay) picking(key string) (*picker, bool) {
	p, is := e.Stage.Tool().(*picker)
	return p, is && p.field != nil && p.field.Key == key
}

func (*picker) Shows(*scene.Kind) bool { return true }

// Strokes keeps the gizmo away.
func (*picker) Strokes() {}

func (p *picker) pick(target *scene.Object) {
	if from := p.Doc.Shown().Objects.Get(p.from); from == nil || target.ID != p.from && p.link(from, target, p.field) {
		p.Cancel()
	}
}

func (p *picker) Press(at imgui.Vec2) {
	if target, found := p.objects.At(at, linkable); found {
		p.pick(target.Object)
	}
}

// Tick takes an object that has been chosen otherwise, as in the outliner, for the target.
func (p *picker) Tick(time.Duration) bool {
	switch target, one := p.Selection.Object(nil); {
	case !one || p.Doc.Shown().Objects.Get(p.from) == nil:
		p.Cancel()
	case target.ID != p.from:
		p.Selection.Choose(p.from)
		p.pick(target.Object)
	}
	return false
}

func (p *picker) Cancel() bool {
	p.Stage.PassTo(p.before)
	return true
}

func (p *picker) Overlay() {
	d := p.Doc.Shown()
	list, end := p.Stage.Canvas()
	defer end()
	for m := range p.objects.Marks() {
		if p.field != nil && p.field.To != nil && m.ID != p.from && d.MayLink(p.field, m.Object) {
			list.AddCircleV(m.At, kit.Px(16), kit.Pack(kit.ColorSuccess), 0, kit.Px(2))
		}
	}
	if from, exists := d.Objects.Lookup(p.from); exists && p.Stage.Pointer.Over {
		p.drawTether(list, from)
	}
}

// drawTether joins an object to the pointer.
func (e *gameplay) drawTether(list *imgui.DrawList, from scene.Placed) {
	if at, ahead := e.Stage.PixelOf(e.Doc.Shown().EntityOf(from).Middle()); ahead {
		drawArrow(list, at, e.Stage.Pointer.At, kit.ColorAccent)
	}
}

func (p *picker) Options() {
	kit.ToolTitle("Link")
	kit.Hint("Click the object that it should lead to, in the viewport or in the outliner.")
	if kit.Button("Cancel", kit.Secondary) {
		p.Cancel()
	}
}

func (*picker) Hints() [][2]string { return [][2]string{{"Click", "Link to this"}, {"Esc", "Cancel"}} }
