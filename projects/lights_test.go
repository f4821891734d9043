package projects

import (
	"testing"

	"karst/render/budget"
	"karst/scene"
	"karst/world"
)

var (
	bulb = world.Lamp{Name: "Bulb", At: [3]float64{1.5, -2.25, 1 << 24}, Colour: [3]uint8{255, 200, 140}, Power: 4, Radius: 1.5}
	spot = world.Lamp{Name: "Spot\x00\xff", At: [3]float64{-8, 0, 30}, Aim: [3]float64{0, 0.6, -0.8}, Colour: [3]uint8{9, 8, 255}, Power: 0.3, Cone: 40, Blend: 0.25, Off: true}
)

// lit is the state in testdata/v1-lights.karst.
func lit() State {
	s := started(world.New().Push(world.Layer{Name: "Sculpt"}))
	s = s.replaced(s.Document().WithSettings(func(s *scene.Settings) {
		s.Budget = must(must(budget.Budget{Preset: budget.Integrated}.With("gpu.hit", 2.5)).With("lights.placed", 0))
	}))
	s = s.withObjects("Place", scene.NewLight(bulb)).withObjects("Place another", scene.NewLight(spot))
	s = s.WithStep("Delete both", s.Steps[0].Document)
	s.At = 2
	return s
}

func TestFormatVersion1LightsAndBudget(t *testing.T) {
	ok(t, migratedDifference(readWhole(t, "testdata/v1-lights.karst"), lit()))
}

func TestLightsAndBudgetAreSavedAndRecovered(t *testing.T) {
	want := lit()
	p := written(t, want)
	p.holds(t, want)
	session, state := p.open(t)
	state = state.withSettings(func(s *scene.Settings) { s.Budget = must(s.Budget.With("memory.undo", 64)) })
	if session.Record(state); !session.Modified() {
		t.Error("a new limit is not a change to save")
	}
	state = state.withObjects("Many", lights(world.MaxLamps-2)...)
	session.Record(state)
	ok(t, session.Close())
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, state))
}
