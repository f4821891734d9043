package cavern

import (
	"slices"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// rod returns a spire of so many equal discs. Its radius is in sixteenths.
func rod(foot fixed.Vec, height, radius int) *raster.Spire {
	return raster.NewSpire(foot, slices.Repeat([]raster.Disc{{Radius: int16(radius)}}, height))
}

// straws hangs stalactites one voxel thick from the roof about p.
func (f *furnisher) straws(p fixed.Vec, radius, count int) {
	for range count {
		if roof, ok := f.meet(f.scatter(p, 0, radius), up); ok {
			length := f.Range(3, 9)
			f.hang(roof, rod(roof.Raised(-length), length+root, voxel/2), calcite)
		}
	}
}

// hangGlowWorms puts specks of light on the roof about p. They feed on what hatches from the water below.
func (f *furnisher) hangGlowWorms(p fixed.Vec, radius, count int) {
	if !f.outdoors() {
		return
	}
	for range (count*f.Land.GlowWormPercent*f.dripping(p.Offset(999))/100 + f.Range(0, 99)) / 100 {
		if roof, ok := f.meet(f.scatter(p, 0, radius), up); ok {
			// All but its tip is a thread of calcite, so that it is as small wherever the bumps put the roof.
			if tip := roof.Raised(-f.Range(3, 6)); f.fits(rod(tip, root+6, voxel/2), body) {
				f.hang(roof, rod(tip.Raised(1), root+5, voxel/2), calcite)
				f.hang(roof, rod(tip, 1, voxel/2), glowWorm)
			}
		}
	}
}

// drapery hangs a thin, folded sheet from the roof over p, where a trickle ran along it.
func (f *furnisher) drapery(p fixed.Vec, length, drop int) {
	heading, fold, tone := f.Range(0, 359), f.Range(24, 36), f.dripTone()
	var roof fixed.Vec
	for i := range 2 * length { // in half voxels, so that the sheet has no gaps
		at := p.Towards(heading, (i-length)/2).Towards(heading+90, fixed.Sin(i*fold/2)*5/2>>fixed.Shift)
		if i%4 == 0 {
			var ok bool
			if roof, ok = f.meet(at, up); !ok {
				return
			}
		}
		// Its hem sags between its ends, and is toothed.
		hang := 2 + drop*fixed.Sin(i*90/length)*(5*fixed.One+fixed.Sin(i*fold/3))>>(2*fixed.Shift)/6
		at.Z = roof.Z - hang
		f.hang(roof, rod(at, hang+root+3, voxel/2), tone)
	}
}

// cascade pours flowstone down the wall that lies in a direction from p: tiers of domes, each fringed with stalactites.
func (f *furnisher) cascade(p, out fixed.Vec, height, radius int) {
	floor, ok := f.meet(p, down)
	along := fixed.Vec{X: -out.Y, Y: out.X}
	for z, size := height, radius*2/3; ok && z > 8; z, size = z-f.Range(9, 15), min(size+1, radius*3/2) {
		for range 2 {
			from := fixed.Vec{X: p.X, Y: p.Y, Z: floor.Z + z + f.Spread(3)}.Add(along.Times(f.Spread(size)))
			wall, met := f.meet(from, out)
			if !met || fixed.Apart(wall, p) > 2*f.site.chamber.radius+50 {
				continue
			}
			tall := size + f.Range(3, 7)
			discs := f.turn(0, tall, func(t int) int {
				return size * voxel * fixed.Sqrt((fixed.One-t*t>>fixed.Shift)<<fixed.Shift) >> fixed.Shift
			})
			foot := wall.Add(out.Times(size / 4)).Raised(-tall / 2)
			dome := raster.NewSpire(foot, discs)
			if !f.fits(dome, body) || !f.peg(foot.Raised(1), out, flowstone) {
				continue
			}
			f.add(dome, flowstone, body)
			for angle := f.Range(0, 20); angle < 360; angle += f.Range(110, 190) / size {
				length := f.Range(3, 6+size)
				fringe := f.turn(0, length, func(t int) int { return 8 + 18*t>>fixed.Shift })
				f.add(raster.NewSpire(foot.Towards(angle, int(discs[0].Radius)/voxel-2).Raised(1-length), fringe), f.dripTone(), body)
			}
		}
	}
}

// peg joins a place to the wall that lies in a direction, however its bed is cut back, and reports whether there is enough rock for that.
func (f *furnisher) peg(p, out fixed.Vec, role Role) bool {
	const half, sound = 7, 8 // voxels: of its length, and the depth of rock that is no mere fin
	end, peg := p.Add(out.Times(2*half)), slab(p.Add(out.Times(half)), out, 0, fixed.Vec{X: half + 1, Y: 1, Z: 1})
	f.probe(fixed.Around(end, end))
	if f.depth(end) < sound*voxel || !f.underLand(end, out) || !f.fits(peg, body) {
		return false
	}
	f.add(peg, role, body)
	return true
}

// gours builds rimstone pools on the floor below p, each a step lower than the last, away from a wall.
func (f *furnisher) gours(p, toWall fixed.Vec, count, radius int) {
	along := fixed.Vec{X: -toWall.Y, Y: toWall.X}
	base, ok := f.footing(p)
	for i := 0; i < count && ok; i++ {
		size := radius * f.Range(70, 120) / 100
		at := p.Add(toWall.Times(radius - (i+1)/2*radius*4/5)).Add(along.Times((i&1*2 - 1) * min(i, 1) * f.Range(radius/2, radius*5/4)))
		floor, found := f.meet(at, down)
		if at.Z = max(base.Z, f.site.table) + 2 + (count-i)*2/3; !found || floor.Z > at.Z+4 || floor.Z < at.Z-14 {
			continue
		}
		// Its water is one layer, which lies on the dam's floor and within its rim.
		depth := max(at.Z-floor.Z, 0) + root
		if !f.fits(rod(at.Raised(-depth), depth+1, size*voxel), body) {
			continue
		}
		f.add(rod(at.Raised(-depth), depth-1, size*voxel-10), flowstone, body)
		f.add(rod(at.Raised(-1), 1, size*voxel), flowstone, body)
		for _, side := range [...]int{-1, 1} {
			f.add(&rim{rod(at, 1, size*voxel), rod(at, 1, size*voxel-22), at.X, side}, calcite, body)
		}
		if f.Net.PoolDepth > 0 {
			f.add(rod(at, 1, size*voxel-22), water, body)
		}
	}
}

// A rim is the half of a ring that lies to one side of its middle along X.
type rim struct {
	*raster.Spire
	hole         *raster.Spire
	middle, side int
}

func (r *rim) Span(y, z int) (x0, x1 int) {
	x0, x1 = r.Spire.Span(y, z)
	in0, in1 := r.hole.Span(y, z)
	if in0 > in1 {
		in0, in1 = r.middle+1, r.middle
	}
	if r.side < 0 {
		return x0, min(x1, in0-1)
	}
	return max(x0, in1+1), x1
}

// slab returns a box about a point, with half lengths along a direction, to its left and over both.
func slab(centre, along fixed.Vec, roll int, halves fixed.Vec) *raster.Polyhedron {
	left := up.Cross(along).Unit()
	over := along.Cross(left)
	s := &raster.Polyhedron{Centre: centre}
	extent := fixed.Vec{}.Offset(2)
	for i, normal := range [...]fixed.Vec{along, mix(left, over, roll), mix(left, over, roll+90)} {
		reach := [...]int{halves.X, halves.Y, halves.Z}[i]*fixed.One + fixed.One/4
		s.Faces = append(s.Faces, raster.Face{Normal: normal, Reach: reach}, raster.Face{Normal: normal.Times(-fixed.One), Reach: reach})
		extent = extent.Add(fixed.Around(normal, normal.Times(-fixed.One)).Max.Times(reach >> fixed.Shift))
	}
	s.Box = fixed.Box{Min: centre.Sub(extent), Max: centre.Add(extent)}
	return s
}

// block leaves a piece of a bed, tilted as it fell, on the floor below p, and reports whether there was room.
func (f *furnisher) block(p fixed.Vec, size int) bool {
	floor, ok := f.footing(p)
	if !ok {
		return false
	}
	s, before := shard(f.Rand, floor, size), len(f.site.ornaments)
	if f.bears(floor, -1) {
		f.add(blunted{s}, rubble, body)
	}
	return len(f.site.ornaments) > before
}

// shard returns a tilted slab with some of its corners broken off.
func shard(r *fixed.Rand, floor fixed.Vec, size int) *raster.Polyhedron {
	heading := r.Range(0, 359)
	s := slab(floor.Raised(size/4), fixed.Heading(heading, r.Range(4, 34)), r.Spread(12), fixed.Vec{X: size, Y: size * r.Range(55, 80) / 100, Z: max(size*r.Range(40, 62)/100, 3)})
	for i := range 3 {
		s.Faces = append(s.Faces, raster.Face{Normal: fixed.Heading(heading+35+i*110+r.Spread(20), r.Range(0, 40)), Reach: size * fixed.One * r.Range(80, 100) / 100})
	}
	return s
}

// blunted is a polyhedron without those voxels at its corners that would touch the rest only by an edge.
type blunted struct{ *raster.Polyhedron }

// Span keeps a short row only if a longer one holds it.
func (b blunted) Span(y, z int) (x0, x1 int) {
	const long = 4
	if x0, x1 = b.Polyhedron.Span(y, z); x0 > x1 || x1-x0+1 >= long {
		return x0, x1
	}
	for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if n0, n1 := b.Polyhedron.Span(y+step[0], z+step[1]); n1-n0 > x1-x0 && n0 <= x1 && x0 <= n1 {
			if n0, n1 = b.Span(y+step[0], z+step[1]); n0 <= n1 {
				return x0, x1
			}
		}
	}
	return 1, 0
}

// stain colours the rock in a ragged streak that runs down from a place.
func (f *furnisher) stain(top fixed.Vec, length, radius int, role Role) {
	discs := f.turn(0, length, func(t int) int { return radius * voxel * min(fixed.One/3+t, fixed.One, 6*(fixed.One-t)) >> fixed.Shift })
	f.add(raster.NewSpire(top.Raised(-length), discs), role, vein)
}

// seep stains the wall that lies in a direction from p, with so many streaks side by side.
func (f *furnisher) seep(p, out fixed.Vec, count, longest int, role Role) {
	wall, ok := f.meet(p, out)
	for i := 0; i < count && ok; i++ {
		aside := f.Spread(3 * count)
		top := wall.Add(fixed.Vec{X: -out.Y, Y: out.X}.Times(aside)).Raised(f.Spread(6) - fixed.Abs(aside))
		length := longest * f.Range(35, 100) / 100
		// A thin fin that stands out from the wall's place, so that it meets the wall however that leans.
		const lean = 14
		f.add(slab(top.Raised(-length/2), out, 0, fixed.Vec{X: lean, Y: f.Range(1, 2), Z: length / 2}), role, vein)
	}
}

// anyStain returns the colour of what seeps down a wall in the dark.
func (f *furnisher) anyStain() Role { return [...]Role{ochre, streak}[f.Range(0, 1)] }
