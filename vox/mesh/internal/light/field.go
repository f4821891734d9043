// Package light holds baked light as a field in space: probes on the surfaces, a cell apart, from which any point near
// them takes its own. Texels and vertices all read the one field, so charts, tiles and models meet without a seam.
//
// render/bake.go traces the probes with the plain integrator. The light is smoothed in space before any texel reads it, so an atlas has no seams.
package light

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Field is built by one goroutine, and then read by any.
type Field struct {
	cell   float64 // voxels
	blocks map[world.Pos]*block
	points []point
	values []mgl32.Vec3 // the light on each point, once it is known

	// Probes are those of the points that light can reach.
	Probes []world.Probe
}

const blockShift = 3

// A block has, for each of its cells, one more than the index of the last point added there.
type block [1 << (3 * blockShift)]int32

type point struct {
	cell       world.Pos
	at, normal mgl32.Vec3 // at is in cells from the corner of its own
	before     int32      // as in a block
	probe      int32      // -1 if it is buried
	rock       bool       // its faces may be the steps of one slope
}

// NewField returns one whose cells are so many voxels wide.
func NewField(cell float64) *Field { return &Field{cell: cell, blocks: map[world.Pos]*block{}} }

// locate leans along the normal, so that a point on the border of two cells is in the one in front of it.
func (f *Field) locate(at mgl64.Vec3, normal mgl32.Vec3) point {
	p := point{normal: normal}
	for axis, c := range at {
		cell := math.Floor(c/f.cell + 0.25*float64(normal[axis]))
		p.cell[axis], p.at[axis] = int32(cell), float32(c/f.cell-cell)
	}
	return p
}

func slot(cell world.Pos) int {
	const mask = 1<<blockShift - 1
	return int(cell[0]&mask | cell[1]&mask<<blockShift | cell[2]&mask<<(2*blockShift))
}

// Add puts a point on a surface, unless its cell has one that faces much the same way. lift then
// says where its probe stands, which must be clear of the voxels, or that there is no such place.
func (f *Field) Add(at mgl64.Vec3, normal mgl32.Vec3, rock bool, lift func() (mgl64.Vec3, bool)) {
	const alike = 0.75 // the cosine of 41 degrees
	p := f.locate(at, normal)
	b := f.blocks[p.cell.Shr(blockShift)]
	if b == nil {
		b = new(block)
		f.blocks[p.cell.Shr(blockShift)] = b
	}
	last := &b[slot(p.cell)]
	for i := *last; i != 0; i = f.points[i-1].before {
		if f.points[i-1].normal.Dot(normal) > alike {
			return
		}
	}
	p.before, p.probe, p.rock = *last, -1, rock
	if free, found := lift(); found {
		p.probe, f.Probes = int32(len(f.Probes)), append(f.Probes, world.Probe{At: free, Normal: normal})
	}
	f.points = append(f.points, p)
	*last = int32(len(f.points))
}

// near visits the points up to so many cells from p's, with the square of their distance in cells.
func (f *Field) near(p *point, cells int, visit func(i int32, squared float32)) {
	box := world.Cube(p.cell, 1).Grow(int32(cells))
	for at := range box.Coarsen(blockShift).Positions {
		b := f.blocks[at]
		if b == nil {
			continue
		}
		for cell := range box.Intersect(world.Cube(at.Shl(blockShift), 1<<blockShift)).Positions {
			for i := b[slot(cell)]; i != 0; i = f.points[i-1].before {
				apart := cell.Sub(p.cell)
				gap := f.points[i-1].at.Sub(p.at).Add(mgl32.Vec3{float32(apart[0]), float32(apart[1]), float32(apart[2])})
				visit(i-1, gap.Dot(gap))
			}
		}
	}
}

// At returns the radiance of a white surface at a point.
func (f *Field) At(at mgl64.Vec3, normal mgl32.Vec3) mgl32.Vec3 {
	// Cells. A floor's points on either side of the thinnest wall are two apart, so none reaches through it.
	const reach = 1.35
	const widest = 4
	p := f.locate(at, normal)
	var sum mgl32.Vec3
	var total float32
	for cells := 1; total == 0 && cells <= widest; cells *= 2 {
		f.near(&p, cells, func(i int32, squared float32) {
			// The small terms count only where no point is close and faces the same way.
			within, facing := max(1-squared/(reach*reach), 0), max(f.points[i].normal.Dot(normal), 0)
			weight := (within*within + 1e-4/(1+squared*squared)) * (facing*facing*facing + 1e-6)
			sum, total = sum.Add(f.values[i].Mul(weight)), total+weight
		})
	}
	return sum.Mul(1 / max(total, 1e-30))
}
