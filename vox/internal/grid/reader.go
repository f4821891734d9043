// Package grid moves voxels between a model's list and the world's bricks, and
// shifts and hollows bricks a word at a time.
package grid

import (
	"context"
	"encoding/binary"
	"io"
	"math/bits"
	"slices"

	"karst/internal/parallel"
	"karst/vox/internal/format"
	"karst/world"
)

// A Placed brick is one with its place in the world.
type Placed struct {
	Corner world.Pos
	Brick  *world.Brick
}

// Faults counts the entries of a model that did not become a voxel of their own.
type Faults struct{ Outside, IndexZero, Repeated int64 }

// Add counts the faults of another model too.
func (f *Faults) Add(o Faults) {
	*f = Faults{f.Outside + o.Outside, f.IndexZero + o.IndexZero, f.Repeated + o.Repeated}
}

// A block is a brick's palette indices, in the order of a mask's bits.
type block [world.BrickVoxels]uint8

// cellBits has, for each axis, what a coordinate adds to a place in a block.
var cellBits = [3][world.BrickSize]uint32{
	{0, 1, 2, 3, 64, 65, 66, 67},
	{0, 4, 8, 12, 128, 132, 136, 140},
	{0, 16, 32, 48, 256, 272, 288, 304},
}

const (
	blockShift = 9
	// outside marks a coordinate beyond the model. It is above any real address,
	// and three of it still fit 32 bits.
	outside = 1 << 30
	// bufferBytes is small enough to stay in the core's cache between a copy and its use.
	bufferBytes = 256 << 10
)

// A Reader turns instances into bricks whose material ids are palette indices.
// Its cost follows the voxels listed, not the size of the model. The zero
// Reader is ready; it is for one goroutine, and is spent after an error.
type Reader struct {
	// address gives what each model coordinate adds to a voxel's block number
	// and place in it. Orientation, pivot and position are all folded in.
	address [3][format.ModelSize]uint32
	blocks  []*block // by block number; nil where there is no voxel yet
	touched []uint32
	spare   []*block
	buffer  []byte
	parts   []world.Part
	placed  []Placed
}

// Read returns the bricks of an instance. The slice is valid until the next call.
func (r *Reader) Read(ctx context.Context, file io.ReaderAt, in format.Instance, meter *parallel.Meter) ([]Placed, Faults, error) {
	bricks := in.Box.Coarsen(world.BrickShift)
	r.aim(in, bricks)
	var faults Faults
	for at, left := in.Model.Offset, 4*in.Model.Count; left > 0; {
		if err := ctx.Err(); err != nil {
			return nil, faults, err
		}
		n := min(left, bufferBytes)
		r.buffer = slices.Grow(r.buffer[:0], int(n))[:n]
		if err := format.ReadAt(file, r.buffer, at); err != nil {
			return nil, faults, err
		}
		r.scatter(r.buffer, &faults)
		meter.Add(n / 4)
		at, left = at+n, left-n
	}
	faults.Repeated = in.Model.Count - faults.Outside - faults.IndexZero
	size := bricks.Size()
	r.placed = r.placed[:0]
	for _, number := range r.touched {
		b, n := r.blocks[number], int32(number)
		brick := r.pack(b)
		faults.Repeated -= int64(brick.Solid().Count())
		at := world.Pos{n % size[0], n / size[0] % size[1], n / size[0] / size[1]}
		r.placed = append(r.placed, Placed{bricks.Min.Add(at).Shl(world.BrickShift), brick})
		clear(b[:])
		r.blocks[number], r.spare = nil, append(r.spare, b)
	}
	r.touched = r.touched[:0]
	return r.placed, faults, nil
}

func (r *Reader) aim(in format.Instance, bricks world.Box) {
	stride := uint32(1)
	for axis, from := range in.Transform.From {
		address := &r.address[from]
		for v := range address {
			address[v] = outside
		}
		if in.Box.Empty() {
			continue
		}
		for v := range in.Model.Size[from] {
			cell := in.Box.Min[axis] + v
			if in.Transform.Sign[axis] < 0 {
				cell = in.Box.Max[axis] - 1 - v
			}
			address[v] = uint32(cell>>world.BrickShift-bricks.Min[axis])*stride<<blockShift | cellBits[axis][cell&7]
		}
		stride *= uint32(bricks.Size()[axis])
	}
	if int(stride) > len(r.blocks) {
		r.blocks = make([]*block, stride)
	}
}

func (r *Reader) scatter(list []byte, faults *Faults) {
	blocks := r.blocks
	for ; len(list) >= 4; list = list[4:] {
		address, index := r.address[0][list[0]]+r.address[1][list[1]]+r.address[2][list[2]], list[3]
		number := int(address >> blockShift)
		switch {
		case number >= len(blocks):
			faults.Outside++
		case index == 0:
			faults.IndexZero++
		default:
			b := blocks[number]
			if b == nil {
				b = r.open(number)
			}
			b[address%world.BrickVoxels] = index
		}
	}
}

func (r *Reader) open(number int) *block {
	if len(r.spare) == 0 {
		r.spare = append(r.spare, new(block))
	}
	last := len(r.spare) - 1
	r.blocks[number], r.spare = r.spare[last], r.spare[:last]
	r.touched = append(r.touched, uint32(number))
	return r.blocks[number]
}

// pack takes eight cells at a time, and from them all those of one index at once.
func (r *Reader) pack(b *block) *world.Brick {
	const ones, lows, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0102040810204080
	var partOf [256]uint8 // one more than the place in parts
	parts := r.parts[:0]
	for i := range len(b) / 8 {
		for cells := binary.LittleEndian.Uint64(b[8*i:]); cells != 0; {
			index := uint8(cells >> (bits.TrailingZeros64(cells) & 56))
			differ := cells ^ uint64(index)*ones
			same := ^((differ&lows + lows) | differ | lows) >> 7 // 1 in each byte that holds index
			if partOf[index] == 0 {
				parts = append(parts, world.Part{Material: world.MaterialID(index)})
				partOf[index] = uint8(len(parts))
			}
			parts[partOf[index]-1].Mask[i>>3] |= same * gather >> 56 << (i & 7 * 8)
			cells &^= same * 0xff
		}
	}
	r.parts = parts
	return world.BrickOf(parts)
}
