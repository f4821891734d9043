package geology

import "karst/world"

// Drips describes dripstone.
type Drips struct {
	Apart                        int // voxels from one drip to the next
	Girth, Stalagmites, Curtains int // shares
}

// A drip is a place where water comes through the roof. Drips stay where they are, and the stone's length is read
// from the world, so any later stroke grows the same stalactites on.
type drip struct {
	*Dab
	Drips
	change Change
	room   room
	at     world.Pos // its column, at height 0
	vigour int       // a share; most drips are weak
	fade   int       // a share, for its distance from the brush's middle
}

// Vigours from which a drip builds a stalagmite, and from which it goes on until there is a column.
const (
	dripsOff = One / 12
	joins    = One * 9 / 20
)

// Dripstone grows stalactites and curtains from the roof over the dab, and stalagmites beneath them.
func (d *Dab) Dripstone(s Drips) Change {
	c := d.newChange()
	room, found := d.room()
	if !found {
		return c
	}
	cell := func(c int32, by int) int { return floorDiv(int(c)+by, s.Apart) }
	reach := max(d.Radius, s.Apart*3/4) // so that the smallest brush finds a drip
	for j := cell(d.Centre[1], -reach); j <= cell(d.Centre[1], reach) && !d.Stopped(); j++ {
		for i := cell(d.Centre[0], -reach); i <= cell(d.Centre[0], reach); i++ {
			at := offset(world.Pos{}, i*s.Apart, j*s.Apart, 0)
			at = offset(at, lot(at, d.Pattern, 0)*(s.Apart-1)/One, lot(at, d.Pattern, 1)*(s.Apart-1)/One, 0)
			away := vectorOf(at.Sub(atHeight(d.Centre, 0)))
			if away.dot(away) >= reach*reach {
				continue
			}
			// Water comes in along cracks, which are where the noise crosses its middle.
			crack, u := max(One-3*abs(patches(at, 6*s.Apart, d.Pattern, 2)-One/2), 0), lot(at, d.Pattern, 3)
			vigour := u * u / One * (One + 2*u) / (3 * One) * mix(One*2/5, One, crack) / One
			fade := root((reach*reach - away.dot(away)) * One * One / (reach * reach))
			(&drip{d, s, c, room, at, vigour, fade}).grow()
		}
	}
	return d.attached(c)
}

func (p *drip) lot(purpose int) int { return lot(p.at, p.Pattern, purpose) }

// gapAt returns the gap in a column that is nearest to the dab, within its room.
func (p *drip) gapAt(column world.Pos) (gap, bool) {
	r, from := p.room, atHeight(column, p.room.level)
	down, up := p.Now.Rock.run(from, -1, true, r.level-r.low+1), p.Now.Rock.run(from, 1, true, r.high-r.level+1)
	switch below, above := r.level-down >= r.low, r.level+up <= r.high; {
	case below && (!above || down <= up):
		return p.Now.gapThrough(offset(from, 0, 0, -down)), true
	case above:
		return p.Now.gapThrough(offset(from, 0, 0, up)), true
	}
	return gap{}, false
}

// pace returns the voxels by which something grows at a share of the drip's full rate, in a gap.
func (p *drip) pace(share int, g gap) int {
	full := min(mix(3*One, 30*One, p.vigour), g.height()*One/3+One) * 2 * p.Strength / One * p.fade / One
	full = full * [...]int{Pressed: One, Dragged: One / 3, Held: One / 7}[p.Beat] / One
	return (full*share/One + lot(p.at, p.Seed, 4)) / One
}

func (p *drip) grow() {
	g, found := p.gapAt(p.at)
	if !found {
		p.thickenColumn()
		return
	}
	if !g.roofed || p.curtain(g) {
		return
	}
	stout := mix(One/2, 3*One/2, p.Girth) * mix(One*4/5, One*6/5, p.lot(5)) / One
	taper := mix(One/22, One/10, p.vigour) * stout / One
	stalactite := spire{p, g.high + 1, 1, func(fromTip int) int { return One/2 + fromTip*taper }}
	head := mix(One*3/4, 2*One, p.vigour) * stout / One
	stalagmite := spire{p, g.low - 1, -1, func(fromTip int) int {
		return min(root((2*fromTip+1)*head*One/3), head) + fromTip*taper*2/5
	}}
	hung, down := stalactite.length(), p.pace(One, g)
	stood, up := 0, 0
	if g.floored && p.vigour >= dripsOff && p.Now.Air.Has(atHeight(p.at, g.low)) { // none grows under water
		stood, up = stalagmite.length(), p.pace(p.Stalagmites, g)
	}
	if p.vigour < joins {
		most := 2 + p.lot(6)/80 + min(hung+g.height()+stood, 120)*p.vigour/One
		down, up = min(down, most-hung), min(up, most*p.Stalagmites/One*3/4-stood)
	}
	down = min(down, g.height())
	stalactite.draw(hung, down)
	stalagmite.draw(stood, min(up, g.height()))
}

// A spire is a stalactite or a stalagmite.
type spire struct {
	*drip
	tip    int                   // the height of its last voxel
	back   int                   // 1 if its root is above that, and else -1
	radius func(fromTip int) int // in parts of One
}

// length follows it back to where there is rock on most sides.
func (s spire) length() int {
	for n := range farthest / 2 {
		axis, about := atHeight(s.at, s.tip+n*s.back), 0
		for _, way := range compass {
			if s.Now.Rock.Has(axis.Add(way.times(s.radius(n)*7/4 + 5*One/2).voxel())) {
				about++
			}
		}
		if about > len(compass)/2 || !s.Now.Rock.Has(axis) {
			return n
		}
	}
	return farthest / 2
}

// draw makes it anew over itself, so many voxels longer.
func (s spire) draw(length, by int) {
	if by <= 0 {
		return
	}
	length += by
	// An axis that is off the voxel's middle gives sections of two and four voxels, as well as crosses.
	offX, offY := s.lot(7)*2/3-One/3, s.lot(8)*2/3-One/3
	for n := range length + 3 + 2*s.radius(length)/One {
		z, along := s.tip+(n-by)*s.back, min(n, length-1)
		share := (along + 1) * One / length
		flare := share * share / One * share / One * share / One
		swelling := wave(z*One/(6+s.lot(9)/64) + s.lot(10))
		radius := s.radius(along) * (One + flare*3/10 + swelling/12) / One
		shade := mix(One*7/8, One/4, share) + (s.lot(11)-One/2)/3 + swelling/16
		for y := -radius/One - 1; y <= radius/One+1; y++ {
			for x := -radius/One - 1; x <= radius/One+1; x++ {
				p, dx, dy := offset(atHeight(s.at, z), x, y, 0), x*One-offX, y*One-offY
				// Beyond its root it only goes on to meet rock that slopes away.
				if (dx*dx+dy*dy <= radius*radius || x == 0 && y == 0) && (n < length || s.change.Added.Has(offset(p, 0, 0, -s.back))) {
					s.Dab.grow(s.change, p, shade)
				}
			}
		}
	}
}

// thickenColumn fills out the waist where a stalactite has met its stalagmite.
func (p *drip) thickenColumn() {
	if p.vigour < joins || p.pace(One/2, p.room.gap) == 0 {
		return
	}
	stoutest := mix(2, 6, p.Girth*p.vigour/One)
	widths, waist := make([]int, p.room.height()), 4*stoutest
	for i := range widths {
		for _, way := range []vector{compass[0], compass[2], compass[4], compass[6]} {
			n := 1
			for n <= 4*stoutest && p.Now.Rock.Has(atHeight(p.at, p.room.low+i).Add(way.times(n*One).voxel())) {
				n++
			}
			widths[i] += n - 1
		}
		waist = min(waist, widths[i])
	}
	for i, width := range widths {
		if waist >= 4*stoutest || width > waist+4 {
			continue
		}
		z := p.room.low + i
		radius := (waist*One/4 + One) * (One + wave(z*One/7+p.lot(10))/8) / One
		for o := range (world.Box{Min: world.Pos{-8, -8}, Max: world.Pos{9, 9, 1}}).Positions {
			if vectorOf(o).dot(vectorOf(o))*One*One <= radius*radius {
				p.Dab.grow(p.change, atHeight(p.at, z).Add(o), One*5/8+(p.lot(11)-One/2)/3)
			}
		}
	}
}

// roofAt returns the gap in a column, and how far dripstone hangs into it from the rock.
func (p *drip) roofAt(column world.Pos) (g gap, hangs int, found bool) {
	const most = 100 // voxels; more is rock that happens to be of the brush's material
	if g, found = p.gapAt(column); !found || !g.roofed {
		return g, 0, false
	}
	if hangs = p.Own.run(atHeight(column, g.high+1), 1, true, most); hangs == most || !p.Now.Rock.Has(atHeight(column, g.high+1+hangs)) {
		hangs = 0
	}
	return g, hangs, true
}

// fall returns the way that the roof goes down, if it slopes enough for water to run along it and not so much that it is wall.
func (p *drip) fall(g gap) (_ vector, slopes bool) {
	const span = 7 // voxels either way
	_, hangs, _ := p.roofAt(p.at)
	var fall vector
	for _, way := range compass {
		drop := span * 2 // where a wall ends it
		if there, deep, found := p.roofAt(p.at.Add(way.times(span * One).voxel())); found {
			drop = clamp(g.high+hangs-there.high-deep, -3*span, 3*span)
		}
		fall = fall.plus(way.times(drop * One))
	}
	slope := fall.length() / (len(compass) / 2 * span)
	return fall.unit(), slope > One*2/5 && slope < 5*One/2
}

// curtain hangs a wavy sheet where the drip runs down a sloping roof, and reports whether it does.
func (p *drip) curtain(g gap) bool {
	if p.lot(12) >= p.Curtains {
		return false
	}
	down, slopes := p.fall(g)
	if !slopes || p.vigour < 2*dripsOff { // weak drips join their neighbours' trickles
		return slopes
	}
	path := p.trickle(down)
	if len(path) < shortestCurtain {
		return true
	}
	// It deepens down the slope, and ends in a rounded hem.
	shape := func(i int) int {
		share := (2*i + 1) * One / (2 * len(path))
		return min(mix(One/8, One, share*3/2), root((One-share)*3*One), One)
	}
	// It is drawn anew over itself, from the deepest that it has all along.
	depth := mix(7, 24, p.vigour)
	most := depth
	for i := len(path) / 2; i < len(path)*3/4; i++ {
		depth, most = min(depth, max(path.roof(i)/One-path[i].high-1, 0)*One/shape(i)), min(most, (path.roof(i)/One-path[i].low)/2)
	}
	pace := p.pace(One*3/2, g)
	depth = min(depth+pace, most, len(path))
	for i := 0; i < len(path) && pace > 0; i++ {
		roof := path.roof(i)
		for z := path[i].high; z*One >= roof-depth*shape(i)-One && z >= path[i].low; z-- {
			band := max(roof-z*One, 0) / (3 * One)
			p.Dab.grow(p.change, atHeight(path[i].column, z), One/4+band%2*One*3/8+band*One/16)
		}
	}
	return true
}

// shortestCurtain is in voxels.
const shortestCurtain = 8

// A trickle is the columns that water runs through on a roof, each beside the last.
type trickle []wetted

type wetted struct {
	column world.Pos
	gap
	rock int // the height of the rock over any dripstone
}

// roof returns the height of the rock about a column, in parts of One. It is a mean, so that no crag shows in a curtain's hem.
func (t trickle) roof(i int) int {
	span, sum := min(6, i+1, len(t)-i)-1, 0
	for _, near := range t[i-span : i+span+1] {
		sum += near.rock
	}
	return sum * One / (2*span + 1)
}

// trickle follows the roof down through the drip in slow folds, and returns the longest stretch that no wall or step breaks.
func (p *drip) trickle(down vector) (longest trickle) {
	aside, length := vector{-down[1], down[0]}, mix(18, 40, p.vigour)
	var path trickle
	var last world.Pos
	for step := range 4 * length {
		sway := wave(step*One/(4*(14+p.lot(13)/48))+p.lot(14)) * mix(One/2, 2*One, step*One/(4*length)) / One
		column := p.at.Add(down.times(step*One/4 - length*One*2/3).plus(aside.times(sway)).voxel())
		if step > 0 && column == last {
			continue
		}
		if step > 0 && column[0] != last[0] && column[1] != last[1] {
			column[1] = last[1] // the sheet's voxels must meet at faces, or light would come through it
		}
		last = column
		there, hangs, found := p.roofAt(column)
		rock := there.high + 1 + hangs
		if !found || len(path) > 0 && abs(rock-path[len(path)-1].rock) > 8 {
			path = nil
			continue
		}
		if path = append(path, wetted{column, there, rock}); len(path) > len(longest) {
			longest = path
		}
	}
	return longest
}
