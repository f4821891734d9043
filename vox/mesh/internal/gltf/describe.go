package gltf

import (
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/surface"
	"karst/world"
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
	s, used := &jsonStream{out: out}, w.level.Used()
	materials, extensions := w.materials(used)
	s.text(opening(w.level.Suffix))
	if lights := w.lights(); len(lights) > 0 {
		extensions = append(extensions, lightsExtension)
		value(s, `,"extensions":{"`+lightsExtension+`":{"lights":`, lights)
		s.text("}}")
	}
	array(s, "extensionsUsed", slices.Values(extensions))
	value(s, `,"scene":0,"scenes":`, []scene{{[]int{0}}})
	array(s, "nodes", w.nodes)
	array(s, "materials", slices.Values(materials))
	array(s, "meshes", w.meshes(used))
	array(s, "accessors", w.accessors)
	array(s, "bufferViews", w.views)
	if w.binBytes > 0 {
		value(s, `,"buffers":`, []buffer{{ByteLength: w.binBytes}})
	}
	s.text("}")
	return s.written, s.err
}

func (w *Writer) materials(used []world.MaterialID) (all []material, extensions []string) {
	for _, id := range used {
		m := w.level.Material(id)
		rgb, out := m.Linear(), material{Name: m.Name}
		out.PBR.Colour, out.PBR.Metal, out.PBR.Roughness = &[4]float32{rgb[0], rgb[1], rgb[2], level.Opacity(m)}, &m.Metal, &m.Roughness
		for i := range rgb {
			out.Emissive[i] = rgb[i] * min(m.Emission, 1)
		}
		if m.Glows() && m.Emission > 1 {
			out.Extensions.Strength, extensions = &strength{&m.Emission}, append(extensions, strengthExtension)
		}
		if m.Transparency > 0 {
			out.AlphaMode, out.Extensions.Transmission, out.Extensions.Refraction = "BLEND", &transmission{m.Transparency}, &refraction{&m.IOR}
			extensions = append(extensions, transmissionExtension, refractionExtension)
		}
		all = append(all, out)
	}
	slices.Sort(extensions)
	return all, slices.Compact(extensions)
}

func (w *Writer) lights() (all []light) {
	for _, lamp := range w.level.Lamps {
		// A white wall gives back 1/pi of what falls on it, and an emission of 1 is 1 cd/m².
		l := light{Name: lamp.Name, Type: "point", Color: world.Material{Colour: lamp.Colour}.Linear(), Intensity: math.Pi * float64(lamp.Power)}
		if lamp.Cone > 0 {
			const sharpest = 0.999 // the inner cone must be the smaller
			outer := min(mgl64.DegToRad(float64(lamp.Cone))/2, math.Pi/2*sharpest)
			l.Type, l.Spot = "spot", &spot{outer * min(1-float64(lamp.Blend), sharpest), outer}
		}
		all = append(all, l)
	}
	return all
}

// translation returns where a point of the world is under the root node.
func (w *Writer) translation(at [3]float64) *[3]float64 {
	for axis := range at {
		at[axis] = (at[axis] - float64(w.origin[axis])) * w.level.Metres
	}
	return new(level.YUp(at))
}

func (w *Writer) markers() (nodes []node) {
	for i, lamp := range w.level.Lamps {
		n := node{Name: lamp.Name, Translation: w.translation(lamp.At)}
		if n.Extensions.Light = (&lightRef{i}); lamp.Cone > 0 {
			// A light shines down its node's -Z. This is the shortest turn from there, or else a half turn.
			aim := mgl64.Vec3(level.YUp(lamp.Aim)).Normalize()
			turn := mgl64.Vec4{aim[1], -aim[0], 0, 1 - aim[2]}
			if turn.Len() < 1e-6 {
				turn = mgl64.Vec4{0, 1, 0, 0}
			}
			n.Rotation = new([4]float64(turn.Normalize()))
		}
		nodes = append(nodes, n)
	}
	if feet := w.level.Spawn; feet != nil {
		nodes = append(nodes, node{Name: "spawn", Translation: w.translation([3]float64{float64(feet[0]) + 0.5, float64(feet[1]) + 0.5, float64(feet[2])})})
	}
	return nodes
}

func (w *Writer) nodes(yield func(node) bool) {
	root, markers, suffix := node{Name: "level"}, w.markers(), ""
	if w.origin != (world.Pos{}) {
		root.Translation = new(w.level.InMetres(w.origin, [3]float32{}))
	}
	if w.level.Style == surface.Collision {
		suffix = "-colonly" // Godot makes a static body of such a node
	}
	for i := range len(w.level.Tiles) + len(markers) {
		root.Children = append(root.Children, 1+i)
	}
	more := yield(root)
	for i, t := range w.level.Tiles {
		more = more && yield(node{Name: t.Name() + suffix, Mesh: &i})
	}
	for _, n := range markers {
		more = more && yield(n)
	}
}

// meshes numbers accessors in the order that [Writer.accessors] gives them.
func (w *Writer) meshes(used []world.MaterialID) iter.Seq[mesh] {
	return func(yield func(mesh) bool) {
		next := 0
		for _, t := range w.level.Tiles {
			m := mesh{Name: t.Name()}
			for _, part := range t.Parts {
				p := primitive{Indices: new(next), Attributes: map[string]int{"POSITION": next + 1}}
				if next += 2; w.level.Style != surface.Collision {
					i, _ := slices.BinarySearch(used, part.Material)
					p.Material, p.Attributes["NORMAL"] = &i, next
					next++
				}
				m.Primitives = append(m.Primitives, p)
			}
			if !yield(m) {
				return
			}
		}
	}
}

func (w *Writer) accessors(yield func(accessor) bool) {
	number := func(v float32) json.Number { return json.Number(strconv.FormatFloat(float64(v), 'g', -1, 64)) }
	for i, t := range w.level.Tiles {
		var vertexOffset, indexOffset int64
		for _, p := range t.Parts {
			indices := accessor{BufferView: new(2*i + 1), ByteOffset: indexOffset, ComponentType: indexType(int(p.Vertices)), Count: int64(p.Indices), Type: "SCALAR"}
			positions := accessor{BufferView: new(2 * i), ByteOffset: vertexOffset, ComponentType: float32Type, Count: int64(p.Vertices), Type: "VEC3"}
			normals, a, b := positions, w.position(t, p.Min), w.position(t, p.Max)
			normals.ByteOffset += 12
			for axis := range a {
				positions.Min, positions.Max = append(positions.Min, number(min(a[axis], b[axis]))), append(positions.Max, number(max(a[axis], b[axis])))
			}
			if !yield(indices) || !yield(positions) || w.level.Style != surface.Collision && !yield(normals) {
				return
			}
			vertexOffset, indexOffset = vertexOffset+int64(p.Vertices)*w.stride, indexOffset+indexBytes(p)
		}
	}
}

func (w *Writer) views(yield func(bufferView) bool) {
	const vertexTarget, indexTarget = 34962, 34963
	var offset int64
	for _, t := range w.level.Tiles {
		vertices, indices := w.tileBytes(t)
		if !yield(bufferView{ByteOffset: offset, ByteLength: vertices, ByteStride: w.stride, Target: vertexTarget}) ||
			!yield(bufferView{ByteOffset: offset + vertices, ByteLength: indices, Target: indexTarget}) {
			return
		}
		offset += vertices + indices
	}
}
