package play

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render"
	"karst/scene"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

// surveyExtents are the widths on offer, in voxels. Zero is automatic.
var surveyExtents = []int{0, 256, 512, 1024, surveyMaxExtent}

// surveyMeanings explains each class of floor.
var surveyMeanings = [...]string{
	reach.Walkable: "The body can get there from the spawn, and back.",
	reach.OneWay:   "The body can get there, but a drop keeps it from coming back.",
	reach.Trapped:  "The body can get there, but neither back nor on to an exit.",
	reach.Locked:   "The body could get there, but for a door whose key it cannot fetch.",
	reach.TooDeep:  "The water is too deep to wade, and the body does not swim.",
	reach.TooLow:   "Air joins it to the spawn, but there is no room to stand.",
	reach.TooSteep: "There is room to stand, but a ledge, a gap, a squeeze, a long fall or deep water is in the way.",
	reach.Sealed:   "No air joins it to the spawn.",
}

func (e *play) playabilityPanel() {
	s := &e.survey
	e.Actions.Button("play.from-spawn", icons.MapsDirectionsWalk, kit.Secondary)
	label, emphasis := "Check the floors", kit.Primary
	if s.on {
		label, emphasis = "Stop checking", kit.Secondary
	}
	if kit.ButtonWith(label, icons.MapsDirectionsRun, emphasis, kit.Fill) {
		e.Actions.Do("play.survey")
	}
	kit.Tooltip(e.Actions.Tip("play.survey"))
	switch {
	case errors.Is(s.err, errNoSpawn):
		kit.Wrapped(words.Sentence(s.err.Error()), kit.Regular, kit.ColorDanger)
	case s.err != nil:
		kit.Wrapped(words.Sentence(s.err.Error())+" Move the spawn, or make the body smaller.", kit.Regular, kit.ColorDanger)
	case s.result != nil:
		e.surveyLegend(s.result)
		e.routeSection()
		e.islandList(s.result)
		e.pointedSection()
	case s.on:
		kit.Hint("Surveying…")
	default:
		kit.Hint("Colours the floors by whether a person can walk there, and finds floating islands.")
	}
	if kit.SectionV("Spawn and body", false) {
		e.playtestRows()
	}
	if kit.SectionV("Speeds", false) {
		e.bodyRows("walk_speed", "run_speed", "crouch_speed", "wade_speed", "swim_speed", "climb_speed")
	}
}

func (e *play) surveyLegend(r *surveyResult) {
	imgui.PushIDStr("legend")
	defer imgui.PopID()
	for i, class := range reach.Classes {
		t := r.Tally[class]
		if t.Voxels == 0 {
			continue
		}
		entry := kit.Entry{Text: class.String(), Detail: surveyArea(t.SquareMetres), Color: render.MarkColour(surveyMarks[class])}
		if kit.ListEntry(i, entry) {
			if e.Stage.Rig.Mode == viewport.Walk {
				e.Stage.SetMode(viewport.Fly)
			}
			e.Stage.FrameBox(t.Bounds)
		}
		kit.Tooltip(kit.Tip{Title: class.String(), Help: surveyMeanings[class] + " Click to frame all such floors."})
	}
	for _, door := range r.Shut {
		kit.Hint(fmt.Sprintf("“%s” never opens.", door.Name))
	}
}

func surveyArea(squareMetres float64) string {
	if squareMetres > 0 && squareMetres < 10 {
		return fmt.Sprintf("%.2f m²", squareMetres)
	}
	return fmt.Sprintf("%.0f m²", squareMetres)
}

func (e *play) islandList(r *surveyResult) {
	if r.IslandCount == 0 || !kit.Section("Floating islands") {
		return
	}
	imgui.BeginDisabledV(!e.canRemoveIslands())
	if kit.ButtonWith("Remove "+words.Counted(r.IslandCount, "island"), icons.ActionDelete, kit.Secondary, kit.Fill) {
		e.Actions.Do("play.remove-islands")
	}
	imgui.EndDisabled()
	kit.Tooltip(e.Actions.Tip("play.remove-islands"))
	if len(r.Islands) < r.IslandCount {
		kit.Hint(fmt.Sprintf("The largest %d are listed.", len(r.Islands)))
	}
	// A long list scrolls by itself, so that the settings stay within reach.
	const mostRows = 5
	height := float32(min(len(r.Islands), mostRows)) * imgui.FrameHeightWithSpacing()
	if imgui.BeginChildStrV("islands", imgui.Vec2{Y: max(height, 1)}, 0, 0) {
		kit.Rows(len(r.Islands), func(i int) { e.islandRow(i, r.Islands[i]) })
	}
	imgui.EndChild()
}

func (e *play) islandRow(i int, island reach.Island) {
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	if kit.IconButtonIf(e.canRemoveIslands(), icons.ActionDelete, kit.Tip{Title: "Remove this island"}) {
		e.removeIsland(i)
	}
	imgui.SameLine()
	at := island.Bounds.Min
	entry := kit.Entry{
		Text: words.Counted(island.Voxels, "voxel"), Detail: fmt.Sprintf("%d, %d, %d", at[0], at[1], at[2]),
		Color: render.MarkColour(render.Pink), Selected: island.Bounds == e.survey.chosen,
	}
	if kit.ListEntry(i, entry) {
		e.showIsland(island)
	}
	kit.Tooltip(kit.Tip{Title: words.Dimensions(island.Bounds.Size()) + " voxels", Help: "Click to look at it."})
}

// pointedVerdict says whether the place last under the cursor can be reached.
func (e *play) pointedVerdict() (string, color.NRGBA) {
	r, floor := e.survey.result, e.pointed.Cell
	switch class := r.ClassAt(floor); {
	case !e.hasPointed:
		return "Point at a floor", kit.ColorMuted
	case class == reach.Walkable:
		return "Reachable from the spawn", render.MarkColour(render.Green)
	case class == reach.OneWay:
		return "Reachable, with no way back", render.MarkColour(surveyMarks[class])
	case class == reach.Trapped:
		return "Reachable, with no way back or on to an exit", kit.ColorDanger
	case class == reach.Undecided:
		return class.String(), kit.ColorMuted
	case class == reach.TooDeep:
		return "Not reachable. " + class.String(), render.MarkColour(render.Blue) // its own tint is too dark for text
	case class != 0:
		return "Not reachable. " + class.String(), render.MarkColour(surveyMarks[class])
	case !r.Region.Contains(floor.Add(world.Pos{0, 0, 1})):
		return "Outside the survey", kit.ColorMuted
	}
	return "Not a floor", kit.ColorMuted
}

func (e *play) pointedSection() {
	if !kit.SectionV("Under the cursor", false) {
		return
	}
	verdict, ink := e.pointedVerdict()
	kit.Wrapped(verdict, kit.Regular, ink)
	if e.hasPointed {
		kit.Wrapped(e.reachCommand(e.pointed.Cell), kit.Small, kit.ColorMuted)
	}
	e.Actions.Button("play.copy-reach", icons.ContentContentCopy, kit.Secondary)
}

func (e *play) playtestRows() {
	p, body, metres := e.Doc.Shown().Playtest, e.body(), e.Doc.World().VoxelMetres
	if feet, has := e.spawnFeet(); has {
		if kit.Int3Row("Spawn", (*[3]int32)(&feet), -world.Limit+1, world.Limit-1) {
			e.putSpawn(feet, false)
		}
		kit.Tooltip(kit.Tip{Title: "Spawn", Shortcut: e.Actions.Key("play.spawn-at-cursor"), Help: "The air voxel where the feet start."})
	}
	e.Actions.Button("play.spawn-at-camera", icons.MapsMyLocation, kit.Secondary)
	e.bodyRows("height", "width", "step", "jump", "crouch", "safe_fall", "wade", "swim")
	kit.Hint(describe(body, metres))
	choices, chosen := []string{"Automatic"}, max(slices.Index(surveyExtents, p.Extent), 0)
	for _, voxels := range surveyExtents[1:] {
		choices = append(choices, fmt.Sprintf("%d vx, %.3g m", voxels, float64(voxels)*metres))
	}
	if kit.ComboRow("Extent", &chosen, choices...) {
		e.Doc.ProposeSettings("Extent of the survey", func(s *scene.Settings) { s.Playtest.Extent = surveyExtents[chosen] })
	}
	kit.Tipped("Extent", "The width that is surveyed about the spawn. Automatic is all of a world with an end, and otherwise 1,024 voxels.")
	if r := e.survey.result; r != nil && r.Bounded {
		kit.Hint("The way goes on past the survey's edge, so a place shown as out of reach may join farther out.")
	}
}

func (e *play) bodyRows(keys ...string) {
	body := e.body()
	if inspect.Fields(scene.BodySchema, &body, keys...) {
		e.Doc.ProposeSettings("Change the body", func(s *scene.Settings) { s.Playtest.Body = body })
	}
}

// describe says what a body does, in metres.
func describe(b scene.Body, voxelMetres float64) string {
	metres := func(voxels int) string { return fmt.Sprintf("%.3g m", float64(voxels)*voxelMetres) }
	text := fmt.Sprintf("It is %s tall and %s wide, and steps up %s.", metres(b.Height), metres(b.Width), metres(b.Step))
	if b.Jump > 0 {
		text += fmt.Sprintf(" It jumps %s high, and at a run clears a gap of %s.", metres(b.Jump), metres(reach.WidestGap(b, voxelMetres)))
	}
	if b.SafeFall == 0 {
		text += " No fall hurts it."
	}
	return text
}

// surveyCard keeps the verdict in sight, whichever panel is in front. It takes no input.
func (e *play) surveyCard() {
	s := &e.survey
	text, ink := "Surveying…", kit.ColorMuted
	switch {
	case s.err != nil:
		text, ink = words.Sentence(s.err.Error()), kit.ColorDanger
	case s.result != nil:
		text, ink = e.pointedVerdict()
		if slices.ContainsFunc(s.result.Islands, func(i reach.Island) bool { return i.Bounds == s.chosen }) {
			e.Stage.DrawBox(s.chosen.Grow(1), render.MarkColour(render.Pink))
		}
	}
	area := e.Stage.Area
	e.Stage.DrawPill(imgui.Vec2{X: float32(area.Min.X+area.Max.X) / 2, Y: float32(area.Min.Y) + kit.Px(24)}, kit.Elide(text, float32(area.Dx())-kit.Px(200)), ink)
}
