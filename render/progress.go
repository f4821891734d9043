package render

import (
	"cmp"
	"errors"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/shaders/feature"
	"karst/world"
)

// A plan is how a caller wants its frames made.
type plan struct {
	live       bool // adapt the size, and stop at the device's own goal
	denoise    bool
	budget     time.Duration // of GPU time for a frame
	samples    int           // the goal, if not live
	resolution resolution    // if not live; zero is the full size
	hasty      bool          // if not live: light makes do with coarser chunks
	lead       int           // if not live: it may end with so many chunks still on their way
	repeatable bool          // if not live: see [StillOptions.Repeatable]
	paused     bool          // only stream
	matte      bool          // the background is transparent
	aovs       AOVs
}

// progress is how far the picture has come.
type progress struct {
	shot       shot // being accumulated
	shown      shot // on the screen, and in the histories; it becomes shot after one sample
	samples    int
	sample     sample    // the one under way, or else the last
	pass, row  int       // where the sample under way has got to
	atOnce     bool      // the next sample is a moving picture's, and is never sliced
	restartDue bool      // chunks have arrived that the picture lacks
	touched    time.Time // when the user last changed anything
	streamed   int       // chunks that have arrived since the restart
	seed       uint32
	jitters    int // samples since the picture was last begun from nothing
	lightAge   int // and since its light was

	doubts        doubts
	edited        world.Box // whose light is forgotten
	historySide   int
	historyUsable bool            // it is that of the shot on the screen
	cacheUsable   bool            // it has been cleared since all was last forgotten
	talliesUsable bool            // and so have the lights' tallies
	redraw        image.Rectangle // of the screen, whose overlay or exposure is out of date
}

func (p *progress) underWay() bool { return p.pass > 0 || p.row > 0 }
func (p *progress) begun() bool    { return p.shown.size.X > 0 }

// editGlow is how far beyond an edit its light is taken to have changed, in voxels.
const editGlow = 6

// notice compares a scene with the last, and restarts as little as it can.
func (r *Renderer) notice(s Scene, changes changes, plan plan) error {
	old, p := r.scene, &r.progress
	if r.scene = s; s != old {
		p.touched = time.Now()
	}
	if s.World != old.World {
		r.endless = s.World.Endless()
	}
	r.noticeOverlay(&old)
	if err := errors.Join(r.noticeGrade(&old, plan), r.fitBehind(plan)); err != nil {
		return err
	}
	p.restartDue = p.restartDue || changes.wind.arrives
	chunksDue := r.noticeChunks(changes.Streamed)
	moving := cmp.Or(plan.resolution, fullResolution)
	if plan.live {
		moving = r.readyResolution(r.movingResolution(plan.budget), plan)
	}
	changed := r.doubt(&old, changes)
	if plan.paused {
		p.restartDue = p.restartDue || changed
		return nil
	}
	at := p.shot.resolution
	switch {
	case changed || chunksDue && (r.eyeWaits || !plan.live || moving.outdoes(at)):
		at = moving
	case chunksDue && (at == moving || !p.underWay()):
	case plan.live && !p.underWay() && (moving.outdoes(at) || at != fullResolution && p.samples >= r.resolutionGoal() && p.doubts.fade <= fadeTail && !r.touchedLately() && !r.standIn.wrongLight()):
		p.doubts.camera = doubt{memoryOnClimb, settling}
		if at.scale < 1 {
			p.doubts.camera.samples = 1 // a smaller picture is not carried over
		}
		if at = at.above(); moving.outdoes(p.shot.resolution) {
			at = moving
		}
	default:
		p.atOnce = p.atOnce && p.samples == 0
		return nil
	}
	atOnce := plan.live && (at == moving || r.sampleCost(at, p.sample.recipe) < float64(plan.budget))
	if changed || !atOnce {
		p.doubts.fade = 0
	}
	if !plan.live {
		p.forgetAll()
	} else if chunksDue {
		r.doubtChunks(changed, atOnce)
	}
	return r.restart(at, atOnce)
}

// settling is the samples after a move in which the picture loses the softness of being resampled.
const settling = 6

// doubt limits the memory by what has changed since the last scene, and reports whether anything has.
func (r *Renderer) doubt(old *Scene, changes changes) (changed bool) {
	s, p := &r.scene, &r.progress
	if old.World == nil || p.shot.size.X == 0 || s.View != old.View || s.Look.Surface != old.Look.Surface || s.Orthographic() != old.Orthographic() || s.Camera.Panorama != old.Camera.Panorama || s.Tile != old.Tile {
		p.forgetAll()
		return true
	}
	if r.mirror.Origin() != p.shot.origin {
		// Both are keyed by cells of the window. The histories are followed from the eye, and so outlast its move.
		p.cacheUsable, p.talliesUsable, changed = false, false, true
	}
	lights := max(lightChange(s, old), studioChange(s, old))
	relit := max(changes.materials, lights)
	if relit >= suddenChange {
		p.forgetAll()
		return true
	}
	if relit > 0 {
		p.doubts.light, changed = doubt{memoryOnRelight(relit, lights > 0), r.quality.doubtSamples}, true
	}
	if r.materials.features.Has(feature.Currents) && s.View.traced() && s.flowSeconds() != old.flowSeconds() {
		p.doubts.flicker, changed = doubt{memoryOnFlow, 1}, true
	}
	if changes.flicker > 0 {
		p.doubts.flicker, changed = doubt{memoryOnFlicker(changes.flicker), 1}, true
	}
	changed = r.doubtWind(changes.wind) || changed
	if !changes.Edited.Empty() {
		p.doubts.light, changed = doubt{memoryOnEdit.and(memoryOnRelight(max(relit, slightChange), true)), r.quality.doubtSamples}, true
		p.edited = p.edited.Union(changes.Edited.Grow(editGlow))
	}
	if s.Camera != old.Camera || s.Cut != old.Cut || s.Lid != old.Lid || s.Width != old.Width || s.Height != old.Height || resolutionOf(s.Look.Quality) != resolutionOf(old.Look.Quality) {
		p.doubts.camera, changed = doubt{memoryOnCamera(s, old), settling}, true
	}
	return changed
}

func (p *progress) forgetAll() {
	p.doubts.forgetAll()
	p.cacheUsable, p.talliesUsable = false, false
}

func (r *Renderer) noticeOverlay(old *Scene) {
	s, p := &r.scene, &r.progress
	whole, aids := image.Rectangle{Max: p.shown.size}, s.Overlay
	if aids.Cursor = old.Overlay.Cursor; aids != old.Overlay || r.marks.changed {
		p.redraw = whole
	} else if s.Overlay.Cursor != old.Overlay.Cursor {
		p.redraw = p.redraw.Union(p.shown.around(s.Overlay.Cursor)).Union(p.shown.around(old.Overlay.Cursor)).Intersect(whole)
	}
}

func (r *Renderer) resolutionGoal() int {
	if !r.scene.View.traced() {
		return 1
	}
	return resolutionSamples
}

func (r *Renderer) restart(at resolution, atOnce bool) error {
	p, s := &r.progress, &r.scene
	p.shot = shot{lens: s.Lens(), size: at.of(s.Width, s.Height), resolution: at, origin: r.mirror.Origin(), guideSide: p.shown.guideSide}
	p.samples, p.pass, p.row, p.streamed, p.restartDue, p.atOnce = 0, 0, 0, 0, false, atOnce
	r.eyeWaits, r.eyeWaited = false, r.loading()
	if atOnce || !p.begun() {
		return nil
	}
	err := r.targets.needSpareHits()
	if err == nil {
		p.shot.guideSide ^= 1
	}
	return err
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
		if depth <= 0 || s.lens.AllRound {
			return image.Rectangle{Max: s.size}
		}
		x, y := int(mgl64.Clamp(u, 0, 1)*float64(s.size.X)), int(mgl64.Clamp(v, 0, 1)*float64(s.size.Y))
		area = area.Union(image.Rect(x-3, y-3, x+4, y+4))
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
	return p.shot.resolution != fullResolution || p.samples < r.goal()
}

func (r *Renderer) setParams(plan plan) {
	p, params := &r.progress, &r.params
	params.setScene(&r.scene, p.shot.origin)
	params.marksShift = p.shot.origin.Sub(r.marksMirror().Origin())
	if p.begun() {
		params.setPast(p.shot, p.shown)
	}
	params.lightRoot, params.cacheEntries = r.mirror.Lights().Root, uint32(r.targets.cacheRows*cacheWidth)
	params.editMin, params.editMax = p.edited.Min.Sub(p.shot.origin), p.edited.Max.Sub(p.shot.origin)
	params.lightDetail, params.eyeMedium = r.lightDetail(plan), 0
	if r.scene.View.traced() && !r.scene.Orthographic() && !r.scene.cuts() {
		params.eyeMedium = r.materials.medium(r.eyeIn)
	}
	r.features = r.setGlobe() | r.setFinish() | r.setWind() | r.setGrade(plan) | r.setSky() | r.setShells()
	r.features |= r.sceneFeatures()
	r.features |= r.setStudio(plan)
}
