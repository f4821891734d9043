package editor

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/projects"
	"karst/render"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

var (
	playIslands = []world.Box{world.Cube(world.Pos{-20, 60, 40}, 8), world.Cube(world.Pos{20, 70, 30}, 4), world.Cube(world.Pos{0, 80, 50}, 2)}
	playEye     = walker.EyeShare * float64(reach.Person.Height)
)

// playground is the slab with a step, a tower, a pit, a low roof, a buried room and three islands.
func playground() *world.World {
	w := slab()
	for _, box := range append([]world.Box{
		{Min: world.Pos{-10, -60, 0}, Max: world.Pos{10, -30, 3}},
		{Min: world.Pos{-10, -30, 0}, Max: world.Pos{10, -10, 30}},
		{Min: world.Pos{-70, 0, 0}, Max: world.Pos{-66, 30, 8}},
		{Min: world.Pos{-70, 0, 8}, Max: world.Pos{-40, 30, 10}},
	}, playIslands...) {
		w = w.Apply(0, world.Edit{Shape: box, Material: 2})
	}
	for _, box := range []world.Box{{Min: world.Pos{40, 0, -10}, Max: world.Pos{70, 30, 0}}, {Min: world.Pos{-80, -80, -35}, Max: world.Pos{-50, -50, -10}}} {
		w = w.Apply(0, world.Edit{Op: world.Erase, Shape: box})
	}
	return w
}

// rigOnFoot starts south of the step, facing it. The picture is tiny, since walking takes many frames.
func rigOnFoot(t *testing.T) *rig {
	r := rigOn(t, playground(), [3]float64{0, -70, 40}, [3]float64{0, 0, 40})
	r.scene.shrink = 5
	r.play("key Tab\nkey Tab")
	if r.scene.rig.Mode != viewport.Walk {
		t.Fatalf("the mode is %v", r.scene.rig.Mode)
	}
	return r
}

func (r *rig) playerEye() mgl64.Vec3 { return r.scene.rig.Camera().Eye }

// playFor lets so many twentieths of a second pass.
func (r *rig) playFor(frames int) {
	for range frames {
		r.Update(nil, time.Second/20)
		r.draw(nil)
	}
}

func (r *rig) wantFeetAt(z float64, when string) {
	r.t.Helper()
	if got := r.playerEye()[2] - playEye; math.Abs(got-z) > 0.05 || r.restless {
		r.t.Errorf("%s: the feet are at %.2f, not %g, or not at rest (%v)", when, got, z, r.restless)
	}
}

func TestWalkStepsCollidesJumpsAndFalls(t *testing.T) {
	r := rigOnFoot(t)
	r.wantFeetAt(0, "set down")
	r.play("down W")
	r.playFor(40)
	r.play("up W")
	r.playFor(15)
	r.wantFeetAt(3, "on the step")
	if y := r.playerEye()[1]; math.Abs(y+33) > 0.6 {
		t.Errorf("stopped at Y = %g, not half a body from the tower", y)
	}

	space := input.Event{Kind: input.KeyDown, Key: input.KeySpace, Physical: input.KeySpace}
	released := space
	released.Kind = input.KeyUp
	r.frames([]input.Event{space, released})
	r.playFor(8)
	if rise := r.playerEye()[2] - playEye - 3; math.Abs(rise-9) > 1 {
		t.Errorf("a tap within one frame rose %g voxels, not 0.9 m", rise)
	}
	r.playFor(20)
	r.wantFeetAt(3, "after the jump")

	r.doc.commit("Erase", r.doc.world().Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-9, -45, -12}, Max: world.Pos{9, -25, 3}}}))
	r.playFor(25)
	r.wantFeetAt(-12, "with the floor dug away")

	r.scene.rig.Set(world.Camera{Eye: [3]float64{55, 15, 60}, Target: [3]float64{55, 90, 60}, FOV: 50})
	r.playFor(2)
	r.wantFeetAt(-10, "after going to a camera over the pit")
}

func TestGamepadWalksLooksAndFlies(t *testing.T) {
	r := rigOnFoot(t)
	r.play("pad 1 0 0 0 0 1")
	r.playFor(20)
	r.play("pad")
	r.playFor(15)
	if x := r.playerEye()[0]; math.Abs(x-10*walker.RunSpeed) > 4 {
		t.Errorf("a second's run went %g voxels", x)
	}
	r.play("pad a\npad")
	r.playFor(5)
	if z := r.playerEye()[2]; z < playEye+5 {
		t.Errorf("A did not jump: the eye is at %g", z)
	}
	r.play("pad 0 0 1 0")
	r.playFor(10)
	r.play("pad y\npad\npad y\npad")
	if f := r.scene.lens().Forward; f[0] < 0.9 || r.scene.rig.Mode != viewport.Fly {
		t.Errorf("facing %v in mode %v", f, r.scene.rig.Mode)
	}
	from := r.playerEye()
	r.play("pad 0 1 rb")
	r.playFor(10)
	r.play("pad")
	if d := r.playerEye().Sub(from); d[0] < 25 || d[2] < 25 || r.restless {
		t.Errorf("flew by %v; restless: %v", d, r.restless)
	}
}

func TestMapTravelsZoomsAndRestsWhenHidden(t *testing.T) {
	r := rigOn(t, playground(), [3]float64{0, -70, 40}, [3]float64{0, 0, 40})
	s := &r.playing.plan
	if s.askedOf != nil {
		t.Error("a map was drawn while its panel was hidden")
	}
	r.play("key Shift+F7\nkey F9")
	pit, scale := s.frame.pixel(mgl64.Vec3{55, 15, 0}), s.frame.scale
	r.play("move %f %f\nwait 2\nclick", pit.X, pit.Y)
	if d := r.playerEye().Sub(mgl64.Vec3{55, 15, playEye - 10}); d.Len() > 2*scale {
		t.Errorf("a click on the pit led to %v", r.playerEye())
	}
	r.play("wheel 2")
	if got := scale / s.frame.scale; math.Abs(got-planZoomStep*planZoomStep) > 1e-6 || s.shown.Eye != r.playerEye() {
		t.Errorf("zoomed by %g, and drawn from %v", got, s.shown.Eye)
	}
	r.picture("play-map")
	shown := s.shown
	if r.play("wait 5"); s.shown != shown {
		t.Error("the map was drawn again for nothing")
	}
	r.doc.commit("Add", r.doc.world().Apply(0, world.Edit{Shape: world.Cube(world.Pos{80, 40, 0}, 12), Material: 3}))
	r.settle()
	x, y := s.shown.Pixel(mgl64.Vec3{86, 46, 0})
	if floor, _ := s.shown.Floor(int(x), int(y)); floor[2] != 12 {
		t.Errorf("the map has the new block's top at %v", floor)
	}
}

func rigOnSurvey(t *testing.T) *rig {
	r := rigOn(t, playground(), [3]float64{0, -190, 190}, [3]float64{})
	r.play("move %s\nkey F7\nkey F6", r.at(40.5, -60.5, 0))
	if r.playing.survey.result == nil {
		t.Fatalf("no survey: %v", r.playing.survey.err)
	}
	return r
}

func (r *rig) surveyMarkAt(p world.Pos) render.Mark {
	var scene render.Scene
	r.showPlay(&scene)
	return scene.Overlay.Marks[1].Patch(world.ChunkAt(p, 0)).Solid.At(p)
}

func TestSurveyOverlayAgreesWithReachable(t *testing.T) {
	r := rigOnSurvey(t)
	for floor, want := range map[world.Pos]render.Mark{
		{0, -50, 2}: render.Green, {0, -20, 29}: render.Red, {55, 15, -11}: render.Blue, {-55, 15, -1}: render.Yellow,
		{-65, -65, -36}: render.Violet, playIslands[0].Min: render.Pink, {0, 0, -5}: world.Air,
	} {
		if got := r.surveyMarkAt(floor); got != want {
			t.Errorf("%v has mark %d, not %d", floor, got, want)
		}
	}
	random, spawn := rand.New(rand.NewPCG(5, 5)), r.doc.state.Playtest.Spawn
	for range 60 {
		x, y := random.Int32N(200)-100, random.Int32N(200)-100
		for z := int32(-40); z < 60; z++ {
			if r.voxel(x, y, z) == world.Air || r.voxel(x, y, z+1) != world.Air {
				continue
			}
			answer := must(reach.Reachable(context.Background(), r.view(), reach.Person, spawn, world.Pos{x, y, z + 1}, world.Box{}))
			if mark := r.surveyMarkAt(world.Pos{x, y, z}); answer.Reachable != (mark == render.Green || mark == render.Blue) {
				t.Errorf("%d, %d, %d has mark %d, but the answer is %+v", x, y, z, mark, answer)
			}
		}
	}

	r.play("move %s\nkey F8", r.at(0.5, -20.5, 30))
	r.picture("play-survey")
	want := fmt.Sprintf("test.karst --from=%d,%d,0 --to=0,-21,30 --height 18 --width 6 --step 4 --region=", spawn[0], spawn[1])
	if verdict, _ := r.pointedVerdict(); !strings.HasPrefix(verdict, "Not reachable") || !strings.Contains(r.host.clipboard, want) {
		t.Errorf("%q, and copied %q", verdict, r.host.clipboard)
	}
	r.doc.commit("Add", r.doc.world().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{40, 0, -10}, Max: world.Pos{70, 30, -3}}, Material: 1}))
	if r.settle(); r.surveyMarkAt(world.Pos{55, 15, -4}) != render.Green {
		t.Error("the filled pit was not surveyed again")
	}
	if r.play("key F6"); r.surveyMarkAt(world.Pos{0, -50, 2}) != world.Air {
		t.Error("the tint outlasts the overlay")
	}
}

func TestSurveyRemovesIslandsInOneStep(t *testing.T) {
	r := rigOnSurvey(t)
	before := r.hash()
	imgui.InternalSetScrollYWindowPtr(imgui.InternalFindWindowByName(playPanel), 170)
	r.settle()
	r.picture("play-islands")
	imgui.InternalSetScrollYWindowPtr(imgui.InternalFindWindowByName(playPanel), 1000)
	r.settle()
	r.picture("play-body")
	r.removeIsland(1)
	r.settle()
	if left := r.playing.survey.result.IslandCount; left != 2 || r.view().At(playIslands[1].Min) != world.Air || r.view().At(playIslands[0].Min) == world.Air {
		t.Errorf("%d islands are left", left)
	}
	r.do("play.remove-islands")
	want := playground()
	for _, box := range playIslands {
		want = want.Apply(0, world.Edit{Op: world.Erase, Shape: box})
	}
	if r.hash() != summarise(want).Hash || r.steps() != 2 || r.canRemoveIslands() {
		t.Errorf("the wrong voxels are left, after %d steps", r.steps())
	}
	if r.play("key Ctrl+Z\nkey Ctrl+Z"); r.hash() != before || r.playing.survey.result.IslandCount != 3 {
		t.Error("undo did not bring the islands back")
	}
}

func TestSurveySettingsAreSaved(t *testing.T) {
	r := rigOnSurvey(t)
	p := &r.doc.state.Playtest
	p.Height, p.Width, p.Step, p.Extent = 7, 3, 0, 256
	if r.settle(); r.surveyMarkAt(world.Pos{-55, 15, -1}) != render.Green || r.playing.survey.result.Region.Size()[0] != 256 {
		t.Error("a small body does not fit under the low roof, or the extent was ignored")
	}
	p.Spawn[2] = -20
	if r.settle(); r.playing.survey.err == nil || r.playing.survey.result != nil {
		t.Error("a spawn in rock gave no error")
	}
	r.play("key Ctrl+S")
	want, path := *p, r.doc.path()
	r.close()
	if state, _, err := projects.Read(path, nil); err != nil || state.Playtest != want {
		t.Errorf("read %+v, not %+v: %v", state.Playtest, want, err)
	}
}
