package cavern

import (
	"slices"
	"testing"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// usual returns the default cavern, with role r in material r+1.
func usual(seed int) Config {
	c := Config{
		Seed: fixed.Seed(seed), HallLength: 360, HallHeight: 145, TunnelWidth: 48,
		ChamberPercent: 100, RoughPercent: 100, LedgePercent: 100, DripstonePercent: 100, OrePercent: 100, WaterDepth: 8, VaultPercent: 30,
	}
	for role := range Roles {
		c.Materials[role] = world.MaterialID(role + 1)
	}
	return c
}

// largest and smallest have the parameters at the ends of their ranges.
func largest(seed int) Config {
	c := usual(seed)
	c.HallLength, c.HallHeight, c.TunnelWidth, c.ChamberPercent, c.RoughPercent, c.DripstonePercent, c.OrePercent = 440, 180, 70, 130, 125, 200, 150
	return c
}

func smallest(seed int) Config {
	c := usual(seed)
	c.HallLength, c.HallHeight, c.TunnelWidth, c.ChamberPercent, c.RoughPercent = 280, 100, 36, 70, 0
	return c
}

func posOf(v fixed.Vec) world.Pos { return world.Pos{int32(v.X), int32(v.Y), int32(v.Z)} }
func vec(p world.Pos) fixed.Vec   { return fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])} }

// A reader remembers the chunks it has made.
type reader struct {
	*Generator
	chunks map[world.ChunkKey]*world.Chunk
}

func read(c Config) reader { return reader{New(c), map[world.ChunkKey]*world.Chunk{}} }

func (r reader) at(p world.Pos, level int) world.MaterialID {
	key := world.ChunkAt(p, level)
	c, ok := r.chunks[key]
	if !ok {
		c = r.Chunk(key)
		r.chunks[key] = c
	}
	return c.At(p.Shr(level))
}

// A twin works out one voxel at a time, with no chunks, bounds or masks.
type twin struct {
	*Generator
	hollows   []*hollow
	ornaments []ornament
	samples   map[fixed.Vec]sample
}

// newTwin serves the voxels within a site's width of a chamber.
func newTwin(g *Generator, index fixed.Vec) *twin {
	t := &twin{Generator: g, samples: map[fixed.Vec]sample{}}
	for p := range (world.Box{Min: posOf(index).Offset(-2), Max: posOf(index).Offset(3)}).Positions {
		s := g.site(vec(p))
		for i := range s.hollows {
			t.hollows = append(t.hollows, &s.hollows[i])
		}
		if near := g.site(index).box.Grow(100); s.box.Overlaps(&near) {
			t.ornaments = append(t.ornaments, g.furnish(s)...)
		}
	}
	return t
}

// smooth returns the mean of the samples about a point of the four-voxel grid.
func (t *twin) smooth(x, y, z int) (s sample) {
	for i := range 8 {
		p := fixed.Vec{X: (x + i&1*4) &^ 7, Y: (y + i&2*2) &^ 7, Z: (z + i&4) &^ 7}
		one, ok := t.samples[p]
		if !ok {
			one = t.shapeAt(t.hollows, p)
			t.samples[p] = one
		}
		s = sample{s.depth + one.depth, s.gain + one.gain}
	}
	return sample{s.depth >> 3, s.gain >> 3}
}

// column returns four times the depth and gain at any height over a point of the four-voxel grid.
func (t *twin) column(x, y, z int) sample {
	lo, hi, w := t.smooth(x, y, z&^3), t.smooth(x, y, z&^3+4), z&3
	depth := t.strata.roughened(lo, x, y, z&^3)*(4-w) + t.strata.roughened(hi, x, y, z&^3+4)*w
	if gain := (lo.gain + hi.gain) >> 1; gain < 0 {
		depth -= gain * [8]int{-4, 0, 4, -2, 2, -4, 0, 4}[z&7]
	} else {
		depth += gain * int(int16(t.strata.ledge[(z+t.strata.dip(x, y))&(period-1)]))
		if t.strata.scallops != nil {
			const half = 1 << 15 * raster.Same // which keeps a lane from borrowing from the next
			depth += (fullGain - gain) * (int(uint16((t.strata.scallops.at(x, y, z)+half)>>(16*w))) - 1<<15)
		}
	}
	return sample{depth, lo.gain*(4-w) + hi.gain*w}
}

// ornament returns the role that wins among the ornaments of one use at p.
func (t *twin) ornament(p fixed.Vec, u use) (role Role, ok bool) {
	at := fixed.Around(p, p)
	for i := range t.ornaments {
		if o := &t.ornaments[i]; o.use == u && o.box.Overlaps(&at) {
			if x0, x1 := o.solid.Span(p.Y, p.Z); p.X >= x0 && p.X <= x1 {
				own := o.role
				if k, shaded := o.solid.(*crystal); shaded {
					own = k.role(p)
				}
				if !ok || slices.Index(bodyRoles, own) < slices.Index(bodyRoles, role) {
					role, ok = own, true
				}
			}
		}
	}
	return role, ok
}

// field returns 64 times the depth and gain of a voxel.
func (t *twin) field(p fixed.Vec) (s sample) {
	for i := range 4 {
		c, weight := t.column(p.X&^3+i&1*4, p.Y&^3+i&2*2, p.Z), fixed.Abs(4-i&1*4-p.X&3)*fixed.Abs(4-i&2*2-p.Y&3)
		s = sample{s.depth + c.depth*weight, s.gain + c.gain*weight}
	}
	return s
}

// flake reports whether a voxel of rock is joined to only a few others.
func (t *twin) flake(from fixed.Vec) bool {
	seen := map[fixed.Vec]bool{from: true}
	for queue := []fixed.Vec{from}; len(queue) > 0; queue = queue[1:] {
		if len(seen) > maxFlake {
			return false
		}
		for _, step := range [...]fixed.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			if p := queue[0].Add(step); !seen[p] && t.field(p).depth >= 0 && (!t.outdoors() || hillside{}.at(p) != world.Air) {
				seen[p], queue = true, append(queue, p)
			}
		}
	}
	return true
}

// at leaves out vaults, whose drawings have a twin of their own. It keeps flakes unless told to sift them, which is slow.
func (t *twin) at(p fixed.Vec, sift bool) world.MaterialID {
	s := t.field(p)
	if s.depth < 0 || sift && t.flake(p) {
		if role, ok := t.ornament(p, body); ok {
			return t.Materials[role]
		}
		if t.flooded(p) {
			return t.Materials[water]
		}
		return world.Air
	}
	if s.depth >= 64*skinDepth {
		return t.Materials[t.strata.buried[p.Z&(period-1)/8]]
	}
	if role, ok := t.ornament(p, vein); ok {
		return t.Materials[role]
	}
	if s.gain < 64*siltGain {
		return t.Materials[t.cover(p.X, p.Y)]
	}
	return t.Materials[t.strata.tone[(p.Z+t.strata.dip(p.X, p.Y))&(period-1)]]
}

// The twin knows nothing of chunks, so agreeing with it also rules out seams.
func TestChunksMatchThePlainTwin(t *testing.T) {
	const edge = world.Limit/siteWidth - 3
	seen := map[world.MaterialID]bool{}
	for i, c := range []struct {
		config Config
		index  fixed.Vec
	}{{usual(1), fixed.Vec{}}, {largest(2), fixed.Vec{}}, {smallest(3), fixed.Vec{X: -1, Z: 1}}, {usual(4), fixed.Vec{X: edge, Y: -edge, Z: -2 * edge}}} {
		c.config.VaultPercent = 0
		fast, r := read(c.config), fixed.Seed(i).Rand()
		slow := newTwin(New(c.config), c.index)
		own := slow.site(c.index)
		// Lines along each axis, through ornaments and tunnels.
		for line := range 45 {
			box := own.ornaments[r.Range(0, len(own.ornaments)-1)].box
			if line%2 == 0 {
				box = own.hollows[r.Range(0, len(own.hollows)-1)].box
			}
			p := posOf(box.Min.Add(box.Max.Sub(box.Min).Times(fixed.One / 2)))
			p[line%3] -= 100
			for range 200 {
				p[line%3]++
				want := slow.at(vec(p), false)
				if got := fast.at(p, 0); got != want && got != slow.at(vec(p), true) {
					t.Fatalf("case %d: voxel %v is %d, and the twin says %d", i, p, got, want)
				}
				seen[want] = true
			}
		}
	}
	if len(seen) < int(masonry)-4 || !seen[world.MaterialID(water+1)] {
		t.Errorf("the lines met only %v", seen)
	}
}

func TestCoarseLevelsOpenNoWallAndKeepTheCaves(t *testing.T) {
	kept := [...]int{1: 90, 2: 80, 3: 50, 4: 20, 5: 0, 6: 0} // the least percentage of the air
	for seed := range 1 {
		r := read(usual(seed))
		var air [len(kept)]int
		for p := range (world.Box{Min: world.Pos{-80, -50, -12}, Max: world.Pos{100, 50, 56}}).Positions {
			p = world.Pos{3 * p[0], 3 * p[1], 3 * p[2]}
			fine := r.at(p, 0)
			for level := range air {
				if r.at(p, level) != world.Air {
					continue
				}
				air[level]++
				if ornament := fine >= r.Materials[rubble]; fine != world.Air && (!ornament || level <= lastExactLevel) {
					t.Fatalf("seed %d: level %d is open at %v, which is material %d", seed, level, p, fine)
				}
			}
		}
		for level, least := range kept {
			if air[level]*100 < air[0]*least {
				t.Errorf("seed %d: level %d keeps %d%% of the air", seed, level, air[level]*100/air[0])
			}
		}
	}
}

func TestSitesStayWithinTheirReach(t *testing.T) {
	for seed := range 40 {
		c := largest(seed)
		if seed%2 == 0 {
			c.HallHeight = 100 // a low vault reaches farthest
		}
		g := New(c)
		for p := range world.Cube(world.Pos{-3, -3, -3}, 6).Positions {
			at := fixed.Vec{X: int(p[0]) * siteWidth, Y: int(p[1]) * siteWidth, Z: int(p[2]) * siteHeight}
			box := g.site(vec(p)).box
			if box = (fixed.Box{Min: box.Min.Sub(at), Max: box.Max.Sub(at)}); siteReach.Union(box) != siteReach {
				t.Fatalf("seed %d: site %v reaches %v", seed, p, box)
			}
		}
	}
}

func TestViewsAreInTheOpen(t *testing.T) {
	for seed := range 30 {
		r := read([]func(int) Config{usual, largest, smallest}[seed%3](seed))
		for _, v := range r.Views() {
			for p := range world.Cube(posOf(v.Eye).Offset(-2), 5).Positions {
				if r.at(p, 0) != world.Air {
					t.Fatalf("seed %d: %q is in rock at %v", seed, v.Name, p)
				}
			}
		}
	}
}

// BenchmarkOneChunk sets a chunk of the hall's wall against the twin, which has
// the smooth shape remembered and no ornaments, and against a chunk with no cave near.
func BenchmarkOneChunk(b *testing.B) {
	g, wall := New(usual(1)), world.ChunkKey{Pos: world.Pos{0, 1, 0}}
	b.Run("twin", func(b *testing.B) {
		slow := newTwin(g, fixed.Vec{})
		slow.hollows, slow.ornaments = g.appendHollows(nil, raster.FrameOf(wall).Box.Grow(8)), nil
		for b.Loop() {
			for p := range wall.Box().Positions {
				slow.at(vec(p), false)
			}
		}
	})
	deep := wall
	for len(g.appendHollows(nil, raster.FrameOf(deep).Box.Grow(1))) > 0 {
		deep.Pos = deep.Pos.Add(world.Pos{1, 1, 0})
	}
	for name, key := range map[string]world.ChunkKey{"wall": wall, "deep": deep} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				g.Chunk(key)
			}
		})
	}
}
