package shell

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
)

// Gestures is the sheet's rows that are not keys.
var Gestures = [][2]string{
	{"Left button", "Use the tool"}, {"Shift + left", "Swap add and erase"}, {"Alt + left", "Pick a material"},
	{"Right drag", "Orbit, or look around"}, {"Right click", "Menu of what is there"}, {"Middle drag", "Pan"}, {"Wheel", "Zoom to the cursor"}, {"Shift", "Move faster"},
}

// The sheet's sections for the keys that move the camera, and for commands that are in no menu.
const movesGroup, otherGroup = "Move", "Other"

// SheetGroups returns the sheet's sections, in order.
func (t *Actions) SheetGroups() []string {
	return slices.Concat([]string{movesGroup}, t.Menus(), []string{otherGroup})
}

// ShowKeys lists every command with its key. A click on one waits for a new key.
func (t *Actions) ShowKeys(dialogs *Dialogs) {
	query := ""
	dialogs.Ask(&Dialog{
		Title: "Keys and mouse", Lasting: true, Width: min(1000, imgui.MainViewport().Size().X/kit.Scale()-60),
		Answers: []Answer{
			Plain("Reset all keys", func() {
				t.rebinding = nil
				t.resetKeys()
				t.ShowKeys(dialogs)
			}),
			Dismiss("Close", func() { t.rebinding = nil }),
		},
		Body: func() {
			imgui.SetNextItemWidth(kit.Px(240))
			kit.TextField("query", &query, "Search")
			imgui.SameLine()
			imgui.AlignTextToFramePadding()
			if a := t.rebinding; a != nil {
				kit.Styled("Press the new key for “"+a.Title+"”. Backspace leaves it none, and Esc keeps the old one.", kit.Regular, kit.ColorAccent)
			} else {
				kit.Muted("Click a command to give it another key.")
			}
			if imgui.BeginChildStrV("keys", imgui.Vec2{Y: max(imgui.MainViewport().WorkSize().Y-kit.Px(180), kit.Px(120))}, 0, 0) {
				t.keyColumns(strings.ToLower(query))
			}
			imgui.EndChild()
		},
	})
}

func (t *Actions) keyColumns(query string) {
	const columnWidth = 300 // units
	columns := max(int(imgui.ContentRegionAvail().X/kit.Px(columnWidth)), 1)
	matches := func(key, title string) bool { return strings.Contains(strings.ToLower(key+" "+title), query) }
	section := func(title string, count int, entry func(i int)) {
		if count == 0 {
			return
		}
		kit.Styled(title, kit.Medium, kit.ColorAccent)
		if imgui.BeginTable(title, int32(columns)) {
			for i := range count {
				imgui.TableNextColumn()
				entry(i)
			}
			imgui.EndTable()
		}
	}
	mouse := slices.DeleteFunc(slices.Clone(Gestures), func(g [2]string) bool { return !matches(g[0], g[1]) })
	section("Mouse", len(mouse), func(i int) { kit.ListEntry(i, kit.Entry{Text: mouse[i][1], Detail: mouse[i][0]}) })
	for _, group := range t.SheetGroups() {
		var actions []*Action
		for _, a := range t.all {
			if a.Submenu == nil && a.SheetGroup() == group && matches(a.Key(), a.Title) {
				actions = append(actions, a)
			}
		}
		section(group, len(actions), func(i int) {
			a := actions[i]
			if kit.ListEntry(i, kit.Entry{Text: strings.TrimSuffix(a.Title, "…"), Detail: a.Key(), Selected: a == t.rebinding}) {
				t.rebinding = a
			}
			var keys []string
			for _, key := range a.Keys {
				keys = append(keys, t.label(key))
			}
			kit.Tooltip(kit.Tip{Title: a.Title, Shortcut: strings.Join(keys, " or "), Help: a.Help})
		})
	}
}

// TakeRebinding gives the first key pressed to the action that waits for one, and keeps it from everything else.
// It returns the other events.
func (t *Actions) TakeRebinding(events []input.Event, notices *Notices) []input.Event {
	a := t.rebinding
	i := slices.IndexFunc(events, func(event input.Event) bool { return event.Kind == input.KeyDown && event.Key.Mod() == 0 })
	if a == nil || i < 0 {
		return events
	}
	s := t.Pressed(events[i])
	if a.Motion != 0 {
		s = input.Shortcut{Key: events[i].Physical}
	}
	t.rebinding, t.rebound = nil, true
	switch s {
	case input.Shortcut{Key: input.KeyEscape}:
	case input.Shortcut{Key: input.KeyBackspace}:
		t.bind(a)
	default:
		label := t.label(s.String())
		if robbed := t.bind(a, s); robbed != nil {
			notices.Toast(kit.Warning, label+" was the key of “"+robbed.Title+"”, and no longer is.")
		}
	}
	return slices.Delete(slices.Clone(events), i, i+1)
}

// SheetGroup returns the action's section in the list of keys.
func (a *Action) SheetGroup() string {
	switch {
	case a.Motion != 0:
		return movesGroup
	case len(a.path) > 0:
		return a.path[0]
	}
	return otherGroup
}
