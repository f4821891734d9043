package terrain

import (
	"testing"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// landscape returns the default terrain for even seeds and the steepest for odd, with role r in material r+1.
func landscape(seed int) *Generator {
	c := Config{Seed: fixed.Seed(seed), HillHeight: 220, CliffHeight: 170, MountainHeight: 3600, SnowLine: 950}
	if seed%2 == 1 {
		c.HillHeight, c.CliffHeight, c.MountainHeight = 500, 400, 5000
	}
	for role := range Roles {
		c.Materials[role] = world.MaterialID(role + 1)
	}
	return New(c)
}

// plainColumn works out one column of voxels with no tiles or bounds.
func plainColumn(g *Generator, x, y int) column {
	x0, y0 := x&^3, y&^3
	s := square{[4]post{g.post(x0, y0), g.post(x0+4, y0), g.post(x0, y0+4), g.post(x0+4, y0+4)}, latticeShift}
	return g.column(&s, 0, x-x0, y-y0, g.speckle.At(x, y, 0))
}

func plainVoxel(g *Generator, p world.Pos) world.MaterialID {
	switch c := plainColumn(g, int(p[0]), int(p[1])); {
	case p[2] >= c.top:
		return world.Air
	case p[2] < c.rock || p[2] >= c.soil && c.cover == Crag && g.darkBed(int(p[2])):
		return g.Materials[Rock]
	case p[2] < c.soil:
		return g.Materials[Soil]
	default:
		return g.Materials[c.cover]
	}
}

// somewhere returns a voxel just under the surface: near the origin, or anywhere.
func somewhere(g *Generator, r *fixed.Rand) world.Pos {
	reach := [...]int{2000, 12000, world.Limit - 5000}[r.Range(0, 2)]
	x, y := r.Spread(reach), r.Spread(reach)
	return world.Pos{int32(x), int32(y), plainColumn(g, x, y).top - 1}
}

// The twin knows nothing of chunks, so agreeing with it also rules out seams.
func TestChunksMatchThePlainTwin(t *testing.T) {
	seen := map[world.MaterialID]bool{}
	for seed := range 4 {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for range 60 {
			surface := somewhere(g, r)
			for up := int32(-3); up <= 1; up++ {
				key := world.ChunkAt(surface.Add(world.Pos{0, 0, 64 * up}), 0)
				chunk := g.Chunk(key)
				for i := range 64 * 5 {
					p := key.Corner().Add(world.Pos{int32(r.Range(0, 63)), int32(r.Range(0, 63)), int32(i & 63)})
					if got, want := chunk.At(p), plainVoxel(g, p); got != want {
						t.Fatalf("seed %d: voxel %v is %d, and the twin says %d", seed, p, got, want)
					}
					seen[chunk.At(p)] = true
				}
			}
		}
	}
	if len(seen) != int(Roles)+1 {
		t.Errorf("the samples met only %v", seen)
	}
}

func TestCoarseLevelsCoverTheLandClosely(t *testing.T) {
	for level := 1; level <= world.MaxStreamLevel; level++ {
		g, r := landscape(0), fixed.Seed(level).Rand()
		bare, deepest, excess, samples := 0, 0, 0, 0
		for range 40 {
			key := world.ChunkAt(somewhere(g, r), level)
			tile, corner := g.tile(key), key.Corner()
			for range 1000 {
				x, y := r.Range(0, 64<<level-1), r.Range(0, 64<<level-1)
				over := int(tile.columns[y>>level][x>>level].top<<level - plainColumn(g, int(corner[0])+x, int(corner[1])+y).top)
				if over < 0 {
					bare++
				}
				deepest, excess, samples = max(deepest, -over), excess+over, samples+1
			}
		}
		t.Logf("level %d: %d of %d columns stand out, by up to %d voxels; the mean excess is %d", level, bare, samples, deepest, excess/samples)
		if level <= latticeShift && bare > 0 || bare > samples/1000 || deepest > 1<<level || excess/samples > 3<<level/2 {
			t.Errorf("level %d does not follow the land", level)
		}
	}
}

func TestUntouchedIsTheSkyAndNothingElse(t *testing.T) {
	for seed := range 4 {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for range 150 {
			p := somewhere(g, r)
			// The highest cell of some level must lie in no untouched chunk of that level or above.
			fine := r.Range(0, world.MaxStreamLevel)
			top := world.Pos{p[0], p[1], g.tile(world.ChunkAt(p, fine)).columns[p[1]>>fine&63][p[0]>>fine&63].top<<fine - 1}
			for level := range 24 {
				if level >= fine && g.Untouched(world.ChunkAt(top, level)) {
					t.Fatalf("seed %d: level %d calls the land at %v untouched", seed, level, top)
				}
				clearance := min((1500+seed%2*1500)<<level, 9000)
				sky := world.ChunkAt(p.Add(world.Pos{0, 0, int32(clearance)}), level)
				if sky.Pos[2]++; !g.Untouched(sky) || g.Chunk(sky) != nil {
					t.Fatalf("seed %d: %v, far above %v, is not sky", seed, sky, p)
				}
			}
		}
	}
}

func TestBoundsHold(t *testing.T) {
	for seed := range 4 {
		g, r := landscape(seed), fixed.Seed(seed).Rand()
		for range 20_000 {
			p, reach := somewhere(g, r), 1<<r.Range(0, 12)
			x, y := int(p[0]), int(p[1])
			h := g.height(patch{x: x + r.Spread(1)*reach, y: y + r.Spread(reach)})
			if lo, hi := g.height(patch{x, y, -reach}), g.height(patch{x, y, reach}); h < lo-voxel || h > hi+voxel || h > g.summit {
				t.Fatalf("seed %d: within %d of %v the height is %d, outside %d to %d", seed, reach, p, h, lo, hi)
			}
		}
	}
}
