package cavern

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// A vault is a built room, set into the rock behind a portal. Lengths are in voxels.
const (
	vaultHalf   = 24 // of the room's width
	vaultLength = 78 // from the portal to the back wall
	vaultHeight = 54
	vaultWall   = 6
	forecourt   = 24 // from the portal to the middle of the cave before it
)

// planVault opens a forecourt, and a way to it from a point.
func (g *Generator) planVault(s *site, from, portal fixed.Vec, r *fixed.Rand) {
	court := portal.Sub(fixed.Vec{X: forecourt})
	s.portal = &portal
	s.hollows = append(s.hollows, newHollow(court.Sub(fixed.Vec{X: 14}), court, 54, 104, 8*g.RoughPercent/100))
	g.passage(s, from, court.Sub(fixed.Vec{X: 14}), r)
	g.passage(s, court.Sub(fixed.Vec{X: 14}), court, r)
}

// vaultBox bounds a site's vault.
func (s *site) vaultBox() fixed.Box {
	const side = vaultHalf + vaultWall + 6
	frame := csg.Facing(*s.portal, s.inward)
	return fixed.Around(frame.At(-20, -side, -8), frame.At(vaultLength+vaultWall+2, side, vaultHeight+26))
}

// The first of the drawing's roles for the tones of the vault's ore.
const vaultOre = stonework.Roles

// A vaulter builds one vault. In its frame u is across the room, v leads inwards and w is 0 over the floor.
type vaulter struct {
	stonework.Mason
	csg.Frame
	*fixed.Rand
	orePercent int
}

// vaultMaterials gives the kit's roles the cavern's few materials.
func (g *Generator) vaultMaterials(ore Role) []world.MaterialID {
	ids := make([]world.MaterialID, vaultOre, vaultOre+csg.Role(oreTones))
	for role := stonework.Stone; role < vaultOre; role++ {
		own := masonry
		switch {
		case role < stonework.Trim:
			own += Role(role-stonework.Stone) * 2 / 5
		case role < stonework.Tile:
			own += 2
		case role == stonework.Moss || role == stonework.Moss+1:
			own = moss
		case role == stonework.Gold:
			own = gold
		}
		ids[role] = g.Materials[own]
	}
	return append(ids, g.Materials[ore:ore+oreTones]...)
}

// buildVault draws a shrine, a crypt or a treasury.
func (f *furnisher) buildVault(portal fixed.Vec, ore Role) *csg.Drawing {
	v := vaulter{
		stonework.Mason{Drawing: &csg.Drawing{Materials: f.vaultMaterials(ore)}, Seed: fixed.Seed(f.Range(0, 1<<30)), Weathering: 70},
		csg.Facing(portal.Add(fixed.Vec{Z: 2}), 270+f.site.inward), f.Rand, f.OrePercent,
	}
	v.shell()
	[...]func(){v.shrine, v.crypt, v.treasury}[f.Range(0, 2)]()
	return v.Drawing
}

// shell is the ribbed room and its gabled front.
func (v *vaulter) shell() {
	const side = vaultHalf + vaultWall
	stone, room := v.Coursed(v.Straight(v.Frame), v.At(0, 0, 0).Z), stonework.Opening{Half: vaultHalf, Height: vaultHeight, Pointed: true}
	gable := func(w int) int { return side - max(w-40, 0)*side/36 }
	v.Add(v.Loft(-6, 74, func(w int) (int, int, int, int) { return -gable(w), gable(w), 0, vaultLength + vaultWall }), stone)
	for _, s := range [...]int{-1, 1} {
		v.Add(v.Loft(38, 76, func(w int) (int, int, int, int) {
			a, b := s*(gable(w)-2), s*(gable(w)+2)
			return min(a, b), max(a, b), -2, 3
		}), v.Dressed())
	}
	v.Add(v.Box(-side, side, -16, vaultLength, -8, -1), v.Paved(v.Frame))
	v.Cut(room.Through(v.Frame, 0, vaultWall, vaultLength))
	for along := 18; along < vaultLength; along += 20 {
		v.Add(csg.Minus(room.Through(v.Frame, 0, along, along+2), room.Through(v.Frame, -3, along, along+2)), v.Dressed())
	}
	v.Pierce(v.Frame, stonework.Opening{Half: 13, Height: 47, Pointed: true}, 3, -2, 1)
	v.Pierce(v.Frame, stonework.Opening{Half: 10, Height: 43, Pointed: true}, 3, 2, vaultWall)
	v.gem(v.At(0, -1, 54), 4, 13)
	for _, u := range [...]int{-23, 23} {
		v.Add(csg.Lathe(v.At(u, -9, 0), 0, 24, func(w int) int { return (3 + max(3-w, w-21, 0)*2/3) * csg.Fine }), v.Dressed())
		v.gem(v.At(u, -9, 24), 3, 14)
	}
}

// gem stands a cut stone on a voxel. Like a crystal it brightens towards its point.
func (v *vaulter) gem(foot fixed.Vec, radius, height int) {
	waist := height / 3
	paint := csg.Plain(vaultOre)
	if v.orePercent > 0 {
		paint.Face = func(p fixed.Vec, _ bool) csg.Role {
			facet := csg.Bearing(p.X-foot.X, p.Y-foot.Y) * 6 >> fixed.Shift
			return vaultOre + csg.Role(min(int(dim)+((p.Z-foot.Z)*7/height+facet&1+1)/2, int(bright)))
		}
	}
	v.Add(csg.Lathe(foot, 0, height, func(w int) int {
		return csg.Fine/2 + radius*csg.Fine*min(w*100/waist, (height-w)*100/(height-waist))/100
	}), paint)
}

// shrine has a great gem on a stepped altar, between rows of lesser ones.
func (v *vaulter) shrine() {
	for step := range 3 {
		v.Add(csg.Drum(v.At(0, 58, 0), 17-4*step, 2*step, 2*step+1), v.Dressed())
	}
	v.Add(csg.Drum(v.At(0, 58, 0), 4, 6, 9), csg.Plain(stonework.Gold))
	v.gem(v.At(0, 58, 10), 7, 28)
	for i := range 4 {
		at := v.At(i&1*34-17, 14+i/2*18, 0)
		v.Add(csg.Drum(at, 2, 0, 8), v.Dressed())
		v.gem(at.Add(fixed.Vec{Z: 9}), 2, 7)
	}
}

// crypt has tombs along both walls, each with a light at its head, and a king's at the end.
func (v *vaulter) crypt() {
	tomb := func(f csg.Frame, lid csg.Paint) {
		v.Add(f.Box(-7, 7, -3, 3, 0, 5), v.Paved(f))
		v.Add(f.Loft(6, 8, func(w int) (int, int, int, int) { return w - 14, 14 - w, w - 10, 10 - w }), lid)
	}
	for i := range 6 {
		side, along := i&1*2-1, 12+i/2*18
		tomb(v.Move(side*16, along, 0), v.Dressed())
		v.gem(v.At(side*19, along, 9), 2, 6)
	}
	v.Add(v.Box(-14, 14, 60, vaultLength, 0, 2), v.Dressed())
	tomb(v.Move(0, 68, 3), csg.Plain(stonework.Gold))
	v.gem(v.At(0, vaultLength, 18), 6, 22)
}

// treasury has heaps of gold with gems in them.
func (v *vaulter) treasury() {
	for i := range 9 {
		at, radius := v.At((i&1*2-1)*v.Range(15, 19), 14+i*6, 0), v.Range(6, 10)
		if i == 8 {
			at, radius = v.At(0, 66, 0), 17
		}
		height := radius * 3 / 4
		v.Add(csg.Lathe(at, 0, height, func(w int) int { return radius * csg.Fine * (height - w) / height }), csg.Plain(stonework.Gold))
		if i%3 != 1 {
			v.gem(at.Add(fixed.Vec{Z: height - 2}), radius/3, radius*3/2)
		}
	}
}
