package editor

import (
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/doctest"
)

const keysPreface = `# Keys

<!-- Made from the action table by: go test ./editor -run TestTheKeysPage -update -->

This page lists every command of the editor under its menu, with its default keys. Ctrl+P finds one by name. F1 shows this sheet, where a click on a command
gives it another key. The id names it in the [preferences](editor.md#preferences). These are a US keyboard's keys:
see [other keyboards](editor.md#keyboards-and-names).

## Mouse

`

func TestTheKeysPage(t *testing.T) {
	var page strings.Builder
	page.WriteString(keysPreface + doctest.Head("input", "does"))
	for _, g := range shell.Gestures {
		page.WriteString(doctest.Row(g[0], g[1]))
	}
	rows := map[string]string{}
	actions := startRig(t, rig.Options{}).Actions
	for _, a := range actions.All() {
		if a.Submenu != nil {
			continue
		}
		var shortcuts []string
		for _, key := range a.Keys {
			shortcuts = append(shortcuts, "`"+key+"`")
		}
		_, submenu, _ := strings.Cut(a.Place(), " > ")
		rows[a.SheetGroup()] += doctest.Row(strings.TrimSuffix(a.Title, "…"), strings.Join(shortcuts, " or "), submenu, "`"+a.ID+"`", a.Help)
	}
	for _, group := range actions.SheetGroups() {
		if rows[group] != "" {
			page.WriteString("\n## " + group + "\n\n" + doctest.Head("command", "keys", "submenu", "id", "what it does") + rows[group])
		}
	}
	doctest.Check(t, "../docs/keys.md", page.String())
}
