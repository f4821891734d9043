package grade

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

// cubeOf returns the rows of a table of a function.
func cubeOf(size int, f func(rgb) rgb) string {
	var rows strings.Builder
	for i := range size * size * size {
		c := f(rgb{float64(i % size), float64(i / size % size), float64(i / size / size)}.Mul(1 / float64(size-1)))
		fmt.Fprintf(&rows, "%.6f %.6f %.6f\n", c[0], c[1], c[2])
	}
	return rows.String()
}

func mixed(c rgb) rgb { return rgb{0.5*c[2] + 0.25, 0.8*c[0] + 0.2*c[1], 1 - c[1]} }

func TestCubesAsPeopleSaveThem(t *testing.T) {
	file := "TITLE \"Warm #2\"\n# by hand\n\nLUT_3D_SIZE 3\nDOMAIN_MIN 0.0 0.0 0.0\nDOMAIN_MAX 1.0 1.0 1.0\n" + cubeOf(3, mixed)
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(file)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	video := func(c rgb) rgb { return c.Mul(876.0 / 1023).Add(grey(64.0 / 1023)) }
	halved := func(c rgb) rgb { return mixed(c.Mul(0.5)) }
	for name, c := range map[string]struct {
		text string
		want func(rgb) rgb
	}{
		"plain":          {file, mixed},
		"Windows":        {"\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), mixed},
		"UTF-16":         {string(wide), mixed},
		"old Mac":        {strings.ReplaceAll(file, "\n", "\r"), mixed},
		"tabs":           {strings.ToLower(strings.ReplaceAll(strings.TrimSpace(file), " ", "\t")), mixed},
		"decimal commas": {strings.ReplaceAll(file, ".", ","), mixed},
		"a wider domain": {strings.Replace(file, "1.0 1.0 1.0", "2 2 2", 1), halved},
		"1D":             {"LUT_1D_SIZE 3\n1 0 0\n.5 1e-1 .25\n0 .2 .5\n", func(c rgb) rgb { return rgb{1 - c[0], c[1] / 5, c[2] / 2} }},
		"video in":       {"LUT_IN_VIDEO_RANGE\n" + file, func(c rgb) rgb { return mixed(video(c)) }},
		"video out":      {"LUT_OUT_VIDEO_RANGE\nLUT_3D_SIZE 3\n" + cubeOf(3, func(c rgb) rgb { return video(mixed(c)) }), mixed},
		"Resolve's shaper": {
			"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\nLUT_IN_VIDEO_RANGE\n0 0 0\n4 4 4\n" + cubeOf(2, mixed),
			func(c rgb) rgb { return halved(video(c)) },
		},
	} {
		lut, err := DecodeCube(strings.NewReader(c.text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		random := rand.New(rand.NewPCG(1, 1))
		for _, colour := range []rgb{{}, grey(1), {random.Float64(), random.Float64(), random.Float64()}, {0.9, 0.2, 0.6}, {0.1, 0.7, 0.3}} {
			near(t, name, lut.apply(colour), c.want(colour), 1e-5)
		}
	}
}

func TestMistakesInCubesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "no LUT_3D_SIZE",
		"\x89PNG\r\n":                          "line 1",
		"0 0 0\n":                              "line 1: LUT_3D_SIZE or LUT_1D_SIZE must come before",
		"#\nLUT_3D_SIZE 999999\n":              "line 2: LUT_3D_SIZE: it must be a whole number from 2 to 129",
		"LUT_1D_SIZE 2\nLUT_1D_SIZE 2":         "line 2: LUT_1D_SIZE: it is given twice",
		"LUT_3D_SIZ 2\n":                       `line 1: "LUT_3D_SIZ" is not a keyword`,
		"LUT_3D_SIZE 2\n0 0 0\n\n":             "line 2: the table ends after 1 of its 8 rows",
		"LUT_1D_SIZE 2\n0 0 0\n1 1\n":          "line 3: expected 3 numbers",
		"LUT_1D_SIZE 2\nnan 0 0\n1 1 1\n":      `line 2: "nan" is not a number`,
		"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n": "line 4: there are more rows than the 2",

		"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n": "line 2: the table's inputs must rise",
	} {
		if _, err := DecodeCube(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDecodeCube(f *testing.F) {
	f.Add("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nDOMAIN_MAX 1 2 1\n0 0 0\n1 1 1\n" + cubeOf(2, mixed))
	f.Fuzz(func(t *testing.T, text string) {
		if lut, err := DecodeCube(strings.NewReader(text)); err == nil {
			near(t, "a colour", lut.apply(rgb{0, 0.4, 1}), rgb{}, 2*mostValue)
		}
	})
}
