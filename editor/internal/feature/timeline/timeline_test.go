package timeline

import (
	"fmt"
	"math"
	"testing"
	"time"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/render"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/animate"
	"karst/world"
)

type animationRig struct {
	*rig.Rig
	box     scene.ID
	feature feature.Feature
}

// newRig has a box, 10 wide, whose corner is at the origin on a slab.
func newRig(t *testing.T) (r animationRig) {
	box := scene.NewPrefab(world.Placement{Prefab: &world.Prefab{Name: "Box", ID: 1, Voxels: scenetest.Block(world.Cube(world.Pos{}, 10), 2)}})
	r.Rig, r.box = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		r.feature = New(env, objects)
		return []feature.Feature{r.feature}
	})}), box.ID
	r.Open(rig.Must(scene.New(rig.Slab()).Put(box)), [3]float64{20, -70, 50}, [3]float64{10, 0, 0})
	return r
}

// on returns the pixel of a frame on a lane, while they are as short as can be.
func (r animationRig) on(lane string, frame int) string {
	return r.Control(lane, (float32(frame)+0.5)/24)
}

func (r animationRig) wantBox(frame int, x int32, material world.MaterialID) {
	r.T.Helper()
	got := [4]world.MaterialID{r.Voxel(x-1, 5, 5), r.Voxel(x, 5, 5), r.Voxel(x+9, 5, 5), r.Voxel(x+10, 5, 5)}
	if at := r.Doc.Current().Objects.Frame(); at != frame || got != [4]world.MaterialID{0, material, material, 0} {
		r.T.Fatalf("frame %d has %v about X = %d; want frame %d, and material %d", at, got, x, frame, material)
	}
}

func (r animationRig) change(id scene.ID, change func(*scene.Object)) {
	o := *r.Doc.Current().Objects.Get(id)
	change(&o)
	r.Doc.Commit("Change", rig.Must(r.Doc.Current().Put(o)))
	r.Settle()
}

// glide keys the box at X = 0 in frame 0, and at 24 in frame 8.
func (r animationRig) glide() {
	r.Selection.Choose(r.box)
	r.OneStep("Key the pose at frame 0", "key Alt+K")
	r.Play("click %s", r.on("Ruler", 8))
	r.change(r.box, func(o *scene.Object) { o.Pose.At[0] = 24 })
}

func TestKeyAPoseAddAFrameAndScrub(t *testing.T) {
	r := newRig(t)
	whole := r.Stage.Area
	r.Play("key Alt+T")
	r.Picture("timeline-empty")
	if r.Play("key Alt+T"); r.Stage.Area != whole {
		t.Fatal("a hidden timeline takes room")
	}
	r.glide()
	r.Play("click %s", r.on("Ruler", 4))
	r.OneStep("Copy a frame of Box", "click %s", r.Control("Copy the model's frame", 0.5))
	r.change(r.box, func(o *scene.Object) {
		painted := *o.Prefab
		painted.Later = []*world.Prefab{{From: painted.Later[0].From, Voxels: scenetest.Block(world.Cube(world.Pos{}, 10), 3)}}
		o.Prefab = &painted
	})
	r.Reopen()
	steps := r.Steps()
	for _, frame := range []int{0, 7, 3, 4, 8, 12, 1} {
		r.Play("drag %s %s", r.on("Ruler", 20), r.on("Ruler", frame))
		r.wantBox(frame, 3*int32(min(frame, 8)), map[bool]world.MaterialID{true: 2, false: 3}[frame < 4])
	}
	if r.Doc.RecordAll(); r.Steps() != steps || r.Doc.Session.Modified() || r.Doc.SinceChange() == 0 {
		t.Fatalf("scrubbing made %d steps, or a change to save", r.Steps()-steps)
	}
	r.Play("key Ctrl+Z")
	r.wantBox(4, 12, 2)
	r.Play("key Ctrl+Z\nkey Ctrl+Z")
	r.wantBox(8, 0, 2)
	r.Play("key Ctrl+Y")
	r.wantBox(8, 24, 2)
	r.Play("key Ctrl+Y\nkey Ctrl+Y")

	r.OneStep("Move a key of Box", "drag %s %s", r.on("Lane of Box", 8), r.on("Lane of Box", 12))
	r.wantBox(12, 24, 3)
	r.OneStep("Move a frame of Box", "drag %s %s", r.on("Lane of Box", 4), r.on("Lane of Box", 6))
	r.Play("key Alt+,")
	r.wantBox(5, 10, 2)
	r.Play("key Shift+Alt+.")
	r.Picture("timeline")
	r.OneStep("Add a frame to Box", "key Shift+Alt+N")
	r.wantBox(7, 14, world.Air)
	r.OneStep("Delete a frame of Box", "click %s", r.Control("Delete the model's frame", 0.5))
	r.wantBox(6, 12, 3)
	r.Play("click %s", r.on("Lane of Box", 12))
	r.OneStep("Delete the key at frame 12", "key Shift+Alt+K")
	r.wantBox(12, 0, 3)
}

// A drag plans each of its moves from where it began, and all but the first meet the key that the first has made.
func TestADragKeysThePoseHoweverManyMovesItHas(t *testing.T) {
	for moves := 1; moves <= 4; moves++ {
		t.Run(fmt.Sprint(moves), func(t *testing.T) {
			r := newRig(t)
			r.Do("tool.move")
			r.Selection.Choose(r.box)
			r.OneStep("Key the pose at frame 0", "key Alt+K")
			r.Play("click %s", r.on("Ruler", 8))
			r.OneStep("Move Box", "drag %s %s left %d", r.At(8, 8, 0), r.At(32, 8, 0), moves)
			r.wantBox(8, 24, 2)
			r.Play("click %s", r.on("Ruler", 4))
			r.wantBox(4, 12, 2)
		})
	}
}

func TestAModelAmongOthersGetsAFrameWhileItIsEdited(t *testing.T) {
	r := newRig(t)
	other := scene.NewPrefab(world.Placement{Prefab: &world.Prefab{Name: "Other", ID: 2, Voxels: scenetest.Block(world.Cube(world.Pos{20, 0, 0}, 4), 2)}})
	r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(other)))
	r.Selection.Editing = r.box
	r.OneStep("Copy a frame of Box", "key Alt+N")
	r.wantBox(1, 0, 2)
}

func TestPlayKeepsTimeLoopsAndStampsEachFrameOnce(t *testing.T) {
	r := newRig(t)
	r.glide()
	steps, seen := r.Steps(), map[int]*world.World{}
	r.Play("click %s\nkey Alt+P", r.on("Ruler", 0))
	for i := 1; i <= 20; i++ {
		r.Update(nil, time.Second/scene.DefaultRate)
		r.Until(fmt.Sprint("frame ", i), func() bool { return r.Doc.Current().Objects.Frame() == i%9 })
		if r.wantBox(i%9, 3*int32(i%9), 2); seen[i%9] != nil && seen[i%9] != r.Doc.World() {
			t.Fatalf("frame %d was stamped again", i%9)
		}
		seen[i%9] = r.Doc.World()
	}
	r.Play("key Esc")
	at := r.Doc.Current()
	if r.Update(nil, time.Second); r.Doc.Current() != at || r.Steps() != steps {
		t.Error("Esc did not stop it, or playing made a step")
	}
}

func TestOnionSkinShowsTheNeighboursInThePictureAlone(t *testing.T) {
	r := newRig(t)
	r.glide()
	r.Play("click %s\nkey Alt+O", r.on("Ruler", 2))
	s := r.Stage.Scene()
	r.feature.Preview(&s)
	for x, want := range map[int32]string{-1: "air", 2: "before", 7: "", 20: "air", 30: "after"} {
		id := world.NewView(s.World).At(world.Pos{x, 5, 5})
		if want == "" && id != 2 || want != "" && s.World.Materials[id].Name != want {
			t.Errorf("X = %d has material %d, not %q", x, id, want)
		}
	}
	r.wantBox(2, 6, 2)
	r.Picture("onion-draft")
	r.Stage.View = render.Lit
	r.Picture("onion")
}

func TestTheViewGoesWithAKeyedCameraThatItLooksThrough(t *testing.T) {
	r := newRig(t)
	camera := scene.NewCamera(r.Stage.Camera())
	far := camera.Pose
	far.At[2] += 40
	camera.Keys = []scene.Key{{Frame: 0, Pose: camera.Pose}, {Frame: 4, Pose: far}}
	r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(camera)))
	r.Settle()
	if r.Play("click %s", r.on("Ruler", 3)); !sameView(r.Stage.Camera(), world.Camera{Eye: [3]float64{20, -70, 80}, Target: [3]float64{10, 0, 30}}) {
		t.Errorf("the view is %v", r.Stage.Camera())
	}
}

func TestAPropertyIsKeyedFromItsRowAndEditedInItsLane(t *testing.T) {
	r, lamp := newRig(t), scene.Light.New([3]float64{0, 0, 20})
	r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(lamp)))
	r.Do("tool.move")
	r.Selection.Choose(lamp.ID)
	r.Reveal("Inspector")
	wantPower := func(frame int, power float32) {
		t.Helper()
		if r.Play("click %s", r.on("Ruler", frame)); r.Stage.Scene().Lights.Lamps()[0].Power != power {
			t.Fatalf("frame %d shows %+v, want a power of %g", frame, r.Stage.Scene().Lights.Lamps(), power)
		}
	}
	r.OneStep("Key Power at frame 0", "click %s", r.Control("Key Power", 0.5))
	wantPower(8, 4)
	r.change(lamp.ID, func(o *scene.Object) { _ = o.Set("power", "12") })
	wantPower(2, 6)
	r.OneStep("Move a key of Light Power", "drag %s %s", r.on("Lane of Light Power", 8), r.on("Lane of Light Power", 16))
	wantPower(4, 6)
	r.Do("animation.ease-all.hold")
	wantPower(15, 4)
	r.Picture("timeline-tracks")
	r.Play("click %s", r.on("Lane of Light Power", 16))
	r.OneStep("Delete the key at frame 16", "key Delete")
	wantPower(16, 4)
	r.Play("key Ctrl+Z")
	r.Reopen()
	wantPower(16, 12)
}

func TestTheLooksKeysShowAsItIsScrubbed(t *testing.T) {
	r := newRig(t)
	r.Doc.Commit("Key", rig.Must(animate.Key(t.Context(), r.Doc.Current(), []animate.Lane{{Property: "sky.hour"}})))
	r.Settle()
	r.Play("click %s", r.on("Ruler", 8))
	r.Doc.ProposeSettings("Hour", func(s *scene.Settings) { s.Look.Sky.Hour = 18 })
	r.Settle()
	steps := r.Steps()
	if r.Play("click %s", r.on("Ruler", 2)); r.Stage.Look().Sky.Hour != 12 || r.Steps() != steps {
		t.Errorf("frame 2 is at %g h, after %d more steps", r.Stage.Look().Sky.Hour, r.Steps()-steps)
	}
	r.Doc.ProposeSettings("Haze", func(s *scene.Settings) { s.Look.Sky.Haze = 3 })
	if r.Settle(); len(r.Doc.Current().LookTracks[0].Keys) != 2 || r.Stage.Look().Sky.Hour != 12 {
		t.Errorf("a change of another setting left %v", r.Doc.Current().LookTracks)
	}
}

func TestAFlightThroughTheChosenCamerasPlaysAndIsKept(t *testing.T) {
	r := newRig(t)
	a := scene.NewCamera(world.Camera{Name: "A", Eye: [3]float64{-30, 5, 5}, FOV: 45})
	b := scene.NewCamera(world.Camera{Name: "B", Eye: [3]float64{40, 5, 5}, FOV: 45})
	r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(a, b)))
	r.Do("tool.move")
	r.Selection.Choose(a.ID, b.ID)
	r.Settle()
	r.Picture("flight")
	before, furthest := r.Stage.Camera(), -30.0
	r.Actions.Do("animation.play-flight")
	for range 200 {
		r.Update(nil, time.Second/20)
		if c := r.Stage.Camera(); r.Doc.View().At(world.PosAt(c.Eye)) != world.Air {
			t.Fatalf("it plays through %v", c.Eye)
		} else if c == before {
			break
		}
		furthest = r.Stage.Camera().Eye[0]
	}
	if math.Abs(furthest-40) > 1e-6 || r.Stage.Camera() != before {
		t.Errorf("it got to X = %g, and left the view at %v", furthest, r.Stage.Camera())
	}
	r.Do("animation.keep-flight")
	if p, one := r.Selection.Object(scene.Camera); !one || len(p.Keys) < 3 || p.PoseAt(scene.MaxFrames-1).At != b.Pose.At {
		t.Errorf("it kept %+v", p.Object)
	}
}
