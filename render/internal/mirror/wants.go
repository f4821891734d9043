package mirror

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"karst/render/gpu"
	"karst/world"
)

// Rays report the places they found wanting in two hash tables for each shell: the eye's, then all others'.
const (
	wantSlots  = 4096
	tableBytes = wantSlots * 4
	shellBytes = 2 * tableBytes
	wantsBytes = world.MaxShells * shellBytes
)

type wants struct {
	table    *gpu.Buffer
	readback *gpu.Buffer // a copy of the table for each submission in flight
}

func newWants(device *gpu.Device) (*wants, error) {
	table, err := device.NewBuffer(gpu.BufferDesc{Label: "wanted chunks", Bytes: wantsBytes})
	readback, readbackErr := device.NewBuffer(gpu.BufferDesc{Label: "wanted chunks, read back", Bytes: wantsBytes * gpu.InFlight, Memory: gpu.Readback})
	return &wants{table, readback}, errors.Join(err, readbackErr)
}

// ClearWants empties the tables of so many shells, before a submission's rays.
func (m *Mirror) ClearWants(cmd *gpu.Commands, shells int) {
	cmd.Fill(m.wants.table, 0, int64(shells)*shellBytes, 0)
}

// A Report is where one submission's wants can be read once it is done.
type Report struct {
	slot, shells int
	corners      [world.MaxShells]world.Pos // of the windows then, in top entries
}

// CopyWants has those tables copied for the CPU, after a submission's rays and a barrier.
func (m *Mirror) CopyWants(cmd *gpu.Commands, shells int) Report {
	cmd.Copy(m.wants.table, m.wants.readback, gpu.Region{Dst: int64(cmd.Slot()) * wantsBytes, Bytes: int64(shells) * shellBytes})
	return Report{cmd.Slot(), shells, m.directory.corners}
}

// fewWants is how many of the eye's leave the workers time for light's. The eye's last chunks come a
// few at a time, over many frames, and a moving eye always wants some.
const fewWants = 64

// AppendWants appends the chunks that the eye's rays wanted and, if those are few, the ones that light wanted before
// them, since a stream takes the last first. The second result tells whether the eye wanted any.
func (m *Mirror) AppendWants(keys []world.ChunkKey, r Report) (_ []world.ChunkKey, byEye bool) {
	return r.appendWants(keys, m.wants.readback.Mapped()[r.slot*wantsBytes:][:wantsBytes])
}

func (r Report) appendWants(keys []world.ChunkKey, tables []byte) (_ []world.ChunkKey, byEye bool) {
	before := len(keys)
	keys = r.appendTables(keys, tables)
	eyes := len(keys) - before
	if eyes <= fewWants {
		keys = r.appendTables(keys, tables[tableBytes:])
		slices.Reverse(keys[before:])
	}
	return keys, eyes > 0
}

// appendTables reads one table of each shell.
func (r Report) appendTables(keys []world.ChunkKey, tables []byte) []world.ChunkKey {
	for k := range world.Shell(r.shells) {
		keys = r.appendTable(keys, k, tables[k*shellBytes:])
	}
	return keys
}

func (r Report) appendTable(keys []world.ChunkKey, k world.Shell, table []byte) []world.ChunkKey {
	corner := r.corners[k].Shl(world.MaxStreamLevel)
	for slot := range wantSlots {
		if word := binary.LittleEndian.Uint32(table[4*slot:]); word != 0 {
			level := 0
			if word>>31 != 0 {
				level = min(bits.TrailingZeros32(word)+1, world.MaxStreamLevel)
			}
			chunk := world.Pos{int32(word & 1023), int32(word >> 10 & 1023), int32(word >> 20 & 1023)}
			keys = append(keys, world.ChunkKey{Level: k.Base(), Pos: chunk.Add(corner)}.Ancestor(k.Base()+level))
		}
	}
	return keys
}
