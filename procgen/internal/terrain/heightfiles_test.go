package terrain

import (
	"encoding/binary"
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

// tagged returns an uncompressed TIFF of 2 x 2 pixels, with GDAL's tag for no data.
func tagged(bits, bands uint32, noData string, samples ...uint16) string {
	le, pixels := binary.LittleEndian, []byte{}
	for _, s := range samples {
		pixels = append(pixels, le.AppendUint16(nil, s)[:bits/8]...)
	}
	const short, long, ascii = 3, 4, 2
	text, depths := uint32(8+len(pixels)), uint32(16+len(pixels))
	file := append(le.AppendUint32([]byte("II*\x00"), depths+6), pixels...)
	file = append(file, (noData + "\x00\x00\x00\x00\x00\x00\x00")[:8]...)
	for range 3 {
		file = le.AppendUint16(file, uint16(bits))
	}
	if bands == 1 {
		depths = bits
	}
	tags := [][4]uint32{
		{256, long, 1, 2}, {257, long, 1, 2}, {258, short, bands, depths}, {262, short, 1, 1 + bands/3}, {273, long, 1, 8},
		{277, short, 1, bands}, {279, long, 1, uint32(len(pixels))}, {42113, ascii, 8, text},
	}
	file = le.AppendUint16(file, uint16(len(tags)))
	for _, tag := range tags {
		file = le.AppendUint32(le.AppendUint32(le.AppendUint32(file, tag[0]|tag[1]<<16), tag[2]), tag[3])
	}
	return string(le.AppendUint32(file, 0))
}

func TestPixelsWithNoDataAreBlackInAnUnsignedTIFF(t *testing.T) {
	deep := tagged(16, 1, "65535", 100, 65535, 65534, 3000)
	// The heights are from the bottom left.
	for name, c := range map[string]struct {
		data string
		want []uint16
	}{
		"16 bits":                   {WithGapsBlack(deep), []uint16{65534, 3000, 100, 0}},
		"8 bits":                    {WithGapsBlack(tagged(8, 1, "255", 255, 1, 2, 254)), []uint16{2 * 257, 254 * 257, 0, 257}},
		"colour":                    {WithGapsBlack(tagged(8, 3, "255", 255, 255, 255, 255, 0, 0, 9, 9, 9, 0, 0, 0)), []uint16{9 * 257, 0, 0, 19595}},
		"as Karst 1.0.0 carried it": {deep, []uint16{65534, 3000, 100, 65535}},
	} {
		m, err := ReadHeightmap(c.data)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := m.grids[0].lo; !slices.Equal(got, c.want) {
			t.Errorf("%s: the heights are %v, want %v", name, got, c.want)
		}
	}
	if whole := tagged(16, 1, "65535", 1, 2, 3, 4); WithGapsBlack(whole) != whole {
		t.Error("a file with no gaps is not carried as it is")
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
