package cavern

import (
	"flag"
	"testing"

	"karst/procgen/internal/fixed"
	"karst/tools/reach" //nolint:depguard // only the tests walk the caves
	"karst/world"
)

var seeds = flag.Int("seeds", 2, "how many caverns to walk and search for loose rock")

type layer struct{ *Generator }

func (layer) Spec() world.GeneratorSpec { return world.GeneratorSpec{Name: "cavern"} }

func (l layer) Generate(key world.ChunkKey) world.Patch { return world.Patch{Solid: l.Chunk(key)} }

func viewOf(g *Generator) world.View {
	return world.NewView(world.New().Push(world.Layer{Generator: layer{g}}))
}

// floorUnder returns the air voxel that rests on whatever is under a point.
func floorUnder(t *testing.T, v world.View, p fixed.Vec) world.Pos {
	t.Helper()
	hit, ok := v.Cast(world.Ray{Cell: posOf(p), Dir: [3]float32{0, 0, -1}}, 60)
	if !ok || v.At(posOf(p)) != world.Air {
		t.Fatalf("%v is not over a floor", p)
	}
	return hit.Cell.Add(world.Pos{0, 0, 1})
}

// Each leg joins a chamber to one that has been reached, and is walked uphill, as a fall would do for the way back.
// A body stands on water as on rock, so every other cavern is drained.
func TestChambersAndVaultsCanBeWalkedToFromTheSpawn(t *testing.T) {
	for seed := range *seeds {
		c := []func(int) Config{usual, smallest, usual, largest, rugged}[seed%5](seed)
		c.WaterDepth *= seed % 2
		g := New(c)
		v := viewOf(g)
		middle := func(index fixed.Vec) world.Pos {
			return floorUnder(t, v, g.chamber(index).centre.Add(fixed.Vec{Z: g.lift(g.chamber(index).centre.X, g.chamber(index).centre.Y)/voxel + 16}))
		}
		walk := func(what string, from, to world.Pos) {
			region := world.Cube(from, 1).Union(world.Cube(to, 1))
			region = world.Box{Min: region.Min.Sub(world.Pos{140, 140, 32}), Max: region.Max.Add(world.Pos{420, 420, 32})}
			if a, err := reach.Reachable(t.Context(), v, reach.Person, from, to, region); err != nil || !a.Reachable {
				t.Errorf("seed %d: %s, from %v to %v: %s %v", seed, what, from, to, a.Reason, err)
			}
		}
		walk("to the hall's middle", floorUnder(t, v, g.Views()[0].Eye), middle(fixed.Vec{}))
		for p := range (world.Box{Min: world.Pos{-1, -1, 0}, Max: world.Pos{2, 2, 1}}).Positions {
			s := g.site(vec(p))
			if s.index != (fixed.Vec{}) {
				walk("by a tunnel", middle(g.homeward(s.index)), middle(s.index))
			}
			if s.portal != nil {
				walk("into a vault", middle(s.index), floorUnder(t, v, s.portal.Add(fixed.Vec{X: 24, Z: 16})))
			}
		}
		for _, foot := range [...]fixed.Vec{{X: -1, Y: -1}, {X: -1, Z: -1}} {
			walk("up a shaft", middle(foot), middle(foot.Add(fixed.Vec{Z: 1})))
		}
	}
}

// rugged has the narrowest tunnels with the roughest walls and the most in them.
func rugged(seed int) Config {
	c := smallest(seed)
	c.RoughPercent, c.DripstonePercent, c.OrePercent, c.VaultPercent = 125, 200, 150, 100
	return c
}

// This follows the planned tunnels and shafts, and not the rules that chose them.
func TestEveryChamberIsJoinedToTheHall(t *testing.T) {
	for seed := range 20 {
		g, block := New(usual(seed)), world.Cube(world.Pos{-3, -3, -3}, 7)
		joined := map[fixed.Vec][]fixed.Vec{}
		for p := range block.Positions {
			for _, h := range g.site(vec(p)).hollows {
				if to := h.from.Add(h.run); h.way {
					from := fixed.Vec{X: h.from.X, Y: h.from.Y, Z: max(h.from.Z, h.sill)}
					joined[from], joined[to] = append(joined[from], to), append(joined[to], from)
				}
			}
		}
		reached := map[fixed.Vec]bool{{}: true}
		for queue := []fixed.Vec{{}}; len(queue) > 0; queue = queue[1:] {
			for _, next := range joined[queue[0]] {
				if !reached[next] {
					reached[next], queue = true, append(queue, next)
				}
			}
		}
		for p := range block.Positions {
			if !reached[g.chamber(vec(p)).centre] {
				t.Fatalf("seed %d: chamber %v is cut off", seed, p)
			}
		}
	}
}

func TestNothingFloats(t *testing.T) {
	for seed := range *seeds {
		g := New([]func(int) Config{usual, largest, rugged}[seed%3](seed))
		v := viewOf(g)
		report, err := reach.Survey(t.Context(), v, reach.Person, floorUnder(t, v, g.Views()[0].Eye), world.Box{Min: world.Pos{-384, -384, -64}, Max: world.Pos{320, 192, 320}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, island := range report.Islands {
			for p := range island.Bounds.Positions {
				if m := island.Shape.Mask(p.Shr(3).Shl(3)); m.Has(p) {
					t.Errorf("seed %d: %d voxels float at %v, of role %d", seed, island.Voxels, p, v.At(p)-1)
					break
				}
			}
		}
	}
}

// Water with air beside or under it would stand as a wall.
func TestPoolsAreHeldByTheirBanks(t *testing.T) {
	c := largest(1)
	c.WaterDepth = 10
	r, wet := read(c), 0
	for p := range (world.Box{Min: world.Pos{-400, -400, -14}, Max: world.Pos{300, 200, 0}}).Positions {
		if p[2]%3 != 0 || r.at(p, 0) != c.Materials[water] {
			continue
		}
		wet++
		for _, step := range [...]world.Pos{{1}, {-1}, {0, 1}, {0, -1}, {0, 0, -1}} {
			if r.at(p.Add(step), 0) == world.Air {
				t.Fatalf("the water at %v is open towards %v", p, step)
			}
		}
	}
	if wet < 20_000 {
		t.Errorf("only %d voxels of water were found", wet)
	}
}
