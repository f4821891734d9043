package projects

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"karst/render/budget"
	"karst/world"
)

var (
	bulb = world.Lamp{Name: "Bulb", At: [3]float64{1.5, -2.25, 1 << 24}, Colour: [3]uint8{255, 200, 140}, Power: 4, Radius: 1.5}
	spot = world.Lamp{Name: "Spot\x00\xff", At: [3]float64{-8, 0, 30}, Aim: [3]float64{0, 0.6, -0.8}, Colour: [3]uint8{9, 8, 255}, Power: 0.3, Cone: 40, Blend: 0.25, Off: true}
)

// lit is the state in testdata/v1-lights.karst.
func lit() State {
	s := NewState(world.New().Push(world.Layer{Name: "Sculpt"}))
	s = s.WithStep("Place", s.World().WithLamps([]world.Lamp{bulb}))
	s = s.WithStep("Place another", s.World().WithLamps([]world.Lamp{bulb, spot}))
	s = s.WithStep("Delete both", s.World().WithLamps(nil))
	s.At = 2
	s.Budget = must(must(budget.Budget{Preset: budget.Integrated}.With("gpu.hit", 2.5)).With("lights.placed", 0))
	return s
}

func TestFormatVersion1LightsAndBudget(t *testing.T) {
	place{path: "testdata/v1-lights.karst"}.holds(t, lit())
}

func TestLightsAndBudgetAreSavedAndRecovered(t *testing.T) {
	p := written(t, lit())
	p.holds(t, lit())
	session, state := p.open(t)
	state.Budget = must(state.Budget.With("memory.undo", 64))
	if session.Record(state); !session.Modified() {
		t.Error("a new limit is not a change to save")
	}
	many := slices.Repeat([]world.Lamp{spot}, world.MaxLamps)
	for i := range many {
		many[i].At[0] = float64(i)
	}
	state = state.WithStep("Many", state.World().WithLamps(many))
	session.Record(state)
	ok(t, session.Close())
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, state))
}

func TestLightsThatCannotBeReadBackAreRefused(t *testing.T) {
	adrift := bulb
	adrift.Aim[1] = math.NaN()
	for cause, lamps := range map[string][]world.Lamp{"the limit is 4096": slices.Repeat([]world.Lamp{bulb}, world.MaxLamps+1), `"Bulb"`: {spot, adrift}} {
		err := Write(context.Background(), newPlace(t).path, NewState(world.New().WithLamps(lamps)), nil)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want it to say %s", err, cause)
		}
	}
}
