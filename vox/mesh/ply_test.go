package mesh

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"karst/vox/mesh/internal/model"
	"karst/world"
)

var plyEncodings = []string{"ascii", "binary_little_endian", "binary_big_endian"}

// A plyElement has properties as a header gives them. In a row, a list's length comes before its numbers.
type plyElement struct {
	name       string
	properties []string
	rows       [][]float64
}

func encodePLY(encoding, comments string, elements ...plyElement) string {
	head := fmt.Sprintf("ply\nformat %s 1.0\n%s", encoding, comments)
	var body []byte
	order := map[bool]binary.ByteOrder{false: binary.LittleEndian, true: binary.BigEndian}[strings.Contains(encoding, "big")]
	put := func(kind string, v float64) {
		switch {
		case encoding == "ascii":
			body = append(strconv.AppendFloat(body, v, 'g', -1, 64), ' ')
		case kind == "uchar" || kind == "int8":
			body = append(body, byte(int(v)))
		case kind == "short" || kind == "ushort":
			body = must(binary.Append(body, order, uint16(int(v))))
		case kind == "int" || kind == "uint32":
			body = must(binary.Append(body, order, uint32(int(v))))
		case kind == "float":
			body = must(binary.Append(body, order, float32(v)))
		default:
			body = must(binary.Append(body, order, v))
		}
	}
	for _, e := range elements {
		head += fmt.Sprintf("element %s %d\nproperty %s\n", e.name, len(e.rows), strings.Join(e.properties, "\nproperty "))
		for _, row := range e.rows {
			for _, p := range e.properties {
				kind, rest, _ := strings.Cut(p, " ")
				count := 1
				if kind == "list" {
					kinds := strings.Fields(rest)
					put(kinds[0], row[0])
					kind, count, row = kinds[1], int(row[0]), row[1:]
				}
				for _, v := range row[:count] {
					put(kind, v)
				}
				row = row[count:]
			}
			if encoding == "ascii" {
				body[len(body)-1] = '\n'
			}
		}
	}
	return head + "end_header\n" + string(body)
}

var xyz, rgb = []string{"float x", "float y", "float z"}, []string{"uchar red", "uchar green", "uchar blue"}

func cloudPLY(encoding string, points [][]float64) string {
	return encodePLY(encoding, "", plyElement{"vertex", slices.Concat(xyz, rgb), points})
}

func readPLY(t testing.TB, text string, files ...string) *Model {
	return must(ReadFile(t.Context(), folderOf(t, append([]string{"a.ply", text}, files...)...), ReadOptions{}))
}

func TestAnyLayoutOfAPLYGivesBackWhatWasWritten(t *testing.T) {
	for seed := range uint64(90) {
		r := rand.New(rand.NewPCG(seed, 7))
		pick := func(from ...string) string { return from[r.IntN(len(from))] }
		place, colour, prefix := pick("float", "double", "short", "int8", "int"), pick("uchar", "float", "ushort"), pick("", "diffuse_")
		scale := map[string]float64{"uchar": 1, "float": 1.0 / 255, "ushort": 257}[colour]
		properties := []string{place + " x", place + " y", place + " z", colour + " " + prefix + "red", colour + " " + prefix + "green", colour + " " + prefix + "blue", "double quality"}
		order, vertices := r.Perm(len(properties)), plyElement{name: "vertex"}
		var want []model.Corner
		for _, i := range order {
			vertices.properties = append(vertices.properties, properties[i])
		}
		for range 3 + r.IntN(20) {
			c := model.Corner{Tint: model.Tint{255, uint8(r.Uint32()), uint8(r.Uint32()), 255}}
			numbers, row := []float64{6: r.Float64()}, []float64{}
			for i := range 3 {
				c.At[i] = float64(r.IntN(200) - 100)
				numbers[i], numbers[3+i] = c.At[i], float64(c.Tint[i])*scale
			}
			for _, i := range order {
				row = append(row, numbers[i])
			}
			want, vertices.rows = append(want, c), append(vertices.rows, row)
		}
		faces := plyElement{name: "face", properties: []string{"int flags", "list " + pick("uchar int", "int uint32", "ushort uchar") + pick(" vertex_indices", " vertex_index")}}
		for i := 0; seed%2 == 0 && i+2 < len(want); i += 3 {
			faces.rows = append(faces.rows, []float64{-1, 3, float64(i), float64(i + 1), float64(i + 2)})
		}
		elements := []plyElement{vertices, faces, {"camera", []string{"list uchar float lens"}, [][]float64{{2, 1, 1}}}}
		r.Shuffle(3, func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
		text := encodePLY(plyEncodings[seed%3], "comment made by\nobj_info a b\n", elements...)
		if head, body, _ := strings.Cut(text, "end_header\n"); seed%5 == 0 {
			text = strings.ReplaceAll(head, "\n", "\r\n") + "end_header\r\n" + body
		}
		m := readPLY(t, text).model
		got := slices.Clone(m.Points)
		for _, triangle := range m.Triangles {
			for i, at := range triangle.At {
				got = append(got, model.Point{At: at, Tint: triangle.Tint[i]})
			}
		}
		if seed%2 == 0 {
			want = want[:3*len(faces.rows)]
		}
		if !slices.EqualFunc(got, want, func(p model.Point, c model.Corner) bool {
			return p.Tint == c.Tint && [3]float64{float64(p.At[0]) + m.Origin[0], float64(p.At[1]) + m.Origin[1], float64(p.At[2]) + m.Origin[2]} == c.At
		}) {
			t.Fatalf("seed %d: %v came back as %v from %v", seed, want, got, m.Origin)
		}
	}
}

func squareVertices() plyElement {
	return plyElement{"vertex", slices.Concat(xyz, []string{"float s", "float t"}), [][]float64{{0, 0, 0, 0, 0}, {1, 0, 0, 1, 0}, {1, 0, 1, 1, 1}, {0, 0, 1, 0, 1}}}
}

func squareFaces() plyElement {
	return plyElement{"face", slices.Concat([]string{"list uchar int vertex_indices"}, rgb), [][]float64{{4, 0, 1, 2, 3, 0, 0, 255}}}
}

func TestThePLYsOfOtherPrograms(t *testing.T) {
	square := func(comments string, faces plyElement) voxels {
		return voxelised(t, folderOf(t, "a.ply", encodePLY("ascii", comments, squareVertices(), faces), "b c.png", quarters()), VoxelOptions{Size: 10})
	}
	square("comment TextureFile b c.png\n", squareFaces()).checkQuarters(t, 1, 8)
	square("comment TextureFile gone.png\ncomment TextureFile b c.png\n", plyElement{
		"face", []string{"list uchar int vertex_indices", "list uchar float texcoord", "int texnumber"}, [][]float64{{4, 0, 1, 2, 3, 8, 1, 0, 0, 0, 0, 1, 1, 1, 1}},
	}).checkQuarters(t, 8, 1)
	if v := square("", squareFaces()); v.of(blue) != 100 {
		t.Errorf("a blue face has %v", v.Counts)
	}
	if v := square("", plyElement{"tristrips", []string{"list int int vertex_indices"}, [][]float64{{7, 0, 1, 3, -1, 1, 2, 3}}}); v.Voxels != 100 {
		t.Errorf("strips have %d voxels", v.Voxels)
	}
	splats := readPLY(t, encodePLY("binary_little_endian", "", plyElement{
		"vertex", slices.Concat(xyz, []string{"float f_dc_0", "float f_dc_1", "float f_dc_2", "float opacity"}), [][]float64{{0, 0, 0, 1.7725, 0, -1.7725, 5}, {1, 0, 0, 0, 0, 0, 5}, {9, 0, 0, 0, 0, 0, -5}},
	}))
	if mentions(t, splats.Warnings, "Gaussian splats"); splats.Points != 2 || [3]uint8(splats.model.Points[0].Tint[:3]) != [3]uint8{255, 128, 0} {
		t.Errorf("the splats are %v", splats.model.Points)
	}
	mentions(t, readPLY(t, strings.Replace(cloudPLY("ascii", cavePoints(9)), "end_header\n", "end_header\n-nan(ind) 0 0 0 0 0\n", 1)).Warnings, "not a number are left out: 1")
}

func TestBadPLYsAreRefusedBeforeAnythingIsMade(t *testing.T) {
	whole := encodePLY("binary_big_endian", "", squareVertices(), squareFaces())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, c := range [][2]string{
		{"solid", `does not begin with "ply"`},
		{whole[:32], "ends within its header"},
		{whole[:len(whole)-2], "face 1 of 1: damaged: the file ends there"},
		{strings.Replace(whole, "vertex 4", "vertex 60000000", 1), "too short to hold them"},
		{strings.Replace(whole, "face 1", "face 9000000000000000000", 1), "too short to hold them"},
		{strings.Replace(whole, "list uchar", "list uint", 1), "a list cannot have 67108864"},
		{strings.Replace(whole, "float y", "real y", 1), `"property real y" is no property`},
		{strings.Replace(whole, "big", "middle", 1), "binary_middle_endian"},
		{strings.Replace(whole, "float x", "uint packed_position", 1), "compressed Gaussian splats"},
		{strings.Replace(encodePLY("ascii", "", squareVertices(), squareFaces()), "4 0 1 2 3", "4 0 1 2 4", 1), "uses vertex 4, and there are 4"},
		{"ply\nelement a 1\n" + strings.Repeat("property int a\n", 2000), "1024 properties"},
	} {
		_, err := ReadFile(t.Context(), folderOf(t, "a.ply", c[0]), ReadOptions{})
		mentions(t, []string{fmt.Sprint(err)}, c[1])
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 8<<20 {
		t.Errorf("refusing them took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

// cavePoints are at random on the walls of a winding chamber 12 m long and 3 m high, whose flat floor is red and the rest green.
func cavePoints(count int) (points [][]float64) {
	r := rand.New(rand.NewPCG(8, 9))
	for len(points) < count {
		x, angle := 12*r.Float64(), 2*math.Pi*r.Float64()
		radius := 2*math.Sqrt(min(x, 12-x, 2)/2) + 0.01*r.NormFloat64()
		y, z := math.Sin(x/2)+radius*math.Cos(angle), radius*math.Sin(angle)
		if z < -1 {
			points = append(points, []float64{x, y, -1, 255, 0, 0})
		} else {
			points = append(points, []float64{x, y, z, 0, 255, 0})
		}
	}
	return points
}

// airAbout counts the air that is joined to a voxel, and is negative if that reaches out of the bounds.
func (v voxels) airAbout(start world.Pos) int {
	seen := map[world.Pos]bool{}
	for queue := []world.Pos{start}; len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !seen[p] && v.At(p) == world.Air {
			if seen[p] = true; !v.Bounds.Contains(p) {
				return -1
			}
			for i := range 6 {
				next := p
				next[i/2] += int32(i%2*2 - 1)
				queue = append(queue, next)
			}
		}
	}
	return len(seen)
}

func TestAScannedCaveIsSealedAndEmptyHoweverSparse(t *testing.T) {
	// Ten metres' worth of a circle of radius 2 less its segment under the floor, and a little more at the ends.
	const volume = 103000
	for _, count := range []int{1500, 15000, 100000} {
		path := folderOf(t, "a.ply", cloudPLY("binary_little_endian", cavePoints(count)))
		size, real := must(ReadFile(t.Context(), path, ReadOptions{})).UsualSize(0)
		v := voxelised(t, path, VoxelOptions{Size: size})
		near(t, fmt.Sprint("the air in a cave of points: ", count), float64(v.airAbout(world.Pos{60, 0, 0}))/volume, 0.95, 0.06)
		if !real || len(v.Counts) > 255 || v.material(60, 0, v.Bounds.Min[2]).Colour != red {
			t.Errorf("of %d points, it is %d long with a floor of %v", count, size, v.material(60, 0, v.Bounds.Min[2]))
		}
		if count == 1500 {
			near(t, "the solid cave", float64(voxelised(t, path, VoxelOptions{Size: size, Solid: true}).Voxels)/volume, 1.05, 0.06)
			near(t, "the bare points", float64(voxelised(t, path, VoxelOptions{Size: size, KeepGaps: true}).Voxels), 1450, 50)
		}
	}
}

func TestStrayPointsAreJoinedToNothing(t *testing.T) {
	points := cavePoints(8000)
	clean := voxelised(t, folderOf(t, "a.ply", cloudPLY("ascii", points)), VoxelOptions{Size: 121})
	for i := range 10 {
		points = append(points, []float64{2 + 0.8*float64(i), math.Sin(1 + 0.4*float64(i)), 0.1 * float64(i), 0, 0, 255})
	}
	if v := voxelised(t, folderOf(t, "a.ply", cloudPLY("ascii", points)), VoxelOptions{Size: 121}); v.of(blue) != 10 || v.Voxels > clean.Voxels+30 {
		t.Errorf("ten strays add %d voxels, and %d are of their colour", v.Voxels-clean.Voxels, v.of(blue))
	}
}

func TestAModelWrittenAsPointsComesBackExactly(t *testing.T) {
	w, points := fill(fill(blank(), box(-9, -4, 0, 9, 4, 1), rock), box(0, 0, 0, 2, 2, 1), world.Air), [][]float64{}
	for p := range w.Region().Positions {
		if world.NewView(w).At(p) != world.Air {
			points = append(points, []float64{float64(p[0])/10 + 0.05, float64(p[1])/10 + 0.05, float64(p[2])/10 + 0.05, 128, 110, 90})
		}
	}
	path := folderOf(t, "a.ply", cloudPLY("ascii", points))
	size, _ := must(ReadFile(t.Context(), path, ReadOptions{})).UsualSize(0)
	if v := voxelised(t, path, VoxelOptions{Size: size}); v.Hash != summarise(w, w.Region()).Hash {
		t.Errorf("%d points came back as %d voxels in %v", len(points), v.Voxels, v.Bounds)
	}
}

// tubePLY is a passage along X, 3 m wide and open at its ends, on a map's grid.
func tubePLY(metres int, way facing) string {
	const around = 24
	vertices, faces := plyElement{name: "vertex", properties: []string{"double x", "double y", "double z"}}, plyElement{name: "face", properties: []string{"list uchar int vertex_indices"}}
	for i := range (metres + 1) * around {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%around) / around)
		vertices.rows = append(vertices.rows, []float64{500000 + float64(i/around), 5000000 + 1.5*cos, 1.5 * sin})
		if next := float64(i - i%around + (i+1)%around); i < metres*around {
			row := []float64{4, float64(i), next, next + around, float64(i + around)}
			if way == inwards {
				slices.Reverse(row[1:])
			}
			faces.rows = append(faces.rows, row)
		}
	}
	return encodePLY("binary_little_endian", "", vertices, faces)
}

func TestAScannedPassageIsOpenAndLifeSizeWhicheverWayItFaces(t *testing.T) {
	for _, way := range []facing{inwards, outwards} {
		path := folderOf(t, "a.ply", tubePLY(120, way))
		size, _ := must(ReadFile(t.Context(), path, ReadOptions{})).UsualSize(0)
		v := voxelised(t, path, VoxelOptions{Size: size})
		if v.Bounds != box(0, 0, 0, 1200, 30, 30) || summarise(v.World, box(0, 8, 5, 1200, 22, 25)).Voxels > 0 || !v.says("left empty") || !v.says("from 5000000,49999985,-15") {
			t.Errorf("it has %d voxels in %v, with %q", v.Voxels, v.Bounds, v.warnings)
		}
	}
}

// BenchmarkTenTimes reads and voxelises each kind of file, and then one with ten times as much in it.
func BenchmarkTenTimes(b *testing.B) {
	for _, times := range []int{1, 10} {
		wider := math.Sqrt(float64(times))
		points := cavePoints(100000 * times)
		for i, p := range points { // so many chambers in a row
			p[0] += 12 * float64(i%times)
		}
		copies := strings.Repeat(`{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":6}}}},`, 1000*times)
		var parts strings.Builder
		for i := range int32(400 * times) {
			side := int32(20 * wider)
			fmt.Fprint(&parts, "o part", i, "\n", boxOBJ(world.Cube(world.Pos{i % side * 8, i / side * 8, 0}, 6), outwards))
		}
		for _, c := range []struct {
			name, text string
			size       float64
		}{
			{"cloud.ply", cloudPLY("binary_little_endian", points), 240 * float64(times)},
			{"text-cloud.ply", cloudPLY("ascii", points), 240 * float64(times)},
			{"mesh.ply", tubePLY(40*times, inwards), 400 * float64(times)},
			{"parts.obj", parts.String(), 160 * wider},
			{"instances.gltf", riggedGLTF(copies+unposed, `"scenes":[{"nodes":[0]}],`, ""), 16},
		} {
			path := folderOf(b, c.name, c.text)
			b.Run(fmt.Sprintf("%s/times=%d", c.name, times), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, _, err := must(ReadFile(b.Context(), path, ReadOptions{})).VoxeliseParts(b.Context(), VoxelOptions{Size: int(c.size)})
					must(0, err)
				}
			})
		}
	}
}
