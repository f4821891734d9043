package record

import (
	"encoding/binary"
	"math"

	"karst/projects/internal/table"
	"karst/world"
)

// The kinds of row. Their numbers are stored; docs/format.md gives each one's fields.
const (
	kindHead table.Kind = iota
	kindPatch
	kindThumbnail
	kindChange
	kindPart
	kindStep
	kindStack
	kindLayer
	kindGenerator
	kindList
	kindMaterials
	kindPlacements // in version 1 only
	kindPrefab
	kindSettings
	kindGone    // in a journal: the project's row of this id no longer counts
	kindTunnels // in version 1 only
	kindFile
	kindLamps // in version 1 only
	kindBudget
	kindLink
	kindDifference
	kindObject
	kindFork
	kindValues
	kindPoints
	kindLook
	kindSection
	kindNamedLooks
	kindContents
	kindPiece
	kindVoxels
	kindFrames
	kindKeys
	kindForeign
	kindPalette
	kindClasses
	kindTrack
	kindValueKeys
	kindVariants
	kindVariant
	kindConflict
	kindHandover
	kindExtract

	kindKept = kindTunnels // kept chunks have a table of their own
)

// raw reports whether rows of a kind are plain bytes. They refer to nothing,
// are most of a file, and have no spare.
func raw(kind table.Kind) bool {
	return kind == kindPatch || kind == kindThumbnail || kind == kindPiece
}

// A writer builds a record: the records it refers to, in order, and its fields.
type writer struct {
	refs  []*record
	links []*record // follow the other references; see [Ledger.link]
	body  []byte
}

func (w *writer) ref(r *record)   { w.refs = append(w.refs, r) }
func (w *writer) number(n uint64) { w.body = binary.AppendUvarint(w.body, n) }
func (w *writer) signed(n int64)  { w.body = binary.AppendVarint(w.body, n) }
func (w *writer) count(n int)     { w.number(uint64(n)) }
func (w *writer) fixed(n uint64)  { w.body = binary.LittleEndian.AppendUint64(w.body, n) }
func (w *writer) bytes(b ...byte) { w.body = append(w.body, b...) }

func (w *writer) text(s string) {
	w.count(len(s))
	w.body = append(w.body, s...)
}

func (w *writer) flags(set ...bool) {
	var bits byte
	for i, on := range set {
		if on {
			bits |= 1 << i
		}
	}
	w.bytes(bits)
}

func (w *writer) doubles(values ...float64) {
	for _, v := range values {
		w.fixed(math.Float64bits(v))
	}
}

func (w *writer) singles(values ...float32) {
	for _, v := range values {
		w.body = binary.LittleEndian.AppendUint32(w.body, math.Float32bits(v))
	}
}

func (w *writer) pos(p world.Pos) {
	for _, c := range p {
		w.signed(int64(c))
	}
}

func (w *writer) tally(t table.Tally) {
	w.number(uint64(t.Rows))
	w.fixed(t.Sum)
}

func (w *writer) data() []byte {
	w.refs, w.links = append(w.refs, w.links...), nil
	data := binary.AppendUvarint(make([]byte, 0, 2+6*len(w.refs)+len(w.body)), uint64(len(w.refs)))
	for _, r := range w.refs {
		data = binary.AppendUvarint(data, uint64(r.ID))
	}
	return append(data, w.body...)
}

// A reader is the inverse of a writer. Once it has failed it reads zeros.
type reader struct {
	refs   []int64
	body   []byte
	failed bool
}

func read(row table.Row) *reader {
	r := &reader{body: row.Data}
	if !raw(row.Kind) {
		refs := make([]int64, r.count())
		for i := range refs {
			refs[i] = r.id()
		}
		r.refs = refs
	}
	return r
}

func (r *reader) fail() { *r = reader{failed: true} }

// finished reports whether all was read, and no more.
func (r *reader) finished() bool { return !r.failed && len(r.body) == 0 && len(r.refs) == 0 }

func (r *reader) ref() int64 {
	if len(r.refs) == 0 {
		r.fail()
		return 0
	}
	id := r.refs[0]
	r.refs = r.refs[1:]
	return id
}

func (r *reader) number(limit uint64) uint64 {
	n, size := binary.Uvarint(r.body)
	if size <= 0 || n > limit {
		r.fail()
		return 0
	}
	r.body = r.body[size:]
	return n
}

func (r *reader) id() int64 { return int64(r.number(table.MaxID - 1)) }

func (r *reader) signed() int64 {
	n := r.number(math.MaxUint64)
	return int64(n>>1) ^ -int64(n&1)
}

// count reads a number of things that each take at least a byte of what is left.
func (r *reader) count() int {
	n := int(r.number(math.MaxInt32))
	if n > len(r.body) {
		r.fail()
		return 0
	}
	return n
}

func (r *reader) bytes(n int) []byte {
	if n > len(r.body) {
		r.fail()
		return make([]byte, n)
	}
	b := r.body[:n]
	r.body = r.body[n:]
	return b
}

func (r *reader) byte() byte    { return r.bytes(1)[0] }
func (r *reader) text() string  { return string(r.bytes(r.count())) }
func (r *reader) fixed() uint64 { return binary.LittleEndian.Uint64(r.bytes(8)) }

func (r *reader) hash() [16]byte { return [16]byte(r.bytes(16)) }

func (r *reader) flags(into ...*bool) {
	bits := r.byte()
	for i, flag := range into {
		*flag = bits>>i&1 != 0
	}
}

func (r *reader) double() float64    { return math.Float64frombits(r.fixed()) }
func (r *reader) vector() [3]float64 { return [3]float64{r.double(), r.double(), r.double()} }
func (r *reader) single() float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(r.bytes(4)))
}

func (r *reader) pos() (p world.Pos) {
	for axis := range p {
		c := r.signed()
		if p[axis] = int32(c); int64(p[axis]) != c {
			r.fail()
		}
	}
	return p
}

func (r *reader) tally() table.Tally { return table.Tally{Rows: r.id(), Sum: r.fixed()} }
