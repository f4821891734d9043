package mirror

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"karst/internal/worldtest"
	"karst/world"
)

func TestGlowingFacesMatchAVoxelByVoxelList(t *testing.T) {
	for seed := range uint64(12) {
		random, box := rand.New(rand.NewPCG(seed, 1)), world.Cube(world.Pos{}, world.ChunkSize)
		w := worldtest.Blank(6)
		pane, lantern := world.Plain("", 9, 9, 9), world.Glowing("", 200, 100, 50, 3)
		pane.Transparency, lantern.Transparency = 0.5, 0.5
		w = w.WithMaterials(w.Materials.With(1, world.Glowing("", 255, 255, 255, 1)).With(2, lantern).With(3, pane))
		for range 30 {
			edit, _ := worldtest.RandomEdit(random, box, 6, 14)
			w = w.Apply(0, edit)
		}
		view, want := world.NewView(w), map[[5]int32]bool{}
		for p := range box.Positions {
			id := view.At(p)
			for side := int32(0); side < 6 && w.Materials[id].Glows(); side++ {
				q := p
				q[side/2] += 1 - side%2*2
				if next := view.At(q); !box.Contains(q) || next == world.Air || next != id && isClear(w.Materials, next) {
					want[[5]int32{p[0], p[1], p[2], side, int32(id)}] = true
				}
			}
		}

		g, got, start := newGlow(view.Chunk(world.ChunkKey{}), w.Materials), map[[5]int32]bool{}, 0
		for c := range g.clusters {
			ball, end := g.words[g.materials+3*c], int(g.words[g.materials+3*c+2])
			for _, f := range g.words[g.materials+3*g.clusters:][start:end] {
				at, squared := [5]int32{int32(f & 63), int32(f >> 6 & 63), int32(f >> 12 & 63), int32(f >> 18 & 7), int32(g.words[g.materials-1-int(f>>21)])}, 0.0
				for axis := range 3 {
					squared += math.Pow(float64(2*at[axis]+1)-float64(ball>>(8*axis)&255), 2)
				}
				if got[at] = true; math.Sqrt(squared) > float64(ball>>24) {
					t.Fatalf("seed %d: face %v is outside its cluster's ball", seed, at)
				}
			}
			start = end
		}
		if !maps.Equal(got, want) || g.faces != len(want) {
			t.Fatalf("seed %d: %d faces are listed, %d of them distinct, and %d glow", seed, g.faces, len(got), len(want))
		}
	}
}

func TestTheTreeReachesEveryLightOnceAndSumsTheirPower(t *testing.T) {
	random, all, want := rand.New(rand.NewPCG(2, 2)), tree{}, map[uint32]float32{}
	for i := range uint32(500) {
		at := [3]float32{float32(random.IntN(4) * 9000), float32(random.IntN(60000)), float32(random.IntN(3))}
		l := newLeaf(branch{bounds{at, at}, float32(1 + i%7), linkLeaf | i})
		if all.add(l); i%3 == 0 {
			all.remove(l)
		} else {
			want[l.link] = l.power
		}
	}
	var visit func(link uint32) float32
	visit = func(link uint32) (sum float32) {
		if link >= linkLeaf {
			defer delete(want, link)
			return want[link]
		}
		for _, branch := range all.nodes[link-nodeBase:][:2] {
			power := visit(branch[3])
			if sum += power; power == 0 || power != math.Float32frombits(branch[2]) {
				t.Fatalf("a branch claims a power of %g and holds %g", math.Float32frombits(branch[2]), power)
			}
		}
		return sum
	}
	if visit(all.build()); len(want) > 0 {
		t.Fatalf("%d lights cannot be reached", len(want))
	}
}

func TestTheAllocatorNeverOverlapsAndJoinsWhatIsFreed(t *testing.T) {
	const units = 4000
	random, a, taken := rand.New(rand.NewPCG(3, 3)), newAllocator(), [units]bool{}
	a.give(0, units)
	var held []block
	free := func(i int) {
		clear(taken[held[i].start:][:held[i].size])
		a.give(held[i].start, held[i].size)
		held[i], held = held[len(held)-1], held[:len(held)-1]
	}
	for range 5000 {
		size := 1 + random.IntN(90)
		start, ok := a.take(size)
		for u := start; ok && u < start+size; u++ {
			if taken[u] {
				t.Fatalf("unit %d was given out twice", u)
			}
			taken[u] = true
		}
		if ok {
			held = append(held, block{start, size})
		}
		if !ok || random.IntN(5) < 2 {
			free(random.IntN(len(held)))
		}
	}
	for len(held) > 0 {
		free(0)
	}
	if _, ok := a.take(units); !ok {
		t.Fatal("the free runs were not joined again")
	}
}
