package shell

import (
	"fmt"
	"slices"

	"karst/editor/input"
	"karst/editor/internal/kit"
)

// An Action is one command. Its one declaration feeds the keys, the palette, the help and, through an [Arrangement], the menus and the bars.
type Action struct {
	ID, Title, Help string
	Keys            []string
	Repeats         bool // while its key is held
	InStroke        bool // it may run without ending the stroke under way
	Icon            kit.Icon
	Enabled         func() bool // nil is always
	Checked         func() bool
	Run             func()
	Submenu         func()    // in place of Run
	Motion          input.Key // in place of Run: it moves the camera while held, and is known by this key whichever is bound to it

	table *Actions // that it was added to
	path  []string // the menus that lead to it
}

// Keys lists an action's shortcuts, leaving out empty ones.
func Keys(shortcuts ...string) []string {
	return slices.DeleteFunc(shortcuts, func(s string) bool { return s == "" })
}

// Key returns the first shortcut as the user's keyboard shows it, or "".
func (a *Action) Key() string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.table.label(a.Keys[0])
}

// Can reports whether the action can be run now.
func (a *Action) Can() bool { return a.Enabled == nil || a.Enabled() }

// On reports whether the action is a switch that is on.
func (a *Action) On() bool { return a.Checked != nil && a.Checked() }

// Actions is the table of all commands. Features refer to one another only by the ids in it. An id that it
// lacks gives an action that cannot be run, so a feature works without the others.
type Actions struct {
	all        []*Action
	byID       map[string]*Action
	byShortcut map[input.Shortcut]*Action
	usualKeys  map[*Action][]string
	admit      func(*Action) bool
	keyboard   keyboard
	offers     []func() []*Action
	offered    []*Action // as of when the palette last opened

	arrangement Arrangement
	menus       []entry

	rebinding *Action // it waits for a new key
	rebound   bool    // the user has changed a key since [Actions.TakeRebound]
}

// NewActions returns an empty table. admit is asked before any action runs, and may refuse it or put it off.
func NewActions(admit func(*Action) bool) *Actions {
	return &Actions{byID: map[string]*Action{}, byShortcut: map[input.Shortcut]*Action{}, usualKeys: map[*Action][]string{}, admit: admit}
}

// Add panics if two actions share an id or a key: that is a mistake in a feature.
func (t *Actions) Add(actions ...Action) {
	for _, a := range actions {
		if t.byID[a.ID] != nil {
			panic("two actions are called " + a.ID)
		}
		t.all, t.byID[a.ID], t.usualKeys[&a] = append(t.all, &a), &a, a.Keys
		a.table = t
		t.bindUsual(&a)
	}
}

func (t *Actions) bindUsual(a *Action) {
	a.Keys, t.keyboard.labels = t.usualKeys[a], nil
	for _, key := range a.Keys {
		shortcut, err := input.ParseShortcut(key)
		if err != nil || t.byShortcut[shortcut] != nil {
			panic(fmt.Sprintf("the key %s of %s is wrong or taken", key, a.ID))
		}
		t.byShortcut[shortcut] = a
	}
}

// All returns the actions, in the order that they were added.
func (t *Actions) All() []*Action { return t.all }

// Get returns the action with an id.
func (t *Actions) Get(id string) *Action {
	if a := t.byID[id]; a != nil {
		return a
	}
	return &Action{ID: id, Title: id, Enabled: func() bool { return false }}
}

// Bound returns the action that a shortcut is bound to, or nil.
func (t *Actions) Bound(s input.Shortcut) *Action { return t.byShortcut[s] }

// Run runs an action, if it can be run.
func (t *Actions) Run(a *Action) {
	if t.admit(a) {
		a.Run()
	}
}

// Do is [Actions.Run] by id.
func (t *Actions) Do(id string) { t.Run(t.Get(id)) }

// Tip explains the action with an id.
func (t *Actions) Tip(id string) kit.Tip {
	a := t.Get(id)
	return kit.Tip{Title: a.Title, Shortcut: a.Key(), Help: a.Help}
}
