package projects

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"karst/internal/parallel"
	"karst/projects/internal/disk"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/world"
)

const (
	// keptBatch is the chunks in one transaction: few enough that a save which
	// finds one under way waits some tens of milliseconds.
	keptBatch = 512
	// keptReserve is the free bytes that kept chunks leave for the user's own data.
	keptReserve = 64 << 20
	// coarseRetries is how many missing coarse chunks one save asks the store for again.
	coarseRetries = 256
)

type keySet map[world.ChunkKey]struct{}

// A keptIndex is the kept chunks of a file, and the work that brings them up to date.
type keptIndex struct {
	stored map[world.ChunkKey]record.StoredChunk // without their bytes
	tally  table.Tally
	lastID int64
	world  *world.World // apart from todo, stored is right for this one
	todo   keySet
	unheld keySet // coarse chunks worth keeping that the store did not have
	// fineOnly drops a coarse chunk that may have changed, since its fingerprint costs all the patches within it.
	fineOnly bool
}

func newKeptIndex() *keptIndex {
	return &keptIndex{stored: map[world.ChunkKey]record.StoredChunk{}, world: world.New(), todo: keySet{}, unheld: keySet{}}
}

// keptIndex returns nil for a table that has a chunk twice.
func (p *loaded) keptIndex() *keptIndex {
	k := newKeptIndex()
	k.follow(p.state.World())
	return p.fill(k)
}

// keptIndexFor is keptIndex that takes the file's kept chunks to be all that a world needs, and so costs nothing for those that it lacks.
func (p *loaded) keptIndexFor(w *world.World) *keptIndex {
	k := newKeptIndex()
	k.fineOnly, k.world, k.stored = true, w, make(map[world.ChunkKey]record.StoredChunk, len(p.kept))
	return p.fill(k)
}

func (p *loaded) fill(k *keptIndex) *keptIndex {
	for _, c := range p.kept {
		c.Packed = nil
		k.stored[c.Key], k.lastID = c, max(k.lastID, c.ID)
		k.tally.Add(c.Sum)
		delete(k.todo, c.Key)
	}
	for _, key := range p.stale {
		k.todo[key] = struct{}{}
	}
	if len(k.stored) != len(p.kept) || k.lastID > table.MaxID/2 {
		return nil
	}
	return k
}

// follow notes the chunks that may differ in w.
func (k *keptIndex) follow(w *world.World) {
	chunks, everywhere := w.ChangedSince(k.world)
	if everywhere {
		chunks, _ = w.ChangedSince(world.New())
		for key := range k.stored {
			k.todo[key] = struct{}{}
		}
	}
	for chunk := range chunks {
		for level := range world.MaxStreamLevel + 1 {
			k.todo[world.ChunkKey{Pos: chunk}.Ancestor(level)] = struct{}{}
		}
	}
	k.world = w
}

// A keptChange is what becomes of one key.
type keptChange struct {
	chunk   world.KeptChunk // to be stored, if it has bytes
	current bool            // what is stored stays
	unheld  bool
}

func (k *keptIndex) decide(key world.ChunkKey, store *world.Store) (c keptChange) {
	if k.fineOnly && key.Level > 0 {
		return c
	}
	f, worth := k.world.Fingerprint(key)
	switch old, stored := k.stored[key]; {
	case !worth:
	case stored && old.Fingerprint == f:
		c.current = true
	case key.Level > 0 && !store.Holds(k.world, key):
		c.unheld = true
	default:
		c.chunk, _ = store.Keep(k.world, key)
	}
	return c
}

// keep brings the file's kept chunks up to w, in transactions of their own. What
// ctx or an error leaves undone is done by the next call.
func (f *projectFile) keep(ctx context.Context, w *world.World, store *world.Store) error {
	if store == nil {
		return nil
	}
	k := f.kept
	k.follow(w)
	retries := 0
	for key := range k.unheld {
		if retries++; retries > coarseRetries {
			break
		}
		k.todo[key] = struct{}{}
	}
	keys := slices.SortedFunc(maps.Keys(k.todo), func(a, b world.ChunkKey) int {
		return cmp.Or(a.Level-b.Level, slices.Compare(a.Pos[:], b.Pos[:]))
	})
	for batch := range slices.Chunk(keys, keptBatch) {
		changes := parallel.Map(batch, func(key world.ChunkKey) keptChange {
			if ctx.Err() != nil {
				return keptChange{}
			}
			return k.decide(key, store)
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := f.storeKept(batch, changes); err != nil {
			return err
		}
	}
	k.todo = keySet{} // a map that was once large stays slow to walk
	return nil
}

func (f *projectFile) storeKept(keys []world.ChunkKey, changes []keptChange) error {
	k, tally := f.kept, f.kept.tally
	var gone []int64
	var rows []table.Row
	made := make([]record.StoredChunk, len(keys))
	for i, c := range changes {
		if old, stored := k.stored[keys[i]]; stored && !c.current {
			gone = append(gone, old.ID)
			tally.Remove(old.Sum)
		}
		if c.chunk.Packed != nil {
			k.lastID++
			row := record.KeptRow(k.lastID, c.chunk)
			c.chunk.Packed = nil
			rows, made[i] = append(rows, row), record.StoredChunk{KeptChunk: c.chunk, ID: row.ID, Sum: row.Sum}
			tally.Add(row.Sum)
		}
	}
	if free, known := disk.Free(filepath.Dir(resolve(f.path))); len(rows) > 0 && known && free < keptReserve {
		return ErrDiskFull
	}
	if len(gone)+len(rows) > 0 {
		if err := f.change(func(tx *table.Tx) error { return writeKept(tx, gone, append(rows, record.KeptTallyRow(tally))) }); err != nil {
			return err
		}
	}
	k.tally = tally
	for i, key := range keys {
		delete(k.todo, key)
		delete(k.unheld, key)
		if changes[i].unheld {
			k.unheld[key] = struct{}{}
		}
		if made[i].ID != 0 {
			k.stored[key] = made[i]
		} else if !changes[i].current {
			delete(k.stored, key)
		}
	}
	return nil
}

func writeKept(tx *table.Tx, gone []int64, rows []table.Row) error {
	for _, id := range gone {
		if err := tx.Delete(table.Kept, id); err != nil {
			return err
		}
	}
	for _, row := range rows {
		if err := tx.Put(table.Kept, row); err != nil {
			return err
		}
	}
	return nil
}
