package editor

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
)

// A motion is a key that moves the camera for as long as it is held.
type motion struct {
	id, title string
	key       input.Key // by default. The editor knows a motion by this key, whichever is bound to it.
	direction mgl64.Vec3
}

// motions go by a key's place on the keyboard, so that they keep their shape in any layout.
var motions = []motion{
	{"move.forward", "Move forward", 'W', mgl64.Vec3{0, 1, 0}}, {"move.back", "Move back", 'S', mgl64.Vec3{0, -1, 0}},
	{"move.left", "Move left", 'A', mgl64.Vec3{-1, 0, 0}}, {"move.right", "Move right", 'D', mgl64.Vec3{1, 0, 0}},
	{"move.up", "Move up", 'E', mgl64.Vec3{0, 0, 1}}, {"move.down", "Move down", 'Q', mgl64.Vec3{0, 0, -1}},
	{"move.jump", "Jump, or pan with the left button", input.KeySpace, mgl64.Vec3{}},
}

// flightKeys gives each motion's direction: right, forward, up.
var flightKeys = func() map[input.Key]mgl64.Vec3 {
	directions := map[input.Key]mgl64.Vec3{}
	for _, m := range motions {
		directions[m.key] = m.direction
	}
	return directions
}()

// motionActions lets motions be listed and rebound like any other command.
func motionActions() (all []action) {
	for _, m := range motions {
		all = append(all, action{id: m.id, title: m.title, keys: keys(m.key.String()), motion: m.key})
	}
	return all
}

// bind gives an action a shortcut in place of its own, or none. It returns the action it was taken from, if any.
func (t *actionTable) bind(a *action, shortcuts ...input.Shortcut) (robbed *action) {
	maps.DeleteFunc(t.byShortcut, func(_ input.Shortcut, other *action) bool { return other == a })
	a.keys = nil
	for _, s := range shortcuts {
		if other := t.byShortcut[s]; other != nil && other != a {
			robbed = other
			other.keys = slices.DeleteFunc(slices.Clone(other.keys), func(key string) bool {
				old, _ := input.ParseShortcut(key)
				return old == s
			})
		}
		t.byShortcut[s], a.keys = a, append(a.keys, s.String())
	}
	return robbed
}

// applyKeys binds what the preferences list, by action id, as shortcuts with "or" between them. A mistake costs only its own line.
func (t *actionTable) applyKeys(bindings map[string]string) (err error) {
	for _, id := range slices.Sorted(maps.Keys(bindings)) {
		a := t.byID[id]
		if a == nil || a.submenu != nil {
			err = errors.Join(err, fmt.Errorf("there is no command %q", id))
			continue
		}
		var shortcuts []input.Shortcut
		var wrong error
		for text := range strings.SplitSeq(bindings[id], " or ") {
			s, parseErr := input.ParseShortcut(text)
			if wrong = errors.Join(wrong, parseErr, checkShortcut(a, s)); s != (input.Shortcut{}) {
				shortcuts = append(shortcuts, s)
			}
		}
		if wrong != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", id, wrong))
		} else {
			t.bind(a, shortcuts...)
		}
	}
	return err
}

func checkShortcut(a *action, s input.Shortcut) error {
	if a.motion != 0 && s.Mods != 0 {
		return errors.New("a key that moves the camera takes no modifier")
	}
	return nil
}

// changedKeys returns the bindings that differ from the defaults, as applyKeys takes them.
func (t *actionTable) changedKeys() map[string]string {
	changed, defaults := map[string]string{}, newActionTable()
	for i, a := range t.all {
		if !slices.Equal(a.keys, defaults.all[i].keys) {
			changed[a.id] = strings.Join(a.keys, " or ")
		}
	}
	return changed
}

// motionOf returns the motion that a key is bound to, by its default key, or 0.
func (t *actionTable) motionOf(physical input.Key) input.Key {
	if a := t.byShortcut[input.Shortcut{Key: physical}]; a != nil {
		return a.motion
	}
	return 0
}
