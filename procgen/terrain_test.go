package procgen

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/image/tiff"

	"karst/world"
)

func asTIFF(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }

func heightmap(t testing.TB, encode func(io.Writer, image.Image) error, m image.Image) map[string]world.File {
	var data bytes.Buffer
	if err := encode(&data, m); err != nil {
		t.Fatal(err)
	}
	return map[string]world.File{heightmapInput: {Source: "map", Data: data.String()}}
}

// slope rises along X by a step that 8 bits cannot hold, and falls down the picture.
func slope[T interface {
	image.Image
	Set(x, y int, c color.Color)
}](m T) T {
	for i := range 33 * 17 {
		m.Set(i%33, i/33, color.Gray16{uint16(40_000 + i%33*100 - i/33*300)})
	}
	return m
}

var slopeSize = image.Rect(0, 0, 33, 17)

func TestTheLandFollowsAHeightmap(t *testing.T) {
	for name, c := range map[string]struct {
		files     map[string]world.File
		tolerance float64 // voxels
	}{
		"16-bit PNG":  {heightmap(t, png.Encode, slope(image.NewGray16(slopeSize))), 1},
		"16-bit TIFF": {heightmap(t, asTIFF, slope(image.NewGray16(slopeSize))), 1},
		"8-bit PNG":   {heightmap(t, png.Encode, slope(image.NewGray(slopeSize))), 13},
		"colour PNG":  {heightmap(t, png.Encode, slope(image.NewNRGBA64(slopeSize))), 1},
	} {
		template, err := NewTemplate("terrain", 1, Choices{Files: c.files, Set: []string{"map_scale=8", "map_height=3000", "snow_line=0", "caves=0"}})
		if err != nil {
			t.Fatal(err)
		}
		view := world.NewView(template.World)
		for x := -125.0; x < 125; x += 13 {
			for y := -61.0; y < 61; y += 11 {
				hit, _ := view.Cast(world.NewRay([3]float64{x + 0.5, y + 0.5, 2500}, [3]float64{0, 0, -1}), 3000)
				want := (40_000 + (x/8+16)*100 - (8-y/8)*300) * 3000 / 65535
				if got := float64(hit.Cell[2] + 1); got < want-c.tolerance || got > want+c.tolerance || !template.World.Home.Contains(hit.Cell) {
					t.Fatalf("%s: the land at %v, %v is at %v, want %.1f, within %v", name, x, y, got, want, template.World.Home)
				}
			}
		}
	}
}

func TestBadHeightmapsAreExplained(t *testing.T) {
	whole := heightmap(t, png.Encode, slope(image.NewGray16(slopeSize)))[heightmapInput].Data
	sized := func(w, h int) string {
		return heightmap(t, png.Encode, image.NewGray(image.Rect(0, 0, w, h)))[heightmapInput].Data
	}
	for want, data := range map[string]string{
		"must be a PNG or a TIFF":  "\xff\xd8\xff",
		"cannot be read as a PNG":  whole[:len(whole)-30],
		"cannot be read as a TIFF": "II*\x00",
		"it is 4098 x 2 pixels":    sized(4098, 2),
		"must be from 2 to 4097":   sized(1, 9),
	} {
		_, err := NewTemplate("terrain", 1, Choices{Files: map[string]world.File{heightmapInput: {Source: "alps.png", Data: data}}})
		if bad := new(FileError); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "alps.png") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryTerrainParameterActsWhereItSays(t *testing.T) {
	var keys []world.ChunkKey
	for p := range (world.Box{Min: world.Pos{-1, -1, -1}, Max: world.Pos{3, 1, 1}}).Positions {
		keys = append(keys, world.ChunkKey{Level: 3, Pos: p})
	}
	cameras := mustTemplate(t, "terrain", 1).Cameras
	grotto := world.NewRay(cameras[len(cameras)-1].Eye, [3]float64{1}).Cell
	keys = append(keys, world.ChunkKey{Level: 6, Pos: world.Pos{1, 1, 0}}, world.ChunkAt(grotto, 0))
	for _, files := range []map[string]world.File{nil, heightmap(t, png.Encode, slope(image.NewGray16(slopeSize)))} {
		spec := defaultSpec(t, "terrain", 1)
		spec.Files, spec.Params = files, nil
		usual := digest(mustNew(t, spec), keys, 2)
		for _, p := range terrainV1.Params {
			spec.Params = map[string]float64{p.Key: p.Min}
			if acts := digest(mustNew(t, spec), keys, 2) != usual; acts != Acts(p, files) && (files == nil || p.Key != "caves") {
				t.Errorf("with %d files, %s acts: %v", len(files), p.Key, acts)
			}
		}
	}
}

func TestAPresetGivesWayToParameters(t *testing.T) {
	template, err := NewTemplate("terrain", 1, Choices{Preset: "downs", Set: []string{"forest=3"}})
	if err != nil {
		t.Fatal(err)
	}
	if p := template.World.Layers[0].Generator.Spec().Params; p["forest"] != 3 || p["cliff_height"] != 0 || p["caves"] != 70 {
		t.Errorf("got %v", p)
	}
	for name, want := range map[string]string{"terrain": `no preset "moon"; it has Alpine valley, Downs`, "empty": "has no generator"} {
		if _, err := NewTemplate(name, 1, Choices{Preset: "moon"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkTerrainThreads makes piles of surface chunks on every thread that -cpu allows.
func BenchmarkTerrainThreads(b *testing.B) {
	g := mustNew(b, defaultSpec(b, "terrain", 1))
	var next atomic.Int32
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			i := next.Add(1)
			for z := range int32(8) {
				g.Generate(world.ChunkKey{Pos: world.Pos{i&63 - 32, i>>6&63 - 32, z - 3}})
			}
		}
	})
}
