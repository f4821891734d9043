package look

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated parts of docs/looks.md")

func presetTable() string {
	text := "| preset | is |\n| --- | --- |\n"
	for _, name := range PresetNames() {
		text += fmt.Sprintf("| `%s` | %s |\n", name, PresetHelp(name))
	}
	return text
}

func settingTables() (text string) {
	for _, section := range Sections() {
		text += fmt.Sprintf("\n### %s\n\n| key | takes | default | meaning |\n| --- | --- | --- | --- |\n", section.Title)
		for _, s := range section.Settings {
			text += fmt.Sprintf("| `%s` | %s | %s | **%s.** %s |\n", s.Key, s.Range(), cmp.Or(s.Text(Default()), "none"), s.Title, s.Help)
		}
	}
	return text[1:]
}

func TestTheManualListsThePresetsAndSettings(t *testing.T) {
	const path, end = "../../docs/looks.md", "\n<!-- end -->"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	manual := strings.ReplaceAll(string(data), "\r\n", "\n")
	want := manual
	for name, table := range map[string]string{"presets": presetTable(), "settings": settingTables()} {
		start := "<!-- " + name + ", from go test ./render/look -update -->\n\n"
		before, rest, _ := strings.Cut(want, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			t.Fatalf("the manual lacks %q", start)
		}
		want = before + start + table + end + after
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o666)
	} else if want != manual {
		t.Error("docs/looks.md is out of date: run go test ./render/look -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
