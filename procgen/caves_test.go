package procgen

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"karst/tools/reach" //nolint:depguard // only the tests walk the caves
	"karst/world"
)

// varied returns a template with some parameters set, and pins.
func varied(t *testing.T, name string, seed int64, pins []world.GeneratorPin, set ...string) *Template {
	t.Helper()
	template, err := NewTemplate(name, seed, Choices{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	spec := template.World.Layers[0].Generator.Spec()
	spec.Pins = pins
	w := world.New().WithMaterials(template.World.Materials).Push(world.Layer{Generator: mustNew(t, spec)})
	w.Home = template.World.Home
	return &Template{World: w, Cameras: template.Cameras}
}

func TestTheNetworkPassesThroughItsPins(t *testing.T) {
	pins := map[string][]world.GeneratorPin{
		"limestone": {
			{Kind: world.PinEntrance, At: world.Pos{-620, 1500, 2000}}, // over the land, so it stands on it
			{Kind: world.PinChamber, At: world.Pos{560, 1200, 200}},
			{Kind: world.PinExit, At: world.Pos{1500, 900, 146}},
			{Kind: world.PinChamber, At: world.Pos{0, 250, -200}},    // under the first canyon
			{Kind: world.PinEntrance, At: world.Pos{300, -200, 14}},  // by the river
			{Kind: world.PinChamber, At: world.Pos{300, -1500, 140}}, // across the river
		},
		"cavern": {
			{Kind: world.PinEntrance, At: world.Pos{-900, 300, 12}},
			{Kind: world.PinChamber, At: world.Pos{700, -1200, 130}},
			{Kind: world.PinExit, At: world.Pos{2000, 800, -700}},
			{Kind: world.PinChamber, At: world.Pos{60, 330, 12}}, // hard by the great hall
		},
	}
	for _, name := range cavesTemplates {
		for seed := range int64(min(*seeds, 4)) {
			template := varied(t, name, seed+1, pins[name], map[string][]string{"limestone": {"walkable=0"}}[name]...)
			n, v := networkOf(t, template), world.NewView(template.World)
			var places []world.Pos
			for _, pin := range pins[name] {
				if pin.At[2] == 2000 {
					hit, _ := v.Cast(world.Ray{Cell: pin.At, Dir: [3]float32{0, 0, -1}}, 2000)
					pin.At[2] = hit.Cell[2] + 12
				}
				s := slices.MinFunc(n.Stations, func(a, b Station) int { return int(apart(a.At, pin.At) - apart(b.At, pin.At)) })
				if apart(s.At, pin.At) > 14 || !s.Walkable || pin.Kind == world.PinChamber && (s.Form != Hall || s.HalfWidth < 50) {
					t.Errorf("%s, seed %d: the station nearest to %v is %+v", name, seed+1, pin, s)
				}
				places = append(places, pin.At)
			}
			checkCaves(t, fmt.Sprint(name, " ", seed+1), template.World, n, func(i int) bool {
				return slices.ContainsFunc(places, func(p world.Pos) bool { return apart(p, n.Stations[i].At) < 90*float64(min(*seeds, 7)) })
			})
		}
	}
	spec := defaultSpec(t, "limestone", 1)
	spec.Pins = []world.GeneratorPin{{Kind: world.PinExit, At: world.Pos{0, 0, -5000}}}
	if _, err := New(spec); err == nil || !strings.Contains(err.Error(), "more than 4096 voxels under the river") {
		t.Errorf("got %v", err)
	}
}

// With -seeds, the presets and the ends of the sizes are walked too.
func TestThePresetsCanBeWalked(t *testing.T) {
	if *seeds == 1 {
		t.Skip("needs -seeds")
	}
	for name, sets := range map[string][][]string{
		"limestone": {{"size=70", "depth=320", "wetness=200", "dripstone=200"}, {"size=150", "depth=960", "wetness=200", "mazes=200"}, {"wetness=0", "walkable=0"}},
		"cavern":    {{"tunnel_width=36", "roughness=125", "hall_length=280", "hall_height=100", "vaults=100"}, {"tunnel_width=70", "chamber_size=130", "hall_length=440", "water=10", "vaults=100"}},
	} {
		for i, set := range sets {
			template := varied(t, name, int64(i+3), nil, set...)
			checkCaves(t, fmt.Sprint(name, set), template.World, networkOf(t, template), func(i int) bool { return i < 1500 })
		}
	}
}

func TestTheLimestonesControlsMoveItsNetworkTheRightWay(t *testing.T) {
	share := func(is func(Station) bool) func(Network) float64 {
		return func(n Network) float64 {
			return float64(len(slices.DeleteFunc(slices.Clone(n.Stations), func(s Station) bool { return !is(s) }))) / float64(len(n.Stations))
		}
	}
	for _, c := range []struct {
		less, more string
		of         func(Network) float64
	}{
		{"size=70", "size=150", share(func(s Station) bool { return s.HalfWidth > 22 })},
		{"depth=320", "depth=960", share(func(s Station) bool { return s.Level > 1 })},
		{"loops=0", "loops=200", func(n Network) float64 { return float64(len(n.Legs) - len(n.Stations)) }},
		{"branches=0", "branches=200", func(n Network) float64 { return 1 / measure(n).degree }},
		{"mazes=0", "mazes=200", share(func(s Station) bool { return s.Form == Maze })},
		{"wetness=0", "wetness=200", share(func(s Station) bool { return s.Water > 0 })},
		{"walkable=0", "walkable=100", share(func(s Station) bool { return s.Walkable })},
	} {
		less, more := c.of(networkOf(t, varied(t, "limestone", 1, nil, c.less))), c.of(networkOf(t, varied(t, "limestone", 1, nil, c.more)))
		if t.Logf("%s gives %.3g, and %s gives %.3g", c.less, less, c.more, more); more <= less*1.05 {
			t.Errorf("%s does no more than %s", c.more, c.less)
		}
	}
}

// Water with air under or beside it would hang, or stand as a wall. Only falls and the rapids at their heads and at steps may.
func TestWaterIsHeldByItsBanks(t *testing.T) {
	for name, set := range map[string]string{"limestone": "wetness=200", "cavern": "water=10"} {
		for seed := range int64(min(*seeds, 3)) {
			template := varied(t, name, seed+1, nil, set)
			v, keys, wet := world.NewView(template.World), map[world.ChunkKey]bool{}, 0
			for _, s := range networkOf(t, template).Stations {
				if s.Water > 0 && len(keys) < 24*min(*seeds, 10) {
					keys[world.ChunkAt(s.At.Sub(world.Pos{0, 0, int32(s.Down - s.Water + 1)}), 0)] = true
				}
			}
			for key := range keys {
				for i, brick := range v.Chunk(key).Bricks {
					for _, part := range brick.AppendParts(nil) {
						if m := template.World.Materials[part.Material]; !m.Liquid() || m.Current.Falling || m.Current.Foam > 0 {
							continue
						}
						for p := range part.Mask.Positions {
							p, wet = key.Corner().Add(world.BrickCorner(i)).Add(p), wet+1
							for _, step := range [...]world.Pos{{1}, {-1}, {0, 1}, {0, -1}, {0, 0, -1}} {
								if v.At(p.Add(step)) == world.Air {
									t.Fatalf("%s, seed %d: the water at %v is open towards %v", name, seed+1, p, step)
								}
							}
						}
					}
				}
			}
			if wet < 20_000 {
				t.Errorf("%s, seed %d: only %d voxels of water were found", name, seed+1, wet)
			}
		}
	}
}

func TestTheFirstStreamRunsFromItsWaterfallToTheRiver(t *testing.T) {
	template := mustTemplate(t, "limestone", 1)
	v, n, running := world.NewView(template.World), networkOf(t, template), 0
	// The first legs lead inwards from the mouth, one after another.
	for i, next := 0, neighbours(n); i == 0 || len(next[i]) == 2; i = slices.Max(next[i]) {
		s := n.Stations[i]
		water := template.World.Materials[v.At(s.At.Sub(world.Pos{0, 0, int32(s.Down - s.Water + 1)}))]
		inward, flow := n.Stations[slices.Max(next[i])].At.Sub(s.At), water.Current.Velocity()
		if with := flow[0]*float64(inward[0]) + flow[1]*float64(inward[1]); !water.Liquid() || with > 0 {
			t.Errorf("under %+v is %s, running at %v", s, water.Name, flow)
		} else if with < 0 {
			running++
		}
	}
	c := template.Cameras[slices.IndexFunc(template.Cameras, func(c world.Camera) bool { return c.Name == "Waterfall" })]
	hit, _ := v.Cast(world.NewRay(c.Eye, [3]float64{c.Target[0] - c.Eye[0], c.Target[1] - c.Eye[1], c.Target[2] - c.Eye[2]}), 400)
	if seen := template.World.Materials[hit.Material]; running < 15 || !seen.Current.Falling {
		t.Errorf("%d stations are over a current, and the camera looks at %s", running, seen.Name)
	}
}

func TestNothingFloatsAboutTheOpeningViews(t *testing.T) {
	for _, name := range cavesTemplates {
		for seed := range int64(*seeds) {
			template := mustTemplate(t, name, seed+1)
			v, start := world.NewView(template.World), networkOf(t, template).Stations[0].At
			region := world.Box{Min: world.Pos{-192, -128, -64}, Max: world.Pos{192, 192, 192}}
			if *seeds > 1 {
				region = template.World.Home
			}
			report, err := reach.Survey(t.Context(), v, reach.Person, floorUnder(v, start), region, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, island := range report.Islands {
				for p := range island.Bounds.Positions {
					if m := island.Shape.Mask(p.Shr(3).Shl(3)); m.Has(p) {
						t.Errorf("%s, seed %d: %d voxels of %s float at %v", name, seed+1, island.Voxels, template.World.Materials[v.At(p)].Name, p)
						break
					}
				}
			}
		}
	}
}

func TestCoarseLevelsOfTheNetworksOpenNoWall(t *testing.T) {
	for _, name := range cavesTemplates {
		template := mustTemplate(t, name, 1)
		v, air := world.NewView(template.World), [5]int{}
		for p := range (world.Box{Min: world.Pos{-30, 0, -4}, Max: world.Pos{30, 60, 30}}).Positions {
			p = world.Pos{3 * p[0], 3*p[1] + 40, 3 * p[2]}
			fine := template.World.Materials[v.At(p)]
			for level := range air {
				if v.Chunk(world.ChunkAt(p, level)).At(p.Shr(level)) != world.Air {
					continue
				}
				// From level 2 passages have no ornaments.
				rock := strings.Contains(strings.ToLower(fine.Name), "stone") && fine.Name != "Flowstone" && !strings.HasPrefix(fine.Name, "Vault")
				if air[level]++; v.At(p) != world.Air && (level <= 1 || rock) {
					t.Fatalf("%s: level %d is open at %v, which is %s", name, level, p, fine.Name)
				}
			}
		}
		if air[1]*100 < air[0]*85 || air[2]*100 < air[0]*70 || air[3]*100 < air[0]*35 {
			t.Errorf("%s: the levels keep %v of the air", name, air)
		}
	}
}

// depths returns how far rays go through a coarse grid of pixels, by rows.
func depths(v world.View, c world.Camera, columns, rows int, visit func(world.Ray, world.Hit)) (far []float64) {
	x, y, z := c.Target[0]-c.Eye[0], c.Target[1]-c.Eye[1], c.Target[2]-c.Eye[2]
	yaw, pitch, half := math.Atan2(y, x), math.Atan2(z, math.Hypot(x, y)), math.Tan(c.FOV*math.Pi/360)
	for i := range columns * rows {
		right, up := (float64(i%columns*2+1)/float64(columns)-1)*half*16/9, (float64(i/columns*2+1)/float64(rows)-1)*half
		ahead := math.Cos(pitch) - up*math.Sin(pitch)
		ray := world.NewRay(c.Eye, [3]float64{ahead*math.Cos(yaw) + right*math.Sin(yaw), ahead*math.Sin(yaw) - right*math.Cos(yaw), math.Sin(pitch) + up*math.Cos(pitch)})
		hit, ok := v.Cast(ray, world.DefaultDetail)
		if !ok {
			hit = world.Hit{Distance: world.DefaultDetail}
		}
		visit(ray, hit)
		far = append(far, float64(hit.Distance))
	}
	return far
}

// Two views are alike if most of their rays, mirrored or not, go about as far.
func TestTheCavernOpensOnLightAndDepthInAHallOfItsOwn(t *testing.T) {
	const columns, rows = 32, 18
	var views [][]float64
	for seed := range int64(max(*seeds, 7)) {
		template := mustTemplate(t, "cavern", seed+1)
		lights, far := map[world.MaterialID]int{}, 0
		view := depths(world.NewView(template.World), template.Cameras[0], columns, rows, func(_ world.Ray, hit world.Hit) {
			if hit.Distance > 180 {
				far++
			}
			if template.World.Materials[hit.Material].Glows() {
				lights[hit.Material]++
			}
		})
		if len(lights) < 2 || far < len(view)/25 {
			t.Errorf("seed %d: lights %v; of %d rays %d end beyond 18 m", seed+1, lights, len(view), far)
		}
		for other, earlier := range views {
			var same [2]int
			for i, d := range view {
				for mirrored, j := range [...]int{i, i - i%columns*2 + columns - 1} {
					if math.Abs(d-earlier[j]) < d/12 {
						same[mirrored]++
					}
				}
			}
			if most := max(same[0], same[1]); most > len(view)*2/3 {
				t.Errorf("seeds %d and %d share %d of %d rays", other+1, seed+1, most, len(view))
			}
		}
		views = append(views, view)
	}
}

func TestMistHangsAtAFallWhereverItsGeneratorIs(t *testing.T) {
	template := mustTemplate(t, "limestone", 1)
	spec := template.World.Layers[0].Generator.Spec()
	spec.Pose = world.GeneratorPose{Move: world.Pos{5000, -300, 64}, Turn: 90}
	g := mustNew(t, spec)
	eye := world.PosAt(Cameras(g)[slices.IndexFunc(Cameras(g), func(c world.Camera) bool { return c.Name == "Waterfall" })].Eye)
	mists, misty := g.(world.Misty).AppendMists(nil, eye)
	if !misty || len(mists) == 0 {
		t.Fatal("there is no mist")
	}
	mists = slices.DeleteFunc(mists, func(m world.Mist) bool { return m.Depth < 0.5 })
	spray, table := slices.MinFunc(mists, func(a, b world.Mist) int { return int(apart(a.At, eye) - apart(b.At, eye)) }), template.World.Materials
	v, falling := world.NewView(world.New().Push(world.Layer{Generator: g})), 0
	for p := range (world.Box{Min: world.Pos{-20, -20, 10}, Max: world.Pos{20, 20, 11}}).Positions {
		if table[v.At(spray.At.Add(p))].Current.Falling {
			falling++
		}
	}
	if falling < 20 {
		t.Errorf("%d voxels fall through %+v", falling, spray)
	}
	for _, key := range []string{"mist", "wetness"} {
		spec.Params = map[string]float64{key: 0}
		if mists, misty = mustNew(t, spec).(world.Misty).AppendMists(nil, eye); misty || len(mists) > 0 {
			t.Errorf("with no %s there is %v", key, mists)
		}
	}
}
