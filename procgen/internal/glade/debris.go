package glade

import "karst/procgen/internal/fixed"

// blotch returns smooth noise from -100 to 100, with features of a size in voxels.
func blotch(seed fixed.Seed, p fixed.Vec, size int) int {
	line := seed.Shaft(p.X<<fixed.Shift/size, p.Y<<fixed.Shift/size)
	return line.At(p.Z<<fixed.Shift/size) * 100 >> fixed.Shift
}

func mossTone(seed fixed.Seed, p fixed.Vec) Role {
	if blotch(seed+1, p, 4) > -10 {
		return moss + 1
	}
	return moss
}

// boulderRadius is in voxels.
func boulderRadius(size int) int { return [...]int{3, 6, 10, 15, 22}[size] }

// boulders are cut by random planes, and wear a cap of moss that stands a voxel proud.
var boulders = newFamily(5, 8, func(size int) (int, int) { return boulderRadius(size) * 3 / 2, boulderRadius(size) + 4 }, func(s *sketch, size, _ int) {
	radius, seed := boulderRadius(size), fixed.Seed(s.Range(0, 1<<30))
	var normals [20]fixed.Vec
	var reaches [len(normals)]int
	for i := range normals {
		normals[i], reaches[i] = fixed.Heading(i*137+s.Spread(20), 80-i*6), radius*fixed.One*s.Range(78+i/2, 98+i)/100
	}
	s.fill(s.box, func(p fixed.Vec) Role {
		out, face := -radius*fixed.One, 0
		for i, n := range normals {
			if d := n.Dot(p) - reaches[i]; d > out {
				out, face = d, i
			}
		}
		switch mossy := size > 0 && p.Z*100/radius+blotch(seed, p, 3+radius/3)*2/3 > 62; {
		case out > fixed.One || out > 0 && !mossy:
			return water
		case out < -2*fixed.One:
			return stone + 1
		case mossy:
			return mossTone(seed, p)
		}
		return stone + Role(fixed.Clamp((blotch(seed+2, p, 6)/2+p.Z*50/radius+face%3*14+20)/40, 0, 2))
	})
})

const logHeadings = 12

// logHalf is half a log's length, in voxels.
func logHalf(size int) int { return 34 + 18*size }

// logs lie on their origin. They are splintered at both ends, hollow at one, and mossy on top.
var logs = newFamily(2, logHeadings, func(size int) (int, int) { return logHalf(size) + 12, 30 }, func(s *sketch, size, variant int) {
	half, girth, seed := logHalf(size), 6+2*size, fixed.Seed(s.Range(0, 1<<30))
	along, aside := fixed.Heading(variant*360/logHeadings, 0), fixed.Heading(variant*360/logHeadings+90, 0)
	axis := fixed.Vec{Z: girth - 2}
	s.fill(fixed.Around(axis.Sub(along.Times(half)), axis.Add(along.Times(half))).Grow(girth+6), func(p fixed.Vec) Role {
		u, v, w := p.Dot(along)>>fixed.Shift, p.Dot(aside)>>12, (p.Z-axis.Z)*voxel
		out := fixed.Sqrt(v*v+w*w) - girth*voxel + u*voxel/half
		fibre := seed.At(v>>5, w>>5, 0)
		end := half + int(fibre%6) - fixed.Abs(u)
		switch mossy := w*100/(girth*voxel)+blotch(seed, p, 9) > 62 && end > 5; {
		case end < 0 || out > voxel || out > 0 && !mossy || out < -3*voxel && u < -half/2:
			return water
		case out < -3*voxel/2:
			return heartwood
		case mossy:
			return mossTone(seed, p)
		case fibre.At((u+int(fibre>>8&15))>>4, 0, 0)%5 < 2:
			return bark + 1
		}
		return litter + 1
	})
	for range 3 {
		from := axis.Add(along.Times(s.Range(-half/3, half-8)))
		tip := from.Add(fixed.Heading(s.Range(0, 359), s.Range(35, 70)).Times(girth + s.Range(5, 11)))
		for _, offset := range [...]fixed.Vec{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
			s.line(from.Add(offset), tip.Add(offset), bark+1)
		}
	}
	for range 5 { // bracket fungi
		at := axis.Add(along.Times(s.Spread(half - 8))).Add(aside.Times(girth * (2*s.Range(0, 1) - 1))).Add(fixed.Vec{Z: s.Spread(2)})
		s.disc(at, 2, heartwood)
	}
})

func (s *sketch) disc(centre fixed.Vec, radius int, role Role) {
	for y := -radius; y <= radius; y++ {
		half := fixed.Vec{X: fixed.Sqrt(radius*radius + 1 - y*y)}
		s.line(centre.Add(fixed.Vec{Y: y}).Sub(half), centre.Add(fixed.Vec{Y: y}).Add(half), role)
	}
}

// toadstools grow in twos and threes, red with white spots or brown.
var toadstools = newFamily(1, 8, within(9, 9), func(s *sketch, _, variant int) {
	hood := [...]Role{red, heartwood}[variant%2]
	for i := range s.Range(2, 3) {
		radius := 2 - min(i, 1)
		foot := fixed.Heading(variant*50+i*130, 0).Times(6 * min(i, 1)).Sub(fixed.Vec{Z: 2})
		top := foot.Add(fixed.Vec{Z: 3 + 2*radius})
		s.line(fixed.Vec{}, fixed.Vec{Z: -2}, white)
		s.line(fixed.Vec{Z: -2}, foot, white)
		s.line(foot, top, white)
		s.disc(top, radius, hood)
		if radius > 1 {
			s.disc(top.Add(fixed.Vec{Z: 1}), 1, hood)
			s.set(top.Add(fixed.Vec{X: 1, Z: 1}), white)
			s.set(top.Add(fixed.Vec{X: -1, Y: -2}), white)
		}
	}
})
