package app

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/world"
)

func inFolderWithProject(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template empty")
}

// objectsByName describes the objects of a file.
func objectsByName(t *testing.T, path string) map[string]objectInfo {
	t.Helper()
	all := map[string]objectInfo{}
	for _, o := range infoOf(t, path).Objects {
		all[o.Name] = o
	}
	return all
}

func stateIn(path string) projects.State {
	state, _, err := projects.Read(path, nil)
	return must(state, err)
}

func TestEveryKindIsAddedSetAndRemovedInOneStepEach(t *testing.T) {
	inFolderWithProject(t)
	for i, k := range scene.Kinds {
		line := "add a.karst " + k.Name + " --name It --at=-4,5,6.5"
		if k.PlacesModel() {
			line += " --prefab torch"
		}
		id := strings.TrimSpace(succeed(t, line))
		if o := objectsByName(t, "a.karst")["It"]; o.ID != id || o.Kind != k.Name || o.Parent != nil || o.At != [3]float64{-4, 5, 6.5} || len(o.Properties) != len(k.Properties) {
			t.Errorf("%s printed %s, and made %+v", line, id, o)
		}
		succeed(t, "set a.karst "+id+" --name Other --at 1,2,3 --turn 90 --hidden --locked")
		if o := objectsByName(t, "a.karst")["Other"]; o.ID != id || o.At != [3]float64{1, 2, 3} || o.Turn != [3]float64{2: 90} || !o.Hidden || !o.Locked {
			t.Errorf("it became %+v", o)
		}
		succeed(t, "set a.karst Other --locked=false --hidden=false --at 0,0,0")
		succeed(t, "remove a.karst Other")
		if state := stateIn("a.karst"); len(state.Steps) != 1+4*(i+1) || state.Document().Objects.Len() != 1 {
			t.Errorf("after the %s there are %d steps and %d objects", k.Name, len(state.Steps), state.Document().Objects.Len())
		}
	}
}

func TestPropertiesHaveTheirJSONTypes(t *testing.T) {
	inFolderWithProject(t)
	succeed(t, "add a.karst volume --name Trap --size 2,4,6 --set damage=30 --set code=007 --set armed=true --set tint=#ff0000 --set gone=1")
	succeed(t, "set a.karst Trap gone= shape=ball say=a=b,c")
	const want = `"properties":{"armed":true,"code":"007","damage":30,"say":"a=b,c","shape":"ball","size":[2,4,6],"tint":"#ff0000"}`
	if got := succeed(t, "info a.karst --json"); !strings.Contains(got, want) || !strings.Contains(got, `"parent":null`) || !strings.Contains(got, `"frames":1`) {
		t.Errorf("got %s", got)
	}
	if got := succeed(t, "info a.karst"); !strings.Contains(got, "volume     \"Trap\" at 0,0,0\n") {
		t.Errorf("got %s", got)
	}
}

func TestAGroupTakesItsVoxelsAndChildrenAlong(t *testing.T) {
	inFolderWithProject(t)
	group := strings.TrimSpace(succeed(t, "add a.karst group --name Room --at 100,0,0"))
	succeed(t, "add a.karst prefab --name Slab --prefab panel --prefabs . --parent Room --at 100,50,0")
	succeed(t, "add a.karst marker --name Key --parent Slab --at 110,50,0")
	succeed(t, "set a.karst Room --at 0,0,10 --turn 90")
	succeed(t, "new b.karst --template empty")
	succeed(t, "add b.karst prefab --prefab panel.vox --at=-50,0,10 --turn 90")
	all, info := objectsByName(t, "a.karst"), infoOf(t, "a.karst")
	if info.Voxels != 300*20*2 || info.Hash != infoOf(t, "b.karst").Hash || *all["Slab"].Parent != group || all["Key"].At != [3]float64{-50, 10, 10} {
		t.Errorf("there are %d voxels from %v, and %+v", info.Voxels, info.Min, all)
	}
	succeed(t, "set a.karst Key --no-parent")
	succeed(t, "remove a.karst Room")
	if all = objectsByName(t, "a.karst"); len(all) != 2 || all["Key"].At != [3]float64{-50, 10, 10} || infoOf(t, "a.karst").Voxels != 0 {
		t.Errorf("there are %+v", all)
	}
}

func TestTargetsAndPoints(t *testing.T) {
	inFolderWithProject(t)
	succeed(t, "import a.karst panel.vox")
	succeed(t, "add a.karst camera --name Eye --at 0,0,40 --target 30,0,0")
	succeed(t, "add a.karst light --name Spot --at 0,0,40 --target 0,9,40")
	succeed(t, "add a.karst tunnel --name Adit --point 10,10,0,5 --point 60,10,0,5")
	succeed(t, "set a.karst Adit --at 110,10,0")
	d := stateIn("a.karst").Document()
	if c, l := d.Cameras()[1], d.Lamps()[0]; c.Target != [3]float64{30, 0, 0} || l.Aim != [3]float64{0, 1, 0} || l.Cone == 0 {
		t.Errorf("got %+v and %+v", c, l)
	}
	points := objectsByName(t, "a.karst")["Adit"].Points
	if !slices.Equal(points, [][4]float64{{110, 10, 0, 5}, {160, 10, 0, 5}}) || infoOf(t, "a.karst --region 110,9,0:160,11,2").Voxels != 0 || infoOf(t, "a.karst --region 0,0,0:90,20,2").Voxels != 90*20*2 {
		t.Errorf("the tunnel through %v is not where it is carved", points)
	}
}

func TestBadChangesSayWhyAndChangeNothing(t *testing.T) {
	inFolderWithProject(t)
	writeFile(t, "bad.cube", "LUT_3D_SIZE 2\n0 0")
	for _, line := range []string{"group --name Outer", "group --name Inner --parent Outer", "light --name Safe --locked", "fog --name Mist --locked"} {
		succeed(t, "add a.karst "+line)
	}
	state, twins := stateIn("a.karst"), []scene.Object{scene.Marker.New([3]float64{}), scene.Marker.New([3]float64{})}
	must(0, projects.Write(t.Context(), "a.karst", state.WithStep("Twins", must(state.Document().Put(twins...))), nil))
	before := must(os.ReadFile("a.karst"))
	for line, says := range map[string]string{
		"add a.karst lamp": "the kinds are", "add a.karst marker --name Outer": "is taken", "add a.karst marker --name look": "project's look",
		"add a.karst prefab": "--prefab", "add a.karst prefab --prefab cart": "no prefab called", "add a.karst light --size 1,1,1": "no --size",
		"add a.karst light --set powr=1": "did you mean power", "add a.karst fog --size 0,1,1": "size must be", "add a.karst camera --set look=lost": "lost",
		"add a.karst marker --parent Lost": "no object called", "add a.karst marker --parent Safe": "locked", "add a.karst marker --set a": "KEY=VALUE",
		"add a.karst tunnel --point 1,2,3": "RADIUS", "add a.karst group --scale 0": "scale must be", "add a.karst camera --target 0,0,0": "cannot be aimed",
		"set a.karst Marker a=1": twins[1].ID.String(), "set a.karst Inner --name Outer": "is taken", "set a.karst Outer --parent Inner": "inside itself",
		"set a.karst Safe power=1": "--locked=false", "set a.karst Safe": "nothing to set", "remove a.karst Safe": "locked", "remove a.karst look": "cannot be removed",
		"set a.karst look grade.lut=lost.cube": "lost.cube", "set a.karst look grade.lut=bad.cube": "bad.cube", "set a.karst look --at 1,2,3": "only KEY=VALUE",
		"set a.karst look fog.volumes=": "locked", "set a.karst look exposure.ve=1": "did you mean", "reach a.karst --to 1,1,1": "no spawn",
	} {
		if status, stdout, stderr := command(t, line); status == 0 || stdout != "" || !strings.Contains(stderr, says) {
			t.Errorf("karst %s: status %d: %s", line, status, stderr)
		}
	}
	if !bytes.Equal(must(os.ReadFile("a.karst")), before) {
		t.Error("the project has changed")
	}
}

// flatCube is a LUT that makes every colour one.
func flatCube(colour string) string { return "LUT_3D_SIZE 2\n" + strings.Repeat(colour+"\n", 8) }

func rendering(t *testing.T, arguments string) []byte {
	t.Helper()
	succeed(t, "render "+arguments+" out.png --size 16x8 --samples 1")
	return must(os.ReadFile("out.png"))
}

func TestALookCarriesItsFilesAndFollowsThem(t *testing.T) {
	inFolderWithYard(t)
	must(0, os.Mkdir("old", 0o700))
	must(0, os.Rename("yard.karst", "old/yard.karst"))
	writeFile(t, "old/teal.cube", flatCube("0 0.5 0.5"))
	plain := rendering(t, "old/yard.karst")
	succeed(t, "set old/yard.karst look grade.lut=old/teal.cube")
	teal := rendering(t, "old/yard.karst")
	writeFile(t, "old/teal.cube", flatCube("1 0 0"))
	if bytes.Equal(teal, plain) || bytes.Equal(rendering(t, "old/yard.karst"), teal) {
		t.Error("the picture does not follow the LUT")
	}
	writeFile(t, "old/teal.cube", flatCube("1 0 0")[:30])
	if !bytes.Equal(rendering(t, "old/yard.karst"), teal) {
		t.Error("half a LUT took the place of the carried one")
	}
	must(0, os.Remove("old/teal.cube"))
	must(0, os.Rename("old", "new"))
	if !bytes.Equal(rendering(t, "new/yard.karst"), teal) {
		t.Error("the project did not carry its LUT")
	}
}

func TestLightsFogAndProjectionReachThePicture(t *testing.T) {
	inFolderWithYard(t)
	plain := rendering(t, "yard.karst --camera Bright")
	for _, object := range []string{"light --at 0,0,9 --set power=900", "fog --set density=3000"} {
		id := succeed(t, "add yard.karst "+object)
		if bytes.Equal(rendering(t, "yard.karst --camera Bright"), plain) {
			t.Errorf("%s does not show", object)
		}
		if strings.HasPrefix(object, "fog") && !bytes.Equal(rendering(t, "yard.karst --camera Bright --set fog.volumes="), plain) {
			t.Error("--set does not replace the fog")
		}
		succeed(t, "set yard.karst --hidden "+id)
	}
	parallel := rendering(t, "yard.karst --camera Bright --orthographic")
	succeed(t, "set yard.karst Bright orthographic=true")
	if bytes.Equal(parallel, plain) || !bytes.Equal(rendering(t, "yard.karst --camera Bright"), parallel) || !bytes.Equal(rendering(t, "yard.karst --camera Bright --orthographic=false"), plain) {
		t.Error("the camera's projection is not the picture's, or what is hidden shows")
	}
	succeed(t, "export yard.karst yard.vox")
	if got := objectsByName(t, "yard.vox"); string(got["Bright"].Properties["orthographic"]) != "true" || string(got["Dark"].Properties["orthographic"]) != "false" {
		t.Errorf("a .vox has %+v", got)
	}
}

func TestReachStartsAtTheSpawn(t *testing.T) {
	inFolderWithProject(t)
	succeed(t, "import a.karst panel.vox")
	succeed(t, "add a.karst spawn --at 30.5,10.5,2")
	succeed(t, "add a.karst spawn --at 10.5,10.5,2") // the newest that shows
	succeed(t, "add a.karst spawn --at 40.5,10.5,2 --hidden")
	if got, want := succeed(t, "reach a.karst --to 50,10,2"), succeed(t, "reach a.karst --from 10,10,2 --to 50,10,2"); got != want || !strings.HasPrefix(got, "reachable") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunKeepsAScriptsObjects(t *testing.T) {
	inFolderWithProject(t)
	writeFile(t, "row.star", "camera('View', (0, -9, 0), (0, 0, 0))\nfor i in range(param('n', 3, 0, 9)): object('marker', 'M%d' % i, (i, 0, 0))")
	for _, c := range []struct{ flags, want string }{{"", "[Origin View M0 M1 M2]"}, {"--set n=1", "[Origin View M0]"}, {"--apply --set n=2", "[Origin View M0 M0 2 M1]"}} {
		succeed(t, "run a.karst row.star "+c.flags)
		var names []string
		for _, o := range infoOf(t, "a.karst").Objects {
			names = append(names, o.Name)
		}
		if fmt.Sprint(names) != c.want {
			t.Errorf("with %q there are %q", c.flags, names)
		}
	}
}

func TestARingOfTorchesIsAddedWithItsLights(t *testing.T) {
	inFolderWithProject(t)
	before := len(stateIn("a.karst").Document().Lamps())
	succeed(t, "add a.karst array --prefab torch --point 100,0,0 --point 140,0,0 --set path=ring --set spread=count --set count=4")
	succeed(t, "add a.karst prefab --prefab torch --at 0,90,0")
	want := [][3]float64{{140, 0, 26}, {100, 40, 26}, {60, 0, 26}, {100, -40, 26}, {0, 90, 26}}
	if got := stateIn("a.karst").Document().Lamps()[before:]; !slices.EqualFunc(got, want, func(l world.Lamp, at [3]float64) bool { return l.At == at }) {
		t.Errorf("the lights are %v", got)
	}
	succeed(t, "export a.karst ring.vox")
	if got, want := infoOf(t, "ring.vox").Voxels, infoOf(t, "a.karst").Voxels; got != want {
		t.Errorf("the export has %d voxels of %d", got, want)
	}
}

func TestSetCoatsATunnelAndTakesItsTiedPointAlong(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template rock")
	succeed(t, "add a.karst room --name Hall --at 0,300,0")
	succeed(t, "add a.karst tunnel --name Way --point=-200,300,10,20 --point 0,300,10,20 --set profile=round --set roughness=0")
	wallAt := func(y float64) world.MaterialID {
		v := world.NewView(stateIn("a.karst").Document().World)
		hit, _ := v.Cast(world.NewRay([3]float64{-4, y, 10}, [3]float64{2: 1}), 100)
		if hit.Cell[2] < 15 {
			t.Fatalf("there is no passage at y = %g", y)
		}
		return v.At(hit.Cell)
	}
	coat := wallAt(300)%2 + 1
	succeed(t, fmt.Sprintf("set a.karst Way coat=one wall=%d", coat))
	if got := wallAt(300); got != coat {
		t.Errorf("the wall is material %d, not %d", got, coat)
	}
	succeed(t, "set a.karst Hall --at 0,400,0")
	if got := wallAt(400); got != coat {
		t.Errorf("where the room went, the wall is material %d, not %d", got, coat)
	}
	all := stateIn("a.karst").Document().Objects
	points := scene.TunnelOf(all.Place(must(all.Find("Way")))).Points
	if points[0].At != [3]float64{-200, 300, 10} || points[1].At != [3]float64{0, 400, 10} {
		t.Errorf("the points are %v", points)
	}
}
