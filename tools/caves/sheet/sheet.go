// Package sheet draws a cave survey as cavers do: a plan over a profile, with walls measured from the voxels.
package sheet

import (
	"context"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
	"karst/scene"
	"karst/tools/caves"
	"karst/tools/objects"
	"karst/world"
)

// The widths of a PNG, in pixels.
const (
	MinWidth   = 400
	UsualWidth = 3368 // 144 to the inch
	MaxWidth   = 8192
)

// Extensions are those of the files that [Sheet.Save] writes.
var Extensions = []string{"svg", "png"}

// CheckPath says why a sheet cannot be saved under a name, if it cannot.
func CheckPath(path string) error {
	if !slices.Contains(Extensions, kindOf(path)) {
		return fmt.Errorf("%s: a survey sheet's name must end in .svg or .png", path)
	}
	return nil
}

func kindOf(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// Save writes the sheet as SVG or PNG, by the path's extension. width is a PNG's, in pixels.
func (s *Sheet) Save(ctx context.Context, path string, width int) error {
	if err := CheckPath(path); err != nil {
		return err
	}
	if kindOf(path) == "svg" {
		return atomicfile.Write(path, func(f *os.File) error { return s.WriteSVG(f) })
	}
	picture, err := s.Image(ctx, width)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(f *os.File) error { return png.Encode(f, picture) })
}

var (
	paper  = color.NRGBA{252, 250, 244, 255}
	ink    = color.NRGBA{38, 34, 32, 255}
	faint  = color.NRGBA{118, 110, 100, 255}
	ruled  = color.NRGBA{228, 223, 210, 255}
	water  = color.NRGBA{28, 118, 200, 255}
	green  = color.NRGBA{58, 122, 62, 255}
	red    = color.NRGBA{176, 28, 44, 255}
	earth  = color.NRGBA{150, 126, 84, 34}
	plated = color.NRGBA{252, 250, 244, 215}
)

// The page, in units.
const (
	pageWidth, leastHeight = 1684, 1191
	margin, headHeight     = 56, 124
	sideWidth              = 270 // of the column of figures and symbols
	viewPad, viewGap       = 56, 58
	mostViews              = 1750 // the height of the two drawings together
	clearProfile           = 340  // the height that a profile is stretched towards
	mostScale              = 1.5  // units to a voxel
)

// A place is something of the user's that has a name.
type place struct {
	name string
	at   [3]float64
}

// A draughtsman has what both views are drawn from.
type draughtsman struct {
	*Sheet
	survey    *caves.Survey
	stars     [][2]star
	ground    []point
	places    []place
	low, high int32   // the heights of the stations, in voxels; depths count from the second
	scale     float64 // units to a voxel
}

// Draw makes the sheet of a document's survey. progress may be nil.
func Draw(ctx context.Context, d *scene.Document, store *world.Store, s *caves.Survey, title string, progress func(done float64)) (*Sheet, error) {
	v := world.View{World: d.World, Store: store}
	stars, err := sound(ctx, s, v, progress)
	if err != nil {
		return nil, err
	}
	m := draughtsman{Sheet: &Sheet{title: title}, survey: s, stars: stars, ground: ground(ctx, s, v)}
	m.low, m.high = s.Heights()
	for _, o := range slices.SortedFunc(d.Objects.All(), scene.InOrder) {
		if o.Kind != scene.Marker && o.Kind != scene.Room && o.Kind != scene.Spawn {
			continue
		}
		if p := d.Objects.Place(o); objects.InSight(d, p) {
			m.places = append(m.places, place{o.Name, p.InWorld.At})
		}
	}
	m.layOut()
	return m.Sheet, ctx.Err()
}

func (m *draughtsman) layOut() {
	bounds := m.survey.Bounds()
	for _, p := range m.ground {
		bounds.Max[2] = max(bounds.Max[2], int32(p[1]))
	}
	size, left, right := bounds.Size().Point(), float64(margin+20), float64(pageWidth-margin-sideWidth-36)
	m.scale = min((right-left-2*viewPad)/size[0], mostViews/(size[1]+size[2]), mostScale)
	const top, foot = margin + headHeight, margin + 20
	// A wide and shallow cave would be a smear in profile, so its heights are drawn larger.
	stretch := max(1, min(math.Floor(clearProfile/(size[2]*m.scale)), math.Floor(mostScale/2/m.scale), 4))
	heights := [2]float64{plan: size[1]*m.scale + 2*viewPad, profile: size[2]*m.scale*stretch + 1.4*viewPad}
	m.size = point{pageWidth, math.Ceil(max(top+heights[plan]+viewGap+heights[profile]+foot, leastHeight))}
	spare := m.size[1] - foot - top - viewGap - heights[plan] - heights[profile]
	between := top + heights[plan] + 0.75*spare

	m.fill(paper, box{max: m.size}.corners())
	m.frame(ink, 1.8, box{max: m.size}.grown(-22))
	m.frame(ink, 0.5, box{max: m.size}.grown(-27))
	head := style{size: 46, bold: true}
	m.write(ink, point{left, margin + 46}, head, oneLine(m.title, head, pageWidth-2*left-head.size))
	figures := m.survey.Measure()
	m.write(faint, point{left, margin + 76}, style{size: 18}, fmt.Sprintf("Cave survey  ·  %s long  ·  %s deep", metres(figures.Length), metres(figures.Depth)))

	middle := bounds.Min.Point()
	for axis := range middle {
		middle[axis] += size[axis] / 2
	}
	views := [2]view{
		{m, plan, box{point{left, top}, point{right, between}}, middle, 1},
		{m, profile, box{point{left, between + viewGap}, point{right, m.size[1] - foot}}, middle, stretch},
	}
	for _, v := range views {
		v.draw()
	}
	m.side(point{pageWidth - margin - sideWidth, top}, figures)
}

// metres writes a length with as many figures as a sheet has use for.
func metres(length float64) string {
	switch {
	case length >= 1000:
		return fmt.Sprintf("%.2f km", length/1000)
	case length >= 10:
		return fmt.Sprintf("%.0f m", length)
	}
	return fmt.Sprintf("%.2g m", length)
}

// bands is how many tints of depth there are.
const bands = 16

// ramp runs from the deepest passages to the highest. It has no blue, which is water's.
var ramp = [...][3]float64{{186, 164, 204}, {214, 140, 156}, {234, 152, 108}, {244, 196, 116}, {250, 236, 176}}

func (m *draughtsman) bandOf(s caves.Station) int {
	return min(int(int64(s.At[2]-m.low)*bands/int64(max(m.high-m.low, 1))), bands-1)
}

func (m *draughtsman) tint(band int) color.NRGBA {
	if m.high == m.low {
		band = bands - 1
	}
	step, share := math.Modf(float64(band) / (bands - 1) * (float64(len(ramp)) - 1.001))
	from, to := ramp[int(step)], ramp[int(step)+1]
	channel := func(i int) uint8 { return uint8(from[i] + share*(to[i]-from[i])) }
	return color.NRGBA{channel(0), channel(1), channel(2), 255}
}
