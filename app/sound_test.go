package app

import (
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"

	"karst/scene"
	"karst/sound/soundtest"
)

func TestASoundCarriesItsFile(t *testing.T) {
	inFolderWithProject(t)
	contents := soundtest.Sine(8000, 440, 0.5, 0.1)
	must(0, os.WriteFile("bell.wav", contents, 0o600))
	must(0, os.WriteFile("cut.wav", contents[:99], 0o600))
	succeed(t, "add a.karst sound --name Bell --at 1,1,1 --set file=bell.wav --set reach=120")
	must(0, os.Remove("bell.wav"))
	for file, cause := range map[string]string{"cut.wav": "cut short", "bell.wav": "bell.wav"} {
		if status, _, said := command(t, "set a.karst Bell file="+file); status == 0 || !strings.Contains(said, cause) {
			t.Errorf("%s gives %d: %s", file, status, said)
		}
	}
	succeed(t, "set a.karst Bell volume=-3")
	if f := must(stateIn("a.karst").Document().Objects.Find("Bell")).Get(scene.SoundFile.Key).File(); f.Contents == nil || *f.Contents != string(contents) {
		t.Fatalf("the project does not carry %s", f.Path)
	}
}

func TestTheFLACLibraryPrintsNothing(t *testing.T) {
	inFolderWithProject(t)
	must(exec.Command("ffmpeg", strings.Fields("-f lavfi -i sine=d=0.1 -ar 24000 a.flac")...).Output())
	var logged strings.Builder
	log.SetOutput(&logged)
	if succeed(t, "add a.karst sound --name Bell --set file=a.flac"); logged.Len() > 0 {
		t.Errorf("it printed %s", &logged)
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
