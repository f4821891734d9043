package render

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"karst/internal/crash"
	"karst/render/gpu"
	"karst/shaders"
	"karst/shaders/feature"
	"karst/shaders/prune"
)

// A variant is a stage's shader with its specialisation constants.
type variant struct {
	stage            stage
	buffers          int
	pages, pageShift uint32
	features         feature.Set
}

// kernels compiles variants on workers, the most urgent first. Its methods are for the renderer's goroutine.
type kernels struct {
	device    *gpu.Device
	known     map[variant]*kernel
	uses      uint64
	firstRuns int
	stalls    int // times that get has had to wait
	cores     int
	prunes    bool          // the device is slow to drop the code of features that are off
	finished  chan struct{} // signalled after each compilation

	mu            sync.Mutex // guards what follows, and each kernel's urgency and dropped
	queue         []*kernel
	busy, onAhead int // workers
}

// An urgency is the number of the last frame that waited for a kernel, so that those of a look that was passed over come last.
type urgency uint64

const (
	ahead      urgency = 0 // nothing waits for it yet
	forStandIn urgency = atOnce - 1
	atOnce     urgency = 1<<64 - 1 // the renderer's goroutine waits for it
)

type kernel struct {
	variant
	lastUse uint64
	hasRun  bool
	urgency urgency
	dropped bool

	done chan struct{} // closed once the two below are set
	made *gpu.Kernel
	err  error
}

func (k *kernel) ready() bool {
	select {
	case <-k.done:
		return true
	default:
		return false
	}
}

func newKernels(device *gpu.Device) *kernels {
	return &kernels{
		device: device, known: map[variant]*kernel{}, cores: runtime.GOMAXPROCS(0), finished: make(chan struct{}, 1),
		prunes: device.Info().Kind == gpu.Software,
	}
}

// maxKernels is a few looks' worth. Trying one look after another would else keep hundreds,
// and on lavapipe each takes megabytes. One that is dropped comes back from the device's cache.
const maxKernels = 160

// has reports whether all the variants can be had without waiting.
func (k *kernels) has(variants []variant) bool {
	return !slices.ContainsFunc(variants, func(v variant) bool { return k.known[v] == nil || !k.known[v].ready() })
}

// ask has the variants compiled, unless they are.
func (k *kernels) ask(u urgency, variants ...variant) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, v := range variants {
		asked := k.known[v]
		if asked == nil {
			asked = &kernel{variant: v, done: make(chan struct{})}
			k.known[v], k.queue = asked, append(k.queue, asked)
		}
		k.uses++
		asked.lastUse, asked.urgency = k.uses, max(asked.urgency, u)
	}
	for len(k.known) > maxKernels {
		k.drop(k.stalest())
	}
	k.startWorkers()
}

// get waits for a variant, and says whether this is the first time that it is got.
func (k *kernels) get(v variant) (_ *gpu.Kernel, firstRun bool, _ error) {
	k.ask(atOnce, v)
	got := k.known[v]
	k.stalls += int(flag(!got.ready()))
	<-got.done
	if got.err != nil {
		delete(k.known, v) // the next frame tries again
		return nil, false, got.err
	}
	firstRun, got.hasRun = !got.hasRun, true
	k.firstRuns += int(flag(firstRun))
	return got.made, firstRun, nil
}

// awaitAny waits until a compilation ends, but no longer than it is told.
func (k *kernels) awaitAny(patience time.Duration) {
	select {
	case <-k.finished:
	case <-time.After(patience):
	}
}

// startWorkers gives every core a kernel, and the dearest stages first, which are also the slowest to compile.
// Those that nothing waits for get a quarter of the cores, since chunks are being made too.
// The draft view's are quick, and get one worker more sooner than wait for the slow ones. The caller holds k.mu.
func (k *kernels) startWorkers() {
	for len(k.queue) > 0 && k.busy <= k.cores {
		next := slices.MaxFunc(k.queue, func(a, b *kernel) int {
			if a.urgency == ahead && b.urgency == ahead {
				return 0 // in the order of asking
			}
			return cmp.Or(cmp.Compare(a.urgency, b.urgency), cmp.Compare(a.stage.guess(), b.stage.guess()))
		})
		early := int(flag(next.urgency == ahead))
		if k.busy == k.cores && next.urgency != forStandIn || early > 0 && k.onAhead >= max(k.cores/4, 1) {
			return
		}
		k.unqueue(next)
		k.busy, k.onAhead = k.busy+1, k.onAhead+early
		rehearse := next.urgency != atOnce
		crash.Go(func() { k.work(next, early, rehearse) })
	}
}

func (k *kernels) work(job *kernel, early int, rehearse bool) {
	made, err := k.compile(job.variant, rehearse)
	k.mu.Lock()
	defer k.mu.Unlock()
	if job.dropped {
		made.Release()
	}
	job.made, job.err, k.busy, k.onAhead = made, err, k.busy-1, k.onAhead-early
	close(job.done)
	k.startWorkers()
	select {
	case k.finished <- struct{}{}:
	default:
	}
}

func (k *kernels) compile(v variant, rehearse bool) (*gpu.Kernel, error) {
	s := &stages[v.stage]
	spirv, err := shaders.Kernel(s.shader)
	if err != nil {
		return nil, err
	}
	constants := []uint32{v.pages, v.pageShift, uint32(v.features), uint32(v.features >> 32)}
	if k.prunes {
		spirv = prune.Kernel(spirv, constants)
	}
	return k.device.NewKernel(gpu.KernelDesc{Label: s.name, SPIRV: spirv, Buffers: v.buffers, Constants: constants, Rehearse: rehearse})
}

func (k *kernels) unqueue(job *kernel) (wasQueued bool) {
	before := len(k.queue)
	k.queue = slices.DeleteFunc(k.queue, func(other *kernel) bool { return other == job })
	return len(k.queue) < before
}

func (k *kernels) stalest() (stalest *kernel) {
	for _, known := range k.known {
		if stalest == nil || known.lastUse < stalest.lastUse {
			stalest = known
		}
	}
	return stalest
}

var errDropped = errors.New("the kernel is no longer wanted")

// drop forgets a kernel. One that is being compiled is released by its worker. The caller holds k.mu.
func (k *kernels) drop(old *kernel) {
	delete(k.known, old.variant)
	old.dropped = true
	old.made.Release()
	if wasQueued := k.unqueue(old); wasQueued {
		old.err = errDropped
		close(old.done)
	}
}

// dropAhead gives up those that nothing has waited for, unless they have been begun.
func (k *kernels) dropAhead() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, queued := range slices.Clone(k.queue) {
		if queued.urgency == ahead {
			k.drop(queued)
		}
	}
}

// release does not wait for the workers. Closing the device does.
func (k *kernels) release() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, known := range k.known {
		k.drop(known)
	}
}
