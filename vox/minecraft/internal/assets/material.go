package assets

import (
	"slices"
	"strings"

	"karst/vox/minecraft/blocks"
	"karst/world"
)

// Material returns a rule's material with the colour, the glow and the transparency that the packs give a state, if they have it.
func (a *Assets) Material(s blocks.State, rule blocks.Rule) (_ world.Material, found bool) {
	m := rule.Material
	if len(a.packs) == 0 || m.Transparency == 1 && m.IOR == 1 { // what is invisible has only an icon
		return m, false
	}
	faces := a.facesOf(s, rule)
	if rule.ByTop && slices.ContainsFunc(faces, func(f face) bool { return f.top }) {
		faces = slices.DeleteFunc(faces, func(f face) bool { return !f.top })
	}
	var all, glow mean
	var light float32
	tint := a.tintOf(s, m)
	for _, f := range faces {
		t, by := a.texture(f.texture), white
		if t == nil {
			continue
		}
		if f.tinted {
			by = tint
		}
		part := t.within(f.uv)
		all.add(part, f.area, by)
		if overlay := a.texture(f.texture + "_e"); overlay != nil { // as OptiFine and its like mark what glows
			glow.add(overlay.within(f.uv), f.area, by)
			light = 15
		} else if f.light > 0 {
			glow.add(part, f.area, by)
			light = max(light, f.light)
		}
	}
	if !(all.alpha > 0) {
		return m, false
	}
	m.Colour = encoded(all.colour, all.alpha)
	cover := float32(all.alpha / all.area)
	switch {
	case m.Glows():
		m.Colour = encoded(all.bright, all.shining)
	case glow.alpha > 0:
		m.Colour, m.Kind, m.Metal, m.Transparency = encoded(glow.colour, glow.alpha), world.Emit, 0, 0
		m.Emission = blocks.Emission(light) * float32(min(glow.alpha/all.alpha, 1))
	case m.Traits&world.Water != 0: // its depth decides how much shows through
	case all.veiled > all.area/2:
		m = glazed(m, 1-cover*cover) // a block has two faces in the game, and is filled here, so it needs less
	case m.Transparency > 0:
		// Glass is a frame round nothing, and only the frame has colour.
		var sum mean
		sum.add(all, 1, white)
		sum.add(mean{colour: white}, all.area-all.alpha, white)
		m.Colour = encoded(sum.colour, all.area)
		m = glazed(m, 1-cover)
	}
	return m, true
}

func glazed(m world.Material, transparency float32) world.Material {
	const least = 0.02 // below it, what is left is rounding
	if transparency < least {
		m.Kind, m.Transparency = world.Diffuse, 0
		return m
	}
	if m.Transparency == 0 {
		glass := blocks.RuleOf(blocks.State{Name: "glass"}).Material
		m.Roughness, m.IOR, m.Metal = glass.Roughness, glass.IOR, 0
	}
	m.Kind, m.Transparency = world.Glass, transparency
	return m
}

func (a *Assets) facesOf(s blocks.State, rule blocks.Rule) (faces []face) {
	const most = 512
	modelled := false
	for _, name := range a.modelsOf(s) {
		if m := a.model(name, 0); m != nil && len(faces) < most {
			own := m.faces()
			if m.orphan && m.Elements == nil {
				a.tintGreys(own)
			}
			faces, modelled = append(faces, own...), true
		}
	}
	// The game draws liquids, chests, beds and signs with no model. Only liquids have a texture among the blocks'.
	liquid := strings.HasSuffix(s.Name, "water") || strings.HasSuffix(s.Name, "lava") || s.Name == "bubble_column"
	if len(faces) > 0 || modelled && !liquid {
		return faces
	}
	// A pack that is used without the game has textures alone, under the names of their blocks.
	names := append([]string{s.Name}, blocks.Sources(s.Name)...)
	if s.Name == "bubble_column" {
		names = []string{"water"}
	}
	endings := []string{"", "_side", "_still", "_top", "_front"}
	if rule.ByTop {
		endings = slices.Insert(endings, 0, "_top")
	}
	for _, name := range names {
		for _, ending := range endings {
			name := strings.NewReplacer("_wood", "_log", "_hyphae", "_stem").Replace(name)
			if location := s.Namespace + ":block/" + name + ending; a.texture(location) != nil {
				faces = []face{wholeFace(location)}
				a.tintGreys(faces)
				return faces
			}
		}
	}
	return nil
}

// tintGreys is for faces with no model to say which are tinted. Those that are, are drawn in greys.
func (a *Assets) tintGreys(faces []face) {
	const cast = 24 // of 255
	for i, f := range faces {
		if t := a.texture(f.texture); t != nil {
			m := t.within(f.uv)
			c := encoded(m.colour, m.alpha)
			faces[i].tinted = slices.Max(c[:])-slices.Min(c[:]) < cast
		}
	}
}

// tintOf returns what the game multiplies a block's tinted faces by, in the plains.
func (a *Assets) tintOf(s blocks.State, m world.Material) [3]float64 {
	is := func(names ...string) bool { return slices.Contains(names, s.Name) }
	switch {
	case is("cherry_leaves", "pale_oak_leaves", "azalea_leaves", "flowering_azalea_leaves"):
	case is("water", "bubble_column", "water_cauldron"):
		return linearOf([3]uint8{63, 118, 228})
	case is("birch_leaves"):
		return linearOf([3]uint8{128, 167, 85})
	case is("spruce_leaves"):
		return linearOf([3]uint8{97, 153, 97})
	case is("lily_pad", "redstone_wire", "leaf_litter", "pumpkin_stem", "melon_stem", "attached_pumpkin_stem", "attached_melon_stem"):
		return linearOf(m.Colour)
	case is("vine") || strings.HasSuffix(s.Name, "leaves"):
		return a.plains("foliage", [3]uint8{119, 171, 47})
	case m.Traits&world.Grass != 0 || is("grass", "short_grass", "tall_grass", "fern", "large_fern", "potted_fern", "bush", "sugar_cane", "pink_petals", "wildflowers"):
		return a.plains("grass", [3]uint8{145, 189, 89})
	}
	return white
}

// plains reads a colour map where the plains are on it, by their warmth of 0.8 and their rain of 0.4.
func (a *Assets) plains(name string, usual [3]uint8) [3]float64 {
	const u, v = 16 * (1 - 0.8), 16 * (1 - 0.8*0.4)
	if t := a.texture("colormap/" + name); t != nil {
		if m := t.within([4]float64{u, v, u, v}); m.alpha > 0 {
			usual = encoded(m.colour, m.alpha)
		}
	}
	return linearOf(usual)
}
