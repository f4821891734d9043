package help

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/internal/version"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func open(t *testing.T, dir string) *rig.Rig {
	return rig.New(t, rig.Options{Dir: dir, Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		return []feature.Feature{New(env)}
	})}).OpenSlab()
}

func TestTheFirstStepsStayAwayUntilAskedFor(t *testing.T) {
	r := open(t, "")
	r.Picture("first-steps")
	r.Play("click %s", r.Control("Got it", 0.5))
	r.End()
	r = open(t, r.Dir)
	stop := kit.Watch("Got it")
	r.Settle()
	if _, _, shown := stop(); shown {
		t.Error("the card is back")
	}
	r.Do("help.hint")
	r.Control("Got it", 0.5)
}

func TestTheManualOpensInTheBrowser(t *testing.T) {
	r := open(t, "")
	r.Host.Browsed = make(chan string, 1)
	if r.Play("click %s", r.Control("Manual", 0.5)); <-r.Host.Browsed != r.Dirs.Manual {
		t.Error("another page was opened")
	}
	r.Host.Browsed = nil
	r.Do("help.manual")
	r.Until("the news that there is no browser", func() bool { return len(r.Dialogs.All()) > 0 })
	if said := r.Dialogs.All()[0].Message; !strings.Contains(said, r.Dirs.Manual) {
		t.Errorf("%q does not say where the manual is", said)
	}
}

func TestTheFirstStepsGiveWayToAnotherCard(t *testing.T) {
	comparing := true
	card := feature.Feature{Overlay: func() {
		if comparing {
			kit.Overlay("other", imgui.Vec2{X: 0.5}, func() { kit.Hint("Comparing") })
		}
	}}
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		return []feature.Feature{card, New(env)}
	})}).OpenSlab()
	stop := kit.Watch("Got it")
	r.Play("wait 3")
	if _, _, shown := stop(); shown {
		t.Error("both cards show")
	}
	comparing = false
	r.Play("wait 3")
	r.Control("Got it", 0.5)
}

func TestAboutCopiesItsFacts(t *testing.T) {
	r := open(t, "")
	r.Do("help.about")
	r.Picture("about")
	r.Answer("Copy")
	if text := r.Host.Clipboard; !strings.Contains(text, "Version: "+version.String()) || !strings.Contains(text, r.Dirs.State) {
		t.Errorf("it copied %q", text)
	}
}

func TestThePaletteRunsACommandByName(t *testing.T) {
	r := open(t, "")
	r.Play("key Ctrl+P\nwait 4\ntype from\nwait 2\nkey Down\nwait 2")
	r.Picture("palette")
	r.Play("key Enter")
	if r.Stage.Lens().Forward[1] != 1 || len(r.Dialogs.All()) != 0 {
		t.Fatalf("the second match should look from the front, not along %v", r.Stage.Lens().Forward)
	}
}

func TestThePaletteLosesNothingTypedWithinOneFrame(t *testing.T) {
	r := open(t, "")
	var events []input.Event
	for _, f := range rig.Playback("key Ctrl+P\nkey G\ntype g\nkey R\ntype rid\nkey Enter") {
		events = append(events, f.Events...)
	}
	r.Frames(events)
	r.Play("wait 8")
	if !r.Actions.Get("view.grid").On() || len(r.Dialogs.All()) > 0 {
		t.Errorf("the grid is off, or %d dialogs are open", len(r.Dialogs.All()))
	}
}

func TestEscClosesTheDialogsThatAreAlwaysBeingTypedIn(t *testing.T) {
	r := open(t, "")
	for _, key := range []string{"Ctrl+P", "F1"} {
		if r.Play("key %s\nwait 5\ntype undo\nwait 3\nkey Esc", key); len(r.Dialogs.All()) > 0 {
			t.Fatalf("the dialog of %s stays open", key)
		}
	}
}
