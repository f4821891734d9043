package editor

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

// surveyExtents are the widths on offer, in voxels. Zero is automatic.
var surveyExtents = []int{0, 256, 512, 1024, surveyMaxExtent}

// surveyMeanings explains each class of floor.
var surveyMeanings = [...]string{
	reach.Walkable: "The body can walk there from the spawn, and back.",
	reach.OneWay:   "The body can walk there, but a drop keeps it from coming back.",
	reach.TooLow:   "Air joins it to the spawn, but there is no room to stand.",
	reach.TooSteep: "There is room to stand, but a ledge, a gap or a squeeze is in the way.",
	reach.Sealed:   "No air joins it to the spawn.",
}

func (e *Editor) playabilityPanel() {
	s := &e.playing.survey
	e.playing.panelShown = true
	on := s.on
	if kit.Checkbox("Overlay", &on) {
		e.run(e.actions.byID["play.survey"])
	}
	kit.Tooltip(e.tip("play.survey"))
	imgui.SameLine()
	kit.AlignRight(3*imgui.FrameHeight() + 2*imgui.CurrentStyle().ItemSpacing().X)
	e.actionIcons(kit.IconButton, "play.spawn-at-camera", "play.spawn-at-cursor", "play.from-spawn")
	switch {
	case s.err != nil:
		kit.Wrapped(sentence(s.err.Error())+" Move the spawn, or make the body smaller.", kit.Regular, kit.ColorDanger)
	case s.result != nil:
		e.surveyLegend(s.result)
		e.islandList(s.result)
		e.pointedSection()
	case s.on:
		kit.Hint("Surveying…")
	default:
		kit.Hint("Colours the floors by whether a person can walk there, and finds floating islands.")
	}
	if kit.Section("Spawn and body") {
		e.playtestRows()
	}
}

func (e *Editor) surveyLegend(r *surveyResult) {
	imgui.PushIDStr("legend")
	defer imgui.PopID()
	for i, class := range reach.Classes {
		t := r.Tally[class]
		entry := kit.Entry{Text: class.String(), Detail: surveyArea(t.SquareMetres), Color: render.MarkColour(surveyMarks[class]), Dimmed: t.Voxels == 0}
		if kit.ListEntry(i, entry) && t.Voxels > 0 {
			if e.scene.rig.Mode == viewport.Walk {
				e.setCameraMode(viewport.Fly)
			}
			e.frameBox(t.Bounds)
		}
		kit.Tooltip(kit.Tip{Title: class.String(), Help: surveyMeanings[class] + " Click to frame all such floors."})
	}
}

func surveyArea(squareMetres float64) string {
	if squareMetres > 0 && squareMetres < 10 {
		return fmt.Sprintf("%.2f m²", squareMetres)
	}
	return fmt.Sprintf("%.0f m²", squareMetres)
}

func (e *Editor) islandList(r *surveyResult) {
	if !kit.Section("Floating islands") {
		return
	}
	if r.IslandCount == 0 {
		kit.Hint("Nothing floats.")
		return
	}
	imgui.BeginDisabledV(!e.canRemoveIslands())
	if kit.ButtonWith("Remove "+counted(r.IslandCount, "island"), icons.ActionDelete, kit.Secondary, kit.Fill) {
		e.run(e.actions.byID["play.remove-islands"])
	}
	imgui.EndDisabled()
	kit.Tooltip(e.tip("play.remove-islands"))
	if len(r.Islands) < r.IslandCount {
		kit.Hint(fmt.Sprintf("The largest %d are listed.", len(r.Islands)))
	}
	// A long list scrolls by itself, so that the settings stay within reach.
	const mostRows = 5
	height := float32(min(len(r.Islands), mostRows)) * imgui.FrameHeightWithSpacing()
	if imgui.BeginChildStrV("islands", imgui.Vec2{Y: max(height, 1)}, 0, 0) {
		rows(len(r.Islands), func(i int) { e.islandRow(i, r.Islands[i]) })
	}
	imgui.EndChild()
}

func (e *Editor) islandRow(i int, island reach.Island) {
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	imgui.BeginDisabledV(!e.canRemoveIslands())
	if kit.IconButton(icons.ActionDelete, false, kit.Tip{Title: "Remove this island"}) {
		e.removeIsland(i)
	}
	imgui.EndDisabled()
	imgui.SameLine()
	at := island.Bounds.Min
	entry := kit.Entry{
		Text: counted(island.Voxels, "voxel"), Detail: fmt.Sprintf("%d, %d, %d", at[0], at[1], at[2]),
		Color: render.MarkColour(render.Pink), Selected: island.Bounds == e.playing.survey.chosen,
	}
	if kit.ListEntry(i, entry) {
		e.showIsland(island)
	}
	kit.Tooltip(kit.Tip{Title: dimensions(island.Bounds.Size()) + " voxels", Help: "Click to look at it."})
}

// pointedVerdict says whether the place last under the cursor can be reached.
func (e *Editor) pointedVerdict() (string, color.NRGBA) {
	r, floor := e.playing.survey.result, e.playing.pointed.Cell
	switch class := r.ClassAt(floor); {
	case !e.playing.hasPointed:
		return "Point at a floor", kit.ColorMuted
	case class == reach.Walkable:
		return "Reachable from the spawn", render.MarkColour(render.Green)
	case class == reach.OneWay:
		return "Reachable, with no way back", render.MarkColour(surveyMarks[class])
	case class == reach.Undecided:
		return class.String(), kit.ColorMuted
	case class != 0:
		return "Not reachable. " + class.String(), render.MarkColour(surveyMarks[class])
	case !r.Region.Contains(floor.Add(world.Pos{0, 0, 1})):
		return "Outside the survey", kit.ColorMuted
	}
	return "Not a floor", kit.ColorMuted
}

func (e *Editor) pointedSection() {
	if !kit.Section("Under the cursor") {
		return
	}
	verdict, ink := e.pointedVerdict()
	kit.Wrapped(verdict, kit.Regular, ink)
	if e.playing.hasPointed {
		kit.Wrapped(e.reachCommand(e.playing.pointed.Cell), kit.Small, kit.ColorMuted)
	}
	e.actionButton("play.copy-reach", icons.ContentContentCopy, kit.Secondary)
}

func (e *Editor) playtestRows() {
	p, body, metres := &e.doc.state.Playtest, e.playBody(), e.doc.world().VoxelMetres
	if !p.HasSpawn {
		imgui.PushIDStr("first spawn") // the icon above has the same title
		e.actionButton("play.spawn-at-camera", icons.MapsMyLocation, kit.Secondary)
		imgui.PopID()
	} else {
		kit.Int3Row("Spawn", (*[3]int32)(&p.Spawn), -world.Limit, world.Limit-1)
		kit.Tooltip(kit.Tip{Title: "Spawn", Shortcut: e.tip("play.spawn-at-cursor").Shortcut, Help: "The air voxel where the feet start."})
	}
	for _, row := range []struct {
		label, help string
		value       *int
		low, high   float32
	}{
		{"Height", "The headroom that the body needs", &body.Height, 1, reach.MaxHeight},
		{"Width", "The narrowest gap that the body passes", &body.Width, 1, reach.MaxWidth},
		{"Step", "The highest ledge that the body walks up", &body.Step, 0, reach.MaxStep},
	} {
		unit := fmt.Sprintf("vx, %.3g m", float64(*row.value)*metres)
		if kit.IntSliderRow(row.label, row.value, kit.Range{Min: row.low, Max: row.high, Unit: unit, Log: row.low > 0}) && body.Check() == nil {
			p.Height, p.Width, p.Step = body.Height, body.Width, body.Step
		}
		kit.Tooltip(kit.Tip{Title: row.label, Help: row.help + ", in voxels. Walk mode has the same body."})
	}
	choices, chosen := []string{"Automatic"}, max(slices.Index(surveyExtents, p.Extent), 0)
	for _, voxels := range surveyExtents[1:] {
		choices = append(choices, fmt.Sprintf("%d vx, %.3g m", voxels, float64(voxels)*metres))
	}
	if kit.ComboRow("Extent", &chosen, choices...) {
		p.Extent = surveyExtents[chosen]
	}
	tipped("Extent", "The width that is surveyed about the spawn. Automatic is all of a world with an end, and otherwise 1,024 voxels.")
	if r := e.playing.survey.result; r != nil && r.Bounded {
		kit.Hint("The way goes on past the survey's edge, so a place shown as out of reach may join farther out.")
	}
}

// surveyCard keeps the verdict in sight, whichever panel is in front. It takes no input.
func (e *Editor) surveyCard() {
	s := &e.playing.survey
	text, ink := "Surveying…", kit.ColorMuted
	switch {
	case s.err != nil:
		text, ink = sentence(s.err.Error()), kit.ColorDanger
	case s.result != nil:
		text, ink = e.pointedVerdict()
		if slices.ContainsFunc(s.result.Islands, func(i reach.Island) bool { return i.Bounds == s.chosen }) {
			e.drawBox(s.chosen.Grow(1), render.MarkColour(render.Pink))
		}
	}
	area := e.scene.area
	e.drawPill(imgui.Vec2{X: float32(area.Min.X+area.Max.X) / 2, Y: float32(area.Min.Y) + kit.Px(24)}, kit.Elide(text, float32(area.Dx())-kit.Px(200)), ink)
}

// drawSpawn outlines the body at the spawn, unless the camera is within it.
func (e *Editor) drawSpawn() {
	box, lens := e.spawnBox(), e.scene.lens()
	if !e.doc.state.Playtest.HasSpawn || box.Grow(2).Contains(world.NewRay(lens.Eye, lens.Forward).Cell) {
		return
	}
	e.drawBox(box, kit.ColorText)
	size := viewport.Point(box.Size())
	if top, visible := e.pixelOf(viewport.Point(box.Min).Add(mgl64.Vec3{size[0] / 2, size[1] / 2, size[2]})); visible {
		e.drawPill(top.Sub(imgui.Vec2{Y: kit.Px(22)}), "Spawn", kit.ColorText)
	}
}
