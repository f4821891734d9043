package cavern

import "karst/procgen/internal/fixed"

func (g *Generator) planHall(s *site, _ *fixed.Rand) {
	end := fixed.Vec{X: g.HallLength/2 - s.chamber.radius}
	g.carve(s, fixed.Vec{}.Sub(end), end, s.chamber.radius, g.HallHeight)
}

// A View is a place to look from, in voxels.
type View struct {
	Name        string
	Eye, Target fixed.Vec
}

// Views returns places in the air of the great hall. The hall is composed for the first.
func (g *Generator) Views() []View {
	return []View{{"Great hall", fixed.Vec{X: -g.HallLength / 3, Z: 35}, fixed.Vec{Z: 40}}}
}
