package app

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/projects"
	"karst/vox/mesh"
	"karst/world"
)

// folder returns the contents of each file here.
func folder() map[string]string {
	contents := map[string]string{}
	for _, entry := range must(os.ReadDir(".")) {
		data, _ := os.ReadFile(entry.Name()) // a link may lead nowhere
		contents[entry.Name()] = string(data)
	}
	return contents
}

func wantFiles(t *testing.T, pattern string, want ...string) {
	t.Helper()
	if got := must(filepath.Glob(pattern)); !slices.Equal(got, want) {
		t.Errorf("there are %q, want %q", got, want)
	}
}

func wantRefusals(t *testing.T, says string, lines ...string) {
	t.Helper()
	before := folder()
	for _, line := range lines {
		if status, _, stderr := command(t, line); status != exitFailure || !strings.Contains(stderr, says) {
			t.Errorf("karst %s: status %d: %s", line, status, stderr)
		}
		if !maps.Equal(folder(), before) {
			t.Fatalf("karst %s changed the folder", line)
		}
	}
}

func TestNoCommandDestroysWorkWithoutForce(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template empty")
	succeed(t, "import a.karst panel.vox")
	writeFile(t, "tower.star", "# nothing yet\n")
	succeed(t, "run a.karst tower.star")
	for _, name := range []string{"b.karst", "b.vox", "b.png", "c-lod1.glb", "film-0002.png"} {
		writeFile(t, name, string(must(os.ReadFile("a.karst"))))
	}
	writeFile(t, "look.toml", "[sky]\nhour = 9")
	writeFile(t, "events.png", "wait")
	writeFile(t, "theirs.mtl", "newmtl mine")
	writeFile(t, "theirs-collision.glb", "mine")
	must(0, errors.Join(os.Symlink("panel.vox", "soft.vox"), os.Link("panel.vox", "hard.vox"), os.Link("panel.vox", "hard.png"), os.Symlink("out.png", "out.json")))
	wantRefusals(t, "--force",
		"export a.karst b.karst", "export a.karst a.karst --region 0,0,0:4,4,4", "export a.karst b.vox", "export a.karst c.glb --levels 1",
		"export panel.vox panel.vox", "export panel.vox soft.vox", "export soft.vox hard.vox", "export a.karst theirs.obj", "export a.karst theirs.glb --collision",
		"render a.karst b.png", "render a.karst o.png --metrics a.karst", "render a.karst o.png --metrics tower.star", "render panel.vox hard.png",
		"render a.karst o.png --look look.toml --metrics look.toml", "render a.karst film.png --turntable --length 3",
		"shot a.karst b.png", "shot panel.vox hard.png", "shot a.karst events.png --play events.png", "new b.karst")
	wantRefusals(t, "are one file",
		"render a.karst o.png --metrics ./o.png --force", "render a.karst out.png --metrics out.json", "render a.karst f#.png --turntable --metrics f7.png")

	succeed(t, "export a.karst a.karst --region 0,0,0:4,4,4 --force")
	succeed(t, "export a.karst b.vox --force")
	succeed(t, "export a.karst b.vox")
	if got := infoOf(t, "b.vox").Voxels; got != 4*4*2 {
		t.Errorf("the forced exports left %d voxels", got)
	}
}

func TestAnExportLeavesNoStaleParts(t *testing.T) {
	inFolderWithPanel(t)
	for _, extension := range []string{".glb", ".obj"} {
		succeed(t, "export panel.vox a"+extension+" --levels 2 --collision")
		succeed(t, "export panel.vox a-lod3"+extension) // an export of its own
		succeed(t, "export panel.vox a"+extension+" --levels 1")
		wantFiles(t, "a*"+extension, "a-lod1"+extension, "a-lod3"+extension, "a"+extension)
		wantRefusals(t, "a-lod3", "export panel.vox a"+extension+" --levels 3")
	}
	succeed(t, "new wide.karst --template empty")
	for _, x := range []string{"0", "3000", "6000"} {
		succeed(t, "import wide.karst panel.vox --at "+x+",0,0")
	}
	succeed(t, "export panel.vox w-7.vox")
	succeed(t, "export panel.vox w.vox")
	succeed(t, "export wide.karst w.vox --split")
	wantFiles(t, "w*.vox", "w-1.vox", "w-2.vox", "w-3.vox", "w-7.vox")
	wantRefusals(t, "--force", "export w-3.vox w.vox")
	succeed(t, "export wide.karst w.vox --split --region 0,0,0:4000,20,2")
	wantFiles(t, "w*.vox", "w-1.vox", "w-2.vox", "w-7.vox")
	succeed(t, "export panel.vox w.vox --split")
	wantFiles(t, "w*.vox", "w-7.vox", "w.vox")
	succeed(t, "export panel.vox w-2.vox")
	wantRefusals(t, "w-2.vox", "export wide.karst w.vox --split")
}

func TestEachOBJHasItsOwnMaterials(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new rock.karst --template rock")
	succeed(t, "export panel.vox my_level.obj")
	before := folder()
	if status := run([]string{"export", "rock.karst", "my level.obj", "--region=0,0,-9:4,4,-5"}, &env{ctx: t.Context(), stdout: new(bytes.Buffer), stderr: new(bytes.Buffer)}); status != 0 {
		t.Fatalf("status %d", status)
	}
	model := must(mesh.ReadFile(t.Context(), "my level.obj", mesh.ReadOptions{}))
	if folder()["my_level.mtl"] != before["my_level.mtl"] || len(model.Warnings) > 0 {
		t.Errorf("the other's materials changed, or its own are missing: %q", model.Warnings)
	}
}

// dig adds a hole to a project's top layer.
func dig(t *testing.T, path string, hole world.Box) {
	state, _, err := projects.Read(path, nil)
	w, layer := must(state, err).World().StrokeLayer()
	must(0, projects.Write(t.Context(), path, state.WithStep("Dig", state.Document().WithWorld(w.Apply(layer, world.Edit{Op: world.Erase, Shape: hole}))), nil))
}

func TestTheDefaultRegionHasAllThatWasMade(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new a.karst --template rock")
	home := infoOf(t, "a.karst")
	if home.Min != (world.Pos{-128, -128, -64}) || home.Size != (world.Pos{256, 256, 192}) {
		t.Fatalf("the home region is %+v", home)
	}
	dig(t, "a.karst", world.Cube(world.Pos{150, 0, 0}, 10))
	writeFile(t, "block.star", "fill(box((0, 140, 0), (8, 150, 8)), material('Brick', '#aa3322'))\n")
	succeed(t, "run a.karst block.star")
	// Both are enclosed by a wall of 4, and the dome is the only other air.
	all := infoOf(t, "a.karst")
	if air := int64(256*256*192) - home.Voxels; all.Size[0] != 128+164 || all.Size[1] < 128+154 || all.Voxels != int64(all.Size[0]*all.Size[1]*192)-air-1000 {
		t.Fatalf("the default takes %d voxels in %v", all.Voxels, all.Size)
	}
	succeed(t, "export a.karst a.vox")
	if got := infoOf(t, "a.vox"); got.Hash != all.Hash {
		t.Errorf("the .vox has %+v", got)
	}
	for _, name := range []string{"a.glb", "a.obj"} {
		succeed(t, "export a.karst "+name)
		if got := must(mesh.ReadFile(t.Context(), name, mesh.ReadOptions{})).Fit(mesh.VoxelOptions{Size: int(max(all.Size[0], all.Size[1]))}); got != all.Size {
			t.Errorf("%s spans %v of %v", name, got, all.Size)
		}
	}
	dig(t, "a.karst", world.Cube(world.Pos{20000, 20000, 20000}, 2))
	wantRefusals(t, "--region=-128,-128,-64:128,128,128 takes the home region", "export a.karst a.vox", "export a.karst a.glb", "export a.karst a.obj", "info a.karst")

	// A project needs no region, and is shared without its history.
	if _, _, stderr := command(t, "export a.karst b.karst"); !strings.Contains(stderr, "history is left out") {
		t.Errorf("it said %q", stderr)
	}
	const far = " --region=19999,19999,19999:20003,20003,20003"
	if state, _, err := projects.Read("b.karst", nil); err != nil || len(state.Steps) != 1 || infoOf(t, "b.karst"+far).Voxels != 64-8 {
		t.Errorf("the copy has %d steps: %v", len(state.Steps), err)
	}
}

func TestAHugeRegionIsRefusedFromItsSize(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new a.karst --template cavern")
	const huge = " --region=-8000,-8000,-8000:8000,8000,8000"
	wantRefusals(t, "too large: the region is 16000", "export a.karst o.karst"+huge, "export a.karst o.vox"+huge, "export a.karst o.glb"+huge,
		"export a.karst o.obj"+huge, "info a.karst"+huge, "reach a.karst --from 0,0,0 --to 9,9,9"+huge)
	wantRefusals(t, "RAM budget", "export a.karst o.karst --ram 1MB --region=-256,-256,-64:256,256,192")
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template empty")
	for _, line := range []string{"info panel.vox", "info panel.vox --json", "check a.karst", "export panel.vox o.vox", "reach panel.vox --from 5,5,2 --to 9,9,2", "man", "--help", "--version"} {
		var stderr strings.Builder
		if status := run(strings.Fields(line), &env{ctx: t.Context(), stdout: fullDisk{}, stderr: &stderr}); status != exitFailure || strings.Count(stderr.String(), errFull.Error()) != 1 {
			t.Errorf("karst %s: status %d: %s", line, status, stderr.String())
		}
	}
}

func TestAnEmptyExportReplacesNothing(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new empty.karst --template empty")
	for _, out := range []string{"good.vox", "good.glb", "good.obj"} {
		succeed(t, "export panel.vox "+out)
		wantRefusals(t, "no voxels", "export empty.karst "+out, "export panel.vox "+out+" --region 0,0,90:9,9,99")
	}
	succeed(t, "export empty.karst good.glb --force")
	succeed(t, "export empty.karst palette.vox")
	succeed(t, "export palette.vox good.vox")
}
