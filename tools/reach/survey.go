package reach

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"karst/internal/crash"
	"karst/internal/parallel"
	"karst/world"
)

// A Class is what a survey says of a floor: a solid voxel with air above it.
type Class uint8

// The classes. Their numbers are the material ids in [Report.Floors].
const (
	Walkable  Class = iota + 1 // the body can walk there from the spawn, and back
	TooLow                     // air joins it to the spawn, but it is too low or too narrow to stand on
	TooSteep                   // there is room and air joins it, but a ledge, a gap or a squeeze is in the way
	Sealed                     // no air joins it to the spawn
	OneWay                     // the body can walk there, but not back
	Undecided                  // its air and the spawn's both leave the region, and may join beyond it
)

// Classes lists the classes in the order of a legend. [Undecided] is not among them, as it is like what lies outside the region.
var Classes = []Class{Walkable, OneWay, TooLow, TooSteep, Sealed}

// String returns the class's title in a legend.
func (c Class) String() string {
	return [...]string{"No floor", "Reachable", "Too low or narrow", "Too steep or cut off", "Sealed off", "No way back", "May join outside the survey"}[c]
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
	Floors  world.Sculpt // its Solid grid has each floor's [Class] as a material id
	Tally   [Undecided + 1]Tally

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
func surveyRegion(w *world.World, spawn world.Pos) world.Box {
	if all := whole(w).Union(world.Cube(spawn, 1)); !w.Endless() && chunksIn(all) <= maxSurveyChunks {
		return all
	}
	return RegionAbout(spawn, 1024)
}

// RegionAbout returns a region so many voxels along X and Y and 384 high, centred
// on the chunks' corner that is nearest to the spawn.
func RegionAbout(spawn world.Pos, width int32) world.Box {
	middle, half := keyOf(spawn.Offset(edge/2)).Shl(world.ChunkShift), world.Pos{width / 2, width / 2, 192}
	return world.Box{Min: middle.Sub(half), Max: middle.Add(half)}
}

// Survey classifies every floor whose air is in a region, for a body with its
// feet at the air voxel spawn, and finds the floating islands. A floor is
// [Walkable] or [OneWay] just when [Reachable] says yes to the air above it.
//
// An empty region is all of a bounded world that is within the limit of 10,000 chunks, and
// otherwise 1,024 x 1,024 x 384 voxels about the spawn. It takes seconds and uses every core.
// progress, which may be nil, is called with 0 to 1 from any goroutine, one call
// at a time. An error, such as that of a spawn in rock, is fit to show the user.
func Survey(ctx context.Context, v world.View, b Body, spawn world.Pos, region world.Box, progress func(done float64)) (*Report, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	if region.Empty() {
		region = surveyRegion(v.World, spawn)
	}
	if region = region.Intersect(world.Everywhere); chunksIn(region) > maxSurveyChunks {
		return nil, fmt.Errorf("the region %v is over %d chunks, which is the limit of a survey; choose a smaller one", region, maxSurveyChunks)
	}
	if progress == nil {
		progress = func(float64) {}
	}
	s := &survey{walk: newWalk(ctx, newSpace(v, b), region), report: Report{Region: region}, progress: progress}
	s.budget = math.MaxInt // the region is the bound
	starts, reason := s.setDown("spawn", spawn, region)
	if reason != "" && ctx.Err() == nil {
		return nil, errors.New(reason)
	}
	s.eachTile(region, 0, 0.6, func(key world.Pos) { s.solid.tile(key) })
	s.eachTile(region, 0.6, 0.7, func(key world.Pos) { s.blocked.tile(key) })

	var floods sync.WaitGroup
	s.breathable = newFlood(s.air, region)
	s.breathable.seed(spawn)
	s.doubtful = newFlood(s.air, region)
	crash.GoIn(&floods, func() {
		s.breathable.run(ctx, nil)
		if cuts(region, v.World) {
			s.floodFromSides(region)
		}
	})
	crash.GoIn(&floods, func() { s.findIslands(v.World) })
	s.explore(starts)
	floods.Wait()

	s.rooms = newField(s.room)
	s.eachTile(region.Moved(world.Pos{0, 0, -1}), 0.85, 1, s.classify)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	report := s.report // a copy, so that the tiles can be freed
	report.Bounded = s.left && cuts(region, v.World)
	for i := range report.Tally {
		report.Tally[i].SquareMetres = float64(report.Tally[i].Voxels) * v.World.VoxelMetres * v.World.VoxelMetres
	}
	return &report, nil
}

type survey struct {
	*walk
	reached, returning set // places the body gets to, and those of them it gets back from
	breathable         *flood
	doubtful           *flood // other air, which may join that beyond the region
	rooms              *field
	progress           func(float64)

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

// explore finds the places reached and those with a way back. Any move but a drop
// of over a step can be made in reverse, so only those drops need a record.
func (s *survey) explore(starts []world.Pos) {
	dropsTo := map[world.Pos][]world.Pos{}
	s.spread(&s.reached, starts, func(next []world.Pos, p world.Pos) []world.Pos {
		next = s.moves(next, p)
		for _, q := range next {
			if p[2]-q[2] > int32(s.Step) {
				dropsTo[q] = append(dropsTo[q], p)
			}
		}
		return next
	})
	if len(dropsTo) == 0 {
		s.returning = s.reached
		return
	}
	s.spread(&s.returning, starts, func(next []world.Pos, p world.Pos) []world.Pos {
		next = slices.DeleteFunc(s.moves(next, p), func(q world.Pos) bool { return p[2]-q[2] > int32(s.Step) })
		return append(next, dropsTo[p]...)
	})
}

func (s *survey) spread(seen *set, starts []world.Pos, neighbours func(empty []world.Pos, p world.Pos) []world.Pos) {
	var stack []world.Pos
	for next := slices.Clone(starts); s.ctx.Err() == nil; {
		for _, p := range next {
			if seen.add(p) {
				stack = append(stack, p)
			}
		}
		if len(stack) == 0 {
			return
		}
		next, stack = neighbours(next[:0], stack[len(stack)-1]), stack[:len(stack)-1]
	}
}

// A tower is a tile and the one above it.
type tower [2]*tile

func towerAt(get func(world.Pos) *tile, key world.Pos) tower {
	return tower{get(key), get(above(key, 1))}
}

// under returns the voxels of a column that lie just under a bit of the tower.
func (t tower) under(column int) uint64 { return t[0][column]>>1 | t[1][column]<<(edge-1) }

// trodden returns a column's voxels that lie up to step voxels of air under a bit of the tower.
func (t tower) trodden(column int, solid tower, step int) uint64 {
	lo, hi := t[0][column], t[1][column]
	for ; step > 0 && lo|hi != 0; step-- {
		lo, hi = lo|(lo>>1|hi<<(edge-1))&^solid[0][column], hi|hi>>1&^solid[1][column]
	}
	return lo>>1 | hi<<(edge-1)
}

// classify adds one tile's floors to the report.
func (s *survey) classify(key world.Pos) {
	solid := towerAt(s.solid.tile, key)
	if solid[0] == none || solid == (tower{full, full}) {
		return
	}
	soles := func(places func(world.Pos) *tile) tower {
		return towerAt(func(key world.Pos) *tile { return widen(places, key, s.Width, -1) }, key)
	}
	inRegion, breathable := solid[0].within(key, s.report.Region.Moved(world.Pos{0, 0, -1})), towerAt(s.breathable.tile, key)
	reached, returning, roomy := soles(s.reached.tile), soles(s.returning.tile), soles(s.rooms.tile)
	doubtful := towerAt(s.doubtful.tile, key)
	var parts [world.ChunkBricks][]world.Part
	var tally [Undecided + 1]Tally
	for column, floors := range inRegion {
		if floors &^= solid.under(column); floors == 0 {
			continue
		}
		// Each floor takes the first class that applies.
		for _, rule := range [...]struct {
			class   Class
			heights uint64
		}{
			{Walkable, returning.trodden(column, solid, s.Step)}, {OneWay, reached.trodden(column, solid, s.Step)},
			{Undecided, doubtful.under(column)}, {Sealed, ^breathable.under(column)},
			{TooSteep, roomy.trodden(column, solid, s.Step)}, {TooLow, ones},
		} {
			for mine := floors & rule.heights; mine != 0; mine &= mine - 1 {
				p := above(footOf(key, column), int32(bits.TrailingZeros64(mine)))
				brick, t := &parts[world.BrickIndex(p)], &tally[rule.class]
				if *brick == nil {
					*brick = make([]world.Part, Undecided)
				}
				part := &(*brick)[rule.class-1]
				part.Material = world.MaterialID(rule.class)
				part.Mask.Set(p)
				t.Voxels, t.Bounds = t.Voxels+1, t.Bounds.Union(world.Cube(p, 1))
			}
			floors &^= rule.heights
		}
	}
	var chunk world.Builder
	for i := range parts {
		chunk.Set(i, world.BrickOf(parts[i]))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Floors = s.report.Floors.With(key, world.Patch{Solid: chunk.Chunk()})
	for class, t := range tally {
		total := &s.report.Tally[class]
		total.Voxels, total.Bounds = total.Voxels+t.Voxels, total.Bounds.Union(t.Bounds)
	}
}
