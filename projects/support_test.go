package projects

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"karst/procgen"
	"karst/render/look"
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

func template(name string) *world.World { return must(procgen.NewTemplate(name, 1)).World }

func newStore() *world.Store { return world.NewStore(world.StoreOptions{BudgetBytes: 2 << 30}) }

// rock is deep enough in the rock template for nothing else to be there.
var rock = world.Pos{2000, 2000, -2000}

func dig(w *world.World, centre world.Pos, radius float64) *world.World {
	w, layer := w.StrokeLayer()
	return w.Apply(layer, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: centre, Radius: radius}})
}

// digs returns the state after n more digs, each within a chunk of its own.
func digs(s State, first, n int) State {
	h := s.History(0)
	for i := first; i < first+n; i++ {
		h.Commit(fmt.Sprint("Dig ", i), dig(h.World(), digCentre(i), float64(5+i%20)))
	}
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

func digCentre(i int) world.Pos {
	return world.ChunkAt(rock, 0).Pos.Add(world.Pos{int32(i % 32), int32(i / 32), 0}).Shl(6).Offset(32 - int32(i%7))
}

func dug(n int) State { return digs(NewState(template("rock")), 0, n) }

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

// holds checks that the project is whole and has the state.
func (p place) holds(t testing.TB, want State) {
	t.Helper()
	if report, err := Check(p.path); err != nil {
		t.Fatal(err, report.Notes)
	}
	got, _, err := Read(p.path, nil)
	ok(t, err)
	ok(t, difference(got, want))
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
func difference(got, want State) error {
	if len(got.Steps) != len(want.Steps) || got.At != want.At {
		return fmt.Errorf("at step %d of %d, want %d of %d", got.At, len(got.Steps), want.At, len(want.Steps))
	}
	for i, step := range want.Steps {
		if got.Steps[i].Label != step.Label || got.Steps[i].Note != step.Note {
			return fmt.Errorf("step %d is %q with the note %q, want %q with %q", i, got.Steps[i].Label, got.Steps[i].Note, step.Label, step.Note)
		}
		if err := worldDifference(got.Steps[i].World, step.World); err != nil {
			return fmt.Errorf("step %d, %q: %w", i, step.Label, err)
		}
	}
	got.Steps, want.Steps, got.UnknownLinks, want.UnknownLinks = nil, nil, nil, nil
	if g, w := fmt.Sprint(got), fmt.Sprint(want); g != w {
		return fmt.Errorf("the settings are %s, want %s", g, w)
	}
	return nil
}

func worldDifference(got, want *world.World) error {
	if !slices.Equal(got.Materials, want.Materials) || got.Home != want.Home || got.VoxelMetres != want.VoxelMetres || len(got.Layers) != len(want.Layers) {
		return errors.New("the materials, home, voxel size or number of layers differ")
	}
	if !slices.Equal(got.Lamps, want.Lamps) {
		return errors.New("the lights differ")
	}
	for i, w := range want.Layers {
		g := got.Layers[i]
		switch {
		case g.ID != w.ID || g.Name != w.Name || g.Hidden != w.Hidden || (g.Generator == nil) != (w.Generator == nil):
			return fmt.Errorf("layer %d is %q, want %q", i, g.Name, w.Name)
		case g.Locked != w.Locked || g.Solo != w.Solo || g.SoloToggled != w.SoloToggled || !reflect.DeepEqual(g.Tunnels, w.Tunnels):
			return fmt.Errorf("layer %d has another lock, solo or tunnels", i)
		case w.Generator != nil && fmt.Sprint(g.Generator.Spec()) != fmt.Sprint(w.Generator.Spec()):
			return fmt.Errorf("layer %d has another generator", i)
		case !slices.EqualFunc(g.Placements, w.Placements, samePlacement):
			return fmt.Errorf("layer %d has other placements", i)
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

func samePlacement(a, b world.Placement) bool {
	p, q := a.Prefab, b.Prefab
	a.Prefab, b.Prefab = nil, nil
	return reflect.DeepEqual(a, b) && (p == q || p != nil && q != nil && p.Name == q.Name && p.Source == q.Source && len(differing(p.Voxels, q.Voxels)) == 0)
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
	return &editor{random: rand.New(rand.NewPCG(seed, 0)), state: NewState(template("rock"))}
}

func (e *editor) move() {
	e.moves++
	r, s := e.random, &e.state
	// The move's number rides along, so that a test can tell which state it has.
	s.Cameras = []world.Camera{{Name: "moves", FOV: float64(e.moves)}}
	s.View = world.Camera{Eye: [3]float64{r.Float64(), -1, 1e9}, FOV: 50}
	switch roll := r.IntN(20); {
	case roll < 3:
		s.At = max(s.At-1-r.IntN(3), 0)
	case roll < 5:
		s.At = min(s.At+1, len(s.Steps)-1)
	case roll < 6:
		must(0, s.Look.Set("sky.hour", fmt.Sprint(24*r.Float64())))
		s.Looks = map[string]look.Look{e.name(): s.Look}
		s.Thumbnail = []byte(e.name())
	default:
		if w := e.change(s.World()); w != s.World() {
			s.Steps = append(slices.Clip(s.Steps[:s.At+1]), world.Step{Label: e.name(), World: w})
			s.Steps = s.Steps[max(len(s.Steps)-editorSteps, 0):]
			s.At = len(s.Steps) - 1
		}
	}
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
	switch roll := r.IntN(24); {
	case roll == 0:
		m := world.Glowing(e.name(), 1, 2, uint8(r.IntN(256)), r.Float32())
		m.Slot, m.Flux, m.Metal, m.Transparency = 7, 3, r.Float32(), r.Float32()
		return w.WithMaterials(append(slices.Clip(w.Materials), m))
	case roll == 1 && len(w.Layers) < 6:
		return w.Push(layer)
	case roll == 2 && len(w.Layers) > 1:
		return w.WithLayers(slices.Delete(slices.Clone(w.Layers), i, i+1))
	case roll == 3:
		layer.Name, layer.Hidden = e.name(), r.IntN(3) == 0
		layer.Locked, layer.Solo, layer.SoloToggled = e.moves%3 == 0, e.moves%4 == 0, e.moves%5 == 0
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
		layer.Sculpt, layer.Placements = world.Sculpt{}, nil
	case roll <= 8 && layer.Generator == nil:
		prefab := &world.Prefab{Name: e.name(), Source: e.name(), Voxels: world.Sculpt{}.Apply(e.edit(w))}
		if len(layer.Placements) > 0 && r.IntN(2) == 0 {
			prefab = layer.Placements[0].Prefab
		}
		layer.Placements = append(slices.Clip(layer.Placements), world.Placement{
			Prefab: prefab, At: world.Pos{-5, r.Int32N(9), 1 << 28}, Turn: [3]float64{1, 2, r.Float64()}, Scale: 1.5,
			Mirror: [3]bool{true, false, r.IntN(2) == 0}, Mode: world.PlaceMode(r.IntN(3)), ClearInside: r.IntN(2) == 0,
		})
	case roll == 10:
		lamp := spot
		lamp.Name, lamp.At[0] = e.name(), r.Float64()
		return w.WithLamps(append(slices.Clone(w.Lamps[r.IntN(len(w.Lamps)+1)/2:]), lamp))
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
