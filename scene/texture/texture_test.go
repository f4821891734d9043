package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"karst/world"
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

func TestEveryPatternTiles(t *testing.T) {
	for p := world.Rock; int(p) < len(patterns); p++ {
		for i := range 200 {
			along := (float32(i) + 0.37) / 200
			for _, pair := range [][2]texel{{patterns[p].at(1.0/64, along), patterns[p].at(65.0/64, along)}, {patterns[p].at(along, 1.0/64), patterns[p].at(along, 65.0/64)}} {
				for c, v := range pair[0] {
					if off := v - pair[1][c]; !(max(off, -off) < 0.005) {
						t.Fatalf("%s is %v, and a width further on %v", world.PatternNames[p], pair[0], pair[1])
					}
				}
			}
		}
	}
}

func TestManyTexturesShareTheirMemoryByBeingSmaller(t *testing.T) {
	for count, want := range map[int]int{1: 1024, 9: 1024, 10: 512, 36: 512, 37: 256, world.MaxImageTextures + len(patterns): 256} {
		if got := SideFor(count, 96<<20); got != want {
			t.Errorf("%d textures are %d wide, want %d", count, got, want)
		}
	}
	stripes := func(side int) Texture {
		return build(side, 0, func(x, _ int) texel { return texel{float32(x * 4 / side % 2)} })
	}
	if got, want := stripes(16).Shrunk(4), stripes(4); got.Side != 4 || !slices.Equal(got.Texels, want.Texels) {
		t.Errorf("shrunk, it is %v, want %v", got, want)
	}
}
