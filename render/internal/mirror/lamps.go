package mirror

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

func (l *lights) setLamps(lamps []world.Lamp, voxelMetres float64) {
	if voxelMetres != l.voxelMetres || !slices.Equal(lamps, l.lamps) {
		l.lamps, l.voxelMetres = lamps, voxelMetres
		l.listLamps()
	}
}

// listLamps lists those that give light.
func (l *lights) listLamps() {
	l.tree.leaves = slices.DeleteFunc(l.tree.leaves, func(l leaf) bool { return l.link&linkLamp != 0 })
	l.dirty, l.lampRows, l.areas = true, l.lampRows[:0], 0
	var leaves []leaf
	for _, lamp := range l.lamps[:min(len(l.lamps), world.MaxLamps)] {
		if lamp.Off || lamp.Check() != nil || !world.Cube(l.origin, 1<<16).Contains(world.PosAt(lamp.At)) {
			continue
		}
		rows, b := l.describeLamp(lamp)
		if b.power == 0 {
			continue
		}
		if lamp.Area.Shape != world.NoArea {
			l.areas++
		}
		b.link = linkLeaf | linkLamp | uint32(lampBase+len(l.lampRows))
		l.lampRows, leaves = append(l.lampRows, rows[:]...), append(leaves, newLeaf(b))
	}
	l.tree.add(leaves...)
}

func floats(v mgl64.Vec3, w float64) row {
	return row{math.Float32bits(float32(v[0])), math.Float32bits(float32(v[1])), math.Float32bits(float32(v[2])), math.Float32bits(float32(w))}
}

// describeLamp returns a lamp's branch, but for the link, and its rows:
//
//	its cell, the shape of its area, its point in the cell and its radius
//	its intensity and the cosine at the edge of its beam, or an area's radiance and the cotangent at that edge
//	its aim, and the cosine where its beam starts to fade, or half an area's height
//	the direction of an area's width, and half of that
func (l *lights) describeLamp(lamp world.Lamp) (rows [lampRows]row, b branch) {
	at, colour := world.NewRay(lamp.At, [3]float64{0, 0, 1}), world.Material{Colour: lamp.Colour}.Linear()
	intensity := float64(lamp.Power) * math.Pi / (l.voxelMetres * l.voxelMetres)
	light := mgl64.Vec3{float64(colour[0]), float64(colour[1]), float64(colour[2])}.Mul(intensity)
	radius := float64(lamp.Radius)
	reach := mgl64.Vec3{radius, radius, radius}
	// Its power is between its intensity and its flux: the tree cannot tell whether a spot is in the beam.
	b.power = strength(colour) * float32(intensity)
	switch a := lamp.Area; {
	case a.Shape != world.NoArea:
		across, up := lamp.Axes()
		width, height := float64(a.Width), float64(a.Height)
		area := width * height
		if a.Shape == world.Disc {
			area *= math.Pi / 4
		}
		rows[1] = floats(light.Mul(a.Gain()/area), max(1/math.Tan(mgl64.DegToRad(float64(a.Spread))/2), 1e-6))
		rows[2], rows[3] = floats(across.Cross(up), height/2), floats(across, width/2)
		for axis := range reach {
			reach[axis] = (math.Abs(across[axis])*width + math.Abs(up[axis])*height) / 2
		}
		b.power *= float32(math.Sqrt(a.Gain()) / 2)
	case lamp.Cone > 0:
		angle := mgl64.DegToRad(float64(lamp.Cone)) / 2
		outer := math.Cos(angle)
		rows[1], rows[2] = floats(light, outer), floats(mgl64.Vec3(lamp.Aim).Normalize(), max(math.Cos(angle*float64(1-lamp.Blend)), outer+1e-6))
		b.power *= float32(math.Sqrt((1 - outer) / 2))
	default:
		rows[1], rows[2] = floats(light, -2), floats(mgl64.Vec3{}, -1)
	}
	cell, fraction := at.Cell.Sub(l.origin), uint32(0)
	for axis, c := range cell {
		b.bounds.min[axis], b.bounds.max[axis] = float32(c)-float32(reach[axis]), float32(c+1)+float32(reach[axis])
		fraction |= uint32(at.Frac[axis]*1023+0.5) << (10 * axis)
	}
	rows[0] = row{uint32(cell[0]) | uint32(cell[1])<<16, uint32(cell[2]) | uint32(lamp.Area.Shape)<<16, fraction, math.Float32bits(lamp.Radius)}
	return rows, b
}

// hedge returns the share of its picks that shaders/lights.glsl makes by distance. It is none unless
// a lamp is so much brighter than a typical light that it could starve the others from behind a wall.
func (l *lights) hedge() float32 {
	const outshines, share = 100, 0.25
	if len(l.lampRows) == 0 || len(l.tree.leaves) < 2 {
		return 0
	}
	var brightest, logs float64
	for _, leaf := range l.tree.leaves {
		logs += math.Log(float64(leaf.power))
		if leaf.link&linkLamp != 0 {
			brightest = max(brightest, float64(leaf.power))
		}
	}
	if typical := math.Exp((logs - math.Log(brightest)) / float64(len(l.tree.leaves)-1)); brightest > outshines*typical {
		return share
	}
	return 0
}
