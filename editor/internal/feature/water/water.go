// Package water places springs, and keeps the running water up to date as the document changes.
package water

import (
	"cmp"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

type water struct {
	feature.Env
	objects *inspect.Objects
	tool    *springTool
	playing bool
	follower
}

// New returns the feature. It comes after the one that declares the look of rivers.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	e := &water{Env: env, objects: objects}
	objects.Declare(scene.Spring, inspect.Look{Icon: icons.ActionInvertColors, Add: func() { e.tool.addInView() }})
	for _, k := range []*scene.Kind{scene.Spring, scene.River} {
		objects.Extend(k, func(l *inspect.Look) { l.Rows, l.Replaces, l.Overlay = e.rows, []string{"lining", "water"}, e.markEnd })
	}
	return feature.Feature{
		Actions: e.actions(),
		Reset: func() {
			e.job.Stop()
			e.playing = false
			e.follower, e.tool = follower{}, &springTool{e: e, next: scene.Spring.New([3]float64{})}
		},
		Renumbered: func(to func(world.MaterialID) world.MaterialID) { e.tool.next.RemapMaterials(to) },
		Tick:       e.play,
		Overlay:    e.follow, // after the panels, so that a step which they have made is seen in its own frame
		Due:        func() bool { return e.behind() && e.job == nil && e.Calm() },
		Working:    func() bool { return e.behind() && e.Calm() },
		Intercept:  e.holdBack,
		Status:     e.status,
	}
}

func (e *water) actions() []shell.Action {
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "tool.spring", Title: "Spring", Icon: icons.ActionInvertColors, Help: "Place water that finds its own way, as a stream with pools and waterfalls."}, func() stage.Tool { return e.tool }),
		{ID: "water.play", Title: "Let water run", Icon: icons.AVPlayArrow, InStroke: true,
			Help:    "Ripples, foam and falls move in the viewport. Paused, they are as a render shows them, and the picture settles.",
			Checked: func() bool { return e.playing }, Run: func() { e.playing = !e.playing }},
		{ID: "water.update", Title: "Bring the water up to date", Icon: icons.NavigationRefresh, Help: "It does so by itself, unless that was cancelled.",
			Enabled: e.givenUp, Run: func() { e.settled, e.stale = nil, nil }},
	}
}

// play runs the viewport's water on from the look's clock. A screenshot waits for the picture to settle, and so has the look's own time.
func (e *water) play(elapsed time.Duration) {
	s := e.Stage
	last := &s.Picture.Last
	if !e.playing || s.Picture.Bare || last.View != render.Lit || s.Area.Empty() || !slices.ContainsFunc(e.Doc.ShownWorld().Materials, world.Material.Runs) {
		s.Flow = 0
		return
	}
	s.Flow, s.Restless = cmp.Or(s.Flow, last.LookSeconds())+elapsed.Seconds(), true
}

func (e *water) status() []shell.Status {
	if !e.givenUp() {
		return nil
	}
	return []shell.Status{{Text: "Water out of date", Colour: kit.ColorAccent, Help: "The next edit works it out again, and so does “Bring the water up to date” in the command palette."}}
}

// rows has the materials, and says what becomes of the water of a spring or of a river.
func (e *water) rows(p scene.Placed) {
	e.materialRow(p, "lining", "None")
	e.materialRow(p, "water", "The world's first")
	report, known := e.Doc.Shown().WaterOf(p.ID)
	switch {
	case e.job != nil:
		kit.Hint("The water is finding its way…")
	case e.givenUp():
		if kit.ButtonWith("Bring the water up to date", icons.NavigationRefresh, kit.Secondary, kit.Fill) {
			e.Actions.Do("water.update")
		}
	case known && report.Short:
		kit.Wrapped(report.Text, kit.Small, kit.ColorAccent)
	case known:
		kit.Hint(report.Text)
	}
	e.playRow()
}

// materialRow shows a property that is a material, if the object has it. none is the name of air.
func (e *water) materialRow(p scene.Placed, key, none string) {
	if !p.Kind.Declares(key) {
		return
	}
	declared, _ := p.Kind.Properties.Find(key)
	id := world.MaterialID(p.Get(key).Number())
	kit.Row(declared.Title)
	inspect.MaterialPicker(declared.Title, e.Doc.Shown(), &id, none, imgui.ContentRegionAvail().X, nil)
	kit.Tipped(declared.Title, declared.Help)
	if chosen := property.Number(float64(id)); chosen != p.Get(key) {
		e.objects.Set(declared, chosen)
	}
}

func (e *water) playRow() {
	e.playing = e.playing != kit.PlayRow("Let it run", e.playing, e.Actions.Tip("water.play"))
}

// markEnd shows where the water of the chosen source ends short.
func (e *water) markEnd(list *imgui.DrawList, p scene.Placed) {
	report, _ := e.Doc.Shown().WaterOf(p.ID)
	if !report.Short || e.behind() || e.Doc.Proposing() {
		return
	}
	end := stage.MiddleOf(report.At)
	e.Stage.DrawHandle(list, end, 5, kit.ColorAccent)
	if at, visible := e.Stage.PixelOf(end); visible {
		kit.DrawTag(list, at.Sub(imgui.Vec2{Y: kit.Px(24)}), "The water ends here")
	}
}
