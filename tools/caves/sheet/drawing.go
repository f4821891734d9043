package sheet

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
)

// A point is on the page, in units from its top left corner. A unit is a point of type: the page is as wide as A2 is long.
type point = mgl64.Vec2

// A Sheet is a finished drawing, which can be written as SVG or as PNG.
type Sheet struct {
	title  string
	size   point
	marks  []mark
	labels []box // that are on it so far, for later ones to avoid
}

// A mark is one thing drawn: filled shapes, lines or a text.
type mark struct {
	colour color.NRGBA
	paths  [][]point // closed and filled, unless they have a width
	width  float64
	text   *text
}

type text struct {
	words string
	at    point // on its baseline
	style
}

type style struct {
	size  float64
	bold  bool
	align float64 // the share of its width that lies left of its place: 0, 0.5 or 1
}

type box struct{ min, max point }

func (b box) grown(by float64) box { return box{b.min.Sub(point{by, by}), b.max.Add(point{by, by})} }

func (b box) overlaps(c box) bool {
	return b.min[0] < c.max[0] && c.min[0] < b.max[0] && b.min[1] < c.max[1] && c.min[1] < b.max[1]
}

func (b box) holds(c box) bool {
	return b.min[0] <= c.min[0] && c.max[0] <= b.max[0] && b.min[1] <= c.min[1] && c.max[1] <= b.max[1]
}

func (b box) corners() []point {
	return []point{b.min, {b.max[0], b.min[1]}, b.max, {b.min[0], b.max[1]}}
}

// fill draws the union of some shapes. It turns them all one way round, or overlaps would cancel.
func (s *Sheet) fill(c color.NRGBA, shapes ...[]point) {
	for _, shape := range shapes {
		clockwise(shape)
	}
	if len(shapes) > 0 {
		s.marks = append(s.marks, mark{colour: c, paths: shapes})
	}
}

func clockwise(shape []point) []point {
	area := 0.0
	for i, p := range shape {
		q := shape[(i+1)%len(shape)]
		area += p[0]*q[1] - p[1]*q[0]
	}
	for i, j := 0, len(shape)-1; area < 0 && i < j; i, j = i+1, j-1 {
		shape[i], shape[j] = shape[j], shape[i]
	}
	return shape
}

func (s *Sheet) stroke(c color.NRGBA, width float64, lines ...[]point) {
	if len(lines) > 0 {
		s.marks = append(s.marks, mark{colour: c, paths: lines, width: width})
	}
}

func (s *Sheet) frame(c color.NRGBA, width float64, b box) {
	s.stroke(c, width, append(b.corners(), b.min))
}

func (s *Sheet) write(c color.NRGBA, at point, st style, words string) {
	s.marks = append(s.marks, mark{colour: c, text: &text{words, at, st}})
}

// heading returns the nth of some directions that go evenly round.
func heading(n, of int) point {
	sin, cos := math.Sincos(2 * math.Pi * float64(n) / float64(of))
	return point{cos, sin}
}

func disc(centre point, radius float64) (shape []point) {
	sides := int(min(8+2*radius, 40))
	for n := range sides {
		shape = append(shape, centre.Add(heading(n, sides).Mul(radius)))
	}
	return shape
}

// square returns the direction a quarter turn from that of a line, or none if it has no length.
func square(from, to point) point {
	if way := to.Sub(from); way.Len() > 1e-9 {
		return point{-way[1], way[0]}.Normalize()
	}
	return point{}
}

// band returns the shape that is so far to each side of a line, at its two ends.
func band(from, to point, first, last float64) []point {
	aside := square(from, to)
	return []point{from.Add(aside.Mul(first)), to.Add(aside.Mul(last)), to.Sub(aside.Mul(last)), from.Sub(aside.Mul(first))}
}

// oneLine makes a user's text fit to be a label: no control characters, and no wider than some units.
func oneLine(words string, st style, most float64) string {
	runes := []rune(strings.Join(strings.FieldsFunc(words, func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " "))
	width := 0.0
	for i, r := range runes {
		if width += st.width(string(r)); width > most {
			return string(runes[:i]) + "…"
		}
	}
	return string(runes)
}
