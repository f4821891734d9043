package projects

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
)

// A specReader reads rows as docs/format.md describes them, and shares no code with the package.
// It notes which of the format's kinds, optional fields and flags it has met.
type specReader struct {
	t       *testing.T
	met     map[string]bool // every feature that it looked for, and whether a row had it
	looks   []map[string]string
	patchOf map[uint64]uint64            // by the row that refers to it
	idOf    map[uint64]uint64            // by an object's row
	ways    map[uint64]map[uint64]uint64 // by a fork's row

	modelVoxels []uint64                     // the rows of voxels that models refer to
	baseOf      map[uint64]uint64            // by a row of voxels
	partsOf     map[uint64]map[string]uint64 // by a row of voxels, and a chunk

	version int
	kinds   map[uint64]int
	id      uint64
	refs    []uint64
	data    []byte
}

func (r *specReader) has(feature string, present bool) bool {
	r.met[feature] = r.met[feature] || present
	return present
}

func (r *specReader) bytes(n uint64) []byte {
	if n > uint64(len(r.data)) {
		r.t.Fatalf("row %d, of kind %d, ends early", r.id, r.kinds[r.id])
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *specReader) uint() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.bytes(1)[0]
		if n |= uint64(b&127) << shift; b < 128 {
			return n
		}
	}
}

func (r *specReader) text() string { return string(r.bytes(r.uint())) }
func (r *specReader) more() bool   { return len(r.data) > 0 }

// skip passes over fields: t is text, i a uint or an int, p a pos, and a digit so many bytes.
func (r *specReader) skip(fields string) {
	for _, field := range fields {
		switch field {
		case 't':
			r.text()
		case 'i':
			r.uint()
		case 'p':
			r.skip("iii")
		default:
			r.bytes(uint64(field - '0'))
		}
	}
}

func (r *specReader) each(fields string) {
	for range r.uint() {
		r.skip(fields)
	}
}

// flags returns those that are set, of a list between commas.
func (r *specReader) flags(of, names string) map[string]bool {
	bits, set := r.bytes(1)[0], map[string]bool{}
	for name := range strings.SplitSeq(names, ",") {
		set[name], bits = r.has(of+": "+name, bits&1 != 0), bits>>1
	}
	if bits != 0 {
		r.t.Errorf("a row of %s has flags beyond %s", of, names)
	}
	return set
}

func (r *specReader) choice(of string, value byte, count int) {
	for i := range count {
		r.has(fmt.Sprint(of, " ", i), int(value) == i)
	}
}

func (r *specReader) ref(kinds ...int) {
	if len(r.refs) == 0 || r.refs[0] >= r.id || !slices.Contains(kinds, r.kinds[r.refs[0]]) {
		r.t.Fatalf("row %d needs a reference to one of the kinds %v, and has %v", r.id, kinds, r.refs)
	}
	r.refs = r.refs[1:]
}

func (r *specReader) patch() {
	if len(r.refs) > 0 {
		r.patchOf[r.id] = r.refs[0]
	}
	r.ref(1, 20)
}

func (r *specReader) refIf(present bool, kind int) {
	if present {
		r.ref(kind)
	}
}

// since reads a count that files have from a version on.
func (r *specReader) since(version int, count func() uint64) uint64 {
	if r.version < version {
		return 0
	}
	return count()
}

func (r *specReader) look() {
	settings := map[string]string{}
	for range r.uint() {
		key := r.text()
		settings[key] = r.text()
	}
	r.looks = append(r.looks, settings)
}

func (r *specReader) values() {
	for r.more() {
		r.value()
	}
}

func (r *specReader) value() {
	r.text()
	of := r.bytes(1)[0]
	r.choice("type of value", of, 8)
	r.skip([]string{"8", "1", "t", "3", "888", "t", "t", "t"}[of])
	r.refIf(of == 5 && r.flags("file", "carried")["carried"], 28)
}

func (r *specReader) voxels() {
	r.modelVoxels = append(r.modelVoxels, r.refs[0])
	r.ref(30)
}

func (r *specReader) pose() {
	pose := r.flags("pose", "mirror X,mirror Y,mirror Z,turned,scaled,smooth,hold")
	r.skip("888" + map[bool]string{true: "888"}[pose["turned"]] + map[bool]string{true: "8"}[pose["scaled"]])
}

// objectsAt requires each object of a branch to be where its id leads.
func (r *specReader) objectsAt(row uint64, depth int, bits uint64) {
	if r.kinds[row] == 21 && r.idOf[row]&(1<<(3*depth)-1) != bits {
		r.t.Errorf("the object of row %d is in the wrong branch", row)
	}
	for way, below := range r.ways[row] {
		r.objectsAt(below, depth+1, bits|way<<(3*depth))
	}
}

func newSpecReader(t *testing.T) *specReader {
	return &specReader{t: t, met: map[string]bool{}, patchOf: map[uint64]uint64{}, idOf: map[uint64]uint64{}, ways: map[uint64]map[uint64]uint64{},
		baseOf: map[uint64]uint64{}, partsOf: map[uint64]map[string]uint64{}}
}

// read requires every row of a file to pass its checksum, and to end where its fields do.
func (r *specReader) read(path string) {
	db := must(sql.Open("sqlite3", "file:"+path+"?mode=ro"))
	defer db.Close()
	if tables := ask[string](path, "SELECT group_concat(name) FROM sqlite_schema"); tables != "records,spares,kept" {
		r.t.Errorf("%s has the tables %s", path, tables)
	}
	r.version = ask[int](path, "PRAGMA user_version")
	clear(r.ways) // another file means other rows by the same ids
	r.table(db, "records", specRecords)
	r.table(db, "kept", specKept)
}

func (r *specReader) table(db *sql.DB, name string, spec map[int]func(*specReader)) {
	rows := must(db.Query("SELECT id, kind, sum, data FROM " + name + " ORDER BY id"))
	defer rows.Close()
	for r.kinds = map[uint64]int{}; rows.Next(); {
		var kind int
		var sum int64
		ok(r.t, rows.Scan(&r.id, &kind, &sum, &r.data))
		fields, known := spec[kind]
		if r.kinds[r.id] = kind; !known || uint64(sum) != xxh3.HashSeed(r.data, r.id*16+uint64(kind)) {
			r.t.Fatalf("row %d of %s, of kind %d, is unknown or fails its checksum", r.id, name, kind)
		}
		for other := range spec {
			if name == "kept" || cmp.Or(specOnly[other], r.version) == r.version {
				r.has(fmt.Sprint(name, " of kind ", other), other == kind)
			}
		}
		if fields == nil {
			continue
		}
		for range r.uint() {
			r.refs = append(r.refs, r.uint())
		}
		for len(r.refs) > 0 && r.kinds[r.refs[len(r.refs)-1]] == 19 {
			r.refs = r.refs[:len(r.refs)-1]
		}
		if fields(r); r.more() || len(r.refs) > 0 {
			r.t.Fatalf("row %d of %s, of kind %d, has %d bytes and %d references to spare", r.id, name, kind, len(r.data), len(r.refs))
		}
	}
	ok(r.t, rows.Err())
}
