package gltf

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A jsonStream writes a document an element at a time, so that its size does not count in memory.
type jsonStream struct {
	out     io.Writer
	written int64
	err     error
}

func (s *jsonStream) text(text string) {
	if s.err == nil {
		_, s.err = io.WriteString(s.out, text)
		s.written += int64(len(text))
	}
}

func value[T any](s *jsonStream, before string, v T) {
	encoded, err := json.Marshal(v)
	if s.err == nil {
		s.err = err
	}
	s.text(before + string(encoded))
}

// array writes a member, unless it is empty, which glTF forbids.
func array[T any](s *jsonStream, name string, elements iter.Seq[T]) {
	before, after := `,"`+name+`":[`, ""
	for e := range elements {
		value(s, before, e)
		before, after = ",", "]"
	}
	s.text(after)
}

// opening is how the JSON of a file with the given suffix to its name begins.
func opening(suffix string) string {
	return `{"asset":{"version":"2.0","generator":"Karst` + suffix + `"}`
}

// Wrote reports whether head is the start of a file that a [Writer] made for that suffix.
func Wrote(head, suffix string) bool {
	return strings.HasPrefix(head[min(len(head), fileHeadBytes+chunkBytes):], opening(suffix))
}

func (w *Writer) writeJSON(out io.Writer) (int64, error) {
	s, coats, lights := &jsonStream{out: out}, w.coats(), w.lights()
	s.text(opening(w.level.Suffix))
	if len(lights) > 0 {
		coats.extensions = append(coats.extensions, lightsExtension)
		value(s, `,"extensions":{"`+lightsExtension+`":{"lights":`, lights)
		s.text("}}")
	}
	array(s, "extensionsUsed", slices.Values(coats.extensions))
	value(s, `,"scene":0,"scenes":`, []scene{{[]int{0}}})
	array(s, "nodes", w.nodes)
	array(s, "cameras", w.cameras)
	array(s, "materials", slices.Values(coats.materials))
	array(s, "textures", slices.Values(coats.textures))
	array(s, "samplers", slices.Values(coats.samplers))
	array(s, "images", w.images)
	array(s, "meshes", w.meshes)
	if len(w.motion.Channels) > 0 {
		value(s, `,"animations":`, []animation{w.motion.animation})
	}
	array(s, "accessors", w.allAccessors)
	array(s, "bufferViews", w.views)
	if w.binBytes > 0 {
		value(s, `,"buffers":`, []buffer{{ByteLength: w.binBytes}})
	}
	s.text("}")
	return s.written, s.err
}

// nthName names the meshes, and the nodes, of one that has too many primitives.
func nthName(name string, n int) string {
	if n == 0 {
		return name
	}
	return fmt.Sprintf("%s_part%d", name, n+1)
}

// meshes numbers accessors in the order that [Writer.allAccessors] gives them.
func (w *Writer) meshes(yield func(mesh) bool) {
	next := 0
	for _, m := range w.level.Meshes {
		var primitives []primitive
		for i := range m.Parts {
			p := primitive{Indices: new(next), Attributes: map[string]int{}}
			for _, f := range fieldsOf(m.Has) {
				next++
				p.Attributes[f.name] = next
			}
			if next++; m.Materials != nil {
				p.Material = &m.Materials[i]
			}
			primitives = append(primitives, p)
		}
		for n, some := range slices.Collect(slices.Chunk(primitives, mostPrimitives)) {
			if !yield(mesh{Name: nthName(m.Name, n), Primitives: some}) {
				return
			}
		}
	}
}

func number(v float32) json.Number { return json.Number(strconv.FormatFloat(float64(v), 'g', -1, 64)) }

func (w *Writer) allAccessors(yield func(accessor) bool) {
	more := true
	for i := range w.level.Meshes {
		m := &w.level.Meshes[i]
		var vertexOffset, indexOffset int64
		for _, p := range m.Parts {
			more = more && yield(accessor{BufferView: new(2*i + 1), ByteOffset: indexOffset, ComponentType: indexType(int(p.Vertices)), Count: int64(p.Indices), Type: "SCALAR"})
			offset := vertexOffset
			for j, f := range fieldsOf(m.Has) {
				a := accessor{BufferView: new(2 * i), ByteOffset: offset, ComponentType: f.component, Normalized: f.component != float32Type, Count: int64(p.Vertices), Type: f.shape}
				if from, to := w.position(m, p.Min), w.position(m, p.Max); j == 0 {
					for axis := range from {
						a.Min, a.Max = append(a.Min, number(min(from[axis], to[axis]))), append(a.Max, number(max(from[axis], to[axis])))
					}
				}
				more, offset = more && yield(a), offset+f.bytes
			}
			vertexOffset, indexOffset = vertexOffset+int64(p.Vertices)*strideOf(m.Has), indexOffset+indexBytes(p)
		}
	}
	for _, a := range w.motion.accessors {
		more = more && yield(a)
	}
}

func (w *Writer) images(yield func(picture) bool) {
	for i := range w.level.Pictures {
		if !yield(picture{BufferView: new(2*len(w.level.Meshes) + i), MimeType: "image/png"}) {
			return
		}
	}
}

func (w *Writer) views(yield func(bufferView) bool) {
	const vertexTarget, indexTarget = 34962, 34963
	var offset int64
	more := true
	view := func(v bufferView) {
		v.ByteOffset = offset
		more, offset = more && yield(v), offset+padded(v.ByteLength)
	}
	for i := range w.level.Meshes {
		m := &w.level.Meshes[i]
		vertices, indices := meshBytes(m)
		view(bufferView{ByteLength: vertices, ByteStride: strideOf(m.Has), Target: vertexTarget})
		view(bufferView{ByteLength: indices, Target: indexTarget})
	}
	for _, block := range w.tail() {
		view(bufferView{ByteLength: int64(len(block))})
	}
}
