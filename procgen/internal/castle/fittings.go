package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// torch fixes a torch to a face.
func (s *site) torch(f csg.Frame) {
	s.Detail(0, f.Box(0, 0, 0, 2, 0, 0), plain(iron))
	s.Detail(0, f.Box(0, 0, 3, 3, -3, 1), plain(timber+1))
	s.Detail(0, f.Box(0, 1, 3, 4, 2, 2), plain(iron))
	s.Detail(0, f.Box(0, 1, 3, 4, 3, 3), plain(flame))
	s.Detail(0, f.Box(0, 1, 3, 4, 4, 4), plain(ember))
	s.Detail(0, f.Box(0, 0, 3, 3, 4, 6), plain(ember))
	s.Detail(0, f.Box(1, 1, 4, 4, 4, 4), plain(flame))
}

// brazier stands a bowl of fire on a stem.
func (s *site) brazier(at fixed.Vec, stem int) {
	s.Detail(0, csg.Lathe(at, 0, stem+1, func(w int) int { return max(24-24*w, 8, (w-stem+2)*14) }), plain(iron))
	s.Detail(0, csg.Lathe(at, stem+2, stem+5, func(w int) int { return 24 - (w-stem-2)*7 }), plain(ember))
	s.Detail(0, csg.Drum(at, 1, stem+2, stem+2), plain(flame))
}

func (s *site) candle(at fixed.Vec, height int) {
	s.Detail(0, csg.Drum(at, 0, 0, height-1), plain(bone))
	s.Detail(0, csg.Drum(at, 0, height, height), plain(flame))
}

// banner hangs a swallow-tailed cloth on a face, from a rod at the frame's origin.
func (s *site) banner(f csg.Frame, half, drop int) {
	for _, u := range []int{-half, half} {
		s.Detail(0, f.Box(u, u, 0, 2, 0, 0), plain(iron))
	}
	s.Detail(0, f.Box(-half-2, half+2, 3, 3, 0, 0), plain(gold))
	notch := f.Loft(-drop, half-drop-1, func(w int) (int, int, int, int) { n := half - drop - 1 - w; return -n, n, 0, 4 })
	s.Detail(1, csg.Minus(f.Box(-half, half, 2, 3, -drop, -1), notch), csg.Paint{Core: cloth, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		across := fixed.Abs(q.X)
		lozenge := across*3 + fixed.Abs(q.Z+drop*2/5)*2
		switch {
		case q.Z == -3, q.Z+drop+across == half+1, lozenge <= 2, lozenge <= 3*half-3 && lozenge > 3*half-7:
			return braid
		case across == half:
			return cloth
		}
		return cloth + 1
	}})
}

// pennant flies a flag from a pole that stands on a voxel. All fly in the same wind.
func (s *site) pennant(at fixed.Vec, pole, length int) {
	s.Detail(1, csg.Drum(at, 0, 0, pole), plain(timber))
	f, phase := csg.Facing(at, 0).Move(0, 0, pole-5), s.dice.Range(0, 359)
	for u := 1; u <= length; u++ {
		v, sag, half := (fixed.Sin(phase+u*24)*min(u, 12)/6)>>fixed.Shift, u*u/(length*7), 4-u*4/length
		s.Detail(1, f.Box(u, u, v, v+1, -half-sag, half-sag), plain(cloth+1))
		s.Detail(0, f.Box(u, u, v, v+1, -sag, -sag), plain(braid))
	}
}

func (s *site) barrel(at fixed.Vec) {
	s.Detail(1, csg.Lathe(at, 0, 9, func(w int) int { return 52 + w*(9-w)*3/4 }), csg.Paint{Core: timber + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		if w := p.Z - at.Z; w == 2 || w == 7 {
			return iron
		}
		return timber + 1 + csg.Role((p.X+p.Y)&1)
	}})
}

func (s *site) crate(f csg.Frame, half int) {
	s.Detail(1, f.Box(-half, half, -half, half, 0, 2*half), csg.Paint{Core: timber + 2, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		if fixed.Abs(q.X)/half+fixed.Abs(q.Y)/half+fixed.Abs(q.Z-half)/half > 1 {
			return timber + 1
		}
		return timber + 2
	}})
}

// table stands a trestle with a candle on it along u.
func (s *site) table(f csg.Frame, half int) {
	s.Detail(1, f.Box(-half, half, -4, 4, 7, 7), plain(timber+2))
	for _, u := range []int{2 - half, half - 2} {
		s.Detail(1, f.Box(u, u, -3, 3, 0, 6), plain(timber))
	}
	s.candle(f.At(1, 0, 8), 2)
}

// grille draws iron bars in a shape that is one voxel thick along v.
func (s *site) grille(f csg.Frame, within csg.Shape, rails int) {
	s.Detail(0, csg.Sieve(within, func(p fixed.Vec) bool { q := f.Local(p); return q.X%3 == 0 || q.Z%rails == 2 }), plain(iron))
}

// strut draws a timber that leans out of a face by one voxel for each that it rises.
func (s *site) strut(f csg.Frame, reach int) {
	s.Detail(1, f.Loft(-reach, -1, func(w int) (int, int, int, int) { return 0, 1, w + reach - 1, w + reach + 1 }), plain(timber))
}

// framed is plaster between posts, rails and braces, in storeys of a height from the frame's origin.
func (s *site) framed(f csg.Frame, storey int) csg.Paint {
	return csg.Paint{Core: plaster, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		along, up := q.X+q.Y+1200, q.Z%storey
		bay, in := along/12, along%12
		if bay%2 == 0 {
			in = 13 - in
		}
		if along%12 < 2 || up < 2 || up == 9 || up < 10 && (in == up+2 || in == up+1) {
			return timber
		}
		return plaster
	}}
}
