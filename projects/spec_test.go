package projects

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"fmt"
	"maps"
	"path/filepath"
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
		r.text()
		of := r.bytes(1)[0]
		r.choice("type of value", of, 7)
		r.skip([]string{"8", "1", "t", "3", "888", "t", "t"}[of])
		r.refIf(of == 5 && r.flags("file", "carried")["carried"], 28)
	}
}

func (r *specReader) voxels() {
	r.modelVoxels = append(r.modelVoxels, r.refs[0])
	r.ref(30)
}

func (r *specReader) pose() {
	pose := r.flags("pose", "mirror X,mirror Y,mirror Z,turned,scaled")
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

// specOnly has the version of each kind that only one has.
var specOnly = func() map[int]int {
	only := map[int]int{11: 1, 15: 1, 17: 1}
	for kind := 19; kind <= 34; kind++ {
		only[kind] = 2
	}
	return only
}()

const specCamera = "t8888888"

// specRecords reads the fields of each kind. The raw ones have none.
var specRecords = map[int]func(*specReader){
	0: func(r *specReader) {
		r.skip("88iii8ii" + specCamera + "ii")
		r.has("thumbnail", r.uint() != 0)
		r.has("project", r.text() != "")
		r.skip("8i")
		r.has("base ids", r.uint() != 0)
		r.has("missing", r.uint() != 0)
		r.flags("head", "unchanged,untitled")
		for n := r.since(2, r.uint); n > 0; n-- {
			r.uint()
			r.flags("link", "within")
			r.text()
			r.has("link with a key", r.text() != "")
		}
		if r.version > 1 {
			r.flags("view", "orthographic")
		}
	},
	1: nil,
	2: nil,
	3: func(r *specReader) {
		if !r.has("change to untouched", len(r.refs) == 0) {
			r.patch()
		}
		r.skip("iip")
	},
	4: func(r *specReader) {
		if r.version == 1 || !r.has("part that is taken away", len(r.refs) == 0) {
			r.patch()
		}
		owner := r.uint()
		if r.uint(); r.partsOf[owner] == nil {
			r.partsOf[owner] = map[string]uint64{}
		}
		r.partsOf[owner][string(r.data)] = r.id
		r.skip("p")
	},
	5: func(r *specReader) {
		r.ref(6)
		if r.text(); r.version == 1 && r.has("note", r.more()) {
			r.text()
		}
		if r.version > 1 && r.has("step at a frame", r.more()) {
			r.uint()
		}
		if r.refIf(r.version > 1, 13); r.version > 1 && !r.has("no objects", len(r.refs) == 0) {
			r.objectsAt(r.refs[0], 0, 0)
			r.ref(21, 22)
		}
	},
	6: func(r *specReader) {
		r.ref(9)
		r.refIf(r.version > 1, 9)
		for r.version == 1 && len(r.refs) > 0 && r.kinds[r.refs[0]] == 7 {
			r.ref(7)
		}
		r.skip("pp8")
		r.refIf(r.version == 1 && r.more() && r.flags("stack", "lit")["lit"], 9)
	},
	7: func(r *specReader) {
		r.has("layers with one id", r.uint()>>32 != 0)
		r.text()
		if r.version > 1 {
			is := r.flags("layer", "hidden,generated,locked,solo,toggled,foreign,derived")
			r.refIf(is["generated"], 8)
			if r.has("layer that holds objects", r.text() != ""); is["foreign"] {
				r.text()
			}
			return
		}
		is := r.flags("layer", "hidden,generated,placed,tunnelled,locked,solo,toggled")
		r.refIf(is["generated"], 8)
		r.refIf(is["placed"], 9)
		r.refIf(is["tunnelled"], 9)
	},
	8: func(r *specReader) {
		r.has("script", r.text() == "script")
		r.skip("ii")
		r.each("t8")
		if r.each("ti"); !r.has("endless generator", !r.more()) {
			r.skip("ppi")
			r.choice("generator mode", r.bytes(1)[0], 3)
		}
		for r.more() {
			r.skip("tt")
			r.ref(16)
		}
	},
	9: func(r *specReader) {
		for r.has("several pages", len(r.refs) > 1); len(r.refs) > 0; {
			r.ref(7, 9, 10, 11, 15, 17, 24, 31, 32)
		}
	},
	10: func(r *specReader) {
		for r.more() {
			r.skip("t3")
			kind := r.bytes(1)[0]
			r.choice("material kind", kind%64, 7)
			if r.skip("1144444"); kind >= 128 {
				r.flags("traits", "blocky,grass,leaves,water,bleeds,resists")
			}
			if r.version > 1 && r.has("material's foreign text", kind&64 != 0) {
				r.text()
			}
		}
	},
	11: func(r *specReader) {
		for r.more() {
			is := r.flags("placement", "prefab,mirror X,mirror Y,mirror Z,clear inside")
			r.choice("placement mode", r.bytes(1)[0], 3)
			r.skip("p8888")
			r.refIf(is["prefab"], 12)
		}
	},
	12: func(r *specReader) {
		if r.skip("tt"); r.version > 1 {
			r.skip("ippi")
			r.voxels()
			r.refIf(r.has("later frames", len(r.refs) > 0), 9)
			if r.more() {
				r.flags("prefab", "edited")
			}
		}
	},
	13: func(r *specReader) {
		if r.version > 1 {
			r.ref(25)
			r.ref(27)
			r.ref(18)
			r.ref(34)
			r.ref(33)
			r.skip("iiii8i")
			return
		}
		r.refIf(len(r.refs) > 0, 18)
		r.look()
		for range r.uint() {
			r.text()
			r.look()
		}
		cameras := int(r.uint())
		if r.skip(strings.Repeat(specCamera, cameras)); r.more() {
			r.skip("p")
			r.flags("playtest", "spawn")
			r.skip("iiii")
		}
		if r.has("cameras' looks", r.more()) {
			r.skip(strings.Repeat("t", cameras))
		}
	},
	14: func(*specReader) {},
	15: func(r *specReader) {
		for r.more() {
			r.choice("profile", r.bytes(1)[0], 4)
			r.skip("8i")
			r.each("8888")
		}
	},
	16: func(r *specReader) { r.text() },
	17: func(r *specReader) {
		for r.more() {
			r.text()
			r.flags("light", "off")
			r.skip("88888834444")
		}
	},
	18: func(r *specReader) {
		for r.text(); r.has("own limit", r.more()); {
			r.skip("t8")
		}
	},
	19: func(*specReader) {},
	20: func(r *specReader) {
		r.patch()
		for r.skip("88"); r.more(); {
			r.skip("iit")
		}
	},
	21: func(r *specReader) {
		r.idOf[r.id] = binary.LittleEndian.Uint64(r.bytes(8))
		r.ref(23)
		r.text()
		r.has("parent", r.uint() != 0)
		r.skip("ii")
		is := r.flags("object", "hidden,locked,isolated,prefab,points,keys,model frame,foreign")
		r.pose()
		r.refIf(is["prefab"], 12)
		r.refIf(is["points"], 9)
		r.refIf(is["keys"], 9)
		r.skip(map[bool]string{true: "i"}[is["model frame"]])
		r.refIf(is["foreign"], 33)
	},
	22: func(r *specReader) {
		r.ways[r.id] = map[uint64]uint64{}
		for way, taken := uint64(0), r.bytes(1)[0]; way < 8; way++ {
			if taken>>way&1 != 0 {
				r.ways[r.id][way] = r.refs[0]
				r.has("fork in a fork", r.kinds[r.refs[0]] == 22)
				r.ref(21, 22)
			}
		}
	},
	23: func(r *specReader) {
		name := r.text()
		for kind := range strings.SplitSeq("group prefab array tunnel light fog camera spawn marker volume", " ") {
			r.has("object of kind "+kind, name == kind)
		}
		r.values()
	},
	24: func(r *specReader) {
		for r.more() {
			r.skip("888")
			if negated := r.bytes(8)[7] >= 128; r.has("a tied point", negated) {
				r.skip("8")
			}
		}
	},
	25: func(r *specReader) {
		for len(r.refs) > 0 {
			r.ref(26)
		}
	},
	26: (*specReader).values,
	27: func(r *specReader) {
		for r.has("named look", r.more()); r.more(); r.ref(25) {
			r.text()
		}
	},
	28: func(r *specReader) {
		for r.skip("88"); len(r.refs) > 0; {
			r.ref(29)
		}
	},
	29: nil,
	30: func(r *specReader) {
		if r.has("edited voxels", len(r.refs) > 0) {
			r.baseOf[r.id] = r.refs[0]
			r.ref(30)
		}
	},
	31: func(r *specReader) {
		for ; r.more(); r.voxels() {
			r.skip("ttippi")
		}
	},
	32: func(r *specReader) {
		for ; r.more(); r.pose() {
			r.uint()
		}
	},
	33: (*specReader).values,
	34: func(r *specReader) {
		for r.each("i"); r.has("row's name", r.more()); {
			r.text()
		}
	},
}

var specKept = map[int]func(*specReader){
	0: func(r *specReader) { r.skip("i8") },
	15: func(r *specReader) {
		r.has("coarse kept chunk", r.uint() > 0)
		r.skip("p88")
		r.data = nil
	},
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

func TestTheFixturesHoldAllOfTheFormat(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		r := newSpecReader(t)
		for _, extension := range []string{Extension, journalSuffix} {
			for _, path := range must(filepath.Glob("testdata/" + version + "*" + extension)) {
				r.read(path)
			}
		}
		all := len(r.met)
		if maps.DeleteFunc(r.met, func(_ string, met bool) bool { return met }); len(r.met) > 0 || all == 0 {
			t.Errorf("no fixture of %s has %q", version, slices.Sorted(maps.Keys(r.met)))
		}
	}
}

func TestWhatIsWrittenFollowsTheFormat(t *testing.T) {
	p, r := written(t, everything()), newSpecReader(t)
	session, s := p.open(t)
	r.read(p.path)
	r.read(p.journalled(t, session, everythingUnsaved(s)))
}
