package mesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/scene/stamp"
	"karst/vox"
	"karst/vox/internal/grid"
	"karst/vox/mesh/internal/shells"
	"karst/vox/mesh/internal/voxelise"
	"karst/world"
)

// The range of the options for voxelising.
const (
	MaxSize        = min(stamp.MaxEdge, voxelise.MaxSize)
	DefaultColours = 255
	MaxColours     = 4096
)

// VoxelOptions says how to turn a mesh into voxels.
type VoxelOptions struct {
	Size     int  // voxels along the longest side, from 1 to MaxSize
	Hollow   bool // only its surface
	Solid    bool // rooms, cages and clouds of points are filled too
	KeepGaps bool // each point of a cloud is a voxel, and no surface is laid between them
	Flatten  bool // its parts make no objects
	ZUp      bool // the mesh's Z is up, and not its Y
	Colours  int  // the most materials to make of its colours; zero is DefaultColours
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
	case o.Hollow && o.Solid:
		return errors.New("it cannot be both hollow and solid")
	}
	return nil
}

// UsualSize returns the size at which a unit of the mesh is a metre, and true. If that would be
// a speck or a mountain, its units are others, and the result is a size that suits a prop. A scanned place may be as long as any mesh can.
func (m *Model) UsualSize(voxelMetres float64) (size int, real bool) {
	const least, prop = 8, 64
	most := 1024.0
	if m.model.Scan && (m.Points > 0 || m.shells.MostlyRooms()) {
		most = MaxSize
	}
	_, extent := voxelise.Bounds(m.model, true)
	if size := math.Round(slices.Max(extent[:])/cmp.Or(voxelMetres, world.DefaultVoxelMetres)) - voxelise.Span(m.model, 0); size >= least && size <= most {
		return int(size), true
	}
	return prop, false
}

// Fit returns the box, in voxels, that the mesh takes with some options.
func (m *Model) Fit(o VoxelOptions) world.Pos { return voxelise.Fit(m.model, o.ZUp, o.Size) }

// Voxelise returns the mesh as a scene of one layer. It is scaled about its own origin,
// so an export that is brought back at its own size lands where it was.
func (m *Model) Voxelise(ctx context.Context, o VoxelOptions) (*vox.Scene, error) {
	v, err := m.voxelise(ctx, o, false)
	if err != nil {
		return nil, err
	}
	return v.scene(ctx)
}

// meshVoxels are a mesh's, from the origin up.
type meshVoxels struct {
	*voxelise.Result
	corner   world.Pos // where that belongs
	warnings []string
}

func (m *Model) voxelise(ctx context.Context, o VoxelOptions, parts bool) (*meshVoxels, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	result, err := voxelise.Run(ctx, m.model, m.shells, voxelise.Options{
		Size: o.Size, Hollow: o.Hollow, Solid: o.Solid, KeepGaps: o.KeepGaps, Parts: parts, ZUp: o.ZUp, Colours: cmp.Or(o.Colours, DefaultColours), Progress: o.Progress,
	})
	if err != nil {
		return nil, err
	}
	if result.Voxels.Empty() {
		return nil, errors.New("nothing of it shows, as its materials are wholly cut out")
	}
	v := &meshVoxels{Result: result, warnings: slices.Clone(m.Warnings)}
	if !o.Hollow {
		v.warnings = append(v.warnings, m.notesOnInside(result, o.Solid)...)
	}
	furthest := float64(world.Limit - MaxSize)
	if m.model.Scan {
		furthest = 1 << 16 // beyond which its numbers are a map's, and nobody would find it
	}
	if c := result.Corner; max(math.Abs(c[0]), math.Abs(c[1]), math.Abs(c[2])) < furthest {
		v.corner = world.Pos{int32(c[0]), int32(c[1]), int32(c[2])}
	} else {
		v.warnings = append(v.warnings, fmt.Sprintf("The mesh is too far from its origin to stay there, so its corner is put at the origin from %.0f,%.0f,%.0f.", c[0], c[1], c[2]))
	}
	return v, nil
}

func (m *Model) notesOnInside(result *voxelise.Result, solid bool) (notes []string) {
	const orFill = "; import it solid (--solid) to fill it."
	leftEmpty := func(kind shells.Kind) bool {
		return !solid && slices.ContainsFunc(m.shells.All, func(s shells.Shell) bool { return s.Kind == kind && !s.Flat })
	}
	if result.Holed {
		notes = append(notes, "The mesh is not closed, so what is inside it is a guess; import it hollow to have only its surface.")
	}
	if result.Room {
		notes = append(notes, "A shell that faces inwards is taken as a room, and left empty"+orFill)
	}
	if leftEmpty(shells.Passage) {
		notes = append(notes, "An open scan that is as wide as a passage is taken as a cave, and left empty"+orFill)
	}
	if leftEmpty(shells.Cage) {
		notes = append(notes, "A shell that can be seen into, by cut-outs or windows, is left empty"+orFill)
	}
	return notes
}

func (v *meshVoxels) scene(ctx context.Context) (*vox.Scene, error) {
	voxels, err := grid.Shift(ctx, v.Voxels, v.corner)
	if err != nil {
		return nil, err
	}
	return &vox.Scene{Frames: 1, Warnings: v.warnings, World: world.New().WithMaterials(v.Materials).Push(world.Layer{Name: wholeName, Sculpt: voxels})}, nil
}
