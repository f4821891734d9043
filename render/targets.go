package render

import (
	"cmp"
	"fmt"
	"unsafe"

	"karst/render/gpu"
)

// A resource is a buffer that passes read or write.
type resource int

const (
	guideHits resource = iota // what each pixel saw in the first sample after a change
	spareHits                 // the same, while a slow sample must leave those of the picture on screen alone
	history                   // light, followed across frames
	pastHistory
	scratchA
	scratchB
	coats
	heldParts // of glass, from the last sample
	news      // which tiles have little history
	airCells  // the light in the air, followed across frames
	freshAir
	aovHits // these are made only for the AOVs that need them
	aovAlbedo
	aovNormal
	aovCoats
	aovHistory
	aovPastHistory
	aovScratch
	aovEmission
	aovDirect
	aovIndirect
	picture    // radiance, ready to expose
	screen     // bytes, ready to show
	visibility // of the lights, as shadow rays have found it
	cacheLists // of the paths that end in each entry
	lightCache
	meter
	lutEntries
	bloomPyramid
	behind   // the share of each pixel that is backdrop
	swayJobs // these two only while something sways
	swayLanded
	lensCells
	counters
	textureTexels // only while the look has a texture
	materials
	lightTable // the mirror's
	resourceCount
)

// otherScratch returns a scratch buffer that is not r.
func (r resource) otherScratch() resource {
	if r == scratchA {
		return scratchB
	}
	return scratchA
}

// A bufferKind is a buffer's name, and its bytes for each of the things that it holds.
type bufferKind struct {
	label string
	bytes int64
}

// perEntry describes the resources whose size follows the light cache's.
var perEntry = [...]bufferKind{visibility: {"lights' visibility", 8}, cacheLists: {"cache lists", 4}, lightCache: {"light cache", 16}}

// perPixel describes those whose size follows the picture's.
var perPixel = [...]bufferKind{
	guideHits: {"hits", 16}, history: {"history A", 16}, pastHistory: {"history B", 16}, scratchA: {"scratch A", 16}, scratchB: {"scratch B", 16},
	coats: {"colours", 12}, heldParts: {"held parts", 4}, picture: {"picture", 16}, screen: {"screen", 4},
}

// The light cache is rows of entries, of which there are three for every eight pixels.
const (
	cacheWidth     = 1024
	leastCacheRows = 32
)

// A tile of shaders/sparse.glsl is so many pixels wide, and has three counts.
const newsTile, newsBytes = 16, 12

// counterBytes is the size of Counters in shaders/counters.glsl, without the skyline.
const counterBytes = 24

// widestPixel is the most bytes a resource has for one pixel.
const widestPixel = 16

// targets is the renderer's own buffers.
type targets struct {
	device   *gpu.Device
	buffers  [resourceCount]*gpu.Buffer
	params   *gpu.Buffer
	readings *gpu.Buffer // the meter's, one for each submission in flight
	image    *gpu.Image
	pixels   int // that the buffers have room for

	cacheRows, mostCacheRows int
}

func newTargets(device *gpu.Device, cacheEntries int) (t *targets, err error) {
	t = &targets{device: device, mostCacheRows: cacheEntries / cacheWidth}
	for _, b := range []struct {
		into  **gpu.Buffer
		label string
		bytes int64
	}{
		{&t.params, "frame parameters", int64(unsafe.Sizeof(frameParams{}))},
		{&t.buffers[meter], "meter", meterBytes},
		{&t.buffers[materials], "materials", materialTableBytes},
		{&t.buffers[counters], "counters", counterBytes + 8*skylineColumns},
	} {
		if *b.into, err = device.NewBuffer(gpu.BufferDesc{Label: b.label, Bytes: b.bytes}); err != nil {
			t.release()
			return nil, err
		}
	}
	if t.readings, err = device.NewBuffer(gpu.BufferDesc{Label: "meter readings", Bytes: gpu.InFlight * readingBytes, Memory: gpu.Readback}); err != nil {
		t.release()
		return nil, err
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
	t.pixels, t.cacheRows = pixels, min(max(pixels*3/8/cacheWidth, leastCacheRows), t.mostCacheRows)
	for i, kind := range perEntry {
		if err == nil && kind.bytes > 0 {
			t.buffers[i], err = t.device.NewBuffer(gpu.BufferDesc{Label: kind.label, Bytes: kind.bytes * int64(t.cacheRows) * cacheWidth})
		}
	}
	if tiles := (roomy(width) + newsTile - 1) / newsTile * ((roomy(height) + newsTile - 1) / newsTile); err == nil {
		t.buffers[news], err = t.device.NewBuffer(gpu.BufferDesc{Label: "new tiles", Bytes: int64(tiles) * newsBytes})
	}
	for i, kind := range perPixel {
		if err == nil && kind.bytes > 0 {
			t.buffers[i], err = t.device.NewBuffer(gpu.BufferDesc{Label: kind.label, Bytes: kind.bytes * int64(pixels)})
		}
	}
	if err != nil {
		t.releasePixels()
	}
	return true, err
}

// needSpareHits makes them on first use, since a device that takes each sample at once never needs them.
func (t *targets) needSpareHits() (err error) {
	if t.buffers[spareHits] == nil {
		t.buffers[spareHits], err = t.device.NewBuffer(gpu.BufferDesc{Label: "spare hits", Bytes: t.buffers[guideHits].Size()})
	}
	return err
}

// at returns a resource, given which of each pair is in use.
func (t *targets) at(r resource, guideSide, historySide int) *gpu.Buffer {
	switch r {
	case guideHits:
		r ^= resource(guideSide)
	case history, pastHistory:
		r ^= resource(historySide)
	case aovHistory, aovPastHistory:
		r = aovHistory + ((r - aovHistory) ^ resource(historySide))
	case textureTexels:
		return cmp.Or(t.buffers[r], t.buffers[materials]) // a kernel that reads none still needs one bound
	}
	return t.buffers[r]
}

func (t *targets) bytes() (n int64) {
	for _, b := range t.buffers[:materials] {
		n += b.Size()
	}
	size := t.image.Size()
	return n + 4*int64(size.X)*int64(size.Y)
}

func (t *targets) releasePixels() {
	for i := range lightCache + 1 {
		t.buffers[i].Release()
		t.buffers[i] = nil
	}
	t.image.Release()
	t.image, t.pixels = nil, 0
}

func (t *targets) release() {
	t.releasePixels()
	t.params.Release()
	t.readings.Release()
	for _, b := range t.buffers[meter : lensCells+1] {
		b.Release()
	}
	t.buffers[counters].Release()
	t.buffers[textureTexels].Release()
	t.buffers[materials].Release()
}
