package stage

import (
	"errors"
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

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
	mostLosses = MaxShrink + 4
	// reopenPatience covers a driver's reset, which takes a few seconds on Windows.
	reopenPatience = 15 * time.Second
	// memoryRetry is how often a frame is tried while there is no memory for it, and mostDropped for how long: a minute.
	memoryRetry = 250 * time.Millisecond
	mostDropped = 240
)

// Present draws the interface on the target that the function gives, which may be nil.
// It drops a frame for which there is no GPU memory, and replaces a device that is lost or cannot show the window.
// After an error nothing more can be shown: close the editor, and unsaved work stays in the recovery journal.
func (p *Picture) Present(lists *imgui.DrawData, target func(*gpu.Commands) (*gpu.Target, error)) error {
	err := p.submit(lists, target)
	if errors.Is(err, gpu.ErrOutOfMemory) && p.trouble.dropped < mostDropped {
		// The interface comes before the picture, since it is what saves the work.
		if p.trouble.dropped++; p.trouble.dropped == 2 {
			p.reduce()
			err = p.Restart()
		} else {
			err = p.painter.MoveTo(p.gpu.Device)
		}
	} else if err == nil {
		p.trouble.dropped = 0
	}
	if lost := p.gpu.Device.Err(); errors.Is(lost, gpu.ErrDeviceLost) {
		return p.replaceDevice(lost)
	} else if errors.Is(lost, gpu.ErrCannotPresent) && p.gpu.Reopen != nil {
		return p.tryNextDevice()
	}
	return err
}

func (p *Picture) submit(lists *imgui.DrawData, target func(*gpu.Commands) (*gpu.Target, error)) error {
	cmd, err := p.gpu.Device.Begin()
	if err != nil {
		return err
	}
	defer cmd.Discard()
	to, err := target(cmd)
	if err == nil {
		err = p.painter.Draw(cmd, to, lists)
	}
	if err == nil {
		_, err = cmd.Submit()
	}
	return err
}

// replaceDevice carries on with a new device. All that was on the old one is made again from the world.
func (p *Picture) replaceDevice(lost error) error {
	t := &p.trouble
	if time.Since(t.lastLoss) > lossMemory {
		t.losses = 0
	}
	if t.losses, t.lastLoss = t.losses+1, time.Now(); p.gpu.Reopen == nil || t.losses >= mostLosses {
		return lost
	}
	device, err := p.gpu.Reopen()
	for pause := 100 * time.Millisecond; err != nil && time.Since(t.lastLoss) < reopenPatience; pause = min(2*pause, 2*time.Second) {
		time.Sleep(pause)
		device, err = p.gpu.Reopen()
	}
	if err != nil {
		return fmt.Errorf("the GPU was reset or removed, and cannot be opened again: %w", err)
	}
	news := "The GPU was reset, and Karst has picked up again. Nothing was lost."
	if name := device.Info().Name; name != p.gpu.Device.Info().Name {
		news = "The GPU has gone, so Karst now draws with " + name + ". Nothing was lost."
	}
	p.useDevice(device)
	// A system resets a GPU whose work takes too long, so a second loss is answered with less work.
	if t.losses > 1 && !p.reduce() {
		p.gpu.Struggling()
		news = "The GPU keeps being reset, so this is the draft view. Nothing was lost."
	}
	p.notices.Toast(kit.Warning, news)
	return p.Restart()
}

// tryNextDevice answers a device that cannot show the window, as one of a laptop's two often cannot.
func (p *Picture) tryNextDevice() error {
	device, err := p.gpu.Reopen()
	if err != nil {
		return err
	}
	p.useDevice(device)
	p.tellOfChoice()
	return p.Restart()
}

// tellOfChoice says why the device is not the best one, if it is not.
func (p *Picture) tellOfChoice() {
	if why := p.gpu.Device.PassedOver(); why != nil {
		p.notices.Toast(kit.Warning, fmt.Sprintf("Karst draws with %s, in place of %v.", p.Device().Name, why))
	}
}

func (p *Picture) useDevice(device *gpu.Device) {
	p.gpu.Device = device
	crash.Note("GPU", device.Info().Name+", Vulkan "+device.Info().API)
}

// Restart frees all that the renderers and the interface hold on the GPU. Each starts afresh with its next frame.
func (p *Picture) Restart() error {
	p.Renderer.MoveTo(p.gpu.Device)
	p.Status, p.Err = render.Status{Loading: true, Busy: true}, nil
	p.gpu.Moved(p.gpu.Device)
	return p.painter.MoveTo(p.gpu.Device)
}

// ForgetKernels frees the viewport's, and has the features that have renderers of their own start those afresh.
func (p *Picture) ForgetKernels() {
	if p.Renderer != nil {
		p.Renderer.ForgetKernels()
		p.gpu.Moved(p.gpu.Device)
	}
}

// ForgetTrouble has the next frame try the picture's whole size again, and counts the losses of the device anew.
func (p *Picture) ForgetTrouble() { p.trouble.losses, p.retryAt = 0, time.Now() }

// Aside returns what lends a job a renderer. That is on a second opening of the GPU, since the window records on the first.
func (p *Picture) Aside() func(work func(*render.Renderer) error) error {
	first, options := p.gpu.Device, p.gpu.Options
	options.Wake = nil
	return func(work func(*render.Renderer) error) error {
		if first == nil {
			return errNoGPU
		}
		device, err := first.Twin()
		if err != nil {
			return err
		}
		defer device.Close()
		r, err := render.New(device, options)
		if err != nil {
			return err
		}
		defer r.Close()
		return work(r)
	}
}
