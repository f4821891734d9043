package sculpt

import (
	"fmt"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/tools/brush"
)

// takeBrush takes up the brush tool. A stroke keeps the settings it began with, so this never waits for one.
func (e *sculpt) takeBrush(op brush.Op, mode brushMode) {
	e.Stage.Release()
	b := &e.brush
	if mode == pickMode && b.mode != pickMode {
		b.beforePick = b.mode
	}
	if b.op, b.mode = op, mode; op.OfCave() {
		b.cave.last = op
	}
	e.Stage.AnnounceTool(e.tool, b.title())
}

// takeOp keeps the way to draw, if the operation has it.
func (e *sculpt) takeOp(op brush.Op) {
	if e.brush.mode.offers(op) {
		e.takeBrush(op, e.brush.mode)
	} else {
		e.takeBrush(op, freehandMode)
	}
}

func (e *sculpt) opAction(op brush.Op, key string, icon kit.Icon, help string) shell.Action {
	return shell.Action{
		ID: "tool." + nameOf(op), Title: op.String(), Keys: shell.Keys(key), Icon: icon, Help: help, InStroke: true,
		Checked: func() bool {
			return e.Stage.Tool() == e.tool && e.brush.mode <= voxelMode && e.brush.op == op
		},
		Run: func() { e.takeOp(op) },
	}
}

func (e *sculpt) modeAction(id string, mode brushMode, key string, icon kit.Icon, help string) shell.Action {
	return shell.Action{
		ID: id, Title: modeNames[mode], Keys: shell.Keys(key), Icon: icon, Help: help, InStroke: true,
		Checked: func() bool { return e.holds(mode) },
		Run:     func() { e.takeBrush(e.brush.op, mode) },
	}
}

// drawAction chooses how the operation is drawn.
func (e *sculpt) drawAction(id, title string, mode brushMode) shell.Action {
	return shell.Action{
		ID: id, Title: title, InStroke: true, Checked: func() bool { return e.holds(mode) },
		Enabled: func() bool { return mode.offers(e.brush.op) },
		Run:     func() { e.takeBrush(e.brush.op, mode) },
	}
}

func (e *sculpt) nextBrushMode() {
	if next := e.brush.mode + 1; next.offers(e.brush.op) {
		e.takeBrush(e.brush.op, next)
	} else {
		e.takeBrush(e.brush.op, freehandMode)
	}
}

func (e *sculpt) chooseShape(form brush.Form) {
	b, mode := &e.brush, e.brush.mode
	if mode != lineMode {
		mode = freehandMode
	}
	e.takeBrush(b.op, mode)
	b.tip(b.op).Shape = shapeOf(form)
	e.Notices.Toast(kit.Info, fmt.Sprintf("%v with a %s", b.op, shapeOf(form)))
}

func (e *sculpt) nextShape() {
	e.chooseShape((e.brush.tip(e.brush.op).Shape.form() + 1) % brush.Form(len(brush.Forms())))
}

// resize changes the size of any tool in hand by about a fifth, and by at least one.
func (e *sculpt) resize(direction int) {
	size := e.Stage.Tool().Size()
	if size.Voxels == nil {
		e.Notices.Toast(kit.Info, "This tool has no size to change.")
		return
	}
	*size.Voxels = min(max(*size.Voxels+direction*max(*size.Voxels/5, 1), size.Least), size.Most)
	e.Notices.Toast(kit.Info, size.Name+" "+e.Stage.InMetres(*size.Voxels))
}

func (e *sculpt) actions() []shell.Action {
	all := []shell.Action{
		e.opAction(brush.Add, "T", kit.IconAdd, "Build with the chosen material. Shift erases."),
		e.opAction(brush.Erase, "R", kit.IconErase, "Carve voxels away. Shift adds."),
		e.opAction(brush.Paint, "G", icons.ImageBrush, "Give the chosen material to what is there."),
		e.opAction(brush.Replace, "Shift+G", icons.ActionFindReplace, "Paint over one material only."),
		e.opAction(brush.Smooth, "4", kit.IconSmooth, "Round off bumps and fill dents. It goes on while you hold still."),
		e.opAction(brush.Roughen, "5", kit.IconRoughen, "Push the surface in and out, like raw rock."),
		e.opAction(brush.Flatten, "6", kit.IconFlatten, "Spread the plane that the stroke begins on."),
		e.opAction(brush.Inflate, "7", kit.IconInflate, "Swell the surface. Shift erodes."),
		e.opAction(brush.Erode, "8", kit.IconErode, "Wear the surface away. Shift inflates."),
	}
	shaped := func() bool { return !e.brush.op.OfCave() }
	all = append(all, e.caveActions()...)
	all = append(all, []shell.Action{
		e.modeAction("tool.dig", digMode, "Y", kit.IconDig, "Hold the button to bore ahead, with a level floor and rough walls."),
		e.modeAction("tool.extrude", extrudeMode, "9", kit.IconExtrude, "Drag a flat face out, or push it in."),
		e.modeAction("tool.flood", floodMode, "0", icons.EditorFormatColorFill, "Paint all that is joined, or fill a hollow."),
		e.modeAction("tool.eyedropper", pickMode, "I", icons.ImageColorize, "Choose a material from the world. Alt and a click does so with any tool."),
		{ID: "brush.keep-floor", Title: "Keep the floor", Keys: shell.Keys("Shift+R"), InStroke: true,
			Help:    "Erase nothing beneath the floor that leads to where the stroke begins, so that a chamber can be walked into.",
			Checked: func() bool { return e.brush.KeepFloor }, Run: func() { e.Notices.Toggle("Keep the floor", &e.brush.KeepFloor) }},
		{ID: "brush.next-mode", Title: "Next way to draw", Keys: shell.Keys("U"), InStroke: true,
			Help: "Freehand, line, box or single voxel.", Run: e.nextBrushMode},
		{ID: "brush.next-shape", Title: "Next shape", Keys: shell.Keys("Shift+U"), InStroke: true, Enabled: shaped, Run: e.nextShape},
		{ID: "tool.larger", Title: "Larger brush", Keys: shell.Keys("]"), Repeats: true, InStroke: true, Run: func() { e.resize(1) }},
		{ID: "tool.smaller", Title: "Smaller brush", Keys: shell.Keys("["), Repeats: true, InStroke: true, Run: func() { e.resize(-1) }},
		e.Stage.ToolAction(shell.Action{ID: "tool.basin", Title: "Water", Keys: shell.Keys("Shift+0"), Icon: icons.ActionOpacity,
			Help: "Fill a hollow with still water up to a level, as a pool or a lake."}, func() stage.Tool { return e.basin }),
		e.drawAction("draw.freehand", "Draw freehand", freehandMode), e.drawAction("draw.line", "Draw a line", lineMode),
		e.drawAction("draw.box", "Draw a box", boxMode), e.drawAction("draw.voxel", "Draw single voxels", voxelMode),
	}...)
	for _, form := range brush.Forms() {
		all = append(all, shell.Action{
			ID: "shape." + string(shapeOf(form)), Title: form.String() + " brush", InStroke: true, Enabled: shaped,
			Checked: func() bool { return e.brush.tip(e.brush.op).Shape.form() == form }, Run: func() { e.chooseShape(form) },
		})
	}
	for kind, id := range []string{"coat.plain", "coat.mix", "coat.gradient", "coat.slope"} {
		all = append(all, shell.Action{
			ID: id, Title: "Coat: " + strings.ToLower(coatNames[kind]), InStroke: true,
			Enabled: func() bool { return e.Stage.Tool() == e.tool && e.brush.coats() },
			Checked: func() bool { return *e.brush.coatKind() == kind }, Run: func() { e.chooseCoat(kind) },
		})
	}
	for axis, id := range mirrorIDs {
		all = append(all, shell.Action{
			ID: id, Title: "Mirror brushes on " + "XYZ"[axis:axis+1], Keys: shell.Keys("123"[axis : axis+1]), InStroke: true,
			Checked: func() bool { return e.brush.mirror.Axes[axis] }, Run: func() { e.toggleMirror(axis) },
		})
	}
	all = append(all,
		shell.Action{ID: "mirror.here", Title: "Mirror about the cursor", Keys: shell.Keys("Shift+1"), InStroke: true, Run: e.moveMirrorHere},
		shell.Action{ID: "mirror.middle", Title: "Mirror about the middle", Help: "Of the selection, or else of the model.", InStroke: true,
			Enabled: func() bool { return e.brush.mirror.names() != "" }, Run: e.centreMirror})
	for kind := range maskKinds {
		all = append(all, shell.Action{
			ID: kind.id(), Title: maskLooks[kind].name + " mask", Help: maskLooks[kind].help, InStroke: true,
			Checked: func() bool { return e.brush.masks.on[kind] }, Run: func() { e.toggleMask(kind) },
		})
	}
	return all
}
