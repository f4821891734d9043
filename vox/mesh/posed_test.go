package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"karst/scene"
	"karst/world"
)

// The nodes that riggedGLTF can have. The first is the scene's root.
const (
	unposed   = `{"mesh":0}`
	instanced = `{"mesh":0,"translation":[0,0,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":6,"ROTATION":7,"SCALE":8}}}}`
	// As from an FBX: all in centimetres under a node that scales it, bound where the joints first stood.
	skinned = `{"scale":[0.01,0.01,0.01],"children":[1,2]},{"mesh":0,"skin":0,"translation":[900,0,0]},{"children":[3]},{"translation":[0,0,100]}`
)

// riggedGLTF is a unit cube whose high side in Z follows the second joint, and is raised by 1 by a morph.
func riggedGLTF(nodes string, changes ...string) string {
	var data []byte
	var accessors []string
	add := func(kind string, component, count int, numbers []float32) {
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"type":%q,"componentType":%d,"count":%d}`, len(data), kind, component, count))
		for _, n := range numbers {
			if component == 5121 {
				data = append(data, uint8(n))
			} else {
				data = must(binary.Append(data, binary.LittleEndian, n))
			}
		}
	}
	var positions, shifts, weights []float32
	for _, c := range cubePoints {
		z := float32(c[2])
		positions, shifts, weights = append(positions, float32(c[0]), float32(c[1]), z), append(shifts, 0, 0, z), append(weights, 1-z, z, 0, 0)
	}
	binds := [2]mgl32.Mat4{mgl32.Scale3D(100, 100, 100), mgl32.Translate3D(0, 0, -100).Mul4(mgl32.Scale3D(100, 100, 100))}
	add("VEC3", 5126, 8, positions)
	add("SCALAR", 5121, 36, []float32{0, 3, 2, 0, 2, 1, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7})
	add("VEC3", 5126, 8, shifts)
	add("VEC4", 5121, 8, slices.Repeat([]float32{0, 1, 0, 0}, 8))
	add("VEC4", 5126, 8, weights)
	add("MAT4", 5126, 2, append(binds[0][:], binds[1][:]...))
	add("VEC3", 5126, 2, []float32{0, 0, 0, 3, 0, 0})
	add("VEC4", 5126, 2, []float32{0, 0, 0, 1, 0, 0, 0.70710678, 0.70710678})
	add("VEC3", 5126, 2, []float32{1, 1, 1, 2, -1, 1})
	return strings.NewReplacer(changes...).Replace(fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[%s],
"skins":[{"joints":[2,3],"inverseBindMatrices":5}],
"meshes":[{"weights":[0],"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":4},"indices":1,"targets":[{"POSITION":2}]}]}],
"accessors":[%s],"bufferViews":[{"buffer":0,"byteLength":%d}],"buffers":[{"uri":"data:;base64,%s"}]}`,
		nodes, strings.Join(accessors, ","), len(data), base64.StdEncoding.EncodeToString(data)))
}

func TestAGLTFComesInItsDefaultPose(t *testing.T) {
	for name, c := range map[string]struct {
		text   string
		bounds world.Box
		voxels int64
	}{
		"at rest":               {riggedGLTF(skinned), box(0, 0, 0, 10, 10, 10), 1000},
		"a joint moved":         {riggedGLTF(skinned, "[0,0,100]", "[0,0,300]"), box(0, 0, 0, 10, 10, 30), 3000},
		"the root joint turned": {riggedGLTF(skinned, `{"children":[3]`, `{"rotation":[1,0,0,0],"children":[3]`), box(0, -10, -10, 10, 0, 0), 1000},
		"mirrored by a joint":   {riggedGLTF(skinned, `{"children":[3]`, `{"scale":[-1,1,1],"children":[3]`), box(-10, 0, 0, 0, 10, 10), 1000},
		"joints off the scene":  {riggedGLTF(skinned, `"nodes":[0]`, `"nodes":[1]`, "[0,0,100]", "[0,0,200]"), box(0, 0, 0, 10, 10, 20), 2000},
		"the mesh's weights":    {riggedGLTF(unposed, `"weights":[0]`, `"weights":[0.5]`), box(0, 0, 0, 10, 10, 15), 1500},
		"the node's weights":    {riggedGLTF(`{"mesh":0,"weights":[2]}`, `"weights":[0]`, `"weights":[0.5]`), box(0, 0, 0, 10, 10, 30), 3000},
		"a morph under a skin":  {riggedGLTF(skinned, `"weights":[0]`, `"weights":[1]`, "[0,0,100]", "[0,0,200]"), box(0, 0, 0, 10, 10, 30), 3000},
		"instances":             {riggedGLTF(instanced), box(0, 0, 10, 40, 20, 20), 3000},
	} {
		path := folderOf(t, "a.gltf", c.text)
		size, _ := must(ReadFile(t.Context(), path, ReadOptions{})).UsualSize(0)
		if v := voxelised(t, path, VoxelOptions{Size: size, ZUp: true}); v.Bounds != c.bounds || v.Voxels != c.voxels || len(v.warnings) > 0 {
			t.Errorf("%s: %d voxels in %v, with %q", name, v.Voxels, v.Bounds, v.warnings)
		}
	}
	for want, text := range map[string]string{
		"more than 16,777,216 triangles": riggedGLTF(`{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":9}}}}`,
			`}],"bufferViews"`, `},{"type":"VEC3","componentType":5126,"count":4000000000}],"bufferViews"`),
		"follows joint 1, and its skin has 1": riggedGLTF(skinned, `[2,3]`, `[2]`),
		"2 inverse bind matrices for 3":       riggedGLTF(skinned, `[2,3]`, `[2,3,0]`),
		"8 of SCALE for 2 instances":          riggedGLTF(instanced, `"SCALE":8`, `"SCALE":0`),
	} {
		_, err := ReadFile(t.Context(), folderOf(t, "a.gltf", text), ReadOptions{})
		mentions(t, []string{fmt.Sprint(err)}, want)
	}
}

// partsOf describes a mesh's objects, once it has checked that they are the same voxels as the whole.
func partsOf(t *testing.T, path string, size int) (lines, warnings []string) {
	t.Helper()
	whole, file, err := must(ReadFile(t.Context(), path, ReadOptions{})).VoxeliseParts(t.Context(), VoxelOptions{Size: size, ZUp: true})
	must(0, err)
	d := must(file.Document(t.Context()))
	if summarise(d.World, world.Everywhere).Hash != summarise(whole.World, world.Everywhere).Hash {
		t.Errorf("the parts of %s are not the whole", path)
	}
	for _, o := range slices.SortedFunc(d.Objects.All(), scene.InOrder) {
		line := fmt.Sprint(o.Name, " at ", d.Objects.Place(o).InWorld.At)
		if parent := d.Objects.Get(o.Parent); parent != nil {
			line += " in " + parent.Name
		}
		if o.Prefab != nil {
			line += fmt.Sprint(": ", summarise(world.New().Push(world.Layer{Sculpt: o.Prefab.Voxels}), world.Everywhere).Voxels)
		}
		lines = append(lines, line)
	}
	return lines, file.Warnings
}

func TestNamedPartsArriveAsObjects(t *testing.T) {
	low, high := boxOBJ(box(0, 0, 0, 20, 20, 10), outwards), boxOBJ(box(0, 0, 10, 10, 10, 20), outwards)
	both := []string{"table at [10 10 0]: 4000", "lamp #2 at [5 5 10]: 1000"}
	for _, c := range []struct {
		file, text string
		want       []string
	}{
		{"a.obj", "o table\ng wood\n" + low + "o lamp #2\ng brass\n" + high, both},
		{"a.obj", "o all\ng default\ng table\n" + low + "g default\ng lamp #2\n" + high, both},
		{"a.obj", low + "g lamp\n" + high, []string{"Mesh at [10 10 0]: 4000", "lamp at [5 5 10]: 1000"}},
		{"a.obj", "o table\n" + low + high, nil},
		{"a.obj", "o tile_0_0_0\n" + low + "o tile_0_0_-1\n" + high, nil},
		{"a.gltf", riggedGLTF(`{"name":"car","children":[1]},{"name":"body","mesh":0,"children":[2]},{"translation":[1,0,1],"children":[3,4]},{"name":"door","mesh":0},{"name":"empty"}`),
			[]string{"car at [0 0 0]", "body at [0 0 0] in car: 1000", "door at [10 0 10] in body: 1000"}},
	} {
		if got, _ := partsOf(t, folderOf(t, c.file, c.text), 20); !slices.Equal(got, c.want) {
			t.Errorf("got %q, not %q", got, c.want)
		}
	}
	// Neither half is closed, and the speck is under the lid's own surface.
	hall := box(0, 0, 0, 20, 20, 20)
	speck := strings.ReplaceAll(mat(outwards, 5, 5.1, 19), " 19\n", " 19.9\n")
	got, warnings := partsOf(t, folderOf(t, "a.obj", "o tub\n"+boxOBJ(hall, outwards, 5)+"o lid\n"+sideOf(hall, 5, outwards)+"o speck\n"+speck), 20)
	if mentions(t, warnings, `no voxels of their own: "speck"`); len(got) != 2 {
		t.Errorf("got %q", got)
	}
}

func TestAPartTooLargeForAnObjectIsPlainVoxels(t *testing.T) {
	got, warnings := partsOf(t, folderOf(t, "a.obj", "o hill\n"+boxOBJ(box(0, 0, 0, 576, 512, 512), outwards)+"o hut\n"+boxOBJ(box(0, 0, 512, 2, 2, 514), outwards)), 576)
	if mentions(t, warnings, `plain voxels: "hill"`); !slices.Equal(got, []string{"hut at [1 1 512]: 8"}) {
		t.Errorf("got %q", got)
	}
}
