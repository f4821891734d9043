package minheap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestItAgreesWithASortedList(t *testing.T) {
	var heap Heap[int]
	var list []int
	r := rand.New(rand.NewPCG(1, 2))
	for step := 0; step < 2000 || len(list) > 0; step++ {
		if len(list) == 0 || step < 2000 && r.IntN(3) > 0 {
			item := r.IntN(300)
			heap.Push(item)
			at, _ := slices.BinarySearch(list, item)
			list = slices.Insert(list, at, item)
			continue
		}
		if got := heap.Pop(); got != list[0] || len(heap) != len(list)-1 {
			t.Fatalf("step %d gave %d and left %d items, not %d and %d", step, got, len(heap), list[0], len(list)-1)
		}
		list = list[1:]
	}
}
