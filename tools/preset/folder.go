package preset

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"karst/internal/atomicfile"
	"karst/internal/regularfile"
	"karst/internal/tomlfile"
	"karst/world"
)

//go:embed shipped
var shipped embed.FS

const extension = ".toml"

// MostPresets is how many of a folder's files are read.
const MostPresets = 1000

// A Folder holds the user's presets, each named as its file is. It need not exist yet. An empty one holds none.
type Folder string

func stem(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

// List returns the folder's presets and those that come with Karst, by name. One of the user's hides a shipped one of its name.
// With an error it still returns all that it could read.
func (f Folder) List() ([]Preset, error) {
	paths, err := f.files()
	if len(paths) > MostPresets {
		paths, err = paths[:MostPresets], fmt.Errorf("%s has %d presets, and only the first %d are listed", f, len(paths), MostPresets)
	}
	var all []Preset
	for _, path := range paths {
		all = append(all, read(path))
	}
	entries, _ := shipped.ReadDir("shipped") // what is embedded is always there
	for _, entry := range entries {
		if data, _ := shipped.ReadFile("shipped/" + entry.Name()); Find(all, stem(entry.Name())) == nil {
			all = append(all, parse(stem(entry.Name()), "", data))
		}
	}
	slices.SortStableFunc(all, func(a, b Preset) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return all, err
}

func (f Folder) files() (paths []string, err error) {
	entries, err := os.ReadDir(string(f))
	if f == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), extension) && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, filepath.Join(string(f), name))
		}
	}
	return paths, err
}

func read(path string) Preset {
	data, err := tomlfile.Read(path)
	if err != nil {
		return Preset{Name: stem(filepath.Base(path)), Path: path, Err: err}
	}
	return parse(stem(filepath.Base(path)), path, data)
}

// Find returns the preset that a typed name means, or nil. Case does not count, as on Windows and macOS.
func Find(all []Preset, typed string) *Preset {
	file, _ := regularfile.Name(typed, extension)
	i := slices.IndexFunc(all, func(p Preset) bool { return p.Name == typed })
	if i < 0 {
		i = slices.IndexFunc(all, func(p Preset) bool { return strings.EqualFold(norm.NFC.String(p.Name), norm.NFC.String(stem(file))) })
	}
	if i < 0 {
		return nil
	}
	return &all[i]
}

// pathOf returns the file for a typed name: the one that is there, if any.
func (f Folder) pathOf(typed string) (path string, exists bool, err error) {
	file, ok := regularfile.Name(typed, extension)
	switch {
	case f == "":
		return "", false, errors.New("there is no folder for presets, as the system names none for settings")
	case !ok:
		return "", false, errors.New("the preset needs a name with a letter or digit in it")
	}
	paths, err := f.files()
	var present []Preset
	for _, path := range paths {
		present = append(present, Preset{Name: stem(filepath.Base(path)), Path: path})
	}
	if p := Find(present, typed); p != nil {
		return p.Path, true, err
	}
	return filepath.Join(string(f), file), false, err
}

// Save writes a preset, over any of that name, and returns its name as it is listed. A file there that this tool
// could not have used may hold what someone typed, so it is kept beside the new one, at the path that is returned.
func (f Folder) Save(typed string, d Unsaved) (name, kept string, err error) {
	path, exists, err := f.pathOf(typed)
	if err != nil {
		return "", "", err
	}
	if len(d.text) > maxBytes {
		return "", "", errors.New("the names in this preset are too long for a file of settings")
	}
	for within, image := range d.images {
		_, contents := image.File()
		if err := write(filepath.Join(string(f), filepath.FromSlash(within)), []byte(contents)); err != nil {
			return "", "", err
		}
	}
	if exists && !d.replaces(read(path)) {
		for n := 1; kept == "" || taken(kept); n++ {
			kept = fmt.Sprintf("%s.%d.bak", path, n)
		}
		if err := atomicfile.Rename(path, kept); err != nil {
			return "", "", err
		}
	}
	return stem(filepath.Base(path)), kept, write(path, d.text)
}

// maxBytes is what [tomlfile.Read] takes.
const maxBytes = 1 << 20

func (d Unsaved) replaces(old Preset) bool {
	_, _, err := old.Values(d.of, world.New().Materials)
	return err == nil && old.Tool == d.tool
}

func taken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// Rename gives one of the user's presets another name, which it returns as it is listed. It replaces no other.
func (f Folder) Rename(p Preset, typed string) (string, error) {
	path, exists, err := f.pathOf(typed)
	if err != nil {
		return "", err
	}
	if exists && path != p.Path {
		return "", fmt.Errorf("there is a preset called “%s” already", stem(filepath.Base(path)))
	}
	file, _ := regularfile.Name(typed, extension)
	return stem(file), atomicfile.Rename(p.Path, filepath.Join(string(f), file))
}
