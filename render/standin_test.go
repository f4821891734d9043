package render_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"karst/internal/faults"
	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
)

// holdUp keeps a stage's kernels from compiling until it is told, and says when one has been begun.
func holdUp(t *testing.T, stage string) (begun chan struct{}, letGo func()) {
	begun, gate := make(chan struct{}, 1000), make(chan struct{})
	hook := func(kernel string) {
		if kernel == stage {
			begun <- struct{}{}
			<-gate
		}
	}
	faults.OnCompile.Store(&hook)
	letGo = sync.OnceFunc(func() {
		faults.OnCompile.Store(nil)
		close(gate)
	})
	t.Cleanup(letGo)
	return begun, letGo
}

// walkUntil moves the camera a little in each frame.
func (r rig) walkUntil(s *render.Scene, what string, done func(render.Status) bool) {
	r.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !done(r.walk(s, 1)); {
		if s.Camera.Eye[0] > 5 {
			s.Camera.Eye[0] = 0
		}
		if time.Now().After(deadline) {
			r.Fatalf("%s never came", what)
		}
	}
}

func (r rig) ran(pass string) bool {
	return slices.ContainsFunc(r.Metrics().Passes, func(p render.PassMetrics) bool { return p.Name == pass })
}

// backgroundRig has kernels of its own, and cores to spare for those that are held up.
func backgroundRig(t *testing.T, d *gpu.Device) rig {
	r := must(render.New(d, render.Options{Background: true}))
	t.Cleanup(r.Close)
	r.CompileOn(8)
	return rig{t, r}
}

func TestThePictureGoesOnWhileKernelsCompile(t *testing.T) {
	r, s := backgroundRig(t, sharedDevice(t)), litRoom()
	s.Look.Quality.Auto = false
	_, letGo := holdUp(t, "surface")
	r.walkUntil(&s, "the draft view", func(status render.Status) bool { return status.Image != nil && mean(must(r.Radiance()))[0] > 0 })
	if status := r.frame(s); !status.Compiling || !status.Busy || status.Samples > 0 || !r.ran("flat") || r.ran("surface") {
		t.Fatalf("the stand-in is %+v, by %+v", status, r.Metrics().Passes)
	}
	letGo()
	r.walkUntil(&s, "the lit picture", func(status render.Status) bool { return status.Samples > 0 })
	r.converge(s)
	dim := mean(must(r.Radiance()))[1]

	// A feature that is switched on is done without meanwhile, and leaves no trace of that.
	_, letGo = holdUp(t, "surface")
	s.Look.Light.Headlamp = 3
	r.ResetTimers()
	r.walkUntil(&s, "the word", func(status render.Status) bool { return status.Compiling })
	if r.ran("flat") || !r.ran("surface") {
		t.Fatalf("the last features did not stand in: %+v", r.Metrics().Passes)
	}
	letGo()
	status, got := r.converge(s), mean(must(r.Radiance()))[1]
	want := mean(newRig(t, render.Options{}).still(s, 16))[1]
	if within(t, "the brightness", got, want, 0.08); status.Compiling || want < 1.3*dim {
		t.Errorf("it ends as %+v, and the lamp takes the room from %g to %g", status, dim, want)
	}
}

func TestNoFrameWaitsForAKernelAndWhatWillBeNeededIsAskedAhead(t *testing.T) {
	c, r := newCard(t, 1, render.Options{Background: true})
	s := fullHD()
	s.Look.Quality.Samples = 400
	r.walkUntil(&s, "the lit picture", func(status render.Status) bool { return status.Samples > 0 && !status.Loading })
	r.walkUntil(&s, "an idle compiler", func(render.Status) bool { return r.CompilerIdle() })
	hook := func(kernel string) { t.Errorf("%s was not compiled ahead", kernel) }
	faults.OnCompile.Store(&hook)
	defer faults.OnCompile.Store(nil)
	s.Overlay.Cursor = render.Cursor{Form: render.SphereCursor, Radius: 3}
	for _, c.slower = range []float64{12, 60, 1} { // down the resolutions, and up again
		if status := r.walk(&s, 12); status.Full != (c.slower == 1) {
			t.Errorf("%g times slower, it is %+v", c.slower, status)
		}
	}
	s.Width, s.Height = 48, 48
	if status := r.converge(s); status.Samples != 400 || r.Stalls() > 0 {
		t.Errorf("it came to %+v, and waited for %d kernels", status, r.Stalls())
	}
}

func TestADeviceMayBeLostAndClosedWhileKernelsCompile(t *testing.T) {
	d := gputest.Open(t)
	r, s := backgroundRig(t, d), litRoom()
	begun, letGo := holdUp(t, "hit")
	r.frame(s)
	<-begun
	faults.DeviceLoss.Arm(0, 1)
	if _, err := must(d.Begin()).Submit(); !errors.Is(err, gpu.ErrDeviceLost) {
		t.Fatal(err)
	}
	r.MoveTo(sharedDevice(t))
	closed := make(chan struct{})
	go func() {
		d.Close()
		close(closed)
	}()
	select {
	case <-closed:
		t.Fatal("the device was destroyed under its compiler")
	case <-time.After(50 * time.Millisecond):
	}
	letGo()
	<-closed
	s.View = render.Depth
	if r.converge(s); mean(must(r.Radiance()))[0] < 10 {
		t.Error("there is no picture on the next device")
	}
}

func TestAnOfflinePictureCompilesItsChainSideBySide(t *testing.T) {
	r, s := backgroundRig(t, sharedDevice(t)), litRoom()
	s.View = render.Depth
	// The first pass's kernel ends only once the last's has begun.
	last := make(chan struct{})
	begun := sync.OnceFunc(func() { close(last) })
	hook := func(kernel string) {
		if kernel == "display" {
			begun()
		}
		select {
		case <-last:
		case <-time.After(time.Minute):
			t.Errorf("%s was compiled alone", kernel)
		}
	}
	faults.OnCompile.Store(&hook)
	defer faults.OnCompile.Store(nil)
	if mean(r.still(s, 1))[0] < 10 {
		t.Error("it did not wait for them")
	}
}
