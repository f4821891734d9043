package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"karst/internal/fusetest"
	"karst/world"
)

// boxMesh is 2 x 1 x 1, off its origin and turned by an angle about X and then Z.
func boxMesh(t testing.TB, radians float64) *Model {
	var text strings.Builder
	sin, cos := math.Sincos(radians)
	for _, c := range cubePoints {
		x, y, z := 2*float64(c[0])+0.123, float64(c[1])+0.456, float64(c[2])+0.789
		y, z = y*cos-z*sin, y*sin+z*cos
		fmt.Fprintln(&text, "v", x*cos-y*sin, x*sin+y*cos, z)
	}
	return must(ReadFile(t.Context(), folderOf(t, "a.obj", text.String()+strings.Join(cubeFaces, "")), ReadOptions{}))
}

func imported(ctx context.Context, m *Model, o VoxelOptions) (*world.World, error) {
	scene, err := m.Voxelise(ctx, o)
	if err != nil {
		return nil, err
	}
	return scene.MergeIntoContext(ctx, world.New(), "box", world.Pos{1, 2, 3})
}

func TestVoxelisingReportsProgressEvenOfFewTriangles(t *testing.T) {
	var shares []float64
	must(boxMesh(t, 0).Voxelise(t.Context(), VoxelOptions{Size: 128, Progress: func(done float64) { shares = append(shares, done) }}))
	if len(shares) < 100 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress was %v", shares)
	}
}

func TestAnImportStopsWhereverItIsCancelled(t *testing.T) {
	m, o := boxMesh(t, 0), VoxelOptions{Size: 130}
	whole := fusetest.NewFuse(t, math.MaxInt64)
	must(imported(whole, m, o))
	asks := math.MaxInt64 - whole.Left()
	// There are 260 rows of lines, and at least 12 chunks in each of four passes.
	if asks < 260+4*12 {
		t.Fatalf("it asked only %d times whether to go on", asks)
	}
	for n := int64(0); n < asks*19/20; n += 5 {
		f := fusetest.NewFuse(t, n)
		w, err := imported(f, m, o)
		if late := -f.Left(); w != nil || !errors.Is(err, context.Canceled) || late > int64(runtime.GOMAXPROCS(0))+3 {
			t.Fatalf("cancelled at ask %d of %d, it asked %d more times and gave %v", n, asks, late, err)
		}
	}
}

func TestReadingStopsWhereverItIsCancelled(t *testing.T) {
	for _, path := range []string{folderOf(t, "a.obj", posterOBJ, "my poster.mtl", posterMTL+"b.png", "b.png", quarters()), folderOf(t, "a.gltf", posterGLTF())} {
		for n := int64(0); ; n++ {
			f := fusetest.NewFuse(t, n)
			m, err := ReadFile(f, path, ReadOptions{})
			if f.Left() >= 0 && n > 2 && err == nil {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, cancelled at ask %d, gave %v and %v", path, n, m, err)
			}
		}
	}
}

// BenchmarkBox voxelises a box and merges it into a world. The larger has ten times the surface, and 32 times the volume.
func BenchmarkBox(b *testing.B) {
	for _, degrees := range []float64{0, 20} {
		m := boxMesh(b, degrees*math.Pi/180)
		for _, size := range []int{1295, 4096} {
			b.Run(fmt.Sprintf("turned=%v/size=%d", degrees, size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(imported(b.Context(), m, VoxelOptions{Size: size}))
				}
			})
		}
	}
}

// BenchmarkVoxelise fills a ball of a million triangles. Each size has 4 times the surface of the last, and 8 times the volume.
func BenchmarkVoxelise(b *testing.B) {
	m := must(ReadFile(b.Context(), folderOf(b, "a.stl", binarySTL(ball(500, nil), 0)), ReadOptions{}))
	for _, size := range []int{256, 512, 1024} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(m.Voxelise(b.Context(), VoxelOptions{Size: size, ZUp: true}))
			}
		})
	}
}
