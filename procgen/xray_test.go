package procgen

import (
	"testing"

	"karst/world"
)

// Seen from above, woods, logs and roofs hide no caves, and the castle's crag has its crypt.
func TestAnXRayFindsCavesOnlyUnderRock(t *testing.T) {
	for name, c := range map[string]struct {
		over  world.Box
		caves bool
	}{
		"terrain": {world.Box{Min: world.Pos{-640, -320, 0}, Max: world.Pos{-512, -192, 1}}, false},
		"glade":   {world.Box{Min: world.Pos{0, 128, 0}, Max: world.Pos{128, 256, 1}}, false},
		"castle":  {world.Box{Min: world.Pos{-64, -64, 0}, Max: world.Pos{192, 0, 1}}, true},
	} {
		v := world.NewView(templateWorld(t, name))
		overhung, caves := 0, 0
		for p := range c.over.Coarsen(2).Positions {
			down := world.NewRay(p.Shl(2).Add(world.Pos{2: 900}).Middle(), [3]float64{2: -1})
			top, _ := v.Cast(down, 2000)
			for z := top.Cell; z[2] > top.Cell[2]-100; z[2]-- {
				if v.At(z) == world.Air {
					overhung++
					break
				}
			}
			if hit, found := v.See(down, 2000, world.Sight{XRay: true}); found && hit.Cell[2] > 0 && c.caves {
				t.Fatalf("%s: the air at %v, over the courtyard, is a cave", name, hit.Cell)
			} else if found {
				caves++
			}
		}
		if overhung < 50 || (caves > 5) != c.caves {
			t.Errorf("%s: %d rays have air behind a solid, and %d find a cave", name, overhung, caves)
		}
	}
}

func templateWorld(t *testing.T, name string) *world.World {
	made, err := NewTemplate(name, 1, Choices{})
	if err != nil {
		t.Fatal(err)
	}
	return made.World
}

func TestAnXRayTakesNoUndercutBankForACave(t *testing.T) {
	const rock = 1
	w := templateWorld(t, "terrain")
	w = w.Apply(1, world.Edit{Shape: world.Box{Min: world.Pos{-30, -8, 600}, Max: world.Pos{30, 8, 630}}, Material: rock})
	for reach, want := range map[int32]bool{4: false, 14: true} {
		v := world.NewView(w.Apply(1, world.Edit{Shape: world.Box{Min: world.Pos{30 - reach, -6, 604}, Max: world.Pos{30, 6, 614}}}))
		hit, found := v.See(world.NewRay(world.Pos{31 - reach, 0, 700}.Middle(), [3]float64{2: -1}), 110, world.Sight{XRay: true})
		if (found && hit.Cell[2] == 613) != want {
			t.Errorf("under an overhang of %d voxels it finds %v, %v", reach, hit.Cell, found)
		}
	}
}
