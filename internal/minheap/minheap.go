// Package minheap is a priority queue of plain numbers, for searches that pack a cost above an index.
// container/heap would allocate for every push.
package minheap

import "cmp"

// A Heap gives its least item first. The zero value is empty, and a literal may hold one item.
type Heap[T cmp.Ordered] []T

// Push adds an item.
func (heap *Heap[T]) Push(item T) {
	h := append(*heap, item)
	for i := len(h) - 1; i > 0 && h[(i-1)/2] > item; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], item
	}
	*heap = h
}

// Pop removes and returns the least item. There must be one.
func (heap *Heap[T]) Pop() T {
	h := *heap
	least := h[0]
	h[0], h = h[len(h)-1], h[:len(h)-1]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*heap = h
	return least
}
