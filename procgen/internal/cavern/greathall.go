package cavern

import (
	"sync"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// Version 2's great hall has one of several plans, a heading, a pair of ores and a centrepiece. These come round in periods
// that share no factor, so seeds that are close differ in all of them, and chance then moves every part.
// Places in it are given along it and to the vault's side of it, in hundredths of its half length and half width.

// A stretch is part of a plan. Its size and height are hundredths of the hall's half width and of its height.
type stretch struct{ along0, aside0, along1, aside1, size, height int }

// A hallPlan is one of the shapes that the great hall takes.
type hallPlan struct {
	length, width, height       int // hundredths of the usual
	bend                        int // hundredths of its half length, by which its far end turns from the vault
	domes, lakes                []stretch
	centrepiece, answer, portal [2]int // the answer is the other ore, so far of the way to the wall
	eye, target                 [3]int // of the opening view; their heights are hundredths of the hall's
	columns                     int    // besides those that frame the view
}

var hallPlans = [...]hallPlan{
	{ // a nave, with a grotto beyond an arch
		100, 100, 100, 0,
		[]stretch{{5, 0, 42, 0, 100, 100}, {-42, 0, -10, 0, 90, 80}, {70, 4, 140, 2, 50, 76}, {140, 2, 140, -60, 50, 75}},
		[]stretch{{-26, 0, 20, -4, 80, 0}}, [2]int{38, -42}, [2]int{-12, 74}, [2]int{68, 100},
		[3]int{-68, 0, 11}, [3]int{40, 2, 26}, 0,
	},
	{ // a rotunda about a round lake
		88, 138, 122, 0,
		[]stretch{{14, 0, 22, 0, 100, 100}, {-58, 0, -40, 0, 52, 52}, {85, 0, 150, 14, 32, 50}},
		[]stretch{{14, -10, 26, -14, 62, 0}}, [2]int{28, -22}, [2]int{62, -70}, [2]int{70, 84},
		[3]int{-48, 0, 26}, [3]int{30, -6, 30}, 3,
	},
	{ // a high rift that bends, with a long water in it
		116, 66, 136, 34,
		[]stretch{{-15, 0, 30, 0, 100, 100}, {-62, 0, -20, 0, 82, 72}, {30, 0, 72, 0, 108, 100}, {72, 0, 125, 0, 84, 84}},
		[]stretch{{-70, 24, -20, -20, 36, 0}, {-20, -20, 20, 18, 40, 0}, {20, 18, 80, -10, 44, 0}}, [2]int{22, -58}, [2]int{56, 60}, [2]int{58, 150},
		[3]int{-54, 0, 6}, [3]int{40, 0, 34}, 0,
	},
	{ // a low, wide hall of columns and ponds
		104, 158, 72, 0,
		[]stretch{{-15, 0, 70, 0, 54, 100}, {-55, 0, -15, 0, 48, 88}, {-8, -42, 50, -58, 44, 104}, {-12, 44, 34, 52, 40, 88}, {88, -44, 92, 8, 40, 92}},
		[]stretch{{-34, 12, -26, 18, 17, 0}, {6, -16, 40, -46, 24, 0}, {10, 40, 30, 34, 20, 0}}, [2]int{24, -30}, [2]int{40, 60}, [2]int{76, 66},
		[3]int{-60, 0, 18}, [3]int{40, -8, 24}, 14,
	},
	{ // two arms about a buttress
		106, 112, 104, 0,
		[]stretch{{-48, 0, 0, 0, 88, 88}, {8, -38, 92, -112, 58, 108}, {14, 34, 104, 22, 50, 74}},
		[]stretch{{-30, -34, 0, -24, 36, 0}, {0, -24, 62, -84, 40, 0}}, [2]int{34, -62}, [2]int{84, 70}, [2]int{58, 100},
		[3]int{-62, 8, 20}, [3]int{40, -34, 18}, 1,
	},
	{ // a low way in to a high apse that lies to one side
		96, 120, 118, 14,
		[]stretch{{22, -24, 52, -34, 96, 100}, {-52, 0, -14, 0, 66, 56}, {30, 30, 60, 34, 56, 66}},
		[]stretch{{-56, 0, -10, 0, 50, 0}, {8, -6, 44, -30, 80, 0}}, [2]int{54, -44}, [2]int{6, -80}, [2]int{74, 92},
		[3]int{-66, 0, 6}, [3]int{50, -30, 20}, 2,
	},
}

// hallOres lists the centrepiece's ore, the one that answers it across the lake, and the one in the roof.
var hallOres = [...][3]Role{
	{amber, azure, amethyst}, {amethyst, jade, azure}, {azure, amber, jade}, {jade, amethyst, amber},
	{amber, amethyst, azure}, {azure, amethyst, amber}, {amethyst, amber, jade},
}

// A greatHall is the ground of version 2: endless rock, whose one landmark is the hall and a well near it. Lengths are in voxels.
type greatHall struct {
	*hallPlan
	config               *Config
	frame                fixed.Turn
	hand                 int // 1 if the vault is to the left
	half, radius, height int
	ores                 [3]Role
	centrepieceKind      int
}

// dryHeight is the lowest over the water of level 0, in voxels.
const dryHeight = -4

// NewV2 returns version 2 of the generator for a config, with caves that pass through pins.
func NewV2(c Config, pins []world.GeneratorPin) *Generator {
	g, turn, r := New(c), uint64(c.Seed)-1, c.Seed.Fork(7).Rand()
	h := &greatHall{
		hallPlan: &hallPlans[turn%uint64(len(hallPlans))], config: &g.Config, hand: 1 - 2*int((turn+turn/6)&1),
		frame: fixed.NewTurn(fixed.Vec{}, int(turn%360*137%360)), ores: hallOres[turn%uint64(len(hallOres))], centrepieceKind: int(turn % centrepieces),
	}
	about := func(size, percent int) int { return size * percent * r.Range(94, 106) / 10000 }
	h.half, h.radius, h.height = about(c.HallLength/2, h.length), about(c.HallLength*29/100, h.width), min(about(c.HallHeight, h.hallPlan.height), 215)
	angle := r.Range(0, 359)
	net := cavenet.New(cavenet.Config{
		Seed: c.Seed.Fork(8), Ground: h, Frame: fixed.NewTurn(fixed.Vec{}.Towards(angle-90, cavenet.Width/2), angle),
		Gap: siteHeight, Half: c.TunnelWidth / 2, Tallest: 100, Wells: true, Pins: pins,
		BranchPercent: 100, LoopPercent: 100, MazePercent: 70, WalkPercent: 100,
		RoomPercent: c.ChamberPercent, VaultPercent: c.VaultPercent, PoolDepth: c.WaterDepth,
	})
	g.follow(&dug{Net: net, hall: h, views: sync.OnceValue(func() []View { return h.views(net) })}, 85)
	return g
}

func (h *greatHall) Table(level, _, _ int) int { return level*siteHeight + dryHeight }

func (h *greatHall) Floor(level, x, y int) int {
	// Floors are flat about the hall, so that its lake has a shore all round.
	folds := 70 * fixed.Ramp(max(fixed.Abs(x), fixed.Abs(y)), 330, 900) >> fixed.Shift
	return (h.Table(level, x, y)+cavenet.Bank)*voxel + cavenet.Humps(h.config.Seed.Fork(level), x, y, folds)
}

func (*greatHall) Land(_, _ int) int { return cavenet.NoLand }

func (*greatHall) Open(_, _, _ int) bool { return true }

// at returns a place in the hall, at a height in voxels.
func (h *greatHall) at(along, aside, z int) fixed.Vec {
	ahead := max(along+10, 0)
	return h.frame.World(along*h.half/100, h.hand*(aside*h.radius/100-h.bend*ahead*ahead*h.half/1_000_000)).Raised(z)
}

// heading returns one that is so many degrees from the hall's own, towards the vault.
func (h *greatHall) heading(aside int) int { return h.frame.Degrees + h.hand*aside }

// hallSpine is the way through the hall, which passes between the centrepiece and the vault.
var hallSpine = [...][2]int{{-95, 0}, {-68, 0}, {-40, 0}, {-16, 4}, {8, 14}, {36, 24}, {72, 14}, {112, 8}}

func (h *greatHall) Landmarks(n *cavenet.Net, c cavenet.Catchment) []cavenet.Fixture {
	if c != (cavenet.Catchment{}) {
		return nil
	}
	var f cavenet.Fixture
	r, on := n.Rand(c, 0, 0), func(along, aside int) fixed.Vec { return n.On(0, h.at(along, aside, 0)) }
	room := cavenet.Room{At: on(0, 0), Kind: cavenet.GreatHall, Lobes: h.lobes(n, r)}
	way := cavenet.Section{Form: cavenet.Hall, Half: 19, Height: 42}
	var spine []fixed.Vec
	for i, p := range hallSpine {
		if spine = append(spine, on(p[0], p[1])); i > 0 {
			n.Dig(&f, n.Lay(0, way, cavenet.Bow(spine[i-1], spine[i], 0)), false)
		}
	}
	if h.config.VaultPercent > 0 {
		// It is built square to the voxels, and faces the opening view as nearly as that allows.
		portal := on(h.portal[0], max(h.portal[1], 104*100/h.radius))
		n.AddVault(&f, &room, spine[4], cavenet.Vault{Portal: portal, Inward: fixed.FloorDiv(h.heading(44)+45, 90) * 90})
	}
	n.Hollow(&f, room, true)
	for _, exit := range [...]struct{ from, heading int }{{0, 180}, {len(spine) - 1, -h.bend}, {2, -104}, {1, 100}} {
		n.Lead(&f, 0, spine[exit.from], cavenet.Winding(h.heading(exit.heading+r.Spread(8)), 14, r), n.Section(cavenet.Tube, r), cavenet.Main)
	}
	f.Marks = []cavenet.Mark{{At: spine[1], WayIn: true}}
	for distance := 480; ; distance += 4 {
		var well cavenet.Fixture
		n.Well(&well, 0, n.On(0, fixed.Vec{}.Towards(r.Range(0, 359), min(distance, 640))), r.Range(0, 359), r)
		if n.Fits(c, &well, []cavenet.Fixture{f}) || distance > 2000 {
			return []cavenet.Fixture{f, well}
		}
	}
}

// lobes returns the hall's domes, its lakes and the galleries in its walls.
func (h *greatHall) lobes(n *cavenet.Net, r *fixed.Rand) (lobes []cavenet.Lobe) {
	place := func(s stretch) cavenet.Lobe {
		return cavenet.Lobe{
			From: n.On(0, h.at(s.along0+r.Spread(3), s.aside0+r.Spread(7), 0)), To: n.On(0, h.at(s.along1+r.Spread(5), s.aside1+r.Spread(9), 0)),
			Radius: h.radius * s.size * r.Range(94, 106) / 10000, Height: max(h.height*s.height/100, 50),
		}
	}
	for _, s := range h.domes {
		lobes = append(lobes, place(s))
	}
	for range r.Range(4, 6) {
		dome := lobes[r.Range(0, 1)]
		at := dome.From.Add(dome.To.Sub(dome.From).Times(r.Range(0, fixed.One))).Towards(h.heading(r.Range(50, 120)*(2*r.Range(0, 1)-1)), dome.Radius*r.Range(72, 86)/100)
		at.Z += dome.Height * r.Range(6, 50) / 100
		size := min(dome.Radius*r.Range(34, 48)/100, 52)
		lobes = append(lobes, cavenet.Lobe{From: at, To: at, Radius: size, Height: fixed.Clamp(dome.Height-at.Z, 36, max(size*r.Range(130, 170)/100, 36)), Free: true})
	}
	for _, s := range h.lakes {
		if lake := place(s); h.config.WaterDepth > 0 {
			lake.Pool, lake.Shore, lake.Smooth = h.config.WaterDepth, lake.Radius, true
			lobes = append(lobes, lake)
		}
	}
	return lobes
}

func (h *greatHall) views(n *cavenet.Net) []View {
	rooms := n.Part(cavenet.Key{Sort: cavenet.Landmarks}).Rooms
	well, high := rooms[1].At, func(percent int) int { return h.height * percent / 100 }
	views := []View{
		{"Great hall", h.at(h.eye[0], h.eye[1], max(high(h.eye[2]), 10)), h.at(h.target[0], h.target[1], high(h.target[2]))},
		{"Crystal", h.at(-16, 4, 10), h.at(h.centrepiece[0], h.centrepiece[1], high(25))},
		{"Looking back", h.at(36, 24, 14), h.at(-40, 4, high(23))},
		{"Shaft", well.Add(fixed.Vec{X: 22, Y: 24, Z: 216}), well.Add(fixed.Vec{X: -14, Y: -16, Z: 60})},
	}
	if v := rooms[0].Vault; v != nil {
		views = append(views, View{"Vault", v.Portal.Towards(v.Inward, -72).Towards(v.Inward+90, -h.hand*12).Raised(19), v.Portal.Raised(35)})
	}
	return views
}
