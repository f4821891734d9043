package castle

import (
	"fmt"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

const (
	wallHalf = 10 // of the curtain's thickness
	footing  = 70 // how far walls go down, to stand on a crag that falls away
)

// clayMason returns the mason who roofs in red.
func (s *site) clayMason() *stonework.Mason {
	m := s.Mason
	m.Tiles = clay
	return &m
}

// curtain draws the four walls and their towers, and the steps up to the walk.
func (s *site) curtain() {
	w, d, height := s.halfWidth, s.halfDepth, s.cfg.WallHeight
	corners := [4]fixed.Vec{{X: -w, Y: -d}, {X: w, Y: -d}, {X: w, Y: d}, {X: -w, Y: d}}
	for i, from := range corners {
		f, length := csg.Between(from, corners[(i+1)%4])
		s.Wall(f, stonework.Wall{Length: length, Height: height, Thickness: 2 * wallHalf, Footing: footing, Battlements: true, Buttresses: true})
		s.ivy(f.Box(0, length, -wallHalf-1, -wallHalf-1, 0, height-10), height)
		s.ivy(f.Box(0, length, wallHalf, wallHalf, 0, height-1), height)
		for _, u := range []int{length / 4, length * 3 / 4} {
			s.torch(f.Move(u, wallHalf-1, 22))
		}
		// With no sun, the walls are lit from between their buttresses.
		for bay, bays := 1, length/stonework.ButtressSpacing; bay < bays && s.cfg.Setting == Hall; bay++ {
			s.brazier(f.At(bay*length/bays, -wallHalf-6, height/2), 1)
			s.strut(f.Move(bay*length/bays, -wallHalf, height/2).Turn(180), 7)
		}
		if i%2 == 1 {
			s.hoarding(f.Move(length/2+s.dice.Spread(40)-60, 0, height), 120)
		}
		s.room(fmt.Sprint("wall walk ", i+1), f.At(length/4, 0, height))
	}
	open := s.dice.Range(0, 3)
	for i, at := range corners {
		s.cornerTower(i, at, i != open)
	}
	x, foot, run := s.side*(w-wallHalf-7), 90-d, height*3/2
	steps := s.plan.Move(x, foot, 0).Turn(90)
	s.Stairs(steps, stonework.Stairs{Length: run, Rise: height, Half: 7, Left: s.side > 0, Right: s.side < 0})
	s.Add(steps.Box(run+1, run+18, -7, 7, 0, height-1), s.Coursed(s.Straight(steps), 0))
}

func (s *site) cornerTower(i int, at fixed.Vec, roofed bool) {
	walk, inwards := s.cfg.WallHeight, 45+90*i
	t := stonework.Tower{
		Radius: s.dice.Range(30, 35), Height: walk + s.cfg.TowerHeight + s.dice.Spread(12) + i/2*24 - 8, Footing: footing + 20, Pane: lamplight,
		Doors: []stonework.Door{{Facing: inwards}, {Facing: inwards - 45, Height: walk}, {Facing: inwards + 45, Height: walk}},
	}
	if s.cfg.Setting == Hall {
		t.Height = min(t.Height, walk+60, 140)
	}
	if roofed {
		t.Roof = t.Radius*2 + s.dice.Range(6, 24)
	}
	s.ivy(csg.Minus(csg.Drum(at, t.Radius+2, 0, t.Height-12), csg.Drum(at, t.Radius, 0, t.Height)), t.Height*3/4)
	top := s.Tower(at, t)
	if roofed {
		s.pennant(at.Add(fixed.Vec{Z: top}), 12, 24)
	} else {
		s.pennant(at.Add(fixed.Vec{Z: t.Height + 6}), 52, 34)
	}
	for storey, z := range []int{0, walk, t.Height} {
		f := csg.Facing(at, inwards).Move(0, 0, z)
		s.room(fmt.Sprintf("tower %d, floor %d", i+1, storey), f.At(-stonework.WellRadius-6, 0, 0))
		if z == t.Height {
			s.brazier(f.At(0, t.Radius-5, 0), 7)
			continue
		}
		for _, turn := range []int{0, 180} {
			s.torch(f.Turn(turn).Move(0, stonework.TowerWall-t.Radius-1, 21))
		}
	}
	s.banner(csg.Facing(at, 180*(1-i/2)).Move(0, t.Radius, t.Height-16), 6, 44)
}

// hoarding draws a timber gallery that hangs out over a wall, along u from a place on the middle of its walk.
func (s *site) hoarding(f csg.Frame, length int) {
	const out, eaves = -wallHalf - 12, 26
	s.Add(f.Box(0, length, out, -wallHalf-1, -2, -1), s.Planked(f))
	boards := csg.Paint{Core: timber + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		return timber + 1 + csg.Role(roll(s.Seed, (q.X+q.Y)>>1, 0, 0, 2))
	}}
	s.Add(csg.Minus(f.Box(0, length, out, -wallHalf-2, 0, eaves-1), f.Box(1, length-1, out+1, 0, 0, eaves), f.Box(1, length-1, out, out, 12, 19)), boards)
	for u := 0; u < length; u += (length - 1) / 7 {
		s.Add(f.Box(u, u+1, out-1, out, -3, eaves-1), plain(timber))
		s.Add(f.Box(u, u+1, wallHalf-2, wallHalf-1, 0, eaves-1), plain(timber))
		s.Add(f.Box(u, u+1, out, wallHalf, eaves-1, eaves), plain(timber))
		s.strut(f.Move(u+1, -wallHalf, -2).Turn(180), 12)
	}
	s.clayMason().Roof(f.Move(0, -6, eaves), stonework.Roof{Length: length, Half: 16, Height: 20, Hipped: true})
	s.torch(f.Move(length/2, out, 17))
}

// gatehouse draws the gate between its turrets, the chamber over it, and the bridge.
func (s *site) gatehouse() {
	const half, deep = 40, 24
	walk, f := s.cfg.WallHeight, s.plan.Move(0, -s.halfDepth, 0)
	top := walk + 40
	s.Add(f.Box(-half, half, -deep, deep, -footing, top-1), s.Coursed(s.Straight(f), 0))
	s.Add(f.Box(-half-1, half+1, -deep-1, deep+1, walk-2, walk-1), s.Dressed())
	for turn := range 4 {
		reach := [2]int{half, deep}
		s.Battlement(f.Turn(90*turn).Move(-reach[turn%2]-3, -reach[1-turn%2], top), 2*reach[turn%2]+6, 9)
	}
	s.Roof(f.Move(4-half, 0, top), stonework.Roof{Length: 2*half - 8, Half: deep - 5, Height: 46, Hipped: true})
	for _, side := range []int{-1, 1} {
		at := f.At(side*(half+2), -deep-2, 0)
		s.ivy(csg.Minus(csg.Drum(at, 19, 0, walk), csg.Drum(at, 17, 0, walk)), walk)
		peak := s.Tower(at, stonework.Tower{Radius: 17, Height: top + 8, Footing: footing + 30, Roof: 52, Pane: lamplight})
		s.pennant(at.Add(fixed.Vec{Z: peak}), 10, 16)
		s.torch(f.Move(side*21, deep, 24))
		s.banner(f.Move(side*29, deep, top-14), 5, 44)
	}

	s.Cut(f.Box(5-half, half-5, 5-deep, deep-5, walk, top-8))
	s.Add(f.Box(5-half, half-5, 5-deep, deep-5, walk-1, walk-1), s.Planked(f))
	for _, side := range []int{-1, 1} {
		s.Pierce(s.face(side*half, -s.halfDepth, walk, towards(side)), stonework.Doorway, 2, -5, 0)
		s.lancet(f.Move(side*9, deep, walk+9), stonework.Opening{Half: 3, Height: 15, Pointed: true}, 5, plain(lamplight))
		s.torch(f.Move(side*20, 4-deep, walk+18))
	}
	s.table(f.Move(0, 13, walk), 10)
	s.barrel(f.At(26, 14, walk))
	s.room("gate chamber", f.At(0, 0, walk))

	gate := stonework.Opening{Half: 13, Height: min(46, walk-8), Pointed: true}
	s.Add(gate.Through(f, 6, -deep-2, -deep), s.Voussoirs(f, gate))
	s.Pierce(f, gate, 3, -deep-1, deep+1)
	s.Cut(gate.Through(f, 2, -deep-2, -deep-2))
	s.Add(f.Box(-gate.Half, gate.Half, -deep-2, deep+2, -1, -1), s.Paved(f))
	s.grille(f, csg.Both(gate.Through(f, 0, 3-deep, 3-deep), f.Box(-half, half, -deep, 0, 27, walk)), 4)
	s.banner(f.Move(0, -deep, top-13).Turn(180), 9, top-gate.Height-23)
	for _, side := range []int{-1, 1} {
		s.Add(f.Box(side*(gate.Half-1), side*gate.Half, -6, 6, 0, gate.Spring()), s.Planked(f))
		s.torch(s.face(-side*(gate.Half+1), 14-s.halfDepth, 20, towards(side)))
	}
	s.room("gate passage", f.At(0, 0, 0))

	span, length := csg.Between(f.At(0, -deep-3, 0), s.plan.At(0, s.land.bridgeEnd, 0))
	for _, post := range s.Bridge(span, stonework.Bridge{Length: length, Half: 14, Depth: -s.land.bed + 6}) {
		s.brazier(post, 1)
	}
}

// lancet sets a pane in a pointed window through a face of a thickness.
func (s *site) lancet(f csg.Frame, o stonework.Opening, thickness int, pane csg.Paint) {
	s.Add(f.Box(-o.Half-2, o.Half+2, 0, 2, -2, -1), s.Dressed())
	s.Pierce(f, o, 1+o.Half/4, 1-thickness, 1)
	s.Add(o.Through(f, 0, -thickness/2, -thickness/2), pane)
}
