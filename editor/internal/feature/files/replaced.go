package files

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/crash"
	"karst/internal/watch"
	"karst/projects"
	"karst/render"
	"karst/scene"
	"karst/tools/ancestor"
	"karst/tools/merge"
)

// A lookout notices that the project's file is no longer the one that was opened or last saved.
type lookout struct {
	watcher *watch.Watcher // nil until there is a project
	looks   sync.WaitGroup
	sighting
}

// A sighting is what the lookout knows of one project.
type sighting struct {
	path    string
	due     bool
	looking chan finding // nil unless the file is being read
	found   finding
	told    finding // the last that the user has heard of
	heard   bool    // and the next finding counts as told
	asking  *shell.Dialog
}

// A finding is what is at the project's path. The zero finding is its own last save.
type finding struct {
	replacedBy projects.Revision
	trouble    string // why it cannot be read
	gone       bool
}

func (f finding) replaced() bool { return f.replacedBy != projects.Revision{} }

// lost reports that the document is no longer on the disk, even if it has been saved.
func (f finding) lost() bool { return f.gone || f.trouble != "" }

func (l *lookout) close() {
	if l.watcher != nil {
		l.watcher.Close()
	}
	l.looks.Wait()
}

// watchFile reads the head of the file, in the background, whenever anything has written to it.
func (e *Files) watchFile() {
	l, session := &e.lookout, e.Doc.Session
	if path := session.Path(); path != l.path {
		if l.watcher == nil {
			l.watcher = watch.Options{Removals: true}.New(e.Host.Wake)
		}
		l.watcher.Follow(slices.DeleteFunc([]string{path}, func(path string) bool { return path == "" }))
		l.sighting = sighting{path: path, due: path != ""}
	}
	if l.path == "" {
		return
	}
	select {
	case l.found = <-l.looking:
		if l.looking = nil; l.heard {
			l.told, l.heard = l.found, false
		}
	default:
	}
	if l.due = len(l.watcher.Saved()) > 0 || l.due; l.due && l.looking == nil {
		result := make(chan finding, 1)
		l.due, l.looking = false, result
		crash.GoIn(&l.looks, func() {
			result <- look(session)
			e.Host.Wake()
		})
	}
	e.tellOfFile()
}

func look(session *projects.Session) finding {
	switch by, replaced, err := session.Replaced(); {
	case errors.Is(err, fs.ErrNotExist):
		return finding{gone: true}
	case err != nil:
		return finding{trouble: words.Sentence(err.Error())}
	case replaced:
		return finding{replacedBy: by}
	}
	return finding{}
}

// lookAgain forgets what was found, after the session or the file has changed in a way that the watcher may not tell of.
func (l *lookout) lookAgain() { l.sighting = sighting{path: l.path, due: l.path != ""} }

// tellOfFile waits until the user's hands are free.
func (e *Files) tellOfFile() {
	l := &e.lookout
	if !l.found.replaced() && l.asking != nil { // git has put it back
		e.Dialogs.Close(l.asking)
		l.asking = nil
	}
	if l.found == l.told || l.looking != nil || !e.Calm() || e.Dialogs.Blocked() || e.Stage.Typing() {
		return
	}
	switch l.told = l.found; {
	case l.found.gone:
		e.Notices.Toast(kit.Warning, filepath.Base(l.path)+" is no longer on the disk. Saving writes it again.")
	case l.found.trouble != "":
		e.Notices.Toast(kit.Warning, l.found.trouble+" What is open here is not affected.")
	case l.found.replaced():
		e.askReplaced()
	}
}

// FinishingSave reports that kept chunks are still being added to the file, which git would take for a further change.
func (e *Files) FinishingSave() bool { return e.lastSave != nil && e.lastSave.Writing() }

func (e *Files) fileStatus() []shell.Status {
	s := shell.Status{Colour: kit.ColorAccent}
	switch found := e.lookout.found; {
	case found.replaced():
		s.Text, s.Help = "The file has changed", "Another program has replaced it. File > Reload offers to load it, or to merge in your unsaved work."
	case found.gone:
		s.Text, s.Help = "The file is gone", "Saving writes it again."
	case found.trouble != "":
		s.Text, s.Help = "The file cannot be read", found.trouble
	case e.FinishingSave():
		s = shell.Status{Text: "Finishing the save", Colour: kit.ColorMuted,
			Help: "Your work is safe. Karst is still adding to the file, so wait a moment before you commit or copy it."}
	default:
		return nil
	}
	return []shell.Status{s}
}

func (e *Files) unsaved() bool {
	e.Features.Finish()
	e.Doc.RecordAll()
	return e.Doc.Session.Modified()
}

// askReplaced offers what can be done about a file that another program has replaced.
func (e *Files) askReplaced() {
	compare := shell.Plain("Compare", func() { e.Actions.Do("compare.saved") })
	d := &shell.Dialog{
		Title: "“" + e.Doc.Name() + "” has changed on the disk", Width: 520,
		Message: "Another program has replaced the file, as git does. You have no unsaved work.",
		Answers: []shell.Answer{shell.Dismiss("Not now", nil), compare, shell.Primary("Reload", e.reload)},
	}
	if e.unsaved() {
		d.Message = "Another program has replaced the file, as git does. Merge joins the new file and the work that you have not saved, and loses neither."
		d.Answers = []shell.Answer{shell.Danger("Discard mine", e.reload), shell.Dismiss("Not now", nil), compare, shell.Primary("Merge", e.mergeFile)}
	}
	e.lookout.asking = d
	e.Dialogs.Ask(d)
}

// askOverwrite follows a save that found another's changes in the file. next is that of [Files.save].
func (e *Files) askOverwrite(next func()) {
	overwrite := func() { e.await(e.Doc.Session.SaveAs(e.Doc.Session.Path(), e.stateToSave()), next) }
	e.lookout.lookAgain()
	e.lookout.heard = true
	e.Dialogs.Ask(&shell.Dialog{
		Title: "“" + e.Doc.Name() + "” was not saved", Width: 520,
		Message: "Another program has changed the file since you opened it, and saving would lose those changes. Merge joins them and your unsaved work; save again after that.",
		Answers: []shell.Answer{
			shell.Danger("Overwrite", overwrite), shell.Dismiss("Cancel", nil), shell.Plain("Save as…", func() { e.saveAs(next) }), shell.Primary("Merge", e.mergeFile),
		},
	})
}

// askReload is the command. For a file that is as it was saved, it goes back to that.
func (e *Files) askReload() {
	switch {
	case e.lookout.found.replaced():
		e.askReplaced()
	case e.unsaved():
		e.Dialogs.Ask(&shell.Dialog{
			Title: "Go back to the saved “" + e.Doc.Name() + "”?", Message: "Your unsaved changes are gone for good.",
			Answers: []shell.Answer{shell.Danger("Reload", e.reload), shell.Dismiss("Cancel", nil)},
		})
	default:
		e.reload()
	}
}

// reload opens the file in place of the document, and keeps the view.
func (e *Files) reload() {
	old, view := e.Doc.Session, e.Stage.KeptCamera()
	path, shading := old.Path(), e.Stage.View
	keepDraft := func() {
		if shading == render.Draft {
			e.Stage.View = shading
		}
	}
	e.load(filepath.Base(path), func(ctx context.Context, _ func(float64)) (loaded, error) {
		old.LetGo()
		session, state, report, err := projects.Open(e.recoveryDir(), path, e.Doc.Store)
		if state.View = view; err != nil || ctx.Err() != nil {
			if err == nil {
				err = errors.Join(ctx.Err(), session.Close())
			}
			_, _, _ = old.Replaced() // which takes the lock back
		}
		if !report.Damaged && report.StaleKept > 0 { // a command beside an editor leaves those, and their note is the last
			report.Notes = report.Notes[:len(report.Notes)-1]
		}
		return loaded{session: session, state: state, notes: notesOf(report), opened: keepDraft}, err
	}, nil)
}

// mergeFile makes one step of what the file has gained since it was opened or last saved. The next save then replaces it.
func (e *Files) mergeFile() {
	e.Features.Finish()
	session, ours := e.Doc.Session, e.Doc.Current()
	var file *projects.Replacement
	feature.Perform(e.Env, "Merge the changed file", func(ctx context.Context, report func(float64)) (_ *scene.Document, err error) {
		if file, err = session.ReadReplacement(e.Doc.Store); err != nil {
			return nil, err
		}
		return merge.Merge(ctx, session.Filed(), ours, file.State.Document(), report)
	}, func(merged *scene.Document) {
		e.Doc.AddLinks(file.State.UnknownLinks)
		e.Merged("Merge the changed file", merged, ancestor.Brought(e.Doc.Past(), file.State.Past())...)
		e.Doc.RecordAll() // first, so that no journal counts on the new file without its changes
		session.Absorb(file)
		e.lookout.lookAgain()
	})
}
