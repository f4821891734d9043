package looks

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/render/look"
	"karst/scene"
)

// sunTool places the sun by hand. In the sky it follows the cursor. On the land, where
// it may be behind the camera, a drag turns and raises it.
type sunTool struct {
	stage.IdleTool
	e           *Looks
	held, inSky bool
}

// sunTurn is the degrees that the sun goes for each unit of a drag on the land.
const sunTurn = 0.3

func (t *sunTool) Press(at imgui.Vec2) {
	_, onLand := t.e.Stage.Pick(t.e.Doc.View(), at)
	t.held, t.inSky = true, !onLand && !t.e.Stage.Rig.Parallel
	if t.inSky {
		t.Drag(at, at)
	}
}

func (t *sunTool) Drag(from, to imgui.Vec2) {
	if t.held {
		t.e.change("move the sun", func(l *look.Look) { t.move(l, from, to) })
	}
}

func (t *sunTool) move(l *look.Look, from, to imgui.Vec2) {
	by := to.Sub(from).Mul(sunTurn / kit.Scale())
	if l.Sky.Kind == look.PanoramaSky && l.Sky.Panorama.Path != "" {
		l.Sky.Heading = math.Round(math.Remainder(l.Sky.Heading-float64(by.X), 360)*100) / 100
		return
	}
	azimuth, elevation := render.SunPlace(*l)
	azimuth, elevation = azimuth+float64(by.X), elevation-float64(by.Y)
	if t.inSky {
		dir := t.axes(l).Transpose().Mul3x1(t.e.Stage.Sightline(to).Along)
		azimuth, elevation = mgl64.RadToDeg(math.Atan2(dir[0], dir[1])), mgl64.RadToDeg(math.Asin(mgl64.Clamp(dir[2], -1, 1)))
	}
	// At the zenith it would lose its bearing.
	l.Sun.Manual, l.Sun.Azimuth, l.Sun.Elevation = true, math.Round(math.Mod(azimuth+720, 360)*100)/100, math.Round(mgl64.Clamp(elevation, -89, 89)*100)/100
}

func (t *sunTool) axes(l *look.Look) mgl64.Mat3 {
	return render.SunAxes(l, t.e.Doc.View().World.Globe(), t.e.Stage.Lens().Eye)
}

func (t *sunTool) Finish() { t.held = false }

func (t *sunTool) Cancel() bool {
	had := t.held
	t.held = false
	if had {
		t.e.Doc.DiscardSettings()
	}
	return had
}

// Overlay draws a dome in the middle of the view, with the sun on it.
func (t *sunTool) Overlay() {
	e, l := t.e, t.e.present()
	if l.Sky.Kind == look.PanoramaSky && l.Sky.Panorama.Path != "" {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	const depth = 100 // voxels; any will do, since the dome is sized by it
	lens := e.Stage.Lens()
	radius := 0.3 * lens.HalfHeight * lens.Spread(depth)
	centre := lens.Eye.Add(lens.Forward.Mul(depth)).Sub(lens.Up.Mul(1.6 * radius))
	azimuth, elevation := render.SunPlace(l)
	axes := t.axes(&l)
	onDome := func(elevation float64) mgl64.Vec3 {
		return centre.Add(axes.Mul3x1(mgl64.SphericalToCartesian(radius, mgl64.DegToRad(90-elevation), mgl64.DegToRad(90-azimuth))))
	}
	lines := append(scene.Ring(centre, axes.Col(2), radius, 48), scene.Line{centre, onDome(0)})
	for step := range 12 {
		lines = append(lines, scene.Line{onDome(elevation * float64(step) / 12), onDome(elevation * float64(step+1) / 12)})
	}
	for _, line := range lines {
		e.Stage.DrawEdged(list, line, kit.Faded(kit.ColorText, 0.7))
	}
	e.Stage.DrawEdged(list, scene.Line{centre, onDome(elevation)}, kit.ColorAccent)
	e.Stage.DrawHandle(list, onDome(elevation), 7, kit.ColorAccent)
	if at, visible := e.Stage.PixelOf(onDome(elevation)); visible {
		kit.DrawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(24)}), fmt.Sprintf("%.0f°, %.0f° up", azimuth, elevation))
	}
}

func (t *sunTool) Options() {
	kit.ToolTitle("Sun")
	kit.Hint("Click the sky to put the sun there. Drag on the land to turn and raise it.")
	if t.e.present().Sun.Strength == 0 {
		kit.Wrapped("This look has no sun. Raise Sun to see it.", kit.Small, kit.ColorAccent)
	}
	t.e.clockRow()
	for _, s := range look.Settings.Only("sky.hour", "sun.strength", "sun.size", "sun.manual", "sun.azimuth", "sun.elevation") {
		t.e.settingRow(s)
	}
}

func (*sunTool) Hints() [][2]string {
	return [][2]string{{"Click the sky", "Put the sun there"}, {"Drag the land", "Turn and raise it"}, {"Esc", "Cancel"}}
}
