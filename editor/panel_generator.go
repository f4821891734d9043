package editor

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/procgen"
	"karst/scene/property"
	"karst/world"
)

// A generatorForm is the controls of one layer's generator, for one frame.
type generatorForm struct {
	e     *Editor
	layer world.Layer
	info  procgen.Info
	spec  world.GeneratorSpec
}

func (f *generatorForm) change(what string, change func(*world.GeneratorSpec)) {
	f.e.changeGenerator(f.layer.ID, f.layer.Name+": "+what, change)
}

// generatorPanel is built from whatever a layer's generator declares.
func (e *Editor) generatorPanel() {
	l, g, ok := e.generatorLayer()
	e.generatorChooser(l)
	if !ok {
		kit.Hint("A generator makes a landscape, caves or a building from a seed and a few numbers. Your edits lie over it, and stay when it changes.")
		return
	}
	e.generator.layer, e.generator.open = l.ID, true
	if l.Locked {
		kit.Hint("The layer is locked.")
	} else if l.Hidden {
		kit.Hint("The layer is hidden, so changes will not show.")
	}
	f := generatorForm{e, l, g.Info(), e.wishedSpec(l)}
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
	if len(f.info.Params) > 0 && kit.Section("Parameters") {
		for i, p := range f.info.Params {
			if procgen.Acts(p, f.spec.Files) {
				imgui.PushIDInt(int32(i))
				f.paramRow(p)
				imgui.PopID()
			}
		}
	}
	if kit.Section("Extent") {
		f.extentRows()
		e.actionButton("generator.bake", nil, kit.Secondary)
	}
	if len(f.info.Roles) > 0 && kit.Section("Materials") {
		f.roleRows()
	}
	imgui.EndDisabled()
	imgui.PopID()
}

// generatorChooser lists the generator layers, and after them the kinds that can be added.
func (e *Editor) generatorChooser(shown world.Layer) {
	var titles []string
	var choose []func()
	chosen := -1
	for _, l := range slices.Backward(e.doc.shown().Layers) {
		if _, ok := generatorOf(l); ok {
			if l.ID == shown.ID {
				chosen = len(titles)
			}
			titles, choose = append(titles, l.Name), append(choose, func() { e.chooseLayer(l.ID) })
		}
	}
	if chosen < 0 {
		chosen, titles, choose = 0, []string{"Add one…"}, []func(){func() {}}
	}
	for _, info := range procgen.Generators() {
		titles = append(titles, "New: "+info.Title)
		choose = append(choose, func() { e.run(e.actions.byID["generator.add."+info.Name]) })
	}
	titles, choose = append(titles, "New: Script…"), append(choose, func() { e.run(e.actions.byID["script.add"]) })
	if kit.ComboRow("Layer", &chosen, titles...) {
		choose[chosen]()
	}
	tipped("Layer", "Choose a generator layer, or add one.")
}

// rowWithButton starts a row whose control leaves room for an icon button, which follows besideControl.
func rowWithButton(label string) {
	kit.Row(label)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2), 1))
}

func besideControl() { imgui.SameLineV(0, kit.Px(2)) }

// buttonBeside ends a rowWithButton, and reports a click.
func buttonBeside(icon kit.Icon, enabled bool, tip kit.Tip) bool {
	besideControl()
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	return kit.IconButton(icon, false, tip)
}

func (f *generatorForm) seedRow() {
	s := &f.e.generator
	rowWithButton("Seed")
	text := strconv.FormatInt(f.spec.Seed, 10)
	if kit.TextField("seed", &text, "A whole number") {
		s.typedSeed = text
	}
	if imgui.IsItemDeactivatedAfterEdit() {
		if seed, err := strconv.ParseInt(strings.TrimSpace(s.typedSeed), 10, 64); err != nil {
			f.e.failed(fmt.Errorf("a seed is a whole number of up to 18 digits, not %q", s.typedSeed))
		} else if seed != f.spec.Seed {
			f.change("seed", func(spec *world.GeneratorSpec) { spec.Seed = seed })
		}
	}
	tipped("Seed", "Each seed gives another world, and the same one on every machine.")
	besideControl()
	f.e.actionIcons(kit.IconButton, "generator.reroll")
}

func (f *generatorForm) value(p property.Property) float64 {
	if value, ok := f.spec.Params[p.Key]; ok {
		return value
	}
	return p.Default.Number()
}

func (f *generatorForm) presetRow() {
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
	chosen := slices.IndexFunc(sets, func(set map[string]float64) bool {
		return !slices.ContainsFunc(f.info.Params, func(p property.Property) bool { return set[p.Key] != f.value(p) })
	})
	if chosen < 0 {
		chosen, titles = len(titles), append(titles, "Custom")
	}
	if kit.ComboRow("Preset", &chosen, titles...) && chosen < len(sets) {
		f.change(titles[chosen], func(spec *world.GeneratorSpec) { spec.Params = sets[chosen] })
	}
	tipped("Preset", "Sets every parameter, and leaves the seed.")
}

func (f *generatorForm) paramRow(p property.Property) {
	value, usual := f.value(p), strings.TrimSpace(fmt.Sprint(p.Default.Number(), " ", p.Unit))
	rowWithButton(p.Title)
	if len(p.Choices) > 0 {
		chosen := int(value)
		if kit.Combo("value", &chosen, p.Choices...) {
			value = float64(chosen)
		}
		usual = p.Choices[min(max(p.Default.Int(), 0), len(p.Choices)-1)]
	} else if slid := float32(value); kit.Slider("value", &slid, kit.Range{Min: float32(p.Min), Max: float32(p.Max), Unit: p.Unit}) {
		value = min(max(math.Round(float64(slid)), p.Min), p.Max)
	}
	kit.Tooltip(kit.Tip{Title: p.Title, Help: strings.TrimSpace(p.Help + "\nIts key is " + p.Key + ".")})
	if buttonBeside(icons.AVReplay, value != p.Default.Number(), kit.Tip{Title: "Reset", Help: "Back to " + usual + "."}) {
		value = p.Default.Number()
	}
	if value != f.value(p) {
		f.change(strings.ToLower(p.Title), func(spec *world.GeneratorSpec) {
			if spec.Params == nil {
				spec.Params = map[string]float64{}
			}
			spec.Params[p.Key] = value
		})
	}
}

func (f *generatorForm) inputRow(in procgen.Input) {
	file, loaded := f.spec.Files[in.Key]
	title, help := "Choose…", in.Help
	if loaded {
		title = filepath.Base(cmp.Or(file.Source, in.Key))
		help += fmt.Sprintf("\nThe project carries a copy of %s (%s). Click to load another, or this one again.", title, byteCount(int64(len(file.Data))))
	}
	kit.Row(in.Title)
	if kit.ButtonWith(title, nil, kit.Secondary, (imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2))/kit.Scale()) {
		f.e.askFile(FileQuestion{Purpose: OpenFile, Title: in.Title, Suggestion: file.Source, Kind: in.Title + " files", Extensions: in.Extensions},
			func(path string) { f.e.loadInput(f.layer.ID, in, path) })
	}
	kit.Tooltip(kit.Tip{Title: in.Title, Help: help})
	if buttonBeside(icons.NavigationClose, loaded, kit.Tip{Title: "Do without it"}) {
		f.change("no "+strings.ToLower(in.Title), func(spec *world.GeneratorSpec) { delete(spec.Files, in.Key) })
	}
}

func (f *generatorForm) extentRows() {
	e, box, boxed := f.e, f.spec.Within, 0
	if !box.Empty() {
		boxed, e.generator.lastBox = 1, box
	}
	unboxed, firstBox := kit.Tip{Title: "Endless", Help: "It goes on in every direction."}, procgen.Home(f.info.Name)
	if own, ok := f.layer.Generator.(world.Bounded); ok {
		if all, bounded := own.Bounds(); bounded {
			unboxed, firstBox = kit.Tip{Title: "Whole", Help: "All that it draws."}, cmp.Or(all, firstBox)
		}
	}
	if kit.Segmented("extent", &boxed, kit.Fill, kit.Segment{Label: unboxed.Title, Tip: unboxed},
		kit.Segment{Label: "In a box", Tip: kit.Tip{Title: "In a box", Help: "Only the part within a box is made. Drag the dots on its faces in the viewport."}}) {
		if box = (world.Box{}); boxed == 1 {
			box = cmp.Or(e.selection.Bounds(), e.generator.lastBox, firstBox)
		}
	}
	if !f.spec.Within.Empty() && !box.Empty() {
		size := box.Size()
		moved := kit.Int3Row("Corner", (*[3]int32)(&box.Min), -world.Limit, world.Limit-1)
		tipped("Corner", "The box's lowest voxel. The box moves over the generator, which stays where it is.")
		if kit.Int3Row("Size", (*[3]int32)(&size), 1, world.Limit) || moved {
			box = world.Box{Min: box.Min, Max: box.Min.Add(size)}.Intersect(world.Everywhere)
		}
		tipped("Size", "In voxels.")
		soft, most := int(f.spec.Soft), min(size[0], size[1], size[2])/2
		if kit.IntSliderRow("Soft edge", &soft, kit.Range{Max: float32(min(most, procgen.MaxSoft)), Unit: "voxels"}) {
			f.change("soft edge", func(spec *world.GeneratorSpec) { spec.Soft = int32(soft) })
		}
		tipped("Soft edge", "How far the box's faces wander inwards and its edges are rounded.")
		imgui.BeginDisabledV(e.selection.Empty())
		if kit.ButtonWith("Fit to the selection", nil, kit.Secondary, kit.Fill) {
			box = e.selection.Bounds()
		}
		imgui.EndDisabled()
		tipped("Fit to the selection", "Make it the box around what is selected.")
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
func (f *generatorForm) roleRows() {
	e, table := f.e, f.e.doc.shown().Materials
	for i, role := range f.info.Roles {
		id, title := f.spec.Materials[role.Key], cmp.Or(role.Default.Name, role.Key)
		rgb := table.At(id).Colour
		imgui.PushIDInt(int32(len(f.info.Params) + i))
		tip := kit.Tip{Title: "Use the brush's material", Help: "Make it of " + materialName(table, e.brush.material) + " instead."}
		imgui.BeginDisabledV(id == e.brush.material)
		if kit.IconButton(icons.EditorFormatColorFill, false, tip) {
			f.change(strings.ToLower(title), func(spec *world.GeneratorSpec) { spec.Materials[role.Key] = e.brush.material })
		}
		imgui.EndDisabled()
		besideControl()
		entry := kit.Entry{Text: title, Color: color.NRGBA{rgb[0], rgb[1], rgb[2], 255}}
		if name := materialName(table, id); name != title {
			entry.Detail = name
		}
		if kit.ListEntry(0, entry) {
			e.brush.material, e.panels.revealMaterial, e.panels.reveal = id, true, materialsPanel
		}
		tipped(title, "Click to change its colour in the Materials panel.")
		imgui.PopID()
	}
}
