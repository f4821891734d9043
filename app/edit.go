package app

import (
	"context"
	"errors"
	"time"

	"karst/editor"
	"karst/editor/input"
	"karst/render/gpu"
)

// A Desktop opens the editor's window.
type Desktop func() (Window, error)

// A Window is where the editor is shown. Package window has the real one.
type Window interface {
	editor.Host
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
	World string `arg:"" optional:"" help:"A .karst project or a .vox file. With none, the editor opens on a cavern."`
}

func (c *editCommand) Run(e *env) (err error) {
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
	device, err := e.openDevice(window)
	if err != nil {
		return err
	}
	defer device.Close()
	swapchain, err := device.NewSwapchain()
	if err != nil {
		return err
	}
	store := e.newStore()
	defer store.Close()
	ed, err := editor.New(editor.Options{Device: device, Store: store, Host: window, Dirs: userDirs(), GPUBudgetBytes: int64(e.GPUMemory), Path: c.World})
	if err != nil {
		return err
	}
	// However the loop ends, a panic included, unsaved work stays in the journal.
	defer func() { err = errors.Join(err, ed.Close()) }()
	return loop(e.ctx, window, ed, func() error {
		return drawEditor(device, ed, func(cmd *gpu.Commands) (*gpu.Target, error) {
			width, height := window.Size()
			return swapchain.Acquire(cmd, width, height)
		})
	})
}

// leastFrame caps the frame rate where the display does not, as under Xvfb.
const leastFrame = time.Second / 250

func loop(ctx context.Context, window Window, ed *editor.Editor, draw func() error) error {
	last, timeout := time.Now(), time.Duration(0)
	for !ed.Done() && ctx.Err() == nil {
		events := window.Wait(timeout)
		elapsed := time.Since(last)
		if last = time.Now(); timeout != 0 {
			elapsed = min(elapsed, max(timeout, time.Second/60)) // time asleep is not time that a key was held
		}
		ed.Update(events, elapsed)
		if err := draw(); err != nil {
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

// drawEditor submits the interface of the editor's last update to a target.
func drawEditor(device *gpu.Device, ed *editor.Editor, target func(*gpu.Commands) (*gpu.Target, error)) error {
	cmd, err := device.Begin()
	if err != nil {
		return err
	}
	defer cmd.Discard()
	to, err := target(cmd)
	if err == nil {
		err = ed.Draw(cmd, to)
	}
	if err == nil {
		_, err = cmd.Submit()
	}
	return err
}
