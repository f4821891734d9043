package merge

import (
	"reflect"
	"testing"

	"karst/procgen"
	"karst/render/look"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/scene/scenetest"
	"karst/world"
)

// nudge gives a value of a plain type another. It reports whether it could.
func nudge(v reflect.Value) bool {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1)
	case v.CanFloat():
		v.SetFloat(v.Float() + 0.25)
	case v.Kind() == reflect.String:
		v.SetString(v.String() + "x")
	case v.Kind() == reflect.Array:
		return nudge(v.Index(0))
	case v.Kind() == reflect.Struct:
		for field, each := range v.Fields() {
			if field.IsExported() && nudge(each) {
				return true
			}
		}
		return false
	default:
		return false
	}
	return true
}

// everyField has theirs change each field of a thing in turn, while ours changes another, and wants both in the merge and in a diff.
// A field whose values are not plain needs an entry in special, and one that is not merged by itself needs a nil entry.
func everyField[T any](t *testing.T, old *scene.Document, read func(*scene.Document) T, write func(*scene.Document, T) *scene.Document, ourChange func(*T), special map[string]func(*T)) {
	t.Helper()
	changed := func(d *scene.Document, change func(*T)) *scene.Document {
		thing := read(d)
		change(&thing)
		return write(d, thing)
	}
	for field := range reflect.TypeFor[T]().Fields() {
		name := reflect.TypeFor[T]().Name() + "." + field.Name
		change, isSpecial := special[field.Name]
		if !isSpecial {
			change = func(thing *T) {
				if !nudge(reflect.ValueOf(thing).Elem().FieldByIndex(field.Index)) {
					t.Fatalf("%s is new: see that it merges, and say here how to change it", name)
				}
			}
		} else if change == nil {
			continue
		}
		other, own := changed(old, change), changed(old, ourChange)
		of := func(d *scene.Document) any { return reflect.ValueOf(read(d)).FieldByIndex(field.Index).Interface() }
		if reflect.DeepEqual(of(old), of(other)) {
			t.Fatalf("%s has not been changed", name)
		}
		if !reflect.DeepEqual(of(old), of(own)) {
			own = dig(old, box(0, 0, -1, 1, 1, 0))
		}
		d := must(Merge(ctx, old, own, other, nil))
		if !reflect.DeepEqual(of(d), of(other)) || len(d.Conflicts) > 0 {
			t.Errorf("%s is %v once merged, want %v; the conflicts are %q", name, of(d), of(other), titles(d))
		}
		if must(DiffVariants(ctx, old, other, nil)).Empty() && field.Name != "Order" {
			t.Errorf("a diff does not see %s", name)
		}
		if must(DiffVariants(ctx, other, d, nil)).Empty() {
			t.Errorf("with %s, our own change is lost", name)
		}
	}
}

func TestEveryFieldOfAMaterialIsMerged(t *testing.T) {
	everyField(t, ground(), func(d *scene.Document) world.Material { return d.World.Materials[rock] },
		func(d *scene.Document, m world.Material) *scene.Document {
			return d.WithWorld(d.World.WithMaterials(d.World.Materials.With(rock, m)))
		},
		func(m *world.Material) { m.Flux = 9 },
		map[string]func(*world.Material){
			"Texture": func(m *world.Material) { m.Texture = world.NewTexture(world.Cobbles) },
		})
}

func TestEveryFieldOfALayerIsMerged(t *testing.T) {
	everyField(t, newLayer(ground(), "Top"), func(d *scene.Document) world.Layer { return d.World.Layers[1] },
		func(d *scene.Document, l world.Layer) *scene.Document { return d.WithWorld(d.World.WithLayer(1, l)) },
		func(l *world.Layer) { l.Foreign = "ours" },
		map[string]func(*world.Layer){
			"ID": nil, "Holds": nil, // they say which layer it is
			"Generator": nil, // it has a test of its own
			"Basis":     nil, // the water is worked out again
			"Sculpt":    func(l *world.Layer) { l.Sculpt = scenetest.Block(box(0, 0, 0, 2, 2, 2), moss) },
		})
}

func TestEveryFieldOfAGeneratorIsMerged(t *testing.T) {
	w := must(procgen.NewTemplate("terrain", 1, procgen.Choices{})).World
	w.Home = box(0, 0, 0, 8, 8, 8)
	params := w.Layers[0].Generator.(procgen.Generator).Info().Params
	everyField(t, scene.New(w), func(d *scene.Document) world.GeneratorSpec { return d.World.Layers[0].Generator.Spec() },
		func(d *scene.Document, spec world.GeneratorSpec) *scene.Document {
			return withLayer(d, w.Layers[0].Name, func(l *world.Layer) { l.Generator = specOnly{&spec} })
		},
		func(s *world.GeneratorSpec) { s.Soft = 5 },
		map[string]func(*world.GeneratorSpec){
			"Name": nil, "Version": nil, // another generator is taken whole
			"Params":    func(s *world.GeneratorSpec) { s.Params = map[string]float64{params[0].Key: params[0].Max} },
			"Materials": func(s *world.GeneratorSpec) { s.Materials["new"] = 1 },
			"Files":     func(s *world.GeneratorSpec) { s.Files = map[string]world.File{"notes": {Data: "text"}} },
			"Pins":      func(s *world.GeneratorSpec) { s.Pins = []world.GeneratorPin{{Kind: world.PinExit}} },
		})
}

// specOnly is a generator that takes any spec, and makes nothing.
type specOnly struct{ spec *world.GeneratorSpec }

func (g specOnly) Spec() world.GeneratorSpec         { return g.spec.Clone() }
func (specOnly) Generate(world.ChunkKey) world.Patch { return world.Patch{} }
func (specOnly) Untouched(world.ChunkKey) bool       { return true }
func (specOnly) Info() procgen.Info                  { return procgen.Info{} }

func (specOnly) With(spec world.GeneratorSpec) (procgen.Generator, error) {
	return specOnly{&spec}, nil
}

func TestEveryFieldOfAnObjectIsMerged(t *testing.T) {
	array := named(scene.Array, "row")
	array.Prefab = crate(clay)
	group := named(scene.Group, "group")
	old := put(ground(), group, array)
	everyField(t, old, func(d *scene.Document) scene.Object { return *d.Objects.Get(array.ID) },
		func(d *scene.Document, o scene.Object) *scene.Document { return put(d, o) },
		func(o *scene.Object) { o.Locked = true },
		map[string]func(*scene.Object){
			"ID":         nil, // it says which object it is
			"ModelFrame": nil, // it follows from the frame
			"Layer":      nil, // the result has ids of its own: see TestObjectsFollowALayerThatIsMergedDown
			"Kind": func(o *scene.Object) {
				o.Kind, o.Values, o.Points = scene.Prefab, scene.Prefab.Properties.Defaults(), nil
			},
			"Parent":  func(o *scene.Object) { o.Parent = group.ID },
			"Values":  func(o *scene.Object) { must(0, o.Set("rows", "2")) },
			"Prefab":  func(o *scene.Object) { o.Prefab = crate(moss) },
			"Points":  func(o *scene.Object) { o.Points = append(o.Points[:1:1], world.TunnelPoint{At: [3]float64{9, 9, 0}}) },
			"Keys":    func(o *scene.Object) { o.KeyPose(3, o.Pose) },
			"Tracks":  func(o *scene.Object) { o.Tracks = o.Tracks.With(scene.Track{Property: "rows"}.Keyed(2, o.Get("rows"))) },
			"Foreign": func(o *scene.Object) { o.Foreign = o.Foreign.With("vox.x", property.Text("y")) },
		})
}

func TestEveryFieldOfTheSettingsIsMerged(t *testing.T) {
	everyField(t, ground(), func(d *scene.Document) scene.Settings { return *d.Settings },
		func(d *scene.Document, s scene.Settings) *scene.Document {
			return &scene.Document{World: d.World, Objects: d.Objects, Settings: &s}
		},
		func(s *scene.Settings) { s.Animation.Length = 77 },
		map[string]func(*scene.Settings){
			"Handover": nil, // it says what the document is, and ours stays what it is
			"Look":     func(s *scene.Settings) { must(0, s.Look.Set("sky.hour", "3")) },
			"Looks":    func(s *scene.Settings) { s.Looks = map[string]look.Look{"dusk": s.Look} },
			"Budget":   func(s *scene.Settings) { s.Budget = must(s.Budget.With("memory.undo", 5)) },
			"Playtest": func(s *scene.Settings) {
				s.Playtest = scene.Playtest{Body: s.Body(), Extent: 9}
				s.Playtest.Body.Jump++
			},
			"Palette": func(s *scene.Settings) {
				s.Palette = scene.Palette{Order: []world.MaterialID{moss, rock, clay, spare}, Notes: []string{"", "second"}}
			},
			"LookTracks": func(s *scene.Settings) {
				s.LookTracks = s.LookTracks.With(scene.Track{Property: "sky.hour"}.Keyed(4, s.Look.Get("sky.hour")))
			},
			"Classes":   func(s *scene.Settings) { s.Classes = classesOf("[door]\n") },
			"Foreign":   func(s *scene.Settings) { s.Foreign = s.Foreign.With("vox.x", property.Text("y")) },
			"Conflicts": nil, // see TestConflictsGoThroughLaterMerges
			"Variants":  nil, // they have tests of their own
		})
}

func classesOf(text string) *classes.Set {
	return classes.Carried([]property.File{{Path: "/game/classes.toml", Contents: &text}})
}
