package timeline

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/tools/animate"
	"karst/tools/flight"
	"karst/world"
)

const (
	mostTrails = 8
	mostStops  = 600 // of one trail; a longer animation is sampled
)

// A trail is the way that a keyed object, or a flight, takes through the world.
type trail struct {
	of     scene.ID
	stops  []mgl64.Vec3
	keys   []mgl64.Vec3
	buried []bool // for each stop of a camera, once that is known
}

// trails is those that are drawn.
type trails struct {
	worker
	all     []trail
	edition int  // of the reel that they were made from
	checked bool // for rock
}

// trailing returns the chosen objects that have a way and, while the timeline is open, the cameras that have.
func (e *timeline) trailing() (ids []scene.ID) {
	all := e.Doc.Shown().Objects
	add := func(o *scene.Object) {
		if o != nil && len(ids) < mostTrails && !slices.Contains(ids, o.ID) && len(keyFrames(all, o)) > 1 {
			ids = append(ids, o.ID)
		}
	}
	if chosen := e.Selection.Objects(); len(chosen) <= mostTrails {
		for _, id := range chosen {
			add(all.Get(id))
		}
	}
	for _, l := range e.listed().lanes {
		if o := all.Get(l.Object); e.open() && l.Property == "" && o.Kind == scene.Camera && !o.Hidden {
			add(o)
		}
	}
	return ids
}

// keyFrames returns the first and the last frame of the keys that move an object, its own or a parent's, if it has any.
func keyFrames(all scene.Objects, o *scene.Object) (ends []int) {
	for _, mover := range append(slices.Collect(all.Above(o)), o) {
		if n := len(mover.Keys); n > 1 {
			ends = append(ends, mover.Keys[0].Frame, mover.Keys[n-1].Frame)
		}
	}
	if ends == nil {
		return nil
	}
	return []int{slices.Min(ends), slices.Max(ends)}
}

func trailOf(g world.Globe, all scene.Objects, o *scene.Object) trail {
	t, ends := trail{of: o.ID}, keyFrames(all, o)
	steps := min(ends[1]-ends[0], mostStops)
	for i := range steps + 1 {
		t.stops = append(t.stops, all.PlaceOn(g, o, ends[0]+i*(ends[1]-ends[0])/steps).InWorld.At)
	}
	for _, k := range o.Keys[:min(len(o.Keys), mostStops)] {
		t.keys = append(t.keys, all.PlaceAt(o, k.Frame).InWorld.At)
	}
	return t
}

// followTrails makes them again after an edit, and then looks for rock along those of cameras.
func (e *timeline) followTrails() {
	t, d, ids := &e.trails, e.Doc.Shown(), e.trailing()
	if e.Doc.Proposing() || t.edition != e.reel.edition || !slices.EqualFunc(t.all, ids, func(t trail, id scene.ID) bool { return t.of == id }) {
		t.stop()
		if *t = (trails{edition: e.reel.edition, checked: len(ids) == 0}); e.Doc.Proposing() {
			t.edition = none // the proposal may yet be given up
		}
		for _, id := range ids {
			t.all = append(t.all, trailOf(d.Globe(), d.Objects, d.Objects.Get(id)))
		}
	}
	_ = t.collect(0) // looking cannot fail
	if t.checked || e.Doc.Proposing() {
		return
	}
	t.checked = true
	all, view := slices.Clone(t.all), e.Doc.View()
	t.start(e.Host.Wake, func(ctx context.Context) func() error {
		for i := range all {
			for _, p := range all[i].stops {
				if d.Objects.Get(all[i].of).Kind == scene.Camera && ctx.Err() == nil {
					all[i].buried = append(all[i].buried, flight.InRock(view, p))
				}
			}
		}
		return func() error {
			t.all = all
			return nil
		}
	})
}

func (e *timeline) overlay() {
	if e.flight.playing || len(e.trails.all) == 0 && e.flight.way == nil {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	for _, t := range e.trails.all {
		p, exists := e.Doc.Shown().Objects.Lookup(t.of)
		if !exists || p.Kind == scene.Camera && sameView(scene.CameraOf(p), e.Stage.Camera()) {
			continue // from on it, it is only a line across the picture
		}
		ink := kit.ColorMuted
		if e.Selection.Has(t.of) {
			ink = kit.ColorAccent
		}
		e.drawTrail(list, t, ink)
	}
	if e.flight.way != nil {
		e.drawTrail(list, e.flight.trail, kit.ColorAccent)
	}
}

func (e *timeline) drawTrail(list *imgui.DrawList, t trail, ink color.NRGBA) {
	const mostDots = 150 // a dot for each frame shows the speed, until they run together
	inkOf := func(i int) color.NRGBA {
		if t.buried != nil && t.buried[i] {
			return kit.ColorDanger
		}
		return ink
	}
	for _, edge := range []bool{true, false} {
		for i := 1; i < len(t.stops); i++ {
			if line := [2]mgl64.Vec3(t.stops[i-1:]); edge {
				e.Stage.DrawLine(list, line, kit.Faded(kit.ColorChrome, 0.5), 3.5)
			} else {
				e.Stage.DrawLine(list, line, inkOf(i), 1.6)
			}
		}
	}
	for i := 0; i < len(t.stops) && len(t.stops) <= mostDots; i++ {
		e.Stage.DrawHandle(list, t.stops[i], 1.6, inkOf(i))
	}
	for _, p := range t.keys {
		e.Stage.DrawHandle(list, p, 4, ink)
	}
}

// rockNotice says how much of a camera's way is in rock, or is "".
func (e *timeline) rockNotice(id scene.ID) string {
	for _, t := range e.trails.all {
		if t.of == id && slices.Contains(t.buried, true) {
			buried := len(slices.DeleteFunc(slices.Clone(t.buried), func(is bool) bool { return !is }))
			return fmt.Sprintf("It is in rock for %.0f%% of its way, which is drawn in red.", max(100*float64(buried)/float64(len(t.buried)), 1))
		}
	}
	return ""
}

func (e *timeline) routable() bool {
	p, one := e.Selection.Object(scene.Camera)
	return one && len(p.Keys) > 1
}

func (e *timeline) route() {
	p, _ := e.Selection.Object(scene.Camera)
	var notices []string
	store := e.Doc.Store
	e.pause()
	e.objects.Commit("Route "+p.Name, func(ctx context.Context, d *scene.Document, _ func(float64)) (next *scene.Document, err error) {
		next, notices, err = animate.Route(ctx, d, store, p.ID)
		return next, err
	}, func() { e.warn(notices) })
}
