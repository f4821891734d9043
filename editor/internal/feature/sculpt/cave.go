package sculpt

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene/property"
	"karst/tools/brush"
	"karst/world"
)

// caveSettings are those of the Cave tool, whose modes are the operations of [brush.CaveOps].
type caveSettings struct {
	Radius    int     `toml:"radius"` // its own, as these need more breadth than the others
	Dripstone float64 `toml:"dripstone_strength"`
	Flowstone float64 `toml:"flowstone_strength"`
	Rubble    float64 `toml:"rubble_strength"`
	Weather   float64 `toml:"weather_strength"`
	brush.Cave
}

func defaultCaveSettings() caveSettings {
	b := brush.Default(brush.Dripstone)
	return caveSettings{b.Radius, b.Strength, b.Strength, b.Strength, b.Strength, b.Cave}
}

// strength returns nil for strata, which have none.
func (s *caveSettings) strength(op brush.Op) *float64 {
	return map[brush.Op]*float64{brush.Dripstone: &s.Dripstone, brush.Flowstone: &s.Flowstone, brush.Rubble: &s.Rubble, brush.Weather: &s.Weather}[op]
}

func strengthKey(op brush.Op) string { return "cave." + nameOf(op) + "_strength" }

func nameOf(op brush.Op) string { return strings.ToLower(op.String()) }

func caveFields() []field {
	all := []field{property.Length(func(s *brushSettings) *int { return &s.Cave.Radius }, "cave.radius", "Radius", brush.MinRadius, brush.MaxRadius, "The five modes share it.")}
	for _, op := range brush.CaveOps() {
		if op.Offers(brush.StrengthControl) {
			all = append(all, property.Share(func(s *brushSettings) *float64 { return s.Cave.strength(op) }, strengthKey(op), "Strength", op.Help(brush.StrengthControl)))
		}
	}
	for _, f := range brush.CaveSettings(brush.CaveOps()...) {
		all = append(all, property.Within(func(s *brushSettings) *brush.Cave { return &s.Cave.Cave }, f, "cave."+f.Key))
	}
	return all
}

// caveKeys returns those of a mode's settings, but for the radius.
func caveKeys(op brush.Op) (keys []string) {
	if op.Offers(brush.StrengthControl) {
		keys = append(keys, strengthKey(op))
	}
	for _, f := range brush.CaveSettings(op) {
		keys = append(keys, "cave."+f.Key)
	}
	return keys
}

// caveState is the part of the Cave tool that belongs to one world.
type caveState struct {
	last brush.Op                 // the mode that it comes back in
	beds map[brush.Op][]brush.Bed // of the modes that lay chosen materials, and not their own
}

var caveLooks = map[brush.Op]struct {
	icon       kit.Icon
	help, idle string
}{
	brush.Dripstone: {kit.IconDripstone, "Grow stalactites from the roof, with stalagmites beneath. Go on, and they join into columns.",
		"Nothing grew. Dripstone needs a roof, and the weaker drips soon stop: go over more of it, or change Pattern."},
	brush.Flowstone: {kit.IconFlowstone, "Pour calcite that runs down from the brush, in lobes on walls and terraces on floors.", "Nothing flowed, as there is no dry rock there."},
	brush.Strata:    {kit.IconStrata, "Give the rock beds, and cut the soft ones back. They line up from stroke to stroke.", "Nothing changed. That rock has these beds already."},
	brush.Rubble:    {kit.IconRubble, "Drop blocks and stones, which roll until they lie in a heap.", "Nothing fell. The stones need a floor, and room to lie: try smaller ones."},
	brush.Weather: {kit.IconWeather, "Wear the rock as water would: scallops, flutes and runnels.",
		"Nothing wore away. Water leaves what resists it, thin blades, and level floors unless the marks are scallops."},
}

func (e *sculpt) holdsCave() bool {
	return e.Stage.Tool() == e.tool && e.brush.mode <= lineMode && e.brush.op.OfCave()
}

func (e *sculpt) caveActions() []shell.Action {
	modes := brush.CaveOps()
	all := []shell.Action{{
		ID: "tool.cave", Title: "Cave", Keys: shell.Keys("Shift+Y"), Icon: kit.IconDripstone, InStroke: true, Checked: e.holdsCave,
		Help: "Dripstone, flowstone, strata, rubble and weathering. Again steps to the next of them.",
		Run: func() {
			op := e.brush.cave.last
			if e.holdsCave() {
				op = modes[(slices.Index(modes, op)+1)%len(modes)]
			}
			e.takeOp(op)
		},
	}}
	for _, op := range modes {
		all = append(all, e.opAction(op, "", caveLooks[op].icon, caveLooks[op].help))
	}
	return all
}

// caveBrush gives a brush the settings of its mode.
func (b *brushState) caveBrush(to brush.Brush) brush.Brush {
	to.Form, to.Cave = brush.Sphere, b.Cave.Cave
	to.Cave.Beds = slices.Clone(b.cave.beds[to.Op])
	if strength := b.Cave.strength(to.Op); strength != nil {
		to.Strength = *strength
	}
	return to
}

func (t *brushTool) caveModeRow() {
	var segments []kit.Segment
	for _, op := range brush.CaveOps() {
		segments = append(segments, kit.Segment{Icon: caveLooks[op].icon, Tip: kit.Tip{Title: op.String(), Shortcut: t.e.Actions.Key("tool.cave"), Help: caveLooks[op].help}})
	}
	if chosen := slices.Index(brush.CaveOps(), t.e.brush.op); kit.Segmented("Cave", &chosen, kit.Fill, segments...) {
		t.e.takeOp(brush.CaveOps()[chosen])
	}
}

var ownMaterials = map[brush.Op]string{brush.Dripstone: "Calcite", brush.Flowstone: "Calcite", brush.Strata: "Limestone", brush.Rubble: "Rubble"}

func (t *brushTool) caveRows() {
	e, b := t.e, &t.e.brush
	t.sizeRow("The brush is " + e.Stage.InMetres(2**b.radius()-1) + " across. ")
	e.rows(caveKeys(b.op)[0])
	kit.Hint(caveLooks[b.op].help)
}

func (t *brushTool) fineCaveRows() {
	e, b := t.e, &t.e.brush
	e.rows(caveKeys(b.op)[1:]...)
	if ownMaterials[b.op] == "" {
		return
	}
	chosen := b.cave.beds[b.op] != nil
	kit.SwitchRow("Made of", &chosen, kit.Explained(ownMaterials[b.op], "", "Its own materials, which the first stroke adds to the world."),
		kit.Explained("Chosen", "", "Any of the world's materials. The list starts from its own."))
	switch {
	case !chosen:
		delete(b.cave.beds, b.op)
	case b.cave.beds[b.op] == nil:
		e.listOwnBeds()
	default:
		e.bedRows()
	}
}

func (e *sculpt) listOwnBeds() {
	e.tool.Finish()
	w := e.Doc.World()
	table, beds, err := brush.OwnBeds(e.brush.op, w.Materials)
	if e.Notices.Failed(err) {
		return
	}
	if e.brush.cave.beds[e.brush.op] = beds; len(table) != len(w.Materials) {
		e.Doc.CommitWorld("New materials", w.WithMaterials(table))
	}
}

// bedRows lists strata as they lie, with the first at the bottom, and other materials likewise from dark up to light.
func (e *sculpt) bedRows() {
	op := e.brush.op
	beds, gap, removed := e.brush.cave.beds[op], kit.Px(3), -1
	for i := range slices.Backward(beds) {
		bed := &beds[i]
		imgui.PushIDInt(int32(i))
		width := imgui.ContentRegionAvail().X - imgui.FrameHeight() - gap
		if op == brush.Strata {
			const field = 36 // units
			e.materialPicker("material", &bed.Material, "", width-kit.Px(field)-imgui.FrameHeight()-2*gap)
			imgui.SameLineV(0, gap)
			kit.IntField("thickness", &bed.Thickness, 1, brush.MaxBedThickness, field)
			kit.Tipped("Bed's thickness", "In voxels.")
			imgui.SameLineV(0, gap)
			if kit.IconButton(kit.IconRock, bed.Hard, kit.Tip{Title: "Hard", Help: "It stands out, where soft beds are cut back."}) {
				bed.Hard = !bed.Hard
			}
		} else {
			e.materialPicker("material", &bed.Material, "", width)
		}
		imgui.SameLineV(0, gap)
		if kit.IconButtonIf(len(beds) > 1, icons.NavigationClose, kit.Tip{Title: "Take it off the list"}) {
			removed = i
		}
		imgui.PopID()
	}
	if top := beds[len(beds)-1]; len(beds) < brush.MaxBeds && kit.ButtonRow("One more", "Put another material at the top of the list.") {
		beds = append(beds, brush.Bed{Material: e.materialAfter(top.Material, 1), Thickness: top.Thickness, Hard: !top.Hard})
	}
	if removed >= 0 {
		beds = slices.Delete(beds, removed, removed+1)
	}
	e.brush.cave.beds[op] = beds
}

// renumber keeps the lists on the same materials. One that is gone leaves its list.
func (c caveState) renumber(to func(world.MaterialID) world.MaterialID) {
	for op, beds := range c.beds {
		for i := range beds {
			beds[i].Material = to(beds[i].Material)
		}
		c.setBeds(op, beds)
	}
}

// setBeds leaves out those that have no material. With none left, the mode lays its own.
func (c caveState) setBeds(op brush.Op, beds []brush.Bed) {
	if c.beds[op] = slices.DeleteFunc(beds, func(bed brush.Bed) bool { return bed.Material == world.Air }); len(c.beds[op]) == 0 {
		delete(c.beds, op)
	}
}
