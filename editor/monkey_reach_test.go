package editor

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/internal/video"
	"karst/procgen"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
	"karst/viewport"
	"karst/world"
)

// A goal is something that a soak should reach. Most come from the editor's own tables, so a new feature brings its own.
type goal struct {
	sort, name string
	optional   bool                // a soak that misses it only says so
	pursue     func(*monkey)       // one try at it
	inStep     func(madeStep) bool // it is reached by such a step
	holds      func() bool         // or when this holds after a frame; with neither, by a call of [monkey.reached]

	reached         bool
	tries, triesNow int // in all, and in this round
}

// slows reports that it brings a generator, which makes the rest of a round slow.
func (g *goal) slows() bool {
	return g.sort == "template" || strings.Contains(g.sort+g.name, "generator") || strings.HasPrefix(g.name, "caves")
}

// A madeStep is one that the monkey has just made.
type madeStep struct {
	label         string
	before, after *scene.Document
}

const (
	// mostTries is how often a goal is tried before it counts as missed. A slow machine tries fewer goals, and misses no more.
	mostTries = 20
	// triesARound spreads them over many worlds, as some allow nothing.
	triesARound = 2
)

// coverage is the goals, and what else the monkey has met.
type coverage struct {
	goals  []*goal
	named  map[[2]string]*goal
	worked map[[2]string]int // how often, for each control that it has seen, by window and label
	labels map[string]bool   // the first words of its steps
}

func (r *coverage) add(g goal) {
	if key := [2]string{g.sort, g.name}; r.named[key] == nil {
		r.goals, r.named[key] = append(r.goals, &g), &g
	}
}

func (r *coverage) reached(sort, name string) {
	if g := r.named[[2]string{sort, name}]; g != nil {
		g.reached = true
	}
}

func (r *coverage) hasRun(a *shell.Action) bool { return r.named[[2]string{"action", a.ID}].reached }

func (r *coverage) where(keep func(*goal) bool) []*goal {
	return slices.DeleteFunc(slices.Clone(r.goals), func(g *goal) bool { return !keep(g) })
}

// owes reports that something needed is neither reached nor missed yet.
func (r *coverage) owes() bool {
	return slices.ContainsFunc(r.goals, func(g *goal) bool { return !g.optional && !g.reached && g.tries < mostTries })
}

func (m *monkey) setGoals() {
	m.coverage = coverage{named: map[[2]string]*goal{}, worked: map[[2]string]int{}, labels: map[string]bool{}}
	m.actionGoals()
	m.documentGoals()
	m.fileGoals()
	m.featureGoals()
}

// familyOf returns the first word of an action's id, which names its feature or a part of one.
func familyOf(a *shell.Action) string { return strings.Split(a.ID, ".")[0] }

func (m *monkey) family(name string) []*shell.Action {
	return slices.DeleteFunc(slices.Clone(m.Actions.All()), func(a *shell.Action) bool { return a.Run == nil || familyOf(a) != name })
}

func (m *monkey) actionGoals() {
	for _, a := range m.Actions.All() {
		run, family := a.Run, familyOf(a)
		if run == nil {
			continue
		}
		a.Run = func() {
			m.reached("action", a.ID)
			m.reached("family", family)
			run()
		}
		m.add(goal{sort: "action", name: a.ID, optional: true, pursue: func(m *monkey) { m.insist(a) }})
		m.add(goal{sort: "family", name: family, pursue: func(m *monkey) { m.insist(oneOf(m, m.family(family)...)) }})
		if family == "tool" && a.Checked != nil {
			use := func(m *monkey) { m.takeUp(a) }
			m.add(goal{sort: "tool", name: a.ID, pursue: use, holds: func() bool { return m.pressed && m.heldTool[a] }})
			if !slices.Contains([]string{"tool.ruler", "tool.eyedropper", "tool.select"}, a.ID) { // which change no document
				m.add(goal{sort: "step of a tool", name: a.ID, optional: true, pursue: use, inStep: func(madeStep) bool { return m.onWorld && m.heldTool[a] }})
			}
		}
	}
	for _, p := range m.Panels.All() {
		m.add(goal{sort: "panel", name: p.Title, pursue: func(m *monkey) { m.summon(p) }})
	}
}

// anyChange reports whether a step made, changed or removed an object in some way. Either side may be nil.
func (e madeStep) anyChange(is func(was, now *scene.Object) bool) bool {
	for was, now := range e.after.Objects.ChangedSince(e.before.Objects) {
		if is(was, now) {
			return true
		}
	}
	return false
}

// anyGenerator does so for the generators that a layer has on both sides.
func (e madeStep) anyGenerator(is func(was, now world.GeneratorSpec) bool) bool {
	return slices.ContainsFunc(e.after.World.Layers, func(l world.Layer) bool {
		i := e.before.World.LayerIndex(l.ID)
		return i >= 0 && l.Generator != nil && e.before.World.Layers[i].Generator != nil && is(e.before.World.Layers[i].Generator.Spec(), l.Generator.Spec())
	})
}

// anyMaterial does so for the materials that keep their ids.
func (e madeStep) anyMaterial(is func(was, now world.Material) bool) bool {
	before, after := e.before.World.Materials, e.after.World.Materials
	for id := range after {
		if len(before) == len(after) && is(before[id], after[id]) {
			return true
		}
	}
	return false
}

func (m *monkey) documentGoals() {
	for _, k := range scene.Kinds {
		m.add(goal{sort: "kind made", name: k.Name, pursue: func(m *monkey) { m.makeOne(k) }, inStep: func(e madeStep) bool {
			return e.anyChange(func(was, now *scene.Object) bool { return was == nil && now.Kind == k })
		}})
		m.add(goal{sort: "kind changed", name: k.Name, pursue: func(m *monkey) { m.changeOne(k) }, inStep: func(e madeStep) bool {
			return e.anyChange(func(was, now *scene.Object) bool { return was != nil && now != nil && now.Kind == k })
		}})
	}
	for _, info := range procgen.Generators() {
		m.add(goal{sort: "generator changed", name: info.Name, pursue: func(m *monkey) { m.useGenerator(info.Name) }, inStep: func(e madeStep) bool {
			return e.anyGenerator(func(was, now world.GeneratorSpec) bool {
				return now.Name == info.Name && fmt.Sprint(was) != fmt.Sprint(now)
			})
		}})
	}
	for _, t := range procgen.Templates() {
		m.add(goal{sort: "template", name: t.Name, pursue: func(m *monkey) { m.startFrom(t) }})
	}
	for _, section := range look.Sections() {
		for _, s := range section.Settings {
			group, _, _ := strings.Cut(s.Key, ".")
			inGroup := slices.DeleteFunc(slices.Clone(section.Settings), func(other lookSetting) bool { return !strings.HasPrefix(other.Key, group+".") })
			m.add(goal{sort: "look", name: group, pursue: func(m *monkey) { m.changeLook(inGroup...) }, inStep: func(e madeStep) bool {
				changed := func(s lookSetting) bool { return s.Get(&e.before.Look).String() != s.Get(&e.after.Look).String() }
				return m.inPanel == shell.LookPanel && slices.ContainsFunc(inGroup, changed)
			}})
		}
	}
}

func (m *monkey) fileGoals() {
	for _, f := range exchange.Imports() {
		m.add(goal{sort: "import", name: f.Extension, pursue: func(m *monkey) { m.importAs(f) }})
	}
	for _, f := range exchange.Exports() {
		m.add(goal{sort: "export", name: f.Extension, pursue: func(m *monkey) { m.exportAs(f.Extension, f, "Any", f.Name) }})
	}
	for _, p := range exchange.Presets {
		m.add(goal{sort: "export", name: p.Name, pursue: func(m *monkey) { m.exportAs(p.Name, p.Format, "Any", p.Title) }})
	}
	for _, version := range formatVersions(m.fixtures) {
		m.add(goal{sort: "project", name: version, pursue: func(m *monkey) { m.openProject(version) }})
	}
	if m.blind() {
		return
	}
	for _, extension := range offline.Extensions {
		m.add(goal{sort: "still", name: extension, pursue: func(m *monkey) { m.renderAs("still", extension) }})
	}
	m.add(goal{sort: "film", name: "png", pursue: func(m *monkey) { m.renderAs("film", "png") }})
	_, noEncoder := exec.LookPath("ffmpeg")
	for _, f := range video.Formats {
		m.add(goal{sort: "film", name: f.Extension, optional: noEncoder != nil, pursue: func(m *monkey) { m.renderAs("film", f.Extension) }})
	}
}

// featureGoals are the effects that no table names, and that running an action does not show.
func (m *monkey) featureGoals() {
	on := func(id string) bool { return m.Actions.Get(id).On() }
	tinted := func() bool { return !m.Stage.Picture.Last.Overlay.Marks[1].Empty() }
	walks := func() bool { return m.Stage.Rig.Mode == viewport.Walk && m.eyeMoved }
	remodelled := func(was, now *scene.Object) bool { return was != nil && now != nil && was.Prefab != now.Prefab }
	for _, g := range []goal{
		{name: "a model edited in place", pursue: (*monkey).editInPlace, inStep: func(e madeStep) bool { return m.Selection.Editing != 0 && e.anyChange(remodelled) }},
		{name: "a linked copy that follows", pursue: (*monkey).editInPlace, inStep: func(e madeStep) bool {
			return m.Selection.Editing != 0 && e.anyChange(func(was, now *scene.Object) bool { return remodelled(was, now) && now.ID != m.Selection.Editing })
		}},
		{name: "a room moved with its voxels", pursue: (*monkey).useRoom, inStep: func(e madeStep) bool {
			return e.before.World != e.after.World &&
				e.anyChange(func(was, now *scene.Object) bool {
					return was != nil && now != nil && now.Kind == scene.Room && was.Pose != now.Pose
				})
		}},
		{name: "a second key", pursue: (*monkey).animate, inStep: func(e madeStep) bool {
			return e.anyChange(func(was, now *scene.Object) bool {
				return was != nil && now != nil && len(was.Keys) > 0 && len(now.Keys) > len(was.Keys)
			})
		}},
		{name: "an animation played", pursue: (*monkey).animate, holds: func() bool { return on("animation.play") && m.Doc.Shown().Objects.Frame() > 0 }},
		{name: "a link", pursue: (*monkey).link, inStep: func(e madeStep) bool { return strings.HasPrefix(e.label, "Link") }},
		{name: "a problem mended", pursue: (*monkey).mendProblem, inStep: func(madeStep) bool { return m.inPanel == shell.ProblemsPanel }},
		{name: "a tool's preset", pursue: (*monkey).usePreset, holds: func() bool { return strings.HasPrefix(m.Notices.Last, "Preset: ") }},
		{name: "a material's interior", pursue: func(m *monkey) { m.changeMaterial("Inside") }, inStep: func(e madeStep) bool {
			return e.anyMaterial(func(was, now world.Material) bool { return was.Interior != now.Interior })
		}},
		{name: "a material's transparency", pursue: func(m *monkey) { m.changeMaterial("Transparency") }, inStep: func(e madeStep) bool {
			return m.inPanel == shell.MaterialsPanel && e.anyMaterial(func(was, now world.Material) bool { return was.Transparency != now.Transparency })
		}},
		{name: "a generator posed", pursue: (*monkey).poseGenerator, inStep: func(e madeStep) bool {
			return e.anyGenerator(func(was, now world.GeneratorSpec) bool { return was.Pose != now.Pose })
		}},
		{name: "running water", pursue: func(m *monkey) { m.makeOne(oneOf(m, scene.Spring, scene.River)) }, holds: func() bool {
			return slices.ContainsFunc(m.Doc.World().Layers, func(l world.Layer) bool { return l.IsWater() && !l.Sculpt.Empty() })
		}},
		{name: "wind", pursue: (*monkey).raiseWind, holds: func() bool { return on("look.play-wind") && m.Doc.Shown().Look.Blows() }},
		{name: "a walk by the keys", pursue: (*monkey).walk, holds: func() bool { return walks() && len(m.Stage.Pointer.Held) > 0 }},
		{name: "a walk by the gamepad", pursue: (*monkey).walk, holds: func() bool { return walks() && m.padHeld }},
		{name: "a sound heard", pursue: (*monkey).useSound, holds: func() bool { return m.peak > 0 }},
		{name: "floors surveyed", pursue: func(m *monkey) { m.overlay("play.survey") }, holds: func() bool { return on("play.survey") && !on("reverb.show") && tinted() }},
		{name: "reverberation shown", pursue: func(m *monkey) { m.overlay("reverb.show") }, holds: func() bool { return on("reverb.show") && !on("play.survey") && tinted() }},
		{name: "a difference brought over", pursue: (*monkey).bringDifference, inStep: func(e madeStep) bool { return strings.HasPrefix(e.label, "Bring from") }},
		{name: "a conflict from a merge", pursue: (*monkey).quarrel, inStep: func(e madeStep) bool { return len(e.after.Conflicts) > len(e.before.Conflicts) }},
		{name: "a conflict settled", pursue: (*monkey).quarrel, inStep: func(e madeStep) bool { return len(e.after.Conflicts) < len(e.before.Conflicts) }},
	} {
		g.sort = "effect"
		m.add(g)
	}
	if !m.blind() {
		m.add(goal{sort: "effect", name: "a device lost", pursue: (*monkey).loseDevice, holds: func() bool { return m.losses > 0 }})
		m.add(goal{sort: "effect", name: "a shortage of memory", pursue: (*monkey).starveGPU, holds: func() bool { return m.shortages > 0 }})
	}
}

// noteFrame marks what holds now.
func (m *monkey) noteFrame() {
	for _, g := range m.goals {
		g.reached = g.reached || g.holds != nil && g.holds()
	}
}

// noteEdit marks what a new step did. What another file or variant brings is not the monkey's own work.
func (m *monkey) noteEdit(e madeStep) {
	word, _, _ := strings.Cut(e.label, " ")
	if m.labels[word] = true; word == "Import" || e.before.VariantID() != e.after.VariantID() {
		return
	}
	for _, g := range m.goals {
		g.reached = g.reached || g.inStep != nil && g.inStep(e)
	}
}

// runErrand has a try at what it has tried least of all that it lacks, or else at any goal.
func (m *monkey) runErrand() {
	needed := m.IntN(3) > 0 || m.overdue()
	due := m.where(func(g *goal) bool { return g.triesNow < triesARound && (!m.onSlab() || !g.slows()) })
	open := slices.DeleteFunc(slices.Clone(due), func(g *goal) bool { return g.reached || g.optional == needed })
	if len(open) == 0 {
		open = []*goal{oneOf(m, due...)}
	}
	m.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	g := slices.MinFunc(open, func(a, b *goal) int { return cmp.Compare(a.tries, b.tries) })
	m.note("errand: %s %s", g.sort, g.name)
	m.eager = !g.reached
	g.tries, g.triesNow = g.tries+1, g.triesNow+1
	if m.getFree(); m.eager && g.tries > 1 && m.free() && !m.Working() {
		m.resetWindow() // in which a panel may have had no room
		m.idle(3)
	}
	g.pursue(m)
	m.eager, m.nextFile = false, ""
}

// checkReach logs how far the monkey got, and fails for what is needed and had all its tries.
func (m *monkey) checkReach() {
	var sorts, counts []string
	for _, g := range m.goals {
		if !slices.Contains(sorts, g.sort) {
			sorts = append(sorts, g.sort)
		}
	}
	for _, sort := range sorts {
		all := m.where(func(g *goal) bool { return g.sort == sort })
		var lacking []string
		for _, g := range all {
			if !g.reached {
				lacking = append(lacking, fmt.Sprintf("%s (%d)", g.name, g.tries))
			}
			if !g.reached && !g.optional && g.tries >= mostTries {
				m.T.Errorf("%d tries did not reach the %s %q", g.tries, sort, g.name)
			}
		}
		if counts = append(counts, fmt.Sprintf("%s %d/%d", sort, len(all)-len(lacking), len(all))); len(lacking) > 0 {
			m.T.Logf("never reached (tries), %s: %s", sort, strings.Join(lacking, ", "))
		}
	}
	worked := 0
	for _, times := range m.worked {
		worked += min(times, 1)
	}
	m.T.Logf("reach: %s; %d of %d controls worked, %d verbs of steps", strings.Join(counts, ", "), worked, len(m.worked), len(m.labels))
}
