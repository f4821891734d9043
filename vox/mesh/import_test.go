package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/world"
)

const cubeCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"

var cubeFaces = []string{"f -8 -5 -6 -7\n", "f -4 -3 -2 -1\n", "f -8 -7 -3 -4\n", "f -7 -6 -2 -3\n", "f -6 -5 -1 -2\n", "f -5 -8 -4 -1\n"}

var cubeOBJ = cubeCorners + strings.Join(cubeFaces, "")

// ball is a sphere of radius 1 with 4n² triangles, without those for which skip is true.
func ball(n int, skip func(ring, segment int) bool) (triangles [][3][3]float32) {
	at := func(ring, segment int) [3]float32 {
		down, round := math.Pi*float64(ring)/float64(n), math.Pi*float64(segment%(2*n))/float64(n)
		return [3]float32{float32(math.Sin(down) * math.Cos(round)), float32(math.Sin(down) * math.Sin(round)), float32(math.Cos(down))}
	}
	for i := range n {
		for j := range 2 * n {
			if skip == nil || !skip(i, j) {
				triangles = append(triangles, [3][3]float32{at(i, j), at(i+1, j), at(i+1, j+1)}, [3][3]float32{at(i, j), at(i+1, j+1), at(i, j+1)})
			}
		}
	}
	return triangles
}

func binarySTL(triangles [][3][3]float32, attribute uint16) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", "solid, though binary"), uint32(len(triangles)))
	for _, t := range triangles {
		data = binary.LittleEndian.AppendUint16(must(binary.Append(append(data, make([]byte, 12)...), binary.LittleEndian, t[:])), attribute)
	}
	return string(data)
}

func TestABallHasItsVolume(t *testing.T) {
	const size, volume = 150, math.Pi / 6 * 150 * 150 * 150
	r := rand.New(rand.NewPCG(1, 2))
	turnedAtRandom := ball(96, nil)
	for i := range turnedAtRandom {
		if r.IntN(2) == 0 {
			slices.Reverse(turnedAtRandom[i][:])
		}
	}
	for name, triangles := range map[string][][3][3]float32{
		"closed":           ball(96, nil),
		"turned at random": turnedAtRandom,
		"twice over":       append(ball(96, nil), ball(96, nil)...),
		"holed":            ball(96, func(ring, segment int) bool { return ring/8 == 3 && segment < 12 || r.IntN(100) == 0 }),
	} {
		v := voxelised(t, folderOf(t, "ball.stl", binarySTL(triangles, 0)), VoxelOptions{Size: size})
		near(t, "the volume of a ball that is "+name, float64(v.Voxels)/volume, 1, 0.003)
		if v.Bounds != world.Cube(world.Pos{}.Offset(-size/2), size) || (len(v.warnings) > 0) != (name == "holed") {
			t.Errorf("a ball that is %s has the bounds %v, and %q", name, v.Bounds, v.warnings)
		}
	}
}

func TestALandscapesHollowsStayOpen(t *testing.T) {
	height := func(x, y float64) float64 { return 16 - 10*math.Cos(x/8)*math.Cos(y/8) }
	at := func(x, y int) [3]float32 {
		return [3]float32{float32(x), float32(y), float32(height(float64(x), float64(y)))}
	}
	var land [][3][3]float32
	for i := range 100 * 100 {
		x, y := i%100, i/100
		land = append(land, [3][3]float32{at(x, y), at(x+1, y), at(x+1, y+1)}, [3][3]float32{at(x, y), at(x+1, y+1), at(x, y+1)})
	}
	v := voxelised(t, folderOf(t, "land.stl", binarySTL(land, 0)), VoxelOptions{Size: 100})
	for p := range (world.Box{Min: world.Pos{0, 0, 30}, Max: world.Pos{100, 100, 31}}).Positions {
		for p[2] > 0 && v.At(p) == world.Air {
			p[2]--
		}
		if want := height(float64(p[0])+0.5, float64(p[1])+0.5); math.Abs(float64(p[2])+0.5-want) > 2 {
			t.Fatalf("the ground is at %v, where its height is %.1f", p, want)
		}
	}
}

func TestAHollowBallDoesNotLeak(t *testing.T) {
	v := voxelised(t, folderOf(t, "ball.stl", binarySTL(ball(20, nil), 0x8000|31<<10)), VoxelOptions{Size: 30, Hollow: true})
	if air := v.airAbout(world.Pos{}); v.Voxels > int64(air)/3 || v.material(0, 0, 14).Colour != red {
		t.Errorf("%d voxels of %v enclose %d", v.Voxels, v.material(0, 0, 14), air)
	}
}

func TestOrdinaryOBJs(t *testing.T) {
	const ell = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n"
	for _, c := range []struct {
		name, text string
		voxels     int64
		size       world.Pos
	}{
		{"quads with negative indices", cubeOBJ, 8000, world.Pos{20, 20, 20}},
		{"Windows line ends", "\xef\xbb\xbf" + strings.ReplaceAll(cubeOBJ, "\n", " # a comment\r\n"), 8000, world.Pos{20, 20, 20}},
		{"old Mac line ends", strings.ReplaceAll(strings.ReplaceAll(cubeOBJ, "f ", "f\t\\\n"), "\n", "\r"), 8000, world.Pos{20, 20, 20}},
		{"a missing face", cubeCorners + strings.Join(cubeFaces[1:], ""), 8000, world.Pos{20, 20, 20}},
		{"two missing faces", cubeCorners + strings.Join(cubeFaces[:2], "") + strings.Join(cubeFaces[4:], ""), 8000, world.Pos{20, 20, 20}},
		{"a corner that is no number", cubeOBJ + "v nan 0 0\nf 1 2 -1\n", 8000, world.Pos{20, 20, 20}},
		{"a concave sheet", ell, 300, world.Pos{20, 1, 20}},
		{"a wire", "v 0 0 0\nv 0 1 0\nv 0.001 0 0\nf 1 2 3\n", 20, world.Pos{1, 1, 20}},
	} {
		if v := voxelised(t, folderOf(t, "a.OBJ", c.text), VoxelOptions{Size: 20}); v.Voxels != c.voxels || v.Bounds.Size() != c.size {
			t.Errorf("%s: %d voxels in %v", c.name, v.Voxels, v.Bounds)
		}
	}
	if v := voxelised(t, folderOf(t, "a.obj", cubeOBJ), VoxelOptions{Size: 20, Hollow: true}); v.Voxels != 8000-18*18*18 {
		t.Errorf("a hollow cube has %d voxels", v.Voxels)
	}
}

const textSTL = "solid a\r\nfacet normal 0 0 1\r\n outer loop\r\n  vertex 0 0 0\r\n  vertex 1e1 0 0\r\n  VERTEX 0 0 5\r\n endloop\r\nendfacet\r\nendsolid\r\n"

func TestTextSTLHasZUp(t *testing.T) {
	if v := voxelised(t, folderOf(t, "a.stl", textSTL), VoxelOptions{Size: 20}); v.Bounds.Size() != (world.Pos{20, 1, 10}) {
		t.Errorf("its bounds are %v", v.Bounds)
	}
}

var red, green, blue = [3]uint8{255, 0, 0}, [3]uint8{0, 255, 0}, [3]uint8{0, 0, 255}

// quarters is red and green above, and blue and nothing below.
func quarters() string {
	return pictureOf(2, 2, func(x, y int) color.NRGBA { return [4]color.NRGBA{redTexel, {G: 255, A: 255}, blueTexel}[x+2*y] })
}

const (
	posterOBJ = "mtllib my poster.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3 4/4\n"
	posterMTL = "newmtl a\nKd 0 0 1\nNs 10\nmap_Kd -s 1 1 1 -clamp on "
)

func (v voxels) checkQuarters(t *testing.T, left, right int32) {
	t.Helper()
	y := v.Bounds.Min[1]
	if v.material(left, y, 8).Colour != red || v.material(right, y, 8).Colour != green || v.material(left, y, 1).Colour != blue || v.At(world.Pos{right, y, 1}) != world.Air {
		t.Errorf("the poster in %v has %v, with %q", v.Bounds, v.World.Materials, v.warnings)
	}
}

func TestColours(t *testing.T) {
	voxelised(t, folderOf(t, "a.obj", posterOBJ, "my poster.mtl", posterMTL+`maps\a b.png`, "maps/a b.png", quarters()), VoxelOptions{Size: 10}).checkQuarters(t, 1, 8)

	v := voxelised(t, folderOf(t, "a.obj", posterOBJ, "my poster.mtl", posterMTL+"gone.png"), VoxelOptions{Size: 10})
	if mentions(t, v.warnings, `"gone.png" is left out: the file does not exist`); v.Voxels != 100 || v.World.Materials[1].Colour != blue {
		t.Errorf("without its texture it is %v", v.World.Materials)
	}
	mentions(t, voxelised(t, folderOf(t, "a.obj", posterOBJ), VoxelOptions{Size: 10}).warnings, "my poster.mtl")
}

// posterGLTF is a square of side 1 with a texture, after some replacements in its text.
func posterGLTF(changes ...string) string {
	data := must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0}))
	data = append(data, 0, 1, 2, 2, 1, 3)
	return strings.NewReplacer(changes...).Replace(fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"children":[1],"scale":[1,1,1]},{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"indices":2,"material":0}]}],
"materials":[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"textures":[{"source":0}],
"images":[{"uri":"data:image/png;base64,%s"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},{"bufferView":0,"byteOffset":12,"componentType":5126,"count":4,"type":"VEC2"},
{"bufferView":1,"componentType":5121,"count":6,"type":"SCALAR"},{"bufferView":0,"componentType":5126,"type":"VEC3","count":4}],
"bufferViews":[{"buffer":0,"byteLength":80,"byteStride":20},{"buffer":0,"byteOffset":80,"byteLength":6}],
"buffers":[{"byteLength":86,"uri":"data:;base64,%s"}]}`, base64.StdEncoding.EncodeToString([]byte(quarters())), base64.StdEncoding.EncodeToString(data)))
}

const sparseAccessor = `"type":"VEC3","sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":5,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}},{"bufferView":0,"byteOffset":12`

func TestOrdinaryGLTFs(t *testing.T) {
	poster := func(changes ...string) voxels {
		return voxelised(t, folderOf(t, "a.gltf", posterGLTF(changes...), "a b.png", quarters()), VoxelOptions{Size: 10})
	}
	poster().checkQuarters(t, 1, 8)
	poster(`"scale":[1,1,1]`, `"scale":[-1,1,1]`).checkQuarters(t, -2, -9)
	poster(`"scale":[1,1,1]`, `"rotation":[0,1,0,0],"translation":[3,0,0]`).checkQuarters(t, 28, 21)
	poster(`"scale":[1,1,1]`, `"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1]`).checkQuarters(t, 21, 28)
	poster(`"indices":2`, `"mode":5`).checkQuarters(t, 1, 8)
	poster(`"images":[{`, `"images":[{"uri":"a%20b.png"},{`).checkQuarters(t, 1, 8)
	poster(`{"index":0}`, `{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0.5,0]}}}`).checkQuarters(t, 8, 1)
	mentions(t, poster(`"images":[{`, `"images":[{"uri":"gone.png"},{`).warnings, "gone.png")
	mentions(t, poster(`{"asset"`, `{"extensionsUsed":["KHR_texture_basisu"],"asset"`).warnings, `"KHR_texture_basisu" (KTX2 textures)`)
	// The positions serve as colours: red rises to the right, and green upwards.
	if c := poster(`"TEXCOORD_0":1},"indices":2,"material":0`, `"COLOR_0":3},"indices":2`).material(9, -1, 0).Colour; c[0] < 240 || c[1] > 80 || c[2] != 0 {
		t.Errorf("the red corner is %v", c)
	}
	// The last corner is moved from 1,1,0 to 0,1,1.
	if v := poster(`"type":"VEC3"},{"bufferView":0,"byteOffset":12`, sparseAccessor); v.Bounds.Size()[1] < 9 {
		t.Errorf("with a sparse accessor its bounds are %v", v.Bounds)
	}
}

func TestAMirroredNodeIsNotInsideOut(t *testing.T) {
	// A sheet's voxels lie behind it. The first square fixes the grid, and the second is on a plane of it.
	for _, scale := range []string{"1", "-1"} {
		text := posterGLTF(`"children":[1]`, `"children":[1,2,3]`, `{"mesh":0}`, `{"mesh":0,"translation":[0,0,0.5]},{"mesh":0,"translation":[0,0,-0.5]},
			{"mesh":0,"scale":[1,`+scale+`,1],"translation":[0,`+map[string]string{"1": "0", "-1": "1"}[scale]+`,0]}`, "MASK", "OPAQUE")
		if v := voxelised(t, folderOf(t, "a.gltf", text), VoxelOptions{Size: 10}); v.At(world.Pos{5, 0, 5}) == world.Air || v.At(world.Pos{5, -1, 5}) != world.Air {
			t.Errorf("scaled by %s, the sheet's voxels are in front of it", scale)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"a.gltf", posterGLTF(`{"asset"`, `{"extensionsRequired":["KHR_draco_mesh_compression"],"asset"`), `needs the extension "KHR_draco_mesh_compression"`},
		{"a.gltf", posterGLTF(`"2.0"`, `"1.0"`), "glTF 1.0"},
		{"a.gltf", posterGLTF(`{"mesh":0}`, `{"children":[0]}`), "within itself"},
		{"a.gltf", posterGLTF(`"count":4,"type":"VEC3"`, `"count":5,"type":"VEC3"`), "do not fit"},
		{"a.gltf", posterGLTF(`"count":4,"type":"VEC3"`, `"count":3,"type":"VEC3"`), "vertex 3"},
		{"a.gltf", posterGLTF(`"count":6`, `"count":4000000000`), "more than 16,777,216 triangles"},
		{"a.gltf", posterGLTF(`"buffers":[{`, `"buffers":[{"uri":"gone.bin"},{`), "gone.bin"},
		{"a.gltf", posterGLTF(`"buffers":[{`, `"buffers":[{"uri":"scheme://a.bin"},{`), "only files are read"},
		{"a.glb", "glTF\x02\x00\x00\x00\xff\x00\x00\x00", "should have 255 bytes"},
		{"a.glb", "", "does not parse"},
		{"a.obj", cubeCorners + "f 1 2 9", "line 9: a face uses vertex 9, and there are 8"},
		{"a.obj", "v 1 2 x", `line 1: "x" is not a number`},
		{"a.obj", cubeCorners, "no triangles"},
		{"a.obj", "v 1 1 1\nf 1 1 1", "one point"},
		{"a.stl", binarySTL(ball(2, nil), 0)[:300], "lists 16 triangles but holds 4"},
		{"a.stl", textSTL[:strings.Index(textSTL, "endloop")], "ends within a facet"},
		{"a.fbx", "", "must be a .glb"},
	} {
		_, err := ReadFile(t.Context(), folderOf(t, c[0], c[1]), ReadOptions{})
		mentions(t, []string{fmt.Sprint(err)}, c[0]+": ")
		mentions(t, []string{fmt.Sprint(err)}, c[2])
	}
	m := must(ReadFile(t.Context(), folderOf(t, "a.obj", cubeOBJ), ReadOptions{}))
	_, err := m.Voxelise(t.Context(), VoxelOptions{Size: MaxSize})
	mentions(t, []string{fmt.Sprint(err)}, "the most it can be is 33")
}

func TestFilesInsideTheFolderAreFoundByAnyName(t *testing.T) {
	for _, name := range []string{"../mesh/maps/b.png", "link.png", "ABSOLUTE"} {
		path := folderOf(t, "mesh/a.obj", posterOBJ, "mesh/maps/b.png", quarters())
		dir := filepath.Dir(path)
		must(0, os.Symlink(filepath.Join("maps", "b.png"), filepath.Join(dir, "link.png")))
		must(0, os.WriteFile(filepath.Join(dir, "my poster.mtl"), []byte(posterMTL+strings.Replace(name, "ABSOLUTE", filepath.Join(dir, "maps", "b.png"), 1)), 0o600))
		voxelised(t, path, VoxelOptions{Size: 10}).checkQuarters(t, 1, 8)
	}
}

func TestFilesOutsideTheFolderNeedLeave(t *testing.T) {
	for _, name := range []string{"../other/b.png", "link.png", "ABSOLUTE"} {
		path := folderOf(t, "mesh/a.obj", posterOBJ, "other/b.png", quarters())
		dir := filepath.Dir(path)
		picture := filepath.Join(dir, "..", "other", "b.png")
		must(0, os.Symlink(picture, filepath.Join(dir, "link.png")))
		must(0, os.WriteFile(filepath.Join(dir, "my poster.mtl"), []byte(posterMTL+strings.Replace(name, "ABSOLUTE", picture, 1)), 0o600))
		m := must(ReadFile(t.Context(), path, ReadOptions{}))
		if mentions(t, m.Warnings, "outside the mesh's folder"); !m.WantsOutside || m.model.Surfaces[1].Texture != nil {
			t.Errorf("%s was read", name)
		}
		if m = must(ReadFile(t.Context(), path, ReadOptions{AllowOutside: true})); len(m.Warnings) > 0 || m.model.Surfaces[1].Texture == nil {
			t.Errorf("with leave, %s gave %q", name, m.Warnings)
		}
	}
	path := folderOf(t, "mesh/a.gltf", posterGLTF(`"buffers":[{`, `"buffers":[{"uri":"%2e%2e/a.bin"},{`), "a.bin", strings.Repeat("\x00", 86))
	if _, err := ReadFile(t.Context(), path, ReadOptions{}); !errors.Is(err, ErrOutside) {
		t.Errorf("a buffer outside gave %v", err)
	}
}
