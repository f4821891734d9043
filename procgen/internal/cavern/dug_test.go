package cavern

import (
	"slices"
	"testing"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A hillside is ground that is simple enough to make a voxel at a time. It has a stream that climbs in steps to a pit with a waterfall.
type hillside struct{}

func (hillside) Table(level, _, y int) int { return level*128 + fixed.Clamp(y/100, 0, 4)*3 }
func (hillside) Floor(level, x, y int) int {
	return (level*128+cavenet.Bank)*voxel + fixed.Clamp(y, 0, 400)*3*voxel/100 + cavenet.Humps(1, x, y, 0)
}
func (hillside) Land(_, y int) int     { return fixed.Clamp(y*2, 10, 330) }
func (hillside) Open(_, _, y int) bool { return y > 400 }

func (hillside) Landmarks(n *cavenet.Net, c cavenet.Catchment) []cavenet.Fixture {
	if c != (cavenet.Catchment{}) {
		return nil
	}
	var f cavenet.Fixture
	pit := n.On(0, fixed.Vec{Y: 380})
	brook := n.Lay(0, cavenet.Section{Form: cavenet.Canyon, Half: 18, Height: 90, Water: 6}, cavenet.Bow(pit, fixed.Vec{X: 40}, 20))
	brook.Flows = true
	n.Dig(&f, brook, true)
	n.Dig(&f, cavenet.Upright(0, pit, 330, 40), true)
	n.Hollow(&f, cavenet.Room{
		At: pit, Kind: cavenet.Pit, Fall: &cavenet.Fall{Source: pit.Towards(0, 110).Raised(80), Heading: 180, Half: 5},
		Lobes: []cavenet.Lobe{{From: pit, To: pit, Radius: 74, Height: 160, Smooth: true, Pool: 6, Shore: 64}},
	}, true)
	n.Lead(&f, 0, pit, func(int) int { return 90 }, cavenet.Section{Form: cavenet.Keyhole, Half: 24, Height: 70, Water: 6}, cavenet.Spring)
	return []cavenet.Fixture{f}
}

const rock, turf world.MaterialID = 100, 101

func (h hillside) at(p fixed.Vec) world.MaterialID {
	switch land := h.Land(p.X, p.Y); {
	case p.Z < land-3:
		return rock
	case p.Z < land:
		return turf
	}
	return world.Air
}

func (h hillside) chunk(key world.ChunkKey) *world.Chunk {
	var b world.Builder
	for i := range world.ChunkBricks {
		corner := vec(key.Corner().Add(world.BrickCorner(i)))
		if low, high := h.at(corner.Raised(7)), h.at(corner.Add(fixed.Vec{Y: 7})); low == high && low != turf {
			b.Set(i, world.UniformBrick(low))
			continue
		}
		parts := []world.Part{{Material: rock}, {Material: turf}}
		for p := range world.Cube(world.Pos{}, world.BrickSize).Positions {
			if id := h.at(corner.Add(vec(p))); id != world.Air {
				parts[id-rock].Mask.Set(p)
			}
		}
		b.Set(i, world.BrickOf(parts))
	}
	return b.Chunk()
}

func underHillside() *Generator {
	l := Land{
		DripstonePercent: 200, GlowWormPercent: 200, Views: func() []View { return nil }, Chunk: hillside{}.chunk, Rock: rock, Beds: [...]world.MaterialID{1, 2, 3, 4, 5},
		WetRock: 26, Streak: 27, Ochre: 28, Silt: 6, Gravel: 7, Moss: 8, Rubble: 9, Flowstone: 10, Calcite: 11, Vine: 12, Fern: 13, GlowWorm: 14, Water: 15, FallingWater: 16, Rapids: 17,
		Streams: [...]world.MaterialID{18, 19, 20, 21, 22, 23, 24, 25},
	}
	return NewUnderLand(cavenet.New(cavenet.Config{
		Seed: 5, Ground: hillside{}, Frame: fixed.NewTurn(fixed.Vec{}, 0), Levels: 2, Gap: 128, Half: 20, Tallest: 78, Ceiling: 400,
		BranchPercent: 100, LoopPercent: 100, MazePercent: 200, RoomPercent: 100, WalkPercent: 50, StreamPercent: 100, PoolDepth: 6,
	}), l)
}

// dugTwin serves the voxels of a box, and of the flakes that reach into it.
func dugTwin(g *Generator, box fixed.Box) *twin {
	box = box.Grow(70)
	t := &twin{Generator: g, samples: map[fixed.Vec]sample{}, hollows: g.appendHollows(nil, box)}
	g.eachSite(&box, func(s *site) {
		for _, o := range g.furnish(s) {
			if o.box.Overlaps(&box) {
				t.ornaments = append(t.ornaments, o)
			}
		}
	})
	return t
}

// dugAt is [twin.at] for caves that follow a network.
func (t *twin) dugAt(p fixed.Vec, sift bool) world.MaterialID {
	those := func(keep func(*hollow) bool) []*hollow {
		return slices.DeleteFunc(slices.Clone(t.hollows), func(h *hollow) bool { return !keep(h) })
	}
	s, whole := t.field(p), t.Materials[t.strata.buried[p.Z&(period-1)/8]]
	if t.outdoors() {
		whole = hillside{}.at(p)
	}
	if s.depth < 0 || sift && whole != world.Air && t.flake(p) {
		if role, ok := t.ornament(p, body); ok {
			return t.ids[role]
		}
		pool := t.poolAt(those(func(h *hollow) bool { return h.dish > 0 }), fixed.Vec{X: p.X&^3 + 2, Y: p.Y&^3 + 2, Z: p.Z})
		if p.Z >= pool.bottom && p.Z < pool.table {
			return t.ids[pool.role]
		}
		return world.Air
	}
	role, veined := t.ornament(p, vein)
	switch {
	case s.depth >= 64*skinDepth || whole == world.Air:
		return whole
	case veined:
	case s.gain < 64*siltGain && t.outdoors():
		role = t.coverUnderLand(those(func(h *hollow) bool { return h.lit }), fixed.Vec{X: p.X, Y: p.Y, Z: p.Z &^ 7})
	case s.gain < 64*siltGain:
		role = t.cover(p.X, p.Y)
	case whole == turf:
		return turf
	default:
		role = t.strata.tone[(p.Z+t.strata.dip(p.X, p.Y))&(period-1)]
	}
	return t.ids[role]
}

// The twin knows nothing of chunks, so agreeing with it also rules out seams.
func TestDugChunksMatchThePlainTwin(t *testing.T) {
	const edge = world.Limit/cavenet.Width/2 - 2
	cavern := func(c Config) *Generator { c.VaultPercent = 0; return NewV2(c, nil) }
	for i, c := range []struct {
		g     *Generator
		part  cavenet.Key
		kinds int // of material that its lines must meet
	}{
		{cavern(usual(1)), cavenet.Key{Sort: cavenet.Landmarks}, 16},
		{cavern(largest(2)), cavenet.Key{Catchment: cavenet.Catchment{U: edge, V: -edge}, Level: -edge}, 12},
		{underHillside(), cavenet.Key{Sort: cavenet.Landmarks}, 15},
		{underHillside(), cavenet.Key{}, 11},
	} {
		g, r, seen := c.g, fixed.Seed(i).Rand(), map[world.MaterialID]bool{}
		sites, chunks := g.dig(g.Net.Part(c.part)).sites, map[world.ChunkKey]*world.Chunk{}
		fast := func(p world.Pos) world.MaterialID {
			key := world.ChunkAt(p, 0)
			if _, made := chunks[key]; !made && g.outdoors() {
				chunks[key] = g.Carve(key, hillside{}.chunk(key))
			} else if !made {
				chunks[key] = g.Chunk(key)
			}
			return chunks[key].At(p)
		}
		// Lines along each axis, through ornaments and the beds of passages.
		for line := range 44 {
			s := sites[r.Range(0, len(sites)-1)]
			middle := s.hollows[r.Range(0, len(s.hollows)-1)].from.Raised(r.Range(-5, 2))
			if ornaments := g.furnish(s); line%2 == 0 && len(ornaments) > 0 {
				box := ornaments[r.Range(0, len(ornaments)-1)].box
				middle = box.Min.Add(box.Max.Sub(box.Min).Times(fixed.One / 2))
			}
			slow, p := dugTwin(g, fixed.Around(middle, middle).Grow(50)), posOf(middle)
			p[line%3] -= 50
			for range 100 {
				p[line%3]++
				want := slow.dugAt(vec(p), false)
				if got := fast(p); got != want && got != slow.dugAt(vec(p), true) {
					t.Fatalf("case %d: voxel %v is %d, and the twin says %d", i, p, got, want)
				}
				seen[want] = true
			}
		}
		if len(seen) < c.kinds {
			t.Errorf("case %d: the lines met only %v", i, seen)
		}
	}
}

// A chunk looks only at the parts that the network says are near it.
func TestEverySiteIsFoundFromTheCornersOfItsHollows(t *testing.T) {
	for seed := range 3 {
		g := NewV2(largest(seed), nil)
		for _, key := range []cavenet.Key{{Sort: cavenet.Landmarks}, {}, {Catchment: cavenet.Catchment{U: -3, V: 2}, Level: -1}} {
			for _, s := range g.dig(g.Net.Part(key)).sites {
				for _, corner := range [...]fixed.Vec{s.box.Min, s.box.Max, {X: s.box.Min.X, Y: s.box.Max.Y, Z: s.box.Min.Z}, {X: s.box.Max.X, Y: s.box.Min.Y, Z: s.box.Max.Z}} {
					found := false
					g.Net.Near(new(fixed.Around(corner, corner)), func(k cavenet.Key) { found = found || k == key })
					if !found {
						t.Fatalf("seed %d: part %v reaches %v", seed, key, corner)
					}
				}
			}
		}
	}
}

func TestARimAndItsWaterFillADisc(t *testing.T) {
	at := fixed.Vec{X: -3, Y: 5}
	for radius := 4 * voxel; radius < 14*voxel; radius += 7 {
		outer, hole := rod(at, 1, radius), rod(at, 1, radius-22)
		holds := func(s raster.Solid, x, y int) bool { x0, x1 := s.Span(y, 0); return x >= x0 && x <= x1 }
		for p := range (world.Box{Min: world.Pos{-20, -12, 0}, Max: world.Pos{14, 22, 1}}).Positions {
			x, y := int(p[0]), int(p[1])
			onRim := holds(&rim{outer, hole, at.X, -1}, x, y) || holds(&rim{outer, hole, at.X, 1}, x, y)
			leaks := holds(hole, x, y) && (!holds(outer, x+1, y) || !holds(outer, x-1, y) || !holds(outer, x, y+1) || !holds(outer, x, y-1))
			if onRim != (holds(outer, x, y) && !holds(hole, x, y)) || leaks {
				t.Fatalf("radius %d: wrong at %v", radius, p)
			}
		}
	}
}

func TestAFallenBlockIsAllOfAPiece(t *testing.T) {
	pieces := func(s raster.Solid) (count int) {
		left, box := map[fixed.Vec]bool{}, s.Bounds()
		for z := box.Min.Z; z <= box.Max.Z; z++ {
			for y := box.Min.Y; y <= box.Max.Y; y++ {
				for x, x1 := s.Span(y, z); x <= x1; x++ {
					left[fixed.Vec{X: x, Y: y, Z: z}] = true
				}
			}
		}
		for first := range left {
			count++
			for open := []fixed.Vec{first}; len(open) > 0; open = open[1:] {
				if p := open[0]; left[p] {
					delete(left, p)
					open = append(open, p.Raised(1), p.Raised(-1), p.Towards(0, 1), p.Towards(90, 1), p.Towards(180, 1), p.Towards(270, 1))
				}
			}
		}
		return count
	}
	r, broken := fixed.Seed(5).Rand(), 0
	for range 300 {
		s := shard(r, fixed.Vec{}, r.Range(4, 7))
		if broken += pieces(s) - 1; pieces(blunted{s}) != 1 {
			t.Fatalf("%+v is in pieces", s)
		}
	}
	if broken == 0 {
		t.Error("no block needed blunting")
	}
}
