package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

// indoors returns the mason of rooms that the weather does not reach.
func (s *site) indoors() *stonework.Mason {
	m := s.Mason
	m.Weathering = 0
	return &m
}

// nave hollows out the chapel and furnishes it.
func (s *site) nave() {
	const inner = naveHalf - naveWall
	f, length, dry := s.chapelFrame(), s.naveLength(), s.indoors()
	vault, chancel := stonework.Opening{Half: inner, Height: 148, Pointed: true}, stonework.Opening{Half: 31, Height: 124, Pointed: true}
	end := length + 2*keepHalf - naveWall
	s.Add(csg.Both(vault.Through(f, 3, naveWall, length-1), f.Box(-inner, inner, 0, length, vault.Spring()+12, 160)), csg.Paint{Core: plaster, Face: s.firmament})
	s.Cut(vault.Through(f, 0, naveWall, length-1))
	s.Cut(chancel.Through(f, 0, length, end))
	s.Add(csg.Minus(chancel.Through(f, 3, length-1, length+3), chancel.Through(f, -2, length-1, length+3)), s.Voussoirs(f, chancel))
	s.Add(f.Box(-inner, inner, naveWall, end, -1, -1), csg.Paint{Core: trim, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		if across := fixed.Abs(q.X); across <= 7 && q.Y < end-30 {
			return [...]csg.Role{cloth + 1, cloth + 1, cloth + 1, cloth + 1, cloth + 1, cloth + 1, braid, cloth}[across]
		}
		return []csg.Role{trim, rock + 1}[((q.X+q.Y)>>3+(q.X-q.Y)>>3)&1]
	}})
	window := stonework.Opening{Half: 7, Height: 78, Pointed: true}
	for bay := range s.bays {
		middle := f.Move(0, bay*bayLength+bayLength/2+2*max(1-bay, 0), 0)
		s.Cut(stonework.Opening{Half: 11, Height: 122, Pointed: true}.Through(middle.Turn(90), 0, -inner, inner))
		for _, side := range []int{-1, 1} {
			face := middle.Move(side*naveHalf, 0, 36).Turn(towards(side) - 90)
			s.lancet(face, window, naveWall, s.leaded(face))
			for _, v := range []int{-12, -1, 10} {
				if bay > 0 && bay < s.bays-1 || bay == 0 && v > 0 {
					s.pew(middle.Move(side*21, v, 0))
				}
			}
		}
		if bay > 0 {
			s.rib(f.Move(0, bay*bayLength, 0), vault)
		}
	}
	s.Add(f.Box(-1, 1, naveWall, length, vault.Height-3, vault.Height), dry.Dressed())
	s.chandelier(f.Move(0, length+keepHalf, 46), chancel.Height-46)
	s.gallery(f.Move(0, naveWall-1, 48), inner)

	door := stonework.Opening{Half: 8, Height: 38, Pointed: true}
	s.Add(door.Through(f, 8, -8, -1), s.Voussoirs(f, door))
	s.Pierce(f, door, 3, 0, naveWall)
	for order := range 3 {
		s.Cut(door.Through(f, 2*order, -9, -2-2*order))
	}
	s.rose(f.Move(0, 0, roseHeight))
	s.altar(f.Move(0, end, 0))
	s.room("nave", f.At(0, length/2, 0))
	s.room("chancel", f.At(0, length+20, 0))
}

// firmament is a vault painted blue, with stars.
func (s *site) firmament(p fixed.Vec, _ bool) csg.Role {
	if roll(s.Seed, p.X, p.Y, p.Z, 70) == 0 {
		return braid
	}
	return stonework.Tile + 2
}

// rib draws a pair of piers and the arch between them.
func (s *site) rib(f csg.Frame, vault stonework.Opening) {
	dressed := s.indoors().Dressed()
	s.Add(csg.Minus(vault.Through(f, 1, -1, 1), vault.Through(f, -4, -1, 1)), dressed)
	for _, side := range []int{-1, 1} {
		pier := f.Move(side*vault.Half, 0, 0).Turn(towards(-side) - 90)
		s.Add(pier.Box(-3, 3, 0, 2, 0, vault.Spring()), dressed)
		for _, band := range [][2]int{{0, 4}, {32, 33}, {vault.Spring() - 1, vault.Spring() + 1}} {
			s.Add(pier.Box(-4, 4, 0, 5, band[0], band[1]), dressed)
		}
		s.torch(pier.Move(0, 4, 22))
		// Banners stand out across the nave, so that they are seen along it.
		flag := pier.Move(2, 10, 70).Turn(90)
		s.Detail(0, flag.Box(-9, 5, 3, 3, 0, 0), plain(iron))
		s.banner(flag, 4, 28)
	}
}

// gallery hangs a timber balcony on the face under the rose, with organ pipes that rise towards each side.
func (s *site) gallery(f csg.Frame, half int) {
	const depth = 10
	s.Add(f.Box(-half, half, 1, depth, -1, 0), plain(timber+1))
	s.Add(f.Box(-half, half, depth, depth, 8, 8), plain(timber+1))
	for u := 0; u < half; u += 3 {
		for _, side := range []int{-1, 1} {
			s.Detail(0, f.Box(side*u, side*u, depth, depth, 1, 7), plain(timber+2))
			if u >= 12 {
				s.Detail(0, f.Box(side*u, side*(u+1), 1, 2, 1, 16+u*u/50), plain(gold))
			}
			if u%18 == 15 {
				s.strut(f.Move(side*u, 0, -1), depth)
			}
		}
	}
	s.torch(f.Move(-20, 0, -26))
	s.torch(f.Move(20, 0, -26))
}

func (s *site) pew(f csg.Frame) {
	s.Detail(1, f.Box(-10, 10, 0, 3, 3, 3), plain(timber+2))
	s.Detail(1, f.Box(-10, 10, -1, -1, 3, 8), plain(timber+1))
	for _, u := range []int{-11, 11} {
		s.Detail(1, f.Loft(0, 9, func(w int) (int, int, int, int) { return u, u, -1, 3 - max(w-6, 0) }), plain(timber))
	}
}

// chandelier hangs a ring of candles on a chain of a length.
func (s *site) chandelier(f csg.Frame, chain int) {
	at := f.At(0, 0, 0)
	s.Detail(0, csg.Minus(csg.Drum(at, 11, 0, 0), csg.Drum(at, 9, 0, 0)), plain(iron))
	for i := range 8 {
		arm := f.Turn(45 * i)
		s.candle(arm.At(10, 0, 1), 2)
		if i%2 == 0 {
			s.Detail(0, arm.Box(0, 10, 0, 0, 0, 0), plain(iron))
		}
	}
	s.Detail(0, csg.Drum(at, 0, 0, chain), plain(iron))
}

// altar furnishes the chancel's far wall, at the frame's origin.
func (s *site) altar(f csg.Frame) {
	dressed := s.indoors().Dressed()
	s.Add(f.Box(-24, 24, -28, 0, 0, 1), dressed)
	s.Add(f.Box(-20, 20, -23, 0, 2, 3), dressed)
	s.Add(f.Box(-11, 11, -14, -6, 4, 13), plain(bone))
	s.Add(f.Box(-5, 5, -15, -5, 6, 14), plain(cloth+1))
	s.cross(f.Move(0, -9, 15), 14)
	for _, side := range []int{-1, 1} {
		s.candle(f.At(side*9, -10, 14), 4)
		s.brazier(f.At(side*17, -18, 4), 9)
	}
	for i := -1; i <= 1; i++ {
		face := f.Move(i*18, naveWall, 36)
		s.lancet(face, stonework.Opening{Half: 5, Height: 72 - 20*i*i, Pointed: true}, naveWall, s.leaded(face))
	}
}

// leaded is a lancet's stained glass: a chain of medallions on blue.
func (s *site) leaded(f csg.Frame) csg.Paint {
	first := s.dice.Range(0, 2)
	return csg.Paint{Core: sapphire, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		switch ring := fixed.Abs(q.X) + fixed.Abs(q.Z%15-7); {
		case ring <= 1:
			return amber
		case ring <= 4:
			return []csg.Role{ruby, emerald, azure}[(fixed.Abs(q.Z)/15+first)%3]
		case ring == 5 || q.Z%15 == 14:
			return iron
		case ring > 9:
			return azure
		}
		return sapphire
	}}
}

// rose draws the round window through the facade, about the frame's origin.
func (s *site) rose(f csg.Frame) {
	disc := func(radius, v0, v1 int) csg.Shape {
		return f.Loft(-radius, radius, func(w int) (int, int, int, int) { r := fixed.Sqrt(radius*radius + radius - w*w); return -r, r, v0, v1 })
	}
	s.Add(disc(roseRadius+3, -2, naveWall), s.indoors().Dressed())
	s.Cut(disc(roseRadius, -2, naveWall))
	petals, schemes := 8+4*s.dice.Range(0, 1), [][3]csg.Role{{ruby, sapphire, azure}, {sapphire, ruby, amber}, {azure, ruby, sapphire}}
	scheme := schemes[s.dice.Range(0, len(schemes)-1)]
	// pane returns a voxel's glass, or air for tracery. Lengths are in eighths of a voxel.
	pane := func(p fixed.Vec) csg.Role {
		q := f.Local(p)
		r, turn := fixed.Sqrt((q.X*q.X+q.Z*q.Z)*64), csg.Bearing(fixed.Abs(q.X), fixed.Abs(q.Z))*petals
		// From the middle of the nearest petal, and from the nearest spoke.
		fromSpoke := fixed.Abs(turn&(fixed.One-1)-fixed.One/2) * r * 44 / 7 / petals >> fixed.Shift
		fromMiddle := r*22/7/petals - fromSpoke
		head, roundel := fixed.Sqrt(fromMiddle*fromMiddle+max(r-128, 0)*max(r-128, 0)), fixed.Sqrt(fromSpoke*fromSpoke+(r-188)*(r-188))
		switch width := 400 / petals; {
		case r < 20:
			return amber
		case r < 36:
			return scheme[1]
		case r < 46, r < 128 && fromSpoke < 5, r >= 128 && fixed.Abs(head-width) <= 4, roundel > 22 && roundel < 31:
			return 0
		case roundel <= 9:
			return amber
		case roundel <= 22:
			return scheme[1]
		case head > width:
			return scheme[2]
		case fromMiddle+fixed.Abs(r-122)/2 < 15:
			return amber
		}
		return scheme[0]
	}
	s.Add(disc(roseRadius, 2, 2), csg.Paint{Core: sapphire, Face: func(p fixed.Vec, _ bool) csg.Role { return max(pane(p), iron) }})
	s.Detail(0, csg.Sieve(disc(roseRadius, 1, 1), func(p fixed.Vec) bool { return pane(p) == 0 }), plain(trim+1))
}
