package record

import (
	"cmp"
	"encoding/binary"
	"slices"

	"karst/projects/internal/table"
	"karst/world"
)

// A Sheet is all the records of a whole project of the present format.
type Sheet struct {
	Head Head
	Kept []StoredChunk // without their voxels, and only if it was read first
	rows []table.Row   // by rising id, without the head
}

// Limits of what a sheet sets aside: bytes for the data of rows, and rows before it has seen them.
const (
	sheetBlock   = 1 << 20
	mostExpected = 1 << 20
)

// ReadSheet returns nil for a file that is of an earlier format, or that has anything wrong with it.
// It shares the rows that it has in common with one that was read first, which may be nil.
func ReadSheet(tx *table.Tx, first *Sheet) *Sheet {
	s, hasHead := new(Sheet), false
	var records, spared, spares, kept table.Tally
	var keptSum uint64
	var block []byte
	others := cmp.Or(first, s).rows
	whole := tx.Whole(func(name table.Name, row table.Row) {
		if name == table.Records && !raw(row.Kind) {
			spared.Add(row.Sum)
		}
		switch {
		case name == table.Spares:
			spares.Add(row.Sum)
		case name == table.Kept && row.ID == headID:
			keptSum = row.Sum
		case name == table.Kept:
			if kept.Add(row.Sum); first == nil {
				c, ok := parseKept(row)
				c.Packed, hasHead = nil, hasHead && ok
				s.Kept = append(s.Kept, c)
			}
		case row.ID == headID:
			s.Head, hasHead = parseHead(row)
			s.rows = make([]table.Row, 0, min(s.Head.Tally.Rows, mostExpected))
		default:
			for records.Add(row.Sum); len(others) > 0 && others[0].ID < row.ID; {
				others = others[1:]
			}
			if len(others) > 0 && others[0].Sum == row.Sum {
				row.Data = others[0].Data
			} else {
				if len(row.Data) > cap(block)-len(block) {
					block = make([]byte, 0, max(len(row.Data), min(2*cap(block)+4096, sheetBlock)))
				}
				block = append(block, row.Data...)
				row.Data = slices.Clip(block[len(block)-len(row.Data):])
			}
			s.rows = append(s.rows, row)
		}
	})
	if !whole || !hasHead || s.Head.Version != table.Version || records != s.Head.Tally || spares != spared || keptSum != KeptTallyRow(kept).Sum ||
		len(s.rows) == 0 || s.rows[len(s.rows)-1].ID >= s.Head.NextID {
		return nil
	}
	return s
}

func (s *Sheet) row(id int64) (table.Row, bool) {
	i, found := slices.BinarySearchFunc(s.rows, id, func(row table.Row, id int64) int { return cmp.Compare(row.ID, id) })
	if !found {
		return table.Row{}, false
	}
	return s.rows[i], true
}

// Appendable reports whether a step can be added to the file with no record ended, as it has none that is undone.
func (s *Sheet) Appendable() bool {
	for _, row := range slices.Backward(s.rows) {
		if row.Kind == kindStep {
			return row.ID == s.Head.step && s.Head.NextID <= table.MaxID/2
		}
	}
	return false
}

// Common returns the file as it was at the last step that another has done too, or nil if they have none in common.
func (s *Sheet) Common(other *Sheet) *Sheet {
	for _, row := range slices.Backward(s.rows) {
		if row.Kind != kindStep || row.ID > min(s.Head.step, other.Head.step) || s.Head.Lineage != other.Head.Lineage {
			continue
		}
		if same, found := other.row(row.ID); found && same.Sum == row.Sum {
			common := *s
			common.Head.step = row.ID
			return &common
		}
	}
	return nil
}

// parseChange is the quick way to read one, of the many that a file has. It leaves the chunk unchecked.
func parseChange(row *table.Row) (c storedChange, ok bool) {
	var numbers [7]uint64 // the count of references, the patch, the step, the track and the chunk
	data := row.Data
	for i := range numbers {
		if i == 1 && numbers[0] == 0 {
			continue
		}
		n, size := binary.Uvarint(data)
		if size <= 0 {
			return c, false
		}
		numbers[i], data = n, data[size:]
	}
	c = storedChange{id: row.ID, patch: int64(numbers[1]), owner: int64(numbers[2]), place: place{track: numbers[3]}}
	for axis, n := range numbers[4:] {
		c.chunk[axis] = int32(n>>1) ^ -int32(n&1)
	}
	return c, len(data) == 0 && numbers[0] <= 1 && max(numbers[1], numbers[2]) < table.MaxID && max(numbers[4], numbers[5], numbers[6]) < 2*world.Limit/world.ChunkSize
}

// A changeIndex finds the changes of each place among a sheet's rows.
type changeIndex struct {
	*Sheet
	newest map[place]int32 // one more than the row's index
	before []int32         // the same for the one before each row's; 0 is none
}

// index returns nil if a change makes no sense.
func (s *Sheet) index() *changeIndex {
	x := &changeIndex{s, make(map[place]int32, len(s.rows)/8), make([]int32, len(s.rows))}
	for i := range s.rows {
		if s.rows[i].Kind == kindChange {
			c, ok := parseChange(&s.rows[i])
			if !ok {
				return nil
			}
			x.before[i], x.newest[c.place] = x.newest[c.place], int32(i+1)
		}
	}
	return x
}

// last returns the change of a place that stands at the tip of a sheet, of those that both have and one more, which may be the zero one.
func (x *changeIndex) last(at place, tip *Sheet, best storedChange) storedChange {
	for i := x.newest[at]; i > 0 && x.rows[i-1].ID > best.owner; i = x.before[i-1] { // a change comes after its step
		c, _ := parseChange(&x.rows[i-1])
		if !c.supersedes(best, tip) {
			continue
		} else if tip != x.Sheet {
			if _, has := tip.row(c.id); !has {
				continue
			}
		}
		best = c
	}
	return best
}

func (c storedChange) supersedes(other storedChange, tip *Sheet) bool {
	return c.owner <= tip.Head.step && (c.owner > other.owner || c.owner == other.owner && c.id > other.id)
}
