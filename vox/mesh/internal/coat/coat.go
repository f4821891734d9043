// Package coat sorts a world's materials into those of a file, and gives triangles their places in its textures.
package coat

import (
	"cmp"
	"image"
	"slices"

	"karst/vox/mesh/internal/atlas"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// Style is where colours are kept.
type Style int

// The styles.
const (
	Each    Style = iota // in a material for each of the world's
	Palette              // in a small texture, under a few materials
	Baked                // those of natural rock in an atlas, and the rest in a palette
)

// Bake is where light is kept.
type Bake int

// The ways to bake.
const (
	NoLight Bake = iota
	InTexture
	InVertices
)

// The sorts that hold several of the world's materials. Any other is the id of one.
const (
	rock level.Sort = iota - 5
	solid
	glowing
	glass
	water
)

var sortNames = map[level.Sort]string{rock: "rock", solid: "solid", glowing: "glowing", glass: "glass", water: "water"}

// A Coat is how the surfaces of an export are coloured.
type Coat struct {
	Table    world.Materials
	Style    Style
	Bake     Bake
	LightUVs bool
	Smooth   bool // natural rock is
	Cubic    bool // no material is natural rock
	Blended  bool // as [level.Material.Blended]

	flow *flow // see [ForWater]
}

func (c *Coat) oneEach() bool { return c.Style == Each && c.Bake == NoLight }

func (c *Coat) sortOf(id world.MaterialID) level.Sort {
	switch m := c.Table.At(id); {
	case c.flow != nil:
		return c.flow.sorts[id]
	case c.oneEach():
		return level.Sort(id)
	case surface.Clear(m) && m.Traits&world.Water != 0:
		return water
	case surface.Clear(m):
		return glass
	case c.Bake == InVertices:
		return solid
	case m.Smooth() && !c.Cubic && (c.Style == Baked || c.Bake == InTexture && c.Smooth):
		return rock
	case m.Glows() && c.Bake == NoLight:
		return glowing
	}
	return solid
}

// Lit reports whether a sort has light baked into it. What is clear is left to the engine.
func (c *Coat) Lit(s level.Sort) bool { return c.Bake != NoLight && s <= solid }

// InAtlas reports whether a sort has texels of its own.
func (c *Coat) InAtlas(s level.Sort) bool { return s == rock || s == solid && c.Bake == InTexture }

// HasAtlas reports whether any sort may.
func (c *Coat) HasAtlas() bool { return c.Bake == InTexture || c.Style == Baked && c.Bake == NoLight }

// Unwraps reports whether meshes are laid out flat.
func (c *Coat) Unwraps() bool { return c.LightUVs || c.HasAtlas() }

// TexelsPerCell is 2 for light, whose shadows would else show the texels as steps.
func (c *Coat) TexelsPerCell() int {
	if c.Bake == InTexture {
		return 2
	}
	return 1
}

// PageCells returns the most that a page of the atlas is wide.
func (c *Coat) PageCells() int {
	const texels = 4096 // which every GPU takes
	return texels / c.TexelsPerCell()
}

// Has returns what the vertices have. Lightmap UVs must be the second set, so they bring a first.
func (c *Coat) Has() level.Attributes {
	has := level.Normals
	if c.flow != nil {
		return has | level.UVs | level.LightUVs | level.Foam
	}
	if !c.oneEach() || c.LightUVs {
		has |= level.UVs
	}
	if c.LightUVs {
		has |= level.LightUVs
	}
	if c.Bake == InVertices {
		has |= level.Colours
	}
	return has
}

// Merged returns [surface.Source.As]. Rock whose colour is read from the voxels needs no edge where that changes.
func (c *Coat) Merged() []world.MaterialID {
	if c.Style != Baked {
		return nil
	}
	as, first := make([]world.MaterialID, len(c.Table)), world.Air
	for id := 1; id < len(as); id++ {
		if as[id] = world.MaterialID(id); c.Table[id].Smooth() {
			first = cmp.Or(first, as[id])
			as[id] = first
		}
	}
	return as
}

// Gather joins the parts of each sort, in rising order. A nil coat leaves them as they are.
func (c *Coat) Gather(parts []surface.Part) (all []level.Primitive) {
	if c == nil || c.oneEach() && !c.LightUVs && c.flow == nil {
		for _, p := range parts {
			all = append(all, level.Primitive{Sort: level.Sort(p.Material), Vertices: p.Vertices, Indices: p.Indices})
		}
		return all
	}
	for _, part := range parts {
		sort := c.sortOf(part.Material)
		i, found := slices.BinarySearchFunc(all, sort, func(p level.Primitive, s level.Sort) int { return cmp.Compare(p.Sort, s) })
		if !found {
			all = slices.Insert(all, i, level.Primitive{Sort: sort})
		}
		p := &all[i]
		for _, index := range part.Indices {
			p.Indices = append(p.Indices, uint32(len(p.Vertices))+index)
		}
		p.Vertices, p.Materials = append(p.Vertices, part.Vertices...), append(p.Materials, slices.Repeat([]world.MaterialID{part.Material}, len(part.Vertices))...)
	}
	if c.Bake == InVertices {
		for i := range all {
			refine(&all[i]) // glass too, which may share an edge
		}
	}
	return all
}

// Map gives primitives their UVs. If they are unwrapped, their sheet is bound on a page of so many cells, and their
// LightUVs, which were in cells, now run from 0 to 1.
func (c *Coat) Map(all []level.Primitive, sheet atlas.Sheet, page image.Point) {
	if c == nil || c.flow != nil || c.Has()&level.UVs == 0 {
		return
	}
	side, palette := float32(max(sheet.Size.X, sheet.Size.Y)), c.palette()
	for i := range all {
		p := &all[i]
		p.UVs = make([][2]float32, len(p.Vertices))
		for j := range p.UVs {
			if p.UVs[j] = palette.uv(p.Materials[j]); p.LightUVs == nil {
				continue
			}
			cells := p.LightUVs[j]
			if p.LightUVs[j] = [2]float32{cells[0] / side, cells[1] / side}; c.oneEach() {
				p.UVs[j] = p.LightUVs[j]
			} else if c.InAtlas(p.Sort) {
				p.UVs[j] = [2]float32{(float32(sheet.At.X) + cells[0]) / float32(page.X), (float32(sheet.At.Y) + cells[1]) / float32(page.Y)}
			}
		}
	}
}
