package palette

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"karst/world"
)

func describe(p Palette) string {
	var all []string
	for _, c := range p.Colours {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%x%02x %s", c.RGB, c.Alpha, c.Name)))
	}
	return strings.Join(all, ", ")
}

func utf16Of(text string, high int) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		var pair [2]byte
		pair[high], pair[1-high] = byte(unit>>8), byte(unit)
		data = append(data, pair[:]...)
	}
	return string(data)
}

var texts = map[string]string{
	"GIMP Palette\nName: Dusk\nColumns: 2\n# a: b\n255   0  16\tCafé red\n  1   2   3\tUntitled\n": "ff0010ff Café red, 010203ff",
	"GIMP Palette\n#Palette Name: Dusk\n#Colors: 2\n255\t0\t16\tff0010\n1\t2\t3\t010203\n":         "ff0010ff, 010203ff",
	"GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 Transparent\n9 8 7 128 50 50 mix\n":                  "00000000 Transparent, 09080780 50 50 mix",
	"255, 0, 16\n1, 2, 3 Name: odd\n":                        "ff0010ff, 010203ff Name: odd",
	"ff0010\n010203":                                         "ff0010ff, 010203ff",
	"# Dusk\n#Colors: 2\n#FF0010, 0x010203,\n#abc // grey\n": "ff0010ff, 010203ff, aabbccff",
	"[\"#ff0010\", \"#010203\"]\n":                           "ff0010ff, 010203ff",
	"101010 202020;303030\n":                                 "101010ff, 202020ff, 303030ff",
	"ff0010 Brick red\n":                                     "ff0010ff Brick red",
	"ff0010ff\n010203ff\n":                                   "ff0010ff, 010203ff",
	"0xFFFF0010\n0xFF010203\n":                               "ff0010ff, 010203ff",
	"#ff001080\n#01020340\n":                                 "ff001080, 01020340",
	";paint.net Palette File\n80FF0010\n40010203\n":          "ff001080, 01020340",
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	for text, want := range texts {
		for name, saved := range map[string]string{
			"plain":                     text,
			"BOM, CRLF":                 "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":                        strings.ReplaceAll(text, "\n", "\r"),
			"blank lines":               "\n \n" + strings.ReplaceAll(text, "\n", " \t\n\n\u00a0"),
			"UTF-16LE":                  utf16Of("\ufeff"+text, 1),
			"UTF-16BE":                  utf16Of("\ufeff"+text, 0),
			"a comment in Windows-1252": text + "\n# caf\xe9\n",
		} {
			p, err := Decode(strings.NewReader(saved))
			if got := describe(p); err != nil || got != want || strings.Contains(text, "Name: Dusk") && p.Name != "Dusk" {
				t.Errorf("%q as %s: got %q named %q, %v; want %q", text, name, got, p.Name, err, want)
			}
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, line := range map[string]int{
		"GIMP Palette\r\n\r\n1 2 300\r\n":       3,
		"GIMP Palette\nName: Caf\xe9\n1 2 3\n":  2,
		"GIMP Palette\n1 2 3 Caf\xe9\n":         2,
		"ff0010\nff0011 Caf\xe9\n":              2,
		"GIMP Palette\n1 2\n":                   2,
		"GIMP Palette\nColumns: many\n":         2,
		"GIMP Palette\nChannels: RGBA\n1 2 3\n": 3,
		"ff0010\r#ff00zz\r":                     2,
		"ff0010\n#fffffg\n":                     2,
		"ff0010\n10203\n":                       2,
		"ff0010, 0102o3\n":                      1,
		"\n80ff0010\n40010203\n":                2,
	} {
		_, err := Decode(strings.NewReader(text))
		if at, ok := errors.AsType[*LineError](err); !ok || at.Line != line {
			t.Errorf("%q gave %v, want an error on line %d", text, err, line)
		}
	}
	noise, r := image.NewNRGBA(image.Rect(0, 0, 100, 100)), rand.New(rand.NewPCG(1, 1))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(r.Uint32())
	}
	for data, says := range map[string]string{
		"":                                       "no colours",
		"GIMP Palette\n":                         "no colours",
		"\xff\xd8\xff\xe0\x00\x10JFIF\x00":       "neither a PNG nor UTF-8 text",
		strings.Repeat("ff0010\n", maxColours+1): "over 65535 colours",
		strings.Repeat(" ", maxFileBytes+1):      "over 16 MB",
		encoded(t, noise):                        "not flat swatches",
		encoded(t, noise)[:200]:                  "cut short",
		encoded(t, image.NewGray(image.Rect(0, 0, 4097, 4096))): "4097 by 4096",
	} {
		if _, err := Decode(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error about %q", err, says)
		}
	}
}

func encoded(t *testing.T, img image.Image) string {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestSwatchImages(t *testing.T) {
	var want []Colour
	var shuffled color.Palette
	for i := range uint8(11) {
		want = append(want, Colour{RGB: [3]uint8{20 * i, 200 - 9*i, 7 + i}, Alpha: opaque})
	}
	want[4], want[7].Alpha = want[3], 40
	for _, c := range slices.Backward(want) {
		shuffled = append(shuffled, color.NRGBA{c.RGB[0], c.RGB[1], c.RGB[2], c.Alpha})
	}
	for name, c := range map[string]struct {
		columns, width, height, gap, margin int
		background                          color.NRGBA
	}{
		"1x": {11, 1, 1, 0, 0, color.NRGBA{}}, "8x": {11, 8, 8, 0, 0, color.NRGBA{}}, "32x": {11, 32, 32, 0, 0, color.NRGBA{}},
		"tall bars": {11, 20, 100, 0, 0, color.NRGBA{}}, "column": {1, 16, 16, 0, 0, color.NRGBA{}},
		"pixel grid": {4, 1, 1, 0, 0, color.NRGBA{}}, "wide grid": {4, 24, 12, 0, 0, color.NRGBA{}},
		"ruled grid": {4, 15, 15, 1, 1, color.NRGBA{A: 255}}, "spaced grid": {3, 16, 16, 4, 30, color.NRGBA{255, 255, 255, 255}},
		"spaced strip": {11, 16, 16, 2, 0, color.NRGBA{}}, "framed strip": {11, 16, 16, 2, 5, color.NRGBA{9, 9, 9, 255}},
	} {
		rows := (len(want) + c.columns - 1) / c.columns
		area := image.Rect(0, 0, c.columns*(c.width+c.gap)-c.gap+2*c.margin, rows*(c.height+c.gap)-c.gap+2*c.margin)
		for _, img := range []draw.Image{image.NewNRGBA(area), image.NewPaletted(area, append(slices.Clone(shuffled), c.background))} {
			for i := range area.Dx() * area.Dy() {
				img.Set(i%area.Dx(), i/area.Dx(), c.background)
			}
			for i := range want {
				for j := range c.width * c.height {
					img.Set(c.margin+i%c.columns*(c.width+c.gap)+j%c.width, c.margin+i/c.columns*(c.height+c.gap)+j/c.width, shuffled[len(want)-1-i])
				}
			}
			if p, err := Decode(strings.NewReader(encoded(t, img))); err != nil || !slices.Equal(p.Colours, want) {
				t.Errorf("%s as %T: got %s, %v", name, img, describe(p), err)
			}
		}
	}

	stretched := image.NewNRGBA(image.Rect(0, 0, 300, 40))
	sprite := image.NewPaletted(image.Rect(0, 0, 16, 16), shuffled)
	for i := range 300 * 40 {
		stretched.Set(i%300, i/300, shuffled[len(want)-1-i%300*len(want)/300])
		sprite.Pix[i%256] = uint8(i * i / 7 % 3)
	}
	if p, err := Decode(strings.NewReader(encoded(t, stretched))); err != nil || !slices.Equal(p.Colours, want) {
		t.Errorf("a stretched strip gave %s, %v", describe(p), err)
	}
	slices.Reverse(want)
	if p, err := Decode(strings.NewReader(encoded(t, sprite))); err != nil || !slices.Equal(p.Colours, want) {
		t.Errorf("an indexed drawing gave %s, %v; want its own table", describe(p), err)
	}
}

func TestFilesRoundTrip(t *testing.T) {
	r, dir := rand.New(rand.NewPCG(2, 3)), t.TempDir()
	for round := range 12 {
		p := Palette{Name: "Dusk", Columns: 8}
		for i := range []int{1, 2, 255, 256, 700, 30}[round/2] {
			c := Colour{[3]uint8{255, uint8(r.IntN(2)), uint8(r.IntN(256))}, opaque, fmt.Sprint(i, " é")}
			if round%2 == 1 {
				c.Alpha = uint8(1 + r.IntN(255))
			}
			p.Colours = append(p.Colours, c)
		}
		for _, name := range []string{"other.gpl", "Dusk.PNG", "Dusk.hex"} {
			path := filepath.Join(dir, name)
			if err := WriteFile(path, p); err != nil {
				t.Fatal(err)
			}
			if got, err := ReadFile(path); err != nil || !reflect.DeepEqual(got, p) {
				t.Fatalf("%s came back as %.200v, %v", name, got, err)
			}
			p.Columns = 0
			for i := range p.Colours {
				p.Colours[i].Name = ""
			}
		}
	}
	data, _ := os.ReadFile(filepath.Join(dir, "Dusk.PNG"))
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != 256 || config.Height != 1 {
		t.Errorf("30 colours gave a PNG of %d by %d, %v", config.Width, config.Height, err)
	}
	if err := WriteFile(filepath.Join(dir, "a.txt"), Palette{Colours: make([]Colour, 1)}); err == nil || !strings.Contains(err.Error(), ".gpl") {
		t.Errorf("an unknown extension gave %v", err)
	}
}

func TestTextIsWrittenAndReadAsInTheFirstRelease(t *testing.T) {
	for format, c := range map[Format]struct {
		palette Palette
		text    string
	}{
		GPL: {Palette{"Cave", 2, []Colour{{[3]uint8{255, 128, 0}, 255, "Ember"}, {[3]uint8{1, 2, 3}, 64, ""}}},
			"GIMP Palette\nChannels: RGBA\nName: Cave\nColumns: 2\n#\n255 128   0 255\tEmber\n  1   2   3  64\tUntitled\n"},
		Hex: {Palette{Colours: []Colour{{[3]uint8{255, 128, 0}, 255, ""}, {[3]uint8{255, 2, 3}, 64, ""}}}, "; RRGGBBAA\nff8000\nff020340\n"},
	} {
		var written strings.Builder
		if err := Encode(&written, c.palette, format); err != nil || written.String() != c.text {
			t.Errorf("%s is written as %q: %v", format, written.String(), err)
		}
		if got, err := Decode(strings.NewReader(c.text)); err != nil || fmt.Sprint(got) != fmt.Sprint(c.palette) {
			t.Errorf("%s is read as %v: %v", format, got, err)
		}
	}
}

func TestMaterials(t *testing.T) {
	glass := world.Plain("ice", 1, 2, 3)
	glass.Kind, glass.Transparency = world.Glass, 0.37
	table := world.Materials{{Name: "air"}, world.Glowing("ore", 9, 9, 9, 5), world.Plain("rock", 4, 4, 4), glass}
	if got, n := FromMaterials("", table).Recolour(table); n != 3 || !slices.Equal(got, table) {
		t.Errorf("a table's own palette changed it to %v", got)
	}
	p := Palette{Colours: []Colour{{[3]uint8{255, 0, 0}, opaque, "red"}, {}, {[3]uint8{0, 0, 255}, opaque, ""}, {[3]uint8{0, 255, 0}, 51, ""}, {[3]uint8{0, 0, 255}, opaque, ""}}}
	glass.Colour = [3]uint8{0, 0, 255}
	if got, n := p.Recolour(table); n != 2 || !slices.Equal(got, world.Materials{table[0], world.Glowing("ore", 255, 0, 0, 5), table[2], glass}) || table[1].Colour[0] != 9 {
		t.Errorf("recoloured %d: %v", n, got)
	}
	grown, ids, err := p.AppendTo(table)
	if err != nil || !slices.Equal(ids, []world.MaterialID{4, 5, 6}) || grown[4] != world.Plain("red", 255, 0, 0) || grown[6].Kind != world.Glass || grown[6].Transparency != 0.8 {
		t.Fatalf("appended %v as %v, %v", grown, ids, err)
	}
	if again, _, _ := p.AppendTo(grown); len(again) != len(grown) {
		t.Error("a second import added materials")
	}
	if got, _, err := p.AppendTo(make(world.Materials, 65535)); len(got) != 65535 || !errors.Is(err, world.ErrTooManyMaterials) {
		t.Errorf("a full table gave %d materials and %v", len(got), err)
	}
}

func FuzzDecode(f *testing.F) {
	for text := range texts {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		for _, format := range []Format{GPL, Hex} {
			var out bytes.Buffer
			if err := Encode(&out, p, format); err != nil {
				t.Fatal(err)
			}
			again, err := Decode(&out)
			if err != nil || !slices.EqualFunc(again.Colours, p.Colours, func(a, b Colour) bool { return a.RGB == b.RGB && a.Alpha == b.Alpha }) {
				t.Fatalf("%s came back from %s as %s, %v", describe(p), format, describe(again), err)
			}
		}
	})
}
