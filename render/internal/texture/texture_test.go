package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

func encoded(t *testing.T, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// Maps made for games often keep a height or a roughness in their alpha.
func TestAlphaLeavesAMapsColoursAlone(t *testing.T) {
	c, area := color.NRGBA{128, 64, 255, 0}, image.Rect(0, 0, 1, 1)
	shallow, deep := image.NewNRGBA(area), image.NewNRGBA64(area)
	shallow.SetNRGBA(0, 0, c)
	deep.SetNRGBA64(0, 0, color.NRGBA64{0x8080, 0x4040, 0xffff, 0x1000})
	for _, picture := range []draw.Image{shallow, deep, image.NewPaletted(area, color.Palette{c})} {
		got, err := Decode(bytes.NewReader(encoded(t, picture)))
		if err != nil {
			t.Fatal(err)
		}
		if want := (color.RGBA64{0x8080, 0x4040, 0xffff, 0xffff}); got.RGBA64At(9, 9) != want {
			t.Errorf("%T gave %v, want %v", picture, got.RGBA64At(9, 9), want)
		}
	}
}

func TestBadMapsAreRefusedWithTheCause(t *testing.T) {
	whole := encoded(t, image.NewGray(image.Rect(0, 0, 64, 64)))
	for want, data := range map[string][]byte{
		"not a PNG or JPEG": []byte("DDS "),
		"damaged":           whole[:len(whole)-20],
		"8193 x 1 pixels":   encoded(t, image.NewGray(image.Rect(0, 0, maxSide+1, 1))),
	} {
		if _, err := Decode(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
