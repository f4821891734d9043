package chart

import (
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

// A reader keeps the chunks of one level that it has read.
type reader struct {
	source world.View
	key    world.ChunkKey
	chunk  *world.Chunk
	read   map[world.Pos]*world.Chunk
}

// chunkAt takes a cell of the reader's level.
func (r *reader) chunkAt(cell world.Pos) *world.Chunk {
	if at := cell.Shr(world.ChunkShift); at != r.key.Pos || len(r.read) == 0 {
		var known bool
		r.key.Pos = at
		if r.chunk, known = r.read[at]; !known {
			r.chunk = r.source.Chunk(r.key)
			r.read[at] = r.chunk
		}
	}
	return r.chunk
}

// uniform returns the one material of all the bricks that a box of cells touches, if they have one.
func (r *reader) uniform(cells world.Box) (id world.MaterialID, same bool) {
	for at := range cells.Coarsen(world.BrickShift).Positions {
		corner := at.Shl(world.BrickShift)
		own, plain := r.chunkAt(corner).Brick(world.BrickIndex(corner)).Uniform()
		if !plain || same && own != id {
			return id, false
		}
		id, same = own, true
	}
	return id, same
}

func (r *resampler) Generate(key world.ChunkKey) world.Patch {
	const last = world.BrickSize - 1
	width, corner := float64(int(1)<<key.Level), key.Corner()
	middle := func(axis int, cell int32) float64 { return float64(corner[axis]) + (float64(cell)+0.5)*width }
	var ups [world.ChunkSize][world.ChunkSize]mgl64.Vec3
	for y := range ups {
		for x := range ups[y] {
			ups[y][x] = r.up(middle(0, int32(x)), middle(1, int32(y)))
		}
	}
	sourceOf := func(p world.Pos) world.Pos {
		up, radius, centre := &ups[p[1]][p[0]], max(r.globe.Radius+middle(2, p[2]), 0), &r.globe.Centre
		return world.PosAt([3]float64{centre[0] + up[0]*radius, centre[1] + up[1]*radius, centre[2] + up[2]*radius}).Shr(key.Level)
	}
	from := reader{source: r.source, key: world.ChunkKey{Level: key.Level}, read: map[world.Pos]*world.Chunk{}}
	var made world.Builder
	var voxels [world.BrickVoxels]world.MaterialID
	for i := range world.ChunkBricks {
		first := world.BrickCorner(i)
		var under world.Box
		for o := range world.Cube(world.Pos{}, 2).Positions {
			under = under.Union(world.Cube(sourceOf(first.Add(world.Pos{o[0] * last, o[1] * last, o[2] * last})), 1))
		}
		if id, same := from.uniform(under.Grow(1)); same {
			made.Set(i, world.UniformBrick(id))
			continue
		}
		for n := range voxels {
			cell := sourceOf(first.Add(world.Pos{int32(n & last), int32(n >> world.BrickShift & last), int32(n >> (2 * world.BrickShift))}))
			voxels[n] = from.chunkAt(cell).At(cell)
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
