package gpu

// #include "vk.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"
)

// Options configures Open. The zero value opens the best device, with no window.
type Options struct {
	// Pick is a device's index, part of its name, or its kind. Empty takes the best device that
	// opens, which is a software one only when nothing else does.
	Pick string
	// Validate turns on the Khronos layer, with synchronisation validation.
	Validate bool
	// OnMessage receives validation messages and warnings, on any goroutine. It must not call the
	// device. Nil prints them to standard error.
	OnMessage func(string)
	// CacheDir keeps compiled kernels between runs. Empty keeps none.
	CacheDir string
	// MemoryLimitBytes makes allocations that would exceed it fail with ErrOutOfMemory. Zero is no limit.
	MemoryLimitBytes int64
	// Surface is the window that NewSwapchain presents to. It must outlive the device.
	Surface Surface
	// CompileOnly is for a driver with no card, which can make kernels and do nothing else: not even Close.
	CompileOnly bool
	// Unfit holds, by index, why some devices are not to be tried.
	Unfit map[int]error
}

// A Device is an open GPU.
type Device struct {
	*instance
	adapter     adapter
	options     Options
	cachedBytes int // of the kernels that were read from disk

	passedOver error
	compiling  sync.RWMutex // held to read while a kernel compiles, and to write by Close

	mu        sync.Mutex // guards the queue and everything below
	slots     [InFlight]*Commands
	recording *Commands
	submitted Ticket
	completed Ticket
	fault     error // once set, the device does no more work
	allocated int64
	live      map[*resource]struct{}
	garbage   []*resource
	fresh     []*Image // images that the next submission must ready
	passes    map[passKey]C.VkRenderPass
	loans     loans
}

// Open opens a device.
func Open(o Options) (*Device, error) {
	if o.OnMessage == nil {
		o.OnMessage = func(text string) { fmt.Fprintln(os.Stderr, text) }
	}
	if _, err := resident(); err != nil {
		return nil, err
	}
	in, err := newInstance(o)
	if err != nil {
		return nil, err
	}
	d, err := in.openBest(o)
	if err != nil {
		in.destroy()
	}
	return d, err
}

func (in *instance) openBest(o Options) (*Device, error) {
	adapters, err := in.adapters()
	if err != nil {
		return nil, err
	}
	ranked, err := candidates(infos(adapters), o.Pick)
	if err != nil {
		return nil, err
	}
	var failures error
	for _, info := range ranked {
		d := &Device{instance: in, adapter: adapters[info.Index], options: o,
			live: map[*resource]struct{}{}, passes: map[passKey]C.VkRenderPass{}}
		err := o.Unfit[info.Index]
		if err == nil {
			err = d.start()
		}
		if err != nil {
			d.stop()
			failures = errors.Join(failures, fmt.Errorf("%s: %w", info.Name, err))
			continue
		}
		if d.passedOver = failures; failures != nil {
			o.OnMessage(fmt.Sprintf("using %s in place of %v", info.Name, failures))
		}
		return d, nil
	}
	if len(ranked) < len(adapters) {
		failures = fmt.Errorf("%w; with no --gpu, Karst tries the other devices too", failures)
	} else if errors.Is(failures, ErrCannotPresent) {
		failures = fmt.Errorf("%w; %w", failures, ErrNoVulkan)
	}
	return nil, failures
}

// PassedOver says which better devices could not be used, and why. It is nil if this one was the first choice.
func (d *Device) PassedOver() error { return d.passedOver }

func (d *Device) start() error {
	const vulkan11 = 1<<22 | 1<<12
	a := d.adapter.c
	switch {
	case a.properties.apiVersion < vulkan11:
		return fmt.Errorf("its driver has Vulkan %s and 1.1 is needed: %w", d.adapter.API, ErrNoVulkan)
	case a.family < 0 && d.vk.surface != 0:
		return ErrCannotPresent
	case a.family < 0:
		return fmt.Errorf("it cannot run compute shaders: %w", ErrNoVulkan)
	}
	if err := check(C.kv_create_device(d.vk, &a), "opening the device"); err != nil || d.options.CompileOnly {
		return err
	}
	for i := range d.slots {
		d.slots[i] = &Commands{device: d, index: i, slot: new(C.kv_slot), scratch: new(scratch)}
		if err := check(C.kv_create_slot(d.vk, d.slots[i].slot), "making command buffers"); err != nil {
			return err
		}
		d.slots[i].pieces = []C.VkCommandBuffer{d.slots[i].slot.main}
	}
	return d.loadCache()
}

// stop destroys the device and all that was made on it, however far start got.
func (d *Device) stop() {
	if d.vk.device == nil {
		return
	}
	C.kv_wait_idle(d.vk)
	for _, c := range d.slots {
		if c != nil {
			c.destroy()
		}
	}
	for r := range d.live {
		d.destroyResource(r)
	}
	for _, pass := range d.passes {
		d.destroyObject(C.VK_OBJECT_TYPE_RENDER_PASS, pass)
	}
	C.kv_destroy_device(d.vk)
	d.garbage, d.completed = nil, d.submitted
}

// Close waits for the device and for kernels that are compiling, saves the kernel cache and frees
// everything made on the device. Slices from Buffer.Mapped are invalid afterwards. Closing twice is harmless.
func (d *Device) Close() {
	d.compiling.Lock()
	defer d.compiling.Unlock()
	if err := d.SaveCache(); err != nil && d.Err() == nil {
		d.options.OnMessage(err.Error())
	}
	if d.endLoan() {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if errors.Is(d.fault, errClosed) {
		return
	}
	d.fault = errClosed
	if d.recording != nil {
		d.recording.err, d.recording = errClosed, nil
	}
	d.stop()
	d.destroy()
}

// Info describes the device.
func (d *Device) Info() Info { return d.adapter.Info }

// AllocatedBytes gives the memory held by buffers and images, counting released ones until the
// GPU has finished with them.
func (d *Device) AllocatedBytes() int64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.poll()
	return d.allocated
}

// note is check, and remembers a lost device. The caller holds d.mu.
func (d *Device) note(result C.VkResult, doing string) error {
	err := check(result, doing)
	if result == C.VK_ERROR_DEVICE_LOST {
		d.fault = err
	}
	return err
}

func (d *Device) destroyObject(kind C.VkObjectType, object C.uint64_t) {
	C.kv_destroy(d.vk, kind, object)
}

// label names an object in validation messages.
func (d *Device) label(kind C.VkObjectType, object C.uint64_t, name string) {
	if d.options.Validate {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		C.kv_label(d.vk, kind, object, text)
	}
}

// Twin opens the same GPU again, with no window, for another goroutine to record on.
func (d *Device) Twin() (*Device, error) {
	o := d.options
	o.Pick, o.Surface, o.Unfit = fmt.Sprint(d.adapter.Index), nil, nil
	return Open(o)
}
