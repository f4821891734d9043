package worldmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// How far a map looks, in voxels.
const (
	throughRock = 128  // up and down from the eye, for other levels of a cave
	throughAir  = 768  // down, for the bottom of a shaft
	roofReach   = 1024 // up, for a roof
	landReach   = 8192 // up and down, for the land
)

// underSky reports whether an eye is in the open. An arch or a branch over it is no roof.
func underSky(v world.View, eye mgl64.Vec3) bool {
	open := 0
	for _, lean := range [...][3]float64{{0, 0, 1}, {1, 0, 2}, {-1, 0, 2}, {0, 1, 2}, {0, -1, 2}} {
		if _, roofed := v.Cast(world.NewRay(eye, lean), roofReach); !roofed {
			open++
		}
	}
	return open >= 3
}

// A stack is the chunks above and below one another, read as they are needed.
type stack struct {
	view   world.View
	key    world.ChunkKey
	last   *world.Chunk
	chunks map[int32]*world.Chunk
}

func (s *stack) chunk(z int32) *world.Chunk {
	if z != s.key.Pos[2] || len(s.chunks) == 0 {
		s.key.Pos[2] = z
		var known bool
		if s.last, known = s.chunks[z]; !known {
			s.last = s.view.Chunk(s.key)
			s.chunks[z] = s.last
		}
	}
	return s.last
}

func (s *stack) at(cell world.Pos) world.MaterialID {
	return s.chunk(cell[2] >> world.ChunkShift).At(cell)
}

// seek returns the first cell that is solid, or that is air, in the given number of cells up (1) or down (-1) from p on.
func (s *stack) seek(p world.Pos, way, cells int32, solid bool) (world.Pos, bool) {
	for end := p[2] + way*cells; (end-p[2])*way > 0; p[2] += way {
		chunk := s.chunk(p[2] >> world.ChunkShift)
		m, skip := chunk.Brick(world.BrickIndex(p)).Solid(), int32(0)
		switch {
		case m.Has(p) == solid:
			return p, true
		case chunk == nil:
			skip = world.ChunkSize - 1
		case solid && m.Empty() || !solid && m.Full():
			skip = world.BrickSize - 1
		}
		if p[2] &^= skip; way > 0 {
			p[2] |= skip
		}
	}
	return p, false
}

// findFloors finds the floors of a block of pixels that lie over one stack.
func (m *Map) findFloors(block image.Rectangle) {
	s := &stack{view: m.view, key: world.ChunkAt(m.voxel(block.Min.X, block.Min.Y), m.level), chunks: map[int32]*world.Chunk{}}
	start, depth := int32(math.Floor(m.Eye[2]))>>m.level, int32(0)
	if m.Outdoors {
		start, depth = m.land(s, start)
	}
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			p := m.voxel(x, y).Shr(m.level)
			p[2] = start
			var floor world.Pos
			var here spot
			if m.Outdoors {
				floor, here.found = s.seek(p, -1, depth, true)
			} else {
				floor, here.gap, here.found = m.nearestFloor(s, p)
			}
			if here.found {
				here.material, here.floor = s.at(floor), (floor[2]+1)<<m.level
				m.spots[y*m.Pixels+x] = here
			}
		}
	}
}

// land returns a height over all of a stack's voxels, and how many cells to look down from there.
func (m *Map) land(s *stack, eye int32) (top, depth int32) {
	if w := m.view.World; !w.Endless() {
		cells := w.Region().Coarsen(m.level)
		return cells.Max[2], min(cells.Size()[2]+1, world.MaxWalk)
	}
	z, limit := eye>>world.ChunkShift, max(int32(landReach)>>m.level>>world.ChunkShift, 1)
	for end := z + limit; z < end && (s.chunk(z) != nil || s.chunk(z+1) != nil); z++ {
	}
	for end := z - 2*limit; z > end && s.chunk(z) == nil; z-- {
	}
	return (z+1)<<world.ChunkShift - 1, landReach >> m.level
}

// nearestFloor returns the floor of the air that comes nearest to p's height, and the voxels to that air.
func (m *Map) nearestFloor(s *stack, p world.Pos) (floor world.Pos, gap int32, ok bool) {
	reach := max(int32(throughRock)>>m.level, 2)
	air, ok := s.seek(p, -1, reach, false)
	if ok {
		reach = (p[2] - air[2]) / 2 // the eye is above its own floor, so what is below counts as nearer
		floor, ok = s.seek(air, -1, throughAir>>m.level, true)
	}
	if higher, found := s.seek(p, 1, reach, false); found {
		return higher.Add(world.Pos{0, 0, -1}), (higher[2] - p[2]) << m.level, true
	}
	return floor, (air[2] - p[2]) << m.level, ok
}
