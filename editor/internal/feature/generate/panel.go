package generate

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/procgen"
	"karst/scene/property"
	"karst/tools/generators"
	"karst/world"
)

// A form is the controls of one layer's generator, for one frame.
type form struct {
	e     *generate
	layer world.Layer
	info  procgen.Info
	spec  world.GeneratorSpec
}

func (f *form) change(what string, change func(*world.GeneratorSpec)) {
	f.e.changeGenerator(f.layer.ID, f.layer.Name+": "+what, change)
}

// generatorPanel is built from whatever a layer's generator declares.
func (e *generate) generatorPanel() {
	l, g, ok := e.shownLayer()
	e.generatorChooser(l)
	if !ok {
		kit.Hint("A generator makes a landscape, caves or a building from a seed and a few numbers. Your edits lie over it, and stay when it changes.")
		return
	}
	e.layer = l.ID
	if l.Locked {
		kit.Hint("The layer is locked.")
	} else if l.Hidden {
		kit.Hint("The layer is hidden, so changes will not show.")
	}
	f := form{e, l, g.Info(), e.requestedSpec(l)}
	imgui.PushIDInt(int32(l.ID))
	imgui.BeginDisabledV(l.Locked)
	f.scriptRows()
	f.seedRow()
	f.presetRow()
	for i, in := range f.info.Inputs {
		imgui.PushIDInt(int32(-1 - i))
		f.inputRow(in)
		imgui.PopID()
	}
	f.paramRows()
	if f.info.TakesPins && kit.SectionV("Pins", len(f.spec.Pins) > 0) {
		f.pinRows()
	}
	if procgen.Surveys(l.Generator) && kit.SectionV("Cave network", false) {
		e.Actions.Check("caves.show")
		for _, id := range []string{"caves.tunnels", "caves.sheet"} {
			e.Actions.Button(id, e.Actions.Get(id).Icon, kit.Secondary)
		}
	}
	if kit.SectionV("Extent", false) {
		f.extentRows()
		e.Actions.Button("generator.bake", nil, kit.Secondary)
	}
	if kit.SectionV("Move and turn", false) {
		f.poseRows()
		for _, id := range []string{"generator.move", "generator.stack", "generator.view"} {
			if a := e.Actions.Get(id); a.Can() || l.Locked {
				e.Actions.Button(id, a.Icon, kit.Secondary)
			}
		}
	}
	if len(f.info.Roles) > 0 && kit.SectionV("Materials", false) {
		f.roleRows()
	}
	imgui.EndDisabled()
	imgui.PopID()
}

// generatorChooser lists the generator layers, and after them the kinds that can be added.
func (e *generate) generatorChooser(shown world.Layer) {
	var titles []string
	var choose []func()
	chosen := -1
	for _, l := range slices.Backward(e.Doc.ShownWorld().Layers) {
		if _, ok := generatorOf(l); ok {
			if l.ID == shown.ID {
				chosen = len(titles)
			}
			titles, choose = append(titles, l.Name), append(choose, func() { e.Selection.ChooseLayer(l.ID) })
		}
	}
	if chosen < 0 {
		chosen, titles, choose = 0, []string{"Add one…"}, []func(){func() {}}
	}
	for _, info := range procgen.Generators() {
		titles = append(titles, "New: "+info.Title)
		choose = append(choose, func() { e.Actions.Do("generator.add." + info.Name) })
	}
	titles, choose = append(titles, "New: Script…"), append(choose, func() { e.Actions.Do("script.add") })
	if kit.ComboRow("Layer", &chosen, titles...) {
		choose[chosen]()
	}
	kit.Tipped("Layer", "Choose a generator layer, or add one.")
}

func (f *form) seedRow() {
	s := &f.e.controls
	kit.RowWithButton("Seed")
	text := strconv.FormatInt(f.spec.Seed, 10)
	if kit.TextField("seed", &text, "A whole number") {
		s.typedSeed = text
	}
	if imgui.IsItemDeactivatedAfterEdit() {
		if seed, err := strconv.ParseInt(strings.TrimSpace(s.typedSeed), 10, 64); err != nil {
			f.e.Notices.Failed(fmt.Errorf("a seed is a whole number of up to 18 digits, not %q", s.typedSeed))
		} else if seed != f.spec.Seed {
			f.change("seed", func(spec *world.GeneratorSpec) { spec.Seed = seed })
		}
	}
	kit.Tipped("Seed", "Each seed gives another world, and the same one on every machine.")
	kit.BesideControl()
	f.e.Actions.Icons(kit.IconButton, "generator.reroll")
}

func (f *form) value(p property.Property) float64 {
	if value, ok := f.spec.Params[p.Key]; ok {
		return value
	}
	return p.Default.Number()
}

func (f *form) presetRow() {
	if len(f.info.Params) == 0 {
		return
	}
	var titles []string
	var sets []map[string]float64
	for _, p := range f.info.Presets {
		params, _ := f.info.Preset(p.Name)
		titles, sets = append(titles, p.Name), append(sets, params)
	}
	if defaults := f.info.Defaults(); !slices.ContainsFunc(sets, func(set map[string]float64) bool { return maps.Equal(set, defaults) }) {
		titles, sets = slices.Insert(titles, 0, "Default"), slices.Insert(sets, 0, defaults)
	}
	present := slices.IndexFunc(sets, func(set map[string]float64) bool {
		return !slices.ContainsFunc(f.info.Params, func(p property.Property) bool { return set[p.Key] != f.value(p) })
	})
	if chosen, changed := kit.PresetRow("Preset", present, titles...); changed {
		f.change(titles[chosen], func(spec *world.GeneratorSpec) { spec.Params = sets[chosen] })
	}
	kit.Tipped("Preset", "Sets every parameter, and leaves the seed.")
}

// paramRows shows the first few parameters, which a generator makes its main ones, and the rest under a heading.
func (f *form) paramRows() {
	const few = 4
	acting := slices.DeleteFunc(slices.Clone(f.info.Params), func(p property.Property) bool { return !procgen.Acts(p, f.spec.Files) })
	for i, p := range acting {
		if i == few && len(acting) > few+1 && !kit.SectionV("More parameters", false) {
			return
		}
		f.paramRow(p)
	}
}

func (f *form) paramRow(p property.Property) {
	was := property.Number(f.value(p))
	switch p.Type {
	case property.ChoiceType:
		was = property.Choice(was.Int())
	case property.SwitchType:
		was = property.Switch(was.On())
	}
	now, changed := inspect.ResetRow(p, was, "", func() property.Value { return inspect.Control(p, was) })
	if changed {
		f.change(strings.ToLower(p.Title), func(spec *world.GeneratorSpec) {
			if spec.Params == nil {
				spec.Params = map[string]float64{}
			}
			spec.Params[p.Key] = now.Number()
		})
	}
}

func (f *form) inputRow(in procgen.Input) {
	file, loaded := f.spec.Files[in.Key]
	title, help := "Choose…", in.Help
	if loaded {
		title = filepath.Base(cmp.Or(file.Source, in.Key))
		help += fmt.Sprintf("\nThe project carries a copy of %s (%s). Click to load another, or this one again.", title, words.ByteCount(int64(len(file.Data))))
	}
	kit.Row(in.Title)
	if kit.ButtonWith(title, nil, kit.Secondary, (imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2))/kit.Scale()) {
		f.e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.OpenFile, Title: in.Title, Suggestion: file.Source, Kind: in.Title + " files", Extensions: in.Extensions},
			func(path string) { f.e.loadInput(f.layer.ID, in, path) })
	}
	kit.Tooltip(kit.Tip{Title: in.Title, Help: help})
	if kit.ButtonBeside(icons.NavigationClose, loaded, kit.Tip{Title: "Do without it"}) {
		f.change("no "+strings.ToLower(in.Title), func(spec *world.GeneratorSpec) { delete(spec.Files, in.Key) })
	}
}

// The choices of extent.
const (
	unheld = iota
	inBox
	above
	below
)

func extentOf(box world.Box) int {
	switch {
	case box.Empty():
		return unheld
	case box == world.Above(box.Min[2]):
		return above
	case box == world.Below(box.Max[2]):
		return below
	}
	return inBox
}

func (f *form) softRow(most int32) {
	soft := int(f.spec.Soft)
	if kit.IntSliderRow("Soft edge", &soft, kit.Range{Max: float32(min(most, procgen.MaxSoft)), Unit: "voxels"}) {
		f.change("soft edge", func(spec *world.GeneratorSpec) { spec.Soft = int32(soft) })
	}
	kit.Tipped("Soft edge", "How far the box's faces wander inwards and its edges are rounded.")
}

func (f *form) extentRows() {
	e, box, extent := f.e, f.spec.Within, extentOf(f.spec.Within)
	if extent == inBox {
		e.lastBox = box
	}
	unboxed, firstBox := kit.Tip{Title: "Endless", Help: "It goes on in every direction."}, procgen.HomeOf(f.layer.Generator)
	if generators.Round(f.layer.Generator) {
		unboxed = kit.Tip{Title: "Whole", Help: "All of the planet."}
	}
	if own, ok := f.layer.Generator.(world.Bounded); ok {
		if all, bounded := own.Bounds(); bounded {
			unboxed, firstBox = kit.Tip{Title: "Whole", Help: "All that it draws."}, cmp.Or(all, firstBox)
		}
	}
	was := extent
	if kit.Segmented("extent", &extent, kit.Fill, kit.Segment{Label: unboxed.Title, Tip: unboxed},
		kit.Explained("In a box", "", "Only the part within a box is made. Drag the dots on its faces in the viewport."),
		kit.Explained("Above", "", "Only the part over a height is made, as of land that lies on caves."),
		kit.Explained("Below", "", "Only the part under a height is made, as of caves that lie under land.")) {
		box = [...]world.Box{
			inBox: cmp.Or(e.Selection.Voxels.Bounds(), e.lastBox, firstBox), above: world.Above(firstBox.Min[2]), below: world.Below(firstBox.Max[2]),
		}[extent]
	}
	if extent == was && extent >= above {
		height := map[int]*int32{above: &box.Min[2], below: &box.Max[2]}[extent]
		kit.IntRow("Height", height, 1-world.Limit, world.Limit-1)
		kit.Tipped("Height", "In the world, in voxels. It stays there when the generator is moved.")
		f.softRow(procgen.MaxSoft)
	}
	if extent == was && extent == inBox {
		size := box.Size()
		moved := kit.Int3Row("Corner", (*[3]int32)(&box.Min), -world.Limit, world.Limit-1)
		kit.Tipped("Corner", "The box's lowest voxel. The box moves over the generator, which stays where it is.")
		if kit.Int3Row("Size", (*[3]int32)(&size), 1, world.Limit) || moved {
			box = world.Box{Min: box.Min, Max: box.Min.Add(size)}.Intersect(world.Everywhere)
		}
		kit.Tipped("Size", "In voxels.")
		f.softRow(min(size[0], size[1], size[2]) / 2)
		imgui.BeginDisabledV(e.Selection.Voxels.Empty())
		if kit.ButtonWith("Fit to the selection", nil, kit.Secondary, kit.Fill) {
			box = e.Selection.Voxels.Bounds()
		}
		imgui.EndDisabled()
		kit.Tipped("Fit to the selection", "Make it the box around what is selected.")
	}
	if box != f.spec.Within {
		f.change("box", func(spec *world.GeneratorSpec) { spec.Within = box })
	}
	mode := int(f.spec.Mode)
	if kit.Segmented("mode", &mode, kit.Fill,
		kit.Segment{Label: "Merge", Tip: kit.Tip{Title: "Merge", Help: "Its voxels are added to the layers beneath."}},
		kit.Segment{Label: "Replace", Tip: kit.Tip{Title: "Replace", Help: "Its voxels and its air replace the layers beneath."}},
		kit.Segment{Label: "Carve", Tip: kit.Tip{Title: "Carve", Help: "Only its air is used: its caves are dug out of the layers beneath."}}) {
		f.change("mode", func(spec *world.GeneratorSpec) { spec.Mode = world.PlaceMode(mode) })
	}
}

// roleRows shows what the generator makes each thing of.
func (f *form) roleRows() {
	e, table := f.e, f.e.Doc.ShownWorld().Materials
	for i, role := range f.info.Roles {
		id, title := f.spec.Materials[role.Key], cmp.Or(role.Default.Name, role.Key)
		imgui.PushIDInt(int32(len(f.info.Params) + i))
		tip := kit.Tip{Title: "Use the brush's material", Help: "Make it of " + words.MaterialName(table, e.Selection.Material) + " instead."}
		if kit.IconButtonIf(id != e.Selection.Material, icons.EditorFormatColorFill, tip) {
			f.change(strings.ToLower(title), func(spec *world.GeneratorSpec) { spec.Materials[role.Key] = e.Selection.Material })
		}
		kit.BesideControl()
		entry := kit.Entry{Text: title, Color: kit.Opaque(table.At(id).Colour)}
		if name := words.MaterialName(table, id); name != title {
			entry.Detail = name
		}
		if kit.ListEntry(0, entry) {
			e.Selection.Material = table.StillOf(id)
			e.Panels.Reveal(shell.MaterialsPanel)
		}
		kit.Tipped(title, "Click to change its colour in the Materials panel.")
		imgui.PopID()
	}
}
