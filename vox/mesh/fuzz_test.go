package mesh

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"karst/vox/mesh/internal/model"
	"karst/world"
)

// fuzzLimits are small, so that the fuzzer meets them and no input is slow.
var fuzzLimits = model.Limits{FileBytes: 1 << 20, JSONBytes: 1 << 20, Elements: 1 << 12, Triangles: 1 << 10, Points: 1 << 10, Pixels: 1 << 12, Effort: 1 << 14}

// FuzzRead covers every parser. Each input is a format, a mesh, and the one file that
// it can refer to. Whatever is read must voxelise to the size asked for, or be refused.
func FuzzRead(f *testing.F) {
	const glb, gltf, obj, stl, solid = uint8(0), uint8(1), uint8(2), uint8(3), 128
	w := fill(fill(blank(), box(0, 0, 0, 2, 1, 1), glass), box(0, 0, 1, 1, 1, 2), lamp)
	_, paths := export(f, w, ExportOptions{})
	f.Add(glb, must(os.ReadFile(paths[0])), []byte{})
	_, paths = export(f, w, ExportOptions{Format: OBJ})
	f.Add(obj, must(os.ReadFile(paths[0])), must(os.ReadFile(paths[1])))
	f.Add(gltf, []byte(posterGLTF(`"images":[{`, `"images":[{"uri":"a.png"},{`, `"indices":2`, `"mode":6`)), []byte(quarters()))
	f.Add(gltf, []byte(posterGLTF(`"type":"VEC3"},{"bufferView":0,"byteOffset":12`, sparseAccessor, `"TEXCOORD_0":1`, `"TEXCOORD_0":1,"COLOR_0":3`,
		`{"index":0}`, `{"index":0,"extensions":{"KHR_texture_transform":{"rotation":1}}}`, `"alphaMode"`, `"emissiveFactor":[1,1,0],"emissiveTexture":{"index":0},"alphaMode"`)), []byte{})
	f.Add(obj, []byte(posterOBJ+cubeOBJ+"v 2 1 0 1 0 0\nf 1 2 -1 3 \\\r\n7 4"), []byte(posterMTL+"quarters.png\nKe 1 0 0\nd 0.5"))
	f.Add(stl, []byte(textSTL), []byte{})
	f.Add(stl, []byte(binarySTL(ball(2, nil), 0x8123)), []byte{})
	f.Add(gltf, []byte(riggedGLTF(skinned, `"weights":[0]`, `"weights":[0.5]`)), []byte{})
	f.Add(gltf, []byte(riggedGLTF(instanced)), []byte{})
	f.Add(obj+solid+64, []byte("mtllib a\no a\n"+boxOBJ(box(0, 0, 0, 9, 9, 9), inwards)+"o b\nusemtl a\n"+boxOBJ(box(1, 1, 0, 3, 3, 3), bothWays)),
		[]byte("newmtl a\nmap_d -s 2 2 -o 1 -mm 0 1 -imfchan r quarters.png\nmap_Pm quarters.png"))
	picture := []byte(quarters())
	f.Fuzz(func(t *testing.T, format uint8, data, other []byte) {
		files := func(name string) ([]byte, error) {
			switch name {
			case "":
				return nil, fs.ErrNotExist
			case "quarters.png":
				return picture, nil
			}
			return other, nil
		}
		checkDecoded(t, []string{"glb", "gltf", "obj", "stl"}[format%4], data, files, format)
	})
}

// FuzzPLY is FuzzRead for meshes and clouds of points in PLY.
func FuzzPLY(f *testing.F) {
	for i, encoding := range plyEncodings {
		f.Add(uint8(80*i), []byte(cloudPLY(encoding, cavePoints(100))))
		f.Add(uint8(80*i), []byte(encodePLY(encoding, "comment TextureFile a.png\n", squareVertices(), squareFaces())))
	}
	picture := []byte(quarters())
	f.Fuzz(func(t *testing.T, choices uint8, data []byte) {
		checkDecoded(t, "ply", data, func(string) ([]byte, error) { return picture, nil }, choices)
	})
}

func checkDecoded(t *testing.T, extension string, data []byte, files model.Files, choices uint8) {
	m, err := decode(t.Context(), extension, model.Job{Model: &model.Model{Limits: fuzzLimits}, Data: data, Files: files})
	if err != nil {
		return
	}
	o := VoxelOptions{Size: 1 + int(choices>>3), Hollow: choices&4 != 0, Solid: choices&132 == 128, Colours: 8}
	scene, parts, err := m.VoxeliseParts(t.Context(), o)
	if err != nil {
		return
	}
	region, fit := scene.World.Region(), m.Fit(o)
	size := region.Size()
	cutOut := slices.ContainsFunc(m.model.Surfaces, func(s model.Surface) bool { return s.Cutoff != 0 || s.Blended || s.Colour[3] < 0 })
	if (world.Box{Max: fit}).Covers(world.Box{Max: size}) != world.All || !cutOut && int(slices.Max(size[:])) != o.Size {
		t.Errorf("at size %d it takes %v of %v", o.Size, size, fit)
	}
	if summarise(must(parts.Document(t.Context())).World, region).Hash != summarise(scene.World, region).Hash {
		t.Error("its parts are not the same voxels as the whole")
	}
}
