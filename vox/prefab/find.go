package prefab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/words"
)

// Find loads the model that a user means: a .vox file, by its path from the working folder or from one of some
// folders, or else the one built-in model or file in those folders with a name. Case, "_" and "-" do not count.
func Find(ctx context.Context, name string, folders []string) (*Model, error) {
	if isVox(name) {
		for _, folder := range folders {
			if inside := filepath.Join(folder, name); missing(name) && filepath.IsLocal(name) && !missing(inside) {
				return Load(ctx, inside)
			}
		}
		return Load(ctx, name)
	}
	var builtin *Model
	var known, found []string
	for _, m := range builtins() {
		short := strings.TrimPrefix(m.Source, BuiltinPrefix)
		if known = append(known, short); name == m.Source {
			return m, nil
		} else if fold(name) == fold(short) {
			builtin, found = m, append(found, m.Source)
		}
	}
	l := listing{map[string]listed{}, map[string]bool{}, map[string]bool{}}
	for _, folder := range folders {
		_ = l.walk(ctx, folder, folder, filepath.Base(folder)) // as in a library, what can be listed is offered
	}
	for _, path := range slices.Sorted(maps.Keys(l.files)) {
		if strings.HasSuffix(fold("/"+l.files[path].group+"/"+nameOf(path)), fold("/"+filepath.ToSlash(name))) {
			found = append(found, path)
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(found) == 0:
		return nil, fmt.Errorf("there is no prefab called %.60q; name a .vox file, one in a prefab folder, or one of %s", name, strings.Join(known, ", "))
	case len(found) > 1:
		return nil, fmt.Errorf("%d prefabs are called %q; name one of %s", len(found), name, words.FirstFew(found))
	case builtin != nil:
		return builtin, nil
	}
	return Load(ctx, found[0])
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
