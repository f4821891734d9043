package timeline

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render/look"
	"karst/scene"
	"karst/tools/animate"
	"karst/tools/flight"
	"karst/tools/objects"
	"karst/world"
)

const (
	flightSpeed = 60 // voxels a second
	mostCameras = 64
)

// flying is the flight through the chosen cameras, in the order that they were chosen. It is the one that a render's path takes.
type flying struct {
	worker
	cameras []world.Camera
	world   *world.World
	way     *flight.Flight // nil until it is routed
	trail   trail
	refusal error

	playing     bool
	share       float64
	from, shown world.Camera // the view to go back to, and the last that was set
	retouches   bool
}

func (f *flying) seconds() float64 { return max(f.way.Effort()/flightSpeed, 2) }

func (e *timeline) chosenCameras() (cameras []world.Camera) {
	ids := e.Selection.Objects()
	if len(ids) < 2 || len(ids) > mostCameras {
		return nil
	}
	for _, id := range ids {
		p, exists := e.Doc.Current().Objects.Lookup(id)
		if !exists || p.Kind != scene.Camera {
			return nil
		}
		cameras = append(cameras, scene.CameraOf(p).On(e.Stage.Globe()))
	}
	return cameras
}

// followFlight routes it again when its cameras or the rock have changed.
func (e *timeline) followFlight() {
	f, cameras, w := &e.flight, e.chosenCameras(), e.Doc.History.Document().World
	_ = f.collect(0) // its failure is kept as the refusal
	if e.playing || slices.Equal(cameras, f.cameras) && (cameras == nil || w == f.world) {
		return
	}
	e.land()
	f.stop()
	if *f = (flying{cameras: cameras, world: w}); cameras == nil {
		return
	}
	view := e.Doc.ViewOf(w)
	f.start(e.Host.Wake, func(ctx context.Context) func() error {
		way, err := flight.Route(ctx, view, cameras, flight.Options{})
		return func() error {
			f.way, f.refusal = nil, err
			if err == nil {
				f.way, f.trail = way, flightTrail(way)
			}
			return nil
		}
	})
}

// flightTrail shows a cut as it does rock.
func flightTrail(way *flight.Flight) (t trail) {
	last := 0.0
	for i := range mostStops + 1 {
		c, leg, done := way.At(float64(i) / mostStops)
		t.stops, t.buried = append(t.stops, c.Eye), append(t.buried, slices.Contains(way.Cuts, leg) && done > last)
		last = done
	}
	return t
}

func (e *timeline) toggleFlight() {
	if e.land() {
		return
	}
	f, d := &e.flight, e.Doc.Shown()
	e.pause()
	f.playing, f.share, f.from, f.shown = true, 0, e.Stage.Camera(), e.Stage.Camera()
	var looks []look.Look
	for _, c := range f.cameras {
		l, err := d.LookFrom(c)
		if e.Notices.Failed(err) {
			return
		}
		looks = append(looks, l)
	}
	if f.retouches = e.Stage.Retouch == nil; f.retouches {
		e.Stage.Retouch = func(l *look.Look) {
			_, leg, done := f.way.At(f.share)
			quality := l.Quality
			*l = look.Settings.Blend(looks[leg], looks[leg+1], done)
			l.Quality = quality
		}
	}
}

// land ends a flight that is playing, and reports whether one was. The view goes back, unless the user has taken it over.
func (e *timeline) land() bool {
	f := &e.flight
	if !f.playing {
		return false
	}
	if f.playing = false; f.retouches {
		e.Stage.Retouch = nil
	}
	if e.Stage.Camera() == f.shown {
		e.Stage.LookFrom(f.from)
	}
	return true
}

func (e *timeline) fly(elapsed time.Duration) {
	f := &e.flight
	if !f.playing {
		return
	}
	if f.share == 1 || e.Stage.Camera() != f.shown {
		e.land()
		return
	}
	f.share = min(f.share+elapsed.Seconds()/f.seconds(), 1)
	c, _, _ := f.way.At(f.share)
	e.Stage.LookFrom(c)
	f.shown = e.Stage.Camera()
}

// keepFlight makes a keyed camera of it, as long as the animation if that has a length.
func (e *timeline) keepFlight() {
	way, view := e.flight.way, e.Doc.View()
	last := min(int(math.Round(e.flight.seconds()*e.Doc.Shown().Animation.PerSecond())), scene.MaxFrames-1)
	if length := e.Doc.Shown().Animation.Length; length > 0 {
		last = length - 1
	}
	var made scene.Object
	e.objects.Commit("Keep the flight", func(ctx context.Context, d *scene.Document, report func(float64)) (_ *scene.Document, err error) {
		if made, err = animate.Flying(ctx, view, way, last); err != nil {
			return nil, err
		}
		made.Name = d.Objects.FreeName("Flight")
		return objects.Add(d, made).Do(ctx, report)
	}, func() { e.objects.Choose(made.ID) })
}

func (e *timeline) warn(notices []string) {
	for _, notice := range notices {
		e.Notices.Toast(kit.Warning, words.Sentence(notice))
	}
}

// cameraRows end the inspector's, for one camera or several.
func (e *timeline) cameraRows(p scene.Placed) {
	if e.routable() {
		if notice := e.rockNotice(p.ID); notice != "" {
			kit.Wrapped(notice, kit.Small, kit.ColorDanger)
		}
		e.Actions.Button("animation.route", icons.ActionTimeline, kit.Secondary)
	}
}

// flightRows begin the inspector's, for several cameras.
func (e *timeline) flightRows(scene.Placed) {
	f := &e.flight
	if f.cameras == nil {
		return
	}
	var names []string
	for _, c := range f.cameras {
		names = append(names, c.Name)
	}
	kit.Wrapped("A flight through "+strings.Join(names, " › "), kit.Small, kit.ColorMuted)
	switch {
	case f.refusal != nil:
		kit.Wrapped(words.Sentence(f.refusal.Error()), kit.Small, kit.ColorDanger)
	case f.way == nil:
		kit.Hint("Finding its way through the air…")
	default:
		for _, notice := range f.way.Notices() {
			kit.Wrapped(words.Sentence(notice), kit.Small, kit.ColorDanger)
		}
	}
	e.Actions.Button("animation.play-flight", icons.AVPlayArrow, kit.Secondary)
	e.Actions.Button("animation.keep-flight", icons.AVVideocam, kit.Secondary)
	kit.Space(6)
}
