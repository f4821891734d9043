package gpu

import (
	"slices"
	"testing"
	"time"
)

// Lavapipe has one memory type, so the choice is tested on the table of a discrete card.
func TestMemoryChoiceOnADiscreteCard(t *testing.T) {
	const mapped = hostVisible | hostCoherent
	types := []memoryFlags{0, onDevice | mapped, onDevice, hostVisible | hostCached, mapped | hostCached, mapped, onDevice | 0x40}
	for use, want := range map[Memory][]int{DeviceLocal: {2, 1}, Upload: {5, 4, 1}, Readback: {4, 5, 1}} {
		if got := rankMemory(types, 0xff, use); !slices.Equal(got, want) {
			t.Errorf("use %d: got types %v, want %v", use, got, want)
		}
	}
	if got := rankMemory(types, 1<<1, DeviceLocal); !slices.Equal(got, []int{1}) {
		t.Errorf("with one type allowed: %v", got)
	}
}

func TestDeviceChoice(t *testing.T) {
	all := []Info{
		{Index: 0, Name: "llvmpipe (LLVM 15)", Kind: Software, MemoryBytes: 64},
		{Index: 1, Name: "Intel UHD 770", Kind: Integrated, MemoryBytes: 32},
		{Index: 2, Name: "NVIDIA RTX 3060", Kind: Discrete, MemoryBytes: 12},
		{Index: 3, Name: "NVIDIA RTX 4090", Kind: Discrete, MemoryBytes: 24},
	}
	for pick, want := range map[string][]int{
		"": {3, 2, 1, 0}, "1": {1}, "nvidia": {3, 2}, "3060": {2}, "Lavapipe": {0}, "software": {0}, "7": nil, "radeon": nil,
	} {
		matches, err := candidates(all, pick)
		var got []int
		for _, m := range matches {
			got = append(got, m.Index)
		}
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v, %v; want %v", pick, got, err, want)
		}
	}
}

func TestTimerWrapsAndScales(t *testing.T) {
	if got := elapsed(1<<36-10, 90, 36, 52.5); got != 5250*time.Nanosecond {
		t.Errorf("across a 36-bit wrap: %v", got)
	}
	if got := elapsed(100, 99, 64, 1); got != 0 {
		t.Errorf("a reading out of order: %v", got)
	}
}
