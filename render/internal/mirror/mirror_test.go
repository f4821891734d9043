package mirror

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/render/gputest"
	"karst/world"
	"karst/world/worldtest"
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
			ball, end, power := g.words[g.materials+3*c], int(g.words[g.materials+3*c+2]), 0.0
			for _, f := range g.words[g.materials+3*g.clusters:][start:end] {
				at, squared := [5]int32{int32(f & 63), int32(f >> 6 & 63), int32(f >> 12 & 63), int32(f >> 18 & 7), int32(g.words[g.materials-1-int(f>>21)])}, 0.0
				for axis := range 3 {
					squared += math.Pow(float64(2*at[axis]+1)-float64(ball>>(8*axis)&255), 2)
				}
				glowing := w.Materials[at[4]]
				power += float64(glowing.Emission * strength(glowing.Linear()))
				if got[at] = true; math.Sqrt(squared) > float64(ball>>24) {
					t.Fatalf("seed %d: face %v is outside its cluster's ball", seed, at)
				}
			}
			if claimed := float64(math.Float32frombits(g.words[g.materials+3*c+1])); math.Abs(claimed/power-1) > 1e-3 {
				t.Fatalf("seed %d: a cluster claims a power of %g and holds %g", seed, claimed, power)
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

func TestATreeThatIsKeptUpEqualsOneBuiltAfresh(t *testing.T) {
	random, kept, links := rand.New(rand.NewPCG(4, 4)), tree{}, uint32(0)
	for round := range 3000 {
		// It grows and shrinks by turns, and most changes move a light a little or only brighten it.
		for range random.IntN(4) {
			var b branch
			change := random.IntN(4)
			if growing := round/300%2 == 0; len(kept.leaves) == 0 || growing && change == 0 {
				at := [3]float32{float32(random.IntN(40)), float32(random.IntN(40)), float32(random.IntN(2))}
				b, links = branch{bounds{at, at}, 1, linkLeaf | links}, links+1
			} else {
				old := kept.leaves[random.IntN(len(kept.leaves))]
				if kept.remove(old); !growing && change < 2 {
					continue
				}
				b = old.branch
			}
			b.bounds.max[random.IntN(3)] += float32(random.IntN(2))
			b.power += random.Float32()
			kept.add(newLeaf(b))
		}
		fresh := tree{leaves: kept.leaves}
		if kept.build() != fresh.build() || !slices.Equal(kept.nodes, fresh.nodes) {
			t.Fatalf("they differ in round %d, with %d lights", round, len(kept.leaves))
		}
	}
}

func TestHintsAreTheLargestEmptyCubesAhead(t *testing.T) {
	random, chunk := rand.New(rand.NewPCG(5, 5)), world.Cube(world.Pos{}, 8)
	for _, bricks := range []int{1, 4, 60} {
		var occupied [8]uint64
		for range bricks {
			occupied[random.IntN(8)] |= 1 << random.IntN(64)
		}
		table := make([]uint32, world.ChunkBricks)
		addHints(table, occupied)
		for from := range chunk.Positions {
			for octant := range 8 {
				nearest := int32(8) // occupied brick ahead, by its greatest distance along an axis
				for p := range chunk.Positions {
					d := p.Sub(from)
					for axis := range d {
						d[axis] *= int32(1 - octant>>axis&1*2)
					}
					if occupied[p[2]]>>(p[0]+8*p[1])&1 != 0 && min(d[0], d[1], d[2]) >= 0 {
						nearest = min(nearest, max(d[0], d[1], d[2]))
					}
				}
				if got := int32(table[from[0]+8*from[1]+64*from[2]] >> (3 * octant) & 7); got != max(nearest-1, 0) {
					t.Fatalf("brick %v has the hint %d for octant %d, and the nearest ahead is %d away", from, got, octant, nearest)
				}
			}
		}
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

// A chunk's slot reaches the GPU with its block, so it must not change at any other time.
func TestAChunkThatFoundNoSlotGetsNoneByBeingShown(t *testing.T) {
	d := gputest.Open(t)
	m := must(New(d, leastPageBytes))
	defer m.Release()
	m.Begin(must(d.Begin()))
	lit := glowSummary{materials: 1, clusters: 1, faces: 1, power: 1}
	for range maxLitChunks - 2 {
		m.lights.update(&resident{glow: lit})
	}
	chunk, table := world.UniformChunk(1), world.Materials{{}, world.Glowing("", 255, 255, 255, 1)}
	first, late := world.ChunkKey{}, world.ChunkKey{Pos: world.Pos{1, 0, 0}}
	if !m.Put(first, m.Prepare(chunk, table)) || !m.Put(late, m.Prepare(chunk, table)) {
		t.Fatal("there is no room")
	}
	m.Drop(first)
	if m.Show(0, late, world.Showing{Source: late, Content: world.Voxels}); m.Stats().GlowingFaces != 0 {
		t.Fatal("it is in the tree, while its block says that rays alone find its light")
	}
}

func TestMovingTheWindowListsTheLightsAsIfTheyHadComeThere(t *testing.T) {
	random, there := rand.New(rand.NewPCG(6, 6)), world.Pos{-4096, 8192, -12288}
	newAt := func(origin world.Pos) *lights {
		return &lights{chunks: []*resident{nil}, records: []row{unlisted}, origin: origin}
	}
	moved, direct := newAt(world.Pos{}), newAt(there)
	var lamps []world.Lamp
	for i := range 200 {
		r := resident{key: world.ChunkKey{Pos: world.Pos{random.Int32N(99), 128 + random.Int32N(99), random.Int32N(99)}}, final: i%5 > 0}
		r.glow = glowSummary{materials: 1, clusters: 1, faces: 1 + i, power: float32(1 + i)}
		twin := r
		moved.update(&r)
		direct.update(&twin)
		lamps = append(lamps, world.Lamp{At: [3]float64{float64(random.IntN(6000)), 9000, 5}, Colour: [3]uint8{9, 9, 9}, Power: 1})
	}
	moved.setLamps(lamps, 0.1)
	moved.recentre(there)
	direct.setLamps(lamps, 0.1)
	if len(moved.tree.leaves) != 360 || !slices.IsSortedFunc(moved.tree.leaves, leaf.compare) || !slices.Equal(moved.tree.leaves, direct.tree.leaves) ||
		!slices.Equal(moved.records, direct.records) || !slices.Equal(moved.lampRows, direct.lampRows) || moved.faces != direct.faces {
		t.Fatalf("%d leaves of %d faces differ from %d of %d", len(moved.tree.leaves), moved.faces, len(direct.tree.leaves), direct.faces)
	}
}
