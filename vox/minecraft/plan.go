package minecraft

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/vox"
	"karst/vox/internal/choice"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/minecraft/blocks"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/sponge"
	"karst/world"
)

// The scales that an export takes, in blocks to a voxel.
const (
	MinScale = 0.02
	MaxScale = 16
)

// ExportOptions says what to export, and how. The zero value is all that shows, a block to a voxel, as version 2.
type ExportOptions struct {
	Voxels  vox.ExportOptions // its Region, Within, Layers, MemoryBytes and Progress
	Scale   float64
	Version int // of the format, 2 or 3
	Table   *blocks.Table
}

// An Export is a whole .schem, ready to be written.
type Export struct {
	Data    []byte
	Size    world.Pos // in blocks, with Z up
	Blocks  int64     // that are not air
	States  int
	Version int32           // the data version
	Choices []blocks.Choice // of the materials that have voxels, the commonest first
	Losses  []string
}

// Plan makes a .schem of a document's voxels.
func Plan(ctx context.Context, d *scene.Document, store *world.Store, o ExportOptions) (*Export, error) {
	if o.Scale = cmp.Or(o.Scale, 1); !(o.Scale >= MinScale && o.Scale <= MaxScale) {
		return nil, fmt.Errorf("the scale must be from %v to %v blocks to a voxel, not %g", MinScale, MaxScale, o.Scale)
	}
	w, err := d.WithBlocksTurned(ctx)
	if err != nil {
		return nil, err
	}
	view, kept, meter := world.View{World: w, Store: store}, originOf(d), parallel.NewMeter(o.Voxels.Progress, 2000)
	if err := o.checkEndless(view); err != nil {
		return nil, err
	}
	o.Voxels.Progress = meter.Share(1000)
	voxels, losses, err := vox.Flatten(ctx, view, o.Voxels)
	if err != nil {
		return nil, err
	}
	x := &Export{Losses: losses}
	box := x.survey(voxels, w.Materials)
	if box.Empty() {
		box = world.Cube(world.Pos{}, 1)
		x.lose("There are no voxels to export, so the file is one block of air.")
	}
	own := kept.Opened && kept.Box.Overlaps(box) && o.Voxels.Region.Empty() && o.Voxels.Within == nil
	if own {
		box = box.Union(kept.Box)
	}
	if x.Size, err = o.sizeOf(box); err != nil {
		return nil, err
	}
	states, indexOf := x.choose(o.Table)
	file := sponge.File{Version: int32(cmp.Or(o.Version, 2)), DataVersion: x.Version, Size: world.Pos{x.Size[0], x.Size[2], x.Size[1]}}
	f := frame{world.Box{Max: file.Size}, box.Min}
	if o.Scale == 1 {
		file.Corner = box.Min
		if own {
			file.Offset, file.Origin = world.Pos{}.Sub(f.toGame(kept.Anchor)), kept.Origin
		}
	}
	file.BlockEntities = x.blockEntities(kept, o, f, func(p world.Pos) string { return states[indexOf[voxelAt(voxels, p)]] })
	writer := sponge.NewWriter()
	s := sampler{voxels: voxels, box: box, size: x.Size, scale: o.Scale, indexOf: indexOf}
	if err = s.each(ctx, meter.Share(1000), x.renumbering(states, &file, writer)); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if err = writer.Finish(&data, file); err != nil {
		return nil, err
	}
	x.Data, x.States = data.Bytes(), len(file.Palette)-1
	x.listLosses(o, kept, file.Palette)
	meter.Finish()
	return x, nil
}

func (x *Export) lose(sentence string, args ...any) {
	x.Losses = append(x.Losses, fmt.Sprintf(sentence, args...))
}

// checkEndless refuses far too much of a generated world before any of it is made. Air above the land would be trimmed, so it goes by the ground.
func (o ExportOptions) checkEndless(v world.View) error {
	chosen, err := choice.New(v, o.Voxels.Region, o.Voxels.Within, o.Voxels.Layers)
	if err != nil || !chosen.View.World.Endless() || o.Voxels.Within != nil {
		return err
	}
	ground := chosen.Region
	ground.Max[2] = min(ground.Max[2], ground.Min[2]+world.BrickSize)
	_, err = o.sizeOf(ground)
	return err
}

func (o ExportOptions) sizeOf(box world.Box) (world.Pos, error) {
	var size [3]int64
	for axis := range size {
		size[axis] = blocksIn(int64(box.Max[axis])-int64(box.Min[axis]), o.Scale)
	}
	_, err := schematic.Volume([3]int64{size[0], size[2], size[1]})
	if over, is := errors.AsType[*format.LimitError](err); is {
		over.Reason += "; choose a smaller region or scale"
	}
	return world.Pos{int32(size[0]), int32(size[1]), int32(size[2])}, err
}

// survey lists the materials that have voxels, and returns the box of those.
func (x *Export) survey(voxels world.Sculpt, table world.Materials) (box world.Box) {
	var counter grid.Counter
	for at := range voxels.Chunks() {
		key := world.ChunkKey{Pos: at}
		c := voxels.Patch(key).Solid
		counter.Add(c)
		box = box.Union(c.Bounds().Moved(key.Corner()))
	}
	counter.Drain(func(id world.MaterialID, n int64) {
		x.Choices = append(x.Choices, blocks.Choice{ID: id, Material: table.At(id), Voxels: n})
	})
	slices.SortFunc(x.Choices, func(a, b blocks.Choice) int { return cmp.Or(cmp.Compare(b.Voxels, a.Voxels), cmp.Compare(a.ID, b.ID)) })
	return box
}

// DataVersion returns that of an export of some materials: the latest that any came from.
func DataVersion(materials []world.Material) (version int32) {
	for _, m := range materials {
		if m.Block != "" {
			version = max(version, format.DataVersion(m))
		}
	}
	return cmp.Or(version, blocks.DefaultVersion)
}

func (x *Export) materials() (used []world.Material) {
	for _, c := range x.Choices {
		used = append(used, c.Material)
	}
	return used
}

// choose gives each material its block. It returns the states, air first, and the place among them of each material's.
func (x *Export) choose(table *blocks.Table) (states []string, indexOf []uint16) {
	x.Version = DataVersion(x.materials())
	states, indexOf = []string{blocks.Air}, make([]uint16, 1<<16)
	places := map[string]uint16{blocks.Air: 0}
	var matched, damaged []string
	older := false
	for i := range x.Choices {
		c := &x.Choices[i]
		own, err := blocks.Parse(c.Material.Block)
		switch c.Block = table.Choose(c.Material); {
		case c.Block != "":
		case err == nil:
			from := cmp.Or(format.DataVersion(c.Material), x.Version)
			c.Block, older = blocks.Renamed(own.String(), from, x.Version), older || from < x.Version
		default:
			c.Block, matched = blocks.Match(c.Material, x.Version), append(matched, nameOf(*c))
			if c.Material.Block != "" {
				damaged = append(damaged, nameOf(*c))
			}
		}
		if _, listed := places[c.Block]; !listed {
			places[c.Block], states = uint16(len(states)), append(states, c.Block)
		}
		indexOf[c.ID] = places[c.Block]
	}
	x.loseNamed("These materials have no block of their own, and become the most alike in colour and substance", matched)
	x.loseNamed("What these materials have as their block is no block state", damaged)
	if older {
		x.lose("The blocks come from several releases of the game, and all are written as the latest of those, data version %d.", x.Version)
	}
	return states, indexOf
}

func nameOf(c blocks.Choice) string {
	if c.Material.Name == "" {
		return fmt.Sprint("material ", c.ID)
	}
	return fmt.Sprintf("%.40q", c.Material.Name)
}

func (x *Export) loseNamed(sentence string, names []string) {
	if len(names) > 0 {
		x.lose("%s: %s.", sentence, words.FirstFew(names))
	}
}

// renumbering returns what writes rows of indices into states. Only those that a block has join the file's palette, and air.
func (x *Export) renumbering(states []string, file *sponge.File, w *sponge.Writer) func(row []uint16) error {
	numbers := make([]uint16, len(states))
	file.Palette = []string{blocks.Air}
	return func(row []uint16) error {
		for i, index := range row {
			if index == 0 {
				continue
			}
			if numbers[index] == 0 {
				numbers[index], file.Palette = uint16(len(file.Palette)), append(file.Palette, states[index])
			}
			row[i] = numbers[index]
			x.Blocks++
		}
		return w.Add(row)
	}
}

// blockEntities returns those whose block is still where it was, and names the rest.
func (x *Export) blockEntities(kept origin, o ExportOptions, f frame, blockAt func(world.Pos) string) (written []schematic.BlockEntity) {
	lost, taken := map[string]int{}, map[world.Pos]bool{}
	for _, e := range slices.Backward(kept.BlockEntities) { // a later import lies over an earlier one
		region, within := o.Voxels.Region, o.Voxels.Within
		if taken[e.At] || !region.Empty() && !region.Contains(e.At) || within != nil && within.Covers(world.Cube(e.At, 1)) == world.None {
			continue
		}
		fields, err := e.fields()
		if block := blocks.IDOf(blockAt(e.At)); err != nil || o.Scale != 1 || block != e.Block && block != blocks.Renamed(e.Block, 0, x.Version) {
			lost[e.ID]++
			continue
		}
		taken[e.At], written = true, append(written, schematic.BlockEntity{At: f.toGame(e.At), ID: e.ID, Data: fields})
	}
	if len(lost) > 0 {
		x.lose("What these block entities hold is left out, as their blocks have been moved, replaced or scaled: %s.", counted(lost))
	}
	slices.Reverse(written)
	return written
}

// gameHeight is that of the overworld since 1.18, in blocks.
const gameHeight = 384

func (x *Export) listLosses(o ExportOptions, kept origin, palette []string) {
	x.Losses = slices.Concat(x.Losses, kept.neverKept(), o.Table.Doubts(x.materials()))
	var dropped, vanished []string
	unknown, written := map[string]bool{}, map[string]bool{}
	for _, state := range palette {
		written[state] = true
	}
	for _, c := range x.Choices {
		s, _ := blocks.Parse(c.Block)
		fromFile := s.Title() == c.Material.Name && format.DataVersion(c.Material) != 0
		switch {
		case s.IsAir():
			dropped = append(dropped, nameOf(c))
		case !written[c.Block]:
			vanished = append(vanished, nameOf(c))
		case !fromFile && !blocks.RuleOf(s).Known:
			unknown[fmt.Sprintf("%.60q", blocks.Short(s.ID()))] = true
		}
	}
	x.loseNamed("These materials become air, as was chosen", dropped)
	x.loseNamed("Karst does not know these blocks, and WorldEdit pastes air for any that the game lacks", slices.Sorted(maps.Keys(unknown)))
	if o.Scale < 1 {
		x.lose("A block stands for %.3g voxels each way, so finer detail is lost.", 1/o.Scale)
		x.loseNamed("These materials fill too little of any block to be kept", vanished)
	}
	if x.Size[2] > gameHeight {
		x.lose("It is %d blocks high, and the game's overworld has room for %d. A smaller scale would fit.", x.Size[2], gameHeight)
	}
}
