package procgen

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// page returns a page of the manual with its lines joined, since a list may be wrapped anywhere.
func page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../docs/" + name + ".md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func TestEachGeneratorsPageHasItsParametersAndPresets(t *testing.T) {
	row := regexp.MustCompile("\\| `(\\w+)` \\| (\\S+) to (\\d+)%? \\| (\\S+) \\|")
	for _, info := range Generators() {
		if info.Name == "rock" {
			continue // it has one sentence on the generators' page
		}
		text := page(t, "generators/"+info.Name)
		var documented, declared []string
		for _, cells := range row.FindAllStringSubmatch(text, -1) {
			documented = append(documented, strings.Join(cells[1:], " "))
		}
		for _, p := range info.Params {
			declared = append(declared, fmt.Sprintf("%s %.0f %.0f %.0f", p.Key, p.Min, p.Max, p.Default.Number()))
		}
		if !slices.Equal(documented, declared) {
			t.Errorf("%s declares %q, and its page has %q", info.Name, declared, documented)
		}
		for _, p := range info.Presets {
			if !strings.Contains(text, p.Name) {
				t.Errorf("the page of %s lacks the preset %s", info.Name, p.Name)
			}
		}
		unlisted := func(r Role) bool { return !strings.Contains(text, "`"+r.Key+"`") }
		if slices.ContainsFunc(info.Roles, unlisted) && !strings.Contains(text, fmt.Sprint(len(info.Roles), " material roles")) {
			t.Errorf("the page of %s neither lists nor counts its %d roles", info.Name, len(info.Roles))
		}
	}
}

func TestTheManualHasEachTemplatesLookHomeAndCameras(t *testing.T) {
	text := page(t, "generators")
	for _, info := range Templates() {
		template := mustTemplate(t, info.Name, 1)
		var cameras []string
		for _, c := range template.Cameras {
			cameras = append(cameras, c.Name)
		}
		home := "`" + template.World.Home.String() + "`"
		if !template.World.Endless() {
			home = "none: whatever is built"
		}
		if want := fmt.Sprintf("| `%s` | %s | %s |", template.Look, home, strings.Join(cameras, ", ")); !strings.Contains(text, want) {
			t.Errorf("the row of %s should end in %s", info.Name, want)
		}
	}
}
