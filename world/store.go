package world

import (
	"container/list"
	"slices"
	"sync"
	"sync/atomic"
)

// DefaultStoreBytes is the RAM a [Store] may use unless told otherwise.
const DefaultStoreBytes = 4 << 30

// StoreOptions configures a [Store]. The zero value works.
type StoreOptions struct {
	BudgetBytes int64  // RAM for chunks, kept ones included; zero is DefaultStoreBytes
	SpillDir    string // where kept chunks go when RAM is short; "" is the system's temporary folder
}

// A Store turns layers into finished chunks and remembers them within a budget.
// Whatever it has forgotten it makes again, so its answers are always exact.
// It is safe for concurrent use, with any number of worlds.
type Store struct {
	mu               sync.Mutex
	entries          map[ChunkKey]*list.Element
	edited, pristine lru
	budget           int64 // for finished chunks
	allowed          atomic.Int64
	kept             keptChunks

	generated, regenerated, restored, refused atomic.Int64
}

// An lru is entries in order of use, the last used first.
type lru struct {
	list.List
	bytes int64
}

// maxPristineBytes is all that chunks no edit has touched may hold. They take a
// fraction of a millisecond to make again, so a long flight need not fill the budget with them.
const maxPristineBytes = 192 << 20

func (s *Store) lruOf(e *entry) *lru {
	if _, edited := e.recipe.kinds(); edited {
		return &s.edited
	}
	return &s.pristine
}

// An entry is a finished chunk and how it was made. It never changes.
type entry struct {
	key    ChunkKey
	recipe recipe
	stages []stage // one for each input; nil if the chunk was restored
	chunk  *Chunk
	bytes  int64
}

// A stage is one layer's patch and the chunk so far.
type stage struct {
	patch  *Patch
	result *Chunk
}

// entryOverhead is the bytes of an entry, its slices, its list element and its map slot.
const entryOverhead = 320

// NewStore returns an empty store.
func NewStore(o StoreOptions) *Store {
	s := &Store{entries: map[ChunkKey]*list.Element{}, kept: keptChunks{chunks: map[ChunkKey]*kept{}, dir: o.SpillDir}}
	s.SetBudget(o.BudgetBytes)
	return s
}

// SetBudget changes the RAM the store may use; zero is [DefaultStoreBytes].
func (s *Store) SetBudget(bytes int64) {
	if bytes <= 0 {
		bytes = DefaultStoreBytes
	}
	s.allowed.Store(bytes)
	// Half is left for the garbage collector, which lets the heap reach twice
	// what is live. Of the rest, kept chunks get a quarter.
	live := bytes / 2
	s.kept.setBudget(live / 4)
	s.mu.Lock()
	s.budget = live - live/4
	s.mu.Unlock()
	s.evict()
}

// Budget returns the RAM that the store may use.
func (s *Store) Budget() int64 { return s.allowed.Load() }

// Close removes the spill file. The store still works, by making chunks again.
func (s *Store) Close() error { return s.kept.close() }

// Forget drops the finished chunks, though not the kept ones. Call it on leaving a world for good.
func (s *Store) Forget() {
	forgetSpecs()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, element := range s.entries {
		s.remove(element)
	}
}

// Chunk returns a finished chunk of w, making it if need be.
func (s *Store) Chunk(w *World, key ChunkKey) *Chunk {
	var room [4]input
	r := w.recipe(key, room[:0])
	if len(r) == 0 {
		return nil
	}
	old := s.lookup(key)
	if old != nil && slices.Equal(old.recipe, r) {
		return old.chunk
	}
	e := &entry{key: key, recipe: slices.Clone(r), bytes: entryOverhead}
	if !s.restore(e, old) {
		s.build(e, old)
	}
	s.remember(e)
	return e.chunk
}

func (s *Store) lookup(key ChunkKey) *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.entries[key]
	if element == nil {
		return nil
	}
	e := element.Value.(*entry)
	s.lruOf(e).MoveToFront(element)
	return e
}

// unmade stands for the patch of a layer that one above it covers, as when the sky is carved out of endless rock.
var unmade = new(Patch)

// build composes the layers, taking from old whatever has not changed.
func (s *Store) build(e, old *entry) {
	var earlier []stage
	if old != nil {
		earlier = old.stages
	}
	_, edited := e.recipe.kinds()
	e.stages = make([]stage, len(e.recipe))
	covered := false
	for i, in := range slices.Backward(e.recipe) {
		patch := unmade
		switch {
		case i < len(earlier) && earlier[i].patch != unmade && old.recipe[i] == in:
			patch = earlier[i].patch
		case covered:
		case in.generator != nil:
			patch = new(in.generator.Generate(e.key))
			s.generated.Add(1)
			if edited {
				s.regenerated.Add(1)
			}
		default:
			patch = in.node.patch()
		}
		e.stages[i].patch, covered = patch, covered || patch.covers()
	}
	var under, earlierUnder *Chunk
	for i := range e.stages {
		patch, then, thenOverlay := e.stages[i].patch, stage{}, overlay{}
		if i < len(earlier) {
			then = earlier[i]
			thenOverlay, earlierUnder = overlay{earlierUnder, *then.patch}, then.result
		}
		result := overlay{under, *patch}.result(thenOverlay, then.result)
		e.bytes += int64(patch.bytesBeyond(Patch{Solid: result}) + result.bytesBeyond(under))
		e.stages[i], under = stage{patch, result}, result
	}
	e.chunk = under
}

func (s *Store) remember(e *entry) {
	s.mu.Lock()
	if element := s.entries[e.key]; element != nil {
		s.remove(element)
	}
	on := s.lruOf(e)
	s.entries[e.key], on.bytes = on.PushFront(e), on.bytes+e.bytes
	s.mu.Unlock()
	s.evict()
}

func (s *Store) remove(element *list.Element) *entry {
	e := element.Value.(*entry)
	on := s.lruOf(e)
	on.Remove(element)
	on.bytes -= e.bytes
	delete(s.entries, e.key)
	return e
}

// surplus removes the entry that is most due to go, if the store holds too much.
func (s *Store) surplus() *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch over := s.edited.bytes+s.pristine.bytes > s.budget; {
	case len(s.entries) <= 1:
	case s.pristine.bytes > maxPristineBytes || over && (s.pristine.bytes > s.budget/4 || s.edited.Len() == 0):
		return s.remove(s.pristine.Back())
	case over:
		return s.remove(s.edited.Back())
	}
	return nil
}

// evict forgets the chunks used longest ago, and keeps the edited ones packed.
func (s *Store) evict() {
	for e := s.surplus(); e != nil; e = s.surplus() {
		if generated, edited := e.recipe.kinds(); generated && edited {
			s.keep(e.key, e.recipe.fingerprint(), func() *Chunk { return e.chunk })
		}
	}
}

// StoreStats is what a [Store] holds and has done.
type StoreStats struct {
	Chunks, KeptChunks             int
	Bytes, KeptBytes, SpilledBytes int64
	Generated                      int64 // calls to a generator
	GeneratedEdited                int64 // those of them that were for an edited chunk
	Restored                       int64 // chunks that came back from their kept form
	Refused                        int64 // kept chunks found damaged, and made again
}

// Stats returns the figures at this moment.
func (s *Store) Stats() StoreStats {
	stats := StoreStats{
		Generated: s.generated.Load(), GeneratedEdited: s.regenerated.Load(),
		Restored: s.restored.Load(), Refused: s.refused.Load(),
	}
	s.mu.Lock()
	stats.Chunks, stats.Bytes = len(s.entries), s.edited.bytes+s.pristine.bytes
	s.mu.Unlock()
	s.kept.mu.Lock()
	stats.KeptChunks, stats.KeptBytes, stats.SpilledBytes = len(s.kept.chunks), s.kept.bytes, s.kept.spilled
	s.kept.mu.Unlock()
	return stats
}
