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

func writeInBands[T any](t *testing.T, w Writer[T], all []T, perRow int) {
	t.Helper()
	for band := range slices.Chunk(all, 7*perRow) {
		if err := w.WriteRows(band); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestPNGIsReadByTheStandardLibrary(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 301, 300))
	must(rand.NewChaCha8([32]byte{}).Read(want.Pix))
	for _, alpha := range []bool{false, true} {
		var file bytes.Buffer
		writeInBands(t, must(NewPNG(&file, want.Rect.Max, alpha)), want.Pix, want.Stride)
		got := must(stdpng.Decode(&file))
		for i := range 301 * 300 {
			c := want.NRGBAAt(i%301, i/301)
			if !alpha {
				c.A = 255
			}
			if got := color.NRGBAModel.Convert(got.At(i%301, i/301)); got != c {
				t.Fatalf("pixel %d is %v, want %v", i, got, c)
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

func written(t *testing.T, start func(*os.File, image.Point) (Writer[Pixel], error)) (path string) {
	f := must(os.Create(filepath.Join(t.TempDir(), "picture")))
	defer f.Close()
	size, pixels := sample()
	writeInBands(t, must(start(f, size)), pixels, size.X)
	return f.Name()
}

func floatAt(data []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
}

func TestPFMRunsFromTheBottom(t *testing.T) {
	data := must(os.ReadFile(written(t, func(f *os.File, size image.Point) (Writer[Pixel], error) { return NewPFM(f, size) })))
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
	path := written(t, func(f *os.File, size image.Point) (Writer[Pixel], error) { return NewEXR(f, size, true) })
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
