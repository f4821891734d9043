package picturefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	stdpng "image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeInBands(t *testing.T, write func([]Pixel) error, all []Pixel, perRow int) {
	t.Helper()
	for band := range slices.Chunk(all, 7*perRow) {
		if err := write(band); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPNGIsReadByTheStandardLibrary(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(301, 300)
	for _, l := range []PNGLayout{{}, {Alpha: true}, {Deep: true}, {Alpha: true, Deep: true, Data: true}} {
		levels := map[bool]int{false: 255, true: 65535}[l.Deep]
		pixels := make([]Pixel, size.X*size.Y)
		for i := range 4 * len(pixels) {
			pixels[i/4][i%4] = float32(random.IntN(levels+1)) / float32(levels)
		}
		var file bytes.Buffer
		w := must(NewPNG(&file, size, l))
		writeInBands(t, w.WriteRows, pixels, size.X)
		if err := w.Close(); err != nil || bytes.Contains(file.Bytes()[:64], []byte("sRGB")) == l.Data {
			t.Fatalf("%+v: %v, or the wrong colour space", l, err)
		}
		got := must(stdpng.Decode(&file))
		for i, p := range pixels {
			level := func(c int) uint16 { return uint16(math.Round(float64(p[c]) * 65535)) }
			want := color.NRGBA64{level(0), level(1), level(2), level(3)}
			if !l.Alpha {
				want.A = 65535
			}
			if got := got.At(i%size.X, i/size.X); color.RGBA64Model.Convert(got) != color.RGBA64Model.Convert(want) {
				t.Fatalf("%+v: pixel %d is %v, want %v", l, i, got, want)
			}
		}
	}
}

// sample has smooth rows, which compress, and then random bits, which do not.
func sample() (size image.Point, pixels []Pixel) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 13 * 37 {
		p := Pixel{float32(i), float32(i % 13), 0.5, 1}
		for c := 0; c < 4 && i >= 13*32; c++ {
			p[c] = math.Float32frombits(random.Uint32() &^ (1 << 23))
		}
		pixels = append(pixels, p)
	}
	return image.Pt(13, 37), pixels
}

func written(t *testing.T, start func(*os.File, image.Point) func([]Pixel) error) (path string) {
	f := must(os.Create(filepath.Join(t.TempDir(), "picture")))
	defer f.Close()
	size, pixels := sample()
	writeInBands(t, start(f, size), pixels, size.X)
	return f.Name()
}

func floatAt(data []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
}

func TestPFMRunsFromTheBottom(t *testing.T) {
	data := must(os.ReadFile(written(t, func(f *os.File, size image.Point) func([]Pixel) error { return must(NewPFM(f, size)).WriteRows })))
	body, ok := bytes.CutPrefix(data, []byte("PF\n13 37\n-1.0\n"))
	_, pixels := sample()
	for i, want := range pixels {
		if at := 3 * ((36-i/13)*13 + i%13); !ok || floatAt(body, at) != want[0] || floatAt(body, at+2) != want[2] {
			t.Fatalf("pixel %d is wrong", i)
		}
	}
}

// checkEXR reads a file of four channels, whose blocks have so many rows, by the format's description.
func checkEXR(t *testing.T, path string, blockRows int) {
	data := must(os.ReadFile(path))
	table := data[8:]
	for table[0] != 0 {
		table = bytes.SplitN(table, []byte{0}, 3)[2]
		table = table[4+binary.LittleEndian.Uint32(table):]
	}
	size, pixels := sample()
	for y := range size.Y {
		chunk := data[binary.LittleEndian.Uint64(table[1+8*(y/blockRows):]):]
		first, block := int(binary.LittleEndian.Uint32(chunk)), chunk[8:8+binary.LittleEndian.Uint32(chunk[4:])]
		if len(block) < 16*size.X*min(blockRows, size.Y-first) {
			halves := must(io.ReadAll(must(zlib.NewReader(bytes.NewReader(block)))))
			block = make([]byte, len(halves))
			for i := range halves {
				if i > 0 {
					halves[i] += halves[i-1] - 128
				}
				block[2*i%len(halves)+2*i/len(halves)] = halves[i]
			}
		}
		for i := range 4 * size.X {
			if got, want := floatAt(block, (y-first)*4*size.X+i), pixels[y*size.X+i%size.X][3-i/size.X]; got != want {
				t.Fatalf("value %d of row %d is %g, want %g", i, y, got, want)
			}
		}
	}
}

func TestEXRHoldsEveryBit(t *testing.T) {
	path := written(t, func(f *os.File, size image.Point) func([]Pixel) error {
		e := must(NewEXR(f, size, []EXRChannel{{Name: "R"}, {Name: "G", Index: 1}, {Name: "B", Index: 2}, {Name: "A", Index: 3}}, map[string]string{"owner": "Ann"}))
		return func(rows []Pixel) error { return e.WritePlanes(rows) }
	})
	checkEXR(t, path, 16)
	t.Run("through OpenEXR's own tools", func(t *testing.T) {
		tool, err := exec.LookPath("exrmultipart")
		if err != nil {
			t.Skip("the package openexr is not installed")
		}
		// It decodes every pixel, and encodes it again.
		if out, err := exec.Command(tool, "-convert", "-i", path, "-o", path+".exr").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		checkEXR(t, path+".exr", 16)
	})
}
