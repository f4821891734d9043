package mirror

import (
	"cmp"
	"errors"
	"unsafe"

	"karst/render/gpu"
)

// frameBytes is the upload budget of one frame. Copying it takes a third of a millisecond.
const frameBytes = 1 << 20

// The sizes of one frame's part of the ring. The larger has room beyond the budget for the last chunk, the directory and the lights.
const leastRingBytes, ringBytes = frameBytes / 4, 4 * frameBytes

// Staging carries a frame's writes to the GPU through a persistently mapped ring, whose parts grow as they are needed.
type Staging struct {
	device  *gpu.Device
	cmd     *gpu.Commands
	ring    [gpu.InFlight]*gpu.Buffer
	used    int // of this frame's part
	total   int // with what did not fit in the ring
	copies  []copyList
	resized bool          // a buffer, in this frame
	extra   []*gpu.Buffer // that only this frame reads
	err     error
}

// A copyList is this frame's copies between two buffers.
type copyList struct {
	from, to *gpu.Buffer
	regions  []gpu.Region
}

var errGivenUp = errors.New("an earlier frame failed before its chunks had reached the GPU")

func (s *Staging) begin(cmd *gpu.Commands) {
	if len(s.copies) > 0 || s.resized {
		s.err = cmp.Or(s.err, errGivenUp)
		s.forget()
	}
	s.cmd, s.used, s.total = cmd, 0, 0
}

// forget ends a frame's writes.
func (s *Staging) forget() {
	for _, b := range s.extra {
		b.Release()
	}
	s.copies, s.extra, s.resized = s.copies[:0], s.extra[:0], false
}

func (s *Staging) release() {
	s.forget()
	s.releaseRing()
}

func (s *Staging) releaseRing() {
	for slot, part := range s.ring {
		part.Release()
		s.ring[slot] = nil
	}
}

// resize replaces a buffer with one of another size that starts the same. Frames in flight go on with the old one, and
// this frame's writes go to the new, so none of those may lie beyond it. After an error the old one is still there.
func (s *Staging) resize(b **gpu.Buffer, label string, bytes int64) error {
	fresh, err := s.device.NewBuffer(gpu.BufferDesc{Label: label, Bytes: bytes})
	if err != nil {
		return err
	}
	old := *b
	s.cmd.Copy(old, fresh, gpu.Region{Bytes: min(old.Size(), bytes)})
	s.cmd.Barrier()
	for i := range s.copies {
		if s.copies[i].to == old {
			s.copies[i].to = fresh
		}
	}
	old.Release()
	*b, s.resized = fresh, true
	return nil
}

// fit gives a table room for so many bytes, or takes back what it is far from needing. It must come
// before the frame's writes to it. A table that cannot grow fails the frame.
func (s *Staging) fit(b **gpu.Buffer, label string, bytes int64) {
	switch roomy := max(bytes+bytes/2, leastTableBytes); {
	case s.err != nil:
	case bytes > (*b).Size():
		s.err = s.resize(b, label, roomy)
	case 4*roomy <= (*b).Size():
		_ = s.resize(b, label, roomy) // the larger one still serves
	}
}

// leastTableBytes holds the directory's tops and a few pages.
const leastTableBytes = 96 << 10

// Bytes returns a slice of fixed-size values as the GPU sees it.
func Bytes[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// Write has data copied to a buffer when the frame is flushed. Two writes of one frame must not overlap.
func (s *Staging) Write(to *gpu.Buffer, offset int64, data []byte) {
	if len(data) == 0 || s.err != nil {
		return
	}
	from, at, err := s.room(len(data))
	if s.err = err; err != nil {
		return
	}
	copy(from.Mapped()[at:], data)
	s.total += len(data)
	list := s.list(from, to)
	list.regions = append(list.regions, gpu.Region{Src: int64(at), Dst: offset, Bytes: int64(len(data))})
}

// room finds a place for so many bytes on their way.
func (s *Staging) room(bytes int) (_ *gpu.Buffer, at int, err error) {
	part := &s.ring[s.cmd.Slot()]
	if size := int((*part).Size()); s.used+bytes > size {
		if bytes > ringBytes || size == ringBytes {
			// A huge stroke must show at once too, so it gets a buffer of its own.
			own, err := s.device.NewBuffer(gpu.BufferDesc{Label: "large upload", Bytes: int64(bytes), Memory: gpu.Upload})
			s.extra = append(s.extra, own)
			return own, 0, err
		}
		s.extra, s.used, size = append(s.extra, *part), 0, min(max(4*size, 2*bytes, leastRingBytes), ringBytes)
		if *part, err = s.device.NewBuffer(gpu.BufferDesc{Label: "staging ring", Bytes: int64(size), Memory: gpu.Upload}); err != nil {
			return nil, 0, err
		}
	}
	s.used += bytes
	return *part, s.used - bytes, nil
}

func (s *Staging) list(from, to *gpu.Buffer) *copyList {
	for i := range s.copies {
		if s.copies[i].from == from && s.copies[i].to == to {
			return &s.copies[i]
		}
	}
	// Reslicing brings back an earlier frame's list, and so its storage.
	if len(s.copies) == cap(s.copies) {
		s.copies = append(s.copies, copyList{})
	} else {
		s.copies = s.copies[:len(s.copies)+1]
	}
	list := &s.copies[len(s.copies)-1]
	list.from, list.to, list.regions = from, to, list.regions[:0]
	return list
}

// flush records the copies, and reports whether there were any.
func (s *Staging) flush(cmd *gpu.Commands) (bool, error) {
	for _, list := range s.copies {
		cmd.Copy(list.from, list.to, list.regions...)
	}
	copied := len(s.copies) > 0 || s.resized
	s.forget()
	return copied, s.err
}
