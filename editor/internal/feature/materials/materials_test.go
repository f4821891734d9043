package materials

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/projects"
	"karst/scene"
	"karst/vox/palette"
	"karst/world"
	"karst/world/worldtest"
)

func newRig(t *testing.T) *rig.Rig {
	return rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature { return []feature.Feature{New(env)} })})
}

// unfold opens a section of the chosen material, and scrolls on by some notches.
func unfold(r *rig.Rig, section string, notches int) {
	over := r.Control("Metal", -0.3)
	r.Play("move %s\nwheel -40\nwait 3", over)
	r.Play("click %s\nwait 3\nmove %s\nwheel -%d\nwait 3", r.Control("section "+section, 0.5), over, notches)
}

func TestAFullPaletteStaysInViewOverTheMaterial(t *testing.T) {
	r := newRig(t).Open(scene.New(worldtest.Blank(255)), [3]float64{0, -130, 150}, [3]float64{})
	for _, height := range []int{720, 540} {
		r.Resize(height*16/9, height).Reveal(shell.MaterialsPanel)
		colour := r.Control("Colour", -0.3)
		r.Play("move %s\nwheel -40\nwait 3", colour)
		if r.Play("click %s", swatch(r, 1+height/8)); int(r.Selection.Material) != 1+height/8 {
			t.Errorf("at a height of %d the palette has scrolled away", height)
		}
		r.Play("move %s\nwheel 40\nwait 3", colour)
	}
}

func TestEachControlIsOneStep(t *testing.T) {
	r := newRig(t).OpenSlab()
	r.Selection.Material = 2
	others := r.Doc.World().Materials[1]
	r.Play("drag %s %s", r.Control("Metal", 0.2), r.Control("Metal", 0.5))
	if m := r.Doc.World().Materials[2]; math.Abs(float64(m.Metal)-0.5) > 0.03 || m.Kind != world.Metal || r.Steps() != 1 {
		t.Fatalf("%+v after %d steps", m, r.Steps())
	}
	r.Picture("materials")
	unfold(r, "Traits", 0)
	r.Play("click %s", r.Control(words.Capitalised(world.TraitNames[0]), 0.1))
	if table := r.Doc.World().Materials; table[2].Traits != 1 || table[1] != others || r.Steps() != 2 {
		t.Fatalf("%+v after %d steps", table[:3], r.Steps())
	}
}

func TestAPaletteIsDroppedAndExported(t *testing.T) {
	r := newRig(t).OpenSlab()
	path, had := filepath.Join(r.Dir, "two.HEX"), len(r.Doc.World().Materials)
	if err := os.WriteFile(path, []byte("102030\nf0e0d0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	drop := func(answer string) world.Materials {
		r.Frames([]input.Event{{Kind: input.Drop, Paths: []string{path}}})
		r.Answer(answer)
		return r.Doc.World().Materials
	}
	if table := drop("Add"); len(table) != had+2 || table[r.Selection.Material].Colour != [3]uint8{0x10, 0x20, 0x30} {
		t.Fatalf("material %d of %d is chosen", r.Selection.Material, len(table))
	}
	if table := drop("Recolour"); len(table) != had+2 || table[2].Colour != [3]uint8{0xf0, 0xe0, 0xd0} {
		t.Fatalf("the second material is %+v", table[2])
	}
	out := filepath.Join(r.Dir, "out.gpl")
	r.Host.Paths = []string{out}
	if r.Do("palette.export"); len(rig.Must(palette.ReadFile(out)).Colours) != had+1 {
		t.Fatal("the palette does not have every material")
	}
}

func TestAModelStartsWithAMaterialOfItsOwn(t *testing.T) {
	r := newRig(t)
	model := worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 20), Material: 6})
	state := projects.NewState(scene.New(model))
	r.Doc.Replace(rig.Must(projects.Begin(r.Dirs.State, filepath.Join(r.Dir, "model.vox"), state, r.Doc.Store)), state)
	if r.Show(); r.Selection.Material != 6 {
		t.Errorf("material %d is chosen", r.Selection.Material)
	}
}

func TestThePanelScrollsToAMaterialChosenElsewhere(t *testing.T) {
	r := newRig(t).Open(scene.New(worldtest.Blank(2000)), [3]float64{0, -130, 150}, [3]float64{})
	panel := imgui.InternalFindWindowByName(shell.MaterialsPanel)
	corner := panel.Pos().Add(panel.WindowPadding()).Add(imgui.Vec2{X: 10, Y: panel.TitleBarHeight() + 20})
	r.Selection.Material = 800
	r.Settle()
	if r.Play("click %.0f %.0f", corner.X, corner.Y); r.Selection.Material < 700 || r.Selection.Material >= 800 {
		t.Errorf("the first swatch in view is %d", r.Selection.Material)
	}
}

func TestAPatternIsChosenFromItsTileAndSized(t *testing.T) {
	r := newRig(t).OpenSlab()
	r.Selection.Material = 2
	r.Play("click %s\nwait 3", r.Control("Texture", 0.5))
	r.Play("click %s\nwait 3", r.Control("Cobbles", 0.5))
	if got := r.Doc.World().Materials[2].Texture; got != world.NewTexture(world.Cobbles) || r.Steps() != 1 {
		t.Fatalf("%+v after %d steps", got, r.Steps())
	}
	r.Play("click %s Ctrl+left\nwait 2\ntype 2.5\nkey Enter", r.Control("Size", 0.5))
	if got := r.Doc.World().Materials[2].Texture; got.Size != 2.5 || r.Steps() != 2 {
		t.Fatalf("%+v after %d steps", got, r.Steps())
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.Doc.World().Materials[2].Texture != (world.Texture{}) {
		t.Error("undo leaves a texture")
	}
}

func TestAnImageIsChosenAndRemoved(t *testing.T) {
	r := newRig(t).OpenSlab()
	r.Selection.Material = 2
	var file bytes.Buffer
	path := filepath.Join(r.Dir, "wall.png")
	if err := errors.Join(png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{color.NRGBA{10, 120, 200, 255}})), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	r.Play("click %s\nwait 3", r.Control("Texture", 0.5))
	r.Play("click %s\nwait 3", r.Control("Your images", 0.5))
	r.Host.Paths = []string{path}
	r.Play("click %s\nwait 3", r.Control("Colour map", 0.5))
	r.Picture("material-images")
	if m := r.Doc.World().Materials[2]; m.Texture.Maps != (world.Maps{world.NewImage("wall.png", file.String())}) || m.Colour != [3]uint8{10, 120, 200} || r.Steps() != 2 {
		t.Fatalf("%+v after %d steps", m, r.Steps())
	}
	if r.Play("click %s", r.Control("Colour map", 0.96)); r.Doc.World().Materials[2].Texture.Maps != (world.Maps{}) {
		t.Error("the image is still there")
	}
}

func TestAnEmptyPaletteOffersItsFirstMaterial(t *testing.T) {
	r := newRig(t).Open(scene.New(world.New()), [3]float64{0, -130, 150}, [3]float64{})
	if d := r.OneStep("New material", "click %s", r.Control("New material", 0.5)); len(d.World.Materials) != 2 || r.Selection.Material != 1 {
		t.Errorf("material %d of %d is chosen", r.Selection.Material, len(d.World.Materials))
	}
}
