package water

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"karst/scene/carve"
	"karst/world"
)

var (
	seeds     = flag.Uint64("seeds", 4, "how many random worlds of each sort")
	firstSeed = flag.Uint64("seed", 50, "the first of them")
)

const stone, brickwork, fern, lake world.MaterialID = 1, 2, 3, 4

var materials = world.Materials{
	{}, world.Plain("Stone", 150, 140, 130), world.Plain("Brick", 150, 70, 50).With(world.Blocky), world.Plain("Fern", 50, 150, 50).With(world.Leaves),
	{Name: "Water", Transparency: 1, IOR: 1.33, Traits: world.Water},
}

func groundOf(edits ...world.Edit) *world.World {
	w := world.New().WithMaterials(materials).Push(world.Layer{})
	for _, e := range edits {
		w = w.Apply(0, e)
	}
	return w
}

func add(id world.MaterialID, s world.Shape) world.Edit { return world.Edit{Shape: s, Material: id} }
func dig(s world.Shape) world.Edit                      { return world.Edit{Op: world.Erase, Shape: s} }

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

func springAt(at world.Pos) Spring {
	return Spring{At: at, Flow: 60, Reach: 512, Rise: 200, Wears: true, Mist: true, Material: lake}
}

// solved returns a result, and the world with it.
func solved(t testing.TB, dry *world.World, all Sources) (Result, *world.World) {
	t.Helper()
	all.Bottom = dry.Region().Min[2] - 4
	r, err := Solve(t.Context(), world.NewView(dry), all, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r, dry.WithMaterials(r.Materials).Push(world.Layer{Sculpt: r.Voxels})
}

// A block is every voxel of a box.
type block struct {
	world.Box
	table  world.Materials
	voxels []world.MaterialID
}

func blockOf(w *world.World, b world.Box) *block {
	out, view := &block{Box: b, table: w.Materials}, world.NewView(w)
	key, chunk := world.ChunkKey{Level: -1}, (*world.Chunk)(nil)
	for p := range b.Positions {
		if at := world.ChunkAt(p, 0); at != key {
			key, chunk = at, view.Chunk(at)
		}
		out.voxels = append(out.voxels, chunk.At(p))
	}
	return out
}

func (b *block) index(p world.Pos) int {
	return int(p[0] - b.Min[0] + (b.Max[0]-b.Min[0])*(p[1]-b.Min[1]+(b.Max[1]-b.Min[1])*(p[2]-b.Min[2])))
}

func (b *block) at(p world.Pos) world.MaterialID {
	if !b.Contains(p) {
		return world.Air
	}
	return b.voxels[b.index(p)]
}

func (b *block) open(p world.Pos) bool {
	id := b.at(p)
	return id == world.Air || id == fern
}

func (b *block) water(p world.Pos) bool { return b.at(p) >= lake }

// lips returns for each open voxel the least height that water must reach to get from there out of the block. It knows
// nothing of springs: it lets a sea rise round the block, and notes when that gets to each voxel.
func (b *block) lips() []int32 {
	lips, inner := make([]int32, len(b.voxels)), b.Grow(-1)
	due := map[int32][]world.Pos{} // by the height at which the sea gets there
	for p := range b.Positions {
		if lips[b.index(p)] = math.MaxInt32; !inner.Contains(p) {
			lips[b.index(p)], due[p[2]] = p[2], append(due[p[2]], p)
		}
	}
	for sea := b.Min[2]; sea < b.Max[2]; sea++ {
		for flooded := due[sea]; len(flooded) > 0; flooded = flooded[1:] {
			for _, step := range world.Faces {
				p := flooded[0].Add(step)
				if !inner.Contains(p) || lips[b.index(p)] != math.MaxInt32 || !b.open(p) {
					continue
				}
				if lips[b.index(p)] = max(sea, p[2]); p[2] > sea {
					due[p[2]] = append(due[p[2]], p)
				} else {
					flooded = append(flooded, p)
				}
			}
		}
	}
	return lips
}

// checkHeld fails if any water hangs in the air, or shows a side that nothing holds.
func checkHeld(t *testing.T, wet *block, bottom int32) {
	t.Helper()
	for p := range wet.Grow(-1).Positions {
		if !wet.water(p) {
			continue
		}
		c := wet.table[wet.at(p)].Current
		if wet.open(under(p)) && (!c.Falling || p[2] > bottom) {
			t.Fatalf("the water at %v, with the current %+v, hangs in the air", p, c)
		}
		for _, step := range sides {
			if c == (world.Current{}) && wet.open(p.Add(step)) {
				t.Fatalf("the still water at %v has nothing beside it towards %v", p, step)
			}
		}
	}
}

// checkLips compares the pools with the lips of the dry ground.
func checkLips(t *testing.T, dry, wet *block, full bool) (pooled int) {
	t.Helper()
	lips := dry.lips()
	for p := range dry.Grow(-1).Positions {
		if !dry.open(p) || !wet.water(p) {
			continue
		}
		c, held := wet.table[wet.at(p)].Current, lips[dry.index(p)] > p[2]
		// Above a lip there is only a fall, or one voxel that runs over the ground.
		if !held && !c.Falling && (c.Speed == 0 || dry.open(under(p))) {
			t.Fatalf("the water at %v, with the current %+v, stands above a lip", p, c)
		}
		if held && c == (world.Current{}) {
			if pooled++; !full && dry.open(over(p)) && lips[dry.index(over(p))] > p[2]+1 && !wet.water(over(p)) {
				t.Fatalf("the pool at %v is not full: its lip is at %d", p, lips[dry.index(p)])
			}
		}
	}
	return pooled
}

// joined reports whether water leads from near one voxel to near another, by faces, edges or corners.
func joined(wet *block, from, to world.Pos) bool {
	const near = 8
	var queue []world.Pos
	met := map[world.Pos]bool{}
	visit := func(around world.Box) {
		for p := range around.Positions {
			if wet.water(p) && !met[p] {
				met[p], queue = true, append(queue, p)
			}
		}
	}
	for visit(world.Cube(from, 1).Grow(near)); len(queue) > 0; queue = queue[1:] {
		if world.Cube(to, 1).Grow(2).Contains(queue[0]) {
			return true
		}
		visit(world.Cube(queue[0], 1).Grow(1))
	}
	return false
}

// arena straddles the borders of chunks on every axis.
var arena = box(-36, -36, -30, 36, 36, 30)

func within(r *rand.Rand, b world.Box) (p world.Pos) {
	for axis := range p {
		p[axis] = b.Min[axis] + r.Int32N(b.Size()[axis])
	}
	return p
}

// randomCave has passages that climb and dive, so it has sumps, shafts and storeys. Some lead out.
func randomCave(r *rand.Rand, shift world.Pos) (w *world.World, springs []world.Pos) {
	edits := []world.Edit{add(stone, arena.Moved(shift))}
	at := world.Pos{0, 0, 18}
	for range 14 {
		to, radius := within(r, arena.Grow(3)), 2+5*r.Float64()
		for i := int32(0); i <= 24; i++ {
			step := to.Sub(at)
			edits = append(edits, dig(world.Sphere{Centre: at.Add(world.Pos{step[0] * i / 24, step[1] * i / 24, step[2] * i / 24}).Add(shift), Radius: radius + r.Float64()}))
		}
		if springs = append(springs, at.Add(shift)); arena.Grow(-4).Contains(to) {
			at = to
		}
	}
	return groundOf(edits...), springs
}

// randomHill has hollows, ledges, overhangs, walls and ferns.
func randomHill(r *rand.Rand, shift world.Pos) (w *world.World, springs []world.Pos) {
	edits := []world.Edit{add(stone, box(-36, -36, -30, 36, 36, -20).Moved(shift))}
	for range 60 {
		ball := world.Sphere{Centre: within(r, box(-24, -24, -24, 24, 24, 4)).Add(shift), Radius: 3 + 9*r.Float64()}
		edits = append(edits, []world.Edit{add(stone, ball), add(stone, ball), dig(ball)}[r.IntN(3)])
	}
	for range 8 {
		corner := within(r, box(-30, -30, -22, 16, 16, 0)).Add(shift)
		edits = append(edits, add([]world.MaterialID{brickwork, fern}[r.IntN(2)], world.Box{Min: corner, Max: corner.Add(within(r, box(1, 1, 1, 18, 18, 6)))}))
		springs = append(springs, within(r, box(-14, -14, 20, 14, 14, 26)).Add(shift))
	}
	return groundOf(edits...), springs
}

func TestWaterNeverStandsAboveALipOrHangsInTheAir(t *testing.T) {
	pooled := 0
	for seed := range 2 * *seeds {
		seed += *firstSeed
		r := rand.New(rand.NewPCG(seed, 22))
		dry, places := []func(*rand.Rand, world.Pos) (*world.World, []world.Pos){randomCave, randomHill}[seed%2](r, world.Pos{})
		var all Sources
		for _, at := range places[:1+seed/2%3] {
			s := springAt(at)
			s.Flow, s.Wears = 5+r.Int32N(300), seed/2%4 != 3
			all.Springs = append(all.Springs, s)
		}
		found, w := solved(t, dry, all)
		around, full := arena.Grow(8), false
		before, after := blockOf(dry, around), blockOf(w, around)
		t.Logf("seed %d: %+v", seed, found.Springs)
		for i, o := range found.Springs {
			if full = full || o.End == Full || o.End == Stops; o.End != Full && o.End != Buried && o.Length > 1 && !joined(after, all.Springs[i].At, o.At) {
				t.Fatalf("seed %d: no water leads from %v to %v", seed, all.Springs[i].At, o.At)
			}
		}
		checkHeld(t, after, dry.Region().Min[2]-4)
		pooled += checkLips(t, before, after, full)
		for p := range around.Positions {
			if id := before.at(p); after.at(p) != id && (id == brickwork || id == stone && !all.Springs[0].Wears) {
				t.Fatalf("seed %d: the voxel at %v, of material %d, is worn", seed, p, id)
			}
		}
	}
	if pooled < 1000*int(*seeds) {
		t.Errorf("only %d voxels were pooled, so the worlds test little", pooled)
	}
}

// withBed returns a ground with a river's bed cut into it.
func withBed(t testing.TB, w *world.World, bed carve.River) *world.World {
	cut, err := carve.RiversAgain(t.Context(), world.Sculpt{}, []carve.River{bed}, [][2]carve.River{{{}, bed}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w.Push(world.Layer{Sculpt: cut})
}

func TestARiverIsHeldOnAnyGround(t *testing.T) {
	for seed := range *seeds {
		seed += *firstSeed
		r := rand.New(rand.NewPCG(seed, 23))
		dry, _ := []func(*rand.Rand, world.Pos) (*world.World, []world.Pos){randomCave, randomHill}[seed%2](r, world.Pos{})
		bed := carve.River{Depth: 1 + r.Int32N(7), Banks: 2 + r.Int32N(6), Headroom: r.Int32N(10), Roughness: r.Float64(), Lining: world.MaterialID(seed / 2 % 2)}
		for i := range int32(4) {
			bed.Points = append(bed.Points, world.TunnelPoint{At: within(r, box(16*i-28, -16, -4-6*i, 16*i-20, 16, 8-6*i)).Point(), Radius: 3 + 5*r.Float64()})
		}
		dry = withBed(t, dry, bed)
		found, w := solved(t, dry, Sources{Rivers: []River{{Bed: bed, RunsOn: true, Onward: springAt(world.Pos{})}}})
		t.Logf("seed %d: %+v", seed, found.Rivers)
		checkHeld(t, blockOf(w, arena.Grow(24)), dry.Region().Min[2]-4)
	}
}
