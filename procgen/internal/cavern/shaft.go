package cavern

import "karst/procgen/internal/fixed"

// Between every four chambers of a storey is a square, whose middle is dry and
// level. It may hold a shaft or a vault. Lengths are in voxels.
const (
	squareHalf = 112 // how far the level part reaches from the middle; a multiple of the coarsest open cell
	wellRadius = 53
	rampRadius = 70 // from the well's axis to the middle of the ramp about it
)

// squareOf returns the middle of the floor of the square on a site's +X and +Y side.
func squareOf(index fixed.Vec) fixed.Vec {
	return fixed.Vec{X: index.X*siteWidth + siteWidth/2, Y: index.Y*siteWidth + siteWidth/2, Z: index.Z * siteHeight}
}

// fromSquare returns how far a place is from the middle of the nearest square, along X or Y.
func fromSquare(x, y int) int {
	return max(fixed.Abs(x&(siteWidth-1)-siteWidth/2), fixed.Abs(y&(siteWidth-1)-siteWidth/2))
}

// besideHall reports whether the great hall may reach into a site's square, in its own storey.
func besideHall(index fixed.Vec) bool {
	return index.Z == 0 && index.X == 0 && (index.Y == 0 || index.Y == -1)
}

// hasShaft reports whether a site leads to the one above. Shafts keep to the
// black squares of a chessboard, so none stands on another, and every storey has one near the origin.
func (g *Generator) hasShaft(index fixed.Vec) bool {
	switch {
	case (index.X+index.Y+index.Z)&1 != 0 || besideHall(index) || besideHall(index.Add(fixed.Vec{Z: 1})):
		return false
	case index.X == -1 && (index.Y == 0 || index.Y == -1):
		return true
	}
	return g.siteSeed.At(index.X, index.Y, index.Z).Fork(3).Rand().Chance(35)
}

// planShaft sinks a well from the storey above, with a ramp that winds about it one and a half times.
func (g *Generator) planShaft(s *site, r *fixed.Rand) {
	const stretches, lead = 18, 56
	foot := squareOf(s.index)
	rough := 6 * g.RoughPercent / 100
	// Two vaults keep the well wide enough to open all of the ramp, and leave no thin wall between.
	upper := foot.Add(fixed.Vec{Z: siteHeight / 2})
	s.hollows = append(s.hollows, newHollow(foot, foot, wellRadius, siteHeight*5/4, rough), newHollow(upper, upper, wellRadius, siteHeight, rough))
	// The ramp starts and ends on tangents that point at the chambers.
	ramp := func(i int) fixed.Vec {
		return foot.Add(fixed.Heading(-45+30*i, 0).Times(rampRadius)).Add(fixed.Vec{Z: siteHeight * i / stretches})
	}
	back := ramp(0).Sub(ramp(1)).Times(fixed.One * lead / 36)
	for i := range stretches {
		from := ramp(i)
		if i == 0 {
			from = from.Add(back)
		}
		h := newHollow(from, ramp(i+1), 26, 54, rough)
		h.way, h.sill = true, foot.Z
		s.hollows = append(s.hollows, h)
	}
	entry := ramp(0).Add(back)
	entry.Z = foot.Z
	exit := ramp(stretches).Add(fixed.Heading(225, 0).Times(lead))
	g.passage(s, s.chamber.centre, entry, r)
	g.passage(s, ramp(stretches), exit, r)
	g.passage(s, exit, g.chamber(s.index.Add(fixed.Vec{Z: 1})).centre, r)
	s.shaft = true
}

// furnishShaft lights the well from its foot and the ramp from its outer wall.
func (f *furnisher) furnishShaft() {
	foot, ore := squareOf(f.site.index), f.Range(0, 1)*f.Range(1, 2)
	f.cluster(foot, up, ores[ore], f.Range(54, 66))
	for turn := 20; turn < 540; turn += f.Range(36, 52) {
		out := fixed.Heading(turn-45, 0)
		f.outcrop(foot.Add(out.Times(rampRadius)).Add(fixed.Vec{Z: siteHeight*turn/540 + 32}), out, ores[(ore+1)%2], f.Range(15, 20))
	}
	f.curtain(foot.Add(fixed.Vec{Z: siteHeight}), f.dripCount(7), 70)
}
