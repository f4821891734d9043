package prefab

import (
	"slices"
	"strings"
)

// builtinGroup is the group of the built-in models.
const builtinGroup = "Built-in"

// An Entry is one prefab of a library.
type Entry struct {
	Name   string
	Source string // unique in the library; see [Model.Source]
	Group  string // "Built-in", or its folder's name and subfolders, as in "props/lights"
	// Model is the last version that loaded, or nil if none has.
	Model *Model
	// Err is why the file does not load, once that has lasted. Model may still
	// be an earlier version. With neither, the file is yet to be read.
	Err error
}

// A Folder is one of the user's folders.
type Folder struct {
	Path string // absolute
	// Err is why all or part of it is not listed. It is [io/fs.ErrNotExist] for
	// a missing folder, which is picked up if it appears.
	Err error
}

// A Snapshot is a library at one moment. It never changes, nor may its slices
// be changed, and the pointer is a new one only when something differs.
type Snapshot struct {
	Entries []Entry // the built-ins, then by group and name
	Folders []Folder
	Loading bool // folders are being read for the first time, or some entry has neither Model nor Err
}

// Find returns the entry with a source.
func (s *Snapshot) Find(source string) (Entry, bool) {
	if i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.Source == source }); i >= 0 {
		return s.Entries[i], true
	}
	return Entry{}, false
}

// Search returns the entries that have every word of the query in their name or
// group, ignoring case, "_" and "-". Names that begin with it come first, then
// other names that match. An empty query gives them all.
func (s *Snapshot) Search(query string) []Entry {
	words := strings.Fields(fold(query))
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var ranks [3][]Entry
	phrase := strings.Join(words, " ")
	for _, e := range s.Entries {
		switch name := fold(e.Name); {
		case strings.HasPrefix(name, phrase):
			ranks[0] = append(ranks[0], e)
		case hasAll(name):
			ranks[1] = append(ranks[1], e)
		case hasAll(name + " " + fold(e.Group)):
			ranks[2] = append(ranks[2], e)
		}
	}
	return slices.Concat(ranks[:]...)
}

var wordBreaks = strings.NewReplacer("_", " ", "-", " ")

func fold(text string) string { return wordBreaks.Replace(strings.ToLower(text)) }

func (s *Snapshot) equal(o *Snapshot) bool {
	sameErr := func(a, b error) bool { return (a == nil) == (b == nil) && (a == nil || a.Error() == b.Error()) }
	return s.Loading == o.Loading &&
		slices.EqualFunc(s.Folders, o.Folders, func(a, b Folder) bool { return a.Path == b.Path && sameErr(a.Err, b.Err) }) &&
		slices.EqualFunc(s.Entries, o.Entries, func(a, b Entry) bool {
			return a.Source == b.Source && a.Group == b.Group && a.Model == b.Model && sameErr(a.Err, b.Err)
		})
}
