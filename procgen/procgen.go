// Package procgen makes endless worlds: the generators that layers are built
// from, and the templates that new projects start with.
//
// A generator's voxels depend only on its [world.GeneratorSpec]. They are
// computed in integers, so they are the same on every machine and in any order.
package procgen

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// A Param is one number that shapes a generator's voxels. It acts in whole steps of its unit.
type Param struct {
	Key, Title, Unit, Help string
	Min, Max, Default      float64
	Choices                []string // if any, the value is an index into them
	// With and Without, if set, name an [Input]: the parameter acts only when that file is there, or only when it is not.
	With, Without string
}

// Acts reports whether the parameter has any effect on a generator with these files.
func (p Param) Acts(files map[string]world.File) bool {
	_, with := files[p.With]
	_, without := files[p.Without]
	return (p.With == "" || with) && (p.Without == "" || !without)
}

func number(key, title, unit, help string, lo, hi, usual float64) Param {
	return Param{Key: key, Title: title, Unit: unit, Help: help, Min: lo, Max: hi, Default: usual}
}

// A Preset is a named set of parameters. Those it leaves out have their defaults.
type Preset struct {
	Name   string
	Params map[string]float64
}

// An Input is a file that a generator can read.
type Input struct {
	Key, Title, Help string
	Extensions       []string // without the dot
}

// A FileError says what is wrong with the contents of an [Input].
type FileError struct {
	Source string
	Err    error
}

func (e *FileError) Error() string { return e.Source + ": " + e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

// A Role is a use that a generator has for a material.
type Role struct {
	Key     string
	Default world.Material
}

// Info declares one version of a generator.
type Info struct {
	Name, Title, Help string
	Version           int
	Params            []Param
	Roles             []Role
	Presets           []Preset
	Inputs            []Input
	VoxelMetres       float64 // the size of voxel that it is drawn for; 0 is the default
}

// A Source makes the patches of a generator, before it is held in a box. See [world.Generator].
type Source interface {
	Generate(key world.ChunkKey) world.Patch
	Untouched(key world.ChunkKey) bool
}

// A Generator can describe itself and be made again, which is all that its panel needs.
type Generator interface {
	world.Generator
	Info() Info
	// With returns a generator of the same kind for another spec.
	With(spec world.GeneratorSpec) (Generator, error)
}

// chunkSource is a generator that only adds.
type chunkSource interface {
	Chunk(key world.ChunkKey) *world.Chunk
	Untouched(key world.ChunkKey) bool
}

// solids is the Source of a chunkSource.
type solids[T chunkSource] struct{ of T }

func (s solids[T]) Generate(key world.ChunkKey) world.Patch {
	return world.Patch{Solid: s.of.Chunk(key)}
}

func (s solids[T]) Untouched(key world.ChunkKey) bool { return s.of.Untouched(key) }

// settings is a spec that has been checked.
type settings struct {
	seed      fixed.Seed
	params    map[string]int     // all of them
	materials []world.MaterialID // in the order of the roles
	files     map[string]world.File
}

// A kind is one version of a generator. Once released it must not change: projects depend on its voxels.
type kind struct {
	Info
	build func(settings) (Source, error)
}

// kinds lists the versions of each generator from old to new.
var kinds = []*kind{
	&cavernV1,
	&castleV1,

	&terrainV1,
	&gladeV1,

	&rockV1,
}

// Generators declares the newest version of each generator.
func Generators() (list []Info) {
	for i, k := range kinds {
		if i+1 == len(kinds) || kinds[i+1].Name != k.Name {
			list = append(list, k.info())
		}
	}
	return list
}

// Describe declares one version of a generator, such as that of a layer.
func Describe(name string, version int) (Info, error) {
	k, err := find(name, version)
	if err != nil {
		return Info{}, err
	}
	return k.info(), nil
}

// info returns a copy that shares nothing, so that no caller can change a released generator.
func (k *kind) info() Info {
	info := k.Info
	info.Params, info.Roles, info.Presets, info.Inputs = slices.Clone(k.Params), slices.Clone(k.Roles), slices.Clone(k.Presets), slices.Clone(k.Inputs)
	for i, p := range k.Params {
		info.Params[i].Choices = slices.Clone(p.Choices)
	}
	for i, p := range k.Presets {
		info.Presets[i].Params = maps.Clone(p.Params)
	}
	for i, in := range k.Inputs {
		info.Inputs[i].Extensions = slices.Clone(in.Extensions)
	}
	return info
}

func find(name string, version int) (*kind, error) {
	newest := 0
	for _, k := range kinds {
		if k.Name == name {
			if newest = k.Version; newest == version {
				return k, nil
			}
		}
	}
	switch {
	case newest == 0:
		return nil, fmt.Errorf("there is no generator called %q; this Karst has %s", name, names(Generators(), func(i Info) string { return i.Name }))
	case version > newest:
		return nil, fmt.Errorf("version %d of the %s generator needs a newer Karst; this one has version %d", version, name, newest)
	}
	return nil, fmt.Errorf("the %s generator has no version %d; the newest is %d", name, version, newest)
}

// names lists the choices for an error message.
func names[T any](list []T, name func(T) string) string {
	if len(list) == 0 {
		return "none"
	}
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = name(item)
	}
	return strings.Join(all, ", ")
}

// Preset returns every parameter's value in the named preset. Case does not matter.
func (info Info) Preset(name string) (map[string]float64, error) {
	i := slices.IndexFunc(info.Presets, func(p Preset) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return nil, fmt.Errorf("the %s generator has no preset %q; it has %s", info.Name, name, names(info.Presets, func(p Preset) string { return p.Name }))
	}
	params := info.Defaults()
	maps.Copy(params, info.Presets[i].Params)
	return params, nil
}

// Defaults returns every parameter's default.
func (info Info) Defaults() map[string]float64 {
	params := map[string]float64{}
	for _, p := range info.Params {
		params[p.Key] = p.Default
	}
	return params
}

// Spec returns a spec with default parameters, and the table with the roles' default materials in it.
func (info Info) Spec(seed int64, table world.Materials) (world.GeneratorSpec, world.Materials, error) {
	spec := world.GeneratorSpec{Name: info.Name, Version: info.Version, Seed: seed, Params: info.Defaults(), Materials: map[string]world.MaterialID{}}
	for _, role := range info.Roles {
		var err error
		if table, spec.Materials[role.Key], err = table.Intern(role.Default); err != nil {
			return world.GeneratorSpec{}, nil, err
		}
	}
	return spec, table, nil
}

// New returns the generator that a spec describes. A parameter that the spec
// leaves out has its default; every role needs a material.
func New(spec world.GeneratorSpec) (Generator, error) {
	k, err := find(spec.Name, spec.Version)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkHold(spec), k.checkFiles(spec.Files)); err != nil {
		return nil, err
	}
	s := settings{seed: fixed.Seed(spec.Seed), files: spec.Files}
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
// spec's box and mode. remake builds another of its kind.
func Assemble(info Info, spec world.GeneratorSpec, source Source, remake func(world.GeneratorSpec) (Generator, error)) (Generator, error) {
	if err := checkHold(spec); err != nil {
		return nil, err
	}
	return &generator{info, spec.Clone(), hold(source, spec), remake}, nil
}

func (k *kind) checkFiles(given map[string]world.File) error {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(k.Inputs, func(in Input) bool { return in.Key == key }) {
			return fmt.Errorf("the %s generator reads no file %q; it reads %s", k.Name, key, names(k.Inputs, func(in Input) string { return in.Key }))
		}
	}
	return nil
}

func (k *kind) checkParams(given map[string]float64) (map[string]int, error) {
	params := map[string]int{}
	for _, p := range k.Params {
		value, ok := given[p.Key]
		if !ok {
			value = p.Default
		}
		if !(value >= p.Min && value <= p.Max) {
			return nil, fmt.Errorf("the %s generator's %s must be from %g to %g %s, not %g", k.Name, p.Key, p.Min, p.Max, p.Unit, value)
		}
		params[p.Key] = int(math.Round(value))
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, ok := params[key]; !ok {
			return nil, fmt.Errorf("the %s generator has no parameter %q; it has %s", k.Name, key, names(k.Params, func(p Param) string { return p.Key }))
		}
	}
	return params, nil
}

func (k *kind) checkMaterials(given map[string]world.MaterialID) (ids []world.MaterialID, err error) {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(k.Roles, func(r Role) bool { return r.Key == key }) {
			return nil, fmt.Errorf("the %s generator has no material role %q; it has %s", k.Name, key, names(k.Roles, func(r Role) string { return r.Key }))
		}
	}
	for _, role := range k.Roles {
		if given[role.Key] == world.Air {
			return nil, fmt.Errorf("the %s generator needs a material other than air for its role %q", k.Name, role.Key)
		}
		ids = append(ids, given[role.Key])
	}
	return ids, nil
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
