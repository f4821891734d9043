package tomlfile

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"
)

func TestEncodingsGiveTheSameEntries(t *testing.T) {
	const text = "# café\r\n[a]\r\nb = \"é\"\r\nc = [1, 2_000]\r\n"
	little, big := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
	for _, unit := range utf16.Encode([]rune(text)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for name, data := range map[string][]byte{
		"marked": []byte("\ufeff" + text), "hard spaces": []byte(strings.ReplaceAll(text, " ", "\u00a0")), "UTF-16LE": little, "UTF-16BE": big, "a comment in Latin-1": []byte("# caf\xe9\r\n[a]\r\nb = \"é\"\r\nc = [1, 2_000]"),
	} {
		if got, err := Entries(data); err != nil || !slices.Equal(got, []Entry{{"a.b", "é", 3}, {"a.c", "1,2000", 4}}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestLettersAreNeverGuessed(t *testing.T) {
	for _, line := range []string{"b = \"caf\xe9\"", "b\xa0= 1"} {
		if got, err := Entries([]byte("a = 1\n" + line)); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.HasSuffix(err.Error(), notUTF8) {
			t.Errorf("%q gave %v, %v", line, got, err)
		}
	}
}

func TestBackslashesInPathsAreKept(t *testing.T) {
	for typed, want := range map[string]string{
		`"luts\teal.cube"`: `luts\teal.cube`, `"C:\Users\new.cube" # "a"`: `C:\Users\new.cube`, `"luts\\teal.cube" # a\b`: `luts\teal.cube`,
		`'luts\teal.cube'`: `luts\teal.cube`, `"\\server\share\a"`: `\\server\share\a`, `"caf\u00e9"`: "café", `"a\"b"`: `a"b`,
	} {
		if got, err := Entries([]byte("a = " + typed)); err != nil || got[0].Value != want {
			t.Errorf("%s: got %v, %v", typed, got, err)
		}
	}
}

func TestQuotedTextComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.StringMatching(`[a-z"\\#= é\t\n]*`).Draw(t, "text")
		data := []byte("a = " + Quote(want))
		var other struct{ A string }
		if got, err := Entries(data); err != nil || got[0].Value != want || toml.Unmarshal(data, &other) != nil || other.A != want {
			t.Fatalf("%s gave %v, %v and %q", data, got, err, other.A)
		}
	})
}

func TestACutFileIsAnErrorOrAPrefix(t *testing.T) {
	const text = "[a]\nb = \"c\"\nd = { e = [1, 2] }\nf = true\n"
	for end := range len(text) {
		if got, err := Entries([]byte(text[:end])); err == nil && len(got) > 0 && got[0] != (Entry{"a.b", "c", 2}) {
			t.Errorf("%q gave %v", text[:end], got)
		}
	}
}

func TestPathsFollowTheirFolder(t *testing.T) {
	folder := t.TempDir()
	inside, outside := Resolve(folder, `luts\a.cube`), Resolve(folder, "../b.cube")
	if inside != filepath.Join(folder, "luts", "a.cube") || Relative(folder, inside) != "luts/a.cube" || Resolve("elsewhere", Relative(folder, outside)) != outside {
		t.Errorf("got %s and %s", inside, outside)
	}
}
