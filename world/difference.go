package world

import (
	"encoding/binary"
	"fmt"
)

// A StoredPatch is a packed patch, or what one differs by from another. A history that goes
// over one chunk again and again then costs what each step changed, and not the chunk each time.
type StoredPatch struct {
	Base        *StoredPatch // if nil, Data is the packed patch
	Data        []byte
	Fingerprint Fingerprint // of the packed patch, if there is a Base
}

// DifferenceFrom returns a packed patch as its difference from another patch.
func DifferenceFrom(base *StoredPatch, packed []byte) (*StoredPatch, error) {
	from, err := base.streams()
	if err != nil {
		return nil, err
	}
	to, err := (&StoredPatch{Data: packed}).streams()
	if err != nil {
		return nil, err
	}
	return &StoredPatch{base, difference(from, to), fingerprintOf(packed)}, nil
}

// Packed returns the patch as [Sculpt.Packed] gives it.
func (s *StoredPatch) Packed() ([]byte, error) {
	if s.Base == nil {
		return s.Data, nil
	}
	raw, err := s.streams()
	if err != nil {
		return nil, err
	}
	u := unpacker{structure: raw}
	codes := u.number(len(raw)) + u.number(len(raw))
	if u.damaged || codes > len(u.structure) {
		return nil, fmt.Errorf("%w: the streams are longer than the data", ErrDamaged)
	}
	codes += len(raw) - len(u.structure)
	return compress(raw[:codes], raw[codes:]), nil
}

// streams returns the contents of the packed patch's frames.
func (s *StoredPatch) streams() ([]byte, error) {
	if s.Base == nil {
		raw, err := decompressor().DecodeAll(s.Data, nil)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		return raw, nil
	}
	from, err := s.Base.streams()
	if err != nil {
		return nil, err
	}
	to := make([]byte, 0, len(from)+len(s.Data))
	for u := (unpacker{structure: s.Data}); len(u.structure) > 0; {
		start := u.number(len(from))
		copied, added := u.number(len(from)-start), u.number(len(s.Data))
		if u.damaged || added > len(u.structure) || len(to)+copied+added > maxUnpackedBytes {
			return nil, fmt.Errorf("%w: a difference does not fit its base", ErrDamaged)
		}
		to = append(append(to, from[start:start+copied]...), u.structure[:added]...)
		u.structure = u.structure[added:]
	}
	return to, nil
}

// WithStored is [Sculpt.WithPacked] for a patch that may be a difference, which it applies on demand.
func (s Sculpt) WithStored(chunk Pos, p *StoredPatch) Sculpt {
	if p.Base == nil {
		return s.WithPacked(chunk, p.Data)
	}
	return s.withLeaf(chunk, &node{stored: p, fingerprint: &p.Fingerprint})
}

// difference returns runs that each copy bytes of from and then add new ones. Unlike zstd with
// a dictionary it is applied at the speed of a copy, so a chunk can be dozens of them deep.
func difference(from, to []byte) (runs []byte) {
	const word, tableBits = 8, 14 // a word is the shortest copy, in bytes
	slot := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) * 0x9e3779b97f4a7c15 >> (64 - tableBits) }
	var seen [1 << tableBits]int32
	for i := 0; i+word <= len(from); i += word / 2 {
		seen[slot(from[i:])] = int32(i)
	}
	matching := func(source, at int) (n int) {
		for source+n < len(from) && at+n < len(to) && from[source+n] == to[at+n] {
			n++
		}
		return n
	}
	start, copied, end := 0, 0, 0 // the last copy, and where it ends in to
	endRun := func(at int) {
		for _, n := range []int{start, copied, at - end} {
			runs = binary.AppendUvarint(runs, uint64(n))
		}
		runs = append(runs, to[end:at]...)
	}
	for at := 0; at+word <= len(to); {
		source := start + copied + at - end // where it is if the new bytes replaced as many
		n := matching(source, at)
		if other := int(seen[slot(to[at:])]); matching(other, at) > n {
			source, n = other, matching(other, at)
		}
		if n < word {
			at++
			continue
		}
		for at > end && source > 0 && from[source-1] == to[at-1] {
			at, source, n = at-1, source-1, n+1
		}
		endRun(at)
		start, copied, end, at = source, n, at+n, at+n
	}
	endRun(len(to))
	return runs
}
