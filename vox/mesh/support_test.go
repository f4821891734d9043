package mesh

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mentions(t *testing.T, sentences []string, want string) {
	t.Helper()
	if all := strings.Join(sentences, "\n"); !strings.Contains(all, want) {
		t.Errorf("%q is not in %q", want, all)
	}
}

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

const rock, brick, glass, lamp, gold = 1, 2, 3, 4, 5

func blank() *world.World {
	pane, metal := world.Plain("pane", 100, 180, 240), world.Plain("gold", 240, 190, 60)
	pane.Kind, pane.Transparency, pane.IOR = world.Glass, 0.75, 1.5
	metal.Kind, metal.Metal, metal.Roughness = world.Metal, 1, 0.25
	return worldtest.Blank(0).WithMaterials(world.Materials{
		{Name: "air"}, world.Plain("rock", 128, 110, 90), world.Plain("red brick", 170, 60, 40).With(world.Blocky), pane, world.Glowing("lamp", 255, 200, 120, 8), metal,
	})
}

func fill(w *world.World, s world.Shape, id world.MaterialID) *world.World {
	return w.Apply(0, world.Edit{Shape: s, Material: id})
}

// jumble is random solids, holes and specks of every kind of material, about the corner that eight tiles share.
func jumble(seed uint64) *world.World {
	r, w := rand.New(rand.NewPCG(seed, 1)), fill(blank(), world.Sphere{Radius: 9}, rock)
	for i := range 60 {
		edit, _ := worldtest.RandomEdit(r, box(-14, -14, -14, 14, 14, 14), gold, 1+i%4*3)
		w = w.Apply(0, edit)
	}
	return w
}

func summarise(w *world.World, region world.Box) world.Summary {
	return must(world.NewView(w).Summarise(context.Background(), region))
}

func export(t testing.TB, w *world.World, o ExportOptions) (*ExportPlan, []string) {
	t.Helper()
	p := must(Plan(t.Context(), world.NewView(w), o))
	return p, must(p.Write(t.Context(), filepath.Join(t.TempDir(), "the level"+o.Format.Extension()), nil))
}

// A glb is a file as read by code that shares nothing with the package's own reader.
type glb struct {
	Nodes []struct {
		Name        string
		Translation [3]float64
		Rotation    [4]float64
	}
	Materials []struct {
		Name                 string
		EmissiveFactor       [3]float64
		Extensions           map[string]map[string]float64
		PbrMetallicRoughness struct {
			BaseColorFactor                 [4]float64
			MetallicFactor, RoughnessFactor float64
		}
	}
	Meshes []struct {
		Primitives []struct {
			Attributes        map[string]int
			Indices, Material int
		}
	}
	Accessors   []struct{ BufferView, ByteOffset, ComponentType, Count int }
	BufferViews []struct{ ByteOffset, ByteStride int }

	faces []face
}

// A face is a triangle in voxels of 10 cm, with Z up.
type face struct {
	at, normals [3]mgl64.Vec3
	material    string
}

func readGLB(path string) *glb {
	data, le, g := must(os.ReadFile(path)), binary.LittleEndian, new(glb)
	end := 20 + int(le.Uint32(data[12:]))
	must(0, json.Unmarshal(data[20:end], g))
	bytesOf := func(accessor, i, size int) []byte {
		a := g.Accessors[accessor]
		view := g.BufferViews[a.BufferView]
		return data[end+8+view.ByteOffset+a.ByteOffset+i*max(view.ByteStride, size):]
	}
	vector := func(accessor, i int) mgl64.Vec3 {
		number := func(n int) float64 { return float64(math.Float32frombits(le.Uint32(bytesOf(accessor, i, 12)[4*n:]))) }
		return mgl64.Vec3{number(0), -number(2), number(1)}
	}
	for _, m := range g.Meshes {
		for _, p := range m.Primitives {
			var f face
			for i := range g.Accessors[p.Indices].Count {
				index := int(le.Uint16(bytesOf(p.Indices, i, 2)))
				if g.Accessors[p.Indices].ComponentType == 5125 {
					index = int(le.Uint32(bytesOf(p.Indices, i, 4)))
				}
				f.at[i%3] = vector(p.Attributes["POSITION"], index).Mul(10)
				if normals, ok := p.Attributes["NORMAL"]; ok {
					f.normals[i%3], f.material = vector(normals, index), g.Materials[p.Material].Name
				}
				if i%3 == 2 {
					g.faces = append(g.faces, f)
				}
			}
		}
	}
	return g
}

func (f face) areaVector() mgl64.Vec3 {
	return f.at[1].Sub(f.at[0]).Cross(f.at[2].Sub(f.at[0])).Mul(0.5)
}

// volume is by the divergence theorem, about a point that is on no face's plane.
func (g *glb) volume() (sum float64) {
	for _, f := range g.faces {
		sum += f.at[0].Add(mgl64.Vec3{3.3, 5.7, 7.1}).Dot(f.areaVector()) / 3
	}
	return sum
}

func (g *glb) area() (sum float64) {
	for _, f := range g.faces {
		sum += f.areaVector().Len()
	}
	return sum
}

// openEdges counts those that no other triangle runs back along, bit for bit.
func (g *glb) openEdges() (n int) {
	edges := map[[2]mgl64.Vec3]int{}
	for _, f := range g.faces {
		for i, from := range f.at {
			edges[[2]mgl64.Vec3{from, f.at[(i+1)%3]}]++
		}
	}
	for e, count := range edges {
		if edges[[2]mgl64.Vec3{e[1], e[0]}] != count {
			n++
		}
	}
	return n
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, not %g", what, got, want)
	}
}

// folderOf writes pairs of a name and its contents, and returns the path of the first.
func folderOf(t testing.TB, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return filepath.Join(dir, files[0])
}

// voxels is a mesh after import.
type voxels struct {
	world.View
	world.Summary
	warnings []string
}

func voxelised(t testing.TB, path string, o VoxelOptions) voxels {
	t.Helper()
	m := must(ReadFile(t.Context(), path, ReadOptions{}))
	o.ZUp = o.ZUp || m.ZUp
	scene := must(m.Voxelise(t.Context(), o))
	return voxels{world.NewView(scene.World), summarise(scene.World, scene.World.Region()), scene.Warnings}
}

func (v voxels) material(x, y, z int32) world.Material {
	return v.World.Materials[v.At(world.Pos{x, y, z})]
}
