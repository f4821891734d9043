package sculpt

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"karst/editor/internal/stage"
	"karst/scene/property"
	"karst/tools/brush"
	"karst/world"
)

// flatBrush is a copy of the brush in hand whose lists are all of full length, so that each place in them can be a field.
// It shares the brush's settings.
type flatBrush struct {
	brushState
	chosen             world.MaterialID
	mix, stops, masked [mostListed]world.MaterialID
	weights            [mostListed]int
	beds               [brush.MaxBeds]brush.Bed
	ends               [2][3]float64
	slopes             [3]bool
}

type flatField = property.Field[flatBrush]

func (e *sculpt) flatBrush() *flatBrush {
	b := &flatBrush{brushState: e.brush, chosen: e.Selection.Material}
	copy(b.mix[:], b.coat.mix)
	copy(b.weights[:], b.coat.weights)
	copy(b.stops[:], b.coat.stops)
	copy(b.masked[:], b.masks.materials)
	copy(b.beds[:], b.cave.beds[b.op])
	b.ends = [2][3]float64{b.coat.ends[0].Point(), b.coat.ends[1].Point()}
	for i := range b.slopes {
		b.slopes[i] = b.masks.slopes>>i&1 != 0
	}
	return b
}

func flat[V property.Bindable](key string, at func(*flatBrush) *V, p property.Property, needs ...string) flatField {
	p.Key, p.Needs = key, needs
	return property.Bind(at, p)
}

func flatMaterial(key string, at func(*flatBrush) *world.MaterialID, title, help string, needs ...string) flatField {
	return property.Computed(func(b *flatBrush) property.Value { return property.Number(float64(*at(b))) },
		func(b *flatBrush, v property.Value) error { *at(b) = world.MaterialID(v.Int()); return nil },
		property.Property{Key: key, Title: title, Help: help, Max: math.MaxUint16, Whole: true, Material: true, Needs: needs})
}

// kept returns one of the settings that the preferences have, under the last part of its key.
func kept(key string, needs ...string) flatField {
	name := key[strings.Index(key, ".")+1:]
	if strings.HasSuffix(name, "_strength") {
		name = "strength"
	}
	f := property.Within(func(b *flatBrush) *brushSettings { return b.brushSettings }, schema.Only(key)[0], name)
	f.Needs = slices.Concat(f.Needs, needs)
	return f
}

func aSwitch(title, help string) property.Property {
	return property.Property{Title: title, Help: help}
}

// presetFields returns the name of the brush's tool, and all its settings but the mirror, which belongs to the work and not to the tool.
func (b *brushState) presetFields() (tool string, _ property.Schema[flatBrush]) {
	var fields []flatField
	switch b.mode {
	case pickMode:
		return "", nil
	case extrudeMode:
		tool, fields = "extrude", []flatField{kept("extrude_one_material")}
	case floodMode:
		tool, fields = "flood", []flatField{kept("flood_air"), kept("flood_reach"), kept("flood_level")}
	case digMode:
		tool, fields = "dig", []flatField{kept("dig_radius"), kept("dig_roughness"), kept("dig_speed")}
	default:
		tool, fields = nameOf(b.op), opFields(b.op)
	}
	if b.coats() {
		fields = append(fields, coatFields()...)
	}
	settings := defaultBrushSettings()
	usual := flatBrush{brushState: brushState{brushSettings: &settings, op: b.op}, slopes: [3]bool{true}}
	for i := range mostListed {
		usual.weights[i], usual.beds[i].Thickness = fullWeight/2, 4
	}
	return tool, property.NewSchema(usual, append(fields, maskFields()...)...)
}

func opFields(op brush.Op) []flatField {
	draws, brushed := []string{"freehand", "line"}, []string{"!draw=box", "!draw=voxel"}
	if op.Fills() {
		draws = append(draws, "box", "voxel")
	}
	fields := []flatField{flat("draw", func(b *flatBrush) *brushMode { return &b.mode }, property.Property{
		Title: "Draw", Choices: draws, Help: "How a drag is turned into a stroke."})}
	if op.OfCave() {
		return slices.Concat(fields, caveOpFields(op))
	}
	fields = append(fields, kept("radius", brushed...), kept(tipKey(op, "shape"), brushed...), kept(tipKey(op, "stance"), brushed...),
		kept(tipKey(op, "roughness"), brushed...), kept(tipKey(op, "grain"), brushed...), kept(tipKey(op, "hardness"), brushed...), kept(tipKey(op, "spacing"), brushed...))
	if op.Offers(brush.StrengthControl) {
		fields = append(fields, kept(tipKey(op, "strength"), brushed...))
	}
	if op.Fills() {
		fields = append(fields, kept("box_corners", "draw=box"), kept("box_depth", "draw=box"))
	}
	switch op {
	case brush.Erase:
		fields = append(fields, flat("keep_floor", func(b *flatBrush) *bool { return &b.KeepFloor },
			aSwitch("Keep floor", "Nothing is erased beneath the floor that leads to where the stroke begins."), brushed...))
	case brush.Replace:
		fields = append(fields, flatMaterial("replaces", func(b *flatBrush) *world.MaterialID { return &b.replaces },
			"Replaces", "The material to paint over. With none, it is the one that you press on."))
	}
	return fields
}

func caveOpFields(op brush.Op) []flatField {
	fields := []flatField{kept("cave.radius")}
	for _, key := range caveKeys(op) {
		fields = append(fields, kept(key))
	}
	for i := 0; i < brush.MaxBeds && ownMaterials[op] != ""; i++ {
		key := fmt.Sprint("material_", i+1)
		if fields = append(fields, flatMaterial(key, func(b *flatBrush) *world.MaterialID { return &b.beds[i].Material },
			"Made of", "The materials that it lays. With none, it adds its own to the world.")); op == brush.Strata {
			fields = append(fields,
				flat(fmt.Sprint("thickness_", i+1), func(b *flatBrush) *int { return &b.beds[i].Thickness }, property.Property{
					Title: "Bed's thickness", Unit: "voxels", Min: 1, Max: brush.MaxBedThickness, Help: "The thickness of each bed. The first is at the bottom."}, "!"+key+"=0"),
				flat(fmt.Sprint("hard_", i+1), func(b *flatBrush) *bool { return &b.beds[i].Hard }, aSwitch("Hard", "A hard bed stands out where soft ones are cut back."), "!"+key+"=0"))
		}
	}
	return fields
}

func anywhere(title, help string) property.Property {
	return property.Property{Title: title, Help: help, Min: -world.Limit, Max: world.Limit - 1}
}

func coatFields() []flatField {
	fields := []flatField{
		flat("coat", func(b *flatBrush) *int { return b.coatKind() }, property.Property{Title: "Coat", Choices: []string{"plain", "mix", "gradient", "slope"},
			Help: "The brush lays one material, a random mix, a dithered gradient, or one material each for floor, wall and ceiling."}),
		flatMaterial("material", func(b *flatBrush) *world.MaterialID { return &b.chosen }, "Material", "The material of a plain coat.", "coat=plain"),
	}
	for i := range mostListed {
		key := fmt.Sprint("mix_", i+1)
		fields = append(fields, flatMaterial(key, func(b *flatBrush) *world.MaterialID { return &b.mix[i] }, "Mix", "The materials of a mix.", "coat=mix"),
			flat(fmt.Sprint("weight_", i+1), func(b *flatBrush) *int { return &b.weights[i] }, property.Property{
				Title: "Weight", Max: fullWeight, Help: "How much of each material the mix has."}, "coat=mix", "!"+key+"=0"),
			flatMaterial(fmt.Sprint("gradient_", i+1), func(b *flatBrush) *world.MaterialID { return &b.stops[i] }, "Gradient", "The materials of a gradient, in order.", "coat=gradient"))
	}
	fields = append(fields, kept("mix_clump", "coat=mix"), flat("gradient_any_way", func(b *flatBrush) *bool { return &b.coat.slanted },
		aSwitch("Runs", "The gradient runs straight from its start to its end. Otherwise only their heights count."), "coat=gradient"))
	for i, title := range []string{"Start", "End"} {
		end := strings.ToLower(title)
		fields = append(fields, flat("gradient_"+end, func(b *flatBrush) *[3]float64 { return &b.ends[i] },
			anywhere(title, "The "+end+" of the gradient, which is a dot that you can drag."), "coat=gradient"))
	}
	for i, title := range []string{"Floor", "Wall", "Ceiling"} {
		key := strings.ToLower(title)
		fields = append(fields, flatMaterial(key, func(b *flatBrush) *world.MaterialID { return &b.coat.slopes[i] }, title, "The material that a slope coat lays on a "+key+".", "coat=slope"))
	}
	return fields
}

func maskFields() (fields []flatField) {
	var on [maskKinds]string
	for kind := range maskKinds {
		key := strings.ToLower(maskLooks[kind].name) + "_mask"
		fields, on[kind] = append(fields, flat(key, func(b *flatBrush) *bool { return &b.masks.on[kind] }, aSwitch(maskLooks[kind].name, maskLooks[kind].help))), key+"=true"
	}
	for i := range mostListed {
		fields = append(fields, flatMaterial(fmt.Sprint("mask_", i+1), func(b *flatBrush) *world.MaterialID { return &b.masked[i] },
			"Materials", "The materials that the material mask lets through, with the air within 3 voxels of them.", on[materialMask]))
	}
	for i, title := range []string{"Floor", "Wall", "Ceiling"} {
		key := strings.ToLower(title) + "s"
		fields = append(fields, flat(key, func(b *flatBrush) *bool { return &b.slopes[i] }, aSwitch(title, "The slope mask lets "+key+" through."), on[slopeMask]))
	}
	return append(fields,
		flat("all_but", func(b *flatBrush) *bool { return &b.masks.except }, aSwitch("All but", "The material mask lets through all that is not listed."), on[materialMask]),
		kept("surface_depth", on[surfaceMask]),
		flat("lowest", func(b *flatBrush) *int32 { return &b.masks.low }, anywhere("Lowest", "The least Z that the height mask lets through."), on[heightMask]),
		flat("highest", func(b *flatBrush) *int32 { return &b.masks.high }, anywhere("Highest", "The greatest Z that the height mask lets through."), on[heightMask]),
		kept("noise_size", on[noiseMask]), kept("noise_cover", on[noiseMask]))
}

func (t *brushTool) Settings() stage.Settings {
	tool, fields := t.e.brush.presetFields()
	return stage.SettingsOf(tool, fields, t.e.flatBrush())
}

// listed returns the places of a list that have a material, or nil.
func listed(ids [mostListed]world.MaterialID) (some []world.MaterialID) {
	for _, id := range ids {
		if id != world.Air {
			some = append(some, id)
		}
	}
	return some
}

func (t *brushTool) Adjust(values property.Values) error {
	e, b := t.e, t.e.flatBrush()
	_, fields := e.brush.presetFields()
	fields.Take(b, values)
	e.Selection.Material = cmp.Or(b.chosen, e.Selection.Material)
	c, m := &b.coat, &b.masks
	c.mix, c.stops, c.weights, m.materials = listed(b.mix), listed(b.stops), nil, listed(b.masked)
	for i, id := range b.mix {
		if id != world.Air {
			c.weights = append(c.weights, b.weights[i])
		}
	}
	if c.ends = [2]world.Pos{world.PosAt(b.ends[0]), world.PosAt(b.ends[1])}; c.stops != nil && c.ends[0] == c.ends[1] {
		c.ends = e.gradientHere()
	}
	for i, id := range c.slopes {
		if *b.coatKind() == slopeCoat {
			c.slopes[i] = cmp.Or(id, e.Selection.Material)
		}
	}
	m.on[materialMask], m.slopes = m.on[materialMask] && m.materials != nil, 0
	for i, on := range b.slopes {
		if on {
			m.slopes |= 1 << i
		}
	}
	m.slopes, m.low, m.high = cmp.Or(m.slopes, brush.Floors), min(m.low, m.high), max(m.low, m.high)
	if b.op.OfCave() {
		b.cave.setBeds(b.op, b.beds[:])
	}
	e.brush = b.brushState
	e.chooseCoat(*b.coatKind()) // which fills a list that the preset left empty
	return nil
}

func (t *basinTool) Settings() stage.Settings {
	return stage.Settings{Tool: "basin", Properties: property.List{basinReach}, Values: property.Values{}.With(basinReach.Key, property.Number(float64(t.reach)))}
}

func (t *basinTool) Adjust(values property.Values) error {
	t.reach = values.Get(basinReach.Key).Int()
	return nil
}
