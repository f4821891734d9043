package play

import (
	"context"
	"slices"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/tools/reach"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

// canRemoveIslands is false from an edit until the next survey, since the edit may have joined one to the rock.
func (e *play) canRemoveIslands() bool {
	r := e.survey.result
	return r != nil && r.IslandCount > 0 && r.islandsIn == e.Doc.ShownWorld()
}

func (e *play) removeAllIslands() {
	r := e.survey.result
	e.eraseIslands(r.AllIslands, 0, len(r.Islands), r.IslandCount)
}

func (e *play) removeIsland(i int) {
	e.eraseIslands(e.survey.result.Islands[i].Shape, i, i+1, 1)
}

// eraseIslands erases, as one step, the rock in a shape that is count islands. Those listed from first up to end are among them.
func (e *play) eraseIslands(shape world.Shape, first, end, count int) {
	from, store := e.Doc.Current(), e.Doc.Store
	piece, err := workpiece.Rock(from, e.Selection.LayerID(), workpiece.Aim{})
	if e.Notices.Failed(err) {
		return
	}
	r, before := e.survey.result, from.World
	listed := r.Islands
	e.Jobs.Start("Removing "+words.Counted(count, "island"), func(ctx context.Context, _ func(float64)) func() {
		erased := world.View{World: piece.View.World.Apply(piece.Layer, world.Edit{Op: world.Erase, Shape: shape}), Store: store}
		remains := slices.ContainsFunc(listed[first:end], func(i reach.Island) bool { return i.RemainsIn(erased) })
		hadRock := differs(world.View{World: piece.View.World, Store: store}, erased, piece.Layer)
		after, err := piece.Result(ctx, erased.World)
		return func() {
			switch {
			case ctx.Err() != nil || e.Notices.Failed(err):
			case e.Doc.ShownWorld() != before || !e.Calm():
				e.Notices.Toast(kit.Warning, "The world changed meanwhile, so no island was removed. Try again.")
			case remains:
				e.Notices.Toast(kit.Warning, "A layer above the chosen one holds floating voxels, so nothing was removed. Choose the top layer and try again.")
			case !hadRock:
				e.Notices.Toast(kit.Info, "No rock was removed. A placed object that floats is left alone: choose it, and move or delete it.")
			default:
				e.Doc.CommitVoxels("Erase "+words.Counted(count, "island"), from, after)
				said := "Removed " + words.Counted(count, "island") + "."
				if workpiece.Reached(from) != before {
					said = "Removed the rock of " + words.Counted(count, "island") + ". Placed objects stay."
				}
				e.Notices.Toast(kit.Success, said)
				// The others still float, so they can be removed without waiting for the next survey.
				r.Islands, r.IslandCount, r.islandsIn = slices.Concat(listed[:first], listed[end:]), r.IslandCount-count, after.World
			}
		}
	})
}

// differs reports whether an edit of one layer has changed a voxel that shows.
func differs(was, is world.View, layer int) bool {
	for chunk := range is.World.Layers[layer].Sculpt.ChangedSince(was.World.Layers[layer].Sculpt) {
		if key := (world.ChunkKey{Pos: chunk}); !was.Chunk(key).Equal(is.Chunk(key)) {
			return true
		}
	}
	return false
}

// showIsland frames an island with some of the cave about it. On foot the camera would drop away from it, so it flies.
func (e *play) showIsland(island reach.Island) {
	const surroundings = 8 // voxels
	if e.Stage.Rig.Mode == viewport.Walk {
		e.Stage.SetMode(viewport.Fly)
	}
	e.Stage.FrameBox(island.Bounds.Grow(surroundings))
	// Framing stops at the first air, which in a cave may be another hollow with a wall between.
	c := e.Stage.Rig.Camera()
	back := e.Stage.Lens().Gaze.Mul(-1)
	radius := viewport.Point(island.Bounds.Size()).Len()/2 + 1
	start := back.Mul(radius).Add(c.Target)
	if hit, ok := e.Doc.View().Cast(world.NewRay(start, back), float32(e.Stage.Rig.Distance()-radius)); ok && hit.Distance > 2 {
		c.Eye = start.Add(back.Mul(float64(hit.Distance) - 1))
		e.Stage.Rig.Set(c)
	}
	e.survey.chosen = island.Bounds
}
