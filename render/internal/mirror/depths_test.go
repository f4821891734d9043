package mirror

import (
	"math/rand/v2"
	"slices"
	"testing"

	"karst/world"
)

func TestADeepBrickHasOnlyItsOwnMaterialAhead(t *testing.T) {
	const rock, water = brickUniform | 1, brickUniform | 2
	materials := world.Materials{{}, world.Plain("", 9, 9, 9), {Transparency: 1}}
	random, all := rand.New(rand.NewPCG(1, 2)), world.Cube(world.Pos{}, 8)
	for others := range 12 {
		table := slices.Repeat([]uint32{water}, world.ChunkBricks)
		for range others {
			table[random.IntN(len(table))] = []uint32{0, rock, brickMixed | 2}[random.IntN(3)]
		}
		plain := slices.Clone(table)
		addDepths(table, materials)
		for p := range all.Positions {
			want := plain[pageSlot(p)]
			for octant := 0; octant < 8 && plain[pageSlot(p)] == water; octant++ {
				ahead, deep := all, uint32(1)
				for axis, c := range p {
					if octant>>axis&1 == 0 {
						ahead.Min[axis] = c
					} else {
						ahead.Max[axis] = c + 1
					}
				}
				for q := range ahead.Positions {
					if plain[pageSlot(q)] != water {
						deep = 0
					}
				}
				want |= deep << (deepShift + octant)
			}
			if got := table[pageSlot(p)]; got != want {
				t.Fatalf("the brick at %v has %#x, want %#x", p, got, want)
			}
		}
	}
}
