package record

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/projects/internal/table"
)

// Contents is the records of a file that could be read.
type Contents struct {
	Head Head
	// Flawed is whether anything in the file was wrong, even if a spare made up for it.
	Flawed bool
	rows   map[int64]table.Row
}

// ReadHead reads only the head of a file.
func ReadHead(tx *table.Tx) (Head, error) {
	for _, name := range []table.Name{table.Records, table.Spares} {
		if row, found := tx.Get(name, headID); found {
			if head, ok := parseHead(row); ok {
				return head, nil
			}
		}
	}
	return Head{}, fmt.Errorf("%w: both copies of its table of contents are lost", table.ErrDamaged)
}

// ReadThumbnail reads only the picture of a file: nil if it has none.
func ReadThumbnail(tx *table.Tx) ([]byte, error) {
	head, err := ReadHead(tx)
	if err != nil || head.thumbnail == 0 {
		return nil, err
	}
	row, found := tx.Get(table.Records, head.thumbnail)
	if !found || row.Kind != kindThumbnail {
		return nil, fmt.Errorf("%w: its thumbnail is lost", table.ErrDamaged)
	}
	return row.Data, nil
}

// ReadContents reads every record, from its spare where the original is damaged.
// Spares that are not needed are read only if verifySpares is set.
func ReadContents(tx *table.Tx, verifySpares bool) (*Contents, error) {
	head, err := ReadHead(tx)
	if err != nil {
		return nil, err
	}
	rows, whole := tx.Scan(table.Records)
	c := &Contents{Head: head, rows: rows}
	defer delete(rows, headID)
	if _, hasHead := rows[headID]; whole && hasHead && !verifySpares && c.Complete() {
		return c, nil
	}
	spares, sparesWhole := tx.Scan(table.Spares)
	c.Flawed = !whole || !sparesWhole
	for id, row := range rows {
		c.Flawed = c.Flawed || !raw(row.Kind) && spares[id].Sum != row.Sum
	}
	for id, spare := range spares {
		if row, found := rows[id]; !found {
			rows[id], c.Flawed = spare, true
		} else if row.Sum != spare.Sum {
			c.Flawed = true
		}
	}
	if !whole {
		c.seekMissing(tx)
	}
	return c, nil
}

// seekMissing asks for rows by id, which reaches those between two broken pages.
func (c *Contents) seekMissing(tx *table.Tx) {
	wanted := []int64{c.Head.thumbnail}
	for _, row := range c.rows {
		wanted = append(wanted, read(row).refs...)
	}
	for _, id := range wanted {
		if _, have := c.rows[id]; !have {
			if row, found := tx.Get(table.Records, id); found {
				c.rows[id] = row
			}
		}
	}
}

// Complete reports whether the records are exactly those that the head counted.
func (c *Contents) Complete() bool {
	var tally table.Tally
	for id, row := range c.rows {
		if id != headID {
			tally.Add(row.Sum)
		}
	}
	return tally == c.Head.Tally
}

// Over returns the document that a journal and its project, which may be nil, make together.
func (c *Contents) Over(project *Contents) *Contents {
	rows := map[int64]table.Row{}
	if project != nil && project.Head.Lineage == c.Head.Lineage {
		for id, row := range project.rows {
			if id < c.Head.BaseIDs {
				rows[id] = row
			}
		}
	}
	maps.Copy(rows, c.rows)
	maps.DeleteFunc(rows, func(_ int64, row table.Row) bool { return row.Kind == kindGone })
	return &Contents{Head: c.Head, Flawed: c.Flawed, rows: rows}
}

// A Delta is rows to write, by id. A row with no data is to be deleted.
type Delta map[int64]table.Row

// Deletes reports whether the delta deletes any row.
func (d Delta) Deletes() bool {
	for _, row := range d {
		if row.Data == nil {
			return true
		}
	}
	return false
}

// Apply writes the delta and then the head. It calls progress, if there is one,
// with the share done.
func (d Delta) Apply(ctx context.Context, tx *table.Tx, head Head, progress func(float64)) error {
	ids := slices.SortedFunc(maps.Keys(d), cmp.Compare[int64])
	for i, id := range ids {
		if i%256 == 0 && progress != nil {
			progress(float64(i) / float64(len(ids)))
		}
		if err := cmp.Or(ctx.Err(), write(tx, id, d[id])); err != nil {
			return err
		}
	}
	return write(tx, headID, head.Row())
}

func write(tx *table.Tx, id int64, row table.Row) error {
	if row.Data == nil {
		if err := tx.Delete(table.Records, id); err != nil {
			return err
		}
		return tx.Delete(table.Spares, id)
	}
	if err := tx.Put(table.Records, row); err != nil || raw(row.Kind) {
		return err
	}
	return tx.Put(table.Spares, row)
}
