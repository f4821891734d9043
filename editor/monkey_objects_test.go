package editor

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// furnishedSlab has an object of every kind, one of them in a group, and a door whose key is buried.
func furnishedSlab(t *testing.T) *scene.Document {
	block := world.Edit{Shape: world.Box{Min: world.Pos{-30, 0, 0}, Max: world.Pos{10, 30, 40}}, Material: 2}
	d := scene.New(rig.Slab().Apply(0, block))
	var all []scene.Object
	for i, k := range scene.Kinds {
		o := k.New([3]float64{float64(18*i - 70), -30, 0})
		switch k {
		case scene.Prefab, scene.Array:
			o.Prefab = &world.Prefab{Name: "Cube", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 9), Material: 3})}
		case scene.Tunnel:
			o.Points = []world.TunnelPoint{{Radius: 8}, {At: [3]float64{20, 60, -10}, Radius: 10}}
		}
		all = append(all, o)
	}
	ofKind := func(k *scene.Kind) *scene.Object { return &all[slices.Index(scene.Kinds, k)] }
	ofKind(scene.Marker).Parent = ofKind(scene.Group).ID
	key, door := scene.NewEntity(d.Classes.Named("key"), [3]float64{-20, 10, 5}), scene.NewEntity(d.Classes.Named("door"), [3]float64{40, 20, 12})
	door.Values = door.Values.With("key", property.Link(key.ID))
	d, err := d.Put(append(all, key, door)...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func (m *monkey) addObject() {
	m.moveInto(m.Stage.Area.Inset(m.Stage.Area.Dy() / 4))
	m.give(m.Actions.Get("object.add." + oneOf(m, scene.Kinds...).Name))
	for range m.IntN(3) { // some kinds are made with a tool
		m.useTool()
	}
}

// placeGameplay chooses among the classes, places some, and links the last to another.
func (m *monkey) placeGameplay() {
	m.give(m.Actions.Get("tool.gameplay"))
	m.usePanel(shell.ToolPanel)
	for range 1 + m.IntN(3) {
		m.useTool()
	}
	m.usePanel(shell.InspectorPanel)
	m.give(m.Actions.Get("object.link"))
	m.pointAtObject()
	m.drag(input.Left, m.IntN(3), 40)
}

// useSound drops a recording, tries it, changes it, and listens to the level.
func (m *monkey) useSound() {
	m.note("drop a sound")
	m.frame(input.Event{Kind: input.Drop, Paths: []string{filepath.Join(m.Dir, "bell.wav")}})
	m.wait()
	m.turn("sound.mute", false)
	m.give(m.Actions.Get("sound.audition"))
	m.finish()
	m.usePanel(shell.InspectorPanel)
	m.give(m.Actions.Get(oneOf(m, "sound.while-editing", "sound.clap", "sound.save-copy")))
}

// anyObject returns one of the document's, or nil if it has none.
func (m *monkey) anyObject() *scene.Object {
	if all := slices.Collect(m.Doc.Shown().Objects.All()); len(all) > 0 {
		return oneOf(m, all...)
	}
	return nil
}

// pointAtLine moves the pointer to any object's line of the outliner, if that is on show.
func (m *monkey) pointAtLine() {
	o := m.anyObject()
	if o == nil {
		return
	}
	stop := kit.Watch(o.Name)
	m.frame()
	if from, to, found := stop(); found {
		m.x, m.y = (from.X+to.X)/2, (from.Y+to.Y)/2
		m.frame(input.Event{Kind: input.MouseMove})
	}
}

func (m *monkey) useOutliner() {
	m.reveal(shell.OutlinerPanel)
	if w := imgui.InternalFindWindowByName(shell.OutlinerPanel); w.CData != nil {
		m.moveInto(areaOf(w))
	}
	m.pointAtLine()
	switch m.IntN(6) {
	case 0:
		m.note("drag a line")
		m.frame(input.Event{Kind: input.MouseDown, Button: input.Left})
		m.pointAtLine()
		m.pointAtLine()
		m.frame(input.Event{Kind: input.MouseUp, Button: input.Left})
	case 1:
		m.rightClick()
	case 2:
		m.usePanel(shell.OutlinerPanel)
	case 3:
		m.drag(input.Left, 0, 0)
		m.drag(input.Left, 0, 0)
		m.frame()
		m.answerField()
	default:
		m.mods = oneOf(m, 0, input.Shift, input.Ctrl)
		m.drag(input.Left, 0, 0)
	}
}

// chooseObject makes sure that one is chosen, as a click in the outliner would.
func (m *monkey) chooseObject() {
	if o := m.anyObject(); o != nil && m.free() && (len(m.Selection.Objects()) == 0 || m.IntN(2) == 0) {
		m.note("choose %s", o.Label())
		m.perform("tool.move")
		m.Selection.Choose(o.ID)
	}
}

func (m *monkey) useInspector() {
	m.chooseObject()
	m.usePanel(shell.InspectorPanel)
}

// useMenu opens the viewport's menu, mostly on an object.
func (m *monkey) useMenu() {
	m.pointAtObject()
	m.rightClick()
}

// pointAtObject moves the pointer into the viewport, mostly onto an object.
func (m *monkey) pointAtObject() {
	m.moveInto(m.Stage.Area)
	if o := m.anyObject(); o != nil && m.IntN(3) > 0 {
		if at, ahead := m.Stage.PixelOf(m.Doc.Shown().EntityOf(m.Doc.Shown().Objects.Place(o)).Middle()); ahead && m.Stage.Contains(at) {
			m.x, m.y = at.X, at.Y
			m.frame(input.Event{Kind: input.MouseMove})
		}
	}
}

// rightClick opens a menu where the pointer is, and uses it and any menu within it.
func (m *monkey) rightClick() {
	m.drag(input.Right, 0, 0)
	for range 2 {
		m.frame()
		m.frame()
		if m.Stage.Typing() && !m.Dialogs.Blocked() {
			m.menus++
			m.useControl()
		}
	}
}

func (m *monkey) nudge() {
	m.chooseObject()
	for range 1 + m.IntN(3) {
		m.give(m.Actions.Get("edit.nudge-" + oneOf(m, "left", "right", "away", "closer", "up", "down")))
	}
}

// describe lists all of a document but its voxels, in a way that does not depend on where anything is in memory.
func describe(d *scene.Document) (lines []string) {
	add := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	add("world", d.World.VoxelMetres, d.World.Home)
	for id, material := range d.World.Materials {
		add("material", id, material)
	}
	for _, l := range d.World.Layers {
		add("layer", l.ID, l.Name, l.Hidden, l.Locked, l.Holds, l.Sculpt.Bounds())
		if l.Generator != nil {
			add("generator", l.Generator.Spec())
		}
	}
	for o := range d.Objects.All() {
		add(o.ID, o.Label(), o.Parent, o.Pose, o.Hidden, o.Locked, o.Isolated, o.Order, o.Layer, o.Points, d.Objects.Place(o).Bounds())
		for key, v := range o.Values.All() {
			add(o.ID, key, v.String())
		}
	}
	for _, f := range d.Classes.Files() {
		add("classes", *f.Contents)
	}
	add("look", string(d.Look.TOML()))
	for _, name := range slices.Sorted(maps.Keys(d.Looks)) {
		add("look", name, string(d.Looks[name].TOML()))
	}
	add("settings", maps.Collect(d.Budget.Own()), d.Playtest)
	for _, c := range d.Conflicts {
		add("conflict", c.ID, c.Title, c.Box, c.Mine.Text, c.Theirs.Text)
	}
	for _, v := range d.Variants {
		if add("variant", v.ID, v.Name, v.Document == nil); v.Document != nil {
			lines = append(lines, describe(v.Document)...)
		}
	}
	return lines
}

// difference returns the first lines in which two descriptions differ, or "".
func difference(want, got []string) string {
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return fmt.Sprintf("%.600q is now %.600q", want[i], got[i])
		}
	}
	if len(want) != len(got) {
		return fmt.Sprintf("%d lines are now %d", len(want), len(got))
	}
	return ""
}

// checkLayers fails unless each object that stamps has a layer of its own kind.
func (m *monkey) checkLayers(label string, d *scene.Document) {
	// A layer that a project would not store must be as its objects stamp it. Checking here names the step that parted them.
	for i, l := range d.World.Layers {
		if d.Derives(l) {
			if fresh := rig.Must(d.StampedSince(m.T.Context(), nil, d.World.Layers[i:i+1]))[0].Bounds(); fresh != l.Sculpt.Bounds() {
				m.T.Fatalf("after %q, the layer %q is at %v, and its objects are at %v", label, l.Name, l.Sculpt.Bounds(), fresh)
			}
		}
	}
	for o := range d.Objects.All() {
		if i := d.World.LayerIndex(o.Layer); o.Kind.Stamp != nil && (i < 0 || d.World.Layers[i].Holds != o.Kind.HeldAs()) {
			m.T.Fatalf("after %q, %s has no layer", label, o.Label())
		}
	}
}
