package brush

import (
	"math/rand/v2"
	"slices"
	"testing"

	"karst/tools/brush/internal/noise"
	"karst/world"
)

// A twin is a plain array of the voxels about the origin, where eight chunks meet.
type twin struct {
	half   int32
	voxels []world.MaterialID
}

func newTwin(half int32) twin { return twin{half, make([]world.MaterialID, cubed(2*half))} }

func (v twin) box() world.Box { return world.Box{}.Grow(v.half) }

func (v twin) index(p world.Pos) int32 {
	return p[0] + v.half + 2*v.half*(p[1]+v.half+2*v.half*(p[2]+v.half))
}

func (v twin) at(p world.Pos) world.MaterialID {
	if max(p[0], p[1], p[2]) >= v.half || min(p[0], p[1], p[2]) < -v.half {
		return world.Air
	}
	return v.voxels[v.index(p)]
}

func (v twin) solid(p world.Pos) bool               { return v.at(p) != world.Air }
func (v twin) set(p world.Pos, id world.MaterialID) { v.voxels[v.index(p)] = id }
func (v twin) clone() twin                          { return twin{v.half, slices.Clone(v.voxels)} }

func read(w *world.World, half int32) twin {
	v, view := newTwin(half), world.NewView(w)
	for at := range v.box().Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: at}
		chunk := view.Chunk(key)
		for p := range key.Box().Intersect(v.box()).Positions {
			v.set(p, chunk.At(p))
		}
	}
	return v
}

func same(t *testing.T, what string, w *world.World, want twin) {
	t.Helper()
	got := read(w, want.half)
	for p := range want.box().Positions {
		if got.at(p) != want.at(p) {
			t.Fatalf("%s: voxel %v is %d, want %d", what, p, got.at(p), want.at(p))
		}
	}
}

func rockWorld(s world.Shape) *world.World {
	w := world.New()
	for i := range uint8(5) {
		w.Materials = append(w.Materials, world.Plain("stone", i, 0, 0))
	}
	return w.Push(world.Layer{Name: "Rock"}).Apply(0, world.Edit{Shape: s, Material: 1})
}

func randomPos(r *rand.Rand, reach int32) world.Pos {
	return world.Pos{r.Int32N(2*reach + 1), r.Int32N(2*reach + 1), r.Int32N(2*reach + 1)}.Offset(-reach)
}

// lumpy returns ground with lumps and holes of three materials, in one layer or two.
func lumpy(r *rand.Rand) *world.World {
	w := rockWorld(world.Box{Min: world.Pos{-20, -20, -20}, Max: world.Pos{20, 20, 0}})
	for i := range 24 {
		if i == 16 && r.IntN(3) > 0 {
			w = w.Push(world.Layer{Name: "Sculpt"})
		}
		w = w.Apply(len(w.Layers)-1, world.Edit{Shape: world.Sphere{Centre: randomPos(r, 11), Radius: 2 + 5*r.Float64()}, Material: world.MaterialID(r.IntN(4))})
	}
	return w
}

func around(p world.Pos, reach int32) world.Box { return world.Cube(p, 1).Grow(reach) }

func (v twin) count(p world.Pos, reach int32) (n int32) {
	for q := range around(p, reach).Positions {
		if v.solid(q) {
			n++
		}
	}
	return n
}

func steps(d world.Pos) int32 { return max(d[0], -d[0]) + max(d[1], -d[1]) + max(d[2], -d[2]) }

func near(p world.Pos, reach int32, test func(world.Pos) bool) bool {
	for q := range around(p, reach).Positions {
		if steps(q.Sub(p)) <= reach && test(q) {
			return true
		}
	}
	return false
}

func (v twin) nearest(p world.Pos) (id world.MaterialID) {
	best := int64(1000)
	for q := range around(p, 7).Positions {
		if d := q.Sub(p); dot(d, d) < best && v.solid(q) {
			best, id = dot(d, d), v.at(q)
		}
	}
	return id
}

func (v twin) slope(p world.Pos) Slopes {
	var n [3]float64
	for axis := range n {
		d := faces[2*axis].Shl(1)
		n[axis] = float64(v.count(p.Sub(d), 3) - v.count(p.Add(d), 3))
	}
	here, above, below := v.solid(p), v.solid(p.Add(faces[4])), v.solid(p.Add(faces[5]))
	switch flat := n == [3]float64{}; {
	case flat && v.count(p, 3)%343 == 0:
		return 0
	case 7*(n[0]*n[0]+n[1]*n[1]) > 10*n[2]*n[2]:
		return Walls
	case n[2] > 0 || flat && !above && (here || below):
		return Floors
	case n[2] < 0 || !below && (here || above):
		return Ceilings
	}
	return Walls
}

func (v twin) passes(m Masks, p world.Pos) bool {
	listed := func(q world.Pos) bool { return slices.Contains(m.Materials, v.at(q)) }
	switch {
	case m.Height.On && (p[2] < m.Height.Min || p[2] > m.Height.Max),
		m.Clip != nil && !m.Clip.Bounds().Contains(p),
		m.Selection != nil && m.Selection.Covers(world.Cube(p, 1)) == world.None,
		m.Noise.Size > 0 && noise.Field{Size: int32(m.Noise.Size), Seed: m.Noise.Seed + maskSalt}.At(p) >= share(m.Noise.Cover, 256),
		m.Surface > 0 && !near(p, int32(m.Surface), func(q world.Pos) bool { return v.solid(q) != v.solid(p) }),
		m.Slopes != 0 && v.slope(p)&m.Slopes == 0:
		return false
	case m.ExceptMaterials:
		return !listed(p)
	}
	return m.Materials == nil || listed(p) || !v.solid(p) && near(p, 3, listed)
}

// inForm is the formulas that Form documents.
func inForm(b Brush, radius int32, centre, p world.Pos, bitten bool) bool {
	d, r := p.Sub(centre), int64(radius)
	a := dot(d, b.Axis)
	q := dot(d, d) - a*a
	switch b.Form {
	case Box:
		return around(centre, radius-1).Contains(p)
	case Cylinder:
		return max(a, -a) < r && q <= r*(r-1)
	case Cone:
		return max(a, -a) < r && 4*q <= (r-a)*(r-a)
	}
	reach := float64(r) - 0.5
	if b.Form == Rock && bitten && dot(d, d) < r*r {
		reach -= float64(share(b.Roughness, radius*3/5)*b.field().At(p)) / 256
	}
	return float64(dot(d, d)) <= reach*reach
}

// A twinStroke does what a Stroke does, voxel by voxel.
type twinStroke struct {
	start, now twin
	target     Target
	b          Brush
	centre     world.Pos
}

func (s *twinStroke) anyImage(p world.Pos, test func(world.Pos) bool) bool {
	return slices.ContainsFunc(s.target.Mirror.Images(p), test)
}

func (s *twinStroke) within(radius int32, p world.Pos) bool {
	return s.anyImage(p, func(q world.Pos) bool { return inForm(s.b, radius, s.centre, q, true) })
}

// ring returns the innermost of up to n rings that holds p, and their number.
func (s *twinStroke) ring(n int32, p world.Pos) (ring, rings int32) {
	rings = min(n, s.b.rim()+1)
	for ring = rings - 1; ring > 0 && !s.within(s.b.radius()-s.b.rim()*ring/(rings-1), p); ring-- {
	}
	return ring, rings
}

func (s *twinStroke) pass(radius int32, rule func(p world.Pos) world.MaterialID) {
	next, seen := s.now.clone(), newTwin(s.now.half)
	for _, centre := range s.target.Mirror.Images(s.centre) {
		for p := range around(centre, radius-1).Positions {
			if !seen.solid(p) && s.within(radius, p) {
				if id := rule(p); id != s.now.at(p) && s.start.passes(s.target.Masks, p) {
					next.set(p, id)
				}
			}
			seen.set(p, 1)
		}
	}
	s.now = next
}

func (s *twinStroke) smooth(reach, levels int32, grown func(world.Pos) world.MaterialID) {
	edge := 2*reach + 1
	s.pass(s.b.radius(), func(p world.Pos) world.MaterialID {
		lead := 2*s.now.count(p, reach) - cubed(edge)
		if lead > 0 == s.now.solid(p) {
			return s.now.at(p)
		}
		switch ring, rings := s.ring(levels, p); {
		case lead > edge*edge*(rings-1-ring) && s.b.Op != Erase:
			return grown(p)
		case -lead > edge*edge*(rings-1-ring) && s.b.Op != Add:
			return world.Air
		}
		return s.now.at(p)
	})
}

// piece returns the voxels joined to p that pass a test, stopping once there are more than limit.
func piece(p world.Pos, limit int, test func(world.Pos) bool) []world.Pos {
	all, seen := []world.Pos{p}, map[world.Pos]bool{p: true}
	for i := 0; i < len(all) && len(all) <= limit; i++ {
		for _, face := range faces {
			if q := all[i].Add(face); !seen[q] && test(q) {
				all, seen[q] = append(all, q), true
			}
		}
	}
	return all
}

func (s *twinStroke) dropSpecks(onlyNew bool) {
	before := s.now.clone()
	for p := range s.now.box().Positions {
		if !before.solid(p) || !s.anyImage(p, func(q world.Pos) bool { return inForm(s.b, s.b.radius()+2, s.centre, q, false) }) {
			continue
		}
		if all := piece(p, 16, before.solid); len(all) <= 16 && (!onlyNew || !slices.ContainsFunc(all, s.start.solid)) {
			for _, q := range all {
				if s.start.passes(s.target.Masks, q) {
					s.now.set(q, world.Air)
				}
			}
		}
	}
}

// dab makes a stroke's first dab. below tells the solid side of Flatten's plane.
func (s *twinStroke) dab(below func(world.Pos) bool) {
	b, r := s.b, s.b.radius()
	id := world.MaterialID(b.Coat.(Plain))
	switch b.Op {
	case Add, Erase:
		if b.Op == Erase {
			id = world.Air
		}
		coat := func(world.Pos) world.MaterialID { return id }
		s.pass(r-b.rim(), coat)
		for i := 0; i < 2 && b.rim() > 0; i++ {
			s.smooth(b.rim()+1, 1, coat)
		}
	case Paint, Replace:
		s.pass(r, func(p world.Pos) world.MaterialID {
			ring, rings := s.ring(8, p)
			if s.now.solid(p) && (b.Op == Paint || s.now.at(p) == b.From) && noise.White(p, b.Seed) < share(b.Strength, 65536)*(ring+1)/rings {
				return id
			}
			return s.now.at(p)
		})
	case Smooth:
		s.smooth(1+share(b.Strength, min(1+r/4, 6)), 4, s.now.nearest)
	default:
		for i := range b.shifts() {
			s.shift(i, below)
		}
	}
	if b.Op.Builds() || b.leavesSpecks() {
		s.dropSpecks(b.Op == Add || b.Op == Inflate)
	}
}

func (s *twinStroke) shift(i int32, below func(world.Pos) bool) {
	b := s.b
	radius, field, level := b.radius()-(b.rim()+1)*(i*158%256)/256, b.field(), 128*(2*i+1)/(2*b.shifts())
	field.Seed += 7919
	s.pass(radius, func(p world.Pos) world.MaterialID {
		solid, touches := s.now.solid(p), false
		for q := range around(p, 1).Positions {
			touches = touches || steps(q.Sub(p)) <= 1+i%2 && s.now.solid(q) != solid
		}
		moves := touches && s.anyImage(p, func(q world.Pos) bool {
			return inForm(b, radius, s.centre, q, true) && (b.Op == Inflate && !solid || b.Op == Erode && solid || b.Op == Flatten && below(q) != solid ||
				b.Op == Roughen && (solid && field.At(q) < 128-level || !solid && field.At(q) >= 128+level))
		})
		switch {
		case !moves:
			return s.now.at(p)
		case solid:
			return world.Air
		}
		return s.now.nearest(p)
	})
}
