package mirror

import (
	"errors"
	"math/bits"

	"karst/render/gpu"
)

// unitWords is the grain of the pool. It lets a directory entry's 25 bits reach 8 GB.
const unitWords = 64

// mostPages is how many buffers the pool may span. It takes more than one only
// where a buffer is small, as on lavapipe.
const mostPages = 4

// leastPageBytes is the smallest pool worth starting with.
const leastPageBytes = 1 << 20

// A pool is the GPU memory that chunks live in, addressed in words.
type pool struct {
	device    *gpu.Device
	pages     []*gpu.Buffer
	pageWords int
	pageShift int // a page's addresses start at a multiple of 2^pageShift
	maxPages  int
	free      allocator
	used      int     // units
	released  []block // free from the next frame on, so that one frame's copies never overlap
}

// A block is a run of the pool, in words.
type block struct{ start, size int }

// newPool takes as much of the budget as the device will give.
func newPool(device *gpu.Device, budgetBytes int64) (*pool, error) {
	// Shaders index a buffer with 32-bit byte offsets.
	pageBytes := min(budgetBytes, device.Info().MaxBufferBytes, 1<<32-4*unitWords)
	p := &pool{device: device, maxPages: int(min(budgetBytes/pageBytes, mostPages)), free: newAllocator()}
	for {
		p.pageWords = int(pageBytes/4) &^ (unitWords - 1)
		p.pageShift = bits.Len(uint(p.pageWords - 1))
		p.maxPages = max(min(p.maxPages, 1<<31>>p.pageShift), 1)
		err := p.grow()
		if err == nil {
			return p, nil
		}
		if pageBytes /= 2; !errors.Is(err, gpu.ErrOutOfMemory) || pageBytes < leastPageBytes {
			return nil, err
		}
		p.maxPages = 1
	}
}

func (p *pool) grow() error {
	page, err := p.device.NewBuffer(gpu.BufferDesc{Label: "voxel pool", Bytes: int64(p.pageWords) * 4})
	if err != nil {
		return err
	}
	// A page's first unit is left out, so that no free run joins two pages.
	p.free.give(len(p.pages)<<p.pageShift/unitWords+1, p.pageWords/unitWords-1)
	p.pages = append(p.pages, page)
	return nil
}

func (p *pool) take(words int) (block, bool) {
	units := (words + unitWords - 1) / unitWords
	start, ok := p.free.take(units)
	for !ok && len(p.pages) < p.maxPages {
		if p.grow() != nil {
			p.maxPages = len(p.pages) // the device is full: the stream lowers its detail
		}
		start, ok = p.free.take(units)
	}
	if !ok {
		return block{}, false
	}
	p.used += units
	return block{start * unitWords, units * unitWords}, true
}

func (p *pool) release(b block) {
	p.used -= b.size / unitWords
	p.released = append(p.released, b)
}

func (p *pool) endFrame() {
	for _, b := range p.released {
		p.free.give(b.start/unitWords, b.size/unitWords)
	}
	p.released = p.released[:0]
}

// locate returns the buffer that holds an address, and the byte offset in it.
func (p *pool) locate(address int) (*gpu.Buffer, int64) {
	return p.pages[address>>p.pageShift], int64(address&(1<<p.pageShift-1)) * 4
}

func (p *pool) usedBytes() int64   { return int64(p.used) * unitWords * 4 }
func (p *pool) budgetBytes() int64 { return int64(p.maxPages) * int64(p.pageWords) * 4 }
