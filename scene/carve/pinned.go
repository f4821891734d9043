package carve

import (
	"fmt"
	"math"
	"sync"

	"karst/scene/posed"
	"karst/scene/stamp"
	"karst/world"
)

// A pinned is a tunnel that keeps its walls. Its chunks are made when they are asked for, on any goroutine.
type pinned struct {
	home    world.Tunnel
	passage *passage   // of home
	by      *posed.Map // from home into the world
	reach   world.Box  // around all that it affects
	level   bool       // it is a chamber with a level floor
	floor   [2]int32   // the heights between which that has its hummocks

	atHome, inWorld sync.Map // of func() world.Patch, by chunk
}

func homeOf(t world.Tunnel) world.Tunnel {
	t.Points, t.Pin = t.Pin.Points, nil
	return t
}

func checkPin(t world.Tunnel) error {
	if scale := t.Pin.Pose.Scale; scale < stamp.MinScale || scale > stamp.MaxScale {
		return fmt.Errorf("the scale is %g, and must be from %g to %g while it keeps its walls", scale, stamp.MinScale, stamp.MaxScale)
	}
	return Check(homeOf(t))
}

func pinnedOf(t world.Tunnel) *pinned {
	p := &pinned{home: homeOf(t), by: posed.By(t.Pin.Pose).From(t.Pin.Origin)}
	p.passage = passageOf(p.home)
	for i := range p.passage.pieces {
		p.reach = p.reach.Union(p.pieceReach(i))
	}
	if first := p.home.Points[0]; len(p.home.Points) == 1 && !t.OnGlobe && p.passage.floor > 0 && stamp.Orientation(t.Pin.Pose)[2][2] == 1 {
		scale := t.Pin.Pose.Scale
		height := float64(t.Pin.Pose.At[2]) + scale*(first.At[2]-p.passage.floor*first.Radius-float64(t.Pin.Origin[2]))
		rise := hummocks.depth * t.Roughness
		p.level, p.floor = true, [2]int32{int32(math.Ceil(height - rise - 0.5)), int32(math.Floor(height+rise-0.5)) + 1}
	}
	return p
}

func (p *pinned) pieceReach(i int) world.Box {
	return p.by.Around(p.passage.bounds(&p.passage.pieces[i]).Grow(posed.Margin))
}

func (js jobs) markPinned(p *pinned) {
	for i := range p.passage.pieces {
		for at := range p.pieceReach(i).Grow(spareDepth).Coarsen(blockShift).Positions {
			j, n := js.at(at.Shl(blockShift))
			j.stale[n] = true
		}
	}
}

func once(made *sync.Map, chunk world.Pos, produce func() world.Patch) world.Patch {
	get, known := made.Load(chunk)
	if !known {
		get, _ = made.LoadOrStore(chunk, sync.OnceValue(produce))
	}
	return get.(func() world.Patch)()
}

func (p *pinned) homePatch(chunk world.Pos) world.Patch {
	return once(&p.atHome, chunk, func() world.Patch {
		j := job{chunk: chunk, near: []stretch{wholeOf(p.passage)}}
		for n := range j.stale {
			j.stale[n] = true
		}
		j.carve(world.Patch{})
		return j.patch
	})
}

func (p *pinned) patch(key world.ChunkKey) world.Patch {
	return once(&p.inWorld, key.Pos, func() world.Patch {
		var home world.Sculpt
		under := p.by.Under(key.Box().Intersect(p.reach).Grow(posed.Margin)).Grow(posed.Margin)
		for chunk := range under.Coarsen(world.ChunkShift).Positions {
			home = home.With(chunk, p.homePatch(chunk))
		}
		return p.by.Patch(home, key.Pos)
	})
}

func (c *cut) addPinned(p *pinned, corner world.Pos) {
	if !p.reach.Overlaps(world.Cube(corner, blockSize)) {
		return
	}
	patch, digs := p.patch(world.ChunkAt(corner, 0)), false
	for i := range c.air {
		index := world.BrickIndex(corner.Add(brickOffset(i)))
		air := patch.Carved.Brick(index).Solid()
		c.air[i].Or(air)
		c.paint[i], digs = c.paint[i].Under(patch.Painted.Brick(index)), digs || !air.Empty()
	}
	if digs {
		c.walls, c.tidy = c.walls+1, c.tidy || p.home.Tidy
	}
}

// spareDepth is how many voxels under its hummocks a floor is kept from the coats of others.
const spareDepth = MaxCoatDepth

// spareFloor keeps the passages that cross a chamber's floor from cutting or coating it, except where they go down through it.
// Their hummocks are those of wherever the chamber has been put, and would show as pits in its paint.
func (j *job) spareFloor(c *cut, p *pinned, corner world.Pos) {
	low, high := p.floor[0], p.floor[1]
	layer := world.Cube(corner, blockSize)
	layer.Min[2], layer.Max[2] = max(layer.Min[2], low-spareDepth), min(layer.Max[2], high)
	if !p.level || !layer.Overlaps(p.reach) || c.loose == (block{}) && c.paint == [8]*world.Brick{} {
		return
	}
	beneath := c
	if at := (world.Pos{corner[0], corner[1], (low - 1) &^ (blockSize - 1)}); at != corner {
		beneath = j.cutLoose(at)
	}
	above := p.patch(world.ChunkAt(world.Pos{corner[0], corner[1], high}, 0)).Carved
	var spared block
	for v := range layer.Positions {
		if above.At(world.Pos{v[0], v[1], high}) != world.Air && !beneath.loose.has(world.Pos{v[0], v[1], low - 1}) {
			spared[brickOf(v)].Set(v)
		}
	}
	for i := range spared {
		c.air[i].AndNot(&spared[i])
		c.paint[i] = c.paint[i].Without(&spared[i])
	}
}
