package prefabs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/vox/prefab"
)

func (e *Prefabs) setFolders(folders []string) {
	e.added = folders
	e.library.SetFolders(e.Folders())
	e.Notices.Failed(e.Prefs.Save())
}

func (e *Prefabs) addFolder(path string) {
	if path, _ = filepath.Abs(path); !slices.Contains(e.Folders(), path) {
		e.setFolders(append(slices.Clip(e.added), path))
	}
	e.Panels.Reveal(shell.PrefabsPanel)
	e.Notices.Toast(kit.Success, "The prefab library watches "+path+".")
}

// models returns the chosen prefabs that have loaded, or else the first there is.
func (e *Prefabs) models() (models []*prefab.Model) {
	if len(e.chosen) == 0 && len(e.snapshot.Entries) > 0 {
		e.chosen = []string{e.snapshot.Entries[0].Source}
	}
	for _, source := range e.chosen {
		if entry, ok := e.snapshot.Find(source); ok && entry.Model != nil {
			models = append(models, entry.Model)
		} else if e.imported != nil && e.imported.Source == source {
			models = append(models, e.imported)
		}
	}
	return models
}

func (e *Prefabs) panel() {
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.Px(64))
	kit.TextField("search", &e.query, "Search")
	imgui.SameLine()
	e.Actions.Icons(kit.IconButton, "prefab.new")
	imgui.SameLine()
	if kit.IconButton(icons.FileFolder, false, kit.Tip{Title: "Folders", Help: "The folders whose .vox files are in the library."}) {
		e.showFolders()
	}
	entries := e.snapshot.Search(e.query)
	if len(entries) == 0 && !e.snapshot.Loading {
		kit.Hint("No prefab has that in its name.")
	}
	if imgui.BeginChildStr("prefabs") {
		const gap, least = 6, 68 // units
		room := imgui.ContentRegionAvail().X / kit.Scale()
		columns := max(int((room+gap)/(least+gap)), 1)
		width := float32(int((room+gap)/float32(columns))) - gap - 1
		top := imgui.CursorPosY()
		columns = kit.Grid(len(entries), width, gap, func(i int) { e.entryTile(entries[i], width) })
		if i := slices.IndexFunc(entries, func(entry prefab.Entry) bool { return entry.Source == e.sought }); i >= 0 {
			rowHeight := (imgui.CursorPosY() - top) / float32((len(entries)+columns-1)/columns)
			imgui.SetScrollYFloat(float32(i/columns) * rowHeight)
			e.sought = ""
		}
	}
	imgui.EndChild()
}

// showTile chooses a prefab that has just been given its file, and brings its tile into view.
func (e *Prefabs) showTile(source string) {
	e.chosen, e.query, e.sought = []string{source}, "", source
	e.Panels.Reveal(shell.PrefabsPanel)
}

func (e *Prefabs) entryTile(entry prefab.Entry, width float32) {
	inUse := e.Stage.Tool() == e.place || e.Stage.Tool() == e.scatter || e.Stage.Tool() == e.array
	desc := kit.TileDesc{Label: entry.Name, Icon: kit.IconCube, Width: width, Aspect: 1, Selected: inUse && slices.Contains(e.chosen, entry.Source)}
	help := []string{entry.Group}
	if m := entry.Model; m != nil {
		desc.Picture = e.thumbnails.of(m)
		help = append(help, words.Dimensions(m.Bounds.Size())+", "+words.Counted(m.Count, "voxel"))
		if parts := len(m.Parts) + len(m.Nested); parts > 0 {
			help = append(help, "With "+words.Counted(parts, "object"))
		}
	}
	if entry.Err != nil {
		desc.Badge, help = icons.AlertWarning, append(help, words.Sentence(entry.Err.Error()))
	}
	clicked := kit.Tile(entry.Source, desc)
	asked := imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight)
	kit.Tooltip(kit.Tip{Title: entry.Name, Help: strings.Join(help, "\n")})
	if asked {
		e.chosen = []string{entry.Source}
	}
	kit.ContextMenu("prefab "+entry.Source, asked, e.tileMenu)
	switch {
	case !clicked || entry.Model == nil:
	case e.Stage.Tool() == e.array:
		e.chosen = []string{entry.Source}
		e.array.Cancel()
		e.objects.Choose()
		e.Panels.Raise(shell.ToolPanel)
	case e.Stage.Tool() != e.scatter:
		e.chosen = []string{entry.Source}
		e.Stage.UseTool(e.place)
	case e.Stage.Pointer.Mods&(input.Ctrl|input.Shift) == 0:
		e.chosen = []string{entry.Source}
	case desc.Selected:
		e.chosen = slices.DeleteFunc(e.chosen, func(source string) bool { return source == entry.Source })
	default:
		e.chosen = append(e.chosen, entry.Source)
	}
}

func (e *Prefabs) tileMenu() {
	for i, group := range [][]string{{"tool.place", "tool.scatter", "tool.array", "prefab.give"}, {"prefab.edit", "prefab.edit-copy", "prefab.rename", "prefab.delete"}, {"prefab.new"}} {
		if i > 0 {
			imgui.Separator()
		}
		for _, id := range group {
			if a := e.Actions.Get(id); a.Can() {
				e.Actions.MenuItem(a)
			}
		}
	}
}

func (e *Prefabs) showFolders() {
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Prefab folders", Width: 560, Message: "Every .vox in these folders and their subfolders is a prefab. Save one from another program, and it updates here.",
		Answers: []shell.Answer{shell.Dismiss("Close", nil)},
		Body: func() {
			for i, folder := range e.snapshot.Folders {
				imgui.PushIDInt(int32(i))
				imgui.BeginDisabledV(!slices.Contains(e.added, folder.Path))
				if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Stop watching it", Help: "Its files stay."}) {
					e.setFolders(slices.DeleteFunc(slices.Clone(e.added), func(path string) bool { return path == folder.Path }))
				}
				imgui.EndDisabled()
				imgui.SameLine()
				imgui.AlignTextToFramePadding()
				kit.Wrapped(folder.Path, kit.Regular, kit.ColorText)
				if folder.Err != nil && (folder.Path != e.Dirs.Prefabs || !errors.Is(folder.Err, fs.ErrNotExist)) {
					kit.Wrapped(words.Sentence(folder.Err.Error()), kit.Small, kit.ColorDanger)
				}
				imgui.PopID()
			}
			if kit.ButtonWith("Add a folder…", icons.FileCreateNewFolder, kit.Secondary, 0) {
				e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.ChooseFolder, Title: "Add a prefab folder"}, e.addFolder)
			}
		},
	})
}

func (e *Prefabs) dropFolder(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return false
	}
	e.addFolder(path)
	return true
}
