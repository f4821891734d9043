package gltf

import (
	"encoding/binary"
	"io"
	"math"
	"strings"

	"karst/vox/mesh/internal/level"
)

// MaxBytes is what the container's 32-bit length can say.
const MaxBytes = math.MaxUint32

// A Writer writes one level: its head, each mesh in order, and its tail.
type Writer struct {
	level     *level.Level
	motion    motion
	firstMesh []int // in the file, of each of the level's and then of none
	accessors int   // of the meshes; those of the motion follow

	jsonBytes, binBytes int64
}

// NewWriter lays out the file.
func NewWriter(l *level.Level) (*Writer, error) {
	w := &Writer{level: l, firstMesh: []int{0}}
	for i := range l.Meshes {
		m := &l.Meshes[i]
		vertices, indices := meshBytes(m)
		w.binBytes += vertices + indices
		w.accessors += len(m.Parts) * (1 + len(fieldsOf(m.Has)))
		w.firstMesh = append(w.firstMesh, w.firstMesh[i]+(len(m.Parts)+mostPrimitives-1)/mostPrimitives)
	}
	w.animate()
	for _, block := range w.tail() {
		w.binBytes += padded(int64(len(block)))
	}
	var err error
	w.jsonBytes, err = w.writeJSON(io.Discard)
	return w, err
}

// mostPrimitives is as many as Godot takes in one mesh.
const mostPrimitives = 256

func padded(n int64) int64 { return (n + 3) &^ 3 }

// A field is one attribute of a vertex.
type field struct {
	name, shape string
	component   component
	bytes       int64
}

// fieldsOf lists them as a vertex has them.
func fieldsOf(has level.Attributes) []field {
	fields := []field{{"POSITION", "VEC3", float32Type, 12}}
	for i, f := range []field{
		{"NORMAL", "VEC3", float32Type, 12}, {"TEXCOORD_0", "VEC2", float32Type, 8}, {"TEXCOORD_1", "VEC2", float32Type, 8}, {"COLOR_0", "VEC4", uint16Type, 8},
		{"TEXCOORD_2", "VEC2", float32Type, 8},
	} {
		if has>>i&1 != 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

func strideOf(has level.Attributes) (bytes int64) {
	for _, f := range fieldsOf(has) {
		bytes += f.bytes
	}
	return bytes
}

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

func meshBytes(m *level.Mesh) (vertices, indices int64) {
	for _, p := range m.Parts {
		vertices, indices = vertices+int64(p.Vertices), indices+indexBytes(p)
	}
	return vertices * strideOf(m.Has), indices
}

// Bytes returns the exact size of the file.
func (w *Writer) Bytes() int64 {
	n := fileHeadBytes + chunkBytes + padded(w.jsonBytes)
	if w.binBytes > 0 {
		n += chunkBytes + w.binBytes
	}
	return n
}

// Head writes all that comes before the first mesh.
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

func (w *Writer) position(m *level.Mesh, at [3]float32) [3]float32 {
	p := w.level.InMetres(m.Corner, at)
	return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
}

func appendFloats(out []byte, numbers ...float32) []byte {
	for _, n := range numbers {
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(n))
	}
	return out
}

// AppendMesh appends a mesh's vertices, and then its indices.
func (w *Writer) AppendMesh(out []byte, m *level.Mesh, all []level.Primitive) []byte {
	le := binary.LittleEndian
	for _, p := range all {
		for i, v := range p.Vertices {
			at, normal := w.position(m, v.At), level.YUp(v.Normal)
			if out = appendFloats(out, at[:]...); m.Has&level.Normals != 0 {
				out = appendFloats(out, normal[:]...)
			}
			if m.Has&level.UVs != 0 {
				out = appendFloats(out, p.UVs[i][:]...)
			}
			if m.Has&level.LightUVs != 0 {
				out = appendFloats(out, p.LightUVs[i][:]...)
			}
			if m.Has&level.Colours != 0 {
				for _, c := range p.Colours[i] {
					out = le.AppendUint16(out, c)
				}
				out = le.AppendUint16(out, math.MaxUint16)
			}
			if m.Has&level.Foam != 0 {
				out = appendFloats(out, p.Foam[i][:]...)
			}
		}
	}
	for _, p := range all {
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

// tail returns what follows the meshes, a buffer view each: the pictures, and then any motion.
func (w *Writer) tail() [][]byte {
	blocks := w.level.Pictures[:len(w.level.Pictures):len(w.level.Pictures)]
	if len(w.motion.data) > 0 {
		blocks = append(blocks, w.motion.data)
	}
	return blocks
}

// Tail writes all that comes after the last mesh.
func (w *Writer) Tail(out io.Writer) error {
	for _, block := range w.tail() {
		if _, err := out.Write(block); err != nil {
			return err
		}
		if _, err := out.Write(make([]byte, -len(block)&3)); err != nil {
			return err
		}
	}
	return nil
}
