package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/internal/statetest"
	"karst/projects"
	"karst/scene"
	"karst/tools/selection"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type exportRig struct {
	*rig.Rig
	e *Export
}

func open(t *testing.T, w *world.World) *exportRig {
	r := new(exportRig)
	r.Rig = rig.New(t, rig.Options{Features: func(env feature.Env) []feature.Feature {
		r.e = New(env)
		return []feature.Feature{r.e.Feature()}
	}}).Open(scene.New(w), [3]float64{0, -130, 150}, [3]float64{})
	return r
}

func (r *exportRig) exportTo(path string) {
	r.Do("file.export")
	r.e.Path = path
	r.e.retarget()
	r.Settle()
}

func TestExportingASelectionOfChosenLayers(t *testing.T) {
	r := open(t, rig.Slab().Push(world.Layer{Name: "Top"}).Apply(1, world.Edit{Shape: world.Cube(world.Pos{}, 5), Material: 2}))
	r.Selection.Voxels = rig.Must(selection.Of(world.Box{Min: world.Pos{-11, -11, -1}, Max: world.Pos{3, 3, 5}}))
	r.Play("key Ctrl+E")
	if got := r.e.Plan.Contents[0].N; got != 14*14+3*3*5 {
		t.Fatalf("the selection has %d voxels", got)
	}
	r.e.overrides[1] = false
	r.e.replan()
	r.Settle()
	r.Play("key Enter")
	if rig.Summarise(rig.ReadVox(r.e.Path)).Voxels != 3*3*5 {
		t.Fatal("the unticked layer was exported")
	}
	if o := r.e.VoxOptions(); len(o.Layers) != 1 || o.Within == nil {
		t.Errorf("the choices are passed on as %+v", o)
	}
	r.Doc.Replace(rig.Must(projects.Begin("", "", r.Doc.State(), nil)), r.Doc.State())
	r.Play("key F5")
	if o := r.e.VoxOptions(); len(r.Dialogs.All()) != 1 || o.Layers != nil || o.Within != nil {
		t.Errorf("another document repeats the export, or has its choices: %+v", o)
	}
}

func TestAMeshIsWrittenAsTheDialogSays(t *testing.T) {
	r := open(t, rig.Slab().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-60, 0, 0}, Max: world.Pos{-30, 20, 10}}, Material: 2}))
	r.Play("key Ctrl+E")
	for _, label := range []string{"glTF", "Region", "section More options", "2", "A collision mesh"} {
		r.Play("click %s\nwait 3", r.Control(label, 0.5))
	}
	r.e.region = world.Box{Min: world.Pos{-64, 0, 0}, Max: world.Pos{0, 64, 64}}
	r.e.replan()
	r.Settle()
	r.Picture("export-mesh")
	plan := r.e.Plan
	r.Play("key Enter")
	var size int64
	for _, suffix := range []string{"", "-lod1", "-lod2", "-collision"} {
		size += rig.Must(os.Stat(filepath.Join(r.Dir, "test"+suffix+".glb"))).Size()
	}
	if plan.Contents[0].N != 12 || size != plan.Bytes {
		t.Fatalf("the dialog showed %+v, and the files have %d bytes", plan, size)
	}
}

func TestTheOpenProjectCannotBeExportedOver(t *testing.T) {
	r := open(t, rig.Slab())
	r.exportTo(r.Doc.Session.Path())
	if !r.e.blocked() {
		t.Error("Export is enabled")
	}
}

func TestTheReplaceNoticeStaysByTheButtons(t *testing.T) {
	r := open(t, rig.Slab().Push(world.Layer{Name: "Top"}))
	path := filepath.Join(r.Dir, "there.glb")
	rig.Must(0, os.WriteFile(path, []byte("old"), 0o600))
	r.exportTo(path)
	for _, scale := range []float32{1, 1.5, 2.5} {
		r.Frames([]input.Event{{Kind: input.Resize, Width: rig.Width, Height: rig.Height, Scale: scale}})
		r.Play("wait 8")
		// The notice is outside the part that scrolls, so it shows if the dialog as a whole does not.
		dialog := imgui.InternalFindWindowByName("###dialog")
		if notice := r.Dialogs.All()[0].Notice().Text; !strings.Contains(notice, "This replaces a file") || dialog.ScrollMax().Y > 0 || dialog.Pos().Y+dialog.Size().Y > rig.Height {
			t.Errorf("at scale %g the notice is %q, and the dialog scrolls by %g", scale, notice, dialog.ScrollMax().Y)
		}
	}
	r.Picture("export-cramped")
	if r.e.format != exchange.Exports().Named(path) {
		t.Error("the extension did not choose the format")
	}
}

func TestAProjectRepeatsItsExportOnEverySave(t *testing.T) {
	r := open(t, rig.Slab())
	r.Play("key Ctrl+E")
	for _, label := range []string{"Godot", "Region", "On every save"} {
		r.Play("click %s", r.Control(label, 0.5))
	}
	r.e.region = world.Box{Min: world.Pos{-10, -10, -1}, Max: world.Pos{10, 10, 30}}
	r.e.replan()
	r.Settle()
	r.Picture("export-preset")
	path, choices := r.e.target(), r.e.encode()
	r.Play("key Enter")
	before := rig.Must(os.ReadFile(path))

	r.Reopen()
	r.Doc.CommitWorld("Build", r.Doc.World().Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 6), Material: 2}))
	r.e.Saved()
	r.Settle()
	if after := rig.Must(os.ReadFile(path)); len(after) <= len(before) || !strings.Contains(string(after), "-colonly") {
		t.Fatalf("the file went from %d to %d bytes", len(before), len(after))
	}
	r.Play("key Ctrl+E")
	if got := r.e.encode(); got != choices || !r.e.onSave || r.e.Path != path {
		t.Fatalf("the dialog came back with %s to %s, and not %s", got, r.e.Path, choices)
	}
	r.Play("click %s", r.Control("On every save", 0.5))
	r.Play("key Enter")
	rig.Must(0, os.Remove(path))
	r.e.Saved()
	r.Settle()
	if _, err := os.Stat(path); err == nil {
		t.Error("it was exported after the box was cleared")
	}
}

func TestTheDialogFitsASmallWindow(t *testing.T) {
	r := open(t, world.New().WithMaterials(rig.Slab().Materials).Push(world.Layer{Name: "Top"}).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 5), Material: 2}))
	r.Resize(960, 540)
	r.Play("key Ctrl+E\nwait 3")
	for _, label := range []string{"MagicaVoxel", "glTF", "OBJ", "Karst", "Godot", "Blender"} {
		if r.Play("click %s\nwait 3", r.Control(label, 0.5)); kit.DialogScrolls() || r.e.Plan == nil {
			t.Errorf("it scrolls for %s, or %v", label, r.e.err)
		}
	}
}

func TestAReopenedProjectDoesNotSuggestTheVoxThatItCameFrom(t *testing.T) {
	r := open(t, rig.Slab())
	original := rig.WriteVox(filepath.Join(r.Dir, "knight.vox"), rig.Slab())
	file := rig.Must(exchange.Exports().Named(original).Read(t.Context(), original, exchange.ReadOptions{}))
	project := filepath.Join(r.Dir, "knight.karst")
	rig.Must(0, projects.Write(t.Context(), project, file.State, nil))
	if r.OpenFile(project).Do("file.export"); filepath.Base(r.e.Path) != "knight-edited.vox" {
		t.Errorf("it suggests %s", r.e.Path)
	}
}

func TestALongListOfLossesCountsTheRest(t *testing.T) {
	r := open(t, rig.Slab())
	r.Do("file.export")
	r.e.Plan.Losses = []string{"A.", "B.", "C.", "D.", "E."}
	r.Play("wait 3")
	if r.Play("click %s", r.Control("Show 3 more", 0.5)); !r.e.allLosses {
		t.Error("the rest stay hidden")
	}
}

func TestEveryPresetAsksWhereToWrite(t *testing.T) {
	r := open(t, rig.Slab())
	var asked shell.FileQuestion
	r.Host.Ask = func(q shell.FileQuestion, _ func(string, error)) { asked = q }
	r.Do("file.export")
	for _, c := range []struct {
		preset, button string
		purpose        shell.FilePurpose
		extensions     []string
	}{{"Godot", "Choose the file", shell.SaveFile, []string{"glb"}}, {"Teardown", "Choose the folder", shell.ChooseFolder, nil}} {
		r.Play("click %s", r.Control(c.preset, 0.5))
		if r.Play("click %s", r.Control(c.button, 0.5)); asked.Purpose != c.purpose || !slices.Equal(asked.Extensions, c.extensions) {
			t.Errorf("for %s it asked %+v", c.preset, asked)
		}
	}
}
