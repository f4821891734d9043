package merge

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"karst/procgen"
	"karst/scene"
	"karst/scene/property"
	"karst/scene/scenetest"
	"karst/tools/materials"
	"karst/tools/objects"
	"karst/world"
	"karst/world/layers"
)

var (
	left, right = box(-8, 0, -4, -2, 6, 2), box(2, 0, -4, 8, 6, 2)
	gold        = world.Plain("gold", 250, 200, 0)
)

func TestNewLayersAndMaterialsDoNotCollide(t *testing.T) {
	old := ground()
	own := fillNew(fillNew(newLayer(old, "Mine"), left, world.Plain("red", 255, 0, 0)), box(0, 8, 0, 1, 9, 1), gold)
	other := fillNew(fillNew(newLayer(old, "Yours"), box(0, 9, 0, 1, 10, 1), gold), right, world.Plain("blue", 0, 0, 255))
	d := clean(t, old, own, other)
	want, _ := denseOf(old).merged(denseOf(own), denseOf(other))
	sameVoxelsAs(t, "merged", d, want)
	if len(d.World.Materials) != len(old.World.Materials)+3 || idOf(d, "Mine") == idOf(d, "Yours") || idOf(d, "Mine") != idOf(own, "Mine") {
		t.Errorf("there are %d materials and the layers %+v", len(d.World.Materials), layerNames(d))
	}
}

func TestOneVoxelConflictsAcrossTwoNewLayers(t *testing.T) {
	old := ground()
	own, other := dig(newLayer(old, "Mine"), left), fill(newLayer(old, "Yours"), left.Moved(world.Pos{5, 5, -5}), moss)
	mine, yours := disputed(t, old, own, other, "1 voxel")
	if at := (world.Pos{-3, 5, -4}); denseOf(mine)[at] != "" || denseOf(yours)[at] != "moss" {
		t.Errorf("it is %q and %q", denseOf(mine)[at], denseOf(yours)[at])
	}
}

func TestDiggingAirDoesNotUndoWhatTheOtherBuilds(t *testing.T) {
	old, air := ground(), box(0, 0, 2, 4, 4, 6)
	own := fill(old, air, clay)
	sameVoxelsAs(t, "merged", clean(t, old, own, dig(newLayer(old, "Top"), air)), denseOf(own))
}

func TestAConflictOutlastsFurtherEdits(t *testing.T) {
	old := ground()
	d := must(Merge(ctx, old, dig(old, left), fillNew(old, left, gold), nil))
	d = fill(newLayer(withoutLayer(d, "Sculpt"), "Later"), right, moss)
	d, _, _ = materials.RemoveUnused(ctx, d, materials.Usage{}, nil)
	yours := must(Resolve(ctx, d, Theirs, d.Conflicts[0].ID))
	want := denseOf(d)
	for p := range left.Intersect(box(-99, -99, -99, 99, 99, 0)).Positions {
		want[p] = "gold"
	}
	sameVoxelsAs(t, "theirs", yours, want)
	if _, err := Resolve(ctx, yours, Mine, d.Conflicts[0].ID); err == nil {
		t.Error("it was resolved twice")
	}
}

func TestConflictsGoThroughLaterMerges(t *testing.T) {
	old := ground()
	open := must(Merge(ctx, old, dig(old, left), fill(old, left, moss), nil))
	if d := must(Merge(ctx, old, dig(old, right), open, nil)); len(d.Conflicts) != 1 || denseOf(must(Resolve(ctx, d, Theirs)))[left.Min] != "moss" {
		t.Errorf("theirs brought the conflicts %q", titles(d))
	}
	if d := clean(t, open, dig(open, right), must(Resolve(ctx, open, Theirs))); denseOf(d)[left.Min] != "moss" {
		t.Error("their resolving is lost")
	}
}

func TestLayersThatAreHiddenDeletedOrMoved(t *testing.T) {
	old := fill(newLayer(ground(), "Walls"), left, clay)
	hide := func(d *scene.Document) *scene.Document {
		return withLayer(d, "Walls", func(l *world.Layer) { l.Hidden = !l.Hidden })
	}
	built := fill(old, right, moss)
	equalTo(t, clean(t, old, hide(old), built), hide(built))
	equalTo(t, clean(t, old, hide(old), withoutLayer(old, "Walls")), withoutLayer(old, "Walls"))

	mine, yours := disputed(t, old, hide(fill(old, right, clay)), built, "216 voxels")
	sameVoxelsAs(t, "mine", hide(mine), denseOf(fill(old, right, clay)))
	sameVoxelsAs(t, "theirs", hide(yours), denseOf(built))

	gone := withoutLayer(old, "Walls")
	mine, yours = disputed(t, old, gone, built, `layer "Walls"`)
	equalTo(t, mine, gone)
	equalTo(t, yours, built)
	mine, yours = disputed(t, old, built, gone, `layer "Walls"`)
	equalTo(t, mine, built)
	equalTo(t, yours, gone)

	// Its id goes to another layer, which is no heir of it.
	_, yours = disputed(t, old, fill(newLayer(gone, "Roof"), box(0, 0, 9, 2, 2, 10), clay), built, `layer "Walls"`)
	if !slices.Equal(layerNames(yours), []string{"Rock", "Sculpt", "Walls", "Roof"}) {
		t.Errorf("the layers are %q", layerNames(yours))
	}

	old = newLayer(newLayer(old, "A"), "B")
	moved := func(index int) *scene.Document {
		return old.WithWorld(must(layers.Move(old.World, idOf(old, "B"), index)))
	}
	equalTo(t, clean(t, old, moved(1), withLayer(old, "A", func(l *world.Layer) { l.Name = "Z" })), withLayer(moved(1), "A", func(l *world.Layer) { l.Name = "Z" }))
	mine, yours = disputed(t, old, moved(1), moved(0), "the order of the layers")
	equalTo(t, mine, moved(1))
	equalTo(t, yours, moved(0))

	solo := func(name string) *scene.Document { return old.WithWorld(must(layers.Solo(old.World, idOf(old, name)))) }
	equalTo(t, clean(t, old, solo("A"), solo("Rock")), old)
}

func TestAGeneratorMergesByItsSettingsUnderTheStrokes(t *testing.T) {
	w := must(procgen.NewTemplate("terrain", 1, procgen.Choices{})).World
	w.Home = box(-32, -32, -64, 32, 32, 128)
	old, name := scene.New(w), w.Layers[0].Name
	tuned := func(d *scene.Document, change func(*world.GeneratorSpec)) *scene.Document {
		return withLayer(d, name, func(l *world.Layer) {
			spec := l.Generator.Spec()
			change(&spec)
			l.Generator = must(procgen.New(spec))
		})
	}
	seeded := func(d *scene.Document, seed int64) *scene.Document {
		return tuned(d, func(s *world.GeneratorSpec) { s.Seed = seed })
	}
	shaft := box(0, 0, -64, 8, 8, 128)
	other := dig(tuned(old, func(s *world.GeneratorSpec) { s.Pose.Move[2] = 9 }), shaft)
	d := must(Merge(ctx, old, seeded(old, 2), other, nil))
	equalTo(t, d, seeded(other, 2))

	d = must(Merge(ctx, old, seeded(old, 2), seeded(other, 3), nil))
	if len(d.Conflicts) != 1 || !strings.HasSuffix(d.Conflicts[0].Title, "generator.seed") || d.Conflicts[0].Theirs.Text != "3" {
		t.Fatalf("the conflicts are %q", titles(d))
	}
	equalTo(t, must(Resolve(ctx, d, Theirs)), seeded(other, 3))

	count := func(d *scene.Document) int64 { return must(world.NewView(d.World).Summarise(ctx, w.Home)).Voxels }
	found := must(Diff(ctx, old, seeded(old, 2), nil))
	inHome := int64(0)
	for _, class := range found.In(w.Home) {
		inHome += map[Class]int64{Added: 1, Removed: -1}[class]
	}
	if inHome == 0 || inHome != count(seeded(old, 2))-count(old) || found.Within != w.Home {
		t.Errorf("another seed gives %v within %v", found.Counts, found.Within)
	}

	rocky := withLayer(old, name, func(l *world.Layer) {
		l.Generator = must(procgen.NewTemplate("rock", 1, procgen.Choices{})).World.Layers[0].Generator
	})
	equalTo(t, must(Merge(ctx, old, dig(old, shaft), rocky, nil)), dig(rocky, shaft))
	equalTo(t, must(Resolve(ctx, must(Merge(ctx, old, seeded(old, 2), rocky, nil)), Theirs)), rocky)

	// A generator that one side bakes has no seed left for the other to change.
	held := tuned(old, func(s *world.GeneratorSpec) { s.Within = w.Home })
	baked, _, err := layers.Bake(ctx, held.World, idOf(held, name), w.Home, nil)
	own := held.WithWorld(must(baked, err))
	equalTo(t, must(Merge(ctx, held, own, dig(held, shaft), nil)), dig(own, shaft))
	equalTo(t, must(Merge(ctx, held, dig(held, shaft), own, nil)), dig(own, shaft))
	d = must(Merge(ctx, held, own, seeded(held, 5), nil))
	equalTo(t, must(Resolve(ctx, d, Mine)), own)
	equalTo(t, must(Resolve(ctx, d, Theirs)), seeded(held, 5))
}

func TestObjectsMergeByProperty(t *testing.T) {
	old := put(ground(), named(scene.Light, "torch"), named(scene.Marker, "chest"))
	own, other := set(set(old, "torch", "power", "7"), "chest", "gold", "5"), move(set(old, "chest", "trap", "true"), "torch", 1, 2, 3)
	equalTo(t, clean(t, old, own, other), move(set(own, "chest", "trap", "true"), "torch", 1, 2, 3))

	mine, yours := disputed(t, old, own, set(other, "torch", "power", "9"), `light "torch": power`)
	if get(mine, "torch").Get("power").Number() != 7 || get(yours, "torch").Get("power").Number() != 9 || get(yours, "torch").Pose.At[2] != 3 {
		t.Errorf("it is %+v and %+v", get(mine, "torch"), get(yours, "torch"))
	}

	keyed := func(d *scene.Document, frame int, power float64) *scene.Document {
		return edit(d, "torch", func(o *scene.Object) {
			o.Tracks = o.Tracks.With(o.Tracks.Of("power").Keyed(frame, property.Number(power)))
		})
	}
	equalTo(t, clean(t, old, keyed(old, 0, 1), keyed(old, 9, 2)), keyed(keyed(old, 0, 1), 9, 2))
	_, yours = disputed(t, old, keyed(old, 0, 1), set(old, "torch", "power", "9"), `light "torch": power`)
	equalTo(t, yours, set(old, "torch", "power", "9"))
}

func TestDeletingAgainstEditingLosesNeither(t *testing.T) {
	old := place(put(ground(), named(scene.Group, "camp", 4, 4, 0), named(scene.Light, "torch"), named(scene.Marker, "flag")), "crate", crate(clay))
	old = reparent(reparent(old, "torch", "camp"), "crate", "camp")
	gone := remove(old, "camp")
	for what, edited := range map[string]*scene.Document{
		"a property":  set(old, "torch", "power", "9"),
		"a new child": reparent(put(old, named(scene.Marker, "new")), "new", "camp"),
		"a moved one": reparent(old, "flag", "camp"),
		"its model":   carveModel(old, "crate", world.Edit{Op: world.Erase, Shape: box(0, 0, 0, 1, 1, 1)}),
	} {
		t.Run(what, func(t *testing.T) {
			mine, yours := disputed(t, old, gone, edited, `group "camp"`)
			equalTo(t, mine, gone)
			equalTo(t, yours, edited)
			mine, yours = disputed(t, old, edited, gone, `group "camp"`)
			equalTo(t, mine, edited)
			equalTo(t, yours, gone)
		})
	}
	equalTo(t, clean(t, old, gone, edit(old, "torch", func(o *scene.Object) { o.Hidden = true })), gone)
}

func TestParents(t *testing.T) {
	old := put(ground(), named(scene.Group, "a", 10, 0, 0), named(scene.Group, "b", 0, 20, 0), named(scene.Marker, "m"))
	own, other := reparent(old, "a", "b"), reparent(old, "b", "a")
	mine, yours := disputed(t, old, own, other, `group "b": parent`)
	equalTo(t, mine, own)
	equalTo(t, yours, other)

	_, yours = disputed(t, old, reparent(old, "m", "a"), reparent(old, "m", "b"), `marker "m": parent`)
	equalTo(t, yours, reparent(old, "m", "b"))

	// One side groups what the other moves.
	equalTo(t, clean(t, old, reparent(old, "m", "a"), move(old, "m", 1, 2, 3)), reparent(move(old, "m", 1, 2, 3), "m", "a"))
	equalTo(t, clean(t, old, move(old, "m", 1, 2, 3), reparent(old, "m", "a")), reparent(move(old, "m", 1, 2, 3), "m", "a"))
}

func TestTwoChangesThatAreTooMuchTogetherConflict(t *testing.T) {
	array := named(scene.Array, "row")
	array.Prefab = &world.Prefab{Voxels: scenetest.Block(box(0, 0, 0, 1, 1, 1), clay)}
	array.Hidden = true
	old := set(put(ground(), array), "row", "spread", "count")
	own, other := set(old, "row", "count", "2000"), set(old, "row", "rows", "8")
	mine, yours := disputed(t, old, own, other, `array "row"`)
	equalTo(t, mine, own)
	equalTo(t, yours, other)
}

func TestModelsMergeVoxelByVoxelAndStayLinked(t *testing.T) {
	model := crate(clay)
	old := place(place(ground(), "one", model, -8, 0, 0), "two", model, 4, 0, 0)
	chip, dab := world.Edit{Op: world.Erase, Shape: box(0, 0, 2, 2, 2, 4)}, world.Edit{Op: world.Paint, Shape: box(2, 2, 0, 4, 4, 4), Material: moss}
	own, other := move(carveModel(old, "one", chip), "two", 4, 8, 0), carveModel(place(old, "three", model, -8, 8, 0), "one", dab)
	d := clean(t, old, own, other)
	equalTo(t, d, move(carveModel(other, "one", chip), "two", 4, 8, 0))
	if len(objects.Copies(d.Objects, get(d, "one").Prefab)) != 3 || !d.Derives(d.World.Layers[2]) {
		t.Error("the copies are no longer linked, or their layer holds voxels")
	}

	dab.Shape = box(1, 1, 0, 4, 4, 4)
	mine, yours := disputed(t, old, carveModel(old, "one", chip), carveModel(old, "one", dab), `model "crate"`)
	equalTo(t, mine, carveModel(carveModel(old, "one", dab), "one", chip))
	equalTo(t, yours, carveModel(carveModel(carveModel(old, "one", chip), "one", world.Edit{Shape: box(1, 1, 2, 2, 2, 4), Material: clay}), "one", dab))
}

func TestPrefabsOnOneSpotConflictAndBothStay(t *testing.T) {
	old := ground()
	own, other := place(old, "mine", crate(clay)), place(old, "yours", crate(moss), 2, 0, 0)
	mine, yours := disputed(t, old, own, other, "32 voxels")
	a, _ := denseOf(old).merged(denseOf(own), denseOf(other))
	b, _ := denseOf(old).merged(denseOf(other), denseOf(own))
	sameVoxelsAs(t, "mine", mine, a)
	sameVoxelsAs(t, "theirs", yours, b)
	if mine.Objects.Len() != 2 || get(mine, "mine").Layer != get(mine, "yours").Layer {
		t.Errorf("the layers are %q", layerNames(mine))
	}
}

func TestABakedLayer(t *testing.T) {
	old := place(ground(), "crate", crate(clay))
	w, _, err := layers.Bake(ctx, old.World, get(old, "crate").Layer, world.Box{}, nil)
	baked := old.WithWorld(must(w, err))
	other := place(old, "more", crate(moss), 8, 8, 0)
	d := clean(t, old, baked, other)
	if sameVoxelsAs(t, "merged", d, denseOf(other)); get(d, "crate") != nil || get(d, "more") == nil {
		t.Error("the wrong one is an object")
	}
	sameVoxelsAs(t, "deleted", clean(t, old, baked, remove(old, "crate")), denseOf(ground()))
	mine, _ := disputed(t, old, baked, move(old, "crate", 9, 0, 0), `prefab "crate"`)
	equalTo(t, mine, baked)
}

func TestObjectsFollowALayerThatIsMergedDown(t *testing.T) {
	old := place(ground(), "low", crate(clay))
	old = place(withLayer(old, "Prefabs", func(l *world.Layer) { l.Locked = true }), "high", crate(moss), 8, 0, 0)
	old = withLayer(old, "Prefabs", func(l *world.Layer) { l.Locked = false })
	joined, _, err := objects.MergeLayerDown(old, get(old, "high").Layer)
	equalTo(t, clean(t, old, move(old, "high", 8, 8, 0), must(joined, err)), move(joined, "high", 8, 8, 0))
}

func tunnel(name string, points ...world.TunnelPoint) scene.Object {
	o := scene.NewTunnel(world.Tunnel{Points: points})
	o.Name = name
	return o
}

func TestTunnelsAreCarvedAgain(t *testing.T) {
	point := scenetest.Point
	old := fill(ground(), box(-2, -2, -8, 2, 2, -2), clay)
	a, b := tunnel("a", point(-12, 0, -6, 3), point(0, 0, -6, 3), point(12, 0, -6, 3)), tunnel("b", point(0, -12, -6, 3), point(0, 12, -6, 3))
	sameVoxelsAs(t, "two that cross", clean(t, old, put(old, a), put(old, b)), denseOf(put(put(old, a), b)))

	old = put(old, a)
	shift := func(d *scene.Document, i int, y float64) *scene.Document {
		return edit(d, "a", func(o *scene.Object) {
			o.Points = slices.Clone(o.Points)
			o.Points[i].At[1] = y
		})
	}
	equalTo(t, clean(t, old, shift(old, 0, 5), shift(old, 1, -5)), shift(shift(old, 0, 5), 1, -5))
	_, yours := disputed(t, old, shift(shift(old, 2, 4), 0, 5), shift(old, 0, -5), `tunnel "a": points`)
	equalTo(t, yours, shift(shift(old, 2, 4), 0, -5))
}

func TestRunningWaterIsWorkedOutAgain(t *testing.T) {
	wet := func(d *scene.Document) *scene.Document { return must(d.WithWater(ctx, nil, nil)) }
	spring := func(d *scene.Document, name string, x float64) *scene.Document {
		return wet(set(put(d, named(scene.Spring, name, x, 3, 0)), name, "reach", "12"))
	}
	old := spring(dig(ground(), box(-6, -6, -3, 6, 6, 0)), "spring", 0)
	dam, drain := box(-6, -2, -3, 0, 0, 0), box(6, 0, -3, 9, 2, 0)
	own, other := wet(fill(old, dam, clay)), spring(dig(old, drain), "more", 4)
	d := clean(t, old, own, other)
	if hashOf(d) != hashOf(wet(fill(other, dam, clay))) || hashOf(d) == hashOf(withoutWater(d)) || wet(d) != d {
		t.Errorf("the water is not that of the merged ground; the layers are %q", layerNames(d))
	}

	// A region has the water as it ran, and gives back only what was done to the ground.
	part := handOver(old, crowded)
	back, _, err := Import(ctx, own, Arrival{Document: dig(part, drain), Related: true}, nil)
	if hashOf(must(back, err)) != hashOf(wet(dig(own, drain))) || len(back.Conflicts) > 0 || !slices.Contains(layerNames(part), standingWater) {
		t.Errorf("taken back, it has the layers %q and the conflicts %q", layerNames(back), titles(back))
	}
}

func TestSculptingInARoomMergesWhereverTheRoomGoes(t *testing.T) {
	room, inside := scene.NewRoom(world.Pos{}, left), named(scene.Sculpting, "walls")
	room.Name, inside.Parent = "room", room.ID
	sculpted := func(d *scene.Document, shape world.Box) *scene.Document {
		return edit(d, "walls", func(o *scene.Object) {
			*o = scene.WithSculpt(*o, scene.SculptOf(o).Apply(world.Edit{Op: world.Erase, Shape: shape}))
		})
	}
	old := sculpted(put(ground(), room, inside), box(-8, 0, -2, -6, 2, 0))
	a, b := box(-5, 0, -2, -3, 2, 0), box(-8, 3, -2, -6, 5, 0)
	equalTo(t, clean(t, old, move(sculpted(old, a), "room", 9, 0, 0), sculpted(old, b)), move(sculpted(sculpted(old, a), b), "room", 9, 0, 0))
}

func TestMaterialsAndThePalette(t *testing.T) {
	old := fill(ground(), left, spare)
	recolour := func(d *scene.Document, red uint8) *scene.Document {
		m := d.World.Materials[rock]
		m.Colour[0] = red
		return d.WithWorld(d.World.WithMaterials(d.World.Materials.With(rock, m)))
	}
	_, yours := disputed(t, old, recolour(old, 1), recolour(old, 2), `material "rock": colour`)
	equalTo(t, yours, recolour(old, 2))

	tidied, _, _ := materials.RemoveUnused(ctx, old, materials.Usage{}, nil)
	for _, d := range []*scene.Document{clean(t, old, tidied, fill(old, right, moss)), clean(t, old, fill(old, right, moss), tidied)} {
		if sameVoxelsAs(t, "merged", d, denseOf(fill(old, right, moss))); len(d.World.Materials) != 4 {
			t.Errorf("the materials are %v, want all but clay", d.World.Materials)
		}
	}

	reordered := func(d *scene.Document, moved, onto world.MaterialID) *scene.Document {
		return d.WithSettings(func(s *scene.Settings) { s.Palette = materials.Reorder(s.Palette, d.World.Materials, moved, onto) })
	}
	d := clean(t, old, fillNew(old, right, gold), reordered(fillNew(old, box(0, 9, 0, 1, 10, 1), world.Plain("jade", 0, 9, 0)), 5, rock))
	if got := d.Palette.Swatches(d.World.Materials); !slices.Equal(got, []world.MaterialID{6, 1, 2, 3, 4, 5}) {
		t.Errorf("the swatches are %v", got)
	}
	_, yours = disputed(t, old, reordered(old, spare, clay), reordered(old, spare, rock), "the order of the palette")
	equalTo(t, yours, reordered(old, spare, rock))
}

func TestLooksAndClasses(t *testing.T) {
	looking := func(d *scene.Document, key, text string) *scene.Document {
		return d.WithSettings(func(s *scene.Settings) { must(0, s.Look.Set(key, text)) })
	}
	old := ground().WithClasses(classesOf("[door]\nkind = \"marker\"\n"))
	own, other := looking(old, "sky.hour", "3"), looking(old, "grade.contrast", "1.5")
	equalTo(t, clean(t, old, own, other), looking(own, "grade.contrast", "1.5"))
	_, yours := disputed(t, old, own, looking(other, "sky.hour", "4"), "look.sky.hour")
	equalTo(t, yours, looking(other, "sky.hour", "4"))

	with := func(class string) *scene.Document {
		return old.WithClasses(classesOf(*old.Classes.Files()[0].Contents + "[" + class + "]\nkind = \"marker\"\n"))
	}
	if d := clean(t, old, with("lever"), with("trap")); d.Classes.Named("lever") == nil || d.Classes.Named("trap") == nil {
		t.Errorf("the classes are %q: %v", *d.Classes.Files()[0].Contents, d.Classes.Fault())
	}
}

func TestVariantsOfBothSidesAreKeptAndMerged(t *testing.T) {
	old := ground()
	old = must(old.NewVariant("Wide", old))
	wide := old.VariantID()
	own := dig(must(old.NewVariant("Mine", old)).SwitchVariant(wide), left)
	other := dig(must(dig(old, right).NewVariant("Yours", old)).SwitchVariant(0), left)
	d := must(Merge(ctx, old, own, other, nil))
	if len(d.Variants) != 4 || d.VariantID() != wide || len(Outstanding(d)) > 0 {
		t.Fatalf("the variants are %v", d.Variants)
	}
	sameVoxelsAs(t, "Wide", d, denseOf(dig(dig(old, left), right)))
	sameVoxelsAs(t, "Main", d.SwitchVariant(0), denseOf(dig(old, left)))

	gone := must(old.DeleteVariant(wide))
	equalTo(t, must(Merge(ctx, old, old, gone, nil)), gone)
	d = must(Merge(ctx, old, gone, dig(old, left), nil))
	equalTo(t, must(Resolve(ctx, d, Mine)), gone)
	equalTo(t, must(Resolve(ctx, d, Theirs)).SwitchVariant(wide), dig(old, left))

	d = must(Merge(ctx, old, dig(old, left).SwitchVariant(0), fill(old, left, moss), nil))
	if len(d.Conflicts) != 0 || len(Outstanding(d)) != 1 || denseOf(must(Resolve(ctx, d, Theirs)).SwitchVariant(wide))[left.Min] != "moss" {
		t.Errorf("the conflicts are %q", titles(d))
	}
}

func TestWithNoBaseWhatBothHaveIsOne(t *testing.T) {
	old := put(ground(), named(scene.Light, "torch"))
	equalTo(t, must(Merge(ctx, nil, dig(old, left), fill(old, box(0, 0, 5, 2, 2, 7), moss), nil)), fill(dig(old, left), box(0, 0, 5, 2, 2, 7), moss))
}

func TestBringingObjects(t *testing.T) {
	old := reparent(place(put(ground(), named(scene.Group, "camp", 4, 4, 0), named(scene.Light, "torch")), "crate", crate(clay)), "crate", "camp")
	from := set(reparent(place(move(old, "camp", 8, 4, 0), "more", crate(moss), -8, 0, 0), "more", "camp"), "torch", "power", "9")
	d := must(BringObjects(ctx, old, from, []scene.ID{get(old, "camp").ID}))
	equalTo(t, set(d, "torch", "power", "9"), from)
	equalTo(t, must(BringObjects(ctx, d, old, []scene.ID{get(old, "camp").ID})), old)

	d = must(BringRegion(ctx, old, from, box(-9, -1, -1, -1, 9, 9), nil))
	if p := d.Objects.Place(get(d, "more")); p.InWorld.At != [3]float64{-8, 0, 0} || get(d, "camp").Pose.At[0] != 4 {
		t.Errorf("it is at %v", p.InWorld.At)
	}
}

func TestARegionHasOnlyItsOwnObjectsAndTheyComeBack(t *testing.T) {
	old := put(ground(), named(scene.Light, "near", 1, 1, 1), named(scene.Light, "far", 15, 15, 1), named(scene.Camera, "eye", 0, -14, 3), named(scene.Marker, "gone", 2, 2, 0))
	old = place(place(old, "inside", crate(clay)), "across", crate(moss), 9, 0, 0)
	part := handOver(old, crowded)
	if part.Objects.Len() != 3 || get(part, "near") == nil || get(part, "inside") == nil {
		t.Fatalf("it has %d objects", part.Objects.Len())
	}
	work := func(d *scene.Document) *scene.Document {
		return put(remove(set(move(d, "inside", -6, -6, 0), "near", "power", "3"), "gone"), tunnel("t", scenetest.Point(0, 0, -5, 3)))
	}
	own, back := move(move(old, "far", 14, 15, 1), "near", 2, 2, 2), work(part)
	d, _, err := Import(ctx, own, Arrival{Document: back, Related: true}, nil)
	sameVoxelsAs(t, "taken back", must(d, err), denseOf(work(own)))
	if o := get(d, "near"); o.Get("power").Number() != 3 || o.Pose.At[0] != 2 || d.Objects.Len() != old.Objects.Len() || len(d.Conflicts) > 0 || d.World.Home != old.World.Home {
		t.Errorf("there are %d objects, and the conflicts %q", d.Objects.Len(), titles(d))
	}
	if slices.ContainsFunc(d.World.Layers[2:], world.Layer.Plain) {
		t.Errorf("objects have left voxels: the layers are %q", layerNames(d))
	}
	if again, _, _ := Import(ctx, d, Arrival{Document: back, Related: true}, nil); again != d {
		t.Errorf("taking it back twice changes %+v", must(Diff(ctx, d, again, nil)).Changes)
	}
	if _, err := Merge(ctx, old, own, back, nil); !errors.Is(err, ErrHandover) {
		t.Errorf("merging it gives %v", err)
	}
}

func TestAnotherProjectComesWithItsHolesAndObjects(t *testing.T) {
	into := put(ground(), named(scene.Camera, "start"))
	other := place(put(fillNew(dig(ground(), left), right, gold), named(scene.Camera, "start"), named(scene.Light, "torch")), "crate", crate(clay), 0, 9, 0)
	d, _, err := Import(ctx, into, Arrival{Document: other, Name: "other"}, nil)
	if sameVoxelsAs(t, "imported", must(d, err), denseOf(other)); d.Objects.Len() != 3 || len(d.World.Materials) != 6 || len(d.World.Layers) != 4 {
		t.Errorf("there are %d objects, %d materials and the layers %q", d.Objects.Len(), len(d.World.Materials), layerNames(d))
	}

	// A region that goes elsewhere replaces all that is there.
	at, region := world.Pos{1, -9, -5}, left.Grow(1)
	d, _, err = Import(ctx, into, Arrival{Document: handOver(put(other, named(scene.Marker, "m", -4, 2, 0)), region), At: at, Related: true}, nil)
	want, source := denseOf(into), denseOf(other)
	for p := range region.Positions {
		if want[p.Add(at)] = source[p]; source[p] == "" {
			delete(want, p.Add(at))
		}
	}
	if sameVoxelsAs(t, "shifted", must(d, err), want); get(d, "m").Pose.At != [3]float64{-3, -7, -5} {
		t.Errorf("the marker is at %v", get(d, "m").Pose.At)
	}
}

func TestListsMergeAsLinesDo(t *testing.T) {
	for _, c := range [][5]string{
		{"abcde", "aXbcde", "abcdY", "aXbcdY", "aXbcdY"},
		{"abc", "Xbc", "aYc", "XYc", "XYc"},
		{"abc", "ac", "ac", "ac", "ac"},
		{"aaba", "aabaX", "aba", "abaX", "abaX"},
		{"abc", "abcX", "ZbcY", "ZbcX", "ZbcY"},
		{"abcd", "ad", "aXcd", "ad", "aXcd"},
	} {
		mine, yours, clashed := mergeLists([]byte(c[0]), []byte(c[1]), []byte(c[2]), false)
		if string(mine) != c[3] || string(yours) != c[4] || clashed != (c[3] != c[4]) {
			t.Errorf("%q gives %s and %s", c, mine, yours)
		}
	}
}
