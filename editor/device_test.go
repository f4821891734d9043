package editor

import (
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"karst/editor/input"
	"karst/internal/faults"
	"karst/render"
	"karst/render/gpu"
	"karst/world"
)

// A sight is all that the user sees, and what rays find on the GPU.
type sight struct {
	window *image.RGBA
	area   image.Rectangle
	hits   []render.Sighting
}

// like allows the viewport the noise of its anti-aliasing, and nothing else any.
func (s sight) like(other sight) bool {
	noise := 0
	for i, level := range s.window.Pix {
		difference := int(level) - int(other.window.Pix[i])
		if noise += max(difference, -difference); difference != 0 && !image.Pt(i/4%rigWidth, i/4/rigWidth).In(s.area) {
			return false
		}
	}
	return noise < s.area.Dx()*s.area.Dy() && slices.Equal(s.hits, other.hits)
}

// see looks once the picture is whole and the notices have gone.
func (r *rig) see() sight {
	r.t.Helper()
	r.settle()
	r.until("the picture", func() bool { return r.Refined(1) && !r.scene.status.Busy })
	target := must(r.device.NewTarget(rigWidth, rigHeight))
	defer target.Release()
	for range 4 {
		r.Update(nil, time.Minute)
		r.draw(target)
	}
	picture := must(target.Read())
	clear(picture.Pix[picture.PixOffset(0, r.scene.area.Max.Y):]) // the status bar shows times
	var rays []world.Ray
	for i := range 32 * 32 {
		rays = append(rays, r.scene.lens().Ray(float64(i%32)/32, float64(i/32)/32))
	}
	return sight{picture, r.scene.area, must(r.scene.renderer.Cast(rays))}
}

func carvedRig(t *testing.T) *rig {
	t.Cleanup(func() {
		faults.DeviceLoss.Arm(0, 0)
		faults.NoMemory.Arm(0, 0)
	})
	r := rigOnSlab(t)
	r.scene.shrink = fairLook
	r.play("key R\ndrag %s %s\nmove 2 2", r.at(-40, 0, 0), r.at(40, 0, 0))
	return r
}

func TestALostDeviceIsReplacedAndShowsTheSame(t *testing.T) {
	r := carvedRig(t)
	r.start.open(r.Editor, false) // its tiles are uploaded pictures
	r.do("look.wipe")
	before, first := r.see(), r.device
	faults.DeviceLoss.Arm(0, 1)
	r.settle()
	if r.device == first || r.looks.wipe == nil {
		t.Fatalf("the device is the same: %v; the wipe is %v", r.device == first, r.looks.wipe)
	}
	if !r.see().like(before) {
		t.Error("the window is not as it was")
	}
}

func TestAStrokeGoesOnThroughALostDevice(t *testing.T) {
	stroke := func(midway func()) string {
		r := rigOnSlab(t)
		defer r.close()
		r.play("key R\nmove %s\ndown\nmove %s", r.at(-40, 0, 0), r.at(0, 0, 0))
		midway()
		r.play("move %s\nup", r.at(40, 30, 0))
		if r.steps() != 1 || faults.DeviceLoss.Armed() {
			t.Fatalf("%d steps", r.steps())
		}
		return r.hash()
	}
	if calm, troubled := stroke(func() {}), stroke(func() { faults.DeviceLoss.Arm(0, 1) }); calm != troubled {
		t.Error("the loss changed the stroke")
	}
}

func TestADeviceThatKeepsFailingEndsTheEditorWithItsWorkKept(t *testing.T) {
	r := carvedRig(t)
	want := r.hash()
	r.scene.shrink = 0
	faults.DeviceLoss.Arm(0, 1000)
	var err error
	for frames := 0; err == nil && frames < 100; frames++ {
		r.Update(nil, time.Millisecond)
		err = r.Present(func(*gpu.Commands) (*gpu.Target, error) { return nil, nil })
	}
	if !errors.Is(err, gpu.ErrDeviceLost) || r.scene.shrink != maxShrink {
		t.Fatalf("it ended with %v, at %d halvings", err, r.scene.shrink)
	}
	if r.close(); r.recoveredHash() != want {
		t.Error("the journal lacks the stroke")
	}
}

// Every allocation that a start from nothing makes is failed in turn, alone and with those after it.
func TestAFailedAllocationIsSurvivedWhereverItComes(t *testing.T) {
	r := carvedRig(t)
	r.do("select.all") // marks have a mirror of their own
	want, held := r.see(), r.device.AllocatedBytes()
	for spared := 0; ; spared++ {
		strikes := 2 + spared%2*12 // the device tries twice by itself
		r.moveRenderers()
		if err := r.painter.MoveTo(r.device); err != nil {
			t.Fatal(err)
		}
		faults.NoMemory.Arm(spared, strikes)
		r.settle()
		struck := faults.NoMemory.Struck()
		faults.NoMemory.Arm(0, 0)
		r.scene.retryAt = time.Now()
		r.frames([]input.Event{})
		if !r.see().like(want) {
			t.Fatalf("after %d failures from allocation %d, the window is not as it was: %v", strikes, spared, r.scene.err)
		}
		if !struck {
			if now := r.device.AllocatedBytes(); spared < 15 || now > held+held/8 {
				t.Errorf("%d allocations were failed, and %d bytes are held where %d were", spared, now, held)
			}
			return
		}
	}
}
