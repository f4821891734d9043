// Package minecraft opens .schem and .litematic files, a block to a voxel, and exports voxels as a .schem.
//
// The game's X east, Y up and Z south become Karst's X, Z and -Y, which is a turn and no mirror.
package minecraft

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/parallel"
	"karst/internal/regularfile"
	"karst/render/look"
	"karst/scene"
	"karst/vox"
	"karst/vox/internal/format"
	"karst/vox/minecraft/blocks"
	"karst/vox/minecraft/internal/assets"
	"karst/vox/minecraft/internal/litematic"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/sponge"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// Options configures reading. The zero value works.
type Options struct {
	// Assets are the user's game files and resource packs, each over those before it. With none, blocks look as Karst's rules have them.
	Assets   []string
	Progress func(done float64)
}

func open(path string) (*os.File, error) {
	if _, err := regularfile.Stat(path); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Open reads a schematic of either format, whatever its name. Its errors name the file.
func Open(ctx context.Context, path string, o Options) (*vox.File, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	file, err := Decode(ctx, f, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// CheckAssets says why a path is not one that [Options.Assets] takes, if it is not.
func CheckAssets(path string) error {
	a, err := assets.Open([]string{path})
	if err == nil {
		a.Close()
	}
	return err
}

// Decode reads a whole schematic or none of it. Each region is a layer, and one with no name of its own takes the given one.
func Decode(ctx context.Context, r io.Reader, name string, o Options) (*vox.File, error) {
	s, corner, err := parse(ctx, r)
	if err != nil {
		return nil, err
	}
	var box world.Box
	var rows int64
	for _, region := range s.Regions {
		box, rows = box.Union(region.Box), rows+int64(region.Box.Size()[1])
	}
	frame := newFrame(box, corner)
	table, w, meter := newPalette(), world.New(), parallel.NewMeter(o.Progress, rows)
	kept := origin{Opened: true, Box: frame.box(), Anchor: frame.toKarst(world.Pos{}.Sub(s.Offset)), Origin: s.Origin, Entities: s.Entities, Biomes: s.Biomes}
	for _, region := range s.Regions {
		sculpt, err := voxelsOf(ctx, region, frame, table, meter)
		if err != nil {
			return nil, err
		}
		w = w.Push(world.Layer{Name: cmp.Or(format.CleanName(region.Name), name), Sculpt: sculpt})
		kept.keep(region, frame, sculpt, table)
	}
	if len(w.Layers) == 0 {
		w = w.Push(world.Layer{Name: name})
	}
	var notes []string
	if w.Materials, notes, err = table.materials(ctx, s.DataVersion, o.Assets); err != nil {
		return nil, err
	}
	w.VoxelMetres = 1
	meter.Finish()
	return &vox.File{World: w, Settings: settingsOf(w.Materials, kept), Frames: 1, Warnings: slices.Concat(notes, notesOf(s, kept)), Arrive: kept.arrive}, nil
}

func parse(ctx context.Context, r io.Reader) (s *schematic.Schematic, corner world.Pos, err error) {
	file, err := tags.Read(ctx, r)
	if err != nil {
		return nil, corner, err
	}
	switch has, err := tags.Unmarshal[signs](file); {
	case err != nil:
		return nil, corner, err
	case bool(has.Regions):
		s, err = litematic.Read(file)
		return s, corner, err
	case bool((has.Version || has.Schematic) && !has.Materials):
		return sponge.Read(file)
	default:
		return nil, corner, has.unread()
	}
}

// player is the body of the game's, in blocks. It steps up a whole one, since stairs and slabs are whole voxels.
var player = scene.Body{
	Height: 2, Width: 1, Step: 1, Jump: 1, Wade: 1, Swim: true,
	WalkSpeed: 4.3, RunSpeed: 5.6, CrouchSpeed: 1.3, WadeSpeed: 2, SwimSpeed: 2, ClimbSpeed: 2.4,
}

func settingsOf(table world.Materials, kept origin) *scene.Settings {
	s := scene.New(nil).Settings
	s.Look, s.Playtest.Body, s.Foreign = look.Studio(), player, kept.addTo(s.Foreign)
	s.Look.Surface.WaterClarity = 1 // m: most ponds are one block deep, and are blue all the same
	// The states of a block sit side by side in the palette.
	for id := 1; id < len(table); id++ {
		s.Palette.Order = append(s.Palette.Order, world.MaterialID(id))
	}
	slices.SortFunc(s.Palette.Order, func(a, b world.MaterialID) int { return cmp.Compare(table[a].Block, table[b].Block) })
	return s
}

func notesOf(s *schematic.Schematic, kept origin) []string {
	notes := kept.neverKept()
	if s.Ticks > 0 {
		notes = append(notes, "Block and fluid updates that were pending are left out.")
	}
	if s.DataVersion < blocks.Version113 && len(s.Regions) > 0 {
		notes = append(notes, "It is from before Minecraft 1.13, or does not say. Blocks had other names then, which give rougher colours and which WorldEdit may not know.")
	}
	return notes
}
