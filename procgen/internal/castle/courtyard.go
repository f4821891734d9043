package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

// courtyard draws the ground within the walls, and what stands on it.
func (s *site) courtyard() {
	w, d := s.halfWidth-wallHalf, s.halfDepth-wallHalf
	paved, square := s.Paved(s.plan), (s.front-approach-d)/2
	// Paths run from the gate to the chapel, across the square, and past the houses.
	offPath := func(p fixed.Vec) int {
		return min(fixed.Abs(p.X)-22, fixed.Abs(p.Y-square)-16, fixed.Abs(p.X+s.side*(w-74))-12) + cloud(s.Seed+11, fixed.Vec{X: p.X, Y: p.Y}, 9, 1)/14
	}
	if s.cfg.Setting != Hall {
		s.flowers(s.plan.Box(-w, w, -d, d, 0, 2), offPath)
	}
	s.Add(s.plan.Box(-w, w, -d, d, -1, -1), csg.Paint{Core: earth, Face: func(p fixed.Vec, top bool) csg.Role {
		switch off := offPath(p); {
		case off < 0:
			return paved.Face(p, top)
		case off < 4:
			return earth
		}
		return s.land.turf(p, top)
	}})
	s.room("courtyard", s.plan.At(0, square, 0))

	x, y := -s.side*(w-houseHalf-1), 56-d
	for _, name := range []string{"guardhouse", "hall", "kitchen"} {
		length := 12 * s.dice.Range(6, 8)
		if y+length > d-44 {
			break
		}
		s.house(name, s.face(x, y+length/2, 0, towards(s.side)), length/2, s.dice.Range(1, 2))
		y += length + s.dice.Range(14, 22)
	}
	s.well(s.plan.Move(s.side*104, s.front-34, 0))
	s.stall(s.plan.Move(-s.side*66, 22-d, 0))
	if s.cfg.Setting != Hall && s.cfg.Greenery > 0 {
		s.broadleaf(s.plan.At(-s.side*58, s.front-46, 0), s.dice.Range(50, 58))
		s.broadleaf(s.plan.At(s.side*(w-62), s.front+60, 0), s.dice.Range(70, 90))
		s.conifer(s.plan.At(s.side*(w-48), d-80, 0), s.dice.Range(100, 130))
	}
}

// flowers grows drifts of tufts in a bed that starts at height 0. The tallest are in bloom.
func (s *site) flowers(bed csg.Shape, offPath func(fixed.Vec) int) {
	s.Detail(0, csg.Sieve(bed, func(p fixed.Vec) bool {
		luck := roll(s.Seed, p.X, p.Y, 12, 100)
		return luck < 24 && luck%4 > p.Z && luck*100 < (cloud(s.Seed+12, fixed.Vec{X: p.X, Y: p.Y}, 21, 1)-10)*s.cfg.Greenery/3 && offPath(p) > 5
	}), csg.Paint{Core: grass, Face: func(p fixed.Vec, _ bool) csg.Role {
		if p.Z == 2 {
			return []csg.Role{bone, braid, cloth + 1}[tone(0, 3, 140+cloud(s.Seed+13, p, 30, 9)*2)]
		}
		return grass + 1 + csg.Role(p.Z)
	}})
}

const (
	houseHalf = 26 // of a house's depth
	storey    = 28
)

// house draws a stone room under jettied timber storeys. Its frame is at its middle, with v towards the door.
func (s *site) house(name string, f csg.Frame, half, storeys int) {
	const ground, jetty = 32, 4
	stone, eaves := s.Coursed(s.Straight(f), 0), ground+storeys*storey
	framed := s.framed(f.Move(0, 0, ground), storey)
	s.Add(f.Box(-half, half, -houseHalf, houseHalf, 0, ground-1), stone)
	s.Add(f.Box(-half, half, -houseHalf, houseHalf+jetty, ground, eaves+1), framed)
	s.clayMason().Roof(f.Move(-half, jetty/2, eaves), stonework.Roof{Length: 2 * half, Half: houseHalf + jetty/2, Height: s.dice.Range(36, 46), Gable: framed})
	for u := 2 - half; u < half; u += 12 {
		s.strut(f.Move(u, houseHalf, ground), jetty+1)
	}
	// Windows sit between the posts of the framing.
	for u := -half + 12 - (houseHalf+jetty+1200-half)%12; u+11 < half; u += 24 {
		for level := range storeys {
			window := f.Move(u+3, houseHalf+jetty, ground+level*storey+11)
			s.Add(window.Box(-1, 8, 0, 1, -1, 11), plain(timber+1))
			s.Cut(window.Box(0, 7, 1, 1, 0, 10))
			pane := []csg.Role{lamplight, lamplight, iron}[s.dice.Range(0, 2)]
			s.Detail(1, csg.Minus(window.Box(0, 7, 0, 0, 0, 10), window.Box(3, 4, 0, 0, 0, 10), window.Box(0, 7, 0, 0, 6, 6)), plain(pane))
		}
	}
	s.Add(f.Box(half-14, half-6, -12, -4, ground, eaves+50), stone)
	s.Add(csg.Minus(f.Box(half-15, half-5, -13, -3, eaves+51, eaves+53), f.Box(half-12, half-8, -10, -6, eaves+51, eaves+53)), s.Dressed())

	// The room is open to the rafters, so no storey is shut off.
	s.Cut(f.Box(4-half, half-16, 4-houseHalf, houseHalf-4, 0, eaves+1))
	s.Add(f.Box(4-half, half-16, 4-houseHalf, houseHalf-4, -1, -1), s.Planked(f))
	for u := 10 - half; u < half-16; u += 16 {
		s.Add(f.Box(u, u+1, -houseHalf, houseHalf, ground-2, ground-1), plain(timber))
	}
	s.Pierce(f.Move(0, houseHalf, 0), stonework.Opening{Half: 5, Height: 23}, 2, -3, 1)
	s.lancet(f.Move(-20, houseHalf, 10), stonework.Opening{Half: 3, Height: 12}, 4, plain(lamplight))
	s.torch(f.Move(11, houseHalf, 18))
	hearth := f.Move(half-15, -8, 0).Turn(90)
	s.Pierce(hearth, stonework.Opening{Half: 6, Height: 13}, 2, -4, 1)
	s.Detail(0, hearth.Box(-3, 3, -3, -1, 0, 0), plain(timber))
	s.Detail(0, hearth.Box(-1, 1, -3, -2, 1, 3), plain(flame))
	s.table(f.Move(18-half, -10, 0), 11)
	s.barrel(f.At(20, houseHalf+6, 0))
	s.crate(f.Move(half-7, houseHalf+7, 0).Turn(s.dice.Spread(30)), 4)
	s.room(name, f.At(0, 6, 0))
}

func (s *site) well(f csg.Frame) {
	at := f.At(0, 0, 0)
	s.Add(csg.Drum(at, 10, 0, 6), s.Coursed(s.Round(at, 10), 0))
	s.Add(csg.Drum(at, 11, 7, 8), s.Dressed())
	s.Cut(csg.Drum(at, 7, 0, 8))
	s.Add(csg.Drum(at, 7, -3, 4), csg.Paint{Core: water, Clear: true})
	for _, u := range []int{-10, 9} {
		s.Add(f.Box(u, u+1, -1, 1, 9, 32), plain(timber))
	}
	s.Add(f.Box(-12, 12, 0, 1, 20, 21), plain(timber+1))
	s.Detail(0, f.Box(0, 0, 0, 0, 15, 19), plain(iron))
	s.Detail(0, f.Box(-1, 1, -1, 1, 12, 14), plain(timber+2))
	s.clayMason().Roof(f.Move(-10, 0, 26), stonework.Roof{Length: 20, Half: 8, Height: 12, Gable: plain(timber + 1)})
}

// stall draws a striped awning over goods.
func (s *site) stall(f csg.Frame) {
	for _, u := range []int{-18, 18} {
		s.Add(f.Box(u, u, 10, 10, 0, 22), plain(timber))
	}
	s.Add(f.Loft(20, 30, func(w int) (int, int, int, int) { v := 12 - max(w-22, 0)*3; return -19, 19, v - min(w-20, 2)*3/2, v }),
		csg.Paint{Core: cloth, Face: func(p fixed.Vec, _ bool) csg.Role { return []csg.Role{cloth + 1, plaster}[(f.Local(p).X+22)>>2&1] }})
	s.table(f.Move(-4, 5, 0), 11)
	s.barrel(f.At(13, 2, 0))
	s.barrel(f.At(26, -4, 0))
	s.crate(f.Move(-28, -4, 0), 5)
	s.crate(f.Move(-28, -4, 11).Turn(25), 3)
}
