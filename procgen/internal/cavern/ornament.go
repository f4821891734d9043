package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

type ornament struct {
	box   fixed.Box
	solid raster.Solid
	role  Role
	vein  bool
}

func (g *Generator) furnish(s *site) []ornament {
	s.furnished.Do(func() {
		for i := range 3 {
			p := s.chamber.centre.Add(fixed.Heading(i*120, 0).Times(s.chamber.radius / 2))
			var discs []raster.Disc
			for z := range 36 {
				discs = append(discs, raster.Disc{Radius: int16(120 - 3*z)})
			}
			spire := raster.NewSpire(p.Sub(fixed.Vec{Z: swell}), discs)
			s.ornaments = append(s.ornaments, ornament{spire.Bounds(), spire, WarmOre + Role(i), false})
		}
	})
	return s.ornaments
}
