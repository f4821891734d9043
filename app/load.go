package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"strings"

	"karst/app/internal/ram"
	"karst/exchange"
	"karst/internal/memo"
	"karst/projects"
	"karst/render"
	"karst/scene/property"
	"karst/vox/mesh"
	"karst/world"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// ramBudget is the bytes that chunks may take.
func (e *env) ramBudget() int64 {
	return cmp.Or(int64(e.RAM), min(world.DefaultStoreBytes, ram.Bytes()/2))
}

// newStore returns a store within the RAM budget. Close it to remove its spill file.
func (e *env) newStore() *world.Store {
	return world.NewStore(world.StoreOptions{BudgetBytes: e.ramBudget(), SpillDir: spillDir()})
}

// passStore returns a store for one pass over a world, which meets no chunk twice. It leaves half of the budget for what the pass makes.
func (e *env) passStore() *world.Store {
	const enough = 256 << 20
	store := e.newStore()
	store.SetBudget(min(enough, e.ramBudget()/2))
	memo.SetBudget(e.ramBudget() / 4)
	return store
}

// keepToRAM has the garbage collector work harder rather than let a pass outgrow --ram. It returns what ends that.
func (e *env) keepToRAM() (end func()) {
	const program = 32 << 20 // the heap that is no chunks
	before := debug.SetMemoryLimit(-1)
	if e.RAM > 0 {
		debug.SetMemoryLimit(min(before, int64(e.RAM)+program))
	}
	return func() { debug.SetMemoryLimit(before) }
}

// worldArgument is a world to read, and the frame of its animation.
type worldArgument struct {
	World   string `arg:"" help:"A ${worlds} file."`
	Frame   *int   `placeholder:"N" help:"The frame of its animation, from 0. By default the first of a .vox, and that of a project's last edit."`
	Variant string `placeholder:"NAME" help:"The variant of a project. By default its current one."`

	mesh meshImportFlags // of a command that has them
}

// load is loadFile for a command that uses looks, whose files it brings up to date.
func (a worldArgument) load(e *env, store *world.Store, layers ...string) (projects.State, error) {
	file, err := a.loadFile(e, store, layers...)
	if err != nil {
		return projects.State{}, err
	}
	state := file.State
	state.Steps[state.At].Document = projects.Refreshed(state.Document(), func(key string, f property.File) error {
		err := render.CheckFile(key, f)
		if err != nil {
			e.warn(fmt.Sprintf("%v; the project's copy is used", err))
		}
		return err
	})
	return state, nil
}

// loadFile reads a world without taking it, and passes its warnings on. It fails if the voxels
// of a named layer cannot be made or, if none is named, those of a visible one.
func (a worldArgument) loadFile(e *env, store *world.Store, layers ...string) (*exchange.File, error) {
	format, err := exchange.WorldFormat(a.World)
	if err != nil {
		return nil, err
	}
	if err = a.mesh.check(format); err != nil {
		return nil, err
	}
	file, err := e.read(format, a.World, exchange.ReadOptions{Frame: *cmp.Or(a.Frame, new(0)), Store: store, AllowOutside: a.mesh.AllowOutside, Mesh: a.mesh.choices()})
	if err != nil {
		return nil, err
	}
	if file.State.Steps[file.State.At].Document, err = inVariant(file.State.Document(), a.Variant); err != nil {
		return nil, fmt.Errorf("%s: %w", a.World, err)
	}
	if a.Frame != nil {
		if file.State.Steps[file.State.At].Document, err = file.State.Document().AtFrame(e.ctx, *a.Frame); err != nil {
			return nil, fmt.Errorf("%s: %w", a.World, err)
		}
	}
	file.State.Steps[file.State.At].Document = e.withFreshClasses(file.State.Document())
	w := file.State.World()
	chosen, err := layersNamed(w, layers)
	if err = cmp.Or(err, w.Err(chosen...)); err != nil {
		return nil, fmt.Errorf("%s: %w", a.World, err)
	}
	e.warnAbout(a.World, file.Notes)
	if w.Err() == nil { // a project may have been saved or recovered before its water had followed
		file.State, err = e.withWater(file.State, file.State.Document(), store)
	}
	return file, err
}

func (e *env) read(format *exchange.Format, path string, o exchange.ReadOptions) (*exchange.File, error) {
	if format.Holds == exchange.Project {
		return await(e.ctx, func() (*exchange.File, error) { return format.Read(e.ctx, path, o) })
	}
	report, end := e.progress("reading")
	defer end()
	o.Progress, o.Minecraft = report, e.Minecraft
	file, err := format.Read(e.ctx, path, o)
	if errors.Is(err, mesh.ErrOutside) {
		err = fmt.Errorf("%w; import's --allow-outside allows it", err)
	}
	return file, err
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
	_, err := exchange.WorldFormat(path)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(path, `./\`) {
		return usagef("there is no command or file called %q", path)
	}
	return err
}
