package slots

import (
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
)

// White and two sRGB primaries, whose Oklab coordinates are well known.
func TestOklab(t *testing.T) {
	for colour, want := range map[[3]uint8][3]float64{
		{255, 255, 255}: {1, 0, 0},
		{255, 0, 0}:     {0.628, 0.2249, 0.1258},
		{0, 0, 255}:     {0.452, -0.0325, -0.3115},
	} {
		l, a, b := Oklab(world.Material{Colour: colour})
		if math.Abs(l-want[0])+math.Abs(a-want[1])+math.Abs(b-want[2]) > 1e-3 {
			t.Errorf("%v is %.4f %.4f %.4f, want %v", colour, l, a, b, want)
		}
	}
}

func randomTable(n int) (world.Materials, []int64) {
	r := rand.New(rand.NewPCG(1, 1))
	table, voxels := make(world.Materials, n+1), make([]int64, 1<<16)
	for id := 1; id <= n; id++ {
		table[id] = world.Plain("", uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()))
		table[id].Slot, voxels[id] = uint8(r.Uint32()), 1+r.Int64N(1000)
	}
	return table, voxels
}

func TestARareLightAndARarePaneSurviveAFullTable(t *testing.T) {
	table, voxels := randomTable(math.MaxUint16)
	table[7].Emission, table[8].Transparency, voxels[7], voxels[8] = 1, 0.5, 1, 1
	a := Assign(table, voxels)
	for id := 1; id < len(table); id++ {
		if got := a.Palette[a.IndexOf[id]]; a.IndexOf[id] == 0 || got.Emission != table[id].Emission || got.Transparency != table[id].Transparency {
			t.Fatalf("%+v became %+v at index %d", table[id], got, a.IndexOf[id])
		}
	}
}

func TestOneTooManyMergesTheClosestPair(t *testing.T) {
	table, voxels := world.Materials{{}}, make([]int64, 1<<16)
	for p := range (world.Box{Max: world.Pos{7, 7, 6}}).Positions {
		if len(table) <= Count {
			voxels[len(table)] = 10
			table = append(table, world.Plain("", uint8(40*p[0]), uint8(40*p[1]), uint8(50*p[2])))
		}
	}
	near := table[200]
	near.Colour[2]++
	table, voxels[Count+1] = append(table, near), 1
	if a := Assign(table, voxels); a.MergedVoxels != 1 || a.IndexOf[Count+1] != a.IndexOf[200] {
		t.Errorf("%d voxels changed, by up to %g", a.MergedVoxels, a.WorstChange)
	}
}

func BenchmarkAssignFullTable(b *testing.B) {
	table, voxels := randomTable(math.MaxUint16)
	for b.Loop() {
		Assign(table, voxels)
	}
}
