package vox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"karst/world"
)

// doubling shows a model 2^levels times, each level's second half moved by step(level).
func doubling(levels int, model []byte, step func(level int) world.Pos) []byte {
	chunks := [][]byte{model, transform(0, 1, -1)}
	for level := range levels {
		id, d := 1+3*level, step(level)
		chunks = append(chunks, group(id, id+1, id+2), transform(id+1, id+3, 0), transform(id+2, id+3, 0, "_t", fmt.Sprint(d[0], d[1], d[2])))
	}
	if model == nil {
		return voxFile(150, append(chunks, group(1+3*levels))...)
	}
	return voxFile(150, append(chunks, shape(1+3*levels, 0))...)
}

func inPlace(int) world.Pos { return world.Pos{} }

func spaced(gap int32) func(int) world.Pos {
	return func(level int) (d world.Pos) {
		d[level%3] = gap << (level / 3)
		return d
	}
}

func nested(depth int) []byte {
	chunks := [][]byte{dot(1)}
	for i := range depth - 1 {
		chunks = append(chunks, transform(2*i, 2*i+1, 0), group(2*i+1, 2*i+2))
	}
	return voxFile(150, append(chunks, transform(2*depth-2, 2*depth-1, 0), shape(2*depth-1, 0))...)
}

// dust is a model of the largest size with a voxel every so many cells.
func dust(gap int32) []byte {
	var voxels []byte
	for p := range world.Cube(world.Pos{}, 256/gap).Positions {
		voxels = append(voxels, byte(p[0]*gap), byte(p[1]*gap), byte(p[2]*gap), 1)
	}
	return model(256, 256, 256, voxels...)
}

var hostileFiles = []struct {
	name, cause string
	make        func() []byte
}{
	{"voxel count", "lists 2147483647 voxels", func() []byte {
		return voxFile(150, chunk("SIZE", ints(1, 1, 1)), chunk("XYZI", ints(math.MaxInt32)))
	}},
	{"child count", "lists 2147483647 items", func() []byte { return voxFile(150, chunk("nGRP", ints(1, 0, math.MaxInt32))) }},
	{"key count", "lists 2147483647 items", func() []byte { return voxFile(150, chunk("MATL", ints(1, math.MaxInt32))) }},
	{"chunk size", "cut short", func() []byte { return voxFile(150, []byte("RGBA"), ints(-1, -1)) }},
	{"deep", "deep", func() []byte { return nested(200_000) }},
	{"nodes", "nodes", func() []byte { return nested(300_000) }},
	{"chunks", "chunks", func() []byte { return voxFile(150, bytes.Repeat(chunk("none"), 3<<20)) }},
	{"models", "models", func() []byte { return voxFile(150, bytes.Repeat(dot(1), 300_000)) }},
	{"children", "description", func() []byte {
		var groups [][]byte
		for id := range 8 {
			groups = append(groups, chunk("nGRP", ints(id, 0, 2_000_000), make([]byte, 8_000_000)))
		}
		return voxFile(150, groups...)
	}},
	{"copies", "objects", func() []byte { return doubling(100, dot(1), inPlace) }},
	{"copies of nothing", "nodes", func() []byte { return doubling(100, nil, inPlace) }},
	{"copied voxels", "voxels", func() []byte { return doubling(12, solidModel(64), spaced(64)) }},
	{"copied dust", "8x8x8", func() []byte { return doubling(10, dust(8), spaced(256)) }},
	{"scattered copies", "scattered", func() []byte { return doubling(17, dust(64), spaced(1<<20)) }},
	{"scattered dots", "scattered", func() []byte { return doubling(17, dot(1), spaced(1<<20)) }},
	{"scattered blocks", "scattered", func() []byte { return doubling(14, solidModel(32), spaced(128)) }},
	{"scattered models", "scattered", func() []byte {
		const models = 20_000
		chunks, children := [][]byte{bytes.Repeat(dust(64), models), transform(0, 1, -1)}, make([]int, models)
		for i := range children {
			children[i] = 2 + 2*i
			chunks = append(chunks, transform(2+2*i, 3+2*i, 0, "_t", fmt.Sprint(256*i, 0, 0)), shape(3+2*i, i))
		}
		return voxFile(150, append(chunks, group(1, children...))...)
	}},
	{"far away", "from the origin", func() []byte {
		return doubling(4, dot(1), func(int) world.Pos { return world.Pos{math.MaxInt32} })
	}},
}

// All that is allocated, collected or not, bounds the peak from above.
func TestHostileFilesAreRefusedInLittleMemory(t *testing.T) {
	for _, c := range hostileFiles {
		t.Run(c.name, func(t *testing.T) {
			file := c.make()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := DecodeObjects(t.Context(), bytes.NewReader(file), int64(len(file)), Options{})
			runtime.ReadMemStats(&after)
			if !errors.As(err, new(*LimitError)) && !errors.As(err, new(*CorruptError)) {
				t.Fatalf("got %v", err)
			}
			mentions(t, err, c.cause)
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 180e6 {
				t.Errorf("allocated %d bytes", spent)
			}
		})
	}
}

func TestLargeHonestScenesAreWithinTheLimits(t *testing.T) {
	if n := len(cellsOf(must(decodeBytes(t, doubling(15, dot(1), spaced(3)), Options{})).World)); n != 1<<15 {
		t.Errorf("%d voxels from 32,768 copies", n)
	}
	sameCells(t, cellsOf(must(decodeBytes(t, nested(1024), Options{})).World), cells{{}: 1})
	_, err := decodeBytes(t, nested(1025), Options{})
	mentions(t, err, "1024 deep")
}

func BenchmarkRefuse(b *testing.B) {
	for _, c := range hostileFiles {
		b.Run(c.name, func(b *testing.B) {
			file := c.make()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := DecodeObjects(b.Context(), bytes.NewReader(file), int64(len(file)), Options{}); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}

// memoryFile is a file of a known size, for exports that need no disk.
type memoryFile []byte

func (f memoryFile) WriteAt(p []byte, at int64) (int, error) { return copy(f[at:], p), nil }

func encodeBytes(ctx context.Context, p *ExportPlan) (memoryFile, error) {
	file := make(memoryFile, p.Parts[0].Bytes)
	return file, p.encode(ctx, file, &p.Parts[0], silent)
}

// FuzzDecode demands that a file is refused with a typed error, or else makes
// the trip out and in again with every voxel and material the same.
func FuzzDecode(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/cases/*.vox")) {
		f.Add(must(os.ReadFile(path)), uint8(0))
	}
	f.Add(doubling(3, dust(128), spaced(100)), uint8(0))
	f.Add(voxFile(150, chunk("PACK", ints(2)), dot(1), dot(2), chunk("MATT", ints(1, 3, 1<<29, 0x2a, 1<<29, 1<<29, 1<<29))), uint8(1))
	f.Add(voxFile(200, dot(1), chunk("MATL", ints(1), dict("_type", "_emit", "_emit", "1", "_flux", "4", "_karst", "0 0.1 0 40 0 1.3")),
		chunk("rCAM", ints(0), dict("_focus", "1 2 3", "_angle", "-30 90 0", "_radius", "100", "_fov", "60"))), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, frame uint8) {
		// A scene near the limits takes longer than the fuzzer waits, so it must stop when told.
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		scene, err := Decode(ctx, bytes.NewReader(data), int64(len(data)), Options{Frame: int(frame)})
		if err != nil {
			typed := errors.As(err, new(*CorruptError)) || errors.As(err, new(*LimitError)) || errors.As(err, new(*UnsupportedError))
			if !typed && ctx.Err() == nil {
				mentions(t, err, "there is no frame")
			}
			return
		}
		if err := survivesTrip(ctx, scene, data, int(frame)); err != nil && ctx.Err() == nil {
			t.Fatal(err)
		}
	})
}

// survivesTrip opens a file as objects and exports it, and compares both with the flattened scene.
func survivesTrip(ctx context.Context, scene *Scene, data []byte, frame int) error {
	f, err := DecodeObjects(ctx, bytes.NewReader(data), int64(len(data)), Options{Frame: frame})
	if err != nil {
		return err
	}
	d, err := f.Document(ctx)
	if err != nil {
		return err
	}
	p, err := PlanDocument(ctx, d, world.NewView(d.World).Store, ExportOptions{KeepPositions: true, Still: frame != 0})
	if err != nil {
		return err
	}
	file, err := encodeBytes(ctx, p)
	if err != nil {
		return err
	}
	back, err := Decode(ctx, bytes.NewReader(file), int64(len(file)), Options{})
	if err != nil {
		return err
	}
	before, errBefore := world.NewView(scene.World).Summarise(ctx, world.Everywhere)
	after, errAfter := world.NewView(back.World).Summarise(ctx, world.Everywhere)
	alike := func(a, b world.Material) bool { return a.Appearance() == b.Appearance() }
	if before.Hash != after.Hash || !slices.EqualFunc(scene.World.Materials, back.World.Materials, alike) {
		return errors.New("the scene changed on the trip")
	}
	return errors.Join(errBefore, errAfter)
}
