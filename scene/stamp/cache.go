package stamp

import (
	"container/list"
	"sync"

	"karst/internal/memo"
)

// A cache keeps the values used last, within a budget of bytes. The newest is
// kept whatever it weighs: it is the one being dragged.
type cache[K comparable, V any] struct {
	budget int

	mu      sync.Mutex
	bytes   int
	entries map[K]*list.Element
	recent  list.List // of cached[K, V], the last used first
}

type cached[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

// newCache makes one that lasts as long as the program, and is emptied when a world is closed.
func newCache[K comparable, V any](budget int) *cache[K, V] {
	c := &cache[K, V]{budget: budget}
	memo.OnForget(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.bytes, c.entries = 0, nil
		c.recent.Init()
	})
	return c
}

func (c *cache[K, V]) get(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.entries[key]
	if element == nil {
		return value, false
	}
	c.recent.MoveToFront(element)
	return element.Value.(cached[K, V]).value, true
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	const overhead = 512 // bytes of a key, its slot, its list element and the value's own fields
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[K]*list.Element{}
	}
	if c.entries[key] != nil {
		return
	}
	c.entries[key] = c.recent.PushFront(cached[K, V]{key, value, bytes + overhead})
	for c.bytes += bytes + overhead; c.bytes > c.budget && c.recent.Len() > 1; {
		oldest := c.recent.Remove(c.recent.Back()).(cached[K, V])
		delete(c.entries, oldest.key)
		c.bytes -= oldest.bytes
	}
}
