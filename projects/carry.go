package projects

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/regularfile"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
)

// A carrier reads the files of looks: each once, and to one pointer for equal contents.
type carrier struct{ byPath, byContents map[string]*string }

func newCarrier() carrier { return carrier{map[string]*string{}, map[string]*string{}} }

// read returns nil for a file that cannot be read, which [Report.Missing] tells of.
func (c carrier) read(path string) *string {
	contents, tried := c.byPath[path]
	if tried || !filepath.IsAbs(path) {
		return contents
	}
	if contents, _ = look.ReadContents(path); contents != nil {
		contents = c.shared(contents)
	}
	c.byPath[path] = contents
	return contents
}

func (c carrier) shared(contents *string) *string {
	if equal := c.byContents[*contents]; equal != nil {
		return equal
	}
	c.byContents[*contents] = contents
	return contents
}

func (c carrier) carried(f property.File) property.File {
	if f.Contents == nil {
		f.Contents = c.read(f.Path)
	}
	return f
}

// Refreshed returns the document with what its looks' source files hold now. A file whose source is gone
// or cannot be read keeps the contents that it has, and so does one that check refuses for its setting's
// key, as when it is half written. If none differs, the result is d itself.
func Refreshed(d *scene.Document, check func(key string, f property.File) error) *scene.Document {
	c := newCarrier()
	for _, f := range d.Files() {
		if f.Contents != nil {
			c.shared(f.Contents)
		}
	}
	for _, l := range append(slices.Collect(maps.Values(d.Looks)), d.Look) {
		for setting, f := range l.Files() {
			now := c.read(f.Path)
			if now != nil && f.Contents != nil && *f.Contents != *now && check(setting.Key, property.File{Path: f.Path, Contents: now}) != nil {
				c.byPath[f.Path] = nil
			}
		}
	}
	return d.WithFiles(func(f property.File) property.File {
		if now := c.read(f.Path); now != nil && (f.Contents == nil || *f.Contents != *now) {
			f.Contents = now
		}
		return f
	})
}

// missing reports whether a file is neither carried nor there to be.
func missing(f property.File) bool {
	if f.Contents != nil || !filepath.IsAbs(f.Path) {
		return f.Contents == nil
	}
	if info, err := regularfile.Stat(f.Path); err != nil || info.Size() > look.MaxFileBytes {
		return true
	}
	file, err := os.Open(f.Path)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return err != nil
}

func (r *Report) noteMissing(s *scene.Settings) {
	for _, f := range s.Files() {
		if missing(f) {
			r.Missing = append(r.Missing, f)
			r.note("A look needs the file %q, which the project does not carry and Karst cannot find or read.", f.Path)
		}
	}
}

func (r *Report) missingError() error {
	var paths []string
	for _, f := range r.Missing {
		paths = append(paths, f.Path)
	}
	if paths == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrMissingFile, strings.Join(paths, ", "))
}
