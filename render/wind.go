package render

import (
	"cmp"
	"errors"
	"image"
	"math"
	"unsafe"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/render/internal/wind"
	"karst/shaders/feature"
	"karst/world"
)

// MostSway is the voxels along an axis by which the wind may move what is drawn.
const MostSway = wind.MostShift

// windState is the wind as the last frame had it.
type windState struct {
	params  wind.Params // zero if it does not blow
	seconds float64
	field   *wind.Field // nil unless the look sways
	jobs    []wind.Job  // of this frame
	waiting bool        // for its kernel
}

// windChange is what the wind has done to the picture in one frame.
type windChange struct {
	stirs   bool // things have moved on a little
	leaps   bool // or to somewhere else altogether
	arrives bool // chunks have begun to sway, or ceased to
}

var (
	// memoryOnWind is about that of a moving camera. The passes that keep it find for themselves where it is out of date.
	memoryOnWind = memory{light: 31, bounce: 31, picture: 5, cache: 0.98, stirred: true}
	memoryOnLeap = memory{light: 2, bounce: 6, cache: 0.86, stirred: true}
)

// longestStir is the seconds between two frames beyond which the second has little to do with the first.
const longestStir = 0.25

// The voxels that a live frame moves, at most. A frame that only catches up with a clock that has stopped does more.
const (
	swayWork, thriftySwayWork = 2.7e6, 3e5
	catchingUp                = 4
)

func (s *Scene) windSeconds() float64 { return cmp.Or(s.Blow, s.Flicker, s.LookSeconds()) }

func (w *windState) busy() bool { return w.waiting || w.field != nil && w.field.Busy() }

// wait blocks until the field's workers have done what they were given.
func (w *windState) wait() {
	if w.field != nil {
		w.field.Wait()
	}
}

func (w *windState) close() {
	if w.field != nil {
		w.field.Close()
	}
	w.field, w.jobs, w.waiting = nil, nil, false
}

// syncWind follows the scene's wind, after the stream and before the mirror's Sync.
func (r *Renderer) syncWind(s *Scene, plan plan) (c windChange) {
	w, blows := &r.wind, s.Look.Blows() && s.View != XRay
	if !blows && w.params.Heading == [2]float32{} {
		return c
	}
	was, then := w.params, w.seconds
	if w.params, w.seconds = (wind.Params{}), s.windSeconds(); blows {
		w.params = wind.At(&s.Look, wind.Ground{Globe: s.World.Globe(), Eye: s.Camera.Eye, VoxelMetres: s.World.VoxelMetres}, w.seconds)
	}
	has := r.materials.traits
	c.stirs = has&waterTrait != 0 && w.params.Sea != was.Sea || has&grassTrait != 0 && s.Look.Surface.Tufts > 0 && w.params.Air != was.Air && w.params.Sway+was.Sway > 0
	if w.params.Sway > 0 {
		r.syncField(s, plan, w.params.Air == was.Air, &c)
	} else if w.field != nil || w.waiting {
		w.close()
		r.targets.releaseSway()
		c.stirs = true
	}
	c.leaps = c.stirs && (math.Abs(w.seconds-then) > longestStir || (w.params.Sway > 0) != (was.Sway > 0))
	return c
}

var swayPass = newPass(swayStage, reads(swayJobs), writes(swayLanded), writes(swayLanded))

func (r *Renderer) syncField(s *Scene, plan plan, stopped bool, c *windChange) {
	w, kernel := &r.wind, r.variantOf(&swayPass, 0, 0)
	w.jobs = w.jobs[:0]
	if w.field == nil {
		if w.waiting = r.inBackground(plan) && !r.kernels.has([]variant{kernel}); w.waiting {
			r.kernels.ask(r.standIn.frame, kernel)
			return
		}
		w.field = wind.NewField(r.mirror, r.options.Workers, r.options.Wake)
	}
	view := world.View{World: s.World, Store: r.store}
	if r.stream.Stats().Outdated {
		view.World = world.New() // the mirror still has the last generators' chunks, which nothing may cover
	}
	c.arrives = w.field.Update(view, world.PosAt(s.Camera.Eye), s.Look.Wind.Reach, r.loading())
	pace := wind.Pace{Eye: s.Camera.Eye, Forward: s.Lens().Forward}
	if plan.live {
		if pace.Work = swayWork; r.quality.thrifty {
			pace.Work = thriftySwayWork
		}
		if stopped {
			pace.Work *= catchingUp
		}
	}
	var stirs bool
	w.jobs, stirs = w.field.Due(w.jobs, &w.params.Air, pace)
	c.stirs = c.stirs || stirs
}

// doubtWind limits the memory for what the wind has done, and reports whether that is anything.
func (r *Renderer) doubtWind(c windChange) bool {
	p := &r.progress
	if c.leaps {
		p.doubts.light = doubt{memoryOnEdit, r.quality.doubtSamples}
		p.doubts.wind = doubt{memoryOnLeap, 1}
	} else if c.stirs {
		p.doubts.wind = doubt{memoryOnWind, 1}
	}
	return c.stirs
}

// setWind returns the wind's features. Whitecaps are drawn as a current's foam is, which is too dear to have ready in a breeze.
func (r *Renderer) setWind() feature.Set {
	p := &r.wind.params
	r.params.wind = *p
	return feature.Windy.When(p.Slope > 0 || p.Sway > 0) | feature.Currents.When(p.Breaking() && r.materials.traits&waterTrait != 0)
}

// Each loose brick takes a word a voxel while it is rewritten. So many at a time are enough for a live frame.
const landedBrickBytes, mostLandedBricks = 4 * world.BrickVoxels, 20 << 10

// mostBatches leaves a submission timestamps for its picture, however much sways.
const mostBatches = gpu.MaxTimestamps / 5

// shareScratch gives each job its place in the scratch space, and returns the bricks that this must hold.
// Those that share it at one time are a batch, whose first has 0 there.
func shareScratch(jobs []wind.Job) (bricks uint32) {
	var all, used uint32
	for i := range jobs {
		all += max(jobs[i].BrickCount, 1)
	}
	room := max(mostLandedBricks, all/mostBatches+world.ChunkBricks)
	for i := range jobs {
		// A chunk of solid rock that plants lean into has no brick to rewrite.
		own := max(jobs[i].BrickCount, 1)
		if used+own > room {
			used = 0
		}
		jobs[i].Scratch, used = used, used+own
		bricks = max(bricks, used)
	}
	return bricks
}

// stageSway uploads the frame's jobs.
func (r *Renderer) stageSway(paramsStaged bool) error {
	jobs := r.wind.jobs
	if len(jobs) == 0 {
		return nil
	}
	bricks := int64(shareScratch(jobs))
	_, jobsErr := r.targets.fitSway(swayJobs, "chunks to sway", int64(len(mirror.Bytes(jobs))), math.MaxInt64)
	fresh, err := r.targets.fitSway(swayLanded, "swayed voxels", bricks*landedBrickBytes, max(bricks, mostLandedBricks)*landedBrickBytes)
	if err = errors.Join(err, jobsErr); err != nil {
		return err
	}
	if landed := r.targets.buffers[swayLanded]; fresh {
		r.recorder.cmd.Fill(landed, 0, landed.Size(), 0)
	}
	r.mirror.Staging.Write(r.targets.buffers[swayJobs], 0, mirror.Bytes(jobs))
	if !paramsStaged {
		r.mirror.Staging.Write(r.targets.params, int64(unsafe.Offsetof(r.params.wind)), bytesOf(&r.wind.params))
	}
	return nil
}

// fitSway makes a buffer anew, with room to grow, if it is too small.
func (t *targets) fitSway(which resource, label string, bytes, most int64) (fresh bool, err error) {
	if t.buffers[which].Size() >= bytes {
		return false, nil
	}
	t.buffers[which].Release()
	t.buffers[which], err = t.device.NewBuffer(gpu.BufferDesc{Label: label, Bytes: min(2*bytes, most)})
	return true, err
}

func (t *targets) releaseSway() {
	for _, which := range []resource{swayJobs, swayLanded} {
		t.buffers[which].Release()
		t.buffers[which] = nil
	}
}

// The steps of shaders/sway.comp.
const (
	moveVoxels = iota
	packBricks
	hintTables
)

// swayGroups is the workgroups that share a chunk in each step.
var swayGroups = [...]int{moveVoxels: 96, packBricks: 48, hintTables: 1}

// sway records the frame's jobs, after the uploads and before any ray.
func (r *Renderer) sway() {
	jobs, pass := r.wind.jobs, swayPass
	run := func(step, first, end int) {
		r.push, pass.stride = pushConstants{samples: uint32(step)}, first
		r.dispatch(&pass, 0, shot{}, image.Rect(0, 0, swayGroups[step]*groupEdge, (end-first)*groupEdge))
	}
	for first, end := 0, 1; end <= len(jobs); end++ {
		if end == len(jobs) || jobs[end].Scratch == 0 {
			run(moveVoxels, first, end)
			run(packBricks, first, end)
			first = end
		}
	}
	if len(jobs) > 0 {
		run(hintTables, 0, len(jobs))
		r.recorder.written = ^uint64(0) // the pool, which has no bit of its own
	}
	r.wind.jobs = jobs[:0]
}
