package gpu

import (
	"math/bits"
	"slices"
)

// Memory says where a buffer lives.
type Memory int

// The kinds of memory.
const (
	DeviceLocal Memory = iota // fastest for kernels; not mapped
	Upload                    // mapped, for the CPU to write; slow for it to read
	Readback                  // mapped, and cached for the CPU to read
)

// memoryFlags mirrors VkMemoryPropertyFlags.
type memoryFlags uint32

const (
	onDevice memoryFlags = 1 << iota
	hostVisible
	hostCoherent
	hostCached

	ordinaryMemory = onDevice | hostVisible | hostCoherent | hostCached // other flags need features that are off
)

// rankMemory gives the indices of the memory types that suit a use, best first. Mapped memory is
// always coherent, of which Vulkan guarantees a type, so nothing is ever flushed. It stays out of
// video memory where it can: the part the CPU sees is small on most cards, and very slow to read.
func rankMemory(types []memoryFlags, allowed uint32, use Memory) []int {
	required, avoided, liked := hostVisible|hostCoherent, onDevice|hostCached, memoryFlags(0)
	switch use {
	case DeviceLocal:
		required, avoided = onDevice, hostVisible
	case Readback:
		avoided, liked = onDevice, hostCached
	}
	var ranked []int
	for i, flags := range types {
		if allowed>>i&1 != 0 && flags&required == required && flags&^ordinaryMemory == 0 {
			ranked = append(ranked, i)
		}
	}
	cost := func(i int) int {
		return 4*bits.OnesCount32(uint32(liked&^types[i])) + bits.OnesCount32(uint32(types[i]&avoided)) + int(types[i]&avoided&onDevice)
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cost(a) - cost(b) })
	return ranked
}
