package editor

import (
	"fmt"
	"slices"

	"karst/editor/input"
	"karst/editor/internal/kit"
)

// An action is one command. This table feeds the menus, the keys, the tool bar and the help.
type action struct {
	id, title, help string
	menu            string // none keeps it out of the menus
	group           bool   // it begins a group in its menu
	keys            []string
	repeats         bool   // while its key is held
	inStroke        bool   // it may run without ending the stroke under way
	bar             string // the group of the tool bar it is in, if any; see toolBarGroups
	icon            kit.Icon
	enabled         func(*Editor) bool // nil is always
	checked         func(*Editor) bool
	run             func(*Editor)
	submenu         func(*Editor) // in place of run
	motion          input.Key     // in place of run: see motions
}

// keys lists an action's shortcuts, leaving out empty ones.
func keys(shortcuts ...string) []string {
	return slices.DeleteFunc(shortcuts, func(s string) bool { return s == "" })
}

type actionTable struct {
	all        []action
	byID       map[string]*action
	byShortcut map[input.Shortcut]*action
}

// newActionTable panics if two actions share an id or a key: that is a mistake in the tables above.
func newActionTable() actionTable {
	t := actionTable{byID: map[string]*action{}, byShortcut: map[input.Shortcut]*action{}}
	for _, group := range [][]action{
		fileActions(), editActions(), sculptActions(), selectionActions(), tunnelActions(), layerActions(), generatorActions(), scriptActions(), prefabActions(), buildActions(), viewActions(), lookActions(), exposureActions(), playActions(), helpActions(), motionActions(),
		lightActions(), outdoorActions(), debugViewActions(), budgetActions(),
	} {
		t.all = append(t.all, group...)
	}
	for i := range t.all {
		a := &t.all[i]
		if t.byID[a.id] != nil {
			panic("two actions are called " + a.id)
		}
		t.byID[a.id] = a
		for _, key := range a.keys {
			shortcut, err := input.ParseShortcut(key)
			if err != nil || t.byShortcut[shortcut] != nil {
				panic(fmt.Sprintf("the key %s of %s is wrong or taken", key, a.id))
			}
			t.byShortcut[shortcut] = a
		}
	}
	return t
}

func (a *action) key() string {
	if len(a.keys) == 0 {
		return ""
	}
	return a.keys[0]
}

func (e *Editor) can(a *action) bool { return a.enabled == nil || a.enabled(e) }

func (e *Editor) isOn(a *action) bool { return a.checked != nil && a.checked(e) }

func (e *Editor) run(a *action) {
	if e.strokes.holdsBack(a) || e.toolbox.tunnel.undoes(a) || !e.can(a) {
		return
	}
	if !a.inStroke {
		e.release()
		e.doc.settle()
	}
	a.run(e)
}

func (e *Editor) tip(id string) kit.Tip {
	a := e.actions.byID[id]
	return kit.Tip{Title: a.title, Shortcut: a.key(), Help: a.help}
}

// toolAction is the action that takes up a tool.
func toolAction(id, title, key, bar string, which func(*Editor) tool, icon kit.Icon, help string) action {
	return action{
		id: id, title: title, menu: "Tools", keys: keys(key), bar: bar, icon: icon, help: help,
		checked: func(e *Editor) bool { return e.tool == which(e) },
		run:     func(e *Editor) { e.announceTool(which(e), title) },
	}
}

func (e *Editor) announceTool(t tool, title string) {
	e.useTool(t)
	e.kit.Toast(kit.Info, title)
	if t == e.toolbox.place || t == e.toolbox.scatter {
		e.panels.reveal = prefabsPanel
	}
}
