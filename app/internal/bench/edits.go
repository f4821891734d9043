package bench

import (
	"math/rand/v2"
	"runtime"
	"time"

	"karst/exchange"
	"karst/scene"
	"karst/world"
)

func randomIn(r *rand.Rand, edge int32) world.Pos {
	return world.Pos{r.Int32N(edge), r.Int32N(edge), r.Int32N(edge)}
}

// Edits measures carving, and whether its cost grows with the edits before it.
func (r *Rig) Edits() error {
	r.carves()
	return r.digs()
}

func (r *Rig) carves() {
	const rounds = 21
	w := world.New().Push(world.Layer{})
	w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 256), Material: 1})
	random, spheres := rand.New(rand.NewPCG(1, 1)), make([]world.Sphere, 100)
	for i := range spheres {
		spheres[i] = world.Sphere{Centre: randomIn(random, 240).Offset(8), Radius: 8}
	}
	ways := []func(*world.World, world.Sphere) *world.World{
		func(w *world.World, s world.Sphere) *world.World {
			return w.Apply(0, world.Edit{Op: world.Erase, Shape: s})
		},
		carveByVoxelEdits,
		carveByVoxelArray,
	}
	times := make([][]time.Duration, len(ways))
	for round := range rounds * len(ways) {
		way := round % len(ways)
		if way == 1 && round >= 3*len(ways) {
			continue // three rounds of the slowest are enough
		}
		times[way] = append(times[way], timed(func() {
			carved := w
			for _, s := range spheres {
				carved = ways[way](carved, s)
			}
		}))
	}
	fast := quantile(times[0], 0.5)
	r.time("carve.100", fast, "100 sphere carves of radius 8 in solid rock, each a step that could be undone")
	r.ratio("carve.against_voxel_edits", quantile(times[1], 0.5), fast, "a loop that erases each voxel through the same API")
	r.ratio("carve.against_voxel_array", quantile(times[2], 0.5), fast, "a loop over each brick unpacked to an array, copied once a carve")
}

func inSphere(s world.Sphere, p world.Pos) bool {
	d := p.Sub(s.Centre)
	return float64(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]) <= s.Radius*s.Radius
}

func carveByVoxelEdits(w *world.World, s world.Sphere) *world.World {
	for p := range s.Bounds().Positions {
		if inSphere(s, p) {
			w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Cube(p, 1)})
		}
	}
	return w
}

func carveByVoxelArray(w *world.World, s world.Sphere) *world.World {
	l := w.Layers[0]
	for chunk := range s.Bounds().Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: chunk}
		builder := l.Sculpt.Patch(key).Solid.Edit()
		for brick := range s.Bounds().Intersect(key.Box()).Coarsen(world.BrickShift).Positions {
			var voxels [world.BrickVoxels]world.MaterialID
			corner := brick.Shl(world.BrickShift)
			builder.Brick(world.BrickIndex(corner)).Unpack(&voxels)
			for i := range int32(len(voxels)) {
				if inSphere(s, corner.Add(world.Pos{i & 7, i >> 3 & 7, i >> 6})) {
					voxels[i] = world.Air
				}
			}
			builder.Set(world.BrickIndex(corner), world.NewBrick(&voxels))
		}
		l.Sculpt = l.Sculpt.With(chunk, world.Patch{Solid: builder.Chunk()})
	}
	return w.WithLayer(0, l)
}

// digs makes two sites of one density, of 100 digs and of 10,000, and digs on in each by turns.
func (r *Rig) digs() error {
	const radius, probes = 40, 400
	state, err := exchange.FromTemplate("rock", 1)
	if err != nil {
		return err
	}
	type site struct {
		digs  int
		edge  int32
		view  world.View
		times []time.Duration
	}
	random, sites := rand.New(rand.NewPCG(2, 2)), []*site{{digs: 100, edge: 500}, {digs: 10_000, edge: 2321}}
	dig := func(w *world.World, edge int32) (*world.World, world.Box) {
		s := world.Sphere{Centre: randomIn(random, edge), Radius: radius}
		return w.Apply(len(w.Layers)-1, world.Edit{Op: world.Erase, Shape: s}), s.Bounds()
	}
	finish := func(v world.View, box world.Box) {
		for key := range v.Keys(box, 0) {
			v.Chunk(key)
		}
	}
	for _, s := range sites {
		s.view = world.View{World: state.World(), Store: r.NewStore()}
		defer s.view.Store.Close()
		for range s.digs {
			var box world.Box
			s.view.World, box = dig(s.view.World, s.edge)
			if finish(s.view, box); r.Ctx.Err() != nil {
				return r.Ctx.Err()
			}
		}
	}
	runtime.GC()
	for i := range 2 * probes {
		s := sites[i%2]
		d := scene.New(s.view.World)
		// Each probe is the next dig, and is then undone, so the count stays what it was.
		s.times = append(s.times, timed(func() {
			h := scene.NewHistory("", d, 0)
			dug, box := dig(s.view.World, s.edge)
			h.Commit("", d.WithWorld(dug))
			finish(world.View{World: dug, Store: s.view.Store}, box)
		}))
	}
	r.time("dig.after_100", quantile(sites[0].times, 0.5), "one dig 8 m across, with its history step and finished chunks")
	r.ratio("dig.after_10000", quantile(sites[1].times, 0.5), quantile(sites[0].times, 0.5), "the same after 10,000 digs, against after 100")
	return nil
}

// Memory measures what a world's voxels take once every chunk of it is finished.
func (r *Rig) Memory(load Loader) error {
	before := liveHeap()
	state, err := load()
	if err != nil {
		return err
	}
	view := world.View{World: state.World(), Store: r.NewStore()}
	defer view.Store.Close()
	summary, err := view.Summarise(r.Ctx, view.World.Region())
	if err != nil {
		return err
	}
	held := liveHeap() - before
	runtime.KeepAlive(view)
	r.bytes("memory.world", held, "of Go heap, for the world and its finished chunks")
	r.Add(Figure{"memory.solid_voxels", float64(summary.Voxels) / 1e6, "million", "in it, or in its home region"})
	r.Add(Figure{"memory.per_voxel", float64(held) / float64(max(summary.Voxels, 1)), "bytes", "for each solid voxel"})
	return nil
}
