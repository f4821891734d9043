package materials

import (
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/vox/palette"
)

var paletteExtensions = palette.Extensions()

func (e *materials) askPalette() {
	e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.OpenFile, Title: "Import a palette", Suggestion: filepath.Dir(e.Doc.Beside("")), Kind: "Palettes", Extensions: paletteExtensions}, e.importPalette)
}

func (e *materials) importPalette(path string) {
	p, err := palette.ReadFile(path)
	if err != nil {
		e.Dialogs.Tell(filepath.Base(path)+" is not a palette Karst can read", words.Sentence(err.Error()))
		return
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Import “" + p.Name + "”", Message: "It has " + words.Counted(len(p.Colours), "colour") + ". Add them as new materials, or give them to the materials there are, in order?",
		Answers: []shell.Answer{
			shell.Dismiss("Cancel", nil),
			shell.Plain("Recolour", func() {
				t, _ := p.Recolour(e.Doc.World().Materials)
				e.Doc.CommitWorld("Recolour from "+p.Name, e.Doc.World().WithMaterials(t))
			}),
			shell.Primary("Add", func() {
				if t, ids, err := p.AppendTo(e.Doc.World().Materials); !e.Notices.Failed(err) && len(ids) > 0 {
					e.Doc.CommitWorld("Import "+p.Name, e.Doc.World().WithMaterials(t))
					e.Selection.Material = ids[0]
				}
			}),
		},
	})
}

func (e *materials) exportPalette() {
	e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.SaveFile, Title: "Export the palette", Suggestion: e.Doc.Beside("-palette.png"), Kind: "Palettes", Extensions: paletteExtensions}, func(path string) {
		guard.Write(e.Env, path, func() {
			if !e.Notices.Failed(palette.WriteFile(path, palette.FromMaterials(e.Doc.Name(), e.Doc.World().Materials))) {
				e.Notices.Toast(kit.Success, "Exported "+filepath.Base(path)+".")
			}
		})
	})
}

func (e *materials) drop(path string) bool {
	known := slices.Contains(paletteExtensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if known {
		e.importPalette(path)
	}
	return known
}
