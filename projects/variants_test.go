package projects

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// withVariant adds a step that makes a variant, whose id follows from its name.
func (s State) withVariant(name string) State {
	d, id := s.Document(), scene.DerivedID(name)
	return s.WithStep("New variant "+name, scene.JoinVariants(append(d.AllVariants(), scene.Variant{ID: id, Name: name, Document: d}), id))
}

func (s State) switched(name string) State {
	return s.WithStep("Switch to "+name, s.Document().SwitchVariant(must(s.Document().FindVariant(name)).ID))
}

// threeVariants is the state in testdata/v2-variants.karst.
func threeVariants() State {
	s := digs(dug(4).withVariant("Wide"), 4, 1).switched("Main")
	note := scene.NewNote([3]float64{1, 2, 3}, "me", world.Camera{Eye: [3]float64{9, 9, 9}})
	copied := scene.NewPrefab(world.Placement{Prefab: growthPrefab, At: rock})
	note.ID, copied.ID = scene.DerivedID("note"), scene.DerivedID("copy")
	s = digs(s.withVariant("Lit").withObjects("Add", note, copied), 5, 1).switched("Wide")
	return s.WithStep("Rename", must(s.Document().RenameVariant(0, "First")))
}

func TestFormatVersion2HasVariants(t *testing.T) {
	const path = "testdata/v2-variants.karst"
	got, want := readWhole(t, path), threeVariants()
	for i, step := range got.Steps { // a later release may have other defaults
		all := step.AllVariants()
		for n, v := range all {
			all[n].Document = v.Document.WithSettings(func(s *scene.Settings) { s.Look = want.Document().Look })
		}
		got.Steps[i].Document = scene.JoinVariants(all, step.VariantID())
	}
	ok(t, difference(got, want))
}

func TestVariantsOutliveTheHistoryThatMadeThem(t *testing.T) {
	s := threeVariants()
	p := written(t, s)
	session, opened := p.open(t)
	opened.Steps, opened.At = opened.Steps[opened.At:], 0
	ok(t, session.Save(opened).Wait())
	s.Steps, s.At = s.Steps[s.At:], 0
	p.holds(t, s)

	shared := newPlace(t)
	must(Share(t.Context(), shared.path, threeVariants(), nil))
	shared.holds(t, NewState(s.Document()))
}

func TestUnsavedVariantsAreRecovered(t *testing.T) {
	p := written(t, dug(3))
	session, s := p.open(t)
	s = digs(digs(s.withVariant("A"), 3, 2).switched("Main"), 7, 1)
	session.Record(s)
	ok(t, session.Close())
	_, got, report := recovered(t, p.only(t))
	if ok(t, difference(got, s)); len(report.Notes) > 0 {
		t.Error(report.Notes)
	}
}

func TestAVariantThatIsSetAsideGetsItsLooksFiles(t *testing.T) {
	lut := filepath.Join(t.TempDir(), "warm.cube")
	ok(t, os.WriteFile(lut, []byte("the table"), 0o666))
	s := dug(1).withVariant("Graded").withSettings(func(s *scene.Settings) { s.Look.Grade.LUT = property.File{Path: lut} }).switched("Main")
	got := must(readWhole(t, written(t, NewState(s.Document())).path).Document().FindVariant("graded"))
	if contents := got.Document.Look.Grade.LUT.Contents; contents == nil || *contents != "the table" {
		t.Errorf("the variant carries %v", contents)
	}
}

func TestDamageToAVariantCostsOnlyThat(t *testing.T) {
	s := NewState(threeVariants().Document())
	for kind, note := range map[int]string{38: "list of variants is lost", 39: `variant "Lit" is lost`, 30: "is lost", 4: "records are missing"} {
		p := written(t, s)
		last := ask[int64](p.path, fmt.Sprint("SELECT max(id) FROM records WHERE kind = ", kind))
		tamper(t, p.path, "DELETE FROM records WHERE id = ?", last)
		got, report, err := Read(p.path, nil)
		ok(t, err)
		wantNote(t, report, "nothing in it is lost")
		ok(t, difference(got, s))

		tamper(t, p.path, "DELETE FROM spares WHERE id = ?", last)
		got, report, err = Read(p.path, nil)
		ok(t, err)
		wantNote(t, report, note)
		ok(t, worldDifference(got.World(), s.World()))
		if first, err := got.Document().FindVariant("First"); kind == 39 || kind == 30 {
			ok(t, err)
			ok(t, worldDifference(first.Document.World, dug(4).World()))
		}
	}
}

// tenVariants adds nine variants with five digs each. With apart false, the same digs are all in the one that there is.
func tenVariants(s State, apart bool) State {
	s = NewState(s.Document())
	for i := range 9 {
		if apart {
			s = s.switched("Main").withVariant(fmt.Sprint("Variant ", i))
		}
		s = digs(s, 100+5*i, 5)
	}
	return NewState(s.Document())
}

func TestVariantsShareTheirChunks(t *testing.T) {
	const common = 60
	p := written(t, tenVariants(dug(common), true))
	count := func(kind int) int {
		return ask[int](p.path, fmt.Sprint("SELECT count(*) FROM records WHERE kind = ", kind))
	}
	alone := written(t, tenVariants(dug(common), false))
	if want := ask[int](alone.path, "SELECT count(*) FROM records WHERE kind = 1"); count(1) != want || count(4) != common+8*5 {
		t.Errorf("there are %d patches and %d parts, want %d and %d", count(1), count(4), want, common+8*5)
	}
	d := readWhole(t, p.path).Document()
	for _, v := range d.AllVariants() {
		unshared := 0
		for range topSculpt(v.Document.World).ChangedSince(topSculpt(d.World)) {
			unshared++
		}
		if unshared > 10 {
			t.Errorf("once it is read, %q has %d chunks that the current variant does not share", v.Name, unshared)
		}
	}
}

func TestAListOfVariantsThatCannotBeReadBackIsRefused(t *testing.T) {
	d := dug(1).Document()
	for cause, list := range map[string]scene.Variants{
		"are current":        {{ID: 1, Document: d}},
		"the id of another":  {{ID: 1}, {ID: 1, Document: d}},
		"variants of its":    {{ID: 1}, {ID: 2, Document: threeVariants().Document()}},
		"no world, or no se": {{ID: 1}, {ID: 2, Document: new(scene.Document)}},
	} {
		settings := *d.Settings
		settings.Variants = list
		err := Write(t.Context(), newPlace(t).path, NewState(&scene.Document{World: d.World, Settings: &settings}), nil)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// BenchmarkVariants gives the file and the memory of a site of 2,000 digs with nine more variants of five digs each,
// against the same site with all those digs in one.
func BenchmarkVariants(b *testing.B) {
	common := site("rock", rock, 2000)
	for b.Loop() {
		one, ten := cost(b, tenVariants(common, false)), cost(b, tenVariants(common, true))
		b.ReportMetric(one.file/1e6, "file-MB")
		b.ReportMetric(ten.file/one.file, "file-ten/one")
		b.ReportMetric(one.open/1e6, "open-MB")
		b.ReportMetric(ten.open/one.open, "open-ten/one")
	}
}
