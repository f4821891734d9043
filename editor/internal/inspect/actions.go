package inspect

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/objects"
)

func (s *Objects) actions() []shell.Action {
	chosen := func() bool { return len(s.Selection.Objects()) > 0 }
	all := []shell.Action{
		s.Stage.ToolAction(shell.Action{ID: "tool.move", Title: "Objects", Keys: shell.Keys("V"), Icon: icons.MapsNearMe,
			Help: "Choose prefabs, lights, tunnels and other objects, and move, turn or scale them."}, s.Tool),
		{ID: "object.add", Title: "Add", Submenu: s.addMenu},
		{ID: "object.group", Title: "Group", Keys: shell.Keys("Ctrl+G"), Icon: icons.FileCreateNewFolder, Enabled: chosen,
			Help: "Put the chosen objects in a new group, which moves them together.", Run: func() { s.onChosen("Group", objects.Group, s.Choose) }},
		{ID: "object.ungroup", Title: "Ungroup", Keys: shell.Keys("Ctrl+Shift+G"), Help: "Take the group away, and leave what is in it.",
			Enabled: func() bool { return s.anyChosen(func(o *scene.Object) bool { return o.Kind.Groups() }) },
			Run:     func() { s.onChosen("Ungroup", objects.Ungroup, s.Choose) }},
		{ID: "object.release", Title: "Take out of its group", Help: "It stays where it is in the world.",
			Enabled: func() bool { return s.anyChosen(func(o *scene.Object) bool { return o.Parent != 0 }) }, Run: func() { s.reparent(0) }},
		{ID: "object.parent", Title: "Choose its group", Help: "Or click the object again.",
			Enabled: func() bool { p, one := s.Selection.Object(nil); return one && p.Parent != 0 },
			Run:     func() { p, _ := s.Selection.Object(nil); s.Choose(p.Parent) }},
		{ID: "object.rename", Title: "Rename", Help: "Or double-click its name in the outliner.",
			Enabled: func() bool { return len(s.Selection.Objects()) == 1 }, Run: func() { s.beginRename(s.Selection.Objects()[0]) }},
		{ID: "object.hide", Title: "Hide", Keys: shell.Keys("Alt+H"), Icon: icons.ActionVisibilityOff, Enabled: chosen,
			Help: "A hidden object is left out of the picture and of exports.", Checked: s.allChosen(isHidden),
			Run: func() { s.setHidden(s.Selection.Objects(), !s.allChosen(isHidden)()) }},
		{ID: "object.lock", Title: "Lock", Keys: shell.Keys("Alt+L"), Icon: icons.ActionLock, Enabled: chosen,
			Help: "A locked object cannot be moved, changed or deleted, nor clicked in the viewport.", Checked: s.allChosen(isLocked),
			Run: func() { s.setLocked(s.Selection.Objects(), !s.allChosen(isLocked)()) }},
		{ID: "object.isolate", Title: "Isolate", Keys: shell.Keys("Alt+I"), Icon: icons.ImageCenterFocusStrong,
			Help:    "Show the chosen objects alone, in the rock and its tunnels. Again brings the others back.",
			Enabled: func() bool { return chosen() || s.isolating() }, Checked: s.isolating, Run: s.toggleIsolation},
	}
	for _, k := range scene.Kinds {
		if k.Unlisted {
			continue
		}
		all = append(all, shell.Action{ID: "object.add." + k.Name, Title: "Add " + k.Name, Help: k.Help, Run: func() { s.addKind(k) }})
	}
	return all
}

func isHidden(o *scene.Object) bool { return o.Hidden }
func isLocked(o *scene.Object) bool { return o.Locked }

func (s *Objects) isolating() bool { return s.Doc.Shown().Objects.Isolating() }

func (s *Objects) anyChosen(holds func(*scene.Object) bool) bool {
	all := s.Doc.Shown().Objects
	return slices.ContainsFunc(s.Selection.Objects(), func(id scene.ID) bool { return holds(all.Get(id)) })
}

func (s *Objects) allChosen(holds func(*scene.Object) bool) func() bool {
	return func() bool {
		return len(s.Selection.Objects()) > 0 && !s.anyChosen(func(o *scene.Object) bool { return !holds(o) })
	}
}

func (s *Objects) onChosen(verb string, plan func(*scene.Document, []scene.ID) objects.Plan, then func(...scene.ID)) {
	ids := s.Selection.Objects()
	s.Do(verb+" "+s.chosenName(), func(d *scene.Document) objects.Plan { return plan(d, ids) }, then)
}

// nameOf names some objects in the label of a step.
func (s *Objects) nameOf(ids []scene.ID) string {
	if len(ids) == 1 {
		o := s.Doc.Shown().Objects.Get(ids[0])
		return cmp.Or(o.Name, o.Kind.Name)
	}
	return words.Counted(len(ids), "object")
}

func (s *Objects) setHidden(ids []scene.ID, hidden bool) {
	verb := map[bool]string{true: "Hide ", false: "Show "}[hidden]
	s.Do(verb+s.nameOf(ids), func(d *scene.Document) objects.Plan { return objects.SetHidden(d, ids, hidden) }, nil)
}

func (s *Objects) setLocked(ids []scene.ID, locked bool) {
	verb := map[bool]string{true: "Lock ", false: "Unlock "}[locked]
	s.Do(verb+s.nameOf(ids), func(d *scene.Document) objects.Plan { return objects.SetLocked(d, ids, locked) }, nil)
}

func (s *Objects) toggleIsolation() {
	if s.isolating() {
		s.Do("End isolation", func(d *scene.Document) objects.Plan { return objects.Isolate(d, nil) }, nil)
	} else {
		s.onChosen("Isolate", objects.Isolate, nil)
	}
}

func (s *Objects) reparent(parent scene.ID) {
	s.onChosen("Regroup", func(d *scene.Document, ids []scene.ID) objects.Plan { return objects.Reparent(d, ids, parent) }, nil)
}

func (s *Objects) chooseAll() {
	var ids []scene.ID
	for o := range s.Doc.Shown().Objects.Children(0) {
		if !o.Hidden && !o.Locked {
			ids = append(ids, o.ID)
		}
	}
	s.Choose(ids...)
}

func (s *Objects) addKind(k *scene.Kind) {
	if add := s.looks[k].Add; add != nil {
		add()
		return
	}
	o := k.New(s.SpotInView())
	if k.Turns && !k.HasPoints() {
		o.Pose = o.Pose.Upright(s.Stage.Globe())
	}
	s.Add(o)
}

func (s *Objects) addMenu() {
	for _, k := range scene.Kinds {
		if k.Unlisted {
			continue
		}
		a := s.Actions.Get("object.add." + k.Name)
		if kit.MenuItem(k.Title, a.Key(), false, true) {
			s.Actions.Run(a)
		}
		kit.Tooltip(kit.Tip{Help: k.Help})
	}
	if s.MoreToAdd != nil {
		s.MoreToAdd()
	}
}

// menu shows the commands for what is chosen, or else those that add and paste.
func (s *Objects) menu() {
	groups := [][]string{{"object.add"}, {"edit.paste", "edit.paste-in-place"}}
	if len(s.Selection.Objects()) > 0 {
		groups = [][]string{
			nil,
			{"view.frame", "object.rename"},
			{"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"},
			{"object.group", "object.ungroup", "object.release", "object.parent"},
			{"object.hide", "object.lock", "object.isolate"},
		}
	} else if !s.Selection.Voxels.Empty() {
		groups = [][]string{{"view.frame", "select.none", "select.to-object", "room.make"}, {"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"}, {"object.add"}}
	}
	if p, one := s.Selection.Object(nil); one {
		groups[0] = s.looks[p.Kind].Actions
	}
	parted := true
	for _, group := range groups {
		for i, id := range slices.DeleteFunc(slices.Clone(group), func(id string) bool { return !s.Actions.Get(id).Can() }) {
			if i == 0 && !parted {
				imgui.Separator()
			}
			s.Actions.MenuItem(s.Actions.Get(id))
			parted = false
		}
	}
}

// askMenu opens the menu of what is at a pixel of the viewport.
func (s *Objects) askMenu(at imgui.Vec2) {
	_, keeps := s.Stage.Tool().(Tool)
	// With a brush in hand, the wall of a tunnel is only rock.
	switch p, found := s.At(at, func(k *scene.Kind) bool { return s.shows(k) || k.Stamp != nil && (keeps || !k.Stamp.Digs) }); {
	case !found:
		s.Choose()
	case !s.within(p.Object):
		s.Choose(p.ID)
	}
	s.menuDue = true
	s.Stage.HoldPointer(at)
}

// within reports whether an object, or one above it, is chosen.
func (s *Objects) within(o *scene.Object) bool {
	for up := range s.Doc.Shown().Objects.Above(o) {
		if s.Selection.Has(up.ID) {
			return true
		}
	}
	return s.Selection.Has(o.ID)
}

func (s *Objects) showMenu() {
	due := s.menuDue
	s.menuDue = false
	if !kit.ContextMenu("objects", due, s.menu) {
		s.Stage.FreePointer()
	}
}
