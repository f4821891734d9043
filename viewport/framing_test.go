package viewport

import (
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

func TestARoomIsFirstSeenFromItsOpenSide(t *testing.T) {
	box := world.Cube(world.Pos{}, 64)
	block := worldtest.Blank(12).Apply(0, world.Edit{Shape: box, Material: 1})
	if got := OpenSide(world.NewView(block), box, DefaultFOV, 1); got != Overview(block, DefaultFOV, 1) {
		t.Errorf("a plain block is seen from %v", got.Eye)
	}
	// It has walls on the usual sides, and a striped floor.
	room := block.Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{0, 2, 2}, Max: world.Pos{62, 64, 64}}})
	for i := range int32(10) {
		room = room.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{6 * i, 2, 2}, Max: world.Pos{6*i + 6, 60, 3}}, Material: world.MaterialID(2 + i)})
	}
	if eye := OpenSide(world.NewView(room), box, DefaultFOV, 1).Eye; eye[0] > 0 && eye[1] < 64 {
		t.Errorf("the room is seen from %v, behind its walls", eye)
	}
}
