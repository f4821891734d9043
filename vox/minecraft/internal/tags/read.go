// Package tags stands in front of the NBT library, which believes any length that a file claims and recurses to any depth.
// It walks a file once, in constant memory, holds it to the limits, and sets the arrays of blocks aside, compressed.
package tags

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"

	"karst/internal/words"
	"karst/vox/internal/format"
)

// The limits, which docs/minecraft.md states. Sizes are of the inflated file.
const (
	MaxArrayBytes = 1 << 30  // of all arrays of blocks and biomes
	maxOtherBytes = 64 << 20 // of the rest
	maxTags       = 1 << 23
	maxItems      = 1 << 21 // compounds and members of lists, for each of which the library allocates
	maxArrays     = 1 << 12
	maxDepth      = 512 // the game's own
)

// An Array stands where an array of blocks or biomes was. [File.Open] reads it. Zero is none.
type Array int32

// A File is NBT that is within the limits.
type File struct {
	rest   []byte
	arrays []array
}

type array struct {
	bytes  int64
	packed []byte
}

// Unmarshal fills a struct from the root, as package nbt does. A field for an array of blocks or biomes is an [Array].
func Unmarshal[T any](f *File) (root T, err error) {
	if err = nbt.Unmarshal(f.rest, &root); err != nil {
		err = fmt.Errorf("damaged: %w", err)
	}
	return root, err
}

// Open returns an array's bytes, and how many they are. An array that is not there is empty.
func (f *File) Open(a Array) (*bufio.Reader, int64) {
	var held array
	if a > 0 && int(a) <= len(f.arrays) {
		held = f.arrays[a-1]
	}
	return bufio.NewReader(s2.NewReader(bytes.NewReader(held.packed), s2.ReaderMaxBlockSize(packedBlock))), held.bytes
}

const packedBlock = 64 << 10 // bytes

// NewPacker returns a writer that compresses quickly, in little memory.
func NewPacker(to io.Writer) *s2.Writer {
	return s2.NewWriter(to, s2.WriterConcurrency(1), s2.WriterBlockSize(packedBlock))
}

// ErrNotNBT is for a file that does not begin as NBT does.
var ErrNotNBT = errors.New("it is not a Minecraft schematic: it does not begin as NBT does")

// inflated returns a file's NBT, which tools save with gzip or without.
func inflated(file io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReader(file)
	if head, _ := in.Peek(2); string(head) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, damaged(err)
		}
		unzipped.Multistream(false)
		in = bufio.NewReaderSize(unzipped, packedBlock)
	}
	head, err := in.Peek(1)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, damaged(err)
	case err != nil || head[0] != nbt.TagCompound:
		return nil, ErrNotNBT
	}
	return in, nil
}

// Begins reports whether a file begins as compressed NBT does.
func Begins(file io.Reader) bool {
	in := bufio.NewReader(file)
	if head, _ := in.Peek(1); string(head) != "\x1f" {
		return false
	}
	_, err := inflated(in)
	return err == nil
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("damaged: it is cut short, as by a download that did not finish")
	}
	return fmt.Errorf("damaged: %w", err)
}

// Read reads a whole file.
func Read(ctx context.Context, file io.Reader) (*File, error) {
	in, err := inflated(file)
	if err != nil {
		return nil, err
	}
	w := walker{ctx: ctx, in: in}
	w.take(1)
	w.text()
	w.value(nbt.TagCompound, "", 0, false)
	if w.err != nil {
		return nil, w.err
	}
	// Only its end has gzip's checksum.
	if _, err := io.CopyN(io.Discard, in, maxOtherBytes); err != nil && !errors.Is(err, io.EOF) {
		return nil, damaged(err)
	}
	return &w.File, nil
}

// A walker copies a file into its rest. After an error it does nothing.
type walker struct {
	File
	ctx         context.Context
	in          *bufio.Reader
	packer      *s2.Writer
	tags, items int64
	arrayBytes  int64
	err         error
}

func (w *walker) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// take copies n bytes, and returns them. It allocates only as they arrive.
func (w *walker) take(n int64) []byte {
	start := len(w.rest)
	if n > maxOtherBytes-int64(start) {
		w.fail(format.OverLimit("beside its blocks it holds over %d MB, inflated", maxOtherBytes>>20))
	}
	for n > 0 && w.err == nil {
		part, err := w.in.Peek(int(min(n, int64(w.in.Size()))))
		if err != nil {
			w.fail(damaged(err))
		}
		w.rest, n = append(w.rest, part...), n-int64(len(part))
		_, _ = w.in.Discard(len(part)) // they are buffered
	}
	return w.rest[start:]
}

// number copies one of up to four bytes. After an error it is 0.
func (w *walker) number(size int64) (n int64) {
	for _, b := range w.take(size) {
		n = n<<8 | int64(b)
	}
	if n > math.MaxInt32 {
		w.fail(errors.New("damaged: a list or an array has a negative length"))
	}
	if w.err != nil {
		return 0
	}
	return n
}

func (w *walker) text() []byte {
	n := w.number(2)
	if n > math.MaxInt16 {
		w.fail(format.OverLimit("a text in it has %s bytes, and the limit is 32,767", words.Grouped(n)))
	}
	return w.take(n)
}

var (
	scalarBytes = [...]int64{nbt.TagByte: 1, nbt.TagShort: 2, nbt.TagInt: 4, nbt.TagLong: 8, nbt.TagFloat: 4, nbt.TagDouble: 8}
	memberBytes = [...]int64{nbt.TagByteArray: 1, nbt.TagIntArray: 4, nbt.TagLongArray: 8}
)

func (w *walker) count(tags, items int64) {
	w.tags, w.items = w.tags+tags, w.items+items
	if w.tags > maxTags || w.items > maxItems {
		w.fail(format.OverLimit("it has over %s tags, or over %s compounds and members of lists", words.Grouped(maxTags), words.Grouped(maxItems)))
	}
}

func (w *walker) value(kind byte, name string, depth int, listed bool) {
	if depth > maxDepth {
		w.fail(format.OverLimit("its tags nest over %d deep", maxDepth))
	}
	if w.err != nil {
		return
	}
	switch kind {
	case nbt.TagByte, nbt.TagShort, nbt.TagInt, nbt.TagLong, nbt.TagFloat, nbt.TagDouble:
		w.take(scalarBytes[kind])
	case nbt.TagString:
		w.text()
	case nbt.TagByteArray, nbt.TagIntArray, nbt.TagLongArray:
		w.take(w.number(4) * memberBytes[kind])
	case nbt.TagList:
		of := byte(w.number(1))
		n := w.number(4)
		w.count(n, n)
		for ; n > 0 && w.err == nil; n-- {
			w.value(of, "", depth+1, true)
		}
	case nbt.TagCompound:
		w.compound(name, depth, listed)
	default:
		w.fail(fmt.Errorf("damaged: it has a tag of the unknown type %d", kind))
	}
}

// bulky has the names of the arrays of blocks and biomes. Within a list they are an entity's own.
var bulky = map[string]bool{"BlockData": true, "BiomeData": true, "Data": true, "BlockStates": true, "Blocks": true}

func (w *walker) compound(parent string, depth int, listed bool) {
	if !listed {
		w.count(0, 1)
	}
	for w.err == nil {
		at := len(w.rest)
		kind := byte(w.number(1))
		if kind == nbt.TagEnd {
			return
		}
		name := string(w.text())
		w.count(1, 0)
		if (kind == nbt.TagByteArray || kind == nbt.TagLongArray) && !listed && bulky[name] && parent != "Palette" {
			w.rest[at] = nbt.TagInt
			w.setAside(w.number(4) * memberBytes[kind])
		} else {
			w.value(kind, name, depth+1, listed)
		}
	}
}

// setAside packs an array whose length has just been copied, and puts its [Array] in that place.
func (w *walker) setAside(size int64) {
	w.arrayBytes += size
	if w.arrayBytes > MaxArrayBytes || len(w.arrays) == maxArrays {
		w.fail(format.OverLimit("its blocks take over %d MB inflated, or are in over %s arrays", MaxArrayBytes>>20, words.Grouped(maxArrays)))
	}
	if w.err != nil {
		return
	}
	var packed bytes.Buffer
	if w.packer == nil {
		w.packer = NewPacker(nil)
	}
	w.packer.Reset(&packed)
	const step = 4 << 20 // bytes between looks at the context
	for left := size; left > 0 && w.err == nil; left -= step {
		if _, err := io.CopyN(struct{ io.Writer }{w.packer}, w.in, min(left, step)); err != nil {
			w.fail(damaged(err))
		}
		w.fail(context.Cause(w.ctx))
	}
	w.fail(w.packer.Close())
	w.arrays = append(w.arrays, array{size, packed.Bytes()})
	binary.BigEndian.PutUint32(w.rest[len(w.rest)-4:], uint32(len(w.arrays)))
}
