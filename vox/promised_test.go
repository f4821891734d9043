package vox_test

// This file is a program written against the manual of release 1.0.0. Add to it, but never change it to make it build.

import (
	"errors"
	"os"
	"slices"
	"testing"

	"karst/internal/doctest"
	"karst/vox"
	"karst/world"
)

func TestTheManualShowsThePromisedGo(t *testing.T) {
	doctest.CheckGo(t, "../docs/vox.md", "promised_test.go")
}

func TestThePromisedGoRuns(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// One model of 1 x 1 x 3 voxels.
	const torch = "VOX \x96\x00\x00\x00MAIN\x00\x00\x00\x00\x34\x00\x00\x00" +
		"SIZE\x0c\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x03\x00\x00\x00" +
		"XYZI\x10\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x01\x00\x00\x01\x01\x00\x00\x02\x02"
	t.Chdir(t.TempDir())
	check(os.WriteFile("torch.vox", []byte(torch), 0o600))
	ctx, w := t.Context(), world.New()

	scene, err := vox.ReadFile(ctx, "torch.vox", vox.Options{}) // World, Cameras, Frames, Warnings
	check(err)
	w, err = scene.MergeInto(w, "torch", world.Pos{-5, 0, 40})
	check(err)
	if len(scene.Cameras) != 0 || scene.Frames != 1 || len(scene.Warnings) != 0 || scene.Shift != (world.Pos{}) {
		t.Errorf("the torch was read as %+v", scene)
	}

	view := world.NewView(w)
	plan, err := vox.Plan(ctx, view, vox.ExportOptions{Split: true}) // Tiles, Files, Voxels, Bytes, Shift, Losses
	check(err)
	paths, err := plan.Write(ctx, "cave.vox", nil)
	check(err)
	written, err := os.ReadFile("cave.vox")
	check(err)
	if plan.Tiles != 1 || plan.Files != 1 || plan.Voxels != 3 || plan.Bytes != int64(len(written)) || plan.Shift != (world.Pos{}) ||
		len(plan.Losses) != 0 || !slices.Equal(paths, []string{"cave.vox"}) {
		t.Errorf("%+v wrote %d bytes to %q", plan, len(written), paths)
	}
	back, err := vox.ReadFile(ctx, "cave.vox", vox.Options{})
	check(err)
	if got, want := back.World.Region(), scene.World.Region().Moved(world.Pos{-5, 0, 40}); got != want {
		t.Errorf("the torch came back in %v, not %v", got, want)
	}

	check(os.WriteFile("short.vox", []byte(torch[:50]), 0o600))
	_, err = vox.ReadFile(ctx, "short.vox", vox.Options{})
	if !errors.As(err, new(*vox.CorruptError)) || errors.As(err, new(*vox.UnsupportedError)) || errors.As(err, new(*vox.LimitError)) {
		t.Errorf("a file that is cut short gave %v", err)
	}
}
