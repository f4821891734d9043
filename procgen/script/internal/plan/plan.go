// Package plan is what a script leaves behind: a list of steps that make any
// chunk on demand. No Starlark runs here.
//
// A step's shape and coat are one formula. It is bounded over a whole chunk, which is halved until a part is of one material or
// 4 voxels wide, and each half drops from the formula what cannot matter there. So cost follows the surfaces between materials.
// The result is the same on every machine, except that a stamp with a free turn may round a rare voxel the other way.
package plan

import (
	"errors"
	"slices"
	"sync"

	"karst/procgen/script/internal/field"
	"karst/world"
)

// A Step changes the chunks within its bounds. It is safe for concurrent use.
type Step interface {
	Bounds() world.Box
	// weight is about the most work that a word of a chunk may take.
	weight() int
	// misses reports that the step does nothing to a chunk or any finer one in it. False is always safe.
	misses(w *worker, key world.ChunkKey) bool
	apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch
}

// CompileCost is the units of a meter that it takes to compile an instruction.
const CompileCost = 60

// Cost returns the units of a meter that it took to make a step.
func Cost(s Step) int {
	if compiled, ok := s.(interface{ instructions() int }); ok {
		return compiled.instructions() * CompileCost
	}
	return 0
}

// A worker is the memory for making one chunk.
type worker struct {
	field.Reader
	limit    int // of Work; past it, steps give up
	narrowed [world.ChunkShift + 1]field.Tape
	parts    [world.ChunkBricks][]world.Part
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func hire(limit int) *worker {
	w := workers.Get().(*worker)
	w.Work, w.Wide, w.limit = 0, 0, limit
	return w
}

const unlimited = 1 << 62

// fan is how many steps, or groups of them, share a box in the index.
const fan = 16

// A Plan is steps in order. Reading it is safe for concurrent use, between calls of Add.
type Plan struct {
	steps []Step
	// boxes[0] has each step's bounds, and each further list a box around every fan of the one before.
	boxes  [5][]world.Box
	bounds world.Box
}

// Add appends a step.
func (p *Plan) Add(s Step) {
	box := s.Bounds()
	if box.Empty() {
		return
	}
	for depth, i := 0, len(p.steps); depth < len(p.boxes); depth, i = depth+1, i/fan {
		if i == len(p.boxes[depth]) {
			p.boxes[depth] = append(p.boxes[depth], box)
		}
		p.boxes[depth][i] = p.boxes[depth][i].Union(box)
	}
	p.steps, p.bounds = append(p.steps, s), p.bounds.Union(box)
}

// Len returns the number of steps.
func (p *Plan) Len() int { return len(p.steps) }

// Bounds returns a box around all that the plan touches.
func (p *Plan) Bounds() world.Box { return p.bounds }

// longestWalk is the most voxels along a side of a box that can be gone through chunk by chunk.
const longestWalk = 1 << 20

// Endless reports whether a box is too long to go through chunk by chunk, as one is that reaches the world's edge.
func Endless(b world.Box) bool {
	size := b.Size()
	return max(size[0], size[1], size[2]) > longestWalk
}

// HasEnd reports whether the plan stops short of the world's edge, however wide it is.
func (p *Plan) HasEnd() bool {
	return !Endless(p.bounds) || world.Everywhere.Grow(-longestWalk).Covers(p.bounds) == world.All
}

// HasEndlessStep reports whether any one step is [Endless]. Short ones may lie far apart, as on two sides of a planet.
func (p *Plan) HasEndlessStep() bool { return slices.ContainsFunc(p.boxes[0], Endless) }

// reaching calls visit with each step, from the first given on, whose bounds overlap a box, until it returns false.
func (p *Plan) reaching(box world.Box, first int, visit func(Step) bool) bool {
	for i := first; i < len(p.steps); {
		skip := 0
		for depth, size := 0, 1; depth < len(p.boxes) && i%size == 0 && !p.boxes[depth][i/size].Overlaps(box); depth, size = depth+1, size*fan {
			skip = size
		}
		if skip == 0 && !visit(p.steps[i]) {
			return false
		}
		i += max(skip, 1)
	}
	return true
}

// Untouched implements procgen.Source.
func (p *Plan) Untouched(key world.ChunkKey) bool {
	const quick = 4000 // instructions: this is asked far more often than a chunk is made
	w := hire(quick)
	defer workers.Put(w)
	return p.reaching(key.Box(), 0, func(s Step) bool { return s.misses(w, key) })
}

// Generate implements procgen.Source.
func (p *Plan) Generate(key world.ChunkKey) world.Patch {
	patch, _, _ := p.resume(key, 0, world.Patch{}, unlimited)
	return patch
}

// resume does the steps from first on to a patch. It returns the cost in units of a meter, and false if that took more than so much work.
func (p *Plan) resume(key world.ChunkKey, first int, patch world.Patch, limit int) (world.Patch, int, bool) {
	w := hire(limit)
	defer workers.Put(w)
	finished := p.reaching(key.Box(), first, func(s Step) bool {
		patch = s.apply(w, key, patch)
		return w.Work <= limit
	})
	const wideCost = 6 // more for an instruction over a word than over a box
	return patch, w.Work + w.Wide*wideCost, finished
}

// maxWork is the most that a chunk may take while a script runs: a few seconds.
const maxWork = 20_000_000

// ErrTooSlow is returned when a chunk takes more than maxWork.
var ErrTooSlow = errors.New("one chunk of it would take seconds to make; use fewer or simpler shapes in one place, or fewer octaves of noise")

// Try makes a few chunks where the plan is likely to be busiest. It is the guard
// against a script that ends quickly and leaves more work than could ever be done.
func (p *Plan) Try() error {
	const words = 4096 // in a chunk
	busiest, total := 0, 0
	weights := make([]int, len(p.steps))
	for i, s := range p.steps {
		weights[i] = s.weight()
		if total += weights[i]; weights[i] > weights[busiest] {
			busiest = i
		}
	}
	if total*words <= maxWork {
		return nil
	}
	var middle world.Pos
	for axis, box := 0, p.boxes[0][busiest]; axis < 3; axis++ {
		if middle[axis] = (box.Min[axis] + box.Max[axis]) / 2; box.Size()[axis] > world.Limit/2 {
			middle[axis] = min(max(0, box.Min[axis]), box.Max[axis]-1)
		}
	}
	for _, level := range []int{0, world.MaxStreamLevel / 2} {
		if _, _, ok := p.resume(world.ChunkAt(middle, level), 0, world.Patch{}, maxWork); !ok {
			return ErrTooSlow
		}
	}
	return nil
}
