package table

import (
	"encoding/binary"
	"os"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"

	"karst/projects/internal/lock"
)

// mostWholeBytes is the largest file that [Tx.Whole] reads. SQLite leaves out a page at that offset.
const mostWholeBytes = 1 << 30

// Whole visits the rows of each table in turn, by rising id. A row's data lasts only as long as the visit. It reports whether each passed
// its checksum, and every page is just as SQLite would have it. If not, [Tx.Scan] and [Tx.Sound] tell what is wrong, if anything is.
//
// It reads the pages itself, since a query costs more for each row than all the rest of comparing two projects does.
func (t *Tx) Whole(visit func(Name, Row)) (whole bool) {
	file, err := os.Open(t.path)
	if err != nil {
		return false
	}
	defer lock.Close(file)
	info, err := file.Stat()
	if err != nil || t.odd || info.Size() > mostWholeBytes || info.Size() < pageBytes {
		return false
	}
	data, err := mmap.MapRegion(file, int(info.Size()), mmap.RDONLY, 0, 0)
	if err != nil {
		return false
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		_ = data.Unmap() // nothing was written
		// The file may be cut short by a program that takes no lock, or lie on a disk that fails.
		switch fault := recover().(type) {
		case nil, interface{ Addr() uintptr }:
		default:
			panic(fault)
		}
	}()
	count, free, lastRoot := int(binary.BigEndian.Uint32(data[28:])), binary.BigEndian.Uint32(data[36:]), binary.BigEndian.Uint32(data[52:])
	if binary.BigEndian.Uint16(data[16:]) != pageBytes || count*pageBytes != len(data) || free != 0 || int(lastRoot) != 2+len(names) {
		return false
	}
	p := pages{data: data, visit: visit}
	for _, p.name = range names {
		p.lastID = -1
		p.tree(int(t.roots[p.name]), rootPage, 0, 0)
	}
	maps := (count + mapSpan - 2) / mapSpan
	return !p.failed && 1+maps+p.visited == count
}

// With auto-vacuum, page 2 and every mapSpan-th after it say what each of the pages that follow is, and which page leads to it.
const (
	mapEntryBytes = 5
	mapSpan       = pageBytes/mapEntryBytes + 1

	rootPage      = 1
	firstOverflow = 3
	laterOverflow = 4
	branchPage    = 5
)

// The first byte of a page of a table, and the most levels that one has.
const (
	interiorType = 5
	leafType     = 13
	maxDepth     = 20
)

type pages struct {
	data    []byte
	visit   func(Name, Row)
	name    Name   // of the table in hand
	lastID  int64  // that of its last row so far, or the key that the next must exceed
	joined  []byte // a row that takes several pages
	visited int
	failed  bool
}

// page returns nil, and fails, unless the map has the page as its caller came to it.
func (p *pages) page(n int, sort byte, parent int) []byte {
	first := (n-2)/mapSpan*mapSpan + 2
	if p.visited++; !p.failed && n > first && n > 2 && max(n, p.visited) <= len(p.data)/pageBytes {
		entry := p.data[(first-1)*pageBytes+(n-first-1)*mapEntryBytes:]
		if entry[0] == sort && int(binary.BigEndian.Uint32(entry[1:])) == parent {
			return p.data[(n-1)*pageBytes : n*pageBytes : n*pageBytes]
		}
	}
	p.failed = true
	return nil
}

// varint reads one of SQLite's, and returns what follows it.
func (p *pages) varint(b []byte) (n uint64, rest []byte) {
	if len(b) > 0 && b[0] < 128 {
		return uint64(b[0]), b[1:]
	}
	for i, c := range b {
		if i == 8 {
			return n<<8 | uint64(c), b[9:]
		} else if n = n<<7 | uint64(c&127); c < 128 {
			return n, b[i+1:]
		}
	}
	p.failed = true
	return 0, nil
}

// tree reads the rows under a page.
func (p *pages) tree(n int, sort byte, parent, depth int) {
	page := p.page(n, sort, parent)
	if p.failed = page == nil || depth > maxDepth || page[0] != interiorType && page[0] != leafType; p.failed {
		return
	}
	u16 := func(at int) int { return int(binary.BigEndian.Uint16(page[at:])) }
	header, cells, content := 8, u16(3), u16(5)
	if page[0] == interiorType {
		header = 12
	}
	if p.failed = header+2*cells > content || content > pageBytes; p.failed {
		return
	}
	used := int(page[7]) // in fragments
	for at, last := u16(1), content; at != 0 && !p.failed; at, last = u16(at), at+4 {
		if p.failed = at < last || at > pageBytes-4; p.failed {
			return
		}
		used += u16(at + 2)
	}
	// A key in an interior page is at least each id on its left, and below each on its right.
	below := func(child []byte) {
		before := p.lastID
		p.tree(int(binary.BigEndian.Uint32(child)), branchPage, n, depth+1)
		p.failed = p.failed || p.lastID == before
	}
	for i := 0; i < cells && !p.failed; i++ {
		at := u16(header + 2*i)
		if p.failed = at < content || at > pageBytes-4; p.failed {
			return
		}
		if page[0] == leafType {
			used += p.row(page[at:], n)
			continue
		}
		below(page[at:])
		id, rest := p.varint(page[at+4:])
		p.failed = p.failed || p.lastID > int64(id)
		p.lastID, used = int64(id), used+pageBytes-at-len(rest)
	}
	if page[0] == interiorType {
		below(page[8:])
	}
	p.failed = p.failed || content+used != pageBytes
}

// row reads one from the start of a leaf's cell, and returns the cell's size.
func (p *pages) row(cell []byte, leaf int) int {
	const mostLocal, leastLocal, perOverflow = pageBytes - 35, (pageBytes-12)*32/255 - 23, pageBytes - 4
	size, rest := p.varint(cell)
	id, rest := p.varint(rest)
	local, link := int(min(size, uint64(len(p.data)))), 0
	if local > mostLocal {
		if local, link = leastLocal+(local-leastLocal)%perOverflow, 4; local > mostLocal {
			local = leastLocal
		}
	}
	if p.failed = p.failed || size > uint64(len(p.data)) || local+link > len(rest) || id >= MaxID || int64(id) <= p.lastID; p.failed {
		return 0
	}
	payload := rest[:local:local]
	if link > 0 {
		payload = append(p.joined[:0], payload...)
		next, sort, parent := int(binary.BigEndian.Uint32(rest[local:])), byte(firstOverflow), leaf
		for len(payload) < int(size) {
			page := p.page(next, sort, parent)
			if page == nil {
				return 0
			}
			payload = append(payload, page[4:4+min(perOverflow, int(size)-len(payload))]...)
			next, sort, parent = int(binary.BigEndian.Uint32(page)), laterOverflow, next
		}
		p.joined, p.failed = payload, p.failed || next != 0
	}
	p.columns(int64(id), payload)
	return len(cell) - len(rest) + local + link
}

// columns reads a record of no id, two integers and a blob.
func (p *pages) columns(id int64, payload []byte) {
	var types [5]uint64 // the first is the size of them all
	body := payload
	for i := range types {
		types[i], body = p.varint(body)
	}
	p.failed = p.failed || types[0] != uint64(len(payload)-len(body)) || types[1] != 0
	integer := func(serial uint64) (n int64) {
		sizes := [...]int{1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
		if serial == 8 || serial == 9 {
			return int64(serial - 8)
		} else if serial == 0 || serial >= uint64(len(sizes)) || sizes[serial] > len(body) {
			p.failed = true
			return 0
		}
		n = int64(int8(body[0]))
		for _, c := range body[1:sizes[serial]] {
			n = n<<8 | int64(c)
		}
		body = body[sizes[serial]:]
		return n
	}
	kind, sum := integer(types[2]), integer(types[3])
	row := NewRow(id, Kind(kind), body)
	p.failed = p.failed || kind < 0 || kind >= kinds || types[4] != uint64(12+2*len(body)) || row.Sum != uint64(sum)
	if p.lastID = id; !p.failed {
		p.visit(p.name, row)
	}
}
