package files

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/vox/minecraft"
)

// gameFiles are the user's own files of Minecraft, each over those before it.
type gameFiles struct {
	Given []string // for this run alone, in place of the preference
	kept  []string

	typed, fault string // of the dialog
}

func (g *gameFiles) list() *[]string {
	if len(g.Given) > 0 {
		return &g.Given
	}
	return &g.kept
}

// paths returns them in a form that another goroutine may keep.
func (g *gameFiles) paths() []string { return slices.Clone(*g.list()) }

func (e *Files) askGameFiles() {
	g := &e.Minecraft
	g.typed, g.fault = "", ""
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Minecraft's files", Width: 600, Body: e.gameFileRows, Lasting: true,
		Message: "Schematics that you open or import from now on take their colours from these, each over those below it. " +
			"Name your .minecraft folder, a client .jar, a mod or a resource pack.",
		Notice:  func() kit.Notice { return kit.Notice{Text: g.fault, Ink: kit.ColorDanger} },
		Answers: []shell.Answer{shell.Dismiss("Close", nil)},
	})
}

func (e *Files) gameFileRows() {
	g := &e.Minecraft
	list := g.list()
	if len(*list) == 0 {
		kit.Muted("There are none, so blocks have Karst's own colours.")
	}
	for i, path := range slices.Backward(g.paths()) {
		imgui.PushIDInt(int32(i))
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Forget it", Help: "The file itself stays."}) {
			*list = slices.Delete(g.paths(), i, i+1)
		}
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		kit.Text(kit.Elide(filepath.Base(path), imgui.ContentRegionAvail().X/2))
		imgui.SameLine()
		kit.Muted(kit.Elide(filepath.Dir(path), imgui.ContentRegionAvail().X))
		imgui.PopID()
	}
	kit.Space(6)
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - 3*(imgui.FrameHeight()+imgui.CurrentStyle().ItemSpacing().X))
	kit.TextField("game path", &g.typed, "A folder, a .jar or a .zip")
	entered := imgui.IsItemDeactivated() && imgui.IsKeyPressedBool(imgui.KeyEnter)
	imgui.SameLine()
	if kit.IconButtonIf(g.typed != "", icons.ContentAdd, kit.Tip{Title: "Add what is typed"}) || entered && g.typed != "" {
		e.addGameFile(g.typed)
	}
	imgui.SameLine()
	if kit.IconButton(icons.FileFolderOpen, false, kit.Tip{Title: "Add a folder", Help: "Your .minecraft folder, or a resource pack that is not zipped."}) {
		e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.ChooseFolder, Title: "Minecraft's folder, or a resource pack"}, e.addGameFile)
	}
	imgui.SameLine()
	if kit.IconButton(icons.EditorInsertDriveFile, false, kit.Tip{Title: "Add a .jar or a .zip", Help: "The game's client, a mod or a resource pack."}) {
		e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.OpenFile, Title: "Minecraft's files", Kind: "Jars and resource packs", Extensions: []string{"jar", "zip"}}, e.addGameFile)
	}
}

// addGameFile puts a path on top, once it has been found to have blocks.
func (e *Files) addGameFile(path string) {
	g := &e.Minecraft
	e.Jobs.Start("Reading "+filepath.Base(path), func(context.Context, func(float64)) func() {
		whole, err := filepath.Abs(path)
		if err == nil {
			err = minecraft.CheckAssets(whole)
		}
		return func() {
			if err != nil {
				g.fault = words.Sentence(err.Error())
				return
			}
			*g.list() = append(slices.DeleteFunc(g.paths(), func(other string) bool { return other == whole }), whole)
			g.typed, g.fault = "", ""
		}
	})
}
