package wind

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"karst/render/internal/mirror"
	"karst/world"
)

// A Job is what shaders/sway.comp is told of a piece. Its lists are counted in words from the start of its block.
type Job struct {
	Corner    world.Pos
	Block     uint32
	Packets   uint32 // where its loose voxels are: 64 words each, of which the first is the corner of their cube of 16
	Places    uint32 // a word for each slot of the table: 0, or 1 more than the number of its loose brick
	Bricks    uint32 // a word for each of those: its slot, and from bit 9 where it is
	Materials uint32 // a word for each that the loose voxels have
	Obstacles uint32 // if it has cloth: a bit for each still voxel in a cube of obstacleSide

	PacketCount, BrickCount uint32
	Scratch                 uint32 // the first of its bricks there
}

// A loose voxel's word has its place in its cube, in 12 bits, and then these.
const (
	levelShift    = 12
	linkShift     = 16 // 7 bits: the neighbours that it must stay joined to
	clothBit      = 1 << 23
	materialShift = 24 // from 1; a word of 0 is no voxel

	packetWords   = 64
	mostMaterials = 255

	// Below this a link has two bits for the next voxel along each axis: 0 for none, or else its level less this one's, plus 2.
	// From here on it is one of the diagonals, times 3, plus that difference, plus 1.
	firstDiagonal = 64

	obstacleApron = 16
	obstacleSide  = world.ChunkSize + 2*obstacleApron

	// clothRise is the voxels by which cloth moves up and down in a flat world. Plants do not.
	clothRise = 2
)

// A form is a chunk made ready to sway.
type form struct {
	words  []uint32 // nil if nothing in it moves, and nothing comes into it
	job    Job
	spills uint32 // a bit for each of the 27 chunks about it that its voxels may come into
	air    bool   // at rest
	cloth  bool   // is near it, and so what shelters that matters
}

var regions = sync.Pool{New: func() any { return new(region) }}

// reaches has the voxels by which each level can move. To stay joined, it goes as far as the next.
var reaches = func() (all [levels]int32) {
	for level := range all {
		all[level] = int32(math.Round(bend(min(level+1, levels-1)) + 1e-3))
	}
	return all
}()

// A lister turns a region into a form.
type lister struct {
	*region
	form
	round     bool
	packets   []uint32
	materials []world.MaterialID
	arrivals  [world.ChunkBricks][]world.MaterialID // by slot
	still     world.Builder
	ripples   bool // some of its voxels are cloth
}

// newForm reads the chunk and its neighbours, and may have to make them.
func newForm(view world.View, sways []world.Sway, chunk world.Pos) form {
	r, globe := regions.Get().(*region), view.World.Globe()
	defer func() {
		r.view, r.up, r.chunks = world.View{}, nil, [27]*world.Chunk{}
		regions.Put(r)
	}()
	l := lister{region: r, round: globe.Round()}
	r.view, r.sways = view, sways
	r.up = func(at world.Pos) [3][3]float64 {
		compass := globe.Compass(at.Middle())
		l.cloth = true
		return [3][3]float64{compass.Col(0), compass.Col(1), compass.Col(2)}
	}
	if !r.read(chunk) {
		return form{}
	}
	rest := r.chunks[len(r.chunks)/2]
	l.still, l.air = rest.Edit(), rest == nil
	for cube := range nearBricks.Coarsen(1).Positions {
		l.listCube(cube)
	}
	if len(l.packets) > 0 {
		l.pack(chunk)
	}
	return l.form
}

func (l *lister) listCube(cube world.Pos) {
	corner, first := cube.Shl(4), len(l.packets)
	emit := func(word uint32) {
		if (len(l.packets)-first)%packetWords == 0 {
			l.packets = append(l.packets, uint32(corner[0]|corner[1]<<8|corner[2]<<16))
		}
		l.packets = append(l.packets, word)
	}
	for brick := range world.Cube(cube.Shl(1), 2).Intersect(nearBricks).Positions {
		l.listBrick(brick.Shl(world.BrickShift), emit)
	}
	l.packets = append(l.packets, make([]uint32, -len(l.packets)&(packetWords-1))...)
}

// own is the chunk, in its region.
var own = world.Cube(world.Pos{}.Offset(apron), world.ChunkSize)

func (l *lister) listBrick(corner world.Pos, emit func(uint32)) {
	b := l.brick(corner)
	if !mayMove(b, l.sways) {
		return
	}
	var moved world.Mask
	var ids []world.MaterialID
	var reached world.Box
	for line := range int32(world.BrickSize * world.BrickSize) {
		start := corner.Add(world.Pos{0, line & 7, line >> 3})
		for eight := l.loose.eight(start); eight != 0; eight &= eight - 1 {
			p := start.Add(world.Pos{int32(bits.TrailingZeros8(eight))})
			if !own.Grow(MostShift).Contains(p) {
				continue
			}
			at, id := stepsAt(p), b.At(p)
			level, cloth := l.levelAt(at), l.sways[id] == world.AsCloth
			reach := l.reach(p, level, cloth)
			// What lies on the ground stays a part of it.
			if !reach.Overlaps(own) || level == 0 && !l.holdsAny(at) {
				continue
			}
			number := l.numberOf(id)
			if number == 0 {
				continue
			}
			word := uint32(p[0]&15|p[1]&15<<4|p[2]&15<<8) | uint32(level)<<levelShift | number<<materialShift
			if cloth {
				word, l.ripples = word|clothBit, true
			}
			l.link(at, level, func(link int) { emit(word | uint32(link)<<linkShift) })
			if level > 0 {
				moved.Set(p)
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
			reached = reached.Union(reach)
		}
	}
	if !reached.Empty() {
		l.expect(corner, &moved, reached, ids)
	}
}

// reach returns the places that a voxel may come to.
func (l *lister) reach(p world.Pos, level int, cloth bool) world.Box {
	by := world.Pos{}.Offset(reaches[level])
	switch {
	case l.round:
	case cloth:
		by[2] = min(by[2], clothRise)
	default:
		by[2] = 0
	}
	return world.Box{Min: p.Sub(by), Max: p.Add(by).Offset(1)}
}

// expect makes room for a brick's loose voxels wherever they may come to, and takes them out of it.
func (l *lister) expect(corner world.Pos, moved *world.Mask, reached world.Box, ids []world.MaterialID) {
	reached = reached.Moved(world.Pos{}.Offset(-apron))
	for p := range reached.Intersect(world.Cube(world.Pos{}, world.ChunkSize)).Coarsen(world.BrickShift).Positions {
		arrivals := &l.arrivals[p.InBrick()]
		for _, id := range ids {
			if !slices.Contains(*arrivals, id) {
				*arrivals = append(*arrivals, id)
			}
		}
	}
	if !own.Contains(corner) {
		return
	}
	index := world.BrickIndex(corner.Offset(-apron))
	l.still.Set(index, l.still.Brick(index).Without(moved))
	for p := range reached.Coarsen(world.ChunkShift).Positions {
		l.spills |= 1 << (p[0] + 1 + 3*(p[1]+1) + 9*(p[2]+1))
	}
}

// numberOf returns 0 for a material that there is no room for, which then stays still.
func (l *lister) numberOf(id world.MaterialID) uint32 {
	if i := slices.Index(l.materials, id); i >= 0 || len(l.materials) == mostMaterials {
		return uint32(i + 1)
	}
	l.materials = append(l.materials, id)
	return uint32(len(l.materials))
}

var strides = [3]int{1, nearSide, nearSide * nearSide}

func stepsAt(p world.Pos) int {
	return int(p[0]-nearFrom) + int(p[1]-nearFrom)*strides[1] + int(p[2]-nearFrom)*strides[2]
}

func (r *region) levelAt(at int) int { return levelOf(int(r.steps[at]) - 1) }

// holdsAny reports whether a root touches a voxel that moves.
func (r *region) holdsAny(at int) bool {
	for n := range 27 {
		if r.steps[at+n%3-1+(n/3%3-1)*strides[1]+(n/9-1)*strides[2]] > 1 {
			return true
		}
	}
	return false
}

// link calls emit with each of a voxel's links. The first is along the axes. Something thin may hang together by edges or corners alone, and has one more for each.
func (r *region) link(at, level int, emit func(link int)) {
	link, faces := 0, 0
	for axis, stride := range strides {
		if r.steps[at+stride] != 0 {
			link |= (r.levelAt(at+stride) - level + 2) << (2 * axis)
		}
		faces += int(min(r.steps[at+stride], 1) + min(r.steps[at-stride], 1))
	}
	emit(link)
	// The last 13 of the 27 places about it: each pair of voxels is seen from one of them.
	for n := 14; n < 27 && faces <= 2; n++ {
		x, y, z := n%3-1, (n/3%3-1)*strides[1], (n/9-1)*strides[2]
		alone := r.steps[at+x+y+z] != 0 && n != 14 && n != 16 && n != 22
		for _, between := range [...]int{x, y, z, x + y, x + z, y + z} {
			alone = alone && (between == 0 || between == x+y+z || r.steps[at+between] == 0)
		}
		if alone {
			emit(firstDiagonal + 3*(n-14) + r.levelAt(at+x+y+z) - level + 1)
		}
	}
}

func (l *lister) pack(chunk world.Pos) {
	words, at := mirror.PackLoose(l.still.Chunk(), l.view.World.Materials, &l.arrivals)
	add := func(list ...uint32) uint32 {
		words = append(words, list...)
		return uint32(len(words) - len(list))
	}
	var places [world.ChunkBricks]uint32
	var bricks []uint32
	for slot, where := range at {
		if where != 0 {
			bricks = append(bricks, uint32(slot)|where<<9)
			places[slot] = uint32(len(bricks))
		}
	}
	l.job = Job{Corner: chunk.Shl(world.ChunkShift), PacketCount: uint32(len(l.packets) / packetWords), BrickCount: uint32(len(bricks))}
	l.job.Places, l.job.Bricks, l.job.Materials = add(places[:]...), add(bricks...), add(0)
	for _, id := range l.materials {
		add(uint32(id))
	}
	add(make([]uint32, -len(words)&(packetWords-1))...) // so that a packet is read in one go
	l.job.Packets = add(l.packets...)
	if l.ripples {
		l.job.Obstacles = uint32(len(words))
		for line := range obstacleSide * obstacleSide {
			i := line%obstacleSide + apron - obstacleApron + side*(line/obstacleSide+apron-obstacleApron)
			still := l.solid[i].andNot(l.loose[i])
			add(uint32(still.low>>16), uint32(still.low>>48|still.high<<16), uint32(still.high>>16))
		}
	}
	l.words = words
}
