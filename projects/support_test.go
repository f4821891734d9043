package projects

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/procgen"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func wantNote(t testing.TB, r Report, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Notes, " "), words) {
		t.Fatalf("no note says %q: %q", words, r.Notes)
	}
}

func template(name string) *world.World {
	return must(procgen.NewTemplate(name, 1, procgen.Choices{})).World
}

func newStore() *world.Store { return world.NewStore(world.StoreOptions{BudgetBytes: 2 << 30}) }

// rock is deep enough in the rock template for nothing else to be there.
var rock = world.Pos{2000, 2000, -2000}

func dig(w *world.World, centre world.Pos, radius float64) *world.World {
	w, layer := w.StrokeLayer()
	return w.Apply(layer, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: centre, Radius: radius}})
}

func started(w *world.World) State { return NewState(scene.New(w)) }

func (s State) withWorld(label string, w *world.World) State {
	return s.WithStep(label, s.Document().WithWorld(w))
}

func (s State) withObjects(label string, objects ...scene.Object) State {
	return s.WithStep(label, must(s.Document().Put(objects...)))
}

func (s State) withSettings(change func(*scene.Settings)) State {
	return s.WithStep("Look", s.Document().WithSettings(change))
}

// replaced returns the state with another document at its current step.
func (s State) replaced(d *scene.Document) State {
	s.Steps = slices.Clone(s.Steps)
	s.Steps[s.At].Document = d
	return s
}

// unstamped adds objects, and leaves the voxels as they are.
func unstamped(d *scene.Document, objects ...scene.Object) *scene.Document {
	next := *d
	for _, o := range objects {
		next.Objects = next.Objects.With(o)
	}
	return &next
}

// digs returns the state after n more digs, each within a chunk of its own.
func digs(s State, first, n int) State {
	h := s.History(0)
	for i := first; i < first+n; i++ {
		h.Commit(fmt.Sprint("Dig ", i), h.Document().WithWorld(dig(h.Document().World, digCentre(i), float64(5+i%20))))
	}
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

func digCentre(i int) world.Pos {
	return world.ChunkAt(rock, 0).Pos.Add(world.Pos{int32(i % 32), int32(i / 32), 0}).Shl(6).Offset(32 - int32(i%7))
}

func dug(n int) State { return digs(started(template("rock")), 0, n) }

// A place is a project's path and a recovery folder.
type place struct{ path, recovery string }

func newPlace(t testing.TB) place {
	dir := t.TempDir()
	return place{filepath.Join(dir, "cave.karst"), filepath.Join(dir, "recovery")}
}

func written(t testing.TB, s State) place {
	p := newPlace(t)
	ok(t, Write(context.Background(), p.path, s, newStore()))
	return p
}

func (p place) open(t testing.TB) (*Session, State) {
	t.Helper()
	session, state, report, err := Open(p.recovery, p.path, newStore())
	ok(t, err)
	t.Cleanup(func() { _ = session.Close() })
	if report.Damaged {
		t.Fatal(report.Notes)
	}
	return session, state
}

// holds checks that the project is whole, but for files that only a path names, and has the state.
func (p place) holds(t testing.TB, want State) {
	t.Helper()
	ok(t, difference(readWhole(t, p.path), want))
}

func readWhole(t testing.TB, path string) State {
	t.Helper()
	if report, err := Check(path); err != nil && !errors.Is(err, ErrMissingFile) {
		t.Fatal(err, report.Notes)
	}
	s, _, err := Read(path, nil)
	ok(t, err)
	return s
}

func (p place) only(t testing.TB) Recovery {
	t.Helper()
	list := must(Recoverable(p.recovery))
	if len(list) != 1 {
		t.Fatalf("%d recoveries, want 1: %+v", len(list), list)
	}
	return list[0]
}

func (p place) nothingToRecover(t testing.TB) {
	t.Helper()
	if files, _ := os.ReadDir(p.recovery); len(files) > 0 {
		t.Fatalf("the recovery folder still has %v", files)
	}
}

func recovered(t testing.TB, r Recovery) (*Session, State, Report) {
	t.Helper()
	session, state, report, err := Recover(r, newStore())
	ok(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session, state, report
}

// tamper changes a file as another program would.
func tamper(t testing.TB, path, statement string, args ...any) {
	t.Helper()
	db := must(sql.Open("sqlite3", path))
	defer db.Close()
	_, err := db.Exec(statement, args...)
	ok(t, err)
}

func ask[T any](path, query string) (answer T) {
	db := must(sql.Open("sqlite3", path))
	defer db.Close()
	must(0, db.QueryRow(query).Scan(&answer))
	return answer
}

// difference compares two states by value, in every step.
func difference(got, want State) error { return differenceBy(objectsDifference, got, want) }

// migratedDifference leaves out the ids and orders, which a migration chooses.
func migratedDifference(got, want State) error {
	return differenceBy(func(got, want scene.Objects) error {
		renumbered := func(all scene.Objects) (same scene.Objects) {
			for o := range all.All() {
				next := *o
				next.ID, next.Order = scene.ID(same.Len()+1), 0
				same = same.With(next)
			}
			return same
		}
		return objectsDifference(renumbered(got), renumbered(want))
	}, got, want)
}

func differenceBy(objects func(got, want scene.Objects) error, got, want State) error {
	if len(got.Steps) != len(want.Steps) || got.At != want.At {
		return fmt.Errorf("at step %d of %d, want %d of %d", got.At, len(got.Steps), want.At, len(want.Steps))
	}
	for i, w := range want.Steps {
		g := got.Steps[i]
		if g.Label != w.Label {
			return fmt.Errorf("step %d is %q, want %q", i, g.Label, w.Label)
		}
		gotVariants, wantVariants := g.AllVariants(), w.AllVariants()
		if g.VariantID() != w.VariantID() || !slices.EqualFunc(gotVariants, wantVariants, func(a, b scene.Variant) bool { return a.ID == b.ID && a.Name == b.Name }) {
			return fmt.Errorf("step %d, %q, has the variants %v, want %v", i, w.Label, g.Variants, w.Variants)
		}
		for n, v := range wantVariants {
			g, w := gotVariants[n].Document, v.Document
			if err := cmp.Or(worldDifference(g.World, w.World), objects(g.Objects, w.Objects), settingsDifference(g, w)); err != nil {
				return fmt.Errorf("step %d, %q, variant %q: %w", i, want.Steps[i].Label, v.Name, err)
			}
		}
	}
	if got.View != want.View || !slices.Equal(got.Thumbnail, want.Thumbnail) {
		return fmt.Errorf("the view is %v, want %v, or the thumbnail differs", got.View, want.View)
	}
	return nil
}

func settingsDifference(got, want *scene.Document) error {
	c := newCarrier()
	byContents := func(f property.File) property.File {
		if f.Contents != nil {
			f.Contents = c.shared(f.Contents)
		}
		return f
	}
	if got.Equal(want.Settings) || got.WithFiles(byContents).Equal(want.WithFiles(byContents).Settings) {
		return nil
	}
	return fmt.Errorf("the settings are %v, want %v", *got.Settings, *want.Settings)
}

func objectsDifference(got, want scene.Objects) error {
	if got.Len() != want.Len() || got.Frame() != want.Frame() {
		return fmt.Errorf("%d objects at frame %d, want %d at %d", got.Len(), got.Frame(), want.Len(), want.Frame())
	}
	for w := range want.All() {
		if got.Get(w.ID) == nil {
			return fmt.Errorf("%s is not there", w.Label())
		}
		g := *got.Get(w.ID)
		if p, q := g.Prefab, w.Prefab; p != nil && q != nil && slices.EqualFunc(p.Frames(), q.Frames(), sameModel) {
			g.Prefab = q
		}
		if !g.Equal(w) {
			return fmt.Errorf("got %+v, want %+v", g, *w)
		}
	}
	return nil
}

func sameModel(p, q *world.Prefab) bool {
	return p.Name == q.Name && p.Source == q.Source && p.ID == q.ID && p.Canvas == q.Canvas && p.From == q.From && len(differing(p.Voxels, q.Voxels)) == 0
}

func worldDifference(got, want *world.World) error {
	if !slices.Equal(got.Materials, want.Materials) || got.Home != want.Home || got.VoxelMetres != want.VoxelMetres || len(got.Layers) != len(want.Layers) {
		return errors.New("the materials, home, voxel size or number of layers differ")
	}
	for i, w := range want.Layers {
		g := got.Layers[i]
		switch {
		case g.ID != w.ID || g.Name != w.Name || g.Hidden != w.Hidden || (g.Generator == nil) != (w.Generator == nil):
			return fmt.Errorf("layer %d is %q, want %q", i, g.Name, w.Name)
		case g.Locked != w.Locked || g.Solo != w.Solo || g.SoloToggled != w.SoloToggled || g.Holds != w.Holds || g.Foreign != w.Foreign:
			return fmt.Errorf("layer %d has another lock, solo or kind of object", i)
		case w.Generator != nil && fmt.Sprint(g.Generator.Spec()) != fmt.Sprint(w.Generator.Spec()):
			return fmt.Errorf("layer %d has another generator", i)
		}
		if chunks := differing(g.Sculpt, w.Sculpt); len(chunks) > 0 {
			return fmt.Errorf("layer %d differs in the chunks %v", i, chunks)
		}
	}
	return nil
}

func differing(a, b world.Sculpt) (chunks []world.Pos) {
	for chunk := range a.ChangedSince(b) {
		// Another release of the compressor may pack the same voxels otherwise.
		if key := (world.ChunkKey{Pos: chunk}); !slices.Equal(a.Packed(chunk), b.Packed(chunk)) && !a.Patch(key).Equal(b.Patch(key)) {
			chunks = append(chunks, chunk)
		}
	}
	return chunks
}

func topSculpt(w *world.World) world.Sculpt { return w.Layers[len(w.Layers)-1].Sculpt }

// An editor does at random all that a user can do to a document. Its moves depend
// only on its seed, and its history has a fixed length, so they can be replayed.
type editor struct {
	random *rand.Rand
	state  State
	moves  int
}

const editorSteps = 14

func newEditor(seed uint64) *editor {
	return &editor{random: rand.New(rand.NewPCG(seed, 0)), state: started(template("rock"))}
}

func (e *editor) move() {
	e.moves++
	r, s := e.random, &e.state
	// The move's number rides along, so that a test can tell which state it has.
	s.View = world.Camera{Eye: [3]float64{r.Float64(), -1, 1e9}, FOV: float64(e.moves), Orthographic: e.moves%2 == 0}
	at, d := s.At, s.Document()
	switch roll := r.IntN(30); {
	case roll < 3:
		s.At = max(s.At-1-r.IntN(3), 0)
	case roll < 5:
		s.At = min(s.At+1, len(s.Steps)-1)
	case roll < 7:
		d, s.Thumbnail = d.WithSettings(e.changeSettings), []byte(e.name())
	case roll < 13:
		d = e.changeObjects(d)
	case roll < 17:
		d = e.changeVariants(d)
	default:
		d = d.WithWorld(e.change(d.World))
	}
	if s.At != at {
		return
	}
	if d.Same(s.Document()) { // every move must be one that a session records
		d = d.WithSettings(func(s *scene.Settings) { s.Playtest.Extent = e.moves })
	}
	s.Steps = append(slices.Clip(s.Steps[:s.At+1]), scene.Step{Label: e.name(), Document: d})
	s.Steps = s.Steps[max(len(s.Steps)-editorSteps, 0):]
	s.At = len(s.Steps) - 1
}

func (e *editor) changeSettings(s *scene.Settings) {
	r := e.random
	must(0, s.Look.Set("sky.hour", fmt.Sprint(24*r.Float64())))
	switch r.IntN(4) {
	case 0:
		s.Looks = map[string]look.Look{e.name(): s.Look}
	case 1:
		s.Look.Grade.LUT = property.File{Path: "a.cube", Contents: new(e.name())}
	case 2:
		s.Budget = must(s.Budget.With("memory.undo", float64(e.moves)))
	}
}

func (e *editor) changeVariants(d *scene.Document) *scene.Document {
	all := d.AllVariants()
	switch i, roll := e.random.IntN(len(all)), e.random.IntN(8); {
	case roll < 2 || len(all) == 1:
		id := scene.ID(e.random.Uint64())
		return scene.JoinVariants(append(all, scene.Variant{ID: id, Name: e.name(), Document: all[i].Document}), id)
	case roll == 2:
		return must(d.DeleteVariant(all[i].ID))
	case roll == 3:
		return must(d.RenameVariant(all[i].ID, fmt.Sprint(e.moves)))
	default:
		return d.SwitchVariant(all[i].ID)
	}
}

// changeObjects returns d if the change is refused.
func (e *editor) changeObjects(d *scene.Document) *scene.Document {
	r, objects := e.random, d.Objects
	var o scene.Object
	all := slices.Collect(objects.All())
	if len(all) > 0 {
		o = *all[r.IntN(len(all))]
	}
	switch roll := r.IntN(15); {
	case roll == 10:
		objects = objects.AtFrame(r.IntN(9))
	case roll > 10 && o.Prefab != nil:
		model := *o.Prefab
		model.Voxels = model.Voxels.Apply(world.Edit{Op: world.Op(r.IntN(2)), Shape: world.Cube(world.Pos{r.Int32N(2) - 1, r.Int32N(2) - 1, 0}, 1), Material: 1})
		if model.ID = 7; roll == 11 {
			model.Later = append(slices.Clip(model.Later), &world.Prefab{From: len(model.Later) + 1, Voxels: o.Prefab.Voxels})
		}
		o.Prefab = &model
		objects = objects.With(o)
	case roll > 12 && len(all) > 0:
		o.SetKey(scene.Key{Frame: r.IntN(9), Pose: scene.PoseAt([3]float64{r.Float64(), 1, 2})})
		objects = objects.With(o)
	case roll < 5 || len(all) == 0:
		for range 1 + r.IntN(3) {
			objects = objects.With(e.newObject(d, o))
		}
	case roll == 5:
		objects = objects.Removed(o.ID)
	case roll == 6:
		o.Parent = all[r.IntN(len(all))].ID
		objects = objects.With(o)
	default:
		o.Name, o.Hidden, o.Locked, o.Isolated = e.name(), r.IntN(4) == 0, r.IntN(2) == 0, r.IntN(8) == 0
		o.Pose = scene.Pose{At: [3]float64{r.Float64(), -9, 2}, Turn: [3]float64{0, 0, 90 * float64(r.IntN(2))}, Scale: 1 + float64(r.IntN(2))/8, Mirror: [3]bool{r.IntN(2) == 0}}
		objects = objects.With(o)
	}
	next, _ := d.WithObjects(context.Background(), objects, nil)
	return next
}

func (e *editor) newObject(d *scene.Document, other scene.Object) scene.Object {
	r := e.random
	o := scene.Kinds[r.IntN(len(scene.Kinds))].New([3]float64{r.Float64(), 2, -3})
	// Ids that end alike make deep forks.
	o.ID, o.Parent = scene.ID(r.Uint64()<<r.IntN(60)|1), other.ID*scene.ID(r.IntN(2))
	switch {
	case o.Kind.PlacesModel() && other.Prefab != nil:
		o.Prefab = other.Prefab
	case o.Kind.PlacesModel():
		o.Prefab = &world.Prefab{Edited: r.IntN(3) == 0, Name: e.name(), Source: e.name(), Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Sphere{Radius: 1 + 2*r.Float64()}, Material: 1})}
	case o.Kind == scene.Tunnel:
		o.Points = []world.TunnelPoint{{Radius: 3}, {At: [3]float64{r.Float64(), 4, 0}, Radius: 4}}
	case o.Kind.TakesAnyKey:
		must(0, o.Set("team", []string{"red", "7", "007", "true", "#102030", "1,2,3"}[r.IntN(6)]))
	}
	if d.Objects.Get(o.ID) != nil {
		return e.newObject(d, other)
	}
	return o
}

// name returns bytes that are seldom valid text.
func (e *editor) name() string {
	name := make([]byte, e.random.IntN(6))
	for i := range name {
		name[i] = []byte("\x00\xff'\"%a\n\xc3")[e.random.IntN(8)]
	}
	return string(name)
}

func (e *editor) edit(w *world.World) world.Edit {
	r := e.random
	centre := world.Pos{r.Int32N(160) - 80, r.Int32N(100) - 50, r.Int32N(60) - 30}
	return world.Edit{Op: world.Op(r.IntN(3)), Shape: world.Sphere{Centre: centre, Radius: 2 + 14*r.Float64()}, Material: world.MaterialID(r.IntN(len(w.Materials)))}
}

func (e *editor) change(w *world.World) *world.World {
	r := e.random
	i := r.IntN(len(w.Layers))
	layer := w.Layers[i]
	switch roll := r.IntN(20); {
	case roll == 0:
		m := world.Glowing(e.name(), 1, 2, uint8(r.IntN(256)), r.Float32())
		m.Slot, m.Flux, m.Metal, m.Transparency = 7, 3, r.Float32(), r.Float32()
		return w.WithMaterials(append(slices.Clip(w.Materials), m))
	case roll == 1 && len(w.Layers) < 6 && layer.Holds == "":
		return w.Push(layer)
	case roll == 2 && len(w.Layers) > 1:
		return w.WithLayers(slices.Delete(slices.Clone(w.Layers), i, i+1))
	case roll == 3:
		layer.Name, layer.Hidden = e.name(), r.IntN(3) == 0
		layer.Locked, layer.Solo, layer.SoloToggled = e.moves%3 == 0, e.moves%4 == 0, e.moves%5 == 0
		layer.Foreign = []string{"", "of its file"}[e.moves%2]
	case roll == 4 && layer.Generator != nil:
		spec := layer.Generator.Spec()
		spec.Seed = r.Int64() - 1<<62
		spec.Within, spec.Soft, spec.Mode = world.Cube(world.Pos{-90, -80, -70}, int32(e.moves%3*99)), int32(e.moves%2*9), world.PlaceMode(e.moves%5%3)
		layer.Generator = must(procgen.New(spec))
	case roll == 5:
		next := *w
		next.Home, next.VoxelMetres = world.Cube(world.Pos{-r.Int32N(99), 3, 4}, 77), r.Float64()
		return &next
	case roll == 6 && layer.Generator == nil:
		layer.Sculpt, layer.Holds = world.Sculpt{}, ""
	case roll == 9:
		layers := slices.Clone(w.Layers)
		slices.Reverse(layers)
		return w.WithLayers(layers)
	default:
		w, top := w.StrokeLayer()
		return w.Apply(top, e.edit(w))
	}
	return w.WithLayer(i, layer)
}
