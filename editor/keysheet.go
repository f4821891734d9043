package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
)

// gestures is the sheet's rows that are not keys.
var gestures = [][2]string{
	{"Left button", "Use the tool"}, {"Shift + left", "Swap add and erase"}, {"Alt + left", "Pick a material"},
	{"Right drag", "Orbit, or look around"}, {"Middle drag", "Pan"}, {"Wheel", "Zoom to the cursor"}, {"Shift", "Move faster"},
}

// sheetGroups is the order of the sheet's sections.
var sheetGroups = []string{"Move", "Sculpt", "Tools", "Select", "View", "Play", "Edit", "Layer", "File", "Help", "Other"}

// showKeys lists every command with its key. A click on one waits for a new key.
func (e *Editor) showKeys() {
	query := ""
	e.ask(&dialog{
		title: "Keys and mouse", width: min(1000, imgui.MainViewport().Size().X/kit.Scale()-60),
		answers: []answer{
			plain("Reset all keys", func() {
				e.rebinding, e.actions, e.prefs.Keys = nil, newActionTable(), nil
				e.showKeys()
			}),
			dismiss("Close", func() { e.rebinding = nil }),
		},
		body: func() {
			imgui.SetNextItemWidth(kit.Px(240))
			kit.TextField("query", &query, "Search")
			imgui.SameLine()
			imgui.AlignTextToFramePadding()
			if a := e.rebinding; a != nil {
				kit.Styled("Press the new key for “"+a.title+"”. Backspace leaves it none, and Esc keeps the old one.", kit.Regular, kit.ColorAccent)
			} else {
				kit.Muted("Click a command to give it another key.")
			}
			if imgui.BeginChildStrV("keys", imgui.Vec2{Y: max(0.85*imgui.MainViewport().Size().Y-kit.Px(160), kit.Px(120))}, 0, 0) {
				e.keyColumns(strings.ToLower(query))
			}
			imgui.EndChild()
		},
	})
}

func (e *Editor) keyColumns(query string) {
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
	mouse := slices.DeleteFunc(slices.Clone(gestures), func(g [2]string) bool { return !matches(g[0], g[1]) })
	section("Mouse", len(mouse), func(i int) { kit.ListEntry(i, kit.Entry{Text: mouse[i][1], Detail: mouse[i][0]}) })
	for _, group := range sheetGroups {
		var actions []*action
		for i := range e.actions.all {
			if a := &e.actions.all[i]; a.submenu == nil && a.sheetGroup() == group && matches(a.key(), a.title) {
				actions = append(actions, a)
			}
		}
		section(group, len(actions), func(i int) {
			a := actions[i]
			if kit.ListEntry(i, kit.Entry{Text: strings.TrimSuffix(a.title, "…"), Detail: a.key(), Selected: a == e.rebinding}) {
				e.rebinding = a
			}
			kit.Tooltip(kit.Tip{Title: a.title, Shortcut: strings.Join(a.keys, " or "), Help: a.help})
		})
	}
}

func (a *action) sheetGroup() string {
	family, _, _ := strings.Cut(a.id, ".")
	return cmp.Or(a.menu, map[string]string{"move": "Move", "view": "View", "edit": "Edit", "tool": "Tools", "tunnel": "Tools", "draw": "Sculpt", "shape": "Sculpt", "coat": "Sculpt", "mirror": "Sculpt", "mask": "Sculpt"}[family], "Other")
}

// takeRebinding gives the first key pressed to the action that waits for one, and keeps it from everything else.
func (e *Editor) takeRebinding(events []input.Event) []input.Event {
	a := e.rebinding
	i := slices.IndexFunc(events, func(event input.Event) bool { return event.Kind == input.KeyDown && event.Key.Mod() == 0 })
	if a == nil || i < 0 {
		return events
	}
	s := events[i].Shortcut()
	if a.motion != 0 {
		s = input.Shortcut{Key: events[i].Physical}
	}
	switch e.rebinding = nil; s {
	case input.Shortcut{Key: input.KeyEscape}:
	case input.Shortcut{Key: input.KeyBackspace}:
		e.actions.bind(a)
	default:
		if robbed := e.actions.bind(a, s); robbed != nil {
			e.kit.Toast(kit.Warning, s.String()+" was the key of “"+robbed.title+"”, and no longer is.")
		}
	}
	e.prefs.Keys = e.actions.changedKeys()
	e.failed(e.prefs.save(e.dirs.Config))
	return slices.Delete(slices.Clone(events), i, i+1)
}

// firstSteps is a card for someone who has never used Karst. It stays until it is put away.
func (e *Editor) firstSteps() {
	if e.prefs.HintSeen || e.start.visible {
		return
	}
	kit.Overlay("first steps", imgui.Vec2{}, func() {
		kit.Styled("First steps", kit.Medium, kit.ColorText)
		for _, row := range [][2]string{
			{"Drag", "Carve; with Shift, add"}, {"Right drag", "Orbit; the wheel zooms"}, {e.tip("edit.undo").Shortcut, "Undo"},
			{e.tip("tool.dig").Shortcut, "Dig as you fly"}, {e.tip("tool.tunnel").Shortcut, "Tunnels and chambers"},
			{e.tip("view.camera-mode").Shortcut, "Orbit, fly or walk"}, {e.tip("help.palette").Shortcut, "Find any command"},
		} {
			kit.KeyCap(row[0])
			imgui.SameLineV(kit.Px(92), 0)
			kit.Styled(row[1], kit.Small, kit.ColorMuted)
		}
		if e.prefs.HintSeen = kit.ButtonWith("Got it", nil, kit.Secondary, 220); e.prefs.HintSeen {
			e.failed(e.prefs.save(e.dirs.Config)) // a crash should not bring it back
		}
	})
}
