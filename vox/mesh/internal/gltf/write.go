package gltf

import (
	"encoding/binary"
	"io"
	"math"
	"strings"

	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// MaxBytes is what the container's 32-bit length can say.
const MaxBytes = math.MaxUint32

// nearVoxels is the distance within which a float32 places a vertex to 1/128 of a voxel.
const nearVoxels = 1 << 16

// A Writer writes one level: its head, and then each tile in order.
type Writer struct {
	level               *level.Level
	origin              world.Pos // of the root node
	stride              int64     // bytes of a vertex
	jsonBytes, binBytes int64
}

// NewWriter lays out the file.
func NewWriter(l *level.Level) (*Writer, error) {
	w := &Writer{level: l, stride: 24}
	if l.Style == surface.Collision {
		w.stride = 12 // no normal
	}
	if len(l.Tiles) > 0 && !world.Cube(world.Pos{}, 0).Grow(nearVoxels).Contains(l.Tiles[0].Cube.Min) {
		w.origin = l.Tiles[0].Cube.Min
	}
	for _, t := range l.Tiles {
		vertices, indices := w.tileBytes(t)
		w.binBytes += vertices + indices
	}
	var err error
	w.jsonBytes, err = w.writeJSON(io.Discard)
	return w, err
}

func padded(n int64) int64 { return (n + 3) &^ 3 }

// indexType is the smallest that fits. Its greatest value is not an index.
func indexType(vertices int) component {
	if vertices <= math.MaxUint16 {
		return uint16Type
	}
	return uint32Type
}

func indexBytes(p level.Part) int64 {
	return padded(int64(p.Indices) * indexType(int(p.Vertices)).bytes())
}

func (w *Writer) tileBytes(t level.Tile) (vertices, indices int64) {
	for _, p := range t.Parts {
		vertices, indices = vertices+int64(p.Vertices)*w.stride, indices+indexBytes(p)
	}
	return vertices, indices
}

// Bytes returns the exact size of the file.
func (w *Writer) Bytes() int64 {
	n := fileHeadBytes + chunkBytes + padded(w.jsonBytes)
	if w.binBytes > 0 {
		n += chunkBytes + w.binBytes
	}
	return n
}

// Head writes all that comes before the first tile.
func (w *Writer) Head(out io.Writer) error {
	le := binary.LittleEndian
	head := le.AppendUint32(le.AppendUint32([]byte(Magic), 2), uint32(w.Bytes()))
	if _, err := out.Write(append(le.AppendUint32(head, uint32(padded(w.jsonBytes))), jsonTag...)); err != nil {
		return err
	}
	if _, err := w.writeJSON(out); err != nil {
		return err
	}
	tail := []byte(strings.Repeat(" ", int(padded(w.jsonBytes)-w.jsonBytes)))
	if w.binBytes > 0 {
		tail = append(le.AppendUint32(tail, uint32(w.binBytes)), binaryTag...)
	}
	_, err := out.Write(tail)
	return err
}

func (w *Writer) position(t level.Tile, at [3]float32) [3]float32 {
	p := w.level.InMetres(t.Cube.Min.Sub(w.origin), at)
	return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
}

// AppendTile appends a tile's vertices, and then its indices.
func (w *Writer) AppendTile(out []byte, t level.Tile, parts []surface.Part) []byte {
	le := binary.LittleEndian
	vector := func(v [3]float32) {
		out = le.AppendUint32(le.AppendUint32(le.AppendUint32(out, math.Float32bits(v[0])), math.Float32bits(v[1])), math.Float32bits(v[2]))
	}
	for _, p := range parts {
		for _, v := range p.Vertices {
			if vector(w.position(t, v.At)); w.level.Style != surface.Collision {
				vector(level.YUp(v.Normal))
			}
		}
	}
	for _, p := range parts {
		short := indexType(len(p.Vertices)) == uint16Type
		for _, i := range p.Indices {
			if short {
				out = le.AppendUint16(out, uint16(i))
			} else {
				out = le.AppendUint32(out, i)
			}
		}
		if short && len(p.Indices)%2 == 1 {
			out = append(out, 0, 0)
		}
	}
	return out
}
