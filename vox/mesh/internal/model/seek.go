package model

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// textureFolders are where downloads keep the textures that their meshes name with no folder, or another.
var textureFolders = []string{"textures", "texture", "tex", "maps", "images"}

// seek yields the files that may be meant by a name from another machine: the whole of it in any case,
// then with ever fewer of its folders, and then its last word in a folder for textures.
func (f *Folder) seek(name string) iter.Seq[string] {
	const deepest = 16
	steps := strings.Split(path.Clean(name), "/")
	var tries [][]string
	for i := max(len(steps)-deepest, 0); i < len(steps); i++ {
		tries = append(tries, steps[i:])
	}
	for _, folder := range textureFolders {
		tries = append(tries, []string{folder, steps[len(steps)-1]})
	}
	return func(yield func(string) bool) {
		for _, try := range tries {
			if found := f.spelt(try); found != "" && !yield(filepath.FromSlash(found)) {
				return
			}
		}
	}
}

// spelt returns a relative path as the disk spells it, or nothing.
func (f *Folder) spelt(steps []string) string {
	if slices.Contains(steps, "..") && !f.Anywhere {
		return ""
	}
	found := "."
	for _, step := range steps {
		if step != ".." {
			step = f.listing(found)[folded(step)]
		}
		if step == "" {
			return ""
		}
		found = path.Join(found, step)
	}
	return found
}

// folded is the same for names that Windows or macOS take to be one.
func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (f *Folder) listing(folder string) map[string]string {
	if names, known := f.listings[folder]; known {
		return names
	}
	names := map[string]string{}
	for _, entry := range slices.Backward(f.entries(folder)) {
		names[folded(entry.Name())] = entry.Name()
	}
	if f.listings == nil {
		f.listings = map[string]map[string]string{}
	}
	f.listings[folder] = names
	return names
}

// entries has none for what is no folder, or may not be read.
func (f *Folder) entries(folder string) (all []fs.DirEntry) {
	whole := filepath.Join(f.Path, filepath.FromSlash(folder))
	if info, err := os.Stat(whole); err != nil || !info.IsDir() {
		return nil
	}
	if f.Anywhere {
		all, _ = os.ReadDir(whole)
		return all
	}
	root, err := os.OpenRoot(f.Path)
	if err != nil {
		return nil
	}
	defer root.Close()
	all, _ = fs.ReadDir(root.FS(), folder)
	return all
}
