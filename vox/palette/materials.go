package palette

import (
	"fmt"
	"math"
	"slices"

	"karst/world"
)

// FromMaterials returns a colour for each material but air, in the order of
// their ids. Transparency becomes alpha. The currents of a water are empty slots, or at the end none.
func FromMaterials(name string, t world.Materials) Palette {
	p := Palette{Name: name}
	for id, still := range t.Stills() {
		if m := t[id]; id > 0 && int(still) == id {
			p.Colours = append(append(p.Colours, make([]Colour, id-1-len(p.Colours))...), Colour{m.Colour, alphaOf(m), m.Name})
		}
	}
	return p
}

// alphaOf is never 0, which would mean that there is no material.
func alphaOf(m world.Material) uint8 {
	return uint8(max(1, min(math.Round(opaque*(1-float64(m.Transparency))), opaque)))
}

// colouring returns m in the colour. Most files have no alpha, so an opaque
// colour leaves glass as it is.
func (c Colour) colouring(m world.Material) world.Material {
	m.Colour = c.RGB
	if m.Name == "" {
		m.Name = c.Name
	}
	if c.Alpha != opaque && c.Alpha != alphaOf(m) {
		m.Transparency = 1 - float32(c.Alpha)/opaque
		if m.Kind == world.Diffuse {
			m.Kind = world.Glass
		}
	}
	return m
}

// Recolour gives the first colour to material 1, the second to material 2 and
// so on, and returns how many materials it reached. They keep their names, glow,
// metal and roughness. Empty slots, and colours past the table's end, change nothing.
func (p Palette) Recolour(t world.Materials) (world.Materials, int) {
	t, n, stills := slices.Clone(t), 0, t.Stills()
	for i, c := range p.Colours {
		if i+1 < len(t) && c.Alpha != 0 && int(stills[i+1]) == i+1 {
			t[i+1] = c.colouring(t[i+1])
			n++
		}
	}
	for id, still := range stills {
		t[id] = t[still].Running(t[id].Current)
	}
	return t, n
}

// AppendTo adds a matte material for each distinct colour, or a glass one if it
// has alpha, and returns their ids in order. A material that the table already
// has is used again, so importing twice adds nothing. On error it returns t.
func (p Palette) AppendTo(t world.Materials) (world.Materials, []world.MaterialID, error) {
	grown := slices.Clone(t)
	if len(grown) == 0 {
		grown = world.New().Materials
	}
	known := make(map[world.Material]world.MaterialID, len(grown))
	for id := len(grown) - 1; id > 0; id-- {
		known[grown[id]] = world.MaterialID(id)
	}
	var ids []world.MaterialID
	listed := map[world.MaterialID]bool{}
	for _, c := range p.Colours {
		if c.Alpha == 0 {
			continue
		}
		if c.Name == "" {
			c.Name = fmt.Sprintf("#%x", c.RGB)
		}
		m := c.colouring(world.Plain("", 0, 0, 0))
		if known[m] == world.Air {
			if len(grown) > math.MaxUint16 {
				return t, nil, world.ErrTooManyMaterials
			}
			known[m], grown = world.MaterialID(len(grown)), append(grown, m)
		}
		if id := known[m]; !listed[id] {
			listed[id], ids = true, append(ids, id)
		}
	}
	return grown, ids, nil
}
