// Package reach tells where a person can walk.
//
// The editor calls [Survey] on a worker for the playability overlay: it tints
// from [Report.Floors], makes a legend from [Classes] and [Report.Tally], and
// erases [Report.Islands] by their shapes. [Reachable] answers for one place by
// the same rules, and [NearestStand] finds room to stand.
//
// # Rules
//
// A [Body] is an upright box on whole voxels. It stands where it holds only air
// and at least one solid voxel lies under it; the plane Z = 0 is no floor. In one
// move it rises by up to Step voxels through air, shifts one voxel along X or Y,
// and falls straight down until it stands. It never jumps, and no fall hurts.
//
// Feet are at an air voxel when the box stands over any part of that voxel's
// column, with its underside up to Step above the voxel and only air between. So
// the width may be even, the voxel may touch a wall, and the ground may be rough.
// A voxel in mid-air is first lowered by up to Step. If there is still no floor,
// a start falls, and a goal is not reached.
//
// A region bounds the feet: some of the box's lowest layer stays within it.
package reach

import (
	"fmt"

	"karst/world"
)

// A Body is the box that a person takes up, in voxels.
type Body struct {
	Height, Width int
	Step          int // the highest ledge it walks up
}

// Person is 1.8 m tall where a voxel is 10 cm.
var Person = Body{Height: 18, Width: 6, Step: 4}

// The largest body. Width and Step reach no farther than the next chunk.
const (
	MaxHeight = 512
	MaxWidth  = 64
	MaxStep   = 63
)

// Check says what is wrong with a body, if anything.
func (b Body) Check() error {
	switch {
	case b.Height < 1 || b.Height > MaxHeight:
		return fmt.Errorf("the body's height must be from 1 to %d voxels, not %d", MaxHeight, b.Height)
	case b.Width < 1 || b.Width > MaxWidth:
		return fmt.Errorf("the body's width must be from 1 to %d voxels, not %d", MaxWidth, b.Width)
	case b.Step < 0 || b.Step > MaxStep:
		return fmt.Errorf("the body's step must be from 0 to %d voxels, not %d", MaxStep, b.Step)
	}
	return nil
}

// Box returns the voxels the body fills when its lowest corner is at a place.
func (b Body) Box(corner world.Pos) world.Box {
	return world.Box{Min: corner, Max: corner.Add(world.Pos{int32(b.Width), int32(b.Width), int32(b.Height)})}
}

// Feet returns the middle voxel of the lowest layer of [Body.Box].
func (b Body) Feet(corner world.Pos) world.Pos {
	return corner.Add(world.Pos{int32(b.Width / 2), int32(b.Width / 2), 0})
}

// corners returns where the box's corner may be while its feet are in a region.
func (b Body) corners(region world.Box) world.Box {
	region.Min = region.Min.Sub(world.Pos{int32(b.Width - 1), int32(b.Width - 1), 0})
	return region
}

// whole returns a bounded world's voxels and the air that lies against them.
func whole(w *world.World) world.Box { return w.Region().Grow(1) }

// cuts reports whether there may be floors beyond a region.
func cuts(region world.Box, w *world.World) bool {
	return w.Endless() || region.Covers(whole(w)) != world.All
}

func above(p world.Pos, n int32) world.Pos { return world.Pos{p[0], p[1], p[2] + n} }

func abs(n int32) int32 { return max(n, -n) }
