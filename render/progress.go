package render

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A plan is how a caller wants its frames made.
type plan struct {
	live    bool // adapt the size, and stop at the device's own goal
	denoise bool
	budget  time.Duration // of GPU time for a frame
	samples int           // the goal, if not live
	rung    rung          // if not live; zero is the full size
	paused  bool          // only stream
}

// progress is how far the picture has come.
type progress struct {
	rung       rung
	shot       shot // being accumulated
	past       shot // the last whose guide and history are whole; it becomes shot after one sample
	shown      shot // on the screen
	samples    int
	pass, row  int       // where the sample under way has got to
	atOnce     bool      // the next sample is a moving picture's, and is never sliced
	restartDue bool      // chunks have arrived that the picture lacks
	touched    time.Time // when the user last changed anything
	streamed   int       // chunks that have arrived since the restart
	seed       uint32

	maxHistory float32
	edited     world.Box
	metered    bool            // the meter holds a reading
	redraw     image.Rectangle // of the screen, whose overlay or exposure is out of date
}

func (p *progress) underWay() bool { return p.pass > 0 || p.row > 0 }

// Samples of light history that survive each kind of change. More is quieter,
// and slower to follow the light.
const (
	historyOnClimb = 32
	historyOnMove  = 24
	historyOnEdit  = 8
)

// editGlow is how far beyond an edit its light is taken to have changed, in voxels.
const editGlow = 8

func (r *Renderer) goal() int {
	if r.scene.View != Lit {
		return min(flatSamples, r.quality.samples/2)
	}
	return r.quality.samples
}

// notice compares a scene with the last, and restarts as little as it can.
func (r *Renderer) notice(s Scene, changes world.Changes, plan plan) {
	old, p := r.scene, &r.progress
	if r.scene = s; s != old {
		p.touched = time.Now()
	}
	p.streamed += changes.Streamed
	// Light keeps finding far corners to load. Starting again for each would never
	// converge, and missing one dims only the few paths that reached it.
	stream := r.stream.Stats()
	streamedHistory := float32(historyOnEdit)
	if p.streamed > stream.Resident/8 {
		p.restartDue, streamedHistory = true, 0 // the light so far may be far too dark
	}
	// What the eye wanted may have arrived before its report did, so a settled stream counts too.
	p.restartDue = p.restartDue || r.eyeWaits && (changes.Streamed > 0 || stream.Settled && !stream.Starved && len(r.wanted) == 0)
	edited := !changes.Edited.Empty()
	relit := old.World == nil || s.View != old.View || s.Parallel != old.Parallel || s.Look.Light != old.Look.Light || r.mirror.Origin() != p.shot.origin
	if !relit && s.World != old.World {
		a, b := old.World.Materials, s.World.Materials
		n := min(len(a), len(b))
		relit = !slices.EqualFunc(a[:n], b[:n], func(a, b world.Material) bool { return a.Colour == b.Colour && a.Emission == b.Emission })
	}
	start := cmp.Or(plan.rung, fullRung)
	if plan.live {
		start = r.movingRung()
	}
	switch {
	case plan.paused:
		p.restartDue = p.restartDue || edited
	case relit || p.shot.width == 0:
		r.restart(start, 0)
	case edited:
		r.restart(start, historyOnEdit)
		p.edited = changes.Edited.Grow(editGlow)
	case s.Camera != old.Camera || s.Cut != old.Cut || s.Width != old.Width || s.Height != old.Height:
		r.restart(start, historyOnMove)
	case p.restartDue && (r.eyeWaits || p.rung == start || !plan.live):
		r.restart(start, streamedHistory)
	case p.restartDue && !p.underWay():
		r.restart(p.rung, streamedHistory)
	case plan.live && p.rung != fullRung && !p.underWay() && p.samples >= r.rungGoal() && time.Since(p.touched) > restDelay:
		r.restart(p.rung.above(), historyOnClimb)
	}
	p.atOnce = plan.live && p.samples == 0 && p.rung == start

	whole := image.Rect(0, 0, p.shown.width, p.shown.height)
	aids := s.Overlay
	if aids.Cursor = old.Overlay.Cursor; s.Look.Exposure != old.Look.Exposure || aids != old.Overlay || r.marks.changed {
		p.redraw = whole
	} else if s.Overlay.Cursor != old.Overlay.Cursor {
		p.redraw = p.redraw.Union(p.shown.around(s.Overlay.Cursor)).Union(p.shown.around(old.Overlay.Cursor)).Intersect(whole)
	}
}

func (r *Renderer) rungGoal() int {
	if r.scene.View != Lit {
		return 1
	}
	return rungSamples
}

func (r *Renderer) restart(at rung, maxHistory float32) {
	p, s := &r.progress, &r.scene
	if p.past.width == 0 {
		maxHistory = 0
	}
	if p.shot != p.past {
		maxHistory = min(maxHistory, p.maxHistory) // the last restart never finished a sample
	} else {
		p.edited = world.Box{}
	}
	p.shot = shot{
		lens: s.Lens(), width: at.of(s.Width), height: at.of(s.Height),
		sparse: at.sparse, origin: r.mirror.Origin(), side: 1 - p.past.side,
	}
	p.rung, p.maxHistory = at, maxHistory
	p.samples, p.pass, p.row, p.streamed, p.restartDue, r.eyeWaits = 0, 0, 0, 0, false, false
}

// around returns the part of a picture that a cursor may cover.
func (s shot) around(c Cursor) (area image.Rectangle) {
	if c.Form == NoCursor {
		return area
	}
	box := world.Cube(c.Centre, 1).Grow(int32(c.Radius))
	for corner := range world.Cube(world.Pos{}, 2).Positions {
		var point mgl64.Vec3
		for axis, far := range corner {
			point[axis] = float64(box.Min[axis] + far*box.Size()[axis])
		}
		u, v, depth := s.lens.Project(point)
		if depth <= 0 {
			return image.Rect(0, 0, s.width, s.height)
		}
		x, y := int(mgl64.Clamp(u, 0, 1)*float64(s.width)), int(mgl64.Clamp(v, 0, 1)*float64(s.height))
		area = area.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	return area
}

// due reports whether there is anything to draw.
func (r *Renderer) due(plan plan) bool {
	return !plan.paused && (r.wantsSample(plan) || !r.progress.redraw.Empty())
}

func (r *Renderer) wantsSample(plan plan) bool {
	p := &r.progress
	switch {
	case p.underWay():
		return true
	case !plan.live:
		return p.samples < plan.samples
	}
	return p.rung != fullRung || p.samples < r.goal()
}

// adaptation is the share of the way to the metered exposure that a picture goes.
const adaptation = 0.3

func (r *Renderer) setParams(plan plan) {
	p, params := &r.progress, &r.params
	params.setScene(&r.scene, p.shot.origin)
	params.marksShift = p.shot.origin.Sub(r.marksMirror().Origin())
	params.setPast(p.shot, p.past)
	_, slots := r.mirror.Lights()
	params.lightSlots, params.maxHistory = uint32(slots), p.maxHistory
	params.editMin, params.editMax = p.edited.Min.Sub(p.shot.origin), p.edited.Max.Sub(p.shot.origin)
	params.plain, params.adaptation = 1, 1
	if plan.denoise && r.scene.View == Lit {
		// The margin lets the last frame, which takes several samples, end on the plain mean.
		params.plain = float32(smoothstep(fadeFrom, fadeTo-maxSamplesAFrame, float64(p.samples)))
	}
	if plan.live && p.metered {
		// The same pace on any device: about a third of the way in 70 ms.
		params.adaptation = float32(1 - math.Pow(1-adaptation, float64(r.quality.budget)/float64(70*time.Millisecond)))
	}
}
