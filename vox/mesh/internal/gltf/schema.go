// Package gltf writes a level as binary glTF 2.0, and reads the triangles of any glTF.
package gltf

import "encoding/json"

// The parts of the specification that are read or written. An index is a pointer where it may be absent.
type (
	document struct {
		Asset              asset
		ExtensionsUsed     []string
		ExtensionsRequired []string
		Scene              *int
		Scenes             []scene
		Nodes              []node
		Meshes             []mesh
		Materials          []material
		Accessors          []accessor
		BufferViews        []bufferView
		Buffers            []buffer
		Textures           []texture
		Samplers           []sampler
		Images             []picture
		Skins              []skin
		Animations         []struct{}
	}
	asset struct {
		Version string `json:"version"`
	}
	scene struct {
		Nodes []int `json:"nodes"`
	}
	node struct {
		Name        string       `json:"name,omitempty"`
		Children    []int        `json:"children,omitempty"`
		Mesh        *int         `json:"mesh,omitempty"`
		Skin        *int         `json:"skin,omitempty"`
		Camera      *int         `json:"camera,omitempty"`
		Matrix      *[16]float64 `json:"matrix,omitempty"`
		Translation *[3]float64  `json:"translation,omitempty"`
		Rotation    *[4]float64  `json:"rotation,omitempty"`
		Scale       *[3]float64  `json:"scale,omitempty"`
		Weights     []float64    `json:"weights,omitempty"`
		Extensions  struct {
			Light      *lightRef                            `json:"KHR_lights_punctual,omitempty"`
			Instances  *struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing,omitempty"`
			Visibility *struct{ Visible *bool }             `json:"KHR_node_visibility,omitempty"`
		} `json:"extensions,omitzero"`
	}
	skin struct {
		Joints              []int
		InverseBindMatrices *int
	}
	lightRef struct {
		Light int `json:"light"`
	}
	light struct {
		Name      string     `json:"name,omitempty"`
		Type      string     `json:"type"`
		Color     [3]float32 `json:"color"`
		Intensity float64    `json:"intensity"`
		Range     float64    `json:"range,omitempty"`
		Spot      *spot      `json:"spot,omitempty"`
	}
	spot struct {
		Inner float64 `json:"innerConeAngle"`
		Outer float64 `json:"outerConeAngle"`
	}
	mesh struct {
		Name       string      `json:"name,omitempty"`
		Primitives []primitive `json:"primitives"`
		Weights    []float64   `json:"weights,omitempty"`
	}
	primitive struct {
		Attributes map[string]int            `json:"attributes"`
		Indices    *int                      `json:"indices,omitempty"`
		Material   *int                      `json:"material,omitempty"`
		Mode       *int                      `json:"mode,omitempty"`
		Targets    []struct{ Position *int } `json:"targets,omitempty"`
	}
	material struct {
		Name string `json:"name,omitempty"`
		PBR  struct {
			Colour        *[4]float32 `json:"baseColorFactor,omitempty"`
			Texture       *textureRef `json:"baseColorTexture,omitempty"`
			Metal         *float32    `json:"metallicFactor,omitempty"`
			Roughness     *float32    `json:"roughnessFactor,omitempty"`
			FinishTexture *textureRef `json:"metallicRoughnessTexture,omitempty"`
		} `json:"pbrMetallicRoughness"`
		Emissive        [3]float32         `json:"emissiveFactor,omitzero"`
		EmissiveTexture *textureRef        `json:"emissiveTexture,omitempty"`
		AlphaMode       string             `json:"alphaMode,omitempty"`
		AlphaCutoff     *float32           `json:"alphaCutoff,omitempty"`
		Extensions      materialExtensions `json:"extensions,omitzero"`
	}
	materialExtensions struct {
		Strength     *strength     `json:"KHR_materials_emissive_strength,omitempty"`
		Transmission *transmission `json:"KHR_materials_transmission,omitempty"`
		Refraction   *refraction   `json:"KHR_materials_ior,omitempty"`
		Unlit        *struct{}     `json:"KHR_materials_unlit,omitempty"`
		Diffuse      *struct {
			Colour  *[4]float32 `json:"diffuseFactor"`
			Texture *textureRef `json:"diffuseTexture"`
		} `json:"KHR_materials_pbrSpecularGlossiness,omitempty"`
	}
	strength struct {
		Value *float32 `json:"emissiveStrength"`
	}
	transmission struct {
		Value   float32     `json:"transmissionFactor"`
		Texture *textureRef `json:"transmissionTexture,omitempty"`
	}
	refraction struct {
		Value *float32 `json:"ior"`
	}
	textureRef struct {
		Index      int `json:"index"`
		TexCoord   int `json:"texCoord,omitempty"`
		Extensions struct {
			Transform *struct {
				Offset   [2]float32
				Rotation float32
				Scale    *[2]float32
				TexCoord *int
			} `json:"KHR_texture_transform"`
		} `json:"extensions,omitzero"`
	}
	texture struct {
		Sampler    *int `json:"sampler"`
		Source     *int `json:"source"`
		Extensions struct {
			WebP *struct{ Source *int } `json:"EXT_texture_webp"`
		} `json:"extensions,omitzero"`
	}
	sampler struct {
		MagFilter int `json:"magFilter"`
		MinFilter int `json:"minFilter"`
		WrapS     int `json:"wrapS"`
		WrapT     int `json:"wrapT"`
	}
	picture struct {
		URI        string `json:"uri,omitempty"`
		BufferView *int   `json:"bufferView"`
		MimeType   string `json:"mimeType"`
	}
	accessor struct {
		BufferView    *int          `json:"bufferView,omitempty"`
		ByteOffset    int64         `json:"byteOffset,omitempty"`
		ComponentType component     `json:"componentType"`
		Normalized    bool          `json:"normalized,omitempty"`
		Count         int64         `json:"count"`
		Type          string        `json:"type"`
		Min           []json.Number `json:"min,omitempty"`
		Max           []json.Number `json:"max,omitempty"`
		Sparse        *struct {
			Count           int64
			Indices, Values accessor
		} `json:"sparse,omitempty"`
	}
	bufferView struct {
		Buffer     int   `json:"buffer"`
		ByteOffset int64 `json:"byteOffset"`
		ByteLength int64 `json:"byteLength"`
		ByteStride int64 `json:"byteStride,omitempty"`
		Target     int   `json:"target,omitempty"`
	}
	buffer struct {
		URI        string `json:"uri,omitempty"`
		ByteLength int64  `json:"byteLength"`
	}
)

// A component is the type of an accessor's numbers.
type component int

const (
	int8Type    component = 5120
	uint8Type   component = 5121
	int16Type   component = 5122
	uint16Type  component = 5123
	uint32Type  component = 5125
	float32Type component = 5126
)

// bytes is 0 for a type that the specification does not have.
func (c component) bytes() int64 {
	switch c {
	case int8Type, uint8Type:
		return 1
	case int16Type, uint16Type:
		return 2
	case uint32Type, float32Type:
		return 4
	}
	return 0
}

// The container of a .glb.
const (
	Magic                     = "glTF"
	jsonTag, binaryTag        = "JSON", "BIN\x00"
	fileHeadBytes, chunkBytes = 12, 8
)

const (
	lightsExtension       = "KHR_lights_punctual"
	strengthExtension     = "KHR_materials_emissive_strength"
	transmissionExtension = "KHR_materials_transmission"
	refractionExtension   = "KHR_materials_ior"
	unlitExtension        = "KHR_materials_unlit"
)
