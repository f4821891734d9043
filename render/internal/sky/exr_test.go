package sky

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/internal/picturefile"
)

func readAsEXR(t *testing.T, size image.Point, pixel func(x, y int) picturefile.Pixel) (*Panorama, error) {
	f, err := os.Create(filepath.Join(t.TempDir(), "sky.exr"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	pixels := make([]picturefile.Pixel, size.X*size.Y)
	for i := range pixels {
		pixels[i] = pixel(i%size.X, i/size.X)
	}
	w, err := picturefile.NewEXR(f, size, []picturefile.EXRChannel{{Name: "R"}, {Name: "G", Index: 1}, {Name: "B", Index: 2}}, nil)
	if err != nil || w.WritePlanes(pixels) != nil {
		t.Fatal("it cannot be written", err)
	}
	return ReadPanorama(f)
}

func TestAnEXRIsASkyWithItsBadPixelsMended(t *testing.T) {
	p, err := readAsEXR(t, image.Pt(8, 4), func(x, y int) picturefile.Pixel {
		if x == 5 && y == 1 {
			return picturefile.Pixel{float32(math.Inf(1)), float32(math.NaN()), -3}
		}
		return picturefile.Pixel{0.125, 0.25, 0.5}
	})
	if err != nil {
		t.Fatal(err)
	}
	if plain, sun := decode(p.Pixels[0]), decode(p.Pixels[13]); plain != (rgb{0.125, 0.25, 0.5}) || sun != (rgb{255 * 256, 0, 0}) || !(p.sunLight[0] > 1000) {
		t.Errorf("it has %v and %v, and a sun of %v", plain, sun, p.sunLight)
	}
	if _, err := readAsEXR(t, image.Pt(4, 4), func(int, int) picturefile.Pixel { return picturefile.Pixel{} }); err == nil || !strings.Contains(err.Error(), "twice as wide") {
		t.Errorf("a square gives %v", err)
	}
}

func TestOtherPrimariesBecomeSRGB(t *testing.T) {
	acescg := [4][2]float32{{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, {0.32168, 0.33767}}
	if m, needed := conversionFrom(acescg); !needed || m.Col(0).Sub(rgb{1.70505, -0.13026, -0.024}).Len() > 1e-3 {
		t.Errorf("its red is %v", m.Col(0))
	}
	if _, needed := conversionFrom([4][2]float32{}); needed {
		t.Error("a file that names none is converted")
	}
}
