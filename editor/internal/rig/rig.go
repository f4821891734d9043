// Package rig is for tests: an editor of any features, without a window and unless asked without a GPU, driven by input events.
package rig

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/feature/edit"
	"karst/editor/internal/feature/view"
	"karst/editor/internal/inspect"
	"karst/editor/internal/loop"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// The size of a rig's window, in pixels.
const (
	Width  = 1280
	Height = 720
)

// Halvings of the viewport's picture. Picking does not use it, so most tests need only a glimpse.
// Those that compare it, or that have trouble with the GPU make it coarser, need a fair look.
const (
	Glimpse  = 4
	FairLook = stage.MaxShrink - 1
)

// Options is what a rig is made of.
type Options struct {
	// Features makes them: see [With].
	Features func(feature.Env) []feature.Feature
	// Arrangement has the menus and the bars, which are otherwise empty.
	Arrangement shell.Arrangement
	// GPU draws the picture and the window, in the draft view. Without it nothing needs Vulkan,
	// unless KARST_TEST_PICTURES asks for pictures.
	GPU bool
	// OwnGPU is for a test of memory. Other rigs take turns on one device, which keeps all its kernels.
	OwnGPU bool
	// Dir holds the test's files and the editor's own folders. Empty is a new one.
	Dir string
}

// With returns the features that every other is used with, which are edit, view and objects, and then some more.
func With(more func(feature.Env, *inspect.Objects) []feature.Feature) func(feature.Env) []feature.Feature {
	return func(env feature.Env) []feature.Feature {
		objects := inspect.New(env)
		return append([]feature.Feature{edit.New(env, nil), view.New(env), objects.Feature()}, more(env, objects)...)
	}
}

// A Rig is an editor without a window, driven by input events.
type Rig struct {
	*loop.Loop
	T    testing.TB
	Host *Host
	Dir  string

	closed bool
	saves  int
}

// Must returns a value, unless it comes with an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// New returns a rig with no document: see [Rig.Open]. It is closed when the test ends.
func New(t testing.TB, o Options) *Rig {
	t.Helper()
	r := &Rig{T: t, Host: new(Host), Dir: o.Dir}
	if r.Dir == "" {
		r.Dir = t.TempDir()
	}
	var g stage.GPU
	if o.GPU || pictureFolder() != "" {
		open := gputest.Borrow
		if o.OwnGPU {
			open = gpu.Open
		}
		device := Must(open(gputest.Options(t)))
		t.Cleanup(func() { device.Close() })
		g = stage.GPU{Device: device, Options: render.Options{BudgetBytes: 96 << 20}, Reopen: func() (*gpu.Device, error) {
			device.Close()
			device = Must(open(gputest.Options(t)))
			return device, nil
		}}
	}
	in := func(name string) string { return filepath.Join(r.Dir, name) }
	var err error
	r.Loop, err = loop.New(loop.Options{
		Store: world.NewStore(world.StoreOptions{BudgetBytes: 256 << 20}), Host: r.Host, GPU: g, Features: o.Features, Arrangement: o.Arrangement,
		Dirs: shell.Dirs{Config: in("config"), State: in("state"), Prefabs: in("prefabs"), Looks: in("looks"), Manual: in("start.html")},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.End)
	r.Jobs.Patient = true
	r.Stage.View, r.Stage.Usual, r.Stage.Picture.Shrink = render.Draft, render.Draft, Glimpse
	return r
}

// Open saves a document as test.karst, opens that seen from eye, and lays out the window.
func (r *Rig) Open(d *scene.Document, eye, target [3]float64) *Rig {
	r.T.Helper()
	state, path := projects.NewState(d), filepath.Join(r.Dir, "test.karst")
	state.View = world.Camera{Eye: eye, Target: target, FOV: 50}
	if err := projects.Write(context.Background(), path, state, nil); err != nil {
		r.T.Fatal(err)
	}
	return r.OpenFile(path)
}

// Save writes the document with its history to a new file beside the first, and returns the path.
func (r *Rig) Save() string {
	r.T.Helper()
	r.Features.Finish()
	r.saves++
	path := filepath.Join(r.Dir, fmt.Sprintf("saved-%d.karst", r.saves))
	if err := projects.Write(context.Background(), path, r.Doc.State(), nil); err != nil {
		r.T.Fatal(err)
	}
	return path
}

// Reopen saves the document and opens what was saved.
func (r *Rig) Reopen() { r.OpenFile(r.Save()) }

// OpenFile opens a project in place of the document, and lays out the window.
func (r *Rig) OpenFile(path string) *Rig {
	r.T.Helper()
	r.Doc.AwaitReleased()
	session, state, _, err := projects.Open(filepath.Join(r.Dirs.State, "recovery"), path, r.Doc.Store)
	if err != nil {
		r.T.Fatal(err)
	}
	r.Doc.Replace(session, state)
	return r.Show()
}

// Show gives the window its size, and lays it out.
func (r *Rig) Show() *Rig { return r.Resize(Width, Height) }

// Resize gives the window a size in pixels, and lays it out.
func (r *Rig) Resize(width, height int) *Rig {
	r.T.Helper()
	r.Frames([]input.Event{{Kind: input.Resize, Width: width, Height: height, Scale: 1}})
	r.Settle()
	return r
}

// Slab returns a world of eight materials with a floor of the first, 200 wide, whose top is at Z = 0.
func Slab() *world.World {
	return worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-100, -100, -40}, Max: world.Pos{100, 100, 0}}, Material: 1})
}

// OpenSlab is [Rig.Open] for a [Slab], seen from above and from the south.
func (r *Rig) OpenSlab() *Rig {
	return r.Open(scene.New(Slab()), [3]float64{0, -130, 150}, [3]float64{})
}

// End closes the editor, if that has not been done.
func (r *Rig) End() {
	if !r.closed {
		r.closed = true
		if err := r.Close(); err != nil {
			r.T.Error(err)
		}
	}
}

// Voxel returns one of the committed world.
func (r *Rig) Voxel(x, y, z int32) world.MaterialID { return r.Doc.View().At(world.Pos{x, y, z}) }

// Summarise counts and hashes a whole world.
func Summarise(w *world.World) world.Summary {
	return Must(world.NewView(w).Summarise(context.Background(), w.Region()))
}

// Hash returns that of the committed world's voxels.
func (r *Rig) Hash() string { return Summarise(r.Doc.World()).Hash }

// Steps returns how many steps can be undone.
func (r *Rig) Steps() int { return r.Doc.History.At() }

// A Host answers file dialogs from a list.
type Host struct {
	Paths     []string
	Ask       func(shell.FileQuestion, func(string, error)) // in place of the list
	Clipboard string
	Browsed   chan string // it is sent the pages that are shown. Nil is a desktop with no browser
}

// AskFile answers at once with the next path, or else cancels.
func (h *Host) AskFile(q shell.FileQuestion, answer func(string, error)) {
	if h.Ask != nil {
		h.Ask(q, answer)
		return
	}
	path := ""
	if len(h.Paths) > 0 {
		path, h.Paths = h.Paths[0], h.Paths[1:]
	}
	answer(path, nil)
}

// Browse passes the page on.
func (h *Host) Browse(path string) error {
	if h.Browsed == nil {
		return errors.New("there is no browser")
	}
	h.Browsed <- path
	return nil
}

// Wake does nothing, as a rig takes frames until it has what it waits for.
func (*Host) Wake() {}

// GetClipboard returns the text that was last set.
func (h *Host) GetClipboard() string { return h.Clipboard }

// SetClipboard keeps a text.
func (h *Host) SetClipboard(text string) { h.Clipboard = text }
