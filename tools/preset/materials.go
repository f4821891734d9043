package preset

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"karst/internal/regularfile"
	"karst/internal/tomlfile"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// blank is what a material's table starts from.
var blank = world.Plain("", 170, 165, 155)

// labelOf returns what a file calls a material, which no other of its materials is called.
func labelOf(m world.Material, taken []string) string {
	name := cmp.Or(strings.TrimSpace(m.Name), "Material")
	label := name
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return plain(other) == plain(label) }); n++ {
		label = fmt.Sprintf("%s (%d)", name, n)
	}
	return label
}

// describe adds a material's table. The images of its texture go beside the file, in folders named for their contents.
func (d *Unsaved) describe(label string, m world.Material) {
	d.text = fmt.Appendf(d.text, "\n[%s.%s]\n", materialsKey, tomlfile.Quote(label))
	texts, usual := scene.MaterialTexts(m), scene.MaterialTexts(blank)
	if m.Name != label {
		texts = append(texts, "name="+m.Name)
	}
	if m.Block != "" {
		texts = append(texts, "block="+m.Block)
	}
	for _, text := range texts {
		key, value, _ := strings.Cut(text, "=")
		if place := slices.IndexFunc(scene.TextureMaps, func(p property.Property) bool { return p.Key == key }); place >= 0 {
			name, contents := m.Texture.Maps[place].File()
			name, _ = regularfile.Name(name, path.Ext(name))
			value = fmt.Sprintf("images/%.8x/%s", sha256.Sum256([]byte(contents)), name)
			d.images[value] = m.Texture.Maps[place]
		}
		if kind := property.Guess(value).Type(); kind != property.NumberType && kind != property.SwitchType {
			value = tomlfile.Quote(value)
		}
		if strings.Contains(key, ".") {
			key = tomlfile.Quote(key) // or "texture" would be both a value and a table
		}
		// Water brings a finish of its own, so there the usual one must be said too.
		if !slices.Contains(usual, text) || key == "colour" || m.Traits&world.Water != 0 && value != "false" {
			d.text = fmt.Appendf(d.text, "%s = %s\n", key, value)
		}
	}
}

// materials are those that a file describes, by their plain labels.
type materials map[string]world.Material

func (p Preset) describedMaterials() (materials, error) {
	keyOf := func(n tomlfile.Node) string { return plain(strings.Join(n.Path[2:], ".")) }
	// Some settings give others their first values, or are needed before them.
	order := func(n tomlfile.Node) int {
		if key := keyOf(n); strings.HasSuffix(key, "_map") || key == "texture" || key == "inside" || key == "water" {
			return 0
		}
		return 1
	}
	all := materials{}
	for _, n := range slices.SortedStableFunc(slices.Values(p.materials), func(a, b tomlfile.Node) int { return order(a) - order(b) }) {
		m, begun := all[plain(n.Path[1])]
		if !begun {
			m = blank
			m.Name = strings.TrimSpace(n.Path[1])
		}
		var err error
		switch key := keyOf(n); {
		case n.Table:
		case key == "name":
			m.Name = n.Value
		case key == "block":
			m.Block = n.Value[:min(len(n.Value), world.MaxBlockBytes)]
		case strings.HasSuffix(key, "_map"):
			err = scene.SetMaterial(&m, key, p.beside(n.Value))
		default:
			err = scene.SetMaterial(&m, key, n.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d, of the material %.60q: %w", n.Line, n.Path[1], err)
		}
		all[plain(n.Path[1])] = m
	}
	return all, nil
}

// looksLike goes by what a file can say of a material.
func looksLike(a, b world.Material) bool {
	for place := range a.Texture.Maps {
		_, first := a.Texture.Maps[place].File()
		if _, second := b.Texture.Maps[place].File(); first != second {
			return false
		}
	}
	a.Texture.Maps, b.Texture.Maps = world.Maps{}, world.Maps{}
	return a.Colour == b.Colour && a.Block == b.Block && slices.Equal(scene.MaterialTexts(a), scene.MaterialTexts(b))
}

// adopt returns the material of a table that a label means: one that looks the same, or else one of the same name,
// which is that project's idea of it. Failing both, it is added.
func (described materials) adopt(label string, table world.Materials) (world.Materials, world.MaterialID, error) {
	m, known := described[plain(label)]
	if label == "" {
		return table, world.Air, nil
	}
	if !known {
		m.Name = label
	}
	namesakes := 0 // a name that two of the file's materials share tells nothing
	for _, other := range described {
		if plain(other.Name) == plain(m.Name) {
			namesakes++
		}
	}
	var best world.MaterialID
	bestScore := 0
	for id := 1; id < len(table); id++ {
		score := 0
		if known && looksLike(table[id], m) {
			score = 2
		}
		if plain(table[id].Name) == plain(m.Name) && (score > 0 || !known || !m.Unnamed() && namesakes == 1) {
			score++
		}
		if score > bestScore {
			best, bestScore = world.MaterialID(id), score
		}
	}
	switch {
	case best != world.Air:
		return table, best, nil
	case !known:
		return table, best, fmt.Errorf("this project has no material called %.60q; give its colour under a heading [%s.%.60q]", label, materialsKey, label)
	}
	table, id, err := table.Append(m)
	return table, id, cmp.Or(err, table.CheckTextures())
}
