package editor

import (
	"context"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools/selection"
	"karst/world"
)

func selectionActions() []action {
	// A piece that floats is landed by a command that copies it, but not while it is on its way to a pose.
	still := func(e *Editor) bool { return e.piece() == nil || e.piece().job == nil }
	selected := func(e *Editor) bool { return !e.selection.Empty() && still(e) }
	landed := func(e *Editor) bool { return !e.selection.Empty() && e.piece() == nil }
	copied := func(e *Editor) bool { return e.clipboard != nil && still(e) }
	thickened := func(label string, morph func(selection.Set, context.Context, int, selection.Progress) (selection.Set, error)) func(*Editor) {
		return func(e *Editor) {
			by := e.toolbox.selector.thickness
			e.reshapeSelection(label, func(ctx context.Context, _ world.View, s selection.Set, p selection.Progress) (selection.Set, error) {
				return morph(s, ctx, by, p)
			})
		}
	}
	return []action{
		toolAction("tool.select", "Select", "B", "select", func(e *Editor) tool { return e.toolbox.selector }, icons.ImageCropFree,
			"Choose voxels by box, brush, material or what they are joined to."),

		{id: "edit.cut", title: "Cut", menu: "Edit", group: true, keys: keys("Ctrl+X"), icon: icons.ContentContentCut, enabled: landed,
			run: func(e *Editor) { e.copySelection(e.deleteSelection) }},
		{id: "edit.copy", title: "Copy", menu: "Edit", keys: keys("Ctrl+C"), icon: icons.ContentContentCopy, enabled: selected,
			help: "It pastes into other projects too.", run: func(e *Editor) { e.copySelection(func() {}) }},
		{id: "edit.paste", title: "Paste", menu: "Edit", keys: keys("Ctrl+V"), icon: icons.ContentContentPaste, enabled: copied,
			help: "Float the copy on the surface under the cursor.", run: func(e *Editor) { e.paste(false) }},
		{id: "edit.paste-in-place", title: "Paste in place", menu: "Edit", keys: keys("Ctrl+Shift+V"), enabled: copied,
			help: "Float the copy where it came from.", run: func(e *Editor) { e.paste(true) }},
		{id: "edit.duplicate", title: "Duplicate", menu: "Edit", keys: keys("Ctrl+D"), icon: icons.ImageControlPointDuplicate, enabled: func(e *Editor) bool { return selected(e) || e.lightChosen() },
			help: "Float a copy of the selection over it, or copy the chosen light.", run: (*Editor).duplicateChosen},
		{id: "edit.delete", title: "Delete", menu: "Edit", keys: keys("Delete"), icon: icons.ActionDelete,
			help: "Erase the selection, or remove the chosen prefab, light or tunnel point.", run: (*Editor).deleteChosen},

		{id: "select.all", title: "Select all", menu: "Select", keys: keys("Ctrl+A"), help: "In an endless world, the home region.",
			run: func(e *Editor) { e.toolbox.selector.selectAll() }},
		{id: "select.none", title: "Deselect", menu: "Select", keys: keys("Ctrl+Shift+A"), enabled: selected, run: (*Editor).deselect},
		{id: "select.again", title: "Reselect", menu: "Select", keys: keys("Ctrl+Shift+D"), help: "Bring back the selection before this one.",
			enabled: func(e *Editor) bool { return !e.selecting.dropped.Empty() && still(e) }, run: func(e *Editor) { e.replaceSelection(e.selecting.dropped) }},
		{id: "select.grow", title: "Grow selection", menu: "Select", group: true, icon: icons.NavigationFullscreen, enabled: landed,
			help: "Outwards, by the thickness in the Tool panel.", run: thickened("Growing the selection", selection.Set.Grow)},
		{id: "select.shrink", title: "Shrink selection", menu: "Select", icon: icons.NavigationFullscreenExit, enabled: landed,
			help: "Inwards, by the thickness in the Tool panel.", run: thickened("Shrinking the selection", selection.Set.Shrink)},
		{id: "select.solid", title: "Deselect the air", menu: "Select", icon: icons.ImageLandscape, enabled: landed, help: "Keep only the solid voxels selected.",
			run: func(e *Editor) {
				e.reshapeSelection("Selecting", func(ctx context.Context, v world.View, s selection.Set, p selection.Progress) (selection.Set, error) {
					return selection.Solid(ctx, v, s, p)
				})
			}},
		{id: "select.invert", title: "Invert selection", menu: "Select", icon: icons.ActionInvertColors, enabled: landed, help: "Within the world, or the home region of an endless one.",
			run: func(e *Editor) {
				e.reshapeSelection("Selecting", func(_ context.Context, v world.View, s selection.Set, _ selection.Progress) (selection.Set, error) {
					all, err := selection.Of(v.World.Region())
					if err != nil {
						return s, err
					}
					return all.Combine(selection.Subtract, s)
				})
			}},

		{id: "select.move", title: "Move, turn or scale", menu: "Select", group: true, keys: keys("Ctrl+T"), icon: icons.ActionOpenWith, enabled: landed,
			help: "Lift the selected voxels. Enter lands them, and Esc puts them back.", run: func(e *Editor) { e.lift(false, nil) }},
		{id: "select.fill", title: "Fill selection", menu: "Select", keys: keys("Ctrl+F"), icon: icons.EditorFormatColorFill, enabled: landed,
			help: "Make all of it, air too, of the chosen material.", run: (*Editor).fillSelection},
		{id: "select.paint", title: "Paint selection", menu: "Select", keys: keys("Ctrl+Shift+F"), icon: icons.EditorFormatPaint, enabled: landed,
			help: "Give the chosen material to its solid voxels.", run: (*Editor).paintSelection},
		{id: "select.hollow", title: "Hollow selection", menu: "Select", keys: keys("Ctrl+H"), icon: icons.ToggleCheckBoxOutlineBlank, enabled: landed,
			help: "Empty it, but for a wall of the thickness in the Tool panel.", run: (*Editor).hollowSelection},
		{id: "prefab.save", title: "Save as prefab…", menu: "Select", group: true, icon: kit.IconCube, help: "Put the selection in the prefab library.",
			enabled: selected, run: (*Editor).askSavePrefab},
	}
}
