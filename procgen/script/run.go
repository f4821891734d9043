package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

var limits = sandbox.Usual

// ran is one run that reached its end.
type ran struct {
	*lang.Result
	files  map[string]world.File
	output []string
}

func run(ctx context.Context, spec world.GeneratorSpec, files *reader, beneath *world.World, l sandbox.Limits) (*ran, error) {
	var printed printer
	var result *lang.Result
	stopped, err := l.Run(ctx, func(ctx context.Context, thread *starlark.Thread) (err error) {
		result, err = lang.Run(ctx, thread, lang.Request{Read: files.read, Print: printed.add, Seed: spec.Seed, Params: spec.Params, Beneath: beneath})
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if stopped != nil || err != nil {
		fault := explain(files.main, err, stopped)
		fault.Paths, fault.Output = files.consulted(), printed.lines()
		return nil, fault
	}
	r := &ran{result, files.used, printed.lines()}
	name := baseName(files.main)
	r.Info.Name, r.Info.Version = Name, version
	r.Info.Title = cmp.Or(r.Info.Title, strings.TrimSuffix(name, Extension))
	r.Info.Roles = rolesOf(result)
	return r, nil
}

// rolesOf has a role for each material, in order. Keys are names, and a declared material has first claim on its own.
func rolesOf(r *lang.Result) (roles []procgen.Role) {
	taken, copies := map[string]bool{}, map[string]int{}
	for name := range r.Declared {
		taken[name] = true
	}
	for i, m := range r.Materials[1:] {
		key := cmp.Or(m.Name, "Material")
		if r.Declared[m.Name] != world.MaterialID(i+1) {
			// Counting on from the last of a name keeps a table of thousands with one name from taking minutes.
			for stem := key; taken[key]; copies[stem]++ {
				key = fmt.Sprintf("%s (%d)", stem, copies[stem]+2)
			}
		}
		taken[key], roles = true, append(roles, procgen.Role{Key: key, Default: m})
	}
	return roles
}

func (r *ran) role(key string) (procgen.Role, bool) {
	i := slices.IndexFunc(r.Info.Roles, func(role procgen.Role) bool { return role.Key == key })
	if i < 0 {
		return procgen.Role{}, false
	}
	return r.Info.Roles[i], true
}

func (r *ran) cameras(list []world.Camera) []world.Camera {
	list = slices.Clone(list)
	for _, c := range r.Cameras {
		if i := slices.IndexFunc(list, func(other world.Camera) bool { return other.Name == c.Name }); i >= 0 {
			c.Look = list[i].Look
			list[i] = c
		} else {
			list = append(list, c)
		}
	}
	return list
}

// A printer keeps the start of what a script prints. It has a lock because a script that would not stop may still hold it.
type printer struct {
	mu      sync.Mutex
	kept    []string
	dropped int
}

const (
	maxLines     = 1000
	maxLineRunes = 1000
)

func (p *printer) add(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.kept) == maxLines {
		p.dropped++
	} else {
		p.kept = append(p.kept, fmt.Sprintf("%.*s", maxLineRunes, line))
	}
}

func (p *printer) lines() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dropped > 0 {
		return append(slices.Clip(p.kept), fmt.Sprintf("(and %d more lines)", p.dropped))
	}
	return slices.Clone(p.kept)
}

// Apply runs a script once over a world, and returns the world with the result as a layer of
// plain voxels. Unlike a generator's, its queries and brushes see the world that is there.
func Apply(ctx context.Context, w *world.World, path string, o Options) (Applied, error) {
	r, err := run(ctx, world.GeneratorSpec{Seed: o.Seed, Params: o.Params}, fromDisk(path, o.Folders, nil), w, limits)
	if err != nil {
		return Applied{}, err
	}
	baking, cancel := context.WithTimeoutCause(ctx, 3*limits.Time, errors.New("it is too large to apply; add it as a layer, which is made only where it is seen"))
	defer cancel()
	voxels, err := r.Plan.Bake(baking)
	if ctx.Err() != nil {
		return Applied{}, ctx.Err()
	} else if err != nil {
		return Applied{}, &Error{Place: Place{File: path}, Message: err.Error(), Output: r.output}
	}
	a := Applied{World: w, Info: r.Info, Output: r.output}
	if !voxels.Empty() {
		a.World, a.Layer = insert(w.WithMaterials(r.Materials), world.Layer{Name: r.Info.Title, Sculpt: voxels})
	}
	return a, nil
}

// Applied is the outcome of [Apply].
type Applied struct {
	World  *world.World  // the one given, if the script drew nothing
	Layer  world.LayerID // 0 if so
	Info   procgen.Info
	Output []string
}
