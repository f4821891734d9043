package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"karst/exchange"
	"karst/procgen"
	"karst/projects"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

type newCommand struct {
	Out      string    `arg:"" help:"The .karst file to make."`
	Template string    `default:"cavern" placeholder:"NAME" help:"One of ${templates}."`
	Seed     int64     `default:"1" help:"Each seed gives another world."`
	Preset   string    `placeholder:"NAME" help:"One of the generator's presets."`
	Set      []string  `placeholder:"KEY=VALUE" sep:"none" help:"Set one of the generator's parameters. May be repeated."`
	Input    []string  `placeholder:"KEY=FILE" sep:"none" help:"Give the generator a file, as in heightmap=alps.png. The project carries it."`
	Pin      []pinFlag `placeholder:"KIND=X,Y,Z" sep:"none" help:"An entrance, a chamber or an exit that the caves must pass through. May be repeated."`
	forceFlag
}

func (c *newCommand) choices() (procgen.Choices, error) {
	choices := procgen.Choices{Preset: c.Preset, Set: c.Set, Files: map[string]world.File{}, Pins: pinsIn(world.GeneratorPose{}, c.Pin)}
	for _, pair := range c.Input {
		key, path, _ := strings.Cut(pair, "=")
		if path == "" {
			return choices, usagef("--input %q should be a key and a file, as in heightmap=alps.png", pair)
		}
		var err error
		if choices.Files[key], err = exchange.ReadInput(path); err != nil {
			return choices, err
		}
	}
	return choices, nil
}

func (c *newCommand) Run(e *env) error {
	if extension(c.Out) != projects.Extension {
		return usagef("%s: a project's name must end in %s", c.Out, projects.Extension)
	}
	choices, err := c.choices()
	if err != nil {
		return err
	}
	guard := c.guard()
	for _, file := range choices.Files {
		guard.Reads = append(guard.Reads, file.Source)
	}
	if err := guard.Check(c.Out); err != nil {
		return err
	}
	state, err := exchange.FromTemplateWith(c.Template, c.Seed, choices)
	if bad := new(procgen.FileError); errors.As(err, &bad) {
		return err
	} else if err != nil {
		return usageError{err}
	}
	err = projects.Write(e.ctx, c.Out, state, nil)
	if errors.Is(err, projects.ErrGenerator) || errors.Is(err, projects.ErrKind) {
		return c.replaceUnknown(e, state)
	}
	return err
}

// replaceUnknown writes over a project that cannot be opened here. Another Karst may open it, so it is kept under a new name.
func (c *newCommand) replaceUnknown(e *env, state projects.State) error {
	stem := strings.TrimSuffix(c.Out, filepath.Ext(c.Out)) + ".old"
	aside := stem + projects.Extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			break
		}
		aside = fmt.Sprintf("%s-%d%s", stem, n, projects.Extension)
	}
	if err := os.Rename(c.Out, aside); err != nil {
		return err
	}
	if err := projects.Write(e.ctx, c.Out, state, nil); err != nil {
		return errors.Join(err, os.Rename(aside, c.Out))
	}
	e.warn(fmt.Sprintf("%s used a generator that this Karst does not have, so it is kept as %s", c.Out, aside))
	return nil
}

type importCommand struct {
	Project string `arg:"" help:"The .karst project to change."`
	File    string `arg:"" help:"The ${models} file to stamp into it, the ${meshes} file to voxelise, or a .karst: another project, or a region that was exported from this one and is to be taken back."`
	At      voxel  `placeholder:"X,Y,Z" help:"Shift it by so many voxels."`
	Frame   *int   `placeholder:"N" help:"Only this frame of its animation, from 0. By default it arrives with all."`

	Mesh meshImportFlags `embed:"" group:"For a mesh"`
}

func (c *importCommand) frame() int { return *cmp.Or(c.Frame, new(0)) }

func (c *importCommand) check(format *exchange.Format) error {
	if format.Holds == exchange.Triangles && c.frame() != 0 || format.Holds == exchange.Project && c.Frame != nil {
		return usagef("--frame is for .vox files")
	}
	return c.Mesh.check(format)
}

func (c *importCommand) read(e *env, format *exchange.Format, into *world.World) (*vox.File, error) {
	switch file, err := e.read(format, c.File, exchange.ReadOptions{Frame: c.frame(), Still: c.Frame != nil, AllowOutside: c.Mesh.AllowOutside, ToImport: true}); {
	case err != nil:
		return nil, err
	case format.Holds == exchange.Triangles:
		return c.Mesh.voxelise(e, c.File, file.Model, into.VoxelMetres)
	default:
		e.warnAbout(c.File, file.Notes)
		return file.Vox, nil
	}
}

func (c *importCommand) Run(e *env) error {
	format, err := exchange.ImportFormat(c.File)
	if err == nil {
		err = c.check(format)
	}
	if err != nil {
		return err
	}
	if format.Holds == exchange.Project {
		return c.importProject(e, format)
	}
	return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		model, err := c.read(e, format, d.World)
		if err != nil {
			return "", nil, err
		}
		merged, _, err := model.ImportInto(e.ctx, d, exchange.Stem(c.File), world.Pos(c.At))
		if err != nil {
			return "", nil, fmt.Errorf("%s: %w", c.File, err)
		}
		return "Import " + exchange.Stem(c.File), merged, nil
	})
}

func (c *importCommand) importProject(e *env, format *exchange.Format) error {
	file, err := e.read(format, c.File, exchange.ReadOptions{ToImport: true})
	if err != nil {
		return err
	}
	var in exchange.Imported
	err = e.changeProject(c.Project, func(state projects.State) (projects.State, error) {
		report, end := e.progress("importing")
		defer end()
		if in, err = exchange.ImportProject(e.ctx, state, c.File, file, world.Pos(c.At), report); err != nil {
			return state, err
		}
		return state.WithStep(in.Label, in.Document), nil
	})
	if e.warnAbout(c.File, in.Notes); err != nil || in.Conflicts <= 0 {
		return err
	}
	return e.tellOfConflicts(c.Project, in.Document)
}

// changeDocument is changeProject for one undo step, or none if nothing changes.
func (e *env) changeDocument(path string, change func(*scene.Document) (label string, next *scene.Document, err error)) error {
	return e.changeProject(path, func(state projects.State) (projects.State, error) {
		label, next, err := change(e.withFreshClasses(state.Document()))
		if err != nil || next.Same(state.Document()) {
			return state, err
		}
		return state.WithStep(label, next), nil
	})
}

// changeProject opens a project and saves what change makes of it. If that fails, the file stays as it was.
func (e *env) changeProject(path string, change func(projects.State) (projects.State, error)) (err error) {
	store := e.passStore()
	defer store.Close()
	var state projects.State
	var report projects.Report
	session, err := await(e.ctx, func() (session *projects.Session, err error) {
		session, state, report, err = projects.Borrow(path, store)
		return session, err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Discard()) }()
	e.warnAbout(path, report.Notes)
	before := state.Document()
	if state, err = change(state); err == nil {
		state, err = e.withWater(state, before, store)
	}
	if err != nil {
		return err
	}
	if was, now := before.Globe(), state.Document().Globe(); procgen.Reshaped(was, now) && state.View.FOV != 0 {
		state.View = procgen.Regrounded(state.View, was, now)
	}
	saving := session.SaveContext(e.ctx, state)
	if err := saving.Wait(); err != nil {
		return err
	}
	if kept := saving.DamagedCopy(); kept != "" {
		e.warn("the damaged project is kept as " + kept)
	}
	if err := saving.WaitKept(); err != nil {
		e.warn(fmt.Sprintf("the project is saved, but will be slower to open: %v", err))
	}
	return nil
}

type checkCommand struct {
	Project string `arg:"" help:"The .karst project."`
	levelFlags
}

func (c *checkCommand) Run(e *env) error {
	if err := c.validate(); err != nil {
		return err
	}
	report, err := await(e.ctx, func() (projects.Report, error) { return projects.Check(c.Project) })
	if err == nil && c.Level {
		return c.check(e, c.Project) // which gives the notes
	}
	e.warnAbout(c.Project, report.Notes)
	if err == nil {
		e.printf("%s is whole, with %d kept chunks\n", c.Project, report.Kept)
	}
	return err
}
