package loop

import (
	"errors"
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
)

// preferences is the part of them that is the window's own.
type preferences struct {
	zoom       float32
	keys       map[string]string // those that are not the defaults, by command
	workspaces workspaces
	unsaved    time.Duration // since they were last looked at
}

const minZoom, maxZoom = 0.75, 2.5

func (l *Loop) keepPreferences() {
	p := &l.prefs
	p.zoom = 1
	shell.Keep(l.Prefs, "zoom", &p.zoom, func() {
		if !(p.zoom >= minZoom && p.zoom <= maxZoom) {
			p.zoom = 1
		}
	})
	shell.Keep(l.Prefs, "keys", &p.keys, nil)
	l.keepWorkspaces()
}

func (l *Loop) loadPreferences() {
	err := l.Prefs.Load()
	if keysErr := l.Actions.ApplyKeys(l.prefs.keys); keysErr != nil {
		err = errors.Join(err, fmt.Errorf("some keys in %s are not in use: %w", shell.PreferencesFile, keysErr))
	}
	l.loadWorkspace()
	l.kit.SetZoom(l.prefs.zoom)
	if err != nil {
		l.Notices.Toast(kit.Warning, words.Sentence(err.Error()))
	}
}

func (l *Loop) savePreferences() error {
	l.saveWorkspace()
	return l.Prefs.Save()
}

// savePreferencesAtRest saves them now and then while the hand is still, so that a crash does not cost the layout and the brushes.
func (l *Loop) savePreferencesAtRest(elapsed time.Duration) {
	const every = 10 * time.Second
	l.prefs.unsaved += elapsed
	if l.prefs.unsaved >= every && !imgui.IsAnyMouseDown() && !l.Stage.Restless && !l.Stage.Pointer.Flying() {
		l.prefs.unsaved = 0
		_ = l.savePreferences() // closing tries again, and reports
	}
}

func (l *Loop) takeRebinding(events []input.Event) []input.Event {
	events = l.Actions.TakeRebinding(events, l.Notices)
	if l.Actions.TakeRebound() {
		l.prefs.keys = l.Actions.ChangedKeys()
		l.Notices.Failed(l.Prefs.Save())
	}
	return events
}

// actions are the commands of the window itself.
func (l *Loop) actions() []shell.Action {
	return []shell.Action{
		{ID: "view.zoom-in", Title: "Larger interface", Keys: shell.Keys("Ctrl+="), Run: func() { l.zoom(0.125) }},
		{ID: "view.zoom-out", Title: "Smaller interface", Keys: shell.Keys("Ctrl+-"), Run: func() { l.zoom(-0.125) }},
		{ID: "view.hide-panels", Title: "Hide panels", Keys: shell.Keys("F10"), Help: "Give the whole window to the viewport.",
			Checked: func() bool { return l.Panels.Hidden }, Run: l.togglePanels},
		{ID: "view.reset-layout", Title: "Reset panels", Run: func() {
			l.Panels.ResetWorkspace()
			l.kit.ResetLayout()
		}},
	}
}

func (l *Loop) zoom(by float32) {
	l.prefs.zoom = min(max(l.prefs.zoom+by, minZoom), maxZoom)
	l.kit.SetZoom(l.prefs.zoom)
	l.Notices.Toast(kit.Info, fmt.Sprintf("Interface at %.0f%%", 100*l.prefs.zoom))
}

func (l *Loop) togglePanels() {
	l.Panels.Hidden = !l.Panels.Hidden
	if l.Panels.Hidden {
		l.Notices.Toast(kit.Info, "Panels hidden. "+l.Actions.Key("view.hide-panels")+" brings them back.")
	}
}
