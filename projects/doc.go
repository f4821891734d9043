// Package projects reads and writes .karst files, and keeps unsaved work safe.
//
// A [State] is all that a project holds. For one pass, use [Read], [Write], [Share],
// [Check] and [Thumbnail]. To edit, hold a [Session]:
//
//	session, state, report, err := projects.Open(recoveryDir, path, store)
//	if errors.Is(err, projects.ErrOpenElsewhere) || errors.Is(err, projects.ErrReadOnly) {
//		// Offer an untitled copy: Read, then Begin.
//	}
//	show(report.Notes)
//	history := state.History(undoBytes)
//
//	// After every stroke, undo, or other change of the document; or simply every frame:
//	state.Steps, state.At = history.Steps(), history.At()
//	session.Record(state)
//	star, warning := session.Modified(), session.JournalError()
//
//	saving := session.Save(state) // or SaveAs; poll saving.Done and saving.Progress
//
//	session.Close() // or session.Discard(), for "Don't save"
//
// At start-up, [Recoverable] lists what a crash left, for [Recover] or
// [Recovery.Discard], and [Recent] lists the projects used last.
//
// A project carries its looks' files, so a document that is read has their contents. Their sources may
// have changed since: a command that draws or exports a look first passes the document through
// [Refreshed]. [Report.Missing] lists the files that are neither carried nor found.
//
// Wherever a *world.Store is taken it may be nil; kept chunks are then neither
// restored nor made. Errors name the file and can be shown as they are.
// docs/format.md specifies the files.
package projects
