package mirror

import "math/bits"

// An allocator hands out runs of units, and joins free runs that touch.
type allocator struct {
	bins    [33][]*run // by the bit length of the size
	byStart map[int]*run
	byEnd   map[int]*run
}

type run struct {
	start, size int
	index       int // in its bin
}

func newAllocator() allocator { return allocator{byStart: map[int]*run{}, byEnd: map[int]*run{}} }

func binOf(size int) int { return bits.Len(uint(size)) }

// binProbes is how many runs of a request's own bin are tried before a larger one is split.
const binProbes = 8

func (a *allocator) take(size int) (start int, ok bool) {
	for _, bin := range a.bins[binOf(size):] {
		for _, r := range bin[max(len(bin)-binProbes, 0):] {
			if r.size >= size {
				a.unlink(r)
				if r.size > size {
					a.link(&run{start: r.start + size, size: r.size - size})
				}
				return r.start, true
			}
		}
	}
	return 0, false
}

func (a *allocator) give(start, size int) {
	if before := a.byEnd[start]; before != nil {
		a.unlink(before)
		start, size = before.start, size+before.size
	}
	if after := a.byStart[start+size]; after != nil {
		a.unlink(after)
		size += after.size
	}
	a.link(&run{start: start, size: size})
}

func (a *allocator) link(r *run) {
	bin := &a.bins[binOf(r.size)]
	r.index, *bin = len(*bin), append(*bin, r)
	a.byStart[r.start], a.byEnd[r.start+r.size] = r, r
}

func (a *allocator) unlink(r *run) {
	bin := &a.bins[binOf(r.size)]
	last := (*bin)[len(*bin)-1]
	(*bin)[r.index], last.index = last, r.index
	*bin = (*bin)[:len(*bin)-1]
	delete(a.byStart, r.start)
	delete(a.byEnd, r.start+r.size)
}
