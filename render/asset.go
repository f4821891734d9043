package render

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"karst/internal/crash"
)

// An asset is a file that the look names, such as a LUT, read on another goroutine and again when it changes.
type asset[T any] struct {
	value   *T // nil while there is none. After a failed reload it is the last good one.
	path    string
	stamp   fileStamp
	err     error
	checked time.Time
	loading chan loaded[T]
}

type fileStamp struct {
	size     int64
	modified time.Time
}

type loaded[T any] struct {
	value *T // nil if the file is unchanged, or bad
	stamp fileStamp
	err   error
}

// assetPatience is how long an asset goes without a look at its file, while frames are being made.
const assetPatience = time.Second

// assets is the state of all of a renderer's, gathered anew in each frame.
type assets struct {
	wait     bool // nobody is watching, so a frame waits for its files
	wake     func()
	busy     bool
	problems []error
}

// sync follows a path, which may be empty, and reports whether the value is another one now.
func (a *asset[T]) sync(all *assets, path string, decode func(io.Reader) (*T, error)) (changed bool) {
	if path != a.path {
		changed, *a = a.value != nil, asset[T]{path: path}
	}
	if path == "" {
		return changed
	}
	if a.loading == nil && time.Since(a.checked) > assetPatience {
		done, known, wake := make(chan loaded[T], 1), a.stamp, all.wake
		a.loading = done
		crash.Go(func() {
			l := load(path, known, decode)
			if done <- l; l.stamp != known && wake != nil {
				wake()
			}
		})
	}
	if a.loading != nil && (all.wait || len(a.loading) > 0) {
		l := <-a.loading
		if l.value != nil {
			a.value, changed = l.value, true
		}
		if l.stamp != a.stamp || l.err != nil {
			a.err = l.err
		}
		a.stamp, a.loading, a.checked = l.stamp, nil, time.Now()
	}
	if all.busy = all.busy || a.checked.IsZero(); a.err != nil && !slices.Contains(all.problems, a.err) {
		all.problems = append(all.problems, a.err)
	}
	return changed
}

func load[T any](path string, known fileStamp, decode func(io.Reader) (*T, error)) (l loaded[T]) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return loaded[T]{err: fmt.Errorf("%s: %w", path, fs.ErrNotExist)}
	case err != nil:
		return loaded[T]{err: err}
	case !info.Mode().IsRegular():
		return loaded[T]{err: fmt.Errorf("%s is not a file", path)}
	}
	if l.stamp = (fileStamp{info.Size(), info.ModTime()}); l.stamp == known {
		return l
	}
	f, err := os.Open(path)
	if err != nil {
		return loaded[T]{err: err}
	}
	defer f.Close()
	if l.value, err = decode(f); err != nil {
		l.value, l.err = nil, fmt.Errorf("%s: %w", path, err)
	}
	return l
}
