package gpu

// #include "vk.h"
import "C"

import (
	"cmp"
	"fmt"
	"unsafe"
)

// BufferDesc describes a buffer.
type BufferDesc struct {
	Label  string // shown in errors and validation messages
	Bytes  int64  // from 1 to Info.MaxBufferBytes
	Memory Memory
}

// A Buffer can be bound to kernels, copied from and to, and drawn as vertices or indices.
// What it holds at first is undefined.
type Buffer struct {
	resource
	handle C.VkBuffer
	size   int64
	mapped []byte
}

// NewBuffer allocates a buffer.
func (d *Device) NewBuffer(desc BufferDesc) (*Buffer, error) {
	name := cmp.Or(desc.Label, "a buffer")
	if desc.Bytes <= 0 {
		return nil, fmt.Errorf("gpu: %s: a buffer cannot have %d bytes", name, desc.Bytes)
	}
	if most := d.adapter.MaxBufferBytes; desc.Bytes > most {
		return nil, fmt.Errorf("%s needs %s, and a buffer on %s holds at most %s: %w",
			name, mebibytes(desc.Bytes), d.adapter.Name, mebibytes(most), ErrOutOfMemory)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fault != nil {
		return nil, d.fault
	}
	var handle C.VkBuffer
	var needs C.VkMemoryRequirements
	if err := check(C.kv_create_buffer(d.vk, C.uint64_t(desc.Bytes), &handle, &needs), name); err != nil {
		return nil, err
	}
	b := &Buffer{handle: handle, size: desc.Bytes}
	d.adopt(&b.resource, name, func() { d.destroyObject(C.VK_OBJECT_TYPE_BUFFER, handle) })
	if err := b.bind(needs, desc.Memory); err != nil {
		d.destroyResource(&b.resource)
		return nil, err
	}
	d.label(C.VK_OBJECT_TYPE_BUFFER, handle, name)
	return b, nil
}

func (b *Buffer) bind(needs C.VkMemoryRequirements, use Memory) error {
	d := b.device
	if err := d.allocate(&b.resource, needs, use); err != nil {
		return err
	}
	if use == DeviceLocal {
		return check(C.kv_bind_buffer(d.vk, b.handle, b.memory, nil), b.name)
	}
	var mapped unsafe.Pointer
	if err := check(C.kv_bind_buffer(d.vk, b.handle, b.memory, &mapped), b.name); err != nil {
		return err
	}
	b.mapped = unsafe.Slice((*byte)(mapped), b.size)
	return nil
}

// Mapped gives the bytes of an Upload or Readback buffer, and nil for any other. They are coherent:
// writes reach later submissions, and the GPU's writes show once their submission is done.
// The slice is valid until Release.
func (b *Buffer) Mapped() []byte {
	if b.released.Load() {
		return nil
	}
	return b.mapped
}

// Size gives the buffer's length in bytes; a nil buffer has none.
func (b *Buffer) Size() int64 {
	if b == nil {
		return 0
	}
	return b.size
}

// Release frees the buffer once the submissions in flight, and the one being recorded, are done.
// It does nothing to a nil or released buffer.
func (b *Buffer) Release() {
	if b != nil {
		b.release()
	}
}

func (b *Buffer) holds(offset, bytes int64) bool {
	return offset >= 0 && bytes >= 0 && bytes <= b.size-offset
}
