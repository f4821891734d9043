package gpu

// #include "vk.h"
import "C"

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind says what sort of device it is. Lower kinds are preferred.
type Kind int

// The kinds of device.
const (
	Discrete Kind = iota
	Integrated
	Virtual
	Software
)

// String gives the kind as a lower-case word.
func (k Kind) String() string {
	return [...]string{"discrete", "integrated", "virtual", "software"}[k]
}

// Info describes a device.
type Info struct {
	Index               int // what Options.Pick takes
	Name, Driver, API   string
	Kind                Kind
	MemoryBytes         int64 // the largest device-local heap
	MaxBufferBytes      int64
	MaxBuffersPerKernel int
	MaxImageSide        int // pixels
}

// maxAdapters is more devices than one machine holds.
const maxAdapters = 32

type adapter struct {
	Info
	c C.kv_adapter
}

// List describes every Vulkan device on this machine.
func List() ([]Info, error) {
	in, err := resident()
	if err != nil {
		return nil, err
	}
	adapters, err := in.adapters()
	return infos(adapters), err
}

func infos(adapters []adapter) (list []Info) {
	for _, a := range adapters {
		list = append(list, a.Info)
	}
	return list
}

func (in *instance) adapters() ([]adapter, error) {
	found := make([]C.kv_adapter, maxAdapters)
	count := C.uint32_t(len(found))
	if err := check(C.kv_adapters(in.vk, &found[0], &count), "listing GPUs"); err != nil {
		return nil, err
	}
	if count == 0 {
		return nil, fmt.Errorf("listing GPUs: %w", ErrNoVulkan)
	}
	adapters := make([]adapter, count)
	for i := range adapters {
		adapters[i] = adapter{describe(i, &found[i]), found[i]}
	}
	return adapters, nil
}

func describe(index int, a *C.kv_adapter) Info {
	p := &a.properties
	kind := Virtual
	switch p.deviceType {
	case C.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
		kind = Discrete
	case C.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
		kind = Integrated
	case C.VK_PHYSICAL_DEVICE_TYPE_CPU:
		kind = Software
	}
	driver := strings.TrimSpace(C.GoString(&a.driver.driverName[0]) + " " + C.GoString(&a.driver.driverInfo[0]))
	return Info{
		Index:               index,
		Name:                C.GoString(&p.deviceName[0]),
		Driver:              cmp.Or(driver, version(p.driverVersion)),
		API:                 version(p.apiVersion),
		Kind:                kind,
		MemoryBytes:         int64(a.memoryBytes),
		MaxBufferBytes:      int64(min(uint64(p.limits.maxStorageBufferRange), uint64(a.maxAllocationBytes))) &^ 3,
		MaxBuffersPerKernel: int(min(p.limits.maxPerStageDescriptorStorageBuffers, C.KV_MAX_BINDINGS)),
		MaxImageSide:        int(min(p.limits.maxImageDimension2D, p.limits.maxFramebufferWidth, p.limits.maxFramebufferHeight)),
	}
}

func version(packed C.uint32_t) string {
	return fmt.Sprintf("%d.%d.%d", packed>>22, packed>>12&0x3ff, packed&0xfff)
}

// candidates gives the devices that pick allows, best first.
func candidates(all []Info, pick string) ([]Info, error) {
	pick = strings.ToLower(strings.TrimSpace(pick))
	// A number is an index if there is such a device, and otherwise part of a name, like "4090".
	if i, err := strconv.Atoi(pick); err == nil && i >= 0 && i < len(all) {
		return all[i : i+1], nil
	}
	var matches []Info
	var listing strings.Builder
	for _, d := range all {
		fmt.Fprintf(&listing, "\n  %d: %s (%s)", d.Index, d.Name, d.Kind)
		name := strings.ToLower(d.Name)
		// Lavapipe goes by the name of its rasteriser.
		named := strings.Contains(name, strings.ReplaceAll(pick, "lavapipe", "llvmpipe"))
		if mistypedIndex := len(pick) == 1 && pick[0] >= '0' && pick[0] <= '9'; named && !mistypedIndex || pick == d.Kind.String() {
			matches = append(matches, d)
		}
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("no GPU matches %q; give the number or part of the name of one of these:%s", pick, listing.String())
	}
	slices.SortStableFunc(matches, func(a, b Info) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.MemoryBytes, a.MemoryBytes))
	})
	return matches, nil
}
