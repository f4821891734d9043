package mirror

import (
	"cmp"
	"errors"
	"unsafe"

	"karst/render/gpu"
)

// frameBytes is the upload budget of one frame. Copying it takes a third of a millisecond.
const frameBytes = 1 << 20

// ringBytes is one frame's part of the ring. It has room beyond the budget for
// the last chunk, the directory and the lights.
const ringBytes = 4 * frameBytes

// Staging carries a frame's writes to the GPU through a persistently mapped ring.
type Staging struct {
	device *gpu.Device
	ring   *gpu.Buffer
	base   int // of this frame's part
	used   int
	total  int // with what did not fit in the ring
	copies []copyList
	extra  []*gpu.Buffer // for writes that did not fit
	err    error
}

// A copyList is this frame's copies between two buffers.
type copyList struct {
	from, to *gpu.Buffer
	regions  []gpu.Region
}

func newStaging(device *gpu.Device) (*Staging, error) {
	ring, err := device.NewBuffer(gpu.BufferDesc{Label: "staging ring", Bytes: ringBytes * gpu.InFlight, Memory: gpu.Upload})
	return &Staging{device: device, ring: ring}, err
}

var errGivenUp = errors.New("an earlier frame failed before its chunks had reached the GPU")

func (s *Staging) begin(slot int) {
	if len(s.copies) > 0 {
		s.err = cmp.Or(s.err, errGivenUp)
		s.forget()
	}
	s.base, s.used, s.total = slot*ringBytes, 0, 0
}

// forget ends a frame's writes.
func (s *Staging) forget() {
	for _, b := range s.extra {
		b.Release()
	}
	s.copies, s.extra = s.copies[:0], s.extra[:0]
}

func (s *Staging) release() {
	s.forget()
	s.ring.Release()
}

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
	from, at := s.ring, s.base+s.used
	if s.used+len(data) <= ringBytes {
		s.used += len(data)
	} else {
		// A huge stroke must show at once too, so it gets a buffer of its own.
		if from, s.err = s.device.NewBuffer(gpu.BufferDesc{Label: "large upload", Bytes: int64(len(data)), Memory: gpu.Upload}); s.err != nil {
			return
		}
		at, s.extra = 0, append(s.extra, from)
	}
	copy(from.Mapped()[at:], data)
	s.total += len(data)
	list := s.list(from, to)
	list.regions = append(list.regions, gpu.Region{Src: int64(at), Dst: offset, Bytes: int64(len(data))})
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
	copied := len(s.copies) > 0
	s.forget()
	return copied, s.err
}
