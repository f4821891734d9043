// Package water finds the steady state of springs and rivers: their pools, streams and falls.
//
// It works in integers and takes its sources in an order of its own, so the result depends only on the
// ground and on the set of sources. Its cost follows the surface of the water, and not its volume or its reach.
// A river's curve is sampled in floating point, as a tunnel's is, and then rounded.
//
// The tests hold the water of random caves and hills to a plain twin, which finds the lip of every voxel by letting a sea rise
// round the world. No water may stand above its lip or hang in the air, and every pool must be full. -seeds 30 tries more worlds.
//
//	trace.go   the way of one spring, and the basins that it fills
//	sink.go    where water ends that has fallen into a closed cave
//	river.go   how far the water of a drawn river is held by its bed
//	course.go  the speed and the foam along a way
//	stream.go  the voxels on either side of it
package water

import (
	"cmp"
	"context"
	"slices"

	"karst/scene/carve"
	"karst/world"
)

// Version changes whenever the same ground and sources would give other water.
const Version = 1

// The limits of a spring.
const (
	MaxFlow  = 10_000 // litres a second
	MaxReach = 4096   // voxels
)

// A Spring is water that comes out at a place.
type Spring struct {
	At       world.Pos
	Flow     int32 // litres a second
	Reach    int32 // voxels from At, on the level and downwards, at which the water ends
	Rise     int32 // voxels above At that it may stand
	Wears    bool  // its stream lies in a bed that it has worn into natural rock, and not on top
	Mist     bool
	Material world.MaterialID // a still liquid
}

// A River is water in a bed that has been cut for it.
type River struct {
	Bed    carve.River
	RunsOn bool // from its last point it finds its own way, as it does from a dam or a breach
	// Onward is what it then is, but for At and Flow.
	Onward Spring
}

// Sources are all that a world's water comes from.
type Sources struct {
	Springs []Spring
	Rivers  []River
	// Bottom is the height at which water that has fallen off the world ends.
	Bottom int32
}

// An End is why water goes no further.
type End uint8

// The ends. Their numbers are stored in projects.
const (
	Joins      End = iota // it meets other water
	OutOfReach            // it has come to its spring's reach
	FallsOff              // there is nothing beneath it
	Full                  // it has no way out below its spring's rise
	Buried                // its spring is in rock
	TooMuch               // the world has more water than is worked out
	Stops                 // it sinks into the floor of a closed cave, or its river is not to run on
)

// An Outcome is what became of one source's water.
type Outcome struct {
	End    End
	At     world.Pos
	Length int32 // voxels that it runs and falls
	Pooled int64 // voxels that stand in the basins that it has filled
	// Leaves says that a river's water leaves its bed before the last point, at Left.
	Leaves bool
	Left   world.Pos
}

// A Mist is the spray at the foot of a fall.
type Mist struct {
	At          world.Pos
	Width, Drop int32 // of the fall, in voxels
}

// A Result is the water of some sources.
type Result struct {
	Voxels          world.Sculpt    // to lay over the ground
	Materials       world.Materials // the ground's, and the currents that those lacked
	Springs, Rivers []Outcome       // in the order of the sources
	Mists           []Mist          // the greatest first
	Read            []world.Pos     // the only chunks of the ground that all this depends on, in order
}

// A solver is the work of one [Solve].
type solver struct {
	*ground
	ctx        context.Context
	bottom     int32
	millimetre int64 // of a voxel's edge
	courses    []*course
	claimed    map[world.Pos]place // the air on and beside the ways so far
	reaches    map[world.Pos]*reach
	steps      int // cells that have been searched
}

// Solve returns the water that some sources make on a ground. progress may be nil.
func Solve(ctx context.Context, dry world.View, all Sources, progress func(done float64)) (Result, error) {
	s := &solver{
		ground: newGround(dry), ctx: ctx, bottom: all.Bottom, millimetre: max(int64(cmp.Or(dry.World.VoxelMetres, world.DefaultVoxelMetres)*1000+0.5), 1),
		claimed: map[world.Pos]place{}, reaches: map[world.Pos]*reach{},
	}
	r := Result{Springs: make([]Outcome, len(all.Springs)), Rivers: make([]Outcome, len(all.Rivers))}
	done := 0
	advance := func() {
		if done++; progress != nil {
			progress(float64(done) / float64(len(all.Springs)+len(all.Rivers)+1))
		}
	}
	for _, i := range inOrder(all.Rivers, compareRivers) {
		r.Rivers[i] = s.runRiver(all.Rivers[i])
		advance()
	}
	for _, i := range inOrder(all.Springs, compareSprings) {
		r.Springs[i] = s.trace(all.Springs[i], nil).Outcome
		advance()
	}
	r.Mists = s.lay()
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	var err error
	r.Voxels, r.Materials, err = s.sculpt()
	r.Read = s.read()
	return r, err
}

func inOrder[T any](all []T, compare func(a, b T) int) []int {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return compare(all[a], all[b]) })
	return order
}

// compareSprings puts first the spring that may stand highest, since a later one ends in the pools of an earlier one.
func compareSprings(a, b Spring) int {
	rank := func(s Spring) []int32 {
		return []int32{-s.At[2] - s.Rise, -s.Reach, -s.Flow, s.At[0], s.At[1], s.At[2], int32(s.Material), bit(s.Wears), bit(s.Mist)}
	}
	return slices.Compare(rank(a), rank(b))
}

// compareRivers puts the lowest mouth first, so that a tributary finds its river there.
func compareRivers(a, b River) int {
	rank := func(r River) []float64 {
		points := r.Bed.Points
		all := []float64{min(points[0].At[2], points[len(points)-1].At[2]), float64(r.Bed.Depth), float64(r.Bed.Banks), r.Bed.Roughness, float64(r.Bed.Seed), float64(bit(r.RunsOn))}
		for _, p := range points {
			all = append(all, p.At[0], p.At[1], p.At[2], p.Radius)
		}
		return all
	}
	return cmp.Or(slices.Compare(rank(a), rank(b)), compareSprings(a.Onward, b.Onward))
}

func bit(on bool) int32 {
	if on {
		return 1
	}
	return 0
}
