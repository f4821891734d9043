package selection

import (
	"cmp"
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/feature"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/world"
)

// fromAbove reports that a box is being drawn on the plan, where rock has no surface to put a corner on.
func (t *selectTool) fromAbove() bool {
	const plumb = -0.999
	s := t.e.Stage
	return t.way == byBox && s.Planning() && s.Lens().Forward[2] < plumb && s.Lens().Zenith[2] > -plumb
}

func (t *selectTool) planCell(at imgui.Vec2) (world.Pos, bool) {
	p, ok := t.e.Stage.DragPlane(at, t.e.Stage.Rig.Camera().Target)
	p[2] = t.e.Stage.Rig.Camera().Target[2]
	return world.PosAt(p), ok
}

// deepen takes the box that was drawn on the plan through the height of the caves there.
func (t *selectTool) deepen() {
	view, flat := t.e.Doc.View(), t.box
	feature.Perform(t.e.Env, "Selecting", func(ctx context.Context, _ func(float64)) (world.Box, error) {
		return throughCaves(ctx, view, flat), nil
	}, t.setBox)
}

// throughCaves returns a flat box made as high as the caves at its level, with some of their floors and roofs.
// If none is there it takes those over and under it. A shaft is cut short, so that the box can be a room.
func throughCaves(ctx context.Context, v world.View, flat world.Box) world.Box {
	const soundings = 64       // along each side
	const margin, near = 8, 24 // voxels
	var caves, atLevel world.Box
	down, size, level := [3]float64{2: -1}, flat.Size(), flat.Min[2]
	top, bottom := level+scene.MaxRoom/2, level-scene.MaxRoom/2
	for y := flat.Min[1]; y < flat.Max[1] && ctx.Err() == nil; y += size[1]/soundings + 1 {
		for x := flat.Min[0]; x < flat.Max[0]; x += size[0]/soundings + 1 {
			for from := (world.Pos{x, y, top}); from[2] > bottom; {
				roof, hollow := v.See(world.NewRay(stage.MiddleOf(from), down), float32(from[2]-bottom), world.Sight{XRay: true})
				if !hollow {
					break
				}
				floor, closed := v.Cast(world.NewRay(stage.MiddleOf(roof.Cell), down), stage.TallestCave)
				if !closed || floor.Cell[2] >= from[2] {
					break
				}
				column := world.Cube(roof.Cell, 1).Union(world.Cube(floor.Cell, 1))
				if floor.Cell[2]-near <= level && level <= roof.Cell[2]+near {
					atLevel = atLevel.Union(column)
				}
				caves, from = caves.Union(column), floor.Cell
			}
		}
	}
	if caves.Empty() && !v.World.Endless() {
		caves = v.World.Region()
	} else {
		caves = cmp.Or(atLevel, caves, flat).Grow(margin)
		caves.Min[2], caves.Max[2] = max(caves.Min[2], bottom), min(caves.Max[2], top)
	}
	if !caves.Empty() {
		flat.Min[2], flat.Max[2] = caves.Min[2], caves.Max[2]
	}
	return flat
}
