package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

var (
	cloud = stonework.Cloud
	roll  = stonework.Dice
)

// tone picks one of so many tones by a value in hundredths.
func tone(first csg.Role, tones, hundredths int) csg.Role {
	return first + csg.Role(fixed.Clamp(hundredths/100, 0, tones-1))
}

// landscape draws the ground, and what grows on it or hangs over it.
func (s *site) landscape() {
	l := s.land
	if l.setting != Alone {
		s.Add(l.stratum(waterStratum), csg.Paint{Core: water, Clear: true})
	}
	s.Add(l.stratum(rockStratum), csg.Paint{Core: rock + 1, Face: l.rockFace})
	s.Add(l.stratum(turfStratum), csg.Paint{Core: earth, Face: l.turf})
	if l.setting == Hall {
		s.Add(l.stratum(roofStratum), csg.Paint{Core: rock + 1, Face: l.rockFace})
		s.crystals()
		return
	}
	s.woods()
}

// rockFace is dipping beds, dark where the water reaches.
func (l *land) rockFace(p fixed.Vec, _ bool) csg.Role {
	switch {
	case p.Z < l.waterline+3:
		return rock
	case l.setting == Lake && p.Z > treeLine && p.Z+cloud(l.seed, p, 160, 400)+cloud(l.seed, p, 40, 300)*3/2 > snowLine:
		return snow
	case l.setting == Lake && p.Z > lowland:
		return tone(rock+2, 2, 100+cloud(l.seed, p, 200, 90))
	}
	patch := cloud(l.seed+1, p, 23, 15)
	if patch > 62 && l.setting != Hall {
		return moss
	}
	bed := fixed.FloorDiv(p.Z*8+p.X+p.Y/2+patch/5, 40)
	return tone(rock, 4, 170+roll(l.seed, bed, 0, 0, 170)+patch/2-max(l.waterline+30-p.Z, 0)*4)
}

func (l *land) turf(p fixed.Vec, _ bool) csg.Role {
	flat := fixed.Vec{X: p.X, Y: p.Y}
	switch {
	case l.setting == Hall:
		return []csg.Role{rock + 2, rock + 2, moss}[tone(0, 3, 170+cloud(l.seed+2, flat, 19, 1))]
	case p.Y < l.bridgeEnd+16 && l.offRoad(p.X, p.Y) < cloud(l.seed+3, flat, 6, 1)/25:
		return earth
	case p.X*p.X+p.Y*p.Y > foothills*foothills:
		if wood := cloud(l.seed+4, flat, 330, 1) + cloud(l.seed+5, flat, 60, 1)/2; wood > p.Z/9-50 {
			return tone(needles+1, 2, 130-wood)
		}
	}
	return tone(grass, 3, 130+cloud(l.seed+2, flat, 47, 1)+cloud(l.seed+3, flat, 7, 1)/2)
}

// woods plants the ledges, the headland and the shore, but not the road or the view from the lookout.
func (s *site) woods() {
	l, dice := s.land, s.cfg.Seed.Fork(3).Rand()
	sight, sightLength := csg.Between(l.lookout, fixed.Vec{})
	const spacing, reach = 34, 1800
	for y := -reach; y < reach; y += spacing {
		for x := -reach; x < reach; x += spacing {
			p := fixed.Vec{X: x + dice.Spread(13), Y: y + dice.Spread(13)}
			off, far, chance := l.offCrag(p.X, p.Y), fixed.Sqrt(p.Dot(p)), 60
			if far > 700 {
				chance = 12 + cloud(l.seed+6, p, 210, 1)/2
			}
			if dice.Range(0, 9999) >= chance*s.cfg.Greenery || off < 26 || far > reach || p.Y < 0 && fixed.Abs(p.X) < 52 && p.Y > l.bridgeEnd || l.offRoad(p.X, p.Y) < 34 {
				continue
			}
			p.Z = l.height(p.X, p.Y)
			seen := sight.Local(p)
			inSight := seen.X > -60 && seen.X < sightLength/2 && fixed.Abs(seen.Y) < 70+seen.X*6/10
			if p.Z < l.waterline+5 || l.slope(p.X, p.Y) > 3 || inSight && p.Z > -60 {
				continue
			}
			if dice.Chance(24) {
				s.broadleaf(p, dice.Range(34, 52))
			} else {
				s.conifer(p, dice.Range(44, 74)+min(off/12, 36))
			}
		}
	}
}

// conifer draws tiers of lobed boughs.
func (s *site) conifer(foot fixed.Vec, height int) {
	seed := s.Seed.At(foot.X, foot.Y, 1)
	tier, base := 6+height/28, height/7
	radius := func(w int) int {
		return (height-w)*csg.Fine*(100-(w-base)%tier*52/tier)/370 + csg.Fine/2
	}
	s.Detail(1, csg.Drum(foot, 1, -4, height/2), plain(timber))
	shade := roll(seed, 0, 0, 0, 90)
	s.Add(csg.Sieve(csg.Lathe(foot, base, height, radius), func(p fixed.Vec) bool {
		d := p.Sub(foot)
		lobe := csg.Bearing(d.X, d.Y)*7 + (d.Z-base)/tier*23000
		r := radius(max(d.Z, base)) * (100 - fixed.Abs(lobe&(fixed.One-1)-fixed.One/2)*70>>fixed.Shift)
		return (d.X*d.X+d.Y*d.Y)*csg.Fine*csg.Fine*100*100 <= r*r
	}), csg.Paint{Core: needles, Face: func(p fixed.Vec, top bool) csg.Role {
		if !top {
			return needles
		}
		return tone(needles, 3, 70+shade+roll(seed, p.X>>1, p.Y>>1, p.Z>>1, 90))
	}})
}

// broadleaf draws a tree in its autumn colours, as clumps on boughs.
func (s *site) broadleaf(foot fixed.Vec, height int) {
	seed := s.Seed.At(foot.X, foot.Y, 2)
	dice := seed.Rand()
	hue, fork := dice.Range(70, 210), height*2/5
	foliage := csg.Paint{Core: leaves, Face: func(p fixed.Vec, _ bool) csg.Role {
		return tone(leaves, 3, hue+(p.Z-foot.Z-height*3/4)*4+cloud(seed, p, 4, 3)*6/10)
	}}
	s.Detail(1, csg.Lathe(foot, -4, height*3/4, func(w int) int { return 26 + max(5-w, 0)*4 }), plain(timber))
	const boughs = 7
	for i := range boughs + 1 {
		f, out, up, size := csg.Facing(foot, i*360/boughs+dice.Spread(20)), dice.Range(height/6, height/3), dice.Range(height*11/20, height*4/5), dice.Range(height/7, height/5)
		if i == boughs {
			out, up = 0, height-size
		}
		s.Detail(0, f.Loft(fork, up, func(w int) (int, int, int, int) { u := out * (w - fork) / (up - fork); return u - 1, u + 1, 0, 1 }), plain(timber))
		middle := f.At(out, 0, up)
		s.Add(csg.Sieve(csg.Ball(middle, size+2, size), func(p fixed.Vec) bool {
			d, r := p.Sub(middle), size*100+cloud(seed+1, p, 3, 3)*2
			return (d.X*d.X+d.Y*d.Y+d.Z*d.Z*3/2)*100*100 <= r*r
		}), foliage)
	}
}

// crystals hangs stalactites from the hall's roof, and the crystals that light it, clear of the towers.
func (s *site) crystals() {
	dice := s.cfg.Seed.Fork(4).Rand()
	for range 170 {
		p := fixed.Vec{X: dice.Spread(hallHalf - 20), Y: hallY + dice.Spread(hallHalf-20)}
		length, radius, paint := dice.Range(24, 80), dice.Range(5, 11), csg.Paint{Core: rock + 1, Face: s.land.rockFace}
		if dice.Chance(24) {
			length, radius, paint = length/2, radius/2+1, plain(crystal)
		}
		if p.Z = s.land.roof(p.X, p.Y); p.Z < 170 || s.land.offCrag(p.X, p.Y) < 30 && p.Y > -100 && paint.Core != crystal {
			continue
		}
		for range 3 {
			s.Add(csg.Lathe(p, -length, 40, func(w int) int { return min(w+length, length) * radius * csg.Fine / length }), paint)
			p.X, p.Y, length, radius = p.X+dice.Spread(radius+3), p.Y+dice.Spread(radius+3), length*2/3, max(radius*2/3, 2)
			p.Z = s.land.roof(p.X, p.Y)
		}
	}
}

// ivy climbs a skin, which is the voxels next to a face, to about a height.
func (s *site) ivy(skin csg.Shape, height int) {
	if s.cfg.Greenery == 0 || s.cfg.Setting == Hall {
		return
	}
	s.Detail(1, csg.Sieve(skin, func(p fixed.Vec) bool {
		vigour := cloud(s.Seed+9, fixed.Vec{X: p.X, Y: p.Y}, 34, 1) - 62 + s.cfg.Greenery*4/10 - p.Z*62/height
		return vigour > -40 && vigour+cloud(s.Seed+10, p, 4, 7)*3/10+roll(s.Seed, p.X, p.Y, p.Z, 12) > 6
	}), csg.Paint{Core: needles + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		return []csg.Role{needles + 1, needles + 2, needles + 2, grass}[roll(s.Seed, p.X>>1, p.Y>>1, p.Z>>1, 4)]
	}})
}
