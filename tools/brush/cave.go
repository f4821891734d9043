package brush

import (
	"slices"

	"karst/tools/brush/internal/geology"
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// caveSweeps returns about how many sweeps so many dabs make.
func (b Brush) caveSweeps(dabs int) int {
	switch b.Op {
	case Strata:
		return (dabs + dabsPerSweep - 1) / dabsPerSweep * (1 + speckSweeps)
	case Weather:
		return dabs * (1 + speckSweeps)
	}
	return dabs
}

// cave makes a dab of one of the cave's operations at each centre.
func (r *run) cave(b Brush, centres []world.Pos, pen *pen) {
	if b.Op == Strata {
		for batch := range slices.Chunk(centres, dabsPerSweep) {
			r.strata(b, batch)
		}
		return
	}
	for i := 0; i < len(centres) && r.err == nil; i++ {
		d := geology.Dab{
			Centre: centres[i], Radius: int(b.radius()), Strength: part(b.Strength), Tones: len(b.Cave.Beds),
			Pattern: uint32(b.Cave.Pattern), Seed: b.Seed<<12 + uint32(pen.dabs),
		}
		switch {
		case pen.held > 0:
			d.Beat = geology.Held
		case pen.dabs > 0:
			d.Beat, d.Heading = geology.Dragged, centres[i].Sub(pen.caved)
		}
		r.caveDab(b, d)
		pen.caved, pen.dabs = centres[i], pen.dabs+1
	}
}

func part(fraction float64) int { return int(share(fraction, geology.One)) }

// A caveImage is what a dab or one of its reflections does, in the world's own frame.
type caveImage struct {
	added, removed world.Shape
	tones          []world.Shape
}

// caveDab works out each reflection on the rock that is really there, as seen in the mirror. So all of them hold to the rock,
// and in a symmetrical cave they are exact images. Down stays down: a mirror on Z only moves the dab.
func (r *run) caveDab(b Brush, d geology.Dab) {
	mirror := r.target.Mirror
	var images []caveImage
	var region world.Union
	centres := (Mirror{[3]bool{2: mirror.Axes[2]}, mirror.Centre}).Images(d.Centre)
	if r.target.Masks.Globe.Round() { // where every mirror only moves it
		for _, d.Centre = range mirror.Images(d.Centre) {
			image := r.roundImage(b, d)
			images, region = append(images, image), append(region, image.added, image.removed)
		}
		centres = nil
	}
	for _, centre := range centres {
		for _, flips := range [][3]bool{{}, {true}, {false, true}, {true, true}} {
			if flips[0] && !mirror.Axes[0] || flips[1] && !mirror.Axes[1] {
				continue
			}
			flip := func(s world.Shape) world.Shape { return shape.Flipped(s, flips, mirror.sum()) }
			var free func()
			d.Centre = centre
			d.Ground, free = r.ground(b, flip)
			change := b.change(&d)
			free()
			image := caveImage{added: flip(change.Added.Shape()), removed: flip(change.Removed.Shape())}
			for _, tone := range change.Tones {
				image.tones = append(image.tones, flip(tone.Shape()))
			}
			images, region = append(images, image), append(region, image.added, image.removed)
		}
	}
	region = slices.DeleteFunc(region, func(s world.Shape) bool { return s.Bounds().Empty() })
	r.sweep(region, nil, func(t *tile) {
		for corner := range t.corners {
			t.record(corner, images, b.Cave.Beds)
		}
	})
	if b.Op == Weather {
		table, now := r.running.Materials, r.now
		r.dropSpecksBut(aroundAll(region), func(p world.Pos) bool { return resists(table.At(now.At(p))) })
	}
}

func (b Brush) change(d *geology.Dab) geology.Change {
	switch c := &b.Cave; b.Op {
	case Dripstone:
		return d.Dripstone(geology.Drips{Apart: c.Apart, Girth: part(c.Girth), Stalagmites: part(c.Stalagmites), Curtains: part(c.Curtains)})
	case Flowstone:
		return d.Flowstone(geology.Flow{Run: c.Run, Lobes: c.Lobes})
	case Rubble:
		return d.Rubble(geology.Stones{Largest: c.Largest, Rounded: part(c.Rounded)})
	}
	return d.Weather(geology.Wear{Width: b.Cave.Width, Scallops: b.Cave.Marks != Grooves, Grooves: b.Cave.Marks != Scallops})
}

// record writes one brick. Where reflections meet, the lighter tone wins, whichever of them it is from.
func (t *tile) record(corner world.Pos, images []caveImage, beds []Bed) {
	var tones [MaxBeds]world.Mask
	for _, image := range images {
		if gone := shape.In(image.removed, corner); !gone.Empty() {
			t.carve(corner, &gone)
		}
		added := shape.In(image.added, corner)
		for i, tone := range image.tones {
			if m := added; keep(&m, tone, corner) {
				tones[i].Or(&m)
			}
		}
	}
	for i, bed := range beds {
		if !tones[i].Empty() {
			t.put(corner, world.FillBrick(&tones[i], bed.Material))
		}
	}
}

// aroundAll returns boxes that hold some shapes and the voxels next to them.
func aroundAll(shapes world.Union) (boxes world.Union) {
	for _, s := range shapes {
		boxes = append(boxes, s.Bounds().Grow(1))
	}
	return boxes
}

// resists reports whether water leaves a material as it is. It wears rock, soil, masonry and what grows on them.
func resists(m world.Material) bool {
	worn := []world.Substance{world.OfRock, world.OfDirt, world.OfGrass, world.OfBrick, world.OfConcrete, world.OfPlaster}
	return m.Traits&world.Resists != 0 || m.Glows() || !m.Collides() || !slices.Contains(worn, m.MadeOf())
}

// ofKind returns the voxels whose material passes a test, for one goroutine.
func ofKind(from *stencil.Reader, passes func(world.MaterialID) bool) shape.Bricks {
	known := map[world.MaterialID]bool{}
	return func(corner world.Pos) world.Mask {
		var room [8]world.MaterialID
		brick, ids := from.Brick(corner), room[:0]
		for _, id := range brick.Palette() {
			pass, asked := known[id]
			if !asked {
				pass = passes(id)
				known[id] = pass
			}
			if pass {
				ids = append(ids, id)
			}
		}
		if len(ids) == len(brick.Palette()) {
			return *brick.Solid()
		}
		return ofMaterials(brick, ids...)
	}
}

// rockOf returns what bears weight, which water and leaves do not.
func (r *run) rockOf(from *stencil.Reader) shape.Bricks {
	return ofKind(from, func(id world.MaterialID) bool { return r.running.Materials.At(id).Collides() })
}

// ground returns the world as a dab reads it, through a mirror, and what to call when that is done.
func (r *run) ground(b Brush, flip func(world.Shape) world.Shape) (_ geology.Ground, free func()) {
	seen := func(s shape.Bricks) *geology.Voxels { return geology.NewVoxels(flip(s).Mask) }
	state := func(from *stencil.Reader) geology.State {
		return geology.State{Rock: seen(r.rockOf(from)), Air: seen(func(corner world.Pos) world.Mask {
			air := world.FullMask
			air.AndNot(from.Brick(corner).Solid())
			return air
		})}
	}
	const mostTiles = 64 // each may hold 200 kB for the masks
	tiles := map[world.Pos]*tile{}
	free = func() {
		for _, t := range tiles {
			t.free()
		}
		clear(tiles)
	}
	allowed := func(corner world.Pos) world.Mask {
		at := corner.Shr(world.ChunkShift - 1).Shl(world.ChunkShift - 1)
		if tiles[at] == nil {
			if len(tiles) == mostTiles {
				free()
			}
			tiles[at] = &tile{run: r, corner: at}
		}
		if m := world.FullMask; tiles[at].allow(corner, &m) {
			return m
		}
		return world.Mask{}
	}
	return geology.Ground{
		Start: state(r.start), Now: state(r.now), Allowed: seen(allowed), Stopped: func() bool { return r.ctx.Err() != nil },
		Resists: seen(ofKind(r.now, func(id world.MaterialID) bool { return resists(r.running.Materials.At(id)) })),
		Own: seen(ofKind(r.now, func(id world.MaterialID) bool {
			return slices.ContainsFunc(b.Cave.Beds, func(bed Bed) bool { return bed.Material == id })
		})),
	}, free
}
