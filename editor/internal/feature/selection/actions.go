package selection

import (
	"context"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/tools/selection"
	"karst/world"
)

func (e *selector) actions() []shell.Action {
	landed := func() bool { return !e.Selection.Voxels.Empty() && e.piece() == nil }
	thickened := func(label string, morph func(selection.Set, context.Context, int, selection.Progress) (selection.Set, error)) func() {
		return func() {
			by := e.tool.thickness
			e.reshapeSelection(label, func(ctx context.Context, _ world.View, s selection.Set, p selection.Progress) (selection.Set, error) {
				return morph(s, ctx, by, p)
			})
		}
	}
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "tool.select", Title: "Select", Keys: shell.Keys("B"), Icon: icons.ImageCropFree,
			Help: "Choose voxels by box, brush, material or what they are joined to."}, func() stage.Tool { return e.tool }),

		{ID: "select.all", Title: "Select all", Keys: shell.Keys("Ctrl+A"), Help: "All voxels, or in an endless world the home region. With the Objects tool, all objects.",
			Run: func() { e.tool.selectAll() }},
		{ID: "select.none", Title: "Deselect", Keys: shell.Keys("Ctrl+Shift+A"), Run: e.deselect,
			Enabled: func() bool { return len(e.Selection.Objects()) > 0 || !e.Selection.Voxels.Empty() && e.still() }},
		{ID: "select.again", Title: "Reselect", Keys: shell.Keys("Ctrl+Shift+D"), Help: "Bring back the selection before this one.",
			Enabled: func() bool { return !e.dropped.Empty() && e.still() }, Run: func() { e.replaceSelection(e.dropped) }},
		{ID: "select.grow", Title: "Grow selection", Icon: icons.NavigationFullscreen, Enabled: landed,
			Help: "Outwards, by the thickness in the Tool panel.", Run: thickened("Growing the selection", selection.Set.Grow)},
		{ID: "select.shrink", Title: "Shrink selection", Icon: icons.NavigationFullscreenExit, Enabled: landed,
			Help: "Inwards, by the thickness in the Tool panel.", Run: thickened("Shrinking the selection", selection.Set.Shrink)},
		{ID: "select.solid", Title: "Deselect the air", Icon: icons.ImageLandscape, Enabled: landed, Help: "Keep only the solid voxels selected.",
			Run: func() {
				e.reshapeSelection("Selecting", func(ctx context.Context, v world.View, s selection.Set, p selection.Progress) (selection.Set, error) {
					return selection.Solid(ctx, v, s, p)
				})
			}},
		{ID: "select.invert", Title: "Invert selection", Icon: icons.ActionInvertColors, Enabled: landed, Help: "Within the world, or the home region of an endless one.",
			Run: func() {
				e.reshapeSelection("Selecting", func(_ context.Context, v world.View, s selection.Set, _ selection.Progress) (selection.Set, error) {
					all, err := selection.Of(v.World.Region())
					if err != nil {
						return s, err
					}
					return all.Combine(selection.Subtract, s)
				})
			}},

		{ID: "select.move", Title: "Move, turn or scale", Keys: shell.Keys("Ctrl+T"), Icon: icons.ActionOpenWith, Enabled: landed,
			Help: "Lift the selected voxels. Enter lands them, and Esc puts them back.", Run: func() { e.lift(false, nil) }},
		{ID: "select.fill", Title: "Fill selection", Keys: shell.Keys("Ctrl+F"), Icon: icons.EditorFormatColorFill, Enabled: landed,
			Help: "Make all of it, air too, of the chosen material.", Run: e.fillSelection},
		{ID: "select.paint", Title: "Paint selection", Keys: shell.Keys("Ctrl+Shift+F"), Icon: icons.EditorFormatPaint, Enabled: landed,
			Help: "Give the chosen material to its solid voxels.", Run: e.paintSelection},
		{ID: "select.hollow", Title: "Hollow selection", Keys: shell.Keys("Ctrl+H"), Icon: icons.ToggleCheckBoxOutlineBlank, Enabled: landed,
			Help: "Empty it, but for a wall of the thickness in the Tool panel.", Run: e.hollowSelection},
	}
}
