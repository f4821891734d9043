package editor

import (
	"fmt"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools/brush"
)

// takeBrush takes up the brush tool. A stroke keeps the settings it began with, so this never waits for one.
func (e *Editor) takeBrush(op brush.Op, mode brushMode) {
	e.release()
	b := &e.brush
	if mode == pickMode && b.mode != pickMode {
		b.beforePick = b.mode
	}
	b.op, b.mode = op, mode
	e.announceTool(e.toolbox.brush, b.title())
}

func opAction(op brush.Op, key string, icon kit.Icon, help string) action {
	a := action{
		id: "tool." + strings.ToLower(op.String()), title: op.String(), bar: "sculpt", keys: keys(key), icon: icon, help: help, menu: "Sculpt", inStroke: true,
		checked: func(e *Editor) bool {
			return e.tool == e.toolbox.brush && e.brush.mode <= voxelMode && e.brush.op == op
		},
		run: func(e *Editor) {
			if e.brush.mode.offers(op) {
				e.takeBrush(op, e.brush.mode)
			} else {
				e.takeBrush(op, freehandMode)
			}
		},
	}
	if a.group = op == brush.Smooth; op.Builds() {
		a.bar = "surface"
	}
	return a
}

func modeAction(id string, mode brushMode, key string, icon kit.Icon, help string) action {
	return action{
		id: id, title: modeNames[mode], bar: "shape", keys: keys(key), icon: icon, help: help, menu: "Sculpt", group: mode == digMode, inStroke: true,
		checked: func(e *Editor) bool { return e.holds(mode) },
		run:     func(e *Editor) { e.takeBrush(e.brush.op, mode) },
	}
}

// drawAction chooses how the operation is drawn.
func drawAction(id, title string, mode brushMode) action {
	return action{
		id: id, title: title, inStroke: true, checked: func(e *Editor) bool { return e.holds(mode) },
		enabled: func(e *Editor) bool { return mode.offers(e.brush.op) },
		run:     func(e *Editor) { e.takeBrush(e.brush.op, mode) },
	}
}

func (e *Editor) nextBrushMode() {
	if next := e.brush.mode + 1; next.offers(e.brush.op) {
		e.takeBrush(e.brush.op, next)
	} else {
		e.takeBrush(e.brush.op, freehandMode)
	}
}

func (e *Editor) chooseShape(form brush.Form) {
	b, mode := &e.brush, e.brush.mode
	if mode != lineMode {
		mode = freehandMode
	}
	e.takeBrush(b.op, mode)
	b.tip(b.op).Shape = shapeOf(form)
	e.kit.Toast(kit.Info, fmt.Sprintf("%v with a %s", b.op, shapeOf(form)))
}

func (e *Editor) nextShape() {
	e.chooseShape((e.brush.tip(e.brush.op).Shape.form() + 1) % brush.Form(len(brush.Forms())))
}

// submenuOf lists the actions whose ids begin alike.
func submenuOf(prefix string) func(*Editor) {
	return func(e *Editor) {
		for i := range e.actions.all {
			if a := &e.actions.all[i]; strings.HasPrefix(a.id, prefix) {
				e.menuItem(a)
			}
		}
	}
}

func sculptActions() []action {
	all := []action{
		opAction(brush.Add, "T", kit.IconAdd, "Build with the chosen material. Shift erases."),
		opAction(brush.Erase, "R", kit.IconErase, "Carve voxels away. Shift adds."),
		opAction(brush.Paint, "G", icons.ImageBrush, "Give the chosen material to what is there."),
		opAction(brush.Replace, "Shift+G", icons.ActionFindReplace, "Paint over one material only."),
		opAction(brush.Smooth, "4", kit.IconSmooth, "Round off bumps and fill dents. It goes on while you hold still."),
		opAction(brush.Roughen, "5", kit.IconRoughen, "Push the surface in and out, like raw rock."),
		opAction(brush.Flatten, "6", kit.IconFlatten, "Spread the plane that the stroke begins on."),
		opAction(brush.Inflate, "7", kit.IconInflate, "Swell the surface. Shift erodes."),
		opAction(brush.Erode, "8", kit.IconErode, "Wear the surface away. Shift inflates."),
		modeAction("tool.dig", digMode, "Y", kit.IconDig, "Hold the button to bore ahead, with a level floor and rough walls."),
		modeAction("tool.extrude", extrudeMode, "9", kit.IconExtrude, "Drag a flat face out, or push it in."),
		modeAction("tool.flood", floodMode, "0", icons.EditorFormatColorFill, "Paint all that is joined, or fill a hollow."),
		modeAction("tool.eyedropper", pickMode, "I", icons.ImageColorize, "Choose a material from the world. Alt and a click does so with any tool."),
		{id: "brush.modes", title: "Draw", menu: "Sculpt", group: true, submenu: submenuOf("draw.")},
		{id: "brush.shapes", title: "Shape", menu: "Sculpt", submenu: submenuOf("shape.")},
		{id: "brush.coats", title: "Coat", menu: "Sculpt", submenu: submenuOf("coat.")},
		{id: "brush.mirrors", title: "Mirror", menu: "Sculpt", submenu: submenuOf("mirror.")},
		{id: "brush.masks", title: "Masks", menu: "Sculpt", submenu: submenuOf("mask.")},
		{id: "brush.keep-floor", title: "Keep the floor", menu: "Sculpt", keys: keys("Shift+R"), inStroke: true,
			help:    "Erase nothing beneath the floor that leads to where the stroke begins, so that a chamber can be walked into.",
			checked: func(e *Editor) bool { return e.brush.KeepFloor }, run: func(e *Editor) { e.toggle("Keep the floor", &e.brush.KeepFloor) }},
		{id: "brush.next-mode", title: "Next way to draw", menu: "Sculpt", group: true, keys: keys("U"), inStroke: true,
			help: "Freehand, line, box or single voxel.", run: (*Editor).nextBrushMode},
		{id: "brush.next-shape", title: "Next shape", menu: "Sculpt", keys: keys("Shift+U"), inStroke: true, run: (*Editor).nextShape},
		{id: "tool.larger", title: "Larger brush", menu: "Sculpt", keys: keys("]"), repeats: true, inStroke: true, run: func(e *Editor) { e.resize(1) }},
		{id: "tool.smaller", title: "Smaller brush", menu: "Sculpt", keys: keys("["), repeats: true, inStroke: true, run: func(e *Editor) { e.resize(-1) }},
		drawAction("draw.freehand", "Draw freehand", freehandMode), drawAction("draw.line", "Draw a line", lineMode),
		drawAction("draw.box", "Draw a box", boxMode), drawAction("draw.voxel", "Draw single voxels", voxelMode),
	}
	for _, form := range brush.Forms() {
		all = append(all, action{
			id: "shape." + string(shapeOf(form)), title: form.String() + " brush", inStroke: true,
			checked: func(e *Editor) bool { return e.brush.tip(e.brush.op).Shape.form() == form }, run: func(e *Editor) { e.chooseShape(form) },
		})
	}
	for kind, id := range []string{"coat.plain", "coat.mix", "coat.gradient", "coat.slope"} {
		all = append(all, action{
			id: id, title: "Coat: " + strings.ToLower(coatNames[kind]), inStroke: true,
			enabled: func(e *Editor) bool { return e.tool == e.toolbox.brush && e.brush.coats() },
			checked: func(e *Editor) bool { return *e.brush.coatKind() == kind }, run: func(e *Editor) { e.chooseCoat(kind) },
		})
	}
	for axis, id := range mirrorIDs {
		all = append(all, action{
			id: id, title: "Mirror brushes on " + "XYZ"[axis:axis+1], keys: keys("123"[axis : axis+1]), inStroke: true,
			checked: func(e *Editor) bool { return e.brush.mirror.Axes[axis] }, run: func(e *Editor) { e.toggleMirror(axis) },
		})
	}
	all = append(all,
		action{id: "mirror.here", title: "Mirror about the cursor", keys: keys("Shift+1"), inStroke: true, run: (*Editor).moveMirrorHere},
		action{id: "mirror.middle", title: "Mirror about the middle", help: "Of the selection, or else of the model.", inStroke: true,
			enabled: func(e *Editor) bool { return e.brush.mirror.names() != "" }, run: (*Editor).centreMirror})
	for kind := range maskKinds {
		all = append(all, action{
			id: kind.id(), title: maskLooks[kind].name + " mask", help: maskLooks[kind].help, inStroke: true,
			checked: func(e *Editor) bool { return e.brush.masks.on[kind] }, run: func(e *Editor) { e.toggleMask(kind) },
		})
	}
	return all
}
