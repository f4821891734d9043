package editor

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/Tnze/go-mc/nbt"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/procgen"
	"karst/projects"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
	"karst/sound/soundtest"
	"karst/world"
)

// askFile answers some frames later: mostly with a file of a kind that was asked for, and sometimes with any or none.
func (m *monkey) askFile(q shell.FileQuestion, answer func(string, error)) {
	path := oneOf(m, m.paths...)
	suitable := slices.DeleteFunc(slices.Clone(m.paths), func(f string) bool {
		return !slices.Contains(q.Extensions, strings.TrimPrefix(filepath.Ext(f), "."))
	})
	switch {
	case m.nextFile != "":
		path, m.nextFile = m.nextFile, ""
	case !m.eager && m.IntN(8) == 0:
		path = ""
	case q.Purpose == shell.SaveFile:
		path = filepath.Join(m.Dir, oneOf(m, "out", "out", "out", "missing"), fmt.Sprintf("made %d.%s", m.IntN(2), oneOf(m, q.Extensions...)))
		if !slices.Contains(m.paths, path) {
			m.paths = append(m.paths, path)
		}
	case q.Purpose == shell.ChooseFolder:
		path = filepath.Join(m.Dir, "out")
	case len(suitable) > 0 && m.IntN(8) > 0:
		path = oneOf(m, suitable...)
	}
	m.pending = append(m.pending, func() { m.note("answer %s with %s", q.Title, filepath.Base(path)); answer(path, nil) })
}

// stalkScript is small, as each round works out its voxels several times.
const stalkScript = `about("Stalk")
height = param("height", 30, 10, 80, "voxels")
cream, red = material("Cream", "#efe6d2"), material("Cap", "#c23b2e")
fill(tube([(0, 0, 0), (3, 0, height)], [6, 4]), cream)
fill(sphere((3, 0, height), (14, 14, 8)), bands(noise(5), [red, cream], [0.5]))
`

// monkeyFiles writes one good file and one damaged file of most kinds that the editor reads.
func monkeyFiles(t *testing.T, dir string) (paths []string) {
	state := projects.NewState(furnishedSlab(t))
	state.View = world.Camera{Eye: [3]float64{0, -130, 150}, FOV: 50}
	if err := projects.Write(t.Context(), filepath.Join(dir, "slab.karst"), state, nil); err != nil {
		t.Fatal(err)
	}
	paths = []string{filepath.Join(dir, "slab.karst"), rig.WriteVox(filepath.Join(dir, "slab.vox"), state.World()), filepath.Join(dir, "out")}
	if err := os.Mkdir(paths[2], 0o700); err != nil {
		t.Fatal(err)
	}
	for _, file := range [][2]string{
		{"look.toml", string(look.Default().TOML())}, {"colours.hex", "ff8800\n2040c0\n"},
		{"wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"},
		{"warm.cube", "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 0.8\n1 0 0.8\n0 1 0.8\n1 1 0.8\n"},
		{"stalk.star", stalkScript},
		{"game.fgd", "@PointClass = torch : \"A torch\" [ fuel(integer) : \"Fuel\" : 5 ]\n"},
		{"bell.wav", string(soundtest.Sine(8000, 440, 0.5, 0.2))}, {"bad.wav", "RIFF"}, {"bad.mp3", "\xff\xfb\x10\xc4"},
		{"bad.vox", "VOX \x96"}, {"bad.karst", "SQLite"}, {"bad.toml", "[sky"}, {"bad.star", "def ("}, {"bad.png", "\x89PNG"}, {"bad.glb", "glTF"}, {"bad.hdr", "#?"},
	} {
		paths = append(paths, filepath.Join(dir, file[0]))
		if err := os.WriteFile(paths[len(paths)-1], []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// copyFixtures returns copies of the projects that each version of the format has left.
func copyFixtures(dir string) (paths []string) {
	for _, from := range rig.Must(filepath.Glob("../projects/testdata/v*.karst")) {
		paths = append(paths, filepath.Join(dir, filepath.Base(from)))
		rig.Must(0, os.WriteFile(paths[len(paths)-1], rig.Must(os.ReadFile(from)), 0o600))
	}
	return paths
}

func versionOf(fixture string) string { return strings.Split(exchange.Stem(fixture), "-")[0] }

func formatVersions(fixtures []string) (versions []string) {
	for _, path := range fixtures {
		versions = append(versions, versionOf(path))
	}
	return slices.Compact(versions)
}

// onlyRead has a file of each format that Karst does not write.
var onlyRead = map[string]string{
	".litematic": string(litematic()),
	".ply":       "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n",
	".stl":       "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendloop\nendfacet\nendsolid a\n",
	".gltf": `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAIA/"}]}`,
}

// litematic returns a cube of eight stones.
func litematic() []byte {
	type point struct {
		X int32 `nbt:"x"`
		Y int32 `nbt:"y"`
		Z int32 `nbt:"z"`
	}
	type region struct {
		Position, Size    point
		BlockStatePalette []struct{ Name string }
		BlockStates       []int64
	}
	cube := region{Size: point{2, 2, 2}, BlockStatePalette: []struct{ Name string }{{"minecraft:air"}, {"minecraft:stone"}}, BlockStates: []int64{0x5555}}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	rig.Must(0, nbt.NewEncoder(zipped).Encode(struct {
		Version, MinecraftDataVersion int32
		Regions                       map[string]region
	}{6, 3700, map[string]region{"cube": cube}}, ""))
	rig.Must(0, zipped.Close())
	return file.Bytes()
}

// sampleOf returns a small file of a format. From then on the monkey may drop or open it at any time, and also one that is cut short.
func (m *monkey) sampleOf(f *exchange.Format) string {
	path := filepath.Join(m.Dir, "sample"+f.Extension)
	if slices.Contains(m.paths, path) {
		return path
	}
	switch {
	case slices.Contains(exchange.Exports(), f):
		d := exchange.Document{State: projects.NewState(boxed(boxed(scene.New(rig.Slab()), world.Pos{}, 8, 2), world.Pos{6, 6, 0}, 5, 3)), Store: m.Doc.Store}
		o := exchange.Options{Region: world.Cube(world.Pos{-2, -2, -2}, 16)}
		if f.Holds == exchange.Project {
			o.Region = world.Box{}
		}
		rig.Must(rig.Must(f.Plan(m.T.Context(), d, o)).Write(m.T.Context(), path, exchange.Guard{}, nil))
	case onlyRead[f.Extension] != "":
		rig.Must(0, os.WriteFile(path, []byte(onlyRead[f.Extension]), 0o600))
	default:
		m.T.Fatalf("the monkey needs a sample of %s in onlyRead", f.Extension)
	}
	whole, cut := rig.Must(os.ReadFile(path)), filepath.Join(m.Dir, "cut"+f.Extension)
	rig.Must(0, os.WriteFile(cut, whole[:m.IntN(len(whole))], 0o600))
	m.paths = append(m.paths, path, cut)
	return path
}

// importAs brings in a file of a format, and puts it down if it comes in hand.
func (m *monkey) importAs(f *exchange.Format) {
	m.nextFile = m.sampleOf(f)
	from := m.Doc.World()
	m.order("file.import")
	m.answerAll(m.IntN(2))
	if f.Holds == exchange.Triangles {
		if !strings.HasPrefix(m.Notices.Last, "sample"+f.Extension) {
			return
		}
		m.stroke(0)
	}
	if m.Doc.World() != from {
		m.reached("import", f.Extension)
	}
}

// exportAs presses some choices of the dialog, and exports a part of the world. It must open again.
func (m *monkey) exportAs(name string, f *exchange.Format, choices ...string) {
	m.pointAtWorld()
	oneOf(m, m.selectAbout, m.selectAbout, m.selectAbout, m.selectVoxels)()
	m.order("file.export")
	m.idle(3)
	dir := m.freshFolder()
	m.export.Path = filepath.Join(dir, "export")
	for _, label := range choices {
		if !m.press("", label) {
			return
		}
	}
	if m.IntN(2) == 0 {
		m.workControl("")
	}
	m.finish()
	plan := m.export.Plan
	m.press("", "Export")
	m.finish()
	path := filepath.Join(dir, "export"+f.Extension)
	if _, err := os.Stat(path); err != nil || len(m.Jobs.All()) > 0 || plan == nil || plan.Contents[0].N == 0 {
		return
	}
	if m.reached("export", name); slices.Contains(exchange.Imports(), f) {
		if _, err := f.Read(m.T.Context(), path, exchange.ReadOptions{ToImport: true}); err != nil {
			m.T.Fatalf("an export does not open again: %v", err)
		}
	}
}

// freshFolder returns an empty one, in place of the last.
func (m *monkey) freshFolder() string {
	dir := filepath.Join(m.Dir, "out", "fresh")
	_ = os.RemoveAll(dir) // a job that was stopped may still be writing there
	rig.Must(0, os.MkdirAll(dir, 0o700))
	return dir
}

// renderAs makes a tiny still, or a turntable of two frames.
func (m *monkey) renderAs(sort, extension string) {
	m.Stage.Guide.Size = tinyRender
	m.order("file.render")
	m.idle(3)
	path := filepath.Join(m.freshFolder(), "render."+extension)
	if m.press("", map[string]string{"still": "Picture", "film": "Turntable"}[sort]); sort == "film" {
		m.enter("", "Frames", "2")
	}
	m.enter("", "Samples", "1")
	m.nextFile = path
	m.press("", "Choose the file")
	m.finish()
	if m.press("", "Render"); m.eager {
		m.finishWithin(5 * time.Minute) // lavapipe compiles the path tracer for each
	}
	if m.finish(); sort == "film" && extension == "png" {
		path = offline.FramePath(path, 1)
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		m.reached(sort, extension)
	}
}

// leaveFor checks the document's history, and then reports whether some input replaced it with another.
func (m *monkey) leaveFor(input func()) bool {
	m.calmDown()
	m.checkHistory()
	was := m.Doc.Opened
	input()
	m.finish()
	m.press("", "Don't save")
	m.finish()
	return m.Doc.Opened != was
}

func (m *monkey) startFrom(t procgen.TemplateInfo) {
	if m.leaveFor(func() { m.order("file.new"); m.idle(3); m.press("", t.Title) }) {
		m.reached("template", t.Name)
	}
}

// openProject opens a copy of one that a version of the format has left, and goes back through its history.
func (m *monkey) openProject(version string) {
	from := oneOf(m, slices.DeleteFunc(slices.Clone(m.fixtures), func(path string) bool { return versionOf(path) != version })...)
	path := filepath.Join(m.Dir, "out", fmt.Sprintf("%d-%s", m.gestures, filepath.Base(from)))
	rig.Must(0, os.WriteFile(path, rig.Must(os.ReadFile(from)), 0o600))
	if m.leaveFor(func() { m.nextFile = path; m.order("file.open") }) {
		m.reached("project", version)
		for range m.IntN(4) {
			m.order("edit.undo")
		}
	}
}
