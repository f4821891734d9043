package vox

import (
	"context"
	"math"
	"slices"
	"strconv"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/internal/slots"
	"karst/world"
)

// ExportOptions says what to export. The zero value is the whole visible world.
type ExportOptions struct {
	Region world.Box       // empty: the bounds of Within if there is one, and else World.Whole()
	Within world.Shape     // if set, only voxels in this selection
	Layers []world.LayerID // these, hidden or not; nil: those visible
	// DropHidden leaves out opaque voxels that have opaque ones on all six sides.
	DropHidden bool
	// Split writes several files if one would be too big for MagicaVoxel's range
	// or for 32-bit sizes. Without it the first is a listed loss and the second an error.
	Split bool
	// KeepPositions never recentres, though MagicaVoxel clips what is out of its range.
	KeepPositions bool
	Cameras       []world.Camera
	Lamps         []world.Lamp // only to be listed as lost
	MemoryBytes   int64        // the RAM to keep to; zero is the budget of the view's store
	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// An ExportPlan is what an export will write. It holds the world as it was, so
// it stays true whatever is edited after.
type ExportPlan struct {
	Tiles, Files  int
	Slots         int // of the palette that the voxels need; beyond 255, materials are merged
	Voxels, Bytes int64
	Bounds        world.Box    // of the voxels, in the world
	Shift         world.Pos    // added to every position if a lone file is recentred; else zero
	Parts         []ExportPart // one for each file
	Losses        []string     // a sentence for each thing that will not arrive as it is

	source *source
	slots  slots.Assignment
}

// An ExportPart is one file of an export.
type ExportPart struct {
	Tiles         int
	Voxels, Bytes int64
	Bounds        world.Box // of its voxels, in the world
	Shift         world.Pos // added to every position in it

	tiles []*tile
	tail  []byte
}

// maxFiles stays under the usual limit on open files, since all are open until the last is checked.
const maxFiles = 200

// Plan reads the chosen voxels and works out tiles, palette, size and losses. It writes nothing.
func Plan(ctx context.Context, v world.View, o ExportOptions) (*ExportPlan, error) {
	return plan(ctx, v, o, format.MaxFileBytes)
}

func plan(ctx context.Context, v world.View, o ExportOptions, mostBytes int64) (*ExportPlan, error) {
	s, err := newSource(v, o)
	if err != nil {
		return nil, err
	}
	keys, err := s.Keys(ctx)
	if err != nil {
		return nil, err
	}
	mostVoxels := mostBytes / 4
	tooBig := format.OverLimit("a .vox has 32-bit sizes and holds at most %s voxels; split the export over several files, drop hidden voxels or choose a smaller region",
		words.Grouped(mostVoxels))
	if o.Split {
		mostVoxels = math.MaxInt64
	}
	meter := parallel.NewMeter(o.Progress, int64(len(keys)))
	found, err := s.survey(ctx, keys, meter, mostVoxels, tooBig)
	if err != nil {
		return nil, err
	}
	tiles, err := cutTiles(ctx, s, found)
	if err != nil {
		return nil, err
	}
	files := [][]*tile{tiles}
	if o.Split && len(tiles) > 0 {
		files = splitTiles(tiles, found.bounds, mostBytes)
	}
	if len(files) > maxFiles {
		return nil, format.OverLimit("the export would be %d files, and the limit is %d; choose a smaller region", len(files), maxFiles)
	}
	p := &ExportPlan{
		Tiles: len(tiles), Files: len(files), Voxels: found.voxels, Bounds: found.bounds,
		source: s, slots: slots.Assign(v.World.Materials, found.byMaterial),
	}
	p.Slots = p.slots.Looks
	cameras := writableCameras(o.Cameras)
	for i, tiles := range files {
		number := i + 1
		if len(files) == 1 {
			number = lone
		}
		part := p.newPart(number, tiles, cameras, o.KeepPositions)
		switch {
		case part.Bytes > mostBytes:
			return nil, tooBig
		case part.Tiles > format.MaxInstances || part.reach() > format.MaxReach:
			return nil, format.OverLimit("the voxels are scattered over %d tiles, more than could be read back; choose a smaller region", part.Tiles)
		}
		p.Parts, p.Bytes = append(p.Parts, part), p.Bytes+part.Bytes
	}
	if p.Files == 1 {
		p.Shift = p.Parts[0].Shift
	}
	p.listLosses(v.World, o, found, len(cameras))
	meter.Finish()
	return p, nil
}

func (p *ExportPlan) newPart(number int, tiles []*tile, cameras []world.Camera, keepPositions bool) ExportPart {
	part := ExportPart{Tiles: len(tiles), Bytes: format.HeadBytes, tiles: tiles}
	if len(tiles) == 0 {
		part.tiles = []*tile{{box: world.Cube(world.Pos{}, 1)}} // many readers need a model, and one with a size
	}
	var boxes []world.Box
	for _, t := range part.tiles {
		boxes, part.Voxels, part.Bytes = append(boxes, t.box), part.Voxels+t.voxels, part.Bytes+t.bytes()
	}
	for _, t := range tiles {
		part.Bounds = part.Bounds.Union(t.box)
	}
	if len(tiles) > 0 && !keepPositions {
		part.Shift = recentring(part.Bounds)
	}
	root := &format.Node{Attributes: format.Attributes{format.PartKey: strconv.Itoa(number)}, Layer: format.NoLayer, Poses: format.Still(format.Identity), Content: &format.Content{}}
	if part.Shift != (world.Pos{}) {
		root.Attributes[format.ShiftKey] = format.Triple(part.Shift)
	}
	for i, box := range boxes {
		root.Content.Children = append(root.Content.Children, &format.Node{
			Poses: format.Still(format.MoveBy(box.Min.Add(part.Shift).Add(box.Size().Shr(1)))), Content: &format.Content{Models: []format.ModelKey{{Model: i}}},
		})
	}
	extras := format.Extras{Materials: p.slots.Palette, Layers: map[int32]format.Attributes{0: nil}}
	for i, c := range cameras {
		for axis, d := range part.Shift {
			c.Eye[axis], c.Target[axis] = c.Eye[axis]+float64(d), c.Target[axis]+float64(d)
		}
		extras.Cameras = append(extras.Cameras, format.CameraSlot{ID: int32(i)}.With(c))
	}
	part.tail = format.Tail(root, &extras)
	part.Bytes += int64(len(part.tail))
	return part
}

func (part *ExportPart) reach() (chunks int64) {
	for _, t := range part.tiles {
		chunks += format.Reach(t.box.Moved(part.Shift), t.voxels)
	}
	return chunks
}

// writableCameras returns as many as MagicaVoxel has room for, of those that are somewhere.
func writableCameras(all []world.Camera) []world.Camera {
	cameras := slices.DeleteFunc(slices.Clone(all), func(c world.Camera) bool {
		return slices.ContainsFunc(append(c.Eye[:], c.Target[:]...), func(v float64) bool { return !(math.Abs(v) <= world.Limit) })
	})
	return cameras[:min(len(cameras), format.CameraSlots)]
}
