package prefab

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/tools/toolstest"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filled returns a world with one box of one material.
func filled(b world.Box, m world.Material) *world.World {
	w := world.New().WithMaterials(world.Materials{{Name: "air"}, m}).Push(world.Layer{Name: "Rock"})
	return w.Apply(0, world.Edit{Op: world.Add, Shape: b, Material: 1})
}

func builtinNamed(name string) *Model {
	return Builtins()[slices.IndexFunc(Builtins(), func(m *Model) bool { return m.Source == BuiltinPrefix+name })]
}

func placedIn(t *testing.T, d *scene.Document, m *Model, p world.Placement) *scene.Document {
	t.Helper()
	var err error
	d, p.Prefab, err = m.Adopt(d)
	check(t, err)
	d, _, err = toolstest.Place(d, p)
	check(t, err)
	return d
}

func placed(t *testing.T, w *world.World, m *Model, p world.Placement) *world.World {
	t.Helper()
	return placedIn(t, scene.New(w), m, p).World
}

func summary(t *testing.T, w *world.World) world.Summary {
	return must(world.NewView(w).Summarise(t.Context(), world.Everywhere))
}

func TestBuiltinsAreAnchoredAndInOnePiece(t *testing.T) {
	for name, emission := range map[string]float32{"torch": 30, "crystal-cluster": 4, "pillar": 0, "arch": 0, "stairs": 0, "door": 0, "vault": 30, "plank": 0, "rope": 0, "post": 0, "dripstone": 0, "mushrooms": 3} {
		m := builtinNamed(name)
		s, middle := summary(t, m.World()), m.Bounds.Min.Add(m.Bounds.Max)
		if s.Voxels != m.Count || s.Bounds != m.Bounds || len(s.Counts) != len(m.Materials)-1 {
			t.Errorf("%s says %d voxels in %v and has %d in %v", name, m.Count, m.Bounds, s.Voxels, s.Bounds)
		}
		if m.Bounds.Min[2] != 0 || max(middle[0], -middle[0], middle[1], -middle[1]) > 1 {
			t.Errorf("%s is at %v, not on the origin", name, m.Bounds)
		}
		var brightest float32
		for _, material := range m.Materials {
			brightest = max(brightest, material.Emission)
		}
		if brightest != emission {
			t.Errorf("%s emits %g, want %g", name, brightest, emission)
		}
		view, held := world.NewView(m.World()), map[world.Pos]bool{}
		queue := slices.Collect(world.Box{Min: m.Bounds.Min, Max: world.Pos{m.Bounds.Max[0], m.Bounds.Max[1], 1}}.Positions)
		for ; len(queue) > 0; queue = queue[1:] {
			if p := queue[0]; !held[p] && view.At(p) != world.Air {
				held[p], queue = true, slices.AppendSeq(queue, world.Cube(p, 1).Grow(1).Positions)
			}
		}
		if int64(len(held)) != m.Count {
			t.Errorf("%d voxels of %s float", m.Count-int64(len(held)), name)
		}
	}
}

func TestAPersonFitsThroughBuriedVaultAndArch(t *testing.T) {
	for name, way := range map[string]world.Box{
		"vault": {Min: world.Pos{-3, -27, 1}, Max: world.Pos{3, 24, 19}},
		"arch":  {Min: world.Pos{-3, -4, 0}, Max: world.Pos{3, 4, 18}},
	} {
		w := placed(t, filled(world.Box{}.Grow(64), world.Plain("rock", 9, 9, 9)), builtinNamed(name), world.Placement{ClearInside: true})
		if s := must(world.NewView(w).Summarise(t.Context(), way)); s.Voxels != 0 {
			t.Errorf("%d voxels block the way through the %s, in %v", s.Voxels, name, s.Bounds)
		}
	}
}

func TestAdoptKeepsLooksAndSharesWhatTheWorldHas(t *testing.T) {
	door, base := builtinNamed("door"), filled(world.Box{}, world.Plain("rock", 9, 9, 9))
	d := placedIn(t, scene.New(base), door, world.Placement{})
	w := d.World
	if summary(t, w).Hash != summary(t, door.World()).Hash || len(base.Materials) != 2 {
		t.Error("the adopted door looks different, or the world it came into changed")
	}
	again, p, err := door.Adopt(d)
	if err != nil || again != d || p != must(d.Objects.Find("Door")).Prefab {
		t.Errorf("a second adoption made something new, %v", err)
	}
	if both := placed(t, w, builtinNamed("arch"), world.Placement{}); len(both.Materials) >= len(w.Materials)+len(builtinNamed("arch").Materials)-1 {
		t.Error("the arch did not share the door's stone")
	}
	full := scene.New(base.WithMaterials(make(world.Materials, 65535)))
	if got, _, err := door.Adopt(full); got != full || !errors.Is(err, world.ErrTooManyMaterials) {
		t.Errorf("a full table gave %v", err)
	}

	next := *builtinNamed("pillar")
	if must(door.Refresh(d)) != d || must(next.Refresh(d)) != d {
		t.Error("refreshing with nothing new made a new world")
	}
	next.Source = door.Source
	if summary(t, must(next.Refresh(d)).World).Hash != summary(t, next.World()).Hash {
		t.Error("the placement did not follow its source")
	}
}

func TestSavedSelectionLoadsAnchored(t *testing.T) {
	at, door := world.Pos{70000, -333, 1205}, builtinNamed("door")
	view := world.NewView(placed(t, world.New(), door, world.Placement{At: at}))
	selection := world.Sphere{Centre: at.Add(world.Pos{3, 0, 12}), Radius: 7.5}
	folder := filepath.Join(t.TempDir(), "new", "folder")
	of := func(s world.Shape) *Model { return must(OfSelection(t.Context(), view, s, scene.Objects{})) }
	m := must(Load(t.Context(), saveAs(t, of(selection), folder, "../Half a door?")))
	if m.Source != filepath.Join(folder, "Half a door.vox") || m.Name != "Half a door" {
		t.Fatalf("saved %q as %s", m.Name, m.Source)
	}
	var count int64
	var bounds world.Box
	want := map[world.Pos][3]uint8{}
	for p := range selection.Bounds().Positions {
		if id := view.At(p); id != world.Air && selection.Covers(world.Cube(p, 1)) == world.All {
			want[p], bounds = view.World.Materials[id].Colour, bounds.Union(world.Cube(p, 1))
			count++
		}
	}
	if size := bounds.Size(); m.Count != count || m.Bounds.Size() != size || m.Bounds.Min != (world.Pos{-size[0] / 2, -size[1] / 2, 0}) {
		t.Fatalf("got %d voxels in %v, want %d of size %v", m.Count, m.Bounds, count, size)
	}
	loaded := world.NewView(m.World())
	for p, colour := range want {
		if got := m.Materials[loaded.At(p.Sub(bounds.Min).Add(m.Bounds.Min))].Colour; got != colour {
			t.Fatalf("voxel %v is %v, want %v", p, got, colour)
		}
	}

	whole := door.Bounds.Moved(at)
	if _, err := Save(t.Context(), of(whole), m.Source, false); !errors.Is(err, fs.ErrExist) || must(Load(t.Context(), m.Source)).Count != count {
		t.Errorf("saving over a file gave %v", err)
	}
	if must(Load(t.Context(), must(Save(t.Context(), of(whole), m.Source, true)).Source)).Count != door.Count {
		t.Error("the file was not replaced")
	}
	for _, empty := range []world.Shape{nil, world.Box{}, world.Cube(world.Pos{}, 8)} {
		if _, err := OfSelection(t.Context(), view, empty, scene.Objects{}); err == nil {
			t.Errorf("the empty selection %v was saved", empty)
		}
	}
	if left := must(os.ReadDir(folder)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestFileName(t *testing.T) {
	for typed, want := range map[string]string{
		"Wall torch": "Wall torch.vox", "  a \t b.VOX ": "a b.vox", `..\..\up/down`: "up-down.vox", ".hidden.": "hidden.vox",
		"nul": "_nul.vox", "COM1.big": "_COM1.big.vox", "console": "console.vox", "Tür 門\x00\u202e!": "Tür 門--!.vox",
		strings.Repeat("門", 90): strings.Repeat("門", 33) + ".vox", "": "", " ./? ": "", ".vox": "",
	} {
		if got, err := fileName(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q became %q, %v; want %q", typed, got, err, want)
		}
	}
}

// Projects store a placed prefab's source, and scripts name it.
func TestBuiltinsKeepTheirSources(t *testing.T) {
	for _, name := range []string{"torch", "crystal-cluster", "pillar", "arch", "stairs", "door", "vault", "plank", "rope", "post", "dripstone", "mushrooms",
		"stalagmite", "stalactites", "column", "curtain", "flowstone-boss", "boulder", "fallen-block", "fallen-slab", "stones", "long-plank", "boardwalk", "plank-stack",
		"hanging-rope", "rope-coil", "rope-ladder", "ladder", "iron-ladder"} {
		if !slices.ContainsFunc(Builtins(), func(m *Model) bool { return m.Source == "builtin:"+name }) {
			t.Errorf("there is no builtin:%s", name)
		}
	}
}

func TestFindTakesNamesAndFiles(t *testing.T) {
	folder := t.TempDir()
	cart, torch := saveAs(t, builtinNamed("pillar"), filepath.Join(folder, "props"), "Mine cart"), saveAs(t, builtinNamed("pillar"), folder, "torch")
	for name, want := range map[string]string{
		"Crystal cluster": "builtin:crystal-cluster", "builtin:torch": "builtin:torch", "torch.vox": torch,
		"mine_cart": cart, "props/Mine cart": cart, "props/Mine cart.vox": cart, cart: cart,
	} {
		if m, err := Find(t.Context(), name, []string{folder}); err != nil || m.Source != want {
			t.Errorf("%s gives %v, and not %s", name, err, want)
		}
	}
	for name, says := range map[string]string{"torch": "2 prefabs", "cart": "pillar, arch", "lost.vox": "lost.vox"} {
		if _, err := Find(t.Context(), name, []string{folder}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
