// Package help is the ways to learn the editor: the manual, the command palette, the list of keys, the first steps and what it runs on.
package help

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/crash"
	"karst/internal/version"
	"karst/tools/workpiece"
)

type help struct {
	feature.Env
	hintSeen bool
	browsed  chan error
}

// New returns the feature. It comes after those that show cards, since the first steps give way to them.
func New(env feature.Env) feature.Feature {
	e := &help{Env: env, browsed: make(chan error, 1)}
	shell.Keep(e.Prefs, "hint_seen", &e.hintSeen, nil)
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "help.palette", Title: "Find a command…", Keys: shell.Keys("Ctrl+P"), Icon: icons.ActionSearch,
				Help: "Type a word for what you want to do.", Run: func() { e.Actions.ShowPalette(e.Dialogs) }},
			{ID: "help.keys", Title: "Keys and mouse…", Keys: shell.Keys("F1"), Help: "Every key, and where to change them.",
				Run: func() { e.Actions.ShowKeys(e.Dialogs) }},
			{ID: "help.manual", Title: "Manual", Help: "The guide and the look-up pages, in your browser.", Run: e.openManual},
			{ID: "help.hint", Title: "Show the first steps", Run: func() { e.hintSeen = false }},
			{ID: "help.about", Title: "About Karst…", Help: "The version, the GPU, and where the manual and your files are.", Run: e.showAbout},
		},
		Start:   func() { e.hintSeen = e.hintSeen || e.Dirs.Config == "" }, // it could never be put away for good
		Poll:    e.poll,
		Overlay: e.firstSteps,
	}
}

func (e *help) openManual() {
	page := e.Dirs.Manual
	if page == "" {
		e.Dialogs.Tell("The manual is missing", "It comes with Karst's packages, and `make manual` builds it from the source. This program has been moved away from it.")
		return
	}
	// This is no job, since some desktops answer only when the browser is closed, and quitting would wait for that.
	crash.Go(func() {
		e.browsed <- e.Host.Browse(page)
		e.Host.Wake()
	})
}

func (e *help) poll() {
	select {
	case err := <-e.browsed:
		if err != nil {
			e.Dialogs.Tell("No browser could be started", words.Sentence(err.Error()), "Open "+e.Dirs.Manual+" in one.")
		}
	default:
	}
}

// steps returns the keys that the world at hand needs first, and what they do.
func (e *help) steps() [][2]string {
	key := e.Actions.Key
	first := [][2]string{{"Drag", "Carve; with Shift, add"}, {key("tool.tunnel"), "Tunnels and chambers"}, {key("tool.move"), "Move objects"}}
	if workpiece.Rockless(e.Doc.Current()) {
		first = [][2]string{
			{key("tool.move"), "Move objects"}, {"Double click", "Edit one by itself"}, {key("tool.add") + " " + key("tool.erase") + " " + key("tool.paint"), "Add, erase, paint"},
			{key("file.render"), "Render"},
		}
	}
	return append(first, [2]string{"Right drag", "Orbit; the wheel zooms"}, [2]string{key("edit.undo"), "Undo"}, [2]string{key("help.palette"), "Find any command"})
}

// firstSteps is a card for someone who has never used Karst. It stays until it is put away.
func (e *help) firstSteps() {
	if e.hintSeen || kit.TopIsTaken() || !e.Panels.Sculpting() {
		return
	}
	kit.Overlay("first steps", imgui.Vec2{}, func() {
		kit.Styled("First steps", kit.Medium, kit.ColorText)
		for _, row := range e.steps() {
			kit.KeyCap(row[0])
			imgui.SameLineV(kit.Px(100), 0)
			kit.Styled(row[1], kit.Small, kit.ColorMuted)
		}
		if kit.ButtonWith("Manual", nil, kit.Secondary, 116) {
			e.openManual()
		}
		imgui.SameLine()
		if kit.ButtonWith("Got it", nil, kit.Secondary, 116) {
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
