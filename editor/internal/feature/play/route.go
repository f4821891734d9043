package play

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/scene"
	"karst/scene/classes"
	"karst/tools/reach"
	"karst/world"
)

// A routeQuestion is all that a route depends on. An object that is moved is another pointer.
type routeQuestion struct {
	surveyQuestion
	from, to scene.Placed
}

// routeState is the route that the overlay shows. The last one stays until the next is ready.
type routeState struct {
	from, to scene.ID // zero is the spawn, and the first exit
	none     bool     // the user has chosen no goal, though there may be an exit

	asked  routeQuestion
	job    *shell.Job
	answer *reach.Answer

	ends   []scene.Placed // that the panel offers
	endsOf *scene.Document
}

// routeEnds returns the objects that a route may begin or end at, with the spawn in use first.
func (e *play) routeEnds() []scene.Placed {
	s, d := &e.route, e.Doc.Current()
	if s.endsOf != d {
		s.endsOf, s.ends = d, slices.Collect(d.Objects.Shown(scene.Spawn))
		slices.Reverse(s.ends)
		for entity := range d.Entities() {
			s.ends = append(s.ends, entity.Placed)
		}
	}
	return s.ends
}

// routeQuestion has no goal while there is no route to show.
func (e *play) routeQuestion() (q routeQuestion) {
	s, d := &e.route, e.Doc.Current()
	if !e.survey.on || s.none {
		return q
	}
	q.from, _ = d.Spawn()
	if p, found := d.Objects.Lookup(s.from); found {
		q.from = p
	}
	if p, found := d.Objects.Lookup(s.to); found {
		q.to = p
	} else if i := slices.IndexFunc(e.routeEnds(), func(p scene.Placed) bool { return d.EntityOf(p).Role() == classes.Exit }); i >= 0 {
		q.to = s.ends[i]
	}
	if q.from.Object == nil || q.to.Object == nil {
		return routeQuestion{}
	}
	q.surveyQuestion = e.surveyQuestion()
	return q
}

func (e *play) routeDue() bool { return e.route.asked != e.routeQuestion() }

// refreshRoute starts a search, in place of any under way, if what it depends on has changed.
func (e *play) refreshRoute() {
	s, q, d := &e.route, e.routeQuestion(), e.Doc.Current()
	if s.asked == q {
		return
	}
	s.job.Stop()
	delay := surveyDelay
	if old := s.asked; q.to.Object == nil || old.to.Object == nil || old.to.ID != q.to.ID || old.from.ID != q.from.ID {
		s.answer, delay = nil, 0
	}
	if s.asked, s.job = q, nil; q.to.Object == nil {
		return
	}
	levelOf := e.askedLevel()
	var this *shell.Job
	this = e.Jobs.Start("Finding the route", func(ctx context.Context, _ func(float64)) func() {
		shell.Pause(ctx, delay)
		var a reach.Answer
		level, err := levelOf(ctx)
		if err == nil {
			a, err = level.RouteAfter(ctx, q.spawn, reach.Question{From: reach.At(d.EntityOf(q.from)), To: reach.At(d.EntityOf(q.to))})
		}
		return func() {
			switch {
			case s.job != this:
			case this.Stopped || e.Notices.Failed(err):
				s.none = true
			default:
				s.job, s.answer = nil, &a
			}
		}
	})
	s.job = this
}

func (e *play) canRouteChosen() bool {
	n := len(e.Selection.Objects())
	return n == 1 || n == 2
}

// routeChosen shows the route from the first chosen object to the second, or from the spawn to the only one.
func (e *play) routeChosen() {
	s, chosen := &e.route, e.Selection.Objects()
	if s.from, s.to, s.none = 0, chosen[len(chosen)-1], false; len(chosen) > 1 {
		s.from = chosen[0]
	}
	if !e.survey.on {
		e.toggleSurvey()
	}
	e.Panels.Reveal(panelTitle)
}

func (e *play) routeSection() {
	if !kit.Section("Route") {
		return
	}
	s, ends := &e.route, slices.Clip(e.routeEnds())
	for _, p := range []scene.Placed{s.asked.from, s.asked.to} {
		if p.Object != nil && !slices.ContainsFunc(ends, func(q scene.Placed) bool { return q.ID == p.ID }) {
			ends = append(ends, p) // any object can be chosen in the viewport
		}
	}
	if len(ends) < 2 {
		kit.Hint("Add a marker or an exit to see the way there, with its length and time.")
		return
	}
	names := []string{"Nowhere"}
	for _, p := range ends {
		names = append(names, p.Name)
	}
	index := func(id scene.ID) int { return slices.IndexFunc(ends, func(p scene.Placed) bool { return p.ID == id }) }
	from, to := max(index(s.from), 0), 0
	if s.asked.to.Object != nil {
		to = index(s.asked.to.ID) + 1
	}
	if kit.ComboRow("From", &from, names[1:]...) {
		s.from = ends[from].ID
	}
	kit.Tipped("From", "Where the route begins. The body has the keys that it needed to get there from the spawn.")
	if kit.ComboRow("To", &to, names...) {
		if s.none = to == 0; !s.none {
			s.to = ends[to-1].ID
		}
	}
	kit.Tooltip(kit.Tip{Title: "To", Shortcut: e.Actions.Key("play.route"), Help: "Where the route ends. The key takes both ends from the chosen objects."})
	switch a := s.answer; {
	case s.asked.to.Object == nil:
	case a == nil:
		kit.Hint("Finding the route…")
	case !a.Reachable:
		kit.Wrapped("There is no route. "+words.Sentence(a.Reason), kit.Regular, kit.ColorDanger)
	default:
		kit.Wrapped(fmt.Sprintf("%.1f m: %s at a walk, %s at a run", a.Route.Metres, seconds(a.Route.Seconds), seconds(a.Route.RunSeconds)), kit.Regular, kit.ColorText)
		if feats := featsOf(&a.Route); feats != "" {
			kit.Hint(feats)
		}
	}
}

func seconds(s float64) string {
	if whole := int(s + 0.5); whole >= 60 {
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	}
	return fmt.Sprintf("%.1f s", s)
}

// featsOf says what a route asks for besides walking.
func featsOf(r *reach.Route) string {
	var feats []string
	for gait := reach.Crouching; gait <= reach.Falling; gait++ {
		if n := r.Count(gait); n > 0 {
			feats = append(feats, words.Counted(n, strings.Replace(gait.String(), "crouch", "crawl", 1)))
		}
	}
	for _, key := range r.Keys {
		feats = append(feats, "“"+key.Name+"”")
	}
	if len(r.Doors) > 0 {
		feats = append(feats, words.Counted(len(r.Doors), "door"))
	}
	if len(feats) == 0 {
		return ""
	}
	return "On the way: " + strings.Join(feats, ", ") + "."
}

// gaitInk tells the feats of a route from its walking, on any tint of floor.
func gaitInk(gait reach.Gait) color.NRGBA {
	switch gait {
	case reach.Walking:
		return color.NRGBA{255, 255, 255, 255}
	case reach.Wading, reach.Swimming:
		return color.NRGBA{130, 235, 255, 255}
	}
	return color.NRGBA{255, 226, 90, 255}
}

func (e *play) drawRoute() {
	a := e.route.answer
	if a == nil || len(a.Route.Legs) == 0 {
		return
	}
	list, end := e.Stage.Canvas()
	lift := e.Stage.Globe().Up(a.Route.Legs[0].Line[0]).Mul(0.5) // clear of the floor, for the test of sight
	if e.Stage.Globe().Round() {
		lift = lift.Mul(3) // and of its steps
	}
	type stroke struct {
		line   [2]mgl64.Vec3
		ink    color.NRGBA
		hidden bool
	}
	var strokes []stroke
	for _, leg := range a.Route.Legs {
		for i, to := range leg.Line[1:] {
			line := [2]mgl64.Vec3{leg.Line[i].Add(lift), to.Add(lift)}
			strokes = append(strokes, stroke{line, gaitInk(leg.Gait), e.behindRock(line[0].Add(line[1]).Mul(0.5))})
		}
	}
	for _, s := range strokes {
		if !s.hidden {
			e.Stage.DrawLine(list, s.line, kit.Faded(kit.ColorChrome, 0.7), 5.5)
		}
	}
	var lastArrow imgui.Vec2
	for _, s := range strokes {
		if s.hidden {
			e.Stage.DrawLine(list, s.line, kit.Faded(s.ink, 0.3), 1.5)
			continue
		}
		e.Stage.DrawLine(list, s.line, s.ink, 2.5)
		from, seen := e.Stage.PixelOf(s.line[0])
		to, alsoSeen := e.Stage.PixelOf(s.line[1])
		const arrowGap = 70 // units
		if middle := from.Add(to).Mul(0.5); seen && alsoSeen && kit.PixelLength(to.Sub(from)) > 2 && kit.PixelLength(middle.Sub(lastArrow)) > kit.Px(arrowGap) {
			drawArrow(list, middle, to.Sub(from), s.ink)
			lastArrow = middle
		}
	}
	goal := strokes[len(strokes)-1].line[1]
	e.Stage.DrawHandle(list, strokes[0].line[0], 4, gaitInk(reach.Walking))
	e.Stage.DrawHandle(list, goal, 4, gaitInk(reach.Walking))
	end()
	if at, visible := e.Stage.PixelOf(goal); visible {
		e.Stage.DrawPill(at.Sub(imgui.Vec2{Y: kit.Px(34)}), fmt.Sprintf("%.1f m, %s", a.Route.Metres, seconds(a.Route.Seconds)), kit.ColorText)
	}
}

func drawArrow(list *imgui.DrawList, at, along imgui.Vec2, ink color.NRGBA) {
	along = along.Mul(1 / float32(kit.PixelLength(along)))
	for i, c := range []color.NRGBA{kit.Faded(kit.ColorChrome, 0.7), ink} {
		ahead := along.Mul(kit.Px(8.5 - 2.5*float32(i)))
		aside := imgui.Vec2{X: -ahead.Y, Y: ahead.X}.Mul(0.8)
		back := at.Sub(ahead.Mul(0.7))
		list.AddTriangleFilled(at.Add(ahead), back.Add(aside), back.Sub(aside), kit.Pack(c))
	}
}

// behindRock reports whether a point is out of sight, in a view that does not see through rock.
func (e *play) behindRock(p mgl64.Vec3) bool {
	// Farther than this many voxels nothing is tested, as that would make chunks which the picture has no need of.
	const farthest = 512
	eye := e.Stage.Lens().Eye
	span := eye.Sub(p)
	if e.Stage.View == render.XRay || e.Stage.Hidden() != nil || e.Stage.Rig.Parallel || span.Len() < 1 {
		return false
	}
	v := e.Doc.View()
	hit, found := v.Cast(world.NewRay(p, span.Normalize()), float32(min(span.Len(), farthest)))
	return found && v.World.Materials.At(v.At(hit.Cell)).Transparency == 0
}
