package editor

import (
	"errors"
	"fmt"
	"time"

	"karst/editor/internal/kit"
	"karst/internal/crash"
	"karst/render"
	"karst/render/gpu"
)

// deviceTrouble is what has lately gone wrong with the GPU.
type deviceTrouble struct {
	losses   int // each within lossMemory of the one before
	lastLoss time.Time
	dropped  int // frames in a row that there was no memory to show
}

const (
	lossMemory = time.Minute
	// mostLosses is when the editor gives up. By then it has tried the smallest picture, and the draft view.
	mostLosses = maxShrink + 4
	// reopenPatience covers a driver's reset, which takes a few seconds on Windows.
	reopenPatience = 15 * time.Second
	// memoryRetry is how often a frame is tried while there is no memory for it, and mostDropped for how long: a minute.
	memoryRetry = 250 * time.Millisecond
	mostDropped = 240
)

// Present draws the interface of the last Update on the target that the function gives, which may be nil.
// It drops a frame for which there is no GPU memory, and replaces a device that is lost. After an
// error nothing more can be shown: close the editor, and unsaved work stays in the recovery journal.
func (e *Editor) Present(target func(*gpu.Commands) (*gpu.Target, error)) error {
	err := e.submit(target)
	if errors.Is(err, gpu.ErrOutOfMemory) && e.trouble.dropped < mostDropped {
		// The interface comes before the picture, since it is what saves the work.
		if e.trouble.dropped++; e.trouble.dropped == 2 {
			e.scene.reduce()
			e.moveRenderers()
		}
		err = e.painter.MoveTo(e.device)
	} else if err == nil {
		e.trouble.dropped = 0
	}
	if lost := e.device.Err(); errors.Is(lost, gpu.ErrDeviceLost) {
		return e.replaceDevice(lost)
	}
	return err
}

func (e *Editor) submit(target func(*gpu.Commands) (*gpu.Target, error)) error {
	cmd, err := e.device.Begin()
	if err != nil {
		return err
	}
	defer cmd.Discard()
	to, err := target(cmd)
	if err == nil {
		err = e.painter.Draw(cmd, to, e.lists)
	}
	if err == nil {
		_, err = cmd.Submit()
	}
	return err
}

// replaceDevice carries on with a new device. All that was on the old one is made again from the world.
func (e *Editor) replaceDevice(lost error) error {
	t := &e.trouble
	if time.Since(t.lastLoss) > lossMemory {
		t.losses = 0
	}
	if t.losses, t.lastLoss = t.losses+1, time.Now(); e.reopen == nil || t.losses >= mostLosses {
		return lost
	}
	device, err := e.reopen()
	for pause := 100 * time.Millisecond; err != nil && time.Since(t.lastLoss) < reopenPatience; pause = min(2*pause, 2*time.Second) {
		time.Sleep(pause)
		device, err = e.reopen()
	}
	if err != nil {
		return fmt.Errorf("the GPU was reset or removed, and cannot be opened again: %w", err)
	}
	news := "The GPU was reset, and Karst has picked up again. Nothing was lost."
	if name := device.Info().Name; name != e.device.Info().Name {
		news = "The GPU has gone, so Karst now draws with " + name + ". Nothing was lost."
	}
	e.useDevice(device)
	e.moveRenderers()
	// A system resets a GPU whose work takes too long, so a second loss is answered with less work.
	if t.losses > 1 && !e.scene.reduce() {
		e.scene.view, news = render.Draft, "The GPU keeps being reset, so this is the draft view. Nothing was lost."
	}
	e.kit.Toast(kit.Warning, news)
	e.kit.Unsettle()
	return e.painter.MoveTo(device)
}

func (e *Editor) useDevice(device *gpu.Device) {
	e.device = device
	crash.Note("GPU", device.Info().Name+", Vulkan "+device.Info().API)
}

// moveRenderers frees all that they hold on the GPU. Each starts afresh with its next frame.
func (e *Editor) moveRenderers() {
	e.scene.renderer.MoveTo(e.device)
	e.scene.status, e.scene.err = render.Status{Loading: true, Busy: true}, nil
	if e.looks.wipe != nil {
		e.looks.wipe.renderer.MoveTo(e.device)
	}
	e.shelf.thumbnails.restart()
}

// aside returns what lends a job a renderer. That is on a second opening of the GPU, since the window records on the first.
func (e *Editor) aside() func(work func(*render.Renderer) error) error {
	first := e.device
	return func(work func(*render.Renderer) error) error {
		device, err := first.Twin()
		if err != nil {
			return err
		}
		defer device.Close()
		r, err := render.New(device, render.Options{Store: e.store, BudgetBytes: e.gpuBudget})
		if err != nil {
			return err
		}
		defer r.Close()
		return work(r)
	}
}
