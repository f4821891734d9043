package stamp

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"karst/world"
)

// keepAllBelow is the scale under which a rod two voxels thick can slip between
// centres, so that every voxel is kept and not only the slender ones.
const keepAllBelow = 0.75

// A model is what is worked out once for a prefab's voxels.
type model struct {
	solid         grid
	bricks        int
	slender, room func() grid
}

// A pose is all that a figure depends on.
type pose struct {
	voxels      world.Sculpt
	orientation Matrix
	scale       float64
	mode        world.PlaceMode
	clearInside bool
}

// A figure is a placement at the origin. No voxel is in both grids.
type figure struct {
	solid, carved grid
	bounds        world.Box
}

var (
	models  = newCache[world.Sculpt, *model](32 << 20)
	figures = newCache[pose, *figure](96 << 20)
)

func modelOf(voxels world.Sculpt) *model {
	if m, ok := models.get(voxels); ok {
		return m
	}
	m := &model{solid: solidOf(voxels)}
	for range m.solid.bricks {
		m.bricks++
	}
	m.slender = sync.OnceValue(func() grid { return slender(m.solid) })
	m.room = sync.OnceValue(func() grid { return roomOf(m.solid) })
	models.put(voxels, m, 2*m.solid.bytes()) // the room's surface is about the walls'
	return m
}

func scaleOf(p world.Placement) float64 {
	if p.Scale == 0 {
		return 1
	}
	return p.Scale
}

func poseOf(p world.Placement) (pose, error) {
	scale := scaleOf(p)
	switch sum := p.Turn[0] + p.Turn[1] + p.Turn[2]; {
	case p.Prefab == nil:
		return pose{}, errNoPrefab
	case !(scale >= MinScale && scale <= MaxScale):
		return pose{}, fmt.Errorf("the scale is %g, and must be from %g to %g", scale, MinScale, MaxScale)
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		return pose{}, fmt.Errorf("the turn %v is not three numbers of degrees", p.Turn)
	case p.Mode > world.Carve:
		return pose{}, fmt.Errorf("mode %d is not merge, replace or carve", p.Mode)
	}
	return pose{p.Prefab.Voxels, Orientation(p), scale, p.Mode, p.ClearInside && p.Mode != world.Replace}, nil
}

// exact reports whether the pose takes voxels to voxels.
func (p pose) exact() bool { return p.scale == 1 && p.orientation.aligned() }

// direct reports whether the pose needs no figure, as it is stamped straight from the prefab's own chunks.
func (p pose) direct() bool { return p.exact() && !p.clearInside }

func figureOf(p pose) (*figure, error) {
	if f, ok := figures.get(p); ok {
		return f, nil
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	f := p.figure(modelOf(p.voxels))
	figures.put(p, f, f.solid.bytes()+f.carved.bytes())
	return f, nil
}

func volume(size world.Pos) float64 { return float64(size[0]) * float64(size[1]) * float64(size[2]) }

// check refuses a pose before any work is spent on it.
func (p pose) check() error {
	box := p.voxels.Bounds()
	if box.Empty() {
		return errors.New("it has no voxels")
	}
	if world.Cube(world.Pos{}, 0).Grow(maxAnchorGap).Covers(box) != world.All {
		return fmt.Errorf("its voxels lie over %d from its anchor", maxAnchorGap)
	}
	size, growth := box.Size(), max(p.scale, 1)
	if edge := float64(max(size[0], size[1], size[2])) * growth; edge > MaxEdge {
		return fmt.Errorf("%w: it is %.0f voxels long and the limit is %d; use a smaller scale or split it", ErrTooLarge, edge, MaxEdge)
	}
	bricks, advice := volume(box.Coarsen(world.BrickShift).Size()), "use a smaller scale or split it"
	if !p.direct() || bricks > MaxBricks {
		bricks = float64(modelOf(p.voxels).bricks)
	}
	if p.clearInside && bricks <= MaxBricks {
		m := modelOf(p.voxels)
		if m.room() == nil {
			return fmt.Errorf("%w: the room inside it is over %d blocks of 8x8x8 voxels; place it without clearing the inside", ErrTooLarge, MaxBricks)
		}
		room := 0.0
		for range m.room().bricks {
			room++
		}
		if room > bricks {
			bricks, advice = room, "use a smaller scale or do not clear the inside"
		}
	}
	bricks *= growth * growth * growth
	if p.mode == world.Replace { // the box costs its surface
		x, y, z := float64(size[0]), float64(size[1]), float64(size[2])
		if surface := 2 * (x*y + y*z + z*x) * p.scale * p.scale / (world.BrickSize * world.BrickSize); surface > bricks {
			bricks, advice = surface, "use a smaller scale or merge it"
		}
	}
	if bricks > MaxBricks {
		return fmt.Errorf("%w: it needs %.0f blocks of 8x8x8 voxels and the limit is %d; %s", ErrTooLarge, bricks, MaxBricks, advice)
	}
	return nil
}

func (p pose) figure(m *model) *figure {
	forth, back := mappings(p.orientation, p.scale)
	aligned := p.orientation.aligned()
	transform := func(g grid, preserve bool) grid {
		if p.exact() { // and so unturned: a stamp does that itself
			return g
		}
		r := &resampler{forth: forth, back: back, source: reader{grid: g}, seal: preserve && !aligned}
		switch {
		case !preserve:
		case p.scale < keepAllBelow || aligned && p.scale < 1:
			r.keep = g
		case !aligned:
			r.keep = m.slender()
		}
		return r.run()
	}
	f := &figure{solid: transform(m.solid, true)}
	switch {
	case p.mode == world.Replace:
		box := &turnedBox{p.voxels.Bounds(), forth, back}
		f.carved = solidOf(world.Sculpt{}.Apply(world.Edit{Op: world.Add, Shape: box, Material: world.Mark}))
	case p.clearInside:
		f.carved = transform(m.room(), false)
	}
	if p.mode == world.Carve {
		f.solid, f.carved = nil, f.carved.marking(f.solid)
	} else {
		f.carved = f.carved.without(f.solid)
	}
	f.bounds = f.solid.bounds().Union(f.carved.bounds())
	return f
}
