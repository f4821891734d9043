package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// across returns two directions square to a third and to each other.
func across(axis fixed.Vec) (u, v fixed.Vec) {
	other := up
	if fixed.Abs(axis.Z) > fixed.One*3/4 {
		other = fixed.Vec{X: fixed.One}
	}
	u = axis.Cross(other).Unit()
	return u, axis.Cross(u)
}

// mix returns the direction at an angle in degrees from u towards v.
func mix(u, v fixed.Vec, angle int) fixed.Vec {
	return u.Times(fixed.Cos(angle)).Add(v.Times(fixed.Sin(angle)))
}

// outcrop grows crystals where a line from p meets the rock, with veins running from them.
func (f *furnisher) outcrop(p, direction fixed.Vec, ore Role, size int) {
	at, ok := f.meet(p, direction)
	if !ok {
		return
	}
	normal := f.outward(at)
	f.cluster(at, normal, ore, size)
	u, v := across(normal)
	angle := f.Spread(35)
	for _, turn := range [...]int{0, 180 + f.Spread(30)} {
		f.vein(at, mix(u, v, angle+turn), ore, size*f.OrePercent/160)
	}
}

// vein follows the surface from p for so many strides, thinning and forking as it goes.
func (f *furnisher) vein(p, heading fixed.Vec, ore Role, strides int) {
	const stride = 6 // voxels
	for i := range strides {
		normal := f.outward(p)
		p = p.Add(normal.Times(f.depth(p) / voxel))
		side := normal.Cross(heading).Unit()
		heading = mix(side.Cross(normal), side, f.Spread(9)+(i&1*2-1)*f.Range(0, 34))
		side = normal.Cross(heading)
		middle := p.Add(heading.Times(stride / 2))
		slab := &raster.Polyhedron{Centre: middle, Box: fixed.Around(middle, middle).Grow(root + 2)}
		for _, face := range [...]raster.Face{
			{Normal: side, Reach: fixed.Lerp(fixed.One*4/5, fixed.One*2/5, i<<fixed.Shift/strides)},
			{Normal: heading, Reach: (stride/2 + 1) * fixed.One},
			{Normal: normal, Reach: root * fixed.One},
		} {
			slab.Faces = append(slab.Faces, face, raster.Face{Normal: face.Normal.Times(-fixed.One), Reach: face.Reach})
		}
		if f.add(slab, ore+glowing, vein); i%5 == 2 && strides-i > 6 {
			f.vein(p, mix(heading, side, 50*(2*f.Range(0, 1)-1)), ore, (strides-i)/3)
		}
		p = p.Add(heading.Times(stride))
	}
}
