package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
	"karst/vox/mesh"
	"karst/vox/prefab"
	"karst/world"
)

func (e *Files) askImport() {
	e.Dialogs.AskFile(e.question("Import", "Voxel models, meshes and projects", exchange.Imports()), e.importFile)
}

// importFile adds a file's voxels to the world, or begins to voxelise its triangles.
func (e *Files) importFile(path string) {
	switch format, err := exchange.ImportFormat(path); {
	case err != nil:
		e.Dialogs.Tell(filepath.Base(path)+" cannot be imported", words.Sentence(err.Error()))
	case format.Holds == exchange.Triangles:
		e.importMesh(format, path, false)
	case format.Holds == exchange.Project:
		e.importProject(format, path)
	default:
		e.importVoxels(format, path)
	}
}

// importVoxels adds a file's objects to the document, where the file has them.
func (e *Files) importVoxels(format *exchange.Format, path string) {
	e.Features.Finish()
	name, into, game := filepath.Base(path), e.Doc.State().Document(), e.Minecraft.paths()
	e.Jobs.Start("Importing "+name, func(ctx context.Context, report func(float64)) func() {
		file, err := format.Read(ctx, path, exchange.ReadOptions{ToImport: true, Minecraft: game, Progress: report})
		var box world.Box
		if err == nil {
			into, box, err = file.Vox.ImportInto(ctx, into, exchange.Stem(path), world.Pos{})
		}
		return func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				e.Dialogs.Tell(name+" cannot be imported", words.Sentence(err.Error()))
			default:
				e.Doc.Commit("Import "+exchange.Stem(path), into)
				e.Stage.FrameBox(box)
				e.Notices.Toast(kit.Success, "Imported "+name+".")
				if len(file.Notes) > 0 {
					e.Dialogs.Tell("About "+name, file.Notes...)
				}
			}
		}
	}).Modal = true
}

// importProject brings in another project, or takes back a region of this one.
func (e *Files) importProject(format *exchange.Format, path string) {
	e.Features.Finish()
	name, into := filepath.Base(path), e.Doc.State()
	e.Jobs.Start("Importing "+name, func(ctx context.Context, report func(float64)) func() {
		file, err := format.Read(ctx, path, exchange.ReadOptions{ToImport: true})
		var in exchange.Imported
		if err == nil {
			in, err = exchange.ImportProject(ctx, into, path, file, world.Pos{}, report)
		}
		return func() {
			switch {
			case ctx.Err() != nil:
				return
			case err != nil:
				e.Dialogs.Tell(name+" cannot be imported", words.Sentence(err.Error()))
				return
			case in.Conflicts > 0:
				e.Merged(in.Label, in.Document)
			case in.Document != into.Document():
				e.Doc.Commit(in.Label, in.Document)
				if !in.Box.Empty() {
					e.Stage.FrameBox(in.Box)
				}
				e.Notices.Toast(kit.Success, "Imported "+name+".")
			}
			if e.Doc.AddLinks(file.State.UnknownLinks); len(in.Notes) > 0 {
				e.Dialogs.Tell("About "+name, in.Notes...)
			}
		}
	}).Modal = true
}

// A meshImport is a mesh on its way to the place tool.
type meshImport struct {
	e       *Files
	format  *exchange.Format
	path    string
	model   *mesh.Model
	options mesh.VoxelOptions
}

// importMesh reads a mesh, and asks how to voxelise it.
func (e *Files) importMesh(format *exchange.Format, path string, allowOutside bool) {
	name := filepath.Base(path)
	e.Jobs.Start("Reading "+name, func(ctx context.Context, report func(float64)) func() {
		file, err := format.Read(ctx, path, exchange.ReadOptions{AllowOutside: allowOutside, ToImport: true, Progress: report})
		return func() {
			m := &meshImport{e: e, format: format, path: path}
			if err == nil {
				m.model = file.Model
			}
			switch {
			case ctx.Err() != nil:
			case errors.Is(err, mesh.ErrOutside):
				m.askOutside([]string{words.Sentence(err.Error())})
			case err != nil:
				e.Dialogs.Tell(name+" cannot be imported", words.Sentence(err.Error()))
			case m.model.WantsOutside:
				m.askOutside(m.model.Warnings, shell.Plain("Import without it", m.begin))
			default:
				m.begin()
			}
		}
	}).Modal = true
}

// askOutside has no answer for Enter, so that permission is never given by habit.
func (m *meshImport) askOutside(reasons []string, others ...shell.Answer) {
	answers := append([]shell.Answer{shell.Dismiss("Cancel", nil)}, others...)
	m.e.Dialogs.Ask(&shell.Dialog{
		Title: filepath.Base(m.path) + " refers to a file elsewhere", Width: 520,
		Message: "A mesh may read only what is in or under its own folder. Allow more only if you trust where it came from.",
		Body:    func() { warningRows(reasons) },
		Answers: append(answers, shell.Plain("Allow this once", func() { m.e.importMesh(m.format, m.path, true) })),
	})
}

func warningRows(warnings []string) {
	const most = 5
	for _, warning := range warnings[:min(len(warnings), most)] {
		kit.Wrapped(warning, kit.Regular, kit.ColorAccent)
	}
	if len(warnings) > most {
		kit.Muted("And " + words.Counted(len(warnings)-most, "more note") + ".")
	}
}

func (m *meshImport) begin() {
	m.options = mesh.VoxelOptions{ZUp: m.model.ZUp, Colours: mesh.DefaultColours}
	m.options.Size, _ = m.model.UsualSize(m.e.Doc.World().VoxelMetres)
	m.ask()
}

func (m *meshImport) ask() {
	m.e.Dialogs.Ask(&shell.Dialog{
		Title: "Import " + filepath.Base(m.path), Width: 480, Body: m.rows,
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Place", m.voxelise)},
	})
}

func (m *meshImport) rows() {
	o := &m.options
	kit.IntSliderRow("Longest side", &o.Size, kit.Range{Min: 1, Max: 1024, Limit: mesh.MaxSize, Unit: "voxels", Log: true})
	kit.Tipped("Longest side", "It starts at the mesh's real size, if the file seems to be in metres.")
	from := words.Counted(m.model.Triangles, "triangle")
	if m.model.Points > 0 {
		from = words.Counted(m.model.Points, "point")
		m.cloudRows()
	} else {
		m.insideRow()
	}
	if m.model.Parts > 0 {
		from += " in " + words.Counted(m.model.Parts, "part")
		kit.SwitchRow("Parts", &o.Flatten,
			kit.Explained("Objects", "", "A group with an object for each named part."), kit.Explained("One model", "", "All of its voxels in one object."))
	}
	kit.SwitchRow("Up", &o.ZUp, kit.Explained("Y", "", "As in glTF, and most OBJ files."), kit.Explained("Z", "", "As in most STL and PLY files, and in Karst."))
	kit.IntSliderRow("Colours", &o.Colours, kit.Range{Min: 1, Max: mesh.MaxColours, Unit: "at most", Log: true})
	kit.Tipped("Colours", "Each becomes a material. Where the mesh has more, the nearest are merged.")
	fit := m.model.Fit(*o)
	kit.ValueRow("From", from)
	kit.ValueRow("Becomes", fmt.Sprintf("%s voxels, %.1f m tall", words.Dimensions(fit), float64(fit[2])*m.e.Doc.World().VoxelMetres))
	warningRows(m.model.Warnings)
}

func (m *meshImport) insideRow() {
	const hollow, filled, solid = 0, 1, 2
	o, chosen := &m.options, filled
	if o.Hollow {
		chosen = hollow
	} else if o.Solid {
		chosen = solid
	}
	kit.SegmentedRow("Inside", &chosen,
		kit.Explained("Hollow", "", "Only a skin, one voxel thick. Best for a landscape or a sheet."),
		kit.Explained("Filled", "", "Bodies are filled, and holes in them bridged. Rooms and cages stay empty."),
		kit.Explained("Solid", "", "Rooms and cages are filled too."))
	o.Hollow, o.Solid = chosen == hollow, chosen == solid
}

func (m *meshImport) cloudRows() {
	kit.SwitchRow("Inside", &m.options.Solid,
		kit.Explained("Hollow", "", "Only the surface that was scanned, as for a cave."), kit.Explained("Solid", "", "What it encloses is filled, as for a statue."))
	kit.SwitchRow("Gaps", &m.options.KeepGaps,
		kit.Explained("Closed", "", "A surface is laid between points that are neighbours."), kit.Explained("Kept", "", "Only the voxels that have a point in them."))
}

// prefab returns the mesh as a model to hold, and what is to be said of it.
func (m *meshImport) prefab(ctx context.Context, o mesh.VoxelOptions) (*prefab.Model, []string, error) {
	whole, parts, err := m.model.VoxeliseParts(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	model, err := prefab.FromParts(ctx, whole, parts, m.path)
	return model, parts.Warnings[len(m.model.Warnings):], err
}

// voxelise hands the result to the place tool. After a failure it asks again, as another size may work.
func (m *meshImport) voxelise() {
	e, name, o := m.e, filepath.Base(m.path), m.options
	e.Jobs.Start("Voxelising "+name, func(ctx context.Context, report func(float64)) func() {
		o.Progress = report
		voxels, warnings, err := m.prefab(ctx, o)
		return func() {
			switch {
			case ctx.Err() != nil:
				m.ask()
			case err != nil:
				e.Dialogs.Tell(name+" cannot be voxelised", words.Sentence(err.Error()))
				m.ask()
			default:
				e.hold(voxels)
				for _, warning := range warnings {
					e.Notices.Toast(kit.Warning, warning)
				}
				e.Notices.Toast(kit.Info, fmt.Sprintf("%s is %s. Click to put it down.", name, words.Counted(voxels.Count, "voxel")))
			}
		}
	}).Modal = true
}
