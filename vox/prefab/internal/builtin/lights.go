package builtin

import (
	"math"

	"karst/world"
)

// Lamps are the lights that come with designs, by their names. One inside voxels would be lost, so a torch's is over its flame.
var Lamps = map[string][]world.Lamp{
	"Torch": {{Name: "Torch light", At: [3]float64{0, 0, 26}, Colour: [3]uint8{255, 176, 96}, Power: 4, Radius: 1.5, Blend: 0.3}},
}

// torch is a standing one: an iron foot, a banded pole and a basket of fire above head height.
func torch(v voxel) *world.Material {
	out, in := max(v.ax, v.ay), min(v.ax, v.ay)
	switch {
	case v.z == 0 && in == 0 && out >= 1, v.z == 1 && in == 0 && out <= 1, v.z == 2 && out == 0:
		return iron
	case between(v.z, 3, 12) && out == 0:
		switch v.z {
		case 4, 11:
			return iron
		case 10:
			return brass
		}
		return oak.alternate(v.x+v.y, cell(v.z, 4))
	case v.z == 13 && v.ax+v.ay <= 1, v.z == 14 && v.ax+v.ay <= 2 && out <= 2:
		return iron
	case v.z == 15 && out == 2 && in == 0:
		return iron
	case v.z == 15 && out < 2:
		return embers
	case v.z == 16 && out == 2:
		return iron
	case v.z == 17 && out == 2 && in == 2:
		return brass
	}
	return fire(v.fx, v.fy, v.fz-16, 2.1, 8.5)
}

// fire is a flame from the origin up, which swells, sways and comes to a point.
func fire(x, y, z, radius, height float64) *world.Material {
	t := z / height
	if t < 0 || t > 1 {
		return nil
	}
	x, y = x-0.9*t*math.Sin(5*t), y+0.6*t*math.Sin(4*t+2)
	if math.Hypot(x, y) > 0.65+(radius-0.65)*math.Sin(math.Pi*(0.3+0.7*t))*(1-0.5*t) {
		return nil
	}
	return flame[min(int(3*t+0.25*math.Sin(2*x+3*y)), len(flame)-1)]
}

// A shard is a six-sided prism with a pointed end.
type shard struct {
	x, y           float64 // its root
	lean, bearing  float64 // degrees from upright, and anticlockwise from X
	length, radius float64
	shades         shades
}

var shards = []shard{
	{0, 1, 5, 100, 30, 3.3, crystal},
	{3, 0, 27, 10, 22, 2.3, crystal},
	{-3, 0, 25, 185, 24, 2.4, violet},
	{0, -3, 27, 255, 17, 2, crystal},
	{1, 4, 32, 60, 19, 2, violet},
	{-2, 4, 40, 135, 14, 2, crystal},
	{4, -4, 32, 320, 13, 1.5, violet},
	{-6, -4, 30, 220, 11, 1.4, crystal},
}

func (s shard) at(v voxel) *world.Material {
	sinB, cosB := math.Sincos(s.bearing * math.Pi / 180)
	sinL, cosL := math.Sincos(s.lean * math.Pi / 180)
	x, y := v.fx-s.x, v.fy-s.y
	x, y = cosB*x+sinB*y, cosB*y-sinB*x
	x, along := cosL*x-sinL*v.fz, sinL*x+cosL*v.fz
	facet := math.Round(math.Atan2(y, x) * 3 / math.Pi)
	sin, cos := math.Sincos(facet * math.Pi / 3)
	const taper = 0.5 // radius lost for each voxel along the point
	width := min(s.radius*(0.8+0.3*along/s.length), (s.length-along)*taper)
	if along < 0 || x*cos+y*sin > width {
		return nil
	}
	// A glowing face has no shading of its own, so each facet gets its shade here.
	shade := int(facet) & 1
	if s.length-along < s.radius/taper {
		shade += 2
	} else if along > 0.4*s.length {
		shade++
	}
	return s.shades[shade]
}

func crystalCluster(v voxel) *world.Material {
	// The bed is boulders: each 3x3 column takes one height.
	bx, by := cell(v.x, 3), cell(v.y+cell(v.x, 3), 3)
	if bed := 5.2 - math.Pow(math.Hypot(v.fx, v.fy)/5.2, 2) + float64(hash(bx, by)%3)*0.7 - 0.7; v.fz < min(bed, 4) {
		return footing.pick(bx, by)
	}
	for _, s := range shards {
		if m := s.at(v); m != nil {
			return m
		}
	}
	return nil
}
