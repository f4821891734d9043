package pictures

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheRenderDialogWritesItsFiles(t *testing.T) {
	r := rigOnSlab(t)
	x := &r.rendering
	r.play("key Ctrl+F12")
	r.picture("render-dialog")
	x.width, x.height, x.samples, x.transparent = 40, 24, 1, true
	r.play("key Enter")
	if m := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(r.dir, "test.png")))))); m.Bounds().Dx() != 40 {
		t.Errorf("the picture is %v", m.Bounds())
	}

	r.play("key Ctrl+F12")
	for want, choose := range map[string]func(){
		"two cameras": func() { x.kind = renderPath }, "cannot be transparent": func() { x.setPath(filepath.Join(r.dir, "a.PFM")) },
		"does not exist": func() { x.stem = filepath.Join(r.dir, "none", "a") }, "not among": func() { x.kind, x.last = renderTurntable, 500 },
	} {
		before := *x
		choose()
		if r.play("key Enter"); len(r.dialogs) != 1 || !strings.Contains(r.renderObstacle(), want) {
			t.Fatalf("got %q, want %q", r.renderObstacle(), want)
		}
		*x = before
	}
	x.kind, x.first, x.last = renderTurntable, 7, 8
	x.setPath(filepath.Join(r.dir, "turn.exr"))
	r.picture("render-dialog-film")
	if r.play("key Enter"); len(must(filepath.Glob(filepath.Join(r.dir, "turn-000[78].exr")))) != 2 {
		t.Error("the turntable's frames are missing")
	}
}

func TestQuittingAsksBeforeItCancelsARender(t *testing.T) {
	r := rigOnSlab(t)
	r.do("file.render")
	r.rendering.width, r.rendering.height, r.rendering.samples = 32, 32, 1<<20
	r.frames(playback("key Enter\nwait")[0].Events, nil, nil)
	r.until("progress", func() bool { return len(r.jobs) == 1 && r.jobs[0].done() > 0 })
	r.quit()
	if r.done {
		t.Fatal("it quit without asking")
	}
	if r.answer("Stop and quit"); !r.done || len(must(filepath.Glob(filepath.Join(r.dir, "*.[pt][nm][gp]")))) > 0 || len(r.dialogs) > 0 {
		t.Error("it left a file, or complained")
	}
}

func TestScreenshotsOfOneWorldShareItsCopy(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key F12")
	r.play("wheel 1\nkey F12")
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Join(r.dir, screenshotFolder))) {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != "test-0001.karst test-0001.png test-0001.toml test-0002.png test-0002.toml" {
		t.Errorf("there are %s", got)
	}
}
