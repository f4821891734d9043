package editor

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/procgen/script"
	"karst/world"
)

func scriptActions() []action {
	shown := func(e *Editor) bool { l, _, _ := e.generatorLayer(); return isScript(l) && !l.Locked }
	return []action{
		{id: "script.add", title: "Add a script…", menu: "Layer", group: true, help: "A .star file becomes a layer that follows it. You can also drop the file on the window.",
			run: func(e *Editor) {
				e.askScript(OpenFile, "Add a script", "", func(path string) { e.followScript(unadded, path) })
			}},
		{id: "script.apply", title: "Apply a script once…", menu: "Layer", help: "Its queries and brushes see the world, and it leaves plain voxels.",
			run: func(e *Editor) { e.askScript(OpenFile, "Apply a script", "", e.applyScript) }},
		{id: "script.reload", title: "Reload the script", menu: "Layer", icon: icons.NavigationRefresh, help: "Saving the file does this too.", enabled: shown,
			run: func(e *Editor) {
				l, _, _ := e.generatorLayer()
				if link := e.scripts.links[l.ID]; link != nil && link.path != "" {
					e.followScript(l.ID, link.path)
				} else {
					e.chooseScript(l)
				}
			}},
		{id: "script.extract", title: "Save the script as…", menu: "Layer", help: "Write the project's copy to a file, which the layer then follows.", enabled: shown,
			run: func(e *Editor) {
				l, _, _ := e.generatorLayer()
				g, _ := scriptOf(l)
				e.askScript(SaveFile, "Save the script", scriptName(g), func(path string) {
					e.guarded(path, func() { e.extractScript(l.ID, g, path) })
				})
			}},
	}
}

func scriptName(g *script.Generator) string { return script.Place{File: g.Path()}.Short() }

func (e *Editor) askScript(purpose FilePurpose, title, name string, chosen func(path string)) {
	e.askFile(FileQuestion{purpose, title, filepath.Join(filepath.Dir(e.doc.beside("")), name), "Karst scripts", []string{script.Extension[1:]}}, chosen)
}

func (e *Editor) chooseScript(l world.Layer) {
	e.askScript(OpenFile, "Choose the layer's script", "", func(path string) { e.followScript(l.ID, path) })
}

// scriptRows shows the file of a script's layer, and what it printed.
func (f *generatorForm) scriptRows() {
	e, link := f.e, f.e.scripts.links[f.layer.ID]
	g, ok := scriptOf(f.layer)
	if !ok || link == nil {
		return
	}
	kit.Row("Script")
	if kit.ButtonWith(scriptName(g), nil, kit.Secondary, (imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2))/kit.Scale()) {
		e.chooseScript(f.layer)
	}
	kit.Tooltip(kit.Tip{Title: "Script", Help: fmt.Sprintf("%s\nThe project carries a copy of %s. Click to follow another file.", g.Path(), counted(len(g.Paths()), "file"))})
	besideControl()
	e.actionIcons(kit.IconButton, "script.reload")
	if link.path == "" {
		kit.Hint("This is the project's own copy. To edit it, choose its file or save it as one.")
		e.actionButton("script.extract", nil, kit.Secondary)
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
	return append(lines[:shown:shown], fmt.Sprintf("… and %s, which karst run prints.", counted(len(lines)-shown, "more line")))
}

// scriptFault shows the error of one script over the picture, until it is mended or put away.
func (e *Editor) scriptFault() {
	for _, id := range slices.Sorted(maps.Keys(e.scripts.links)) {
		link := e.scripts.links[id]
		if link.fault == nil {
			continue
		}
		kit.Overlay("script fault", imgui.Vec2{X: 0.5, Y: 1}, func() {
			imgui.Dummy(imgui.Vec2{X: min(kit.Px(440), float32(e.scene.area.Dx())*0.8)})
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
				if link.fault = nil; id == unadded {
					e.unlink(id)
				}
			}
		})
		return
	}
}
