package app

import (
	"context"
	"maps"
	"os"
	"strings"
	"testing"

	"karst/procgen/script"
	"karst/projects"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

const postScript = `fill(box((0, 0, 0), (1, 1, param("height", 5, 1, 9))), material("Post", "#806040"))`

func storedWorld(t *testing.T, path string) *world.World {
	t.Helper()
	state, _, err := projects.Read(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return state.World()
}

func writeWorld(t *testing.T, path string, w *world.World) {
	t.Helper()
	if err := projects.Write(t.Context(), path, projects.NewState(scene.New(w)), nil); err != nil {
		t.Fatal(err)
	}
}

// inFolderWithFailedScript makes w.karst: a panel of 12,000 voxels, and a post of 7 whose carried script fails.
func inFolderWithFailedScript(t *testing.T, change func(*world.Layer, *world.GeneratorSpec)) (*world.World, int) {
	inFolderWithPanel(t)
	writeFile(t, "post.star", postScript)
	succeed(t, "new w.karst --template empty")
	succeed(t, "import w.karst panel.vox --at 10,0,0")
	succeed(t, "run w.karst post.star --set height=7")
	w := storedWorld(t, "w.karst")
	at := len(w.Layers) - 1
	l := w.Layers[at]
	spec := l.Generator.Spec()
	spec.Files["script"] = world.File{Source: spec.Files["script"].Source, Data: postScript + "\nfail('broken')"}
	change(&l, &spec)
	l.Generator = must(script.Reopen(spec))
	w = w.WithLayer(at, l).WithMaterials(w.Materials.With(spec.Materials["Post"], world.Plain("Repainted", 1, 2, 3)))
	writeWorld(t, "w.karst", w)
	return w, at
}

func TestAFailedScriptFailsWhatReadsVoxels(t *testing.T) {
	w, at := inFolderWithFailedScript(t, func(*world.Layer, *world.GeneratorSpec) {})
	for _, line := range []string{
		"export w.karst good.vox", "export w.karst good.glb", "export w.karst good.vox --layer post", "export w.karst new.karst --region 0,0,0:9,9,9",
		"render w.karst good.png", "info w.karst", "reach w.karst --from 20,9,2 --to 30,9,2", "check w.karst", "bench w.karst --only memory", "run w.karst post.star --apply",
	} {
		goods := []string{"good.vox", "good.glb", "good.png"}
		for _, name := range goods {
			writeFile(t, name, "good")
		}
		if status, out, said := command(t, line); status != exitFailure || out != "" || !strings.Contains(said, `layer "post" cannot be made`) || !strings.Contains(said, "post.star:2: fail: broken") {
			t.Errorf("%s: status %d, %q, %q", line, status, out, said)
		}
		for _, name := range goods {
			if string(must(os.ReadFile(name))) != "good" {
				t.Errorf("%s replaced %s", line, name)
			}
		}
	}
	if out := succeed(t, "export w.karst panel2.vox --layer panel"); !strings.Contains(out, "12000 voxels") {
		t.Errorf("the sound layer gave %s", out)
	}
	if _, _, err := layers.Bake(t.Context(), w, w.Layers[at].ID, world.Cube(world.Pos{}, 9), nil); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("baking gave %v", err)
	}

	succeed(t, "import w.karst panel.vox --at 10,0,0")
	if was, is := w.Layers[at].Generator.Spec(), storedWorld(t, "w.karst").Layers[at].Generator.Spec(); was.Fingerprint() != is.Fingerprint() || !maps.Equal(was.Files, is.Files) {
		t.Errorf("a save turned %v into %v", was, is)
	}
	succeed(t, "run w.karst post.star")
	if info := infoOf(t, "w.karst --region 0,0,0:9,9,9"); info.Voxels != 7 || info.Materials[0].Name != "Repainted" {
		t.Errorf("once mended it is %+v", info)
	}
}

func TestAHiddenFailedScriptMattersOnlyIfNamed(t *testing.T) {
	inFolderWithFailedScript(t, func(l *world.Layer, _ *world.GeneratorSpec) { l.Hidden = true })
	if n := infoOf(t, "w.karst").Voxels; n != 12000 {
		t.Errorf("got %d voxels", n)
	}
	if status, _, said := command(t, "export w.karst o.vox --layer post"); status != exitFailure || !strings.Contains(said, "broken") {
		t.Errorf("status %d: %s", status, said)
	}
}

// Chunks that it carved would be kept under the script's fingerprint, and shown by a Karst in which it runs.
func TestAFailedScriptCarvesNothing(t *testing.T) {
	w, _ := inFolderWithFailedScript(t, func(_ *world.Layer, spec *world.GeneratorSpec) {
		spec.Mode, spec.Within = world.Replace, world.Cube(world.Pos{}, 64)
	})
	if _, kept := w.Fingerprint(world.ChunkKey{}); kept || world.NewView(w).At(world.Pos{12, 1, 1}) == world.Air {
		t.Error("the failed layer has a part in the chunk")
	}
}

func TestACarriedRunawayCanBeInterrupted(t *testing.T) {
	t.Chdir(t.TempDir())
	spec := world.GeneratorSpec{Name: script.Name, Version: 1, Files: map[string]world.File{"script": {Source: "a.star", Data: "for _ in range(2000000): pass"}}}
	writeWorld(t, "w.karst", world.New().Push(world.Layer{Generator: must(script.Reopen(spec))}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var said strings.Builder
	if run([]string{"check", "w.karst"}, &env{ctx: ctx, stdout: &said, stderr: &said}); !strings.Contains(said.String(), "interrupted") {
		t.Errorf("it said %s", &said)
	}
}
