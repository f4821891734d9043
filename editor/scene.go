package editor

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/draw"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/render/ui"
	"karst/viewport"
	"karst/world"
)

// A sceneView is the live picture in the middle of the window.
type sceneView struct {
	renderer  *render.Renderer
	texture   *ui.Texture
	rig       viewport.Rig
	view      render.View
	cut       world.Box       // the cutaway; empty for none
	contour   bool            // the look draws rock smooth
	area      image.Rectangle // pixels of the window
	status    render.Status
	framed    world.Camera // see keepFramed
	framedFor image.Rectangle
	shrink    int       // halvings of the size
	reduced   int       // of those, the ones that trouble with the GPU forced
	retryAt   time.Time // when the next larger size is tried again; zero for never
	retryWait time.Duration
	frames    int  // that have had a viewport
	arrived   bool // the world has been whole once
	whole     int  // frames since it was last loading
	last      render.Scene
	err       error // why there is no picture
}

// layoutFrames is what ImGui needs to measure and place new windows.
const layoutFrames = 3

// maxShrink is where a picture is too coarse to be of use.
const maxShrink = 3

// How long a reduced picture lasts. The wait doubles for as long as the larger one keeps failing.
const leastRetryWait, mostRetryWait = 10 * time.Second, 10 * time.Minute

// reduce halves the picture for a while, and reports whether it could.
func (s *sceneView) reduce() bool {
	if s.reduced == 0 {
		s.retryWait = min(max(2*s.retryWait, leastRetryWait), mostRetryWait)
	}
	if s.retryAt = time.Now().Add(s.retryWait); s.shrink >= maxShrink {
		return false
	}
	s.shrink, s.reduced = s.shrink+1, s.reduced+1
	return true
}

// retryLarger undoes reduce when its time has come.
func (s *sceneView) retryLarger() {
	switch {
	case s.retryAt.IsZero() || time.Now().Before(s.retryAt):
	case s.reduced > 0:
		s.shrink, s.reduced, s.retryAt = s.shrink-s.reduced, 0, time.Now().Add(lossMemory)
	default: // the whole size has held
		s.retryAt, s.retryWait = time.Time{}, 0
	}
}

func (s *sceneView) open(e *Editor, budgetBytes int64) (err error) {
	s.renderer, err = render.New(e.device, render.Options{Store: e.store, BudgetBytes: budgetBytes, Wake: e.host.Wake})
	s.texture = e.painter.Register(nil, ui.Sampling{Opaque: true})
	return err
}

func (s *sceneView) reset(camera world.Camera) {
	s.renderer.Reset()
	s.rig.Set(world.Camera{Eye: [3]float64{0, -100, 50}, FOV: viewport.DefaultFOV})
	s.rig.Set(camera)
	s.status, s.framed, s.framedFor = render.Status{Loading: true, Busy: true}, world.Camera{}, image.Rectangle{}
	s.rig.Parallel, s.arrived, s.whole, s.last = false, false, 0, render.Scene{}
	if s.rig.Mode == viewport.Walk {
		s.rig.Mode = viewport.Orbit
	}
}

func (s *sceneView) aspect() float64 {
	return float64(max(s.area.Dx(), 1)) / float64(max(s.area.Dy(), 1))
}

func (s *sceneView) lens() render.Lens { return s.rig.Lens(s.aspect()) }

func (s *sceneView) sight() world.Sight {
	return world.Sight{Cut: s.cut, XRay: s.view == render.XRay, Contour: s.contour}
}

// sightline returns the ray through a pixel of the window.
func (s *sceneView) sightline(at imgui.Vec2) viewport.Sightline {
	x, y := s.share(at)
	return viewport.Sightline{From: s.lens().Origin(x, y), Along: s.lens().Direction(x, y)}
}

// share returns where the middle of a pixel of the window is in the picture, from 0 to 1.
func (s *sceneView) share(at imgui.Vec2) (x, y float64) {
	return (float64(at.X) + 0.5 - float64(s.area.Min.X)) / float64(max(s.area.Dx(), 1)), (float64(at.Y) + 0.5 - float64(s.area.Min.Y)) / float64(max(s.area.Dy(), 1))
}

// pick returns what a pixel of the window shows of a world.
func (s *sceneView) pick(v world.View, at imgui.Vec2) (viewport.Pick, bool) {
	x, y := s.share(at)
	return viewport.PickAt(v, s.lens(), s.sight(), x, y)
}

// draw advances the picture and puts it behind the panels.
func (s *sceneView) draw(e *Editor) {
	if s.area.Empty() {
		s.status.Busy = false
		return
	}
	// The first picture can wait seconds for its kernels, so the panels are laid out and shown before it.
	if s.frames++; s.frames <= layoutFrames {
		return
	}
	s.keepFramed(e.doc)
	s.cut = e.aids.cut.hidden(&s.rig)
	scene := render.Scene{World: e.doc.shown(), Camera: s.rig.Camera(), Look: e.doc.state.Look, View: s.view, Parallel: s.rig.Parallel, Cut: s.cut}
	bare := scene
	e.showSelection(&scene)
	e.showPlay(&scene)
	e.showAids(&scene)
	e.tool.preview(&scene)
	if e.shots.due {
		scene = bare
	}
	s.contour = scene.Look.Surface.Shape != look.Blocky
	s.retryLarger()
	shrink := s.shrink
	for s.area.Dx()*s.area.Dy()>>(2*shrink) > render.MaxPixels(e.device.Info()) {
		shrink++
	}
	scene.Width, scene.Height = max(s.area.Dx()>>shrink, 1), max(s.area.Dy()>>shrink, 1)
	s.status, s.err = s.renderer.Frame(scene)
	s.last = scene
	s.noteArrival()
	if errors.Is(s.err, gpu.ErrOutOfMemory) && s.reduce() {
		if s.status, s.err = (render.Status{Loading: true, Busy: true}), nil; s.reduced == 1 {
			e.kit.Toast(kit.Warning, "GPU memory is short, so the picture is coarser for now.")
		}
	}
	showPicture(s.texture, s.status, s.area)
	e.takeScreenshot(scene)
	e.drawWipe(scene)
}

// noteArrival waits out the lulls in loading, while the rays' next wants are on their way back from the GPU.
func (s *sceneView) noteArrival() {
	if s.whole++; s.status.Loading || !s.status.Stream.Settled {
		s.whole = 0
	}
	s.arrived = s.arrived || s.whole > 2*gpu.InFlight || !s.status.Busy
}

// showPicture puts a renderer's picture behind the panels.
func showPicture(texture *ui.Texture, status render.Status, area image.Rectangle) {
	if texture.Image = status.Image; status.Image != nil {
		// Stopping half a texel short keeps the filter off what lies beyond a smaller picture.
		used, room, inset := status.Size, status.Image.Size(), float32(0.5)
		if texture.Nearest = used == area.Size(); texture.Nearest {
			inset = 0
		}
		kit.Backdrop(texture.Ref(), area, imgui.Vec2{X: (float32(used.X) - inset) / float32(room.X), Y: (float32(used.Y) - inset) / float32(room.Y)})
	}
}

// keepFramed fits a world that came with no view to the viewport, whose size takes
// a few frames to settle, until the user moves the camera or edits.
func (s *sceneView) keepFramed(d *document) {
	if d.unframed = d.unframed && (s.framed == world.Camera{} || s.framed == s.rig.Camera() && !d.session.Modified()); d.unframed && s.area != s.framedFor {
		s.rig.Set(viewport.Overview(d.world(), viewport.DefaultFOV, s.aspect()))
		s.framed, s.framedFor = s.rig.Camera(), s.area
	}
}

// thumbnail returns a small PNG of the picture, or nil if there is none.
func (s *sceneView) thumbnail() []byte {
	const width, height = 256, 144
	if bare := s.last; bare.World != nil {
		bare.Overlay = render.Overlay{WorkLight: bare.Overlay.WorkLight} // without the brush's cursor
		_, _ = s.renderer.Frame(bare)                                    // Screen reports a failure
	}
	screen, err := s.renderer.Screen()
	if err != nil {
		return nil
	}
	size := screen.Bounds().Size()
	crop := image.Pt(max(min(size.X, size.Y*width/height), 1), max(min(size.Y, size.X*height/width), 1))
	corner := size.Sub(crop).Div(2)
	// Two quick halvings alias less than one quick jump, and cost far less than a true filter.
	middle, small := image.NewRGBA(image.Rect(0, 0, 2*width, 2*height)), image.NewRGBA(image.Rect(0, 0, width, height))
	draw.ApproxBiLinear.Scale(middle, middle.Rect, screen, image.Rectangle{corner, corner.Add(crop)}, draw.Src, nil)
	draw.ApproxBiLinear.Scale(small, small.Rect, middle, middle.Rect, draw.Src, nil)
	var encoded bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, small) != nil {
		return nil
	}
	return encoded.Bytes()
}

// frame shows the selection, or else the whole world. An endless one has no
// outside to see it from, so it goes to its first camera.
func (e *Editor) frame() {
	w := e.doc.world()
	switch placed, ok := e.toolbox.move.bounds(); {
	case ok && e.tool == e.toolbox.move:
		e.frameBox(placed)
	case e.tool == e.toolbox.tunnel && e.toolbox.tunnel.chosen():
		e.frameBox(tunnelBounds(e.toolbox.tunnel.tunnel()))
	case e.lightChosen():
		e.frameBox(e.toolbox.light.surroundings())
	case !e.selection.Empty():
		e.frameBox(e.selection.Bounds())
	case w.Endless() && len(e.doc.state.Cameras) > 0:
		e.scene.rig.Set(e.doc.state.Cameras[0])
	default:
		e.frameBox(w.Region())
	}
}

func (e *Editor) frameBox(box world.Box) { e.scene.rig.Frame(e.view(), box, e.scene.aspect()) }
