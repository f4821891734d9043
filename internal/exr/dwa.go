package exr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
)

// dwaHeader begins a chunk. Sizes are bytes, and counts are halves.
type dwaHeader struct {
	Version                            uint64
	OtherSize, OtherPacked             uint64
	ACPacked, DCPacked                 uint64
	RunsPacked, RunsSize, RunsExpanded uint64
	ACCount, DCCount                   uint64
	ACDeflated                         uint64 // and not in a Huffman code
}

// How DWA stores a channel.
const (
	deflated = iota
	cosines
	runs
)

// A dwaPlan sorts a part's channels by how they are stored.
type dwaPlan struct {
	deflated, runs []int
	cosines        [][]int // each is red, green and blue, or one channel
}

// planDWA applies a chunk's rules, each of which is a name's suffix, a byte of flags and a kind.
func planDWA(channels []channel, rules []byte) (plan dwaPlan, err error) {
	schemes, colours := make([]int, len(channels)), map[string]*[3]int{} // the latter has channels, counted from 1
	for len(rules) > 0 {
		name, rest, _ := bytes.Cut(rules, []byte{0})
		if len(rest) < 2 || rest[0]>>4 > 3 || rest[0]>>2&3 > runs {
			return plan, errDamaged
		}
		colour, scheme, anyCase := int(rest[0]>>4), int(rest[0]>>2&3), rest[0]&1 != 0
		for i, c := range channels {
			layer, suffix := c.split()
			if c.kind != kind(rest[1]) || suffix != string(name) && (!anyCase || !strings.EqualFold(suffix, string(name))) {
				continue
			}
			if schemes[i] = scheme; colour > 0 {
				if colours[layer] == nil {
					colours[layer] = new([3]int)
				}
				colours[layer][colour-1] = i + 1
			}
		}
		rules = rest[2:]
	}
	const planned = -1
	for _, layer := range slices.Sorted(maps.Keys(colours)) {
		r, g, b := colours[layer][0]-1, colours[layer][1]-1, colours[layer][2]-1
		if min(r, g, b) >= 0 {
			plan.cosines = append(plan.cosines, []int{r, g, b})
			schemes[r], schemes[g], schemes[b] = planned, planned, planned
		}
	}
	for i, scheme := range schemes {
		switch scheme {
		case deflated:
			plan.deflated = append(plan.deflated, i)
		case runs:
			plan.runs = append(plan.runs, i)
		case cosines:
			plan.cosines = append(plan.cosines, []int{i})
		}
	}
	return plan, nil
}

// dwa has colours as JPEG does, alpha in runs, and other channels deflated.
func (u *unpacker) dwa(into block, packed []byte) error {
	const mostRuleBytes = 1024 // several times all the rules that any writer has
	var h dwaHeader
	n, err := binary.Decode(packed, binary.LittleEndian, &h)
	if err != nil || len(packed) < n+2 {
		return errDamaged
	}
	if h.Version != 2 {
		return errors.New("it has a version of DWA that is not read; save it again with ZIP or PIZ")
	}
	packed = packed[n:]
	var sections [5][]byte
	for i, size := range [...]uint64{uint64(binary.LittleEndian.Uint16(packed)), h.OtherPacked, h.ACPacked, h.DCPacked, h.RunsPacked} {
		if size > uint64(len(packed)) || i == 0 && (size < 2 || size > mostRuleBytes) {
			return errDamaged
		}
		sections[i], packed = packed[:size], packed[size:]
	}
	plan, err := planDWA(into.channels, sections[0][2:])
	if err != nil {
		return err
	}
	if err := u.dwaDeflated(into, plan.deflated, sections[1]); err != nil {
		return err
	}
	if err := u.dwaRuns(into, plan.runs, sections[4], h.RunsSize); err != nil {
		return err
	}
	return u.dwaCosines(into, plan.cosines, &h, sections[2], sections[3])
}

func (b block) bytesOf(channels []int) (size int) {
	for _, c := range channels {
		size += b.planeBytes(c)
	}
	return size
}

func (u *unpacker) dwaDeflated(into block, channels []int, packed []byte) error {
	from, err := u.inflate(packed, into.bytesOf(channels))
	for _, c := range channels {
		if err == nil {
			from, err = into.fill(c, from)
		}
	}
	return err
}

// dwaRuns has a plane for each byte of a channel's values.
func (u *unpacker) dwaRuns(into block, channels []int, packed []byte, runBytes uint64) error {
	planes := make([]byte, into.bytesOf(channels))
	if runBytes > 2*uint64(len(planes)) {
		return errDamaged
	}
	encoded, err := u.inflate(packed, int(runBytes))
	if err == nil {
		err = expandRuns(planes, encoded)
	}
	for _, c := range channels {
		each := into.channels[c].kind.bytes()
		for n := range each * into.size.Y {
			row := into.row(c, n%into.size.Y)[n/into.size.Y:]
			for x, v := range planes[:into.size.X] {
				row[x*each] = v
			}
			planes = planes[into.size.X:]
		}
	}
	return err
}

func (u *unpacker) dwaCosines(into block, sets [][]int, h *dwaHeader, packedAC, packedDC []byte) error {
	squares := 0
	for _, set := range sets {
		squares += len(set) * ((into.size.X + 7) / 8) * ((into.size.Y + 7) / 8)
	}
	// The second limit is for a chunk so thin that its squares are mostly padding.
	if h.DCCount != uint64(squares) || h.ACCount > 63*h.DCCount || h.ACCount > maxBlockBytes/2 {
		return errDamaged
	}
	if squares == 0 {
		return nil
	}
	differences, err := u.inflate(packedDC, 2*squares)
	if err != nil {
		return err
	}
	dc := make([]byte, 2*squares)
	interleave(dc, differences)
	u.words = sized(u.words, int(h.ACCount))
	if h.ACDeflated == 0 {
		err = u.huffman.decode(u.words, packedAC)
	} else if packedAC, err = u.inflate(packedAC, 2*len(u.words)); err == nil {
		_, err = binary.Decode(packedAC, binary.LittleEndian, u.words)
	}
	terms := coefficients{dc, u.words}
	for _, set := range sets {
		if err == nil {
			err = terms.decode(into, set)
		}
	}
	return err
}
