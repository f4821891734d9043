package vox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"karst/world"
)

// A twin writes a random scene graph, and flattens it with matrices and floating
// point, a voxel at a time.
type twin struct {
	*rand.Rand
	chunks [][]byte
	sizes  [][3]int
	voxels [][]byte
	ids    int
	made   []twinNode // groups and shapes, which later transforms may share
}

type twinVoxel struct {
	centre [3]float64
	index  byte
}

type twinNode struct {
	id    int
	shown [][]twinVoxel // by instance, depth first
}

const twinHiddenLayer = 2

func (g *twin) addModel() {
	size := [3]int{1 + g.IntN(12), 1 + g.IntN(12), 1 + g.IntN(12)}
	var list []byte
	for range g.IntN(300) { // a few fall outside, repeat a cell or have index 0
		list = append(list, byte(g.IntN(size[0]+1)), byte(g.IntN(size[1])), byte(g.IntN(size[2])), byte(g.IntN(256)))
	}
	g.sizes, g.voxels, g.chunks = append(g.sizes, size), append(g.voxels, list), append(g.chunks, model(size[0], size[1], size[2], list...))
}

func (g *twin) content(depth int) (n twinNode) {
	if len(g.made) > 0 && g.IntN(4) == 0 {
		return g.made[g.IntN(len(g.made))]
	}
	n.id, g.ids = g.ids, g.ids+1
	if depth == 0 || depth < 3 && g.IntN(3) == 0 {
		var children []int
		for range 1 + g.IntN(5) {
			child := g.transform(depth + 1)
			children, n.shown = append(children, child.id), append(n.shown, child.shown...)
		}
		g.chunks = append(g.chunks, group(n.id, children...))
	} else {
		m := g.IntN(len(g.sizes))
		var own []twinVoxel
		for v := range slices.Chunk(g.voxels[m], 4) {
			if int(v[0]) < g.sizes[m][0] && v[3] != 0 {
				voxel := twinVoxel{index: v[3]}
				for axis := range 3 {
					voxel.centre[axis] = float64(v[axis]) + 0.5 - float64(g.sizes[m][axis]/2)
				}
				own = append(own, voxel)
			}
		}
		g.chunks, n.shown = append(g.chunks, shape(n.id, m)), [][]twinVoxel{own}
	}
	g.made = append(g.made, n)
	return n
}

func (g *twin) transform(depth int) (n twinNode) {
	n.id, g.ids = g.ids, g.ids+1
	child, columns, signs := g.content(depth), g.Perm(3), g.IntN(8)
	move, layer, hidden := [3]int{g.IntN(9) - 4, g.IntN(9) - 4, g.IntN(9) - 4}, -1, 0
	if depth > 0 {
		layer, hidden = g.IntN(7)-1, g.IntN(10)/9
	}
	g.chunks = append(g.chunks, chunk("nTRN", ints(n.id), dict("_hidden", fmt.Sprint(hidden)), ints(child.id, -1, layer, 1),
		dict("_r", fmt.Sprint(columns[0]|columns[1]<<2|signs<<4), "_t", fmt.Sprint(move[0], move[1], move[2]))))
	if hidden == 1 || layer == twinHiddenLayer {
		return n
	}
	for _, instance := range child.shown {
		moved := slices.Clone(instance)
		for i, v := range instance {
			for row, column := range columns {
				moved[i].centre[row] = float64(1-2*(signs>>row&1))*v.centre[column] + float64(move[row])
			}
		}
		n.shown = append(n.shown, moved)
	}
	return n
}

func TestRandomScenesFlattenAsThePlainFormulaSays(t *testing.T) {
	for seed := range uint64(200) {
		g := twin{Rand: rand.New(rand.NewPCG(seed, 1)), chunks: [][]byte{layer(twinHiddenLayer, "_hidden", "1")}}
		for range 3 {
			g.addModel()
		}
		shown, version := g.transform(0).shown, []int{150, 200}[seed%2]
		if version == 200 {
			slices.Reverse(shown)
		}
		want := cells{}
		for _, v := range slices.Concat(shown...) {
			want[world.Pos{int32(math.Floor(v.centre[0])), int32(math.Floor(v.centre[1])), int32(math.Floor(v.centre[2]))}] = world.MaterialID(v.index)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			sameCells(t, cellsOf(must(decodeBytes(t, voxFile(version, g.chunks...), Options{})).World), want)
		})
	}
}

func TestLayersArriveWithTheirVoxels(t *testing.T) {
	hiddenNode := chunk("nTRN", ints(8), dict("_hidden", "1"), ints(9, -1, 0, 1), dict())
	scene := must(decodeBytes(t, voxFile(150, dot(1), dot(2), dot(3), dot(4),
		transform(0, 1, -1), group(1, 2, 4, 6, 8), transform(2, 3, 5), shape(3, 0), transform(4, 5, 0), shape(5, 1),
		transform(6, 7, 1), shape(7, 2), hiddenNode, shape(9, 3),
		layer(0, "_name", "Walls\n%s"), layer(1, "_name", "Roof", "_hidden", "1"), layer(2, "_name", "2"), layer(3, "_name", "Gel\xe4nde"),
	), Options{}))
	var got []string
	for _, l := range scene.World.Layers {
		got = append(got, fmt.Sprintf("%s/%v/%d", l.Name, l.Hidden, l.Sculpt.Patch(world.ChunkKey{}).Solid.At(world.Pos{})))
	}
	want := []string{"Gelände/false/0", "Layer 5/false/1", "Walls %s/false/2", "Roof/true/3", "Walls %s (hidden objects)/true/4"}
	if !slices.Equal(got, want) {
		t.Errorf("layers %q, want %q", got, want)
	}
}

func TestFrames(t *testing.T) {
	keyed := voxFile(200, dot(1), dot(2),
		chunk("nTRN", ints(0), dict(), ints(1, -1, -1, 2), dict("_f", "12", "_t", "20 0 0", "_r", "20"), dict("_f", "2", "_t", "0 0 0")),
		chunk("nSHP", ints(1), dict(), ints(2, 1), dict("_f", "7"), ints(0), dict("_f", "0")))
	pack := voxFile(150, chunk("PACK", ints(3)), dot(1), dot(2), dot(3))
	for _, c := range []struct {
		file          []byte
		frame, frames int
		x             int32
		index         world.MaterialID
	}{{keyed, 0, 13, 0, 1}, {keyed, 2, 13, 0, 1}, {keyed, 6, 13, 8, 1}, {keyed, 7, 13, 10, 2}, {keyed, 12, 13, 19, 2}, {pack, 0, 3, 0, 1}, {pack, 2, 3, 0, 3}} {
		scene := must(decodeBytes(t, c.file, Options{Frame: c.frame}))
		if scene.Frames != c.frames {
			t.Errorf("%d frames, want %d", scene.Frames, c.frames)
		}
		sameCells(t, cellsOf(scene.World), cells{{c.x, 0, 0}: c.index})
	}
	for _, frame := range []int{-1, 3} {
		_, err := decodeBytes(t, pack, Options{Frame: frame})
		mentions(t, err, "the last is frame 2")
	}
}

func TestMaterialValues(t *testing.T) {
	floats := func(values ...float32) (b []byte) {
		for _, v := range values {
			b = append(b, ints(int(math.Float32bits(v)))...)
		}
		return b
	}
	matl := func(pairs ...string) []byte { return chunk("MATL", ints(9), dict(pairs...)) }
	type m = world.Material
	for name, c := range map[string]struct {
		chunk []byte
		want  m
	}{
		"stale keys":    {matl("_metal", "1", "_emit", "1", "_alpha", "1"), m{Roughness: 0.1, IOR: 1.3}},
		"metal":         {matl("_type", "_metal", "_metal", "0.8", "_rough", "0.25", "_weight", "1"), m{Kind: world.Metal, Metal: 0.8, Roughness: 0.25, IOR: 1.3}},
		"ri over ior":   {matl("_type", "_glass", "_alpha", "0.5", "_ior", "0.1", "_ri", "1.5"), m{Kind: world.Glass, Transparency: 0.5, Roughness: 0.1, IOR: 1.5}},
		"old glass":     {matl("_type", "_glass", "_weight", "0,75", "_ior", "0.5"), m{Kind: world.Glass, Transparency: 0.75, Roughness: 0.1, IOR: 1.5}},
		"emit":          {matl("_type", "_emit", "_emit", "0.5", "_flux", "2", "_trans", "1"), m{Kind: world.Emit, Emission: 4, Flux: 2, Roughness: 0.1, IOR: 1.3}},
		"blend":         {matl("_type", "_blend", "_metal", "0.3", "_trans", "0.2"), m{Kind: world.Blend, Metal: 0.3, Transparency: 0.2, Roughness: 0.1, IOR: 1.3}},
		"nonsense":      {matl("_type", "_emit", "_emit", "1e30", "_flux", "999", "_rough", "NaN", "_ri", "-4"), m{Kind: world.Emit, Emission: 32, Flux: 4, Roughness: 0.1, IOR: 1}},
		"stale own key": {matl("_type", "_metal", "_karst", "3 0.1 0 40 0 1.3"), m{Kind: world.Metal, Roughness: 0.1, IOR: 1.3}},
		"MATT glass":    {chunk("MATT", ints(9, 2), floats(0.5), ints(0b1110), floats(0.25, 0.9, 0.5)), m{Kind: world.Glass, Transparency: 0.5, Roughness: 0.25, IOR: 1.5}},
		"MATT emit":     {chunk("MATT", ints(9, 3), floats(0.5), ints(0b10100000), floats(0.5)), m{Kind: world.Emit, Emission: 4, Flux: 2, Roughness: 0.1, IOR: 1.3}},
	} {
		table := must(decodeBytes(t, voxFile(150, dot(9), c.chunk), Options{})).World.Materials
		c.want.Name, c.want.Slot, c.want.Colour = "Palette 9", 9, [3]uint8{0xff, 0xcc, 0x99}
		if len(table) != 256 || table[9] != c.want {
			t.Errorf("%s: %+v of %d, want %+v", name, table[9], len(table), c.want)
		}
	}
}

func TestCamerasArriveUnlessTheirSlotIsUnused(t *testing.T) {
	scene := must(decodeBytes(t, voxFile(200, dot(1),
		chunk("rCAM", ints(0), dict("_mode", "pers", "_focus", "0 0 0", "_angle", "0 0 0", "_radius", "1", "_fov", "45")),
		chunk("rCAM", ints(3), dict("_mode", "pers", "_focus", "1 2 3", "_angle", "-30 90 0", "_radius", "100", "_fov", "60")),
	), Options{}))
	sameCameras(t, scene.Cameras, world.Camera{Name: "Camera 3", Eye: [3]float64{1 + 50*math.Sqrt(3), 2, 53}, Target: [3]float64{1, 2, 3}, FOV: 60})
}

func sameCameras(t *testing.T, got []world.Camera, want ...world.Camera) {
	t.Helper()
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }
	if !slices.EqualFunc(got, want, func(a, b world.Camera) bool {
		return a.Name == b.Name && a.FOV == b.FOV && slices.EqualFunc(a.Eye[:], b.Eye[:], near) && slices.EqualFunc(a.Target[:], b.Target[:], near)
	}) {
		t.Errorf("cameras %v, want %v", got, want)
	}
}

func TestDamageIsRefusedWithItsCause(t *testing.T) {
	root := transform(0, 1, -1)
	for cause, file := range map[string][]byte{
		"is empty":            nil,
		"not MAIN":            slices.Concat([]byte("VOX "), ints(150), dot(1)),
		"data follows":        append(voxFile(150), dot(1)...),
		"has no XYZI":         voxFile(150, chunk("SIZE", ints(1, 1, 1))),
		"has no SIZE":         voxFile(150, chunk("XYZI", ints(0))),
		"257,1,1":             voxFile(150, model(257, 1, 1)),
		"-1,1,1":              voxFile(150, model(-1, 1, 1)),
		"whole colours":       voxFile(150, dot(1), chunk("RGBA", []byte{1, 2, 3})),
		"palette ends at 1":   voxFile(150, dot(2), chunk("RGBA", ints(0))),
		"not a rotation":      voxFile(150, dot(1), transform(0, 1, -1, "_r", "0"), shape(1, 0)),
		"bad _t":              voxFile(150, dot(1), transform(0, 1, -1, "_t", "1 2"), shape(1, 0)),
		"no frames":           voxFile(150, dot(1), chunk("nTRN", ints(0, 0, 1, -1, -1, 0)), shape(1, 0)),
		"used twice":          voxFile(150, dot(1), root, shape(1, 0), shape(1, 0)),
		"missing model 1":     voxFile(150, dot(1), root, shape(1, 1)),
		"missing model -1":    voxFile(150, dot(1), root, shape(1, -1)),
		"cannot hold":         voxFile(150, dot(1), root, group(1, 2), shape(2, 0)),
		"no root":             voxFile(150, dot(1), shape(0, 0)),
		"cycle":               voxFile(150, dot(1), root, group(1, 2), transform(2, 1, 0)),
		"unknown type 7":      voxFile(150, dot(1), chunk("MATT", ints(1, 7))),
		"IMAP chunk is cut":   voxFile(150, dot(1), chunk("IMAP", ints(1))),
		"-5 bytes are wanted": voxFile(150, dot(1), chunk("MATL", ints(1, 1, -5, 0))),
	} {
		scene, err := decodeBytes(t, file, Options{})
		if _, ok := errors.AsType[*CorruptError](err); !ok || scene != nil {
			t.Errorf("%s: got %v", cause, err)
		}
		mentions(t, err, cause)
	}
	for _, file := range [][]byte{ints(64, 64, 64), voxFile(150, chunk("TDCZ"))} {
		if _, err := decodeBytes(t, file, Options{}); !errors.As(err, new(*UnsupportedError)) {
			t.Errorf("got %v, want it unsupported", err)
		}
	}
}

// A file that is still being saved is cut short, perhaps after its size was taken.
func TestEveryTruncationIsDamage(t *testing.T) {
	whole := must(os.ReadFile("testdata/cases/keyframes.vox"))
	for n := range whole {
		for _, size := range []int{n, len(whole)} {
			if _, err := Decode(t.Context(), bytes.NewReader(whole[:n]), int64(size), Options{}); !errors.As(err, new(*CorruptError)) {
				t.Fatalf("%d bytes of %d: %v", n, size, err)
			}
		}
	}
}

func TestReadFileNamesWhatItCannotOpen(t *testing.T) {
	_, err := ReadFile(t.Context(), "testdata/none.vox", Options{})
	if mentions(t, err, "none.vox"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	_, err = ReadFile(t.Context(), "testdata", Options{})
	mentions(t, err, "testdata", "not a file")
}

func TestDecodeReportsProgressAndStops(t *testing.T) {
	file := voxFile(150, solidModel(64))
	var shares []float64
	must(decodeBytes(t, file, Options{Progress: func(done float64) { shares = append(shares, done) }}))
	if len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress %v", shares)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Decode(ctx, bytes.NewReader(file), int64(len(file)), Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Users' prefabs and exports have these keys, so their spelling and meaning are fixed.
func TestKarstsOwnKeysAreReadAsFirstWritten(t *testing.T) {
	root := chunk("nTRN", ints(0), dict("_karst_shift", "-5000 20 7"), ints(1, -1, -1, 1), dict())
	lava := dict("_type", "_emit", "_rough", "0.5", "_ri", "1.25", "_emit", "1", "_flux", "4", "_karst", "2 0.5 0.25 40 0.75 1.25", "_karst_name", "Lave été")
	camera := dict("_focus", "1 2 3", "_angle", "0 0 0", "_radius", "10", "_fov", "50", "_karst_name", "Gate")
	scene := must(decodeBytes(t, voxFile(150, dot(1), root, shape(1, 0), chunk("MATL", ints(1), lava), chunk("rCAM", ints(0), camera)), Options{}))
	material := world.Material{
		Name: "Lave été", Colour: [3]uint8{255, 255, 255}, Kind: world.Glass, Roughness: 0.5, Metal: 0.25, Emission: 40, Transparency: 0.75, IOR: 1.25, Slot: 1, Flux: 4,
	}
	gate := world.Camera{Name: "Gate", Eye: [3]float64{1, -8, 3}, Target: [3]float64{1, 2, 3}, FOV: 50}
	if scene.World.Materials[1] != material || scene.Shift != (world.Pos{-5000, 20, 7}) || len(scene.Cameras) != 1 || scene.Cameras[0] != gate {
		t.Errorf("got %+v, the shift %v and %+v", scene.World.Materials[1], scene.Shift, scene.Cameras)
	}
}
