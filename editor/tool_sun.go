package editor

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/look"
	"karst/viewport"
)

// sunTool places the sun by hand. In the sky it follows the cursor. On the land, where
// it may be behind the camera, a drag turns and raises it.
type sunTool struct {
	idleTool
	e           *Editor
	held, inSky bool
	before      look.Outdoors
}

// sunTurn is the degrees that the sun goes for each unit of a drag on the land.
const sunTurn = 0.3

func (t *sunTool) press(at imgui.Vec2) {
	_, onLand := t.e.scene.pick(t.e.view(), at)
	t.held, t.before = true, t.e.doc.state.Look.Outdoors
	if t.inSky = !onLand && !t.e.scene.rig.Parallel; t.inSky {
		t.drag(at, at)
	}
}

func (t *sunTool) drag(from, to imgui.Vec2) {
	if !t.held {
		return
	}
	l, by := &t.e.doc.state.Look, to.Sub(from).Mul(sunTurn/kit.Scale())
	if l.Sky.Kind == look.PanoramaSky && l.Sky.Panorama.Path != "" {
		l.Sky.Heading = math.Round(math.Remainder(l.Sky.Heading-float64(by.X), 360)*100) / 100
		return
	}
	azimuth, elevation := render.SunPlace(*l)
	azimuth, elevation = azimuth+float64(by.X), elevation-float64(by.Y)
	if t.inSky {
		dir := t.e.scene.sightline(to).Along
		azimuth, elevation = mgl64.RadToDeg(math.Atan2(dir[0], dir[1])), mgl64.RadToDeg(math.Asin(dir[2]))
	}
	// At the zenith it would lose its bearing.
	l.Sun.Manual, l.Sun.Azimuth, l.Sun.Elevation = true, math.Round(math.Mod(azimuth+720, 360)*100)/100, math.Round(mgl64.Clamp(elevation, -89, 89)*100)/100
}

func (t *sunTool) finish() {
	if t.held {
		t.held, t.e.doc.lookLabel = false, "Look: move the sun"
	}
}

func (t *sunTool) cancel() bool {
	had, l := t.held, &t.e.doc.state.Look
	if t.held = false; had {
		l.Sun, l.Sky.Heading = t.before.Sun, t.before.Sky.Heading
	}
	return had
}

// overlay draws a dome in the middle of the view, with the sun on it.
func (t *sunTool) overlay() {
	e, l := t.e, t.e.doc.state.Look
	if l.Sky.Kind == look.PanoramaSky && l.Sky.Panorama.Path != "" {
		return
	}
	list, end := e.overViewportList()
	defer end()
	const depth = 100 // voxels; any will do, since the dome is sized by it
	lens := e.scene.lens()
	radius := 0.3 * lens.HalfHeight * lens.Spread(depth)
	centre := lens.Eye.Add(lens.Forward.Mul(depth)).Sub(lens.Up.Mul(1.6 * radius))
	azimuth, elevation := render.SunPlace(l)
	onDome := func(elevation float64) mgl64.Vec3 {
		return centre.Add(mgl64.SphericalToCartesian(radius, mgl64.DegToRad(90-elevation), mgl64.DegToRad(90-azimuth)))
	}
	lines := append(ring(centre, mgl64.Vec3{0, 0, 1}, radius, 48), viewport.Line{centre, onDome(0)})
	for step := range 12 {
		lines = append(lines, viewport.Line{onDome(elevation * float64(step) / 12), onDome(elevation * float64(step+1) / 12)})
	}
	for _, line := range lines {
		e.drawEdged(list, line, faded(kit.ColorText, 0.7))
	}
	e.drawEdged(list, viewport.Line{centre, onDome(elevation)}, kit.ColorAccent)
	e.drawHandle(list, onDome(elevation), 7, kit.ColorAccent)
	if at, visible := e.pixelOf(onDome(elevation)); visible {
		drawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(24)}), fmt.Sprintf("%.0f°, %.0f° up", azimuth, elevation))
	}
}

func (t *sunTool) options() {
	toolTitle("Sun")
	kit.Hint("Click the sky to put the sun there. Drag on the land to turn and raise it.")
	if t.e.doc.state.Look.Sun.Strength == 0 {
		kit.Wrapped("This look has no sun. Raise Sun to see it.", kit.Small, kit.ColorAccent)
	}
	t.e.clockRow()
	t.e.settingRows("sky.hour", "sun.strength", "sun.size", "sun.manual", "sun.azimuth", "sun.elevation")
}

// settingRows shows some settings of the look, as the Look panel does.
func (e *Editor) settingRows(keys ...string) {
	for _, s := range look.Settings {
		if slices.Contains(keys, s.Key) {
			e.settingRow(s)
		}
	}
}

func (*sunTool) hints() [][2]string {
	return [][2]string{{"Click the sky", "Put the sun there"}, {"Drag the land", "Turn and raise it"}, {"Esc", "Cancel"}}
}
