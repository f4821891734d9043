package glade

import "karst/procgen/internal/fixed"

// Foliage is drawn in the first three tones of oak or spruce, and shifted to others where it is placed.

// clumpRadius is in voxels.
func clumpRadius(size int) int { return 9 + 3*size }

// clumps are domes of leafy tufts on twigs, paler towards the top, with gaps for the light.
var clumps = newFamily(5, 12, func(size int) (int, int) { return clumpRadius(size) + 5, clumpRadius(size) }, func(s *sketch, size, _ int) {
	radius := clumpRadius(size)
	count := radius * radius / 9
	for i := range count {
		// A golden-angle spiral spreads them over the dome.
		rise := 80 - 105*fixed.Sqrt(i<<16/count)>>8
		at := fixed.Heading(i*137+s.Spread(25), rise).Times(radius * s.Range(62, 100) / 100)
		at.Z = at.Z * 3 / 5
		tone := oakLeaf + Role(fixed.Clamp((rise+s.Spread(22)+22)/30, 0, 2))
		s.line(fixed.Vec{}, at, oakLeaf)
		s.tuft(at, s.Range(3, 5), 2, tone)
	}
})

const (
	boughSizes    = 12
	boughHeadings = 24
)

// boughLength is in voxels.
func boughLength(size int) int { return 7 + 6*size }

// boughs of spruce sag and turn up at the tip. Sprays fan out on both sides and hang, and their new growth is pale.
var boughs = newFamily(boughSizes, boughHeadings, func(size int) (int, int) { return boughLength(size) + 6, boughLength(size)/2 + 8 },
	func(s *sketch, size, variant int) {
		length, heading, sag := boughLength(size), variant*360/boughHeadings, s.Range(34, 50)
		last := fixed.Vec{}
		for d := 2; d <= length; d += 3 {
			t := d * 100 / length
			at := fixed.Heading(heading, 0).Times(d)
			at.Z = -d * sag * (150 - t*t/140) / 10000
			for side := -1; side <= 1 && t > 18; side += 2 {
				spray := 2 + min(t, (105-t)*3/4)*length*s.Range(45, 75)/10000
				tip := at.Add(fixed.Heading(heading+side*s.Range(42, 62), -s.Range(14, 32)).Times(spray))
				trace(at, tip, func(p fixed.Vec, along int) {
					tone := needle + 1
					if along > fixed.One*3/4 || t > 90 {
						tone++
					}
					for z := range s.Range(1, 4) {
						s.set(p.Sub(fixed.Vec{Z: z + 1}), needle)
					}
					s.set(p, tone)
					s.set(p.Add(fixed.Vec{X: s.Spread(1)}), tone)
				})
			}
			s.line(last, at, needle+1)
			last = at
		}
	})

// bushes are heaps of tufts. Every third is in flower.
var bushes = newFamily(3, 9, within(32, 36), func(s *sketch, size, variant int) {
	radius := 12 + 6*size
	for i := range radius * radius / 5 {
		rise := s.Range(0, 85) * s.Range(40, 100) / 100
		at := fixed.Heading(i*137, rise).Times(radius * s.Range(65, 100) / 100)
		at.Z = at.Z*5/4 + 2
		s.line(fixed.Vec{}, at, oakLeaf)
		s.tuft(at, s.Range(3, 4), 3, oakLeaf+Role(fixed.Clamp((rise+s.Spread(16)+14)/22+variant%2, 0, 3)))
		if variant%3 == 0 && s.Chance(55) {
			s.tuft(at.Add(fixed.Heading(i*137, 50).Times(3)), 1, 1, [...]Role{white, pink, white}[variant/3])
		}
	}
})

// arch visits the points of a stem that leaves the origin at an angle above the horizon and bends down by some degrees a voxel.
func arch(heading, rise, bend, length int, visit func(last, at fixed.Vec, i int)) {
	var exact, last fixed.Vec
	for i := range length {
		exact = exact.Add(fixed.Heading(heading, rise-bend*i))
		at := exact.Times(1)
		visit(last, at, i)
		last = at
	}
}

var ferns = newFamily(3, 10, within(widestHerb, 26), func(s *sketch, size, _ int) {
	fronds, around := s.Range(5, 7), s.Range(0, 359)
	for frond := range fronds {
		heading, length := around+frond*360/fronds+s.Spread(14), 18+5*size+s.Spread(2)
		arch(heading, s.Range(68, 86), 110/length, length, func(last, at fixed.Vec, i int) {
			tone := fern + Role(i*3/length)
			if s.line(last, at, tone); i > 6 && i%3 == 0 {
				leaflet := fixed.Heading(heading+90, 0).Times(min(i/3, (length-i+3)/4, 4))
				s.line(at, at.Add(leaflet), tone)
				s.line(at, at.Sub(leaflet), tone)
			}
		})
	}
})

// blade draws an upright stem that leans by a voxel near its top. It stands on a runner under the ground.
func (s *sketch) blade(spread, height int, low, high Role) (tip fixed.Vec) {
	foot := fixed.Vec{X: s.Spread(spread), Y: s.Spread(spread), Z: -2}
	s.line(fixed.Vec{}, fixed.Vec{Z: -2}, low)
	s.line(fixed.Vec{Z: -2}, foot, low)
	knee := fixed.Vec{X: foot.X, Y: foot.Y, Z: height * 2 / 3}
	tip = fixed.Vec{X: foot.X, Y: foot.Y, Z: height}
	if height > 7 {
		tip = tip.Add(fixed.Heading(s.Range(0, 3)*90, 0).Times(1))
	}
	s.line(foot, knee, low)
	s.line(knee, tip, high)
	return tip
}

// tussocks of grass. The tallest have gone to seed.
var tussocks = newFamily(3, 12, within(6, 16), func(s *sketch, size, _ int) {
	for range 5 + size {
		if tip := s.blade(2+size/2, s.Range(3, 5+3*size), grass+2, grass+Role(s.Range(3, 4))); tip.Z > 8 {
			s.line(tip, tip.Add(fixed.Vec{Z: 1}), straw)
		}
	}
})

// The kinds of flower, which are the sizes of their family.
const (
	daisy = iota
	buttercup
	lupin
	poppy
	foxglove
	bluebell
	flowerKinds
)

var flowers = newFamily(flowerKinds, 8, within(8, 24), func(s *sketch, kind, _ int) {
	petal := [...]Role{white, yellow, violet, red, pink, blue}[kind]
	for range s.Range(2, 3) {
		switch kind {
		case lupin, foxglove:
			tip := s.blade(3, s.Range(8, 14), grass+1, grass+2)
			s.line(tip, tip.Add(fixed.Vec{Z: 5}), petal)
			for z := range 4 {
				s.set(tip.Add(fixed.Heading(z*90, 0).Times(1)).Add(fixed.Vec{Z: z * 2 / 3}), petal)
			}
		case daisy, poppy:
			tip := s.blade(4, s.Range(5, 9), grass+1, grass+2)
			s.line(tip.Sub(fixed.Vec{X: 1}), tip.Add(fixed.Vec{X: 1}), petal)
			s.line(tip.Sub(fixed.Vec{Y: 1}), tip.Add(fixed.Vec{Y: 1}), petal)
			s.set(tip, [...]Role{daisy: yellow, poppy: cattail}[kind])
		default:
			for range 2 {
				tip := s.blade(4, s.Range(3, 6), grass+1, grass+2)
				s.line(tip, tip.Add(fixed.Vec{X: s.Range(0, 1), Z: 1}), petal)
			}
		}
	}
})

// reeds are taller by size, as they stand in deeper water. Some are cattails.
var reeds = newFamily(3, 10, within(7, 48), func(s *sketch, size, _ int) {
	for range s.Range(3, 4) {
		height := s.Range(10+6*size, 20+9*size)
		if tip := s.blade(4, height, reed, reed+1); height > 15+8*size {
			s.line(tip, tip.Add(fixed.Vec{Z: 3}), cattail)
			s.set(tip.Add(fixed.Vec{Z: 4}), straw)
		}
	}
})

// lilies are notched pads, one voxel thick. Every fifth bears a flower.
var lilies = newFamily(3, 15, within(7, 4), func(s *sketch, size, variant int) {
	radius, notch, tone := 3+size, fixed.Heading(s.Range(0, 359), 0), pad+Role(variant%2)
	s.fill(fixed.Box{Min: fixed.Vec{X: -radius, Y: -radius}, Max: fixed.Vec{X: radius, Y: radius}}, func(p fixed.Vec) Role {
		if p.Dot(p) > radius*radius+1 || p != (fixed.Vec{}) && p.Unit().Dot(notch)>>fixed.Shift > fixed.One*93/100 {
			return water
		}
		return tone
	})
	if variant%5 == 0 {
		for side := range 4 {
			out := fixed.Heading(side*90, 0)
			s.line(fixed.Vec{Z: 1}, out.Times(1).Add(fixed.Vec{Z: 1}), pink)
			s.line(out.Times(1).Add(fixed.Vec{Z: 2}), out.Times(2).Add(fixed.Vec{Z: 2}), [...]Role{pink, white, pink}[variant/5])
		}
		s.set(fixed.Vec{Z: 2}, yellow)
	}
})
