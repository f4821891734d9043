package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// Offer has the palette ask, whenever it opens, for commands that come and go. They have no keys.
func (t *Actions) Offer(commands func() []*Action) { t.offers = append(t.offers, commands) }

// Search returns the actions that have every word of a query, the best match first.
func (t *Actions) Search(query string) (found []*Action) {
	query = strings.ToLower(strings.TrimSpace(query))
	rank := func(a *Action) int {
		title := strings.ToLower(a.Title)
		hasAll := func(text string) bool {
			return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
		}
		return slices.Index([]bool{
			strings.TrimSuffix(title, "…") == query, strings.HasPrefix(title, query), hasAll(title), hasAll(title + " " + strings.ToLower(a.Place()+" "+a.Help)),
		}, true)
	}
	for _, a := range slices.Concat(t.all, t.offered) {
		if a.Run != nil && rank(a) >= 0 {
			found = append(found, a)
		}
	}
	// Of two that match as well, such as two with one title, the one that can be run comes first.
	order := func(a *Action) int { return 2*rank(a) + slices.Index([]bool{true, false}, a.Can()) }
	slices.SortStableFunc(found, func(a, b *Action) int { return cmp.Compare(order(a), order(b)) })
	return found
}

// ShowPalette finds a command by name and runs it.
func (t *Actions) ShowPalette(dialogs *Dialogs) {
	shown := 8
	if kit.Cramped() {
		shown = 6
	}
	t.offered = nil
	for _, commands := range t.offers {
		t.offered = append(t.offered, commands()...)
	}
	var d *Dialog
	var found []*Action
	query, chosen := "", 0
	runChosen := func() {
		if chosen < len(found) {
			t.Run(found[chosen])
		}
	}
	d = &Dialog{Title: "Find a command", Width: 520, Answers: []Answer{Dismiss("Close", nil), Primary("Run", runChosen)}}
	d.Blocked = func() bool { return chosen >= len(found) || !found[chosen].Can() }
	d.Body = func() {
		if kit.FocusedField(&query, "Type a few letters of it") {
			chosen = 0
		}
		found = t.Search(query)
		if imgui.IsKeyPressedBool(imgui.KeyDownArrow) {
			chosen++
		} else if imgui.IsKeyPressedBool(imgui.KeyUpArrow) {
			chosen--
		}
		chosen = max(min(chosen, len(found)-1), 0)
		first := max(chosen-shown+1, 0)
		if imgui.BeginChildStrV("found", imgui.Vec2{Y: kit.Px(float32(shown*26 + 4))}, 0, imgui.WindowFlagsNoScrollbar) {
			for i, a := range found[first:min(first+shown, len(found))] {
				if kit.ListEntry(i, kit.Entry{Text: a.Title, Detail: a.Key(), Selected: first+i == chosen, Dimmed: !a.Can()}) && a.Can() {
					dialogs.Close(d)
					t.Run(a)
				}
			}
			if len(found) == 0 {
				kit.Hint("No command has that in its name or its help.")
			}
		}
		imgui.EndChild()
		if imgui.BeginChildStrV("about", imgui.Vec2{Y: kit.Px(56)}, 0, imgui.WindowFlagsNoScrollbar) && len(found) > 0 {
			explain(found[chosen])
		}
		imgui.EndChild()
	}
	dialogs.Ask(d)
}

// explain says what a command does, and where it is to be found next time.
func explain(a *Action) {
	if !a.Can() {
		kit.Styled("It has nothing to work on now. It is in "+cmp.Or(a.Place(), "no menu")+".", kit.Small, kit.ColorFaint)
	} else if len(a.path) > 0 {
		kit.Styled("In the menu "+a.Place(), kit.Small, kit.ColorAccent)
	}
	kit.Wrapped(a.Help, kit.Small, kit.ColorMuted)
}
