package looks

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/internal/watch"
	"karst/render/look"
)

// library is the user's folder of looks and the files opened from elsewhere, kept up to date.
type library struct {
	files    map[string]*lookFile // by absolute path
	opened   []string             // those outside the folder
	followed string               // the one whose saves change the look
	watcher  *watch.Watcher
	reading  bool
	stale    bool
}

type lookFile struct {
	path string
	look look.Look // the last good one
	good bool      // there has been one
	err  error
}

func (f *lookFile) entry() entry { return entry{name: exchange.Stem(f.path), look: f.look, file: f} }

// problem returns the file's error without its folder, which a panel has no room for.
func (f *lookFile) problem() string {
	text := strings.Replace(f.err.Error(), f.path, filepath.Base(f.path), 1)
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// followLibrary reads the files again when any has been saved.
func (e *Looks) followLibrary() {
	s := &e.library
	s.stale = len(s.watcher.Saved()) > 0 || s.stale
	if !s.stale || s.reading {
		return
	}
	s.stale, s.reading = false, true
	document := e.Doc.Opened
	folder, opened, watcher := e.Dirs.Looks, slices.Clone(s.opened), s.watcher
	e.Jobs.Attempt("Reading looks", shell.DragPatience, func(context.Context, func(float64)) func() {
		read := readLookFiles(folder, opened, watcher)
		return func() {
			s.reading = false
			if e.Doc.Opened == document {
				e.takeLookFiles(read)
			}
		}
	})
}

func readLookFiles(folder string, paths []string, watcher *watch.Watcher) map[string]*lookFile {
	entries, _ := os.ReadDir(folder) // it is made when the first look is written there
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), look.Extension) && name[0] != '.' {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	// Watching comes first, so that a save during the reading is not missed.
	watcher.Follow(slices.DeleteFunc(append([]string{folder}, paths...), func(path string) bool { return path == "" }))
	read := map[string]*lookFile{}
	for _, path := range paths {
		l, err := look.ReadFile(path)
		read[path] = &lookFile{path, l, err == nil, err}
	}
	return read
}

func (e *Looks) takeLookFiles(read map[string]*lookFile) {
	s := &e.library
	old := s.files
	s.files = read
	for _, path := range slices.Sorted(maps.Keys(read)) {
		now, was := read[path], old[path]
		if was == nil {
			was = &lookFile{}
		}
		// A project that was saved with a file's look follows that file again.
		if s.followed == "" && now.good && !was.good && e.Doc.Shown().SameLook(now.look, e.present()) {
			s.followed, e.chosen = path, now.entry().name
			continue
		}
		switch {
		case now.err != nil:
			now.look, now.good = was.look, was.good
			if path == s.followed && (was.err == nil || was.err.Error() != now.err.Error()) {
				e.Notices.Toast(kit.Failure, now.problem())
			}
		case path == s.followed && (!was.good || now.look != was.look):
			e.use(now.entry())
		}
	}
}

// openLookFile makes a file's look the present one, now and whenever the file is saved.
func (e *Looks) openLookFile(path string) {
	s := &e.library
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if !slices.Contains(s.opened, path) {
		s.opened = append(s.opened, path)
	}
	if f := s.files[path]; f != nil && f.good {
		e.use(f.entry())
	}
	s.followed, s.stale = path, true
}

func (e *Looks) askLookFile() {
	e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.OpenFile, Title: "Open a look", Suggestion: e.Dirs.Looks, Kind: "Looks", Extensions: []string{"toml"}}, e.openLookFile)
}

func (e *Looks) exportLook() {
	suggestion := e.Doc.Beside("-look" + look.Extension)
	if e.Dirs.Looks != "" && os.MkdirAll(e.Dirs.Looks, 0o777) == nil {
		suggestion = filepath.Join(e.Dirs.Looks, filepath.Base(suggestion))
	}
	e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.SaveFile, Title: "Write the look", Suggestion: suggestion, Kind: "Looks", Extensions: []string{"toml"}}, func(path string) {
		if !strings.EqualFold(filepath.Ext(path), look.Extension) {
			path += look.Extension
		}
		guard.Write(e.Env, path, func() {
			e.stopDay()
			if !e.Notices.Failed(e.Doc.Shown().WithoutMist(e.Stage.Look()).WriteFile(path)) {
				delete(e.library.files, path)
				e.openLookFile(path)
				e.Notices.Toast(kit.Success, "Wrote "+filepath.Base(path)+". Edit and save it, and the view follows.")
			}
		})
	})
}
