package prefab

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/vox"
	"karst/world"
)

func saveAs(t *testing.T, m *Model, folder, name string) string {
	t.Helper()
	return must(Save(t.Context(), m, must(Destination{Folder: folder, Name: name}.Path()), false)).Source
}

func furnish(t *testing.T, d *scene.Document, m *Model, at world.Pos) (*scene.Document, scene.ID) {
	t.Helper()
	d, p, err := m.Adopt(d)
	check(t, err)
	o := scene.NewPrefab(world.Placement{Prefab: p, At: at})
	return must(objects.Add(d, o).Furnishing(m.Parts, o.ID).Do(t.Context(), nil)), o.ID
}

func TestASavedPrefabKeepsItsTraitsAndAddsNoMaterials(t *testing.T) {
	wood := world.Plain("Wood", 120, 80, 40)
	wood.Roughness = 0.123
	w := world.New().WithMaterials(world.Materials{{}, wood, wood.With(world.Blocky), world.Glowing("Coal", 255, 9, 9, 3.3).With(world.Resists)}).Push(world.Layer{})
	for id := range int32(3) {
		w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{3 * id}, 3), Material: world.MaterialID(id + 1)})
	}
	path := saveAs(t, must(OfSelection(t.Context(), world.NewView(w), w.Region(), scene.Objects{})), t.TempDir(), "crate")
	m := must(Load(t.Context(), path))
	if !slices.Equal(m.Materials[1:], w.Materials[1:]) {
		t.Errorf("it has %v", m.Materials)
	}
	renamed := slices.Clone(w.Materials)
	for id := range renamed {
		renamed[id].Name, renamed[id].Slot = "other", 77
	}
	if d, _ := furnish(t, scene.New(w.WithMaterials(renamed)), m, world.Pos{}); len(d.World.Materials) != 4 {
		t.Errorf("placing it left %v", d.World.Materials)
	}
	if read := must(vox.ReadFile(t.Context(), path, vox.Options{})); summary(t, read.World).Voxels != 81 || len(read.Warnings) > 0 {
		t.Errorf("as a plain .vox it warns of %v", read.Warnings)
	}
}

func TestPartsComeAlongAndFollowTheirFile(t *testing.T) {
	d, torch := furnish(t, scene.New(world.New()), builtinNamed("torch"), world.Pos{100, 0, 0})
	d, post := furnish(t, d, builtinNamed("post"), world.Pos{111, 0, 0})
	chest := scene.Marker.New([3]float64{105, 3, 0})
	chest.Values = chest.Values.With("code", property.Text("30")).With("gold", property.Number(30))
	d = must(d.Put(chest))
	folder := t.TempDir()
	camp := must(Load(t.Context(), saveAs(t, must(OfObjects(t.Context(), d, []scene.ID{torch, post, chest.ID})), folder, "camp")))

	again, first := furnish(t, scene.New(world.New()), camp, d.World.Region().Min.Sub(camp.Bounds.Min))
	marker := must(again.Objects.Find("Marker"))
	if summary(t, again.World).Hash != summary(t, d.World).Hash || !slices.Equal(again.Lamps(), d.Lamps()) ||
		again.Objects.Place(marker).InWorld != chest.Pose || !marker.Values.Equal(chest.Values) {
		t.Fatalf("placed again it has the lights %v and %+v", again.Lamps(), marker)
	}
	if must(camp.Refresh(again)) != again {
		t.Error("the same version made a change")
	}

	// The user dims one copy's light and deletes its marker. Then the file gains a light, which a locked copy gets too.
	again, second := furnish(t, again, camp, world.Pos{})
	dimmed := *must(again.Objects.Find("Torch light"))
	check(t, dimmed.Set("power", "0.5"))
	again = must(objects.Remove(must(again.Put(dimmed)), marker.ID).Do(t.Context(), nil))
	next := *camp
	next.Parts = append(slices.Clone(camp.Parts), scene.Light.New([3]float64{0, 0, 50}))
	again = must(objects.SetLocked(again, []scene.ID{second}, true).Do(t.Context(), nil))
	again = must(next.Refresh(again))
	if all := again.Objects; all.CountChildren(first) != 2 || all.CountChildren(second) != 3 || all.Get(dimmed.ID).Get("power").Number() != 0.5 {
		t.Errorf("the copies have %d and %d parts", all.CountChildren(first), all.CountChildren(second))
	}
	next.Parts = slices.Clone(camp.Parts[:1])
	next.Parts[0].Pose.At = [3]float64{0, 0, 7}
	if again = must(next.Refresh(again)); again.Objects.Len() != 4 || again.Lamps()[1].At != [3]float64{0, 0, 7} {
		t.Errorf("there are %d objects, and the lights %v", again.Objects.Len(), again.Lamps())
	}

	// Another program saves it, and so drops what Karst added.
	must(must(vox.Plan(t.Context(), world.NewView(camp.World()), vox.ExportOptions{})).Write(t.Context(), camp.Source, nil))
	after := must(must(Load(t.Context(), camp.Source)).Refresh(again))
	for _, id := range materialsOf(after.Objects.Get(first).Prefab.Voxels) {
		if m := after.World.Materials[id]; m.Smooth() || len(after.Lamps()) != 2 {
			t.Fatalf("it has %+v, and %d lights", m, len(after.Lamps()))
		}
	}
}

func TestADamagedNoteIsAnErrorThatNamesItsCause(t *testing.T) {
	data := must(os.ReadFile(saveAs(t, builtinNamed("torch"), t.TempDir(), "torch")))
	for says, swap := range map[string][2]string{"kind of object": {`"light"`, `"lihgt"`}, "power": {`"power":"4"`, `"power":"x"`}, "cannot be read": {`"corner":`, `"corner" `}} {
		if _, err := Decode(t.Context(), string(bytes.Replace(data, []byte(swap[0]), []byte(swap[1]), 1)), "torch.vox"); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error about %s", err, says)
		}
	}
}

func TestRenameReplacesNothing(t *testing.T) {
	folder := t.TempDir()
	a, b := saveAs(t, builtinNamed("rope"), folder, "a"), saveAs(t, builtinNamed("post"), folder, "b")
	if _, err := Rename(a, "b"); !errors.Is(err, fs.ErrExist) || must(Load(t.Context(), b)).Count != builtinNamed("post").Count {
		t.Errorf("renaming onto another gave %v", err)
	}
	if to := must(Rename(a, "../c")); to != filepath.Join(folder, "c.vox") || !missing(a) || must(Load(t.Context(), to)).Count != builtinNamed("rope").Count {
		t.Errorf("it went to %s", to)
	}
}
