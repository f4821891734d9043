package sculpt

import (
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

type mirrorState struct {
	brush.Mirror
	placed bool // the centre has been put somewhere in this world
	hidden hiddenLines
}

// hiddenLines remembers which lines of the planes rock hides. There are hundreds, and a ray
// may have chunks to make, so each frame looks at only a few.
type hiddenLines struct {
	hidden map[int]bool
	from   mirrorView
	next   int // the line whose turn it is
	stale  int // lines that have not been looked at since the view changed
}

// A mirrorView is all that it depends on.
type mirrorView struct {
	world  *world.World
	lens   render.Lens
	sight  world.Sight
	mirror brush.Mirror
}

// refresh looks at the lines whose turn it is, and reports whether more are waiting.
func (h *hiddenLines) refresh(now mirrorView, store *world.Store, lines []viewport.Line) (waiting bool) {
	const patience = 500 * time.Microsecond
	if now != h.from {
		h.from, h.stale = now, len(lines)
	}
	if h.hidden == nil {
		h.hidden = map[int]bool{}
	}
	for began := time.Now(); h.stale > 0 && time.Since(began) < patience; h.stale-- {
		h.next = (h.next + 1) % len(lines)
		middle := lines[h.next][0].Add(lines[h.next][1]).Mul(0.5)
		u, v, depth := now.lens.Project(middle)
		h.hidden[h.next] = false
		if depth > 0 && min(u, v) > -0.5 && max(u, v) < 1.5 {
			_, h.hidden[h.next] = world.View{World: now.world, Store: store}.See(now.lens.Ray(u, v), float32(middle.Sub(now.lens.Origin(u, v)).Len())-1, now.sight)
		}
	}
	return h.stale > 0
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
	return words.Listed(on)
}

// moveTo puts the centre at the nearest corner of a voxel.
func (m *mirrorState) moveTo(pick viewport.Pick) {
	m.Centre, m.placed = [3]float64{math.Round(pick.Point[0]), math.Round(pick.Point[1]), math.Round(pick.Point[2])}, true
}

func (e *sculpt) toggleMirror(axis int) {
	m := &e.brush.mirror
	m.Axes[axis] = !m.Axes[axis]
	if m.names() == "" {
		e.Notices.Toast(kit.Info, "Mirror off")
		return
	}
	if !m.placed {
		e.centreMirror()
	}
	e.Notices.Toast(kit.Info, "Brushes are mirrored on "+m.names()+". Drag the dot to move the centre.")
}

// centreMirror puts the centre in the middle of the selection or the model, or in an endless world on what is in view.
func (e *sculpt) centreMirror() {
	m, box := &e.brush.mirror, e.EditedView().World.Region()
	if !e.Selection.Voxels.Empty() {
		box = e.Selection.Voxels.Bounds()
	} else if pick, ok := e.Stage.InView(); ok && e.EditedView().World.Endless() {
		m.moveTo(pick)
		return
	}
	m.Centre, m.placed = viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5), true
}

func (e *sculpt) moveMirrorHere() {
	pick, ok := e.Stage.InView()
	if !ok {
		e.Notices.Toast(kit.Warning, "Point at a surface to put the mirror's centre on.")
		return
	}
	m := &e.brush.mirror
	m.moveTo(pick)
	if m.names() == "" {
		m.Axes[0] = true
	}
	e.Notices.Toast(kit.Info, "Brushes are mirrored on "+m.names()+", about this point.")
}

func (e *sculpt) mirrorKnobs() []knob {
	m := &e.brush.mirror
	if m.names() == "" {
		return nil
	}
	return []knob{{"Mirror's centre", m.Centre, kit.ColorAccent, m.moveTo}}
}

func (e *sculpt) mirrorRows() {
	m := &e.brush.mirror
	var toggles []kit.Toggle
	for axis, id := range mirrorIDs {
		toggles = append(toggles, kit.Toggle{Segment: kit.Segment{Label: "XYZ"[axis : axis+1], Tip: e.Actions.Tip(id)}, On: m.Axes[axis]})
	}
	if axis := kit.ToggleRow("Mirror", toggles...); axis >= 0 {
		e.toggleMirror(axis)
	}
	if m.names() != "" {
		kit.Halves3Row("Centre", &m.Centre, -world.Limit, world.Limit)
		kit.Tooltip(kit.Tip{Title: "Mirror's centre", Shortcut: e.Actions.Key("mirror.here"), Help: "In voxels. A whole number lies between two, and a half goes through one."})
	}
}

// drawMirror draws a round patch of each plane, faint where rock hides it, and the reflections of the cursor.
func (e *sculpt) drawMirror(cursor render.Cursor) {
	m := &e.brush.mirror
	if m.names() == "" {
		return
	}
	if cursor.Form != render.NoCursor {
		for _, image := range m.Images(cursor.Centre)[1:] {
			e.Stage.DrawRing(stage.MiddleOf(image), cursor.Radius)
		}
	}
	const squares = 5 // each way from the centre
	lens, centre := e.Stage.Lens(), mgl64.Vec3(m.Centre)
	side := max(lens.Spread(centre.Sub(lens.Eye).Len())*lens.HalfHeight*0.8/squares, 1)
	var lines []viewport.Line
	var inks []color.NRGBA
	for axis, on := range m.Axes {
		if !on {
			continue
		}
		place := func(p mgl64.Vec3) (q mgl64.Vec3) {
			q[(axis+1)%3], q[(axis+2)%3] = p[0]*side, p[1]*side
			return centre.Add(q)
		}
		for flat, strength := range viewport.GroundGrid(world.Pos{}, 1, squares) {
			lines, inks = append(lines, viewport.Line{place(flat[0]), place(flat[1])}), append(inks, kit.Faded(kit.AxisColours[axis], strength))
		}
	}
	e.Stage.Restless = m.hidden.refresh(mirrorView{e.Doc.ShownWorld(), lens, e.Stage.Sight(), m.Mirror}, e.Doc.Store, lines) || e.Stage.Restless
	list, end := e.Stage.Canvas()
	defer end()
	for i, line := range lines {
		if m.hidden.hidden[i] {
			inks[i] = kit.Faded(inks[i], 0.2)
		}
		e.Stage.DrawLine(list, line, inks[i], 1.6)
	}
}
