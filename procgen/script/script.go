// Package script makes generators of Starlark files. docs/scripts.md is the language's manual.
//
//	g, err := script.Load(ctx, "tower.star", script.Options{Folders: folders, Seed: 1})
//	d, layer, err := g.AddTo(ctx, d)
//
//	g, err = g.Reload(ctx, g.Path(), folders) // when one of g.Paths has changed
//	d, err = g.Replace(ctx, d, layer)
//
// A script runs once for each seed and set of parameters, and leaves a list of
// steps. Chunks are made from those steps in Go, so they can neither fail nor
// differ with the order in which they are asked for.
package script

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
	"karst/scene"
	"karst/world"
)

// How scripts are known.
const (
	Name      = "script" // of the generator, in a spec
	Extension = lang.ScriptExtension
)

// Options are what a run depends on besides its files.
type Options struct {
	Folders Folders
	Seed    int64
	// Params are held within their ranges, and those that the script does not declare are dropped.
	Params map[string]float64
}

// A Generator is a script that has run. It is a [procgen.Generator], and is safe for concurrent use.
type Generator struct {
	spec    world.GeneratorSpec
	folders Folders
	outcome func() *outcome
}

// An outcome is a run, in a spec's materials, box and mode.
type outcome struct {
	*ran
	held procgen.Source
	err  error // of a script that was reopened; its plan is then empty
}

// Load runs the script at a path. A fault in the script or its files is an [*Error].
// The generator has no materials until it is put in a world.
func Load(ctx context.Context, path string, o Options) (*Generator, error) {
	return load(ctx, fromDisk(path, o.Folders, nil), world.GeneratorSpec{Name: Name, Seed: o.Seed, Params: o.Params})
}

func load(ctx context.Context, files *reader, spec world.GeneratorSpec) (*Generator, error) {
	r, err := run(ctx, spec, files, nil, limits)
	if err != nil {
		return nil, err
	}
	return assemble(spec, files.folders, r)
}

// Reload runs the script at a path with g's seed, box, mode and materials. Parameters that were
// changed stay so, and the rest take the script's new defaults. A file that it loads and that is no
// longer on the disk comes from the copy that g carries.
func (g *Generator) Reload(ctx context.Context, path string, folders Folders) (*Generator, error) {
	return load(ctx, fromDisk(path, folders, g.spec.Files), g.moved())
}

// ReloadWith is [Generator.Reload] with another seed, and with some parameters set.
func (g *Generator) ReloadWith(ctx context.Context, path string, o Options) (*Generator, error) {
	spec := g.moved()
	spec.Seed = o.Seed
	maps.Copy(spec.Params, o.Params)
	return load(ctx, fromDisk(path, o.Folders, g.spec.Files), spec)
}

// CatchUp is [Generator.Reload] for a project that has just been opened, perhaps among other files
// of the same names. A carried file gives way only to one that is a version of it.
func (g *Generator) CatchUp(ctx context.Context, path string, folders Folders) (*Generator, error) {
	files := fromDisk(path, folders, g.spec.Files)
	files.wary = true
	return load(ctx, files, g.moved())
}

// moved returns the spec without the parameters that have their defaults.
func (g *Generator) moved() world.GeneratorSpec {
	spec, defaults := g.Spec(), g.Info().Defaults()
	if spec.Params == nil {
		spec.Params = map[string]float64{}
	}
	maps.DeleteFunc(spec.Params, func(key string, value float64) bool {
		usual, declared := defaults[key]
		return declared && usual == value
	})
	return spec
}

// With implements [procgen.Generator].
func (g *Generator) With(spec world.GeneratorSpec) (procgen.Generator, error) {
	next, err := g.Remake(context.Background(), spec, g.folders)
	if err != nil {
		return nil, err
	}
	return next, nil
}

// Remake returns the generator of another spec. The script runs again only if its seed, parameters or
// files differ. It reads the files that the spec carries, and the folders only for one that it lacks.
func (g *Generator) Remake(ctx context.Context, spec world.GeneratorSpec, folders Folders) (*Generator, error) {
	r, err := g.outcome().ran, g.Err()
	if err != nil || spec.Seed != g.spec.Seed || !maps.Equal(spec.Params, g.spec.Params) || !maps.Equal(spec.Files, g.spec.Files) {
		if r, err = run(ctx, spec, fromSpec(spec.Files, folders), nil, limits); err != nil {
			return nil, err
		}
	}
	return assemble(spec, folders, r)
}

// Reopen returns the generator of a spec that was stored. The script runs when it is first
// needed, so a long history costs nothing to open, and it reads only the files that the spec
// carries. If it fails then, the generator makes nothing and [Generator.Err] says why.
func Reopen(spec world.GeneratorSpec) (*Generator, error) {
	if spec.Version < lang.FirstVersion || spec.Version > lang.WideVersion {
		return nil, fmt.Errorf("version %d of scripts needs another Karst; this one has up to version %d", spec.Version, lang.WideVersion)
	}
	spec = spec.Clone()
	nothing := &ran{Result: &lang.Result{Plan: new(plan.Plan), Info: procgen.Info{Name: Name, Version: spec.Version}}}
	if _, err := hold(spec, nothing); err != nil {
		return nil, err
	}
	return &Generator{spec: spec, outcome: sync.OnceValue(func() *outcome {
		// It has run before, perhaps in a release that went by the clock on a fast machine.
		patient := sandbox.Limits{Steps: limits.Steps, Work: 3 * limits.Work, Bytes: 2 * limits.Bytes}
		var o *outcome
		files := fromSpec(spec.Files, Folders{})
		files.version = spec.Version
		r, err := run(context.Background(), spec, files, nil, patient)
		if err == nil {
			o, err = hold(spec, r)
		}
		if err != nil {
			// Held in the spec's mode, an empty plan would carve its box, and such chunks would be kept as the script's own.
			return &outcome{nothing, nothing.Plan, err}
		}
		return o
	})}, nil
}

// GeneratorOf returns the generator of any spec that a world has had: a script's, or one of [procgen]'s own.
func GeneratorOf(spec world.GeneratorSpec) (world.Generator, error) {
	if spec.Name == Name {
		return Reopen(spec)
	}
	return procgen.New(spec)
}

// assemble makes a generator whose spec has exactly the parameters, files and roles that the run used.
func assemble(spec world.GeneratorSpec, folders Folders, r *ran) (*Generator, error) {
	spec.Version, spec.Params, spec.Files = r.Version, r.Params, r.files
	spec = spec.Clone()
	maps.DeleteFunc(spec.Materials, func(key string, _ world.MaterialID) bool { _, used := r.role(key); return !used })
	o, err := hold(spec, r)
	if err != nil {
		return nil, err
	}
	return &Generator{spec, folders, func() *outcome { return o }}, nil
}

func hold(spec world.GeneratorSpec, r *ran) (*outcome, error) {
	held, err := procgen.Assemble(r.Info, spec, newSource(r, spec.Materials), nil)
	return &outcome{ran: r, held: held}, err
}

// Spec implements [world.Generator].
func (g *Generator) Spec() world.GeneratorSpec { return g.spec.Clone() }

// Generate implements [world.Generator].
func (g *Generator) Generate(key world.ChunkKey) world.Patch { return g.outcome().held.Generate(key) }

// Untouched implements [world.Generator].
func (g *Generator) Untouched(key world.ChunkKey) bool { return g.outcome().held.Untouched(key) }

// Bounds implements [world.Bounded].
func (g *Generator) Bounds() (box world.Box, bounded bool) {
	drawn := g.outcome().Plan
	if !drawn.HasEnd() {
		return drawn.Bounds(), false
	}
	return g.spec.Pose.ForthBox(drawn.Bounds()), true
}

// Info implements [procgen.Generator].
func (g *Generator) Info() procgen.Info { return g.outcome().Info }

// Err implements [world.Fallible]. It says why a generator from [Reopen] makes nothing, if its script has failed.
func (g *Generator) Err() error { return g.outcome().err }

// Output returns the lines that the script printed.
func (g *Generator) Output() []string { return slices.Clone(g.outcome().output) }

// Cameras returns the script's own, in its pose. The first is its opening view.
func (g *Generator) Cameras() []world.Camera {
	return g.spec.Pose.ForthCameras((&scene.Document{Objects: g.outcome().Objects}).Cameras())
}

// Path returns where the script was read from.
func (g *Generator) Path() string { return g.spec.Files[lang.Main].Source }

// Text returns the script's file as the generator carries it.
func (g *Generator) Text() string { return g.spec.Files[lang.Main].Data }

// Paths returns where the script and each file that it loaded were read from.
func (g *Generator) Paths() (paths []string) {
	for _, key := range slices.Sorted(maps.Keys(g.spec.Files)) {
		paths = append(paths, g.spec.Files[key].Source)
	}
	return paths
}

// baseName is filepath.Base for a path from any system.
func baseName(path string) string { return filepath.Base(strings.ReplaceAll(path, `\`, "/")) }
