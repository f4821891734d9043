// Package schematic is what the formats of schematics have in common. Places are the game's: X east, Y up and Z south.
package schematic

import (
	"fmt"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// The limits, which docs/minecraft.md states. Each side counts as the next multiple of 8, since memory goes by bricks.
const (
	MaxBlocks = 1 << 29
	MaxArea   = 1 << 24 // of the ground
	MaxSide   = 1<<16 - 1
	MaxStates = 1<<16 - 1
)

// A Schematic is a file whose blocks are yet to be read.
type Schematic struct {
	DataVersion int32 // the game's number for its release; 0 if the file has none
	Regions     []Region
	// Offset leads from where the player stood to the place 0,0,0, and Origin is where in their world that was.
	Offset, Origin world.Pos
	Entities       map[string]int // how many of each type
	Biomes         bool
	Ticks          int // updates that were pending
}

// A Region is a box of blocks.
type Region struct {
	Name          string
	Box           world.Box
	Palette       map[uint32]string // block states
	BlockEntities []BlockEntity
	// Rows returns a function that gives each row's indices in turn. A row runs along X, and rows go by Z and then by Y.
	Rows func() func(row []uint32) error
}

// A BlockEntity is what a chest or a sign holds beside its state.
type BlockEntity struct {
	At   world.Pos
	ID   string // may be empty
	Data tags.Fields
}

// Volume returns how many blocks a size counts as, or why it is past the limits.
func Volume(size [3]int64) (int64, error) {
	whole := func(side int64) int64 { return (side + world.BrickSize - 1) &^ (world.BrickSize - 1) }
	if max(size[0], size[1], size[2]) <= MaxSide {
		if area := whole(size[0]) * whole(size[2]); area <= MaxArea && area*whole(size[1]) <= MaxBlocks {
			return area * whole(size[1]), nil
		}
	}
	return 0, format.OverLimit("it is %d × %d blocks and %d high, and the limit is %s blocks, on as much ground as 4,096 × 4,096, with no side over %s",
		size[0], size[2], size[1], words.Grouped(MaxBlocks), words.Grouped(MaxSide))
}

// CheckPalette refuses one of more states than a world has materials.
func CheckPalette(states int) error {
	if states > MaxStates {
		return format.OverLimit("it has %s block states, and the limit is %s", words.Grouped(int64(states)), words.Grouped(MaxStates))
	}
	return nil
}

// Damaged returns the error of a file that contradicts its format.
func Damaged(reason string, args ...any) error { return fmt.Errorf("damaged: "+reason, args...) }

// CountEntity notes one, whose type is under one of the keys.
func (s *Schematic) CountEntity(fields tags.Fields) {
	if s.Entities == nil {
		s.Entities = map[string]int{}
	}
	s.Entities[TakeID(fields)]++
}

// TakeID removes the type of an entity or a block entity from its fields, however the key is spelt, and returns it.
func TakeID(fields tags.Fields) (id string) {
	for _, key := range []string{"id", "Id"} {
		if text, ok := tags.Take[string](fields, key); ok {
			id = text
		}
	}
	return id
}
