package api

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write api.txt anew")

const listing = "api.txt"

// missing returns the lines of want that are not in the sorted lines of have.
func missing(want, have []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(line string) bool {
		_, found := slices.BinarySearch(have, line)
		return found
	})
}

func indented(lines []string) string { return "\n\t" + strings.Join(lines, "\n\t") }

func TestTheAPIIsTheListedOne(t *testing.T) {
	now := list("karst", load(t, "../.."))
	if untyped := slices.DeleteFunc(slices.Clone(now), func(line string) bool { return !strings.Contains(line, "invalid type") }); len(untyped) > 0 {
		t.Fatalf("These have a type of C's, which other packages cannot name, or do not compile.%s", indented(untyped))
	}
	if *update {
		if err := os.WriteFile(listing, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	held, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(held), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(promised)
	if gone := missing(promised, now); len(gone) > 0 {
		t.Errorf("A program written against a release of Karst must build and work with every later one, and these lines of %s "+
			"have been removed or changed. Put them back, and add the new form under a new name. "+
			"Use -update only if no release has had them.%s", listing, indented(gone))
	}
	if added := missing(now, promised); len(added) > 0 {
		t.Errorf("These are not in %s. Once released they can never be removed or changed, so unexport what other programs "+
			"do not need. Then run: go test ./internal/api -update%s", listing, indented(added))
	}
}

func TestAListingHasAllThatAProgramCanUseAndNoMore(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":          "module m\ngo 1.24",
		"cmd/main.go":     "package main\nfunc Command() {}",
		"p/p_test.go":     "package p\nfunc ForTests() {}",
		"internal/i/i.go": "package i\ntype Reached struct{ N int }\ntype Hidden int",
		"p/c.go":          "package p\nimport \"C\"\nconst Most = C.MOST\ntype Handle struct{ raw C.int; Keys []int }",
		"p/p.go": `package p
import ("m/internal/i"; "unsafe")
type Kind uint8
const ( First Kind = iota; Second; third )
var Size = unsafe.Sizeof(third)
type base struct{ Promoted, Shadowed int; own int }
func (*base) Close() error { return nil }
type Thing struct{ base; Shadowed string }
func (Thing) Each(visit func(name string), kinds ...Kind) (n int, err error) { return }
func (Thing) private() {}
type Open interface{ B(); A(x int) }
type Closed interface{ A(); seal() }
type Other = map[Kind][2]*i.Reached
func Map[T comparable](in <-chan T) []T { return nil }`,
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{
		"m/internal/i: type Reached field N int",
		"m/internal/i: type Reached is comparable",
		"m/internal/i: type Reached struct",
		"m/p: const First Kind = 0",
		"m/p: const Most from C",
		"m/p: const Second Kind = 1",
		"m/p: func Map[T comparable](<-chan T) []T",
		"m/p: type Closed method A()",
		"m/p: type Closed sealed interface",
		"m/p: type Handle field Keys []int",
		"m/p: type Handle struct",
		"m/p: type Kind uint8",
		"m/p: type Open interface{A(int); B()}",
		"m/p: type Other = map[Kind][2]*m/internal/i.Reached",
		"m/p: type Thing field Promoted int",
		"m/p: type Thing field Shadowed string",
		"m/p: type Thing is comparable",
		"m/p: type Thing method Each(func(string), ...Kind) (int, error)",
		"m/p: type Thing pointer method Close() error",
		"m/p: type Thing struct",
		"m/p: var Size uintptr",
	}
	got := list("m", load(t, root))
	if lacks, extra := missing(want, got), missing(got, want); len(lacks)+len(extra) > 0 {
		t.Errorf("the listing lacks%s\nand should not have%s", indented(lacks), indented(extra))
	}
}
