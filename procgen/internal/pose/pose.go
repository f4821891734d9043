// Package pose moves and turns the patches of a generator.
//
// At level 0 each voxel is the source's voxel under its middle, which loses none in a quarter turn. A coarse cell is solid
// if any cell of the source that it may overlap is, and carved only if all are. Cells follow from their places alone, so there are no seams.
//
// It resamples the generator's own chunks, level by level, so no generator knows of its pose.
package pose

import (
	"sync"

	"karst/internal/memo"
	"karst/world"
)

// A Source is what is posed. See [world.Generator].
type Source interface {
	Generate(key world.ChunkKey) world.Patch
	Untouched(key world.ChunkKey) bool
}

// A Posed is a source in another place. It is safe for concurrent use.
type Posed struct {
	world.GeneratorPose
	source   Source
	owner    memo.Owner
	cos, sin int64
}

// New returns a source in a pose. All poses of one source should share an owner, so that a drag makes its chunks once.
func New(source Source, owner memo.Owner, p world.GeneratorPose) *Posed {
	cos, sin := p.CosSin()
	return &Posed{p, source, owner, cos, sin}
}

// made holds the sources' patches, since each is part of up to 18 posed ones.
var made = memo.NewTable[world.ChunkKey, lazyPatch](4096)

type lazyPatch struct {
	once sync.Once // workers on neighbouring chunks want the same one at the same time
	world.Patch
}

func (p *Posed) patch(key world.ChunkKey) world.Patch {
	if !key.InWorld() { // a move may bring the end of the source's own world into view
		return world.Patch{}
	}
	const levelStride = 1187 // shares no factor with the table's size
	place := int(key.Pos[0]&15|key.Pos[1]&15<<4|key.Pos[2]&15<<8) + key.Level*levelStride
	lazy := made.Find(p.owner, place, key)
	if lazy == nil {
		lazy = made.Keep(p.owner, place, key, new(lazyPatch))
	}
	lazy.once.Do(func() { lazy.Patch = p.source.Generate(key) })
	return lazy.Patch
}

// A footprint is the source's columns under a box of the world.
type footprint struct {
	x0, y0, x1, y1 int32 // all four included
	x, y           int32 // the one under its middle
}

// under returns the columns that the middles of a box's voxels lie over, in cells of a level.
func (p *Posed) under(b *world.Box, level int) footprint {
	// These four are in halves of a voxel.
	x, y := int64(b.Min[0])+int64(b.Max[0])-2*int64(p.Move[0]), int64(b.Min[1])+int64(b.Max[1])-2*int64(p.Move[1])
	wide, long := int64(b.Max[0]-b.Min[0]-1), int64(b.Max[1]-b.Min[1]-1)
	cos, sin, shift := max(p.cos, -p.cos), max(p.sin, -p.sin), world.TurnShift+1+level
	u, v, du, dv := p.cos*x+p.sin*y, p.cos*y-p.sin*x, cos*wide+sin*long, cos*long+sin*wide
	return footprint{int32((u - du) >> shift), int32((v - dv) >> shift), int32((u + du) >> shift), int32((v + dv) >> shift), int32(u >> shift), int32(v >> shift)}
}

// from returns the box about the source's voxels that those of a box come from.
func (p *Posed) from(b world.Box) world.Box {
	f := p.under(&b, 0)
	return world.Box{Min: world.Pos{f.x0, f.y0, b.Min[2] - p.Move[2]}, Max: world.Pos{f.x1 + 1, f.y1 + 1, b.Max[2] - p.Move[2]}}
}

// Untouched implements [world.Generator]. It asks the source about the few chunks of the same level that lie under one.
func (p *Posed) Untouched(key world.ChunkKey) bool {
	for at := range p.from(key.Box()).Coarsen(world.ChunkShift + key.Level).Positions {
		if under := (world.ChunkKey{Level: key.Level, Pos: at}); under.InWorld() && !p.source.Untouched(under) {
			return false
		}
	}
	return true
}

// quarterTurns are anticlockwise about Z.
var quarterTurns = [4]world.Turn{
	{},
	{Step: [3]uint8{1, 2, 0}, Flip: [3]bool{true, false, false}},
	{Flip: [3]bool{true, true, false}},
	{Step: [3]uint8{1, 2, 0}, Flip: [3]bool{false, true, false}},
}

// Generate implements [world.Generator].
func (p *Posed) Generate(key world.ChunkKey) world.Patch {
	n := p.gather(key)
	carved, solid, painted := n.part(func(q world.Patch) *world.Chunk { return q.Carved }),
		n.part(func(q world.Patch) *world.Chunk { return q.Solid }), n.part(func(q world.Patch) *world.Chunk { return q.Painted })
	if cells := p.Move.Shr(key.Level); p.Turn%90 == 0 && cells.Shl(key.Level) == p.Move {
		cut := func(g *grid) *world.Chunk {
			return world.Window(g.chunk, quarterTurns[p.Turn/90], key.Pos.Shl(world.ChunkShift).Sub(cells), world.Cube(world.Pos{}, world.ChunkSize))
		}
		return world.Patch{Carved: cut(carved), Solid: cut(solid), Painted: cut(painted)}
	}
	s := sampler{pose: p, key: key}
	out := world.Patch{Carved: s.chunk(carved, everyCell), Solid: s.chunk(solid, anyCell)}
	out.Painted = s.chunk(painted, anyCell).Map(func(i int, b *world.Brick) *world.Brick { return b.Without(out.Solid.Brick(i).Solid()) })
	return out
}

// mostChunks lie under one: a turned square meets three each way, and a move along Z two.
const mostChunks = 3 * 3 * 2

// A neighbourhood is the source's patches under one chunk, in the order of the box's positions.
type neighbourhood struct {
	box     world.Box // in chunks
	patches []world.Patch
}

func (p *Posed) gather(key world.ChunkKey) neighbourhood {
	n := neighbourhood{p.from(key.Box()).Coarsen(world.ChunkShift + key.Level), make([]world.Patch, 0, mostChunks)}
	for at := range n.box.Positions {
		n.patches = append(n.patches, p.patch(world.ChunkKey{Level: key.Level, Pos: at}))
	}
	return n
}

func (n neighbourhood) part(of func(world.Patch) *world.Chunk) *grid {
	g := &grid{box: n.box}
	for i, p := range n.patches {
		g.chunks[i] = of(p)
	}
	return g
}

// A grid is one of the three parts of a neighbourhood's patches.
type grid struct {
	box    world.Box
	chunks [mostChunks]*world.Chunk
}

func (g *grid) chunk(at world.Pos) *world.Chunk {
	size, p := g.box.Max.Sub(g.box.Min), at.Sub(g.box.Min)
	return g.chunks[p[0]+size[0]*(p[1]+size[1]*p[2])]
}

func (g *grid) brick(at world.Pos) *world.Brick {
	cell := at.Shl(world.BrickShift)
	return g.chunk(cell.Shr(world.ChunkShift)).Brick(world.BrickIndex(cell))
}

// uniform reports whether the grid is all air or all one material, and returns a chunk of that.
func (g *grid) uniform() (*world.Chunk, bool) {
	_, alike := g.chunks[0].Uniform()
	for at := range g.box.Positions {
		alike = alike && g.chunk(at) == g.chunks[0]
	}
	return g.chunks[0], alike
}
