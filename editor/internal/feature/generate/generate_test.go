package generate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/procgen"
	"karst/scene/property"
	"karst/tools/selection"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	generate *generate
}

func onSlab(t *testing.T) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.generate = &generate{Env: env, prefabFolders: func() []string { return nil }}
		return []feature.Feature{r.generate.feature(), {Actions: []shell.Action{{ID: "layer.bake", Run: r.bake}}}}
	})})
	r.OpenSlab()
	return r
}

// bake stands in for the layers feature's command.
func (r *bench) bake() {
	_, l := r.Selection.Layer()
	region, _ := world.Extent(l.Generator)
	w, _, err := layers.Bake(context.Background(), r.Doc.World(), l.ID, region, nil)
	r.Doc.CommitWorld("Bake", rig.Must(w, err))
}

func (r *bench) selectBox(box world.Box) { r.Selection.Voxels = rig.Must(selection.Of(box)) }

// A mesa is a generator of level ground that declares one of everything, as a script might.
type mesa struct {
	gate   chan struct{} // if not nil, each build waits for it
	builds atomic.Int32
}

var mesaInfo = procgen.Info{
	Name: "rock", Title: "Mesa", Version: 1,
	Params: property.List{
		{Key: "top", Title: "Top", Unit: "voxels", Min: -40, Max: 40, Whole: true},
		procgen.Choice(property.Property{Key: "lift", Title: "Lift", Choices: []string{"None", "One"}}, 0),
	},
	Presets: []procgen.Preset{{Name: "High", Params: map[string]float64{"top": 30}}},
	Inputs:  []procgen.Input{{Key: "note", Title: "Note"}},
}

func (t *mesa) make(spec world.GeneratorSpec) (procgen.Generator, error) {
	if t.builds.Add(1); t.gate != nil {
		<-t.gate
	}
	if spec.Seed == 13 {
		return nil, fmt.Errorf("unlucky")
	}
	top := spec.Params["top"] + spec.Params["lift"] + float64(len(spec.Files["note"].Data))
	return procgen.Assemble(mesaInfo, spec, &worldtest.Ground{Top: int32(top)}, t.make)
}

// generatorControls returns the height of each control in the Generator panel, from the top, as the pointer finds them.
func (r *bench) generatorControls() (ys []float32) {
	panel := imgui.InternalFindWindowByName(panelTitle)
	var last imgui.ID
	for y := panel.Pos().Y + panel.TitleBarHeight() + 4; y < panel.Pos().Y+panel.Size().Y-8; y += 8 {
		r.Frames([]input.Event{{Kind: input.MouseMove, X: panel.Pos().X + panel.Size().X*0.6, Y: y}})
		if id := imgui.CurrentContext().HoveredId(); id != 0 && id != last {
			ys, last = append(ys, y+4), id
		}
	}
	return ys
}

// inGeneratorPanel returns the pixel at a share of the panel's width.
func inGeneratorPanel(share, y float32) string {
	panel := imgui.InternalFindWindowByName(panelTitle)
	return fmt.Sprintf("%.0f %.0f", panel.Pos().X+panel.Size().X*share, y)
}

// choose picks an entry of the drop-down list at a height.
func (r *bench) choose(y float32, entry float32) {
	r.Play("click %s\nwait 3\nclick %s", inGeneratorPanel(0.6, y), inGeneratorPanel(0.6, y+(entry+1.5)*(imgui.FrameHeight()+kit.Px(1))))
}

func (r *bench) groundTop(x, y int32) (z int32) {
	for z = 100; z > -100 && r.Doc.ViewOf(r.Doc.ShownWorld()).At(world.Pos{x, y, z - 1}) == world.Air; z-- {
	}
	return z
}

func (r *bench) generatorSpec() world.GeneratorSpec { return r.Doc.World().Layers[0].Generator.Spec() }

// The controls of a mesa, from the top. The one between is a heading.
const (
	layerControl, seedControl, presetControl, noteControl = 0, 1, 2, 3
	topControl, liftControl                               = 4, 5
	extentControl                                         = 7
)

func onMesa(t *testing.T, from *mesa) (*bench, []float32) {
	r := onSlab(t)
	w := worldtest.OnGround(0).Apply(1, world.Edit{Shape: world.Cube(world.Pos{0, 0, 50}, 4), Material: 5})
	g := rig.Must(from.make(world.GeneratorSpec{Name: "rock", Version: 1, Materials: map[string]world.MaterialID{"rock": 1}}))
	r.Doc.CommitWorld("Mesa", w.WithLayer(0, world.Layer{ID: w.Layers[0].ID, Name: "Mesa", Generator: g}))
	r.Reveal(panelTitle)
	r.Unfold("Extent")
	return r, r.generatorControls()
}

func TestTheGeneratorPanel(t *testing.T) {
	r, ys := onMesa(t, new(mesa))
	at := func(control int, share float32) string { return inGeneratorPanel(share, ys[control]) }
	steps := r.Steps()
	step := func(what string, holds bool) {
		t.Helper()
		if steps++; !holds || r.Steps() != steps || r.Voxel(1, 1, 51) != 5 {
			t.Fatalf("%s: %d steps, want %d; the top is at %d, of %+v", what, r.Steps(), steps, r.groundTop(20, 20), r.generatorSpec())
		}
	}
	if r.Play("move %s\ndown\nwait 2\nmove %s\nwait 2", at(topControl, 0.5), at(topControl, 0.45)); r.groundTop(20, 20) > -20 || r.Steps() != steps {
		t.Fatalf("in the middle of a drag the top is at %d, after %d steps", r.groundTop(20, 20), r.Steps())
	}
	r.Play("move %s\nwait 2\nup", at(topControl, 0.99))
	step("the drag", r.groundTop(20, 20) == 40)
	r.Play("click %s", at(topControl, 0.91))
	step("reset", r.groundTop(20, 20) == 0)
	r.choose(ys[presetControl], 1)
	step("the preset", r.groundTop(20, 20) == 30)
	r.choose(ys[liftControl], 1)
	step("the choice", r.groundTop(20, 20) == 31)
	r.Play("click %s\nwait 2\ntype -9000000000\nkey Enter", at(seedControl, 0.6))
	step("the seed", r.generatorSpec().Seed == -9e9)
	r.Play("click %[1]s\nwait 2\ntype 13\nkey Enter\nwait 30\nclick %[1]s\nwait 2\ntype x\nkey Enter", at(seedControl, 0.6))
	r.Play("key Ctrl+R")
	step("bad seeds, then a reroll", r.generatorSpec().Seed > 0)

	note := filepath.Join(r.Dir, "note.txt")
	if err := os.WriteFile(note, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Host.Paths = []string{filepath.Join(r.Dir, "absent"), note}
	r.Play("click %s", at(noteControl, 0.6))
	r.Play("click %s", at(noteControl, 0.6))
	step("the file", r.groundTop(20, 20) == 36)
	r.Play("click %s", at(noteControl, 0.91))
	step("no file", r.groundTop(20, 20) == 31)

	r.selectBox(world.Box{Min: world.Pos{-40, -30, -20}, Max: world.Pos{40, 30, 40}})
	r.Play("click %s", at(extentControl, 0.4))
	step("the box", r.groundTop(39, 0) == 31 && r.groundTop(40, 0) == -100)
	r.Selection.Voxels = selection.Set{}
	r.Play("drag %s %s", r.At(40, 0, 10), r.At(60, 0, 10))
	step("the handle", r.generatorSpec().Within.Max == world.Pos{60, 30, 40})
	r.Picture("generator")
	before := r.Hash()
	r.Do("generator.bake")
	if w := r.Doc.World(); w.Generated() || len(w.Layers) != 2 || r.Hash() != before {
		t.Errorf("baking gave %+v", w.Layers)
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.generatorSpec().Within.Max[0] != 40 {
		t.Errorf("undo gave the box %v", r.generatorSpec().Within)
	}
}

func TestADragOfASlowGeneratorSkipsValuesAndIsOneStep(t *testing.T) {
	slow := new(mesa)
	r, ys := onMesa(t, slow)
	steps := r.Steps()
	slow.gate = make(chan struct{})
	drag := fmt.Sprintf("drag %s %s\nwait 3", inGeneratorPanel(0.5, ys[topControl]), inGeneratorPanel(0.99, ys[topControl]))
	for _, f := range rig.Must(input.ParsePlayback(strings.NewReader(drag))) {
		r.Frames(f.Events)
	}
	close(slow.gate)
	if r.Settle(); r.groundTop(20, 20) != 40 || r.Steps() != steps+1 || slow.builds.Load() != 3 {
		t.Errorf("the top is at %d after %d steps and %d builds", r.groundTop(20, 20), r.Steps()-steps, slow.builds.Load())
	}
}

func TestANewGeneratorGoesUnderTheEdits(t *testing.T) {
	r := onSlab(t)
	r.Reveal(panelTitle)
	r.selectBox(world.Box{Min: world.Pos{-60, -60, -60}, Max: world.Pos{60, 60, 20}})
	rock := slices.IndexFunc(procgen.Generators(), func(i procgen.Info) bool { return i.Name == "rock" })
	r.choose(r.generatorControls()[layerControl], float32(1+rock))
	if r.Voxel(50, 50, 10) == world.Air || r.Voxel(70, 50, 10) != world.Air || r.Voxel(50, 50, -1) != 1 || r.Doc.World().Layers[0].Name != "Plain rock" {
		t.Fatalf("the layers are %+v", r.Doc.World().Layers)
	}
	locked := r.Doc.World().Layers[0]
	locked.Locked = true
	r.Doc.CommitWorld("Lock", r.Doc.World().WithLayer(0, locked))
	if r.Play("key Ctrl+R"); r.generatorSpec().Seed != 1 {
		t.Error("a locked generator was rerolled")
	}
}
