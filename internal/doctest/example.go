package doctest

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// CheckGo fails unless a page shows Go, and every line of it is in the source file, in the same order.
// The source may have other lines between them, such as its checks of errors.
func CheckGo(t *testing.T, page, source string) {
	t.Helper()
	left, shown, inside := lines(t, source), 0, false
	for _, line := range lines(t, page) {
		if strings.HasPrefix(line, "```") {
			inside = line == "```go"
			continue
		}
		if !inside || line == "" {
			continue
		}
		at := slices.Index(left, line)
		if at < 0 {
			t.Fatalf("%s shows this line, which %s does not have in its place:\n%s", page, source, line)
		}
		left = left[at+1:]
		shown++
	}
	if shown == 0 {
		t.Errorf("%s shows no Go", page)
	}
}

// lines returns those of a file without their indents, and with one space between words.
func lines(t *testing.T, path string) (all []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		all = append(all, strings.Join(strings.Fields(line), " "))
	}
	return all
}
