package chart

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// View returns a flat and endless world that has, in each cell, the voxel of another at that cell's middle. It follows no later edit.
func (c Chart) View(v world.View) world.View {
	if !c.Round() {
		return v
	}
	flat := v.World.WithLayers(nil).Push(world.Layer{Name: "Chart", Generator: &resampler{c, v}})
	flat.Home = world.Cube(world.Pos{2: int32(c.radius - c.globe.Radius)}, 1)
	return world.NewView(flat)
}

type resampler struct {
	Chart
	source world.View
}

func (r *resampler) Spec() world.GeneratorSpec { return world.GeneratorSpec{Name: "chart", Version: 1} }

func (r *resampler) Untouched(world.ChunkKey) bool { return false }

// A reader keeps the few chunks of one level that lie under one of a chart's.
type reader struct {
	source world.View
	level  int
	recent [64]struct { // by the low bits of a chunk's place
		at    world.Pos
		chunk *world.Chunk
		read  bool
	}
}

// brickAt takes a cell of the reader's level.
func (r *reader) brickAt(x, y, z int32) *world.Brick {
	cx, cy, cz := x>>world.ChunkShift, y>>world.ChunkShift, z>>world.ChunkShift
	slot := &r.recent[cx&3|cy&3<<2|cz&3<<4]
	if !slot.read || slot.at[0] != cx || slot.at[1] != cy || slot.at[2] != cz {
		slot.at, slot.read = world.Pos{cx, cy, cz}, true
		slot.chunk = r.source.Chunk(world.ChunkKey{Level: r.level, Pos: slot.at})
	}
	if slot.chunk == nil {
		return nil
	}
	return slot.chunk.Brick(world.BrickIndex(world.Pos{x, y, z}))
}

// uniform returns the one material of all the bricks from one cell to another, if they have one.
func (r *reader) uniform(low, high world.Pos) (id world.MaterialID, same bool) {
	const step = world.BrickSize
	for z := low[2] &^ (step - 1); z <= high[2]; z += step {
		for y := low[1] &^ (step - 1); y <= high[1]; y += step {
			for x := low[0] &^ (step - 1); x <= high[0]; x += step {
				own, plain := r.brickAt(x, y, z).Uniform()
				if !plain || same && own != id {
					return id, false
				}
				id, same = own, true
			}
		}
	}
	return id, same
}

func (r *resampler) Generate(key world.ChunkKey) world.Patch {
	const last = world.BrickSize - 1
	width, corner := float64(int(1)<<key.Level), key.Corner()
	middle := func(axis int, cell int) float64 { return float64(corner[axis]) + (float64(cell)+0.5)*width }
	var ups [world.ChunkSize][world.ChunkSize]mgl64.Vec3
	var radii [world.ChunkSize]float64
	for y := range ups {
		radii[y] = mgl64.Clamp(r.globe.Radius+middle(2, y), 0, world.Limit)
		for x := range ups[y] {
			ups[y][x] = r.up(middle(0, x), middle(1, y))
		}
	}
	centre, shift := r.globe.Centre, uint(key.Level)
	under := func(x, y, z int32) (int32, int32, int32) {
		up, radius := &ups[y][x], radii[z]
		return int32(math.Floor(centre[0]+up[0]*radius)) >> shift, int32(math.Floor(centre[1]+up[1]*radius)) >> shift, int32(math.Floor(centre[2]+up[2]*radius)) >> shift
	}
	from := reader{source: r.source, level: key.Level}
	var made world.Builder
	var voxels [world.BrickVoxels]world.MaterialID
	for i := range world.ChunkBricks {
		first := world.BrickCorner(i)
		low, high := world.Everywhere.Max, world.Everywhere.Min
		for o := range int32(8) {
			x, y, z := under(first[0]+o&1*last, first[1]+o>>1&1*last, first[2]+o>>2*last)
			low, high = world.Pos{min(low[0], x-1), min(low[1], y-1), min(low[2], z-1)}, world.Pos{max(high[0], x+1), max(high[1], y+1), max(high[2], z+1)}
		}
		// Far up, or on a globe that is small for the level, a brick is spread over too many to look at.
		if high[0]-low[0]+high[1]-low[1]+high[2]-low[2] < 16*world.BrickSize {
			if id, same := from.uniform(low, high); same {
				made.Set(i, world.UniformBrick(id))
				continue
			}
		}
		for n := range int32(len(voxels)) {
			x, y, z := under(first[0]+n&last, first[1]+n>>world.BrickShift&last, first[2]+n>>(2*world.BrickShift))
			voxels[n] = from.brickAt(x, y, z).At(world.Pos{x, y, z})
		}
		made.Set(i, world.NewBrick(&voxels))
	}
	return world.Patch{Solid: made.Chunk()}
}

// A Viewer keeps the last view that it gave, for a tool that asks in every frame. The zero Viewer is ready.
type Viewer struct {
	chart  Chart
	source world.View
	view   world.View
}

// View is [Chart.View].
func (k *Viewer) View(c Chart, v world.View) world.View {
	if c != k.chart || v != k.source {
		*k = Viewer{c, v, c.View(v)}
	}
	return k.view
}
