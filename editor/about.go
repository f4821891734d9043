package editor

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/internal/version"
)

// showAbout gives what a report of a fault needs, and the folders that nothing else on screen names.
func (e *Editor) showAbout() {
	info := e.device.Info()
	facts := [][2]string{
		{"Version", version.String()}, {"GPU", info.Name}, {"Driver", info.Driver + ", Vulkan " + info.API},
		{"Manual", e.dirs.Manual}, {"Preferences", e.dirs.Config}, {"Recovery", e.dirs.State}, {"Prefabs", e.dirs.Prefabs}, {"Looks", e.dirs.Looks},
	}
	facts = slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
	e.ask(&dialog{
		title: "Karst", message: "Sculpt an endless world in its final light. Karst is free software, under the MIT licence.", width: 560,
		body: func() {
			for _, fact := range facts {
				kit.Row(fact[0])
				imgui.AlignTextToFramePadding()
				kit.Wrapped(fact[1], kit.Regular, kit.ColorText)
			}
		},
		answers: []answer{plain("Copy", func() {
			var text strings.Builder
			for _, fact := range facts {
				text.WriteString(fact[0] + ": " + fact[1] + "\n")
			}
			e.host.SetClipboard(text.String())
			e.kit.Toast(kit.Info, "Copied.")
		}), acknowledge()},
	})
}
