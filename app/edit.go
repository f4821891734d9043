package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"karst/editor"
	"karst/editor/input"
	"karst/internal/crash"
	"karst/render/gpu"
)

// A Desktop opens the editor's window.
type Desktop func() (Window, error)

// A Window is where the editor is shown. Package window has the real one.
type Window interface {
	editor.Host
	editor.Speaker
	gpu.Surface
	// Wait sleeps until an event, a Wake or the timeout. Zero does not sleep, and a negative one has no limit.
	Wait(timeout time.Duration) []input.Event
	Size() (width, height int)
	Minimised() bool
	SetTitle(title string)
	SetCursor(c input.Cursor)
	Close()
}

type editCommand struct {
	World string `arg:"" optional:"" help:"A ${worlds} file. With none, the editor opens on a cavern."`
}

func (c *editCommand) Run(e *env) error {
	if err := checkWorldArgument(c.World); err != nil {
		return err
	}
	if e.desktop == nil {
		return usagef("karst-cli has no window: run karst for the editor, or name a command")
	}
	window, err := e.desktop()
	if err != nil {
		return err
	}
	defer window.Close()
	defer context.AfterFunc(e.ctx, window.Wake)()
	defer crash.WatchFatal(crashDir())()
	screen := &windowScreen{env: e, window: window, unfit: map[int]error{}}
	defer screen.close()
	device, err := screen.open()
	if err != nil {
		return err
	}
	store := e.newStore()
	defer store.Close()
	ed, err := editor.New(editor.Options{Device: device, Reopen: screen.open, Store: store, Host: window, Speaker: window, Dirs: userDirs(), GPUBudgetBytes: int64(e.GPUMemory), Background: true, Path: c.World, Minecraft: e.Minecraft})
	if err != nil {
		return err
	}
	// A panic stops here, since closing an editor that is halfway through a frame could hang.
	defer crash.Guard()
	if err = loop(e.ctx, window, ed, screen.target); err != nil {
		err = fmt.Errorf("%w. Any unsaved work is offered at the next start", err)
	}
	return errors.Join(err, ed.Close())
}

// A windowScreen is the device that draws in a window.
type windowScreen struct {
	env       *env
	window    Window
	device    *gpu.Device
	swapchain *gpu.Swapchain
	unfit     map[int]error // the devices that could not show the window, by index
}

// provenFrames is how many a device must have shown for a failure to be put down to a change of display. It is then tried again.
const provenFrames = 8

// open gives the best device that has not failed to show the window. It first closes the last, as a window takes only one.
func (s *windowScreen) open() (*gpu.Device, error) {
	for {
		if s.device != nil && errors.Is(s.device.Err(), gpu.ErrCannotPresent) && s.swapchain.Shown() < provenFrames {
			s.unfit[s.device.Info().Index] = s.device.Err()
		}
		s.close()
		var err error
		if s.device, err = s.env.openDeviceBut(s.unfit, s.window); err != nil {
			return nil, err
		}
		if s.swapchain, err = s.device.NewSwapchain(); !errors.Is(err, gpu.ErrCannotPresent) {
			return s.device, err
		}
	}
}

func (s *windowScreen) close() {
	if s.device != nil {
		s.device.Close()
	}
}

func (s *windowScreen) target(cmd *gpu.Commands) (*gpu.Target, error) {
	width, height := s.window.Size()
	return s.swapchain.Acquire(cmd, width, height)
}

// leastFrame caps the frame rate where the display does not, as under Xvfb.
const leastFrame = time.Second / 250

func loop(ctx context.Context, window Window, ed *editor.Editor, target func(*gpu.Commands) (*gpu.Target, error)) error {
	last, timeout := time.Now(), time.Duration(0)
	for !ed.Done() && ctx.Err() == nil {
		events := window.Wait(timeout)
		elapsed := time.Since(last)
		if last = time.Now(); timeout != 0 {
			elapsed = min(elapsed, max(timeout, time.Second/60)) // time asleep is not time that a key was held
		}
		ed.Update(events, elapsed)
		if err := ed.Present(target); err != nil {
			return err
		}
		window.SetTitle(ed.Title())
		window.SetCursor(ed.Cursor())
		after, due := ed.NextFrame()
		if timeout = after; !due || window.Minimised() {
			timeout = -1
		} else if after == 0 {
			time.Sleep(leastFrame - time.Since(last))
		}
	}
	return nil
}
