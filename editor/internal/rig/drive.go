package rig

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render/gpu"
)

// Draw presents the last frame on a target, which may be nil, if there is a GPU.
func (r *Rig) Draw(target *gpu.Target) {
	if r.Stage.Picture.GPU() == nil {
		return
	}
	if err := r.Present(func(*gpu.Commands) (*gpu.Target, error) { return target, nil }); err != nil {
		r.T.Fatal(err)
	}
}

// Frames gives the editor each list of events in a frame of its own, a sixtieth of a second long.
func (r *Rig) Frames(lists ...[]input.Event) {
	for _, events := range lists {
		r.Update(events, time.Second/60)
		r.Draw(nil)
	}
}

// Until takes frames, in which no time passes, until something holds. Only a hang takes as long as it allows.
func (r *Rig) Until(what string, holds func() bool) {
	r.T.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.T.Fatalf("still waiting for %s", what)
		}
		r.Update(nil, time.Microsecond)
		r.Draw(nil)
	}
}

// Settle waits for background work, and for the interface to lay out what it brought.
func (r *Rig) Settle() {
	r.T.Helper()
	calm := 0
	r.Until("the editor to settle", func() bool {
		calm++
		if r.Working() {
			calm = 0
		}
		return calm > 3
	})
}

// Playback parses a playback script.
func Playback(format string, args ...any) []input.Frame {
	return Must(input.ParsePlayback(strings.NewReader(fmt.Sprintf(format, args...))))
}

// Play runs a playback script, and settles.
func (r *Rig) Play(format string, args ...any) {
	r.T.Helper()
	for _, f := range Playback(format, args...) {
		r.Frames(f.Events)
	}
	r.Settle()
}

// At returns the pixel that shows a point of the world, as a script writes it.
func (r *Rig) At(x, y, z float64) string {
	u, v, _ := r.Stage.Lens().Project(mgl64.Vec3{x, y, z})
	area := r.Stage.Area
	return fmt.Sprintf("%.2f %.2f", float64(area.Min.X)+u*float64(area.Dx())-0.5, float64(area.Min.Y)+v*float64(area.Dy())-0.5)
}

// Control returns the pixel in the middle of the last control on show that has a label or a tip's title, as a script writes it.
// For a row, it is the control beside the label; share is how far across that, from 0 to 1.
func (r *Rig) Control(label string, share float32) string {
	r.T.Helper()
	stop := kit.Watch(label)
	r.Update(nil, time.Microsecond)
	r.Draw(nil)
	from, to, found := stop()
	if !found {
		r.T.Fatalf("no control %q is on show", label)
	}
	return fmt.Sprintf("%.0f %.0f", from.X+share*(to.X-from.X), (from.Y+to.Y)/2)
}

// Reveal brings a panel to the front.
func (r *Rig) Reveal(title string) {
	r.T.Helper()
	r.Panels.Reveal(title)
	r.Settle()
}

// Do runs an action, as its menu item would.
func (r *Rig) Do(id string) {
	r.T.Helper()
	if !r.Actions.Get(id).Can() {
		r.T.Fatalf("%s cannot be run", id)
	}
	r.Actions.Do(id)
	r.Settle()
}

// Answer presses a button of the dialog that is showing.
func (r *Rig) Answer(label string) {
	r.T.Helper()
	if len(r.Dialogs.All()) == 0 {
		r.T.Fatalf("there is no dialog to answer %q", label)
	}
	d := r.Dialogs.All()[0]
	i := slices.IndexFunc(d.Answers, func(a shell.Answer) bool { return a.Label == label })
	if i < 0 {
		r.T.Fatalf("the dialog %q has no answer %q", d.Title, label)
	}
	r.Dialogs.Give(d, d.Answers[i])
	r.Settle()
}

func pictureFolder() string { return os.Getenv("KARST_TEST_PICTURES") }

// Picture saves the window to be looked at, if KARST_TEST_PICTURES names a folder.
func (r *Rig) Picture(name string) {
	if pictureFolder() == "" {
		return
	}
	p := &r.Stage.Picture
	shrink := p.Shrink
	p.Shrink = 0
	r.Settle()
	r.Until("the picture", func() bool { return r.Refined(1) })
	target := Must(p.GPU().NewTarget(Width, Height))
	defer target.Release()
	r.Update(nil, 300*time.Millisecond)
	r.Draw(target)
	file := Must(os.Create(filepath.Join(pictureFolder(), name+".png")))
	defer file.Close()
	if err := png.Encode(file, Must(target.Read())); err != nil {
		r.T.Fatal(err)
	}
	p.Shrink = shrink
}
