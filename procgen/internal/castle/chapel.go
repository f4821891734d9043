package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

// The chapel stands on a terrace. Its heights are from there.
const (
	terrace     = 28
	terraceHalf = 76
	approach    = 68 // from the facade to the foot of the steps
	naveHalf    = 46
	naveWall    = 7
	naveEaves   = 128
	bayLength   = 34
	roseHeight  = 100
	roseRadius  = 27
	keepHalf    = 42
	belfryFloor = 164
	keepHeight  = 216
	stairX      = keepHalf + 26
)

// chapelFrame has its origin on the floor at the middle of the facade, and v along the nave.
func (s *site) chapelFrame() csg.Frame { return s.plan.Move(0, s.front, terrace) }

func (s *site) naveLength() int { return s.bays * bayLength }

// chapel draws the outside of the nave and the keep.
func (s *site) chapel() {
	f, length := s.chapelFrame(), s.naveLength()
	stone := s.Coursed(s.Straight(f), terrace-20)
	end := length + 2*keepHalf + 4
	s.Add(f.Box(-terraceHalf, terraceHalf, -24, end, -terrace, -1), s.Coursed(s.Straight(f), 0))
	s.ivy(csg.Minus(f.Box(-terraceHalf-1, terraceHalf+1, -25, end, -terrace, -3), f.Box(-terraceHalf, terraceHalf, -24, end, -terrace, 0)), 60)
	s.Add(f.Box(-terraceHalf-1, terraceHalf+1, -25, end, -2, -1), s.Dressed())
	s.Add(f.Box(3-terraceHalf, terraceHalf-3, -22, end, -1, -1), s.Paved(f))
	s.Stairs(f.Move(0, -approach, -terrace).Turn(90), stonework.Stairs{Length: approach - 25, Rise: terrace, Half: 18, Left: true, Right: true})

	s.Add(f.Box(-naveHalf, naveHalf, 0, length, 0, naveEaves), stone)
	for _, w := range []int{22, naveEaves - 2} {
		s.Add(f.Box(-naveHalf-1, naveHalf+1, -1, length, w, w+1), s.Dressed())
	}
	s.Roof(f.Move(0, 6, naveEaves).Turn(90), stonework.Roof{Length: length - 6, Half: naveHalf, Height: 64, Gable: stone})
	for _, side := range []int{-1, 1} {
		s.Add(f.Box(side*21, side*terraceHalf, -24, -23, 0, 5), stone)
		s.Add(f.Box(side*21, side*terraceHalf, -25, -22, 6, 6), s.Dressed())
		s.brazier(f.At(side*24, -23, 7), 1)
		for bay := 1; bay < s.bays; bay++ {
			s.flyingButtress(f.Move(side*naveHalf, bay*bayLength, 0).Turn(towards(side)))
		}
	}
	s.facade(f, stone)
	s.keep(f.Move(0, length+keepHalf, 0), stone)
}

// flyingButtress props the nave from a pier that stands off along u.
func (s *site) flyingButtress(f csg.Frame) {
	const gap, pier = 17, 10
	stone := s.Coursed(s.Straight(f), terrace)
	s.Buttress(f, 2, 5, naveEaves-4, 0)
	s.Buttress(f.Move(gap+pier, 0, 0), 2, 3, 50, 0)
	s.Add(f.Box(gap, gap+pier, -3, 3, 0, 92), stone)
	flyer := f.Loft(70, 116, func(w int) (int, int, int, int) { return 0, min(gap+2, (116-w)*2/3), -1, 1 })
	s.Add(csg.Minus(flyer, stonework.Opening{Half: gap, Height: 102, Pointed: true}.Through(f, 0, -2, 2)), s.Dressed())
	s.pinnacle(f.Move(gap+pier/2, 0, 93), 4, 26)
}

// pinnacle draws a little square spire with crockets.
func (s *site) pinnacle(f csg.Frame, half, height int) {
	s.Add(f.Loft(0, height, func(w int) (int, int, int, int) {
		r := min(half-1, half*(height-w)*4/(3*height))
		if w < 2 || w == height/4 || w > height/4 && w%5 == 0 && w < height-1 {
			r++
		}
		return -r, r, -r, r
	}), s.Dressed())
}

// facade draws the gable, the turrets beside it, and the porch.
func (s *site) facade(f csg.Frame, stone csg.Paint) {
	gable := func(lift, v0, v1 int) csg.Shape {
		return f.Loft(naveEaves, naveEaves+66+lift, func(w int) (int, int, int, int) {
			r := min((naveEaves+66+lift-w)*naveHalf/66, naveHalf)
			return -r, r, v0, v1
		})
	}
	s.Add(csg.Minus(gable(5, -1, 6), gable(0, -1, -1)), s.Dressed())
	s.Add(gable(0, 0, 5), stone)
	s.cross(f.Move(0, 2, naveEaves+70), 16)
	for i := -1; i <= 1; i++ {
		s.lancet(f.Move(i*11, 0, naveEaves+12).Turn(180), stonework.Opening{Half: 2, Height: 26 - 8*i*i, Pointed: true}, 4, plain(lamplight))
	}
	for _, side := range []int{-1, 1} {
		s.Tower(f.At(side*(naveHalf+2), -2, 0), stonework.Tower{Radius: 10, Height: naveEaves + 16, Roof: 46, Pane: lamplight})
		s.banner(f.Move(side*29, -1, 66).Turn(180), 5, 40)
	}
	porch := func(lift, v0 int) csg.Shape {
		return f.Loft(0, 64+lift, func(w int) (int, int, int, int) { r := min(64+lift-w, 19+lift/2); return -r, r, v0, 0 })
	}
	s.Add(csg.Minus(porch(3, -9), porch(0, -9)), s.Dressed())
	s.Add(porch(0, -8), stone)
}

func (s *site) cross(f csg.Frame, height int) {
	s.Detail(1, f.Box(0, 0, 0, 1, -2, height), plain(gold))
	s.Detail(1, f.Box(-height/4, height/4, 0, 1, height*2/3, height*2/3), plain(gold))
}

// keep draws the great tower over the chancel, with its belfry and spire. Its frame is at its middle.
func (s *site) keep(f csg.Frame, stone csg.Paint) {
	s.Relief(csg.Minus(f.Box(-keepHalf-1, keepHalf+1, -keepHalf-1, keepHalf+1, 0, keepHeight-12), f.Box(-keepHalf, keepHalf, -keepHalf, keepHalf, 0, keepHeight)), s.Straight(f), stone)
	s.Add(f.Box(-keepHalf, keepHalf, -keepHalf, keepHalf, 0, keepHeight-1), stone)
	for _, w := range []int{22, naveEaves - 2, belfryFloor - 2} {
		s.Add(f.Box(-keepHalf-1, keepHalf+1, -keepHalf-1, keepHalf+1, w, w+1), s.Dressed())
	}
	s.Cut(f.Box(6-keepHalf, keepHalf-6, 6-keepHalf, keepHalf-6, belfryFloor, keepHeight-8))
	s.Add(f.Box(6-keepHalf, keepHalf-6, 6-keepHalf, keepHalf-6, belfryFloor-1, belfryFloor-1), s.Planked(f))
	for turn := range 4 {
		side := f.Turn(90 * turn)
		s.Battlement(side.Move(-keepHalf, -keepHalf, keepHeight), 2*keepHalf, 9)
		for _, u := range []int{-19, 19} {
			s.Pierce(side.Move(u, keepHalf, belfryFloor+8), stonework.Opening{Half: 6, Height: 31, Pointed: true}, 2, -5, 1)
			s.Buttress(side.Move(u*2, keepHalf, 0).Turn(90), 3, 9, belfryFloor-4, 0)
		}
		s.torch(side.Move(0, 5-keepHalf, belfryFloor+30))
		corner := side.At(keepHalf-1, keepHalf-1, keepHeight-8)
		s.Add(csg.Lathe(corner, -20, 30, func(w int) int { return min(w+22, 17) * csg.Fine / 2 }), s.Coursed(s.Round(corner, 8), 0))
		s.Add(csg.Drum(corner, 9, 29, 30), s.Dressed())
		s.Cone(corner.Add(fixed.Vec{Z: 31}), 11, 34)
	}
	s.Add(f.Box(-keepHalf+6, keepHalf-6, -1, 1, belfryFloor+40, belfryFloor+43), plain(timber))
	s.Add(csg.Lathe(f.At(0, 0, belfryFloor+24), 0, 15, func(w int) int { return max(150-w*16, 100-w*2) - max(w-12, 0)*18 }), plain(gold))
	s.room("belfry", f.At(0, 16, belfryFloor))
	s.spire(f.Move(0, 0, keepHeight))
}

// spire draws eight slated faces with gilded bands, and a dormer on every other one.
func (s *site) spire(f csg.Frame) {
	height := s.cfg.SpireHeight - 16
	reach := func(w int) int { return stonework.Taper(keepHalf-3, w, height) }
	square := func(w int) (int, int, int, int) { r := reach(w); return -r, r, -r, r }
	tiles := s.Tiled(f)
	s.Add(csg.Both(f.Loft(0, height, square), f.Turn(45).Loft(0, height, square)), csg.Paint{Core: tiles.Core, Face: func(p fixed.Vec, top bool) csg.Role {
		if w := f.Local(p).Z; w == height/2 || w == height/2+3 || w == height*3/4 || w > height-8 {
			return gold
		}
		return tiles.Face(p, top)
	}})
	s.cross(f.Move(0, 0, height), 16)
	for turn := range 4 {
		w := height / 7
		dormer := f.Turn(90*turn).Move(0, reach(w), w)
		s.Add(dormer.Loft(0, 24, func(h int) (int, int, int, int) { r := min(5, (24-h)/2); return -r, r, -12, 0 }), s.Dressed())
		s.Detail(1, stonework.Opening{Half: 2, Height: 13, Pointed: true}.Through(dormer.Move(0, 0, 2), 0, 0, 0), plain(lamplight))
	}
}

// stairTower draws the spiral stair that joins the dungeon, the chancel and the belfry.
func (s *site) stairTower() {
	at, in := s.plan.At(s.side*stairX, s.back-keepHalf, 0), towards(-s.side)
	t := stonework.Tower{
		Radius: stonework.HollowRadius, Height: terrace + belfryFloor + 32, Footing: 4 - cellarFloor, Roof: 66, Pane: lamplight,
		Doors: []stonework.Door{{Facing: 270, Height: cellarFloor}, {Facing: in, Height: terrace}, {Facing: in, Height: terrace + belfryFloor}},
	}
	s.Tower(at, t)
	for z, turn := cellarFloor+20, 0; z < t.Height-10; z, turn = z+36, turn+180 {
		s.torch(csg.Facing(at, 45+turn).Move(0, stonework.TowerWall-t.Radius-1, z))
	}
	s.brazier(at.Add(fixed.Vec{Y: 26, Z: t.Height}), 7)
	for _, d := range t.Doors[1:] {
		s.Cut(stonework.Doorway.Through(s.face(at.X, at.Y, d.Height, in), 0, t.Radius, t.Radius+8))
	}
	s.room("top of the spiral stair", at.Add(fixed.Vec{X: s.side * 22, Z: t.Height}))
}
