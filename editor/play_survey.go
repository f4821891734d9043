package editor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

const (
	// surveyDelay lets a run of strokes, or the drag of a slider, cost one survey.
	surveyDelay = 300 * time.Millisecond
	// spawnReach is how many voxels from the cursor room to stand is looked for.
	spawnReach = 32
	// surveyMaxExtent is in voxels, and within [reach.MaxSurveyChunks].
	surveyMaxExtent = 2048
)

// surveyMarks is the tint of each class of floor.
var surveyMarks = [...]render.Mark{
	reach.Walkable: render.Green, reach.OneWay: render.Blue, reach.TooLow: render.Yellow, reach.TooSteep: render.Red, reach.Sealed: render.Violet,
	reach.Undecided: 0, // none
}

// A surveyQuestion is all that a survey depends on.
type surveyQuestion struct {
	world  *world.World
	body   reach.Body
	spawn  world.Pos
	extent int
}

type surveyResult struct {
	*reach.Report
	surveyQuestion
	marks     world.Sculpt
	islandsIn *world.World // the world that the list of islands is true of
}

// surveyState is the playability overlay. The last result stays on show until the next is ready.
type surveyState struct {
	on     bool
	asked  surveyQuestion
	job    *job
	result *surveyResult
	chosen world.Box // about the island that was last clicked
	err    error
}

func (s *surveyState) end() {
	s.job.stop()
	*s = surveyState{}
}

func (e *Editor) toggleSurvey() {
	s := &e.playing.survey
	if s.on {
		s.end()
		e.kit.Toast(kit.Info, "The playability overlay is off.")
		return
	}
	if e.panels.reveal = playPanel; e.spawnIsClear() || e.spawnAtCamera() {
		s.on = true
		e.kit.Toast(kit.Info, "The playability overlay is on: green floors can be reached from the spawn.")
	}
}

// spawnIsClear reports that there is a spawn, and that no edit or new seed has buried it.
func (e *Editor) spawnIsClear() bool {
	p := e.doc.state.Playtest
	return p.HasSpawn && e.view().At(p.Spawn) == world.Air
}

func (e *Editor) surveyQuestion() surveyQuestion {
	p := e.doc.state.Playtest
	return surveyQuestion{e.doc.world(), e.playBody(), p.Spawn, min(p.Extent, surveyMaxExtent)}
}

func (e *Editor) surveyDue() bool {
	return e.playing.survey.on && e.playing.survey.asked != e.surveyQuestion()
}

// refreshSurvey starts a survey, in place of any under way, if what it depends on has changed.
func (e *Editor) refreshSurvey() {
	if !e.surveyDue() {
		return
	}
	s, q, delay := &e.playing.survey, e.surveyQuestion(), surveyDelay
	if s.asked.world == nil {
		delay = 0
	}
	s.job.stop()
	view := e.viewOf(q.world)
	var this *job
	this = e.startJob("Surveying", func(ctx context.Context, report func(float64)) func() {
		playPause(ctx, delay)
		result, err := q.answer(ctx, view, report)
		return func() {
			switch {
			case s.job != this:
			case this.stopped:
				s.end()
			default:
				s.job, s.result, s.err = nil, result, err
			}
		}
	})
	s.asked, s.job = q, this
}

func (q surveyQuestion) answer(ctx context.Context, v world.View, progress func(float64)) (*surveyResult, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var region world.Box
	if q.extent > 0 {
		region = reach.RegionAbout(q.spawn, int32(q.extent))
	}
	report, err := reach.Survey(ctx, v, q.body, q.spawn, region, progress)
	if err != nil {
		return nil, err
	}
	tint := func(class world.MaterialID) world.MaterialID { return surveyMarks[class] }
	var marks world.Sculpt
	for chunk := range report.Floors.Chunks() {
		floors := report.Floors.Patch(world.ChunkKey{Pos: chunk}).Solid
		marks = marks.With(chunk, world.Patch{Solid: floors.Map(func(_ int, b *world.Brick) *world.Brick { return b.Remap(tint) })})
	}
	marks = marks.Apply(world.Edit{Op: world.Add, Shape: report.AllIslands, Material: render.Pink})
	return &surveyResult{Report: report, surveyQuestion: q, marks: marks, islandsIn: q.world}, nil
}

func (e *Editor) setSpawn(feet world.Pos) {
	e.doc.state.Playtest.Spawn, e.doc.state.Playtest.HasSpawn = feet, true
	e.kit.Toast(kit.Info, fmt.Sprintf("The spawn is at %d, %d, %d.", feet[0], feet[1], feet[2]))
}

// spawnAtCamera reports whether there was somewhere to stand.
func (e *Editor) spawnAtCamera() bool {
	w := walker.New(e.playBody())
	if !w.Place(e.view(), e.scene.rig.Camera().Eye) {
		e.kit.Toast(kit.Warning, "There is nowhere to stand near the camera. Point at a floor and press "+e.tip("play.spawn-at-cursor").Shortcut+" to put the spawn there.")
		return false
	}
	e.setSpawn(w.Feet())
	return true
}

func (e *Editor) spawnAtCursor() {
	body, at := e.playBody(), e.playing.pointed
	if corner, ok := reach.NearestStand(e.view(), body, at.Cell.Add(at.Normal), spawnReach); ok {
		e.setSpawn(body.Feet(corner))
	} else {
		e.kit.Toast(kit.Warning, "There is no room to stand there. Point at a floor.")
	}
}

// spawnBox returns the voxels that the body fills at the spawn.
func (e *Editor) spawnBox() world.Box {
	body := e.playBody()
	return body.Box(e.doc.state.Playtest.Spawn.Sub(body.Feet(world.Pos{})))
}

func (e *Editor) walkFromSpawn() {
	e.comeInside()
	e.carryEyeTo(walker.EyeAt(e.playBody(), e.spawnBox().Min))
	e.setCameraMode(viewport.Walk)
}

// reachCommand returns the command line that asks whether a floor can be walked to, as the survey did.
func (e *Editor) reachCommand(floor world.Pos) string {
	r, path := e.playing.survey.result, e.doc.session.Path()
	if path == "" {
		path = e.doc.beside(".karst")
	}
	if strings.ContainsAny(path, " \t\n'\"$&;()<>|*?[]{}!#~`") {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	voxel := func(p world.Pos) string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }
	return fmt.Sprintf("karst reach %s --from=%s --to=%s --height %d --width %d --step %d --region=%s:%s", path,
		voxel(r.spawn), voxel(floor.Add(world.Pos{0, 0, 1})), r.body.Height, r.body.Width, r.body.Step, voxel(r.Region.Min), voxel(r.Region.Max))
}

func (e *Editor) copyReachCommand() {
	e.host.SetClipboard(e.reachCommand(e.playing.pointed.Cell))
	if e.doc.session.Path() == "" || e.doc.session.Modified() {
		e.kit.Toast(kit.Warning, "Copied the command. It reads the saved project, so save before you run it.")
	} else {
		e.kit.Toast(kit.Success, "Copied the command.")
	}
}

// canRemoveIslands is false from an edit until the next survey, since the edit may have joined one to the rock.
func (e *Editor) canRemoveIslands() bool {
	r := e.playing.survey.result
	return r != nil && r.IslandCount > 0 && r.islandsIn == e.doc.shown()
}

func (e *Editor) removeAllIslands() {
	r := e.playing.survey.result
	e.eraseIslands(r.AllIslands, 0, len(r.Islands), r.IslandCount)
}

func (e *Editor) removeIsland(i int) {
	e.eraseIslands(e.playing.survey.result.Islands[i].Shape, i, i+1, 1)
}

// eraseIslands erases, as one step, a shape that is count islands. Those listed from first up to end are among them.
func (e *Editor) eraseIslands(shape world.Shape, first, end, count int) {
	w, layer, ok := e.strokeLayer()
	if !ok {
		return
	}
	r, before, store := e.playing.survey.result, e.doc.world(), e.store
	listed := r.Islands
	e.startJob("Removing "+counted(count, "island"), func(ctx context.Context, _ func(float64)) func() {
		after := w.Apply(layer, world.Edit{Op: world.Erase, Shape: shape})
		remains := slices.ContainsFunc(listed[first:end], func(i reach.Island) bool { return islandRemains(world.View{World: after, Store: store}, i) })
		return func() {
			switch {
			case ctx.Err() != nil:
			case e.doc.shown() != before:
				e.kit.Toast(kit.Warning, "The world changed meanwhile, so no island was removed. Try again.")
			case remains:
				e.kit.Toast(kit.Warning, "A layer above the chosen one holds floating voxels, so nothing was removed. Choose the top layer and try again.")
			default:
				e.doc.commit("Erase "+counted(count, "island"), after)
				e.kit.Toast(kit.Success, "Removed "+counted(count, "island")+".")
				// The others still float, so they can be removed without waiting for the next survey.
				r.Islands, r.IslandCount, r.islandsIn = slices.Concat(listed[:first], listed[end:]), r.IslandCount-count, after
			}
		}
	})
}

// islandRemains reports whether any voxel of an island is solid in a world.
func islandRemains(v world.View, island reach.Island) bool {
	for brick := range island.Bounds.Coarsen(world.BrickShift).Positions {
		corner := brick.Shl(world.BrickShift)
		if m := island.Shape.Mask(corner); !m.Empty() {
			if b := v.Chunk(world.ChunkAt(corner, 0)).Brick(world.BrickIndex(corner)); b != nil {
				if m.And(b.Solid()); !m.Empty() {
					return true
				}
			}
		}
	}
	return false
}

// showIsland frames an island with some of the cave about it. On foot the camera would drop away from it, so it flies.
func (e *Editor) showIsland(island reach.Island) {
	const surroundings = 8 // voxels
	if e.scene.rig.Mode == viewport.Walk {
		e.setCameraMode(viewport.Fly)
	}
	e.frameBox(island.Bounds.Grow(surroundings))
	// Framing stops at the first air, which in a cave may be another hollow with a wall between.
	c := e.scene.rig.Camera()
	back := e.scene.lens().Forward.Mul(-1)
	radius := viewport.Point(island.Bounds.Size()).Len()/2 + 1
	start := back.Mul(radius).Add(c.Target)
	if hit, ok := e.view().Cast(world.NewRay(start, back), float32(e.scene.rig.Distance()-radius)); ok && hit.Distance > 2 {
		c.Eye = start.Add(back.Mul(float64(hit.Distance) - 1))
		e.scene.rig.Set(c)
	}
	e.playing.survey.chosen = island.Bounds
}
