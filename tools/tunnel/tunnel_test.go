package tunnel

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func point(x, y, z, radius float64) world.TunnelPoint {
	return world.TunnelPoint{At: vec{x, y, z}, Radius: radius}
}

func rock() *world.World { return worldtest.OnGround(1 << 20) }

func dug(t world.Tunnel) (*world.World, Ref) { return added(rock(), t) }

func added(w *world.World, t world.Tunnel) (*world.World, Ref) {
	w, ref, err := Carve(context.Background(), w, Ref{}, t, nil)
	return must(w, err), ref
}

// changed carves a tunnel again after an edit to a copy of it.
func changed(w *world.World, r Ref, edit func(*world.Tunnel)) (*world.World, error) {
	t, _ := Lookup(w, r)
	t.Points = slices.Clone(t.Points)
	edit(&t)
	w, _, err := Carve(context.Background(), w, r, t, nil)
	return w, err
}

func noPoints(t *world.Tunnel) { t.Points = nil }

var around = world.Cube(world.Pos{}, 0).Grow(192)

func hash(w *world.World) string {
	return must(world.NewView(w).Summarise(context.Background(), around)).Hash
}

func randomPoint(r *rand.Rand) world.TunnelPoint {
	return point(r.Float64()*100-50, r.Float64()*100-50, r.Float64()*40-20, MinRadius+r.Float64()*r.Float64()*30)
}

func randomTunnel(r *rand.Rand) world.Tunnel {
	t := world.Tunnel{Profile: world.Profile(r.IntN(4)), Roughness: r.Float64(), Seed: r.Int64()}
	for range 1 + r.IntN(4) {
		t.Points = append(t.Points, randomPoint(r))
	}
	return t
}

// voxels is a dense copy of the air of a world's top layer.
type voxels struct {
	box world.Box
	air []bool
}

func (v voxels) index(p world.Pos) int {
	d, size := p.Sub(v.box.Min), v.box.Size()
	return int(d[0] + size[0]*(d[1]+size[1]*d[2]))
}

func (v voxels) at(p world.Pos) bool { return v.box.Contains(p) && v.air[v.index(p)] }

func airOf(w *world.World) (v voxels) {
	s := w.Layers[len(w.Layers)-1].Sculpt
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
	tunnels := []world.Tunnel{{Points: []world.TunnelPoint{point(0, 0, 0, 50), point(30, 0, 9, 44)}, Profile: world.Arch, Roughness: 0.2}}
	for range 8 {
		tunnels = append(tunnels, randomTunnel(r))
	}
	for n, tunnel := range tunnels {
		w, _ := dug(tunnel)
		got, p, known := airOf(w), passageOf(tunnel), map[world.Pos]float64{}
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
	w, _ := dug(world.Tunnel{Points: []world.TunnelPoint{point(-30, 1, 2, 20), point(40, 1, 2, 20)}})
	got := airOf(w)
	for p := range got.box.Positions {
		c := vecOf(p).Add(vec{0.5, 0.5, 0.5})
		if d := c.Sub(vec{min(max(c[0], -30), 40), 1, 2}).Len() - 20; math.Abs(d) > 0.25 && d < 0 != got.at(p) {
			t.Fatalf("voxel %v is %g from the wall", p, d)
		}
	}
}

func TestEditsEqualCarvingAfreshAndUndo(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	w, ref := dug(randomTunnel(r))
	w, _ = added(w, randomTunnel(r))
	h, hashes := world.NewHistory("", w, 0), []string{hash(w)}
	for step := range 16 {
		w = must(changed(w, ref, func(t *world.Tunnel) {
			switch i := r.IntN(len(t.Points)); step % 8 {
			case 0:
				t.Points = append(t.Points, randomPoint(r))
			case 1:
				t.Points = slices.Insert(t.Points, i, randomPoint(r))
			case 2:
				t.Points = slices.Delete(t.Points, i, i+1)
			case 3:
				t.Points[i].Radius = randomPoint(r).Radius
			case 4:
				t.Profile = (t.Profile + 1) % 4
			case 5:
				t.Roughness, t.Seed = r.Float64(), r.Int64()
			default:
				t.Points[i].At = randomPoint(r).At
			}
		}))
		fresh := rock()
		for _, tunnel := range All(w) {
			fresh, _ = added(fresh, tunnel)
		}
		h.Commit("", w)
		if hashes = append(hashes, hash(w)); hashes[step+1] != hash(fresh) {
			t.Fatalf("step %d differs from carving afresh", step)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if same, err := Bake(ctx, w, ref, func(float64) { cancel() }); same != w || !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted bake gave %v", err)
	}
	baked := must(Bake(t.Context(), w, ref, nil))
	if hash(baked) != hash(w) || hash(must(Bake(t.Context(), baked, ref, nil))) != hash(w) {
		t.Error("baking changed the world")
	}
	if closed := must(changed(must(changed(w, ref, noPoints)), ref, noPoints)); hash(closed) != hash(rock()) || len(closed.Layers) != 2 {
		t.Error("removing the tunnels left something")
	}
	for h.Undo() {
		if hash(h.World()) != hashes[h.At()] {
			t.Fatalf("undo to step %d gave another world", h.At())
		}
	}
}

// winding is 100 m long, with a point every 10 m.
func winding(profile world.Profile, radius float64) world.Tunnel {
	t := New()
	for i := range 11 {
		t.Points = append(t.Points, point(float64(i)*92, 45*math.Sin(float64(i)*1.3), 22*math.Sin(float64(i)*0.9), radius))
	}
	t.Profile = profile
	return t
}

func TestDragLeavesTheFarEndShared(t *testing.T) {
	w, ref := dug(winding(world.Arch, 25))
	chunks, _ := must(changed(w, ref, func(t *world.Tunnel) { t.Points[2].At = vec{190, 60, 0} })).ChangedSince(w)
	n := 0
	for chunk := range chunks {
		if n++; chunk[0]*world.ChunkSize > 4*92+50 {
			t.Errorf("chunk %v changed", chunk)
		}
	}
	if n == 0 {
		t.Error("nothing changed")
	}
}

func TestFloorsAreWalkable(t *testing.T) {
	for seed := range 8 {
		tunnel := winding([]world.Profile{world.Arch, world.FlatFloor}[seed%2], 20)
		tunnel.Points[3].Radius, tunnel.Points[7].Radius, tunnel.Roughness, tunnel.Seed = 40, 30, 1, int64(seed)
		w, _ := dug(tunnel)
		v := airOf(w)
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
		tunnel := New(point(0, 0, 0, radius), point(70, 30, 10, radius*1.3), point(120, 0, 0, radius), point(120, 0, -110, radius))
		if n >= 16 {
			tunnel = randomTunnel(r)
		}
		tunnel.Profile, tunnel.Roughness, tunnel.Seed = world.Profile(n%4), 1, int64(n)
		w, _ := dug(tunnel)
		v := airOf(w)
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

func TestOrderWithStrokes(t *testing.T) {
	fill := world.Edit{Op: world.Add, Shape: world.Cube(world.Pos{}, 2), Material: 2}
	w, ref := added(rock().Apply(1, fill), New(point(0, 0, 0, 12)))
	if world.NewView(w).At(world.Pos{}) != world.Air {
		t.Error("the tunnel does not carve an earlier stroke")
	}
	target := must(layers.StrokeTarget(w, ref.Layer))
	if w = must(changed(target.World.Apply(target.Index, fill), ref, func(t *world.Tunnel) { t.Points[0].Radius = 14 })); world.NewView(w).At(world.Pos{}) != 2 {
		t.Error("a later stroke does not stay in the tunnel")
	}
}

func TestPicking(t *testing.T) {
	w, ref := dug(New(point(0, 0, 0, 10), point(50, 0, 0, 10), point(100, 0, 0, 20)))
	down := func(x, y float64) world.Ray { return world.NewRay(vec{x, y, 100}, vec{0, 0, -1}) }
	slack := Slack{Spread: 0.03}
	if got, i, ok := PointNear(w, down(51, 2), slack); !ok || got != ref || i != 1 {
		t.Errorf("picked point %d of %v", i, got)
	}
	if _, _, ok := PointNear(w, down(75, 2), slack); ok {
		t.Error("picked a point far from the ray")
	}
	if _, s, ok := CurveNear(w, down(75, 2), slack); !ok || s.Before != 2 || vec(s.At).Sub(vec{75}).Len() > 0.01 || math.Abs(s.Radius-15) > 0.1 {
		t.Errorf("picked %+v", s)
	}
}

// Barry and Goldman's pyramid is the textbook form of the spline.
func TestCurveIsCentripetalCatmullRom(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	p := []world.TunnelPoint{randomPoint(r), randomPoint(r), randomPoint(r), randomPoint(r)}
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

func TestRefusals(t *testing.T) {
	w, ref := dug(New(point(0, 0, 0, 10), point(0, 0, 0, 10)))
	for _, p := range []world.TunnelPoint{point(math.NaN(), 0, 0, 10), point(1e12, 0, 0, 10), point(9, 0, 0, 0), point(1e7, 0, 0, 10)} {
		if got, err := changed(w, ref, func(t *world.Tunnel) { t.Points = append(t.Points, p) }); err == nil || got != w {
			t.Errorf("%v was accepted", p)
		}
	}
	if _, err := changed(must(layers.SetLocked(w, ref.Layer, true)), ref, noPoints); !errors.Is(err, layers.ErrLocked) {
		t.Errorf("a locked tunnel gave %v", err)
	}
	if _, err := changed(w, Ref{ref.Layer, 1}, noPoints); !errors.Is(err, ErrNoTunnel) {
		t.Errorf("no tunnel gave %v", err)
	}
}

func BenchmarkDragPoint(b *testing.B) {
	w, ref := dug(winding(world.Arch, 25))
	for i := 0; b.Loop(); i++ {
		w = must(changed(w, ref, func(t *world.Tunnel) { t.Points[5].At = vec{460, float64(i%20*2 - 10), -20} }))
	}
}

func BenchmarkCarveWhole(b *testing.B) {
	for b.Loop() {
		dug(winding(world.Arch, 25))
	}
}
