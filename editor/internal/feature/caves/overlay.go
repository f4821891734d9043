package caves

import (
	"fmt"
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/tools/caves"
	"karst/world"
)

var (
	dryColour      = color.NRGBA{255, 255, 255, 255}
	wetColour      = color.NRGBA{70, 220, 255, 255}
	dugColour      = color.NRGBA{200, 150, 250, 255}
	entranceColour = color.NRGBA{120, 214, 130, 255}
)

// overlay draws the network while it is asked for, or its tool is in hand.
func (e *surveyor) overlay() {
	choosing := e.Stage.Tool() == e.tool
	if !e.shown && !choosing {
		return
	}
	e.refresh()
	if e.last.Survey == nil {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	for _, b := range e.last.branches {
		e.drawBranch(list, b, 1.4, colourOf)
	}
	if b := e.tool.branchAt(e.Stage.Pointer.At); choosing && e.Stage.Pointer.Over {
		e.drawBranch(list, b, 4, func(caves.Station) color.NRGBA { return entranceColour })
	}
	for _, s := range e.last.Stations {
		if s.Entrance {
			e.Stage.DrawHandle(list, s.Point(), 3.5, entranceColour)
		}
	}
}

func colourOf(s caves.Station) color.NRGBA {
	switch {
	case s.Tunnel != 0:
		return dugColour
	case s.Water > 0:
		return wetColour
	}
	return dryColour
}

// drawBranch leaves out the stations that are within a few pixels of the last, and from inside a cave fades with distance.
func (e *surveyor) drawBranch(list *imgui.DrawList, b caves.Branch, width float32, colour func(caves.Station) color.NRGBA) {
	const leastPixels, clear = 5, 700 // the second in voxels
	lens, from := e.Stage.Lens(), 0
	for i := 1; i < len(b); i++ {
		a, s := e.last.Stations[b[from]], e.last.Stations[b[i]]
		away := s.Point().Sub(lens.Eye).Len()
		if i+1 < len(b) && s.Point().Sub(a.Point()).Len() < leastPixels*e.Stage.PixelWidth(away) {
			continue
		}
		strength := 1.0
		if lens.Parallel == 0 {
			strength = mgl64.Clamp(max(clear, 1.5*e.Stage.Rig.Distance())/away, 0.25, 1)
		}
		line := [2]mgl64.Vec3{a.Point(), s.Point()}
		e.Stage.DrawLine(list, line, kit.Faded(kit.ColorChrome, 0.45*strength), width+1.8)
		e.Stage.DrawLine(list, line, kit.Faded(colour(s), strength), width)
		from = i
	}
}

// A passageTool turns the branch that is clicked into tunnels.
type passageTool struct {
	stage.IdleTool
	e *surveyor
}

// branchAt returns the generated branch whose line or passage is under a pixel, if any. Rock in between does not matter.
func (t *passageTool) branchAt(at imgui.Vec2) caves.Branch {
	c, s := t.e.last, t.e.Stage
	if c.Survey == nil || s.Tool() != t {
		return nil
	}
	sight := s.Sightline(at)
	b, miss := c.BranchNear(c.branches, func(each caves.Station) float64 {
		way := each.Point().Sub(sight.From)
		depth := way.Dot(sight.Along)
		if depth <= 0 {
			return math.Inf(1)
		}
		const halfLeg = 20 // voxels: the most that a line is from its nearest station
		slack := max(float64(each.HalfWidth), halfLeg) + float64(kit.Px(stage.HandleReach))*s.PixelWidth(depth)
		off := way.Sub(sight.Along.Mul(depth)).Len() / slack
		if off > 1 {
			return math.Inf(1)
		}
		if s.Rig.Parallel {
			return off
		}
		return off + depth/500 // of two under the pointer, the nearer
	})
	if math.IsInf(miss, 1) {
		return nil
	}
	return b
}

func (t *passageTool) Press(at imgui.Vec2) {
	// Places outlast a new survey, as the numbers of stations do not.
	places, branch := map[world.Pos]bool{}, t.branchAt(at)
	for _, i := range branch {
		places[t.e.last.Stations[i].At] = true
	}
	if len(places) == 0 {
		t.e.Notices.Toast(kit.Info, "Click the line of a generated passage.")
		return
	}
	t.e.convert(world.Cube(t.e.last.Stations[branch[len(branch)/2]].At, 1).Grow(2), func(p world.Pos) bool { return places[p] })
}

func (t *passageTool) Options() {
	e := t.e
	kit.ToolTitle("Passages to tunnels")
	kit.Hint("Click a passage. From junction to junction it is filled and dug again as tunnels, without its water and dripstone. The plan view is the easiest place.")
	e.Actions.Button("tunnel.plan", e.Actions.Get("tunnel.plan").Icon, kit.Secondary)
	e.Actions.Button("caves.selection", nil, kit.Secondary)
	if err := e.last.err; err != nil {
		kit.Hint(words.Sentence(err.Error()))
	} else if m := e.last.figures; e.last.Survey != nil && kit.Section("What is shown") {
		kit.ValueRow("Length", fmt.Sprintf("%.0f m", m.Length))
		kit.ValueRow("Depth", fmt.Sprintf("%.0f m", m.Depth))
		kit.ValueRow("Entrances", fmt.Sprint(m.Entrances))
		kit.ValueRow("Branches", fmt.Sprint(m.Branches))
		kit.ValueRow("Loops", fmt.Sprint(m.Loops))
		e.Actions.Button("caves.sheet", e.Actions.Get("caves.sheet").Icon, kit.Secondary)
	}
}

func (t *passageTool) Hints() [][2]string {
	return [][2]string{{"Click", "Make tunnels of a passage"}, {t.e.Actions.Key("tunnel.plan"), "Plan view"}}
}

func (*passageTool) WorksInPlan() {}
