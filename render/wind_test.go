package render_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/render"
	"karst/render/internal/wind"
	"karst/world"
	"karst/world/worldtest"
)

// The materials of the meadow.
const (
	meadowRock world.MaterialID = iota + 1
	meadowGrass
	meadowLeaves
	meadowCloth
	meadowPetal
)

// meadow has a plant of each sort and a flag. They stand about the origin, where eight chunks meet and two of those above the ground are air.
func meadow() *world.World {
	return built(world.Materials{{}, world.Plain("Rock", 190, 190, 190), world.Plain("Grass", 80, 160, 50).With(world.Grass), world.Plain("Oak", 90, 190, 60).With(world.Leaves),
		world.Plain("Red cloth", 190, 30, 30), world.Plain("Daisy", 240, 240, 240)},
		boxOf(meadowRock, -30, -30, -12, 30, 30, -9), boxOf(meadowGrass, -30, -30, -9, 30, 30, -6),
		boxOf(meadowGrass, -1, -1, -6, 0, 0, 18), boxOf(meadowPetal, -2, -1, 18, 0, 0, 19), // a reed across z = 0
		boxOf(meadowGrass, -8, -3, -6, -7, -2, 3), boxOf(meadowGrass, -7, -2, 3, -6, -1, 4), boxOf(meadowGrass, -6, -1, 4, -5, 0, 9), // one that hangs together by corners
		boxOf(meadowLeaves, -24, -24, 6, -12, -14, 15), boxOf(meadowRock, -23, -23, -6, -21, -21, 9), // a tree
		boxOf(meadowRock, -4, -13, -6, -3, -12, 19), boxOf(meadowCloth, -3, -13, 10, 20, -12, 18), // a flag across x = 0
		boxOf(meadowRock, 8, -11, -6, 22, -10, 19)) // and a wall that it beats against
}

var meadowBox = world.Box{Min: world.Pos{-30, -30, -9}, Max: world.Pos{28, 8, 23}}

func windy(w *world.World, pairs ...string) render.Scene {
	s := set(scene(w, [3]float64{20, 50, 30}, [3]float64{}, 32), append([]string{"wind.sway=1", "weather.wind=9", "weather.wind_from=230"}, pairs...)...)
	s.View = render.Depth
	return s
}

// drawn returns the voxels that the GPU's rays find in a box.
func (r rig) drawn(s render.Scene, box world.Box) map[world.Pos]world.MaterialID {
	r.still(s, 1)
	var rays []world.Ray
	for p := range box.Positions {
		rays = append(rays, world.NewRay(p.Middle(), [3]float64{0, 0, 1}))
	}
	all := map[world.Pos]world.MaterialID{}
	for i, hit := range must(r.Cast(rays)) {
		if hit.Found && hit.Cell == rays[i].Cell {
			all[hit.Cell] = hit.Material
		}
	}
	return all
}

var about = world.Cube(world.Pos{-1, -1, -1}, 3)

// depths is a plain twin of the flood: the steps from each loose voxel to one that touches something still.
func depths(rest map[world.Pos]world.MaterialID, loose func(world.Pos) bool) map[world.Pos]int {
	all := map[world.Pos]int{}
	var front []world.Pos
	for p := range rest {
		if !loose(p) {
			front = append(front, p)
		}
	}
	for depth := 0; len(front) > 0; depth++ {
		var next []world.Pos
		for _, p := range front {
			for q := range about.Moved(p).Positions {
				if _, seen := all[q]; !seen && rest[q] != world.Air && loose(q) {
					all[q], next = min(depth, 22), append(next, q)
				}
			}
		}
		front = next
	}
	return all
}

// plantShift is a plain twin of the shader's, before it is rounded.
func plantShift(air wind.Air, p world.Pos, depth int) (shift [2]float64) {
	if depth > 8 {
		depth &^= 1
	}
	for axis := range shift {
		push := float64(air.Lean[axis])
		for _, g := range air.Gusts {
			turns := (float64(g.Phase) + float64(g.Steps[0])*float64(p[0]) + float64(g.Steps[1])*float64(p[1]) + float64(g.Steps[2])*float64(p[2])) / (1 << 32)
			push += float64(air.Sway*g.Push[axis]) * math.Sin(2*math.Pi*turns)
		}
		shift[axis] = min(max(push, -1), 1) * 5 * math.Pow(float64(depth)/22, 0.8)
	}
	return shift
}

func TestPlantsGoWhereTheTwinSaysAndNothingTears(t *testing.T) {
	r, w := newRig(t, render.Options{}), meadow()
	view, rest := world.NewView(w), map[world.Pos]world.MaterialID{}
	for p := range meadowBox.Positions {
		if id := view.At(p); id != world.Air {
			rest[p] = id
		}
	}
	depth := depths(rest, func(p world.Pos) bool { return rest[p] != meadowRock && p[2] >= -6 })
	random, inAir, flagMoved := rand.New(rand.NewPCG(1, 2)), 0, 0
	for _, seconds := range []float64{1, 2.3, 7e6 + 0.4} {
		s := windy(w)
		s.Blow = seconds
		got, air := r.drawn(s, meadowBox), wind.At(&s.Look, wind.Ground{VoxelMetres: 0.1}, seconds).Air
		expected, cloth := map[world.Pos]bool{}, 0
		for p, id := range rest {
			d, loose := depth[p]
			if id == meadowCloth {
				cloth++
				continue
			}
			shift := plantShift(air, p, d)
			to := p.Add(world.Pos{int32(math.Floor(shift[0] + 0.5)), int32(math.Floor(shift[1] + 0.5))})
			expected[to] = true
			switch doubtful := math.Abs(math.Remainder(shift[0]+0.5, 1))*math.Abs(math.Remainder(shift[1]+0.5, 1)) < 1e-3; {
			case !loose && got[p] != id:
				t.Fatalf("at %g s the still voxel %v is %d", seconds, p, got[p])
			case !doubtful && got[to] != id && got[to] != meadowRock:
				t.Fatalf("at %g s voxel %v of material %d should be at %v, where there is %d", seconds, p, id, to, got[to])
			}
		}
		for p, id := range got {
			near := id == meadowCloth
			for q := range about.Moved(p).Positions {
				near = near || expected[q]
			}
			if !near {
				t.Fatalf("at %g s nothing should have come to %v", seconds, p)
			}
			if p[1] >= 0 && p[2] >= 0 {
				inAir++
			}
			if id == meadowCloth {
				if cloth--; rest[p] != id {
					flagMoved++
				}
				if p[1] >= -11 && p[0] > 12 && p[0] < 18 && p[2] < 17 {
					t.Fatalf("at %g s the flag is through the wall, at %v", seconds, p)
				}
			}
		}
		if cloth > 30 {
			t.Errorf("at %g s the flag has lost %d voxels", seconds, cloth)
		}
		if held := depths(got, func(p world.Pos) bool { return p[2] >= -6 }); len(held) != len(got)-3*int(meadowBox.Size()[0]*meadowBox.Size()[1]) {
			t.Errorf("at %g s only %d voxels are joined to the ground", seconds, len(held))
		}
		r.holdRaysTo(got, w.Materials, random)
	}
	if inAir == 0 || flagMoved < 150 {
		t.Errorf("%d voxels have come into chunks of air, and %d of the flag's have moved", inAir, flagMoved)
	}
}

// holdRaysTo checks that long rays, which lean on the hints in the air, find what the CPU's walk does among the same voxels.
func (r rig) holdRaysTo(voxels map[world.Pos]world.MaterialID, table world.Materials, random *rand.Rand) {
	var edits []world.Edit
	var rays []world.Ray
	for p, id := range voxels {
		if p[2] >= -6 {
			edits = append(edits, world.Edit{Shape: world.Cube(p, 1), Material: id})
			from := [3]float64{200*random.Float64() - 100, 200*random.Float64() - 100, 60 * random.Float64()}
			rays = append(rays, world.NewRay(from, [3]float64{p.Middle()[0] - from[0], p.Middle()[1] - from[1], p.Middle()[2] - from[2]}))
		}
	}
	view := world.NewView(built(table, edits...))
	for i, got := range must(r.Cast(rays)) {
		if want, _ := view.Cast(rays[i], 1000); got.Cell != want.Cell || got.Material != want.Material {
			r.Fatalf("the ray %v meets %v, want %v", rays[i], got.Hit, want)
		}
	}
}

func TestTheWindIsAFunctionOfTheClockAndTheWorld(t *testing.T) {
	r, s := newRig(t, render.Options{}), windy(meadow())
	s.Width, s.Height, s.Blow = 64, 64, 5
	first := r.still(s, 1)
	differs := func(s render.Scene) bool { return !slices.Equal(first, r.still(s, 1)) }
	later, edited, stilled := s, s, s
	later.Blow = 5.5
	edited.World = fill(s.World, world.Pos{0, -1, 10}, world.Pos{1, 0, 11}, meadowRock) // from the next chunk, it pins the reed
	grass := s.World.Materials[meadowGrass]
	grass.Sway = world.NoSway
	stilled.World = s.World.WithMaterials(s.World.Materials.With(meadowGrass, grass))
	for name, other := range map[string]render.Scene{"a later time": later, "an edit": edited, "still grass": stilled, "no wind": set(s, "weather.wind=0")} {
		if !differs(other) {
			t.Errorf("%s changes nothing", name)
		}
		if fresh := newRig(t, render.Options{}); !slices.Equal(must(r.Radiance()), fresh.still(other, 1)) {
			t.Errorf("the picture with %s depends on the one before", name)
		}
		if differs(s) {
			t.Errorf("the picture is another after %s", name)
		}
	}
	if r.Reset(); differs(s) {
		t.Error("the picture is another after a reset")
	}
	off := r.still(set(s, "wind.sway=0"), 1)
	if m := r.Metrics(); m.Sway.Bytes != 0 || !slices.Equal(off, r.still(set(s, "weather.wind=0"), 1)) || !slices.Equal(off, r.still(set(s, "wind.sway=0.01"), 1)) {
		t.Errorf("no wind is not the same as none drawn, or that holds %d bytes", m.Sway.Bytes)
	}
}

func TestClothIsStillIndoors(t *testing.T) {
	r, w := newRig(t, render.Options{}), fill(meadow(), world.Pos{-150, -150, 90}, world.Pos{150, 150, 91}, meadowRock)
	view, moved := world.NewView(w), map[world.MaterialID]int{}
	for p, id := range r.drawn(windy(w), meadowBox) {
		if view.At(p) != id {
			moved[id]++
		}
	}
	if moved[meadowCloth] > 0 || moved[meadowLeaves] == 0 {
		t.Errorf("under a roof, the voxels that move are %v", moved)
	}
}

func TestTheReachShrinksToFitTheMemory(t *testing.T) {
	r := newRig(t, render.Options{BudgetBytes: 1 << 20})
	r.still(windy(fill(meadow(), world.Pos{-120, -190, -60}, world.Pos{-70, -140, -10}, meadowLeaves)), 1)
	if m := r.Metrics(); m.Sway.Reach >= 800 || m.Sway.Chunks == 0 || m.Sway.Bytes > m.BudgetBytes*4/10 {
		t.Errorf("the wind has %+v of %d bytes", m.Sway, m.BudgetBytes)
	}
}

// Where up is X, east is -Z.
func TestOnAGlobeAStalkLeansAlongTheGround(t *testing.T) {
	w := worldtest.OnBall(worldtest.Ball{Radius: 300})
	table, reed, _ := w.Materials.Append(world.Plain("Reed", 90, 150, 60))
	s := windy(fill(w.WithMaterials(table), world.Pos{298, 0, 0}, world.Pos{326, 1, 1}, reed), "weather.wind=20", "weather.wind_from=270")
	s.Camera.Eye, s.Camera.Target, s.Camera.FOV = [3]float64{360, 10, 10}, [3]float64{300, 0, 0}, 20
	r, east := newRig(t, render.Options{}), 0.0
	for s.Blow = 1; s.Blow <= 4; s.Blow++ {
		tip := r.drawn(s, world.Box{Min: world.Pos{325, -6, -6}, Max: world.Pos{332, 7, 7}})
		for p := range tip {
			if east -= float64(p[2]) / float64(4*len(tip)); p[0] != 325 {
				t.Errorf("its tip has risen to %v", p)
			}
		}
	}
	if east < 2 {
		t.Errorf("in a gale from the west, its tip is %.1f voxels to the east", east)
	}
}
