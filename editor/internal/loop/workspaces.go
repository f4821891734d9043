package loop

import (
	"slices"

	"karst/editor/input"
	"karst/editor/internal/shell"
)

// workspaces is what the preferences keep of them.
type workspaces struct {
	id      string                        // of the one that is wanted
	layouts [len(shell.Workspaces)]string // that of the one in use is out of date
	loaded  int
}

func (l *Loop) keepWorkspaces() {
	w := &l.prefs.workspaces
	shell.Keep(l.Prefs, "workspace", &w.id, func() {
		if w.id == "" && w.layouts[0] != "" { // the preferences of release 1.0, whose one arrangement had these panels
			l.Panels.Added = map[string][]string{shell.Workspaces[0].ID: {shell.BudgetPanel, shell.ViewPanel, shell.MapPanel, shell.PlayabilityPanel}}
		}
		w.id = shell.Workspaces[w.wanted()].ID
	})
	shell.Keep(l.Prefs, "layout,multiline", &w.layouts[0], nil)
	for i, each := range shell.Workspaces[1:] {
		shell.Keep(l.Prefs, each.ID+"_layout,multiline", &w.layouts[i+1], nil)
	}
	shell.Keep(l.Prefs, "added_panels", &l.Panels.Added, nil)
}

func (w *workspaces) wanted() int {
	return max(slices.IndexFunc(shell.Workspaces[:], func(each shell.Workspace) bool { return each.ID == w.id }), 0)
}

func (l *Loop) loadWorkspace() {
	w := &l.prefs.workspaces
	w.loaded = w.wanted()
	l.Panels.UseWorkspace(w.loaded)
	if !l.kit.LoadLayout(w.layouts[w.loaded]) {
		l.Panels.ResetWorkspace()
	}
}

func (l *Loop) saveWorkspace() {
	w := &l.prefs.workspaces
	w.id, w.layouts[w.loaded] = shell.Workspaces[w.wanted()].ID, l.kit.SaveLayout()
}

// followWorkspace goes to the one that is wanted. ImGui takes a layout only between frames.
func (l *Loop) followWorkspace() {
	if w := &l.prefs.workspaces; w.wanted() == w.loaded {
		return
	}
	l.saveWorkspace()
	l.loadWorkspace()
	l.Stage.Release()
	l.Stage.PassTo(nil)
}

func (l *Loop) workspaceActions() (actions []shell.Action) {
	for i, each := range shell.Workspaces {
		actions = append(actions, shell.Action{
			ID: each.Action(), Title: each.Title + " workspace", Keys: shell.Keys(each.Key), Help: each.Help,
			Checked: func() bool { return l.prefs.workspaces.wanted() == i },
			Run: func() {
				l.prefs.workspaces.id, l.Panels.Hidden = each.ID, false
				l.kit.Unsettle()
			},
		})
	}
	return actions
}

// workspaceFrames is how long one takes to have its panels in place, with the right ones in front.
const workspaceFrames = 4

// changesWorkspace reports whether a key is the shortcut of one that is not in use.
func (l *Loop) changesWorkspace(key input.Event) bool {
	a := l.Actions.Bound(l.Actions.Pressed(key))
	return a != nil && !a.On() && slices.ContainsFunc(shell.Workspaces[:], func(w shell.Workspace) bool { return w.Action() == a.ID })
}
