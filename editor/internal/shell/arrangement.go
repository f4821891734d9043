package shell

import (
	"slices"
	"strings"
	"unicode"
)

// An Arrangement says where the actions are shown. It names them by their ids, so the shell knows no feature.
type Arrangement struct {
	Menus   string        // an outline, in the form that editor/menus.txt describes
	ToolBar [][]BarButton // in groups, along the top
	Rail    [][]string    // in groups, down the left edge
	Search  string        // the action at the right end of the tool bar
}

// A BarButton is an action in the tool bar. Its label, if it has one, shows while there is room.
type BarButton struct{ ID, Label string }

// An entry is a line of a menu: an action, a submenu or, with neither an action nor a label, a rule.
type entry struct {
	action  *Action
	label   string // in place of the action's title
	entries []entry
}

// Arrange gives the actions their places, once all have been added. It panics at an id that is none of theirs.
func (t *Actions) Arrange(a Arrangement) {
	var lines []string
	for line := range strings.Lines(a.Menus) {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			lines = append(lines, strings.TrimRightFunc(line, unicode.IsSpace))
		}
	}
	t.arrangement, t.menus = a, t.readMenu(lines, nil)
}

// readMenu reads the lines of the menu at a path, of which the first has the least indent.
func (t *Actions) readMenu(lines, path []string) (entries []entry) {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && indent(lines[end]) > indent(lines[0]) {
			end++
		}
		text, within := strings.TrimSpace(lines[0]), lines[1:end]
		lines = lines[end:]
		switch {
		case text == "-":
			entries = append(entries, entry{})
		case unicode.IsUpper(rune(text[0])):
			entries = append(entries, entry{label: text, entries: t.readMenu(within, append(slices.Clip(path), text))})
		default:
			ids, label, _ := strings.Cut(text, " = ")
			for _, a := range t.named(strings.Fields(ids)) {
				if a.path == nil {
					a.path = path
				}
				entries = append(entries, entry{action: a, label: label})
			}
			t.readMenu(within, append(slices.Clip(path), entries[len(entries)-1].title()))
		}
	}
	return entries
}

// named returns the actions that have some ids, where one that ends in a star stands for all that begin so.
func (t *Actions) named(ids []string) (found []*Action) {
	for _, id := range ids {
		prefix, family := strings.CutSuffix(id, "*")
		before := len(found)
		for _, a := range t.all {
			if a.ID == id || family && strings.HasPrefix(a.ID, prefix) {
				found = append(found, a)
			}
		}
		if len(found) == before {
			panic("the menus name " + id + ", which is no action")
		}
	}
	return found
}

// Menus returns the titles of the menu bar, from the left.
func (t *Actions) Menus() (titles []string) {
	for _, menu := range t.menus {
		titles = append(titles, menu.label)
	}
	return titles
}

// Place returns the menus that lead to the action, as in "Sculpt > Brush", or nothing if it is in none.
func (a *Action) Place() string { return strings.Join(a.path, " > ") }
