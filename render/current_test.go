package render_test

import (
	"slices"
	"testing"

	"karst/world"
)

// In a white furnace clear water shows 1, and foam a little less. A ray that stopped at each of its 40 currents would run out of faces, and show black.
func TestRunningWaterIsOneMediumAndItsFoamMoves(t *testing.T) {
	r := newLiveRig(t)
	water := glass(1.33, 0).With(world.Water)
	w := withMaterials(perfectGlow, water.Running(world.Current{Falling: true}))
	w = fill(fill(w, world.Pos{-31, -31, -31}, world.Pos{31, 31, 31}, 1), world.Pos{-30, -30, -30}, world.Pos{30, 30, 30}, world.Air)
	for z := range int32(40) {
		table, id, _ := w.Materials.Append(water.Running(world.Current{Heading: uint8(z % 16), Speed: 1 + uint8(z%3), Foam: uint8(z / 16)}))
		w = fill(w.WithMaterials(table), world.Pos{-12, -12, z - 28}, world.Pos{12, 12, z - 27}, id)
	}
	w = fill(w, world.Pos{2, -3, 12}, world.Pos{3, 3, 20}, 2)
	s := scene(w, [3]float64{-3, -2, 28}, [3]float64{}, 24)
	s.Camera.FOV, s.Look.Light.Bounces, s.Look.Surface.WaterScatter = 40, 12, 0
	before := r.still(s, 16)
	within(t, "the light of running water", mean(before)[1], 0.95, 0.08)
	r.Reset()
	if s.Flow = s.LookSeconds() + 0.3; slices.Equal(before, r.still(s, 16)) {
		t.Error("it has not moved")
	}
}
