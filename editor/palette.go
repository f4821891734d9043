package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// search returns the actions that have every word of a query, the best match first.
func (t *actionTable) search(query string) (found []*action) {
	query = strings.ToLower(strings.TrimSpace(query))
	rank := func(a *action) int {
		title := strings.ToLower(a.title)
		hasAll := func(text string) bool {
			return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
		}
		return slices.Index([]bool{
			strings.TrimSuffix(title, "…") == query, strings.HasPrefix(title, query), hasAll(title), hasAll(title + " " + strings.ToLower(a.menu+" "+a.help)),
		}, true)
	}
	for i := range t.all {
		if a := &t.all[i]; a.run != nil && rank(a) >= 0 {
			found = append(found, a)
		}
	}
	slices.SortStableFunc(found, func(a, b *action) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

// focusedField shows a text field that has the keyboard for as long as no button is down.
func focusedField(text *string, hint string) bool {
	if !imgui.IsAnyItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imgui.SetKeyboardFocusHere()
	}
	kit.LetEscapeThrough()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	return kit.TextField("query", text, hint)
}

// showPalette finds a command by name and runs it.
func (e *Editor) showPalette() {
	const shown = 10
	var d *dialog
	var found []*action
	query, chosen := "", 0
	runChosen := func() {
		if chosen < len(found) {
			e.run(found[chosen])
		}
	}
	d = &dialog{title: "Find a command", width: 520, answers: []answer{dismiss("Close", nil), primary("Run", runChosen)}}
	d.blocked = func() bool { return chosen >= len(found) || !e.can(found[chosen]) }
	d.body = func() {
		if focusedField(&query, "Type a few letters of it") {
			chosen = 0
		}
		found = e.actions.search(query)
		if imgui.IsKeyPressedBool(imgui.KeyDownArrow) {
			chosen++
		} else if imgui.IsKeyPressedBool(imgui.KeyUpArrow) {
			chosen--
		}
		chosen = max(min(chosen, len(found)-1), 0)
		first := max(chosen-shown+1, 0)
		if imgui.BeginChildStrV("found", imgui.Vec2{Y: kit.Px(shown*28 + 4)}, 0, imgui.WindowFlagsNoScrollbar) {
			for i, a := range found[first:min(first+shown, len(found))] {
				if kit.ListEntry(i, kit.Entry{Text: a.title, Detail: a.key(), Selected: first+i == chosen, Dimmed: !e.can(a)}) && e.can(a) {
					e.closeDialog(d)
					e.run(a)
				}
			}
			if len(found) == 0 {
				kit.Hint("No command has that in its name or its help.")
			}
		}
		imgui.EndChild()
	}
	e.ask(d)
}
