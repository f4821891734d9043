package projects

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/merge"
	"karst/world"
)

// branch returns a copy of a project, beside it, after some changes have been saved in that.
func branch(t testing.TB, path, name string, change func(State) State) string {
	t.Helper()
	p := place{path: filepath.Join(filepath.Dir(path), name)}
	ok(t, os.WriteFile(p.path, must(os.ReadFile(path)), 0o666))
	session, s := p.open(t)
	saving := session.Save(change(s))
	ok(t, saving.Wait())
	ok(t, saving.WaitKept())
	ok(t, session.Close())
	return p.path
}

// mergeFiles returns what it has saved.
func mergeFiles(ctx context.Context, at, base, ours, theirs string) (*scene.Document, error) {
	m, err := OpenMerge(at, base, ours, theirs)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	d, err := merge.Merge(ctx, m.Base, m.Ours, m.Theirs, nil)
	if err != nil || d == m.Ours {
		return d, err
	}
	return d, m.Save(ctx, "Merge", d, newStore())
}

func tipOf(s State) State {
	s.Steps, s.At = s.Steps[s.At:s.At+1], 0
	return s
}

func noDifference(t testing.TB, got, want *scene.Document) {
	t.Helper()
	if d := must(merge.DiffVariants(t.Context(), want, got, nil)); !d.Empty() {
		t.Fatalf("it differs by %v and %+v", d.Counts, d.Changes)
	}
}

// The random editor does all that a user can, so this also tries the merge on whatever a document can have. KARST_MERGES=300 is the long form.
func TestRandomVersionsReadTogetherAsEachDoesAloneAndMerge(t *testing.T) {
	for seed := range uint64(setting("KARST_MERGES", 4)) {
		e := newEditor(seed)
		edits := func(n int) func(State) State {
			return func(s State) State {
				e.state = s
				for range n {
					e.move()
				}
				return e.state
			}
		}
		base := written(t, edits(20)(e.state)).path
		paths := []string{branch(t, base, "ours", edits(8)), branch(t, base, "theirs", edits(8)), base}
		for i, got := range must(ReadTogether(paths[0], paths...)) {
			if err := difference(got, tipOf(readWhole(t, paths[i]))); err != nil {
				t.Fatalf("seed %d, %s: %v", seed, paths[i], err)
			}
		}
		before := readWhole(t, paths[0])
		d, err := mergeFiles(t.Context(), paths[0], base, paths[0], paths[1])
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		after := readWhole(t, paths[0])
		if len(after.Steps) != len(before.Steps) || after.At != before.At {
			before = before.WithStep("Merge", d)
		}
		if err := difference(after, before); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, side := range []merge.Side{merge.Mine, merge.Theirs} {
			resolved, err := merge.Resolve(t.Context(), after.Document(), side)
			if err == nil {
				err = record.New().Update(after.WithStep("Resolve", resolved).stored())
			}
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		// An editor can go on with it.
		readWhole(t, branch(t, paths[0], "later", edits(16)))
	}
}

func TestAMergeReadsAndWritesOnlyWhatChanged(t *testing.T) {
	base := written(t, everything()).path
	base = branch(t, base, "base", func(s State) State { return digs(s, 0, 40) })
	ours, theirs := branch(t, base, "ours", func(s State) State { return digs(s, 50, 1) }), branch(t, base, "theirs", func(s State) State { return digs(s, 60, 1) })
	all := must(ReadTogether(ours, ours, theirs))
	chunks, everywhere := all[0].World().ChangedSince(all[1].World())
	if n := len(slices.Collect(chunks)); everywhere || n != 2 || all[0].Document().Objects != all[1].Document().Objects || all[0].Document().Settings != all[1].Document().Settings {
		t.Errorf("%d chunks are not shared, or the generators, the objects or the settings are not", n)
	}
	rows := ask[int](ours, "SELECT count(*) FROM records")
	must(mergeFiles(t.Context(), ours, base, ours, theirs))
	if added := ask[int](ours, "SELECT count(*) FROM records") - rows; added != 3 {
		t.Errorf("it added %d records, want a step, a change and a patch", added)
	}
	if report, _ := Check(ours); report.Damaged || report.StaleKept > 0 {
		t.Error(report.Notes)
	}
	merged := readWhole(t, ours)
	noDifference(t, merged.Document(), digs(all[0], 60, 1).Document())
	if got, want := merged.Steps[merged.At].Descent.Merged(), all[1].Steps[0].Descent.ID; want == 0 || !slices.Equal(got, []scene.ID{want}) {
		t.Errorf("the step has merged %v, and theirs is %v", got, want)
	}
}

// withConflicts is the state in testdata/v2-conflicts.karst.
func withConflicts() State {
	ctx, torch, region := context.Background(), scene.Light.New(rock.Point()), world.Cube(rock, 8)
	old := must(merge.HandOver(ctx, must(dug(0).Document().Put(torch)), world.Sphere{Centre: rock, Radius: 8}, "part", func(*world.World) (world.Sculpt, error) {
		return world.Sculpt{}.Apply(world.Edit{Shape: region, Material: 1}), nil
	}))
	side := func(n int) *scene.Document {
		d := old.WithWorld(old.World.Apply(0, world.Edit{Shape: world.Cube(rock, 2), Material: world.MaterialID(1 + n)}))
		return d.WithSettings(func(s *scene.Settings) { s.Playtest.Extent = n })
	}
	torch.Name = "Renamed"
	own := side(1)
	own = must(own.WithObjects(ctx, own.Objects.Without(torch.ID), nil))
	return NewState(must(merge.Merge(ctx, old, own, must(side(2).Put(torch)), nil)))
}

func TestFormatVersion2HasConflictsAndHandovers(t *testing.T) {
	const path = "testdata/v2-conflicts.karst"
	// Further edits, a save, an undo and a recovery all keep them.
	p := written(t, withConflicts())
	session, s := p.open(t)
	ok(t, session.Save(s.WithStep("Resolve", must(merge.Resolve(t.Context(), s.Document(), merge.Mine)))).Wait())
	session.Record(s.withSettings(func(s *scene.Settings) { s.Animation.Length = 5 }))
	ok(t, session.Close())
	_, later, _ := recovered(t, p.only(t))

	for _, d := range []*scene.Document{readWhole(t, path).Document(), later.Document()} {
		yours := must(merge.Resolve(t.Context(), d, merge.Theirs))
		if _, err := yours.Objects.Find("Renamed"); len(d.Conflicts) != 3 || err != nil || yours.Playtest.Extent != 2 || world.NewView(yours.World).At(rock) != 3 {
			t.Errorf("it has %d conflicts, and theirs are not all there: %v", len(d.Conflicts), err)
		}
		if h := d.Handover; h == nil || h.Shape.Bounds() != h.Box || h.Base.Objects.Len() != 1 || world.NewView(h.Base.World).At(rock) != 1 {
			t.Errorf("the handover is %+v", h)
		}
	}
}

func TestTwoMigrationsOfOneFileMerge(t *testing.T) {
	for _, name := range []string{"v1-history.karst", "v1-whole.karst"} {
		base := filepath.Join(t.TempDir(), name)
		ok(t, os.WriteFile(base, must(os.ReadFile("testdata/"+name)), 0o666))
		rename := func(s State) State {
			o := *slices.Collect(s.Document().Objects.OfKind(scene.Camera))[0]
			o.Name = "Renamed"
			return s.withObjects("Rename", o)
		}
		relight := func(s State) State { return s.withSettings(func(s *scene.Settings) { s.Look.Light.Headlamp = 0.375 }) }
		ours, theirs := branch(t, base, "ours", relight), branch(t, base, "theirs", rename)
		want := rename(relight(readWhole(t, base))).Document()
		noDifference(t, must(mergeFiles(t.Context(), ours, base, ours, theirs)), want)

		// Ours is still of version 1.
		old := filepath.Join(filepath.Dir(base), "old")
		ok(t, os.WriteFile(old, must(os.ReadFile(base)), 0o666))
		must(mergeFiles(t.Context(), old, base, old, ours))
		noDifference(t, readWhole(t, old).Document(), want)
	}
}

// Karst 1.0.0 made these three. Each side has dug, placed a prefab and added a camera, and theirs has moved the prefab that was there.
func TestEditsThatVersion1MadeOnBothSidesMerge(t *testing.T) {
	ours := filepath.Join(t.TempDir(), "ours")
	ok(t, os.WriteFile(ours, must(os.ReadFile("testdata/v1-merge-ours.karst")), 0o666))
	d := must(mergeFiles(t.Context(), ours, "testdata/v1-merge-base.karst", ours, "testdata/v1-merge-theirs.karst"))
	var names []string
	for o := range d.Objects.All() {
		names = append(names, fmt.Sprint(o.Name, o.Pose.At))
	}
	slices.Sort(names)
	const want = "Spawn[1.5 1.5 0] block[0 20 0] block[20 0 0] block[9 9 0] door[0 -9 5] mine[5 -9 5] torch[0 0 9] yours[-5 -9 5]"
	if got := strings.Join(names, " "); got != want || len(d.Conflicts) > 0 {
		t.Errorf("got %s and %d conflicts, want %s", got, len(d.Conflicts), want)
	}
	if view := world.NewView(readWhole(t, ours).World()); view.At(world.Pos{-9, 0, -5}) != world.Air || view.At(world.Pos{9, 0, -5}) != world.Air || view.At(world.Pos{0, 0, -5}) == world.Air {
		t.Error("a dig is lost")
	}
}

func TestLinksSurviveAMergeUnderTemporaryNames(t *testing.T) {
	root := t.TempDir()
	home, beside, elsewhere := filepath.Join(root, "levels", "cave.karst"), filepath.Join(root, "levels", "warm.cube"), filepath.Join(root, "art", "cold.cube")
	for _, path := range []string{beside, elsewhere} {
		ok(t, os.MkdirAll(filepath.Dir(path), 0o777))
		ok(t, os.WriteFile(path, []byte(path), 0o666))
	}
	ok(t, Write(t.Context(), home, dug(1).withSettings(func(s *scene.Settings) { s.Look.Grade.LUT = property.File{Path: elsewhere} }), nil))
	for undone := range 2 { // with a step undone, the history is written too
		sides := []string{branch(t, home, "base", func(s State) State { return s }), branch(t, home, "ours", func(s State) State {
			s = digs(s, 5, 2)
			s.At -= undone
			return s
		}), branch(t, home, "theirs", func(s State) State {
			return s.withSettings(func(s *scene.Settings) {
				l := s.Look
				l.Grade.LUT = property.File{Path: beside}
				s.Looks["warm"] = l
			})
		})}
		for i, path := range sides {
			sides[i] = filepath.Join(root, ".merge_file_"+filepath.Base(path))
			ok(t, os.Rename(path, sides[i]))
		}
		must(mergeFiles(t.Context(), sides[1], sides[0], sides[1], sides[2]))
		back := filepath.Join(root, "levels", "merged.karst")
		ok(t, os.Rename(sides[1], back))
		if d := readWhole(t, back).Document(); d.Look.Grade.LUT.Path != elsewhere || d.Looks["warm"].Grade.LUT.Path != beside || *d.Looks["warm"].Grade.LUT.Contents != beside {
			t.Errorf("the looks follow %v", d.Files())
		}
	}
}

func TestWithAnEmptyBaseTheHistoriesGiveOne(t *testing.T) {
	base := written(t, dug(2)).path
	fill := func(s State) State {
		w, top := s.World().StrokeLayer()
		return s.withWorld("Fill", w.Apply(top, world.Edit{Shape: world.Cube(digCentre(0), 2), Material: 2}))
	}
	ours, theirs := branch(t, base, "ours", func(s State) State { return digs(s, 5, 1) }), branch(t, base, "theirs", fill)
	ok(t, os.Truncate(base, 0))
	noDifference(t, must(mergeFiles(t.Context(), ours, base, ours, theirs)), fill(digs(dug(2), 5, 1)).Document())
}

func TestAMergeOfUnrelatedOrDamagedFilesChangesNothing(t *testing.T) {
	base := written(t, dug(30)).path
	paths := []string{base, branch(t, base, "ours", func(s State) State { return digs(s, 40, 1) }), branch(t, base, "theirs", func(s State) State { return digs(s, 50, 1) })}
	own := must(os.ReadFile(paths[1]))
	_, err := mergeFiles(t.Context(), paths[1], base, paths[1], written(t, dug(30)).path)
	wantError(t, err, ErrUnrelated)

	// Whatever Check finds is refused.
	r, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range setting("KARST_FLIPS", 45) {
		i := r.IntN(len(paths))
		whole := must(os.ReadFile(paths[i]))
		flipped := slices.Clone(whole)
		at := r.IntN(len(flipped))
		if r.IntN(3) == 0 { // in a page's header
			at = at/4096*4096 + r.IntN(24)
		}
		flipped[at] ^= 1 << r.IntN(8)
		ok(t, os.WriteFile(paths[i], flipped, 0o666))
		before := must(os.ReadFile(paths[1]))
		if _, fault := Check(paths[i]); fault != nil {
			_, err := mergeFiles(t.Context(), paths[1], paths[0], paths[1], paths[2])
			if refused++; err == nil || !strings.Contains(err.Error(), paths[i]) || !slices.Equal(must(os.ReadFile(paths[1])), before) {
				t.Fatalf("byte %d of %s: check says %v, and a merge %v", at, paths[i], fault, err)
			}
		}
		ok(t, os.WriteFile(paths[i], whole, 0o666))
	}
	if refused == 0 || !slices.Equal(must(os.ReadFile(paths[1])), own) {
		t.Errorf("%d were refused, or ours has changed", refused)
	}
}

func TestPagesHaveTheRowsThatSQLiteGives(t *testing.T) {
	big := property.File{Path: "a.cube", Contents: new(strings.Repeat("a table ", 600_000))} // more pages than one map has
	path := branch(t, written(t, digs(everything(), 0, 100)).path, "later", func(s State) State {
		s.Steps, s.At = s.Steps[s.At/2:], s.At-s.At/2
		return s.withSettings(func(s *scene.Settings) { s.Look.Grade.LUT = big })
	})
	ok(t, view(table.Project, path, func(tx *table.Tx) error {
		all := map[table.Name][]table.Row{}
		if !tx.Whole(func(name table.Name, row table.Row) {
			row.Data = slices.Clone(row.Data)
			all[name] = append(all[name], row)
		}) {
			t.Error("it is not whole")
		}
		for _, name := range []table.Name{table.Records, table.Spares, table.Kept} {
			want, _ := tx.Scan(name)
			if len(all[name]) != len(want) || slices.ContainsFunc(all[name], func(row table.Row) bool { return !slices.Equal(row.Data, want[row.ID].Data) }) {
				t.Errorf("%s has %d rows, want %d, or one differs", name, len(all[name]), len(want))
			}
		}
		return nil
	}))
}

// KARST_KILLS=200 is the long form.
func TestAKillInMidMergeLeavesTheOldFileOrTheNew(t *testing.T) {
	if dir := os.Getenv("KARST_TEST_CHILD"); dir != "" {
		ours := filepath.Join(dir, "killed")
		m := must(OpenMerge(ours, filepath.Join(dir, "cave.karst"), ours, filepath.Join(dir, "theirs")))
		d := must(merge.Merge(t.Context(), m.Base, m.Ours, m.Theirs, nil))
		fmt.Println("ready 0")
		must(0, m.Save(t.Context(), "Merge", d, nil))
		fmt.Println("saved 1")
		time.Sleep(time.Minute)
	}
	base := written(t, dug(2)).path
	ours, dir := branch(t, base, "ours", func(s State) State { return digs(s, 2, 1) }), filepath.Dir(base)
	branch(t, base, "theirs", func(s State) State { return digs(s, 3, 150) })
	old, want, killed := readWhole(t, ours), dug(153).Document(), filepath.Join(dir, "killed")
	var outcomes [3]int // the old file, the old file from inside the transaction, and the new one
	for round := range setting("KARST_KILLS", 6) {
		ok(t, os.WriteFile(killed, must(os.ReadFile(ours)), 0o666))
		said := killAfter(t, child(t.Name(), dir), time.Duration(round%20*round%20)*500*time.Microsecond)
		_, noRollback := os.Stat(killed + "-journal")
		switch s := readWhole(t, killed); {
		case len(s.Steps) > len(old.Steps) || slices.Max(said["saved"]) > 0:
			noDifference(t, s.Document(), want)
			outcomes[2]++
		case noRollback == nil:
			outcomes[1]++
			fallthrough
		default:
			ok(t, difference(s, old))
			outcomes[0]++
		}
		noDifference(t, must(mergeFiles(t.Context(), killed, base, killed, filepath.Join(dir, "theirs"))), want)
	}
	t.Logf("%d kills left the old file, %d of them from inside the transaction, and %d the merged one", outcomes[0], outcomes[1], outcomes[2])
}
