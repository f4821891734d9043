package editor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/vox/prefab"
)

func (e *Editor) askSavePrefab() {
	folders := e.shelf.folders()
	if len(folders) == 0 {
		e.kit.Toast(kit.Warning, "Add a folder to the prefab library first.")
		return
	}
	name, folder, focus := "", 0, true
	e.ask(&dialog{
		title: "Save as prefab", width: 480, message: "The selection, " + dimensions(e.selection.Bounds().Size()) + ", is saved as a .vox in the library.",
		body: func() {
			if focus {
				imgui.SetKeyboardFocusHere()
			}
			kit.TextRow("Name", &name, "Prefab")
			focus = focus && !imgui.IsItemActive()
			kit.ComboRow("Folder", &folder, folders...)
		},
		answers: []answer{dismiss("Cancel", nil), primary("Save", func() {
			e.savePrefab(prefab.SaveOptions{Folder: folders[folder], Name: cmp.Or(strings.TrimSpace(name), "Prefab")})
		})},
	})
}

func (e *Editor) savePrefab(o prefab.SaveOptions) {
	view, selection := e.view(), e.selectedShape()
	e.startJob("Saving "+o.Name, func(ctx context.Context, _ func(float64)) func() {
		saved, err := prefab.Save(ctx, view, selection, o)
		return func() {
			switch {
			case errors.Is(err, fs.ErrExist):
				o.Overwrite = true
				e.ask(&dialog{title: "Replace “" + o.Name + "”?", message: saved.Path + " is already there. Its placed copies will change too.",
					answers: []answer{danger("Replace", func() { e.savePrefab(o) }), dismiss("Cancel", nil)}})
			case ctx.Err() != nil && err != nil || e.failed(err):
			default:
				e.shelf.chosen, e.shelf.query, e.panels.reveal = []string{saved.Path}, "", prefabsPanel
				e.kit.Toast(kit.Success, "“"+o.Name+"” is in the library.")
				if len(saved.Losses) > 0 {
					e.kit.Toast(kit.Warning, strings.Join(saved.Losses, " "))
				}
			}
		}
	}).outlasts = true
}
