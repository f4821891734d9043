package script

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

const camp = `
camp = object("group", "Camp", at=(100, 0, 0), turn=90)
for i in range(param("torches", 2, 0, 9)):
    object("light", "Torch %d" % i, (100, 10 * i, param("z%d" % i, 5, 0, 9)), parent=camp, properties={"power": 9, "colour": (255, 0, 0)})
object("marker", "Chest", (1, 2, 3), properties={"gold": 30, "code": "30", "trapped": True, "drop": (1, 2, 3)})
camera("View", (0, -50, 9), (0, 0, 9))`

func added(t *testing.T, d *scene.Document, text string) *scene.Document {
	d, _, err := generate(t, text).AddTo(background, d)
	return must(d, err)
}

func placedAs(d *scene.Document, name string) scene.Placed {
	return d.Objects.Place(must(d.Objects.Find(name)))
}

func namesIn(d *scene.Document) string {
	var names []string
	for o := range d.Objects.All() {
		names = append(names, o.Name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestAScriptMakesEveryKind(t *testing.T) {
	for _, k := range scene.Kinds {
		text := `object("` + k.Name + `", at=(4, 5, 6), turn=30)`
		if k.PlacesModel() {
			text = strings.Replace(text, "turn", `prefab=prefab("torch"), turn`, 1)
		}
		if p := placedAs(added(t, scene.New(world.New()), text), k.Title); p.Kind != k || p.InWorld.At != [3]float64{4, 5, 6} || p.InWorld.Turn[2] != 30 {
			t.Errorf("%s gives %+v", text, p.Object)
		}
	}
	d := added(t, scene.New(world.New()), camp+`
object("light", "Spot", (0, 0, 10), target=(10, 0, 10))
object("tunnel", "Adit", points=[(0, 0, 0, 5), (30, 0, 0)])`)
	chest, lamps := placedAs(d, "Chest"), d.Lamps()
	if chest.Get("gold").Number() != 30 || chest.Get("code").Number() != 0 || !chest.Get("trapped").On() || chest.Get("drop").Vector() != [3]float64{1, 2, 3} {
		t.Errorf("the chest has %v", chest.Values)
	}
	if lamps[1].At != [3]float64{100, 10, 5} || lamps[1].Power != 9 || lamps[1].Colour != [3]uint8{255} || lamps[2].Aim != [3]float64{1} || lamps[2].Cone == 0 {
		t.Errorf("the lights are %+v", lamps)
	}
	if points := scene.TunnelOf(placedAs(d, "Adit")).Points; len(points) != 2 || points[0].Radius != 5 || points[1].At[0] != 30 {
		t.Errorf("the tunnel has %v", points)
	}
}

func TestAPrefabObjectLooksAsPlacingDoes(t *testing.T) {
	for _, model := range []string{`prefab("arch")`, `model(lambda: fill(sphere((0, 0, 0), 6), bands(Z, [red, blue], [0])))`} {
		want := over(floor(), generate(t, "place("+model+`, (5, 7, 1), turn=30, scale=1.5, mirror="x")`))
		g := generate(t, `object("prefab", prefab=`+model+`, at=(5, 7, 1), turn=30, scale=1.5, mirror="x")`)
		d, id, err := g.AddTo(background, scene.New(floor()))
		wantSame(t, world.NewView(must(d, err).World), want)
		wantSame(t, world.NewView(must(Apply(background, scene.New(floor()), g.Path(), Options{})).Document.World), want)
		if again := must(g.Replace(background, d, id)); again.Objects != d.Objects {
			t.Errorf("running %s again changed its object", model)
		}
	}
}

func TestRunningAgainUpdatesTheLayersOwnObjects(t *testing.T) {
	do := func(p objects.Plan) *scene.Document { return must(p.Do(background, nil)) }
	own := scene.Marker.New([3]float64{7, 7, 7})
	own.Name = "Chest"
	d := added(t, must(scene.New(world.New()).Put(own)), camp)
	again := func(params map[string]float64) {
		spec := topScript(d.World).Spec()
		spec.Params = params
		d = must(must(topScript(d.World).Remake(background, spec, Folders{})).Replace(background, d, d.World.Layers[0].ID))
	}
	first := placedAs(d, "Torch 0").ID
	d = do(objects.Edit(d, []scene.ID{first}, func(o *scene.Object) error {
		o.Name = "Lantern"
		return o.Set("radius", "6")
	}))
	d = do(objects.Reparent(d, []scene.ID{own.ID}, placedAs(d, "Torch 1").ID))
	again(map[string]float64{"torches": 3, "z0": 8})
	if p := placedAs(d, "Lantern"); p.ID != first || p.InWorld.At != [3]float64{100, 0, 8} || p.Get("radius").Number() != 6 || namesIn(d) != "Camp, Chest, Chest 2, Lantern, Torch 1, Torch 2, View" {
		t.Fatalf("there are %s, and the first torch is %+v", namesIn(d), p.Object)
	}
	d = do(objects.SetLocked(d, []scene.ID{placedAs(d, "Torch 2").ID}, true))
	again(map[string]float64{"torches": 0})
	if namesIn(d) != "Camp, Chest, Chest 2, Torch 2, View" || placedAs(d, "Chest").InWorld.At != own.Pose.At {
		t.Errorf("there are %s, and the user's chest is at %v", namesIn(d), placedAs(d, "Chest").InWorld.At)
	}
}

func TestWhatADeletedLayerLeftIsTheUsers(t *testing.T) {
	d := added(t, scene.New(world.New()), `object("light", at=(1, 1, 1))`)
	d = added(t, d.WithWorld(d.World.WithLayers(nil)), `object("light", at=(2, 2, 2))`)
	if lamps := d.Lamps(); len(lamps) != 2 || lamps[0].At[0] != 1 {
		t.Errorf("the lights are %+v", lamps)
	}
}

func TestACameraTakesThePlaceOfItsNamesake(t *testing.T) {
	d := must(scene.New(world.New()).Put(scene.NewCamera(world.Camera{Name: "View", Target: [3]float64{1}, FOV: 20, Look: "daylight"})))
	path := write(t, filepath.Join(t.TempDir(), "main.star"), camp)
	want := []world.Camera{{Name: "View", Eye: [3]float64{0, -50, 9}, Target: [3]float64{0, 0, 9}, FOV: 45, Look: "daylight"}}
	for _, next := range []*scene.Document{added(t, d, camp), must(Apply(background, d, path, Options{})).Document} {
		if !slices.Equal(next.Cameras(), want) || next.Objects.Len() != 5 {
			t.Errorf("there are %s, with %+v", namesIn(next), next.Cameras())
		}
	}
}

func TestBadObjectsAreRefusedOnTheirLine(t *testing.T) {
	for text, says := range map[string]string{
		`object("lamp")`: "the kinds are", `object("prefab")`: "needs a prefab", `object("light", properties={"powr": 1})`: "did you mean power",
		`object("light", properties={"power": -1})`: "from 0 to", `object("light", scale=2)`: "cannot be scaled", `object("group", parent="Lost")`: "has made",
		`[object("group", "A") for _ in range(2)]`: "already", `model(lambda: object("group"))`: "only voxels", `[object("fog") for _ in range(99)]`: "at most",
		`object("tunnel", points=[(0, 0, 0, 1)])`: "radius", `object("marker", properties={"a=b": "c"})`: "cannot be a key",
	} {
		_, err := try(t, text)
		wantFault(t, err, "main.star:2", says)
	}
}

func TestAScriptsPrefabsAndArraysBringTheirLights(t *testing.T) {
	d := added(t, scene.New(world.New()), `
object("prefab", at=(0, 50, 0), prefab=prefab("torch"))
object("array", prefab=prefab("torch"), points=[(0, 0, 0), (60, 0, 0)], properties={"spacing": 30})`)
	if lamps := d.Lamps(); len(lamps) != 4 || lamps[0].At != [3]float64{0, 50, 26} || lamps[3].At != [3]float64{60, 0, 26} {
		t.Errorf("the lights are %v", lamps)
	}
}

func TestKeyframesReachTheScriptsObjectsTheProjectsAndTheLook(t *testing.T) {
	path, torch := filepath.Join(t.TempDir(), "main.star"), scene.Light.New([3]float64{})
	torch.Name = "Torch"
	write(t, path, `
rail = object("camera", "Rail")
for frame in [0, 10]:
    keyframe(rail, frame, at=(frame, 0, 5), properties={"fov": 30 + frame})
    keyframe("Torch", frame, properties={"power": 2 * frame}, ease="hold")
    keyframe("look", frame, properties={"sky.hour": 6 + frame, "sky.ground": (0, 0, 10 * frame)})
`)
	d := must(must(Apply(background, must(scene.New(world.New()).Put(torch)), path, Options{})).Document.AtFrame(background, 4))
	if c := d.Cameras()[0]; c.Eye != [3]float64{4, 0, 5} || c.FOV != 34 || d.Lamps()[0].Power != 0 || d.Look.Sky.Hour != 10 || d.Look.Sky.Ground[2] != 40 || d.Frames() != 11 {
		t.Errorf("frame 4 of %d has %+v, %+v and %+v", d.Frames(), c, d.Lamps(), d.Look.Sky)
	}
	for text, why := range map[string]string{`keyframe("look", 0, properties={"sky.hour": 30})`: "from 0 to 24", `keyframe("Nobody", 0)`: "no object called"} {
		if _, err := Apply(background, d, write(t, path, text), Options{}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
