package brush

import (
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// slopeBlur is the reach of the blur whose gradient is the normal, in voxels.
const slopeBlur = 3

// A slopeField tells which way the surface faces in one tile.
type slopeField struct {
	globe   world.Globe
	hood    *stencil.Hood
	density *stencil.Density // nil if there is no surface
}

func newSlopeField(g world.Globe, r *stencil.Reader, corner world.Pos) *slopeField {
	f := &slopeField{globe: g, hood: r.Hood(corner, slopeBlur+stencil.Margin)}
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
		d[axis] = stencil.Margin
		n[axis] = f.density.At(p.Sub(d)) - f.density.At(p.Add(d))
	}
	if n == (world.Pos{}) {
		if count := f.density.At(p); count == 0 || count == cubed(2*slopeBlur+1) {
			return 0
		}
		// A thin sheet or slot weighs the same on both sides: its own faces decide.
		up := f.globe.UpStep(p.Middle())
		here, above, below := f.hood.Solid(p), f.hood.Solid(p.Add(up)), f.hood.Solid(p.Sub(up))
		switch {
		case !above && (here || below):
			return Floors
		case !below && (here || above):
			return Ceilings
		}
		return Walls
	}
	// The square of the tangent of 50 degrees is 10/7.
	switch rise := f.globe.Up(p.Middle()).Dot(n.Point()); {
	case 7*(float64(dot(n, n))-rise*rise) > 10*rise*rise:
		return Walls
	case rise > 0:
		return Floors
	}
	return Ceilings
}

func cubed(n int32) int32 { return n * n * n }
