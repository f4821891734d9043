package app

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"karst/scene"
	"karst/sound/soundtest"
)

func TestASoundCarriesItsFileAndExportsNameIt(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "export panel.vox a.karst")
	contents := soundtest.Sine(8000, 440, 0.5, 0.1)
	must(0, os.WriteFile("bell.wav", contents, 0o600))
	must(0, os.WriteFile("cut.wav", contents[:99], 0o600))
	succeed(t, "add a.karst sound --name Bell --at 1,1,1 --set file=bell.wav --set reach=120")
	must(0, os.Remove("bell.wav"))
	for file, cause := range map[string]string{"cut.wav": "cut short", "bell.wav": "bell.wav"} {
		if status, _, said := command(t, "set a.karst Bell file=" + file); status == 0 || !strings.Contains(said, cause) {
			t.Errorf("%s gives %d: %s", file, status, said)
		}
	}
	succeed(t, "set a.karst Bell volume=-3")
	if f := must(stateIn("a.karst").Document().Objects.Find("Bell")).Get(scene.SoundFile.Key).File(); f.Contents == nil || *f.Contents != string(contents) {
		t.Fatalf("the project does not carry %s", f.Path)
	}
	for _, c := range [][3]string{
		{"a.glb", "a.glb", `"file":"bell.wav"`}, {"b.glb", "b.glb", `"reach":12,`}, {"b.vox", "b.vox", "\x08\x00\x00\x00bell.wav"},
		{"map --for teardown", "map/main.xml", " plays=file file=bell.wav volume=-3 near=2 reach=12 loop=true "},
	} {
		status, out, said := command(t, "export a.karst " + c[0])
		written := string(must(os.ReadFile(c[1])))
		if status != 0 || !strings.Contains(out+said, `not the recordings: sound "Bell"`) || !strings.Contains(written, c[2]) || strings.Contains(written, must(os.Getwd())) {
			t.Errorf("%s should have %q, no folder, and a loss: %s%s", c[1], c[2], out, said)
		}
	}
}

func TestTheCommandLineLinksNoSoundDevice(t *testing.T) {
	for program, links := range map[string]bool{"./karst": true, "./karst-cli": false} {
		packages := string(must(exec.Command("go", "list", "-deps", program).Output()))
		if strings.Contains(packages, "github.com/ebitengine/") != links {
			t.Errorf("%s links:\n%s", program, packages)
		}
	}
}
