package editor

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/internal/watch"
	"karst/render/look"
)

// maxLookFiles bounds what is read from the user's folder.
const maxLookFiles = 256

// lookFiles is the user's folder of looks and the files opened from elsewhere, kept up to date.
type lookFiles struct {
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

// problem returns the file's error without its folder, which a panel has no room for.
func (f *lookFile) problem() string {
	text := strings.Replace(f.err.Error(), f.path, filepath.Base(f.path), 1)
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// followLookFiles reads the files again when any has been saved.
func (e *Editor) followLookFiles() {
	s := &e.looks.lookFiles
	if s.watcher == nil {
		s.watcher, s.stale = watch.New(e.host.Wake), e.dirs.Looks != ""
	}
	if s.stale = len(s.watcher.Saved()) > 0 || s.stale; !s.stale || s.reading {
		return
	}
	s.stale, s.reading = false, true
	folder, opened, watcher := e.dirs.Looks, slices.Clone(s.opened), s.watcher
	e.attempt("Reading looks", dragPatience, func(context.Context, func(float64)) func() {
		read := readLookFiles(folder, opened, watcher)
		return func() {
			s.reading = false
			e.takeLookFiles(read)
		}
	})
}

func readLookFiles(folder string, paths []string, watcher *watch.Watcher) map[string]*lookFile {
	entries, _ := os.ReadDir(folder) // it is made when the first look is written there
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), look.Extension) && name[0] != '.' && len(paths) < maxLookFiles {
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

func (e *Editor) takeLookFiles(read map[string]*lookFile) {
	s := &e.looks.lookFiles
	old := s.files
	s.files = read
	for _, path := range slices.Sorted(maps.Keys(read)) {
		now, was := read[path], old[path]
		if was == nil {
			was = &lookFile{}
		}
		// A project that was saved with a file's look follows that file again.
		if s.followed == "" && now.good && !was.good && sameLook(now.look, e.doc.state.Look) {
			s.followed = path
		}
		switch {
		case now.err != nil:
			now.look, now.good = was.look, was.good
			if path == s.followed && (was.err == nil || was.err.Error() != now.err.Error()) {
				e.kit.Toast(kit.Failure, now.problem())
			}
		case path == s.followed && (!was.good || now.look != was.look):
			e.useLook(lookEntry{name: exchange.Stem(path), look: now.look, file: now})
		}
	}
}

// openLookFile makes a file's look the present one, now and whenever the file is saved.
func (e *Editor) openLookFile(path string) {
	s := &e.looks.lookFiles
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if !slices.Contains(s.opened, path) {
		s.opened = append(s.opened, path)
	}
	if f := s.files[path]; f != nil && f.good {
		e.useLook(lookEntry{name: exchange.Stem(path), look: f.look, file: f})
	}
	s.followed, s.stale = path, true
}

func (e *Editor) askLookFile() {
	e.askFile(FileQuestion{OpenFile, "Open a look", e.dirs.Looks, "Looks", []string{"toml"}}, e.openLookFile)
}

func (e *Editor) exportLook() {
	suggestion := e.doc.beside("-look" + look.Extension)
	if e.dirs.Looks != "" && os.MkdirAll(e.dirs.Looks, 0o777) == nil {
		suggestion = filepath.Join(e.dirs.Looks, filepath.Base(suggestion))
	}
	e.askFile(FileQuestion{SaveFile, "Write the look", suggestion, "Looks", []string{"toml"}}, func(path string) {
		if !strings.EqualFold(filepath.Ext(path), look.Extension) {
			path += look.Extension
		}
		e.guarded(path, func() {
			if !e.failed(e.doc.state.Look.WriteFile(path)) {
				delete(e.looks.files, path)
				e.openLookFile(path)
				e.kit.Toast(kit.Success, "Wrote "+filepath.Base(path)+". Edit and save it, and the view follows.")
			}
		})
	})
}
