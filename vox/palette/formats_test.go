package palette

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func listed(p Palette) (text string) {
	for _, c := range p.Colours {
		text += strings.TrimSpace(fmt.Sprintf("%x%02x %s", c.RGB, c.Alpha, c.Name)) + ";"
	}
	return text
}

const (
	floatOne, floatHalf, floatZero = "\x3f\x80\x00\x00", "\x3f\x00\x00\x00", "\x00\x00\x00\x00"
	aseStart                       = "ASEF\x00\x01\x00\x00\x00\x00\x00"
)

func aseBlock(body string) string { return "\x00\x01\x00\x00\x00" + string(rune(len(body))) + body }

// otherFiles are spelt out from their formats' descriptions. What each gives is its colours, or part of its error.
var otherFiles = []struct{ name, data, want string }{
	{"a.pal", "JASC-PAL\r\n0100\r\n3\r\n200 40 40\r\n40 160 60\r\n40 70 200\r\n", "c82828ff;28a03cff;2846c8ff;"},
	{"a.pal", "\ufeffjasc-pal;;\n100;;\n2;;\n\n1;2;3;4\n5\t6\t7\n", "01020304;050607ff;"},
	{"a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", "line 3: it promises 3 colours and has 1"},
	{"a.pal", "JASC-PAL\n0100\n1\n1 2 300\n", `line 4: "300"`},
	{"a.pal", "RIFF\x14\x00\x00\x00PAL data\x08\x00\x00\x00\x00\x03\x01\x00\x0a\x0b\x0c\x00", "0a0b0cff;"},
	{"a.pal", "\x3f\x20\x00" + strings.Repeat("\x00", 765), "ff8200ff;000000ff;"},
	{"a.act", strings.Repeat("abc", 256) + "\x00\x02\x00\x01", "616263ff;61626300;"},
	{"a.act", strings.Repeat("abc", 256), "616263ff;616263ff;"},
	{"a.hex", strings.Repeat("ff8000\r\n", 96), "ff8000ff;"},
	{"a.ase", aseStart + "\x04" + aseBlock("\x00\x02\x00\xc4\x00\x00RGB "+floatOne+floatHalf+floatZero+"\x00\x02") +
		aseBlock("\x00\x00CMYK"+floatOne+floatZero+floatZero+floatHalf) + aseBlock("\x00\x00Gray"+floatHalf) +
		aseBlock("\x00\x00LAB "+floatHalf+floatZero+floatZero), "ff8000ff Ä;008080ff;808080ff;777777ff;"},
	{"a.ase", aseStart + "\xff\x00\x01\xff\xff\xff\xff", "cut short"},
	{"a.ase", "\x80\x00\x00\x00\xe0\xa5\x01\x00", "Aseprite"},
	{"a.aco", "\x00\x01\x00\x05" + "\x00\x00\xff\x00\x80\x00\x00\x00\x00\x00" + "\x00\x01\x55\x55\xff\xff\xff\xff\x00\x00" +
		"\x00\x02\x00\x00\xff\xff\xff\xff\xff\xff" + "\x00\x07\x15\x35\x1f\x91\x1b\x4d\x00\x00" + "\x00\x08\x09\xc4\x00\x00\x00\x00\x00\x00",
		"ff8000ff;00ff00ff;00ffffff;ff0000ff;bfbfbfff;"},
	{"a.aco", "\x00\x01\x00\x01\x00\x03PANTONE1", "Pantone"},
	{"a.aco", "\x00\x02\xff\xff" + strings.Repeat("\x00", 10) + "\xff\xff\xff\xff", "cut short"},
}

func TestOtherProgramsPalettesAreRead(t *testing.T) {
	for i, f := range otherFiles {
		path := filepath.Join(t.TempDir(), f.name)
		if err := os.WriteFile(path, []byte(f.data), 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := ReadFile(path)
		if err != nil && !strings.Contains(err.Error(), f.want) || err == nil && !strings.HasPrefix(listed(p), f.want) {
			t.Errorf("%d, %s: got %.80s and %v, want %s", i, f.name, listed(p), err, f.want)
		}
	}
}

func randomPalette(random *rand.Rand, format Format, count int) (p Palette) {
	for i := range count {
		c := Colour{RGB: [3]uint8{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32())}, Alpha: opaque}
		if (format == ASE || format == ACO) && i%3 > 0 {
			c.Name = fmt.Sprint("Moos 🌿 ", i)
		} else if format == PAL && i%3 > 0 {
			c.Alpha = uint8(random.Uint32())
		}
		p.Colours = append(p.Colours, c)
	}
	if format == ASE && count%2 == 0 {
		p.Name = "Höhle"
	}
	return p
}

func TestJASCAndAdobePalettesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 4 * 256 {
		format := []Format{PAL, ASE, ACO, ACT}[round%4]
		want := randomPalette(random, format, 1+round/4)
		var file bytes.Buffer
		if err := Encode(&file, want, format); err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(&file); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%d colours as %s: %v", len(want.Colours), format, err)
		}
	}
	if err := Encode(new(bytes.Buffer), randomPalette(random, ACT, 257), ACT); err == nil {
		t.Error("a colour table took 257 colours")
	}
}

func FuzzOtherFormats(f *testing.F) {
	for _, file := range otherFiles {
		f.Add([]byte(file.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		for _, format := range []Format{PAL, ASE, ACO} {
			file, _ := encode(p, format) // these take any palette
			if again, err := decode(file, format); err != nil || len(again.Colours) != len(p.Colours) || again.Colours[0].RGB != p.Colours[0].RGB {
				t.Errorf("as %s: %v", format, err)
			}
		}
	})
}

func BenchmarkOtherFormats(b *testing.B) {
	for _, format := range []Format{PAL, ASE, ACO} {
		for _, count := range []int{6000, 60000} {
			file, _ := encode(randomPalette(rand.New(rand.NewPCG(1, 2)), format, count), format)
			b.Run(fmt.Sprint(format, "/", count), func(b *testing.B) {
				for b.Loop() {
					if _, err := decode(file, format); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
