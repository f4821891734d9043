package lang

import (
	"go.starlark.net/starlark"

	"karst/procgen/internal/fixed"
	"karst/procgen/script/internal/plan"
	"karst/world"
)

var queries = []*function{
	def(`material_at(point)`,
		"Returns the material of a voxel, or `None` for air.",
		func(c *call) starlark.Value {
			p := c.arg("point").voxel()
			id := c.chunk(c.view(), world.ChunkAt(p, 0)).At(p)
			if id == world.Air {
				return starlark.None
			}
			return c.materialOf(id)
		}),
	def(`ground(x, y, top=1024, bottom=-1024)`,
		"Returns the height just over the highest solid voxel under `top`, or `None`.",
		func(c *call) starlark.Value {
			whole := func(name string) int32 { return int32(c.arg(name).coordinate().Floor()) }
			x, y, top, bottom := whole("x"), whole("y"), whole("top"), whole("bottom")
			if top <= bottom {
				c.failf("top must be above bottom")
			}
			if hit, ok := c.firstSolid(world.Pos{x, y, top - 1}, world.Pos{x, y, bottom}); ok {
				return starlark.MakeInt(int(hit[2]) + 1)
			}
			return starlark.None
		}),
	def(`first_solid(start, end)`,
		"Returns the first solid voxel on a line, or `None`.",
		func(c *call) starlark.Value {
			if hit, ok := c.firstSolid(c.arg("start").voxel(), c.arg("end").voxel()); ok {
				return position(hit)
			}
			return starlark.None
		}),
	def(`count(shape, only=None)`,
		"Counts the solid voxels in a shape, or `only` those of a material or a list of them.",
		func(c *call) starlark.Value {
			step, err := plan.Fill(c.arg("shape").shape(), plan.Plain(world.Mark))
			c.check(err)
			c.charge(plan.Cost(step))
			var region plan.Plan
			region.Add(step)
			view, only, total := c.view(), c.arg("only").materials(), 0
			var chunk *world.Chunk
			read := func(key world.ChunkKey) {
				if chunk = c.chunk(view, key); chunk != nil {
					c.charge(world.ChunkBricks)
				}
			}
			c.check(region.Each(plan.Pass{Meter: c.canvas.Meter, Read: read, Visit: func(_ world.ChunkKey, inside world.Patch) {
				for i, b := range plan.Only(chunk, only).Bricks {
					both := *b.Solid()
					both.And(inside.Solid.Brick(i).Solid())
					total += both.Count()
				}
			}}))
			return starlark.MakeInt(total)
		}),
}

// firstSolid goes from one voxel to another, both included, a voxel at a time along the longest axis.
func (c *call) firstSolid(start, end world.Pos) (world.Pos, bool) {
	d := end.Sub(start)
	steps := max(fixed.Abs(int(d[0])), fixed.Abs(int(d[1])), fixed.Abs(int(d[2])))
	if steps > maxSize {
		c.failf("it can look %d voxels at most", maxSize)
	}
	view, key := c.view(), world.ChunkKey{Level: -1}
	var chunk *world.Chunk
	for i := 0; i <= steps; i++ {
		p := start
		for axis := 0; axis < 3 && i > 0; axis++ {
			p[axis] += int32(fixed.FloorDiv(2*i*int(d[axis])+steps, 2*steps))
		}
		if next := world.ChunkAt(p, 0); next != key {
			key, chunk = next, c.chunk(view, next)
		}
		if chunk.At(p) != world.Air {
			c.charge(i * voxelCost)
			return p, true
		}
	}
	c.charge(steps * voxelCost)
	return end, false
}
