// Package voxelise turns triangles, or a cloud of points, into voxels.
//
// Lines run through the voxels' centres along all three axes, and each triangle notes
// where it crosses them. The voxel on the inner side of a crossing is surface. A voxel is
// inside if more of its three lines say so than not, and a line that leaves by a hole has
// no say. So work and memory follow the surface, and a mesh need not be closed.
// Package shells says beforehand which surfaces hold anything.
package voxelise

import (
	"context"
	"math"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
	"karst/vox/mesh/internal/shells"
	"karst/world"
)

// MaxSize is the longest side, in voxels, for which a crossing has the bits.
const MaxSize = 1 << 12

// Options are checked by the caller.
type Options struct {
	Size     int // voxels along the longest side
	Hollow   bool
	Solid    bool // rooms, cages and clouds are filled too
	KeepGaps bool // between the points of a cloud
	Parts    bool // the result is to have them
	ZUp      bool
	Colours  int
	Progress func(done float64)
}

// A Result is voxels from the origin up.
type Result struct {
	Voxels    world.Sculpt
	Materials world.Materials
	Corner    [3]float64              // where the origin of the voxels is if the mesh is scaled about its own
	Scale     float64                 // voxels to a unit of the mesh
	Parts     map[uint16]world.Sculpt // the same voxels by the model's part, if they were asked for
	Holed     bool                    // the mesh has holes that show at this size
	Room      bool                    // a shell that faces inwards has been left empty
}

// unit is the steps to a voxel on which corners lie. Whole numbers let two triangles
// agree exactly about their edge, and put a face that is meant to be on the grid on it.
const unit, unitShift = 256, 8

type point [3]int64

// passEffort is a quarter of the progress. Crossing counts for two, and strays and building for one each.
const passEffort = 1 << 40

type voxeliser struct {
	Options
	model     *model.Model
	scale     float64    // voxels to a unit of the mesh
	shift     [3]float64 // voxels
	size      world.Pos
	rows      [3][]row // of the lines along each axis, by the second axis after it
	crossings int64
	shells    *shells.Shells
	crust     crust
	palette   palette
	ids       []world.MaterialID // by paint, of what is being built
	found     findings
	leaky     bool    // inside may meet outside where there is no surface
	quorum    verdict // the sum of its lines' verdicts that puts a voxel inside
	meter     *parallel.Meter
}

// Upright returns a vector of a mesh in the world's axes.
func Upright(v [3]float64, zUp bool) [3]float64 {
	if zUp {
		return v
	}
	return [3]float64{v[0], -v[2], v[1]}
}

func wide(v [3]float32) [3]float64 { return [3]float64{float64(v[0]), float64(v[1]), float64(v[2])} }

// Bounds returns the lowest corner of a model, from its Origin, and its extent, in the world's axes.
func Bounds(m *model.Model, zUp bool) (low, extent [3]float64) {
	a, b := Upright(wide(m.Min), zUp), Upright(wide(m.Max), zUp)
	for axis := range low {
		low[axis], extent[axis] = min(a[axis], b[axis]), math.Abs(a[axis]-b[axis])
	}
	return low, extent
}

// Span returns the voxels between the ends of a model's longest side. The outermost points of a cloud are in the middles of theirs.
func Span(m *model.Model, size int) float64 {
	if len(m.Points) > 0 {
		size--
	}
	return float64(size)
}

// Fit returns the voxels along each side of a model whose longest side takes size.
func Fit(m *model.Model, zUp bool, size int) (fit world.Pos) {
	const overhang = 0.01 // voxels; what rounding may have added
	_, extent := Bounds(m, zUp)
	for axis, e := range extent {
		span := e / max(extent[0], extent[1], extent[2]) * Span(m, size)
		if fit[axis] = int32(max(math.Ceil(span-overhang), 1)); len(m.Points) > 0 {
			fit[axis] = int32(math.Round(span)) + 1
		}
	}
	return fit
}

// Run voxelises a model that has some extent.
func Run(ctx context.Context, m *model.Model, all *shells.Shells, o Options) (*Result, error) {
	low, extent := Bounds(m, o.ZUp)
	v := &voxeliser{Options: o, model: m, shells: all, size: Fit(m, o.ZUp, o.Size), scale: Span(m, o.Size) / max(extent[0], extent[1], extent[2]), quorum: inside}
	result, origin := &Result{Scale: v.scale}, Upright(m.Origin, o.ZUp)
	for axis := range low {
		v.shift[axis] = (float64(v.size[axis])-extent[axis]*v.scale)/2 - low[axis]*v.scale
		result.Corner[axis] = math.Round(origin[axis]*v.scale - v.shift[axis])
		if len(m.Points) > 0 { // which may be whole numbers or halves, and are in the same voxels either way
			result.Corner[axis] = math.Floor(origin[axis]*v.scale - v.shift[axis] + 0.75)
		}
		v.rows[axis] = make([]row, v.size[(axis+2)%3])
	}
	v.crust.patches = map[world.Pos]*patch{}
	v.meter = parallel.NewMeter(o.Progress, 4*passEffort)
	passes := []func(context.Context) error{v.checkEffort, v.crossAll, v.markStrays}
	if len(m.Points) > 0 {
		passes = []func(context.Context) error{v.markCloud}
	}
	for _, pass := range passes {
		if err := pass(ctx); err != nil {
			return nil, err
		}
	}
	v.leaky = v.leaky || v.found.unsure || slices.ContainsFunc(all.All, func(s shells.Shell) bool { return !s.Closed })
	result.Holed, result.Room = v.found.holed, v.found.room
	var err error
	if result.Materials, err = v.palette.reduce(ctx, m, o.Colours); err != nil {
		return nil, err
	}
	if o.Parts {
		result.Voxels, result.Parts, err = v.buildParts(ctx)
	} else {
		result.Voxels, err = v.build(ctx, v.palette.ids, passEffort)
	}
	if err != nil {
		return nil, err
	}
	v.meter.Finish()
	return result, nil
}

func (v *voxeliser) snap(t *model.Triangle) (corners [3]point) {
	for i, at := range t.At {
		for axis, c := range Upright(wide(at), v.ZUp) {
			corners[i][axis] = int64((c*v.scale+v.shift[axis])*unit + 0.5)
		}
	}
	return corners
}

// twiceArea is that of a triangle seen along an axis, and positive if it faces up that axis.
func twiceArea(c *[3]point, w int) int64 {
	u, v := (w+1)%3, (w+2)%3
	return (c[1][u]-c[0][u])*(c[2][v]-c[0][v]) - (c[1][v]-c[0][v])*(c[2][u]-c[0][u])
}

func abs(n int64) int64 { return max(n, -n) }

// reach is the longest side of the box about an edge.
func reach(a, b point) int64 { return max(abs(a[0]-b[0]), abs(a[1]-b[1]), abs(a[2]-b[2])) }

// checkEffort refuses at once what would take minutes or gigabytes.
func (v *voxeliser) checkEffort(ctx context.Context) error {
	const edgesPerCrossing = 8 // a voxel of edge costs no memory, and little time
	var area, edges float64
	err := v.eachTriangle(ctx, 0, func(_ int, c *[3]point) error {
		for w := range 3 {
			area += float64(abs(twiceArea(c, w))) / (2 * unit * unit)
			edges += float64(reach(c[w], c[(w+1)%3])) / unit
		}
		return nil
	})
	if err != nil {
		return err
	}
	most := float64(v.model.Limits.Effort)
	if shrink := min(math.Sqrt(most/area), most*edgesPerCrossing/edges); shrink < 1 {
		return format.OverLimit("at a size of %d its surface is over the limit of %s voxel faces; the most it can be is %d",
			v.Size, words.Grouped(v.model.Limits.Effort), int(0.99*shrink*float64(v.Size)))
	}
	return nil
}

func (v *voxeliser) tooManyFaces() error {
	return format.OverLimit("at a size of %d it covers too many voxel faces; choose a smaller one", v.Size)
}

// eachTriangle is a pass over the model, which counts for so much of the progress.
func (v *voxeliser) eachTriangle(ctx context.Context, effort int64, visit func(i int, corners *[3]point) error) error {
	const batch = 64
	var corners [3]point
	count := len(v.model.Triangles)
	for i := range count {
		if i%batch == 0 {
			v.meter.Add(effort / int64(count) * int64(min(batch, count-i)))
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
		corners = v.snap(&v.model.Triangles[i])
		if err := visit(i, &corners); err != nil {
			return err
		}
	}
	return nil
}
