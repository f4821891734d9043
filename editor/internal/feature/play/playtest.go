package play

import (
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/viewport"
)

// A playtest is in hand during a walk from the spawn, so that no tool's ghost blocks the view and no stray click carves.
// Taking up another tool goes on with the walk.
type playtest struct {
	stage.IdleTool
	e    *play
	tool stage.Tool // that was in hand before
}

func (e *play) beginPlaytest() {
	if _, playing := e.Stage.Tool().(*playtest); !playing && e.Stage.Rig.Mode == viewport.Walk {
		e.Stage.Tool().Cancel()
		e.Stage.PassTo(&playtest{e: e, tool: e.Stage.Tool()})
	}
}

func (t *playtest) Tick(time.Duration) bool {
	if t.e.Stage.Rig.Mode != viewport.Walk {
		t.e.Stage.PassTo(t.tool)
	}
	return false
}

func (t *playtest) Cancel() bool {
	t.e.Stage.SetMode(viewport.Fly)
	t.e.Stage.PassTo(t.tool)
	return true
}

func (t *playtest) Options() {
	kit.ToolTitle("Playtest")
	kit.Hint("Walk the level as a player would. Nothing in the project changes, unless you take up a tool.")
	if kit.ButtonWith("Start again", nil, kit.Secondary, kit.Fill) {
		t.e.walkFromSpawn()
	}
	if kit.ButtonWith("Stop playing", nil, kit.Primary, kit.Fill) {
		t.Cancel()
	}
}

func (t *playtest) Hints() [][2]string {
	return [][2]string{{t.e.Actions.Key("move.forward", "move.left", "move.back", "move.right"), "Walk"}, {"Shift", "Run"}, {"Space", "Jump"}, {"Esc", "Stop playing"}}
}
