// Package reverb colours rooms and caves by their reverberation time, and saves impulse responses.
package reverb

import (
	"context"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/sound/acoustics"
	"karst/world"
)

const (
	// delay lets a run of strokes, or the drag of a slider, cost one survey.
	delay = 300 * time.Millisecond
	// The survey goes so many of its cells from the middle of the view, across and up. At 10 cm a voxel that is 45 m and 26 m.
	across, up = 14, 8
	// stray is the cells by which the view may leave the middle before the survey follows.
	stray = 4
)

// A question is all that a survey depends on.
type question struct {
	world  *world.World
	middle world.Pos
}

// region returns the voxels to survey.
func (q question) region() world.Box {
	reach, shift := world.Pos{across, across, up}, acoustics.CellShift(q.world)
	if q.world.Globe().Round() { // any axis may be up
		reach = world.Pos{}.Offset((2*across + up) / 3)
	}
	middle := q.middle.Shr(shift)
	return world.Box{Min: middle.Sub(reach).Shl(shift), Max: middle.Add(reach).Shl(shift)}
}

// answer holds a survey, and its tints.
type answer struct {
	*acoustics.Survey
	marks world.Sculpt
	err   error
}

type reverb struct {
	feature.Env
	state
}

// state belongs to one document. The last answer stays on show until the next is ready.
type state struct {
	on      bool
	covered bool // the picture has other tints, as of the playability overlay
	asked   question
	job     *shell.Job
	answer
}

// New returns the feature.
func New(env feature.Env) feature.Feature { return (&reverb{Env: env}).feature() }

func (e *reverb) feature() feature.Feature {
	return feature.Feature{
		Actions: []shell.Action{{
			ID: "reverb.show", Title: "Reverberation overlay", Keys: shell.Keys("Ctrl+F6"), Icon: icons.AVHearing,
			Help:    "Colour rooms and caves by how long a sound rings in them.",
			Checked: func() bool { return e.on }, Run: e.toggle,
		}, {
			ID: "reverb.save", Title: "Save an impulse response…", Icon: icons.AVMic,
			Help: "How it rings where the camera is, as a .wav for a convolution reverb.", Run: e.askForResponse,
		}},
		Reset: e.end, Close: e.end, Overlay: e.overlay, Working: e.due,
		Preview: func(s *render.Scene) {
			if e.covered = !s.Overlay.Marks[1].Empty(); e.on && !e.covered {
				s.Overlay.Marks[1] = e.marks
			}
		},
	}
}

func (e *reverb) toggle() {
	on := !e.on
	e.end()
	e.on = on
}

func (e *reverb) end() {
	e.job.Stop()
	e.state = state{}
}

// question is of the last step, so that a stroke under way costs no survey.
func (e *reverb) question() question {
	q, c := question{e.Doc.World(), e.asked.middle}, e.Stage.Rig.Camera()
	cell := float64(int(1) << acoustics.CellShift(q.world))
	// From near by the surroundings matter, and from afar what is looked at.
	middle, eye := mgl64.Vec3(c.Target), mgl64.Vec3(c.Eye)
	if !e.Stage.Rig.Parallel && middle.Sub(eye).Len() < across*cell {
		middle = middle.Add(eye).Mul(0.5)
	}
	// The survey does not start again at each step of a flight.
	if e.asked.world == nil || e.job == nil && middle.Sub(q.middle.Point()).Len() > stray*cell {
		q.middle = world.PosAt(middle)
	}
	return q
}

func (e *reverb) due() bool { return e.on && e.asked != e.question() }

func (e *reverb) overlay() {
	if e.due() {
		e.survey(e.question())
	}
	if e.on {
		e.legend()
	}
}

// survey starts one, in place of any under way.
func (e *reverb) survey(q question) {
	wait, earlier, view := delay, e.marks, e.Doc.ViewOf(q.world)
	if e.asked.world == nil || q.world == e.asked.world {
		wait = 0
	}
	e.job.Stop()
	var this *shell.Job
	this = e.Jobs.Start("Listening", func(ctx context.Context, report func(float64)) func() {
		shell.Pause(ctx, wait)
		var a answer
		if a.Survey, a.err = acoustics.NewSurvey(ctx, view, q.region(), report); a.err == nil {
			a.marks, a.err = a.Painted(ctx, earlier, tintOf)
		}
		return func() {
			switch {
			case e.job != this:
			case this.Stopped:
				e.end()
			default:
				e.job, e.answer = nil, a
			}
		}
	})
	e.asked, e.job = q, this
}
