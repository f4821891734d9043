package editor

import (
	_ "embed" // for the menus

	"karst/editor/internal/shell"
)

//go:embed menus.txt
var menus string

// arrangement says where a user finds the features' actions. The bars have only what a level needs again and again.
var arrangement = shell.Arrangement{
	Menus: menus,
	ToolBar: [][]shell.BarButton{
		{{ID: "edit.undo"}, {ID: "edit.redo"}},
		{{ID: "tool.move", Label: "Objects"}, {ID: "tool.select", Label: "Select"}},
		{
			{ID: "tool.tunnel", Label: "Tunnel"}, {ID: "tool.place", Label: "Prefab"}, {ID: "tool.spring", Label: "Spring"},
			{ID: "tool.light", Label: "Light"}, {ID: "tool.gameplay", Label: "Gameplay"},
		},
		{{ID: "view.xray"}, {ID: "view.cutaway"}},
	},
	Rail: [][]string{
		{"tool.add", "tool.erase", "tool.paint", "tool.replace"},
		{"tool.smooth", "tool.roughen", "tool.flatten", "tool.inflate", "tool.erode", "tool.cave"},
		{"tool.dig", "tool.extrude", "tool.flood"},
	},
	Search: "help.palette",
}
