// Package doctest keeps the pages that are made from the code true.
package doctest

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the generated pages anew")

// Check fails unless the file at path holds the page. With -update it writes it there.
func Check(t *testing.T, path, page string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if held, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(held), "\r\n", "\n") != page {
		t.Errorf("%s is missing or out of date; run this test again with -update", path)
	}
}

// CheckPart is Check for the text between the comments <!-- name --> and <!-- end --> of a page that is otherwise written by hand.
func CheckPart(t *testing.T, path, name, text string) {
	t.Helper()
	held, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	start, end := "<!-- "+name+" -->\n\n", "\n<!-- end -->"
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(held), "\r\n", "\n"), start)
	_, after, found := strings.Cut(rest, end)
	if !found {
		t.Fatalf("%s lacks %q, or its end", path, start)
	}
	Check(t, path, before+start+text+end+after)
}

// Row returns a line of a Markdown table.
func Row(cells ...string) string {
	var line strings.Builder
	for _, cell := range cells {
		line.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return line.String() + "|\n"
}

// Head returns the first two lines of a table.
func Head(titles ...string) string {
	return Row(titles...) + strings.Repeat("| --- ", len(titles)) + "|\n"
}
