package sculpt

import (
	"context"
	"slices"
	"strings"
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/tools/brush"
	"karst/tools/workpiece"
)

// A strokeCall is one piece of a stroke's work. It runs off the UI thread, and returns the stroke so far.
type strokeCall func(ctx context.Context, t brush.Target, progress brush.Progress) (brush.Result, error)

// A stroke is one use of a brush tool, from the press to its step of history.
type stroke struct {
	label   string       // for the status bar
	target  brush.Target // its view and layer are set when its turn comes
	aim     workpiece.Aim
	small   bool   // so a frame waits for it
	redrawn bool   // each call starts afresh, so only the newest counts
	held    bool   // the button is down, and more calls may come
	bounded string // what to say if a limit stopped it
	idle    string // what to say if it changed nothing
	spared  string // what to say if it changed only the rock about the object that it began on

	calls    []strokeCall     // yet to be made
	made     int              // since there were last none to make
	piece    *workpiece.Piece // once its turn has come
	result   brush.Result
	document *scene.Document // that the result makes
}

// A strokeQueue works through strokes in order, one job at a time, so that input never waits for voxels.
type strokeQueue struct {
	e        *sculpt
	strokes  []*stroke
	job      *shell.Job
	started  time.Time       // the job
	lifted   time.Time       // the button, last
	commands []*shell.Action // that wait for the strokes
}

const (
	// How long a frame waits for a stroke. Small dabs take a few milliseconds, so they are in the frame that asked for them.
	smallPatience = 100 * time.Millisecond
	largePatience = 12 * time.Millisecond
	// smallRadius is the largest brush that counts as small, in voxels.
	smallRadius = 24
	// showEvery is how long a job goes on through a backlog before it hands over what it has.
	showEvery = 200 * time.Millisecond
)

func (q *strokeQueue) add(s *stroke) { q.strokes = append(q.strokes, s) }

// ask adds a call to a stroke.
func (s *stroke) ask(call strokeCall) {
	if s.redrawn && len(s.calls) > 1 {
		s.calls = s.calls[:1:1] // the first may be under way
	}
	s.calls = append(s.calls, call)
}

// keepsUp reports whether all that has been asked is on show.
func (s *stroke) keepsUp() bool { return len(s.calls) == 0 }

// busy reports that there is work to do, which there is not for a stroke that only waits for the hand.
func (q *strokeQueue) busy() bool {
	return len(q.commands) > 0 || slices.ContainsFunc(q.strokes, func(s *stroke) bool { return !s.held || !s.keepsUp() })
}

// lingers reports that work goes on well after the button came up, so that nothing else may change the world yet.
func (q *strokeQueue) lingers() bool {
	const unnoticed = 150 * time.Millisecond
	return len(q.strokes) > 0 && !q.strokes[0].held && time.Since(q.lifted) > unnoticed
}

// advance takes the strokes as far as a frame can wait, and then runs the commands that waited for them.
func (q *strokeQueue) advance() {
	q.work(q.e.Jobs.Patient)
	for len(q.strokes) == 0 && len(q.commands) > 0 {
		a := q.commands[0]
		q.commands = q.commands[1:]
		q.e.Actions.Run(a)
	}
}

func (q *strokeQueue) work(toTheEnd bool) {
	began := time.Now()
	for len(q.strokes) > 0 {
		switch s := q.strokes[0]; {
		case q.job != nil:
			var timeout <-chan time.Time
			if patience := largePatience; !toTheEnd {
				if s.small {
					patience = smallPatience
				}
				timeout = time.After(patience - max(time.Since(began), time.Since(q.started)))
			}
			if !q.e.Jobs.Await(q.job, timeout) {
				return
			}
		case s.piece == nil:
			q.begin(s)
		case !s.keepsUp():
			q.start(s)
		case s.held:
			return
		default:
			q.commit(s)
		}
	}
}

func (q *strokeQueue) begin(s *stroke) {
	p, ok := q.e.Workpiece(s.aim)
	if !ok {
		q.drop(s)
		return
	}
	s.piece, s.document, s.target.View, s.target.Layer, s.result.World = p, p.From, p.View, p.Layer, p.View.World
	q.e.Doc.Unfinished = true
}

func (q *strokeQueue) start(s *stroke) {
	if last := len(s.calls) - 1; s.redrawn {
		s.calls = s.calls[last:]
	}
	calls, target, made, result := slices.Clone(s.calls), s.target, float64(s.made), s.result
	piece, document := s.piece, s.document
	q.started = time.Now()
	q.job = q.e.Jobs.Start(s.label, func(ctx context.Context, report func(float64)) func() {
		var err error
		done, before := 0, result
		for began := time.Now(); done < len(calls) && time.Since(began) < showEvery; done++ {
			var next brush.Result
			if next, err = calls[done](ctx, target, func(share float64) { report((made + float64(done) + share) / (made + float64(len(calls)))) }); err != nil {
				break
			}
			result = next
		}
		if result.World != before.World {
			if next, refused := piece.Result(ctx, result.World); refused != nil {
				result, err = before, refused
			} else {
				document = next
			}
		}
		return func() {
			if !slices.Contains(q.strokes, s) {
				return
			}
			q.job = nil
			if ctx.Err() != nil {
				q.cancel()
			} else {
				q.receive(s, result, document, done, err)
			}
		}
	})
	q.job.Outlasts = true
}

func (q *strokeQueue) receive(s *stroke, result brush.Result, document *scene.Document, done int, err error) {
	if s.overtaken(q.e.Doc.Current()) {
		q.e.Notices.Toast(kit.Warning, "The world changed under the brush, so its stroke was dropped.")
		q.drop(s)
		return
	}
	s.result, s.document, s.calls, s.made = result, document, s.calls[done:], s.made+done
	if s.keepsUp() {
		s.made = 0
	}
	q.e.Doc.Discard()
	if s.changed() {
		q.e.Doc.ProposeVoxels(result.Label, s.piece.From, document)
	}
	if q.e.Notices.Failed(err) {
		// What was drawn before the error is kept, unless it was only an earlier preview.
		s.calls, s.held, s.idle = nil, false, ""
		if s.redrawn {
			q.drop(s)
		}
	}
}

func (s *stroke) changed() bool { return s.document != s.piece.From }

// overtaken reports that the document has changed in what the stroke would replace.
func (s *stroke) overtaken(now *scene.Document) bool {
	changesObjects := s.piece.Object.Object != nil || s.document != nil && s.document.Objects != s.piece.From.Objects
	return now.World != s.piece.From.World || changesObjects && now.Objects != s.piece.From.Objects
}

func (q *strokeQueue) commit(s *stroke) {
	switch e := q.e; {
	case s.changed() && !s.overtaken(e.Doc.Current()):
		e.Doc.CommitVoxels(s.result.Label, s.piece.From, s.document)
		if s.result.Bounded {
			e.Notices.Toast(kit.Info, s.bounded)
		} else if s.spared != "" {
			e.Notices.Toast(kit.Info, s.spared)
		}
	case s.idle != "":
		e.Notices.Toast(kit.Info, s.idle)
	}
	q.drop(s)
}

// drop takes a stroke out of the queue, with whatever it has not committed.
func (q *strokeQueue) drop(s *stroke) {
	if s == q.strokes[0] {
		q.job.Stop()
		q.e.Doc.Discard()
		q.job, q.e.Doc.Unfinished = nil, false
	}
	s.held = false
	q.strokes = slices.DeleteFunc(q.strokes, func(other *stroke) bool { return other == s })
}

// cancel drops every stroke, and reports whether there was any.
func (q *strokeQueue) cancel() bool {
	had := len(q.strokes) > 0
	for len(q.strokes) > 0 {
		q.drop(q.strokes[0])
	}
	return had
}

// holdsBack reports whether a command cannot run yet, since it needs the world that a stroke is still
// making. It then runs when that is done. Undo does not wait: it drops the last stroke.
func (q *strokeQueue) holdsBack(a *shell.Action) bool {
	if len(q.strokes) == 0 || a.InStroke || strings.HasPrefix(a.ID, "view.") {
		return false
	}
	q.e.Stage.Release()
	if len(q.strokes) == 0 {
		return false
	}
	if a.ID == "edit.undo" && len(q.commands) == 0 {
		q.drop(q.strokes[len(q.strokes)-1])
	} else {
		q.commands = append(q.commands, a)
		q.e.Notices.Toast(kit.Info, "“"+strings.TrimSuffix(a.Title, "…")+"” waits for the brush. "+q.e.Actions.Key("edit.cancel")+" cancels the stroke.")
	}
	return true
}
