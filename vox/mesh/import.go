package mesh

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"karst/vox/mesh/internal/gltf"
	"karst/vox/mesh/internal/model"
	"karst/vox/mesh/internal/obj"
	"karst/vox/mesh/internal/ply"
	"karst/vox/mesh/internal/shells"
	"karst/vox/mesh/internal/stl"
)

func extensionOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// ErrOutside is wrapped by the error for a mesh whose triangles are in a file outside its folder.
var ErrOutside = model.ErrOutside

// ReadOptions says how to read a mesh. The zero value works.
type ReadOptions struct {
	// AllowOutside lets the mesh refer to files that are neither in its folder nor under it.
	AllowOutside bool
	Progress     func(done float64) // may be nil
}

// A Model is a mesh that has been read. It never changes, and can be voxelised many times.
type Model struct {
	Triangles int
	Points    int      // of a cloud, which has no triangles
	Parts     int      // the named pieces that it is in, or zero if it is one
	ZUp       bool     // by its format's custom: STL and PLY have Z up, and the others Y
	Warnings  []string // a sentence for each thing that was passed over
	// WantsOutside says that a texture or materials were left out for lying outside its folder.
	WantsOutside bool
	Files        []string // those beside its own that were read

	model  *model.Model
	shells *shells.Shells
	pieces []uint16
}

// ReadFile reads a glTF, GLB, OBJ, STL or PLY file with what it refers to. Its errors name the file.
func ReadFile(ctx context.Context, path string, o ReadOptions) (*Model, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	folder := &model.Folder{Path: filepath.Dir(absolute), Anywhere: o.AllowOutside, BytesLeft: model.Usual.FileBytes}
	job := model.Job{Model: &model.Model{Limits: model.Usual}, Progress: o.Progress}
	job.Files = func(name string) ([]byte, error) { return folder.Read(ctx, name) }
	var m *Model
	job.Data, err = folder.ReadPath(ctx, path)
	if err == nil {
		m, err = decode(ctx, extensionOf(path), job)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.WantsOutside, m.Files = folder.Refused, folder.Files
	return m, nil
}

func decode(ctx context.Context, extension string, job model.Job) (m *Model, err error) {
	job.Cancelled = ctx.Err
	if job.Progress == nil {
		job.Progress = func(float64) {}
	}
	switch {
	case bytes.HasPrefix(job.Data, []byte(gltf.Magic)) && extension != "stl", extension == "glb", extension == "gltf":
		err = gltf.Read(ctx, job)
	case extension == "obj":
		err = obj.Read(ctx, job)
	case extension == "stl":
		err = stl.Read(ctx, job)
	case extension == "ply":
		err = ply.Read(ctx, job)
	default:
		err = model.Unsupported("a mesh must be a .glb, .gltf, .obj, .stl or .ply file")
	}
	switch {
	case ctx.Err() != nil: // a file or a texture that was cut short is no fault of the mesh
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case len(job.Triangles)+len(job.Points) == 0:
		return nil, errors.New("it has no triangles")
	case job.Min == job.Max:
		return nil, errors.New("all of it is at one point")
	}
	m = &Model{Triangles: len(job.Triangles), Points: len(job.Points), ZUp: job.ZUp, Warnings: job.Warnings(), model: job.Model, pieces: job.Pieces()}
	if len(m.pieces) > 1 {
		m.Parts = len(m.pieces)
	}
	if m.shells, err = shells.Find(ctx, job.Model); err != nil {
		return nil, err
	}
	return m, nil
}
