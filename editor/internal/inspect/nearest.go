package inspect

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// marks is the objects that have an icon in the picture. A change of a few objects is followed without looking at the rest.
type marks struct {
	objects scene.Objects
	world   *world.World
	picture markedPicture

	nearest []mark  // all that are in the picture and nearer than beyond, nearest first. The first of them are shown
	beyond  float64 // voxels
}

type markedPicture struct {
	lens  render.Lens
	sight world.Sight
	area  image.Rectangle
	tool  stage.Tool
}

type mark struct {
	scene.Placed
	at       imgui.Vec2
	distance float64
	hidden   bool // behind rock
}

// spareMarks are kept beyond those that show, to take the place of any that move away.
const spareMarks = 32

func (s *Objects) inPicture() []mark {
	m, d := &s.marks, s.Ahead()
	now := markedPicture{s.Stage.Lens(), s.Stage.Sight(), s.Stage.Area, s.Stage.Tool()}
	if m.picture == now && m.objects == d.Objects && m.world == d.World {
		return m.shown()
	}
	if m.picture != now || !s.followMarks(d) {
		s.findMarks(d)
	}
	m.objects, m.world, m.picture = d.Objects, d.World, now
	for i := range m.shown() {
		if each := &m.nearest[i]; !now.sight.XRay {
			pick, ok := s.Stage.Pick(s.Doc.View(), each.at)
			each.hidden = ok && !pick.Ground && float64(pick.Distance) < each.distance-1
		}
	}
	return m.shown()
}

func (m *marks) shown() []mark { return m.nearest[:min(len(m.nearest), mostMarks)] }

func (s *Objects) mayMark(k *scene.Kind) bool {
	return s.shows(k) && (k.Stamp == nil || s.Stage.Sight().XRay)
}

func (s *Objects) findMarks(d *scene.Document) {
	s.marks.nearest, s.marks.beyond = nil, math.Inf(1)
	for _, k := range scene.Kinds {
		if s.mayMark(k) {
			for p := range d.Objects.Shown(k) {
				s.addMark(d, p)
			}
		}
	}
	s.marks.trim()
}

// followMarks takes in the objects that have changed, and reports whether that is all that the icons need.
func (s *Objects) followMarks(d *scene.Document) bool {
	m, changes := &s.marks, 0
	alike := func(a, b world.Layer) bool { return a.ID == b.ID && a.Hidden == b.Hidden }
	if m.objects.Isolating() != d.Objects.Isolating() || !slices.EqualFunc(m.world.Layers, d.World.Layers, alike) {
		return false
	}
	m.nearest = slices.Clone(m.nearest) // a caller may be going through them
	for was, is := range d.Objects.ChangedSince(m.objects) {
		if changes++; changes > spareMarks || was == nil || is == nil || was.Parent != is.Parent || d.Objects.CountChildren(is.ID) > 0 {
			return false
		}
		m.nearest = slices.DeleteFunc(m.nearest, func(old mark) bool { return old.ID == is.ID })
		if p := d.Objects.Place(is); p.Shown && s.mayMark(p.Kind) {
			s.addMark(d, p)
		}
	}
	m.trim()
	return len(m.nearest) >= mostMarks || math.IsInf(m.beyond, 1)
}

func (s *Objects) addMark(d *scene.Document, p scene.Placed) {
	m := &s.marks
	at, ahead := s.Stage.PixelOf(p.InWorld.At)
	if !ahead || !s.Stage.Contains(at) {
		return
	}
	distance := mgl64.Vec3(p.InWorld.At).Sub(s.Stage.Sightline(at).From).Len()
	if distance > 1 && distance < m.beyond && s.marked(p) && objects.InSight(d, p) { // not the camera that is looked through
		m.nearest = append(m.nearest, mark{Placed: p, at: at, distance: distance})
	}
	if len(m.nearest) > 4*mostMarks {
		m.trim()
	}
}

// trim sorts the marks, and lets the furthest go.
func (m *marks) trim() {
	slices.SortFunc(m.nearest, func(a, b mark) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return scene.InOrder(a.Object, b.Object)
	})
	if kept := mostMarks + spareMarks; len(m.nearest) > kept {
		m.nearest, m.beyond = m.nearest[:kept], m.nearest[kept].distance
	}
}
