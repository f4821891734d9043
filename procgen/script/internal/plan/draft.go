package plan

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"karst/world"
)

// A Draft is a plan that can be read while it grows. It remembers the chunks it was
// asked for, so that each step is done to each only once.
type Draft struct {
	Plan

	mu      sync.Mutex
	chunks  map[world.ChunkKey]progress
	tooSlow bool
	current *snapshot
}

type progress struct {
	steps int
	patch world.Patch
}

// maxRemembered bounds a draft's memory, in chunks.
const maxRemembered = 2048

// A snapshot is the draft as a layer. A world tells generators apart by pointer, so each length of the plan has its own.
type snapshot struct {
	*Draft
	steps  int
	serial int64
}

// serials keep a store, which knows a chunk by its generators' specs, from taking one draft for another.
var serials atomic.Int64

func (s *snapshot) Spec() world.GeneratorSpec {
	return world.GeneratorSpec{Name: "draft", Seed: s.serial}
}

// Layer returns the steps so far as a generator, which may be read until the next is added.
func (d *Draft) Layer() world.Generator {
	if d.current == nil || d.current.steps != d.Len() {
		d.current = &snapshot{d, d.Len(), serials.Add(1)}
	}
	return d.current
}

// Generate is [Plan.Generate]. After it, [Draft.Err] says whether the patch is whole.
func (d *Draft) Generate(key world.ChunkKey) world.Patch {
	d.mu.Lock()
	known, failed := d.chunks[key], d.tooSlow
	d.mu.Unlock()
	if failed || known.steps == d.Len() {
		return known.patch
	}
	patch, ok := d.resume(key, known.steps, known.patch, maxWork)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.chunks == nil || len(d.chunks) >= maxRemembered {
		d.chunks = map[world.ChunkKey]progress{}
	}
	d.chunks[key], d.tooSlow = progress{d.Len(), patch}, d.tooSlow || !ok
	return patch
}

// Err reports whether a chunk has been given up on.
func (d *Draft) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.tooSlow {
		return ErrTooSlow
	}
	return nil
}

// ErrEndless is returned for work that would have to visit every chunk of an endless shape.
var ErrEndless = errors.New("it has no end; cut it down, as in shape & box(...)")

// Each calls visit with every level-0 chunk that the plan touches.
func (p *Plan) Each(ctx context.Context, visit func(world.ChunkKey, world.Patch)) error {
	if Endless(p.bounds) {
		return ErrEndless
	}
	// Keys knows how to skip what is untouched; no chunk is asked of the view.
	layer := world.New().Push(world.Layer{Generator: &snapshot{Draft: &Draft{Plan: *p}}})
	for key := range (world.View{World: layer}).Keys(p.bounds, 0) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		patch, ok := p.resume(key, 0, world.Patch{}, maxWork)
		if !ok {
			return ErrTooSlow
		}
		if !patch.Empty() {
			visit(key, patch)
		}
	}
	return nil
}

// Bake works out all the plan's voxels.
func (p *Plan) Bake(ctx context.Context) (s world.Sculpt, err error) {
	err = p.Each(ctx, func(key world.ChunkKey, patch world.Patch) { s = s.With(key.Pos, patch) })
	return s, err
}
