// Package castle draws a castle from the architecture kit, and the land it stands on.
//
// The courtyard's floor is under height 0, its middle is the origin, and the gate looks towards -Y.
//
// A coarse cell is solid if any of its masonry is. Flames, bars and proud stones are left out from level 1, and banners,
// furniture and ivy from level 2. Land and foliage are sampled at a cell's middle, so they may shrink.
package castle

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// A Setting is what lies about the crag.
type Setting int

// The settings.
const (
	Lake  Setting = iota // endless land under the sky
	Hall                 // a hollow of 80 x 80 x 48 m in endless rock
	Alone                // nothing
)

// Config is a castle's parameters. Lengths are in voxels.
type Config struct {
	Seed      fixed.Seed
	Materials []world.MaterialID // in the order of [Swatches]
	Setting   Setting

	Width, Depth                                     int
	WallHeight, TowerHeight, SpireHeight, CragHeight int
	Weathering, Greenery                             int // percent
}

// A View is a camera.
type View struct {
	Name        string
	Eye, Target fixed.Vec
	FOV         int // degrees
}

// A Room is a place that can be walked to from the spawn.
type Room struct {
	Name string
	Feet fixed.Vec // an air voxel on its floor
}

// A Castle is a drawing, and the places in it.
type Castle struct {
	*csg.Drawing
	Spawn fixed.Vec // on the ground under the first view
	Views []View
	Rooms []Room
}

// A site is a castle being drawn.
type site struct {
	stonework.Mason
	cfg    Config
	castle *Castle
	land   *land
	dice   *fixed.Rand
	plan   csg.Frame // whose u, v and w are X, Y and Z

	halfWidth, halfDepth int
	side                 int // 1 if the stair tower and the dungeon lie towards +X, and else -1
	bays                 int // of the nave
	front, back          int // the Y of the chapel's facade and of the keep's far wall
}

// New plans a castle.
func New(cfg Config) *Castle {
	if cfg.Setting == Hall {
		cfg.CragHeight, cfg.SpireHeight = min(cfg.CragHeight, 96), min(cfg.SpireHeight, 100)
	}
	c := &Castle{Drawing: &csg.Drawing{Materials: append([]world.MaterialID{world.Air}, cfg.Materials...)}}
	s := &site{
		Mason: stonework.Mason{Drawing: c.Drawing, Seed: cfg.Seed.Fork(0), Weathering: cfg.Weathering, Tiles: stonework.Tile},
		cfg:   cfg, castle: c, dice: cfg.Seed.Fork(1).Rand(), plan: csg.Facing(fixed.Vec{}, 0),
		halfWidth: cfg.Width / 2, halfDepth: cfg.Depth / 2,
	}
	s.side, s.bays, s.back = 1-2*s.dice.Range(0, 1), s.dice.Range(4, 5), s.halfDepth-26
	if s.halfDepth < 220 {
		s.bays = 4
	}
	s.front = s.back - 2*keepHalf - s.bays*bayLength
	s.land = newLand(cfg)

	s.landscape()
	s.courtyard()
	s.curtain()
	s.gatehouse()
	s.chapel()
	s.undercroft()
	s.stairTower()
	s.nave()
	s.compose()
	return c
}

func (s *site) room(name string, feet fixed.Vec) {
	s.castle.Rooms = append(s.castle.Rooms, Room{name, feet})
}

// face returns the frame of a wall's face, on one of its voxels, whose v points out of it at so many degrees from +X.
func (s *site) face(x, y, z, out int) csg.Frame { return s.plan.Move(x, y, z).Turn(out - 90) }

// towards returns the degrees of +X if sign is positive, and else of -X.
func towards(sign int) int { return 90 - 90*sign }

func (s *site) compose() {
	at, eye := s.plan.At, s.land.lookout
	eye.Z = s.land.height(eye.X, eye.Y) + 1
	s.castle.Spawn = eye
	hero := View{"Castle", eye.Add(fixed.Vec{Z: 85}), at(14, -60, 88), 45}
	if s.cfg.Setting == Hall {
		hero = View{"Castle", eye.Add(fixed.Vec{Z: 98}), at(0, -120, 104), 84}
	}
	s.castle.Views = []View{
		hero,
		{"Courtyard", at(s.side*(s.halfWidth-58), 36-s.halfDepth, 52), at(-s.side*10, s.front, 96), 76},
		{"Nave", at(0, s.back-2*keepHalf+6, terrace+20), at(0, s.front, terrace+62), 68},
		{"Crypt", at(s.side*6, s.back-2*keepHalf-84, cellarFloor+18), at(-s.side*7, s.back-2*keepHalf, cellarFloor+16), 66},
		{"Dungeon", at(s.side*(stairX-9), s.front+39, cellarFloor+16), at(s.side*(stairX+30), s.front+76, cellarFloor+14), 70},
		{"Bridge", at(-6, s.land.bridgeEnd+30, 24), at(0, -s.halfDepth, 84), 62},
	}
}
