package exr

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"karst/internal/picturefile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name+".exr"))) }

// read returns each channel's values.
func read(data []byte) (size image.Point, channels [][]float32, err error) {
	m, err := Open(bytes.NewReader(data))
	if err != nil {
		return size, nil, err
	}
	channels = make([][]float32, len(m.chosen))
	return m.Size, channels, m.Rows(func(_ int, row [][]float32) {
		for c := range row {
			channels[c] = append(channels[c], row[c]...)
		}
	})
}

func TestFilesOfOtherProgramsHoldTheirRamp(t *testing.T) {
	for name := range strings.FieldsSeq("none-half rle-half zips-half zip-half piz-half pxr24-half rle-float piz-float pxr24-float mipmap layers parts grey windows") {
		want, shown, corner := image.Pt(37, 41), image.Rect(0, 0, 37, 41), image.Point{}
		if name == "windows" {
			want, shown, corner = image.Pt(30, 40), image.Rect(5, 7, 35, 37), image.Pt(1, 1)
		}
		size, channels, err := read(file(name))
		if err != nil || size != want || (len(channels) == 1) != (name == "grey") {
			t.Fatalf("%s: %d channels of %v, %v", name, len(channels), size, err)
		}
		for c, values := range channels {
			for i := range size.X * size.Y {
				at := corner.Add(image.Pt(i%size.X, i/size.X))
				want, got := []float64{float64(at.X), float64(at.Y) / 4, 0.5}[c], float64(values[i])
				if at.In(shown) == math.IsNaN(got) || math.Abs(got-want) > 1e-3 {
					t.Fatalf("%s: channel %d at %v is %g, want %g", name, c, at, got, want)
				}
			}
		}
	}
	_, channels, err := read(file("piz-wide"))
	for i := 0; err == nil && i < 60000; i++ {
		if got := channels[0][i]; math.Abs(float64(got)-float64(i%30000+1)) > 0.01 {
			err = fmt.Errorf("value %d is %g", i, got)
		}
	}
	if err != nil {
		t.Error(err)
	}
}

func TestLossyFilesAreReadAsOpenEXRReadsThem(t *testing.T) {
	// DWA's cosines round differently from one processor to the next, by a step of the scale that it stores.
	for name, slack := range map[string]float64{"b44": 0, "b44a": 0, "dwaa": 0.005, "dwab": 0.005, "dwaa-float": 0.005} {
		_, got, err := read(file(name))
		_, want, other := read(file(name + "-read"))
		if err != nil || other != nil {
			t.Fatal(name, err, other)
		}
		for i := range 3 * 37 * 41 {
			if got, want := float64(got[i%3][i/3]), float64(want[i%3][i/3]); !(math.Abs(got-want) <= slack*(math.Abs(want)+0.01)) {
				t.Fatalf("%s: value %d is %g, want %g", name, i, got, want)
			}
		}
	}
}

type memory struct{ data []byte }

func (m *memory) WriteAt(data []byte, at int64) (int, error) {
	m.data = append(m.data, make([]byte, max(int(at)+len(data)-len(m.data), 0))...)
	return copy(m.data[at:], data), nil
}

func written(size image.Point, half bool, pixel func(i int) picturefile.Pixel) ([]byte, []picturefile.Pixel) {
	pixels, to := make([]picturefile.Pixel, size.X*size.Y), new(memory)
	for i := range pixels {
		pixels[i] = pixel(i)
	}
	channels := []picturefile.EXRChannel{{Name: "R", Half: half}, {Name: "G", Index: 1}, {Name: "B", Index: 2, Half: half}, {Name: "A", Index: 3}}
	if err := must(picturefile.NewEXR(to, size, channels, nil)).WritePlanes(pixels); err != nil {
		panic(err)
	}
	return to.data, pixels
}

func TestWhatIsWrittenComesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		size, levels := image.Pt(1+random.IntN(70), 1+random.IntN(140)), 1<<random.IntN(16)
		value := func() float32 { return float16.Frombits(uint16(random.IntN(levels) % 0x7c00)).Float32() }
		data, want := written(size, round%2 == 0, func(int) picturefile.Pixel { return picturefile.Pixel{value(), -value(), value(), 1} })
		_, got, err := read(data)
		for i := range 3 * len(want) {
			if err != nil || got[i%3][i/3] != want[i/3][i%3] {
				t.Fatalf("round %d, value %d: %v", round, i, err)
			}
		}
	}
}

// with returns a file in which the start of an attribute's value is changed.
func with(data []byte, attribute string, value ...int32) []byte {
	data = slices.Clone(data)
	rest := bytes.SplitN(data[bytes.Index(data, []byte(attribute+"\x00")):], []byte{0}, 3)[2]
	copy(rest[4:4+intAt(rest, 0)], must(binary.Append(nil, binary.LittleEndian, value)))
	return data
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	zip := file("zip-half")
	flipped := slices.Clone(zip)
	flipped[len(zip)-2]++
	for want, data := range map[string][]byte{
		"not an OpenEXR":       []byte("#?RADIANCE"),
		"cut short at row 33":  zip[:len(zip)-3],
		"cut short":            with(zip, "dataWindow", 0, 0, 16383, 8191),
		"damaged at row 33":    flipped,
		"header is damaged":    with(file("mipmap"), "tiles", 0),
		"HTJ2K":                with(zip, "compression", 10),
		"over 65536 pixels":    with(zip, "displayWindow", 0, 0, 1<<30, 5),
		"over 4 GiB":           with(zip, "dataWindow", 0, 0, 65535, 65535),
		"over 128 MiB":         with(with(file("mipmap"), "tiles", 9000, 9000), "dataWindow", 0, 0, 8999, 8999),
		"over 1048576 tiles":   with(with(file("mipmap"), "tiles", 1, 1), "dataWindow", 0, 0, 8999, 8999),
		"deep pixels":          slices.Concat(zip[:5], []byte{deepFlag >> 8}, zip[6:]),
		`"B" is subsampled`:    bytes.Replace(zip, []byte("\x01\x00\x00\x00\x01\x00\x00\x00G"), []byte("\x02\x00\x00\x00\x02\x00\x00\x00G"), 1),
		`first channel is "B"`: bytes.Replace(zip, []byte("\x00R\x00"), []byte("\x00Q\x00"), 1),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := read(data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 8<<20 {
			t.Errorf("got %v in %d bytes, want %q", err, used, want)
		}
	}
}

// checkRows wants either an error or every row.
func checkRows(t *testing.T, data []byte) {
	m, err := Open(bytes.NewReader(data))
	if err != nil || m.Size.X*m.Size.Y > 1<<17 {
		return
	}
	rows := 0
	if err := m.Rows(func(int, [][]float32) { rows++ }); err == nil && rows != m.Size.Y {
		t.Errorf("%d rows of %v", rows, m.Size)
	}
}

func TestADamagedFileIsReadWholeOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range must(filepath.Glob("testdata/*.exr")) {
		whole := must(os.ReadFile(path))
		for range 40 {
			data := slices.Clone(whole)
			data[random.IntN(min(len(data), 512<<random.IntN(6)))] ^= byte(1 + random.IntN(255)) // most often near the start, where the counts are
			checkRows(t, data)
		}
	}
}

func FuzzRows(f *testing.F) {
	const mostSeedBytes = 20_000 // or the fuzzer spends its time making inputs smaller
	for _, path := range must(filepath.Glob("testdata/*.exr")) {
		if data := must(os.ReadFile(path)); len(data) < mostSeedBytes {
			f.Add(data)
		}
	}
	f.Fuzz(checkRows)
}

func BenchmarkRows(b *testing.B) {
	for _, rows := range []int{200, 2000} {
		data, _ := written(image.Pt(2048, rows), true, func(i int) picturefile.Pixel { return picturefile.Pixel{float32(i % 977), 1, float32(i % 31)} })
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if err := must(Open(bytes.NewReader(data))).Rows(func(int, [][]float32) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
