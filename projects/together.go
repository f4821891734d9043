package projects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"karst/internal/parallel"
	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// ErrUnrelated refuses a merge of files that are not of one [State.Family].
var ErrUnrelated = errors.New("they are not versions of one project, so there is nothing to merge by; karst import brings one project into another")

// ReadTogether returns the current step of each of some projects, and no history. What versions of one project have in common they
// share in memory, so comparing them costs what differs. Every byte is verified, and any damage is an error.
//
// The files that they follow are found as if each project were at the path at, as it was before git gave it a temporary name.
func ReadTogether(at string, paths ...string) ([]State, error) {
	t := readSheets(at, paths)
	all, err := t.load(false)
	if err != nil {
		return nil, err
	}
	states := make([]State, len(all))
	for i, p := range all {
		states[i] = p.state
		states[i].Steps, states[i].At = p.state.Steps[p.state.At:p.state.At+1], 0
	}
	return states, nil
}

// A together is some projects that are being read.
type together struct {
	paths  []string
	sheets []*record.Sheet // nil for a file that must be read the long way
	errs   []error
	*locator
}

func readSheets(at string, paths []string) *together {
	t := &together{paths, make([]*record.Sheet, len(paths)), make([]error, len(paths)), newLocator(at)}
	t.stored = map[string]record.Link{}
	read := func(i int) {
		var first *record.Sheet
		if i > 0 {
			first = t.sheets[0]
		}
		t.errs[i] = view(table.Project, paths[i], func(tx *table.Tx) error {
			t.sheets[i] = record.ReadSheet(tx, first)
			return nil
		})
	}
	read(0)
	parallel.Each(context.Background(), len(paths)-1, nil, func(i int) { read(i + 1) })
	return t
}

// load builds the documents. With wholeFirst, the first has its history.
func (t *together) load(wholeFirst bool) ([]*loaded, error) {
	for i, err := range t.errs {
		if err != nil {
			return nil, named(t.paths[i], err)
		}
	}
	sheets := slices.Clone(t.sheets)
	if wholeFirst {
		sheets[0] = nil
	}
	tips, err := record.LoadTips(sheets, t.locate)
	if err != nil { // reading each by itself tells which has the fault
		tips = make([]*record.Loaded, len(sheets))
	}
	all := make([]*loaded, len(tips))
	for i, tip := range tips {
		if tip != nil {
			all[i] = &loaded{document: tip, state: stateOf(tip.Document, t.unknown)}
			continue
		}
		if all[i], err = loadBy(t.locator, t.paths[i], nil, structural); err == nil && all[i].report.Damaged {
			err = fmt.Errorf("%w; karst check says how, and saving it in Karst mends it", ErrDamaged)
		}
		if err != nil {
			return nil, named(t.paths[i], err)
		}
	}
	return all, nil
}

// A Merging is the three versions of a merge, as [ReadTogether] gives them, with ours taken for writing. It must be closed.
type Merging struct {
	Base         *scene.Document // nil if the two have none
	Ours, Theirs *scene.Document

	at     string
	file   *projectFile
	state  State
	merged scene.Descent  // of their step
	ledger *record.Ledger // nil if the file must be written anew
	stored map[string]record.Link
}

// OpenMerge reads three versions of a project. If base is an empty file, as git gives for one that both sides have added,
// the base is the last step that both have in their histories. at is as for [ReadTogether].
func OpenMerge(at, base, ours, theirs string) (_ *Merging, err error) {
	m := &Merging{at: at}
	if m.file, err = takeProject(lock.Borrow, ours); err != nil {
		return nil, named(ours, err)
	}
	if err := m.read(base, ours, theirs); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (m *Merging) read(base, ours, theirs string) error {
	paths := []string{ours, theirs, base}
	if info, err := os.Stat(base); err == nil && !info.IsDir() && info.Size() == 0 {
		paths = paths[:2]
	}
	t := readSheets(m.at, paths)
	own := t.sheets[0]
	if len(paths) == 2 && own != nil && t.sheets[1] != nil {
		if common := own.Common(t.sheets[1]); common != nil {
			t.paths, t.sheets = append(t.paths, ours), append(t.sheets, common)
		}
	}
	all, err := t.load(own == nil || !own.Appendable())
	if err == nil && all[0].contents == nil {
		if m.ledger = all[0].document.Appender(own); m.ledger == nil {
			all, err = t.load(true)
		}
	}
	if err != nil {
		return err
	}
	for i, p := range all {
		if p.state.Family != all[0].state.Family {
			return fmt.Errorf("%s and %s: %w", ours, t.paths[i], ErrUnrelated)
		}
	}
	p := all[0]
	if p.contents == nil {
		m.file.revision, p.kept = own.Head.Revision, own.Kept
		m.file.kept = p.keptIndexFor(p.state.World())
	} else {
		m.file.revision, m.file.kept, m.ledger = p.contents.Head.Revision, p.keptIndex(), p.document.Ledger()
	}
	if m.file.kept == nil && p.contents != nil {
		m.ledger = nil
	}
	m.state, m.stored, m.Ours, m.Theirs = p.state, t.stored, p.state.Document(), all[1].state.Document()
	m.merged = all[1].state.Steps[all[1].state.At].Descent
	if m.state.UnknownLinks = t.unknown; len(all) > 2 && (len(paths) > 2 || all[2].contents == nil) {
		m.Base = all[2].state.Document()
	}
	return nil
}

// Save adds one step to our history, and writes it wholly or not at all. It then brings the kept chunks up to date, as far as it can.
func (m *Merging) Save(ctx context.Context, label string, d *scene.Document, store *world.Store) error {
	state, h := m.state, m.state.History(0)
	if h.Commit(label, d); d != m.Ours {
		h.NoteMerged(append([]scene.ID{m.merged.ID}, m.merged.Merged()...))
	}
	state.Steps, state.At = h.Steps(), h.At()
	c, err := commitOf(ctx, cmp.Or(m.ledger, record.New()), state, m.ledger == nil)
	if err != nil {
		return named(m.file.path, err)
	}
	// A link stays as a file had it, wherever that file lay.
	for i, link := range c.head.Links {
		stored, known := m.stored[link.Path]
		if !known {
			stored = state.projectLinks([]record.Link{link}, m.at)[0]
		}
		stored.ID = link.ID
		c.head.Links[i] = stored
	}
	if m.ledger == nil {
		var file *projectFile
		if file, _, err = rewrite(ctx, m.file.path, m.file, true, c); err == nil {
			m.file = file
		}
	} else if err = m.file.update(ctx, c); errors.Is(err, errRewrite) {
		err = errors.New("another program has changed it during the merge; merge again")
	}
	if err != nil {
		return named(m.file.path, err)
	}
	// The merge is in the file, and what follows only tidies it.
	if _ = m.file.scrub(); m.file.kept != nil && !m.file.lock.Shared() { // an editor has its own index of them
		_ = m.file.keep(ctx, d.World, store)
	}
	return nil
}

// Close lets go of ours.
func (m *Merging) Close() { m.file.lock.Release() }
