package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/vox/mesh"
	"karst/vox/prefab"
)

// A meshImport is a mesh on its way to the place tool.
type meshImport struct {
	e       *Editor
	format  *exchange.Format
	path    string
	model   *mesh.Model
	options mesh.VoxelOptions
}

// importFile adds a file's voxels to the world, or begins to voxelise its triangles.
func (e *Editor) importFile(path string) {
	switch format, err := exchange.ImportFormat(path); {
	case err != nil:
		e.tell(filepath.Base(path)+" cannot be imported", sentence(err.Error()))
	case format.Holds == exchange.Triangles:
		e.importMesh(format, path, false)
	default:
		e.importVoxels(format, path, -1)
	}
}

// importMesh reads a mesh, and asks how to voxelise it.
func (e *Editor) importMesh(format *exchange.Format, path string, allowOutside bool) {
	name := filepath.Base(path)
	e.startJob("Reading "+name, func(ctx context.Context, report func(float64)) func() {
		file, err := format.Read(ctx, path, exchange.ReadOptions{AllowOutside: allowOutside, Progress: report})
		return func() {
			m := &meshImport{e: e, format: format, path: path}
			if err == nil {
				m.model = file.Model
			}
			switch {
			case ctx.Err() != nil:
			case errors.Is(err, mesh.ErrOutside):
				m.askLeave([]string{sentence(err.Error())})
			case err != nil:
				e.tell(name+" cannot be imported", sentence(err.Error()))
			case m.model.WantsOutside:
				m.askLeave(m.model.Warnings, plain("Import without it", m.begin))
			default:
				m.begin()
			}
		}
	}).modal = true
}

// askLeave has no answer for Enter, so that leave is never given by habit.
func (m *meshImport) askLeave(reasons []string, others ...answer) {
	answers := append([]answer{dismiss("Cancel", nil)}, others...)
	m.e.ask(&dialog{
		title: filepath.Base(m.path) + " refers to a file elsewhere", width: 520,
		message: "A mesh may read only what is in or under its own folder. Allow more only if you trust where it came from.",
		body:    func() { warningRows(reasons) },
		answers: append(answers, plain("Allow this once", func() { m.e.importMesh(m.format, m.path, true) })),
	})
}

func warningRows(warnings []string) {
	const most = 5
	for _, warning := range warnings[:min(len(warnings), most)] {
		kit.Wrapped(warning, kit.Regular, kit.ColorAccent)
	}
	if len(warnings) > most {
		kit.Muted("And " + counted(len(warnings)-most, "more note") + ".")
	}
}

func (m *meshImport) begin() {
	m.options = mesh.VoxelOptions{ZUp: m.model.ZUp, Colours: mesh.DefaultColours}
	m.options.Size, _ = m.model.UsualSize(m.e.doc.world().VoxelMetres)
	m.ask()
}

func (m *meshImport) ask() {
	m.e.ask(&dialog{
		title: "Import " + filepath.Base(m.path), width: 480, body: m.rows,
		answers: []answer{dismiss("Cancel", nil), primary("Place", m.voxelise)},
	})
}

func (m *meshImport) rows() {
	o := &m.options
	kit.IntSliderRow("Longest side", &o.Size, kit.Range{Min: 1, Max: 1024, Limit: mesh.MaxSize, Unit: "voxels", Log: true})
	tipped("Longest side", "It starts at the mesh's real size, if the file seems to be in metres.")
	switchRow("Inside", &o.Hollow,
		explained("Filled", "", "Solid all through. Holes in the mesh are bridged."),
		explained("Hollow", "", "Only a skin, one voxel thick. Best for a landscape or a sheet."))
	switchRow("Up", &o.ZUp, explained("Y", "", "As in glTF, and most OBJ files."), explained("Z", "", "As in most STL files, and in Karst."))
	kit.IntSliderRow("Colours", &o.Colours, kit.Range{Min: 1, Max: mesh.MaxColours, Unit: "at most", Log: true})
	tipped("Colours", "Each becomes a material. Where the mesh has more, the nearest are merged.")
	fit := m.model.Fit(*o)
	kit.ValueRow("From", counted(m.model.Triangles, "triangle"))
	kit.ValueRow("Becomes", fmt.Sprintf("%s voxels, %.1f m tall", dimensions(fit), float64(fit[2])*m.e.doc.world().VoxelMetres))
	warningRows(m.model.Warnings)
}

// voxelise hands the result to the place tool. After a failure it asks again, as another size may work.
func (m *meshImport) voxelise() {
	e, name, o := m.e, filepath.Base(m.path), m.options
	e.startJob("Voxelising "+name, func(ctx context.Context, report func(float64)) func() {
		o.Progress = report
		var voxels *prefab.Model
		scene, err := m.model.Voxelise(ctx, o)
		if err == nil {
			voxels, err = prefab.FromScene(ctx, scene, m.path)
		}
		return func() {
			switch {
			case ctx.Err() != nil:
				m.ask()
			case err != nil:
				e.tell(name+" cannot be voxelised", sentence(err.Error()))
				m.ask()
			default:
				e.shelf.hold(voxels)
				for _, warning := range scene.Warnings[len(m.model.Warnings):] {
					e.kit.Toast(kit.Warning, warning)
				}
				e.kit.Toast(kit.Info, fmt.Sprintf("%s is %s. Click to put it down.", name, counted(voxels.Count, "voxel")))
			}
		}
	}).modal = true
}
