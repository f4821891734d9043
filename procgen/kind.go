package procgen

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"karst/procgen/internal/fixed"
	"karst/world"
)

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
	pins      []world.GeneratorPin // in the generator's own frame
}

// A kind is one version of a generator. Once released it must not change: projects depend on its voxels.
type kind struct {
	Info
	build func(settings) (Source, error)
}

// kinds lists the versions of each generator from old to new.
var kinds = []*kind{
	&cavernV1,
	&cavernV2,
	&limestoneV1,
	&castleV1,

	&terrainV1,
	&gladeV1,
	&planetV1,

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

// info returns a copy that shares nothing, so that no caller can change a released generator.
func (k *kind) info() Info {
	info := k.Info
	info.Params, info.Roles, info.Presets, info.Inputs = slices.Clone(k.Params), slices.Clone(k.Roles), slices.Clone(k.Presets), slices.Clone(k.Inputs)
	for i, p := range k.Params {
		info.Params[i].Choices, info.Params[i].Needs = slices.Clone(p.Choices), slices.Clone(p.Needs)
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
			value = p.Default.Number()
		}
		if !(value >= p.Min && value <= p.Max) {
			return nil, fmt.Errorf("the %s generator's %s must be from %.0f to %.0f %s, not %g", k.Name, p.Key, p.Min, p.Max, p.Unit, value)
		}
		params[p.Key] = int(math.Round(value))
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, ok := params[key]; !ok {
			return nil, k.noParam(key)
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
