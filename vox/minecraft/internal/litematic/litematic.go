// Package litematic reads the schematics of the Litematica mod.
package litematic

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/Tnze/go-mc/nbt"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// The limits, which docs/minecraft.md states.
const (
	maxRegions = 1 << 10
	maxReach   = 1 << 25 // blocks from the origin, which is beyond the game's border
)

type root struct {
	MinecraftDataVersion int32
	Regions              map[string]*region
}

type vector struct{ X, Y, Z int32 }

type region struct {
	// Position is one corner, and Size leads from there to the other, so it may be negative. Blocks are stored from the lowest corner.
	Position, Size                       vector
	BlockStatePalette                    []nbt.RawMessage
	BlockStates                          tags.Array
	TileEntities, Entities               []nbt.RawMessage
	PendingBlockTicks, PendingFluidTicks []nbt.RawMessage
}

// Read returns a file's schematic, with its regions in the order of their names. The place 0,0,0 is its origin.
func Read(f *tags.File) (*schematic.Schematic, error) {
	r, err := tags.Unmarshal[root](f)
	if err != nil {
		return nil, err
	}
	if len(r.Regions) > maxRegions {
		return nil, format.OverLimit("it has %d regions, and the limit is %s", len(r.Regions), words.Grouped(maxRegions))
	}
	s, blocks := &schematic.Schematic{DataVersion: r.MinecraftDataVersion}, int64(0)
	for _, name := range slices.Sorted(maps.Keys(r.Regions)) {
		given := r.Regions[name]
		made, volume, err := given.read(f)
		if err != nil {
			return nil, fmt.Errorf("region %.40q: %w", name, err)
		}
		if blocks += volume; blocks > schematic.MaxBlocks {
			return nil, format.OverLimit("its regions have over %s blocks in all", words.Grouped(schematic.MaxBlocks))
		}
		if made.Name = name; volume > 0 {
			s.Regions = append(s.Regions, made)
		}
		s.Ticks += len(given.PendingBlockTicks) + len(given.PendingFluidTicks)
		for _, raw := range given.Entities {
			s.CountEntity(tags.FieldsOf(raw))
		}
	}
	return s, nil
}

func (given *region) read(f *tags.File) (r schematic.Region, volume int64, err error) {
	size, from := [3]int64{int64(given.Size.X), int64(given.Size.Y), int64(given.Size.Z)}, world.Pos{given.Position.X, given.Position.Y, given.Position.Z}
	for axis, side := range size {
		if from[axis] < -maxReach || from[axis] > maxReach {
			return r, 0, format.OverLimit("it lies over %s blocks from the origin", words.Grouped(maxReach))
		}
		if side < 0 {
			size[axis], from[axis] = -side, from[axis]+int32(side)+1
		}
		r.Box.Min[axis], r.Box.Max[axis] = from[axis], from[axis]+int32(size[axis])
	}
	if volume, err = schematic.Volume(size); volume == 0 {
		return r, 0, err
	}
	if r.Palette, err = paletteOf(given.BlockStatePalette); err != nil {
		return r, 0, err
	}
	width := max(2, bits.Len(uint(max(len(r.Palette), 1)-1)))
	// The mod itself leaves no spare word, but some converters leave one.
	need := (size[0]*size[1]*size[2]*int64(width) + 63) / 64
	if _, bytes := f.Open(given.BlockStates); bytes/8 < need || bytes/8 > need+1 {
		return r, 0, schematic.Damaged("%d × %d × %d blocks in %d states take %d words, and it has %d", size[0], size[1], size[2], len(r.Palette), need, bytes/8)
	}
	for _, raw := range given.TileEntities {
		fields := tags.FieldsOf(raw)
		var at world.Pos
		for axis, key := range []string{"x", "y", "z"} {
			at[axis], _ = tags.Take[int32](fields, key)
		}
		if first, wrapped := fields["TileNBT"]; wrapped { // as in version 1
			fields = tags.FieldsOf(first)
		}
		r.BlockEntities = append(r.BlockEntities, schematic.BlockEntity{At: from.Add(at), ID: schematic.TakeID(fields), Data: fields})
	}
	r.Rows = func() func([]uint32) error {
		in, _ := f.Open(given.BlockStates)
		return (&unpacker{in: in, width: width}).row
	}
	return r, volume, nil
}

func paletteOf(entries []nbt.RawMessage) (map[uint32]string, error) {
	if err := schematic.CheckPalette(len(entries)); err != nil {
		return nil, err
	}
	palette := map[uint32]string{}
	for index, raw := range entries {
		var entry struct {
			Name       string
			Properties map[string]string
		}
		if err := raw.Unmarshal(&entry); err != nil {
			return nil, schematic.Damaged("entry %d of its palette is no block state: %w", index, err)
		}
		var properties []string
		for _, key := range slices.Sorted(maps.Keys(entry.Properties)) {
			properties = append(properties, key+"="+entry.Properties[key])
		}
		if properties != nil {
			entry.Name += "[" + strings.Join(properties, ",") + "]"
		}
		palette[uint32(index)] = entry.Name
	}
	return palette, nil
}

// An unpacker reads numbers of one width from 64-bit words, lowest bit first. A number may begin in one word and end in the next.
type unpacker struct {
	in          io.Reader
	width, left int // bits of a number, and those of word that are unread
	word        uint64
	next        [8]byte
}

func (u *unpacker) row(row []uint32) error {
	mask := uint64(1)<<u.width - 1
	for i := range row {
		if u.left >= u.width {
			row[i], u.word, u.left = uint32(u.word&mask), u.word>>u.width, u.left-u.width
			continue
		}
		if _, err := io.ReadFull(u.in, u.next[:]); err != nil {
			return err
		}
		next := binary.BigEndian.Uint64(u.next[:])
		row[i], u.word, u.left = uint32((u.word|next<<u.left)&mask), next>>(u.width-u.left), 64-(u.width-u.left)
	}
	return nil
}
