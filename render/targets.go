package render

import (
	"fmt"
	"unsafe"

	"karst/render/gpu"
)

// A resource is a buffer that passes read or write.
type resource int

const (
	guideHits resource = iota // what each pixel's centre sees
	otherHits                 // the last picture's guide, then each jittered sample's hits
	history                   // light, followed across frames
	pastHistory
	lightSamples
	plainMean
	coats
	texels // light, for the filter
	halfFiltered
	filtered
	picture // radiance, ready to expose
	screen  // bytes, ready to show
	meter
	materials
	litChunks // the mirror's
	resourceCount
)

// perPixel describes the resources whose size follows the picture's.
var perPixel = [...]struct {
	label string
	bytes int64
}{
	guideHits: {"hits A", 16}, otherHits: {"hits B", 16}, history: {"history A", 8}, pastHistory: {"history B", 8},
	lightSamples: {"light samples", 8}, plainMean: {"plain mean", 16}, coats: {"colours", 16},
	texels: {"light", 8}, halfFiltered: {"filter A", 8}, filtered: {"filter B", 8}, picture: {"picture", 8}, screen: {"screen", 4},
}

// widestPixel is the most bytes a resource has for one pixel.
const widestPixel = 16

// targets is the renderer's own buffers.
type targets struct {
	device  *gpu.Device
	buffers [resourceCount]*gpu.Buffer
	params  *gpu.Buffer
	image   *gpu.Image
	pixels  int // that the buffers have room for
}

func newTargets(device *gpu.Device) (t *targets, err error) {
	t = &targets{device: device}
	for _, b := range []struct {
		into  **gpu.Buffer
		label string
		bytes int64
	}{
		{&t.params, "frame parameters", int64(unsafe.Sizeof(frameParams{}))},
		{&t.buffers[meter], "meter", 16},
		{&t.buffers[materials], "materials", 16 << 16},
	} {
		if *b.into, err = device.NewBuffer(gpu.BufferDesc{Label: b.label, Bytes: b.bytes}); err != nil {
			t.release()
			return nil, err
		}
	}
	return t, nil
}

// MaxPixels returns the size of the largest picture that a device can make.
func MaxPixels(device gpu.Info) int { return int(min(device.MaxBufferBytes, 1<<31) / widestPixel) }

// fit makes room for a picture, and reports whether the old contents were lost.
func (t *targets) fit(width, height int) (lost bool, err error) {
	info := t.device.Info()
	if width < 1 || height < 1 || max(width, height) > info.MaxImageSide || width*height > MaxPixels(info) {
		return false, fmt.Errorf("a picture of %d x %d cannot be made: %s takes from 1 to %d pixels a side and %d in all",
			width, height, info.Name, info.MaxImageSide, MaxPixels(info))
	}
	size := t.image.Size()
	if width <= size.X && height <= size.Y && width*height <= t.pixels && 4*width*height > t.pixels {
		return false, nil
	}
	// Rounding up spares most steps of a window's resizing an allocation.
	roomy := func(n int) int { return min((n+63)&^63, info.MaxImageSide) }
	t.releasePixels()
	if t.image, err = t.device.NewImage(gpu.ImageDesc{Label: "viewport", Width: roomy(width), Height: roomy(height)}); err != nil {
		return true, err
	}
	pixels := min(roomy(width)*roomy(height), max(2*width*height, 1), MaxPixels(info))
	for i, kind := range perPixel {
		if t.buffers[i], err = t.device.NewBuffer(gpu.BufferDesc{Label: kind.label, Bytes: kind.bytes * int64(pixels)}); err != nil {
			t.releasePixels()
			return true, err
		}
	}
	t.pixels = pixels
	return true, nil
}

// at returns a resource as seen by a shot on one side of the pairs.
func (t *targets) at(r resource, side int) *gpu.Buffer {
	if r <= pastHistory {
		r ^= resource(side)
	}
	return t.buffers[r]
}

func (t *targets) bytes() (n int64) {
	for _, b := range t.buffers[:litChunks] {
		n += b.Size()
	}
	size := t.image.Size()
	return n + 4*int64(size.X)*int64(size.Y)
}

func (t *targets) releasePixels() {
	for i := range perPixel {
		t.buffers[i].Release()
		t.buffers[i] = nil
	}
	t.image.Release()
	t.image, t.pixels = nil, 0
}

func (t *targets) release() {
	t.releasePixels()
	t.params.Release()
	t.buffers[meter].Release()
	t.buffers[materials].Release()
}
