package projects

import (
	"fmt"
	"path/filepath"
	"strings"

	"karst/projects/internal/record"
	"karst/world"
)

// An UnknownLink is a file that a project follows on another machine.
type UnknownLink struct{ name, key string }

// baseName is [filepath.Base] for a path from any system.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// folderOf returns the folder in which a project lies, which is not that of a symbolic link to it. An untitled one has none.
func folderOf(project string) string {
	if project == "" {
		return ""
	}
	project, _ = filepath.Abs(project)
	folder := filepath.Dir(project)
	if target := filepath.Dir(resolve(project)); target != resolve(folder) {
		return target
	}
	return folder
}

// within returns a path relative to a folder, if it is in it by either's own name or real name.
func within(folder, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(folder, path)
	if err != nil || !filepath.IsLocal(relative) {
		relative, err = filepath.Rel(resolve(folder), filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path)))
	}
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// journalLinks returns a ledger's links as the journal of a project holds them. It stays on
// this machine, so paths outside the project's folder are whole.
func (s State) journalLinks(links []record.Link, project string) []record.Link {
	stored, folder := make([]record.Link, len(links)), folderOf(project)
	for i, link := range links {
		if unknown, ok := s.UnknownLinks[link.Path]; ok {
			link.Path, link.Key = unknown.name, unknown.key
		} else if link.Path != filepath.Base(link.Path) {
			link.Path, _ = filepath.Abs(link.Path)
			if relative, ok := within(folder, link.Path); ok && folder != "" {
				link.Path, link.Within = relative, true
			}
		}
		stored[i] = link
	}
	return stored
}

// projectLinks returns a ledger's links as a project holds them, and notes on this machine the paths that it leaves out.
func (s State) projectLinks(links []record.Link, project string) []record.Link {
	stored := s.journalLinks(links, project)
	var outside []string
	for _, link := range stored {
		if filepath.IsAbs(link.Path) {
			outside = append(outside, link.Path)
		}
	}
	keys := keysFor(outside)
	for i, link := range stored {
		if filepath.IsAbs(link.Path) {
			stored[i].Path, stored[i].Key = filepath.Base(link.Path), keys[link.Path]
		}
	}
	return stored
}

// sharedLinks returns a ledger's links with nothing but their files' names.
func sharedLinks(links []record.Link) (stored []record.Link) {
	for _, link := range links {
		stored = append(stored, record.Link{ID: link.ID, Path: baseName(link.Path)})
	}
	return stored
}

// A locator finds the files of one document that is being read.
type locator struct {
	folder  string
	whole   bool              // the file may hold absolute paths, as a journal and version 1 do
	paths   map[string]string // by key, once one is needed
	names   map[record.Link]string
	taken   map[string]int // how many links have asked for each name
	unknown map[string]UnknownLink
	project string
	stored  map[string]record.Link // if not nil, it gains the link that a project first has for each path
}

func newLocator(project string) *locator {
	return &locator{folder: folderOf(project), project: project, names: map[record.Link]string{}, taken: map[string]int{}}
}

// loadLocated builds the document of a project, or of a journal and its project, with its paths made absolute.
func loadLocated(c *record.Contents, project string, journal bool, under *world.World, carry func(string) *string) (*record.Loaded, State, error) {
	return newLocator(project).load(c, journal, under, carry)
}

func (l *locator) load(c *record.Contents, journal bool, under *world.World, carry func(string) *string) (*record.Loaded, State, error) {
	folder := l.folder
	defer func() { l.folder, l.whole = folder, false }()
	if l.whole = journal; c.Head.Version == 1 {
		if l.whole = true; l.project != "" {
			l.folder, _ = filepath.Abs(filepath.Dir(l.project))
		}
	}
	d, err := c.Load(under, l.locate, carry)
	if err != nil {
		return nil, State{}, err
	}
	return d, stateOf(d.Document, l.unknown), nil
}

func (l *locator) locate(link record.Link) string {
	path := l.find(link)
	if _, known := l.stored[path]; l.stored != nil && !known && !l.whole {
		l.stored[path] = link
	}
	return path
}

func (l *locator) find(link record.Link) string {
	path := filepath.FromSlash(link.Path)
	switch {
	case link.Within && l.folder != "" && filepath.IsLocal(path):
		return filepath.Join(l.folder, path)
	case l.whole && filepath.IsAbs(path):
		return path
	case link.Key != "":
		if l.paths == nil {
			l.paths = readLinkTable()
		}
		if known, ok := l.paths[link.Key]; ok {
			return known
		}
	}
	return l.bareName(link)
}

// bareName numbers the second file of one name, so that the two stay apart and each keeps its key.
func (l *locator) bareName(link record.Link) string {
	if l.stored != nil { // each version of a project may have its own id for it
		link.ID = 0
	}
	if name, ok := l.names[link]; ok {
		return name
	}
	own := baseName(link.Path)
	name, extension := own, filepath.Ext(own)
	for l.taken[name] > 0 {
		l.taken[own]++
		name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(own, extension), l.taken[own], extension)
	}
	l.names[link], l.taken[name] = name, 1
	if link.Key != "" {
		if l.unknown == nil {
			l.unknown = map[string]UnknownLink{}
		}
		l.unknown[name] = UnknownLink{own, link.Key}
	}
	return name
}
