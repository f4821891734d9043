package app

import (
	"errors"
	"fmt"
	"os"
	"time"

	"karst/editor"
	"karst/editor/input"
	"karst/internal/crash"
	"karst/render/gpu"
)

type shotCommand struct {
	World   string      `arg:"" help:"A ${worlds} file."`
	Out     string      `arg:"" help:"The .png to write."`
	Size    pictureSize `default:"1600x900" placeholder:"WxH" help:"Of the window, in pixels."`
	Scale   float32     `default:"1" help:"Pixels to a unit of the interface; 2 is a high-DPI display."`
	Play    string      `placeholder:"FILE" help:"Input events to play back first."`
	Samples int         `placeholder:"N" help:"How far the viewport converges. By default 256, or 2 with no GPU."`
	forceFlag
}

// offscreenHost has no file dialogs: one that is asked for is left unanswered, as if cancelled.
type offscreenHost struct{ clipboard string }

func (*offscreenHost) AskFile(editor.FileQuestion, func(string, error)) {}
func (*offscreenHost) Browse(string) error                              { return nil }
func (*offscreenHost) Wake()                                            {}
func (h *offscreenHost) GetClipboard() string                           { return h.clipboard }
func (h *offscreenHost) SetClipboard(text string)                       { h.clipboard = text }

func readPlayback(path string) ([]input.Frame, error) {
	if path == "" {
		return nil, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	frames, err := input.ParsePlayback(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return frames, nil
}

func droppedFiles(frames []input.Frame) (paths []string) {
	for _, frame := range frames {
		for _, event := range frame.Events {
			paths = append(paths, event.Paths...)
		}
	}
	return paths
}

func (c *shotCommand) Run(e *env) (err error) {
	switch {
	case extension(c.Out) != ".png":
		return usagef("%s: a shot is a .png", c.Out)
	case !(c.Scale >= 0.5 && c.Scale <= 4):
		return usagef("--scale must be from 0.5 to 4")
	}
	frames, err := readPlayback(c.Play)
	if err != nil {
		return err
	}
	guard := c.guard(append(droppedFiles(frames), c.World, c.Play)...)
	if err := guard.Check(c.Out); err != nil {
		return err
	}
	device, err := e.openDevice(nil)
	if err != nil {
		return err
	}
	defer device.Close()
	if c.Samples <= 0 {
		if c.Samples = 256; device.Info().Kind == gpu.Software {
			c.Samples = 2
		}
	}
	target, err := device.NewTarget(c.Size.width, c.Size.height)
	if err != nil {
		return err
	}
	store := e.newStore()
	defer store.Close()
	ed, err := editor.New(editor.Options{
		Device: device, Store: store, Host: new(offscreenHost), GPUBudgetBytes: int64(e.GPUMemory), Path: c.World, Minecraft: e.Minecraft,
		Copied: func(why string) {
			if len(frames) > 0 { // nothing else could save
				e.warn(why + " The events are played on a copy, which is not saved.")
			}
		},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ed.Close()) }()
	defer crash.Guard() // before the editor is closed halfway through a frame
	// The files that the world follows are known once it is open, and the events may add to them.
	checkAgain := func() error {
		guard.Reads = append(guard.Reads, ed.Reads()...)
		return guard.Check(c.Out)
	}
	if err := checkAgain(); err != nil {
		return err
	}
	if err := c.play(e, ed, target, frames); err != nil {
		return err
	}
	if err := checkAgain(); err != nil {
		return err
	}
	picture, err := target.Read()
	if err != nil {
		return err
	}
	return writePNG(c.Out, picture)
}

// play gives the editor each frame of events once the work of the last is done, so
// that a script does the same on any machine. Only the last frame is drawn.
func (c *shotCommand) play(e *env, ed *editor.Editor, target *gpu.Target, frames []input.Frame) error {
	step := func(events []input.Event, elapsed time.Duration, to *gpu.Target) error {
		ed.Update(events, elapsed)
		return errors.Join(e.ctx.Err(), ed.Present(func(*gpu.Commands) (*gpu.Target, error) { return to, nil }))
	}
	// No time passes while waiting, so a held key does not fly the camera on.
	settle := func(done func() bool) error {
		const layoutFrames = 3 // what ImGui needs to measure and place a new window
		for calm := 0; calm < layoutFrames; {
			if err := step(nil, time.Microsecond, nil); err != nil {
				return err
			}
			if calm++; ed.Working() || !done() {
				calm = 0
				time.Sleep(time.Millisecond)
			}
		}
		return nil
	}
	resize := input.Frame{Events: []input.Event{{Kind: input.Resize, Width: c.Size.width, Height: c.Size.height, Scale: c.Scale}}}
	for i, frame := range append([]input.Frame{resize}, frames...) {
		err := step(frame.Events, time.Second/60, nil)
		if err == nil && (i == 0 || ed.Working()) {
			err = settle(func() bool { return true })
		}
		if err != nil {
			return err
		}
	}
	if err := settle(func() bool { return ed.Refined(c.Samples) }); err != nil {
		return err
	}
	const fadeIn = 300 * time.Millisecond // of a dialog's backdrop
	return step(nil, fadeIn, target)
}
