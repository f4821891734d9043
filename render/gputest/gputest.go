// Package gputest opens a GPU for tests.
package gputest

import (
	"os"
	"testing"

	"karst/render/gpu"
)

// Options gives the options that Open uses, for tests that must change some.
func Options(t testing.TB) gpu.Options {
	return gpu.Options{
		Pick:      os.Getenv("KARST_GPU"),
		Validate:  os.Getenv("KARST_TEST_VALIDATE") != "0",
		OnMessage: func(text string) { t.Errorf("Vulkan: %s", text) },
	}
}

// Open opens a device under the validation layer and closes it when the test ends. The test fails
// on any message from the layer, and when there is no Vulkan. KARST_GPU picks the device;
// KARST_TEST_VALIDATE=0 turns the layer off, for benchmarks and machines that lack it.
func Open(t testing.TB) *gpu.Device {
	t.Helper()
	return OpenWith(t, Options(t))
}

// OpenWith is Open with the given options.
func OpenWith(t testing.TB, o gpu.Options) *gpu.Device {
	t.Helper()
	return openBy(gpu.Open, t, o)
}

func openBy(open func(gpu.Options) (*gpu.Device, error), t testing.TB, o gpu.Options) *gpu.Device {
	t.Helper()
	d, err := open(o)
	if err != nil {
		t.Fatalf("opening a GPU: %v", err)
	}
	t.Cleanup(d.Close)
	return d
}
