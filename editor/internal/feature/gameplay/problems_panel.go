package gameplay

import (
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/problems"
	"karst/viewport"
	"karst/world"
)

// mostListed bounds the panel's lines. Those beyond it follow as others are mended.
const mostListed = 200

func symbolOf(p problems.Problem) (kit.Icon, color.NRGBA) {
	if p.Warns {
		return icons.AlertWarning, kit.ColorAccent
	}
	return icons.AlertError, kit.ColorDanger
}

func (e *gameplay) listed() []problems.Problem {
	all := e.problems.report.Problems
	return all[:min(len(all), mostListed)]
}

func (e *gameplay) problemsPanel() {
	l := &e.problems
	if !l.on {
		kit.Hint("Karst can look for what would stop a player: a key behind its own door, a pit with no way out, an exit that cannot be reached.")
		l.on = kit.ButtonWith("Check the level", icons.ActionDone, kit.Primary, kit.Fill)
		return
	}
	errors, warnings := l.report.Count()
	text, ink := words.Counted(errors, "error")+", "+words.Counted(warnings, "warning"), kit.ColorText
	switch {
	case l.job != nil && (errors+warnings == 0 || !l.whole):
		text, ink = "Checking…", kit.ColorMuted
	case l.job != nil:
		ink = kit.ColorMuted
	case l.failure != nil:
		text, ink = "Not checked", kit.ColorDanger
	case errors+warnings == 0:
		text, ink = "No problems", kit.ColorSuccess
	}
	imgui.AlignTextToFramePadding()
	kit.Styled(text, kit.Medium, ink)
	imgui.SameLine()
	kit.AlignRight(imgui.FrameHeight())
	if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Stop checking", Shortcut: e.Actions.Key("play.problems")}) {
		l.end()
	}
	kit.Scrolling("problems", func() {
		if l.failure != nil {
			kit.Wrapped(words.Sentence(l.failure.Error()), kit.Small, kit.ColorDanger)
		}
		for i, p := range e.listed() {
			imgui.PushIDInt(int32(i))
			e.problemRows(p)
			imgui.PopID()
		}
		if more := len(l.report.Problems) - mostListed; more > 0 {
			kit.Hint("There are " + words.Counted(more, "other") + ".")
		}
		for _, note := range l.report.Notes {
			kit.Hint(note)
		}
	})
}

func (e *gameplay) problemRows(p problems.Problem) {
	chosen := same(p, e.problems.chosen)
	entry := kit.Entry{Text: p.Title, Selected: chosen}
	entry.Icon, entry.Ink = symbolOf(p)
	if o := e.Doc.Shown().Objects.Get(p.Object); o != nil {
		entry.Detail = o.Name
	}
	if kit.ListEntry(0, entry) {
		e.goTo(p)
	}
	if !chosen {
		kit.Tipped(p.Title, p.Text)
		return
	}
	kit.Space(2)
	kit.Wrapped(p.Text, kit.Small, kit.ColorText)
	imgui.BeginGroup()
	for i, f := range p.Fixes {
		if i > 0 && imgui.ItemRectMax().X+kit.TextWidth(f.Title)+kit.Px(40) < imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X {
			imgui.SameLine()
		}
		emphasis := map[bool]kit.Emphasis{true: kit.Primary, false: kit.Secondary}[i == 0 && f.Title != problems.Ignore]
		if kit.Button(kit.Elide(f.Title, imgui.ContentRegionAvail().X-kit.Px(24)), emphasis) {
			e.fix(p, f)
		}
	}
	imgui.EndGroup()
	if hidden := imgui.ItemRectMax().Y - imgui.WindowPos().Y - imgui.WindowHeight(); e.problems.revealing && hidden > 0 {
		imgui.SetScrollYFloat(imgui.ScrollY() + hidden)
	}
	e.problems.revealing = false
	kit.Space(2)
}

// goTo chooses a problem and its object, and looks at it.
func (e *gameplay) goTo(p problems.Problem) {
	e.problems.chosen, e.problems.revealing = p, true
	if e.Doc.Shown().Objects.Get(p.Object) != nil {
		e.objects.Choose(p.Object)
	}
	if e.Stage.Rig.Mode == viewport.Walk { // on foot the camera would drop away
		e.Stage.SetMode(viewport.Fly)
	}
	c, target := e.Stage.Rig.Camera(), stage.MiddleOf(p.At)
	if e.Stage.Rig.Parallel || e.Stage.Sight().XRay {
		c.Eye = target.Add(c.Eye).Sub(c.Target)
	} else {
		c.Eye = e.viewpoint(p)
	}
	c.Target = target
	e.Stage.Rig.Set(c)
}

// viewpoint returns air from which a problem is seen, and from the side that the camera is on if there is room there.
func (e *gameplay) viewpoint(p problems.Problem) (best mgl64.Vec3) {
	const (
		leastBack, sides = 45, 12 // voxels, and headings that are tried
		eyeLevel         = 10     // voxels
	)
	view, from, radius := e.Doc.View(), stage.MiddleOf(p.At), mgl64.Vec3(p.Bounds.Size().Point()).Len()/2
	skip := 0.0 // voxels that are the thing itself
	if p.Check == problems.Buried {
		from = stage.MiddleOf(p.Beside).Add(e.Stage.Globe().Up(p.Beside.Middle()).Mul(eyeLevel))
	} else if view.At(p.At) != world.Air {
		skip = radius + 1
	}
	_, heading := scene.Bearing(e.Stage.Lens().Forward.Mul(-1))
	if p.Check == problems.Buried && p.Beside != p.At {
		_, heading = scene.Bearing(from.Sub(stage.MiddleOf(p.At)))
	}
	wanted, most := leastBack+2*radius, math.Inf(-1)
	for _, rise := range []float64{20, 5, 50} {
		for i := range sides {
			aside := float64((i+1)/2*(i%2*2-1)) * 360 / sides
			back := scene.Pose{Turn: [3]float64{rise, 0, heading + aside}}.Direction(mgl64.Vec3{0, 1, 0})
			room := wanted
			if hit, found := view.Cast(world.NewRay(from.Add(back.Mul(skip)), back), float32(wanted)); found {
				room = float64(hit.Distance) - 3
			}
			if worth := room * (1 - math.Abs(aside)/720); worth > most {
				best, most = from.Add(back.Mul(skip+max(room, 1))), worth
			}
		}
	}
	return best
}

// drawProblems marks each in the picture while the panel shows, and outlines the chosen one.
func (e *gameplay) drawProblems() {
	if !e.problems.on || !e.Panels.InFront(problemsTitle) {
		return
	}
	var chosen world.Box
	list, end := e.Stage.Canvas()
	for _, p := range e.listed() {
		at, ahead := e.Stage.PixelOf(stage.MiddleOf(p.At))
		if p.Object != 0 { // whose own icon is there
			at = at.Add(imgui.Vec2{X: kit.Px(12), Y: -kit.Px(12)})
		} else if same(p, e.problems.chosen) {
			chosen = p.Bounds
		}
		if icon, ink := symbolOf(p); ahead {
			list.AddCircleFilled(at, kit.Px(9), kit.Pack(kit.ColorChrome))
			kit.DrawIcon(list, icon, at, 16, ink)
		}
	}
	end()
	e.Stage.DrawBox(chosen, kit.ColorDanger)
}
