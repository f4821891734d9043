package loop_test

import (
	"context"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
)

func plainRig(t *testing.T) *rig.Rig {
	return rig.New(t, rig.Options{Features: rig.With(func(feature.Env, *inspect.Objects) []feature.Feature { return nil })}).OpenSlab()
}

func TestSlowWorkShowsProgressAndCancels(t *testing.T) {
	r := plainRig(t)
	r.Jobs.Patient = false
	feature.Perform(r.Env, "Slow", func(ctx context.Context, report func(float64)) (int, error) {
		report(0.5)
		<-ctx.Done()
		return 1, nil
	}, func(int) { t.Error("cancelled work was kept") })
	r.Until("progress", func() bool { return r.Jobs.Modal().Progress() == 0.5 })
	if r.Play("wait 3\nkey Esc"); r.Dialogs.Blocked() {
		t.Fatal("the editor still waits")
	}
}

// On a busy machine any command may outlast its patience, and a script goes on at once.
func TestAScriptsKeyIsNotLostAfterASlowCommand(t *testing.T) {
	r := plainRig(t)
	r.Actions.Add(shell.Action{ID: "slow", Keys: shell.Keys("Ctrl+Alt+9"), Run: func() {
		feature.Perform(r.Env, "Slow", func(ctx context.Context, _ func(float64)) (int, error) {
			shell.Pause(ctx, shell.ClickPatience*3/2)
			return 0, nil
		}, func(int) {})
	}})
	if r.Play("key Ctrl+Alt+9\nkey K"); !r.Actions.Get("tool.ruler").On() {
		t.Error("the key was lost")
	}
}

func TestFramesGoOnUntilTheResultOfAJobIsLaidOut(t *testing.T) {
	r := plainRig(t)
	r.Play("wait 5")
	r.Jobs.Start("Quick", func(context.Context, func(float64)) func() { return func() {} })
	r.Until("the job", func() bool { return len(r.Jobs.All()) == 0 })
	if after, due := r.NextFrame(); !due || after != 0 {
		t.Error("the window would sleep with a dialog too small for what the job brought")
	}
}
