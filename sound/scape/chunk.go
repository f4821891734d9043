package scape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// chunkSounds is what one chunk has to be heard.
type chunkSounds struct {
	chunk   *world.Chunk
	scanned bool
	edit    int
	open    [len(world.Faces)]bool
	patches []patch
	roofs   []roof
	drips   []drip // those of the roofs that have somewhere to land, which may be in another chunk
}

// A patch is the running water of an eighth of a chunk.
type patch struct {
	at    world.Pos            // the air by its middle
	faces [waterSounds]float64 // that it turns to the air, each counted by its power
}

// A roof is a voxel with air under it, which may drip.
type roof struct {
	at   world.Pos
	rank float64 // the lowest in a chunk are the ones that do
	// plain is for bare rock, which is wet enough only over water.
	plain bool
}

// A drip falls from a roof.
type drip struct {
	roof, lands world.Pos
	intoWater   bool
}

func hash(p world.Pos) uint64 {
	h := uint64(uint32(p[0]))*0x9e3779b97f4a7c15 ^ uint64(uint32(p[1]))*0xc2b2ae3d27d4eb4f ^ uint64(uint32(p[2]))*0x165667b19e3779f9
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// share returns one of four numbers from 0 to 1 that go with the drip for good.
func (d drip) share(which int) float64 { return float64(uint16(hash(d.roof)>>(16*which))) / (1 << 16) }

// A reader scans one chunk, and looks just past its sides.
type reader struct {
	*surroundings
	key   world.ChunkKey
	chunk *world.Chunk
	down  mgl64.Vec3

	beside    *world.Chunk
	besideKey *world.ChunkKey
}

// middleOf is the point whose up counts for a whole chunk.
func middleOf(key world.ChunkKey) mgl64.Vec3 { return key.Corner().Offset(world.ChunkSize / 2).Point() }

func (r *reader) chunkAt(p world.Pos) *world.Chunk {
	key := world.ChunkAt(p, 0)
	if key == r.key {
		return r.chunk
	}
	if r.besideKey == nil || key != *r.besideKey {
		r.beside, r.besideKey = r.view.Chunk(key), new(key)
	}
	return r.beside
}

func (r *reader) at(p world.Pos) world.MaterialID { return r.chunkAt(p).At(p) }

// any reports whether a brick has a material of some manner.
func (r *reader) any(b *world.Brick, holds func(*manner) bool) bool {
	return slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return holds(r.manner(id)) })
}

// openFaces tells for each side of the chunk whether sound may leave by it.
func (r *reader) openFaces() (open [len(world.Faces)]bool) {
	inside := world.Cube(world.Pos{}, world.ChunkSize)
	for i := range world.ChunkBricks {
		if b := r.chunk.Brick(i); !b.Solid().Full() || r.any(b, func(m *manner) bool { return m.open }) {
			for face, step := range world.Faces {
				open[face] = open[face] || !inside.Contains(world.BrickCorner(i).Add(step.Shl(world.BrickShift)))
			}
		}
	}
	return open
}

func (r *reader) patches() (all []patch) {
	var eighths [8]struct {
		patch
		air []world.Pos
		sum mgl64.Vec3
	}
	for i, b := range r.chunk.Bricks {
		if !r.any(b, func(m *manner) bool { return m.water != [waterSounds]float64{} }) {
			continue
		}
		corner := world.BrickCorner(i)
		half := corner.Shr(world.ChunkShift - 1)
		e := &eighths[half[0]+2*half[1]+4*half[2]]
		for p := range b.Solid().Positions {
			water := r.manner(b.At(p)).water
			for _, step := range world.Faces {
				if next := r.key.Corner().Add(corner).Add(p).Add(step); water != [waterSounds]float64{} && r.at(next) == world.Air {
					e.faces[running], e.faces[falling] = e.faces[running]+water[running], e.faces[falling]+water[falling]
					e.air, e.sum = append(e.air, next), e.sum.Add(next.Point())
				}
			}
		}
	}
	for _, e := range eighths {
		middle, least := e.sum.Mul(1/float64(len(e.air))), math.Inf(1)
		for _, p := range e.air {
			if away := middle.Sub(p.Point()).LenSqr(); away < least {
				e.at, least = p, away
			}
		}
		if len(e.air) > 0 {
			all = append(all, e.patch)
		}
	}
	return all
}

// roofs returns the two likeliest to drip of those over the chunk's air, and one of bare rock.
func (r *reader) roofs() []roof {
	const pointed = 60 // how much likelier the tip of a stalactite is
	up := r.view.World.Globe().UpStep(middleOf(r.key))
	axis := slices.IndexFunc(up[:], func(c int32) bool { return c != 0 })
	none := roof{rank: math.Inf(1)}
	best := [3]roof{none, none, none}
	drips := func(m *manner) bool { return m.drips > 0 }
	for i := range world.ChunkBricks {
		b, corner := r.chunk.Brick(i), r.key.Corner().Add(world.BrickCorner(i))
		if above := corner.Add(up.Shl(world.BrickShift)); b.Solid().Full() || !r.any(b, drips) && !r.any(r.chunkAt(above).Brick(world.BrickIndex(above)), drips) {
			continue
		}
		for air := range world.Cube(corner, world.BrickSize).Positions {
			if b.At(air) != world.Air {
				continue
			}
			found := roof{at: air.Add(up)}
			likely := r.manner(r.at(found.at)).drips
			if likely == 0 {
				continue
			}
			if r.hangs(found.at, up, axis) {
				likely *= pointed
			}
			found.rank, found.plain = float64(hash(found.at)>>11)/likely, likely == 1
			switch {
			case found.plain && found.rank < best[2].rank:
				best[2] = found
			case !found.plain && found.rank < best[0].rank:
				best[0], best[1] = found, best[0]
			case !found.plain && found.rank < best[1].rank:
				best[1] = found
			}
		}
	}
	return slices.DeleteFunc(best[:], func(r roof) bool { return r == none })
}

// hangs reports whether a roof is the tip of something narrow that comes down from above.
func (r *reader) hangs(tip, up world.Pos, axis int) bool {
	const length, width = 3, 3 // voxels: the least that it hangs by, and the most from its middle to its side
	top := tip.Add(world.Pos{up[0] * length, up[1] * length, up[2] * length})
	for _, step := range world.Faces {
		if side := (world.Pos{step[0] * width, step[1] * width, step[2] * width}); step[axis] == 0 && (r.at(tip.Add(side)) != world.Air || r.at(top.Add(side)) != world.Air) {
			return false
		}
	}
	return r.at(top) != world.Air
}

func (r *reader) drips(roofs []roof) (all []drip) {
	const shortest, longest = 3, 400 // voxels that a drop falls
	for _, from := range roofs {
		hit, lands := r.view.Cast(world.NewRay(r.down.Mul(0.9).Add(from.at.Middle()), r.down), longest)
		on := r.manner(hit.Material)
		if lands && hit.Distance >= shortest && r.at(from.at) != world.Air && (on.liquid || !on.open && !from.plain) {
			all = append(all, drip{from.at, hit.Cell.Add(hit.Normal), on.liquid})
		}
	}
	return all
}
