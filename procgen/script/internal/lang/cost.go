package lang

import (
	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
	"karst/tools/brush"
	"karst/world"
)

// What the functions charge, in units of a meter. BenchmarkWork shows the time that a unit takes in each.
const (
	itemCost      = 5      // reading an item of a list
	voxelCost     = 3      // a voxel on the line of a query
	cornerCost    = 150    // a point of a tube or an outline
	pieceCost     = 1000   // laying out a piece of the kit
	strokeCost    = 1000   // starting a brush or a flood, and each point of a brush
	readCost      = 10     // a chunk that a query reads
	generatedCost = 10_000 // a chunk of the project's generators, under an applied script
)

// maxFigureBytes is the most that the voxels of one model or brush may take.
const maxFigureBytes = 1 << 30

// charge counts work, and ends the call if the script must stop. A property has no thread, and does no work.
func (c *call) charge(work int) {
	if c.thread != nil {
		c.check(sandbox.MeterOf(c.thread).Charge(work))
	}
}

// figure measures voxels that have been made, and charges so much for each of their bytes.
func (c *call) figure(voxels world.Sculpt, byteCost int) plan.Figure {
	for chunk := range voxels.Chunks() {
		c.charge(plan.PatchBytes(voxels.Patch(world.ChunkKey{Pos: chunk})) * byteCost)
	}
	return plan.NewFigure(voxels)
}

// ranged reads a field whose range a shape will work out.
func (a argument) ranged() *field.Expr {
	e := a.field()
	if _, constant := e.Constant(); !constant {
		tape, err := field.Compile(e)
		a.check(err)
		a.charge(2 * tape.Len() * plan.CompileCost)
	}
	return e
}

// chunk reads a chunk of a view of the canvas.
func (c *call) chunk(view world.View, key world.ChunkKey) *world.Chunk {
	c.canvas.Trim()
	if w := c.canvas.beneath; w != nil && w.Generated() && !c.canvas.read[key] {
		const remembered = 2048 // about as many as the store holds
		if c.canvas.read == nil || len(c.canvas.read) == remembered {
			c.canvas.read = map[world.ChunkKey]bool{}
		}
		c.canvas.read[key] = true
		c.charge(generatedCost)
	}
	chunk := view.Chunk(key)
	c.check(c.canvas.Err())
	c.charge(readCost)
	return chunk
}

// chargeStroke charges for a brush from its size, before any of it is drawn.
func (c *call) chargeStroke(b brush.Brush, points []world.Pos) {
	length, box := b.Radius, world.Cube(points[0], 1)
	for i, p := range points[1:] {
		d := p.Sub(points[i])
		length, box = length+int(max(d[0], -d[0], d[1], -d[1], d[2], -d[2])), box.Union(world.Cube(p, 1))
	}
	// The bricks that its side passes through: a tenth of one for each voxel of length and of radius.
	bricks := length * (b.Radius + world.BrickSize) / 10
	size := box.Grow(int32(b.Radius)).Coarsen(world.BrickShift).Size()
	room := float64(size[0]) * float64(size[1]) * float64(size[2]) / 8 // a stroke that doubles back fills its box
	const brickBytes = 100
	if (b.Op == brush.Add || b.Op == brush.Erase) && min(float64(bricks), room)*brickBytes > maxFigureBytes {
		c.failf("%w: its voxels would take over %d MiB; use a tube, which is made only where it is seen", plan.ErrTooLarge, maxFigureBytes>>20)
	}
	brickCost := 40 + 12*min(b.Radius, 32)
	if b.Op.Builds() {
		brickCost = 40 + 8*b.Radius // each dab reads its whole ball
	}
	work := len(points)*strokeCost + bricks*brickCost
	if b.Op.OfCave() {
		work += caveWork(b, length)
	}
	if work > sandbox.MeterOf(c.thread).Left() && work > sandbox.Usual.Work/10 {
		c.failf("%w: a stroke %d voxels long would take more work than a script may do", plan.ErrTooLarge, length-b.Radius)
	}
	c.charge(work)
}
