package gpu

// #include "vk.h"
import "C"

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"unsafe"

	"karst/internal/faults"
)

// MaxPushBytes is the size of the push-constant block of every kernel and painter.
const MaxPushBytes = C.KV_PUSH_BYTES

// KernelDesc describes a compute shader whose entry point is main.
type KernelDesc struct {
	Label     string
	SPIRV     []byte
	Buffers   int      // storage buffers at set 0, bindings 0 to Buffers-1
	Constants []uint32 // specialisation constants, from id 0
	Rehearse  bool     // take longer now, if that spares the queue a stall at the kernel's first run
}

// digest is the same for those that compile to the same kernel.
func (desc KernelDesc) digest() string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%s %v %d", desc.SPIRV, desc.Constants, desc.Buffers)))
}

// A Kernel is a compiled compute shader.
type Kernel struct {
	resource
	pipeline C.kv_pipeline
	buffers  int
}

// NewKernel compiles a kernel. Several goroutines may compile at once, while another records, submits or closes the device.
func (d *Device) NewKernel(desc KernelDesc) (*Kernel, error) {
	name := cmp.Or(desc.Label, "a kernel")
	code, err := shaderWords(name, desc.SPIRV, desc.Constants)
	if err != nil {
		return nil, err
	}
	if most := d.adapter.MaxBuffersPerKernel; desc.Buffers < 0 || desc.Buffers > most {
		return nil, fmt.Errorf("%s binds %d buffers, and %s allows %d", name, desc.Buffers, d.adapter.Name, most)
	}
	d.compiling.RLock()
	defer d.compiling.RUnlock()
	faults.Compiling(name)
	if err := d.Err(); err != nil {
		return nil, err
	}
	if faults.StandIn.Load() != nil { // which runs no kernel
		return d.adoptKernel(C.kv_pipeline{}, name, desc.Buffers), nil
	}
	if k := d.kept(desc); k != nil {
		return k, nil
	}
	if desc.Rehearse {
		d.rehearse(desc)
	}
	var p C.kv_pipeline
	result := C.kv_create_kernel(d.vk, words(code), C.size_t(len(code)), C.uint32_t(desc.Buffers),
		words(desc.Constants), C.uint32_t(len(desc.Constants)), &p)
	if err := check(result, "compiling "+name); err != nil {
		C.kv_destroy_pipeline(d.vk, p)
		return nil, err
	}
	d.label(C.VK_OBJECT_TYPE_PIPELINE, p.pipeline, name)
	return d.keep(desc, d.adoptKernel(p, name, desc.Buffers)), nil
}

func (d *Device) adoptKernel(p C.kv_pipeline, name string, buffers int) *Kernel {
	d.mu.Lock()
	defer d.mu.Unlock()
	k := &Kernel{pipeline: p, buffers: buffers}
	d.adopt(&k.resource, name, func() { C.kv_destroy_pipeline(d.vk, p) })
	return k
}

// Release frees the kernel once the GPU has finished with it. It does nothing to a nil or released kernel.
func (k *Kernel) Release() {
	if k != nil {
		k.release()
	}
}

// shaderWords copies SPIR-V into aligned words, which embedded bytes need not be.
func shaderWords(name string, spirv []byte, constants []uint32) ([]uint32, error) {
	const magic, headerBytes = 0x07230203, 20
	if len(spirv) < headerBytes || len(spirv)%4 != 0 || binary.LittleEndian.Uint32(spirv) != magic {
		return nil, fmt.Errorf("gpu: %s is not SPIR-V", name)
	}
	if len(constants) > C.KV_MAX_CONSTANTS {
		return nil, fmt.Errorf("gpu: %s has %d constants, and the most is %d", name, len(constants), C.KV_MAX_CONSTANTS)
	}
	code := make([]uint32, len(spirv)/4)
	for i := range code {
		code[i] = binary.LittleEndian.Uint32(spirv[4*i:])
	}
	return code, nil
}

func words(s []uint32) *C.uint32_t { return (*C.uint32_t)(unsafe.SliceData(s)) }
