package viewport

import (
	"context"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Landmark is something to be looked at.
type Landmark struct {
	Box    world.Box
	Points []mgl64.Vec3 // a few, spread over it
	// Has reports whether a solid voxel is part of it, and so hides nothing. It may be nil.
	Has func(world.Pos) bool
}

// LandmarkOf returns that of a whole box.
func LandmarkOf(box world.Box) Landmark {
	s := Landmark{Box: box, Has: box.Contains, Points: []mgl64.Vec3{Point(box.Min).Add(Point(box.Max)).Mul(0.5)}}
	for _, corner := range cornersOf(box) {
		s.Points = append(s.Points, corner.Add(s.Points[0]).Mul(0.5))
	}
	return s
}

// The distances of a vantage, in voxels.
const (
	nearestVantage  = 45 // some surroundings show, however small the landmark
	farthestVantage = 420
	elbowRoom       = 3 // from the eye to rock
)

// Vantage moves a camera to air from which much of a landmark shows, and reports whether any of it does. It prefers the side that the camera is on,
// and air that another world has too. For a landmark that is buried it gives the nearest air that there is. It may have to generate chunks.
func Vantage(ctx context.Context, v, other world.View, s Landmark, c world.Camera) (_ world.Camera, seen bool) {
	if len(s.Points) == 0 {
		s = LandmarkOf(s.Box)
	}
	middle, from := mean(s.Points), mgl64.Vec3(c.Eye).Sub(c.Target)
	c.Roll, c.Shift, c.Panorama = 0, [2]float64{}, false
	half := mgl64.DegToRad(mgl64.Clamp(c.FOV, 20, 100)) / 2
	wanted := mgl64.Clamp(1.15*Point(s.Box.Size()).Len()/2/math.Sin(half), nearestVantage, farthestVantage)
	axes := v.World.Globe().Compass(middle)
	from = axes.Transpose().Mul3x1(from)
	heading, best := math.Atan2(from[1], from[0]), 0.0
	try := func(eye mgl64.Vec3) {
		if ctx.Err() != nil || v.At(world.PosAt(eye)) != world.Air {
			return
		}
		target, share := s.seenFrom(v, eye, half)
		if share == 0 {
			return
		}
		back := axes.Transpose().Mul3x1(eye.Sub(target))
		worth := math.Sqrt(share) * min(back.Len()/wanted, 1)
		worth *= 1 - 0.3*math.Abs(back[2]/back.Len()-0.4) // a little from above
		worth *= 0.92 + 0.08*math.Cos(math.Atan2(back[1], back[0])-heading)
		if worth > best && !roomy(v, eye) {
			worth *= 0.4
		}
		if worth > best && other.At(world.PosAt(eye)) != world.Air {
			worth *= 0.5
		}
		if worth > best {
			best, c.Eye, c.Target = worth, eye, target
		}
	}
	for _, share := range []float64{1, 0.65, 0.4, 0.22, 0.1} {
		if share <= best { // nothing nearer can be worth more
			break
		}
		for way := range ways(heading) {
			try(middle.Add(axes.Mul3x1(way).Mul(share * wanted)))
		}
	}
	for _, p := range s.Points { // a winding tunnel is seen only from within
		try(p)
	}
	if best == 0 {
		c.Eye, c.Target = nearestAir(ctx, v, middle, heading, wanted), middle
	}
	return c, best > 0
}

// ways yields directions all round, from a heading in radians.
func ways(heading float64) iter.Seq[mgl64.Vec3] {
	const sides = 12
	return func(yield func(mgl64.Vec3) bool) {
		for _, rise := range []float64{25, 3, 55, -30, 84, -75} { // degrees
			for i := range sides {
				up, flat := math.Sincos(mgl64.DegToRad(rise))
				y, x := math.Sincos(heading + float64((i+1)/2*(i%2*2-1))*2*math.Pi/sides)
				if !yield(mgl64.Vec3{x * flat, y * flat, up}) {
					return
				} else if flat < 0.3 {
					break // so steep that all headings are alike
				}
			}
		}
	}
}

func mean(points []mgl64.Vec3) (sum mgl64.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(points)))
}

// seenFrom returns where to look from an eye, and the share of the points that then are in a picture of a half angle.
func (s Landmark) seenFrom(v world.View, eye mgl64.Vec3, half float64) (target mgl64.Vec3, share float64) {
	const slack = 1.5 // voxels before a point in which rock is only its surface
	var seen []mgl64.Vec3
	for _, p := range s.Points {
		along := p.Sub(eye)
		if along.Len() < 1 {
			continue
		}
		if hit, found := v.Cast(world.NewRay(eye, along), float32(along.Len()-slack)); !found || s.Has != nil && s.Has(hit.Cell) {
			seen = append(seen, p)
		}
	}
	if len(seen) == 0 {
		return target, 0
	}
	if target = mean(seen); target.Sub(eye).Len() < 1 {
		return target, 0
	}
	for _, p := range seen {
		if p.Sub(eye).Normalize().Dot(target.Sub(eye).Normalize()) > math.Cos(1.15*half) {
			share += 1 / float64(len(s.Points))
		}
	}
	return target, share
}

func roomy(v world.View, eye mgl64.Vec3) bool {
	for axis := range 3 {
		for _, step := range []float64{-elbowRoom, elbowRoom} {
			near := eye
			if near[axis] += step; v.At(world.PosAt(near)) != world.Air {
				return false
			}
		}
	}
	return true
}

// nearestAir returns a place well inside the air that is nearest to a point in rock, or else one in rock at the distance that is wanted.
func nearestAir(ctx context.Context, v world.View, from mgl64.Vec3, heading, wanted float64) mgl64.Vec3 {
	const reach, stride = 256, 4 // voxels
	for distance := float64(stride); distance <= reach && ctx.Err() == nil; distance += stride {
		for way := range ways(heading) {
			eye := from.Add(way.Mul(distance))
			if v.At(world.PosAt(eye)) != world.Air || !roomy(v, eye) {
				continue
			}
			room := max(wanted-distance, nearestVantage/2)
			if hit, found := v.Cast(world.NewRay(eye, way), float32(room+elbowRoom)); found {
				room = max(float64(hit.Distance)-elbowRoom, 0)
			}
			return eye.Add(way.Mul(room))
		}
	}
	y, x := math.Sincos(heading)
	return from.Add(mgl64.Vec3{x, y, 0.4}.Normalize().Mul(wanted))
}
