package render

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"karst/internal/crash"
	"karst/internal/regularfile"
	"karst/render/internal/grade"
	"karst/render/internal/sky"
	"karst/render/look"
	"karst/scene/property"
	"karst/scene/texture"
)

// An asset is a file that the look names, such as a LUT, decoded on another goroutine. Contents that the look
// carries are decoded once for each pointer. A file without them is read from the disk, and again when it changes.
type asset[T any] struct {
	value   *T // nil while there is none. After a failed reload it is the last good one.
	file    property.File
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

// sync follows a file, which may be none, and reports whether the value is another one now.
func (a *asset[T]) sync(all *assets, file property.File, decode func(io.Reader) (*T, error)) (changed bool) {
	switch {
	case file == a.file:
	case file.Contents != nil && file.Contents == a.file.Contents && file.Path != "":
		a.file = file
	case file.Path == a.file.Path: // the old value stands in until the new one is ready, so that nothing flickers
		*a = asset[T]{file: file, value: a.value}
	default:
		changed, *a = a.value != nil, asset[T]{file: file}
	}
	if file.Path == "" {
		return changed
	}
	if a.loading == nil && (a.checked.IsZero() || file.Contents == nil && time.Since(a.checked) > assetPatience) {
		done, known, wake := make(chan loaded[T], 1), a.stamp, all.wake
		a.loading = done
		crash.Go(func() {
			l := load(file, known, decode)
			if done <- l; (l.stamp != known || file.Contents != nil) && wake != nil {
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

// load decodes a file's contents or, if it has none, the file on the disk unless its stamp is known.
func load[T any](file property.File, known fileStamp, decode func(io.Reader) (*T, error)) loaded[T] {
	decoded := func(r io.Reader, stamp fileStamp) loaded[T] {
		value, err := decode(r)
		if err != nil {
			return loaded[T]{stamp: stamp, err: fmt.Errorf("%s: %w", file.Path, err)}
		}
		return loaded[T]{value: value, stamp: stamp}
	}
	if file.Contents != nil {
		return decoded(strings.NewReader(*file.Contents), fileStamp{})
	}
	if look.Unplaced(file.Path) {
		return loaded[T]{err: look.UnplacedError(file.Path)}
	}
	info, err := regularfile.Stat(file.Path)
	if err != nil {
		return loaded[T]{err: err}
	}
	stamp := fileStamp{info.Size(), info.ModTime()}
	if stamp == known {
		return loaded[T]{stamp: stamp}
	}
	f, err := os.Open(file.Path)
	if err != nil {
		return loaded[T]{err: err}
	}
	defer f.Close()
	return decoded(f, stamp)
}

// CheckFile returns why the look's setting with a key cannot use the contents of a file, if it cannot. It decodes them, which may be slow.
func CheckFile(key string, file property.File) error {
	switch key {
	case "grade.lut":
		return load(file, fileStamp{}, grade.DecodeCube).err
	case "sky.panorama":
		return load(file, fileStamp{}, sky.ReadPanorama).err
	}
	return load(file, fileStamp{}, texture.Decode).err
}
