package procgen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zeebo/xxh3"

	"karst/world"
)

func defaultSpec(t testing.TB, name string, seed int64) world.GeneratorSpec {
	t.Helper()
	k, err := find(name, 1)
	if err != nil {
		t.Fatal(err)
	}
	spec, _, err := k.Spec(seed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func mustNew(t testing.TB, spec world.GeneratorSpec) world.Generator {
	t.Helper()
	g, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestBadSpecsAreExplained(t *testing.T) {
	for want, spoil := range map[string]func(*world.GeneratorSpec){
		`no generator called "palace"; this Karst has cavern, limestone, castle, terrain, glade, planet, rock`: func(s *world.GeneratorSpec) { s.Name = "palace" },
		"version 3 of the cavern generator needs a newer Karst":                                                func(s *world.GeneratorSpec) { s.Version = 3 },
		"has no version 0": func(s *world.GeneratorSpec) { s.Version = 0 },
		"hall_height must be from 100 to 180 voxels, not 1000": func(s *world.GeneratorSpec) { s.Params["hall_height"] = 1000 },
		"ore must be from 0 to 150 %, not NaN":                 func(s *world.GeneratorSpec) { s.Params["ore"] = math.NaN() },
		`no parameter "oar"; it has hall_length`:               func(s *world.GeneratorSpec) { s.Params["oar"] = 1 },
		`other than air for its role "silt"`:                   func(s *world.GeneratorSpec) { delete(s.Materials, "silt") },
		`no material role "lava"`:                              func(s *world.GeneratorSpec) { s.Materials["lava"] = 1 },
	} {
		spec := defaultSpec(t, "cavern", 1)
		spoil(&spec)
		if _, err := New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASpecCannotChangeUnderItsGenerator(t *testing.T) {
	spec := defaultSpec(t, "rock", 1)
	want, g := spec.Fingerprint(), mustNew(t, spec)
	spec.Params["chamber_radius"], g.Spec().Materials["rock"] = 1, 9
	if g.Spec().Fingerprint() != want {
		t.Error("the generator shares its maps")
	}
}

// sampleKeys lists chunks about the origin at every level, and some at the ends of the world.
func sampleKeys() (keys []world.ChunkKey) {
	for _, level := range []int{0, 1, 2, 3, 4, 5, 6, 12, 23} {
		box := world.Box{Min: world.Pos{-1, -1, -1}, Max: world.Pos{1, 1, 1}}
		if level == 0 {
			box = world.Box{Min: world.Pos{-3, -2, -2}, Max: world.Pos{5, 3, 3}}
		}
		for p := range box.Positions {
			keys = append(keys, world.ChunkKey{Level: level, Pos: p})
		}
	}
	for level := range 4 {
		for z := int32(-1); z < 12>>level; z++ {
			keys = append(keys, world.ChunkAt(world.Pos{world.Limit - 1, -world.Limit, z << (6 + level)}, level))
		}
		keys = append(keys, world.ChunkAt(world.Everywhere.Min, level), world.ChunkAt(world.Everywhere.Max.Offset(-1), level))
	}
	return keys
}

// digest hashes the chunks of keys, made in that order by so many workers. The result does not depend on either.
func digest(g world.Generator, keys []world.ChunkKey, workers int) (sum uint64) {
	hashes := make([]uint64, len(keys))
	var all sync.WaitGroup
	for first := range workers {
		all.Go(func() {
			for i := first; i < len(keys); i += workers {
				hashes[i] = hashChunk(keys[i], g.Generate(keys[i]).Solid)
			}
		})
	}
	all.Wait()
	for _, h := range hashes {
		sum += h
	}
	return sum
}

func hashChunk(key world.ChunkKey, c *world.Chunk) uint64 {
	h := xxh3.HashString(fmt.Sprint(key.Level, [3]int32(key.Pos)))
	add := func(v uint64) { h = (h ^ h>>29 ^ v) * 0x9e3779b97f4a7c15 }
	var parts []world.Part
	for i, b := range c.Bricks {
		parts = b.AppendParts(parts[:0])
		for _, part := range parts {
			add(uint64(i)<<16 | uint64(part.Material))
			for _, word := range part.Mask {
				add(word)
			}
		}
	}
	return h
}

// Projects depend on these voxels. If this fails, undo the change and add a new version instead.
func TestVoxelsAreTheRecordedOnesInAnyOrder(t *testing.T) {
	recorded := map[string]uint64{
		"cavern 1":    0xabfb29f183e9a705,
		"cavern 2":    0xc61d723b87451974,
		"limestone 1": 0x9d548aa81aee3d98,
		"glade 1":     0x5ee9a06f1c9163e6,
		"terrain 1":   0x6c7d65b459446987,
		"planet 1":    0xc79ee78615343cc6,
		"castle 1":    0x73892c24983de495,
		"rock 1":      0x228486a541afd3d0,
	}
	for _, k := range kinds {
		name, keys := fmt.Sprint(k.Name, " ", k.Version), sampleKeys()
		if k == &planetV1 {
			keys = planetKeys(t)
		}
		if k.TakesPins {
			// A coarse chunk has dozens of catchments' levels to plan, so one of each size will do.
			keys = slices.DeleteFunc(keys, func(key world.ChunkKey) bool {
				return key.Level > 1 && key.Pos != world.Pos{} || key.Pos[2] > 2 && key.Pos[2] < 12 && key.Pos[2] != 7
			})
		}
		t.Run(name, func(t *testing.T) {
			for _, workers := range []int{1, 7} {
				var got uint64
				for _, seed := range []int64{1, math.MinInt64} {
					spec, _, err := k.Spec(seed, nil)
					if err != nil {
						t.Fatal(err)
					}
					if k.TakesPins && seed != 1 {
						spec.Pins = []world.GeneratorPin{{Kind: world.PinChamber, At: world.Pos{200, 100, 70}}, {Kind: world.PinEntrance, At: world.Pos{-170, 110, 140}}}
					}
					got += digest(mustNew(t, spec), keys, workers)
				}
				if got != recorded[name] {
					t.Errorf("%q with %d workers hashes to %#x", name, workers, got)
				}
				rand.New(rand.NewPCG(1, 2)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
			}
		})
	}
}

// networkKeys lists chunks along the caves of a template, and over them.
func networkKeys(t *testing.T, name string) (keys []world.ChunkKey) {
	stations := networkOf(t, mustTemplate(t, name, 1)).Stations
	for i := 100; i <= 400; i += 100 {
		keys = append(keys, world.ChunkAt(stations[i].At, 1))
	}
	return append(keys, world.ChunkKey{Level: 5})
}

func TestEveryParameterActsAtBothEnds(t *testing.T) {
	keys := []world.ChunkKey{{Level: 1}, {Level: 3}, {Level: 2, Pos: world.Pos{0, 0, -1}}, {Level: 6, Pos: world.Pos{0, 1, 0}},
		{Level: 1, Pos: world.Pos{0, 2, 0}}, {Level: 2, Pos: world.Pos{0, 0, 0}}}
	for _, info := range Generators() {
		if info.Name == "terrain" || info.Name == "planet" {
			continue // its parameters act far apart, and have a test of their own
		}
		spec, keys := defaultSpec(t, info.Name, 1), keys
		if spec.Version = info.Version; info.TakesPins {
			keys = append(networkKeys(t, info.Name), world.ChunkKey{Level: 1})
		}
		usual := digest(mustNew(t, spec), keys, 2)
		if spec.Params = nil; digest(mustNew(t, spec), keys, 2) != usual {
			t.Errorf("%s: parameters left out do not have their defaults", info.Name)
		}
		for _, p := range info.Params {
			if info.Name == "limestone" && !slices.Contains([]string{"dripstone", "glow_worms", "sinkholes", "forest"}, p.Key) {
				continue // the others shape its network, and have a test of their own
			}
			for _, value := range []float64{p.Min, p.Max} {
				spec.Params = map[string]float64{p.Key: value}
				if same := digest(mustNew(t, spec), keys, 2) == usual; same != (value == p.Default.Number()) {
					t.Errorf("%s: %s = %g changes nothing", info.Name, p.Key, value)
				}
			}
		}
	}
}

func TestRockIsWholeButForItsDome(t *testing.T) {
	g := mustNew(t, defaultSpec(t, "rock", 1))
	for level := range 7 {
		for chunk := range world.Cube(world.Pos{-1, -1, -1}, 2).Positions {
			c := g.Generate(world.ChunkKey{Level: level, Pos: chunk}).Solid
			for p := range world.Cube(chunk.Shl(world.ChunkShift), world.ChunkSize).Positions {
				squared := 0 // to the cell's farthest corner
				for _, v := range p {
					far := int(max(-v, v+1)) << level
					squared += far * far
				}
				if air := p[2] >= 0 && squared <= 40*40; air != (c.At(p) == world.Air) {
					t.Fatalf("level %d: cell %v is %d", level, p, c.At(p))
				}
			}
		}
	}
}

func TestACallerCannotChangeWhatGeneratorsDeclare(t *testing.T) {
	want := fmt.Sprint(Generators())
	for _, info := range Generators() {
		for _, p := range info.Params {
			clear(p.Choices)
			clear(p.Needs)
		}
		for _, p := range info.Presets {
			clear(p.Params)
		}
		for _, in := range info.Inputs {
			clear(in.Extensions)
		}
		clear(info.Params)
		clear(info.Roles)
		clear(info.Presets)
		clear(info.Inputs)
	}
	if fmt.Sprint(Generators()) != want {
		t.Error("the declarations are shared")
	}
}
