package looks

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/watch"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
)

// sources keeps what the document's looks carry up to date with the files that it came from. A file is read only
// when the document is opened and when the file is saved, so older contents that undo brings back stay.
type sources struct {
	watcher *watch.Watcher
	of      *scene.Settings   // that keys is for
	keys    map[string]string // by path, a setting that names the file
	due     map[string]bool   // paths that are to be read
	failed  map[string]error  // by path, why the last reading was of no use
	job     *shell.Job
	opening bool // the files are yet to be read for the first time
}

func (e *Looks) followSources() {
	s := &e.sources
	if settings := e.Doc.Current().Settings; settings != s.of {
		s.watch(settings)
	}
	for _, path := range s.watcher.Saved() {
		s.due[path] = true
	}
	if s.job == nil && (len(s.due) > 0 || s.opening) {
		e.readDue()
	}
}

func (s *sources) watch(settings *scene.Settings) {
	s.of, s.keys = settings, map[string]string{}
	for _, l := range append(slices.Collect(maps.Values(settings.Looks)), settings.Look) {
		for setting, f := range l.Files() {
			s.keys[f.Path] = setting.Key
		}
	}
	s.watcher.Follow(slices.DeleteFunc(slices.Collect(maps.Keys(s.keys)), func(path string) bool { return !filepath.IsAbs(path) }))
}

func (e *Looks) readDue() {
	s := &e.sources
	keys, opening, known, opened := s.keys, s.opening, e.Doc.Current().Files(), e.Doc.Opened
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(path string) bool { return !opening && !s.due[path] })
	s.opening, s.due = false, map[string]bool{}
	if len(paths) == 0 {
		return
	}
	s.job = e.Jobs.Start("Reading the look's files", func(ctx context.Context, _ func(float64)) func() {
		var read []property.File
		failed := map[string]error{}
		for _, path := range paths {
			if ctx.Err() != nil {
				break
			}
			f, err := readSource(keys[path], path, known)
			if !filepath.IsAbs(path) {
				err = cmp.Or(err, look.UnplacedError(path))
			}
			if failed[path] = err; err == nil {
				read = append(read, f)
			}
		}
		return func() {
			if e.Doc.Opened != opened {
				return
			}
			s.job = nil
			if ctx.Err() != nil {
				return
			}
			e.noteFailures(failed)
			e.whenCalm(func() {
				e.update(read)
				if opening {
					e.offerToFind()
				}
			})
		}
	})
}

// noteFailures tells of each file that has become useless. One that has gone is no news, as the project carries it.
func (e *Looks) noteFailures(failed map[string]error) {
	for path, err := range failed {
		if was := e.sources.failed[path]; err != nil && !errors.Is(err, fs.ErrNotExist) && (was == nil || was.Error() != err.Error()) {
			e.Notices.Toast(kit.Warning, words.Sentence(strings.Replace(err.Error(), path, fileName(path), 1)))
		}
		e.sources.failed[path] = err
	}
}

// update makes a step of each file that differs from the project's copy.
func (e *Looks) update(read []property.File) {
	for _, now := range read {
		d := e.Doc.Current().WithFiles(func(f property.File) property.File {
			if f.Path != now.Path || f.Contents != nil && *f.Contents == *now.Contents {
				return f
			}
			return now
		})
		if name := fileName(now.Path); d != e.Doc.Current() {
			e.Doc.Commit("Update "+name, d)
			e.Notices.Toast(kit.Info, "Reloaded “"+name+"”.")
		}
	}
}
