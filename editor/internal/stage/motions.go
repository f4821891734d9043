package stage

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/shell"
)

// A motion is a key that moves the camera for as long as it is held.
type motion struct {
	id, title string
	key       input.Key  // by default. The editor knows a motion by this key, whichever is bound to it.
	direction mgl64.Vec3 // right, forward, up
}

// motions go by a key's place on the keyboard, so that they keep their shape in any layout.
var motions = []motion{
	{"move.forward", "Move forward", 'W', mgl64.Vec3{0, 1, 0}}, {"move.back", "Move back", 'S', mgl64.Vec3{0, -1, 0}},
	{"move.left", "Move left", 'A', mgl64.Vec3{-1, 0, 0}}, {"move.right", "Move right", 'D', mgl64.Vec3{1, 0, 0}},
	{"move.up", "Move up", 'E', mgl64.Vec3{0, 0, 1}}, {"move.down", "Move down", 'Q', mgl64.Vec3{0, 0, -1}},
	{"move.jump", "Jump, or pan with the left button", input.KeySpace, mgl64.Vec3{}},
}

// MotionActions lets motions be listed and rebound like any other command.
func MotionActions() (all []shell.Action) {
	for _, m := range motions {
		all = append(all, shell.Action{ID: m.id, Title: m.title, Keys: shell.Keys(m.key.String()), Motion: m.key})
	}
	return all
}
