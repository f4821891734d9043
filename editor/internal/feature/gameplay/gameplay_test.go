package gameplay

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	e *gameplay
}

// newBench has a slab with a spawn, and the tool in hand.
func newBench(t testing.TB, with ...scene.Object) bench {
	var b bench
	b.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		b.e = &gameplay{Env: env, objects: objects}
		return []feature.Feature{b.e.feature()}
	})})
	b.Open(rig.Must(scene.New(rig.Slab()).Put(append(with, scene.Spawn.New([3]float64{-60, 0, 0}))...)), [3]float64{0, -130, 150}, [3]float64{})
	b.Play("key Shift+X")
	return b
}

func entity(class string, x, y, z float64) scene.Object {
	return scene.NewEntity((*classes.Set)(nil).Named(class), [3]float64{x, y, z})
}

func (b bench) named(name string) scene.Entity {
	b.T.Helper()
	d := b.Doc.Current()
	o, err := d.Objects.Find(name)
	if err != nil {
		b.T.Fatal(err)
	}
	return d.EntityOf(d.Objects.Place(o))
}

func (b bench) icon(name string) string { return b.At(b.named(name).Middle().Elem()) }

// use clicks a control that is on show.
func (b bench) use(label string) { b.Play("click %s", b.Control(label, 0.5)) }

func (b bench) wantLinks(from, key string, to ...string) {
	b.T.Helper()
	var got []string
	for _, id := range property.Targets[scene.ID](b.named(from).Get(key)) {
		got = append(got, b.Doc.Current().Objects.Get(id).Name)
	}
	if !slices.Equal(got, to) {
		b.T.Fatalf("%s of %s leads to %q, not %q; the last notice is %q", key, from, got, to, b.Notices.Last)
	}
}

func TestObjectsLandOnTheFloorAndAreShapedByDrags(t *testing.T) {
	b := newBench(t)
	b.OneStep("Place Enemy", "drag %s %s", b.At(20.5, 10.5, 0), b.At(50, 10.5, 0))
	if e := b.named("Enemy"); e.InWorld.At != [3]float64{20, 10, 0} || e.Facing()[0] != 1 {
		t.Errorf("the enemy has the pose %+v", e.InWorld)
	}
	b.OneStep("Move Enemy", "drag %s %s", b.icon("Enemy"), b.At(40.5, 40.5, 9))
	if at := b.named("Enemy").InWorld.At; at[2] != 0 || at[0] < 38 || at[1] < 37 {
		t.Errorf("it slid to %v", at)
	}
	b.use("Trigger")
	b.OneStep("Place Trigger", "drag %s %s", b.At(-40, -40, 0), b.At(0, -10, 0))
	b.OneStep("Resize Trigger", "drag %s %s", b.At(0, -25, 10), b.At(12, -25, 10))
	if got := b.named("Trigger").Shape().Bounds(); got != (world.Box{Min: world.Pos{-40, -40, 0}, Max: world.Pos{12, -10, 20}}) {
		t.Errorf("the trigger fills %v", got)
	}
	b.use("Path")
	for _, p := range [][2]float64{{-30, 30}, {0, 30}, {0, 70}, {-30, 30}} {
		b.Play("click %s", b.At(p[0]+0.5, p[1]+0.5, 0))
	}
	b.OneStep("Move a point of Path", "drag %s %s", b.At(0, 50, 0), b.At(15.5, 50.5, 0))
	b.Picture("gameplay-placed")
	if p := b.named("Path"); len(p.Points) != 4 || scene.PointsOf(p.Placed)[2] != [3]float64{15, 50, 0} || !p.Get("loop").On() {
		t.Errorf("the path has the points %v", scene.PointsOf(p.Placed))
	}
	if b.OneStep("Remove a point of Path", "key Delete"); len(b.named("Path").Points) != 3 {
		t.Error("the point stayed")
	}
}

func TestLinksArePickedByClicking(t *testing.T) {
	key := entity("key", -30, -20, 0)
	key.Name = "Gold"
	b := newBench(t, key, entity("door", 30, 0, 12), entity("enemy", 0, 50, 0))
	b.Play("click %s", b.icon("Gold"))
	b.OneStep("Link Door to Gold", "click %s Shift+left", b.icon("Door"))
	b.wantLinks("Door", "key", "Gold")
	b.OneStep("Unlink Door from Gold", "key Ctrl+K\nclick %s", b.icon("Door"))
	b.Play("click %s", b.icon("Door"))
	b.use("Pick it")
	b.Play("click %s", b.icon("Enemy"))
	b.wantLinks("Door", "key")
	b.OneStep("Link Door to Gold", "click %s", b.icon("Gold"))
	b.Picture("gameplay-link")
	b.use("Remove this link")
	b.wantLinks("Door", "key")
	b.use("Pick it")
	b.Reveal(shell.OutlinerPanel)
	b.Play("click %s", b.Control("Gold", 0.5))
	b.wantLinks("Door", "key", "Gold")
	if chosen, _ := b.Selection.Object(nil); chosen.Name != "Door" || b.Stage.Tool() != b.e.tool {
		t.Errorf("after picking, %s is chosen", chosen.Name)
	}
}

func TestAMarkerTakesAnyKey(t *testing.T) {
	b := newBench(t, scene.Marker.New([3]float64{}))
	b.Play("click %s", b.icon("Marker"))
	b.Play("click %s\nwait 2\ntype health\nkey Enter", b.Control("new key", 0.5))
	b.Play("click %s\nwait 2\ntype 30\nkey Enter", b.Control("value", 0.5))
	if got := b.named("Marker").Get("health"); got != property.Number(30) || b.Steps() != 2 {
		t.Fatalf("health is %#v after %d steps", got, b.Steps())
	}
	b.Play("click %s\nwait 2\nkey Ctrl+A\ntype @Spawn\nkey Enter", b.Control("value", 0.5))
	b.wantLinks("Marker", "health", "Spawn")
	if b.use("Remove this link"); b.named("Marker").Values.Len() != 0 {
		t.Error("the key stayed")
	}
	b.Play("click %s\nwait 3\ntype pick\nwait 2\nkey Enter", b.Control("Class", 0.5))
	if got := b.named("Marker").ClassName(); got != "pickup" {
		t.Errorf("its class is %q", got)
	}
}

func TestAFileOfClassesIsFollowed(t *testing.T) {
	b := newBench(t)
	path := filepath.Join(b.Dir, "game.fgd")
	save := func(path, text string) { rig.Must(0, os.WriteFile(path, []byte(text), 0o666)) }
	save(path, `@PointClass color(0 0 200) size(-16 -16 -32, 16 16 32) = monster_cave_bat [
		mood(choices) : "Mood" : 0 = [ 0 : "Calm" 1 : "Cross" ]  speed(float) : "Speed" : "1.5"  tint(color255) : "Tint" : "255 0 0"
		spawnflags(flags) = [ 1 : "Asleep" : 0  4 : "Deaf" : 1 ]  target(target_destination) ]`)
	b.Host.Paths = []string{path}
	b.Unfold("Your game's classes")
	b.ScrollTo("Classes")
	b.use("Classes")
	b.Play("click %s", b.At(0.5, 0.5, 0))
	b.use("Mood")
	b.use("Cross")
	b.Picture("gameplay-fgd")
	if bat := b.named("Monster cave bat"); bat.Get("mood") != property.Number(1) || bat.InWorld.At[2] != 10 {
		t.Errorf("the bat is at %v, with the mood %v", bat.InWorld.At, bat.Get("mood"))
	}
	save(path, "\n@include \"more.fgd\"")
	b.Until("the mistake is told", func() bool { return strings.Contains(b.Notices.Last, "line 2") })
	save(filepath.Join(b.Dir, "more.fgd"), "@PointClass = moth []")
	b.Until("it is read again", func() bool { return b.Doc.Current().Classes.Named("moth") != nil })
	b.Play("key Ctrl+Z")
	rig.Must(0, os.Remove(path))
	if b.Reopen(); b.named("Monster cave bat").Class == nil {
		t.Error("the project does not carry its classes")
	}
}

func TestAProblemIsGoneToAndFixedInOneStep(t *testing.T) {
	b := newBench(t, entity("enemy", 70, 60, -6))
	if b.Panels.InFront(problemsTitle) {
		t.Error("the panel shows unasked")
	}
	b.Play("key Shift+F8")
	b.use("Buried")
	b.Picture("gameplay-problems")
	if at, ahead := b.Stage.PixelOf(b.named("Enemy").Middle()); !ahead || !b.Stage.Contains(at) || !b.Selection.Has(b.named("Enemy").ID) || b.Stage.Rig.Distance() > 100 {
		t.Errorf("the enemy is at the pixel %v, %v away", at, b.Stage.Rig.Distance())
	}
	b.OneStep("Enemy: Move it 0.6 m to a floor", "click %s", b.Control("Move it 0.6 m to a floor", 0.5))
	if left := b.e.problems.report.Problems; len(left) > 0 {
		t.Errorf("the fix leaves %v", left)
	}
	if b.Play("key Ctrl+Z"); len(b.e.problems.report.Problems) != 1 {
		t.Error("the problem does not come back with Undo")
	}
}

func TestEveryIconOfAClassIsDrawn(t *testing.T) {
	for _, name := range classes.Icons {
		if classIcons[name] == nil {
			t.Errorf("there is no icon for %s", name)
		}
	}
}
