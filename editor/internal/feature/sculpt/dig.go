package sculpt

import (
	"context"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

// A dig carries the camera ahead, and bores a tunnel about it. The mouse steers.
type dig struct {
	e      *sculpt
	stroke *stroke
	tunnel brush.Tunnel
	rise   float64 // voxels that the camera has yet to glide up, to the height that the bore has had from the start
	moving bool    // there has been a frame

	bore *brush.Bore // only the calls use it
}

func (b *brushState) tunnel() brush.Tunnel {
	return brush.Tunnel{Radius: b.DigRadius, Roughness: b.DigRoughness, Seed: b.seed}
}

func (t *brushTool) Drives() bool { return t.e.brush.mode == digMode }

func (t *brushTool) Driving() bool {
	_, digs := t.drawing.(*dig)
	return digs
}

func (t *brushTool) dig() *dig {
	e := t.e
	if e.Stage.Rig.Mode != viewport.Fly {
		e.Stage.SetMode(viewport.Fly)
		e.Notices.Toast(kit.Info, "The camera flies from here on. "+e.Actions.Key("view.camera-mode")+" changes that.")
	}
	t.digs = append(t.digs, digStart{step: e.Doc.History.At(), camera: e.Stage.Rig.Camera()})
	d := &dig{e: e, tunnel: e.brush.tunnel(), rise: e.riseToBore()}
	d.stroke = t.begin(stroke{label: "Dig tunnel", small: d.tunnel.Radius <= smallRadius}, viewport.Pick{Hit: world.Hit{Cell: world.PosAt(e.Stage.Rig.Camera().Eye)}})
	d.ask()
	return d
}

// A digStart is where the camera was when a dig began, and the step of history then.
type digStart struct {
	step   int
	camera world.Camera
}

// backOut takes the camera back to where a dig began, if undoing or cancelling that has left it in rock.
func (t *brushTool) backOut() {
	e := t.e
	for last := len(t.digs) - 1; last >= 0 && len(e.strokes.strokes) == 0 && t.digs[last].step >= e.Doc.History.At(); last-- {
		if e.Doc.View().At(world.PosAt(e.Stage.Rig.Camera().Eye)) != world.Air {
			e.Stage.Rig.Set(t.digs[last].camera)
		}
		t.digs = t.digs[:last]
	}
}

// riseToBore returns how far the eye must move up for the tunnel's floor to go on from the floor beneath it, with no step.
func (e *sculpt) riseToBore() float64 {
	eye, height := mgl64.Vec3(e.Stage.Rig.Camera().Eye), e.brush.tunnel().EyeHeight()
	floor, ok := e.Stage.FloorUnder(eye, float32(max(2*height, 24)))
	if !ok {
		return 0
	}
	return float64(floor+height) + 0.5 - e.Stage.Globe().Height(eye)
}

// course returns [brush.Course] for the camera's gaze, and the share of it that is upwards.
func (e *sculpt) course() (along mgl64.Vec3, rise float64) {
	lens := e.Stage.Lens()
	axes := e.Stage.Globe().Compass(lens.Eye)
	along = brush.Course(axes.Transpose().Mul3x1(lens.Gaze))
	return axes.Mul3x1(along), along[2]
}

func (d *dig) ask() {
	lens := d.e.Stage.Lens()
	eye, gaze := lens.Eye.Add(lens.Zenith.Mul(d.rise)), lens.Gaze
	if course, rise := d.e.course(); math.Abs(rise) == 1 {
		gaze = course // a shaft has no niche ahead of it
	}
	d.stroke.ask(func(ctx context.Context, t brush.Target, progress brush.Progress) (_ brush.Result, err error) {
		if d.bore == nil {
			if d.bore, err = brush.NewBore(t, d.tunnel); err != nil {
				return brush.Result{}, err
			}
		}
		_, err = d.bore.To(ctx, eye, gaze, progress)
		return brush.Result{World: d.bore.World(), Label: d.bore.Label()}, err
	})
}

func (d *dig) drag(_, _ imgui.Vec2) {}

func (d *dig) tick(elapsed time.Duration) bool {
	e, p := d.e, &d.e.Stage.Pointer
	if p.Gesture == stage.NoGesture {
		p.Gesture, p.Button = stage.Looking, input.Left
	}
	if !d.stroke.keepsUp() {
		return true // the camera waits, or it would fly into the rock
	}
	if !d.moving {
		elapsed, d.moving = min(elapsed, stage.FirstStep), true
	}
	seconds, lens, heading := min(elapsed, stage.MaxFlightStep).Seconds(), e.Stage.Lens(), p.Heading()
	speed := float64(e.brush.DigSpeed)
	if speed == 0 {
		speed = stage.FlightSpeed
	} else if heading[1] == 0 && heading[2] == 0 {
		heading[1] = 1
	}
	if p.Shifted() {
		speed *= 2
	}
	course, _ := e.course()
	step := course.Mul(heading[1]).Add(lens.Level.Mul(heading[0])).Add(lens.Zenith.Mul(heading[2]))
	if length := step.Len(); length > 1e-6 {
		// A stalled frame must not carry the eye beyond what is dug.
		step = step.Mul(min(speed*p.Speed*seconds, float64(d.tunnel.Radius)/3) / length)
	}
	glide := mgl64.Clamp(d.rise, -stage.FlightSpeed*seconds, stage.FlightSpeed*seconds)
	d.rise -= glide
	if step = step.Add(lens.Zenith.Mul(glide)); e.Stage.Globe().Round() { // so that a level step keeps its height
		step = e.Stage.AtHeight(lens.Eye.Add(step), e.Stage.Globe().Height(lens.Eye)+step.Dot(lens.Zenith)).Sub(lens.Eye)
	}
	e.Stage.Rig.Shift(step)
	d.ask()
	return true
}

func (d *dig) overlay() {
	_, climb := d.e.course()
	way := map[bool]string{true: "up", false: "down"}[climb > 0]
	text := "Level"
	if rise := math.Abs(climb); rise == 1 {
		text = "Shaft " + way
	} else if rise > 0 {
		text = "Ramp " + way + ", " + words.Counted(int(math.Ceil(mgl64.RadToDeg(math.Asin(rise)))), "degree")
	}
	d.e.Stage.DrawReadout(d.e.Stage.Middle(), text)
	list, end := d.e.Stage.Canvas()
	defer end()
	lens := d.e.Stage.Lens()
	d.e.Stage.DrawHandle(list, lens.Eye.Add(lens.Gaze), 2.5, kit.ColorText)
}

// drawBore outlines the tunnel's mouth, where a dig from here would meet the rock.
func (e *sculpt) drawBore() {
	lens, radius := e.Stage.Lens(), float64(e.brush.DigRadius)
	course, rise := e.course()
	eye := lens.Eye.Add(lens.Zenith.Mul(e.riseToBore()))
	distance := 3 * radius
	if hit, ok := e.Doc.ViewOf(e.Doc.ShownWorld()).Cast(world.NewRay(eye, course), 1000); ok {
		distance = max(float64(hit.Distance), 2*radius)
	}
	middle := eye.Add(course.Mul(distance))
	if math.Abs(rise) == 1 {
		e.Stage.DrawRing(middle, e.brush.DigRadius)
		return
	}
	// The arch is a circle, cut off half a radius beneath its centre.
	const sides, floorAngle = 32, math.Pi / 6
	middle = middle.Add(lens.Zenith.Mul(radius/2 - float64(e.brush.tunnel().EyeHeight())))
	rim := func(i int) mgl64.Vec3 {
		sin, cos := math.Sincos((math.Pi+2*floorAngle)*float64(i)/sides - floorAngle)
		return middle.Add(lens.Level.Mul(radius * cos)).Add(lens.Zenith.Mul(radius * sin))
	}
	var outline []viewport.Line
	for i := range sides + 1 {
		outline = append(outline, viewport.Line{rim(i), rim((i + 1) % (sides + 1))})
	}
	e.Stage.DrawGuide(outline...)
}
