package sponge

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"

	"karst/vox/internal/format"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// A File is what [Writer.Finish] writes beside the blocks.
type File struct {
	Version, DataVersion int32
	Size                 world.Pos
	Offset, Origin       world.Pos // as those of a [schematic.Schematic]
	Corner               world.Pos // as [Read] returns it
	Palette              []string
	BlockEntities        []schematic.BlockEntity
}

// A Writer takes blocks in the order of the file, and holds them compressed, since their length in bytes must come first.
type Writer struct {
	packed bytes.Buffer
	packer *s2.Writer
	bytes  int64
	buffer []byte
}

// NewWriter returns one with no blocks.
func NewWriter() *Writer {
	w := new(Writer)
	w.packer = tags.NewPacker(&w.packed)
	return w
}

// Add appends blocks, which are indices into the palette.
func (w *Writer) Add(blocks []uint16) error {
	w.buffer = w.buffer[:0]
	for _, index := range blocks {
		w.buffer = binary.AppendUvarint(w.buffer, uint64(index))
	}
	if w.bytes += int64(len(w.buffer)); w.bytes > tags.MaxArrayBytes {
		return format.OverLimit("its blocks take over %d MB; choose a smaller region or scale", tags.MaxArrayBytes>>20)
	}
	_, err := w.packer.Write(w.buffer)
	return err
}

// Finish writes the whole file.
func (w *Writer) Finish(to io.Writer, f File) error {
	if err := w.packer.Close(); err != nil {
		return err
	}
	palette, data := tags.Compound[int32]{}, tags.Packed{Bytes: w.bytes, Data: w.packed.Bytes()}
	for index, state := range f.Palette {
		palette[state] = int32(index)
	}
	metadata := tags.Fields{"KarstCorner": tags.Raw(f.Corner[:])}
	all := tags.Compound[nbt.Marshaler]{
		"Version": tags.Raw(f.Version), "DataVersion": tags.Raw(f.DataVersion), "Metadata": metadata,
		"Width": tags.Raw(int16(f.Size[0])), "Height": tags.Raw(int16(f.Size[1])), "Length": tags.Raw(int16(f.Size[2])),
	}
	root, name := all, "Schematic"
	if f.Version == 3 {
		all["Offset"], metadata["WorldEdit"] = tags.Raw(f.Offset[:]), tags.Raw(tags.Fields{"Origin": tags.Raw(f.Origin[:])})
		all["Blocks"] = tags.Compound[nbt.Marshaler]{"Palette": palette, "Data": data, "BlockEntities": f.blockEntities()}
		root, name = tags.Compound[nbt.Marshaler]{name: all}, ""
	} else {
		lowest := f.Origin.Add(f.Offset)
		for axis, key := range []string{"WEOffsetX", "WEOffsetY", "WEOffsetZ"} {
			metadata[key] = tags.Raw(f.Offset[axis])
		}
		all["Offset"], all["PaletteMax"] = tags.Raw(lowest[:]), tags.Raw(int32(len(palette)))
		all["Palette"], all["BlockData"], all["BlockEntities"] = palette, data, f.blockEntities()
	}
	zipped := gzip.NewWriter(to)
	if err := nbt.NewEncoder(zipped).Encode(root, name); err != nil {
		return err
	}
	return zipped.Close()
}

func (f File) blockEntities() (list tags.List) {
	for _, e := range f.BlockEntities {
		fields := tags.Fields{}
		if f.Version == 3 {
			fields["Data"] = tags.Raw(e.Data)
		} else {
			maps.Copy(fields, e.Data)
		}
		fields["Id"], fields["Pos"] = tags.Raw(e.ID), tags.Raw(e.At[:])
		list = append(list, fields)
	}
	return list
}
