package brush

import (
	"karst/tools/brush/internal/grid"
	"karst/world"
)

// slopeBlur is the reach of the blur whose gradient is the normal, in voxels.
const slopeBlur = 3

// A slopeField tells which way the surface faces in one tile.
type slopeField struct {
	hood    *grid.Hood
	density *grid.Density // nil if there is no surface
}

func newSlopeField(r *grid.Reader, corner world.Pos) *slopeField {
	f := &slopeField{hood: r.Hood(corner, slopeBlur+grid.Margin)}
	if f.hood.HasSurface() {
		solid := f.hood.Occupancy()
		f.density = solid.Blur(slopeBlur)
		solid.Free()
	}
	return f
}

func (f *slopeField) free() {
	if f != nil && f.density != nil {
		f.density.Free()
	}
}

func (f *slopeField) at(p world.Pos) Slopes {
	var n world.Pos
	for axis := range n {
		var d world.Pos
		d[axis] = grid.Margin
		n[axis] = f.density.At(p.Sub(d)) - f.density.At(p.Add(d))
	}
	if n == (world.Pos{}) {
		if count := f.density.At(p); count == 0 || count == cubed(2*slopeBlur+1) {
			return 0
		}
		// A thin sheet or slot weighs the same on both sides: its own faces decide.
		here, above, below := f.hood.Solid(p), f.hood.Solid(p.Add(faces[4])), f.hood.Solid(p.Add(faces[5]))
		switch {
		case !above && (here || below):
			return Floors
		case !below && (here || above):
			return Ceilings
		}
		return Walls
	}
	// The square of the tangent of 50 degrees is 10/7.
	switch {
	case 7*(n[0]*n[0]+n[1]*n[1]) > 10*n[2]*n[2]:
		return Walls
	case n[2] > 0:
		return Floors
	}
	return Ceilings
}

func cubed(n int32) int32 { return n * n * n }
