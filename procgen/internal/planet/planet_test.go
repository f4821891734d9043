package planet

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

var seeds = flag.Int("seeds", 1, "how many seeds each test tries")

// earth has the defaults, and each role's material is one more than its number.
func earth(seed int, changes ...func(*Config)) *Generator {
	c := Config{
		Seed: fixed.Seed(seed), Radius: EarthRadius, SeaPercent: 66, IcePercent: 10, ContinentPercent: 100, ReliefPercent: 100,
		AirPercent: 100, MoisturePercent: 50, WoodsPercent: 50, CavePercent: 30,
	}
	for role := range Roles {
		c.Materials[role] = world.MaterialID(role + 1)
	}
	for _, change := range changes {
		change(&c)
	}
	return New(c)
}

func radius(voxels int) func(*Config) { return func(c *Config) { c.Radius = voxels } }

func moon(c *Config) {
	c.Radius, c.SeaPercent, c.AirPercent, c.CraterPercent, c.IcePercent = 17_374_000, 0, 0, 85, 0
}

func bare(c *Config) { c.WoodsPercent, c.CavePercent = 0, 0 }

// eachPlanet calls a test with planets of all sizes, for each seed.
func eachPlanet(change func(*Config), test func(g *Generator, r *rand.Rand)) {
	for seed := range *seeds {
		for _, shape := range []func(*Config){radius(LeastRadius), radius(caveRadius), radius(3000), radius(500_001), moon, radius(EarthRadius)} {
			test(earth(seed, shape, change), rand.New(rand.NewPCG(uint64(seed), 1)))
		}
	}
}

func (g *Generator) String() string { return fmt.Sprintf("seed %d, radius %d", g.Seed, g.Radius) }

func anywhere(r *rand.Rand) mgl64.Vec3 {
	return mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Normalize()
}

// somewhere returns a direction on land, or among the home's mountains, or where two or three charts meet, or any.
func somewhere(g *Generator, r *rand.Rand) mgl64.Vec3 {
	up := anywhere(r)
	switch r.IntN(5) {
	case 0:
		for try := 0; try < 100 && g.Elevation(up) < 0; try++ {
			up = anywhere(r)
		}
	case 1:
		up = up.Mul(0.2 * float64(g.massif) / float64(g.Radius)).Add(floats(g.summit()).Normalize())
	case 2:
		axis := r.IntN(3)
		up[axis], up[(axis+1)%3] = math.Copysign(1, up[axis]), math.Copysign(1, up[(axis+1)%3])
	case 3:
		up = mgl64.Vec3{math.Copysign(1, up[0]), math.Copysign(1, up[1]), math.Copysign(1, up[2])}
	}
	return up.Normalize()
}

func floats(v fixed.Vec) mgl64.Vec3 { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

// surfaceAt returns the point so many voxels over the ground or the sea.
func surfaceAt(g *Generator, up mgl64.Vec3, over float64) mgl64.Vec3 {
	height := g.Elevation(up)
	if g.wet() {
		height = max(height, 0)
	}
	return up.Mul(float64(g.Radius) + height + over)
}

// A reader makes each chunk once.
type reader struct {
	*Generator
	made map[world.ChunkKey]*world.Chunk
}

func read(g *Generator) reader { return reader{g, map[world.ChunkKey]*world.Chunk{}} }

// role returns that of the cell that holds a point, or none.
func (r reader) role(at mgl64.Vec3, level int) Role {
	key := world.ChunkAt(world.PosAt(at), level)
	c, ok := r.made[key]
	if !ok {
		c = r.Chunk(key)
		r.made[key] = c
	}
	return Role(c.At(world.PosAt(at).Shr(level)) - 1)
}

func isSea(role Role) bool { return role >= SeaIce && role <= DeepSea }

// The samples cross the faces of bricks, chunks, tiles and charts, so a seam at any of them would show as a disagreement.
func TestEveryLevelFollowsTheElevation(t *testing.T) {
	var samples, opened, raised, coastal int
	eachPlanet(bare, func(g *Generator, r *rand.Rand) {
		for level := range 24 {
			cell := float64(int(1) << level)
			if cell > float64(g.Radius) && level != 23 {
				continue
			}
			v, middle := read(g), somewhere(g, r)
			for range 150 {
				up := middle.Add(anywhere(r).Mul(min(12*cell/float64(g.Radius), 0.3))).Normalize()
				// A steep slope reaches a cell from the side, and what a level leaves out is about a cell high.
				slack, boulder := 4*cell+3, 0.0
				if level <= lastPropLevel {
					boulder = 20
				}
				if under := v.role(surfaceAt(g, up, -min(slack, float64(g.Radius)/2)), level); under == none {
					t.Fatalf("%v, level %d: there is a hole under %v", g, level, up)
				}
				if over := v.role(surfaceAt(g, up, min(slack+boulder, world.Limit/2)), level); over != none {
					t.Fatalf("%v, level %d: role %d is in the air over %v", g, level, over, up)
				}
				samples++
				role := v.role(surfaceAt(g, up, -1.5), level)
				if role == none {
					opened++
				} else if level > 0 && g.charted(level) && g.wet() && isSea(role) != (g.Elevation(up) < 0) {
					coastal++
				}
				if v.role(surfaceAt(g, up, 2*cell+1), level) != none {
					raised++
				}
			}
		}
	})
	t.Logf("of %d samples, %d have opened, %d have risen by two cells, and %d are on the wrong side of a coast", samples, opened, raised, coastal)
	if opened > samples/50 || raised > samples/50 || coastal > samples/25 {
		t.Error("the levels disagree")
	}
}

// exhaustive makes a chunk with no help from the bounds that Untouched goes by.
func exhaustive(g *Generator, key world.ChunkKey) *world.Chunk {
	f := raster.FrameOf(key)
	c := newCanvas(g, &f, span{-g.Radius * voxel, 2*g.whole.hi + g.Radius*voxel/100})
	defer c.release()
	if key.Level <= lastPropLevel {
		for _, cave := range g.cavesNear(f.Box) {
			c.drawCave(cave)
		}
		c.drawProps()
	}
	return c.chunk()
}

func TestWhatIsUntouchedIsEmpty(t *testing.T) {
	eachPlanet(func(c *Config) { c.CavePercent = 100 }, func(g *Generator, r *rand.Rand) {
		for level := range 24 {
			if (8<<level > g.Radius || level > lastPropLevel && r.IntN(2) == 0) && level != 23 {
				continue
			}
			up, step := somewhere(g, r), float64(int(16)<<level)
			at := surfaceAt(g, up, 0)
			for !g.Untouched(world.ChunkAt(world.PosAt(at), level)) && at.Len() < world.Limit {
				at = at.Add(up.Mul(step))
			}
			// The first chunk that is untouched, a finer one at its floor, and one that the bounds may take to be buried.
			first := world.ChunkAt(world.PosAt(at), level)
			for i, key := range []world.ChunkKey{first, world.ChunkAt(world.PosAt(at), r.IntN(level+1)), world.ChunkAt(world.PosAt(surfaceAt(g, up, -r.Float64()*8*step)), level)} {
				if want := exhaustive(g, key); !g.Chunk(key).Equal(want) || i < 2 && g.Untouched(first) && want != nil {
					t.Fatalf("%v: %v has %d cells, and is given %d", g, key, want.Count(), g.Chunk(key).Count())
				}
			}
		}
	})
}

// Rays wait for every chunk that is not untouched. Perfect bounds would give about half a chunk, and more where the grid is tilted.
func TestTheOpenSkyBeginsNearTheGround(t *testing.T) {
	g, r := earth(1), rand.New(rand.NewPCG(5, 5))
	for level := range 21 {
		const places, steps = 40, 8 // the second in a chunk
		climbed := 0
		for range places {
			up := somewhere(g, r)
			for at := surfaceAt(g, up, 0); !g.Untouched(world.ChunkAt(world.PosAt(at), level)); climbed++ {
				at = at.Add(up.Mul(float64(int(world.ChunkSize) << level / steps)))
			}
		}
		chunks := float64(climbed)/steps/places - tallestTree/float64(int(world.ChunkSize)<<level)
		if t.Logf("level %d: %.2f chunks over the trees", level, chunks); chunks > 2 {
			t.Fail()
		}
	}
}

func TestTheGroundKeepsWithinItsBounds(t *testing.T) {
	eachPlanet(func(c *Config) { c.ReliefPercent = 200 }, func(g *Generator, r *rand.Rand) {
		for range 400 {
			middle, chord := somewhere(g, r), math.Exp2(3+r.Float64()*math.Log2(float64(g.Radius)/8))/float64(g.Radius)
			fixedMiddle := fixed.Vec{X: int(middle[0] * unit), Y: int(middle[1] * unit), Z: int(middle[2] * unit)}
			lo, hi := g.within(direction(fixedMiddle), int(chord*unit))
			for range 12 {
				if h := int(g.Elevation(middle.Add(anywhere(r).Mul(chord*0.89)).Normalize()) * voxel); h < lo || h > hi || h < g.whole.lo || h > g.whole.hi {
					t.Fatalf("%v: within %g of %v the height %d is not from %d to %d", g, chord, middle, h, lo, hi)
				}
			}
		}
	})
}

// The shares are counted in the cells of a coarse level, as they are seen from orbit.
func TestSeaAndIceHaveTheSharesAskedFor(t *testing.T) {
	for seed := range *seeds {
		for _, want := range []struct{ radius, level, sea, ice int }{{EarthRadius, 20, 66, 10}, {EarthRadius, 20, 20, 0}, {EarthRadius, 20, 100, 45}, {20_000, 8, 40, 25}, {20_000, 8, 0, 100}} {
			g := earth(seed, func(c *Config) { c.Radius, c.SeaPercent, c.IcePercent = want.radius, want.sea, want.ice })
			const samples = 4000
			v, r, sea, ice := read(g), rand.New(rand.NewPCG(2, 2)), 0, 0
			for range samples {
				role := v.role(surfaceAt(g, anywhere(r), -1), want.level)
				if isSea(role) {
					sea++
				}
				if role >= OldSnow && role <= SeaIce {
					ice++
				}
			}
			if sea, ice = sea*100/samples, ice*100/samples; fixed.Abs(sea-want.sea) > 5 || fixed.Abs(ice-want.ice) > 5 || want.ice == 0 && ice > 0 {
				t.Errorf("%v: asked for %+v, it has %d%% sea and %d%% ice", g, want, sea, ice)
			}
		}
	}
}

// checkCave follows a cave from the sky to its end, at the height of a person's head and along its floor.
func checkCave(t *testing.T, v reader, c *cave) {
	t.Helper()
	at := func(vault *vault, over float64) mgl64.Vec3 {
		floor := floats(vault.floor).Mul(1.0 / voxel)
		return floor.Add(floor.Normalize().Mul(over))
	}
	for over := 12.0; over < tallestTree; over++ {
		if role := v.role(at(&c.way[0], over), 0); role != none {
			t.Fatalf("%v: role %d covers the mouth at %v", v, role, at(&c.way[0], over))
		}
	}
	alone := len(v.cavesNear(c.box)) == 1 // another may cut through its floor
	for i := 1; i < len(c.way); i++ {
		for part := range 8 {
			from, to := at(&c.way[i-1], 12), at(&c.way[i], 12)
			if role := v.role(from.Add(to.Sub(from).Mul(float64(part)/8)), 0); role != none && role < Calcite {
				t.Fatalf("%v: role %d blocks stride %d of the cave at %v", v, role, i, from)
			}
		}
		if i > 12 && alone && v.role(at(&c.way[i], -8), 0) == none {
			t.Fatalf("%v: stride %d of the cave at %v has no floor", v, i, at(&c.way[i], 0))
		}
	}
	if end := at(&c.way[len(c.way)-1], 0); len(c.way) == chamberStrides+hallStrides && end.Len() > surfaceAt(v.Generator, end.Normalize(), 0).Len() {
		t.Errorf("%v: the hall at %v is not underground", v, end)
	}
}

func TestCavesOpenToTheSkyAndTreesStandUpAllRound(t *testing.T) {
	for seed := range *seeds {
		for _, size := range []int{300, 6000, EarthRadius} {
			g, r := earth(seed, radius(size)), rand.New(rand.NewPCG(3, 3))
			v, caves, trees := read(g), 0, 0
			for try := 0; try < 2000 && (caves < 2 || trees < 4 && g.airy()); try++ {
				up := anywhere(r)
				if up[2] > 0 || g.wet() && g.Elevation(up) < 0 {
					continue
				}
				p := world.PosAt(surfaceAt(g, up, 0))
				box := fixed.Around(fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])}, fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])})
				if near := g.cavesNear(box); len(near) > 0 && caves < 2 {
					caves++
					checkCave(t, v, near[0])
				}
				g.under(box, postShift(lastPropLevel)+tileShift, 0, func(q square) {
					for _, p := range g.tile(tileKey{q, lastPropLevel}).props {
						if p.roles[shade] != DarkNeedles || trees >= 4 {
							continue
						}
						trees++
						for over := -3.0; over < float64(p.height/voxel-4); over++ {
							if at := surfaceAt(g, floats(p.foot).Normalize(), over); v.role(at, 0) == none {
								t.Fatalf("%v: a conifer has no trunk at %v, %g voxels up", g, at, over)
							}
						}
					}
				})
			}
			if caves < 2 || trees < 4 && g.airy() {
				t.Errorf("%v: the far side has %d caves and %d conifers", g, caves, trees)
			}
		}
	}
}

func TestHomeIsAWoodedShoreUnderMountains(t *testing.T) {
	for seed := range 3 * *seeds {
		g := earth(seed)
		north := func(voxels float64) float64 { return g.Elevation(mgl64.Vec3{0, voxels, EarthRadius}.Normalize()) }
		shore, steepest, trees := 0.0, 0.0, 0
		for ; north(shore) > 0 && shore < 1e4; shore += 50 {
		}
		for far := 2e4; far < 2e5; far += 1000 {
			steepest = max(steepest, north(far)/far)
		}
		home := g.Home()
		corner := func(p world.Pos) fixed.Vec { return fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])} }
		g.under(fixed.Box{Min: corner(home.Min), Max: corner(home.Max)}, postShift(lastPropLevel)+tileShift, 0, func(q square) {
			for _, p := range g.tile(tileKey{q, lastPropLevel}).props {
				if p.height > 30*voxel {
					trees++
				}
			}
		})
		if north(0) < 30 || shore > 2000 || steepest < 0.18 || trees < 30 || len(g.homeCave.way) < chamberStrides {
			t.Fatalf("%v: the top is at %g, the shore %g away and the skyline at %.2f, with %d trees and %d strides of cave", g, north(0), shore, steepest, trees, len(g.homeCave.way))
		}
		if mouth := world.PosAt(floats(g.homeCave.way[0].floor).Mul(1.0 / voxel)); !home.Contains(mouth) {
			t.Errorf("%v: the cave's mouth is at %v", g, mouth)
		}
		checkCave(t, read(g), g.homeCave)
	}
}

// surfaceKeys lists the chunks of a level that hold the surface about some places on land.
func surfaceKeys(g *Generator, level int) (keys []world.ChunkKey) {
	r, seen := rand.New(rand.NewPCG(4, 4)), map[world.ChunkKey]bool{}
	for places := 0; places < 6; {
		middle := anywhere(r)
		if g.Elevation(middle) < 0 {
			continue
		}
		places++
		for range 2000 {
			up := middle.Add(anywhere(r).Mul(min(float64(int(160)<<level)/EarthRadius, 2))).Normalize()
			if key := world.ChunkAt(world.PosAt(surfaceAt(g, up, 0)), level); !seen[key] {
				seen[key], keys = true, append(keys, key)
			}
		}
	}
	return keys
}

// BenchmarkChunk times a chunk of the Earth's surface, in patches of land about five chunks wide. Each pass begins with nothing surveyed.
func BenchmarkChunk(b *testing.B) {
	g := earth(1)
	for _, level := range []int{0, 1, 2, 3, 4, 6, 9, 12, 15, 18, 20, 21, 23} {
		b.Run(fmt.Sprint("level", level), func(b *testing.B) {
			keys, held := surfaceKeys(g, level), 0
			for i := 0; b.Loop(); i++ {
				if i%len(keys) == 0 {
					memo.Forget()
				}
				held += g.Chunk(keys[i%len(keys)]).Bytes()
			}
			b.ReportMetric(float64(held/b.N), "held-B/chunk")
		})
	}
}

// BenchmarkUntouched times the question for the chunks of those patches, when it is first asked and again.
func BenchmarkUntouched(b *testing.B) {
	g := earth(1)
	keys := surfaceKeys(g, 6)
	for _, when := range []string{"first", "again"} {
		b.Run(when, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if i%len(keys) == 0 && when == "first" {
					b.StopTimer()
					memo.Forget()
					b.StartTimer()
				}
				g.Untouched(keys[i%len(keys)])
			}
		})
	}
}

func BenchmarkElevation(b *testing.B) {
	g, up := earth(1), mgl64.Vec3{1, 2, 3}.Normalize()
	for b.Loop() {
		g.Elevation(up)
	}
}
