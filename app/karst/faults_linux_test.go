package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"karst/app/internal/xtest"
	"karst/internal/crash"
	"karst/internal/faults"
	"karst/vox"
	"karst/world"
	"karst/world/worldtest"
)

const loseDevice, panicNow = syscall.SIGUSR1, syscall.SIGUSR2

// faultsOnSignals lets a test break the editor that it has started.
func faultsOnSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, loseDevice, panicNow)
	crash.Go(func() {
		for s := range signals {
			if s == panicNow {
				panic("a fault on a worker")
			}
			faults.DeviceLoss.Arm(0, 1)
		}
	})
}

func TestALostDeviceAndThenAPanicInOneStrokeLoseNoneOfIt(t *testing.T) {
	home := t.TempDir()
	display, _ := xtest.Start(t, home)
	t.Setenv("DISPLAY", display)
	block := world.Box{Min: world.Pos{-40, -40, 0}, Max: world.Pos{40, 40, 60}}
	w := worldtest.Blank(1).Apply(0, world.Edit{Shape: block, Material: 1})
	path := filepath.Join(home, "block.vox")
	must(must(vox.Plan(t.Context(), world.NewView(w), vox.ExportOptions{})).Write(t.Context(), path, nil))

	u := launch(t, display, home, path)
	send := func(s os.Signal) {
		if err := u.editor.Process.Signal(s); err != nil {
			t.Fatal(err)
		}
	}
	// The title changes once the journal has been handed the stroke, which is after the loss.
	send(loseDevice)
	u.do("key l key r mousemove 560 460 sleep 0.5 mousedown 1 mousemove 740 300")
	u.waitForTitle(`^block\* - Karst$`)
	send(panicNow)
	_ = u.editor.Wait()
	u.do("mouseup 1")
	said := u.output.String()
	u.output.Reset()
	_, report, _ := strings.Cut(strings.TrimSpace(said), "The details are in ")
	text, _ := os.ReadFile(report)
	if u.editor.ProcessState.ExitCode() != 1 || strings.Count(said, "\n") != 3 || !strings.Contains(string(text), "faultsOnSignals") || !strings.Contains(string(text), "GPU: ") {
		t.Fatalf("it ended with %v, and said:\n%s", u.editor.ProcessState, said)
	}

	u = launch(t, display, home, path)
	u.do("key Return") // recover
	u.waitForTitle(`^block\* - Karst$`)
	u.do("sleep 1 key Return") // the news of the report
	if counts, _ := census(u.exported(filepath.Join(home, "block-edited.vox"), "ctrl+e sleep 0.5 key Return"), block); counts[air] < 500 {
		t.Errorf("%d voxels of the stroke are left", counts[air])
	}
}
