package play

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/render"
	"karst/scene"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

var (
	playIslands = []world.Box{world.Cube(world.Pos{-20, 60, 40}, 8), world.Cube(world.Pos{20, 70, 30}, 4), world.Cube(world.Pos{0, 80, 50}, 2)}
	playEye     = walker.EyeShare * float64(reach.Person.Height)
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	e *play
}

func rigOn(t *testing.T, w *world.World, eye, target [3]float64) *bench {
	return rigOnDocument(t, scene.New(w), eye, target)
}

func rigOnDocument(t *testing.T, d *scene.Document, eye, target [3]float64) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		r.e = &play{Env: env, objects: objects}
		inFront := shell.Panel{Title: "In front", Place: shell.LeftBottom, Body: func() {}}
		return []feature.Feature{r.e.feature(), {Panels: []shell.Panel{inFront}}}
	})}).Open(d, eye, target)
	return r
}

// playground is the slab with a step, a tower, a pit, a low roof, a buried room and three islands.
func playground() *world.World {
	w := rig.Slab()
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

// rigOnFoot starts south of the step, facing it.
func rigOnFoot(t *testing.T) *bench {
	r := rigOn(t, playground(), [3]float64{0, -70, 40}, [3]float64{0, 0, 40})
	r.Play("key Tab\nkey Tab")
	if r.Stage.Rig.Mode != viewport.Walk {
		t.Fatalf("the mode is %v", r.Stage.Rig.Mode)
	}
	return r
}

func (r *bench) playerEye() mgl64.Vec3 { return r.Stage.Rig.Camera().Eye }

// playFor lets so many twentieths of a second pass.
func (r *bench) playFor(frames int) {
	for range frames {
		r.Update(nil, time.Second/20)
		r.Draw(nil)
	}
}

func (r *bench) wantFeetAt(z float64, when string) {
	r.T.Helper()
	if got := r.playerEye()[2] - playEye; math.Abs(got-z) > 0.05 || r.Stage.Restless {
		r.T.Errorf("%s: the feet are at %.2f, not %g, or not at rest (%v)", when, got, z, r.Stage.Restless)
	}
}

func TestWalkStepsCollidesJumpsAndFalls(t *testing.T) {
	r := rigOnFoot(t)
	r.wantFeetAt(0, "set down")
	r.Play("down W")
	r.playFor(40)
	r.Play("up W")
	r.playFor(15)
	r.wantFeetAt(3, "on the step")
	if y := r.playerEye()[1]; math.Abs(y+33) > 0.6 {
		t.Errorf("stopped at Y = %g, not half a body from the tower", y)
	}

	space := input.Event{Kind: input.KeyDown, Key: input.KeySpace, Physical: input.KeySpace}
	released := space
	released.Kind = input.KeyUp
	r.Frames([]input.Event{space, released})
	r.playFor(8)
	if rise := r.playerEye()[2] - playEye - 3; math.Abs(rise-9) > 1 {
		t.Errorf("a tap within one frame rose %g voxels, not 0.9 m", rise)
	}
	r.playFor(20)
	r.wantFeetAt(3, "after the jump")

	r.Doc.CommitWorld("Erase", r.Doc.World().Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-9, -45, -12}, Max: world.Pos{9, -25, 3}}}))
	r.playFor(25)
	r.wantFeetAt(-12, "with the floor dug away")

	r.Stage.Rig.Set(world.Camera{Eye: [3]float64{55, 15, 60}, Target: [3]float64{55, 90, 60}, FOV: 50})
	r.playFor(2)
	r.wantFeetAt(-10, "after going to a camera over the pit")
}

func TestGamepadWalksLooksAndFlies(t *testing.T) {
	r := rigOnFoot(t)
	r.Play("pad 1 0 0 0 0 1")
	r.playFor(20)
	r.Play("pad")
	r.playFor(15)
	if x := r.playerEye()[0]; math.Abs(x-10*scene.DefaultBody.RunSpeed) > 4 {
		t.Errorf("a second's run went %g voxels", x)
	}
	r.Play("pad a\npad")
	r.playFor(5)
	if z := r.playerEye()[2]; z < playEye+5 {
		t.Errorf("A did not jump: the eye is at %g", z)
	}
	r.Play("pad 0 0 1 0")
	r.playFor(10)
	r.Play("pad y\npad\npad y\npad")
	if f := r.Stage.Lens().Forward; f[0] < 0.9 || r.Stage.Rig.Mode != viewport.Fly {
		t.Errorf("facing %v in mode %v", f, r.Stage.Rig.Mode)
	}
	from := r.playerEye()
	r.Play("pad 0 1 rb")
	r.playFor(10)
	r.Play("pad")
	if d := r.playerEye().Sub(from); d[0] < 25 || d[2] < 25 || r.Stage.Restless {
		t.Errorf("flew by %v; restless: %v", d, r.Stage.Restless)
	}
}

func TestMapTravelsZoomsAndRestsWhenHidden(t *testing.T) {
	r := rigOn(t, playground(), [3]float64{0, -70, 40}, [3]float64{0, 0, 40})
	s := &r.e.worldMap
	if s.askedOf != nil {
		t.Error("a map was drawn while its panel was hidden")
	}
	r.Play("key Shift+F7\nkey F9")
	pit, scale := s.frame.pixel(mgl64.Vec3{55, 15, 0}), s.frame.scale
	r.Play("move %f %f\nwait 2\nclick", pit.X, pit.Y)
	if d := r.playerEye().Sub(mgl64.Vec3{55, 15, playEye - 10}); d.Len() > 2*scale {
		t.Errorf("a click on the pit led to %v", r.playerEye())
	}
	r.Play("wheel 2")
	if got := scale / s.frame.scale; math.Abs(got-mapZoomStep*mapZoomStep) > 1e-6 || s.shown.Eye != r.playerEye() {
		t.Errorf("zoomed by %g, and drawn from %v", got, s.shown.Eye)
	}
	r.Picture("play-map")
	shown := s.shown
	if r.Play("wait 5"); s.shown != shown {
		t.Error("the map was drawn again for nothing")
	}
	r.Doc.CommitWorld("Add", r.Doc.World().Apply(0, world.Edit{Shape: world.Cube(world.Pos{80, 40, 0}, 12), Material: 3}))
	r.Settle()
	x, y := s.shown.Pixel(mgl64.Vec3{86, 46, 0})
	if floor, _ := s.shown.Floor(int(x), int(y)); floor[2] != 12 {
		t.Errorf("the map has the new block's top at %v", floor)
	}
}

func rigOnSurvey(t *testing.T) *bench {
	r := rigOn(t, playground(), [3]float64{0, -190, 190}, [3]float64{})
	r.Play("move %s\nkey F7\nkey F6", r.At(40.5, -60.5, 0))
	if r.e.survey.result == nil {
		t.Fatalf("no survey: %v", r.e.survey.err)
	}
	return r
}

func (r *bench) surveyMarkAt(p world.Pos) render.Mark {
	var s render.Scene
	r.e.preview(&s)
	return s.Overlay.Marks[1].Patch(world.ChunkAt(p, 0)).Solid.At(p)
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
	random := rand.New(rand.NewPCG(5, 5))
	spawn, _ := r.e.spawnFeet()
	for range 60 {
		x, y := random.Int32N(200)-100, random.Int32N(200)-100
		for z := int32(-40); z < 60; z++ {
			if r.Voxel(x, y, z) == world.Air || r.Voxel(x, y, z+1) != world.Air {
				continue
			}
			answer := rig.Must(reach.Reachable(context.Background(), r.Doc.View(), scene.DefaultBody, spawn, world.Pos{x, y, z + 1}, world.Box{}))
			if mark := r.surveyMarkAt(world.Pos{x, y, z}); answer.Reachable != (mark == render.Green || mark == render.Blue) {
				t.Errorf("%d, %d, %d has mark %d, but the answer is %+v", x, y, z, mark, answer)
			}
		}
	}

	r.Play("move %s\nkey F8", r.At(0.5, -20.5, 30))
	r.Picture("play-survey")
	want := fmt.Sprintf("test.karst --from=%d,%d,0 --to=0,-21,30 --height 18 --width 6 --step 4 --jump 9 --region=", spawn[0], spawn[1])
	if verdict, _ := r.e.pointedVerdict(); !strings.HasPrefix(verdict, "Not reachable") || !strings.Contains(r.Host.Clipboard, want) {
		t.Errorf("%q, and copied %q", verdict, r.Host.Clipboard)
	}
	r.Doc.CommitWorld("Add", r.Doc.World().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{40, 0, -10}, Max: world.Pos{70, 30, -3}}, Material: 1}))
	if r.Settle(); r.surveyMarkAt(world.Pos{55, 15, -4}) != render.Green {
		t.Error("the filled pit was not surveyed again")
	}
	if r.Play("key F6"); r.surveyMarkAt(world.Pos{0, -50, 2}) != world.Air {
		t.Error("the tint outlasts the overlay")
	}
}

func TestSurveyRemovesIslandsInOneStep(t *testing.T) {
	r := rigOnSurvey(t)
	before := r.Hash()
	imgui.InternalSetScrollYWindowPtr(imgui.InternalFindWindowByName(panelTitle), 170)
	r.Settle()
	r.Picture("play-islands")
	imgui.InternalSetScrollYWindowPtr(imgui.InternalFindWindowByName(panelTitle), 1000)
	r.Settle()
	r.Picture("play-body")
	r.e.removeIsland(1)
	r.Settle()
	if left := r.e.survey.result.IslandCount; left != 2 || r.Doc.View().At(playIslands[1].Min) != world.Air || r.Doc.View().At(playIslands[0].Min) == world.Air {
		t.Errorf("%d islands are left", left)
	}
	r.Do("play.remove-islands")
	want := playground()
	for _, box := range playIslands {
		want = want.Apply(0, world.Edit{Op: world.Erase, Shape: box})
	}
	if r.Hash() != rig.Summarise(want).Hash || r.Steps() != 3 || r.e.canRemoveIslands() {
		t.Errorf("the wrong voxels are left, after %d steps", r.Steps())
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.Hash() != before || r.e.survey.result.IslandCount != 3 {
		t.Error("undo did not bring the islands back")
	}
}

func TestSurveySettingsAreSaved(t *testing.T) {
	r := rigOnSurvey(t)
	want := scene.Playtest{Body: scene.DefaultBody, Extent: 256}
	want.Body.Height, want.Body.Width, want.Body.Swim, want.Body.RunSpeed = 7, 3, true, 8.25
	r.Doc.ProposeSettings("Body", func(s *scene.Settings) { s.Playtest = want })
	if r.Settle(); r.surveyMarkAt(world.Pos{-55, 15, -1}) != render.Green || r.e.survey.result.Region.Size()[0] != 256 {
		t.Error("a small body does not fit under the low roof, or the extent was ignored")
	}
	buried := world.Pos{40, -60, -20}
	r.e.putSpawn(buried, false)
	if r.Settle(); r.e.survey.err == nil || r.e.survey.result != nil {
		t.Error("a spawn in rock gave no error")
	}
	r.Reopen()
	if feet, _ := r.e.spawnFeet(); r.Doc.Current().Playtest != want || feet != buried {
		t.Errorf("read %+v, and a spawn at %v", r.Doc.Current().Playtest, feet)
	}
}

func TestTheSpawnAndTheBodyAreUndone(t *testing.T) {
	r := rigOnSurvey(t)
	first, _ := r.e.spawnFeet()
	if d := r.OneStep("Move Spawn", "move %s\nkey F7", r.At(-30.5, -60.5, 0)); d.Objects.Len() != 1 || r.e.survey.result.spawn == first {
		t.Fatalf("there are %d objects, and the survey is from %v", d.Objects.Len(), r.e.survey.result.spawn)
	}
	r.Unfold("Spawn and body")
	r.ScrollTo("Wade")
	if d := r.OneStep("Change the body", "click %s Ctrl+left\nwait 2\ntype 7\nkey Enter", r.Control("Wade", 0.5)); d.Body().Wade != 7 || d.Body().Jump != 9 {
		t.Errorf("the body is %+v", d.Playtest)
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.e.survey.result.spawn != first || r.e.survey.result.body != scene.DefaultBody {
		t.Errorf("after undo the survey is of %+v", r.e.survey.result.surveyQuestion)
	}
	if r.Play("key Ctrl+Z"); !errors.Is(r.e.survey.err, errNoSpawn) {
		t.Errorf("with no spawn, the survey says %v", r.e.survey.err)
	}
}

func TestWalkingFromTheSpawnFacesAsItDoes(t *testing.T) {
	r := rigOn(t, playground(), [3]float64{50, -70, 40}, [3]float64{0, -70, 20})
	r.OneStep("Add Spawn", "key Shift+F7")
	r.Play("key F3\nkey Shift+F9")
	if ahead := r.Stage.Lens().Forward; ahead.Sub(mgl64.Vec3{-1, 0, 0}).Len() > 1e-6 || r.playerEye().Sub(mgl64.Vec3{50, -70, playEye}).Len() > 1 {
		t.Errorf("the eye is at %v, facing %v", r.playerEye(), ahead)
	}
}
