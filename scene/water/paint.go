package water

import (
	"cmp"
	"maps"
	"slices"

	"karst/world"
)

// A paint is a water with a current.
type paint struct {
	still   world.MaterialID
	current world.Current
}

// A paintID is one of these, or from firstPaint on a place in the palette.
type paintID uint32

const (
	unpainted paintID = iota
	worn              // rock that has become air
	firstPaint
)

type palette struct {
	all []paint
	ids map[paint]paintID
}

func (p *palette) of(still world.MaterialID, c world.Current) paintID {
	key := paint{still, c.Clamped()}
	if p.ids[key] == unpainted {
		if p.ids == nil {
			p.ids = map[paint]paintID{}
		}
		p.ids[key], p.all = firstPaint+paintID(len(p.all)), append(p.all, key)
	}
	return p.ids[key]
}

func (g *ground) paint(p world.Pos, id paintID) {
	b, _, _ := g.locate(p)
	if b.paints == nil {
		b.paints = new([world.BrickVoxels]paintID)
	}
	b.paints[p.InBrick()] = id
}

func (g *ground) paintAt(p world.Pos) paintID {
	if b, _, _ := g.locate(p); b.paints != nil {
		return b.paints[p.InBrick()]
	}
	return unpainted
}

// empty reports whether a voxel has neither ground nor water, as things stand.
func (g *ground) empty(p world.Pos) bool {
	id := g.paintAt(p)
	return id == worn || id == unpainted && g.free(p)
}

// wet reports whether it has water of any sort.
func (g *ground) wet(p world.Pos) bool { return g.paintAt(p) >= firstPaint || g.standing(p) }

// waterAt returns the still form of the water in a voxel that is standing.
func (g *ground) waterAt(p world.Pos) world.MaterialID {
	b, level, bit := g.locate(p)
	switch id := g.paintAt(p); {
	case id >= firstPaint:
		return g.palette.all[id-firstPaint].still
	case b.pooled[level]&bit != 0:
		return b.pooledBy.Material
	}
	return g.stills[b.voxels.At(p)]
}

// materials returns the table with every paint that a voxel has, and the id of each.
func (g *ground) materials() (table world.Materials, ids []world.MaterialID, err error) {
	used := make([]bool, int(firstPaint)+len(g.palette.all))
	for _, b := range g.bricks {
		if b.paints != nil {
			for _, id := range b.paints {
				used[id] = true
			}
		}
	}
	known := map[paint]world.MaterialID{}
	for id, m := range slices.Backward(g.table) {
		known[paint{g.stills[id], m.Current}] = world.MaterialID(id)
	}
	table, ids = slices.Clip(g.table), make([]world.MaterialID, len(used))
	for i, p := range g.palette.all {
		id, has := known[p]
		if !has && used[int(firstPaint)+i] {
			if len(table) >= 1<<16 {
				return nil, nil, world.ErrTooManyMaterials
			}
			id, table = world.MaterialID(len(table)), append(table, g.table[p.still].Running(p.current))
		}
		ids[int(firstPaint)+i] = id
	}
	return table, ids, nil
}

// sculpt returns the pools and all that has been painted.
func (g *ground) sculpt() (s world.Sculpt, table world.Materials, err error) {
	table, ids, err := g.materials()
	if err != nil {
		return s, nil, err
	}
	for _, at := range slices.SortedFunc(maps.Keys(g.chunks), func(a, b world.Pos) int { return cmp.Compare(a[2], b[2]) }) {
		var solid, carved world.Builder
		for _, b := range g.chunks[at].bricks {
			if b != nil && (b.pooledBy != nil || b.paints != nil) {
				water, air := b.result(ids)
				solid.Set(world.BrickIndex(b.corner), water)
				carved.Set(world.BrickIndex(b.corner), air)
			}
		}
		if p := (world.Patch{Solid: solid.Chunk(), Carved: carved.Chunk()}); !p.Empty() {
			s = s.With(at, p)
		}
	}
	return s, table, nil
}

func (b *brick) result(ids []world.MaterialID) (water, air *world.Brick) {
	if b.pooledBy != nil {
		pool := maskOf(&b.pooled)
		water = world.FillBrick(&pool, b.pooledBy.Material)
	}
	if b.paints == nil {
		return water, nil
	}
	var voxels [world.BrickVoxels]world.MaterialID
	var gone [world.BrickSize]tile
	for i, id := range b.paints {
		if voxels[i] = ids[id]; id == worn {
			gone[i>>6] |= 1 << (i & 63)
		}
	}
	mask := maskOf(&gone)
	return water.Under(world.NewBrick(&voxels)), world.FillBrick(&mask, world.Mark)
}
