package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"karst/app/internal/xtest"
	"karst/vox"
	"karst/world"
	"karst/world/worldtest"
)

// TestMain makes the test binary the editor itself when a test starts it so.
func TestMain(m *testing.M) {
	if os.Getenv("KARST_TEST_EDITOR") != "" {
		faultsOnSignals()
		main()
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A user is someone at the real window.
type user struct {
	t      *testing.T
	editor *exec.Cmd
	output *bytes.Buffer
}

func (u user) do(commands string) { u.t.Helper(); xtest.Do(u.t, strings.Fields(commands)...) }

func (u user) waitForTitle(pattern string) string {
	u.t.Helper()
	return xtest.Do(u.t, "search", "--sync", "--onlyvisible", "--name", pattern)
}

func (u user) waitForRed(screen string, x, y int) {
	u.t.Helper()
	for range 1200 {
		if c := xtest.Pixel(u.t, screen, x, y); c.R/2 > max(c.G, c.B) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	u.t.Fatalf("the screen at %d,%d stays %v", x, y, xtest.Pixel(u.t, screen, x, y))
}

func launch(t *testing.T, display, home, path string) user {
	u := user{t, exec.Command(os.Args[0], "--validate", path), new(bytes.Buffer)}
	u.editor.Env, u.editor.Stdout, u.editor.Stderr = append(xtest.Environment(display, home), "KARST_TEST_EDITOR=1"), u.output, u.output
	if err := u.editor.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = u.editor.Process.Kill()
		if _ = u.editor.Wait(); u.output.Len() > 0 {
			t.Errorf("the editor said: %s", u.output)
		}
	})
	window := u.waitForTitle("^block - Karst$")
	u.do("windowmove " + window + " 0 0 windowsize --sync " + window + " 1280 720 windowfocus --sync " + window + " sleep 1")
	return u
}

// exported presses keys until the file is there, as the dialog ignores Enter while it measures.
func (u user) exported(path, keys string) world.View {
	u.t.Helper()
	for range 120 {
		u.do("key " + keys + " sleep 0.5")
		if _, err := os.Stat(path); err == nil {
			defer os.Remove(path)
			return world.NewView(must(vox.ReadFile(u.t.Context(), path, vox.Options{})).World)
		}
	}
	u.t.Fatalf("%s was never written", path)
	return world.View{}
}

// census counts the voxels of a box by their colour, and gives the box around each colour.
func census(v world.View, box world.Box) (counts map[[3]uint8]int, bounds map[[3]uint8]world.Box) {
	counts, bounds = map[[3]uint8]int{}, map[[3]uint8]world.Box{}
	for p := range box.Positions {
		colour := air
		if id := v.At(p); id != world.Air {
			colour = v.World.Materials.At(id).Colour
		}
		counts[colour]++
		bounds[colour] = bounds[colour].Union(world.Cube(p, 1))
	}
	return counts, bounds
}

var air, red, grey = [3]uint8{}, [3]uint8{200, 30, 30}, [3]uint8{150, 150, 150}

func TestCarvePaintUndoAndExportInTheRealWindow(t *testing.T) {
	home := t.TempDir()
	display, _ := xtest.Start(t, home)
	t.Setenv("DISPLAY", display)

	// A grey block on a red plinth, from which the brush picks its paint.
	block := world.Box{Min: world.Pos{-40, -40, 0}, Max: world.Pos{40, 40, 60}}
	inside := world.Box{Min: block.Min.Add(world.Pos{2: 12}), Max: block.Max}
	w := worldtest.Blank(2).WithMaterials(world.Materials{{}, world.Plain("Red", 200, 30, 30), world.Plain("Grey", 150, 150, 150)})
	w = w.Apply(0, world.Edit{Shape: block, Material: 1}).Apply(0, world.Edit{Shape: inside, Material: 2})
	path, out := filepath.Join(home, "block.vox"), filepath.Join(home, "block-edited.vox")
	must(must(vox.Plan(t.Context(), world.NewView(w), vox.ExportOptions{})).Write(t.Context(), path, nil))

	u := launch(t, display, home, path)
	u.do("key l")
	u.waitForRed(home, 690, 615) // the first edit ends the framing, which must be that of this size of window
	u.do("key r mousemove 600 380 sleep 0.5 click 1")
	u.waitForTitle(`^block\* - Karst$`)
	u.do("mousemove 690 615 sleep 0.5 keydown alt click 1 keyup alt")
	u.do("key g mousemove 720 420 sleep 0.5 click 1 sleep 0.5")
	u.do("key r mousemove 560 460 sleep 0.5 mousedown 1 mousemove 740 300 sleep 0.5 mouseup 1 sleep 0.5 key ctrl+z sleep 0.5 key ctrl+e")
	got := u.exported(out, "Return")

	// What is missing must be a ball about one voxel of the surface, and what is red another.
	counts, bounds := census(got, block)
	_, painted := census(got, inside)
	for colour, box := range map[[3]uint8]world.Box{air: bounds[air], red: painted[red]} {
		if !isBall(got, block, box, colour) {
			t.Errorf("the %d voxels of colour %v in %v are not one dab", counts[colour], colour, box)
		}
	}
	if summary := must(got.Summarise(t.Context(), got.World.Region())); summary.Bounds != block || len(counts) != 3 || counts[grey] == 0 {
		t.Errorf("the export spans %v, with colours %v", summary.Bounds, counts)
	}

	// A crash loses nothing, and quitting asks first.
	time.Sleep(1500 * time.Millisecond)
	_ = u.editor.Process.Kill()
	_ = u.editor.Wait()
	u = launch(t, display, home, path)
	u.do("key Return")
	u.waitForTitle(`^block\* - Karst$`)
	u.do("key l key ctrl+e")
	if again, _ := census(u.exported(out, "Return"), block); again[air] != counts[air] || again[red] != counts[red] {
		t.Errorf("recovered %v, not %v", again, counts)
	}
	u.do("key ctrl+q sleep 2")
	u.waitForTitle(`^block\* - Karst$`)
}

// isBall reports whether the voxels of a colour are those of the block within the brush's radius of some voxel.
func isBall(v world.View, block, around world.Box, colour [3]uint8) bool {
	var voxels []world.Pos
	has := map[world.Pos]bool{}
	for p := range around.Positions {
		if id := v.At(p); id == world.Air && colour == air || id != world.Air && v.World.Materials.At(id).Colour == colour {
			voxels, has[p] = append(voxels, p), true
		}
	}
	for centre := range around.Positions {
		distance := func(p world.Pos) int32 { d := p.Sub(centre); return d[0]*d[0] + d[1]*d[1] + d[2]*d[2] }
		var farthest int32
		for _, p := range voxels {
			farthest = max(farthest, distance(p))
		}
		whole := len(voxels) > 40 // a quarter of the brush that suits this block, as at an edge
		for p := range around.Grow(1).Intersect(block).Positions {
			if whole = whole && has[p] == (distance(p) <= farthest); !whole {
				break
			}
		}
		if whole {
			return true
		}
	}
	return false
}
