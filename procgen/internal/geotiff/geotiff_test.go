package geotiff

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(data []byte) ([]float32, error) {
	f, err := Open(data)
	if err != nil {
		return nil, err
	}
	return f.Band()
}

func TestGDALsFilesHoldTheirSlope(t *testing.T) {
	paths := must(filepath.Glob("testdata/*.tif"))
	for _, path := range paths {
		values, err := read(must(os.ReadFile(path)))
		if err != nil || len(values) != 37*21 {
			t.Fatalf("%s: %d values, %v", path, len(values), err)
		}
		for i, got := range values {
			if x, y := i%37, i/37; math.IsNaN(float64(got)) != (x < 16 && y < 16) || math.Abs(float64(got)-float64(3*x-5*y-20)) > 0 {
				t.Fatalf("%s has %g at %d, %d", path, got, x, y)
			}
		}
	}
	if len(paths) < 11 {
		t.Errorf("there are only %v", paths)
	}
}

// written returns a file of floats in one deflated strip, with some tags changed.
func written(order binary.ByteOrder, width int, values []float32, changes map[uint16]uint32) []byte {
	var strip bytes.Buffer
	zip := zlib.NewWriter(&strip)
	must(zip.Write(must(binary.Append(nil, order, values))))
	must(0, zip.Close())
	tags := map[uint16]uint32{
		tagWidth: uint32(width), tagHeight: uint32(len(values) / width), tagBits: 32, tagCompression: 8, tagFormat: 3, tagStripOffsets: 8, tagStripSizes: uint32(strip.Len()),
	}
	maps.Copy(tags, changes)
	file := []byte(map[binary.ByteOrder]string{binary.LittleEndian: "II*\x00", binary.BigEndian: "MM\x00*"}[order])
	file = append(must(binary.Append(file, order, uint32(8+strip.Len()))), strip.Bytes()...)
	file = must(binary.Append(file, order, uint16(len(tags))))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		file = must(binary.Append(must(binary.Append(file, order, []uint16{tag, 4})), order, []uint32{1, tags[tag]}))
	}
	return file
}

func TestWhatIsWrittenComesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 50 {
		width := 1 + random.IntN(40)
		want := make([]float32, width*(1+random.IntN(40)))
		for i := range want {
			want[i] = float32(random.NormFloat64() * 1000)
		}
		if got, err := read(written([]binary.ByteOrder{binary.LittleEndian, binary.BigEndian}[round%2], width, want, nil)); !slices.Equal(got, want) {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	for want, changes := range map[string]map[uint16]uint32{
		"LERC": {tagCompression: 34887}, "complex": {tagFormat: 6}, "24 bits": {tagBits: 24}, "99 bands": {tagBands: 99}, "predictor": {tagPredictor: 7},
		"cut short": {tagStripSizes: 1 << 30}, "damaged at row 1": {tagHeight: 3}, "header is damaged": {tagRowsPerStrip: 1},
		"pixels wide":     {tagTileOffsets: 8, tagTileSizes: 8, tagTileWidth: 1 << 20, tagTileHeight: 2},
		"unpacks to over": {tagTileOffsets: 8, tagTileSizes: 8, tagTileWidth: 1 << 31, tagTileHeight: 1 << 31},
	} {
		data := written(binary.LittleEndian, 2, make([]float32, 4), changes)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("got %v in %d bytes, want %q", err, used, want)
		}
	}
}

func FuzzBand(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/*.tif")) {
		f.Add(must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if f, err := Open(data); err == nil && max(f.Size.X, f.Size.Y) <= 512 {
			if values, err := f.Band(); err == nil && len(values) != f.Size.X*f.Size.Y {
				t.Errorf("%d values of %v", len(values), f.Size)
			}
		}
	})
}

func BenchmarkBand(b *testing.B) {
	for _, rows := range []int{200, 2000} {
		values := make([]float32, 2000*rows)
		for i := range values {
			values[i] = float32(i % 977)
		}
		data := written(binary.LittleEndian, 2000, values, nil)
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				must(read(data))
			}
		})
	}
}
