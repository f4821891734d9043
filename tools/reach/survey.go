package reach

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"karst/internal/crash"
	"karst/internal/parallel"
	"karst/scene"
	"karst/world"
)

// A Class is what a survey says of a floor: a voxel that collides, under one that does not.
type Class uint8

// The classes. Their numbers are the material ids in [Report.Floors].
const (
	Walkable  Class = iota + 1 // the body can get there from the spawn, and back
	TooLow                     // air joins it to the spawn, but it is too low or too narrow to stand on
	TooSteep                   // there is room and air joins it, but a ledge, a gap or a squeeze is in the way
	Sealed                     // no air joins it to the spawn
	OneWay                     // the body can get there, but not back
	Undecided                  // its air and the spawn's both leave the region, and may join beyond it
	Trapped                    // the body can get there, but neither back nor on to an exit; in a level with no exit that is [OneWay]
	Locked                     // it could get there, but for a door that stays shut
	TooDeep                    // it is under water that is too deep for a body that does not swim

	classCount = iota + 1
)

// Classes lists the classes in the order of a legend. [Undecided] is not among them, as it is like what lies outside the region.
var Classes = []Class{Walkable, OneWay, Trapped, Locked, TooDeep, TooLow, TooSteep, Sealed}

// String returns the class's title in a legend.
func (c Class) String() string {
	return [...]string{
		"No floor", "Reachable", "Too low or narrow", "Too steep or cut off", "Sealed off", "No way back", "May join outside the survey",
		"No way out", "Behind a locked door", "Deep water",
	}[c]
}

// A Tally is how much floor has one class.
type Tally struct {
	Voxels       int64
	SquareMetres float64
	Bounds       world.Box
}

// A Report is the result of a [Survey].
type Report struct {
	Region  world.Box    // what was surveyed
	Bounded bool         // the body walked to the region's edge, so a way round may lie outside
	Shut    []scene.Door // the doors with keys that the body never gets to with all of them
	// Floors has each floor's [Class] as a material id in its Solid grid. So has the top of deep water, which is not in the tally.
	Floors world.Sculpt
	Tally  [classCount]Tally

	Islands     []Island    // the largest 200, largest first
	IslandCount int         // of all, listed or not
	AllIslands  world.Shape // all, listed or not; never nil
}

// ClassAt returns the class of a solid voxel, or 0 if it is no floor of the region.
func (r *Report) ClassAt(floor world.Pos) Class {
	return Class(r.Floors.Patch(world.ChunkAt(floor, 0)).Solid.At(floor))
}

// maxSurveyChunks bounds a survey's region: about 2,000 x 2,000 x 500 voxels.
const maxSurveyChunks = 10_000

func chunksIn(region world.Box) float64 {
	size := region.Coarsen(world.ChunkShift).Size()
	return float64(size[0]) * float64(size[1]) * float64(size[2])
}

// surveyRegion returns a survey's default region.
func (l *Level) surveyRegion(spawn world.Pos) world.Box {
	if all := l.Whole().Union(world.Cube(spawn, 1)); !l.View.World.Endless() && chunksIn(all) <= maxSurveyChunks {
		return all
	}
	if all := l.withEntities(RegionAbout(spawn, 1024)); chunksIn(all) <= maxSurveyChunks {
		return l.withEdits(all)
	}
	return l.withEdits(RegionAbout(spawn, 1024))
}

// withEdits grows a region to hold all that has been dug, built or painted, if a survey's limit leaves room.
// A passage that left the region would make all that it leads to seem cut off.
func (l *Level) withEdits(region world.Box) world.Box {
	if edited := l.View.World.Edited(); !edited.Empty() {
		if all := region.Union(edited.Grow(edge / 2)); chunksIn(all) <= maxSurveyChunks {
			return all
		}
	}
	return region
}

// RegionAbout returns a region so many voxels along X and Y and 384 high, centred
// on the chunks' corner that is nearest to the spawn.
func RegionAbout(spawn world.Pos, width int32) world.Box {
	middle, half := keyOf(spawn.Offset(edge/2)).Shl(world.ChunkShift), world.Pos{width / 2, width / 2, 192}
	return world.Box{Min: middle.Sub(half), Max: middle.Add(half)}
}

// Survey classifies every floor whose air is in a region, for a body with its
// feet at the air voxel spawn, and finds the floating islands. A floor is
// [Walkable], [OneWay] or [Trapped] just when [Level.Route] says yes to the air above it.
//
// An empty region is all of a bounded world that is within the limit of 10,000 chunks, and
// otherwise 1,024 x 1,024 x 384 voxels about the spawn, with the keys, doors, exits and edits if they fit. It takes seconds and uses every core.
// progress, which may be nil, is called with 0 to 1 from any goroutine, one call
// at a time. An error, such as that of a spawn in rock, is fit to show the user.
// On a globe only the region's width counts: it lies level, about the spawn.
func (l *Level) Survey(ctx context.Context, spawn world.Pos, region world.Box, progress func(done float64)) (*Report, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	if l.View.World.Globe().Round() {
		return l.surveyOver(ctx, spawn, region, progress)
	}
	if region.Empty() {
		region = l.surveyRegion(spawn)
	}
	if region = region.Intersect(world.Everywhere); chunksIn(region) > maxSurveyChunks {
		return nil, fmt.Errorf("the region %v is over %d chunks, which is the limit of a survey; choose a smaller one", region, maxSurveyChunks)
	}
	g, starts, err := l.atSpawn(ctx, spawn, region, math.MaxInt) // the region is the bound
	if err != nil {
		return nil, err
	}
	s, v := &survey{Level: l, ctx: ctx, report: Report{Region: region}, progress: progress}, l.View
	s.eachTile(region, 0, 0.5, func(key world.Pos) { s.rock.tile(key) })
	s.eachTile(region, 0.5, 0.6, func(key world.Pos) {
		if s.walled.tile(key) != full {
			s.deep.tile(key)
		}
	})

	var floods sync.WaitGroup
	s.breathable = newFlood(s.air, region)
	s.breathable.seed(spawn)
	s.doubtful = newFlood(s.air, region)
	crash.GoIn(&floods, func() {
		s.breathable.run(ctx, nil)
		if l.cuts(region) {
			s.floodFromSides(region)
		}
	})
	if !l.Chart.Round() {
		crash.GoIn(&floods, func() { s.findIslands(v.World) })
	}
	s.found = g.exploration(spawn, starts, region)
	floods.Wait()

	s.rooms = newField(s.room)
	s.eachTile(region.Moved(world.Pos{0, 0, -1}), 0.85, 1, s.classify)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	report := s.report // a copy, so that the tiles can be freed
	report.Bounded, report.Shut = s.found.Bounded, s.found.Shut
	for i := range report.Tally {
		report.Tally[i].SquareMetres = float64(report.Tally[i].Voxels) * v.World.VoxelMetres * v.World.VoxelMetres
	}
	return &report, nil
}

type survey struct {
	*Level
	ctx        context.Context
	found      *Exploration
	breathable *flood
	doubtful   *flood // other air, which may join that beyond the region
	rooms      *field
	progress   func(float64)

	mu     sync.Mutex
	report Report
}

// eachTile visits a box's tiles on all cores, while progress goes from one share to another.
func (s *survey) eachTile(box world.Box, from, to float64, visit func(key world.Pos)) {
	keys := slices.Collect(box.Coarsen(world.ChunkShift).Positions)
	parallel.Each(s.ctx, len(keys), func(done float64) { s.progress(from + (to-from)*done) }, func(i int) { visit(keys[i]) })
}

// floodFromSides fills the air that leaves the region, provided that the spawn's does too and so may meet it.
func (s *survey) floodFromSides(region world.Box) {
	others, spawnsLeaves := newFlood(s.air, region), false
	for face := range faces {
		side, axis := region, face/2
		if face%2 == 0 {
			side.Min[axis] = side.Max[axis] - 1
		} else {
			side.Max[axis] = side.Min[axis] + 1
		}
		for key := range side.Coarsen(world.ChunkShift).Positions {
			if s.ctx.Err() != nil {
				return
			}
			spawns, pool := s.breathable.tile(key), others.pool(key)
			for column, heights := range s.air(key).within(key, side) {
				spawnsLeaves = spawnsLeaves || heights&spawns[column] != 0
				others.pour(pool, column, heights&^spawns[column])
			}
		}
	}
	if spawnsLeaves {
		others.run(s.ctx, nil)
		s.doubtful = others
	}
}
