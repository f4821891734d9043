package tga

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

func never() error { return nil }

// random returns a picture of a few colours, and its file in a layout chosen at random.
func random(r *rand.Rand, width, height int) (*image.NRGBA, []byte) {
	layout := [][3]byte{{trueColour, 32}, {trueColour, 24}, {trueColour, 16}, {grey, 8}, {grey, 16}, {mapped, 8, 24}, {mapped, 8, 32}}[r.IntN(7)]
	kind, bits, entryBits, flags, isPacked := layout[0], layout[1], layout[2], byte(r.IntN(4)<<4), r.IntN(2) == 0
	const firstEntry, colours = 3, 4
	file := []byte{2, 0, kind, firstEntry, 0, colours, 0, entryBits, 12: byte(width), byte(width >> 8), byte(height), byte(height >> 8), bits, flags, 'i', 'd'}
	var palette [colours]color.NRGBA
	var codes [colours][]byte
	for i := range palette {
		c := color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32() | 1)}
		codes[i] = []byte{c.B, c.G, c.R, c.A}[:max(bits, entryBits)/8]
		switch {
		case kind == grey:
			c.G, c.B, codes[i] = c.R, c.R, []byte{c.R, c.A}[:bits/8]
		case bits == 16:
			c.R, c.G, c.B, codes[i] = uint8(i&1*255), uint8(i/2*255), 132, []byte{byte(i/2*0xe0 | 16), byte(i&1*0x7c | i/2*3)}
		}
		if len(codes[i]) != 4 && (kind != grey || bits == 8) {
			c.A = 255
		}
		if palette[i] = c; kind == mapped {
			file, codes[i] = append(file, codes[i]...), []byte{byte(firstEntry + i)}
			file[1] = 1
		}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < width*height; {
		n, repeats, which := min(1+r.IntN(longestRun), width*height-i), isPacked && r.IntN(2) == 0, r.IntN(colours)
		if isPacked {
			file = append(file, byte(n-1))
			file[2] = kind | packed
		}
		if repeats {
			file[len(file)-1] |= 128
			file = append(file, codes[which]...)
		}
		for end := i + n; i < end; i++ {
			if !repeats {
				which = r.IntN(colours)
				file = append(file, codes[which]...)
			}
			x, y := [2]int{i % width, width - 1 - i%width}[flags>>4&1], [2]int{height - 1 - i/width, i / width}[flags>>5]
			picture.SetNRGBA(x, y, palette[which])
		}
	}
	return picture, file
}

func TestEveryLayoutComesBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		want, file := random(r, 1+r.IntN(40), 1+r.IntN(10))
		if got, err := Decode(file, never); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("%x gave %v", file[:headBytes], err)
		}
		if _, err := Decode(file[:len(file)-1], never); !errors.Is(err, errShort) {
			t.Fatalf("cut short, %x gave %v", file[:headBytes], err)
		}
	}
}

func TestAnAlphaThatIsAllZeroIsNone(t *testing.T) {
	if got, _ := Decode([]byte{2: trueColour, 12: 1, 14: 1, 16: 32, 18: 1, 2, 3, 0}, never); !slices.Equal(got.Pix, []byte{3, 2, 1, 255}) {
		t.Errorf("got %v", got.Pix)
	}
}

func TestASizeThatTheFileCannotHoldIsRefused(t *testing.T) {
	if _, err := DecodeConfig([]byte{2: trueColour | packed, 12: 255, 255, 255, 255, 32, 9999: 0}); !errors.Is(err, errShort) {
		t.Errorf("got %v", err)
	}
}

// FuzzDecode demands that a picture is of the size that was foretold, and no larger than its file can fill.
func FuzzDecode(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 16 {
		_, file := random(r, 5, 3)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		config, _ := DecodeConfig(file)
		picture, err := Decode(file, never)
		if err == nil && (picture.Rect.Size() != image.Pt(config.Width, config.Height) || len(picture.Pix) > 4*longestRun*len(file)) {
			t.Errorf("%d bytes gave %v, and foretold %v", len(file), picture.Rect, config)
		}
	})
}

func BenchmarkTenTimes(b *testing.B) {
	for _, times := range []int{1, 10} {
		_, file := random(rand.New(rand.NewPCG(5, 6)), 1024, 1024*times)
		b.Run(fmt.Sprint("times=", times), func(b *testing.B) {
			for b.Loop() {
				if _, err := Decode(file, never); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
