package generate

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/procgen/script"
	"karst/world"
)

func (e *generate) scriptActions() []shell.Action {
	shown := func() bool { l, _, _ := e.shownLayer(); return isScript(l) && !l.Locked }
	return []shell.Action{
		{ID: "script.add", Title: "Add a script…", Help: "A .star file becomes a layer that follows it. You can also drop the file on the window.",
			Run: func() {
				e.askScript(shell.OpenFile, "Add a script", "", func(path string) { e.followScript(unadded, path) })
			}},
		{ID: "script.apply", Title: "Apply a script once…", Help: "Its queries and brushes see the world, and it leaves plain voxels.",
			Run: func() { e.askScript(shell.OpenFile, "Apply a script", "", e.applyScript) }},
		{ID: "script.reload", Title: "Reload the script", Icon: icons.NavigationRefresh, Help: "Saving the file does this too.", Enabled: shown,
			Run: func() {
				l, _, _ := e.shownLayer()
				if link := e.scripts.links[l.ID]; link != nil && link.path != "" {
					e.followScript(l.ID, link.path)
				} else {
					e.chooseScript(l)
				}
			}},
		{ID: "script.extract", Title: "Save the script as…", Help: "Write the project's copy to a file, which the layer then follows.", Enabled: shown,
			Run: func() {
				l, _, _ := e.shownLayer()
				g, _ := scriptOf(l)
				e.askScript(shell.SaveFile, "Save the script", scriptName(g), func(path string) {
					guard.Write(e.Env, path, func() { e.extractScript(l.ID, g, path) })
				})
			}},
	}
}

func scriptName(g *script.Generator) string { return script.Place{File: g.Path()}.Short() }

func (e *generate) askScript(purpose shell.FilePurpose, title, name string, chosen func(path string)) {
	e.Dialogs.AskFile(shell.FileQuestion{
		Purpose: purpose, Title: title, Suggestion: filepath.Join(filepath.Dir(e.Doc.Beside("")), name), Kind: "Karst scripts", Extensions: []string{script.Extension[1:]},
	}, chosen)
}

func (e *generate) chooseScript(l world.Layer) {
	e.askScript(shell.OpenFile, "Choose the layer's script", "", func(path string) { e.followScript(l.ID, path) })
}

// scriptRows shows the file of a script's layer, and what it printed.
func (f *form) scriptRows() {
	e, link := f.e, f.e.scripts.links[f.layer.ID]
	g, ok := scriptOf(f.layer)
	if !ok || link == nil {
		return
	}
	kit.Row("Script")
	if kit.ButtonWith(scriptName(g), nil, kit.Secondary, (imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2))/kit.Scale()) {
		e.chooseScript(f.layer)
	}
	kit.Tooltip(kit.Tip{Title: "Script", Help: fmt.Sprintf("%s\nThe project carries a copy of %s. Click to follow another file.", g.Path(), words.Counted(len(g.Paths()), "file"))})
	kit.BesideControl()
	e.Actions.Icons(kit.IconButton, "script.reload")
	if link.path == "" {
		kit.Hint("This is the project's own copy. To edit it, choose its file or save it as one.")
		e.Actions.Button("script.extract", nil, kit.Secondary)
	}
	if err := g.Err(); err != nil {
		kit.Wrapped(err.Error(), kit.Small, kit.ColorDanger)
	}
	if f.info.Help != "" {
		kit.Hint(f.info.Help)
	}
	output := g.Output()
	if link.fault != nil {
		output = link.fault.Output
	}
	if len(output) > 0 && kit.Section("Output") {
		for _, line := range firstLines(output) {
			kit.Wrapped(line, kit.Small, kit.ColorMuted)
		}
	}
}

func firstLines(lines []string) []string {
	const shown = 20
	if len(lines) <= shown {
		return lines
	}
	return append(lines[:shown:shown], fmt.Sprintf("… and %s, which karst run prints.", words.Counted(len(lines)-shown, "more line")))
}

// scriptFault shows the error of one script over the picture, until it is mended or put away.
func (e *generate) scriptFault() {
	for _, id := range slices.Sorted(maps.Keys(e.scripts.links)) {
		link := e.scripts.links[id]
		if link.fault == nil {
			continue
		}
		kit.Overlay("script fault", imgui.Vec2{X: 0.5, Y: 1}, func() {
			imgui.Dummy(imgui.Vec2{X: min(kit.Px(440), float32(e.Stage.Area.Dx())*0.8)})
			kit.Wrapped(link.fault.Short(), kit.Medium, kit.ColorDanger)
			kit.Tooltip(kit.Tip{Title: link.fault.String()})
			kit.Wrapped(link.fault.Message, kit.Regular, kit.ColorText)
			for _, caller := range link.fault.Callers {
				kit.Wrapped("from "+caller.Short(), kit.Small, kit.ColorMuted)
			}
			if id == unadded {
				kit.Hint("The layer is added once the file is saved and runs.")
			} else {
				kit.Hint("The layer keeps its last good result.")
			}
			if kit.Button("Dismiss", kit.Secondary) {
				link.fault = nil
				if id == unadded {
					e.unlink(id)
				}
			}
		})
		return
	}
}
