package projects

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"karst/projects/internal/table"
	"karst/world"
)

func varied() State {
	e := newEditor(1)
	for range 60 {
		e.move()
	}
	s := e.state.WithStep("Everything", everything().Document()).withWorld("Rock", template("rock"))
	s.Thumbnail = bytes.Repeat([]byte("picture"), 800)
	return digs(s, 0, 3)
}

// everyRow is the file's contents as another reader of SQLite sees them.
func everyRow(path string) string {
	const columns = "SELECT id, kind, sum, quote(data) AS data FROM "
	return ask[string](path, "SELECT group_concat(id || ' ' || kind || ' ' || sum || data) FROM ("+
		columns+"records UNION ALL "+columns+"spares UNION ALL "+columns+"kept)")
}

// A flip must be detected unless it is in a byte that holds nothing. Most of
// those tried are in page headers and the schema. KARST_FLIPS=10000 is the long form.
func TestFlippedBits(t *testing.T) {
	want := varied()
	p, r := written(t, want), rand.New(rand.NewPCG(1, 1))
	whole, rows := must(os.ReadFile(p.path)), everyRow(p.path)
	flips, detected, unopened := setting("KARST_FLIPS", 240), 0, 0
	for i := range flips {
		at := r.IntN(len(whole))
		switch i % 8 {
		case 0:
			at %= 120
		case 1:
			at = 4095 - at%330
		case 2, 3:
			at = at&^4095 + r.IntN(24)
		}
		flipped, bit := slices.Clone(whole), byte(1)<<r.IntN(8)
		flipped[at] ^= bit
		ok(t, os.WriteFile(p.path, flipped, 0o666))
		got, report, readErr := Read(p.path, newStore())
		if readErr != nil {
			unopened++
		} else if err := difference(got, want); err != nil && !report.Damaged {
			t.Fatalf("byte %d ^ %#x: silently wrong: %v", at, bit, err)
		}
		if _, err := Check(p.path); err != nil {
			detected++
		} else if readErr != nil || report.Damaged || everyRow(p.path) != rows {
			t.Fatalf("byte %d ^ %#x: not detected", at, bit)
		} else if i%8 < 4 {
			// The byte must not matter to writing either.
			session, s := p.open(t)
			s = digs(s, 3, 1)
			ok(t, session.Save(s).WaitKept())
			ok(t, session.Close())
			p.holds(t, s)
		}
		if readErr != nil && at >= 4096 {
			t.Fatalf("byte %d ^ %#x cost the whole project: %v", at, bit, readErr)
		}
	}
	t.Logf("%d flips in %d bytes: %d detected, the rest in unused bytes; %d, all in the first page, kept it from opening", flips, len(whole), detected, unopened)
}

func TestAnyDeletedRowIsDetected(t *testing.T) {
	want := dug(3)
	want.Thumbnail = []byte("picture")
	p := written(t, want)
	whole := must(os.ReadFile(p.path))
	for _, name := range []string{"records", "spares", "kept"} {
		for row := range ask[int](p.path, "SELECT count(*) FROM "+name) {
			pick := fmt.Sprintf("FROM %s ORDER BY id LIMIT 1 OFFSET %d", name, row)
			kind := ask[int](p.path, "SELECT kind "+pick)
			tamper(t, p.path, "DELETE FROM "+name+" WHERE id = (SELECT id "+pick+")")
			report, err := Check(p.path)
			wantError(t, err, ErrDamaged)
			got, _, err := Read(p.path, nil)
			ok(t, err)
			// Only patches and the thumbnail have no spare.
			if lost := difference(got, want) != nil; lost != (kind == 1 || kind == 2) || len(report.Notes) == 0 {
				t.Errorf("row %d of %s, of kind %d: lost is %v; %q", row, name, kind, lost, report.Notes)
			}
			ok(t, os.WriteFile(p.path, whole, 0o666))
		}
	}
}

func TestLosingBothCopiesOfARecordIsReported(t *testing.T) {
	p := written(t, varied())
	whole := must(os.ReadFile(p.path))
	for _, kind := range []int{3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 18, 21, 22, 23, 24, 25, 26, 27, 28} {
		id := ask[int64](p.path, fmt.Sprint("SELECT max(id) FROM records WHERE kind = ", kind))
		tamper(t, p.path, "DELETE FROM records WHERE id = ?; DELETE FROM spares WHERE id = ?", id, id)
		if _, report, err := Read(p.path, nil); err != nil {
			wantError(t, err, ErrDamaged)
		} else if !report.Damaged {
			t.Errorf("kind %d: no report", kind)
		}
		ok(t, os.WriteFile(p.path, whole, 0o666))
	}
}

func TestOneDamagedChunkCostsThatChunk(t *testing.T) {
	want := dug(40)
	p, victim := written(t, want), world.ChunkAt(digCentre(17), 0)
	file := must(os.ReadFile(p.path))
	file[bytes.Index(file, topSculpt(want.World()).Packed(victim.Pos))+40] ^= 4
	ok(t, os.WriteFile(p.path, file, 0o666))

	session, s, report, err := Open(p.recovery, p.path, newStore())
	ok(t, err)
	defer session.Close()
	if lost := differing(topSculpt(s.World()), topSculpt(want.World())); !slices.Equal(lost, []world.Pos{victim.Pos}) || len(s.Steps) != 41 {
		t.Fatalf("lost %v, with %d steps", lost, len(s.Steps))
	}
	if len(report.LostChunks) != 1 || report.LostChunks[0].Box != victim.Box() {
		t.Errorf("%+v", report)
	}
	wantNote(t, report, victim.Box().String())
	saving := session.Save(s)
	ok(t, saving.WaitKept())
	p.holds(t, s)
	if !bytes.Equal(must(os.ReadFile(saving.DamagedCopy())), file) {
		t.Error("the damaged file was not kept as it was")
	}
	if again := session.Save(s); again.Wait() != nil || again.DamagedCopy() != "" {
		t.Error("the mended file was taken for damaged")
	}
	// Writing over a damaged project keeps it too, and never over an earlier copy.
	ok(t, session.Close())
	ok(t, os.WriteFile(p.path, file, 0o666))
	ok(t, Write(context.Background(), p.path, s, nil))
	must(os.Stat(p.path[:len(p.path)-len(Extension)] + ".damaged-2.karst"))
}

func TestAWipedPageCostsOnlyItsChunks(t *testing.T) {
	want := dug(140)
	p := written(t, want)
	file := must(os.ReadFile(p.path))
	for _, i := range []int{30, 110} {
		clear(file[bytes.Index(file, topSculpt(want.World()).Packed(world.ChunkAt(digCentre(i), 0).Pos))&^4095:][:4096])
	}
	ok(t, os.WriteFile(p.path, file, 0o666))
	got, report, err := Read(p.path, nil)
	ok(t, err)
	if lost := len(differing(topSculpt(got.World()), topSculpt(want.World()))); lost < 2 || lost > 30 || lost != len(report.LostChunks) || len(got.Steps) != 141 {
		t.Errorf("%d chunks lost, %d reported, %d steps", lost, len(report.LostChunks), len(got.Steps))
	}
}

func TestADamagedKeptChunkIsRebuilt(t *testing.T) {
	want := dug(4)
	p := written(t, want)
	tamper(t, p.path, "UPDATE kept SET sum = sum + 1 WHERE id = 2")
	session, s, report, err := Open(p.recovery, p.path, newStore())
	ok(t, err)
	defer session.Close()
	if wantNote(t, report, "rebuild 1 kept chunk that had been damaged"); report.Kept != 3 {
		t.Errorf("%+v", report)
	}
	saving := session.Save(s)
	ok(t, saving.WaitKept())
	p.holds(t, want)
	if must(Check(p.path)).Kept != 4 || saving.DamagedCopy() != "" {
		t.Error("the chunk is not back, or a copy was made though nothing was lost")
	}
}

// rewriteRow changes a row in all tables and gives it a true checksum.
func rewriteRow(t *testing.T, path string, id int64, change func([]byte) []byte) {
	ok(t, table.Project.Update(path, func(tx *table.Tx) error {
		for _, name := range []table.Name{table.Records, table.Spares, table.Kept} {
			if row, found := tx.Get(name, id); found {
				if err := tx.Put(name, table.NewRow(id, row.Kind, change(row.Data))); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

func TestCheckUnpacksVoxels(t *testing.T) {
	w := dug(1).World()
	s := started(w.WithLayer(1, world.Layer{Sculpt: w.Layers[1].Sculpt.WithPacked(world.Pos{}, []byte("not voxels"))}))
	p := newPlace(t)
	ok(t, Write(context.Background(), p.path, s, nil))
	report, err := Check(p.path)
	if wantError(t, err, ErrDamaged); len(report.LostChunks) != 1 {
		t.Errorf("%+v", report)
	}
}

// Checksums keep chance damage from the decoders; this is what a faulty writer could give them.
func TestMalformedRecordsAreRefused(t *testing.T) {
	p, r := written(t, varied()), rand.New(rand.NewPCG(2, 2))
	whole, ids := must(os.ReadFile(p.path)), ask[int64](p.path, "SELECT max(id) FROM records")
	for range 100 {
		id, at, value, cut := r.Int64N(ids+1), r.Int(), byte(r.IntN(256)), r.IntN(4) == 0
		rewriteRow(t, p.path, id, func(data []byte) []byte {
			if data[at%len(data)] += max(value, 1); cut {
				return data[:max(at%len(data), 1)]
			}
			return data
		})
		if _, err := Check(p.path); err == nil && id != 0 && !cut {
			t.Errorf("record %d was changed unnoticed", id)
		}
		if session, s, _, err := Open("", p.path, nil); err == nil {
			s.History(0)
			ok(t, session.Close())
		}
		ok(t, os.WriteFile(p.path, whole, 0o666))
	}
}
