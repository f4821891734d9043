package editor

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

type lookSetting = property.Field[look.Look]

func (m *monkey) idle(frames int) {
	for range frames {
		m.frame()
	}
}

// finish waits for background work: long for a goal that it has yet to reach, so that a slow machine reaches it too.
func (m *monkey) finish() {
	patience := 300 * time.Millisecond
	if m.eager {
		patience = 20 * time.Second
	}
	m.finishWithin(patience)
}

func (m *monkey) finishWithin(patience time.Duration) {
	m.frame()
	for deadline := time.Now().Add(patience); len(m.pending) > 0 || len(m.Jobs.All()) > 0; m.frame() {
		if time.Now().After(deadline) {
			m.stopJobs()
			return
		}
		time.Sleep(min(time.Since(deadline.Add(-patience))/8, 50*time.Millisecond))
	}
	if m.Dialogs.Blocked() {
		m.idle(3) // it may grow with what the work brought
	}
}

// getFree backs out of dialogs, menus and fields, and stops the work that is under way.
func (m *monkey) getFree() {
	m.stopJobs()
	for i := 0; i < 8 && !m.free(); i++ {
		m.tap(input.Shortcut{Key: input.KeyEscape})
		m.wait()
	}
}

// order runs actions as their menu items would.
func (m *monkey) order(ids ...string) {
	for _, id := range ids {
		if !m.free() {
			m.finish()
			m.getFree()
		}
		if m.note("order %s", id); m.free() {
			m.perform(id)
		}
	}
}

// turn puts a switch on or off.
func (m *monkey) turn(id string, on bool) {
	if m.Actions.Get(id).On() != on {
		m.order(id)
	}
}

// pointAtWorld moves the pointer onto some voxels, from the view that the document opened with if none are in sight.
func (m *monkey) pointAtWorld() {
	for try := range 10 {
		area := m.Stage.Area
		if m.moveInto(area.Inset(min(area.Dx(), area.Dy()) / 4)); m.Stage.Pointer.Hovered && !m.Stage.Pointer.Hover.Ground {
			return
		}
		if try == 4 {
			m.goToOpeningView()
		}
	}
}

func (m *monkey) goToOpeningView() {
	if m.turn("view.cutaway", false); m.free() {
		m.note("go back to the opening view")
		m.Stage.SetMode(viewport.Orbit)
		m.Stage.Rig.Set(m.origin.view)
	}
}

// stroke uses the tool on the world.
func (m *monkey) stroke(moves int) {
	m.pointAtWorld()
	m.onWorld = true
	m.drag(input.Left, moves, 40)
	m.finish()
	m.onWorld = false
}

// useInHand clicks and drags, as tools want one or the other, and ends what that began.
func (m *monkey) useInHand() {
	for _, moves := range []int{m.IntN(2) * 4, 0, 4} {
		m.stroke(moves)
	}
	m.onWorld = true
	m.tap(input.Shortcut{Key: input.KeyEnter})
	m.finish()
	m.onWorld = false
}

func (m *monkey) takeUp(a *shell.Action) {
	if m.insist(a); a.On() {
		m.reveal(shell.ToolPanel)
		m.workControl(shell.ToolPanel)
		m.useInHand()
	}
}

// choose takes up the Objects tool, and chooses some as clicks in the outliner would.
func (m *monkey) choose(all ...*scene.Object) {
	m.turn("tool.move", true)
	var ids []scene.ID
	for _, o := range all {
		m.note("choose %s", o.Label())
		ids = append(ids, o.ID)
	}
	if m.free() {
		m.Selection.Choose(ids...)
	}
	m.frame()
}

// chooseKind chooses an object of a kind, which it makes if need be, and reports whether there is one.
func (m *monkey) chooseKind(k *scene.Kind) bool {
	if m.Doc.Shown().Objects.Count(k) == 0 {
		m.makeOne(k)
	}
	all := slices.Collect(m.Doc.Shown().Objects.OfKind(k))
	if len(all) > 0 {
		m.choose(oneOf(m, all...))
	}
	return len(all) > 0
}

func (m *monkey) selectVoxels() {
	m.order("select.none", "tool.select")
	m.stroke(4)
}

// selectAbout selects a cube about the voxel under the pointer, as typing a box would. A drag gives only a thin one.
func (m *monkey) selectAbout() {
	at := m.Stage.Pointer.Hover.Cell
	if m.order("select.none", "tool.select"); m.free() {
		m.note("select about %v", at)
		m.Selection.Voxels, _ = selection.Of(world.Cube(at, 1).Grow(int32(12 + m.IntN(12)))) // it is empty beyond the world's limit
	}
}

// chooseFor looks for one object, two of a kind, or a layer that lets an action run.
func (m *monkey) chooseFor(a *shell.Action) {
	if m.turn("tool.move", true); !m.free() {
		return
	}
	all, last := slices.Collect(m.Doc.Shown().Objects.All()), map[*scene.Kind]scene.ID{}
	m.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for _, o := range all[:min(len(all), 100)] {
		if m.Selection.Choose(o.ID); !a.Can() && last[o.Kind] != 0 {
			m.Selection.Choose(last[o.Kind], o.ID)
		}
		if last[o.Kind] = o.ID; a.Can() {
			m.note("choose %s", o.Label())
			return
		}
	}
	m.Selection.Choose()
	for _, l := range m.Doc.ShownWorld().Layers {
		if m.Selection.ChooseLayer(l.ID); a.Can() {
			return
		}
	}
}

// groundwork is what leads to the actions whose ids begin so, where choosing something and their own family do not.
func (m *monkey) groundwork(a *shell.Action) {
	for prefixes, do := range map[string]func(){
		"select. caves.selection prefab.save room. mask.selection": m.selectVoxels,
		"tunnel.":     func() { m.makeOne(scene.Tunnel); m.order("tool.tunnel"); m.stroke(0) },
		"animation.":  m.animate,
		"script.":     func() { m.nextFile = filepath.Join(m.Dir, "stalk.star"); m.order("script.add"); m.answerAll(0) },
		"file.reload": func() { m.order("file.save-as"); m.answerAll(0) },
		"prefab.edit prefab.rename prefab.delete": func() { m.order("prefab.new"); m.answerAll(0); m.order("model.done") },
		"variant.":                              func() { m.order("variant.new"); m.answerAll(0) },
		"conflict.":                             m.makeConflict,
		"compare.":                              m.beginComparing,
		"preset.":                               func() { m.order("tool.add", "preset.save"); m.answerAll(0) },
		"draw. shape. coat. brush. mirror.":     func() { m.order("tool.add", "draw.freehand") },
		"build.":                                func() { m.order("tool.build") },
		"view.cut-":                             func() { m.turn("view.cutaway", true) },
		"caves.show caves.tunnels caves.sheet":  func() { m.needGenerator("limestone") },
		"view.to-orbit view.land":               func() { m.needGenerator("planet") },
		"generator.":                            func() { m.needGenerator(oneOf(m, "cavern", "terrain")) },
		"play.copy-reach play.remove-islands":   func() { m.overlay("play.survey") },
		"prefab.revert prefab.update model.don": m.editInPlace,
	} {
		if slices.ContainsFunc(strings.Fields(prefixes), func(p string) bool { return strings.HasPrefix(a.ID, p) }) {
			do()
		}
	}
}

// insist does what it takes for an action to be enabled, runs it, and goes on with what it asks for.
func (m *monkey) insist(a *shell.Action) {
	relative := func() {
		if other := oneOf(m, m.family(familyOf(a))...); other.Can() {
			m.order(other.ID)
			m.answerAll(0)
		}
	}
	choose := func() { m.chooseFor(a) }
	for _, prepare := range []func(){m.pointAtWorld, choose, func() { m.groundwork(a) }, choose, relative, relative, choose} {
		if !a.Can() {
			prepare()
			m.getFree()
		}
	}
	tool := m.Stage.Tool()
	m.order(a.ID)
	if m.answerAll(m.IntN(2)); m.Stage.Tool() != tool {
		m.useInHand()
	}
}

func (m *monkey) makeOne(k *scene.Kind) {
	if k.Unlisted || k == scene.Room {
		m.makeRoom()
		return
	}
	m.pointAtWorld()
	m.insist(m.Actions.Get("object.add." + k.Name))
}

func (m *monkey) changeOne(k *scene.Kind) {
	if m.chooseKind(k) {
		m.order("edit.nudge-" + oneOf(m, "left", "away", "up"))
		m.finish()
		m.reveal(shell.InspectorPanel)
		m.workControl(shell.InspectorPanel)
		m.workControl(shell.InspectorPanel)
		if p, one := m.Selection.Object(k); one {
			if at, ahead := m.Stage.PixelOf(p.InWorld.At); ahead && m.Stage.Contains(at) {
				m.x, m.y = at.X, at.Y
				m.dragHandle()
			}
		}
	}
}

// makeRoom gathers a box that it has just sculpted in.
func (m *monkey) makeRoom() {
	m.order("model.done", "tool.add")
	m.stroke(0)
	m.selectAbout()
	m.order("room.make")
	m.finish()
}

func (m *monkey) useRoom() {
	m.makeRoom()
	m.order(oneOf(m, "edit.nudge-left", "edit.nudge-up", "prefab.turn-left"), oneOf(m, "edit.duplicate", "edit.nudge-away", "prefab.mirror"))
	m.finish()
}

// editInPlace sculpts a model that has a linked copy, and leaves the rest to chance.
func (m *monkey) editInPlace() {
	if m.goToOpeningView(); m.chooseKind(scene.Prefab) {
		m.order("edit.duplicate", "edit.nudge-left", "view.frame", "model.edit", oneOf(m, "tool.add", "tool.erase", "tool.paint"))
		m.finish()
		for range 3 {
			middle := m.Stage.Area.Min.Add(m.Stage.Area.Size().Div(2))
			m.moveInto(image.Rectangle{middle, middle}.Inset(-30))
			m.drag(input.Left, m.IntN(3), 20)
			m.finish()
		}
	}
}

// animate keys an object at two frames, and plays that.
func (m *monkey) animate() {
	if m.Doc.Shown().Objects.Count(scene.Camera) < 2 { // as a flight needs
		m.steer()
		m.order("object.add.camera")
	}
	if m.chooseKind(oneOf(m, scene.Prefab, scene.Camera, scene.Light, oneOf(m, scene.Kinds...))) {
		m.order("animation.key", "animation.next", "animation.next", "edit.nudge-up", "animation.key", oneOf(m, "animation.copy-frame", "animation.next"), "animation.play")
		m.idle(6)
		m.turn("animation.play", m.IntN(4) == 0)
	}
}

// link places a key and a door, and links one to the other.
func (m *monkey) link() {
	m.order("tool.gameplay")
	m.reveal(shell.ToolPanel)
	var placed []*scene.Object
	for _, class := range []string{"Key", "Door"} {
		m.press(shell.ToolPanel, class)
		m.stroke(0)
		if p, one := m.Selection.Object(nil); one {
			placed = append(placed, p.Object)
		}
	}
	m.choose(placed...)
	m.order("object.link")
	m.workControl(shell.InspectorPanel)
}

// mendProblem goes to some and tries their fixes, and closes the panel again, as the checks are slow.
func (m *monkey) mendProblem() {
	m.turn("play.problems", true)
	m.finish()
	m.reveal(shell.ProblemsPanel)
	for range 2 {
		before := m.controls(shell.ProblemsPanel)
		if len(before) < 2 || !m.pointAt(oneOf(m, before[1:]...)) { // the first closes the panel
			break
		}
		m.drag(input.Left, 0, 0)
		m.idle(2)
		fixes := slices.DeleteFunc(m.controls(shell.ProblemsPanel), func(c kit.Control) bool {
			return slices.ContainsFunc(before, func(old kit.Control) bool { return old.Label == c.Label })
		})
		if m.reached("panel", shell.ProblemsPanel); len(fixes) > 0 && m.pointAt(oneOf(m, fixes...)) {
			m.note("mend a problem")
			m.inPanel = shell.ProblemsPanel
			m.drag(input.Left, 0, 0)
			m.finish()
			m.inPanel = ""
		}
	}
	m.turn("play.problems", false)
}

// usePreset finds one in the palette, and uses its tool.
func (m *monkey) usePreset() {
	m.order("help.palette")
	m.idle(4)
	m.typeOver("preset:")
	for range m.IntN(12) {
		m.tap(input.Shortcut{Key: input.KeyArrowDown})
	}
	m.tap(input.Shortcut{Key: input.KeyEnter})
	m.finish()
	m.stroke(3)
}

func (m *monkey) changeMaterial(label string) {
	m.reveal(shell.MaterialsPanel)
	m.workControl(shell.MaterialsPanel)
	m.getFree()
	for range 2 {
		m.change(shell.MaterialsPanel, label)
	}
	m.order("tool.add")
	m.stroke(2)
}

// changeLook changes one of some settings, if it can one that has an effect as the others stand.
func (m *monkey) changeLook(some ...lookSetting) {
	if acting := slices.DeleteFunc(slices.Clone(some), func(s lookSetting) bool { return m.Doc.Shown().Look.Unmet(s.Property) != "" }); len(acting) > 0 {
		some = acting
	}
	s := oneOf(m, some...)
	m.reveal(shell.LookPanel)
	m.enter(shell.LookPanel, "search", s.Key)
	for range 2 {
		m.change(shell.LookPanel, s.Title)
		m.getFree()
	}
	m.enter(shell.LookPanel, "search", " ")
}

func (m *monkey) raiseWind() {
	for _, s := range look.Settings {
		if s.Key == "weather.wind" || s.Key == "wind.sway" {
			m.changeLook(s)
		}
	}
	m.turn("look.play-wind", true)
	m.idle(4)
}

// needGenerator chooses the layer of one, which it adds if need be.
func (m *monkey) needGenerator(name string) {
	for _, l := range m.Doc.ShownWorld().Layers {
		if l.Generator != nil && l.Generator.Spec().Name == name {
			m.Selection.ChooseLayer(l.ID)
			return
		}
	}
	m.order("select.none", "generator.add."+name)
	m.answerAll(0)
}

func (m *monkey) useGenerator(name string) {
	m.needGenerator(name)
	m.reveal("Generator")
	for range 3 {
		m.workControl("Generator")
		m.finish()
	}
	m.order("generator.reroll")
	m.finish()
}

func (m *monkey) poseGenerator() {
	if !slices.ContainsFunc(m.Doc.ShownWorld().Layers, func(l world.Layer) bool { return l.Generator != nil }) {
		m.needGenerator("castle")
	}
	m.order("generator.move")
	m.stroke(0)
	m.dragHandle()
	m.reveal(shell.ToolPanel)
	m.enter(shell.ToolPanel, "Turned by", oneOf(m, "30", "90", "-135"))
	m.finish()
}

// dragHandle drags from beside the pointer, where a gizmo that is under it has its handles.
func (m *monkey) dragHandle() {
	x, y := int(m.x), int(m.y)
	for range 3 {
		m.moveInto(oneOf(m, image.Rect(x-2, y-70, x+2, y), image.Rect(x, y-2, x+70, y+2), image.Rect(x-70, y-70, x+70, y+70)))
		m.drag(input.Left, 3, 30)
	}
	m.finish()
}

// walk goes on foot by the keys and by the gamepad, and uses the tool on the way.
func (m *monkey) walk() {
	m.pointAtWorld()
	m.order("play.spawn-at-cursor", "play.from-spawn")
	for range 2 {
		m.holdKey()
		m.pushPad()
	}
}

// overlay shows one of the two that tint the world, from a spawn under the pointer.
func (m *monkey) overlay(id string) {
	m.turn("play.survey", false)
	m.turn("reverb.show", false)
	if m.Stage.View == render.XRay {
		m.order("view.xray")
	}
	m.pointAtWorld()
	m.order("play.spawn-at-cursor", id)
	m.idle(2)
	m.finish()
	m.idle(2)
}
