package cameras

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/render/offline"
	"karst/scene"
	"karst/scene/property"
	"karst/viewport"
	"karst/world"
)

// panel has the frame of a render, the viewport's own camera, and the cameras that are kept.
func (e *Cameras) panel() {
	e.frameRows(e.Stage.Camera().Panorama)
	if kit.Section("Angle and lens") {
		e.projectionRows()
		if c := e.Stage.Camera(); e.viewRows(&c) {
			e.Stage.Rig.Set(c)
		}
	}
	e.Rows()
}

func (e *Cameras) projectionRows() {
	const perspective, orthographic, panorama = 0, 1, 2
	c, chosen := e.Stage.Camera(), perspective
	if c.Panorama {
		chosen = panorama
	} else if c.Orthographic {
		chosen = orthographic
	}
	if kit.Segmented("projection", &chosen, kit.Fill, kit.Explained("Perspective", "", "As an eye or a camera sees."),
		kit.Segment{Label: "Ortho", Tip: e.Actions.Tip("view.parallel")}, kit.Segment{Label: "Panorama", Tip: e.Actions.Tip("view.panorama")}) {
		c = e.Stage.KeptCamera()
		c.Orthographic, c.Panorama = chosen == orthographic, chosen == panorama
		e.Stage.LookFrom(c)
	}
	if preset, clicked := e.presetRow(c); clicked {
		e.Actions.Do(preset.action)
	}
}

// A preset is an axonometric view.
type preset struct {
	action string
	pitch  float64
}

var presets = []preset{{"view.isometric", world.IsometricPitch}, {"view.dimetric", world.DimetricPitch}}

func (e *Cameras) presetRow(c world.Camera) (_ preset, clicked bool) {
	var toggles []kit.Toggle
	for _, p := range presets {
		tip := e.Actions.Tip(p.action)
		toggles = append(toggles, kit.Toggle{Segment: kit.Segment{Label: tip.Title, Tip: tip}, On: viewport.IsAxonometric(c, p.pitch)})
	}
	i := kit.ToggleRow("Preset", toggles...)
	return presets[max(i, 0)], i >= 0
}

// viewRows edits the viewport's camera. In orbit its angles take it round its target, and otherwise it turns where it is.
func (e *Cameras) viewRows(c *world.Camera) (changed bool) {
	angles, aim := c.OrbitAngles, c.Orbited
	if e.Stage.Rig.Mode != viewport.Orbit || c.Panorama {
		angles, aim = c.Angles, c.Turned
	}
	if yaw, pitch := angles(); aimRows(&yaw, &pitch, !c.Panorama) {
		*c, changed = aim(yaw, pitch), true
	}
	if c.Panorama {
		return changed
	}
	changed = numberRow("Roll", &c.Roll, -360, 360, 1, "°", "Tips the camera clockwise.") || changed
	if distance := c.Distance(); numberRow("Distance", &distance, 1, max(world.MaxWalk/8, 6*c.Globe.Radius), 1, "voxels", "From the eye to the point that it looks at.") {
		c.Eye, changed = mgl64.Vec3(c.Target).Sub(e.Stage.Lens().Gaze.Mul(distance)), true
	}
	changed = focalLengthRow(&c.FOV) || changed
	o := scene.NewCamera(*c)
	if p, v, edited := inspect.ObjectRows(&o, "roll", "distance", "orthographic", "panorama", "fov", "look"); edited {
		o.Values = o.Values.With(p.Key, v)
		lens := scene.CameraOf(scene.Placed{Object: &o, InWorld: o.Pose})
		c.Upright, c.Shift, changed = lens.Upright, lens.Shift, true
	}
	return changed
}

// numberRow shows a number to a hundredth, so that one that was worked out reads as it was typed.
func numberRow(title string, value *float64, low, high, step float64, unit, help string) bool {
	shown := math.Round(*value*100) / 100
	changed := kit.NumberRow(title, &shown, low, high, step, unit)
	if kit.Tipped(title, help+" Drag it, or click it to type."); changed {
		*value = shown
	}
	return changed
}

func aimRows(yaw, pitch *float64, pitches bool) bool {
	changed := numberRow("Yaw", yaw, -720, 720, 1, "°", "0 looks along +Y, or north on a planet, and more turns it anticlockwise as seen from above.")
	return pitches && numberRow("Pitch", pitch, -90, 90, 1, "°", "How far it looks down: 0 is level, and 90 is from straight above.") || changed
}

func focalLengthRow(fov *float64) bool {
	millimetres := world.FocalLength(*fov)
	changed := numberRow("Focal length", &millimetres, 1, 10000, 1, "mm", "Of a lens on film that is 24 mm high. It is the field of view in other units.")
	if changed {
		*fov = world.FieldOfView(millimetres)
	}
	return changed
}

var shapes = []struct {
	title string
	image.Point
}{
	{"16:9", image.Pt(16, 9)}, {"3:2", image.Pt(3, 2)}, {"4:3", image.Pt(4, 3)}, {"2.39:1", image.Pt(239, 100)}, {"3:1", image.Pt(3, 1)},
	{"Square", image.Pt(1, 1)}, {"4:5", image.Pt(4, 5)}, {"2:3", image.Pt(2, 3)}, {"9:16", image.Pt(9, 16)},
}

// inShape returns a size in another shape, with the same longer side and an even shorter one, as video needs.
func inShape(size [2]int32, shape image.Point) [2]int32 {
	longer := max(size[0], size[1])
	side := func(share int) int32 {
		return min(max(2*int32(math.Round(float64(longer)*float64(share)/float64(max(shape.X, shape.Y))/2)), 1), longer)
	}
	return [2]int32{side(shape.X), side(shape.Y)}
}

func (e *Cameras) frameRows(panorama bool) {
	g := &e.Stage.Guide
	guided := e.Stage.Guided()
	switch kit.ToggleRow("Show", kit.Toggle{Segment: kit.Segment{Label: "Guide", Tip: e.Actions.Tip("view.guide")}, On: guided},
		kit.Toggle{Segment: kit.Segment{Label: "Thirds", Tip: e.Actions.Tip("view.thirds")}, On: guided && g.Thirds}) {
	case 0:
		e.Actions.Do("view.guide")
	case 1:
		e.Actions.Do("view.thirds")
	}
	if panorama {
		kit.IntRow("Width", &g.Size[0], 2, offline.MaxSide)
		kit.Tipped("Width", "Of a render, in pixels. A panorama is half as high.")
	} else {
		shapeRows(&g.Size)
	}
	e.Actions.Button("file.render", icons.ImageCamera, kit.Primary)
}

func shapeRows(size *[2]int32) {
	var titles []string
	var sizes [][2]int32
	for _, s := range shapes {
		titles, sizes = append(titles, s.title), append(sizes, inShape(*size, s.Point))
	}
	if chosen, changed := kit.PresetRow("Shape", slices.Index(sizes, *size), titles...); changed {
		*size = sizes[chosen]
	}
	kit.IntPairRow("Pixels", &size[0], &size[1], 1, offline.MaxSide)
	kit.Tipped("Pixels", "Of a render, across and down.")
}

// turnRows stands in the inspector for a camera's turn.
func (e *Cameras) turnRows(p *scene.Pose) bool {
	g := e.Stage.Globe()
	if chosen, one := e.Selection.Object(scene.Camera); one && chosen.InWorld != chosen.Pose {
		g = world.Globe{} // its turn is within its parent
	}
	yaw, pitch := scene.AimOn(g, *p)
	changed := aimRows(&yaw, &pitch, true)
	if changed {
		*p = scene.AimedOn(g, *p, yaw, pitch)
	}
	return changed
}

// objectRows follow a camera's properties in the inspector.
func (e *Cameras) objectRows(p scene.Placed) {
	c := scene.CameraOf(p).On(e.Stage.Globe())
	if !c.Panorama && focalLengthRow(&c.FOV) {
		fov, _ := scene.Camera.Properties.Find("fov") // it has one
		e.objects.Set(fov, property.Number(c.FOV))
	}
	e.lookRow(p)
	if preset, clicked := e.presetRow(c); clicked {
		e.become(e.Actions.Get(preset.action).Title+" view for ", p, viewport.NextAxonometric(c, preset.pitch))
	}
}
