package acoustics

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/parallel"
	"karst/world"
)

const (
	// cellMetres is about how far apart a survey listens.
	cellMetres = 3.2
	surveyRays = 48
	// outdoors is the share of all directions that are open where the air counts as open. Level ground has a half.
	outdoors = 0.2
	// The foot of a cliff sees less, but is in the open too: there the sky takes this share at each reflection, and those are so many metres apart.
	gorgeLoss, gorgePath = 0.15, 10
	// MaxSurveyChunks is the most that a survey reads: a cube 2,560 voxels wide.
	MaxSurveyChunks = 64_000
)

// hereAndBeside is no step, and then one through each face.
var hereAndBeside = append([]world.Pos{{}}, world.Faces[:]...)

// A Survey has the reverberation time throughout the air of a region. It never changes.
type Survey struct {
	view   world.View
	region world.Box
	shift  int // a cell is 2^shift voxels wide, and at most a chunk
	chunks []world.Pos
	cells  map[world.Pos]*cell
}

// A cell is a cube of bricks. Only one that has air is kept.
type cell struct {
	pockets []*pocket
	pieces  [][]piece // of each brick; one list stands for all if the cell is nothing but air
}

// A piece is open voxels of one brick that hang together.
type piece struct {
	voxels *voxelSet
	pocket *pocket
}

// A pocket is air that hangs together within a cell. So a wall parts two rooms, however thin it is.
type pocket struct {
	cell   world.Pos
	box    world.Box
	voxels float64
	ear    world.Pos
	links  []*pocket
	heard  bool    // it is large enough, and near enough to a wall, to have been listened to
	open   bool    // it is outdoors
	ring   float64 // the logarithm of its reverberation time in the middle band
	// freePath is in voxels, and is zero unless rays were followed from here.
	freePath float64
}

// CellShift returns the power of two of the voxels between the places at which a survey of a world listens.
func CellShift(w *world.World) int {
	return min(max(int(math.Round(math.Log2(cellMetres/w.VoxelMetres))), world.BrickShift), world.ChunkShift)
}

// NewSurvey listens throughout a region, on all cores. progress may be nil.
func NewSurvey(ctx context.Context, v world.View, region world.Box, progress func(done float64)) (*Survey, error) {
	s := &Survey{view: v, region: region.Intersect(world.Everywhere), shift: CellShift(v.World), cells: map[world.Pos]*cell{}}
	if err := s.listChunks(ctx); err != nil {
		return nil, err
	}
	meter := parallel.NewMeter(progress, 2*int64(len(s.chunks)))
	found := make([][]*cell, len(s.chunks))
	parallel.Each(ctx, len(s.chunks), nil, func(i int) {
		found[i] = s.cellsOf(s.chunks[i])
		meter.Add(1)
	})
	cells := slices.Concat(found...)
	for _, c := range cells {
		s.cells[c.pockets[0].cell] = c
	}
	parallel.Each(ctx, len(cells), nil, func(i int) { s.link(cells[i]) })
	// In each turn no two cells touch, so that one may go by what its neighbours heard in the earlier turns.
	for turn := range int32(8) {
		parallel.Each(ctx, len(found), nil, func(i int) {
			for _, c := range found[i] {
				for _, p := range c.pockets {
					if p.cell[0]&1|p.cell[1]&1<<1|p.cell[2]&1<<2 == turn {
						s.listen(ctx, p)
					}
				}
			}
			if int32(i%8) == turn {
				meter.Add(1)
			}
		})
	}
	meter.Finish()
	return s, ctx.Err()
}

// listChunks finds those of the region that may have voxels, and those beside them, where a wall's air may be.
func (s *Survey) listChunks(ctx context.Context) error {
	listed := map[world.Pos]bool{}
	for key := range s.view.Keys(s.region, 0) {
		for _, step := range hereAndBeside {
			if next := (world.ChunkKey{Pos: key.Pos.Add(step)}); !listed[next.Pos] && next.Box().Overlaps(s.region) {
				listed[next.Pos], s.chunks = true, append(s.chunks, next.Pos)
			}
		}
		if len(s.chunks) > MaxSurveyChunks {
			return fmt.Errorf("reverberation can be found in at most as much as a cube of 2,560 voxels, and %v has more; choose a smaller region", s.region)
		}
	}
	return ctx.Err()
}

// bricksOf returns a cell's box, counted in bricks.
func (s *Survey) bricksOf(at world.Pos) world.Box {
	return world.Cube(at.Shl(s.shift-world.BrickShift), 1<<(s.shift-world.BrickShift))
}

func (s *Survey) indexOf(brick world.Pos) int32 {
	n := s.shift - world.BrickShift
	last := int32(1)<<n - 1
	return brick[0]&last | brick[1]&last<<n | brick[2]&last<<(2*n)
}

func (s *Survey) piecesAt(brick world.Pos) []piece {
	c := s.cells[brick.Shr(s.shift-world.BrickShift)]
	if c == nil {
		return nil
	}
	return c.pieces[min(int(s.indexOf(brick)), len(c.pieces)-1)]
}

func (s *Survey) cellsOf(at world.Pos) (all []*cell) {
	key := world.ChunkKey{Pos: at}
	chunk, air := s.view.Chunk(key), &Space{view: s.view, surfaces: make([]*surface, len(s.view.World.Materials)+1)}
	for at := range key.Box().Intersect(s.region).Coarsen(s.shift).Positions {
		bricks := s.bricksOf(at)
		c, empty := &cell{pieces: make([][]piece, 1<<(3*(s.shift-world.BrickShift)))}, true
		for brick := range bricks.Positions {
			b := chunk.Brick(world.BrickIndex(brick.Shl(world.BrickShift)))
			empty = empty && b == nil
			for _, voxels := range air.openIn(b) {
				c.pieces[s.indexOf(brick)] = append(c.pieces[s.indexOf(brick)], piece{voxels: voxels})
			}
		}
		for brick := range bricks.Positions {
			for i := range c.pieces[s.indexOf(brick)] {
				if first := &c.pieces[s.indexOf(brick)][i]; first.pocket == nil {
					c.pockets = append(c.pockets, s.gather(c, at, brick, first))
				}
			}
		}
		if empty {
			c.pieces = [][]piece{c.pieces[0]}
		}
		if c.pockets != nil {
			all = append(all, c)
		}
	}
	return all
}

// gather returns the pocket that a piece is in. Its ear is in the roomiest brick near its middle.
func (s *Survey) gather(c *cell, at, brick world.Pos, first *piece) *pocket {
	type placed struct {
		brick world.Pos
		*piece
	}
	p, bricks, found := &pocket{cell: at}, s.bricksOf(at), []placed{{brick, first}}
	first.pocket = p
	var sum mgl64.Vec3
	for i := 0; i < len(found); i++ {
		here, count := found[i], float64(found[i].voxels.count())
		p.voxels, sum = p.voxels+count, sum.Add(mgl64.Vec3(here.brick.Point()).Mul(count))
		p.box = p.box.Union(here.voxels.bounds().Moved(here.brick.Shl(world.BrickShift)))
		for _, step := range world.Faces {
			next := here.brick.Add(step)
			for j := 0; bricks.Contains(next) && j < len(c.pieces[s.indexOf(next)]); j++ {
				if other := &c.pieces[s.indexOf(next)][j]; other.pocket == nil && here.voxels.against(other.voxels, step) != (voxelSet{}) {
					other.pocket, found = p, append(found, placed{next, other})
				}
			}
		}
	}
	best, most := found[0], math.Inf(-1)
	for _, each := range found {
		if merit := float64(each.voxels.count()) - 32*sum.Mul(1/p.voxels).Sub(each.brick.Point()).Len(); merit > most {
			best, most = each, merit
		}
	}
	p.ear = middleOf(*best.voxels).Add(best.brick.Shl(world.BrickShift))
	return p
}

// link tells each pocket of a cell which pockets of the next cells it opens into.
func (s *Survey) link(c *cell) {
	bricks := s.bricksOf(c.pockets[0].cell)
	for brick := range bricks.Positions {
		for _, own := range s.piecesAt(brick) {
			for _, step := range world.Faces {
				if bricks.Contains(brick.Add(step)) {
					continue
				}
				for _, other := range s.piecesAt(brick.Add(step)) {
					if !slices.Contains(own.pocket.links, other.pocket) && own.voxels.against(other.voxels, step) != (voxelSet{}) {
						own.pocket.links = append(own.pocket.links, other.pocket)
					}
				}
			}
		}
	}
}

func (s *Survey) listen(ctx context.Context, p *pocket) {
	full := float64(int(1) << (3 * s.shift))
	amidAir := p.voxels == full && len(p.links) == len(world.Faces) && !slices.ContainsFunc(p.links, func(o *pocket) bool { return o.voxels < full })
	if p.voxels < full/256 || amidAir {
		return
	}
	space := NewSpace(s.view, p.ear.Middle(), Options{Rays: surveyRays})
	space.rays = space.gridFor(1)
	const looks = 20
	escaped := 0.0
	for i := 0; i < looks && !p.open; i++ {
		if space.sound(space.rays, space.at, spread(i, looks)).wall == nil {
			escaped++
		}
		p.open = escaped >= outdoors*looks
	}
	if p.heard = true; p.open || p.borrow(space) {
		return
	}
	t := space.newTracer(space.rays, space.at)
	_ = t.run(ctx, surveyRays) // the caller sees to ctx
	seconds := space.ringing(&t.tally)[Mid]
	p.ring, p.freePath = math.Log(seconds), t.freePath()
	p.open = seconds == 0 || t.lost > gorgeLoss*(t.met+t.lost) && p.freePath*space.metres > gorgePath
}

// borrow takes the time of the ears in sight that are within two of their free paths, if there are any. Rays go so much further that they would tell no difference.
func (p *pocket) borrow(space *Space) bool {
	var sum, count float64
	for _, other := range p.around()[1:] {
		if ear := other.ear.Middle(); !other.open && space.at.Sub(ear).Len() < 2*other.freePath && space.rays.sees(space.at, ear) {
			sum, count = sum+other.ring, count+1
		}
	}
	p.ring = sum / max(count, 1)
	return count > 0
}

// around returns the pockets of the 27 cells about one that it opens into, nearly directly. It is the first.
func (p *pocket) around() []*pocket {
	all, near := []*pocket{p}, world.Cube(p.cell, 1).Grow(1)
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].links {
			if near.Contains(next.cell) && !slices.Contains(all, next) {
				all = append(all, next)
			}
		}
	}
	return all
}
