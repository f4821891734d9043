package app

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const inAlbedo = " --view albedo --samples 4 --size 48x32"

func TestKeysAreSetMovedAndDeletedByCommand(t *testing.T) {
	inFolderWithYard(t)
	succeed(t, "add yard.karst light --name Lamp --at 0,0,20")
	for _, line := range []string{
		"Lamp power --frame 0", "Lamp power=20 colour=#ff0000 --at 8,0,20 --frame 8", "Lamp --at 0,0,20 --frame 0", "look sky.hour=6 --frame 0",
		"look sky.hour=18 --frame 4", "look --frame 4 --move-to 12", "Lamp colour --delete", "Lamp pose --ease hold", "look --fps 24",
	} {
		succeed(t, "key yard.karst "+line)
	}
	info := infoOf(t, "yard.karst --frame 2")
	lamp := info.Objects[len(info.Objects)-1]
	if got := fmt.Sprintf("%d %s %v %d %s", info.Frames, lamp.Properties["power"], lamp.At, len(info.Tracks), info.Tracks[0].Keys[1].Value); got != "13 8 [0 0 20] 3 18" {
		t.Errorf("got %s", got)
	}
	succeed(t, "key yard.karst Bright --frame 0")
	succeed(t, "key yard.karst Bright --frame 5 --at 0,-10,0 --target 0,0,0")
	if first, last := infoOf(t, "yard.karst").Objects[0].Properties, infoOf(t, "yard.karst --frame 5").Objects[0].Properties; !bytes.HasPrefix(first["distance"], []byte("83.6")) || string(last["distance"]) != "10" {
		t.Errorf("the camera looks %s voxels far, and then %s", first["distance"], last["distance"])
	}
	for line, why := range map[string]string{
		"Lamp power=1": "--frame", "Lamp powr=1 --frame 1": "did you mean power", "look sky.hour=25 --frame 1": "from 0 to 24", "look grade.lut=a.cube --frame 1": "cannot be keyed",
		"Lamp power --frame 3 --delete": "no key at frame 3", "look --frame 1": "no pose", "Lamp --frame=-1": "a frame is from 0", "Dark --route": "two keys",
	} {
		refused(t, "key yard.karst "+line, why)
	}
}

func TestAVideoIsJoinedFromItsFrames(t *testing.T) {
	inFolderWithYard(t)
	const film = " --turntable --length 3" + inAlbedo
	succeed(t, "render yard.karst turn.gif --fps 20"+film)
	g := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile("turn.gif")))))
	if fmt.Sprint(g.Delay) != "[5 5 5]" || meanDifference(g.Image[0], g.Image[1]) == 0 || len(must(os.ReadDir("."))) != 2 {
		t.Errorf("it has the delays %v, and left %v", g.Delay, must(os.ReadDir(".")))
	}
	refused(t, "render yard.karst turn.gif"+inAlbedo, "add --turntable")
	refused(t, "render yard.karst turn.mp4 --transparent"+film, "cannot be transparent")
	refused(t, "render yard.karst lost/turn.gif"+film, "folder does not exist")
	t.Setenv("PATH", "")
	if refused(t, "render yard.karst turn.mp4"+film, "needs ffmpeg"); len(must(os.ReadDir("."))) != 2 {
		t.Errorf("refusals left %v", must(os.ReadDir(".")))
	}
}

// fakeSlurm stands in for the scheduler's commands. Its sbatch runs each task at once, if a test of the job and the task lets it.
func fakeSlurm(t *testing.T, runs, squeue string) (folder string) {
	if runtime.GOOS == "windows" {
		t.Skip("Slurm has no commands for Windows")
	}
	folder = t.TempDir()
	for name, text := range map[string]string{"squeue": squeue, "scancel": `echo "$@" >"${0%/*}/cancelled"`, "sbatch": `
echo "$@" >>"${0%/*}/jobs"
job=$(wc -l <"${0%/*}/jobs")
while [ "${1#-}" != "$1" ]; do
  case $1 in --array=0-*) last=${1#--array=0-} ;; esac
  shift
done
for task in $(seq 0 "$last"); do
  if ` + runs + `; then (cd / && SLURM_ARRAY_TASK_ID=$task sh "$@"); else echo "the node broke"; fi >"$2/${job}_$task.log" 2>&1
done
echo "$job"`} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+text+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("KARST_TEST_CLI", "1")
	return folder
}

func TestAJobArrayMakesOneMachinesFramesThoughATaskIsLost(t *testing.T) {
	inFolderWithYard(t)
	slurm := fakeSlurm(t, `[ "$job.$task" != 1.0 ]`, `echo "COMPLETED|None"`)
	const film, name = " --turntable --length 4" + inAlbedo, "it's$(false);%d.gif"
	succeed(t, "render yard.karst one.gif"+film)
	succeed(t, "render yard.karst "+name+" --submit slurm --tasks 2 --sbatch=--time=5"+film)
	jobs := string(must(os.ReadFile(filepath.Join(slurm, "jobs"))))
	if !bytes.Equal(must(os.ReadFile("one.gif")), must(os.ReadFile(name))) || len(must(os.ReadDir("."))) != 3 {
		t.Errorf("the videos differ, or it left %v", must(os.ReadDir(".")))
	}
	if strings.Count(jobs, " --time=5 --parsable") != 2 || !strings.Contains(jobs, " 1:2:4,3:4:4 ") || !strings.Contains(jobs, " 1:1:4,2:2:4 ") {
		t.Errorf("the jobs were:\n%s", jobs)
	}
}

func TestAJobArrayThatFailsOrIsInterruptedSaysSo(t *testing.T) {
	inFolderWithYard(t)
	const line = "render yard.karst film#.png --submit slurm --turntable --length 4" + inAlbedo
	fakeSlurm(t, "false", `echo "slurm_load_jobs error: Invalid job id specified" >&2; exit 1`)
	refused(t, line, "the node broke")
	slurm := fakeSlurm(t, "false", `echo "PENDING|Resources"`)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	status := run(strings.Fields(line), &env{ctx: ctx, stdout: new(bytes.Buffer), stderr: cancelsAt{"1 waiting (Resources)", cancel}})
	if cancelled, _ := os.ReadFile(filepath.Join(slurm, "cancelled")); status != exitFailure || string(cancelled) != "1\n" || ctx.Err() != context.Canceled {
		t.Errorf("status %d, and scancel got %q", status, cancelled)
	}
	t.Setenv("PATH", "")
	refused(t, line, "sbatch is not on the PATH")
}

// cancelsAt is an output that interrupts the command when some text is written.
type cancelsAt struct {
	text   string
	cancel context.CancelFunc
}

func (c cancelsAt) Write(data []byte) (int, error) {
	if bytes.Contains(data, []byte(c.text)) {
		c.cancel()
	}
	return len(data), nil
}
