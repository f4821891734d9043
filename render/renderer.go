package render

import (
	"cmp"
	"errors"
	"image"
	"time"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/shaders/feature"
	"karst/world"
)

// DefaultBudgetBytes is the GPU memory that a renderer may grow to unless told otherwise, if the device has it to spare.
const DefaultBudgetBytes = 3 << 30

// Options configures a [Renderer]. The zero value works.
type Options struct {
	Store       *world.Store     // nil: one of its own
	BudgetBytes int64            // the most GPU memory, which is taken as it is needed; zero is DefaultBudgetBytes
	Workers     int              // that make chunks; zero: by the number of cores
	Wake        func()           // called on any goroutine when Frame has new chunks to show
	Clock       func() time.Time // that the eye adapts by, and that times a GPU with no timer; nil is time.Now
	// Background has Frame draw what it can while kernels compile, where it would wait for them. See [Status.Compiling].
	Background bool
}

// A Renderer makes pictures of one world at a time. It is for one goroutine.
type Renderer struct {
	options    Options
	nextDevice *gpu.Device // if not nil, all that is on the GPU has been let go, and the next frame starts afresh on this
	device     *gpu.Device
	store      *world.Store
	mirror     *mirror.Mirror
	stream     *world.Stream[*mirror.Parcel]
	marks      marks
	assets     assets
	textures   textures
	grader     grader
	sky        skyState
	targets    *targets
	kernels    *kernels
	standIn    standIn
	variants   []variant // scratch
	chains     map[recipe][]pass
	quality    quality

	scene     Scene
	endless   bool // its world is; asking copies each generator's spec
	materials materialTable
	flicker   flicker
	wind      windState
	eye       world.Pos
	eyeIn     world.MaterialID
	features  feature.Set // of the scene
	progress  progress
	moving    resolution
	params    frameParams
	push      pushConstants

	recorder    recorder
	submissions [gpu.InFlight]submission
	lastTicket  gpu.Ticket
	stamps      []time.Duration
	timers      timers
	transparent bool // the picture is
	untimed     bool // the device's timestamps say nothing
	lastGPUTime time.Duration
	lastSync    time.Duration
	motion      motion
	lightRays   int64 // of the last Still
	wanted      []world.ChunkKey
	eyeWaits    bool // the eye's rays have wanted chunks since the picture was last restarted
	eyeWaited   bool // they did before that, and have not reported since
}

// New returns a renderer on a device. Close it before the device.
func New(device *gpu.Device, o Options) (*Renderer, error) {
	if o.Store == nil {
		o.Store = world.NewStore(world.StoreOptions{})
	}
	budget := cmp.Or(max(o.BudgetBytes, 0), DefaultBudgetBytes)
	r := &Renderer{
		options: o, assets: assets{wake: o.Wake}, device: device, store: o.Store, quality: qualityOf(device.Info()),
		kernels: newKernels(device), chains: map[recipe][]pass{},
	}
	if r.grader.meter.clock = o.Clock; o.Clock == nil {
		r.grader.meter.clock = time.Now
	}
	r.timers = newTimers(r.quality)
	var err error
	if r.targets, err = newTargets(device, r.quality.cacheEntries); err != nil {
		return nil, err
	}
	// A quarter is left for the picture's own buffers, which at 1080p take 250 MB.
	if r.mirror, err = mirror.New(device, budget-budget/4); err != nil {
		r.targets.release()
		return nil, err
	}
	r.stream = world.NewStream[*mirror.Parcel](o.Store, r.mirror, world.StreamOptions{Workers: o.Workers, Wake: o.Wake})
	return r, nil
}

// Close stops the workers and frees the GPU's memory.
func (r *Renderer) Close() {
	r.letGo()
	r.kernels.release()
}

// Reset forgets the world, before showing one that is not an edit of it.
func (r *Renderer) Reset() {
	if r.nextDevice != nil {
		return
	}
	r.stream.Reset()
	r.mirror.Forget()
	r.marks.close()
	r.standIn = standIn{frame: r.standIn.frame, features: r.standIn.features, view: r.standIn.view, resolution: r.standIn.resolution}
	r.ForgetMovingFrames()
	r.scene, r.progress, r.wanted = Scene{}, progress{}, r.wanted[:0]
	for i := range r.submissions {
		r.submissions[i].traced = false
	}
}

// Status is the state of the picture after a frame.
type Status struct {
	Image     *gpu.Image  // the picture is in its top left; nil before the first
	Size      image.Point // of the picture, which is less than the scene's while a slow device moves
	Traced    image.Point // the rays that the picture is upscaled from
	Samples   int
	Goal      int  // samples at which it will have converged
	Full      bool // it is being made at the scene's size
	Moving    bool // the scene changed a moment ago
	Loading   bool // the eye's rays still want chunks
	Compiling bool // it has waited a moment for kernels, and meanwhile is the last one, or a plainer one
	Busy      bool // another Frame would do more, even with the same scene
	Stream    world.StreamStats
	// Problems are those of the files that the look names. The picture does without them. Valid until the next Frame.
	Problems []error
}

// Frame does about one frame's work towards the picture of a scene. It does not
// wait for the GPU, and with a converged picture does not use it. After an error it may be called again.
func (r *Renderer) Frame(s Scene) (Status, error) {
	if err := r.startAfresh(); err != nil {
		return Status{}, err
	}
	s.View = r.standIn.begin(s.View)
	if err := r.frame(s, plan{live: true, denoise: true, budget: r.quality.budgetFor(s.Look.Quality)}); err != nil {
		return Status{}, err
	}
	p := &r.progress
	status := Status{Size: p.shown.size, Samples: p.samples, Goal: r.goal(), Full: p.shot.resolution == fullResolution, Stream: r.stream.Stats()}
	status.Loading = r.loading() || !p.begun()
	status.Moving, status.Compiling = r.touchedLately(), r.standIn.overdue()
	if r.standIn.showing() || r.standIn.waiting && p.samples == 0 {
		status.Samples, status.Full = 0, false
	}
	if p.begun() {
		status.Image, status.Traced = r.targets.image, p.shown.traced()
	}
	status.Busy = !status.Full || p.samples < status.Goal || p.underWay() || p.restartDue || !status.Stream.Settled || len(r.wanted) > 0 || r.marks.busy() || r.assets.busy || r.wind.busy()
	status.Busy = status.Busy || r.grader.meter.adapting() || r.standIn.waiting
	status.Problems = r.assets.problems
	for i := range r.submissions {
		status.Busy = status.Busy || r.submissions[i].open
	}
	return status, nil
}

func (r *Renderer) loading() bool { return r.eyeWaits || r.eyeWaited }

// frame streams, uploads and records one submission.
func (r *Renderer) frame(s Scene, plan plan) error {
	if err := CheckCamera(s.Camera); err != nil {
		return err
	}
	if err := r.startAfresh(); err != nil {
		return err
	}
	lost, err := r.targets.fit(s.Width, s.Height)
	if lost {
		r.progress = progress{}
	}
	if err != nil {
		return err
	}
	r.collect()
	cmd, err := r.device.Begin()
	if err != nil {
		return err
	}
	if err = r.record(cmd, s, plan); err != nil {
		// The uploads went with the commands, so the mirror no longer knows what the GPU holds.
		cmd.Discard()
		r.MoveTo(r.device)
	}
	return err
}

func (r *Renderer) record(cmd *gpu.Commands, s Scene, plan plan) error {
	r.collect() // Begin may have waited for the submission whose slot this is
	r.recorder.begin(cmd, &r.submissions[cmd.Slot()])
	began := time.Now()

	r.assets.wait, r.assets.busy, r.assets.problems = !plan.live, false, r.assets.problems[:0]
	changes := r.sync(cmd, s, plan)
	retextured, textureErr := r.syncTextures(&s)
	if retextured {
		changes.materials = 1
	}
	marked, err := r.syncMarks(cmd, &s.Overlay, r.eye)
	if err = errors.Join(err, textureErr); err != nil {
		return err
	}
	if err := r.notice(s, changes, plan); err != nil {
		return err
	}
	due := r.due(plan) || r.inBackground(plan) && r.standIn.waiting
	if due {
		r.setParams(plan)
		due = r.chooseKernels(plan)
	}
	if due {
		r.mirror.Staging.Write(r.targets.params, 0, bytesOf(&r.params))
	}
	if err := r.stageSway(due); err != nil {
		return err
	}
	uploaded, err := r.mirror.Flush(cmd)
	if err != nil {
		return err
	}
	r.sway()
	if due {
		r.work(plan)
		r.timeOnCPU(plan, began)
	}
	err = r.submit(uploaded || marked)
	if r.standIn.waiting && r.quality.thrifty && len(r.recorder.submission.spans) == 0 {
		r.kernels.awaitAny(plan.budget) // or the interface's frames would take the cores from them
	}
	return err
}

// changes is what bringing the mirror up to date has changed.
type changes struct {
	world.Changes
	materials float64 // the light, from 0 to 1
	flicker   float64 // one lamp's, likewise
	wind      windChange
}

// sync brings the mirror towards the scene's world.
func (r *Renderer) sync(cmd *gpu.Commands, s Scene, plan plan) (c changes) {
	start, eye := time.Now(), world.PosAt(s.Camera.Eye)
	r.mirror.Begin(cmd)
	c.Changes, r.wanted = r.stream.Update(s.World, eye, r.wanted, r.streamPace(plan))
	c.flicker, c.wind = r.flicker.sync(&s), r.syncWind(&s, plan)
	r.mirror.Sync(s.World, r.flicker.lamps)
	r.targets.buffers[lightTable] = r.mirror.Lights().Buffer
	c.materials = r.materials.sync(s.World.Materials, r.mirror.Staging, r.targets.buffers[materials])
	c.materials = max(c.materials, r.syncSky(&s.Look.Sky), r.syncWeather(&s))
	r.lastSync = time.Since(start)
	if s.World != r.scene.World || eye != r.eye {
		r.eye, r.eyeIn = eye, world.View{World: s.World, Store: r.store}.At(eye)
	}
	return c
}

// Wait blocks until the GPU has finished the last frame.
func (r *Renderer) Wait() error {
	if r.lastTicket == 0 {
		return nil
	}
	err := r.device.Wait(r.lastTicket)
	r.collect()
	return err
}
