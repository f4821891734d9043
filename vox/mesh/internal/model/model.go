// Package model is what the readers of every mesh format produce: coloured triangles, or coloured points.
package model

import (
	"fmt"
	"math"
	"slices"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/world"
)

// Limits bound what a file may ask for. docs/meshes.md states the usual ones.
type Limits struct {
	FileBytes int64 // of a mesh and all that it refers to
	JSONBytes int64
	Elements  int   // objects, lists and list entries in a glTF's JSON
	Triangles int   // with every copy of a mesh counted
	Points    int   // of a point cloud, or the vertices of a PLY
	Pixels    int64 // of all textures together
	// Effort is the voxels of surface that voxelising may meet, and the steps that cutting concave polygons may take.
	Effort int64
}

// Usual are the limits outside tests.
var Usual = Limits{FileBytes: 2 << 30, JSONBytes: 512 << 20, Elements: 1 << 22, Triangles: 1 << 24, Points: 1 << 26, Pixels: 1 << 28, Effort: 1 << 26}

// MaxSurfaces is the most materials that a mesh may use.
const MaxSurfaces = 1 << 14

// A Tint is an sRGB colour and an opacity.
type Tint [4]uint8

// Untinted leaves a surface's colour as it is.
var Untinted = Tint{255, 255, 255, 255}

// A Corner is one of a polygon's, as a reader gives it.
type Corner struct {
	At   [3]float64
	UV   [2]float32 // from a texture's top left
	UV2  [2]float32 // for textures of the second set
	Tint Tint
}

// A Triangle is anticlockwise from outside.
type Triangle struct {
	At      [3][3]float32 // from the model's Origin
	UV      [3][2]float32
	Tint    [3]Tint
	Surface uint16
	Part    uint16
}

// A Point is one of a cloud.
type Point struct {
	At   [3]float32 // from the model's Origin
	Tint Tint
}

// A Model is triangles or, if it has none, points, in a file's own units and axes.
type Model struct {
	Limits    Limits
	Triangles []Triangle
	Points    []Point // they have the first surface
	Surfaces  []Surface
	Parts     []Part     // a triangle's part is its place here plus one, or zero for none
	Part      uint16     // that of the triangles that are added next
	Origin    [3]float64 // near the triangles, so that float32 is enough however far off they are
	Min, Max  [3]float32
	ZUp       bool // by the format's custom
	Scan      bool // its format is that of scanners, which write metres

	secondUVs    [][3][2]float32 // by triangle, up to the last that has any
	tooManyParts bool
	notes        []string
	notFinite    int64
	effort       int64
}

// A Job is what a reader is given.
type Job struct {
	*Model
	Data     []byte
	Files    Files
	Progress func(done float64)
	// Cancelled returns an error once the reading should stop.
	Cancelled func() error
}

// Note adds a warning, unless it has been given already or there are too many to read.
func (m *Model) Note(sentence string, args ...any) {
	const most = 32
	if len(m.notes) < most {
		if note := fmt.Sprintf(sentence, args...); !slices.Contains(m.notes, note) {
			m.notes = append(m.notes, note)
		}
	}
}

// Warnings returns a sentence for each thing that was passed over.
func (m *Model) Warnings() []string {
	notes := slices.Clone(m.notes)
	if m.notFinite > 0 {
		what := "Triangles with a corner that is"
		if len(m.Points) > 0 {
			what = "Points that are"
		}
		notes = append(notes, fmt.Sprintf("%s infinite or not a number are left out: %s.", what, words.Grouped(m.notFinite)))
	}
	return notes
}

// Expect makes room for more triangles, if the limit allows them.
func (m *Model) Expect(more int64) error {
	if more+m.notFinite > int64(m.Limits.Triangles-len(m.Triangles)) {
		return format.OverLimit("it has more than %s triangles, which is the limit; simplify it, or split it", words.Grouped(int64(m.Limits.Triangles)))
	}
	m.Triangles = slices.Grow(m.Triangles, int(more))
	return nil
}

// Add adds a triangle.
func (m *Model) Add(a, b, c Corner, surface uint16) error {
	if err := m.Expect(1); err != nil {
		return err
	}
	if len(m.Triangles) == 0 {
		m.Origin = a.At
	}
	t := Triangle{Surface: surface, Part: m.Part}
	for i, corner := range [3]*Corner{&a, &b, &c} {
		var finite bool
		t.UV[i], t.Tint[i] = corner.UV, corner.Tint
		if t.At[i], finite = m.fromOrigin(corner.At); !finite {
			return nil
		}
	}
	for _, at := range t.At {
		m.include(at)
	}
	if second := [3][2]float32{a.UV2, b.UV2, c.UV2}; second != [3][2]float32{} {
		m.secondUVs = append(m.secondUVs, make([][3][2]float32, len(m.Triangles)-len(m.secondUVs))...)
		m.secondUVs = append(m.secondUVs, second)
	}
	m.Triangles = append(m.Triangles, t)
	return nil
}

// AddPoint adds a point to a model that has no triangles. Its reader keeps to the limit.
func (m *Model) AddPoint(c Corner) {
	if len(m.Points) == 0 {
		m.Origin = c.At
	}
	if at, finite := m.fromOrigin(c.At); finite {
		m.include(at)
		m.Points = append(m.Points, Point{at, c.Tint})
	}
}

func (m *Model) fromOrigin(place [3]float64) (at [3]float32, finite bool) {
	for axis, v := range place {
		if v -= m.Origin[axis]; !(math.Abs(v) < math.MaxFloat32/2) {
			m.notFinite++
			return at, false
		}
		at[axis] = float32(v)
	}
	return at, true
}

func (m *Model) include(at [3]float32) {
	for axis, v := range at {
		m.Min[axis], m.Max[axis] = min(m.Min[axis], v), max(m.Max[axis], v)
	}
}

// Flip makes a triangle face the other way.
func (m *Model) Flip(i int) {
	t := &m.Triangles[i]
	t.At[1], t.At[2] = t.At[2], t.At[1]
	t.UV[1], t.UV[2] = t.UV[2], t.UV[1]
	t.Tint[1], t.Tint[2] = t.Tint[2], t.Tint[1]
	if i < len(m.secondUVs) {
		m.secondUVs[i][1], m.secondUVs[i][2] = m.secondUVs[i][2], m.secondUVs[i][1]
	}
}

// AddSurface returns the number of a new surface.
func (m *Model) AddSurface(s Surface) (uint16, error) {
	if len(m.Surfaces) == MaxSurfaces {
		return 0, format.OverLimit("it uses more than %s materials, which is the limit", words.Grouped(MaxSurfaces))
	}
	m.Surfaces = append(m.Surfaces, s)
	return uint16(len(m.Surfaces) - 1), nil
}

// Damaged returns the error for a file that does not make sense.
func Damaged(reason string, args ...any) error { return fmt.Errorf("damaged: "+reason, args...) }

// Unsupported returns the error for a file that may be whole, but cannot be read.
func Unsupported(reason string, args ...any) error {
	return &format.UnsupportedError{Reason: fmt.Sprintf(reason, args...)}
}

// linearOf has each sRGB level in linear light.
var linearOf = func() (table [256]float32) {
	for i := range table {
		table[i] = world.Material{Colour: [3]uint8{uint8(i)}}.Linear()[0]
	}
	return table
}()

// Share brings a number into the range from 0 to 1.
func Share(v float32) float32 {
	if !(v > 0) {
		return 0
	}
	return min(v, 1)
}

// Level returns the nearest of 256 steps from 0 to 1.
func Level(v float32) uint8 { return uint8(Share(v)*255 + 0.5) }

// SRGB returns the level nearest to an amount of linear light.
func SRGB(linear float32) uint8 {
	i, _ := slices.BinarySearch(linearOf[:255], linear)
	if i > 0 && linear-linearOf[i-1] < linearOf[i]-linear {
		i--
	}
	return uint8(i)
}
