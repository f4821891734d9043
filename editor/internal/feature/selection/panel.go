package selection

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene/property"
	"karst/tools/brush"
	"karst/tools/selection"
)

// settings are the Select tool's. Lengths are in voxels.
type settings struct {
	way       int
	mode      selection.Mode // with no modifier held
	through   int
	radius    int
	reach     int // of a search, where the world sets no bound
	thickness int
	behindCut bool
}

var defaults = settings{radius: 6, reach: 192, thickness: 2}

var wayHelp = []string{
	byBox:        "Drag from one corner to the opposite one, then pull the dots on its faces. It takes air as well as rock.",
	byBrush:      "Drag over a surface. It takes air as well as rock.",
	byMaterial:   "Click a voxel to take all of its material.",
	byConnection: "Click a voxel to take all that is connected to it, or the air of its room.",
}

var schema = property.NewSchema(defaults,
	property.Bind(func(s *settings) *int { return &s.way }, property.Property{
		Key: "way", Title: "Way", Choices: []string{"box", "brush", "material", "joined"}, ChoiceHelp: wayHelp}),
	property.Bind(func(s *settings) *selection.Mode { return &s.mode }, property.Property{
		Key: "mode", Title: "Mode", Choices: []string{"new", "add", "subtract", "overlap"}, ChoiceHelp: []string{
			"Replace the selection.", "Add to the selection, as holding Shift does.",
			"Take out of the selection, as holding Ctrl does.", "Keep only what is in both, as holding Ctrl and Shift does."}}),
	property.Bind(func(s *settings) *int { return &s.radius }, property.Property{
		Key: "radius", Title: "Radius", Unit: "voxels", Min: brush.MinRadius, Max: brush.MaxRadius, Needs: []string{"way=brush"}, Help: "1 is a single voxel. The keys of a brush's size change it."}),
	property.Bind(func(s *settings) *int { return &s.through }, property.Property{
		Key: "through", Title: "Takes", Choices: []string{"all that is solid", "one material", "the room's air"}, Needs: []string{"way=joined"},
		Help: "What the selection spreads through, from face to face."}),
	property.Bind(func(s *settings) *int { return &s.reach }, property.Property{
		Key: "reach", Title: "Reach", Unit: "voxels", Min: 8, Max: 1024, Needs: []string{"!way=box", "!way=brush"}, Help: "How far from the click it looks, along each axis."}),
	property.Bind(func(s *settings) *bool { return &s.behindCut }, property.Property{Key: "behind_cutaway", Title: "Behind cutaway", Help: "Also select what the cutaway hides."}),
	property.Bind(func(s *settings) *int { return &s.thickness }, property.Property{
		Key: "thickness", Title: "Thickness", Unit: "voxels", Min: 1, Max: selection.MaxSteps, Help: "The wall that Hollow leaves, and how far Grow and Shrink go."}),
)

func (t *selectTool) rows(keys ...string) { inspect.Fields(schema, &t.settings, keys...) }

func (t *selectTool) Options() {
	e := t.e
	kit.ToolTitle("Select")
	t.rows("way")
	if held := (settings{mode: t.heldMode()}); inspect.Fields(schema, &held, "mode") {
		t.mode = held.mode
	}
	if box := t.box; t.boxStands() && inspect.BoxRows(&box) {
		t.setBox(box)
	}
	t.rows("radius", "through")
	if t.bounded() {
		t.rows("reach")
	}
	if e.Stage.Hidden() != nil {
		t.rows("behind_cutaway")
	}
	if e.Selection.Voxels.Empty() {
		kit.Hint(wayHelp[t.way])
		e.Actions.Button("select.all", nil, kit.Secondary)
		if e.Selection.Clip != nil {
			e.Actions.Button("edit.paste", nil, kit.Secondary)
		}
		return
	}
	size, metres := e.Selection.Voxels.Bounds().Size(), e.Doc.World().VoxelMetres
	kit.Hint(fmt.Sprintf("%s in %.4g × %.4g × %.4g m", words.Counted(e.Selection.Voxels.Count(), "voxel"), float64(size[0])*metres, float64(size[1])*metres, float64(size[2])*metres))
	e.Actions.Button("select.move", e.Actions.Get("select.move").Icon, kit.Secondary)
	t.iconRow("Voxels", "select.fill", "select.paint", "select.hollow", "edit.delete")
	if kit.SectionV("Copy, grow and keep", false) {
		t.iconRow("Clipboard", "edit.cut", "edit.copy", "edit.paste", "edit.duplicate")
		t.iconRow("Selection", "select.grow", "select.shrink", "select.solid", "select.invert")
		t.iconRow("Keep", "select.to-object", "prefab.save", "file.export")
		t.rows("thickness")
	}
}

func (t *selectTool) iconRow(label string, ids ...string) {
	kit.Row(label)
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
	t.e.Actions.Icons(kit.IconButton, ids...)
	imgui.PopStyleVar()
}

func (t *selectTool) Settings() stage.Settings {
	return stage.SettingsOf("select", schema, &t.settings)
}

func (t *selectTool) Adjust(values property.Values) error {
	schema.Take(&t.settings, values)
	return nil
}
