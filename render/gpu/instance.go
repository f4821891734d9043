// Package gpu is the only code that speaks Vulkan: buffers, compute kernels, images, triangles and
// a window's swapchain, on one queue of a Vulkan 1.1 device. The loader is opened at run time, so a
// program that links this package starts on machines without it.
//
// One goroutine at a time records and submits. Buffers, images and kernels may be made and
// released on any goroutine.
package gpu

/*
#cgo linux LDFLAGS: -ldl
#cgo darwin CFLAGS: -I/opt/homebrew/include -I/usr/local/include
#include "vk.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime/cgo"
	"sync"
	"unsafe"
)

// A Surface is a window that a device can present to.
type Surface interface {
	// InstanceExtensions names the Vulkan instance extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR on the given VkInstance. The device destroys it on Close.
	CreateSurface(instance unsafe.Pointer) (uint64, error)
}

// instance owns the C side's state.
type instance struct {
	vk       *C.kv
	listener cgo.Handle
}

var loadLibrary = sync.OnceValue(func() error {
	// Mesa's device-ordering layer talks to the display and complains when there is none.
	// Devices are ranked here instead, unless the user asked that layer for something.
	if os.Getenv("MESA_VK_DEVICE_SELECT") == "" && os.Getenv("DRI_PRIME") == "" {
		_ = os.Setenv("NODEVICE_SELECT", "1")
	}
	if C.kv_load() == 0 {
		return fmt.Errorf("the Vulkan loader is not installed: %w", ErrNoVulkan)
	}
	return nil
})

// resident is an instance that is never destroyed. It keeps the drivers loaded: NVIDIA's fails
// to load again after being unloaded a few dozen times, and lavapipe's is slow to.
var resident = sync.OnceValues(func() (*instance, error) { return newInstance(Options{}) })

func newInstance(o Options) (*instance, error) {
	if err := loadLibrary(); err != nil {
		return nil, err
	}
	if o.Validate && C.kv_has_validation() == 0 {
		return nil, errors.New("the Vulkan validation layer is not installed; on Debian and Ubuntu run: sudo apt install vulkan-validationlayers")
	}
	var extensions []*C.char
	if o.Surface != nil {
		for _, name := range o.Surface.InstanceExtensions() {
			text := C.CString(name)
			defer C.free(unsafe.Pointer(text))
			extensions = append(extensions, text)
		}
	}
	in := &instance{vk: (*C.kv)(C.calloc(1, C.sizeof_kv)), listener: cgo.NewHandle(o.OnMessage)}
	err := check(C.kv_create_instance(in.vk, unsafe.SliceData(extensions), C.uint32_t(len(extensions)),
		flag(o.Validate), C.uintptr_t(in.listener)), "starting Vulkan")
	if err == nil && o.Surface != nil {
		var surface uint64
		surface, err = o.Surface.CreateSurface(unsafe.Pointer(in.vk.instance))
		in.vk.surface = C.VkSurfaceKHR(surface)
	}
	if err != nil {
		in.destroy()
		return nil, err
	}
	return in, nil
}

func (in *instance) destroy() {
	C.kv_destroy_instance(in.vk)
	C.free(unsafe.Pointer(in.vk))
	in.listener.Delete()
}

//export karstGPUMessage
func karstGPUMessage(listener C.uintptr_t, text *C.char) {
	cgo.Handle(listener).Value().(func(string))(C.GoString(text))
}

func flag(b bool) C.int {
	if b {
		return 1
	}
	return 0
}
