package projects

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"karst/procgen"
	"karst/render/look"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

// everything has a value in every field of version 2, and is the state in testdata/v2.karst but for its paths.
func everything() State { return everythingIn("") }

func everythingIn(folder string) State {
	s := whole()
	d := s.Document()
	all := slices.Collect(d.Objects.All())
	for _, kind := range []*scene.Kind{scene.Group, scene.Fog, scene.Marker, scene.Volume} {
		all = append(all, new(kind.New([3]float64{1.5, -2, 3})))
	}
	group, marker, volume := all[len(all)-4], all[len(all)-2], all[len(all)-1]
	group.Hidden, marker.Locked, volume.Isolated, volume.Parent = true, true, true, scene.DerivedID(fmt.Sprint(len(all)-4))
	for key, text := range map[string]string{"count": "7", "agent": "007", "armed": "true", "tint": "#102030", "facing": "1,2,3"} {
		must(0, marker.Set(key, text))
	}
	d = &scene.Document{World: d.World, Settings: d.Settings}
	s.Steps[0].Document = d
	for i, o := range all {
		own := *o
		own.ID = scene.DerivedID(fmt.Sprint(i))
		d = unstamped(d, own)
	}
	d = d.WithSettings(func(s *scene.Settings) {
		dusk := s.Look
		s.Look.Grade.LUT = property.File{Path: filepath.Join(folder, "warm.cube"), Contents: new("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")}
		s.Look.Sky.Kind, s.Look.Sky.Hour = look.GradientSky, 9.25
		must(0, dusk.Set("fog.volumes", "box 1,2,3 4,5,6 7 #08090a"))
		s.Looks["dusk"] = dusk
	})
	s.Steps[1].Document, s.Steps[2].Document = d, d.WithWorld(s.Steps[2].World)
	// A small change to a large patch is stored as a difference.
	rough := d.World
	for i := range int32(400) {
		rough = rough.Apply(3, world.Edit{Shape: world.Cube(world.Pos{128 + i*i%61, i * i * i % 59, i % 53}, 1), Material: world.MaterialID(1 + i%3)})
	}
	pit := rough.Layers[1]
	spec := pit.Generator.Spec()
	spec.Mode = world.Replace
	pit.Generator = must(procgen.New(spec))
	dabbed := rough.Apply(3, world.Edit{Shape: world.Cube(world.Pos{190, 60, 60}, 1), Material: 3}).WithLayer(1, pit)
	s.Steps = append(s.Steps, scene.Step{Label: "Roughen", Document: d.WithWorld(rough)}, scene.Step{Label: "Dab", Document: d.WithWorld(dabbed)})
	s.View.Orthographic, s.View.Panorama, s.View.Upright, s.View.Roll, s.View.Shift = true, true, true, -12.5, [2]float64{0.25, -1}
	return withGameplay(withArray(withRoom(animated(s))))
}

// withRoom adds a step with a room, its sculpting, and a tunnel's point that is tied to it.
func withRoom(s State) State {
	d := s.Steps[len(s.Steps)-1].Document
	room, sculpting := scene.Room.New([3]float64{}), scene.Sculpting.New([3]float64{})
	room.ID, sculpting.ID, sculpting.Parent = scene.DerivedID("room"), scene.DerivedID("sculpting"), scene.DerivedID("room")
	sculpting.Prefab = new(world.Prefab)
	for _, op := range []world.Op{world.Add, world.Erase, world.Paint} {
		sculpting.Prefab.Voxels = sculpting.Prefab.Voxels.Apply(world.Edit{Op: op, Shape: world.Cube(world.Pos{3 * int32(op)}, 2), Material: 2})
	}
	tunnel := *slices.Collect(d.Objects.OfKind(scene.Tunnel))[0]
	tunnel.Points = slices.Clone(tunnel.Points)
	tunnel.Points[0].Tie = uint64(room.ID)
	s.Steps = append(s.Steps, scene.Step{Label: "Make a room", Document: unstamped(must(d.Put(room, sculpting)), tunnel)})
	return s
}

// withGameplay adds a step with a file of classes, a path, and an object of a class that is linked to that.
func withGameplay(s State) State {
	set := classes.Carried([]property.File{{Path: "game.toml", Contents: new("[bat.fields]\nroost = { to = \"path\" }\n")}})
	path, bat := scene.Path.New([3]float64{}), scene.NewEntity(set.Named("bat"), [3]float64{1, 2, 3})
	path.ID, bat.ID = scene.DerivedID("path"), scene.DerivedID("bat")
	bat.Values = bat.Values.With("roost", property.Link(path.ID))
	s.Steps = append(s.Steps, scene.Step{Label: "Add a bat", Document: unstamped(s.Steps[len(s.Steps)-1].WithClasses(set), path, bat)})
	return s
}

// withArray adds a step with an array, and with what a file said of a layer.
func withArray(s State) State {
	d := s.Steps[len(s.Steps)-1].Document
	array := scene.Array.New([3]float64{})
	placed := slices.Collect(d.Objects.OfKind(scene.Prefab))[0]
	array.ID, array.Prefab, array.Layer = scene.DerivedID("array"), placed.Prefab, placed.Layer
	must(0, array.Set("sag", "2.5"))
	layer := d.World.Layers[0]
	layer.Foreign = "_color=1 2 3"
	s.Steps = append(s.Steps, scene.Step{Label: "Add an array", Document: unstamped(d.WithWorld(d.World.WithLayer(0, layer)), array)})
	return s
}

// animated adds a step with all that a .vox brings, and one that edits the model at a later frame.
func animated(s State) State {
	d := s.Steps[len(s.Steps)-1].Document
	materials := slices.Clone(d.World.Materials)
	materials[1].Foreign, materials[1].Substance = "_g=0.5", world.OfHardMetal
	materials[1].Block, materials[1].Sway = "minecraft:oak_log[axis=y]", world.AsCloth
	materials[1].Interior = world.Interior{Kind: world.Cloud, Density: 0.3, Forward: -0.4}
	materials[1].Texture, materials[2].Texture = world.NewTexture(world.OwnImages), world.NewTexture(world.Planks)
	materials[1].Texture.Maps = world.Maps{world.NewImage("wall.png", "colours"), world.NewImage("height.png", "colours"), world.NewImage("normal.png", "normals")}
	materials[1].Texture.GreenDown, materials[1].Texture.Relief = true, 0.5
	foreign := property.Values{}.With("vox._color", property.Text("1 2 3")).With("vox.layer", property.Number(3))
	d = d.WithWorld(d.World.WithMaterials(materials)).WithSettings(func(s *scene.Settings) {
		s.Palette = scene.Palette{Order: []world.MaterialID{3, 1}, Notes: []string{"Stone", "", "Wood"}}
		s.Foreign, s.Animation = foreign, scene.Animation{Rate: 8, Length: 20}
		s.LookTracks = scene.Tracks{
			{Property: "sky.hour", Keys: []scene.ValueKey{{Value: property.Number(6), Ease: scene.Smooth}, {Frame: 9, Value: property.Number(18), Ease: scene.Hold}}},
			{Property: "sky.kind", Keys: []scene.ValueKey{{Value: property.Choice(1)}, {Frame: 3, Value: property.Choice(0)}}},
		}
	})
	o := *slices.Collect(d.Objects.OfKind(scene.Prefab))[0]
	model := world.Prefab{Name: "bird", ID: 1 << 63, Canvas: world.Cube(world.Pos{-4, -4, -4}, 8), From: 1, Voxels: growthPrefab.Voxels}
	model.Later = []*world.Prefab{{Name: "wings up", From: 4, Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 2), Material: 2})}}
	o.Prefab, o.Foreign = &model, foreign
	o.Keys = []scene.Key{{Frame: 0, Pose: o.Pose, Ease: scene.Smooth}, {Frame: 9, Pose: scene.PoseAt([3]float64{5, 6, 7}), Ease: scene.Hold}}
	lift := scene.Marker.New([3]float64{})
	lift.ID, lift.Values = scene.DerivedID("lift"), lift.Values.With("speed", property.Number(1))
	lift.Tracks = scene.Tracks{{Property: "speed", Keys: []scene.ValueKey{{Value: property.Number(1)}, {Frame: 8, Value: property.Number(3)}}}}
	d = unstamped(unstamped(d, o), lift)
	edited := model
	edited.Edited = true
	edited.Voxels = model.Voxels.With(world.Pos{}, world.Patch{})
	o.Prefab = &edited
	later := unstamped(d, o)
	later.Objects, later.Settings = later.Objects.AtFrame(5), later.ForFrame(5)
	s.Steps = append(s.Steps, scene.Step{Label: "Animate", Document: d}, scene.Step{Label: "Edit the model", Document: later})
	return s
}

// everythingUnsaved replaces the steps that were undone, so that its journal has records that are gone.
func everythingUnsaved(s State) State {
	o := scene.Light.New([3]float64{4, 5, 6})
	o.ID = scene.DerivedID("unsaved")
	return wholeUnsaved(s).withObjects("Light", o)
}

// sameButDefaults lets a later release have settings that the fixture lacks, and other defaults.
func sameButDefaults(t *testing.T, got, want State) {
	t.Helper()
	got.Steps = slices.Clone(got.Steps)
	for i, step := range got.Steps[:min(len(got.Steps), len(want.Steps))] {
		got.Steps[i].Document = step.WithSettings(func(s *scene.Settings) {
			l, dusk := want.Steps[i].Look, want.Steps[i].Looks["dusk"]
			l.Grade.LUT, l.Sky.Kind, l.Sky.Hour = s.Look.Grade.LUT, s.Look.Sky.Kind, s.Look.Sky.Hour
			fog := s.Looks["dusk"].Fog
			must(0, dusk.Fog.SetVolumes(fog.Volumes()))
			s.Look, s.Looks["dusk"] = l, dusk
		})
	}
	ok(t, difference(got, want))
}

func TestFormatVersion2(t *testing.T) {
	const path = "testdata/v2.karst"
	if report, err := Check(path); err != nil || len(report.Notes) > 0 || report.Kept == 0 {
		t.Fatalf("%v, %+v", err, report)
	}
	sameButDefaults(t, readWhole(t, path), everythingIn(must(filepath.Abs("testdata/files"))))
}

func TestFormatVersion2Journal(t *testing.T) {
	p, folder := place{recovery: t.TempDir()}, t.TempDir()
	fixture(t, p.recovery, "v2.recovery")
	r := p.only(t)
	if r.Project != "/worlds/v2.karst" || !r.Missing || r.Steps != 4 {
		t.Errorf("%+v", r)
	}
	r.Project = fixture(t, folder, "v2.karst")
	session, got, report := recovered(t, r)
	if sameButDefaults(t, got, everythingUnsaved(everythingIn(filepath.Join(folder, "files")))); session.Path() != r.Project || len(report.Notes) > 0 {
		t.Error(session.Path(), report.Notes)
	}
}

func TestFormatVersion2UntitledJournal(t *testing.T) {
	session, got, report := recovered(t, Recovery{Journal: fixture(t, t.TempDir(), "v2-untitled.recovery")})
	if wantNote(t, report, "lacks 3 chunks"); session.Source() != "/worlds/grotto.vox" || got.UnknownLinks["tree.vox"].key != "KEY" {
		t.Error(session.Source(), got.UnknownLinks)
	}
	ok(t, objectsDifference(got.Document().Objects, withPrefabs(scene.New(world.New()), "tree", "tree.vox").Objects))
}
