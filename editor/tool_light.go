package editor

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

// lightTool places point and spot lights, and chooses, moves and aims them.
type lightTool struct {
	idleTool
	e      *Editor
	choice lampChoice
	next   world.Lamp // what a click places, but for its name, position and aim
	lift   int        // voxels between a new light and the surface
	beam   float32    // degrees: the last that a spot light had, for a point light that becomes one

	held     lightHold
	pressed  imgui.Vec2
	gizmo    gizmo
	dragFrom world.Lamp // as it was when the gizmo took hold of it
	icons    lampIcons
}

// lightHold is what the held button is doing.
type lightHold int

const (
	holdingNothing lightHold = iota
	placingLight
	aimingLight
)

// A lampChoice finds a lamp again after undo has added or removed others.
type lampChoice struct {
	index, among int // none is chosen among 0
	name         string
}

// The ranges of the controls. A project may hold lights beyond them.
const (
	leastPower, mostPower = 0.01, 10_000
	mostLampRadius        = 32      // voxels
	usualLift, mostLift   = 15, 100 // voxels
)

func newLightTool(e *Editor) *lightTool {
	next := world.Lamp{Aim: [3]float64{0, 0, -1}, Colour: [3]uint8{255, 224, 184}, Power: 4, Radius: 1, Blend: 0.3}
	return &lightTool{e: e, next: next, lift: usualLift, beam: 45}
}

func (t *lightTool) lamps() []world.Lamp { return t.e.doc.shown().Lamps }

// chosen returns the index of the chosen lamp in the world on show, or -1.
func (t *lightTool) chosen() int {
	switch c, lamps := t.choice, t.lamps(); {
	case c.among == 0:
		return -1
	case c.among == len(lamps):
		return c.index
	default:
		return slices.IndexFunc(lamps, func(l world.Lamp) bool { return l.Name == c.name })
	}
}

func (t *lightTool) choose(i int) {
	t.choice = lampChoice{i, len(t.lamps()), t.lamps()[i].Name}
}

// lightChosen reports whether the keys that act on what is chosen mean a light.
func (e *Editor) lightChosen() bool {
	return e.tool == e.toolbox.light && e.toolbox.light.chosen() >= 0
}

// propose shows the chosen lamp changed. A drag that comes back to where it began makes no step.
func (t *lightTool) propose(verb string, l world.Lamp) {
	i, doc := t.chosen(), t.e.doc
	if i < 0 || l == t.lamps()[i] || t.e.failed(l.Check()) {
		return
	}
	lamps := slices.Clone(t.lamps())
	lamps[i] = l
	if was := doc.world().Lamps; slices.Equal(lamps, was) {
		doc.draft = nil
	} else if len(lamps) == len(was) {
		doc.propose(verb+" "+lampName(l), doc.shown().WithLamps(lamps))
	} else {
		doc.propose(doc.draftLabel, doc.shown().WithLamps(lamps)) // it is still being placed
	}
	t.choose(i)
}

// add proposes one more lamp, under a name of its own, and chooses it.
func (t *lightTool) add(verb string, l world.Lamp) (ok bool) {
	w := t.e.doc.shown()
	if len(w.Lamps) >= world.MaxLamps {
		t.e.kit.Toast(kit.Warning, "A world holds at most "+counted(world.MaxLamps, "light")+". Glowing voxels have no such limit.")
		return false
	}
	if t.e.failed(l.Check()) {
		return false
	}
	l.Name = unusedLampName(w.Lamps, l.Name)
	t.e.doc.propose(verb+" "+l.Name, w.WithLamps(append(slices.Clip(w.Lamps), l)))
	t.choose(len(w.Lamps))
	return true
}

func lampName(l world.Lamp) string {
	if strings.TrimSpace(l.Name) == "" {
		return "unnamed light"
	}
	return l.Name
}

// unusedLampName gives a name the lowest number that no lamp has with it, in place of any it had.
func unusedLampName(lamps []world.Lamp, name string) string {
	taken := map[string]bool{}
	for _, l := range lamps {
		taken[l.Name] = true
	}
	stem := strings.TrimRight(name, " 0123456789")
	for n := 1; ; n++ {
		if name = strings.TrimSpace(fmt.Sprint(stem, " ", n)); !taken[name] {
			return name
		}
	}
}

// clearWay returns how many whole voxels, up to most, a light can go from a point
// and be no more than halfway to the rock ahead.
func (t *lightTool) clearWay(from, along mgl64.Vec3, most int) float64 {
	if hit, found := t.e.view().Cast(world.NewRay(from, along), float32(2*most)); found {
		return math.Floor(float64(hit.Distance) / 2)
	}
	return float64(most)
}

// offSurface returns where a new light goes for a pixel, and the way back to the surface.
func (t *lightTool) offSurface(at imgui.Vec2) (position, back mgl64.Vec3, ok bool) {
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if !ok || pick.Normal == (world.Pos{}) {
		return position, back, false
	}
	air, out := pick.Cell.Add(pick.Normal), viewport.Point(pick.Normal)
	if t.e.scene.sight().XRay && !pick.Ground { // what is seen is the air itself, from the rock's side
		air, out = pick.Cell, out.Mul(-1)
	}
	position = viewport.Point(air).Add(mgl64.Vec3{0.5, 0.5, 0.5})
	return position.Add(out.Mul(t.clearWay(position, out, t.lift))), mgl64.Vec3{}.Sub(out), true
}

func (t *lightTool) press(at imgui.Vec2) {
	t.pressed, t.held = at, holdingNothing
	if i := t.chosen(); i >= 0 && t.e.pointer.shifted() && t.lamps()[i].Cone > 0 {
		t.held = aimingLight
		t.aimAt(at)
	} else if i := t.lampAt(at); i >= 0 {
		t.choose(i)
	} else if position, back, ok := t.offSurface(at); ok {
		l := t.next
		if l.Name, l.At, l.Aim, l.Off = "Light", position, back, false; l.Cone > 0 {
			l.Name = "Spot"
		}
		if t.add("Place", l) {
			t.held = placingLight
		}
	} else {
		t.choice = lampChoice{}
	}
}

// drag aims a spot light, and slides a new point light over the surface.
func (t *lightTool) drag(_, to imgui.Vec2) {
	const slop = 4 // units that a hand moves during a click
	i, by := t.chosen(), to.Sub(t.pressed)
	if i < 0 || t.held == holdingNothing || t.held == placingLight && pixelLength(by) < kit.Px(slop) {
		return
	}
	if l := t.lamps()[i]; l.Cone > 0 {
		t.aimAt(to)
	} else if position, back, ok := t.offSurface(to); ok {
		l.At, l.Aim = position, back
		t.propose("Move", l)
	}
}

// aimAt turns the chosen lamp to the surface that a pixel shows.
func (t *lightTool) aimAt(at imgui.Vec2) {
	l := t.lamps()[t.chosen()]
	if pick, ok := t.e.scene.pick(t.e.view(), at); ok && pick.Point.Sub(l.At).Len() > 0.01 {
		way := pick.Point.Sub(l.At)
		if l.Aim = way.Normalize(); t.held == placingLight {
			// A new light makes its target as bright as a click would have, however far off that is.
			further := max(way.Len()/float64(max(t.lift, usualLift)), 1)
			l.Power = float32(min(math.Round(float64(t.next.Power)*further*further*100)/100, mostPower))
		}
		t.propose("Aim", l)
	}
}

func (t *lightTool) finish()        { t.held = holdingNothing }
func (t *lightTool) drafting() bool { return t.gizmo.dragging }

func (t *lightTool) cancel() bool {
	had := t.chosen() >= 0
	if t.gizmo.abort() || t.held != holdingNothing {
		t.e.doc.draft, t.held = nil, holdingNothing
	} else {
		t.choice = lampChoice{}
	}
	return had
}

// duplicate puts the copy a little to the right, so that both can be clicked.
func (t *lightTool) duplicate() {
	const aside = 8 // voxels
	l, right := t.lamps()[t.chosen()], t.e.scene.lens().Right
	var along mgl64.Vec3
	axis := longestAxis(right)
	along[axis] = math.Copysign(1, right[axis])
	l.At = along.Mul(t.clearWay(l.At, along, aside)).Add(l.At)
	t.add("Duplicate as", l)
}

func (t *lightTool) remove() {
	i, w := t.chosen(), t.e.doc.shown()
	t.e.doc.commit("Delete "+lampName(w.Lamps[i]), w.WithLamps(slices.Delete(slices.Clone(w.Lamps), i, i+1)))
	t.choice = lampChoice{}
}

func (t *lightTool) toggle() {
	l, verb := t.lamps()[t.chosen()], "Switch on"
	if l.Off = !l.Off; l.Off {
		verb = "Switch off"
	}
	t.propose(verb, l)
}

// surroundings returns the box that framing the chosen lamp shows.
func (t *lightTool) surroundings() world.Box {
	return world.Cube(cellOf(t.lamps()[t.chosen()].At), 1).Grow(20)
}

func (t *lightTool) hints() [][2]string {
	hints := [][2]string{{"Click", "Place or choose a light"}}
	if t.next.Cone > 0 {
		hints = append(hints, [2]string{"Drag", "Place and aim"})
	}
	i := t.chosen()
	if i < 0 {
		return hints
	}
	if t.lamps()[i].Cone > 0 {
		hints = append(hints, [2]string{"Shift+click", "Aim"})
	}
	return append(hints, [2]string{t.e.tip("edit.delete").Shortcut, "Remove"}, [2]string{t.e.tip("edit.duplicate").Shortcut, "Duplicate"})
}
