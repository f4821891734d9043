package prefabs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/vox/prefab"
)

func (e *Prefabs) askSave() {
	folders := e.Folders()
	if len(folders) == 0 {
		e.Notices.Toast(kit.Warning, "Add a folder to the prefab library first.")
		return
	}
	name, folder, focus := "", 0, true
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Save as prefab", Width: 480, Message: "The selection, " + words.Dimensions(e.Selection.Voxels.Bounds().Size()) + ", is saved as a .vox in the library.",
		Body: func() {
			if focus {
				imgui.SetKeyboardFocusHere()
			}
			kit.TextRow("Name", &name, "Prefab")
			focus = focus && !imgui.IsItemActive()
			kit.ComboRow("Folder", &folder, folders...)
		},
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Save", func() {
			e.save(prefab.SaveOptions{Folder: folders[folder], Name: cmp.Or(strings.TrimSpace(name), "Prefab")})
		})},
	})
}

func (e *Prefabs) save(o prefab.SaveOptions) {
	view, selection := e.Doc.View(), e.Selection.Shape()
	e.Jobs.Start("Saving "+o.Name, func(ctx context.Context, _ func(float64)) func() {
		saved, err := prefab.Save(ctx, view, selection, o)
		return func() {
			switch {
			case errors.Is(err, fs.ErrExist):
				o.Overwrite = true
				e.Dialogs.Ask(&shell.Dialog{Title: "Replace “" + o.Name + "”?", Message: saved.Path + " is already there. Its placed copies will change too.",
					Answers: []shell.Answer{shell.Danger("Replace", func() { e.save(o) }), shell.Dismiss("Cancel", nil)}})
			case ctx.Err() != nil && err != nil || e.Notices.Failed(err):
			default:
				e.chosen, e.query = []string{saved.Path}, ""
				e.Panels.Reveal(shell.PrefabsPanel)
				e.Notices.Toast(kit.Success, "“"+o.Name+"” is in the library.")
				if len(saved.Losses) > 0 {
					e.Notices.Toast(kit.Warning, strings.Join(saved.Losses, " "))
				}
			}
		}
	}).Outlasts = true
}
