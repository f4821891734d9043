package wind

import (
	"math"
	"math/bits"

	"karst/world"
)

// A loose voxel's depth is the steps from it, through others that touch at least by a corner, to one that touches something still.
// So a root has 0, neighbours differ by at most 1, and a banner counts from its rod whichever way it hangs.
const (
	deepest = 22
	levels  = 16 // that depths are rounded to
	exact   = 8  // below this a level is its depth; from here on it takes two
)

func levelOf(depth int) int { return min(depth, exact+(depth-exact)/2) }

// bend returns the voxels that the greatest push moves a level by. It is steepest near the root, or short grass would never stir.
func bend(level int) float64 {
	return MostShift * math.Pow(float64(max(level, 2*level-exact))/deepest, 0.8)
}

// A region is a chunk and an apron round it, which is wide enough that two neighbours agree on the depth of any voxel that may pass between them.
const (
	apron = 32
	side  = world.ChunkSize + 2*apron

	// Only within a brick of the chunk can a voxel reach it.
	nearFrom = apron - world.BrickSize
	nearSide = world.ChunkSize + 2*world.BrickSize
)

// A row has a bit for each voxel of a region along X. As an array it would not be kept in registers.
type row struct{ low, high uint64 }

func (r row) or(o row) row     { return row{r.low | o.low, r.high | o.high} }
func (r row) and(o row) row    { return row{r.low & o.low, r.high & o.high} }
func (r row) andNot(o row) row { return row{r.low &^ o.low, r.high &^ o.high} }
func (r row) up() row          { return row{r.low << 1, r.high<<1 | r.low>>63} }
func (r row) down() row        { return row{r.low>>1 | r.high<<63, r.high >> 1} }
func (r row) grown() row       { return r.or(r.up()).or(r.down()) }
func (r row) shrunk() row      { return r.and(r.up()).and(r.down()) }

func (r *row) half(x int32) *uint64 {
	if x < 64 {
		return &r.low
	}
	return &r.high
}

// rows has one at y + side*z.
type rows [side * side]row

func (r *rows) add(corner world.Pos, m *world.Mask) {
	for z := range world.BrickSize {
		for y := range world.BrickSize {
			*r[int(corner[1])+y+side*(int(corner[2])+z)].half(corner[0]) |= uint64(m.Row(y, z)) << (corner[0] & 63)
		}
	}
}

// eight returns the voxels of a brick's row.
func (r *rows) eight(p world.Pos) uint8 { return uint8(*r[p[1]+side*p[2]].half(p[0]) >> (p[0] & 63)) }

// A region's places are counted from the apron's corner.
type region struct {
	view   world.View
	sways  []world.Sway
	up     func(world.Pos) [3][3]float64 // east, north and up
	corner world.Pos                     // in the world
	chunks [27]*world.Chunk

	solid, loose, stalks, reached rows
	// steps has one more than the depth of each loose voxel near the chunk, and 0 for any other.
	steps [nearSide * nearSide * nearSide]uint8

	open  []int32 // the rows that have loose voxels with no depth yet
	found []row
	parts []world.Part
}

func swayOf(sways []world.Sway, id world.MaterialID) world.Sway {
	if int(id) < len(sways) {
		return sways[id]
	}
	return world.NoSway
}

func mayMove(b *world.Brick, sways []world.Sway) bool {
	for _, id := range b.Palette() {
		if swayOf(sways, id) != world.NoSway {
			return true
		}
	}
	return false
}

func (r *region) brick(corner world.Pos) *world.Brick {
	p := corner.Offset(world.ChunkSize - apron)
	return r.chunks[p[0]>>6+p[1]>>6*3+p[2]>>6*9].Brick(world.BrickIndex(p))
}

// nearBricks is those of the chunk and one more all round.
var nearBricks = world.Cube(world.Pos{}.Offset(nearFrom/world.BrickSize), nearSide/world.BrickSize)

// read fills in the region of a chunk, and reports whether anything may sway near it.
func (r *region) read(chunk world.Pos) bool {
	r.corner = chunk.Shl(world.ChunkShift).Offset(-apron)
	for p := range world.Cube(world.Pos{}, 3).Positions {
		r.chunks[p[0]+p[1]*3+p[2]*9] = r.view.Chunk(world.ChunkKey{Pos: chunk.Add(p).Offset(-1)})
	}
	var swaying world.Box
	for p := range nearBricks.Positions {
		if mayMove(r.brick(p.Shl(world.BrickShift)), r.sways) {
			swaying = swaying.Union(world.Cube(p, 1))
		}
	}
	if swaying.Empty() {
		return false
	}
	r.solid, r.loose, r.stalks = rows{}, rows{}, rows{}
	for p := range swaying.Grow(apron / world.BrickSize).Intersect(world.Cube(world.Pos{}, side/world.BrickSize)).Positions {
		r.readBrick(p.Shl(world.BrickShift))
	}
	r.holdTurf()
	r.measure()
	return true
}

func (r *region) readBrick(corner world.Pos) {
	b := r.brick(corner)
	if b == nil {
		return
	}
	r.solid.add(corner, b.Solid())
	if !mayMove(b, r.sways) {
		return
	}
	var of [len(world.SwayNames)]world.Mask
	r.parts = b.AppendParts(r.parts[:0])
	for i := range r.parts {
		of[swayOf(r.sways, r.parts[i].Material)].Or(&r.parts[i].Mask)
	}
	loose := &of[world.AsLeaves]
	for p := range of[world.AsCloth].Positions {
		if !r.sheltered(r.corner.Add(corner).Add(p)) {
			loose.Or(&of[world.AsCloth])
		}
		break // its first voxel stands for the brick
	}
	if stalks := &of[world.AsStalk]; !stalks.Empty() {
		r.stalks.add(corner, stalks)
		loose.Or(stalks)
	}
	r.loose.add(corner, loose)
}

// holdTurf stills the stalks' material wherever it is a part of a solid square of three by three, since grass is ground as well as blades.
func (r *region) holdTurf() {
	middles := func(i int) row { return r.solid[i-1].and(r.solid[i]).and(r.solid[i+1]).shrunk() }
	for i := 2; i < len(r.stalks)-2; i++ {
		if r.stalks[i] != (row{}) {
			r.loose[i] = r.loose[i].andNot(middles(i - 1).or(middles(i)).or(middles(i + 1)).grown().and(r.stalks[i]))
		}
	}
}

// measure finds the depths, by a flood from all that is still.
func (r *region) measure() {
	r.open = r.open[:0]
	clear(r.steps[:])
	for i := range r.reached {
		r.reached[i] = r.solid[i].andNot(r.loose[i])
		if y, z := i%side, i/side; r.loose[i] != (row{}) && min(y, z) > 0 && max(y, z) < side-1 {
			r.open = append(r.open, int32(i))
		}
	}
	for depth, spreads := 0, true; depth < deepest && spreads; depth++ {
		r.found, spreads = r.found[:0], false
		for _, i := range r.open {
			var about row
			for at := i - side; at <= i+side; at += side {
				about = about.or(r.reached[at-1]).or(r.reached[at]).or(r.reached[at+1])
			}
			r.found = append(r.found, about.grown().and(r.loose[i]).andNot(r.reached[i]))
		}
		left := r.open[:0]
		for n, i := range r.open {
			if found := r.found[n]; found != (row{}) {
				r.reached[i], spreads = r.reached[i].or(found), true
				r.note(i, found, depth)
			}
			if r.loose[i].andNot(r.reached[i]) != (row{}) {
				left = append(left, i)
			}
		}
		r.open = left
	}
	for _, i := range r.open {
		r.note(i, r.loose[i].andNot(r.reached[i]), deepest)
	}
}

// nearRow has the voxels of a row that have steps.
var nearRow = row{1<<64 - 1<<nearFrom, 1<<(nearFrom+nearSide-64) - 1}

func (r *region) note(i int32, voxels row, depth int) {
	y, z := int(i%side)-nearFrom, int(i/side)-nearFrom
	if uint(y) >= nearSide || uint(z) >= nearSide {
		return
	}
	voxels = voxels.and(nearRow)
	for half, word := range [...]uint64{voxels.low, voxels.high} {
		for first := (y+z*nearSide)*nearSide + 64*half - nearFrom; word != 0; word &= word - 1 {
			r.steps[first+bits.TrailingZeros64(word)] = uint8(depth + 1)
		}
	}
}

// shelterReach is the voxels within which a roof shelters cloth.
const shelterReach = 256

// sheltered reports whether a place is indoors: something still is over it, and on all four sides of that at 45 degrees.
func (r *region) sheltered(at world.Pos) bool {
	axes := r.up(at)
	for _, lean := range [...][2]float64{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		var dir [3]float64
		for i := range dir {
			dir[i] = axes[2][i] + lean[0]*axes[0][i] + lean[1]*axes[1][i]
		}
		if !r.blocked(at, dir) {
			return false
		}
	}
	return true
}

// blocked steps from face to face, so that it passes through no thin roof.
func (r *region) blocked(from world.Pos, dir [3]float64) bool {
	key := world.ChunkAt(from, 0)
	chunk := r.view.Chunk(key)
	for gone, at := [3]float64{}, from; max(gone[0], gone[1], gone[2]) < shelterReach; {
		axis := 0
		for i := range dir {
			if (gone[i]+0.5)*math.Abs(dir[axis]) < (gone[axis]+0.5)*math.Abs(dir[i]) {
				axis = i
			}
		}
		gone[axis]++
		at[axis] += int32(math.Copysign(1, dir[axis]))
		if next := world.ChunkAt(at, 0); next != key {
			key, chunk = next, r.view.Chunk(next)
		}
		if id := chunk.At(at); id != world.Air && swayOf(r.sways, id) == world.NoSway {
			return true
		}
	}
	return false
}
