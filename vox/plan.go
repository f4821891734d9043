package vox

import (
	"context"
	"errors"
	"math"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/objects"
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
	// Split writes several files if one would be too big for MagicaVoxel's range or for 32-bit sizes. Without it both are errors.
	Split bool
	// KeepPositions never recentres or refuses, though MagicaVoxel clips what is out of its range.
	KeepPositions bool
	// Flatten writes only tiles of the voxels that show, at the document's frame.
	Flatten bool
	// Still writes objects as they stand at the document's frame, and not their animation.
	Still       bool
	MemoryBytes int64 // the RAM to keep to; zero is the budget of the view's store
	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// An ExportPlan is what an export will write. It holds the world as it was, so
// it stays true whatever is edited after.
type ExportPlan struct {
	Tiles, Files  int          // a tile is any model
	Objects       int          // written as such
	Slots         int          // of the palette that the voxels need; beyond 255, materials are merged
	Voxels, Bytes int64        // Voxels counts those that show
	Bounds        world.Box    // of the voxels, in the world
	Shift         world.Pos    // added to every position if a lone file is recentred; else zero
	Parts         []ExportPart // one for each file
	Losses        []string     // a sentence for each thing that will not arrive as it is

	layout *objects.Layout
	region world.Box
	slots  slots.Assignment
}

// An ExportPart is one file of an export.
type ExportPart struct {
	Tiles         int
	Voxels, Bytes int64
	Bounds        world.Box // of its voxels, in the world
	Shift         world.Pos // added to every position in it

	tiles       []*tile
	under, over []world.Box // of the last of them, which are no objects
	written     objects.Written
}

// maxFiles stays under the usual limit on open files, since all are open until the last is checked.
const maxFiles = 200

// Plan is [PlanDocument] for a world alone, which is flattened.
func Plan(ctx context.Context, v world.View, o ExportOptions) (*ExportPlan, error) {
	o.Flatten = true
	return PlanDocument(ctx, scene.New(v.World), v.Store, o)
}

// PlanDocument reads the chosen voxels and objects, and works out models, tiles, palette, size and losses. It writes nothing.
func PlanDocument(ctx context.Context, d *scene.Document, store *world.Store, o ExportOptions) (*ExportPlan, error) {
	return plan(ctx, d, store, o, format.MaxFileBytes)
}

// errFlatten says that objects cannot be written, as they are too many for a file or for one file.
var errFlatten = errors.New("the export must be flattened")

func plan(ctx context.Context, d *scene.Document, store *world.Store, o ExportOptions, mostBytes int64) (p *ExportPlan, err error) {
	var stills []string
	switch {
	case o.Flatten:
	case o.Still:
		for object := range d.Objects.All() {
			if object.Animated() {
				stills = append(stills, label(object))
			}
		}
		d = &scene.Document{World: d.World, Objects: Still(d.Objects), Settings: d.Settings}
	default:
		if d, err = d.AtFrame(ctx, 0); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(d.World.Layers, func(l world.Layer) bool { return l.IsWater() && !l.Hidden }) {
		d = d.WithoutSprings() // or they would come back, and run over their own water
	}
	s, err := newSource(world.View{World: d.World, Store: store}, o)
	if err != nil {
		return nil, err
	}
	keys, err := s.Keys(ctx)
	if err != nil {
		return nil, err
	}
	pl := planner{ExportOptions: o, document: d, source: s, keys: keys, mostBytes: mostBytes, meter: parallel.NewMeter(o.Progress, int64(len(keys)))}
	if p, err = pl.plan(ctx); errors.Is(err, errFlatten) {
		pl.Flatten, pl.meter = true, parallel.NewMeter(nil, 0)
		p, err = pl.plan(ctx)
	}
	if err != nil {
		return nil, err
	}
	p.loseNamed(string(stilled), stills)
	parallel.NewMeter(o.Progress, 1).Finish()
	return p, nil
}

type planner struct {
	ExportOptions
	document  *scene.Document
	source    *source
	keys      []world.ChunkKey
	mostBytes int64
	meter     *parallel.Meter
}

func (pl *planner) tooBig() error {
	return format.OverLimit("a .vox has 32-bit sizes and holds at most %s voxels; split the export over several files, drop hidden voxels or choose a smaller region",
		words.Grouped(pl.mostBytes/4))
}

func (pl *planner) cuts() bool { return !pl.Region.Empty() || pl.Within != nil }

// holds reports whether a box lies in what the user chose. A selection is judged by its bounds, as the voxels that show are compared later.
func (pl *planner) holds(b world.Box) bool {
	return !pl.cuts() || pl.source.Region.Covers(b) == world.All && (pl.Within == nil || pl.Within.Covers(b) != world.None)
}

// contents are the models of an export.
type contents struct {
	*survey             // of the rock, with the materials of all
	models, under, over []*tile
}

func (pl *planner) contents(ctx context.Context, layout *objects.Layout) (c contents, err error) {
	most := pl.mostBytes / 4
	if pl.Split {
		most = math.MaxInt64
	}
	covered, err := newCover(ctx, pl.source, layout)
	if err != nil {
		return c, err
	}
	if c.survey, err = pl.source.survey(ctx, pl.keys, covered.under, pl.meter, most, pl.tooBig()); err != nil {
		return c, err
	}
	over, err := pl.source.survey(ctx, covered.unfaithful(), covered.over, parallel.NewMeter(nil, 0), most, pl.tooBig())
	if err != nil {
		return c, err
	}
	for id, n := range over.byMaterial {
		c.byMaterial[id] += n
	}
	if c.under, err = cutTiles(ctx, c.survey); err != nil {
		return c, err
	}
	if c.over, err = cutTiles(ctx, over); err != nil {
		return c, err
	}
	c.models, err = modelTiles(ctx, layout.Models(), c.byMaterial)
	return c, err
}

func (pl *planner) plan(ctx context.Context) (*ExportPlan, error) {
	p := &ExportPlan{layout: objects.NewFlatLayout(pl.document, pl.Layers), region: pl.source.Region}
	if !pl.Flatten {
		p.layout = objects.NewLayout(pl.document, pl.Layers, pl.holds)
	}
	c, err := pl.contents(ctx, p.layout)
	if err != nil {
		return nil, err
	}
	p.Voxels, p.Bounds, p.slots = c.seen, c.seenBounds, slots.Assign(pl.document.World.Materials, c.byMaterial)
	p.Slots = p.slots.Looks
	files, err := pl.files(p, c)
	if err != nil {
		return nil, err
	}
	var first readBack
	for i, file := range files {
		part := pl.newPart(p, file, i, len(files))
		back, err := pl.check(ctx, p, &part)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			first = back
		}
		p.Parts, p.Bytes, p.Tiles, p.Files = append(p.Parts, part), p.Bytes+part.Bytes, p.Tiles+part.Tiles, i+1
	}
	if p.Files == 1 {
		p.Shift = p.Parts[0].Shift
	}
	for _, id := range p.Parts[0].written.Nodes {
		p.Objects += int(min(id, 1))
	}
	p.listLosses(pl.source, c.survey, first)
	return p, nil
}

// files shares the models out, and refuses one file that MagicaVoxel would clip unless the user knows of that.
func (pl *planner) files(p *ExportPlan, c contents) ([]contents, error) {
	came, size := p.layout.Origin.Bounds, p.Bounds.Size()
	switch {
	case pl.Split && !pl.Flatten && !fitsMagica(p.Bounds):
		return nil, errFlatten
	case !pl.Split && !pl.KeepPositions && !fitsMagica(p.Bounds) && fitsMagica(came):
		return nil, format.OverLimit("the voxels span %d x %d x %d, and MagicaVoxel shows %d x %d x %d; split the export over several files (--split), "+
			"choose a smaller region (--region), or write one file for another program (--keep-positions)", size[0], size[1], size[2], magicaSize[0], magicaSize[1], magicaSize[2])
	case !pl.Split || !pl.Flatten || len(c.under) == 0:
		return []contents{c}, nil
	}
	var files []contents
	for _, tiles := range splitTiles(c.under, p.Bounds, pl.mostBytes) {
		files = append(files, contents{under: tiles})
	}
	if len(files) > maxFiles {
		return nil, format.OverLimit("the export would be %d files, and the limit is %d; choose a smaller region", len(files), maxFiles)
	}
	return files, nil
}

func (pl *planner) newPart(p *ExportPlan, c contents, index, count int) ExportPart {
	part := ExportPart{Voxels: p.Voxels, Bounds: p.Bounds, Bytes: format.HeadBytes, tiles: slices.Concat(c.models, c.under, c.over)}
	number := lone
	if count > 1 {
		number, part.Voxels, part.Bounds = index+1, 0, world.Box{}
		for _, t := range c.under {
			part.Voxels, part.Bounds = part.Voxels+t.voxels, part.Bounds.Union(t.box)
		}
	}
	if part.Tiles = len(part.tiles); part.Tiles == 0 {
		part.tiles = []*tile{{box: world.Cube(world.Pos{}, 1)}} // many readers need a model, and one with a size
		c.under = part.tiles
	}
	cameOutside := !pl.Flatten && !pl.cuts() && p.layout.Origin.Bounds.Overlaps(part.Bounds)
	if part.Voxels > 0 && !pl.KeepPositions && !cameOutside {
		part.Shift = recentring(part.Bounds)
	}
	part.under, part.over = boxesOf(c.under), boxesOf(c.over)
	part.written = p.layout.Write(objects.Part{
		Number: number, Shift: part.Shift, Under: part.under, Over: part.over, Palette: &p.slots.Palette, SeatOf: p.slots.SeatOf,
	})
	for _, t := range part.tiles {
		part.Bytes += t.bytes()
	}
	part.Bytes += int64(len(part.written.Tail))
	return part
}

// check reads a part back, and refuses one that is over a limit.
func (pl *planner) check(ctx context.Context, p *ExportPlan, part *ExportPart) (back readBack, err error) {
	if part.Bytes > pl.mostBytes {
		if !pl.Flatten && (pl.Split || len(p.layout.Prefabs) > 0) {
			return back, errFlatten
		}
		return back, pl.tooBig()
	}
	back, err = p.readBack(ctx, part)
	switch _, over := errors.AsType[*LimitError](err); {
	case over && !pl.Flatten:
		err = errFlatten
	case over:
		err = format.OverLimit("the voxels are scattered over %d tiles, more than could be read back; choose a smaller region", part.Tiles)
	}
	return back, err
}
