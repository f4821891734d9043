// Package timeline plays and scrubs a document's animation, shows and edits its keys and the frames of models, and draws and routes the ways of cameras.
package timeline

import (
	"context"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/world"
)

const none = -1 // in place of a frame

type timeline struct {
	feature.Env
	objects *inspect.Objects
	state
}

// state is all that belongs to one document.
type state struct {
	reel    reel
	onion   onion
	index   index
	trails  trails
	flight  flying
	hand    hand
	wanted  int // the frame to show once it is stamped, or none
	playing bool
	owed    float64 // frames that have come due while playing
	step    int     // of the history, as last seen

	asked, closed bool // the user has opened the timeline, or closed it
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	e := &timeline{Env: env, objects: objects, state: state{wanted: none}}
	env.Panels.Foot = shell.Strip{Height: e.height, Body: e.panel}
	objects.Extend(scene.Camera, func(l *inspect.Look) { l.First, l.After = then(e.flightRows, l.First), then(l.After, e.cameraRows) })
	return feature.Feature{
		Actions: e.actions(), Tick: e.tick, Jumped: e.jumped, Preview: e.onionSkin, Intercept: e.intercept, Overlay: e.overlay, Subject: e.subject,
		Due: func() bool { return e.playing || e.flight.playing },
		Working: func() bool {
			return !e.playing && (e.reel.work != nil || e.trails.work != nil || e.flight.work != nil || e.wanted != none && e.Calm())
		},
		Cancel: func() (was bool) {
			was = e.land() || e.playing || e.hand.holds != nothing
			e.pause()
			e.hand.holds = nothing
			return was
		},
		Reset: func() {
			e.stop()
			e.state = state{wanted: none, step: e.Doc.History.At()}
		},
		Close: e.stop,
	}
}

// then joins two of an inspector's parts, either of which may be nil.
func then(parts ...func(scene.Placed)) func(scene.Placed) {
	return func(p scene.Placed) {
		for _, part := range parts {
			if part != nil {
				part(p)
			}
		}
	}
}

func (e *timeline) stop() {
	e.flight.shown = world.Camera{} // the view is no longer its to put back
	e.land()
	e.reel.stop()
	e.trails.stop()
	e.flight.stop()
}

// frame returns the one that shows, or that is about to.
func (e *timeline) frame() int {
	if e.wanted != none {
		return e.wanted
	}
	return e.Doc.Current().Objects.Frame()
}

func (e *timeline) pause() { e.playing, e.owed = false, 0 }

// intercept pauses before any command that may read or change the voxels.
func (e *timeline) intercept(a *shell.Action) bool {
	e.step = e.Doc.History.At()
	if !strings.HasPrefix(a.ID, "view.") && a.ID != "animation.play" && a.ID != "edit.cancel" && a.Motion == 0 {
		e.pause()
	}
	if a.ID != "animation.play-flight" && a.ID != "edit.cancel" {
		e.land()
	}
	if a.ID == "edit.delete" && e.subject() != nil { // before the object that a click on its lane has chosen
		e.subject().Delete()
		return true
	}
	return false
}

// subject is the keys under the playhead while the pointer is over the timeline.
func (e *timeline) subject() *feature.Subject {
	if !e.hand.over || !e.open() || len(e.targets()) == 0 {
		return nil
	}
	return &feature.Subject{Delete: e.deleteKey}
}

// seek goes to a frame: at once if it has been stamped, and else when it is.
func (e *timeline) seek(frame int) {
	e.pause()
	e.wanted = min(max(frame, 0), scene.MaxFrames-1)
	e.advance(shell.DragPatience)
}

// jumped shows the frame at which the last step that was undone, or redone, had been made.
func (e *timeline) jumped() {
	at, steps := e.Doc.History.At(), e.Doc.History.Steps()
	if at < e.step && at+1 < len(steps) {
		at++
	}
	e.step = e.Doc.History.At()
	e.seek(steps[at].Objects.Frame())
}

func (e *timeline) tick(elapsed time.Duration) {
	e.step = e.Doc.History.At()
	if !e.Calm() || len(e.Dialogs.All()) > 0 || !e.Doc.Shown().LookTracks.Equal(e.Doc.Current().LookTracks) {
		e.pause()
	}
	const longestFrame = 250 * time.Millisecond // so that the first after a rest does not leap
	if elapsed = min(elapsed, longestFrame); e.playing {
		e.owed += elapsed.Seconds() * e.Doc.Shown().Animation.PerSecond()
	}
	e.advance(0)
	e.followTrails()
	e.followFlight()
	e.fly(elapsed)
}

// advance takes in what has been stamped, shows the frame that is due if it can, and sets to work on the next thing that is needed.
func (e *timeline) advance(patience time.Duration) {
	e.reel.follow(e.Doc.Current())
	e.collect(0)
	if !e.Calm() {
		return
	}
	if e.wanted != none && !e.reel.has(e.wanted) {
		e.reel.stamp(e.wanted, e.Host.Wake)
		e.collect(patience)
	}
	if e.reel.has(e.wanted) {
		e.show(e.wanted)
		e.wanted = none
	}
	if e.playing {
		e.play()
	} else if e.wanted == none {
		e.prepareOnion()
	}
}

func (e *timeline) collect(patience time.Duration) {
	if e.Notices.Failed(e.reel.collect(patience)) {
		e.pause()
		e.wanted, e.onion.on = none, false
	}
}

// play skips frames only to keep up with a slow picture. For one that is not stamped yet, it waits.
func (e *timeline) play() {
	length, frame := e.length(), e.frame()
	after := func(frame int) int { return (min(frame, length-1) + 1) % length }
	for ; e.owed >= 1 && e.reel.has(after(frame)); e.owed-- {
		frame = after(frame)
	}
	if e.owed = min(e.owed, 1); e.wanted == none {
		e.show(frame)
	}
	for range lookAhead {
		if frame = after(frame); !e.reel.has(frame) {
			e.reel.stamp(frame, e.Host.Wake)
			return
		}
	}
}

// show also takes the view along with a camera that it looks through.
func (e *timeline) show(frame int) {
	was, view := e.Doc.Current(), e.Stage.Camera()
	if frame == was.Objects.Frame() {
		return
	}
	now := e.reel.frames[frame]
	e.Doc.ShowFrame(now.Document)
	e.reel.showing = frame
	for o := range was.Objects.OfKind(scene.Camera) {
		from, to := scene.CameraOf(was.Objects.Place(o)), scene.CameraOf(now.Objects.Place(now.Objects.Get(o.ID)))
		if from != to && sameView(from, view) {
			e.Stage.LookFrom(to)
			return
		}
	}
}

func sameView(a, b world.Camera) bool {
	const rounding = 1e-3 // voxels
	return mgl64.Vec3(a.Eye).Sub(b.Eye).Len() < rounding && mgl64.Vec3(a.Target).Sub(b.Target).Len() < rounding
}

// edit makes one step of a gesture at the frame of the playhead.
func (e *timeline) edit(label string, gesture func(context.Context, *scene.Document) (*scene.Document, error)) {
	frame := e.frame()
	e.pause()
	e.wanted, e.asked, e.closed = none, true, false
	e.objects.Commit(label, func(ctx context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		d, err := d.AtFrame(ctx, frame)
		if err != nil {
			return nil, err
		}
		return gesture(ctx, d)
	}, nil)
}
