package procgen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"karst/scene/property"
	"karst/world"
)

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
	Params            property.List // whole numbers and choices; their Needs name Inputs
	Roles             []Role
	Presets           []Preset
	Inputs            []Input
	TakesPins         bool    // its caves pass through the spec's pins; other generators refuse any
	VoxelMetres       float64 // the size of voxel that it is drawn for; 0 is the default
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
		params[p.Key] = p.Default.Number()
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
