// Package reach tells where a person can go, and holds the rules by which one moves.
//
// [LevelOf] gathers what a body meets in a document. [Level.Explore] finds all that it gets to from a spawn, as doors open
// to the keys that it finds, and [Level.Survey] classes every floor by that. [Level.Route] finds the way between two places.
// Walk mode makes the moves of a [Ground], which are the ones that the searches try, so the two cannot disagree.
//
// A route is A* over steps and straight jumps, which falls back on all flights only when those run out. So its cost follows the way,
// and that of a survey follows the floor's area. `go test ./tools/walker -run Agree -levels 1000` holds walk mode to the searches in many random levels.
//
// # Rules
//
// A body is an upright box on whole voxels, and a place is that box's lowest corner. It fits where it holds nothing that
// [world.Material.Collides] and no shut door. One that can crouch ducks by itself. It rests where something solid is under it,
// where it holds part of a ladder, and where it swims. The plane Z = 0 is no floor.
//
// From rest it may rise by up to a step, shift one voxel along X or Y, and drop until it rests. A ladder or deep water
// also lets it go up and down. A body that jumps steers while it is in the air, as [Flight] describes; any other falls straight down.
// It does not survive a fall of over its safe height, or deep water unless it swims.
//
// Feet are at a voxel when the box rests over any part of that voxel's column, with its underside up to a step above the
// voxel and nothing solid between. So the width may be even, the voxel may touch a wall, and the ground may be rough.
// A voxel in mid-air is first lowered by up to a step. If there is still no floor, a start falls, and a goal is not reached.
//
// A region bounds the places of rest: some of the box's lowest layer stays within it.
package reach

import (
	"context"

	"karst/scene"
	"karst/world"
)

// Person is the default body without its jump, which is that of a file that has no body of its own.
var Person = func() scene.Body {
	b := scene.DefaultBody
	b.Jump = 0
	return b
}()

// Reachable is [Level.Route] between two voxels, for a world that has no objects.
func Reachable(ctx context.Context, v world.View, b scene.Body, from, to world.Pos, region world.Box) (Answer, error) {
	return NewLevel(v, b, scene.Gameplay{}).Route(ctx, Question{From: AtFeet(from), To: AtFeet(to), Region: region})
}

// Survey is [Level.Survey] for a world that has no objects.
func Survey(ctx context.Context, v world.View, b scene.Body, spawn world.Pos, region world.Box, progress func(done float64)) (*Report, error) {
	return NewLevel(v, b, scene.Gameplay{}).Survey(ctx, spawn, region, progress)
}

// corners returns where the box's corner may be while its feet are in a region.
func corners(b scene.Body, region world.Box) world.Box {
	region.Min = region.Min.Sub(world.Pos{int32(b.Width - 1), int32(b.Width - 1), 0})
	return region
}

func above(p world.Pos, n int32) world.Pos { return world.Pos{p[0], p[1], p[2] + n} }

func abs(n int32) int32 { return max(n, -n) }

// across returns the voxels between two places along X and Y.
func across(p, q world.Pos) int { return int(abs(p[0]-q[0])) + int(abs(p[1]-q[1])) }
