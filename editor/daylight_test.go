package editor

import (
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

// designerInChamber has dug a passage from the dome to a chamber, and has clicked that in the plan.
func designerInChamber(t *testing.T) (*designer, [2]float64) {
	d, chamber := designerInRock(t), [2]float64{0, 190}
	d.does("key Shift+N")
	d.clicks([2]float64{0, 10}, chamber)
	d.does("key Shift+C\nkey Enter\nkey Esc")
	d.clicks(chamber)
	return d, chamber
}

func TestSolidRockIsOpenedToTheSky(t *testing.T) {
	d, _ := designerInChamber(t)
	closed := d.Doc.Current()
	d.presses("Entrance")
	d.Answer("Add land and dig")
	ramp := scene.TunnelOf(d.room("Entrance"))
	mouth := world.PosAt(carve.FloorOf(ramp, ramp.Points[len(ramp.Points)-1]))
	feet, _ := d.Stage.FloorUnder(mouth.Add(world.Pos{2: 12}).Middle(), 40)
	mouth[2] = feet
	if d.Doc.View().UnderRock(mouth) || d.Doc.Current().Look.Sun.Strength == 0 {
		t.Errorf("there is no daylight at %v", mouth)
	}
	// This body does not jump.
	region := carve.Bounds(ramp).Union(world.Cube(d.spawn(), 1)).Grow(64)
	if answer := rig.Must(reach.Reachable(t.Context(), d.Doc.View(), reach.Person, d.spawn(), mouth, region)); !answer.Reachable {
		t.Errorf("the way out to %v is %+v", mouth, answer)
	}
	if found := rig.Must(reach.NewLevel(d.Doc.View(), reach.Person, d.Doc.Current().Gameplay()).Islands(t.Context(), world.Cube(mouth, 1).Grow(120), func(float64) {})); found.IslandCount > 0 {
		t.Errorf("%d pieces float in the mouth", found.IslandCount)
	}
	if d.presses("Skylight"); !strings.Contains(d.Notices.Last, "open sky already") {
		t.Errorf("a skylight from the surface says %q", d.Notices.Last)
	}
	if d.does("key Ctrl+Z"); d.Doc.Current() != closed {
		t.Error("the land and the entrance are not one step")
	}
}

func TestARoomIsMadeFromThePointThatAChamberSharesWithItsPassage(t *testing.T) {
	d, _ := designerInChamber(t)
	if p, _ := d.Selection.Object(scene.Tunnel); len(p.Points) == 1 {
		d.clicks([2]float64{0, 190})
	}
	d.presses("Make a room")
	if chamber := d.room("Chamber 2"); chamber.Parent != d.room("Room").ID {
		t.Errorf("the chamber is in %v", chamber.Parent)
	}
}

func TestAPlaytestPutsTheToolDown(t *testing.T) {
	d := designerInRock(t)
	d.does("key R")
	eraser := d.Stage.Tool()
	if d.does("key Shift+F9\nclick %s", d.At(40, 0, 10)); d.Steps() != 0 || d.Stage.Rig.Mode != viewport.Walk {
		t.Errorf("a click made %d steps, in the mode %v", d.Steps(), d.Stage.Rig.Mode)
	}
	if d.does("key Esc"); d.Stage.Tool() != eraser || d.Stage.Rig.Mode != viewport.Fly {
		t.Errorf("Esc leaves %T in hand, in the mode %v", d.Stage.Tool(), d.Stage.Rig.Mode)
	}
}
