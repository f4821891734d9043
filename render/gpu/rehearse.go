package gpu

// #include "vk.h"
import "C"

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unsafe"
)

// rehearse spares a software device the stall of a kernel's first run. lavapipe makes its machine code only then, on the queue's
// own thread, and no frame is shown meanwhile. So the kernel is run over nothing on another opening of the device, which leaves
// that code in Mesa's cache on disk. An empty file remembers it. A rehearsal that fails only brings the stall back.
func (d *Device) rehearse(desc KernelDesc) {
	if d.adapter.Kind != Software || d.options.CacheDir == "" {
		return
	}
	folder := strings.TrimSuffix(d.cachePath(), ".bin") + "-rehearsed"
	note := filepath.Join(folder, desc.digest())
	if _, err := os.Stat(note); err == nil {
		return
	}
	other, err := Open(Options{Pick: fmt.Sprint(d.adapter.Index), OnMessage: d.options.OnMessage})
	if err != nil {
		return
	}
	err = other.runOverNothing(desc)
	other.Close() // which waits for the kernel, and for the cache to be written
	if err == nil && os.MkdirAll(folder, 0o755) == nil {
		_ = os.WriteFile(note, nil, 0o644)
	}
}

func (d *Device) runOverNothing(desc KernelDesc) error {
	k, err := d.NewKernel(desc)
	if err != nil {
		return err
	}
	unread, err := d.NewBuffer(BufferDesc{Bytes: 4})
	if err != nil {
		return err
	}
	c, err := d.Begin()
	if err != nil {
		return err
	}
	for i := range k.buffers {
		c.scratch.buffers[i] = unread.handle
	}
	if pool, ok := c.descriptors(k.buffers); ok {
		c.err = check(C.kv_dispatch(d.vk, c.slot, k.pipeline, pool, &c.scratch.buffers[0], C.uint32_t(k.buffers), unsafe.Pointer(&c.scratch.push[0]), 0, 0, 0), k.name)
	}
	_, err = c.Submit()
	return err
}
