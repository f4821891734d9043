package carve

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"karst/internal/parallel"
	"karst/world"
)

// A River is a bed along a curve. Its points are on the water's surface, and their radii are half its width.
type River struct {
	Points    []world.TunnelPoint
	Depth     int32 // voxels of water in the middle
	Banks     int32 // voxels on either side over which the ground is cut back
	Headroom  int32 // voxels of air over the top of the banks, where it runs underground
	Roughness float64
	Seed      int64
	Lining    world.MaterialID // of a bed and banks that are built up where the ground lacks them; air is none
}

// maxRiverArea bounds the voxels of the map that one river covers: 1.5 km of one 3 m wide, with its banks, at 10 cm.
const maxRiverArea = 1 << 20

// CheckRiver refuses a river that cannot be cut, before any work is spent on it.
func CheckRiver(r River) error {
	if err := Check(world.Tunnel{Points: r.Points, Roughness: r.Roughness}); err != nil {
		return fmt.Errorf("its curve is held to the limits of a tunnel's: %w", err)
	}
	area := 0.0
	for i, p := range r.Points[1:] {
		area += (p.Radius + r.Points[i].Radius + 2*float64(r.Banks)) * vec(p.At).Sub(r.Points[i].At).Len()
	}
	if area > maxRiverArea {
		return fmt.Errorf("it covers %.0f voxels of the map with its banks, and the limit is %d; make it shorter or narrower, and start another", area, maxRiverArea)
	}
	return nil
}

// fine is the bits of a [Section]'s level measures that are below a voxel.
const fine = 4

// A Section is one voxel's length of a river.
type Section struct {
	X, Y, Radius int32 // in sixteenths of a voxel, from the corner of voxel 0,0
	Level        int32 // the height of the water's top voxel
}

// A Channel is a river made ready to cut, in integers.
type Channel struct {
	bed River
	// Sections run from the higher end. Their levels never rise, so the river cuts through what is higher than its water.
	Sections []Section
	near     map[[2]int32][]int32 // the sections that may reach each tile
}

// tileShift gives the squares of the map that have one list of sections.
const tileShift = 4

// NewChannel samples a river that [CheckRiver] allows.
func NewChannel(r River) *Channel {
	c := &Channel{bed: r, near: map[[2]int32][]int32{}}
	spots := Sample(world.Tunnel{Points: r.Points}, 1)
	if len(spots) > 0 && spots[0].At[2] < spots[len(spots)-1].At[2] {
		slices.Reverse(spots)
	}
	// The spline may dip under its lowest point, which the water must not follow.
	lowest, level := math.Inf(1), int32(math.MaxInt32)
	for _, p := range r.Points {
		lowest = min(lowest, p.At[2])
	}
	for i, spot := range spots {
		level = min(level, int32(math.Round(max(spot.At[2], lowest)))-1)
		if i > 0 && steep(spots, i) {
			level = min(level, max(ledgeUnder(level), int32(math.Round(lowest))-1))
		}
		s := Section{int32(math.Floor(spot.At[0] * (1 << fine))), int32(math.Floor(spot.At[1] * (1 << fine))), int32(spot.Radius * (1 << fine)), level}
		c.Sections = append(c.Sections, s)
		for tile := range c.tilesOf(s).Positions {
			c.near[[2]int32(tile[:])] = append(c.near[[2]int32(tile[:])], int32(i))
		}
	}
	return c
}

// steep reports whether a curve falls by more than one in eight about a spot. A stream so steep has pools, and steps between them.
func steep(spots []Spot, i int) bool {
	const span = 16 // spots to either side
	return spots[max(i-span, 0)].At[2]-spots[min(i+span, len(spots)-1)].At[2] > 2*span/8
}

// ledgeUnder returns the nearest height at or under another at which a steep river has a pool. Those are from 3 to 11 voxels apart.
func ledgeUnder(z int32) int32 {
	const apart = 7
	for n := int32(math.Floor(float64(z) / apart)); ; n-- {
		if ledge := n*apart + int32(uint32(n)*0x9E3779B9>>16%5); ledge <= z {
			return ledge
		}
	}
}

// wander is the most that roughness moves a bank, as a share of the radius.
const wander = 0.45

func (c *Channel) tilesOf(s Section) world.Box {
	reach := int32((1+wander)*float64(s.Radius))>>fine + c.bed.Banks + 2
	x, y := s.X>>fine, s.Y>>fine
	return world.Box{Min: world.Pos{x - reach, y - reach, 0}, Max: world.Pos{x + reach + 1, y + reach + 1, 1}}.Coarsen(tileShift)
}

// Tiles returns the squares of the map that the river may reach, for [Channel.Survey].
func (c *Channel) Tiles() [][2]int32 { return slices.Collect(maps.Keys(c.near)) }

// A Column is what a river does at one place on the map.
type Column struct {
	Section int32 // the nearest
	Away    int32 // from its middle, in sixteenths of a voxel, as the banks wander
	// The voxels above Floor, up to Ceiling, become air. The lining goes from Footing up to Crest.
	Floor, Ceiling, Footing, Crest int32
}

// shore is the voxels of level bank that a lining has.
const shore = 3

// Survey visits each place in a tile that the river reaches.
func (c *Channel) Survey(tile [2]int32, visit func(x, y int32, col Column)) {
	near, banks := c.near[tile], c.bed.Banks<<fine
	seed := uint64(c.bed.Seed) * 0x2545F4914F6CDD1D
	squares := make([]int64, len(near))
	for i := int32(0); i < 1<<(2*tileShift) && near != nil; i++ {
		x, y := tile[0]<<tileShift+i&(1<<tileShift-1), tile[1]<<tileShift+i>>tileShift
		best := 0
		for n, index := range near {
			dx, dy := int64(x<<fine+1<<fine/2-c.Sections[index].X), int64(y<<fine+1<<fine/2-c.Sections[index].Y)
			if squares[n] = dx*dx + dy*dy; squares[n] <= squares[best] {
				best = n
			}
		}
		s := c.Sections[near[best]]
		away, wave := math.Sqrt(float64(squares[best])), float64(s.Radius>>fine+6)
		shift := float64(0.7*noise(seed, float64(x)/wave, float64(y)/wave, 0)) + float64(0.3*noise(seed+1, float64(x)/5, float64(y)/5, 0))
		col := Column{Section: near[best], Away: int32(away + float64(shift*c.bed.Roughness*wander*min(away, float64(s.Radius))))}
		if col.Away > s.Radius+banks {
			continue
		}
		if across := float64(col.Away) / float64(s.Radius); across < 1 {
			// The lip of a step wanders up and down the stream, between the middle and each bank.
			by := noise(seed+2, float64(x)/7, float64(y)/7, 0) * across * (1 - across) * float64(min(s.Radius>>fine, 24)) * 2
			if other := int(col.Section) + int(by); other >= 0 && other < len(c.Sections)-1 && int(col.Section) < len(c.Sections)-1 {
				col.Section, s.Level = int32(other), c.Sections[other].Level
			}
		}
		// Beside a fall the banks must hold the water above it, and the roof must clear that.
		beside, roof := s.Level, max(s.Level, c.Sections[near[best]].Level)
		for n, index := range near[:best] {
			if d := squares[n]; d <= squares[best]+4*int64(away)<<fine+16<<(2*fine) {
				if roof = max(roof, c.Sections[index].Level); d <= squares[best]+8<<(2*fine) {
					beside = max(beside, c.Sections[index].Level)
				}
			}
		}
		c.shape(&col, s, beside, roof)
		visit(x, y, col)
	}
}

// shape gives a column its heights: a bed that is a parabola, banks that rise at three in four, and a vault.
func (c *Channel) shape(col *Column, s Section, beside, roof int32) {
	away, radius, whole := int64(col.Away), int64(s.Radius), int64(s.Radius+c.bed.Banks<<fine)
	out := (col.Away - s.Radius) >> fine
	col.Ceiling = roof + c.bed.Banks*3/4 + 1 + int32(int64(c.bed.Headroom)*int64(math.Sqrt(float64(whole*whole-away*away)))/whole)
	if away < radius {
		col.Floor = s.Level - c.bed.Depth + int32(int64(c.bed.Depth)*away*away/(radius*radius))
		col.Crest = col.Floor
	} else {
		col.Floor, col.Crest = beside+out*3/4, beside-max(out-shore, 0)
	}
	col.Footing = s.Level - c.bed.Depth - max(c.bed.Banks-c.bed.Depth, shore)
	if c.bed.Lining == world.Air || int(col.Section) == len(c.Sections)-1 && col.Section > 0 { // its mouth stays open
		col.Crest = col.Footing - 1
	}
}

// RiversAgain is [Again] for rivers. Only the columns of chunks are cut again that a section reaches which has come or gone.
func RiversAgain(ctx context.Context, s world.Sculpt, all []River, changed [][2]River, progress func(done float64)) (world.Sculpt, error) {
	var channels []*Channel
	for _, r := range all {
		if err := CheckRiver(r); err != nil {
			return s, err
		}
		channels = append(channels, NewChannel(r))
	}
	stale := map[[2]int32]bool{}
	for _, pair := range changed {
		markRivers(stale, NewChannel(pair[0]), NewChannel(pair[1]))
	}
	places := slices.Collect(maps.Keys(stale))
	cuts := make([]map[int32]world.Patch, len(places))
	parallel.Each(ctx, len(places), progress, func(i int) { cuts[i] = cutRivers(channels, places[i]) })
	if ctx.Err() != nil {
		return s, ctx.Err()
	}
	fresh := map[world.Pos]world.Patch{}
	for chunk := range s.Chunks() {
		if stale[[2]int32(chunk[:])] {
			fresh[chunk] = world.Patch{}
		}
	}
	for i, place := range places {
		for z, patch := range cuts[i] {
			fresh[world.Pos{place[0], place[1], z}] = patch
		}
	}
	for chunk, patch := range fresh {
		old := s.Patch(world.ChunkKey{Pos: chunk})
		if patch = old.Spliced(patch, world.Cube(world.Pos{}, world.ChunkSize)); patch != old {
			s = s.With(chunk, patch)
		}
	}
	return s, nil
}

// markRivers marks what lies between the sections that two channels begin and end with alike.
func markRivers(stale map[[2]int32]bool, old, fresh *Channel) {
	a, b := old.Sections, fresh.Sections
	if was, is := old.bed, fresh.bed; was.Depth == is.Depth && was.Banks == is.Banks && was.Headroom == is.Headroom && was.Roughness == is.Roughness && was.Seed == is.Seed && was.Lining == is.Lining {
		// One that they share stays at either end, as the last is not cut as the others are.
		for len(a) > 1 && len(b) > 1 && a[0] == b[0] && a[1] == b[1] {
			a, b = a[1:], b[1:]
		}
		for len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1] && a[len(a)-2] == b[len(b)-2] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
	}
	for c, sections := range map[*Channel][]Section{old: a, fresh: b} {
		for _, s := range sections {
			for chunk := range c.tilesOf(s).Coarsen(world.ChunkShift - tileShift).Positions {
				stale[[2]int32(chunk[:])] = true
			}
		}
	}
}

// cutRivers returns the patches of one column of chunks, by height. No river's lining fills another's bed.
func cutRivers(channels []*Channel, place [2]int32) map[int32]world.Patch {
	type masks = map[world.Pos]*world.Mask // by the brick's corner
	set := func(into masks, x, y, from, to int32) {
		for p := (world.Pos{x, y, from}); p[2] <= to; {
			corner := p.Shr(world.BrickShift).Shl(world.BrickShift)
			m := into[corner]
			if m == nil {
				m = new(world.Mask)
				into[corner] = m
			}
			for ; p[2] <= min(to, corner[2]+world.BrickSize-1); p[2]++ {
				m.Set(p)
			}
		}
	}
	const across = world.ChunkSize >> tileShift
	air, solid, carved := masks{}, map[int32]*world.Builder{}, map[int32]*world.Builder{}
	builder := func(of map[int32]*world.Builder, corner world.Pos) *world.Builder {
		z := corner[2] >> world.ChunkShift
		if solid[z] == nil {
			solid[z], carved[z] = new(world.Builder), new(world.Builder)
		}
		return of[z]
	}
	for _, c := range channels {
		lining := masks{}
		for i := range int32(across * across) {
			c.Survey([2]int32{place[0]*across + i%across, place[1]*across + i/across}, func(x, y int32, col Column) {
				set(air, x, y, col.Floor+1, col.Ceiling)
				set(lining, x, y, col.Footing, col.Crest)
			})
		}
		for corner, m := range lining {
			b, i := builder(solid, corner), world.BrickIndex(corner)
			b.Set(i, b.Brick(i).Filled(m, c.bed.Lining))
		}
	}
	for corner, m := range air {
		b, i := builder(solid, corner), world.BrickIndex(corner)
		b.Set(i, b.Brick(i).Without(m))
		builder(carved, corner).Set(i, world.FillBrick(m, world.Mark))
	}
	patches := map[int32]world.Patch{}
	for z := range solid {
		patches[z] = world.Patch{Solid: solid[z].Chunk(), Carved: carved[z].Chunk()}
	}
	return patches
}

// RiverTouches reports whether a river digs out or lines a voxel.
func RiverTouches(r River, voxel world.Pos) (touches bool) {
	if CheckRiver(r) == nil {
		NewChannel(r).Survey([2]int32{voxel[0] >> tileShift, voxel[1] >> tileShift}, func(x, y int32, col Column) {
			z := voxel[2]
			touches = touches || x == voxel[0] && y == voxel[1] && (z > col.Floor && z <= col.Ceiling || z >= col.Footing && z <= col.Crest)
		})
	}
	return touches
}
