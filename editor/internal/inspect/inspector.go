package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

func (s *Objects) inspectorPanel() {
	d, ids := s.Ahead(), s.Selection.Objects()
	if p, editing := d.Objects.Lookup(s.Selection.Editing); editing && len(ids) == 0 {
		kit.Hint(p.Name + " is being edited in place. Its pose and properties are here again once you choose Done.")
		return
	}
	if len(ids) == 0 {
		kit.Hint("Nothing is chosen. Click an object in the outliner, or in the viewport with the Objects tool (" + s.Actions.Key("tool.move") + ").")
		return
	}
	p, exists := d.Objects.Lookup(ids[len(ids)-1])
	if !exists {
		return
	}
	imgui.PushIDStr(p.ID.String()) // so that what is being typed never passes to another object
	defer imgui.PopID()
	s.heading(p, len(ids))
	_, locked := objects.Editable(d, p.ID)
	if why := cmp.Or(locked, s.refusal); why != nil {
		kit.Wrapped(words.Sentence(why.Error()), kit.Small, kit.ColorAccent)
	}
	imgui.BeginDisabledV(locked != nil)
	alike := !s.anyChosen(func(o *scene.Object) bool { return o.Kind != p.Kind })
	if first := s.looks[p.Kind].First; first != nil && alike {
		first(p)
	}
	s.poseRows(d, p, len(ids) == 1)
	if alike {
		s.propertyRows(p, len(ids) == 1)
	}
	imgui.EndDisabled()
	if len(ids) == 1 {
		for _, id := range s.looks[p.Kind].Actions {
			s.Actions.Button(id, s.Actions.Get(id).Icon, kit.Secondary)
		}
	}
}

func (s *Objects) heading(p scene.Placed, chosen int) {
	const buttons = 3
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	room := imgui.ContentRegionAvail().X - buttons*(imgui.FrameHeight()+kit.Px(2))
	if chosen > 1 {
		kit.ToolTitle(words.Counted(chosen, "object"))
		imgui.SameLine()
		kit.AlignRight(buttons*(imgui.FrameHeight()+kit.Px(2)) - kit.Px(2))
	} else {
		imgui.SetNextItemWidth(room)
		if name := p.Name; kit.TextField("name", &name, p.Kind.Title) && strings.TrimSpace(name) != "" {
			s.Propose("Rename to "+name, func(d *scene.Document) objects.Plan { return objects.Rename(d, p.ID, name) })
		}
		kit.Tipped(p.Kind.Title, p.Kind.Help+"\nIts id is "+p.ID.String()+".")
		imgui.SameLine()
	}
	s.Actions.Icons(kit.IconButton, "object.hide", "object.lock", "object.isolate")
}

func (s *Objects) poseRows(d *scene.Document, p scene.Placed, one bool) {
	from := s.pose(d.Objects)
	to, verb := from, ""
	s.poseKeyRow(p.Object, func() {
		if kit.Float3Row("Position", &to.At, -world.Limit+1, world.Limit-1, 1) {
			verb = "Move"
		}
		kit.Tipped("Position", "In the world, in voxels. Drag a number, or click it to type.")
	})
	if one && p.Kind.Turns {
		Unkeyed(func() {
			if turn := s.looks[p.Kind].Turn; turn == nil {
				verb = cmp.Or(PoseRows(&to, p.Kind.Scales), verb)
			} else if turn(&to) {
				verb = "Turn"
			}
		})
	}
	if verb != "" {
		s.moveTo(verb, d, from, to)
	}
	if s.Stage.Tool() != s.tool && !s.brushing() { // the first has them in the Tool panel
		s.gizmo.Chooser(s.lastHandles())
	}
}

func (s *Objects) propertyRows(p scene.Placed, one bool) {
	l := s.looks[p.Kind]
	if changed, v, ok := objectRows(p.Object, slices.Concat(l.Replaces, l.Last), s.KeyRow); ok {
		s.Set(changed, v)
	}
	if l.Rows != nil && one {
		Unkeyed(func() { l.Rows(p) })
	}
	for _, key := range l.Last {
		last, _ := p.Kind.Properties.Find(key) // a kind names only its own
		if !Acts(last, textsOf(p.Object)) {
			continue
		}
		s.KeyRow(p.Object, key, func() {
			if v, changed := Row(last, p.Get(key)); changed {
				s.Set(last, v)
			}
		})
	}
	if l.After != nil {
		l.After(p)
	}
}

// EditChosen makes one step of a change to each chosen object. verb comes before their name in its label.
func (s *Objects) EditChosen(verb string, change func(*scene.Object) error) {
	s.onChosen(verb, func(d *scene.Document, ids []scene.ID) objects.Plan { return objects.Edit(d, ids, change) }, nil)
}
