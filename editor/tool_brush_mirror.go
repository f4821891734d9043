package editor

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

type mirrorState struct {
	brush.Mirror
	placed bool // the centre has been put somewhere in this world
}

var mirrorIDs = [3]string{"mirror.x", "mirror.y", "mirror.z"}

// names returns the axes that are on, as "X and Z".
func (m *mirrorState) names() string {
	var on []string
	for axis, name := range []string{"X", "Y", "Z"} {
		if m.Axes[axis] {
			on = append(on, name)
		}
	}
	return listed(on)
}

// moveTo puts the centre at the nearest corner of a voxel.
func (m *mirrorState) moveTo(pick viewport.Pick) {
	m.Centre, m.placed = [3]float64{math.Round(pick.Point[0]), math.Round(pick.Point[1]), math.Round(pick.Point[2])}, true
}

func (e *Editor) toggleMirror(axis int) {
	m := &e.brush.mirror
	if m.Axes[axis] = !m.Axes[axis]; m.names() == "" {
		e.kit.Toast(kit.Info, "Mirror off")
		return
	}
	if !m.placed {
		e.centreMirror()
	}
	e.kit.Toast(kit.Info, "Brushes are mirrored on "+m.names()+". Drag the dot to move the centre.")
}

// centreMirror puts the centre in the middle of the selection or the model, or in an endless world on what is in view.
func (e *Editor) centreMirror() {
	m, box := &e.brush.mirror, e.doc.world().Region()
	if !e.selection.Empty() {
		box = e.selection.Bounds()
	} else if pick, ok := e.inView(); ok && e.doc.world().Endless() {
		m.moveTo(pick)
		return
	}
	m.Centre, m.placed = viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5), true
}

func (e *Editor) moveMirrorHere() {
	pick, ok := e.inView()
	if !ok {
		e.kit.Toast(kit.Warning, "Point at a surface to put the mirror's centre on.")
		return
	}
	m := &e.brush.mirror
	if m.moveTo(pick); m.names() == "" {
		m.Axes[0] = true
	}
	e.kit.Toast(kit.Info, "Brushes are mirrored on "+m.names()+", about this point.")
}

func (e *Editor) mirrorKnobs() []knob {
	m := &e.brush.mirror
	if m.names() == "" {
		return nil
	}
	return []knob{{"Mirror's centre", m.Centre, kit.ColorAccent, m.moveTo}}
}

func (e *Editor) mirrorRows() {
	m := &e.brush.mirror
	var toggles []kit.Toggle
	for axis, id := range mirrorIDs {
		toggles = append(toggles, kit.Toggle{Segment: kit.Segment{Label: "XYZ"[axis : axis+1], Tip: e.tip(id)}, On: m.Axes[axis]})
	}
	if axis := kit.ToggleRow("Mirror", toggles...); axis >= 0 {
		e.toggleMirror(axis)
	}
	if m.names() != "" {
		kit.Halves3Row("Centre", &m.Centre, -world.Limit, world.Limit)
		kit.Tooltip(kit.Tip{Title: "Mirror's centre", Shortcut: e.tip("mirror.here").Shortcut, Help: "In voxels. A whole number lies between two, and a half goes through one."})
	}
}

// drawMirror draws a round patch of each plane, faint where rock hides it, and the reflections of the cursor.
func (e *Editor) drawMirror(cursor render.Cursor) {
	m := &e.brush.mirror
	if m.names() == "" {
		return
	}
	if cursor.Form != render.NoCursor {
		for _, image := range m.Images(cursor.Centre)[1:] {
			e.drawRing(middleOf(image), cursor.Radius)
		}
	}
	const squares = 5 // each way from the centre
	lens, view, centre := e.scene.lens(), e.viewOf(e.doc.shown()), mgl64.Vec3(m.Centre)
	side := max(lens.Spread(centre.Sub(lens.Eye).Len())*lens.HalfHeight*0.8/squares, 1)
	seen := func(p mgl64.Vec3) bool {
		u, v, _ := lens.Project(p)
		_, hidden := view.See(lens.Ray(u, v), float32(p.Sub(lens.Origin(u, v)).Len())-1, e.scene.sight())
		return !hidden
	}
	list, end := e.overViewportList()
	defer end()
	for axis, on := range m.Axes {
		if !on {
			continue
		}
		place := func(p mgl64.Vec3) (q mgl64.Vec3) {
			q[(axis+1)%3], q[(axis+2)%3] = p[0]*side, p[1]*side
			return centre.Add(q)
		}
		for flat, strength := range viewport.GroundGrid(world.Pos{}, 1, squares) {
			line := viewport.Line{place(flat[0]), place(flat[1])}
			if _, _, visible := line.Project(lens); !visible {
				continue
			}
			if middle := line[0].Add(line[1]).Mul(0.5); middle.Sub(lens.Eye).Dot(lens.Forward) > 0 && !seen(middle) {
				strength /= 5
			}
			e.drawLine(list, line, faded(axisColours[axis], strength), 1.6)
		}
	}
}
