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

	"karst/procgen/internal/fixed"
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
	return Assemble(k.info(), spec, source, New)
}

// Assemble makes a generator of a source that was built from spec, and holds it in the
// spec's box and mode. remake builds another of its kind, and is what With calls.
func Assemble(info Info, spec world.GeneratorSpec, source Source, remake func(world.GeneratorSpec) (Generator, error)) (Generator, error) {
	if err := checkHold(info, spec); err != nil {
		return nil, err
	}
	return &generator{info, spec.Clone(), hold(source, spec), remake}, nil
}

// A generator is a source and the spec it was built from.
type generator struct {
	info Info
	spec world.GeneratorSpec
	held
	remake func(world.GeneratorSpec) (Generator, error)
}

func (g *generator) Spec() world.GeneratorSpec { return g.spec.Clone() }

func (g *generator) Info() Info { return g.info }

func (g *generator) With(spec world.GeneratorSpec) (Generator, error) { return g.remake(spec) }
