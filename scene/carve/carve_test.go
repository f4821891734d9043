package carve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene/scenetest"
	"karst/world"
)

// voxels is a dense copy of the air of a tunnel.
type voxels struct {
	box world.Box
	air []bool
}

func (v voxels) index(p world.Pos) int {
	d, size := p.Sub(v.box.Min), v.box.Size()
	return int(d[0] + size[0]*(d[1]+size[1]*d[2]))
}

func (v voxels) at(p world.Pos) bool { return v.box.Contains(p) && v.air[v.index(p)] }

func airOf(t *testing.T, tunnel world.Tunnel) (v voxels) {
	s, err := Again(t.Context(), world.Sculpt{}, []world.Tunnel{tunnel}, [][2]world.Tunnel{{{}, tunnel}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for at := range s.Chunks() {
		key := world.ChunkKey{Pos: at}
		v.box = v.box.Union(s.Patch(key).Carved.Bounds().Moved(key.Corner()).Grow(2))
	}
	v.air = make([]bool, v.index(v.box.Max.Offset(-1))+1)
	for at := range s.Chunks() {
		for i, b := range s.Patch(world.ChunkKey{Pos: at}).Carved.Bricks {
			for p := range b.Solid().Positions {
				v.air[v.index(at.Shl(world.ChunkShift).Add(world.BrickCorner(i)).Add(p))] = true
			}
		}
	}
	return v
}

// The twin asks every piece at every lattice point, and weighs the corners for every voxel.
func TestAgainstPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	tunnels := []world.Tunnel{{Points: []world.TunnelPoint{scenetest.Point(0, 0, 0, 50), scenetest.Point(30, 0, 9, 44)}, Profile: world.Arch, Roughness: 0.2}}
	for range 8 {
		tunnels = append(tunnels, scenetest.RandomTunnel(r))
	}
	for n, tunnel := range tunnels {
		got, p, known := airOf(t, tunnel), passageOf(tunnel), map[world.Pos]float64{}
		all := make([]int, len(p.pieces))
		for i := range all {
			all[i] = i
		}
		for cell := range got.box.Coarsen(int(p.pitch / 2)).Positions {
			var corners [8]float64
			for i := range corners {
				at := cell.Add(world.Pos{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2)}).Shl(int(p.pitch / 2))
				if _, ok := known[at]; !ok {
					known[at] = p.field(all, vecOf(at))
				}
				corners[i] = known[at]
			}
			for d := range world.Cube(world.Pos{}, p.pitch).Positions {
				sum, u := 0.0, vecOf(d).Add(vec{0.5, 0.5, 0.5}).Mul(1/float64(p.pitch))
				for i, value := range corners {
					sum += value * math.Abs((float64(^i&1)-u[0])*(float64(^i>>1&1)-u[1])*(float64(^i>>2&1)-u[2]))
				}
				if voxel := cell.Shl(int(p.pitch / 2)).Add(d); math.Abs(sum) > 1e-9 && sum < 0 != got.at(voxel) {
					t.Fatalf("tunnel %d, voxel %v: the field is %g", n, voxel, sum)
				}
			}
		}
	}
}

func TestSmoothRoundTunnelIsACapsule(t *testing.T) {
	tunnel := world.Tunnel{Points: []world.TunnelPoint{scenetest.Point(-30, 1, 2, 20), scenetest.Point(40, 1, 2, 20)}}
	got := airOf(t, tunnel)
	for p := range got.box.Positions {
		c := vecOf(p).Add(vec{0.5, 0.5, 0.5})
		if d := c.Sub(vec{min(max(c[0], -30), 40), 1, 2}).Len() - 20; math.Abs(d) > 0.25 && d < 0 != got.at(p) {
			t.Fatalf("voxel %v is %g from the wall", p, d)
		}
	}
}

func TestFloorsAreWalkable(t *testing.T) {
	for seed := range 8 {
		tunnel := scenetest.Winding([]world.Profile{world.Arch, world.FlatFloor}[seed%2], 20)
		tunnel.Points[3].Radius, tunnel.Points[7].Radius, tunnel.Roughness, tunnel.Seed = 40, 30, 1, int64(seed)
		v := airOf(t, tunnel)
		for _, side := range []float64{-6, 0, 6} {
			var before int32
			for i, spot := range Sample(tunnel, 1) {
				feet := world.Pos{int32(spot.At[0]), int32(spot.At[1] + side), int32(spot.At[2])}
				for v.at(feet.Sub(world.Pos{0, 0, 1})) {
					feet[2]--
				}
				if step := feet[2] - before; i > 0 && max(step, -step) > 4 || !v.at(feet) || !v.at(feet.Add(world.Pos{0, 0, 17})) {
					t.Fatalf("seed %d: a step of %d, or no headroom, at %v", seed, step, feet)
				}
				before = feet[2]
			}
		}
	}
}

// floating counts the voxels of rock that no faces join to the rock outside.
func (v voxels) floating() (n int) {
	size, seen := v.box.Size(), slices.Clone(v.air)
	row, slice := int(size[0]), int(size[0]*size[1])
	// A step off one side lands on the other, which is outer rock too.
	for stack := []int{0}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, j := range [...]int{i - slice, i + slice, i - row, i + row, i - 1, i + 1} {
			if j >= 0 && j < len(seen) && !seen[j] {
				seen[j], stack = true, append(stack, j)
			}
		}
	}
	for _, reached := range seen {
		if !reached {
			n++
		}
	}
	return n
}

func TestPassagesAndShaftsAreOpenAndHaveNoSpecks(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for n := range 48 {
		radius := []float64{3, 7, 16, 28}[n/4%4]
		tunnel := world.Tunnel{Points: []world.TunnelPoint{scenetest.Point(0, 0, 0, radius), scenetest.Point(70, 30, 10, radius*1.3), scenetest.Point(120, 0, 0, radius), scenetest.Point(120, 0, -110, radius)}}
		if n >= 16 {
			tunnel = scenetest.RandomTunnel(r)
		}
		tunnel.Profile, tunnel.Roughness, tunnel.Seed = world.Profile(n%4), 1, int64(n)
		v := airOf(t, tunnel)
		for _, spot := range Sample(tunnel, 1) {
			if p := world.NewRay(spot.At, vec{1}).Cell; !v.at(p) {
				t.Errorf("tunnel %d is closed at %v", n, p)
				break
			}
		}
		if afloat := v.floating(); afloat > 0 {
			t.Errorf("tunnel %d has %d voxels afloat", n, afloat)
		}
	}
}

// Barry and Goldman's pyramid is the textbook form of the spline.
func TestCurveIsCentripetalCatmullRom(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	p := []world.TunnelPoint{scenetest.RandomPoint(r), scenetest.RandomPoint(r), scenetest.RandomPoint(r), scenetest.RandomPoint(r)}
	var k [4]float64
	for i := 1; i < 4; i++ {
		k[i] = k[i-1] + math.Sqrt(vec(p[i].At).Sub(p[i-1].At).Len())
	}
	for u := 0.0; u < 1; u += 0.125 {
		mix := func(a, b vec, i, j int) vec { return a.Add(b.Sub(a).Mul((lerp(k[1], k[2], u) - k[i]) / (k[j] - k[i]))) }
		a, b, c := mix(p[0].At, p[1].At, 0, 1), mix(p[1].At, p[2].At, 1, 2), mix(p[2].At, p[3].At, 2, 3)
		if want, got := mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2), spanOf(p, 1).at(u).At; want.Sub(got).Len() > 1e-9 {
			t.Errorf("at %g: %v, want %v", u, got, want)
		}
	}
}

func TestASteepRiverStepsFromPoolToPool(t *testing.T) {
	for drop, want := range map[float64][2]int{20: {19, 20}, 140: {16, 26}} { // the fewest and the most steps
		c := NewChannel(River{Points: []world.TunnelPoint{{At: [3]float64{0, 0, drop}, Radius: 14}, {At: [3]float64{400, 0, 0}, Radius: 14}}, Depth: 6, Banks: 4})
		steps := 0
		for i, s := range c.Sections[1:] {
			drawn := drop * (1 - float64(s.X>>fine)/400)
			if s.Level != c.Sections[i].Level {
				steps++
			}
			if s.Level > c.Sections[i].Level || float64(s.Level) > drawn || float64(s.Level) < drawn-13 || s.Level < -1 {
				t.Fatalf("where it is drawn at %.1f it lies at %d", drawn, s.Level)
			}
		}
		if steps < want[0] || steps > want[1] {
			t.Errorf("it falls %g voxels in %d steps", drop, steps)
		}
	}
}
