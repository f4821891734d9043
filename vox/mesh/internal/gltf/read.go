package gltf

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/textfile"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
)

// understood are the extensions that are read, or that voxels have no use for.
var understood = []string{
	strengthExtension, transmissionExtension, refractionExtension, lightsExtension,
	"KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp",
}

type reader struct {
	model.Job
	document
	embedded []byte // the binary chunk of a .glb
	buffers  map[int][]byte
	pictures map[int]image.Image
	coats    map[int]*coat
}

// Read adds the triangles of a .gltf or a .glb's scene to the job's model.
func Read(ctx context.Context, j model.Job) error {
	r := &reader{Job: j, buffers: map[int][]byte{}, pictures: map[int]image.Image{}, coats: map[int]*coat{}}
	if err := r.parse(); err != nil {
		return err
	}
	if err := r.checkExtensions(); err != nil {
		return err
	}
	if len(r.Animations) > 0 {
		r.Note("Animations are left out, and the model is taken at rest.")
	}
	drawn, triangles, err := r.walk()
	if err == nil {
		err = r.Expect(triangles)
	}
	if err != nil {
		return err
	}
	for _, d := range drawn {
		for i := range r.Meshes[d.mesh].Primitives {
			if err := r.addPrimitive(ctx, &r.Meshes[d.mesh].Primitives[i], d.place, triangles); err != nil {
				return fmt.Errorf("mesh %d: %w", d.mesh, err)
			}
		}
	}
	return nil
}

func (r *reader) parse() error {
	text, err := r.unwrap()
	if err != nil {
		return err
	}
	// Each of these may become a structure many times its size in the text.
	if elements := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte(","))/4; int64(len(text)) > r.Limits.JSONBytes || elements > r.Limits.Elements {
		return format.OverLimit("its JSON is over %d MB or %s objects", r.Limits.JSONBytes>>20, words.Grouped(int64(r.Limits.Elements)))
	}
	err = json.Unmarshal(bytes.TrimRight(text, "\x00"), &r.document)
	if version := r.Asset.Version; version != "" && !strings.HasPrefix(version, "2") {
		return model.Unsupported("it is glTF %.8s, and only version 2 can be read", version)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return model.Damaged("%q in its JSON cannot be this %.40s", wrong.Field, wrong.Value)
	} else if err != nil {
		return model.Damaged("its JSON does not parse: %w", err)
	}
	return nil
}

// unwrap returns the JSON of either kind of file.
func (r *reader) unwrap() (text []byte, err error) {
	data, le := r.Data, binary.LittleEndian
	switch {
	case !bytes.HasPrefix(data, []byte(Magic)):
		return textfile.Unmarked(data), nil
	case len(data) < fileHeadBytes:
		return nil, model.Damaged("it ends within its header")
	case le.Uint32(data[4:]) != 2:
		return nil, model.Unsupported("it is glTF %d, and only version 2 can be read", le.Uint32(data[4:]))
	case int64(le.Uint32(data[8:])) > int64(len(data)):
		return nil, model.Damaged("it should have %d bytes, and has %d", le.Uint32(data[8:]), len(data))
	}
	for data = data[fileHeadBytes:max(le.Uint32(data[8:]), fileHeadBytes)]; len(data) >= chunkBytes; {
		size, tag := int64(le.Uint32(data)), string(data[4:chunkBytes])
		if data = data[chunkBytes:]; size > int64(len(data)) {
			return nil, model.Damaged("a chunk should have %d bytes, and has %d", size, len(data))
		}
		if tag == jsonTag && text == nil {
			text = data[:size]
		} else if tag == binaryTag && r.embedded == nil {
			r.embedded = data[:size]
		}
		data = data[size:]
	}
	return text, nil
}

func (r *reader) checkExtensions() error {
	strange := func(names []string) (list []string) {
		for _, name := range names {
			if !slices.Contains(understood, name) {
				list = append(list, fmt.Sprintf("%.60q", name))
			}
		}
		return list
	}
	if needed := strange(r.ExtensionsRequired); len(needed) > 0 {
		return model.Unsupported("it needs the extension %s; export it again without that", words.Listed(needed))
	}
	if ignored := strange(r.ExtensionsUsed); len(ignored) > 0 {
		r.Note("Extensions that are not supported are passed over: %s.", words.Listed(ignored))
	}
	if slices.Contains(r.ExtensionsUsed, lightsExtension) {
		r.Note("Lights are left out.")
	}
	return nil
}

// element returns one of a list that the file refers to by number.
func element[T any](list []T, i int, what string) (*T, error) {
	if i < 0 || i >= len(list) {
		return nil, model.Damaged("it refers to %s %d, and has %d", what, i, len(list))
	}
	return &list[i], nil
}

// A drawing is a mesh in its place.
type drawing struct {
	mesh  int
	place mgl64.Mat4
}

func (n *node) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	m := mgl64.Ident4()
	if t := n.Translation; t != nil {
		m = mgl64.Translate3D(t[0], t[1], t[2])
	}
	if q := n.Rotation; q != nil {
		m = m.Mul4(mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize().Mat4())
	}
	if s := n.Scale; s != nil {
		m = m.Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
	}
	return m
}

// roots returns the nodes of the default scene or, in a file with no scene, all that have no parent.
func (r *reader) roots() ([]int, error) {
	if len(r.Scenes) > 0 {
		chosen := 0
		if r.Scene != nil {
			chosen = *r.Scene
		}
		s, err := element(r.Scenes, chosen, "scene")
		if err != nil {
			return nil, err
		}
		return s.Nodes, nil
	}
	if len(r.Nodes) == 0 {
		for i := range r.Meshes {
			r.Nodes = append(r.Nodes, node{Mesh: &i})
		}
	}
	child := map[int]bool{}
	for _, n := range r.Nodes {
		for _, i := range n.Children {
			child[i] = true
		}
	}
	var roots []int
	for i := range r.Nodes {
		if !child[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// walk lists what the scene draws, and counts its triangles before any is read.
func (r *reader) walk() (drawn []drawing, triangles int64, err error) {
	roots, err := r.roots()
	if err != nil {
		return nil, 0, err
	}
	type family struct {
		nodes []int
		place mgl64.Mat4
	}
	met := make([]bool, len(r.Nodes))
	for queue := []family{{roots, mgl64.Ident4()}}; len(queue) > 0; queue = queue[1:] {
		for _, i := range queue[0].nodes {
			n, err := element(r.Nodes, i, "node")
			if err != nil {
				return nil, 0, err
			} else if met[i] {
				return nil, 0, model.Damaged("node %d is in the scene twice, or within itself", i)
			}
			met[i] = true
			place := queue[0].place.Mul4(n.transform())
			if queue = append(queue, family{n.Children, place}); n.Mesh == nil {
				continue
			}
			if n.Skin != nil {
				place = mgl64.Ident4() // a skinned mesh is placed by its joints alone
			}
			count, err := r.countTriangles(*n.Mesh)
			if drawn, triangles = append(drawn, drawing{*n.Mesh, place}), triangles+count; err != nil || triangles > int64(r.Limits.Triangles) {
				return drawn, triangles, err
			}
		}
	}
	return drawn, triangles, nil
}
