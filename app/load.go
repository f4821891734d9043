package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"karst/app/internal/ram"
	"karst/exchange"
	"karst/projects"
	"karst/vox"
	"karst/world"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// newStore returns a store within the RAM budget. Close it to remove its spill file.
func (e *env) newStore() *world.Store {
	budget := int64(e.RAM)
	if budget == 0 {
		budget = min(world.DefaultStoreBytes, ram.Bytes()/2)
	}
	return world.NewStore(world.StoreOptions{BudgetBytes: budget, SpillDir: spillDir()})
}

// passStore returns a store for one pass over a world, which meets no chunk twice.
func (e *env) passStore() *world.Store {
	const enough = 256 << 20
	store := e.newStore()
	if e.RAM == 0 || e.RAM > enough {
		store.SetBudget(enough)
	}
	return store
}

// worldArgument is a world to read, and the animation frame if it is a .vox.
type worldArgument struct {
	World string `arg:"" help:"A .karst project or a .vox file."`
	Frame int    `help:"The animation frame of a .vox, from 0."`
}

// load reads a world without taking it, and passes its warnings on. It fails if the voxels
// of a named layer cannot be made or, if none is named, those of a visible one.
func (a worldArgument) load(e *env, store *world.Store, layers ...string) (projects.State, error) {
	switch kind, err := exchange.KindOf(a.World); {
	case err != nil:
		return projects.State{}, err
	case kind == exchange.Project:
		state, report, err := projects.Read(a.World, store)
		if err != nil {
			return state, err
		}
		chosen, err := layersNamed(state.World(), layers)
		if err = cmp.Or(err, state.World().Err(chosen...)); err != nil {
			return state, fmt.Errorf("%s: %w", a.World, err)
		}
		e.warnAbout(a.World, report.Notes)
		return state, nil
	}
	scene, err := e.readVox(a.World, a.Frame)
	if err != nil {
		return projects.State{}, err
	}
	return exchange.FromScene(scene), nil
}

func (e *env) readVox(path string, frame int) (*vox.Scene, error) {
	report, end := e.progress("reading")
	defer end()
	scene, err := vox.ReadFile(e.ctx, path, vox.Options{Frame: frame, Progress: report})
	if err == nil {
		e.warnAbout(path, scene.Warnings)
	}
	return scene, err
}

func (e *env) warnAbout(path string, sentences []string) {
	for _, s := range sentences {
		e.warn(fmt.Sprintf("%s: %s", path, s))
	}
}

// checkWorldArgument tells a mistyped command from a missing file, before a window is opened for either.
func checkWorldArgument(path string) error {
	if path == "" {
		return nil
	}
	_, err := exchange.KindOf(path)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(path, `./\`) {
		return usagef("there is no command or file called %q", path)
	}
	return err
}
