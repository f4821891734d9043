package projects

import (
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"karst/projects/internal/disk"
)

// linkTable is the file that has, under a random key, each path that this user's projects leave out.
// It is only ever added to, so any number of processes can use it with no lock.
func linkTable() string { return filepath.Join(xdg.StateHome, "karst", "links.txt") }

// readLinkTable returns the paths by key. Without the table every link is unknown, and keeps its key.
func readLinkTable() map[string]string {
	text, _ := os.ReadFile(linkTable())
	paths := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, escaped, _ := strings.Cut(strings.TrimSpace(line), " ")
		if path, err := url.PathUnescape(escaped); err == nil && filepath.IsAbs(path) {
			paths[key] = path
		}
	}
	return paths
}

// keysFor returns the key of each path, durably adding those that the table lacks. If it cannot, those
// have no key until a later save: the user's work must not go unsaved for want of a state folder.
func keysFor(paths []string) map[string]string {
	if len(paths) == 0 {
		return nil
	}
	keys := map[string]string{}
	for key, path := range readLinkTable() {
		keys[path] = max(keys[path], key) // two processes may each have added it
	}
	var added []string
	var lines strings.Builder
	for _, path := range paths {
		if keys[path] == "" {
			keys[path], added = rand.Text(), append(added, path)
			// The newline comes first, to end a line that a full disk has cut short.
			lines.WriteString("\n" + keys[path] + " " + (&url.URL{Path: path}).EscapedPath())
		}
	}
	if len(added) == 0 {
		return keys
	}
	err := appendDurably(linkTable(), lines.String())
	if err != nil {
		for _, path := range added {
			delete(keys, path)
		}
	}
	return keys
}

func appendDurably(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer disk.SyncDir(filepath.Dir(path))
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
