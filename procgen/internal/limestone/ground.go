package limestone

import (
	"slices"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/terrain"
)

// ground is the plateau as the network sees it. Each catchment has one side on a gorge, where its spring is.
type ground struct {
	*terrain.Plateau
	seed        fixed.Seed
	turn        int // from the seed, so that the first porches of seeds that are close have different plans
	sizePercent int
}

// Lengths, in voxels.
const (
	// inland is the distance from a river at which the rock is whole.
	inland = 470
	// Today's water table climbs away from the river in steps that can be walked up: two in the canyon, and two beyond the pit.
	stepRise, stepRun      = 3, 110
	canyonSteps, backSteps = 460, 1300 // from the river to where their slopes begin
)

// climb returns the height of today's water table before it is cut into steps, in sixteenths.
func (g *ground) climb(x, y int) int {
	away := g.FromRiver(x, y)
	return (fixed.Clamp(away-canyonSteps, 0, 2*stepRun) + fixed.Clamp(away-backSteps, 0, 2*stepRun)) * stepRise * 16 / stepRun
}

func (g *ground) Table(level, x, y int) int {
	if level == 0 {
		return g.climb(x, y) / (16 * stepRise) * stepRise
	}
	return level * gap
}

func (g *ground) Floor(level, x, y int) int {
	if level == 0 {
		return g.climb(x, y) + cavenet.Bank*16 + cavenet.Humps(g.seed, x, y, 0)*2/3
	}
	// The old levels follow the same folded beds, so they keep their distance.
	return (level*gap+cavenet.Bank)*16 + cavenet.Humps(g.seed, x, y, 64)
}

func (g *ground) Land(x, y int) int { return g.Ground(x, y) }

func (g *ground) Open(level, x, y int) bool {
	const cover = 130 // over the water table
	return g.FromRiver(x, y) > inland && g.Land(x, y) > level*gap+cover
}

// A surveyor places the landmarks of one catchment.
type surveyor struct {
	*ground
	*fixed.Rand
	net       *cavenet.Net
	catchment cavenet.Catchment
	placed    []cavenet.Fixture
}

// Landmarks returns a catchment's spring, then the mouths of its old levels, and then the shafts under its sinkholes.
func (g *ground) Landmarks(n *cavenet.Net, c cavenet.Catchment) []cavenet.Fixture {
	s := surveyor{ground: g, Rand: n.Rand(c, 0, 0), net: n, catchment: c}
	along := c.U * cavenet.Width
	if c != (cavenet.Catchment{}) {
		along += s.Spread(260)
	}
	s.placed = append(s.placed, s.spring(along))
	for level := 1; level < n.Levels; level++ {
		for range 12 {
			if s.try(s.oldMouth(level, c.U*cavenet.Width+s.Spread(700))) {
				break
			}
		}
	}
	sinks := g.Sinkholes(c.U*cavenet.Width-cavenet.Width/2, c.V*cavenet.Width, c.U*cavenet.Width+cavenet.Width/2, (c.V+1)*cavenet.Width)
	for found := 0; found < 4 && len(sinks) > 0; {
		i := s.Range(0, len(sinks)-1)
		if at := sinks[i].At; n.Holds(c, at, 200) && g.Open(0, at.X, at.Y) && s.try(s.sink(at, found == 0)) {
			found++
		}
		sinks = slices.Delete(sinks, i, i+1)
	}
	return s.placed
}

func (s *surveyor) try(f cavenet.Fixture) bool {
	fits := s.net.Fits(s.catchment, &f, s.placed)
	if fits {
		s.placed = append(s.placed, f)
	}
	return fits
}

func (s *surveyor) sized(voxels int) int { return voxels * s.sizePercent / 100 }

// riverside returns the middle of the catchment's river at a place along it, and the heading from there into the cliff.
func (s *surveyor) riverside(u int) (at fixed.Vec, inward int) {
	gorge, side := (s.catchment.V+1)>>1, 1-s.catchment.V&1*2
	slant := fixed.Clamp((s.River(gorge, u+90)-s.River(gorge, u-90))*50/180, -20, 20)
	return s.Frame.World(u, s.River(gorge, u)), s.Frame.Degrees + 90*side + slant
}

// cliff returns the first place on a heading at which the land is higher than a level's floor by so much.
func (s *surveyor) cliff(from fixed.Vec, heading, level, over int) fixed.Vec {
	for distance := 120; ; distance += 6 {
		if at := s.net.On(level, from.Towards(heading, distance)); s.Land(at.X, at.Y) > at.Z+over || distance > 900 {
			return at
		}
	}
}

// flowing returns a passage whose stream runs back along a line.
func (s *surveyor) flowing(section cavenet.Section, line []fixed.Vec) cavenet.Passage {
	section.Water, line = s.net.StreamDepth(), slices.Clone(line)
	slices.Reverse(line)
	p := s.net.Lay(0, section, line)
	p.Flows = section.Water > 0
	return p
}

// spring is where all of a catchment's water comes out. Upstream from the river are a porch, a high canyon, and a pit that is open to the sky.
func (s *surveyor) spring(u int) (f cavenet.Fixture) {
	n := s.net
	river, heading := s.riverside(u)
	mouth := s.cliff(river, heading, 0, 70)
	bed := s.flowing(cavenet.Section{Form: cavenet.Tube, Half: 19, Height: 40}, cavenet.Bow(river, mouth, s.Spread(12)))
	bed.Outdoors = true
	n.Dig(&f, bed, false)
	hall := cavenet.Course(mouth, 8, cavenet.Winding(heading, 14, s.Rand))
	n.Dig(&f, s.flowing(cavenet.Section{Form: cavenet.Hall, Half: 20, Height: 48}, hall), false)
	s.porch(&f, hall, heading)
	f.Marks = append(f.Marks, cavenet.Mark{At: mouth, Entrance: true, WayIn: true})

	const strides = 15
	winding, curl := cavenet.Winding(heading, 24, s.Rand), s.Spread(24)
	line := cavenet.Course(hall[len(hall)-1], strides, func(i int) int { return winding(i) + curl*i/strides })
	n.Dig(&f, s.flowing(cavenet.Section{Form: cavenet.Canyon, Half: max(s.sized(28), 20), Height: s.Range(140, 165)}, line), true)
	heading += curl
	radius := min(s.sized(s.Range(96, 110)), 124)
	pit := n.On(0, line[strides].Towards(heading, radius))
	n.Dig(&f, s.flowing(cavenet.Section{Form: cavenet.Hall, Half: 20, Height: 60}, cavenet.Bow(line[strides], pit, 0)), false)
	// Where it can, the water falls on the wall that the noon sun lights.
	fall := heading + s.Spread(26)
	if s.catchment.V&1 == 0 {
		fall = 72 + s.Spread(5)
	}
	on := heading + s.Range(70, 90)
	if fixed.Sin(fall-heading) > 0 {
		on = 2*heading - on
	}
	s.pit(&f, pit, radius, fall, on, cavenet.Spring)
	s.rift(&f, line, heading-curl)
	return f
}

// The sun of the limestone's look stands on this heading, and rises so many voxels in a hundred.
const sunHeading, sunSlope = 257, 184

// window returns a cleft that slants from a place in a cave's air to the sky, so that the sun shines down it.
func (s *surveyor) window(foot fixed.Vec, radius, height int) cavenet.Lobe {
	for run := 2 * radius; ; run += 12 {
		if top := foot.Towards(sunHeading, run).Raised(run * sunSlope / 100); top.Z > s.Land(top.X, top.Y) {
			return cavenet.Lobe{From: foot, To: top, Radius: radius, Height: height, Free: true, Smooth: true}
		}
	}
}

// rift opens the roof of the canyon along a line in two places, and leaves in its walls the potholes that the stream drilled on its way down.
func (s *surveyor) rift(f *cavenet.Fixture, line []fixed.Vec, heading int) {
	n := s.net
	room := cavenet.Room{At: n.On(0, line[len(line)/2]), Kind: cavenet.Rift}
	for _, i := range [...]int{2, 8} {
		room.Lobes = append(room.Lobes, s.window(n.On(0, line[i]).Raised(26), s.sized(s.Range(27, 31)), s.Range(170, 190)))
	}
	for i := 1; i < len(line)-1; i++ {
		at := n.On(0, line[i].Towards(heading+90*(i&1*2-1), s.sized(s.Range(8, 16)))).Raised(s.Range(26, 90))
		room.Lobes = append(room.Lobes, cavenet.Lobe{From: at, To: at, Radius: s.sized(s.Range(28, 36)), Height: s.Range(44, 64), Free: true, Smooth: true})
	}
	n.Hollow(f, room, true)
}

// porch adds the room about the first stretch of a line from a cliff.
func (s *surveyor) porch(f *cavenet.Fixture, line []fixed.Vec, heading int) {
	n, turn := s.net, s.turn+s.catchment.U+2*s.catchment.V&1023
	plan := [...]struct {
		radius, height int
		twin           bool
	}{{50, 112, true}, {74, 122, false}, {46, 186, false}, {96, 84, false}, {62, 150, false}}[turn-5*fixed.FloorDiv(turn, 5)]
	radius, height := s.sized(plan.radius*s.Range(92, 110)/100), min(s.sized(plan.height*s.Range(92, 110)/100), s.Height*48/100)
	mouth, back, side := n.On(0, line[0]), n.On(0, line[6]), 90*(2*s.Range(0, 1)-1)
	room := cavenet.Room{At: n.On(0, line[3]), Kind: cavenet.Porch, Lobes: []cavenet.Lobe{
		{From: mouth.Towards(heading, -24), To: n.On(0, line[3]), Radius: radius, Height: height},
		{From: n.On(0, line[3]), To: back.Towards(heading+side, s.Range(0, 24)), Radius: max(radius*s.Range(80, 100)/100, 44), Height: max(height*s.Range(80, 95)/100, 64)},
	}}
	if pond := &room.Lobes[0]; n.PoolDepth > 0 && s.turn%3 != 2 {
		pond.Pool, pond.Shore = n.PoolDepth, radius*s.Range(52, 72)/100
	}
	if plan.twin {
		second := s.cliff(mouth.Towards(heading, -200).Towards(heading+side, 2*radius+36), heading, 0, 70).Towards(heading, -20)
		room.Lobes = append(room.Lobes, cavenet.Lobe{From: second, To: n.On(0, line[5].Towards(heading+side, radius/2)), Radius: radius * 3 / 4, Height: height * 2 / 3})
	}
	if s.turn%4 == 1 || s.turn%4 == 2 {
		room.Lobes = append(room.Lobes, s.window(n.On(0, line[2].Towards(heading-side, radius/3)).Raised(height*2/5), radius*2/5, 90))
	}
	n.Hollow(f, room, true)
	if s.turn%4 == 3 {
		under := n.On(0, line[3].Towards(heading-side, radius/3))
		n.Dig(f, n.Lay(0, cavenet.Section{Form: cavenet.Hall, Half: 17, Height: 40}, cavenet.Bow(line[4], under, 20)), false)
		s.skylight(f, 0, under, s.Range(22, 28))
	}
}

// skylight adds a shaft from a point of a level's floor to the surface.
func (s *surveyor) skylight(f *cavenet.Fixture, level int, foot fixed.Vec, radius int) {
	shaft := cavenet.Upright(level, foot, max(s.Land(foot.X, foot.Y), foot.Z+1), radius)
	s.net.Dig(f, shaft, true)
	f.Marks = append(f.Marks, cavenet.Mark{At: shaft.Last(), Entrance: true})
}

// pit adds a bell at the foot of a shaft from the surface, with a waterfall on one bearing and a way on on another.
func (s *surveyor) pit(f *cavenet.Fixture, at fixed.Vec, radius, fall, on int, need cavenet.Need) {
	n, height := s.net, min(2*radius+24, s.Height/2)
	room := cavenet.Room{At: at, Kind: cavenet.Pit, Lobes: []cavenet.Lobe{
		{From: at, To: at, Radius: radius, Height: height, Smooth: true, Pool: n.PoolDepth, Shore: radius * 11 / 10},
	}}
	for _, bearing := range [...]int{fall + s.Range(65, 95), fall - s.Range(65, 95)} {
		bay := n.On(0, at.Towards(bearing, radius*2/3))
		room.Lobes = append(room.Lobes, cavenet.Lobe{From: bay, To: bay, Radius: radius * s.Range(50, 66) / 100, Height: height * s.Range(40, 62) / 100})
	}
	if n.StreamPercent > 0 {
		room.Fall = &cavenet.Fall{Source: at.Towards(fall, radius+36).Raised(height * s.Range(42, 64) / 100), Heading: fall + 180, Half: min(2+n.StreamPercent*radius/1400, 12)}
	}
	// The greatest pits have fallen in, in steps that open to the south. So the sun reaches their floors.
	for z := height * 7 / 10; need == cavenet.Spring && z < s.Land(at.X, at.Y)-30; z += s.Range(70, 100) {
		step := at.Towards(sunHeading+s.Spread(10), min(z*100/sunSlope-radius*2/5, 230)).Raised(z)
		top := max(s.Land(step.X, step.Y), s.Land(at.X, at.Y)) + 60
		room.Lobes = append(room.Lobes, cavenet.Lobe{From: step, To: step, Radius: radius * s.Range(86, 98) / 100, Height: top - step.Z + radius, Free: true})
	}
	n.Hollow(f, room, true)
	s.skylight(f, 0, at, radius*7/8)
	section := n.Section(cavenet.Keyhole, s.Rand)
	section.Water = n.StreamDepth()
	n.Lead(f, 0, at, cavenet.Winding(on, 16, s.Rand), section, need)
}

// oldMouth is where a level's water came out when the river was that high.
func (s *surveyor) oldMouth(level, u int) (f cavenet.Fixture) {
	n := s.net
	river, heading := s.riverside(u)
	mouth, section := s.cliff(river, heading, level, 10), n.Section(cavenet.Tube, s.Rand)
	within := n.On(level, mouth.Towards(heading, 44))
	n.Hollow(&f, cavenet.Room{At: within, Kind: cavenet.Porch, Level: level, Lobes: []cavenet.Lobe{{From: mouth, To: within, Radius: section.Half + 14, Height: section.Height + 22}}}, false)
	n.Lead(&f, level, mouth, cavenet.Winding(heading, 24, s.Rand), section, cavenet.Spring)
	f.Marks = append(f.Marks, cavenet.Mark{At: mouth, Entrance: true})
	return f
}

// sink is the shaft under a sinkhole. One that is in use goes down to today's level, and the others to the highest that has a roof there.
func (s *surveyor) sink(at fixed.Vec, inUse bool) (f cavenet.Fixture) {
	n, heading := s.net, s.Range(0, 359)
	if inUse {
		s.pit(&f, n.On(0, at), max(s.sized(s.Range(48, 60)), 46), heading+180, heading, cavenet.Stream)
		return f
	}
	level := n.Levels - 1
	for level > 0 && !s.Open(level, at.X, at.Y) {
		level--
	}
	s.skylight(&f, level, n.On(level, at), s.Range(20, 30))
	n.Lead(&f, level, at, cavenet.Winding(heading, 35, s.Rand), n.Section(cavenet.Canyon, s.Rand), cavenet.Side)
	return f
}
