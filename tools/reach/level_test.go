package reach

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/tools/reach/reachtest"
	"karst/world"
	"karst/world/worldtest"
)

// west and east are the ends of a hall, whose floor is deep enough to dig in.
var west, east = world.Pos{-90, 0, 0}, world.Pos{90, 0, 0}

func hall() *reachtest.Builder {
	return reachtest.New(box(-100, -12, -100, 100, 12, 62)).Fill(world.Air, box(-98, -10, 0, 98, 10, 60))
}

// slice is a part of the hall from wall to wall.
func slice(x0, z0, x1, z1 int32) world.Box { return box(x0, -10, z0, x1, 10, z1) }

func levelOf(t *testing.T, d *scene.Document) *Level {
	t.Helper()
	l, err := LevelOf(t.Context(), d, world.NewView(d.World).Store)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEachAbilityHasItsLimit(t *testing.T) {
	type builder = *reachtest.Builder
	fill := func(id world.MaterialID, x0, z0, x1, z1 int32) func(builder) {
		return func(b builder) { b.Fill(id, slice(x0, z0, x1, z1)) }
	}
	gap := func(width int32) func(builder) { return fill(world.Air, -40, -100, width-40, 0) }
	lake := func(top int32) func(builder) {
		return func(b builder) {
			b.Fill(world.Air, slice(-50, -60, 50, 0)).Fill(reachtest.Water, slice(-50, -60, 50, top))
		}
	}
	ladder := func(top int32) func(builder) {
		return func(b builder) {
			b.Fill(reachtest.Rock, slice(0, 0, 10, 40)).Volume(classes.Ladder, "Ladder", box(-2, -4, 0, 0, 4, top))
		}
	}
	cliff := func(b builder) { b.Fill(world.Air, slice(0, -30, 98, 0)) }
	widest := int32(WidestGap(scene.DefaultBody, 0.1))
	if run := 65 * 2 * math.Sqrt(2*0.9/Gravity); math.Abs(float64(widest-5)-run) > 3 {
		t.Errorf("a jump clears %d voxels, but a run of %.1f and the body's width would", widest, run)
	}
	for _, c := range []struct {
		name, body string
		build      func(builder)
		by         Gait
		reason     string
	}{
		{"a gap of a metre", "", gap(10), Jumping, ""},
		{"the same with no jump", "jump=0", gap(10), 0, "steps of up to 4;"},
		{"the widest gap", "", gap(widest), Jumping, ""},
		{"a wider one", "", gap(widest + 2), 0, "jumps of up to 9"},
		{"the widest for a slow body", "run_speed=5", gap(widest), 0, "jumps"},
		{"a wall as high as the jump", "", fill(reachtest.Rock, 0, 0, 9, 9), Jumping, ""},
		{"a higher one", "", fill(reachtest.Rock, 0, 0, 9, 10), 0, "jumps"},
		{"a crawl", "crouch=11", fill(reachtest.Rock, 0, 11, 30, 60), Crouching, ""},
		{"a lower one", "crouch=11", fill(reachtest.Rock, 0, 10, 30, 60), 0, "too low"},
		{"a crawl, upright", "", fill(reachtest.Rock, 0, 17, 30, 60), 0, "too low"},
		{"ferns", "", fill(reachtest.Fern, 0, 0, 30, 60), Walking, ""},
		{"a cobweb", "", fill(reachtest.Cobweb, 0, 0, 1, 60), Walking, ""},
		{"a hedge", "", fill(reachtest.Hedge, 0, 0, 1, 60), 0, "sealed"},
		{"a pane", "", fill(reachtest.Glass, 0, 0, 1, 60), 0, "sealed"},
		{"a ford", "jump=0", fill(reachtest.Water, -50, 0, 50, 10), Wading, ""},
		{"a deeper one", "", fill(reachtest.Water, -50, 0, 50, 11), 0, "without swimming"},
		{"a curtain of water", "", fill(reachtest.Water, 0, 0, 3, 60), Wading, ""},
		{"a flooded chasm", "", lake(0), 0, "without swimming"},
		{"the same for a swimmer", "swim=true jump=0", lake(-4), Swimming, ""},
		{"with a higher bank", "swim=true jump=0", lake(-5), 0, "steps"},
		{"a sump", "swim=true", func(b builder) { lake(0)(b); b.Fill(reachtest.Rock, slice(0, -30, 9, 60)) }, Swimming, ""},
		{"a ladder", "jump=0 step=0", ladder(40), Climbing, ""},
		{"a short one", "jump=0", ladder(35), 0, "steps"},
		{"a jump from its top", "", ladder(31), Jumping, ""},
		{"a safe fall", "safe_fall=30", cliff, Falling, ""},
		{"a longer one", "safe_fall=29", cliff, 0, "a fall of over 29"},
		{"a dive", "safe_fall=10 swim=true", func(b builder) { cliff(b); b.Fill(reachtest.Water, slice(0, -60, 30, -30)) }, Swimming, ""},
	} {
		b := hall()
		c.build(b)
		for pair := range strings.FieldsSeq(c.body) {
			key, value, _ := strings.Cut(pair, "=")
			if err := scene.BodySchema.Set(&b.Body, key, value); err != nil {
				t.Fatal(err)
			}
		}
		l, goal := levelOf(t, b.Document(west)), east
		for l.View.At(above(goal, -1)) == world.Air {
			goal[2]--
		}
		a, err := l.Route(t.Context(), Question{From: AtFeet(west), To: AtFeet(goal)})
		if err != nil || a.Reachable != (c.reason == "") || !strings.Contains(a.Reason, c.reason) || a.Reachable && (a.Route.Count(c.by) == 0 || a.Length != 180) {
			t.Errorf("%s: reachable %v in %d by %v, %q, %v", c.name, a.Reachable, a.Length, a.Route.Legs, a.Reason, err)
		}
	}
}

func TestARouteIsTautAndTimed(t *testing.T) {
	b := reachtest.New(box(-200, -200, -1, 200, 200, 0)).Fill(reachtest.Rock, box(-1, -200, 0, 1, 57, 40))
	a, _ := levelOf(t, b.Document(west)).Route(t.Context(), Question{From: AtFeet(world.Pos{-84, 0, 0}), To: AtFeet(world.Pos{84, 0, 0})})
	// The middle of the body rounds the wall's end at Y = 60, and either end may be up to half a body short.
	if r, want := a.Route, 2*math.Hypot(8, 6)+0.8; r.Metres > want*1.02 || r.Metres < want-0.9 || math.Abs(r.Seconds-r.Metres/3) > 1e-9 || math.Abs(r.RunSeconds-r.Metres/6.5) > 1e-9 {
		t.Errorf("%.2f m in %.2f s or %.2f s, want %.2f m", r.Metres, r.Seconds, r.RunSeconds, want)
	}
}

func entityNamed(d *scene.Document, name string) Spot {
	p, _ := d.Objects.Lookup(scene.DerivedID(name))
	return At(d.EntityOf(p))
}

func names(doors []scene.Door) (all string) {
	for _, door := range doors {
		all += door.Name
	}
	return all
}

func TestDoorsOpenToKeysThatCanBeFetched(t *testing.T) {
	b := hall()
	first, spare := b.Marker(classes.Key, "First", world.Pos{-90, 0, 0}), b.Marker(classes.Key, "Spare", world.Pos{-70, 0, 0})
	second, own := b.Marker(classes.Key, "Second", world.Pos{0, 0, 20}), b.Marker(classes.Key, "Own", world.Pos{72, 0, 0})
	b.Volume(classes.Door, "A", slice(-20, 0, -18, 60), first)
	b.Volume(classes.Door, "B", slice(20, 0, 22, 60), first, second)
	b.Volume(classes.Door, "C", slice(70, 0, 71, 60), own) // within arm's length of its key
	b.Volume(classes.Door, "D", box(-60, 9, 0, -50, 10, 60), spare)
	b.Volume(classes.Exit, "Exit", slice(50, 0, 54, 20))
	spawn := world.Pos{-40, -5, 0}
	d := b.Document(spawn)
	x, err := levelOf(t, d).Explore(t.Context(), spawn, world.Box{})
	if err != nil || names(x.Shut) != "C" || !x.Reaches(entityNamed(d, "Exit")) || !x.Locked(entityNamed(d, "Own")) || !x.Reaches(entityNamed(d, "C")) || len(x.Traps) > 0 {
		t.Fatalf("%+v, %v", x, err)
	}
	if doors, _ := x.LockedBy(t.Context(), entityNamed(d, "Own")); names(doors) != "C" {
		t.Errorf("the key is behind %q", names(doors))
	}
	a, _ := x.Route(t.Context(), AtFeet(spawn), entityNamed(d, "Exit"))
	if keys := a.Route.Keys; len(keys) != 2 || keys[0].ID != first || keys[1].ID != second || names(a.Route.Doors) != "AB" || a.Length < 160 || a.Length > 180 {
		t.Errorf("the route is %d long, by %v and %q", a.Length, keys, names(a.Route.Doors))
	}
	if a, _ = x.Route(t.Context(), entityNamed(d, "Second"), entityNamed(d, "Exit")); !a.Reachable || a.Length > 50 {
		t.Errorf("from the second key, with the first in hand: %d, %q", a.Length, a.Reason)
	}
	if a, _ = x.Route(t.Context(), AtFeet(spawn), AtFeet(east)); !strings.Contains(a.Reason, `"C" stays shut, as the body cannot get to "Own"`) {
		t.Errorf("past the last door: %q", a.Reason)
	}
	if r, _ := x.Level.Survey(t.Context(), spawn, world.Box{}, nil); r.ClassAt(above(east, -1)) != Locked || r.ClassAt(world.Pos{60, 0, -1}) != Walkable {
		t.Errorf("the floor past the last door is %q", r.ClassAt(above(east, -1)))
	}
}

func TestAKeyDownAPitOpensNothingAbove(t *testing.T) {
	pit := world.Pos{-60, 0, -40}
	for _, way := range []string{"none", "ladder", "exit"} {
		b := hall().Fill(world.Air, slice(-70, -40, -50, 0))
		b.Volume(classes.Door, "Gate", slice(0, 0, 2, 60), b.Marker(classes.Key, "Key", pit))
		b.Volume(classes.Exit, "Exit", slice(80, 0, 90, 20))
		switch way {
		case "ladder":
			b.Volume(classes.Ladder, "Ladder", slice(-52, -40, -50, 0))
		case "exit":
			b.Volume(classes.Exit, "Drain", slice(-70, -40, -68, -30))
		}
		d := b.Document(west)
		l := levelOf(t, d)
		x, _ := l.Explore(t.Context(), west, world.Box{})
		a, _ := l.Route(t.Context(), Question{From: AtFeet(west), To: AtFeet(east)})
		r, _ := l.Survey(t.Context(), west, world.Box{}, nil)
		want := map[string]Class{"none": Trapped, "ladder": Walkable, "exit": OneWay}[way]
		trapped := slices.ContainsFunc(x.Traps, func(trap Trap) bool { return trap.Bounds.Contains(pit) })
		if through := way == "ladder"; x.Reaches(AtFeet(east)) != through || a.Reachable != through || (len(x.Shut) == 0) != through || trapped != (want == Trapped) || r.ClassAt(above(pit, -1)) != want {
			t.Errorf("with the way out %q: %q, %d doors shut, the traps %v, and the pit is %q", way, a.Reason, len(x.Shut), x.Traps, r.ClassAt(above(pit, -1)))
		}
	}
}

func TestDeepWaterIsTintedOnItsTopAndItsBed(t *testing.T) {
	b := hall().Fill(reachtest.Water, slice(-50, -60, 50, 0), slice(-80, -3, -60, 0))
	for swims, want := range map[bool][4]Class{false: {TooDeep, TooDeep, TooSteep, Walkable}, true: {Walkable, Walkable, Walkable, Walkable}} {
		b.Body.Swim = swims
		r, _ := levelOf(t, b.Document(west)).Survey(t.Context(), west, world.Box{}, nil)
		if got := [4]Class{r.ClassAt(world.Pos{0, 0, -1}), r.ClassAt(world.Pos{0, 0, -61}), r.ClassAt(above(east, -1)), r.ClassAt(world.Pos{-70, 0, -4})}; got != want {
			t.Errorf("swimming %v: the top, the bed, the far bank and a puddle's bed are %q", swims, got)
		}
	}
}

func TestShapesAreTheVoxelsWhoseMiddlesTheyHold(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for i := range 12 {
		s := scene.Shape{Ball: i%2 == 0, Pose: scene.PoseAt([3]float64{9 * r.Float64(), 9, 9}), Size: [3]float64{1 + 12*r.Float64(), 7.3, 1 + 12*r.Float64()}}
		s.Pose.Turn, s.Pose.Scale = [3]float64{float64(i/4) * 31, float64(i/8) * 17, float64(i) * 40}, 0.8+r.Float64()
		tile := shapeTile(s, world.Pos{})
		for p := range world.Cube(world.Pos{}, 20).Positions {
			if tile.has(p) != s.Contains(mgl64.Vec3{0.5, 0.5, 0.5}.Add(p.Point())) {
				t.Fatalf("%+v: %v is held: %v", s, p, tile.has(p))
			}
		}
	}
}

func TestASurveyFollowsAPassageOutOfTheSpawnsRegion(t *testing.T) {
	w := worldtest.OnGround(0)
	// The passage runs under the ground for 600 voxels, and then climbs to it by steps.
	w = w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-10, -10, -40}, Max: world.Pos{600, 10, -10}}})
	for step := range int32(10) {
		w = w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{600 + 8*step, -10, -40 + 4*step}, Max: world.Pos{608 + 8*step, 10, 0}}})
	}
	report, err := NewLevel(world.NewView(w), scene.DefaultBody, scene.Gameplay{}).Survey(t.Context(), world.Pos{0, 0, -40}, world.Box{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if class := report.ClassAt(world.Pos{0, 0, -1}); class != Walkable {
		t.Errorf("the ground over the spawn is %v, in a survey of %v", class, report.Region)
	}
}
