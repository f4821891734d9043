// Package memo remembers what generators have worked out, in tables that all generators of a kind
// share. A history holds a generator for every reseeding, and a forest's own table would be 180 MB.
//
// A table is large enough for a whole view, because rays come back to a column many times. Closing a world empties them all.
package memo

import "sync/atomic"

// An Owner tells one generator's entries from another's.
type Owner uint64

var owners atomic.Uint64

// NewOwner returns one that has no entries.
func NewOwner() Owner { return Owner(owners.Add(1)) }

// A Table has a fixed number of slots, and a new entry pushes out the one in its slot. It is safe for concurrent use.
type Table[K comparable, V any] []atomic.Pointer[entry[K, V]]

type entry[K comparable, V any] struct {
	owner Owner
	key   K
	value *V
}

var emptiers []func()

// OnForget has Forget empty a cache of another kind too. Only a package's initialisation may call it.
func OnForget(empty func()) { emptiers = append(emptiers, empty) }

// NewTable makes a table that lasts as long as the program. It is for package-level variables.
func NewTable[K comparable, V any](slots int) Table[K, V] {
	t := make(Table[K, V], slots)
	OnForget(func() {
		for i := range t {
			t[i].Store(nil)
		}
	})
	return t
}

// Forget empties every table, to give their memory back when a world is closed.
func Forget() {
	for _, empty := range emptiers {
		empty()
	}
}

// fullTableBytes is about what the largest table holds when it is full.
const fullTableBytes = 180 << 20

// budget is zero for none. spent counts each entry since the tables were emptied as its share of a full table.
var budget, spent atomic.Int64

// SetBudget has the tables emptied whenever they may hold more than so many bytes. It is held to at least
// an eighth of a table, below which one chunk's neighbours would all be worked out again.
func SetBudget(bytes int64) {
	if bytes >= fullTableBytes {
		budget.Store(0)
		return
	}
	budget.Store(max(bytes, fullTableBytes/8))
}

// slot keeps the places of two owners apart, so that two layers at work on one spot do not push each other out.
func (t Table[K, V]) slot(owner Owner, place int) *atomic.Pointer[entry[K, V]] {
	const stride = 0x289 // half a row and some rows, where rows have 16 or 32 places
	return &t[(uint64(place)+uint64(owner)*stride)%uint64(len(t))]
}

// Find returns what was kept for a key, or nil. A key must always come with the same place.
func (t Table[K, V]) Find(owner Owner, place int, key K) *V {
	if e := t.slot(owner, place).Load(); e != nil && e.owner == owner && e.key == key {
		return e.value
	}
	return nil
}

// Keep remembers a value, and returns it. Racing workers may each keep one, so they must be equal.
func (t Table[K, V]) Keep(owner Owner, place int, key K, value *V) *V {
	if most := budget.Load(); most > 0 && spent.Add(fullTableBytes/int64(len(t))) > most {
		spent.Store(0)
		Forget()
	}
	t.slot(owner, place).Store(&entry[K, V]{owner, key, value})
	return value
}
