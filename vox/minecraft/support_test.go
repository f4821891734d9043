package minecraft

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"

	"karst/scene"
	"karst/vox"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type compound = map[string]any

func zipped(data []byte) []byte {
	var b bytes.Buffer
	w := must(gzip.NewWriterLevel(&b, gzip.BestSpeed))
	must(w.Write(data))
	must(0, w.Close())
	return b.Bytes()
}

func plain(root compound) []byte { return must(nbt.Marshal(root)) }

// A build is blocks in the game's axes, as the specifications order them. These writers share no code with the package's.
type build struct {
	size   world.Pos
	states []string
}

func buildOf(size world.Pos, at func(world.Pos) string) build {
	b := build{size: size}
	for y := range size[1] {
		for z := range size[2] {
			for x := range size[0] {
				b.states = append(b.states, at(world.Pos{x, y, z}))
			}
		}
	}
	return b
}

func rowOf(states ...string) build { return build{world.Pos{int32(len(states)), 1, 1}, states} }

func (b build) at(p world.Pos) string { return b.states[p[0]+b.size[0]*(p[2]+b.size[2]*p[1])] }

func (b build) indexed() (palette []string, indices []int) {
	places := map[string]int{}
	for _, s := range b.states {
		if _, met := places[s]; !met {
			places[s], palette = len(palette), append(palette, s)
		}
		indices = append(indices, places[s])
	}
	return palette, indices
}

func (b build) schem(version int32, entities ...compound) compound {
	states, indices := b.indexed()
	palette, data := compound{}, []byte{}
	for i, s := range states {
		palette[s] = int32(i)
	}
	for _, i := range indices {
		data = binary.AppendUvarint(data, uint64(i))
	}
	root := compound{"Version": version, "DataVersion": int32(2586), "Width": int16(b.size[0]), "Height": int16(b.size[1]), "Length": int16(b.size[2])}
	if version == 3 {
		root["Blocks"] = compound{"Palette": palette, "Data": data, "BlockEntities": entities}
		return compound{"Schematic": root}
	}
	root["Palette"], root["BlockData"], root["BlockEntities"] = palette, data, entities
	return root
}

// region is the build as a litematic's, with its lowest corner at low, selected backwards along some axes.
func (b build) region(low world.Pos, backwards [3]bool, entities ...compound) compound {
	states, indices := b.indexed()
	var palette []compound
	for _, text := range states {
		s := must(blocks.Parse(text))
		palette = append(palette, compound{"Name": s.ID(), "Properties": s.Properties})
	}
	width := 2
	for 1<<width < len(states) {
		width++
	}
	words := make([]int64, (len(indices)*width+63)/64)
	for bit := range len(indices) * width {
		words[bit/64] |= int64(indices[bit/width]>>(bit%width)&1) << (bit % 64)
	}
	position, size := compound{}, compound{}
	for axis, key := range []string{"x", "y", "z"} {
		if position[key], size[key] = low[axis], b.size[axis]; backwards[axis] {
			position[key], size[key] = low[axis]+b.size[axis]-1, -b.size[axis]
		}
	}
	return compound{"Position": position, "Size": size, "BlockStatePalette": palette, "BlockStates": words, "TileEntities": entities}
}

func litematicOf(regions compound) compound {
	return compound{"Version": int32(6), "MinecraftDataVersion": int32(3700), "Regions": regions}
}

func decode(data []byte, assets ...string) (*vox.File, error) {
	return Decode(context.Background(), bytes.NewReader(data), "test", Options{Assets: assets})
}

func opened(root compound) *scene.Document {
	return must(must(decode(zipped(plain(root)))).Document(context.Background()))
}

func export(d *scene.Document, o ExportOptions) *Export {
	return must(Plan(context.Background(), d, world.NewStore(world.StoreOptions{}), o))
}

// written is a version 2 file as the library alone reads it.
type written struct {
	DataVersion           int32
	Width, Height, Length int16
	Offset                []int32
	Metadata              compound
	Palette               map[string]int32
	PaletteMax            int32
	BlockData             []byte
	BlockEntities         []compound
}

func readBack(x *Export) (w written, b build) {
	must(nbt.NewDecoder(must(gzip.NewReader(bytes.NewReader(x.Data)))).Decode(&w))
	states := make([]string, w.PaletteMax)
	for s, i := range w.Palette {
		states[i] = s
	}
	b.size = world.Pos{int32(w.Width), int32(w.Height), int32(w.Length)}
	for data := bytes.NewReader(w.BlockData); data.Len() > 0; {
		b.states = append(b.states, states[must(binary.ReadUvarint(data))])
	}
	return w, b
}

func says(t *testing.T, sentences []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(sentences, "\n"), part) {
			t.Errorf("%q does not say %q", sentences, part)
		}
	}
}

const (
	air   = blocks.Air
	stone = "minecraft:stone"
	chest = "minecraft:chest[facing=north,type=single,waterlogged=false]"
)
