package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/world"
)

func lightActions() []action {
	return []action{
		toolAction("tool.light", "Light", "Shift+L", "build", func(e *Editor) tool { return e.toolbox.light }, icons.ImageWBIncandescent,
			"Place point and spot lights, and move, aim and colour them."),
		{id: "light.switch", title: "Switch the light on or off", keys: keys("Ctrl+Shift+L"), icon: icons.ActionPowerSettingsNew, enabled: (*Editor).lightChosen,
			checked: func(e *Editor) bool { return e.lightChosen() && !e.toolbox.light.lamps()[e.toolbox.light.chosen()].Off },
			run:     func(e *Editor) { e.toolbox.light.toggle() }},
	}
}

func (t *lightTool) options() {
	if i := t.chosen(); i >= 0 {
		t.chosenRows(t.lamps()[i])
	} else {
		kit.Styled("New light", kit.Medium, kit.ColorText)
		t.shineRows(&t.next)
		kit.IntSliderRow("Off the surface", &t.lift, kit.Range{Max: mostLift, Unit: "voxels"})
		tipped("Off the surface", "How far from the clicked surface a light goes. It stops halfway across a narrow place.")
	}
	if len(t.lamps()) == 0 {
		kit.Hint("Click a surface to place a light. Drag from there to aim a spot light.")
	} else if kit.Section("Lights") {
		t.listRows()
	}
}

func (t *lightTool) chosenRows(l world.Lamp) {
	imgui.PushIDInt(int32(t.chosen())) // so that a name being typed never passes to another light
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - 3*(imgui.FrameHeight()+imgui.CurrentStyle().ItemSpacing().X))
	if kit.TextField("name", &l.Name, "Unnamed light") {
		t.propose("Rename to", l)
	}
	imgui.PopID()
	imgui.SameLine()
	t.e.actionIcons(kit.IconButton, "light.switch", "edit.duplicate", "edit.delete")
	if t.chosen() < 0 {
		return
	}
	l = t.lamps()[t.chosen()]
	if verb := t.shineRows(&l); verb != "" {
		t.propose(verb, l)
		if l.Cone > 0 {
			l.Power = t.next.Power // a spot light's goes with how far it throws
		}
		t.next = l
	}
	if kit.Halves3Row("Position", &l.At, -world.Limit/2, world.Limit/2) {
		t.propose("Move", l)
	}
	tipped("Position", "In voxels.")
	if l.Cone > 0 {
		t.aimRows(l)
	}
	w := t.e.doc.world()
	if id := t.e.view().At(cellOf(l.At)); id != world.Air && w.Materials.At(id).Transparency == 0 {
		kit.Wrapped("It is inside "+materialName(w.Materials, id)+", which shuts its light in.", kit.Small, kit.ColorAccent)
	}
}

// shineRows shows how a lamp shines, and returns the verb for what has changed, if anything has.
func (t *lightTool) shineRows(l *world.Lamp) (verb string) {
	row := func(changed bool, what, title, help string) {
		if tipped(title, help); changed {
			verb = what
		}
	}
	kind := 0
	if l.Cone > 0 {
		kind, t.beam = 1, l.Cone
	}
	if kit.SegmentedRow("Kind", &kind, kit.Segment{Label: "Point", Icon: icons.ImageWBIncandescent, Tip: kit.Tip{Title: "Point light", Help: "Shines all round."}},
		kit.Segment{Label: "Spot", Icon: icons.EditorHighlight, Tip: kit.Tip{Title: "Spot light", Help: "Shines in a cone."}}) {
		if l.Cone, verb = float32(kind)*t.beam, "Kind of"; mgl64.Vec3(l.Aim).Len() < 1e-6 {
			l.Aim = [3]float64{0, 0, -1}
		}
	}
	c := lampColour(*l)
	row(kit.ColorRow("Colour", &c), "Colour of", "Colour", "In sRGB. A darker colour gives less light.")
	l.Colour = [3]uint8{c.R, c.G, c.B}
	row(kit.SliderRow("Power", &l.Power, kit.Range{Min: leastPower, Max: mostPower, Unit: "×", Decimals: 2, Log: true}), "Power of", "Power",
		"At 1, a white wall a metre away is as bright as a voxel of emission 1. Twice as far, it is a quarter as bright.")
	row(kit.SliderRow("Radius", &l.Radius, kit.Range{Max: mostLampRadius, Unit: "voxels", Decimals: 1}), "Radius of", "Radius",
		"A larger light casts softer shadows. The part of it that is inside rock is lost.")
	if l.Cone > 0 {
		row(kit.SliderRow("Beam", &l.Cone, kit.Range{Min: 1, Max: 180, Unit: "degrees"}), "Beam of", "Beam", "The full width of the cone.")
		percent := 100 * l.Blend
		changed := kit.SliderRow("Soft edge", &percent, kit.Range{Max: 100, Unit: "%"})
		if row(changed, "Edge of", "Soft edge", "The part of the beam over which it fades out."); changed {
			l.Blend = percent / 100
		}
	}
	return verb
}

func (t *lightTool) aimRows(l world.Lamp) {
	aim := mgl64.Vec3(l.Aim).Normalize()
	heading, tilt := float32(mgl64.RadToDeg(math.Atan2(aim[1], aim[0]))), float32(mgl64.RadToDeg(math.Asin(mgl64.Clamp(aim[2], -1, 1))))
	changed := kit.SliderRow("Heading", &heading, kit.Range{Min: -180, Max: 180, Unit: "degrees"})
	tipped("Heading", "0 is towards +X, and 90 towards +Y.")
	changed = kit.SliderRow("Tilt", &tilt, kit.Range{Min: -90, Max: 90, Unit: "degrees"}) || changed
	tipped("Tilt", "-90 is straight down.")
	if changed {
		// The cosine of a right angle comes out a hair above zero, which keeps the heading of a lamp that points straight down.
		l.Aim = mgl64.SphericalToCartesian(1, mgl64.Clamp(mgl64.DegToRad(90-float64(tilt)), 1e-9, math.Pi), mgl64.DegToRad(float64(heading)))
		t.propose("Aim", l)
	}
	kit.SegmentedRow("Handles", &t.gizmo.handles, kit.Segment{Label: "Move"}, kit.Segment{Label: "Aim", Tip: kit.Tip{Title: "Aim", Help: "Or Shift+click what it should point at."}})
}

func (t *lightTool) listRows() {
	lamps, chosen := t.lamps(), t.chosen()
	rows(len(lamps), func(i int) {
		l := lamps[i]
		entry := kit.Entry{Text: lampName(l), Detail: "point", Color: lampColour(l), Selected: i == chosen, Dimmed: l.Off}
		if l.Off {
			entry.Detail = "off"
		} else if l.Cone > 0 {
			entry.Detail = "spot"
		}
		if kit.ListEntry(i, entry) {
			t.e.doc.settle()
			t.choose(i)
		}
		kit.Tooltip(kit.Tip{Title: lampName(l), Help: "Choose it, and " + t.e.tip("view.frame").Shortcut + " goes there."})
	})
}
