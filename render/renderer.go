package render

import (
	"image"
	"time"
	"unsafe"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/world"
)

// DefaultBudgetBytes is the GPU memory a renderer may use unless told otherwise, or the device is small.
const DefaultBudgetBytes = 3 << 30

// Options configures a [Renderer]. The zero value works.
type Options struct {
	Store       *world.Store // nil: one of its own
	BudgetBytes int64        // GPU memory; zero is DefaultBudgetBytes, or half of a smaller device's
	Workers     int          // that make chunks; zero: by the number of cores
	FullSize    bool         // never lower the resolution to keep up
	Wake        func()       // called on any goroutine when Frame has new chunks to show
}

// A Renderer makes pictures of one world at a time. It is for one goroutine.
type Renderer struct {
	device   *gpu.Device
	store    *world.Store
	mirror   *mirror.Mirror
	stream   *world.Stream[*mirror.Parcel]
	marks    marks
	targets  *targets
	kernels  kernels
	chains   map[chainKey]chain
	quality  quality
	fullSize bool

	scene     Scene
	materials world.Materials // as uploaded
	eye       world.Pos
	buried    bool
	progress  progress
	moving    rung
	params    frameParams
	push      pushConstants

	recorder    recorder
	submissions [gpu.InFlight]submission
	lastTicket  gpu.Ticket
	stamps      []time.Duration
	timers      [stageCount]timer
	lastGPUTime time.Duration
	lastSync    time.Duration
	raysPerPath float64
	wanted      []world.ChunkKey
	eyeWaits    bool // the eye's rays have wanted chunks since the picture was last restarted
}

// New returns a renderer on a device. Close it before the device.
func New(device *gpu.Device, o Options) (*Renderer, error) {
	if o.Store == nil {
		o.Store = world.NewStore(world.StoreOptions{})
	}
	if o.BudgetBytes <= 0 {
		o.BudgetBytes = min(DefaultBudgetBytes, device.Info().MemoryBytes/2)
	}
	r := &Renderer{
		device: device, store: o.Store, quality: qualityOf(device.Info()), fullSize: o.FullSize,
		kernels: kernels{device, map[variant]*gpu.Kernel{}}, chains: map[chainKey]chain{},
	}
	for s := range r.timers {
		r.timers[s].perThread = stages[s].guess / r.quality.speed
	}
	var err error
	if r.targets, err = newTargets(device); err != nil {
		return nil, err
	}
	// A quarter is left for the picture's own buffers, which at 1080p take 250 MB.
	if r.mirror, err = mirror.New(device, o.BudgetBytes-o.BudgetBytes/4); err != nil {
		r.targets.release()
		return nil, err
	}
	r.targets.buffers[litChunks], _ = r.mirror.Lights()
	r.stream = world.NewStream[*mirror.Parcel](o.Store, r.mirror, world.StreamOptions{Workers: o.Workers, Wake: o.Wake})
	return r, nil
}

// Close stops the workers and frees the GPU's memory.
func (r *Renderer) Close() {
	r.stream.Close()
	r.marks.close()
	r.mirror.Release()
	r.targets.release()
	r.kernels.release()
}

// Reset forgets the world, before showing one that is not an edit of it.
func (r *Renderer) Reset() {
	r.stream.Reset()
	r.scene, r.progress, r.wanted = Scene{}, progress{}, r.wanted[:0]
	for i := range r.submissions {
		r.submissions[i].traced = false
	}
}

// Status is the state of the picture after a frame.
type Status struct {
	Image   *gpu.Image  // the picture is in its top left; nil before the first
	Size    image.Point // of the picture, which is less than the scene's while a slow device moves
	Samples int
	Goal    int  // samples at which it will have converged
	Full    bool // it is being made at the scene's size
	Moving  bool // the scene changed a moment ago
	Loading bool // the eye's rays still want chunks
	Busy    bool // another Frame would do more, even with the same scene
	Stream  world.StreamStats
}

// editPatience is how long a frame waits for edited chunks, so that a stroke is lit in the very next one.
const editPatience = 40 * time.Millisecond

// streamShare is how many times a frame's budget is that of streaming: 0.4 ms on a GPU.
const streamShare = 28

// Frame does about one frame's work towards the picture of a scene. It does not
// wait for the GPU, and with a converged picture does not use it.
func (r *Renderer) Frame(s Scene) (Status, error) {
	if err := r.frame(s, plan{live: true, denoise: true, budget: r.quality.budget}); err != nil {
		return Status{}, err
	}
	p := &r.progress
	status := Status{Size: image.Pt(p.shown.width, p.shown.height), Samples: p.samples, Goal: r.goal(), Full: p.rung == fullRung, Stream: r.stream.Stats()}
	status.Loading = r.eyeWaits || p.shown.width == 0
	status.Moving = time.Since(p.touched) < restDelay
	if p.shown.width > 0 {
		status.Image = r.targets.image
	}
	status.Busy = !status.Full || p.samples < status.Goal || p.underWay() || p.restartDue || !status.Stream.Settled || len(r.wanted) > 0 || r.marks.busy()
	for i := range r.submissions {
		status.Busy = status.Busy || r.submissions[i].open
	}
	return status, nil
}

// frame streams, uploads and records one submission.
func (r *Renderer) frame(s Scene, plan plan) error {
	if err := CheckCamera(s.Camera); err != nil {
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
	r.collect() // Begin may have waited for the submission whose slot this is
	r.recorder.begin(cmd, &r.submissions[cmd.Slot()])

	changes := r.sync(cmd, s, plan)
	marked, err := r.syncMarks(cmd, s.Overlay.Marks, r.eye)
	if err != nil {
		cmd.Discard()
		return err
	}
	r.notice(s, changes, plan)
	due := r.due(plan)
	if due {
		r.setParams(plan)
		r.mirror.Staging.Write(r.targets.params, 0, bytesOf(&r.params))
	}
	uploaded, err := r.mirror.Flush(cmd)
	if err != nil {
		cmd.Discard()
		return err
	}
	if due {
		r.work(plan)
	}
	return r.submit(uploaded || marked)
}

// sync brings the mirror towards the scene's world.
func (r *Renderer) sync(cmd *gpu.Commands, s Scene, plan plan) (changes world.Changes) {
	start, eye := time.Now(), NewLens(s.Camera, 1).Ray(0.5, 0.5).Cell
	r.mirror.Begin(cmd)
	r.eye = eye
	changes, r.wanted = r.stream.Update(s.World, eye, r.wanted, world.Pace{Edits: editPatience, Other: plan.budget / streamShare})
	r.mirror.Sync(eye)
	if t := s.World.Materials; len(t) != len(r.materials) || unsafe.SliceData(t) != unsafe.SliceData(r.materials) {
		r.uploadMaterials(t)
	}
	r.lastSync = time.Since(start)
	if s.World != r.scene.World || s.Camera != r.scene.Camera {
		r.buried = world.View{World: s.World, Store: r.store}.At(eye) != world.Air
	}
	return changes
}

func (r *Renderer) uploadMaterials(t world.Materials) {
	// One entry past the table's end is uploaded too, and shows ids that damage has left beyond it.
	table := make([][4]float32, min(len(t)+1, 1<<16))
	for id := range table {
		m := t.At(world.MaterialID(id))
		rgb := m.Linear()
		table[id] = [4]float32{rgb[0], rgb[1], rgb[2], max(m.Emission, 0)}
	}
	r.mirror.Staging.Write(r.targets.buffers[materials], 0, mirror.Bytes(table))
	r.materials = t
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
