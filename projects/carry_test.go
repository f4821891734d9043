package projects

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/property"
)

func put(t *testing.T, path, contents string) {
	ok(t, os.MkdirAll(filepath.Dir(path), 0o777))
	ok(t, os.WriteFile(path, []byte(contents), 0o666))
}

func (s State) withLUT(path string, contents *string) State {
	return s.withSettings(func(s *scene.Settings) { s.Look.Grade.LUT = property.File{Path: path, Contents: contents} })
}

func storedPieces(path string) int {
	return ask[int](path, "SELECT (SELECT count(*) FROM records WHERE kind = 29) + count(*) FROM spares WHERE kind = 29")
}

func TestEqualContentsAreStoredOnceAndShared(t *testing.T) {
	text := strings.Repeat("0123456789", 250_000) // three pieces
	s := dug(1).withLUT("a.cube", new(text)).withLUT("empty.cube", new("")).withLUT("b.cube", new(strings.Clone(text)))
	p := written(t, s)
	p.holds(t, s)
	session, s := p.open(t)
	if s.Steps[2].Look.Grade.LUT.Contents != s.Steps[4].Look.Grade.LUT.Contents {
		t.Error("equal contents have two pointers")
	}
	s = s.withLUT("c.cube", new(strings.Clone(text))).withLUT("d.cube", new("unsaved"))
	p.survives(t, session, s)
	ok(t, session.Save(s).Wait())
	if p.holds(t, s); storedPieces(p.path) != 4 {
		t.Errorf("%d pieces", storedPieces(p.path))
	}
	ok(t, session.Save(dug(1)).Wait())
	if storedPieces(p.path) != 0 {
		t.Error("files outlast the steps that name them")
	}
}

func TestALargeSavedFileIsNotJournalledAgain(t *testing.T) {
	p := written(t, dug(0).withLUT("a.cube", new(strings.Repeat("x", 5<<20))))
	session, s := p.open(t)
	s = digs(s, 0, 1)
	if pieces := storedPieces(p.journalled(t, session, s)); pieces > 0 {
		t.Errorf("the journal has %d pieces", pieces)
	}
	p.survives(t, session, s)
}

func TestAFileWithOnlyAPathIsCarried(t *testing.T) {
	lut := filepath.Join(t.TempDir(), "a.cube")
	state := func(contents *string) State { return digs(dug(1).withLUT(lut, contents), 1, 2) }
	for name, store := range map[string]func(p place){
		"write": func(p place) { put(t, lut, "table"); ok(t, Write(t.Context(), p.path, state(nil), nil)) },
		"save": func(p place) {
			session, _ := p.open(t)
			s := state(nil)
			p.journalled(t, session, s)
			put(t, lut, "table")
			ok(t, session.Save(s).Wait())
			ok(t, os.Remove(lut))
			ok(t, session.Save(s).Wait())
			if session.Modified() {
				t.Error("carrying counts as a change")
			}
		},
		"found later": func(p place) {
			ok(t, Write(t.Context(), p.path, state(nil), nil))
			report, err := Check(p.path)
			if wantError(t, err, ErrMissingFile); report.Damaged || len(report.Missing) != 1 || report.Missing[0].Path != lut {
				t.Errorf("%+v", report)
			}
			put(t, lut, "table")
			must(Check(p.path))
			session, s := p.open(t)
			ok(t, session.Save(s).Wait())
		},
	} {
		t.Log(name)
		p := written(t, dug(0))
		store(p)
		ok(t, os.RemoveAll(lut))
		must(Check(p.path))
		p.holds(t, state(new("table")))
	}
	put(t, lut, "table")
	written(t, NewState(state(nil).Document())).holds(t, NewState(state(new("table")).Document()))
	p := newPlace(t)
	if losses := must(Share(t.Context(), p.path, state(nil), nil)); len(losses)+len(ShareLosses(state(nil))) > 0 {
		t.Error(losses)
	}
	p.holds(t, NewState(state(nil).withLUT("a.cube", new("table")).Document()))
}

func TestAFileThatASaveCarriedOutlastsItsSource(t *testing.T) {
	lut := filepath.Join(t.TempDir(), "a.cube")
	put(t, lut, "table")
	p := written(t, dug(0))
	session, s := p.open(t)
	s = s.withLUT(lut, nil)
	ok(t, session.Save(s).Wait())
	ok(t, os.Remove(lut))
	ok(t, session.Save(s.withSettings(func(s *scene.Settings) { s.Look.Sky.Hour++ })).Wait())
	must(Check(p.path))
}

func TestLostContentsAreReportedAndReadAgain(t *testing.T) {
	lut := filepath.Join(t.TempDir(), "a.cube")
	want := dug(1).withLUT(lut, new("table"))
	p := written(t, want)
	tamper(t, p.path, "UPDATE records SET data = x'00' WHERE kind = 29")
	session, s, report, err := Open(p.recovery, p.path, nil)
	ok(t, err)
	defer session.Close()
	ok(t, difference(s, dug(1).withLUT(lut, nil)))
	if wantNote(t, report, `copy of "a.cube" is lost`); !report.Damaged || len(report.Missing) != 1 {
		t.Errorf("%+v", report)
	}
	put(t, lut, "table")
	ok(t, session.Save(s).Wait())
	p.holds(t, want)
}

func TestAPieceCannotBeRepeatedToFillMemory(t *testing.T) {
	p := written(t, dug(0).withLUT("a.cube", new("table")))
	rewriteRow(t, p.path, ask[int64](p.path, "SELECT id FROM records WHERE kind = 28"), func(data []byte) []byte {
		return append([]byte{2, data[1]}, data[1:]...)
	})
	s, report, err := Read(p.path, nil)
	ok(t, err)
	if wantNote(t, report, "is lost"); s.Document().Look.Grade.LUT.Contents != nil {
		t.Error("the file was read")
	}
}

func TestRefreshed(t *testing.T) {
	sound := func(string, property.File) error { return nil }
	lut := filepath.Join(t.TempDir(), "a.cube")
	d := dug(0).withLUT(lut, new("old")).Document()
	if Refreshed(d, sound) != d {
		t.Error("a source that is gone changed the document")
	}
	if put(t, lut, "old"); Refreshed(d, sound) != d {
		t.Error("a source that is the same changed the document")
	}
	if put(t, lut, "new"); *Refreshed(d, sound).Look.Grade.LUT.Contents != "new" || *d.Look.Grade.LUT.Contents != "old" {
		t.Error("the new contents are not in the result alone")
	}
	t.Chdir(filepath.Dir(lut))
	if bare := dug(0).withLUT("a.cube", new("old")).Document(); Refreshed(bare, sound) != bare {
		t.Error("a bare name was taken for a file in the working folder")
	}
}
