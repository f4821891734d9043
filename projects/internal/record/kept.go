package record

import (
	"karst/projects/internal/table"
	"karst/world"
)

// KeptRow returns a kept chunk as it is stored. Ids start at 1.
func KeptRow(id int64, k world.KeptChunk) table.Row {
	var w writer
	w.count(k.Key.Level)
	w.pos(k.Key.Pos)
	w.bytes(k.Fingerprint[:]...)
	w.bytes(k.Packed...)
	return table.NewRow(id, kindKept, w.data())
}

// KeptTallyRow returns the row that counts the kept chunks.
func KeptTallyRow(t table.Tally) table.Row {
	var w writer
	w.tally(t)
	return table.NewRow(headID, kindHead, w.data())
}

// A StoredChunk is a kept chunk and its row.
type StoredChunk struct {
	world.KeptChunk
	ID  int64
	Sum uint64
}

// ReadKept returns the kept chunks that are whole, and the number that are not.
// That is at least 1 if anything in their table is wrong.
func ReadKept(tx *table.Tx) (chunks []StoredChunk, damaged int) {
	rows, whole := tx.Scan(table.Kept)
	counted := read(rows[headID])
	wanted := counted.tally()
	delete(rows, headID)
	var found table.Tally
	for _, row := range rows {
		if c, ok := parseKept(row); ok {
			chunks = append(chunks, c)
			found.Add(row.Sum)
		}
	}
	if !whole || !counted.finished() || found != wanted {
		damaged = int(max(wanted.Rows-found.Rows, 1))
	}
	return chunks, damaged
}

func parseKept(row table.Row) (StoredChunk, bool) {
	r := read(row)
	c := StoredChunk{ID: row.ID, Sum: row.Sum}
	c.Key = world.ChunkKey{Level: int(r.number(world.MaxStreamLevel)), Pos: r.pos()}
	copy(c.Fingerprint[:], r.bytes(len(c.Fingerprint)))
	c.Packed = r.body
	return c, !r.failed && row.Kind == kindKept && c.Key.InWorld()
}
