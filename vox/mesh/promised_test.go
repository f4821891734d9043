package mesh_test

// This file is a program written against the manual of release 1.0.0. Add to it, but never change it to make it build.

import (
	"os"
	"slices"
	"testing"

	"karst/internal/doctest"
	"karst/vox/mesh"
	"karst/world"
)

func TestTheManualShowsThePromisedGo(t *testing.T) {
	doctest.CheckGo(t, "../../docs/meshes.md", "promised_test.go")
}

func TestThePromisedGoRuns(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// A pillar of 1 x 1 x 4, with Y up.
	const statue = "v 0 0 0\nv 1 0 0\nv 1 4 0\nv 0 4 0\nv 0 0 -1\nv 1 0 -1\nv 1 4 -1\nv 0 4 -1\n" +
		"f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"
	t.Chdir(t.TempDir())
	check(os.WriteFile("statue.obj", []byte(statue), 0o600))
	ctx, w := t.Context(), world.New()

	// The page exports before it imports, so its first lines wait here until there is something to export.
	export := func(view world.View) []string {
		plan, err := mesh.Plan(ctx, view, mesh.ExportOptions{Smooth: true})
		check(err)
		paths, err := plan.Write(ctx, "cave.glb", nil)
		check(err)
		return paths
	}

	model, err := mesh.ReadFile(ctx, "statue.obj", mesh.ReadOptions{})
	check(err)
	scene, err := model.Voxelise(ctx, mesh.VoxelOptions{Size: 80, ZUp: model.ZUp})
	check(err)
	w, err = scene.MergeInto(w, "statue", world.Pos{})
	check(err)
	if got := w.Region(); got != (world.Box{Max: world.Pos{20, 20, 80}}) {
		t.Errorf("the statue fills %v", got)
	}

	if paths := export(world.NewView(w)); !slices.Equal(paths, []string{"cave.glb"}) {
		t.Fatalf("the export wrote %q", paths)
	}
	model, err = mesh.ReadFile(ctx, "cave.glb", mesh.ReadOptions{})
	check(err)
	scene, err = model.Voxelise(ctx, mesh.VoxelOptions{Size: 80, ZUp: model.ZUp})
	check(err)
	if got := scene.World.Region(); got != w.Region() {
		t.Errorf("the statue came back in %v", got)
	}
}
