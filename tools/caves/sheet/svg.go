package sheet

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
)

// WriteSVG writes the sheet, with its texts as texts.
func (s *Sheet) WriteSVG(to io.Writer) error {
	w := bufio.NewWriter(to) // which keeps its first error for Flush
	printf := func(format string, values ...any) { _, _ = fmt.Fprintf(w, format, values...) }
	printf("%s<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%[2]gpt\" height=\"%[3]gpt\" viewBox=\"0 0 %[2]g %[3]g\"", xml.Header, s.size[0], s.size[1])
	printf(" font-family=\"Go, Helvetica, Arial, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>%s</title>\n", escaped(s.title))
	for _, m := range s.marks {
		switch t := m.text; {
		case t != nil:
			printf("<text x=\"%.1f\" y=\"%.1f\" font-size=\"%g\" font-weight=%q text-anchor=%q %s>%s</text>\n", t.at[0], t.at[1], t.size,
				map[bool]string{false: "normal", true: "bold"}[t.bold], [...]string{"start", "middle", "end"}[int(2*t.align)], paint("fill", m.colour), escaped(t.words))
		case m.width > 0:
			printf("<path fill=\"none\" %s stroke-width=\"%g\" d=\"%s\"/>\n", paint("stroke", m.colour), m.width, pathData(m.paths, ""))
		default:
			// XML parsers limit an attribute's length, so a great many shapes take several paths.
			const most = 2000
			for paths := m.paths; len(paths) > 0; paths = paths[min(most, len(paths)):] {
				printf("<path %s d=\"%s\"/>\n", paint("fill", m.colour), pathData(paths[:min(most, len(paths))], "z"))
			}
		}
	}
	printf("</svg>\n")
	return w.Flush()
}

func escaped(words string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(words)) // a Builder never fails
	return b.String()
}

func paint(attribute string, c color.NRGBA) string {
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(c.A)/255)
	}
	return text
}

// pathData gives each point after a path's first as a step, in tenths of a unit, which halves the file.
func pathData(paths [][]point, end string) (data []byte) {
	for _, path := range paths {
		var last [2]float64
		for i, p := range path {
			data = append(data, "Ml "[min(i, 2)])
			for axis, c := range p {
				tenths := math.Round(10 * c)
				if axis == 1 {
					data = append(data, ',')
				}
				data, last[axis] = strconv.AppendFloat(data, (tenths-last[axis])/10, 'f', -1, 64), tenths
			}
		}
		data = append(data, end...)
	}
	return data
}
