package app

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/worldtest"
)

func TestCommandsPlayAProjectsAnimation(t *testing.T) {
	t.Chdir(t.TempDir())
	model := &world.Prefab{Name: "box", Voxels: scenetest.Block(world.Cube(world.Pos{}, 4), 1)}
	model.Later = []*world.Prefab{{From: 2, Voxels: scenetest.Block(world.Cube(world.Pos{}, 6), 2)}}
	box := scene.NewPrefab(world.Placement{Prefab: model})
	box.Keys = []scene.Key{{Frame: 0, Pose: box.Pose}, {Frame: 2, Pose: scene.PoseAt([3]float64{8})}}
	camera := scene.NewCamera(world.Camera{Name: "Rail", Eye: [3]float64{5, -25, 9}, Target: [3]float64{5, 0, 2}, FOV: 45})
	near := camera.Pose
	near.At[1] += 8
	camera.Keys = []scene.Key{{Frame: 0, Pose: camera.Pose}, {Frame: 2, Pose: near}}
	if err := projects.Write(t.Context(), "box.karst", projects.NewState(must(scene.New(worldtest.Blank(2)).Put(box, camera))), nil); err != nil {
		t.Fatal(err)
	}
	for frame, voxels := range []int64{64, 64, 216} {
		if info := infoOf(t, fmt.Sprint("box.karst --frame ", frame)); info.Frames != 3 || info.Voxels != voxels || info.Min[0] != 4*int32(frame) {
			t.Errorf("frame %d: %+v", frame, info)
		}
	}
	succeed(t, "export box.karst last.vox --frame 2")
	if info := infoOf(t, "last.vox"); info.Frames != 1 || info.Voxels != 216 {
		t.Errorf("the export has %d frames, and %d voxels", info.Frames, info.Voxels)
	}
	const quickly = " --camera Rail --view albedo --samples 4 --size 48x32"
	succeed(t, "render box.karst film#.png --animation"+quickly)
	succeed(t, "render box.karst slow#.png --animation --fps 24 --range 6"+quickly)
	succeed(t, "render box.karst still.png --frame 2"+quickly)
	still := pictureAt("still.png")
	same, other := meanDifference(pictureAt("film3.png"), still), meanDifference(pictureAt("film2.png"), still)
	if _, err := os.Stat("film4.png"); err == nil || same > other/4 || meanDifference(pictureAt("slow6.png"), still) > other/4 {
		t.Errorf("the last frame differs from its still by %g, and the one before by %g", same, other)
	}
	// Only the last frame shows this change.
	before, stamp := must(os.ReadFile("film3.png")), must(os.Stat("film1.png")).ModTime()
	smaller := &world.Prefab{Name: "box", Voxels: model.Voxels, Later: []*world.Prefab{{From: 2, Voxels: scenetest.Block(world.Cube(world.Pos{}, 2), 2)}}}
	changed := scene.NewPrefab(world.Placement{Prefab: smaller})
	changed.Keys = box.Keys
	if err := projects.Write(t.Context(), "other.karst", projects.NewState(must(scene.New(worldtest.Blank(2)).Put(changed, camera))), nil); err != nil {
		t.Fatal(err)
	}
	succeed(t, "render other.karst film#.png --animation --resume"+quickly)
	if !must(os.Stat("film1.png")).ModTime().Equal(stamp) || bytes.Equal(before, must(os.ReadFile("film3.png"))) {
		t.Error("resuming made an unchanged frame again, or kept a changed one")
	}
	if status, _, said := command(t, "render last.vox film#.png --animation"); status == 0 || !strings.Contains(said, "nothing in this world is animated") {
		t.Errorf("status %d: %s", status, said)
	}
}
