package mirror

import (
	"slices"
	"testing"

	"karst/world"
)

func TestLightWaitsOnlyForAnEyeThatWantsMuch(t *testing.T) {
	const levelZero = 1 << 30
	byLight := world.ChunkKey{Pos: world.Pos{0, 7, 0}}
	for eyes, place := range map[int]int{0: 0, 1: 0, fewWants: 0, fewWants + 1: -1} {
		tables := make([]uint32, 2*wantSlots)
		for x := range eyes {
			tables[x] = levelZero | uint32(x)
		}
		tables[wantSlots+9] = levelZero | 7<<10
		keys, byEye := Report{shells: 1}.appendWants(nil, Bytes(tables))
		if slices.Index(keys, byLight) != place || len(keys) != eyes+1+place || byEye != (eyes > 0) {
			t.Errorf("%d wants of the eye's gave %v and %t", eyes, keys, byEye)
		}
	}
}
