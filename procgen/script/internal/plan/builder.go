package plan

import (
	"sync"
	"sync/atomic"

	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

// A Builder is a plan that can be read while it grows. It remembers the chunks it was
// asked for, so that each step is done to each only once.
type Builder struct {
	Plan
	Meter *sandbox.Meter // is charged for the chunks that are made

	mu      sync.Mutex
	chunks  map[world.ChunkKey]progress
	tooSlow bool
	current *snapshot
}

type progress struct {
	steps int
	patch world.Patch
}

// maxRemembered bounds a builder's memory, in chunks.
const maxRemembered = 2048

// A snapshot is the builder as a layer. A world tells generators apart by pointer, so each length of the plan has its own.
type snapshot struct {
	*Builder
	steps  int
	serial int64
}

// serials keep a store, which knows a chunk by its generators' specs, from taking one builder for another.
var serials atomic.Int64

func (s *snapshot) Spec() world.GeneratorSpec {
	return world.GeneratorSpec{Name: "draft", Seed: s.serial}
}

// Layer returns the steps so far as a generator, which may be read until the next is added.
func (d *Builder) Layer() world.Generator {
	if d.current == nil || d.current.steps != d.Len() {
		d.current = &snapshot{d, d.Len(), serials.Add(1)}
	}
	return d.current
}

// Generate is [Plan.Generate]. After it, [Builder.Err] says whether the patch is whole.
func (d *Builder) Generate(key world.ChunkKey) world.Patch {
	d.mu.Lock()
	known, failed := d.chunks[key], d.tooSlow
	d.mu.Unlock()
	if failed || known.steps == d.Len() || d.Meter.Left() < 0 {
		return known.patch
	}
	patch, cost, ok := d.resume(key, known.steps, known.patch, maxWork)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.chunks == nil {
		d.chunks = map[world.ChunkKey]progress{}
	}
	if d.chunks[key].steps != d.Len() { // two threads may have made it at once
		d.Meter.Add(cost)
	}
	d.chunks[key], d.tooSlow = progress{d.Len(), patch}, d.tooSlow || !ok
	return patch
}

// Trim forgets the chunks if there are many. It is called between reads, since within
// one that runs on many threads their order would decide what is made, and charged for, twice.
func (d *Builder) Trim() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.chunks) >= maxRemembered {
		d.chunks = nil
	}
}

// Err reports whether a chunk has been given up on.
func (d *Builder) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.tooSlow {
		return ErrTooSlow
	}
	return d.Meter.Charge(0)
}
