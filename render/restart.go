package render

import "karst/render/gpu"

// MoveTo lets go of all that the renderer has on its device, which may be lost or closed.
// The next frame makes it again on the given one, from the scene's world.
func (r *Renderer) MoveTo(device *gpu.Device) {
	if r.letGo(); device != r.device {
		r.kernels.release()
	}
	r.nextDevice = device
}

// ForgetKernels frees those that have been compiled. Any that is needed again comes back from the device's cache.
func (r *Renderer) ForgetKernels() {
	r.kernels.release()
	r.standIn.forecast = forecast{}
}

// letGo leaves a renderer that has no picture, but can still give its figures.
func (r *Renderer) letGo() {
	if r.nextDevice != nil {
		return
	}
	r.stream.Close()
	r.wind.close()
	r.marks.close()
	r.mirror.Release()
	r.targets.release()
	r.progress, r.submissions, r.lastTicket = progress{}, [gpu.InFlight]submission{}, 0
}

func (r *Renderer) startAfresh() error {
	if r.nextDevice == nil {
		return nil
	}
	fresh, err := New(r.nextDevice, r.options)
	if err != nil {
		return err
	}
	if fresh.device == r.device {
		fresh.kernels, fresh.timers = r.kernels, r.timers
	}
	*r = *fresh
	return nil
}
