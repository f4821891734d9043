package mesh

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"karst/scene/stamp"
	"karst/vox"
	"karst/vox/internal/grid"
	"karst/vox/mesh/internal/gltf"
	"karst/vox/mesh/internal/model"
	"karst/vox/mesh/internal/obj"
	"karst/vox/mesh/internal/stl"
	"karst/vox/mesh/internal/voxelise"
	"karst/world"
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
	ZUp       bool     // by its format's custom: STL has Z up, and the others Y
	Warnings  []string // a sentence for each thing that was passed over
	// WantsOutside says that a texture or materials were left out for lying outside its folder.
	WantsOutside bool

	model *model.Model
}

// ReadFile reads a glTF, GLB, OBJ or STL file with what it refers to. Its errors name the file.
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
	m.WantsOutside = folder.Refused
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
	default:
		err = model.Unsupported("a mesh must be a .glb, .gltf, .obj or .stl file")
	}
	switch {
	case ctx.Err() != nil: // a file or a texture that was cut short is no fault of the mesh
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case len(job.Triangles) == 0:
		return nil, errors.New("it has no triangles")
	case job.Min == job.Max:
		return nil, errors.New("all of its triangles are at one point")
	}
	return &Model{Triangles: len(job.Triangles), ZUp: job.ZUp, Warnings: job.Warnings(), model: job.Model}, nil
}

// The range of the options for voxelising.
const (
	MaxSize        = min(stamp.MaxEdge, voxelise.MaxSize)
	DefaultColours = 255
	MaxColours     = 4096
)

// VoxelOptions says how to turn a mesh into voxels.
type VoxelOptions struct {
	Size    int  // voxels along the longest side, from 1 to MaxSize
	Hollow  bool // only its surface
	ZUp     bool // the mesh's Z is up, and not its Y
	Colours int  // the most materials to make of its colours; zero is DefaultColours
	// Progress, if set, is told the share done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// Check says why the options cannot be used, if they cannot.
func (o VoxelOptions) Check() error {
	switch {
	case o.Size < 1 || o.Size > MaxSize:
		return fmt.Errorf("the size must be from 1 to %d voxels, not %d", MaxSize, o.Size)
	case o.Colours < 0 || o.Colours > MaxColours:
		return fmt.Errorf("there can be from 1 to %d colours, not %d", MaxColours, o.Colours)
	}
	return nil
}

// UsualSize returns the size at which a unit of the mesh is a metre, and true. If that would be
// a speck or a mountain, its units are others, and the result is a size that suits a prop.
func (m *Model) UsualSize(voxelMetres float64) (size int, real bool) {
	const least, most, prop = 8, 1024, 64
	_, extent := voxelise.Bounds(m.model, true)
	if size := math.Round(slices.Max(extent[:]) / cmp.Or(voxelMetres, world.DefaultVoxelMetres)); size >= least && size <= most {
		return int(size), true
	}
	return prop, false
}

// Fit returns the box, in voxels, that the mesh takes with some options.
func (m *Model) Fit(o VoxelOptions) world.Pos {
	_, extent := voxelise.Bounds(m.model, o.ZUp)
	return voxelise.Fit(extent, o.Size)
}

// Voxelise returns the mesh as a scene of one layer. It is scaled about its own origin,
// so an export that is brought back at its own size lands where it was.
func (m *Model) Voxelise(ctx context.Context, o VoxelOptions) (*vox.Scene, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	result, err := voxelise.Run(ctx, m.model, voxelise.Options{
		Size: o.Size, Hollow: o.Hollow, ZUp: o.ZUp, Colours: cmp.Or(o.Colours, DefaultColours), Progress: o.Progress,
	})
	if err != nil {
		return nil, err
	}
	if result.Voxels.Empty() {
		return nil, errors.New("nothing of it shows, as its materials are wholly cut out")
	}
	scene := &vox.Scene{Frames: 1, Warnings: slices.Clone(m.Warnings)}
	if result.Open && !o.Hollow {
		scene.Warnings = append(scene.Warnings, "The mesh is not closed, so what is inside it is a guess; import it hollow to have only its surface.")
	}
	if corner := result.Corner; max(math.Abs(corner[0]), math.Abs(corner[1]), math.Abs(corner[2])) < world.Limit-MaxSize {
		result.Voxels, err = grid.Shift(ctx, result.Voxels, world.Pos{int32(corner[0]), int32(corner[1]), int32(corner[2])})
		if err != nil {
			return nil, err
		}
	} else {
		scene.Warnings = append(scene.Warnings, "The mesh is too far from its origin to stay there, so its corner is put at the origin.")
	}
	scene.World = world.New().WithMaterials(result.Materials).Push(world.Layer{Name: "Mesh", Sculpt: result.Voxels})
	return scene, nil
}
