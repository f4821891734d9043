package projects

import (
	"context"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
)

// testdata/v1.karst must open for as long as Karst exists, so it is never written again.
func TestFormatVersion1(t *testing.T) {
	const path = "testdata/v1.karst"
	if report, err := Check(path); err != nil || report.StaleKept > 0 || report.Kept == 0 {
		t.Fatalf("%v, %+v", err, report)
	}
	for _, store := range []*world.Store{newStore(), nil} {
		s, _, err := Read(path, store)
		ok(t, err)
		view := world.NewView(s.World())
		if store != nil {
			view.Store = store
		}
		summary := must(view.Summarise(context.Background(), s.World().Home))
		if summary.Hash != "d02554e4e67a88ac1735e5a5d6039fed" || summary.Voxels != 2036980 {
			t.Errorf("%d voxels with the hash %s", summary.Voxels, summary.Hash)
		}
		var labels []string
		for _, step := range s.Steps {
			labels = append(labels, step.Label)
		}
		if !slices.Equal(labels, []string{"Start", "Dig", "Add", "Paint", "Place", "Tunnel", "Lock and solo", "Undone"}) || s.At != 5 {
			t.Errorf("at %d of %q", s.At, labels)
		}
		placed := scene.PlacementOf(slices.Collect(s.Document().Objects.StampedIn(s.World().Layers[2].ID))[0])
		if placed.Prefab.Name != "block" || placed.Turn[2] != 90 || placed.Prefab.Voxels.Bounds() != world.Cube(world.Pos{}, 4) {
			t.Errorf("%+v", placed)
		}
		passage := scene.TunnelOf(slices.Collect(s.Document().Objects.StampedIn(s.World().Layers[3].ID))[0])
		if passage.Profile != world.Arch || passage.Roughness != 0.6 || passage.Seed != 1 || len(passage.Points) != 2 || passage.Points[1].Radius != 9 {
			t.Errorf("%+v", passage)
		}
		if stack := s.Steps[6].World.Layers; !stack[1].Locked || !stack[0].Solo || !stack[3].SoloToggled || !stack[3].Hidden {
			t.Errorf("%+v", stack)
		}
		if d := s.Document(); len(d.Looks) != 1 || d.Cameras()[0].Name != "door" || s.View.FOV != 45 || string(s.Thumbnail[1:4]) != "PNG" {
			t.Errorf("%v, %v, %v", d.Looks, d.Cameras(), s.View)
		}
	}
}

// testdata/v1-held.karst has a generator with a box, a mode and a file, and chunks kept under its fingerprint.
func TestFormatVersion1HeldGenerator(t *testing.T) {
	const path = "testdata/v1-held.karst"
	if report, err := Check(path); err != nil || report.StaleKept > 0 || report.Kept == 0 {
		t.Fatalf("%v, %+v", err, report)
	}
	s, _, err := Read(path, nil)
	ok(t, err)
	spec := s.World().Layers[0].Generator.Spec()
	if file := spec.Files["heightmap"]; spec.Within != world.Cube(world.Pos{-40, -50, -60}, 200) || spec.Soft != 12 || spec.Mode != world.Replace ||
		file.Source != "noise.png" || file.Data[1:4] != "PNG" {
		t.Errorf("%v, %d, %d, %q", spec.Within, spec.Soft, spec.Mode, file.Source)
	}
}
