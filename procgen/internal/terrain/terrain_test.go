package terrain

import (
	"image"
	"testing"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// landscapes is how many kinds of land there are to test.
const landscapes = 4

// landscape returns the usual terrain, the steepest, a heightmap of noise or a plateau, by the seed. Role r is in material r+1.
func landscape(seed int) *Generator {
	c := Config{
		Seed: fixed.Seed(seed), HillHeight: 300, CliffHeight: 340, MountainHeight: 3800,
		RiverWidth: 120, PondPercent: 100, SnowLine: 1400, ForestPercent: 48, CavePercent: 70,
	}
	switch seed % landscapes {
	case 1:
		c.HillHeight, c.CliffHeight, c.MountainHeight, c.RiverWidth, c.PondPercent, c.WaterLevel = 800, 600, 6000, 400, 200, 13
	case 2:
		picture, r := image.NewGray16(image.Rect(0, 0, 75, 41)), fixed.Seed(seed).Rand()
		for i := range picture.Pix {
			picture.Pix[i] = uint8(r.Range(0, 255))
		}
		c.Map, c.MapScale, c.MapHeight = heightmapOf(picture), 51, 150
	case 3:
		c.Plateau, c.CavePercent = NewPlateau(c.Seed, 20, 960, 3840, 200), 0
	}
	for role := range Roles {
		c.Materials[role] = world.MaterialID(role + 1)
	}
	return New(c)
}

// plainColumn works out one column of voxels with no tiles or bounds.
func plainColumn(g *Generator, x, y int) (c column) {
	x0, y0 := x&^3, y&^3
	var posts [4]*post
	for i := range posts {
		posts[i] = new(g.post(x0+i&1*4, y0+i>>1*4, 0))
	}
	s := newSquare(posts, 0)
	s.barren = g.caveAt(x, y, 0).opensNear(x0, y0)
	g.column(&c, &s, x-x0, y-y0, g.speckle.At(x, y, 0))
	g.stainCliff(&c, &s, x, y)
	return c
}

// air is the role of an empty voxel: its material is 0.
const air = ^Role(0)

// plainProps returns, for each height of a column, the role of the first prop that is there.
func plainProps(props []prop, x, y int) map[int]Role {
	roles := map[int]Role{}
	for _, p := range props {
		for _, c := range p.model.levels[0].columns {
			if dx, dy := p.turned(int(c.x), int(c.y)); p.at.X+dx == x && p.at.Y+dy == y {
				for i := range tones * tallestProp {
					tone, z := i/tallestProp, i%tallestProp
					if _, taken := roles[p.at.Z+z]; !taken && c.cells[tone][z/64]>>(z%64)&1 != 0 {
						roles[p.at.Z+z] = p.roles[tone]
					}
				}
			}
		}
	}
	return roles
}

// plainVoxels works out what decides the voxels at one X and Y, and returns the rule for any height.
func plainVoxels(g *Generator, x, y int) func(z int) Role {
	c := plainColumn(g, x, y)
	top, under := int(c.top), int(c.top)-int(c.thickness)
	var outside []prop
	for lot := range 25 {
		if p, ok := g.propOn(x>>lotShift+lot%5-2, y>>lotShift+lot/5-2, new(fixed.Box{}.Grow(world.Limit)), 0); ok {
			outside = append(outside, p)
		}
	}
	grown, furniture, s := plainProps(outside, x, y), map[int]Role{}, section{}
	if cave := g.caveAt(x, y, 0); cave != nil {
		furniture = plainProps(cave.props, x, y)
		s, _ = g.sectionAt(cave, cave.vaults, x, y, 0)
	}
	return func(z int) Role {
		within := func(from, to int) bool { return z >= from && z < to }
		inside, furnished := furniture[z]
		prop, covered := grown[z]
		switch {
		case furnished:
			return inside
		case s.floor < s.roof && within(s.floor, min(s.roof, top)):
			return air
		case s.floor < s.roof && within(s.bed, s.floor):
			return Water
		case s.floor < s.roof && z == s.bed-1 && z < top:
			return s.ground
		case within(s.wallFrom, min(s.wallTo, under)), within(under, top) && c.cover == bareRock:
			return PaleBed + Role(bedAt(g.Seed.Fork(4), (z+int(c.dip)+strataCells/2)&(strataCells-1)-strataCells/2))
		case within(under, top):
			return c.cover
		case within(under-int(c.soil+1)/2, under):
			return Soil
		case within(under-int(c.soil), under):
			return Clay
		case z < top:
			return Rock
		case z < top+int(c.tall):
			return c.plant
		case covered:
			return prop
		case z < g.water:
			return Water
		}
		return air
	}
}

// somewhere returns a voxel at the surface: near the origin, or anywhere.
func somewhere(g *Generator, r *fixed.Rand) world.Pos {
	reach := [...]int{700, 2000, 12000, world.Limit - 5000}[r.Range(0, 3)]
	x, y := r.Spread(reach), r.Spread(reach)
	return world.Pos{int32(x), int32(y), int32(g.Ground(x, y)) - 1}
}

func posOf(v fixed.Vec) world.Pos { return world.Pos{int32(v.X), int32(v.Y), int32(v.Z)} }

// The twin knows nothing of chunks, so agreeing with it also rules out seams.
func TestChunksMatchThePlainTwin(t *testing.T) {
	seen := map[world.MaterialID]bool{}
	for seed := range 4 {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for i := range 90 {
			place := somewhere(g, r)
			if c := g.caveAt(0, 0, 0); c != nil && i < len(c.vaults) && i%2 == 0 {
				place = posOf(c.vaults[i].floor)
			}
			var chunks [6]*world.Chunk
			key := world.ChunkAt(place.Sub(world.Pos{0, 0, 3 * 64}), 0)
			for up := range chunks {
				chunks[up] = g.Chunk(world.ChunkKey{Pos: key.Pos.Add(world.Pos{0, 0, int32(up)})})
			}
			for range 40 {
				p := key.Corner().Add(world.Pos{int32(r.Range(0, 63)), int32(r.Range(0, 63))})
				plain := plainVoxels(g, int(p[0]), int(p[1]))
				for z := range 64 * len(chunks) {
					got, want := chunks[z/64].At(p), world.MaterialID(plain(int(p[2]))+1)
					if got != want {
						t.Fatalf("seed %d: voxel %v is %d, and the twin says %d", seed, p, got, want)
					}
					seen[got] = true
					p[2]++
				}
			}
		}
	}
	if len(seen) < int(Roles)-2 { // the flowers are few
		t.Errorf("the samples met only %v", seen)
	}
}

func TestCoarseLevelsCoverTheLandClosely(t *testing.T) {
	for level := 1; level <= world.MaxStreamLevel; level++ {
		g, r := landscape(0), fixed.Seed(level).Rand()
		bare, excess, samples := 0, 0, 0
		for range 20 {
			key := world.ChunkAt(somewhere(g, r), level)
			tile, corner := g.tile(key), key.Corner()
			for range 400 {
				x, y := r.Range(0, 64<<level-1), r.Range(0, 64<<level-1)
				coarse := max(int(tile.columns[y>>level][x>>level].top), g.waterTop(level)) << level
				over := coarse - max(int(plainColumn(g, int(corner[0])+x, int(corner[1])+y).top), g.water)
				if over < 0 {
					bare++
				}
				excess, samples = excess+over, samples+1
			}
		}
		t.Logf("level %d: %d of %d columns stand out; the mean excess is %d voxels", level, bare, samples, excess/samples)
		if level == 1 && bare > 0 || bare > samples/100 || excess/samples > 3<<level/2 {
			t.Errorf("level %d does not follow the land", level)
		}
	}
}

func TestUntouchedIsTheSkyAndNothingElse(t *testing.T) {
	for seed := range landscapes {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for range 100 {
			p := somewhere(g, r)
			// The highest cell of some level must lie in no untouched chunk of that level or above.
			fine := r.Range(0, world.MaxStreamLevel)
			tile := g.tile(world.ChunkAt(p, fine))
			top := world.Pos{p[0], p[1], int32(tile.top<<fine - 1)}
			for _, prop := range tile.props {
				if tip := posOf(prop.at.Add(fixed.Vec{Z: prop.model.levels[0].height - 1})); tip[2] > top[2] {
					top = tip
				}
			}
			if f := raster.FrameOf(world.ChunkAt(top, fine)); g.overLand(&f) {
				t.Fatalf("seed %d: level %d calls the land at %v sky", seed, fine, top)
			}
			for level := range 24 {
				if level >= fine && g.Untouched(world.ChunkAt(top, level)) {
					t.Fatalf("seed %d: level %d calls the land at %v untouched", seed, level, top)
				}
				sky := world.ChunkAt(p.Add(world.Pos{0, 0, int32(min((1500+seed%2*1500)<<level, 16000))}), level)
				if sky.Pos[2]++; !g.Untouched(sky) || g.Chunk(sky) != nil {
					t.Fatalf("seed %d: %v, far above %v, is not sky", seed, sky, p)
				}
			}
		}
	}
}

func TestBoundsHold(t *testing.T) {
	for seed := range 2 * landscapes {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for range 20_000 {
			p, reach := somewhere(g, r), 1<<r.Range(0, 12)
			x, y := int(p[0]), int(p[1])
			h := g.land(patch{x: x + r.Spread(1)*reach, y: y + r.Spread(reach)})
			if lo, hi := g.land(patch{x, y, -reach}), g.land(patch{x, y, reach}); h < lo-2*voxel || h > hi+2*voxel || h > g.summit {
				t.Fatalf("seed %d: within %d of %v the height is %d, outside %d to %d", seed, reach, p, h, lo, hi)
			}
		}
	}
}

func TestWhatIsSurelyInlandIsFarFromWater(t *testing.T) {
	for seed := range 2 {
		land, r, sure := landscape(seed).shape.(*relief), fixed.Seed(seed).Rand(), 0
		for range 100_000 {
			p := patch{x: r.Spread(20_000), y: r.Spread(20_000)}
			if _, river := land.rivers(p); land.surelyInland(p, river) {
				if sure++; land.shore(p, river) < inland {
					t.Fatalf("seed %d: %v is %d from water", seed, p, land.shore(p, river))
				}
			}
		}
		if sure < 50_000 {
			t.Errorf("seed %d: only %d places are spared the noise", seed, sure)
		}
	}
}

func TestTheRiverIsUnbroken(t *testing.T) {
	for seed := 0; seed < 10*landscapes; seed += landscapes {
		g := landscape(seed)
		wet := func(right, ahead int) bool { return g.Ground(InView(g.hand*right, ahead)) < g.water-2 }
		// Water that follows on from the water in the row before, in steps of eight voxels.
		row := map[int]bool{}
		for right := 0; right < 600; right += 8 {
			row[right] = wet(right, 0)
		}
		for ahead := 8; ahead < 16_000; ahead += 8 {
			next := map[int]bool{}
			for right, on := range row {
				for _, step := range [...]int{-8, 8} {
					for r := right + max(step, 0); on && !next[r] && wet(r, ahead) && (r == right || next[r-step]); r += step {
						next[r] = true
					}
				}
			}
			if row = next; len(row) == 0 {
				t.Fatalf("seed %d: the river ends %d voxels ahead", seed, ahead)
			}
		}
	}
}

// BenchmarkAgainstEachVoxel makes a chunk of meadow, with no tile cached.
func BenchmarkAgainstEachVoxel(b *testing.B) {
	g := landscape(0)
	key := world.ChunkAt(world.Pos{0, 0, -1}, 0)
	b.Run("chunk", func(b *testing.B) {
		for b.Loop() {
			g.owner = memo.NewOwner()
			g.Chunk(key)
		}
	})
	b.Run("each voxel", func(b *testing.B) {
		for b.Loop() {
			for p := range key.Box().Positions {
				plainColumn(g, int(p[0]), int(p[1]))
			}
		}
	})
}
