// Package procgen makes endless worlds: the generators that layers are built
// from, and the templates that new projects start with.
//
// A generator's voxels depend only on its [world.GeneratorSpec]. They are
// computed in integers, so they are the same on every machine and in any order.
package procgen

import (
	"cmp"
	"fmt"
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/pose"
	"karst/world"
)

// A Source makes the patches of a generator, before it is held in a box. See [world.Generator].
type Source interface {
	Generate(key world.ChunkKey) world.Patch
	Untouched(key world.ChunkKey) bool
}

// A Generator can describe itself and be made again, which is all that its panel needs.
type Generator interface {
	world.Generator
	// Info declares the generator. The caller must not change the lists in it.
	Info() Info
	// With returns a generator of the same kind for another spec.
	With(spec world.GeneratorSpec) (Generator, error)
}

// New returns the generator that a spec describes. A parameter that the spec
// leaves out has its default; every role needs a material.
func New(spec world.GeneratorSpec) (Generator, error) {
	k, err := find(spec.Name, spec.Version)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkHold(k.Info, spec), k.checkFiles(spec.Files)); err != nil {
		return nil, err
	}
	s := settings{seed: fixed.Seed(spec.Seed), files: spec.Files, pins: slices.Clone(spec.Pins)}
	if s.params, err = k.checkParams(spec.Params); err != nil {
		return nil, err
	}
	if s.materials, err = k.checkMaterials(spec.Materials); err != nil {
		return nil, err
	}
	source, err := k.build(s)
	if err != nil {
		return nil, fmt.Errorf("the %s generator: %w", k.Name, err)
	}
	return (&generator{info: k.info(), kind: k, source: source, owner: memo.NewOwner(), remake: New}).placed(spec)
}

// Assemble makes a generator of a source that was built from spec, and holds it in the
// spec's pose, box and mode. remake builds another of its kind, and is what With calls.
func Assemble(info Info, spec world.GeneratorSpec, source Source, remake func(world.GeneratorSpec) (Generator, error)) (Generator, error) {
	return (&generator{info: info, source: source, owner: memo.NewOwner(), remake: remake}).placed(spec)
}

// A generator is a source and the spec it was built from.
type generator struct {
	info   Info
	kind   *kind      // nil unless it is built in
	source Source     // in its own frame
	owner  memo.Owner // of the source's chunks that a pose keeps
	remake func(world.GeneratorSpec) (Generator, error)

	spec world.GeneratorSpec
	held
}

// placed returns a generator of the same source, in a spec's pose, box and mode.
func (g *generator) placed(spec world.GeneratorSpec) (Generator, error) {
	if err := checkHold(g.info, spec); err != nil {
		return nil, err
	}
	next, source := *g, g.source
	if spec.Pose != (world.GeneratorPose{}) {
		source = pose.New(source, g.owner, spec.Pose)
	}
	next.spec, next.held = spec.Clone(), hold(source, spec)
	return &next, nil
}

func (g *generator) Spec() world.GeneratorSpec { return g.spec.Clone() }

func (g *generator) Info() Info { return g.info }

func (g *generator) With(spec world.GeneratorSpec) (Generator, error) {
	// A drag changes only where the generator is, and so keeps all that its source has worked out.
	same := spec
	same.Pose, same.Within, same.Soft, same.Mode = g.spec.Pose, g.spec.Within, g.spec.Soft, g.spec.Mode
	if g.kind != nil && same.Fingerprint() == g.spec.Fingerprint() {
		return g.placed(spec)
	}
	return g.remake(spec)
}
