package projects

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"karst/scene"
	"karst/world"
)

func TestAnyStateComesBack(t *testing.T) {
	for seed := range uint64(8) {
		e := newEditor(seed)
		for range 80 {
			e.move()
		}
		written(t, e.state).holds(t, e.state)
	}
}

func TestStepsShareAfterALoadAsBefore(t *testing.T) {
	s := dug(3)
	w := s.World()
	prefab := &world.Prefab{Name: "lamp", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 3), Material: 1})}
	s = s.withWorld("Duplicate", w.Push(w.Layers[1]))
	s = s.withObjects("Place", scene.NewPrefab(world.Placement{Prefab: prefab}), scene.NewPrefab(world.Placement{Prefab: prefab, Scale: 2}))
	s = s.withSettings(func(s *scene.Settings) { s.Looks["dusk"] = s.Look })
	s = s.withSettings(func(s *scene.Settings) { s.Look.Sky.Hour++ })
	s = s.withObjects("Place more", scene.NewPrefab(world.Placement{Prefab: prefab, Scale: 3}))
	got, _, err := Read(written(t, s).path, nil)
	ok(t, err)
	first, last, copies := got.Steps[0].World, got.World(), slices.Collect(got.Document().Objects.All())
	for i := 1; i <= 3; i++ {
		changed := slices.Collect(topSculpt(got.Steps[i].World).ChangedSince(topSculpt(got.Steps[i-1].World)))
		if len(changed) != 1 {
			t.Errorf("dig %d changes the chunks %v, want one", i, changed)
		}
	}
	for what, shared := range map[string]bool{
		"the generator":       first.Layers[0].Generator == last.Layers[0].Generator,
		"the materials":       &first.Materials[0] == &last.Materials[0],
		"a duplicated sculpt": last.Layers[1].Sculpt == last.Layers[2].Sculpt,
		"a world":             got.Steps[5].World == got.Steps[7].World,
		"a set of objects":    got.Steps[5].Objects == got.Steps[7].Objects,
		"an object":           got.Steps[5].Objects.Get(copies[0].ID) == copies[0],
		"a prefab":            copies[0].Prefab == copies[1].Prefab && copies[0].Prefab == copies[2].Prefab,
		"a set of values":     *(*unsafe.Pointer)(unsafe.Pointer(&copies[0].Values)) == *(*unsafe.Pointer)(unsafe.Pointer(&copies[2].Values)),
		"the settings":        got.Steps[0].Settings == got.Steps[5].Settings && got.Steps[7].Settings == got.Steps[8].Settings,
		"the named looks":     reflect.ValueOf(got.Steps[6].Looks).Pointer() == reflect.ValueOf(got.Steps[7].Looks).Pointer(),
	} {
		if !shared {
			t.Errorf("%s is not shared", what)
		}
	}
}

func TestLayersWithOneIDStayApart(t *testing.T) {
	box := func(at int32) world.Layer {
		return world.Layer{Sculpt: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{at, -world.Limit, world.Limit - 2}, 2), Material: 1})}
	}
	s := started(&world.World{Layers: []world.Layer{box(0), box(9)}})
	written(t, s).holds(t, s)
}

func TestHistoryCostsItsChangesNotItsCopies(t *testing.T) {
	w := dug(20).World()
	table := slices.Clone(w.Materials)
	for i := range 5000 {
		table = append(table, world.Plain(fmt.Sprint("colour ", i), uint8(i), uint8(i>>8), 0))
	}
	s := started(w.WithMaterials(table))
	alone := must(os.Stat(written(t, s).path)).Size()
	const steps = 100
	for i := range steps {
		table = table.With(world.MaterialID(40*i+1), world.Plain("changed", uint8(i), 0, 0))
		s.Steps = append(s.Steps, scene.Step{Document: s.Document().WithWorld(w.WithMaterials(table))})
	}
	p := written(t, s)
	p.holds(t, s)
	if each := (must(os.Stat(p.path)).Size() - alone) / steps; each > alone/40 {
		t.Errorf("a step that changes one material costs %d bytes in a project of %d", each, alone)
	}
}

func TestHistoryKeepsTheCurrentStepWithinAnyBudget(t *testing.T) {
	s := dug(30)
	whole := s.History(math.MaxInt64).Bytes()
	for _, s.At = range []int{0, 1, 15, 30} {
		for _, budget := range []int64{1, whole / 3, whole} {
			h := s.History(budget)
			if h.Document().World != s.World() || h.Bytes() > budget && len(h.Steps()) > 2 || (len(h.Steps()) == 31) != (budget == whole) {
				t.Errorf("at %d with %d bytes: step %d of %d, costing %d", s.At, budget, h.At(), len(h.Steps()), h.Bytes())
			}
			if s.At > 0 && !h.Undo() {
				t.Errorf("at %d with %d bytes there is nothing to undo", s.At, budget)
			}
		}
	}
}

func TestKeptChunksComeBackWithoutGenerating(t *testing.T) {
	s, before := dug(12), newStore()
	coarse := world.ChunkAt(digCentre(0), 2)
	before.Chunk(s.World(), coarse)
	p := newPlace(t)
	ok(t, Write(context.Background(), p.path, s, before))
	after := newStore()
	got, report, err := Read(p.path, after)
	ok(t, err)
	keys := []world.ChunkKey{coarse}
	for chunk := range topSculpt(got.World()).Chunks() {
		keys = append(keys, world.ChunkKey{Pos: chunk})
	}
	for _, key := range keys {
		if !after.Chunk(got.World(), key).Equal(newStore().Chunk(s.World(), key)) {
			t.Errorf("%v differs", key)
		}
	}
	if stats := after.Stats(); stats.Generated != 0 || stats.Restored != 13 || report.Kept != 13 || len(report.Notes) > 0 {
		t.Errorf("%+v, %+v; want 13 restored and none generated", stats, report)
	}
}

func TestStaleKeptChunksAreRefusedThenRenewed(t *testing.T) {
	p := written(t, dug(5))
	session, s, _, err := Open("", p.path, nil) // with no store it saves the voxels alone
	ok(t, err)
	s = s.withWorld("Widen", dig(s.World(), digCentre(2), 20))
	ok(t, session.Save(s).WaitKept())
	ok(t, session.Close())
	store := newStore()
	_, report, err := Read(p.path, store)
	ok(t, err)
	if report.StaleKept != 1 || report.Kept != 4 || report.Damaged || store.Stats().KeptChunks != 4 {
		t.Fatalf("%+v", report)
	}
	wantNote(t, report, "out of date")
	session, s = p.open(t)
	ok(t, session.Save(s).WaitKept())
	if report := must(Check(p.path)); report.StaleKept != 0 || report.Kept != 5 {
		t.Fatalf("after another save: %+v", report)
	}
	s.At = 0
	ok(t, session.Save(s).WaitKept())
	if report := must(Check(p.path)); report.StaleKept+report.Kept != 0 {
		t.Fatalf("with every dig undone: %+v", report)
	}
}

func TestThumbnail(t *testing.T) {
	s := dug(1)
	if png := must(Thumbnail(written(t, s).path)); png != nil {
		t.Errorf("got %q from a project with no picture", png)
	}
	s.Thumbnail = bytes.Repeat([]byte("\x89PNG"), 9000)
	if !bytes.Equal(must(Thumbnail(written(t, s).path)), s.Thumbnail) {
		t.Error("the picture differs")
	}
}

func TestOddPathsAndLinks(t *testing.T) {
	dir, s := t.TempDir(), dug(1)
	p := place{path: filepath.Join(dir, "a?mode=ro#%41 é\xff.karst")}
	ok(t, Write(context.Background(), p.path, s, nil))
	ok(t, os.Chmod(p.path, 0o640))
	link := filepath.Join(dir, "link.karst")
	ok(t, os.Symlink(p.path, link))
	s = digs(s, 1, 1)
	ok(t, Write(context.Background(), link, s, nil))
	p.holds(t, s)
	if mode, files := must(os.Stat(p.path)).Mode(), must(os.ReadDir(dir)); mode != 0o640 || len(files) != 2 {
		t.Errorf("mode %v and files %v", mode, files)
	}
}

func TestAFailedWriteLeavesTheOldProject(t *testing.T) {
	s := dug(2)
	p := written(t, s)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	wantError(t, Write(ctx, p.path, dug(3), nil), context.Canceled)
	for _, bad := range []State{{}, {Steps: []scene.Step{{}}}, NewState(&scene.Document{World: s.World()}), {Steps: s.Steps, At: 9}} {
		if Write(context.Background(), p.path, bad, nil) == nil {
			t.Errorf("%+v was written", bad)
		}
	}
	wantError(t, Write(context.Background(), filepath.Join(p.recovery, "x.karst"), s, nil), fs.ErrNotExist)
	p.holds(t, s)
}

type futureGenerator struct{ world.Generator }

func (g futureGenerator) Spec() world.GeneratorSpec {
	spec := g.Generator.Spec()
	spec.Version = 99
	return spec
}

func TestUnusableFilesGetTheirOwnError(t *testing.T) {
	s := dug(30)
	whole := must(os.ReadFile(written(t, s).path))
	holding := func(data []byte) func(string) {
		return func(path string) { ok(t, os.WriteFile(path, data, 0o666)) }
	}
	for name, c := range map[string]struct {
		make      func(path string)
		want      error
		protected bool
	}{
		"absent":           {func(string) {}, fs.ErrNotExist, false},
		"folder":           {func(path string) { ok(t, os.Mkdir(path, 0o777)) }, ErrNotProject, true},
		"empty":            {holding(nil), ErrNotProject, false},
		"text":             {holding(bytes.Repeat([]byte("VOX "), 2000)), ErrNotProject, false},
		"another database": {func(path string) { tamper(t, path, "CREATE TABLE t(x)") }, ErrNotProject, false},
		"half a header":    {holding(whole[:50]), ErrTruncated, false},
		"half":             {holding(whole[:len(whole)/2]), ErrTruncated, false},
		"one byte short":   {holding(whole[:len(whole)-1]), ErrTruncated, false},
		"newer": {func(path string) {
			holding(whole)(path)
			tamper(t, path, "PRAGMA user_version=3; DROP TABLE spares")
		}, ErrNewer, true},
		"newer generator": {func(path string) {
			w := s.World()
			ok(t, Write(context.Background(), path, started(w.WithLayer(0, world.Layer{Generator: futureGenerator{w.Layers[0].Generator}})), nil))
		}, ErrGenerator, true},
		"newer kind": {func(path string) {
			writeWithKind(t, path, &scene.Kind{Name: "portal"}, nil)
		}, ErrKind, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			c.make(p.path)
			before, _ := os.ReadFile(p.path)
			_, _, readErr := Read(p.path, nil)
			_, _, _, openErr := Open(p.recovery, p.path, nil)
			_, checkErr := Check(p.path)
			errs := []error{readErr, openErr, checkErr}
			if c.protected {
				session := must(Begin(p.recovery, "", s, nil))
				errs = append(errs, Write(context.Background(), p.path, s, nil), session.SaveAs(p.path, s).Wait())
				ok(t, session.Close())
			}
			for _, err := range errs {
				if wantError(t, err, c.want); !strings.HasPrefix(err.Error(), p.path+": ") {
					t.Errorf("%q does not name the file", err)
				}
			}
			if after, _ := os.ReadFile(p.path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestRecent(t *testing.T) {
	dir := t.TempDir()
	recent := Recent{filepath.Join(dir, "config")}
	path := func(i int) string { return filepath.Join(dir, fmt.Sprintf("%d %%\n\xff.karst", i)) }
	if list := must(recent.List()); len(list) != 0 {
		t.Fatal(list)
	}
	for i := range 20 {
		ok(t, recent.Add(path(i)))
	}
	ok(t, os.WriteFile(path(15), nil, 0o666))
	ok(t, recent.Add(path(15)))
	ok(t, os.WriteFile(recent.file(), append(must(os.ReadFile(recent.file())), "nonsense\n"...), 0o666))
	list := must(recent.List())
	if len(list) != maxRecent || list[0].Path != path(15) || list[0].Missing || list[1].Path != path(19) || !list[1].Missing || list[1].Name != "19 %\n\xff" {
		t.Errorf("%+v", list)
	}
}
