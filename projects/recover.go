package projects

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/world"
)

// A Recovery is unsaved work that a session left behind.
type Recovery struct {
	Name string // as [Session.Name] gave it
	// Project is the file that the work adds to, or "" if it was untitled. A project
	// that was renamed within its folder is found. For one that went elsewhere,
	// Missing is set: ask the user, and put its new path here before [Recover].
	Project string
	Missing bool
	Time    time.Time // of the last change
	Steps   int       // in the undo history, saved ones included
	Journal string    // the file that holds the work
	Err     error     // why it cannot be recovered, if so; it can still be discarded
}

// Recoverable lists the work that sessions which no longer run have left in
// recoveryDir, the newest first. It clears away journals that hold nothing unsaved.
func Recoverable(recoveryDir string) ([]Recovery, error) {
	entries, err := os.ReadDir(recoveryDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, named(recoveryDir, err)
	}
	var found []Recovery
	for _, entry := range entries {
		name := entry.Name()
		isTemporary := strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
		if !entry.Type().IsRegular() || !isTemporary && !strings.HasSuffix(name, journalSuffix) {
			continue
		}
		j := journal{path: filepath.Join(recoveryDir, name)}
		if j.lock, err = takeSettled(table.Journal, j.path); errors.Is(err, lock.ErrHeld) || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if isTemporary {
			_ = j.remove()
		} else if r, worth := describe(j.path, err); worth {
			found = append(found, r)
		} else {
			_ = j.remove()
		}
		j.lock.Release()
	}
	slices.SortFunc(found, func(a, b Recovery) int { return b.Time.Compare(a.Time) })
	return found, nil
}

func describe(journal string, err error) (r Recovery, worth bool) {
	var head record.Head
	if err == nil {
		head, err = headOf(table.Journal, journal)
	}
	if err != nil {
		r = Recovery{Name: "Unreadable", Journal: journal, Err: named(journal, err)}
		if info, err := os.Stat(journal); err == nil {
			r.Time = info.ModTime()
		}
		return r, true
	}
	r = Recovery{Project: head.Project, Time: head.Time, Steps: head.Steps, Journal: journal}
	saved := false
	if r.Project != "" {
		project, err := readHead(r.Project)
		if err != nil || project.Lineage != head.Lineage && !continues(project, head) {
			if path, renamed, ok := findRenamed(head); ok {
				r.Project, project, err = path, renamed, nil
			}
		}
		r.Missing = errors.Is(err, fs.ErrNotExist)
		saved = err == nil && project.Revision.Writer == head.Revision.Writer && project.Revision.Serial >= head.Revision.Serial
	}
	r.Name = nameOf(cmp.Or(r.Project, head.Source))
	return r, !head.Unchanged && !saved
}

func readHead(path string) (record.Head, error) { return headOf(table.Project, path) }

func headOf(format table.Format, path string) (head record.Head, err error) {
	err = view(format, path, func(tx *table.Tx) (err error) {
		head, err = record.ReadHead(tx)
		return err
	})
	return head, err
}

// continues reports whether a project is the journal's base, or a later save by the journal's
// own session. An earlier one, which Save As left behind, lacks records that the journal needs.
func continues(project, journal record.Head) bool {
	return follows(project.Revision, journal.Base, journal.Revision.Writer)
}

func findRenamed(journal record.Head) (path string, head record.Head, found bool) {
	dir := filepath.Dir(journal.Project)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if path = filepath.Join(dir, entry.Name()); strings.HasSuffix(path, Extension) {
			if head, err := readHead(path); err == nil && continues(head, journal) {
				return path, head, true
			}
		}
	}
	return "", record.Head{}, false
}

// Discard removes the work for good.
func (r Recovery) Discard() error {
	held, err := lock.Take(r.Journal)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return named(r.Journal, err)
	}
	return (&journal{path: r.Journal, lock: held}).remove()
}

// Recover opens the work as a session, which takes over its journal. It is modified
// until saved, and changes no project before then.
//
// If the project is as the work left it, the session is that project's. If it has
// been saved by another since, is open, read-only or gone, the session is untitled
// and has as much as can be had; the report says which, and what is lacking.
func Recover(from Recovery, store *world.Store) (*Session, State, Report, error) {
	r := newRecorder("", store)
	r.journal.path = from.Journal
	state, report, err := r.recover(from)
	if err != nil {
		r.journal.lock.Release()
		if r.file != nil {
			r.file.lock.Release()
		}
		return nil, State{}, Report{}, named(from.Journal, err)
	}
	rewrite := r.behind
	session := r.start()
	if rewrite {
		_ = session.Flush() // a failure shows as the session's JournalError, and the old journal stays
	}
	return session, state, report, nil
}

func (r *recorder) recover(from Recovery) (state State, report Report, err error) {
	if r.journal.lock, err = takeSettled(table.Journal, from.Journal); err != nil {
		return state, report, err
	}
	var work *record.Contents
	if err := view(table.Journal, from.Journal, func(tx *table.Tx) (err error) {
		work, err = record.ReadContents(tx, false)
		return err
	}); err != nil {
		return state, report, err
	}
	r.source = work.Head.Source
	project := r.recoverProject(from.Project, work.Head, &report)
	var base *record.Contents
	var under *world.World
	if project != nil {
		base = project.contents
	}
	all := work.Over(base)
	complete := all.Complete()
	if !complete && project != nil && !continues(base.Head, work.Head) {
		under = project.state.World()
	}
	document, state, err := loadLocated(all, from.Project, true, under, newCarrier().read)
	if err != nil {
		return state, report, err
	}
	switch {
	case complete:
	case under != nil:
		report.note("The project no longer has all that the work was based on, so the unsaved edits were laid over what it has now.")
	case project == nil && work.Head.BaseIDs > 0:
		report.note("Only the chunks edited since the last save are here. If you can put the project back, close this without saving or discarding it and recover again.")
	default:
		report.Damaged = true
		report.note("Some records were damaged, so some chunks may lack their latest edits.")
	}
	if n := work.Head.Missing; n > 0 {
		report.note("A large change was still being written, and lacks %s.", count(n, "chunk"))
	}
	report.noteLosses(document.Lost)
	report.noteMissing(state.Document().Settings)
	if project != nil {
		// Those that the unsaved strokes have made stale are nothing to report.
		report.Kept = len(project.kept) - len(offer(project.kept, state.World(), r.store))
	}
	if err := r.record(state); err != nil {
		return state, report, err
	}
	// The old journal is replaced in one step, and by nothing less than itself. If
	// the project may yet turn up, it stays until there is new work to protect.
	for r.ledger.Unpacked() > 0 {
		r.ledger.Pack()
	}
	r.behind = complete || project != nil
	return state, report, nil
}

// recoverProject reads the project that a journal adds to, and takes it if it is fit to be saved over.
func (r *recorder) recoverProject(path string, journal record.Head, report *Report) *loaded {
	if path == "" {
		return nil
	}
	file, refused := takeProject(lock.Take, path)
	project, err := load(path, nil, structural)
	switch {
	case err != nil:
		report.note("The work is recovered as an untitled project, because its own cannot be read: %v.", named(path, err))
	case !continues(project.contents.Head, journal):
		report.note("The work is recovered as an untitled project, because %s has been saved since, or replaced. That file stays as it is.", path)
	case refused != nil:
		report.note("The work is recovered as an untitled project, because its own cannot be saved: %v.", named(path, refused))
	default:
		r.file, file.revision, r.filed = file, project.contents.Head.Revision, project.state.Document()
		return project
	}
	if refused == nil {
		file.lock.Release()
	}
	return project
}
