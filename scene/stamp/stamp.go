// Package stamp turns a placement into patches.
//
// The costly half, turning and scaling, does not depend on where the placement
// is. It is cached as a figure, which is then shifted into place brick by brick.
package stamp

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"karst/world"
)

// The limits of one placement.
const (
	MinScale  = 1.0 / 16
	MaxScale  = 16.0
	MaxEdge   = 4096    // voxels, before and after scaling
	MaxBricks = 1 << 18 // as many as a solid cube of 512 voxels has
)

// ErrTooLarge is wrapped by the error for a placement over a limit of size.
var ErrTooLarge = errors.New("too large to place")

// maxAnchorGap is how far, in voxels, a prefab may lie from its origin and stay within fixed point.
const maxAnchorGap = 1 << 20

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

// A Stamp is a placement made ready to give patches.
type Stamp struct {
	figure *figure
	at     world.Pos
}

// New returns the stamp of a placement, or why it cannot be placed.
func New(p world.Placement) (Stamp, error) {
	if p.Prefab == nil {
		return Stamp{}, errors.New("the placement has no prefab")
	}
	f, err := figureOf(p)
	if err == nil && (!world.Everywhere.Contains(p.At) || !f.bounds.Empty() && world.Everywhere.Covers(f.bounds.Moved(p.At)) != world.All) {
		err = fmt.Errorf("at %v it is past the edge of the world; move it nearer the origin", p.At)
	}
	if err != nil {
		return Stamp{}, fmt.Errorf("prefab %q: %w", p.Prefab.Name, err)
	}
	return Stamp{f, p.At}, nil
}

func figureOf(p world.Placement) (*figure, error) {
	scale := scaleOf(p)
	switch sum := p.Turn[0] + p.Turn[1] + p.Turn[2]; {
	case !(scale >= MinScale && scale <= MaxScale):
		return nil, fmt.Errorf("the scale is %g, and must be from %g to %g", scale, MinScale, MaxScale)
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		return nil, fmt.Errorf("the turn %v is not three numbers of degrees", p.Turn)
	case p.Mode > world.Carve:
		return nil, fmt.Errorf("mode %d is not merge, replace or carve", p.Mode)
	}
	if p.Prefab.Voxels.Empty() && !p.Prefab.Canvas.Empty() {
		return new(figure), nil // a model that is yet to be drawn, or a blank frame
	}
	key := pose{p.Prefab.Voxels, Orientation(p), scale, p.Mode, p.ClearInside && p.Mode != world.Replace}
	if f, ok := figures.get(key); ok {
		return f, nil
	}
	m := modelOf(key.voxels)
	if err := key.check(m); err != nil {
		return nil, err
	}
	f := key.figure(m)
	figures.put(key, f, f.solid.bytes()+f.carved.bytes())
	return f, nil
}

// check refuses a pose before any work is spent on it.
func (p pose) check(m *model) error {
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
	bricks, advice := float64(m.bricks), "use a smaller scale or split it"
	if p.clearInside && m.bricks <= MaxBricks {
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
		switch {
		case p.scale == 1 && p.orientation == Rotation([3]float64{}):
			return g
		case p.scale == 1 && aligned:
			return permute(g, &forth)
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

// Reach returns a box around all that a placement can touch, without stamping it.
func Reach(p world.Placement) world.Box {
	if p.Prefab == nil {
		return world.Box{}
	}
	forth, _ := mappings(Orientation(p), scaleOf(p))
	return forth.around(p.Prefab.Voxels.Bounds()).Moved(p.At)
}

// Bounds returns the smallest box around the voxels that a placement adds or clears. It is empty for one that [New] refuses.
func Bounds(p world.Placement) world.Box {
	s, err := New(p)
	if err != nil {
		return world.Box{}
	}
	return s.Bounds()
}

// Bounds returns the smallest box around the voxels the stamp adds or clears.
func (s Stamp) Bounds() world.Box { return s.figure.bounds.Moved(s.at) }

// Chunks returns the chunks the stamp may touch, each with a box of whole
// bricks around what it touches there.
func (s Stamp) Chunks() map[world.Pos]world.Box {
	parts := map[world.Pos]world.Box{}
	for _, g := range []grid{s.figure.solid, s.figure.carved} {
		for at := range g {
			bricks := world.ChunkKey{Pos: at}.Box().Intersect(s.figure.bounds).Moved(s.at).Coarsen(world.BrickShift)
			box := world.Box{Min: bricks.Min.Shl(world.BrickShift), Max: bricks.Max.Shl(world.BrickShift)}
			for chunk := range box.Coarsen(world.ChunkShift).Positions {
				parts[chunk] = parts[chunk].Union(box.Intersect(world.ChunkKey{Pos: chunk}.Box()))
			}
		}
	}
	return parts
}

// Patch returns what the stamp does to the bricks that part, a box within one chunk, touches.
func (s Stamp) Patch(part world.Box) world.Patch {
	corner := world.ChunkAt(part.Min, 0).Corner()
	if part = part.Intersect(s.Bounds()); part.Empty() {
		return world.Patch{}
	}
	part = part.Moved(world.Pos{}.Sub(corner))
	return world.Patch{Carved: s.figure.carved.window(corner.Sub(s.at), part), Solid: s.figure.solid.window(corner.Sub(s.at), part)}
}

// Touches reports whether the stamp adds or clears a voxel.
func (s Stamp) Touches(p world.Pos) bool {
	p = p.Sub(s.at)
	return s.figure.solid.brick(p).Solid().Has(p) || s.figure.carved.brick(p).Solid().Has(p)
}
