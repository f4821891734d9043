package projects

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/internal/statetest"
	"karst/render/look"
	"karst/scene"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// linked returns a state that has a path in every place where one can be. at gives the path of each file.
func linked(at func(name string) string) State {
	s := dug(1)
	noted, named := look.Default(), look.Default()
	named.Sky.Panorama.Path, noted.Surface.NormalMap.Path = at("stars.hdr"), at("bumps & dents.png")
	earlier := s.Document().WithSettings(func(s *scene.Settings) {
		s.Look.Grade.LUT.Path, s.Looks["night"], s.Looks["gone"] = at("cold.cube"), named, noted
	})
	s.Steps[0].Document, s.Steps[1].Document = earlier.WithWorld(s.Steps[0].World), earlier
	s = s.withWorld("Earlier", earlier.World.Push(scriptLayer(at("earlier.star"), "# earlier")))
	s = s.WithStep("Place", withPrefabs(earlier.WithWorld(earlier.World.Push(scriptLayer(at("cave.star"), "# cave"))), "tree", at("tree.vox"), "builtin:torch", ""))
	return s.withSettings(func(s *scene.Settings) {
		s.Look.Grade.LUT.Path = at("warm.cube")
		delete(s.Looks, "gone")
	})
}

func in(folders ...string) func(string) string {
	return func(name string) string { return filepath.Join(append(slices.Clip(folders), name)...) }
}

func wantAbsent(t *testing.T, path string, words ...string) {
	t.Helper()
	if got := found(t, path, words...); len(got) > 0 {
		t.Errorf("%s has %q", filepath.Base(path), got)
	}
}

func TestPathsWithinTheFolderMoveWithItAndOthersStay(t *testing.T) {
	root := t.TempDir()
	old, moved, home := filepath.Join(root, "old"), filepath.Join(root, "moved"), filepath.Join(root, "alice")
	ok(t, os.Mkdir(old, 0o777))
	ok(t, Write(t.Context(), filepath.Join(old, "in.karst"), linked(in(old, "assets")), nil))
	ok(t, Write(t.Context(), filepath.Join(old, "out.karst"), linked(in(home)), nil))
	ok(t, os.Rename(old, moved))
	for name, want := range map[string]State{"in.karst": linked(in(moved, "assets")), "out.karst": linked(in(home))} {
		path := filepath.Join(moved, name)
		place{path: path}.holds(t, want)
		wantAbsent(t, path, filepath.Base(filepath.Dir(root)), "alice", "../")
		newSpecReader(t).read(path)
	}
	t.Chdir(moved)
	place{path: "in.karst"}.holds(t, linked(in(moved, "assets")))
	if alias := filepath.Join(root, "alias.karst"); os.Symlink(filepath.Join(moved, "in.karst"), alias) == nil {
		place{path: alias}.holds(t, linked(in(resolve(moved), "assets")))
	}
}

func TestSaveAsKeepsEveryLinkToItsFile(t *testing.T) {
	first, second := newPlace(t), newPlace(t)
	at := func(name string) string {
		if filepath.Ext(name) == ".cube" {
			return filepath.Join(filepath.Dir(second.path), "second-luts", name)
		}
		return filepath.Join(filepath.Dir(first.path), "first-assets", name)
	}
	ok(t, Write(t.Context(), first.path, linked(at), nil))
	session, s := first.open(t)
	refused, again := session.SaveAs(filepath.Join(second.path, "no", "folder.karst"), s), session.Save(s)
	if refused.Wait() == nil {
		t.Fatal("it was saved in a folder that does not exist")
	}
	ok(t, again.Wait())
	ok(t, session.SaveAs(second.path, s).Wait())
	first.holds(t, linked(at))
	second.holds(t, linked(at))
	wantAbsent(t, first.path, "second-luts")
	wantAbsent(t, second.path, "first-assets")

	s = started(s.Steps[0].World)
	ok(t, session.Save(s).WaitKept())
	second.holds(t, s)
	wantAbsent(t, second.path, "cave.star", "earlier.star", ".cube", ".vox", ".hdr", ".png")
}

func TestAColleaguesSaveKeepsTheOwnersLinks(t *testing.T) {
	owner, colleague, home := t.TempDir(), t.TempDir(), t.TempDir()
	// Two files of one name, and an unrelated one of that name beside the project and in the working folder.
	at := func(name string) string {
		if name == "earlier.star" {
			return filepath.Join(home, "other", "cave.star")
		}
		return filepath.Join(home, name)
	}
	bare := func(name string) string {
		if other, ok := map[string]string{"earlier.star": "cave.star", "cave.star": "cave (2).star"}[name]; ok {
			return other
		}
		return name
	}
	for name, save := range map[string]func(p place) place{
		"save": func(p place) place {
			session, s := p.open(t)
			ok(t, session.Save(s).WaitKept())
			return p
		},
		"write": func(p place) place {
			s, _, err := Read(p.path, nil)
			ok(t, err)
			return written(t, s)
		},
		"recover and save": func(p place) place {
			session, s := p.open(t)
			session.Record(digs(s, 1, 1))
			ok(t, session.Close())
			session, s, _ = recovered(t, p.only(t))
			s.Steps, s.At = s.Steps[:s.At], s.At-1
			ok(t, session.Save(s).WaitKept())
			return p
		},
	} {
		t.Log(name)
		statetest.Move(t, owner)
		p := written(t, linked(at))
		ok(t, os.WriteFile(filepath.Join(filepath.Dir(p.path), "warm.cube"), nil, 0o666))
		t.Chdir(filepath.Dir(p.path))
		statetest.Move(t, colleague)
		p.holds(t, linked(bare))
		p = save(p)
		p.holds(t, linked(bare))
		statetest.Move(t, owner)
		p.holds(t, linked(at))
	}
}

func TestRecoveredLinksFollowTheProjectsFolder(t *testing.T) {
	root, recovery := t.TempDir(), t.TempDir()
	old, moved := filepath.Join(root, "old"), filepath.Join(root, "moved")
	at := func(folder string) func(string) string {
		return func(name string) string {
			if name == "tree.vox" {
				return filepath.Join(root, name)
			}
			return filepath.Join(folder, name)
		}
	}
	p := place{filepath.Join(old, "a.karst"), recovery}
	ok(t, os.Mkdir(old, 0o777))
	ok(t, Write(t.Context(), p.path, dug(0), nil))
	session, _ := p.open(t)
	session.Record(linked(at(old)))
	ok(t, session.Close())
	ok(t, os.Rename(old, moved))
	r := p.only(t)
	r.Project = filepath.Join(moved, "a.karst")
	session, got, _ := recovered(t, r)
	ok(t, difference(got, linked(at(moved))))
	ok(t, session.Discard())

	session = must(Begin(recovery, "", dug(0), nil))
	session.Record(linked(at(old)))
	ok(t, session.Close())
	_, got, _ = recovered(t, p.only(t))
	ok(t, difference(got, linked(at(old))))
}

func TestASaveNeedsNoStateFolder(t *testing.T) {
	blocked, at := filepath.Join(t.TempDir(), "a file"), in(t.TempDir(), "alice")
	ok(t, os.WriteFile(blocked, nil, 0o666))
	statetest.Move(t, blocked)
	p := written(t, dug(0))
	session, _ := p.open(t)
	s := linked(at)
	ok(t, session.Save(s).WaitKept())
	p.holds(t, linked(in()))
	wantAbsent(t, p.path, "alice")
	ok(t, os.Remove(blocked))
	ok(t, session.Save(s).WaitKept())
	p.holds(t, s)
}

// testdata/v1-paths.karst is linked(in("/home/alice/assets")), as version 1 stored it.
func TestFormatVersion1PathsAreLeftOutOfASave(t *testing.T) {
	p, want := newPlace(t), linked(in("/home/alice/assets"))
	if !filepath.IsAbs("/home") {
		want = linked(in())
	}
	p.path = fixture(t, filepath.Dir(p.path), "v1-paths.karst")
	if len(found(t, p.path, "/home/alice/assets/cold.cube")) == 0 {
		t.Fatal("the fixture has no path")
	}
	session, s := p.open(t)
	ok(t, migratedDifference(s, want))
	ok(t, session.Save(s).WaitKept())
	p.holds(t, s)
	if wantAbsent(t, p.path, "alice", "assets"); ask[int](p.path, "PRAGMA user_version") != 2 {
		t.Error("it is not marked as version 2, so Karst 1.0.0 would misread it")
	}
}
