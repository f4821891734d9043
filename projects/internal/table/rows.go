package table

import (
	"database/sql"
	"slices"

	"github.com/zeebo/xxh3"
)

// A Name is one of the tables.
type Name string

// The tables. They all have the same columns.
const (
	Records Name = "records"
	Spares  Name = "spares"
	Kept    Name = "kept"
)

var names = []Name{Records, Spares, Kept}

func (n Name) schema() string {
	return "CREATE TABLE " + string(n) + "(id INTEGER PRIMARY KEY, kind INTEGER, sum INTEGER, data BLOB) STRICT"
}

// A Kind says what a row's data is. It is below kinds.
type Kind uint8

const kinds = 64

// MaxID is above every id, so that an id and a kind fit in a checksum's seed.
const MaxID = 1 << 59

// A Row is a blob under a checksum that also covers its id and kind.
type Row struct {
	ID   int64
	Kind Kind
	Sum  uint64
	Data []byte
}

// NewRow returns a row with its checksum.
func NewRow(id int64, kind Kind, data []byte) Row {
	return Row{id, kind, xxh3.HashSeed(data, uint64(id)<<4+uint64(kind)), data}
}

// A Tally identifies a set of rows, so that one gone missing is noticed.
type Tally struct {
	Rows int64
	Sum  uint64
}

// Add counts a row with the given checksum in.
func (t *Tally) Add(sum uint64) { t.Rows, t.Sum = t.Rows+1, t.Sum+sum }

// Remove counts a row with the given checksum out.
func (t *Tally) Remove(sum uint64) { t.Rows, t.Sum = t.Rows-1, t.Sum-sum }

// A Tx is a transaction on one file.
type Tx struct {
	tx         *sql.Tx
	path       string
	roots      map[Name]int64       // the first page of each table
	statements map[string]*sql.Stmt // those that write
	tables     []Name               // those that are there, and are plain tables
	odd        bool                 // the header or the schema is not as it was written
}

func (t *Tx) readSchema() error {
	rows, err := t.tx.Query("SELECT type, name, tbl_name, coalesce(sql, ''), rootpage FROM sqlite_schema")
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var kind, text string
		var name, owner Name
		var root int64
		if err := rows.Scan(&kind, &name, &owner, &text, &root); err != nil {
			return err
		}
		known := slices.Contains(names, name) && kind == "table" && root > 0
		if known {
			t.tables, t.roots[name] = append(t.tables, name), root
		}
		t.odd = t.odd || !known || owner != name || text != name.schema()
	}
	t.odd = t.odd || len(t.tables) != len(names)
	return rows.Err()
}

// Sound reports whether SQLite's own structure is whole. It reads the entire file.
func (t *Tx) Sound() bool {
	var verdict string
	return !t.odd && t.tx.QueryRow("PRAGMA integrity_check(1)").Scan(&verdict) == nil && verdict == "ok"
}

// Scan returns the rows of a table that pass their checksum, and whether all did.
// Where a page is broken it reads up to it from both ends.
func (t *Tx) Scan(name Name) (found map[int64]Row, whole bool) {
	found = map[int64]Row{}
	keep := func(r Row) { found[r.ID] = r }
	refused, finished := t.query(name, "ORDER BY rowid", keep)
	if !finished {
		t.query(name, "ORDER BY rowid DESC", keep)
	}
	return found, finished && refused == 0
}

// Get returns one row, if it is there and passes its checksum.
func (t *Tx) Get(name Name, id int64) (row Row, ok bool) {
	t.query(name, "WHERE rowid = ?", func(r Row) { row, ok = r, r.ID == id }, id)
	return row, ok
}

func (t *Tx) query(name Name, clause string, keep func(Row), args ...any) (refused int, finished bool) {
	if !slices.Contains(t.tables, name) {
		return 0, false
	}
	rows, err := t.tx.Query("SELECT * FROM "+string(name)+" "+clause, args...)
	if err != nil {
		return 0, false
	}
	defer func() { _ = rows.Close() }()
	// Damage can give a column any type, so none is taken for granted.
	var columns [4]column
	for rows.Next() {
		if rows.Scan(&columns[0], &columns[1], &columns[2], &columns[3]) != nil {
			return refused, false
		}
		id, kind := columns[0].number, columns[1].number
		row := NewRow(id, Kind(kind), columns[3].bytes)
		if id < 0 || id >= MaxID || kind < 0 || kind >= kinds || row.Sum != uint64(columns[2].number) {
			refused++
			continue
		}
		keep(row)
	}
	return refused, rows.Err() == nil
}

type column struct {
	number int64
	bytes  []byte
}

// Scan keeps the driver's slice, which go-sqlite3 allocates afresh for each value.
func (c *column) Scan(value any) error {
	*c = column{number: -1}
	switch v := value.(type) {
	case int64:
		c.number = v
	case []byte:
		c.bytes = v
	}
	return nil
}

// Put adds a row, or replaces the one with its id.
func (t *Tx) Put(name Name, r Row) error {
	return t.write("INSERT OR REPLACE INTO "+string(name)+" VALUES(?, ?, ?, ?)", r.ID, int64(r.Kind), int64(r.Sum), r.Data)
}

// Delete removes a row if it is there.
func (t *Tx) Delete(name Name, id int64) error {
	return t.write("DELETE FROM "+string(name)+" WHERE id = ?", id)
}

func (t *Tx) write(text string, args ...any) (err error) {
	statement := t.statements[text]
	if statement == nil {
		if statement, err = t.tx.Prepare(text); err != nil {
			return err
		}
		t.statements[text] = statement
	}
	_, err = statement.Exec(args...)
	return err
}
