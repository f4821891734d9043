// Package voxelise turns triangles into voxels.
//
// Lines run through the voxels' centres along all three axes, and each triangle notes
// where it crosses them. The voxel on the inner side of a crossing is surface. A voxel is
// inside if more of its three lines say so than not, and a line that leaves by a hole has
// no say. So work and memory follow the surface, and a mesh need not be closed.
package voxelise

import (
	"context"
	"math"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
	"karst/world"
)

// MaxSize is the longest side, in voxels, for which a crossing has the bits.
const MaxSize = 1 << 12

// Options are checked by the caller.
type Options struct {
	Size     int // voxels along the longest side
	Hollow   bool
	ZUp      bool
	Colours  int
	Progress func(done float64)
}

// A Result is voxels from the origin up.
type Result struct {
	Voxels    world.Sculpt
	Materials world.Materials
	Corner    [3]float64 // where the origin of the voxels is if the mesh is scaled about its own
	Open      bool       // the mesh has holes that show at this size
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
	shell     shell
	palette   palette
	sheet     bool // the mesh is far from closed, as a landscape is
	open      bool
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

// Fit returns the voxels along each side of an extent whose longest side takes size.
func Fit(extent [3]float64, size int) (fit world.Pos) {
	const overhang = 0.01 // voxels; what rounding may have added
	for axis, e := range extent {
		fit[axis] = int32(max(math.Ceil(e/max(extent[0], extent[1], extent[2])*float64(size)-overhang), 1))
	}
	return fit
}

// Run voxelises a model that has some extent.
func Run(ctx context.Context, m *model.Model, o Options) (*Result, error) {
	low, extent := Bounds(m, o.ZUp)
	v := &voxeliser{Options: o, model: m, size: Fit(extent, o.Size), scale: float64(o.Size) / max(extent[0], extent[1], extent[2])}
	result, origin := new(Result), Upright(m.Origin, o.ZUp)
	for axis := range low {
		v.shift[axis] = (float64(v.size[axis])-extent[axis]*v.scale)/2 - low[axis]*v.scale
		result.Corner[axis] = math.Round(origin[axis]*v.scale - v.shift[axis])
		v.rows[axis] = make([]row, v.size[(axis+2)%3])
	}
	v.shell.patches = map[world.Pos]*patch{}
	v.meter = parallel.NewMeter(o.Progress, 4*passEffort)
	for _, pass := range []func(context.Context) error{v.checkEffort, v.findSheet, v.crossAll, v.markStrays} {
		if err := pass(ctx); err != nil {
			return nil, err
		}
	}
	var err error
	result.Open = v.open
	result.Materials, err = v.palette.reduce(ctx, m, o.Colours)
	if err != nil {
		return nil, err
	}
	result.Voxels, err = v.build(ctx)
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

// findSheet tells a mesh that has one side. Seen along any axis, a closed one shows as much back as front.
func (v *voxeliser) findSheet(ctx context.Context) error {
	var net, all [3]float64
	err := v.eachTriangle(ctx, 0, func(_ int, c *[3]point) error {
		for w := range 3 {
			area := float64(twiceArea(c, w))
			net[w], all[w] = net[w]+area, all[w]+math.Abs(area)
		}
		return nil
	})
	for w := range 3 {
		v.sheet = v.sheet || math.Abs(net[w]) > all[w]/2
	}
	return err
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
