package cavenet

import (
	"slices"

	"karst/procgen/internal/fixed"
)

// A Station is a place in the air of a passage. Lengths are in voxels.
type Station struct {
	At                 fixed.Vec
	Half, Up, Down     int
	Form               Form
	Level, Water       int
	Entrance, Walkable bool
}

// A Survey is stations and the legs between them, by index.
type Survey struct {
	Stations []Station
	Legs     [][2]int
}

const (
	// surveyBranches is about how many a survey has.
	surveyBranches = 300
	// surveyReach is how far from the middle of its box a survey looks for its start and for pins, in voxels.
	surveyReach = 2 * Width
	// mostVisits bounds the stations that are searched for the way from one pin.
	mostVisits = 30_000
)

// A spot is a station that a surveyor has come near.
type spot struct {
	Station
	floor fixed.Vec
	mark  Mark
	legs  []leg
	end   bool // of a passage, where another part may join it
	index int  // in the survey, or -1
}

type leg struct {
	to       int
	walkable bool
}

// A surveyor plans parts of the network as it comes to them.
type surveyor struct {
	*Net
	spots  []spot
	byAt   map[fixed.Vec]int
	parts  map[Key]bool
	rooms  []Room
	taken  []int
	starts []int // the spots that are marked
}

// Survey returns the caves that can be reached from within a box, nearest first, and the ways to the pins.
func (n *Net) Survey(box fixed.Box) Survey {
	s := surveyor{Net: n, byAt: map[fixed.Vec]int{}, parts: map[Key]bool{}}
	middle := between(box.Min, box.Max, fixed.One/2)
	start := s.start(box.Intersect(fixed.Around(middle, middle).Grow(Width/2)), middle)
	if start < 0 {
		return Survey{}
	}
	branches := 0
	s.search(start, 2, func(fixed.Vec) int { return 0 }, func(i int, _ []int) bool {
		s.take(i)
		if legs := len(s.spots[i].legs); legs != 2 {
			branches += legs
		}
		return branches < 2*surveyBranches
	})
	s.finishBranches()
	s.walk()
	for _, mark := range n.pins().Marks {
		if mark.Pinned && within(mark.At, middle, surveyReach) && fixed.Abs(mark.At.Z-middle.Z) < 2*surveyReach {
			s.join(mark.At)
			s.walk()
		}
	}
	return s.result()
}

// start returns the spot in a box to start from, or -1: a way in if there is one, and else the nearest to its middle.
func (s *surveyor) start(box fixed.Box, middle fixed.Vec) int {
	s.load(box)
	best, least := -1, 0
	for i := range s.spots {
		p := &s.spots[i]
		if at := fixed.Around(p.At, p.At); !at.Overlaps(&box) {
			continue
		}
		cost := p.At.Sub(middle).Dot(p.At.Sub(middle))
		if p.mark.WayIn && p.mark.Pinned {
			cost -= 1 << 41
		} else if p.mark.WayIn {
			cost -= 1 << 40
		}
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	return best
}

func (s *surveyor) load(box fixed.Box) {
	s.Near(&box, func(k Key) {
		if s.parts[k] {
			return
		}
		s.parts[k] = true
		part := s.Part(k)
		for i := range part.Passages {
			if !part.Passages[i].Outdoors {
				s.trace(&part.Passages[i])
			}
		}
		for _, mark := range part.Marks {
			if i, ok := s.byAt[mark.At]; ok {
				s.spots[i].mark, s.spots[i].Entrance, s.starts = mark, mark.Entrance, append(s.starts, i)
			}
		}
		s.rooms = append(s.rooms, part.Rooms...)
	})
}

// trace adds the spots and legs of a passage. Where passages meet, a spot has the size of the highest.
func (s *surveyor) trace(p *Passage) {
	before := -1
	for k, point := range p.Points {
		i, known := s.byAt[point.At]
		if !known {
			i, s.byAt[point.At], s.spots = len(s.spots), len(s.spots), append(s.spots, spot{floor: point.At, index: -1})
		}
		eye, here := min(eyeHeight, point.Height/2), &s.spots[i]
		station := Station{At: point.At.Raised(eye), Half: point.Half, Up: point.Height - eye, Down: eye, Form: p.Form, Level: p.Level, Entrance: here.Entrance, Walkable: here.Walkable}
		if p.Form == Shaft {
			station.Up, station.Down = station.Up+p.Last().Z-point.At.Z, eye+point.At.Z-p.Points[0].At.Z
		}
		if s.flood(&station, p.Water); station.Up+station.Down > here.Up+here.Down {
			here.Station = station
		}
		here.end = here.end || k == 0 || k == len(p.Points)-1
		if before >= 0 && before != i && !slices.ContainsFunc(here.legs, func(l leg) bool { return l.to == before }) {
			here.legs, s.spots[before].legs = append(here.legs, leg{before, p.Walkable}), append(s.spots[before].legs, leg{i, p.Walkable})
		}
		before = i
	}
}

// flood sinks the floor under a station into a channel for water of some depth.
func (s *surveyor) flood(at *Station, depth int) {
	if depth > 0 {
		at.Down = max(at.Down, eyeHeight+Bank+depth)
		at.Water = max(s.Ground.Table(at.Level, at.At.X, at.At.Y)-at.At.Z+at.Down, 0)
	}
}

// arrive makes sure that a spot has all its legs.
func (s *surveyor) arrive(i int) {
	if s.spots[i].end {
		s.spots[i].end = false
		s.load(fixed.Around(s.spots[i].floor, s.spots[i].floor))
	}
}

// search visits spots by their distance from one, until visit returns false. What cannot be walked is so many times dearer,
// and left says how far a place is likely to be from the goal. before has, for each spot that was visited, the one that led to it.
func (s *surveyor) search(from, dearer int, left func(fixed.Vec) int, visit func(i int, before []int) bool) {
	const bits, unseen, visited = 24, 1 << 38, -1
	var costs, before []int
	grow := func() {
		for len(costs) < len(s.spots) {
			costs, before = append(costs, unseen), append(before, -1)
		}
	}
	grow()
	costs[from] = 0
	for open := (frontier{from}); len(open) > 0; {
		i := open.Pop() & (1<<bits - 1)
		cost := costs[i]
		if cost == visited {
			continue
		}
		costs[i] = visited
		s.arrive(i)
		grow()
		if !visit(i, before) {
			return
		}
		for _, l := range s.spots[i].legs {
			to := s.spots[l.to].floor
			run := to.Sub(s.spots[i].floor)
			length := fixed.Sqrt(run.Dot(run))
			if !l.walkable {
				length *= dearer
			}
			if cost+length < costs[l.to] {
				costs[l.to], before[l.to] = cost+length, i
				open.Push((cost+length+left(to))<<bits | l.to)
			}
		}
	}
}

func (s *surveyor) take(i int) {
	if s.spots[i].index < 0 {
		s.spots[i].index, s.taken = len(s.taken), append(s.taken, i)
	}
}

// finishBranches follows each branch that the survey has begun to its junction or its end.
func (s *surveyor) finishBranches() {
	for k, begun := 0, len(s.taken); k < len(s.taken); k++ {
		i := s.taken[k]
		if s.arrive(i); k < begun || len(s.spots[i].legs) == 2 {
			for _, l := range s.spots[i].legs {
				s.take(l.to)
			}
		}
	}
}

// join takes the way from a pin to what can be walked to. If the river lies between, it takes the way to another entrance.
func (s *surveyor) join(at fixed.Vec) {
	s.load(fixed.Around(at, at))
	from, visits := s.byAt[at], 0
	var way []int
	// Ways wind, and it takes a long one to change level.
	start := s.spots[s.taken[0]].floor
	left := func(p fixed.Vec) int { return 2*fixed.Apart(p, start) + 5*fixed.Abs(p.Z-start.Z) }
	s.search(from, 1000, left, func(i int, before []int) bool {
		joined := s.spots[i].Walkable
		if joined || way == nil && i != from && s.spots[i].mark.WayIn {
			way = nil
			for ; i >= 0; i = before[i] {
				way = append(way, i)
			}
		}
		visits++
		return !joined && visits < mostVisits && (way == nil || visits < mostVisits/6)
	})
	for _, i := range append(way, from) {
		s.take(i)
	}
}

// walk marks the surveyed spots that can be walked to from a way in, or from the first if there is none.
func (s *surveyor) walk() {
	var walked []int
	for _, i := range s.taken {
		s.spots[i].Walkable = false
	}
	for _, i := range s.starts {
		if s.spots[i].mark.WayIn && s.spots[i].index >= 0 {
			walked = append(walked, i)
		}
	}
	if len(walked) == 0 {
		walked = append(walked, s.taken[0])
	}
	for ; len(walked) > 0; walked = walked[1:] {
		if here := &s.spots[walked[0]]; !here.Walkable {
			here.Walkable = true
			for _, l := range here.legs {
				if l.walkable && s.spots[l.to].index >= 0 {
					walked = append(walked, l.to)
				}
			}
		}
	}
}

func (s *surveyor) result() (out Survey) {
	for k, i := range s.taken {
		s.enterRooms(&s.spots[i])
		out.Stations = append(out.Stations, s.spots[i].Station)
		for _, l := range s.spots[i].legs {
			if to := s.spots[l.to].index; to > k {
				out.Legs = append(out.Legs, [2]int{k, to})
			}
		}
	}
	return out
}

// enterRooms gives a spot the size of the room that it is in, if that is larger than its passage.
func (s *surveyor) enterRooms(p *spot) {
	for i := range s.rooms {
		room := &s.rooms[i]
		if room.Level != p.Level || p.Form == Shaft || room.Kind == Well || !within(room.At, p.At, Width/2) {
			continue
		}
		for _, l := range room.Lobes {
			axis := nearest(l.From, l.To, p.floor)
			away := fixed.Apart(axis, p.floor)
			if fixed.Abs(axis.Z-p.floor.Z) > 2*eyeHeight {
				continue
			}
			if away < l.Shore/2 {
				s.flood(&p.Station, l.Pool)
			}
			if l.Radius-away > p.Half {
				p.Form, p.Half = Hall, l.Radius-away
				p.Up = max(p.Up, l.Height*fixed.Sqrt(l.Radius*l.Radius-away*away)/l.Radius-eyeHeight)
			}
		}
	}
}
