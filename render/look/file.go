package look

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
	"karst/internal/tomlfile"
	"karst/scene/property"
)

// Extension ends the name of a look's file.
const Extension = ".toml"

const (
	baseKey   = "base" // names the preset that a file starts from
	shotTable = "shot" // a screenshot's companion keeps its camera here, and is a look too
)

// TOML returns every setting, each with its range, as a file that [Parse] reads.
func (l Look) TOML() []byte {
	var groups []string
	lines := map[string][]byte{}
	for _, s := range Settings {
		group, name, _ := strings.Cut(s.Key, ".")
		if !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
		value := s.Text(&l)
		if s.Type >= property.ChoiceType {
			value = tomlfile.Quote(value)
		}
		lines[group] = fmt.Appendf(lines[group], "%-32s # %s\n", name+" = "+value, s.Range())
	}
	var text []byte
	for _, group := range groups {
		text = fmt.Appendf(text, "\n[%s]\n%s", group, lines[group])
	}
	return text[1:]
}

// Parse reads a look from TOML. Settings that it leaves out are those of the preset that its
// key "base" names, or else the defaults. An error names the line.
func Parse(data []byte) (Look, error) {
	entries, err := tomlfile.Entries(data)
	if err != nil {
		return Default(), err
	}
	if len(entries) == 0 {
		return Default(), errors.New("it holds no settings")
	}
	l := Default()
	if i := slices.IndexFunc(entries, func(e tomlfile.Entry) bool { return e.Key == baseKey }); i >= 0 {
		if l, err = Preset(entries[i].Value); err != nil {
			return Default(), fmt.Errorf("line %d: %w", entries[i].Line, err)
		}
	}
	for _, e := range entries {
		if e.Key == baseKey || strings.HasPrefix(e.Key, shotTable+".") {
			continue
		}
		if err := l.Set(e.Key, e.Value); err != nil {
			return Default(), fmt.Errorf("line %d: %w", e.Line, err)
		}
	}
	return l, nil
}

// ReadFile is [Parse] for a file. The paths in it count from its folder. An error names the file.
func ReadFile(path string) (Look, error) {
	data, err := tomlfile.Read(path)
	if err != nil {
		return Default(), err
	}
	l, err := Parse(data)
	if err != nil {
		return l, fmt.Errorf("%s: %w", path, err)
	}
	return l.Resolved(filepath.Dir(path)), nil
}

// WriteFile writes a file that [ReadFile] reads, of the look once it is [Look.Gathered] in that folder.
func (l Look) WriteFile(path string) error {
	l, err := l.Gathered(filepath.Dir(path))
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, l.TOML())
}

// Resolved returns the look with its relative paths made absolute, counting from a folder.
func (l Look) Resolved(folder string) Look {
	return l.WithPaths(func(path string) string { return tomlfile.Resolve(folder, path) })
}

// RelativeTo returns the look with the paths within a folder made relative to it, so that the folder can move.
// It leaves out an [Unplaced] file, which would be taken for one in the folder.
func (l Look) RelativeTo(folder string) Look {
	return l.WithPaths(func(path string) string {
		if Unplaced(path) {
			return ""
		}
		return tomlfile.Relative(folder, path)
	})
}

// Unplaced reports whether a path is a bare name, which is all that a project tells of a file on another machine.
func Unplaced(path string) bool { return path == filepath.Base(path) }

// UnplacedError says why such a file is not read.
func UnplacedError(name string) error {
	return fmt.Errorf("%s: %w on this machine; choose it again", name, fs.ErrNotExist)
}

// SetGiven is [Look.Set] for a value that the user gives, whose path counts from the working folder.
func (l *Look) SetGiven(key, value string) error {
	value = strings.TrimSpace(value)
	if s, err := Settings.Find(key); err == nil && s.Type == property.FileType && value != "" {
		value = tomlfile.Resolve(".", value)
	}
	return l.Set(key, value)
}

// WithPaths returns the look with the path of each file that it names changed.
func (l Look) WithPaths(change func(string) string) Look {
	return l.WithFiles(func(f property.File) property.File {
		f.Path = change(f.Path)
		return f
	})
}
