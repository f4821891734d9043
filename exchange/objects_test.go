package exchange

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/world"
)

// furnished is [block] with an object of each kind in it, named after the kind, and some more.
func furnished() Document {
	d, far := block(), [3]float64{500, 0, 0}
	var all []scene.Object
	add := func(k *scene.Kind, name string, at [3]float64) *scene.Object {
		o := k.New(at)
		if o.Name = name; k.PlacesModel() {
			o.Prefab = &world.Prefab{Voxels: d.State.World().Layers[0].Sculpt}
		}
		all = append(all, o)
		return &all[len(all)-1]
	}
	for _, k := range scene.Kinds {
		add(k, k.Name, [3]float64{5, 5, 5})
	}
	add(scene.Prefab, "hidden prefab", far).Hidden = true
	add(scene.Light, "hidden light", far).Hidden = true
	add(scene.Spawn, "far spawn", far)
	group := add(scene.Group, "far group", far).ID
	add(scene.Marker, "child", [3]float64{-499, 1, 1}).Parent = group
	d.State = projects.NewState(must(d.State.Document().Put(all...)))
	return d
}

func TestExportsListTheObjectsThatTheyLeaveOut(t *testing.T) {
	const hidden = `Hidden objects are left out: light "hidden light", prefab "hidden prefab".`
	for f, want := range map[*Format][]string{
		voxFormat: {`Karst reads them back: fog "fog", light "light", light "hidden light", marker "marker",`, `linked copies, without their path: "array".`, `sculpting "sculpting", tunnel "tunnel".`},
		glbFormat: {hidden, `become plain triangles: "Tunnels", "Rivers".`},
		objFormat: {hidden, "no lights and no spawn point", `.obj: camera "camera", fog "fog", group "group", group "far group", marker "marker", marker "child" and`},
	} {
		losses := strings.Join(must(f.Plan(t.Context(), furnished(), Options{})).Losses, "\n")
		for _, sentence := range want {
			if !strings.Contains(losses, sentence) {
				t.Errorf("%s does not say %s, but:\n%s", f.Name, sentence, losses)
			}
		}
	}
}

func TestAnExportedProjectKeepsOrListsEachObject(t *testing.T) {
	d := furnished()
	for name, c := range map[string]struct {
		Options
		lost []string
	}{
		"whole":  {},
		"layer":  {Options{Layers: []world.LayerID{1, must(d.current().Objects.Find("tunnel")).Layer}}, []string{"array", "prefab", "hidden prefab", "river", "sculpting"}},
		"region": {Options{Region: world.Cube(world.Pos{}, 64)}, []string{"array", "hidden prefab", "hidden light", "far spawn", "tunnel", "spring", "river"}},
	} {
		plan, path := must(projectFormat.Plan(t.Context(), d, c.Options)), filepath.Join(t.TempDir(), "copy.karst")
		must(plan.Write(t.Context(), path, Guard{}, nil))
		copied, losses := must(projectFormat.Read(t.Context(), path, ReadOptions{})).State.Document(), strings.Join(plan.Losses, "\n")
		for o := range d.current().Objects.All() {
			if lost := slices.Contains(c.lost, o.Name); (copied.Objects.Get(o.ID) == nil) != lost || strings.Contains(losses, o.Label()) != lost {
				t.Errorf("%s: the %s is %+v, and the losses are:\n%s", name, o.Label(), copied.Objects.Get(o.ID), losses)
			}
		}
	}
}
