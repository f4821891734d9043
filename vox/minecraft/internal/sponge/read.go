// Package sponge reads versions 1 to 3 of the Sponge schematic, the .schem, and writes versions 2 and 3.
package sponge

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/Tnze/go-mc/nbt"

	"karst/vox/internal/format"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// firstDataVersion is that of Minecraft 1.13.2, which WorldEdit takes for version 1 as it has none.
const firstDataVersion = 1631

type root struct {
	Version, DataVersion  int32
	Width, Height, Length int32 // shorts, which are unsigned
	Offset                []int32
	Metadata              struct {
		WEOffsetX, WEOffsetY, WEOffsetZ int32
		WorldEdit                       struct{ Origin []int32 }
		KarstCorner                     []int32
	}
	Entities []nbt.RawMessage

	// Before version 3.
	Palette                     map[string]int32
	BlockData, BiomeData        tags.Array
	BlockEntities, TileEntities []nbt.RawMessage

	// From version 3.
	Blocks, Biomes container
	Schematic      *root
}

type container struct {
	Palette       map[string]int32
	Data          tags.Array
	BlockEntities []nbt.RawMessage
}

func posOf(numbers []int32) (p world.Pos) {
	if len(numbers) == len(p) {
		p = world.Pos(numbers)
	}
	return p
}

// Read returns a file's schematic and, if Karst wrote it, where its lowest corner was in Karst's world.
func Read(f *tags.File) (s *schematic.Schematic, corner world.Pos, err error) {
	r, err := tags.Unmarshal[root](f)
	if err != nil {
		return nil, corner, err
	}
	if r.Schematic != nil {
		r = *r.Schematic
	}
	s = &schematic.Schematic{DataVersion: r.DataVersion, Biomes: r.BiomeData != 0 || r.Biomes.Data != 0}
	blocks := r.Blocks
	switch r.Version {
	case 1, 2:
		blocks = container{r.Palette, r.BlockData, append(r.BlockEntities, r.TileEntities...)}
		s.DataVersion = cmp.Or(r.DataVersion, firstDataVersion)
		s.Offset = world.Pos{r.Metadata.WEOffsetX, r.Metadata.WEOffsetY, r.Metadata.WEOffsetZ}
		s.Origin = posOf(r.Offset).Sub(s.Offset)
	case 3:
		s.Offset, s.Origin = posOf(r.Offset), posOf(r.Metadata.WorldEdit.Origin)
	default:
		return nil, corner, &format.UnsupportedError{Reason: fmt.Sprintf("it is version %d of the Sponge schematic, and Karst reads 1 to 3", r.Version)}
	}
	for _, raw := range r.Entities {
		s.CountEntity(tags.FieldsOf(raw))
	}
	if r.Version == 3 && blocks.Data == 0 && blocks.Palette == nil { // it may be of entities or biomes alone
		return s, corner, nil
	}
	region, err := regionOf(f, blocks, r.Version, r.Width, r.Height, r.Length)
	s.Regions = []schematic.Region{region}
	return s, posOf(r.Metadata.KarstCorner), err
}

func regionOf(f *tags.File, blocks container, version int32, sides ...int32) (r schematic.Region, err error) {
	var size [3]int64
	for axis, side := range sides {
		if size[axis] = int64(side); side < 0 {
			size[axis] = int64(uint16(side))
		}
		r.Box.Max[axis] = int32(size[axis])
	}
	_, err = schematic.Volume(size)
	if err = cmp.Or(err, schematic.CheckPalette(len(blocks.Palette))); err != nil {
		return r, err
	}
	count := size[0] * size[1] * size[2]
	if _, bytes := f.Open(blocks.Data); bytes < count || bytes > count*binary.MaxVarintLen32 {
		return r, schematic.Damaged("it is %d × %d × %d blocks, and has %d bytes of them", size[0], size[1], size[2], bytes)
	}
	r.Palette = map[uint32]string{}
	for state, index := range blocks.Palette {
		if other, taken := r.Palette[uint32(index)]; taken {
			return r, schematic.Damaged("its palette gives the number %d to both %.60q and %.60q", index, min(state, other), max(state, other))
		}
		r.Palette[uint32(index)] = state
	}
	for _, raw := range blocks.BlockEntities {
		fields := tags.FieldsOf(raw)
		at, _ := tags.Take[[]int32](fields, "Pos")
		if len(at) != len(world.Pos{}) {
			return r, schematic.Damaged("a block entity has no place")
		}
		e := schematic.BlockEntity{At: posOf(at), ID: schematic.TakeID(fields), Data: fields}
		if version == 3 {
			e.Data = tags.FieldsOf(fields["Data"])
			e.ID = cmp.Or(e.ID, schematic.TakeID(e.Data))
		}
		r.BlockEntities = append(r.BlockEntities, e)
	}
	r.Rows = func() func([]uint32) error { return rows(f, blocks.Data, count) }
	return r, nil
}

func rows(f *tags.File, data tags.Array, left int64) func([]uint32) error {
	in, _ := f.Open(data)
	return func(row []uint32) error {
		for i := 0; i < len(row); {
			// Most indices are one byte, and those are taken straight from the buffer.
			ahead, _ := in.Peek(min(len(row)-i, in.Buffered()))
			short := 0
			for ; short < len(ahead) && ahead[short] < 0x80; short++ {
				row[i+short] = uint32(ahead[short])
			}
			_, _ = in.Discard(short) // they are buffered
			if i += short; i == len(row) {
				break
			}
			index, err := binary.ReadUvarint(in)
			if err != nil || index > math.MaxUint32 {
				return schematic.Damaged("it has fewer blocks than its size says, or one that is no number")
			}
			row[i], i = uint32(index), i+1
		}
		if left -= int64(len(row)); left == 0 {
			if more, _ := in.Peek(1); len(more) > 0 {
				return schematic.Damaged("it has more blocks than its size says")
			}
		}
		return nil
	}
}
