package castle

import (
	"fmt"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
)

const cellarFloor = -44

// sooty lays the same stones in the crag's own dark rock.
func sooty(p csg.Paint) csg.Paint {
	return csg.Paint{Core: rock + 1, Face: func(at fixed.Vec, top bool) csg.Role {
		role := p.Face(at, top)
		if role < trim {
			return [...]csg.Role{rock, rock, rock + 1, rock + 2, rock + 3, rock + 3}[role-stonework.Stone]
		}
		return role
	}}
}

// undercroft draws the crypt beneath the nave, and the dungeon beside it.
func (s *site) undercroft() {
	f, length := s.plan.Move(0, s.front, cellarFloor), s.naveLength()
	stone := sooty(s.Coursed(s.Straight(f), cellarFloor-12))
	s.Add(f.Box(-s.side*56, s.side*122, -6, length+16, -3, 38), stone)
	s.Add(f.Box(-56, 56, -6, length+16, 38, 50), stone)
	s.Add(f.Box(-s.side*56, s.side*122, -6, length+16, -1, -1), sooty(s.Paved(f)))
	s.crypt(f)
	s.dungeon(f.Move(s.side*stairX, 0, 0))
}

// crypt cuts three aisles and a barrel across them for each bay, which leaves groined vaults on piers.
func (s *site) crypt(f csg.Frame) {
	vault, length, dressed := stonework.Opening{Half: 14, Height: 38}, s.naveLength(), s.indoors().Dressed()
	const reach = bayLength + 14
	for aisle := -1; aisle <= 1; aisle++ {
		along := f.Move(aisle*bayLength, 0, 0)
		for bay := 1; bay < s.bays; bay++ {
			s.Add(vault.Through(along, 3, bay*bayLength-2, bay*bayLength+2), s.Voussoirs(along, vault))
		}
	}
	for aisle := -1; aisle <= 1; aisle++ {
		s.Cut(vault.Through(f.Move(aisle*bayLength, 0, 0), 0, 3, length-3))
	}
	for bay := range s.bays {
		middle := f.Move(0, bay*bayLength+bayLength/2, 0)
		s.Cut(vault.Through(middle.Turn(90), 0, -reach, reach))
		for _, side := range []int{-1, 1} {
			if bay > 0 {
				pier := f.Move(side*bayLength/2, bay*bayLength, 0)
				s.Add(pier.Box(-4, 4, -4, 4, 0, 1), dressed)
				s.Add(pier.Loft(vault.Spring()-3, vault.Spring(), func(w int) (int, int, int, int) { r := 4 + (w-vault.Spring())/2; return -r, r, -r, r }), dressed)
			}
			if side == s.side && bay == 1 {
				continue // the way in
			}
			s.tomb(middle.Move(side*35, 0, 0).Turn(towards(side)))
			if (bay+max(side, 0))%2 == 0 && bay < s.bays-1 {
				s.torch(middle.Move(side*(reach+1), 0, 20).Turn(towards(-side) - 90))
			}
		}
	}
	shrine := f.Move(0, length-2, 0).Turn(180)
	s.Add(shrine.Box(-12, 12, 1, 24, 0, 1), dressed)
	s.tomb(shrine.Move(0, 12, 2).Turn(-90))
	niche := stonework.Opening{Half: 6, Height: 20, Pointed: true}
	s.Pierce(shrine.Move(0, 0, 12), niche, 2, -4, 1)
	s.Detail(1, niche.Through(shrine.Move(0, 0, 12), 0, -6, -6), plain(rock))
	s.Detail(0, shrine.Loft(12, 26, func(w int) (int, int, int, int) { r := 3 - fixed.Abs(w-17)/3; return -r, r, -2 - r, -2 + r }), plain(crystal))
	s.room("crypt", f.At(0, length/2, 0))
}

// tomb draws a chest with an effigy, whose head is towards u, and candles at its feet.
func (s *site) tomb(f csg.Frame) {
	dressed := s.indoors().Dressed()
	s.Add(f.Box(-11, 11, -6, 6, 0, 0), dressed)
	s.Add(f.Box(-10, 10, -5, 5, 1, 6), csg.Paint{Core: rock + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		if q := f.Local(p); (q.X+q.Y+15)%5 == 0 {
			return rock + 3
		}
		return rock + 1
	}})
	s.Add(f.Box(-11, 11, -6, 6, 7, 7), dressed)
	for _, part := range [][4]int{{-8, 4, 2, 8}, {-3, 4, 2, 9}, {0, 4, 3, 8}, {6, 8, 1, 10}, {5, 5, 1, 8}, {1, 2, 0, 11}, {-8, -8, 2, 10}} {
		s.Detail(0, f.Box(part[0], part[1], -part[2], part[2], 8, part[3]), plain(bone))
	}
	if s.dice.Chance(50) {
		s.candle(f.At(-10, 5, 8), s.dice.Range(1, 3))
		s.candle(f.At(-10, -5, 8), s.dice.Range(1, 3))
	}
}

// dungeon cuts a passage along v from the frame's origin to the spiral stair, with a cell off each bay.
func (s *site) dungeon(f csg.Frame) {
	passage, length, out := stonework.Opening{Half: 10, Height: 33}, s.naveLength(), towards(s.side)-90
	s.Cut(passage.Through(f, 0, 3, length+6))
	s.Pierce(f.Move(0, bayLength*3/2, 0).Turn(out+180), stonework.Doorway, 2, passage.Half, stairX-49)
	for bay := range s.bays {
		cell, front := f.Move(0, bay*bayLength+bayLength/2, 0).Turn(out), stonework.Opening{Half: 12, Height: 29}
		s.Add(front.Through(cell, 2, 11, 14), s.Voussoirs(cell, front))
		s.Cut(front.Through(cell, 0, 0, 46))
		// Each gate stands open.
		s.grille(cell, csg.Minus(front.Through(cell, 0, 13, 13), cell.Box(-2, 8, 13, 13, 0, 20)), 19)
		gate := cell.Move(9, 13, 0).Turn(90)
		s.grille(gate, gate.Box(0, 9, 0, 0, 0, 21), 19)
		s.Add(cell.Box(-12, -5, 26, 46, 0, 2), plain(timber+1))
		s.Detail(0, csg.Ball(cell.At(s.dice.Range(2, 7), 41, 0), 5, 1), plain(leaves+2))
		s.Detail(0, cell.Box(4, 4, 46, 46, 8, 17), plain(iron))
		if s.dice.Chance(50) {
			s.Detail(0, cell.Box(-9, -7, 41, 43, 3, 5), plain(bone))
			s.Detail(0, csg.Sieve(cell.Box(-10, -6, 32, 39, 3, 3), func(p fixed.Vec) bool { q := cell.Local(p); return q.Y%2 == 0 || q.X == -8 }), plain(bone))
		}
		s.candle(cell.At(-11, 28, 3), 2)
		if bay != 1 {
			s.torch(cell.Move(0, -passage.Half-1, 18))
		}
		s.room(fmt.Sprint("cell ", bay+1), cell.At(2, 30, 0))
	}
	s.room("dungeon", f.At(0, length/2, 0))
}
