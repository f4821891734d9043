// Package help is the ways to learn the editor: the command palette, the list of keys, the first steps and what it runs on.
package help

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/internal/version"
)

type help struct {
	feature.Env
	hintSeen bool
}

// New returns the feature. It comes after those that show cards, since the first steps give way to them.
func New(env feature.Env) feature.Feature {
	e := &help{Env: env}
	shell.Keep(e.Prefs, "hint_seen", &e.hintSeen, nil)
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "help.palette", Title: "Find a command…", Keys: shell.Keys("Ctrl+P"), Icon: icons.ActionSearch,
				Help: "Type a word for what you want to do, such as waterfall or Blender.", Run: func() { e.Actions.ShowPalette(e.Dialogs) }},
			{ID: "help.keys", Title: "Keys and mouse…", Keys: shell.Keys("F1"), Help: "Every key, and where to change them.",
				Run: func() { e.Actions.ShowKeys(e.Dialogs) }},
			{ID: "help.hint", Title: "Show the first steps", Run: func() { e.hintSeen = false }},
			{ID: "help.about", Title: "About Karst…", Help: "The version, the GPU, and where the manual and your files are.", Run: e.showAbout},
		},
		Start:   func() { e.hintSeen = e.hintSeen || e.Dirs.Config == "" }, // it could never be put away for good
		Overlay: e.firstSteps,
	}
}

// firstSteps is a card for someone who has never used Karst. It stays until it is put away.
func (e *help) firstSteps() {
	if e.hintSeen || kit.TopIsTaken() || !e.Panels.Sculpting() {
		return
	}
	key := e.Actions.Key
	kit.Overlay("first steps", imgui.Vec2{}, func() {
		kit.Styled("First steps", kit.Medium, kit.ColorText)
		for _, row := range [][2]string{
			{"Drag", "Carve; with Shift, add"}, {"Right drag", "Orbit; the wheel zooms"}, {key("edit.undo"), "Undo"},
			{key("tool.dig"), "Dig as you fly"}, {key("tool.tunnel"), "Tunnels and chambers"}, {key("tool.move"), "Choose and move objects"},
			{key("view.camera-mode"), "Orbit, fly or walk"}, {key("help.palette"), "Find any command"},
		} {
			kit.KeyCap(row[0])
			imgui.SameLineV(kit.Px(92), 0)
			kit.Styled(row[1], kit.Small, kit.ColorMuted)
		}
		if kit.ButtonWith("Got it", nil, kit.Secondary, 220) {
			e.hintSeen = true
			e.Notices.Failed(e.Prefs.Save()) // a crash should not bring it back
		}
	})
}

// showAbout gives what a report of a fault needs, and the folders that nothing else on screen names.
func (e *help) showAbout() {
	info := e.Stage.Picture.Device()
	facts := [][2]string{
		{"Version", version.String()}, {"GPU", info.Name}, {"Driver", info.Driver + ", Vulkan " + info.API},
		{"Manual", e.Dirs.Manual}, {"Preferences", e.Dirs.Config}, {"Recovery", e.Dirs.State}, {"Prefabs", e.Dirs.Prefabs}, {"Looks", e.Dirs.Looks},
	}
	facts = slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Karst", Message: "Sculpt an endless world in its final light. Karst is free software, under the MIT licence.", Width: 560,
		Body: func() {
			for _, fact := range facts {
				kit.Row(fact[0])
				imgui.AlignTextToFramePadding()
				kit.Wrapped(fact[1], kit.Regular, kit.ColorText)
			}
		},
		Answers: []shell.Answer{shell.Plain("Copy", func() {
			var text strings.Builder
			for _, fact := range facts {
				text.WriteString(fact[0] + ": " + fact[1] + "\n")
			}
			e.Host.SetClipboard(text.String())
			e.Notices.Toast(kit.Info, "Copied.")
		}), shell.Acknowledge()},
	})
}
