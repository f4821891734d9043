package terrain

import (
	"image"
	"math"
	"os"
	"slices"
	"testing"
)

func TestEveryKindOfFileGivesItsHeights(t *testing.T) {
	file := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for name, c := range map[string]struct {
		data string
		grey func(x, y int) float64 // from the top left
	}{
		"raw": {"\x00\x00\x00\x40\x00\x80\x00\xc0", func(x, y int) float64 { return float64(x+2*y) * 0x4000 / 0xffff }},
		"EXR": {file("../../../internal/exr/testdata/piz-float.exr"), func(x, _ int) float64 { return float64(x) / 36 }},
		"TIFF": {file("../geotiff/testdata/signed-motorola.tif"), func(x, y int) float64 {
			if x < 16 && y < 16 {
				return 0
			}
			return float64(3*x-5*y+100) / 208
		}},
	} {
		m, err := ReadHeightmap(c.data)
		if err != nil {
			t.Fatal(name, err)
		}
		g := m.grids[0]
		for i, got := range g.lo {
			if want := 0xffff * c.grey(i%g.width, g.height-1-i/g.width); math.Abs(float64(got)-want) > 0.6 {
				t.Fatalf("%s: pixel %d is %d, want %g", name, i, got, want)
			}
		}
	}
}

func TestElevationsAreStretchedUnlessTheyAreShares(t *testing.T) {
	for _, c := range []struct {
		values []float32
		want   []uint16
	}{
		{[]float32{0.2, 0.4, 1.004, -0.001}, []uint16{13107, 26214, 65535, 0}},
		{[]float32{-100, 400, 0, -math.MaxFloat32}, []uint16{0, 65535, 13107, 0}},
		{[]float32{-32768, 1000, 1500, 1100}, []uint16{0, 0, 65535, 13107}},
		{[]float32{70, 70, 70, 70}, []uint16{0, 0, 0, 0}},
	} {
		picture, err := elevations(image.Pt(4, 1), slices.Clone(c.values), false)
		if got := heightmapOf(picture).grids[0].lo; err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%v gives %v, %v", c.values, got, err)
		}
	}
	if _, err := elevations(image.Pt(1, 1), []float32{-9999}, false); err == nil {
		t.Error("a map with no heights was taken")
	}
}
