package editor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/doctest"
)

// preferenceHelp explains each key of the preferences but the layouts. That of a table stands for all that is in it.
var preferenceHelp = [][2]string{
	{"zoom", "The size of the interface, from 0.75 to 2.5."},
	{"workspace", "The workspace that Karst starts in."},
	{"hint_seen", "The *First steps* card has been put away."},
	{"prefab_folders", "More folders to watch for [prefabs](prefabs.md#watched-folders)."},
	{"minecraft", "The game's files and resource packs that [colour schematics](minecraft.md). Each overrides those before it."},
	{"grid", "Karst starts with the grid on."},
	{"grid_metres", "The width of the grid's squares, from 0.1 to 100 metres."},
	{"voxel_edges", "Karst starts with a line round every voxel."},
	{"ground_grid", "Karst starts with squares of 10 voxels under a scene of models."},
	{"work_light", "Karst starts with the work light on."},
	{"notes", "The pins of [notes](merging.md#notes) are shown."},
	{"render_size", "The width and height of a render in pixels, which give the frame guide its shape."},
	{"frame_guide", "The workspaces that show the frame guide. At first only `rendering` does."},
	{"thirds", "The frame guide has lines at its thirds."},
	{"sound.volume", "The volume of all [sound](sound.md), from 0 to 1."},
	{"sound.mute", "Karst is silent."},
	{"sound.while_editing", "Sound also plays while you edit, and not only while you walk."},
	{"brush", "The [settings of the brushes](tools.md#what-is-remembered)."},
	{"keys", "The keys that differ from the defaults."},
	{"added_panels", "The panels that have been added to each workspace."},
}

func TestTheEditorPage(t *testing.T) {
	const page = "../docs/editor.md"
	workspaces := doctest.Head("workspace", "key", "has")
	help := slices.Clone(preferenceHelp)
	for i, w := range shell.Workspaces {
		layout := w.ID + "_layout"
		if i == 0 {
			layout = "layout"
		}
		help = append(help, [2]string{layout, "Where the panels are in the " + w.Title + " workspace."})
		workspaces += doctest.Row(w.Title, "`"+w.Key+"`", w.Help)
	}
	doctest.CheckPart(t, page, "workspaces"+fromEditor, workspaces)

	r := startWith(t, "")
	r.OpenSlab()
	panels := doctest.Head("panel", "holds")
	for _, p := range slices.SortedFunc(slices.Values(r.Panels.All()), func(a, b shell.Panel) int { return strings.Compare(a.Title, b.Title) }) {
		panels += doctest.Row(p.Title, p.Help)
	}
	doctest.CheckPart(t, page, "panels"+fromEditor, panels)

	// The defaults are what an editor writes when it has been given none.
	r.End()
	var file map[string]any
	rig.Must(0, toml.Unmarshal(rig.Must(os.ReadFile(preferencesIn(r.Dir))), &file))
	defaults := map[string]string{}
	var read func(prefix string, table map[string]any)
	read = func(prefix string, table map[string]any) {
		for key, value := range table {
			inner, isTable := value.(map[string]any)
			explained := slices.ContainsFunc(help, func(p [2]string) bool { return p[0] == prefix+key })
			switch {
			case !explained && isTable:
				read(prefix+key+".", inner)
			case !explained:
				t.Errorf("preferenceHelp lacks %s", prefix+key)
			case !isTable && !strings.HasSuffix(key, "layout"):
				line := string(rig.Must(toml.Marshal(map[string]any{"v": value})))
				defaults[prefix+key] = "`" + strings.TrimSpace(strings.TrimPrefix(line, "v =")) + "`"
			}
		}
	}
	read("", file)
	table := doctest.Head("key", "default", "meaning")
	for _, p := range help {
		table += doctest.Row("`"+p[0]+"`", defaults[p[0]], p[1])
	}
	doctest.CheckPart(t, page, "preferences"+fromEditor, table)
}
