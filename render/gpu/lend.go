package gpu

// loans is what a device has once it has been lent.
type loans struct {
	open    int                // that Close has yet to end
	kernels map[string]*Kernel // all that it has compiled since the first, by [KernelDesc.digest]
}

// Lend lets the device serve one more user, whose Close then leaves it open unless it has been lost.
// From then on it keeps every kernel until it does close, so that no user compiles one again. That has no bound, and suits tests.
func (d *Device) Lend() *Device {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.loans.open++; d.loans.kernels == nil {
		d.loans.kernels = map[string]*Kernel{}
	}
	return d
}

// endLoan reports whether there was one to end, and then waits for the user's work as closing would.
func (d *Device) endLoan() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.loans.open == 0 || d.fault != nil || d.recording != nil || d.advance(d.submitted, true) != nil {
		return false
	}
	d.loans.open--
	return true
}

// kept returns a handle on a kernel that the device has kept, or nil.
func (d *Device) kept(desc KernelDesc) *Kernel {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.loans.kernels) == 0 {
		return nil
	}
	return d.handleOn(d.loans.kernels[desc.digest()])
}

// keep returns a new kernel or, if the device keeps them, a handle on it.
func (d *Device) keep(desc KernelDesc, k *Kernel) *Kernel {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.loans.kernels == nil {
		return k
	}
	d.loans.kernels[desc.digest()] = k
	return d.handleOn(k)
}

// handleOn returns the same kernel, as one whose release frees nothing. The caller holds d.mu.
func (d *Device) handleOn(k *Kernel) *Kernel {
	if k == nil {
		return nil
	}
	handle := &Kernel{pipeline: k.pipeline, buffers: k.buffers}
	d.adopt(&handle.resource, k.name, func() {})
	return handle
}
