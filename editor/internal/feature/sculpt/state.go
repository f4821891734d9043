package sculpt

import (
	"fmt"
	"strings"

	"karst/tools/brush"
	"karst/world"
)

// A brushMode is what a drag of the brush tool draws.
type brushMode int

// The first four draw with an operation.
const (
	freehandMode brushMode = iota
	lineMode
	boxMode
	voxelMode
	extrudeMode
	floodMode
	digMode
	pickMode
)

var modeNames = [...]string{"Freehand", "Line", "Box", "Single voxel", "Extrude", "Flood", "Dig as you fly", "Eyedropper"}

// brushState is the brush in hand. All but its settings belongs to one world.
type brushState struct {
	*brushSettings

	op         brush.Op
	mode       brushMode
	beforePick brushMode        // for the eyedropper to go back to
	replaces   world.MaterialID // Air is whatever the stroke begins on
	seed       uint32           // of the last stroke
	coat       coatState
	masks      maskState
	mirror     mirrorState
	cave       caveState
}

func (b *brushState) radius() *int {
	if b.op.OfCave() {
		return &b.Cave.Radius
	}
	return b.brushSettings.radius()
}

// offers reports whether an operation can be drawn in a mode. Those that move a surface need a brush's breadth.
func (m brushMode) offers(op brush.Op) bool { return m <= lineMode || m <= voxelMode && op.Fills() }

func (b *brushState) title() string {
	switch {
	case b.mode == freehandMode:
		return b.op.String()
	case b.mode <= voxelMode:
		return fmt.Sprintf("%v: %s", b.op, strings.ToLower(modeNames[b.mode]))
	}
	return modeNames[b.mode]
}
