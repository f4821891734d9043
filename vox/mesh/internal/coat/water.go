package coat

import (
	"cmp"

	"karst/vox/mesh/internal/level"
	"karst/world"
)

// flow is what a coat of water has in the place of textures.
type flow struct {
	metres float64      // of a voxel
	sorts  []level.Sort // by id
}

// ForWater returns the coat of meshes that are water alone. Each water is one material, and its falls are another.
//
// Their first UVs are metres along the surface. The second are the current, in those a second, and the third are the foam and whether it falls.
func ForWater(table world.Materials, metres float64, blended bool) *Coat {
	f := &flow{metres: metres}
	falls := map[world.MaterialID]level.Sort{}
	for id, still := range table.Stills() {
		sort := level.Sort(still)
		if table[id].Current.Falling {
			sort = cmp.Or(falls[still], level.Sort(id))
			falls[still] = sort
		}
		f.sorts = append(f.sorts, sort)
	}
	return &Coat{Table: table, Blended: blended, flow: f}
}

// own returns the material of a sort that is one of the world's. A fall is white, so that it reads as one with no shader of a game's.
func (c *Coat) own(sort level.Sort) level.Material {
	m := level.MaterialOf(c.Table, world.MaterialID(sort))
	if m.Blended = c.Blended; m.Current.Falling {
		m.Name, m.Colour, m.Roughness, m.Transparency = m.Name+" falling", [3]uint8{236, 242, 245}, 0.6, 0.35
	}
	return m
}

// MapFlow gives the primitives of water their UVs. corner is that of their mesh in the world, so that they go on from tile to tile.
func (c *Coat) MapFlow(all []level.Primitive, corner world.Pos) {
	if c == nil || c.flow == nil {
		return
	}
	for i := range all {
		p := &all[i]
		p.UVs, p.LightUVs, p.Foam = make([][2]float32, len(p.Vertices)), make([][2]float32, len(p.Vertices)), make([][2]float32, len(p.Vertices))
		for j, v := range p.Vertices {
			current := c.Table.At(p.Materials[j]).Current
			var at [3]float64
			for axis := range at {
				at[axis] = (float64(corner[axis]) + float64(v.At[axis])) * c.flow.metres
			}
			velocity := current.Velocity()
			if v.Normal[2] > -0.5 && v.Normal[2] < 0.5 { // down the face of a step, as down a fall
				at, velocity = [3]float64{at[0] + at[1], at[2]}, [3]float64{1: min(velocity[2], -world.CurrentSpeeds[current.Speed])}
			}
			p.UVs[j], p.LightUVs[j] = [2]float32{float32(at[0]), float32(-at[1])}, [2]float32{float32(velocity[0]), float32(0 - velocity[1])}
			if p.Foam[j] = [2]float32{float32(current.Foam) / world.MaxFoam, 0}; current.Falling {
				p.Foam[j] = [2]float32{1, 1}
			}
		}
	}
}
