package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/scene"
	"karst/tools/reach"
	"karst/world"
)

const (
	// surveyDelay lets a run of strokes, or the drag of a slider, cost one survey.
	surveyDelay = 300 * time.Millisecond
	// surveyMaxExtent is in voxels, and within a survey's limit.
	surveyMaxExtent = 2048
)

var errNoSpawn = errors.New("there is no spawn to survey from")

// surveyMarks is the tint of each class of floor.
var surveyMarks = [...]render.Mark{
	reach.Walkable: render.Green, reach.OneWay: render.Blue, reach.TooLow: render.Yellow, reach.TooSteep: render.Red, reach.Sealed: render.Violet,
	reach.Trapped: render.Maroon, reach.Locked: render.Orange, reach.TooDeep: render.Navy,
	reach.Undecided: 0, // none
}

// A surveyQuestion is all that a survey depends on.
type surveyQuestion struct {
	world   *world.World
	body    scene.Body
	spawn   world.Pos
	spawned bool
	extent  int
	layout  string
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
	job    *shell.Job
	result *surveyResult
	chosen world.Box // about the island that was last clicked
	err    error
}

func (s *surveyState) end() {
	s.job.Stop()
	*s = surveyState{}
}

func (e *play) toggleSurvey() {
	s := &e.survey
	if s.on {
		s.end()
		e.Notices.Toast(kit.Info, "The playability overlay is off.")
		return
	}
	e.Panels.Reveal(panelTitle)
	if e.spawnIsClear() || e.spawnAtCamera() {
		s.on = true
		e.Notices.Toast(kit.Info, "The playability overlay is on: green floors can be reached from the spawn.")
	}
}

func (e *play) surveyQuestion() surveyQuestion {
	feet, spawned := e.spawnFeet()
	return surveyQuestion{e.Doc.World(), e.body(), feet, spawned, min(e.Doc.Shown().Playtest.Extent, surveyMaxExtent), e.layout.of(e.Doc.Current())}
}

// A layout tells when the doors, keys, ladders or exits have changed, so that moving a lamp costs no survey.
type layout struct {
	document *scene.Document
	text     string
}

func (l *layout) of(d *scene.Document) string {
	if l.document != d {
		var text strings.Builder
		g := d.Gameplay()
		for _, e := range slices.Concat(g.Keys, g.Ladders, g.Exits) {
			fmt.Fprintln(&text, e.ID, e.Role(), e.Shape())
		}
		for _, door := range g.Doors {
			fmt.Fprintln(&text, door.ID, door.Name, door.Shape(), door.Keys)
		}
		*l = layout{d, text.String()}
	}
	return l.text
}

// askedLevel returns a function that makes, on any goroutine, the level that the overlay is of.
// That is the last step's, so that a stroke under way costs no survey, but with the body that shows.
func (e *play) askedLevel() func(context.Context) (*reach.Level, error) {
	d, body, store := e.Doc.Current(), e.body(), e.Doc.Store
	return func(ctx context.Context) (*reach.Level, error) {
		level, err := reach.LevelOf(ctx, d, store)
		if err != nil {
			return nil, err
		}
		return level.With(body), nil
	}
}

func (e *play) surveyDue() bool {
	return e.survey.on && e.survey.asked != e.surveyQuestion()
}

// refreshSurvey starts a survey, in place of any under way, if what it depends on has changed.
func (e *play) refreshSurvey() {
	if !e.surveyDue() {
		return
	}
	s, q, delay := &e.survey, e.surveyQuestion(), surveyDelay
	if s.asked.world == nil {
		delay = 0
	}
	s.job.Stop()
	level := e.askedLevel()
	var this *shell.Job
	this = e.Jobs.Start("Surveying", func(ctx context.Context, report func(float64)) func() {
		shell.Pause(ctx, delay)
		result, err := q.answer(ctx, level, report)
		return func() {
			switch {
			case s.job != this:
			case this.Stopped:
				s.end()
			default:
				s.job, s.result, s.err = nil, result, err
			}
		}
	})
	s.asked, s.job = q, this
}

func (q surveyQuestion) answer(ctx context.Context, levelOf func(context.Context) (*reach.Level, error), progress func(float64)) (*surveyResult, error) {
	level, err := levelOf(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !q.spawned {
		return nil, errNoSpawn
	}
	var region world.Box
	if q.extent > 0 {
		region = reach.RegionAbout(q.spawn, int32(q.extent))
	}
	report, err := level.Survey(ctx, q.spawn, region, progress)
	if err != nil {
		return nil, err
	}
	tint := func(class world.MaterialID) world.MaterialID { return surveyMarks[class] }
	var marks world.Sculpt
	for chunk := range report.Floors.Chunks() {
		floors := report.Floors.Patch(world.ChunkKey{Pos: chunk}).Solid
		marks = marks.With(chunk, world.Patch{Solid: floors.Remap(tint)})
	}
	marks = marks.Apply(world.Edit{Op: world.Add, Shape: report.AllIslands, Material: render.Pink})
	return &surveyResult{Report: report, surveyQuestion: q, marks: marks, islandsIn: q.world}, nil
}

// reachCommand returns the command line that asks whether a floor can be walked to, as the survey did.
func (e *play) reachCommand(floor world.Pos) string {
	r, path := e.survey.result, e.Doc.Session.Path()
	if path == "" {
		path = e.Doc.Beside(".karst")
	}
	if strings.ContainsAny(path, " \t\n'\"$&;()<>|*?[]{}!#~`") {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	voxel := func(p world.Pos) string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }
	return fmt.Sprintf("karst reach %s --from=%s --to=%s --height %d --width %d --step %d --jump %d --region=%s:%s", path,
		voxel(r.spawn), voxel(floor.Add(e.Stage.Globe().UpStep(floor.Middle()))), r.body.Height, r.body.Width, r.body.Step, r.body.Jump, voxel(r.Region.Min), voxel(r.Region.Max))
}

func (e *play) copyReachCommand() {
	e.Host.SetClipboard(e.reachCommand(e.pointed.Cell))
	if e.Doc.Session.Path() == "" || e.Doc.Session.Modified() {
		e.Notices.Toast(kit.Warning, "Copied the command. It reads the saved project, so save before you run it.")
	} else {
		e.Notices.Toast(kit.Success, "Copied the command.")
	}
}
