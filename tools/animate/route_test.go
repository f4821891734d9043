package animate

import (
	"slices"
	"testing"

	"karst/scene"
	"karst/tools/flight"
	"karst/world"
	"karst/world/worldtest"
)

func TestARoutedCameraKeepsItsKeysAndLeavesTheRock(t *testing.T) {
	view := world.NewView(worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-20, -20, -20}, 40), Material: 1}))
	rail := scene.Camera.New([3]float64{})
	d := must(scene.New(view.World).Put(rail))
	for frame, x := range map[int]float64{5: -60, 65: 60} {
		d = must(Keying{Frame: frame, At: &[3]float64{x, 3, 2}, Target: &[3]float64{0, 90, 0}}.Apply(t.Context(), d, rail.ID))
	}
	buried := func(d *scene.Document, o *scene.Object) (frames int) {
		for frame := range 70 {
			if view.At(world.PosAt(CameraAt(d, o, frame).Eye)) != world.Air {
				frames++
			}
		}
		return frames
	}
	next, notices, err := Route(t.Context(), d, view.Store, rail.ID)
	was, now := d.Objects.Get(rail.ID), next.Objects.Get(rail.ID)
	if err != nil || notices != nil || buried(d, was) != 20 || buried(next, now) != 0 || len(now.Keys) > 20 || now.PoseAt(5) != was.PoseAt(5) || now.PoseAt(65) != was.PoseAt(65) {
		t.Errorf("%d frames in rock became %d, with %d keys: %q, %v", buried(d, was), buried(next, now), len(now.Keys), notices, err)
	}
	cameras := []world.Camera{CameraAt(d, was, 5), CameraAt(d, was, 65)}
	cameras[1].FOV = 70
	kept := must(Flying(t.Context(), view, must(flight.Route(t.Context(), view, cameras, flight.Options{})), 69))
	if buried(d, &kept) != 0 || CameraAt(d, &kept, 69).FOV != 70 || slices.ContainsFunc(kept.Tracks, func(t scene.Track) bool { return t.Property == "roll" }) {
		t.Errorf("the kept flight is in rock for %d frames, and has the tracks %v", buried(d, &kept), kept.Tracks)
	}
}
