package input

import (
	"math"
	"strings"
	"testing"
)

func TestPadPlayback(t *testing.T) {
	frames, err := ParsePlayback(strings.NewReader("pad 0 1 0.1 -0.1 0.05 1 A left\npad -0.36 0.48\npad"))
	if err != nil || len(frames) != 3 {
		t.Fatal(frames, err)
	}
	if e := frames[0].Events[0]; e.Kind != Gamepad || e.Pad != (Pad{Left: Stick{0, 1}, RightTrigger: 1, Buttons: PadA | PadLeft}) || !e.Pad.Held(PadA) {
		t.Errorf("got %+v", e)
	}
	// A travel of 0.6 is half way from the dead zone to the rim.
	if s := frames[1].Events[0].Pad.Left; math.Hypot(float64(s.X+0.3), float64(s.Y-0.4)) > 1e-6 {
		t.Errorf("got %+v", s)
	}
	if pad := frames[2].Events[0].Pad; pad != (Pad{}) {
		t.Errorf("let go: %+v", pad)
	}
	for _, bad := range []string{"pad 1", "pad 2 0", "pad 0 0 0 0 -1 0", "pad jump", "pad 0 0 0 0 0 0 0 0"} {
		if _, err := ParsePlayback(strings.NewReader(bad)); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
