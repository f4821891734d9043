package editor

import (
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"karst/editor/input"
	"karst/editor/internal/rig"
	"karst/editor/internal/stage"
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
		if noise += max(difference, -difference); difference != 0 && !image.Pt(i/4%rig.Width, i/4/rig.Width).In(s.area) {
			return false
		}
	}
	return noise < s.area.Dx()*s.area.Dy() && slices.Equal(s.hits, other.hits)
}

// see looks once the picture is whole and the notices have gone.
func (r *editorRig) see() sight {
	r.T.Helper()
	r.Settle()
	r.Until("the picture", func() bool { return r.Refined(1) && !r.Stage.Picture.Status.Busy })
	target := rig.Must(r.Stage.Picture.GPU().NewTarget(rig.Width, rig.Height))
	defer target.Release()
	for _, to := range []*gpu.Target{nil, nil, nil, target} {
		r.Update(nil, time.Minute)
		r.Draw(to)
	}
	picture := rig.Must(target.Read())
	clear(picture.Pix[picture.PixOffset(0, r.Stage.Area.Max.Y):]) // the status bar shows times
	var rays []world.Ray
	for i := range 32 * 32 {
		rays = append(rays, r.Stage.Lens().Ray(float64(i%32)/32, float64(i/32)/32))
	}
	return sight{picture, r.Stage.Area, rig.Must(r.Stage.Picture.Renderer.Cast(rays))}
}

func carvedRig(t *testing.T) *editorRig {
	t.Cleanup(func() {
		faults.DeviceLoss.Arm(0, 0)
		faults.NoMemory.Arm(0, 0)
	})
	r := drawnRig(t)
	r.Stage.Picture.Shrink = rig.FairLook
	r.Play("key R\ndrag %s %s\nmove 2 2", r.At(-40, 0, 0), r.At(40, 0, 0))
	return r
}

func TestALostDeviceIsReplacedAndShowsTheSame(t *testing.T) {
	r := carvedRig(t)
	r.Do("look.wipe")
	r.Do("file.new") // its tiles are uploaded pictures
	before, first := r.see(), r.Stage.Picture.GPU()
	faults.DeviceLoss.Arm(0, 1)
	r.Settle()
	if r.Stage.Picture.GPU() == first || !r.Actions.Get("look.wipe").On() {
		t.Fatalf("the device is the same: %v; the wipe is %v", r.Stage.Picture.GPU() == first, r.Actions.Get("look.wipe").On())
	}
	if !r.see().like(before) {
		t.Error("the window is not as it was")
	}
}

func TestAStrokeGoesOnThroughALostDevice(t *testing.T) {
	stroke := func(midway func()) string {
		r := drawnRig(t)
		defer r.End()
		r.Play("key R\nmove %s\ndown\nmove %s", r.At(-40, 0, 0), r.At(0, 0, 0))
		midway()
		r.Play("move %s\nup", r.At(40, 30, 0))
		if r.Steps() != 1 || faults.DeviceLoss.Armed() {
			t.Fatalf("%d steps", r.Steps())
		}
		return r.Hash()
	}
	if calm, troubled := stroke(func() {}), stroke(func() { faults.DeviceLoss.Arm(0, 1) }); calm != troubled {
		t.Error("the loss changed the stroke")
	}
}

func TestADeviceThatKeepsFailingEndsTheEditorWithItsWorkKept(t *testing.T) {
	r := carvedRig(t)
	want := r.Hash()
	r.Stage.Picture.Shrink = 0
	faults.DeviceLoss.Arm(0, 1000)
	var err error
	for frames := 0; err == nil && frames < 100; frames++ {
		r.Update(nil, time.Millisecond)
		err = r.Present(func(*gpu.Commands) (*gpu.Target, error) { return nil, nil })
	}
	if !errors.Is(err, gpu.ErrDeviceLost) || r.Stage.Picture.Shrink != stage.MaxShrink {
		t.Fatalf("it ended with %v, at %d halvings", err, r.Stage.Picture.Shrink)
	}
	if r.End(); r.recoveredHash() != want {
		t.Error("the journal lacks the stroke")
	}
}

// Every allocation that a start from nothing makes is failed in turn, alone and with those after it.
func TestAFailedAllocationIsSurvivedWhereverItComes(t *testing.T) {
	r := carvedRig(t)
	r.Do("select.all") // marks have a mirror of their own
	want, held := r.see(), r.Stage.Picture.GPU().AllocatedBytes()
	for spared := 0; ; spared++ {
		strikes := 2 + spared%2*12 // the device tries twice by itself
		if err := r.Stage.Picture.Restart(); err != nil {
			t.Fatal(err)
		}
		faults.NoMemory.Arm(spared, strikes)
		r.Settle()
		struck := faults.NoMemory.Struck()
		faults.NoMemory.Arm(0, 0)
		r.Stage.Picture.ForgetTrouble()
		r.Frames([]input.Event{})
		if !r.see().like(want) {
			t.Fatalf("after %d failures from allocation %d, the window is not as it was: %v", strikes, spared, r.Stage.Picture.Err)
		}
		if !struck {
			if now := r.Stage.Picture.GPU().AllocatedBytes(); spared < 15 || now > held+held/8 {
				t.Errorf("%d allocations were failed, and %d bytes are held where %d were", spared, now, held)
			}
			return
		}
	}
}
