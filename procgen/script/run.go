package script

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
		result, err = lang.Run(ctx, thread, lang.Request{Read: files.read, Print: printed.add, Seed: spec.Seed, Stored: files.version, Params: spec.Params, Beneath: beneath})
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
	r.Info.Name, r.Info.Version = Name, result.Version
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
