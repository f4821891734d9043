package exchange

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/vox/mesh"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// block is a document of 30 x 20 x 10 voxels.
func block() Document {
	w := worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Box{Max: world.Pos{30, 20, 10}}, Material: 1})
	return Document{State: projects.NewState(scene.New(w)), Store: world.NewStore(world.StoreOptions{})}
}

func TestEveryFormatComesBack(t *testing.T) {
	for _, f := range Exports() {
		t.Run(f.Name, func(t *testing.T) {
			dir := t.TempDir()
			target, o := filepath.Join(dir, "a block"+f.Extension), Options{Region: world.Box{Max: world.Pos{24, 99, 99}}, Values: Values{}}
			for _, option := range f.Options {
				if option == levels || option == collision {
					o.Values[option] = 1
				}
			}
			plan := must(f.Plan(t.Context(), block(), o))
			promised := must(plan.Files(t.Context(), target, Guard{}))
			must(plan.Write(t.Context(), target, Guard{}, nil))
			var bytes int64
			written := must(filepath.Glob(filepath.Join(dir, "*")))
			for _, path := range written {
				bytes += must(os.Stat(path)).Size()
			}
			if !slices.Equal(written, slices.Sorted(slices.Values(promised.Writes))) || plan.Bytes > 0 && !plan.Estimated && bytes != plan.Bytes {
				t.Errorf("it planned %d bytes in %q, and wrote %d in %q", plan.Bytes, promised.Writes, bytes, written)
			}
			if f.read == nil {
				return
			}
			file := must(f.Read(t.Context(), target, ReadOptions{}))
			if got := must(world.NewView(file.State.World()).Summarise(t.Context(), world.Everywhere)); got.Voxels != 24*20*10 || got.Bounds.Max != (world.Pos{24, 20, 10}) {
				t.Errorf("%d voxels came back, in %v", got.Voxels, got.Bounds)
			}
		})
	}
}

func TestAnExportedProjectListsAndGuardsItsLooksFiles(t *testing.T) {
	d, lut := block(), filepath.Join(t.TempDir(), "teal.cube")
	must(0, os.WriteFile(lut, []byte("LUT_3D_SIZE 2\n"+strings.Repeat("0 0 0\n", 8)), 0o600))
	d.State = projects.NewState(d.current().WithSettings(func(s *scene.Settings) { must(0, s.Look.Set("grade.lut", lut)) }))
	if err := (Guard{Reads: d.Reads()}).Check(lut); err == nil || !strings.Contains(err.Error(), string(IsRead)) {
		t.Errorf("replacing the LUT gives %v", err)
	}
	if losses := must(projectFormat.Plan(t.Context(), d, Options{})).Losses; len(losses) != 0 {
		t.Errorf("with a LUT to carry, the losses are %q", losses)
	}
	must(0, os.Remove(lut))
	if losses := must(projectFormat.Plan(t.Context(), d, Options{})).Losses; len(losses) != 1 || !strings.Contains(losses[0], "teal.cube") {
		t.Errorf("the losses are %q", losses)
	}
}

func TestAMapReplacesOnlyItsOwnFiles(t *testing.T) {
	folder, o := filepath.Join(t.TempDir(), "my map"), Options{For: must(PresetNamed("Teardown"))}
	plan := must(must(ExportFormat(folder, o.For)).Plan(t.Context(), block(), o))
	must(plan.Write(t.Context(), folder+string(filepath.Separator), Guard{}, nil))
	stale, main := filepath.Join(folder, "vox", "karst2.vox"), filepath.Join(folder, "main.xml")
	must(0, os.WriteFile(stale, nil, 0o600))
	if files := must(plan.Write(t.Context(), folder, Guard{}, nil)); len(files.Replaces) != 2 || !slices.Equal(files.Removes, []string{stale}) {
		t.Errorf("a second export does %+v", files)
	}
	must(0, os.WriteFile(main, []byte("<scene/>"), 0o600))
	for target, want := range map[string]string{folder: string(IsForeign), main: "not a folder", filepath.Join(folder, "a", "b"): "does not exist"} {
		if _, err := plan.Write(t.Context(), target, Guard{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("writing to %s gave %v", target, err)
		}
	}
}

func TestEnginesGetSimplifiedMeshes(t *testing.T) {
	for _, p := range []*Preset{godot, unity, unreal, blender} {
		if o := meshOptions(mesh.GLB, Options{For: p}); o.Detail.Error != 1 || o.CollisionDetail.Error != 2 {
			t.Errorf("%s has %+v and %+v", p.Name, o.Detail, o.CollisionDetail)
		}
	}
}
