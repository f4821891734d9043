package doctest

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// CheckPromised holds names that users type, such as flags, to the list in a file, which has one
// on each line. With -update it adds the new ones. It never takes one away.
func CheckPromised(t *testing.T, path string, names []string) {
	t.Helper()
	held, _ := os.ReadFile(path) // Check reports a missing one
	all := slices.Clone(names)
	for line := range strings.Lines(string(held)) {
		if name := strings.TrimSpace(line); !slices.Contains(names, name) {
			t.Errorf("%q is in a release, so it must keep working; see %s", name, path)
			all = append(all, name)
		}
	}
	slices.Sort(all)
	Check(t, path, strings.Join(all, "\n")+"\n")
}
