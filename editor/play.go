package editor

import (
	"time"

	"karst/editor/input"
	"karst/render"
)

// playState is walking, the map and the playability overlay. The zero value is that of a new document.
type playState struct{}

func playActions() []action { return nil }

// advancePlay is called every frame, after input. It reports whether it needs another at once.
func (e *Editor) advancePlay(time.Duration) bool { return false }

// enterWalk reports whether there is somewhere to stand.
func (e *Editor) enterWalk() bool { return false }

func (e *Editor) gamepad(input.Event)    {}
func (e *Editor) showPlay(*render.Scene) {}
func (e *Editor) playOverlay()           {}
func (e *Editor) closePlay()             {}
func (e *Editor) mapPanel()              {}
func (e *Editor) playabilityPanel()      {}
func (e *Editor) playWorking() bool      { return false }
