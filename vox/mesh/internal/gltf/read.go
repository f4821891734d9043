package gltf

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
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
	"EXT_mesh_gpu_instancing", "KHR_node_visibility",
}

// knownAs is what exporters' dialogs call some extensions that are not read.
var knownAs = map[string]string{
	"KHR_draco_mesh_compression": " (Draco compression)", "EXT_meshopt_compression": " (meshopt compression)",
	"KHR_meshopt_compression": " (meshopt compression)", "KHR_texture_basisu": " (KTX2 textures)",
}

type reader struct {
	model.Job
	document
	embedded  []byte // the binary chunk of a .glb
	buffers   map[int][]byte
	pictures  map[int]*model.Picture
	coats     map[int]*coat
	places    map[int]mgl64.Mat4 // of nodes, in the world
	parents   map[int]int
	skins     map[int][]mgl64.Mat4 // where each joint takes a vertex
	parts     map[int]uint16       // by node
	deforming int64                // steps spent on morphs and joints
}

// Read adds the triangles of a .gltf or a .glb's scene to the job's model.
func Read(ctx context.Context, j model.Job) error {
	r := &reader{
		Job: j, buffers: map[int][]byte{}, pictures: map[int]*model.Picture{}, coats: map[int]*coat{},
		places: map[int]mgl64.Mat4{}, parents: map[int]int{}, skins: map[int][]mgl64.Mat4{}, parts: map[int]uint16{},
	}
	if err := r.parse(); err != nil {
		return err
	}
	if err := r.checkExtensions(); err != nil {
		return err
	}
	if len(r.Animations) > 0 {
		r.Note("Animations are left out, and the model is taken in its default pose.")
	}
	drawn, triangles, err := r.walk()
	if err == nil {
		err = r.Expect(triangles)
	}
	if err != nil {
		return err
	}
	for _, d := range drawn {
		r.Part = r.partOf(d.index, 0)
		for i := range r.Meshes[*d.Mesh].Primitives {
			if err := r.addPrimitive(ctx, &r.Meshes[*d.Mesh].Primitives[i], d, triangles); err != nil {
				return fmt.Errorf("mesh %d: %w", *d.Mesh, err)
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
				list = append(list, fmt.Sprintf("%.60q%s", name, knownAs[name]))
			}
		}
		return list
	}
	if needed := strange(r.ExtensionsRequired); len(needed) > 0 {
		return model.Unsupported("it needs the extension %s; export it again without that", words.FirstFew(needed))
	}
	if ignored := strange(r.ExtensionsUsed); len(ignored) > 0 {
		r.Note("Extensions that are not supported are passed over: %s.", words.FirstFew(ignored))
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
