package script

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"karst/internal/textfile"
	"karst/procgen"
	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

// A stored path may be stale, a stranger's, or only a name, and a project may have been put
// beside other files of the same names. So a name alone never shows that a file is a layer's own.

// Local reports whether a stored path may be looked at. A bare name would be taken from the working
// folder, and Windows signs in to the machine that a network path names as soon as it is looked at.
func Local(path string) bool {
	slashed := strings.ReplaceAll(path, `\`, "/")
	return filepath.IsAbs(path) && !strings.HasPrefix(slashed, "//") && !strings.HasPrefix(slashed, "/??/")
}

// numbered matches what a project adds to the second of two bare names that are alike.
var numbered = regexp.MustCompile(` \(\d+\)(\.\w+)$`)

// named reports whether a stored path may have been that of a file with a name.
func named(stored, name string) bool {
	return baseName(stored) == name || stored == baseName(stored) && numbered.ReplaceAllString(stored, "$1") == name
}

// Locate returns the file that a stored script should follow, if there is one. That is the file at its path,
// if it is within the folders and is a version of the script; or else the very script, where its path would
// lead had the project's folder been moved, or at the path itself.
func (f Folders) Locate(g *Generator) (path string, found bool) {
	if !strings.EqualFold(filepath.Ext(g.Path()), Extension) {
		return "", false
	}
	roots := sandbox.NewRoots(f.all()...)
	if text, err := roots.Read(g.Path(), procgen.MaxFileBytes); err == nil {
		return g.Path(), edited(g.Text(), text)
	}
	if folder, err := filepath.Abs(f.Project); err == nil && f.Project != "" {
		parts := strings.FieldsFunc(g.Path(), func(r rune) bool { return r == '/' || r == '\\' })
		for i := range parts {
			path := filepath.Join(folder, filepath.Join(parts[i:]...))
			if text, err := roots.Read(path, procgen.MaxFileBytes); err == nil && sameText(text, g.Text()) {
				return path, true
			}
		}
	}
	if !Local(g.Path()) {
		return g.Path(), false
	}
	text, err := sandbox.ReadChosen(g.Path(), len(g.Text()))
	return g.Path(), err == nil && text == g.Text()
}

// LayerOf returns the topmost layer that was made from a file which the user has named, or 0.
// If there is none, doubtful has the layers whose files had its name and are gone: it may be one's, rewritten.
func (f Folders) LayerOf(w *world.World, path string) (id world.LayerID, doubtful []world.Layer) {
	path, _ = filepath.Abs(path) // a path that has none matches no layer
	var namesakes []world.Layer
	for _, l := range slices.Backward(w.Layers) {
		if g, ok := l.Generator.(*Generator); ok && g.Path() == path {
			return l.ID, nil
		} else if ok && named(g.Path(), filepath.Base(path)) {
			namesakes = append(namesakes, l)
		}
	}
	text, err := sandbox.ReadChosen(path, procgen.MaxFileBytes)
	if err != nil {
		return 0, nil // running it will say why
	}
	own, _ := os.Stat(path)
	inProject := f.Project != "" && sandbox.NewRoots(f.Project).Holds(path)
	var likely []world.Layer
	for _, l := range namesakes {
		g := l.Generator.(*Generator)
		var there os.FileInfo
		if Local(g.Path()) {
			there, _ = os.Stat(g.Path())
		}
		switch {
		case there != nil && os.SameFile(there, own):
			return l.ID, nil
		case there != nil && (!inProject || sandbox.NewRoots(f.Project).Holds(g.Path())):
		case sameText(text, g.Text()):
			return l.ID, nil
		case there != nil:
		case mostlyShared(lines(text, nil), lines(g.Text(), nil)):
			likely = append(likely, l)
		default:
			doubtful = append(doubtful, l)
		}
	}
	if len(likely) == 1 {
		return likely[0].ID, nil
	}
	return 0, append(likely, doubtful...)
}

// sameText overlooks the encoding and the ends of lines, which version control may change.
func sameText(a, b string) bool {
	plain := func(data string) string { return strings.ReplaceAll(textfile.Decode([]byte(data)), "\r\n", "\n") }
	return a == b || plain(a) == plain(b)
}

// edited reports whether two scripts have most of their lines in common, apart from their numbers.
func edited(a, b string) bool {
	return a == b || mostlyShared(lines(a, unicode.IsDigit), lines(b, unicode.IsDigit))
}

// lines returns a script's distinct lines, without spaces and any other letters that are to be dropped.
func lines(data string, drop func(rune) bool) map[string]bool {
	found := map[string]bool{}
	for line := range strings.Lines(textfile.Decode([]byte(data))) {
		found[strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || drop != nil && drop(r) {
				return -1
			}
			return r
		}, line)] = true
	}
	delete(found, "")
	return found
}

// mostlyShared reports whether over half of the smaller set is in the other.
func mostlyShared(a, b map[string]bool) bool {
	shared := maps.Clone(a)
	maps.DeleteFunc(shared, func(line string, _ bool) bool { return !b[line] })
	return 2*len(shared) > min(len(a), len(b))
}
