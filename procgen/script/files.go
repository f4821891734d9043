package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

// Folders are all that a script may read, with their subfolders.
type Folders struct {
	Project string // the project file's; empty if it has none yet
	Prefabs []string
}

func (f Folders) all() []string { return append([]string{f.Project}, f.Prefabs...) }

// A reader finds the files of one run, and remembers which they were.
type reader struct {
	main    string // the script's path
	folders Folders
	carried map[string]world.File
	fresh   bool // the disk comes before what is carried
	wary    bool // but only where it has a version of what is carried
	version int  // of the language, for a stored layer
	used    map[string]world.File
	bytes   int

	mu     sync.Mutex // a script that would not stop may still be reading
	looked []string
}

func fromDisk(path string, folders Folders, carried map[string]world.File) *reader {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return &reader{main: path, folders: folders, carried: carried, fresh: true, used: map[string]world.File{}}
}

// fromSpec keeps every carried file, since other parameters may want one that this run does not.
func fromSpec(carried map[string]world.File, folders Folders) *reader {
	r := &reader{main: carried[lang.Main].Source, folders: folders, carried: carried, used: map[string]world.File{}}
	for key, file := range carried {
		r.used[key], r.bytes = file, r.bytes+len(file.Data)
	}
	return r
}

func (r *reader) consult(path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.looked, path) {
		r.looked = append(r.looked, path)
	}
}

func (r *reader) consulted() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.looked)
}

func (r *reader) read(key string) (file world.File, err error) {
	if file, ok := r.used[key]; ok {
		return file, nil
	}
	switch {
	case key != lang.Main:
		file, err = r.search(key)
	case r.fresh:
		r.consult(r.main)
		file.Source = r.main
		if file.Data, err = sandbox.ReadChosen(r.main, procgen.MaxFileBytes); errors.Is(err, fs.ErrNotExist) {
			err = errors.New("there is no such file; check the name and the folder")
		}
	default:
		err = errors.New("the project does not carry the layer's script")
	}
	if err != nil {
		return file, err
	}
	if r.bytes += len(file.Data); r.bytes > procgen.MaxFileBytes {
		return file, fmt.Errorf("a script's files may take %d MiB together, and this one makes them larger", procgen.MaxFileBytes>>20)
	}
	r.used[key] = file
	return file, nil
}

// search looks beside the script, then in the project's folder, then in the prefab folders.
func (r *reader) search(key string) (world.File, error) {
	roots := sandbox.NewRoots(r.folders.all()...)
	var refused error
	beside := ""
	if filepath.IsAbs(r.main) { // a bare name has no folder
		beside = filepath.Dir(r.main)
	}
	for i, folder := range append([]string{beside}, r.folders.all()...) {
		path, err := filepath.Abs(filepath.Join(folder, filepath.FromSlash(key)))
		if folder == "" || err != nil {
			continue
		}
		data, err := roots.Read(path, procgen.MaxFileBytes)
		if errors.Is(err, sandbox.ErrOutside) {
			if i == 0 || errors.Is(err, sandbox.ErrLink) {
				refused = err
			}
			continue
		}
		if err == nil && r.wary && !r.succeeds(key, path, data) {
			continue
		}
		if r.consult(path); !errors.Is(err, fs.ErrNotExist) {
			return world.File{Source: path, Data: data}, err
		}
	}
	if file, ok := r.carried[key]; ok {
		return file, nil
	}
	switch {
	case refused == nil:
		return world.File{}, errors.New("there is no such file beside the script, in the project's folder or in a prefab folder")
	case r.folders.Project == "":
		return world.File{}, fmt.Errorf("%w; save the project first, to give it a folder", refused)
	}
	return world.File{}, refused
}

// succeeds reports whether a file may stand for the carried one of its key.
func (r *reader) succeeds(key, path, data string) bool {
	old, carried := r.carried[key]
	if !carried || sameText(old.Data, data) {
		return true
	}
	was, err := filepath.Rel(filepath.Dir(r.carried[lang.Main].Source), old.Source)
	inPlace := path == old.Source || err == nil && filepath.IsAbs(old.Source) && path == filepath.Join(filepath.Dir(r.main), was)
	return inPlace && (!strings.EqualFold(filepath.Ext(key), Extension) || edited(old.Data, data))
}
