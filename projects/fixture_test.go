package projects

import (
	"context"
	"slices"
	"testing"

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
		if summary.Hash != "0c5ec0adb3ecee99931ff804f2064dab" || summary.Voxels != 2040858 {
			t.Errorf("%d voxels with the hash %s", summary.Voxels, summary.Hash)
		}
		var labels []string
		for _, step := range s.Steps {
			labels = append(labels, step.Label)
		}
		if !slices.Equal(labels, []string{"Start", "Dig", "Add", "Paint", "Place", "Undone"}) || s.At != 4 {
			t.Errorf("at %d of %q", s.At, labels)
		}
		placed := s.World().Layers[2].Placements[0]
		if placed.Prefab.Name != "block" || placed.Turn[2] != 90 || placed.Prefab.Voxels.Bounds() != world.Cube(world.Pos{}, 4) {
			t.Errorf("%+v", placed)
		}
		if len(s.Looks) != 1 || s.Cameras[0].Name != "door" || s.View.FOV != 45 || string(s.Thumbnail[1:4]) != "PNG" {
			t.Errorf("%v, %v, %v", s.Looks, s.Cameras, s.View)
		}
	}
}
