package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// ores is the number of colours that ore comes in.
const ores = Roles - WarmOre

// spar returns the crystal of an ore's colour that does not glow.
func spar(ore Role) Role { return ore - ores }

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
		f.vein(at, mix(u, v, angle+turn), ore, size*f.OrePercent/300)
	}
}

// cluster fans crystals out from a point of the surface. Some glow, and light
// the dull ones between them, whose colour and facets then show.
func (f *furnisher) cluster(at, normal fixed.Vec, ore Role, size int) {
	if size = size * f.OrePercent / 100; size < 4 {
		return
	}
	u, v := across(normal)
	around := f.Range(0, 359)
	f.crystal(at, mix(normal, mix(u, v, around), f.Range(4, 14)), size, ore)
	for i := range 7 {
		side := mix(u, v, around+i*51+f.Spread(14))
		f.crystal(at.Add(side.Times(size/6)), mix(normal, side, f.Range(18, 40)), size*f.Range(58, 88)/100, [...]Role{ore, spar(ore)}[i%2])
	}
	for i := range 8 {
		side := mix(u, v, around+i*45+f.Spread(18))
		f.crystal(at.Add(side.Times(size*f.Range(22, 40)/100)), mix(normal, side, f.Range(35, 62)), size*f.Range(32, 55)/100, spar(ore))
	}
}

// crystal adds a pointed prism of six sides. A thick one glows only at its
// surface, which spares the renderer lights that it could never see.
func (f *furnisher) crystal(base, axis fixed.Vec, length int, role Role) {
	radius, twist := fixed.One+length*fixed.One*f.Range(55, 80)/1000, f.Range(0, 59)
	f.add(prism(base, axis, length, radius, twist, 0), role, body)
	const shell = fixed.One * 5 / 4
	if role >= WarmOre && radius > 2*shell {
		f.add(prism(base, axis, length, radius, twist, shell), spar(role), core)
	}
}

// prism returns a crystal with every face moved in by inset. That and radius are in units of 1/One voxel.
func prism(base, axis fixed.Vec, length, radius, twist, inset int) *raster.Polyhedron {
	const pointSlope = 30 // degrees between a face of the point and the axis
	p := &raster.Polyhedron{
		Centre: base, Faces: make([]raster.Face, 0, 13),
		Box: fixed.Around(base.Sub(axis.Times(root)), base.Add(axis.Times(length))).Grow(radius*6/5>>fixed.Shift + 1),
	}
	u, v := across(axis)
	for i := range 6 {
		p.Faces = append(p.Faces, raster.Face{Normal: mix(u, v, twist+i*60), Reach: radius - inset})
	}
	for _, side := range p.Faces[:6] {
		p.Faces = append(p.Faces, raster.Face{Normal: mix(side.Normal, axis, pointSlope), Reach: length*fixed.Sin(pointSlope) - inset})
	}
	p.Faces = append(p.Faces, raster.Face{Normal: axis.Times(-fixed.One), Reach: root*fixed.One - inset})
	return p
}

// vein follows the surface from p for so many strides, thinning as it goes.
func (f *furnisher) vein(p, heading fixed.Vec, ore Role, strides int) {
	const stride = 6 // voxels
	for i := range strides {
		normal := f.outward(p)
		p = p.Add(normal.Times(f.depth(p) / voxel))
		side := normal.Cross(heading).Unit()
		heading = mix(side.Cross(normal), side, f.Spread(38))
		side = normal.Cross(heading)
		middle := p.Add(heading.Times(stride / 2))
		slab := &raster.Polyhedron{Centre: middle, Box: fixed.Around(middle, middle).Grow(root + 2)}
		for _, face := range [...]raster.Face{
			{Normal: side, Reach: fixed.Lerp(fixed.One, fixed.One*2/5, i<<fixed.Shift/strides)},
			{Normal: heading, Reach: (stride/2 + 1) * fixed.One},
			{Normal: normal, Reach: root * fixed.One},
		} {
			slab.Faces = append(slab.Faces, face, raster.Face{Normal: face.Normal.Times(-fixed.One), Reach: face.Reach})
		}
		f.add(slab, ore, vein)
		p = p.Add(heading.Times(stride))
	}
}
