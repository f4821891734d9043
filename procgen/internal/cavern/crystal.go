package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// A crystal is a pointed prism of six sides. Its tones rise from root to point,
// and differ from facet to facet, so that its shape shows although it glows.
type crystal struct {
	raster.Polyhedron
	axis   fixed.Vec
	length int
	ore    Role
	lustre int // hundredths of a tone, added throughout
}

// newCrystal takes a radius in units of 1/One voxel.
func newCrystal(base, axis fixed.Vec, length, radius, twist int, ore Role, lustre int) *crystal {
	const pointSlope = 32 // degrees between a face of the point and the axis
	c := &crystal{raster.Polyhedron{
		Centre: base, Faces: make([]raster.Face, 0, 14),
		Box: fixed.Around(base.Sub(axis.Times(root)), base.Add(axis.Times(length))).Grow(radius*6/5>>fixed.Shift + 1),
	}, axis, length, ore, lustre}
	u, v := across(axis)
	for i := range 6 {
		c.Faces = append(c.Faces, raster.Face{Normal: mix(u, v, twist+i*60), Reach: radius})
	}
	for _, side := range c.Faces[:6] {
		c.Faces = append(c.Faces, raster.Face{Normal: mix(side.Normal, axis, pointSlope), Reach: length * fixed.Sin(pointSlope)})
	}
	// Its very point is cut off, where a voxel could touch the rest only by an edge.
	c.Faces = append(c.Faces, raster.Face{Normal: axis.Times(-fixed.One), Reach: root * fixed.One}, raster.Face{Normal: axis, Reach: length*fixed.One - fixed.One*3/2})
	return c
}

// role returns that of one of the crystal's voxels. Only its surface glows,
// which spares the renderer lights that it could never see.
func (c *crystal) role(p fixed.Vec) Role {
	const shell = fixed.One * 5 / 4
	p = p.Sub(c.Centre)
	facet, depth := 0, shell
	for i, f := range c.Faces[:12] {
		if d := f.Reach - f.Normal.Dot(p); d < depth {
			facet, depth = i, d
		}
	}
	if depth == shell {
		return c.ore + spar
	}
	tone := c.lustre + 215*c.axis.Dot(p)/c.length>>fixed.Shift + [...]int{-55, 45, -10}[facet%3] + facet/6*40
	return c.ore + Role(fixed.Clamp(tone/100, int(spar), int(bright)))
}

func (c *canvas) drawCrystal(k *crystal) {
	box := k.Box.Intersect(c.Box)
	for z := box.Min.Z; z <= box.Max.Z; z++ {
		for y := box.Min.Y; y <= box.Max.Y; y++ {
			x0, x1 := k.Span(y, z)
			for x := max(x0, box.Min.X); x <= min(x1, box.Max.X); x++ {
				p := fixed.Vec{X: x, Y: y, Z: z}
				role := k.role(p)
				p = p.Sub(c.Box.Min)
				c.bodies[role-rubble].AddWord(0, p.X>>c.Level, p.Y>>c.Level, p.Z>>c.Level, 1)
			}
		}
	}
}

// cluster fans crystals out from a point of the surface: one great one, a ring about it, and dull stubs at their feet.
func (f *furnisher) cluster(at, normal fixed.Vec, ore Role, size int) {
	if size = size * f.OrePercent / 100; size < 4 {
		return
	}
	grow := func(base, axis fixed.Vec, length, lustre int) {
		radius := fixed.One + length*fixed.One*f.Range(62, 88)/1000
		f.add(newCrystal(base, axis, length, radius, f.Range(0, 59), ore, lustre+f.lustre), ore, body)
	}
	u, v := across(normal)
	around := f.Range(0, 359)
	grow(at, mix(normal, mix(u, v, around), f.Range(3, 10)), size, 95)
	for i := range min(2+size/8, 7) {
		side := mix(u, v, around+i*137+f.Spread(14))
		grow(at.Add(side.Times(size/7)), mix(normal, side, f.Range(16, 40)), size*f.Range(52, 84)/100, f.Range(45, 95))
	}
	for i := range min(size/4, 12) {
		side := mix(u, v, around+i*137+f.Spread(18))
		// Each stub finds the surface for itself, or on a curved one it would stand in the air.
		if base, ok := f.meet(at.Add(side.Times(size*f.Range(22, 46)/100)).Add(normal.Times(size/4)), normal.Times(-fixed.One)); ok && base.Sub(at).Dot(base.Sub(at)) < size*size {
			grow(base, mix(normal, side, f.Range(20, 50)), max(size*f.Range(24, 48)/100, 5), f.Range(0, 50))
		}
	}
}
