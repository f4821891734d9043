package walker

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/crash"
	"karst/tools/chart"
	"karst/world"
)

// On a globe the body moves in a chart, where Z is up, and goes on to another before that one's lengths are much out.

// Facing returns a direction of the world as [Heading] and [Input] take it: with Z up where the body is.
func (w *Walker) Facing(direction mgl64.Vec3) mgl64.Vec3 {
	return w.ground.Chart.Direction(w.Eye(), direction)
}

// chartUnder moves to the chart about the ground under an eye, and returns the cell to look for that from.
func (w *Walker) chartUnder(g world.Globe, eye mgl64.Vec3) mgl64.Vec3 {
	const highest = 512 // voxels over the land: from any further, all the air between would have to be made
	clearance := g.Clearance(eye)
	c := chart.At(g, g.Above(g.Up(eye), min(clearance, 0)))
	w.ground = w.level.In(c).Ground(w.keys)
	return c.Local(g.Above(g.Up(eye), min(clearance, highest)))
}

// rechart moves a body at rest to the chart about it, if it has strayed from its own and has room in that. It returns a move as it then is.
func (w *Walker) rechart(move mgl64.Vec2) mgl64.Vec2 {
	const retry = 8 // voxels further on
	old, b := w.ground.Chart, w.ground.Body
	soles := mgl64.Vec3{float64(b.Width) / 2, float64(b.Width) / 2, 0}
	here := soles.Add(w.corner.Point()).Add(w.offset)
	if w.flying || old.Suits(here) || world.Cube(w.triedAt, 1).Grow(retry).Contains(w.corner) {
		return move
	}
	w.triedAt = w.corner
	place := old.World(here)
	c := chart.At(w.level.View.World.Globe(), place)
	ground, exact := w.level.In(c).Ground(w.keys), c.Local(place).Sub(soles)
	corner := world.PosAt(exact.Add(mgl64.Vec3{0.5, 0.5, 0.5}))
	offset := exact.Sub(corner.Point())
	for rise := 0; rise < min(b.Step, 2) && !ground.Fits(corner); rise++ {
		corner = raised(corner, 1)
	}
	if !ground.Fits(corner) {
		return move
	}
	corner, rests := ground.Settle(corner)
	if !rests || ground.Drowns(corner) {
		return move
	}
	turn := c.Axes(place).Transpose().Mul3(old.Axes(place))
	w.ground, w.corner, w.offset, w.triedAt = ground, corner, offset, world.Pos{2: math.MinInt32 / 2}
	w.eye, w.oldEye, w.velocity = c.Local(old.World(w.eye)), c.Local(old.World(w.oldEye)), turn.Mul3x1(w.velocity)
	if math.Abs(w.velocity[2]) < 1e-6 {
		w.velocity[2] = 0
	}
	w.lag = w.lag.Add(w.eye.Sub(w.eyeNow()))
	return turn.Mul3x1(move.Vec3(0)).Vec2()
}

// A readAhead is the last block of a chart's chunks that another goroutine was given to make.
type readAhead struct {
	view world.View
	keys world.Box
	done chan struct{} // is closed once they are made
}

// readAhead has the chunks that a moving body will soon need made while it walks, since several of a chart's take longer than a frame.
func (w *Walker) readAhead() {
	const margin = world.ChunkSize / 2 // voxels: about half a second's run
	if !w.ground.Chart.Round() || w.Resting() {
		return
	}
	// The places of one chunk depend on the voxels of the next along each axis.
	view, keys := w.ground.View, world.Cube(w.corner, 1).Grow(margin).Coarsen(world.ChunkShift)
	keys.Max = keys.Max.Offset(1)
	if view == w.ahead.view && keys == w.ahead.keys {
		return
	}
	if w.ahead.done != nil {
		select {
		case <-w.ahead.done:
		default:
			return
		}
	}
	done := make(chan struct{})
	w.ahead = readAhead{view, keys, done}
	crash.Go(func() {
		defer close(done)
		for at := range keys.Positions {
			view.Chunk(world.ChunkKey{Pos: at})
		}
	})
}
