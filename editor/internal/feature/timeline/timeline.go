// Package timeline plays and scrubs a document's animation, keys poses, and adds and removes the frames of models.
package timeline

import (
	"context"
	"slices"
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
	tracks  tracks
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
	return feature.Feature{
		Actions: e.actions(), Tick: e.tick, Jumped: e.jumped, Preview: e.onionSkin, Intercept: e.intercept,
		Due:     func() bool { return e.playing },
		Working: func() bool { return !e.playing && (e.reel.work != nil || e.wanted != none && e.Calm()) },
		Cancel: func() (was bool) {
			was = e.playing || e.hand.holds != nothing
			e.pause()
			e.hand.holds = nothing
			return was
		},
		Reset: func() {
			e.reel.stop()
			e.state = state{wanted: none, step: e.Doc.History.At(), onion: onion{on: e.onion.on}}
		},
		Close: func() { e.reel.stop() },
	}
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
	return false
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
	if !e.Calm() || len(e.Dialogs.All()) > 0 {
		e.pause()
	}
	if e.playing {
		const longestFrame = 250 * time.Millisecond // so that the first after a rest does not leap
		e.owed += min(elapsed, longestFrame).Seconds() * e.Doc.Shown().Animation.PerSecond()
	}
	e.advance(0)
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

// tracks is what the timeline lists of one set of objects.
type tracks struct {
	of       scene.Objects
	known    bool
	animated []scene.ID
	marks    []int // the frames at which any has a key or begins a model, rising
}

func (e *timeline) listed() *tracks {
	t, all := &e.tracks, e.Doc.Shown().Objects
	if t.known && t.of == all {
		return t
	}
	// A drag among thousands of objects must not walk them all.
	same := t.known
	for was, is := range all.ChangedSince(t.of) {
		moves := was != nil && was.Animated() || is != nil && is.Animated()
		if same = same && (!moves || was != nil && is != nil && was.Prefab == is.Prefab && slices.Equal(was.Keys, is.Keys)); !same {
			break
		}
	}
	if t.of, t.known = all, true; same {
		return t
	}
	t.animated, t.marks = nil, nil
	for o := range all.Animated() {
		t.animated, t.marks = append(t.animated, o.ID), append(t.marks, marksOf(o)...)
	}
	slices.Sort(t.marks)
	t.marks = slices.Compact(t.marks)
	return t
}

func marksOf(o *scene.Object) (frames []int) {
	for _, k := range o.Keys {
		frames = append(frames, k.Frame)
	}
	if o.Prefab != nil && len(o.Prefab.Later) > 0 {
		for _, model := range o.Prefab.Frames() {
			frames = append(frames, model.From)
		}
	}
	return frames
}

// used returns how many frames there are up to the last mark.
func (t *tracks) used() int {
	if len(t.marks) == 0 {
		return 1
	}
	return t.marks[len(t.marks)-1] + 1
}

// length is [scene.Document.Frames], without its walk.
func (e *timeline) length() int {
	if length := e.Doc.Shown().Animation.Length; length > 0 {
		return length
	}
	return e.listed().used()
}

// around returns the nearest marks before and after the playhead, or none. They are the chosen object's, if that has any.
func (e *timeline) around() (before, after int) {
	marks, frame := e.listed().marks, e.frame()
	if p, one := e.Selection.Object(nil); one && p.Animated() {
		marks = marksOf(p.Object)
	}
	before, after = none, none
	for _, mark := range marks {
		if mark < frame {
			before = max(before, mark)
		} else if mark > frame && (after == none || mark < after) {
			after = mark
		}
	}
	return before, after
}
