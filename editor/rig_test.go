package editor

import (
	"context"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/internal/statetest"
	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/vox"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scriptedHost answers file dialogs from a list.
type scriptedHost struct {
	paths     []string
	ask       func(FileQuestion, func(string, error)) // in place of the list
	clipboard string
}

func (h *scriptedHost) AskFile(q FileQuestion, answer func(string, error)) {
	if h.ask != nil {
		h.ask(q, answer)
		return
	}
	path := ""
	if len(h.paths) > 0 {
		path, h.paths = h.paths[0], h.paths[1:]
	}
	answer(path, nil)
}

func (*scriptedHost) Wake()                      {}
func (h *scriptedHost) GetClipboard() string     { return h.clipboard }
func (h *scriptedHost) SetClipboard(text string) { h.clipboard = text }

// rig is an offscreen editor, driven by input events. It shows the draft view, which is quick without a GPU.
type rig struct {
	*Editor
	t      testing.TB
	host   *scriptedHost
	dir    string // for the test's files, and the editor's own
	closed bool
}

func TestMain(m *testing.M) { statetest.Main(m) }

const rigWidth, rigHeight = 1280, 720

// Halvings of the viewport's picture. Picking does not use it, so most tests need only a glimpse.
// Those that compare it, or that have trouble with the GPU make it coarser, need a fair look.
const glimpse, fairLook = 4, maxShrink - 1

// newRig opens an editor on a file, or on its start screen. Its own folders are under dir.
func newRig(t testing.TB, dir, path string) *rig {
	t.Helper()
	r := &rig{t: t, host: new(scriptedHost), dir: dir}
	dirs := Dirs{Config: filepath.Join(dir, "config"), State: filepath.Join(dir, "state"), Prefabs: filepath.Join(dir, "prefabs"), Looks: filepath.Join(dir, "looks")}
	var err error
	device := gputest.Open(t)
	t.Cleanup(func() { device.Close() })
	reopen := func() (*gpu.Device, error) {
		device.Close()
		device = must(gpu.Open(gputest.Options(t)))
		return device, nil
	}
	r.Editor, err = New(Options{Device: device, Reopen: reopen, Store: world.NewStore(world.StoreOptions{BudgetBytes: 256 << 20}), Host: r.host, Dirs: dirs, GPUBudgetBytes: 96 << 20, Path: path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.close)
	r.scene.view, r.shelf.thumbnails.off = render.Draft, true
	r.scene.shrink, r.prefs.HintSeen, r.strokes.patient = glimpse, true, true
	r.frames([]input.Event{{Kind: input.Resize, Width: rigWidth, Height: rigHeight, Scale: 1}})
	r.settle()
	return r
}

// rigOn opens an editor on a project that holds a world, seen from eye.
func rigOn(t testing.TB, w *world.World, eye, target [3]float64) *rig {
	t.Helper()
	dir, state := t.TempDir(), projects.NewState(w)
	state.View = world.Camera{Eye: eye, Target: target, FOV: 50}
	path := filepath.Join(dir, "test.karst")
	if err := projects.Write(context.Background(), path, state, nil); err != nil {
		t.Fatal(err)
	}
	return newRig(t, dir, path)
}

// slab is a world of eight materials with a floor of the first, 200 wide, whose top is at Z = 0.
func slab() *world.World {
	return worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-100, -100, -40}, Max: world.Pos{100, 100, 0}}, Material: 1})
}

func rigOnSlab(t testing.TB) *rig { return rigOn(t, slab(), [3]float64{0, -130, 150}, [3]float64{}) }

func (r *rig) close() {
	if !r.closed {
		r.closed = true
		if err := r.Close(); err != nil {
			r.t.Error(err)
		}
	}
}

func (r *rig) draw(target *gpu.Target) {
	if err := r.Present(func(*gpu.Commands) (*gpu.Target, error) { return target, nil }); err != nil {
		r.t.Fatal(err)
	}
}

// frames gives the editor each list of events in a frame of its own, a sixtieth of a second long.
func (r *rig) frames(lists ...[]input.Event) {
	for _, events := range lists {
		r.Update(events, time.Second/60)
		r.draw(nil)
	}
}

// until takes frames, in which no time passes, until something holds. Only a hang takes as long as it allows.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("still waiting for %s", what)
		}
		r.Update(nil, time.Microsecond)
		r.draw(nil)
	}
}

// settle waits for background work, and for the interface to lay out what it brought.
func (r *rig) settle() {
	r.t.Helper()
	calm := 0
	r.until("the editor to settle", func() bool {
		if calm++; r.Working() {
			calm = 0
		}
		return calm > 3
	})
}

func playback(format string, args ...any) []input.Frame {
	return must(input.ParsePlayback(strings.NewReader(fmt.Sprintf(format, args...))))
}

// play runs a playback script, and settles.
func (r *rig) play(format string, args ...any) {
	r.t.Helper()
	for _, f := range playback(format, args...) {
		r.frames(f.Events)
	}
	r.settle()
}

// at returns the pixel that shows a point of the world, as a script writes it.
func (r *rig) at(x, y, z float64) string {
	u, v, _ := r.scene.lens().Project(mgl64.Vec3{x, y, z})
	area := r.scene.area
	return fmt.Sprintf("%.2f %.2f", float64(area.Min.X)+u*float64(area.Dx())-0.5, float64(area.Min.Y)+v*float64(area.Dy())-0.5)
}

// do runs an action, as its menu item would.
func (r *rig) do(id string) {
	r.t.Helper()
	if a := r.actions.byID[id]; a == nil || !r.can(a) {
		r.t.Fatalf("%s cannot be run", id)
	}
	r.run(r.actions.byID[id])
	r.settle()
}

// answer presses a button of the dialog that is showing.
func (r *rig) answer(label string) {
	r.t.Helper()
	if len(r.dialogs) == 0 {
		r.t.Fatalf("there is no dialog to answer %q", label)
	}
	d := r.dialogs[0]
	for _, a := range d.answers {
		if a.Label == label {
			if r.closeDialog(d); a.do != nil {
				a.do()
			}
			r.settle()
			return
		}
	}
	r.t.Fatalf("the dialog %q has no answer %q", d.title, label)
}

func (r *rig) voxel(x, y, z int32) world.MaterialID { return r.view().At(world.Pos{x, y, z}) }

func summarise(w *world.World) world.Summary {
	return must(world.NewView(w).Summarise(context.Background(), w.Region()))
}

func (r *rig) hash() string { return summarise(r.doc.world()).Hash }

// steps returns how many steps can be undone.
func (r *rig) steps() int { return r.doc.history.At() }

func writeVox(path string, w *world.World) string {
	must(must(vox.Plan(context.Background(), world.NewView(w), vox.ExportOptions{})).Write(context.Background(), path, nil))
	return path
}

func readVox(path string) *world.World {
	return must(vox.ReadFile(context.Background(), path, vox.Options{})).World
}

// picture saves the window for a person to look at, if KARST_TEST_PICTURES names a folder.
func (r *rig) picture(name string) {
	folder := os.Getenv("KARST_TEST_PICTURES")
	if folder == "" {
		return
	}
	shrink := r.scene.shrink
	r.scene.shrink = 0
	r.settle()
	r.until("the picture", func() bool { return r.Refined(1) })
	target := must(r.device.NewTarget(rigWidth, rigHeight))
	defer target.Release()
	r.Update(nil, 300*time.Millisecond)
	r.draw(target)
	file := must(os.Create(filepath.Join(folder, name+".png")))
	defer file.Close()
	if err := png.Encode(file, must(target.Read())); err != nil {
		r.t.Fatal(err)
	}
	r.scene.shrink = shrink
}
