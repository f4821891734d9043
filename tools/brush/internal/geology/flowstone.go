package geology

import "karst/world"

// A Flow describes flowstone, in voxels.
type Flow struct {
	Run   int // how far it goes on down a wall
	Lobes int // the height of one
}

// What a film of water spends to cross a voxel. It never climbs.
const (
	fallCost  = 4
	floorCost = 8
	wallCost  = 22 // sideways, or under a roof
)

// Flowstone coats the rock that a film of water from the dab would run over.
func (d *Dab) Flowstone(f Flow) Change {
	c, sheet, apron := d.newChange(), NewVoxels(nil), NewVoxels(nil)
	base, due := d.base()
	if !due {
		return c
	}
	thickest := mix(One, 11*One, d.Strength) * min(f.Lobes, 24) / 12
	if d.Beat == Held {
		thickest /= 2
	}
	// Lobes and stains are laid out along the axis that the wall most nearly follows, so that they run straight down it.
	normal, strike := base.normal(d.Centre), 0
	if abs(normal[0]) > abs(normal[1]) {
		strike = 1
	}
	budget := (f.Run + d.Radius) * fallCost
	d.wet(base, budget, f, func(p world.Pos, left int) {
		// It starts as a glaze at the top of the brush, and ends in a rounded edge.
		body := thickest * min(root(left*One*One/(10*fallCost)), (int(d.Centre[2]-p[2])+d.Radius)*One/max(d.Radius, 6), One) / One
		if base.isFloor(p) {
			terrace(apron, p, body*min(left*One/budget, One/2)/One)
			return
		}
		down, bulge := d.lobe(p, strike, f.Lobes)
		sheet.addDisc(p, max(body*mix(One/8, One, root(down*One))/One*bulge/One, One))
	})
	if d.Stopped() {
		return c
	}
	for p := range apron.all {
		// Each terrace has its own shade.
		d.grow(c, p, patches(p, f.Lobes, d.Pattern, 21)/3+int(p[2]>>1&1)*One/4+One/3)
	}
	for p := range sheet.all {
		// The crown of each lobe is cleanest, and the creases between them are stained.
		down, bulge := d.lobe(p, strike, f.Lobes)
		streak := patches(world.Pos{p[strike], p[2] / 16}, 2, d.Pattern, 20)
		d.grow(c, p, bulge*3/4+streak*3/8-down*3/8-One/16)
	}
	return d.attached(c)
}

// wet visits the skin that the film reaches, with what is left of its budget there.
func (d *Dab) wet(base State, budget int, f Flow, visit func(p world.Pos, left int)) {
	skin, reached := base.skin(), NewVoxels(nil)
	waiting := make([][]world.Pos, budget) // by what has been spent
	for _, p := range skin.within(d.Centre, d.Radius, d.Stopped) {
		// The rim of the brush has little water, so that the flow is a tongue and not a band.
		away := vectorOf(p.Sub(d.Centre))
		level, ragged := away[0]*away[0]+away[1]*away[1], patches(p, f.Lobes/2, d.Pattern, 22)
		if spent := level*budget/(d.Radius*d.Radius)*mix(One/2, One*5/4, ragged)/One + max(d.Radius-away[2], 0)*fallCost/4; spent < budget {
			waiting[spent] = append(waiting[spent], p)
		}
	}
	for spent := 0; spent < budget && !d.Stopped(); spent++ {
		for _, p := range waiting[spent] {
			if reached.Has(p) {
				continue
			}
			reached.set(p)
			visit(p, budget-spent)
			across := wallCost
			if base.Rock.Has(offset(p, 0, 0, -1)) {
				across = floorCost
			}
			// Some lines carry it further than others, which gives it fingers.
			drag := mix(One/2, 2*One, patches(p, f.Lobes/2, d.Pattern, 23))
			for o := range (world.Box{Min: world.Pos{-1, -1, -1}, Max: world.Pos{2, 2, 1}}).Positions {
				q, level := p.Add(o), int(o[0]*o[0]+o[1]*o[1])
				cost := across * [...]int{0, 10, 14}[level] / 10
				if o[2] < 0 {
					cost = fallCost + cost/3
				}
				if next := spent + max(cost*drag/One, 1); next < budget && skin.Has(q) && !reached.Has(q) {
					waiting[next] = append(waiting[next], q)
				}
			}
		}
		waiting[spent] = nil
	}
}

// isFloor reports whether a voxel of the skin lies on rock that is less steep than one in one.
func (s State) isFloor(p world.Pos) bool {
	for _, way := range compass {
		if s.Rock.Has(offset(p, 0, 0, 3).Add(way.times(3 * One).voxel())) {
			return false
		}
	}
	return s.Rock.Has(offset(p, 0, 0, -1))
}

// terrace builds on a floor by about a depth, up to one of the levels that all terraces share, as standing water does.
func terrace(sheet *Voxels, p world.Pos, depth int) {
	const riser = 2 // voxels
	for top := floorDiv(int(p[2])+depth/One, riser)*riser + riser - 1; int(p[2]) <= top; p[2]++ {
		sheet.set(p)
	}
}

// lobe returns how far down its lobe a voxel is, and how far that bulges there, as shares. Lobes hang one over another like bells.
func (d *Dab) lobe(p world.Pos, strike, height int) (down, bulge int) {
	z := int(p[2])
	along := int(p[strike])*One/height + patches(world.Pos{p[strike], p[2] / 2}, 2*height, d.Pattern, 24)
	file := world.Pos{int32(floorDiv(along, One))}
	aside := 2*(along&(One-1)) - One
	side := aside * aside / One
	// The lip curves up at the sides, and has a fringe.
	fringe := int(p[strike]&1) * lot(world.Pos{p[strike]}, d.Pattern, 25) * 3 / (2 * height)
	down = side/4 - fringe + lot(file, d.Pattern, 26) - floorDiv(z*mix(One*3/4, One*5/4, lot(file, d.Pattern, 27)), height)
	return down & (One - 1), One - side*3/4
}
