package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

// showAids adds the aids to the picture.
func (e *view) showAids(s *render.Scene) {
	s.Overlay.WorkLight, s.Overlay.Edges = e.prefs.WorkLight, e.prefs.Edges
	if e.prefs.Ground {
		s.Overlay.Ground = e.ground()
	}
	if e.prefs.Grid {
		s.Overlay.Grid = max(int(math.Round(e.prefs.GridMetres/s.World.VoxelMetres)), 1)
	}
}

// ground returns the grid under the object that is being edited, or under a scene of models. Its lines stay put as they grow.
func (e *view) ground() world.Box {
	d := e.Doc.Current()
	var box world.Box
	if p, editing := d.Objects.Lookup(e.Selection.Editing); editing {
		box = workpiece.Bounds(p)
	} else if workpiece.Rockless(d) {
		box = d.World.Region()
		box.Min[2] = min(box.Min[2], 0)
	}
	if box.Empty() {
		return world.Box{}
	}
	size := box.Size()
	margin := float64(max(size[0], size[1], 3*render.GroundSquare)) / 2
	for axis := range 2 {
		box.Min[axis] = render.GroundSquare * int32(math.Floor((float64(box.Min[axis])-margin)/render.GroundSquare))
		box.Max[axis] = render.GroundSquare * int32(math.Ceil((float64(box.Max[axis])+margin)/render.GroundSquare))
	}
	return box
}

func (e *view) toggleXRay() {
	if e.Stage.View == render.XRay {
		e.Stage.SetXRay(false)
		e.Notices.Toast(kit.Info, "X-ray off")
		return
	}
	e.Stage.SetXRay(true)
	// The cave that the eye is in cannot be seen from outside, so the eye backs out of it.
	lens := e.Stage.Lens()
	if wall, enclosed := e.Doc.View().Cast(world.NewRay(lens.Eye, lens.Gaze.Mul(-1)), 400); enclosed && e.Doc.View().At(world.PosAt(lens.Eye)) == world.Air {
		const clearance = 220 // voxels: enough to take in a hall
		c := e.Stage.Rig.Camera()
		c.Eye = lens.Eye.Sub(lens.Gaze.Mul(float64(wall.Distance) + clearance))
		e.Stage.Rig.Mode = viewport.Orbit
		e.Stage.Rig.Set(c)
	}
	e.Notices.Toast(kit.Info, "X-ray: rock is clear, and the air in it is solid.")
}

func (e *view) toggleDraft() {
	if e.Stage.View == render.Lit {
		e.Stage.View = render.Draft
		e.Notices.Toast(kit.Info, "Draft view")
	} else {
		e.Stage.View = render.Lit
		e.Notices.Toast(kit.Info, "Lit view")
	}
}

// overlays draws what is over the picture whatever the tool.
func (e *view) overlays() {
	if w := e.Doc.ShownWorld(); !slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.Generator != nil || !l.Sculpt.Empty() }) {
		e.Stage.DrawGround(world.Pos{}, 12)
	}
	if e.person {
		e.drawPerson()
	}
	e.ruler.draw()
	e.axisGizmo()
	if word := e.Stage.Picture.Awaited(); word != "" && !e.Stage.Area.Empty() {
		// No notice covers it here, nor the start screen in a narrow view.
		at := e.Stage.PixelAt(0.5, 0).Add(imgui.Vec2{Y: kit.Px(60)})
		at.X = max(at.X, min(float32(e.Stage.Area.Min.X)+kit.Px(380), float32(e.Stage.Area.Max.X)-kit.Px(180)))
		e.Stage.DrawPill(at, word, kit.ColorText)
	}
	if e.Stage.EyeInRock() && e.Stage.Picture.Err == nil && !e.Stage.Area.Empty() {
		says := "Inside rock, seeing through it. Move out, or press " + e.Actions.Key("view.frame") + "."
		at := e.Stage.PixelAt(0.5, 1).Sub(imgui.Vec2{Y: kit.Px(84)}) // below the first steps, and above a notice
		e.Stage.DrawPill(at, kit.Elide(says, float32(e.Stage.Area.Dx())-kit.Px(24)), kit.ColorAccent)
	}
	if err := e.Stage.Picture.Err; err != nil && e.Stage.Picture.GPU().Err() == nil {
		kit.Overlay("no picture", imgui.Vec2{X: 0.5, Y: 0.5}, func() {
			imgui.Dummy(imgui.Vec2{X: kit.Px(380)})
			kit.Wrapped("The viewport cannot be drawn. "+words.Sentence(err.Error())+" Your work is safe, and can be saved.", kit.Regular, kit.ColorText)
		})
	}
}

// axisGizmo shows which way X, Y and Z point or, on a globe, east, north and up. A click on an end looks from that side.
func (e *view) axisGizmo() {
	lens, radius := e.Stage.Lens(), kit.Px(40)
	corner := imgui.Vec2{X: float32(e.Stage.Room.Max.X) - 2*radius - kit.Px(8), Y: float32(e.Stage.Room.Min.Y) + kit.Px(8)}
	imgui.SetNextWindowPos(corner)
	imgui.SetNextWindowSize(imgui.Vec2{X: 2 * radius, Y: 2 * radius})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.BeginV("##axes", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBackground|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoDocking)
	imgui.PopStyleVar()
	defer imgui.End()
	list, centre := imgui.WindowDrawList(), corner.Add(imgui.Vec2{X: radius, Y: radius})
	list.AddCircleFilled(centre, radius-1, kit.Pack(kit.Faded(kit.ColorChrome, 0.4)))

	names, titles := "XYZ", [...]string{"From +X", "From +Y", "From +Z", "From -X", "From -Y", "From -Z"}
	if g := e.Stage.Globe(); g.Round() {
		names, titles = "ENU", [...]string{"From the east", "From the north", "From above", "From the west", "From the south", "From below"}
		local := g.Compass(e.Stage.Rig.Camera().Target).Transpose()
		lens.Right, lens.Up, lens.Forward = local.Mul3x1(lens.Right), local.Mul3x1(lens.Up), local.Mul3x1(lens.Forward)
	}
	ends := []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}
	slices.SortStableFunc(ends, func(a, b mgl64.Vec3) int { return cmp.Compare(b.Dot(lens.Forward), a.Dot(lens.Forward)) })
	for _, end := range ends {
		axis, knob := stage.LongestAxis(end), kit.Px(8)
		name, colour := names[axis:axis+1], kit.AxisColours[axis]
		tip := centre.Add(imgui.Vec2{X: float32(end.Dot(lens.Right)), Y: -float32(end.Dot(lens.Up))}.Mul(radius - kit.Px(12)))
		title := titles[axis]
		if end[axis] > 0 {
			list.AddLineV(centre, tip, kit.Pack(colour), kit.Px(2))
			list.AddCircleFilled(tip, knob, kit.Pack(colour))
			kit.PushFont(kit.Small)
			list.AddTextVec2(tip.Sub(imgui.CalcTextSize(name).Mul(0.5)), kit.Pack(kit.ColorChrome), name)
			imgui.PopFont()
		} else {
			title = titles[3+axis]
			list.AddCircleFilled(tip, knob*0.7, kit.Pack(kit.Faded(colour, 0.5)))
		}
		imgui.SetCursorScreenPos(tip.Sub(imgui.Vec2{X: knob, Y: knob}))
		imgui.SetNextItemAllowOverlap()
		if imgui.InvisibleButton(title, imgui.Vec2{X: 2 * knob, Y: 2 * knob}) {
			e.Stage.LookAlong(title, end.Mul(-1))
		}
		kit.Tooltip(kit.Tip{Title: title})
	}
}
