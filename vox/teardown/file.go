package teardown

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"karst/internal/parallel"
	"karst/vox/internal/format"
	"karst/world"
)

// A file is one .vox: some models, and the palette that they share.
type file struct {
	path    string // within the map's folder, with slashes
	models  []*model
	voxels  int64
	palette format.Palette
	indexOf map[world.MaterialID]uint8
	taken   [len(world.SubstanceNames)]int // swatches
}

func voxPath(number int) string { return fmt.Sprintf("vox/karst%d.vox", number+1) }

func newFile(number int) *file {
	f := &file{path: voxPath(number), indexOf: map[world.MaterialID]uint8{}}
	for index := range f.palette {
		f.palette[index] = world.Plain("", 75, 75, 75)
		f.palette[index].Substance = world.SubstanceAt(index)
	}
	return f
}

func (f *file) hasRoom(needs map[world.Substance][]world.MaterialID) bool {
	for s, ids := range needs {
		_, room := s.Swatches()
		for _, id := range ids {
			if f.indexOf[id] == 0 {
				room--
			}
		}
		if room < f.taken[s] {
			return false
		}
	}
	return true
}

func (f *file) add(m *model, needs map[world.Substance][]world.MaterialID, table world.Materials) {
	f.models, f.voxels = append(f.models, m), f.voxels+m.voxels
	for s, ids := range needs {
		first, _ := s.Swatches()
		for _, id := range ids {
			if f.indexOf[id] != 0 {
				continue
			}
			plain := format.Standard(table.At(id)) // with none of Karst's own keys
			plain.Name, plain.Foreign, plain.Block, plain.Traits, plain.Substance = "", "", "", 0, s
			plain.Sound = world.Sound{}
			f.palette[first+f.taken[s]], f.indexOf[id] = plain, uint8(first+f.taken[s])
			f.taken[s]++
		}
	}
}

// tail places each model as it is in the world, for MagicaVoxel. The game ignores that.
func (f *file) tail() []byte {
	group := &format.Content{}
	for i, m := range f.models {
		place, centre := format.Identity, m.box.Min.Add(m.box.Size().Shr(1))
		place.Move = [3]int64{int64(centre[0]), int64(centre[1]), int64(centre[2])}
		group.Children = append(group.Children, &format.Node{
			Attributes: format.Attributes{format.NameKey: m.name}, Poses: format.Still(place), Content: &format.Content{Models: []format.ModelKey{{Model: i}}},
		})
	}
	root := &format.Node{Layer: format.NoLayer, Poses: format.Still(format.Identity), Content: group}
	return format.Tail(root, &format.Extras{Materials: f.palette, Layers: map[int32]format.Attributes{0: nil}, Notes: format.GameNotes()})
}

func (f *file) bytes() int64 {
	return format.HeadBytes + int64(len(f.models))*format.ModelHeadBytes + 4*f.voxels + int64(len(f.tail()))
}

func (f *file) write(ctx context.Context, to io.Writer, meter *parallel.Meter) error {
	out := bufio.NewWriter(to) // which keeps its first error for Flush
	_, _ = out.Write(format.Head(format.UsualVersion, f.bytes()))
	var voxels []byte
	for _, m := range f.models {
		if err := ctx.Err(); err != nil {
			return err
		}
		indexOf := make([]uint8, len(m.as))
		for id := range m.counts {
			indexOf[id] = f.indexOf[m.as[id]]
		}
		voxels = append(voxels[:0], format.ModelHead(m.box.Size(), m.voxels)...)
		for p, id := range m.each {
			p = p.Sub(m.box.Min)
			voxels = append(voxels, byte(p[0]), byte(p[1]), byte(p[2]), indexOf[id])
		}
		_, _ = out.Write(voxels)
		meter.Add(m.voxels)
	}
	_, _ = out.Write(f.tail())
	return out.Flush()
}
