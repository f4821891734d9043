package generate

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/procgen"
	"karst/render"
	"karst/world"
)

var pinLooks = [...]struct {
	icon   kit.Icon
	colour color.NRGBA
	help   string
}{
	world.PinEntrance: {icons.FileFileDownload, color.NRGBA{120, 214, 130, 255}, "A way into the caves, where you click next."},
	world.PinChamber:  {icons.ImageLens, color.NRGBA{250, 200, 96, 255}, "A hall that the caves lead through, where you click next. On the land it goes 15 m down."},
	world.PinExit:     {icons.FileFileUpload, color.NRGBA{120, 190, 250, 255}, "A way out of the caves, where you click next."},
}

// chamberDepth is how far under the land a chamber goes that is put on it, in voxels.
const chamberDepth = 150

func pinActionID(kind world.PinKind) string { return "generator.pin." + kind.String() }

func (e *generate) pinActions() (list []shell.Action) {
	for i, look := range pinLooks {
		kind := world.PinKind(i)
		list = append(list, shell.Action{
			ID: pinActionID(kind), Title: "Pin " + [...]string{"an", "a", "an"}[i] + " " + kind.String(), Icon: look.icon, Help: look.help,
			Enabled: func() bool {
				l, g, ok := e.shownLayer()
				return ok && !l.Locked && g.Info().TakesPins && len(e.requestedSpec(l).Pins) < procgen.MaxPins
			},
			Checked: func() bool { t, pinning := e.Stage.Tool().(*pinTool); return pinning && t.kind == kind },
			Run: func() {
				before := e.Stage.Tool()
				if t, pinning := before.(*pinTool); pinning {
					before = t.before
				}
				before.Finish()
				e.Stage.PassTo(&pinTool{e: e, kind: kind, before: before})
				e.Panels.Reveal(panelTitle)
			},
		})
	}
	return list
}

// A pinTool puts one pin where the user clicks, and hands back to the tool before it.
type pinTool struct {
	stage.IdleTool
	e      *generate
	kind   world.PinKind
	before stage.Tool
	put    bool
}

func (t *pinTool) Press(at imgui.Vec2) {
	l, _, ok := t.e.shownLayer()
	if t.put = ok; !ok {
		return
	}
	place := t.placeAt(at)
	t.e.changeGenerator(l.ID, l.Name+": pin "+t.kind.String(), func(spec *world.GeneratorSpec) {
		spec.Pins = append(spec.Pins, world.GeneratorPin{Kind: t.kind, At: spec.Pose.BackVoxel(place)})
	})
}

// placeAt returns where a click means. Through the rock, that is the land for a way in or out, and for a chamber the cave or the level that is looked at.
func (t *pinTool) placeAt(at imgui.Vec2) world.Pos {
	s, view := t.e.Stage, t.e.Doc.View()
	sight, outdoors := s.Sightline(at), view.World.Outdoors()
	pick, ok := s.Pick(view, at)
	place := pick.Cell.Add(pick.Normal)
	if s.View == render.XRay {
		place = pick.Cell
		if land, met := view.Cast(world.NewRay(sight.From, sight.Along), world.MaxWalk); outdoors && met && (!ok || t.kind != world.PinChamber) {
			place, ok = land.Cell.Add(land.Normal), true
		}
	}
	if !ok {
		point, level := s.DragPlane(at, s.Rig.Camera().Target)
		if !level {
			point = s.PointUnderCursor()
		}
		place = world.PosAt(point)
	}
	if outdoors && t.kind == world.PinChamber && !view.UnderRock(place) {
		place[2] -= chamberDepth
	}
	return place
}

func (t *pinTool) Finish() {
	if t.put {
		t.e.Stage.PassTo(t.before)
	}
}

func (t *pinTool) Cancel() bool {
	t.e.Stage.PassTo(t.before)
	return true
}

func (t *pinTool) Options() {
	kit.ToolTitle("Pin")
	kit.Hint(pinLooks[t.kind].help)
}

func (t *pinTool) Hints() [][2]string {
	return [][2]string{{"Click", "Pin the " + t.kind.String()}, {"Esc", "Cancel"}}
}

func pinTitle(pins []world.GeneratorPin, i int) string {
	return fmt.Sprint(words.Capitalised(pins[i].Kind.String()), " ", i+1)
}

func (f *form) movePin(i int, to world.Pos) {
	f.change("move a pin", func(spec *world.GeneratorSpec) { spec.Pins[i].At = spec.Pose.BackVoxel(to) })
}

func (f *form) removePin(i int) {
	f.change("remove a pin", func(spec *world.GeneratorSpec) { spec.Pins = slices.Delete(spec.Pins, i, i+1) })
}

func (f *form) pinRows() {
	kit.Row("Add")
	f.e.Actions.Icons(kit.IconButton, pinActionID(world.PinEntrance), pinActionID(world.PinChamber), pinActionID(world.PinExit))
	if len(f.spec.Pins) == 0 {
		kit.Hint("The caves pass through every pin.")
	}
	for i, pin := range f.spec.Pins {
		imgui.PushIDInt(int32(i))
		title, at := pinTitle(f.spec.Pins, i), f.spec.Pose.ForthVoxel(pin.At)
		kit.RowWithButton(title)
		if kind := int(pin.Kind); kit.Combo("kind", &kind, "Entrance", "Chamber", "Exit") {
			f.change("kind of pin", func(spec *world.GeneratorSpec) { spec.Pins[i].Kind = world.PinKind(kind) })
		}
		removed := kit.ButtonBeside(icons.NavigationClose, true, kit.Tip{Title: "Remove the pin"})
		if kit.Int3Row("At", (*[3]int32)(&at), -world.Limit, world.Limit-1) {
			f.movePin(i, at)
		}
		kit.Tipped("At", "In the world, in voxels.")
		imgui.PopID()
		if removed {
			f.removePin(i)
			return
		}
	}
}

// A pinDrag is the drag of a pin, as it began.
type pinDrag struct {
	from, grabbed mgl64.Vec3 // the pin, and the point under the pointer
	upright       bool
}

// pinHandles shows the pins of the generator in the panel, through the rock, to be dragged.
func (e *generate) pinHandles() {
	l, g, ok := e.shownLayer()
	if !ok || !e.Panels.InFront(panelTitle) || e.Dialogs.Blocked() {
		return
	}
	const radius = 12 // units
	f := form{e, l, g.Info(), e.requestedSpec(l)}
	for i, pin := range f.spec.Pins {
		place := f.spec.Pose.ForthVoxel(pin.At)
		at, ahead := e.Stage.PixelOf(place.Middle())
		if !ahead || !image.Pt(int(at.X), int(at.Y)).In(e.Stage.Area.Inset(int(kit.Px(radius)))) {
			continue
		}
		removed := false
		kit.Handle(fmt.Sprint("pin ", i), at, radius, func() {
			look, list := pinLooks[pin.Kind], imgui.WindowDrawList()
			list.AddCircleFilled(at, kit.Px(radius-0.5), kit.Pack(kit.ColorChrome))
			list.AddCircleFilled(at, kit.Px(radius-2), kit.Pack(look.colour))
			kit.DrawIcon(list, look.icon, at, 13, kit.ColorChrome)
			kit.Tooltip(kit.Tip{Title: pinTitle(f.spec.Pins, i), Help: "Drag it, with Shift only up and down. A right click removes it."})
			if l.Locked {
				return
			}
			removed = imgui.IsItemClickedV(imgui.MouseButtonRight)
			if to, dragged := e.draggedPin(place); dragged && f.spec.Pose.BackVoxel(to) != pin.At {
				f.movePin(i, to)
			}
		})
		if removed {
			f.removePin(i)
			return
		}
	}
}

// draggedPin returns where the last item has been dragged to, if it is held.
func (e *generate) draggedPin(place world.Pos) (world.Pos, bool) {
	d, s := &e.pinDrag, e.Stage
	if imgui.IsItemActivated() {
		*d = pinDrag{from: place.Middle(), upright: s.Pointer.Shifted()}
		d.grabbed, _ = s.DragPoint(imgui.MousePos(), d.from, d.upright)
	}
	if !imgui.IsItemActive() {
		return place, false
	}
	to, ok := s.DragPoint(imgui.MousePos(), d.from, d.upright)
	return world.PosAt(d.from.Add(to.Sub(d.grabbed))), ok && to != d.grabbed
}

func (*pinTool) WorksInPlan() {}
