package editor

import (
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/scene"
)

// The units that a 1080p screen has at 200%.
const crampedWidth, crampedHeight = 960, 540

// onShow returns the controls of a frame.
func (r *editorRig) onShow() []kit.Control {
	stop := kit.WatchAll()
	r.Frames(nil)
	return stop()
}

func (r *editorRig) clickControl(c kit.Control) {
	r.Play("click %.0f %.0f\nwait 2", (c.At.Min.X+c.At.Max.X)/2, (c.At.Min.Y+c.At.Max.Y)/2)
}

// openMenus clicks through the menus of a path, and returns the lines of the last.
func (r *editorRig) openMenus(path []string) (lines []kit.Control) {
	r.T.Helper()
	for depth := range len(path) + 1 {
		lines = slices.DeleteFunc(r.onShow(), func(c kit.Control) bool { return c.Depth != depth })
		if depth == len(path) {
			break
		}
		i := slices.IndexFunc(lines, func(c kit.Control) bool { return c.Label == path[depth] })
		if i < 0 {
			r.T.Fatalf("the menus lack %v", path[:depth+1])
		}
		r.clickControl(lines[i])
	}
	return lines
}

func TestEveryCommandIsInAMenuThatFitsACrampedWindow(t *testing.T) {
	r := rigOnSlab(t)
	r.Resize(crampedWidth, crampedHeight)
	seen := map[string]bool{}
	for _, a := range r.Actions.All() {
		if a.Place() == "" && a.Motion == 0 {
			t.Errorf("%s is in no menu; give it a line in menus.txt", a.ID)
		}
		if a.Place() == "" || seen[a.Place()] {
			continue
		}
		seen[a.Place()] = true
		path := strings.Split(a.Place(), " > ")
		lines := r.openMenus(path)
		if len(lines) == 0 || slices.ContainsFunc(lines, func(c kit.Control) bool { return c.At.Max.Y > min(c.Pane.Max.Y+5, crampedHeight) }) {
			t.Errorf("%s is empty, or its %d lines do not fit", a.Place(), len(lines))
		}
		r.Play("%s", strings.Repeat("key Esc\nwait 2\n", len(path)))
	}
	r.openMenus([]string{"View", "Look from"})
	if r.clickOn("From above"); r.Stage.Lens().Gaze[2] > -0.99 {
		t.Errorf("the submenu's command left the gaze at %v", r.Stage.Lens().Gaze)
	}
}

func TestANewUsersWordsFindTheirCommand(t *testing.T) {
	r := rigOnSlab(t)
	for word, id := range map[string]string{
		"waterfall": "tool.spring", "lake": "tool.basin", "door": "tool.gameplay", "enemy": "tool.gameplay", "lamp": "tool.light",
		"stalactite": "tool.dripstone", "carve": "tool.erase", "rain": "panel.look", "sky": "panel.look", "glass": "panel.materials",
		"blender": "file.export", "godot": "file.export", "gltf": "file.export", "video": "file.render", "film": "file.render",
		"stl": "file.import", "keyframe": "animation.key", "branch": "file.merge", "playtest": "play.from-spawn", "guide": "help.manual",
	} {
		if found := r.Actions.Search(word); !slices.Contains(found[:min(len(found), 4)], r.Actions.Get(id)) {
			t.Errorf("%s is not among the first that %q finds", id, word)
		}
	}
}

func TestTheFirstScreenIsNoBusierThanThatOfRelease1(t *testing.T) {
	const release1 = 9 + 19 + 6 + 13 + 11 // its menus, buttons, switches, rail and tabs
	r := rigOnSlab(t)
	r.Resize(1920, 1080)
	places := map[imgui.Vec2]bool{} // a control may have two labels
	for _, c := range r.onShow() {
		if strings.HasPrefix(c.Window, "##") {
			places[c.At.Min] = true
		}
	}
	count := len(places)
	for _, p := range r.Panels.All() {
		if w := imgui.InternalFindWindowByName(p.Title); w.CData != nil && w.DockIsActive() {
			count++
		}
	}
	if t.Log(count); count > release1 || count < release1/2 {
		t.Errorf("the menus, the bars and the tabs have %d things, and had %d", count, release1)
	}
}

func TestACrampedWindowOpensEachWorkspaceOnThePanelThatItIsFor(t *testing.T) {
	r := rigOnSlab(t)
	r.Resize(crampedWidth, crampedHeight)
	for i, title := range []string{shell.LookPanel, shell.CameraPanel, shell.ProblemsPanel} {
		if r.Play("key Ctrl+%d", i+2); !r.Panels.InFront(title) {
			t.Errorf("%s does not open on %s", r.Panels.Workspace().Title, title)
		}
	}
}

func TestACrampedWindowShowsOnePanelAtATime(t *testing.T) {
	r := rigOnSlab(t)
	roomy := r.Stage.Room
	r.Resize(crampedWidth, crampedHeight)
	inFront := func() (titles []string) {
		for _, p := range r.Panels.All() {
			if r.Panels.InFront(p.Title) {
				titles = append(titles, p.Title)
			}
		}
		return titles
	}
	expect := func(when string, titles ...string) {
		t.Helper()
		if !slices.Equal(inFront(), titles) || r.Stage.Room.Dx() < crampedWidth/2 {
			t.Fatalf("%s, the panels are %v and the viewport is %v", when, inFront(), r.Stage.Room)
		}
	}
	expect("at first", shell.ToolPanel)
	hash := r.Hash()
	if r.Play("click %s", r.At(0, 0, 0)); r.Hash() == hash {
		t.Error("a click in the viewport did not carve")
	}
	r.clickOn(shell.OutlinerPanel)
	expect("after a click on the rail", shell.OutlinerPanel)
	r.Do("object.add.marker")
	expect("with a new object", shell.InspectorPanel)
	r.clickOn(shell.OutlinerPanel)
	r.Do("select.none")
	r.clickOn("Marker")
	expect("after choosing in the outliner", shell.OutlinerPanel)
	beside := r.Stage.Room.Dx()
	r.clickOn(shell.OutlinerPanel)
	if expect("after a second click on the rail"); r.Stage.Room.Dx() != beside+300 {
		t.Errorf("the viewport grew from %d to %d", beside, r.Stage.Room.Dx())
	}
	r.Do("panel.look")
	expect("after asking for a panel", shell.LookPanel)
	if r.Resize(rig.Width, rig.Height); r.Stage.Room != roomy {
		t.Errorf("with room again the viewport is %v, and was %v", r.Stage.Room, roomy)
	}
}

func TestAnAddedPanelCanBeClosed(t *testing.T) {
	r := rigOnSlab(t)
	if r.Do("panel.map"); !r.Panels.InFront(shell.MapPanel) {
		t.Fatal("the map did not come")
	}
	dc := imgui.InternalFindWindowByName(shell.MapPanel).DC()
	tab := dc.DockTabItemRect()
	r.Play("move %[1]d %[2]d\nwait 2\nclick %[1]d %[2]d\nwait 3", int(tab.Max.X)-15, int(tab.Max.Y)-14)
	if r.Panels.InFront(shell.MapPanel) || !r.Panels.InFront(shell.PrefabsPanel) || len(r.Panels.Added["sculpting"]) > 0 {
		t.Errorf("the map is still there, among %v", r.Panels.Added)
	}
}

func TestKeysThatComeInOneFrameAreTakenInTurn(t *testing.T) {
	r := rigOnSlab(t)
	r.inOneFrame("key Enter\nkey Ctrl+P\ntype new layer\nkey Enter")
	if r.Settle(); len(r.Doc.World().Layers) != 2 || r.Steps() != 1 || len(r.Dialogs.All()) > 0 {
		t.Errorf("after Enter the palette made %d steps, and left %d dialogs", r.Steps(), len(r.Dialogs.All()))
	}
	r.openMenus([]string{"File"})
	r.inOneFrame("key Esc\nkey Shift+N")
	if r.Settle(); !r.Stage.Planning() {
		t.Error("the shortcut after Esc was lost")
	}
}

func TestAPanelThatComesUnaskedStaysBehind(t *testing.T) {
	r := rigOnSlab(t)
	r.Doc.Commit("Note", rig.Must(r.Doc.Current().Put(scene.Note.New([3]float64{}))))
	r.Play("wait 5")
	path := r.Save()
	if r.OpenFile(path); !r.Panels.InFront(shell.PrefabsPanel) {
		t.Error("a project's notes covered the prefabs")
	}
	r.End()
	if r = newRig(t, r.Dir, path); !r.Panels.InFront(shell.PrefabsPanel) {
		t.Error("they did so at the start")
	}
	if r.Do("note.list"); !r.Panels.InFront("Notes") {
		t.Error("they did not come when asked for")
	}
}
