package geology

import (
	"cmp"
	"slices"

	"karst/world"
)

// Wear describes the marks that water leaves.
type Wear struct {
	Width    int  // of one, in voxels
	Scallops bool // the dishes of a stream that filled the passage
	Grooves  bool // the flutes and runnels of water that ran down it. With both, each goes where it would last
}

// overhang is the upward part of a normal under which running water drips off.
const overhang = -One * 2 / 5

type wearing struct {
	*Dab
	Wear
	State       // that is worn
	depth   int // of a mark, in parts of One
	gone    *Voxels
	crowded *Voxels // where no other mark begins
	wet     *Voxels // where a groove has joined another
}

// Weather wears the rock in the dab. It only removes, and only from the surface in.
func (d *Dab) Weather(s Wear) Change {
	c := d.newChange()
	base, due := d.base()
	if !due {
		return c
	}
	w := &wearing{d, s, base, s.Width * mix(One/6, One*2/3, d.Strength), NewVoxels(nil), NewVoxels(nil), NewVoxels(nil)}
	skin := base.skin()
	if s.Grooves {
		w.grooves(skin)
	}
	if s.Scallops {
		w.scallops(skin)
	}
	c.Removed = w.gone.joinedTo(d.Now.Air)
	return c
}

// scallops picks their places in an order that is fixed in space, from a little beyond the brush, so that dabs agree on them.
func (w *wearing) scallops(skin *Voxels) {
	rank := func(p world.Pos) int { return lot(p, w.Pattern, 40)*One + lot(p, w.Pattern, 41) }
	places := slices.DeleteFunc(skin.within(w.Centre, w.Radius+w.Width, w.Stopped), func(p world.Pos) bool { return rank(p) > One*One*24/max(w.Width*w.Width, 24) })
	slices.SortStableFunc(places, func(a, b world.Pos) int { return cmp.Compare(rank(a), rank(b)) })
	taken := NewVoxels(nil)
	for _, p := range places {
		if taken.Has(p) || w.Stopped() {
			continue
		}
		taken.addBall(p, w.Width*One*9/10)
		if vectorOf(p.Sub(w.Centre)).length() > w.Radius {
			continue
		}
		normal := w.normal(p)
		// One that an earlier dab has begun is left, or their crests would be worn away between them.
		if under := p.Add(normal.times(-One).voxel()); w.Grooves && normal[2] >= overhang || w.Rock.Has(under) && !w.Now.Rock.Has(under) {
			continue
		}
		// The stream ran the way that the brush is drawn, or else level along the wall.
		stream := vectorOf(w.Heading).unit().along(normal)
		if stream.length() < One/4 {
			stream = vector{normal[1] + 1, -normal[0]}.unit().along(normal)
		}
		size := w.Width * mix(One*7/8, One*9/8, lot(p, w.Pattern, 42))
		// A scallop is steep at its upstream end, and tails away.
		w.dish(p, normal, stream.unit(), size*9/20, size*3/4, size*11/20, w.depth)
	}
}

// dish wears a hollow under a voxel of the skin. Its lengths are from its deepest point, in parts of One.
func (w *wearing) dish(at world.Pos, normal, ahead vector, behind, before, aside, depth int) {
	inward := func(by int) world.Pos { return normal.times(-by).voxel() }
	// It takes less than half of thin rock, so that wear from both sides never cuts through a blade or a stalactite.
	thickness := One
	for thickness < 2*depth+2*One && w.Rock.Has(at.Add(inward(thickness+One))) {
		thickness += One
	}
	if depth = min(depth, thickness/2-One); depth < One/4 {
		return
	}
	across := normal.cross(ahead).unit()
	var box world.Box
	for i := range box.Min {
		half := int32((abs(ahead[i])*max(behind, before)+abs(across[i])*aside+abs(normal[i])*(depth+One))/(One*One) + 1)
		box.Min[i], box.Max[i] = -half, half+1
	}
	for o := range box.Positions {
		v, length := vectorOf(o), before
		if v.dot(ahead) < 0 {
			length = behind
		}
		a, b := v.dot(ahead)*One/length, v.dot(across)*One/aside
		// It takes what stands over it too, and so leaves no pocket in a corner.
		if left, down := One-(a*a+b*b)/One, -v.dot(normal)-One/2; left <= 0 || down > depth*left/One+One/4 || -down > depth {
			continue
		}
		p := at.Add(o)
		sheltered := !w.Now.Rock.Has(p) || w.gone.Has(p) || !w.Allowed.Has(p)
		for out := 0; out <= depth+One && !sheltered; out += One { // what resists keeps the rock behind it, and so never comes loose
			sheltered = w.Resists.Has(p.Sub(inward(out)))
		}
		if !sheltered {
			w.gone.set(p)
		}
	}
}

// grooves lays them side by side from the brush's middle out, clear of those that the stroke has made already.
func (w *wearing) grooves(skin *Voxels) {
	for _, p := range skin.within(w.Centre, w.Radius*3/2+w.Width, w.Stopped) {
		if slices.ContainsFunc(world.Faces[:], func(face world.Pos) bool { return w.Rock.Has(p.Add(face)) && !w.Now.Rock.Has(p.Add(face)) }) {
			w.wet.addBall(p, One)
			w.crowded.addBall(p, w.Width*One*2/5)
		}
	}
	places := skin.within(w.Centre, w.Radius, w.Stopped)
	far := func(p world.Pos) int { v := vectorOf(p.Sub(w.Centre)); return v.dot(v) + 8*v[2]*v[2] }
	slices.SortStableFunc(places, func(a, b world.Pos) int { return cmp.Compare(far(a), far(b)) })
	for _, p := range places {
		if !w.crowded.Has(p) && !w.Stopped() {
			w.groove(p)
		}
	}
}

// A station is a point of a groove.
type station struct {
	at           world.Pos
	normal, down vector
}

// groove wears the line that water takes through a voxel: a flute where it is steep, and a narrower runnel that winds where it is not.
func (w *wearing) groove(through world.Pos) {
	if w.normal(through)[2] < overhang {
		w.crowded.addBall(through, 2*One)
		return
	}
	above, _ := w.follow(through, -1)
	below, joins := w.follow(through, 1)
	slices.Reverse(above)
	line := append(above[:max(len(above)-1, 0)], below...)
	size := w.Width * mix(One*3/4, One*9/8, lot(through, w.Pattern, 43))
	w.crowded.addBall(through, size/2)
	for i, s := range line {
		if len(line) < w.Width/2 || i%max(w.Width/6, 1) != 0 {
			continue
		}
		gentle := clamp(3*s.normal[2]-3*One/2, 0, One)
		ends := min(i+1, len(line)-i)
		if joins {
			ends = i + 1
		}
		taper, half := min(root(ends*One*One/(w.Width+2)), One), mix(size/2, size/3, gentle)
		w.dish(s.at, s.normal, s.down, half, half, half*mix(One/2, One, taper)/One, w.depth*taper/One)
		w.wet.addBall(s.at, mix(size*3/5, size/6, gentle))
		w.crowded.addBall(s.at, mix(size*19/20, size*3/2, gentle))
	}
}

// follow goes down the surface from a voxel, or with -1 up it, and reports whether it ends in another groove.
func (w *wearing) follow(from world.Pos, way int) (line []station, joins bool) {
	var at, going vector // from the start, in parts of One
	reach := w.Radius * mix(One, One*3/2, lot(from, w.Pattern, 44+way)) / One
	for range reach {
		p := from.Add(at.voxel())
		if w.wet.Has(p) || vectorOf(p.Sub(w.Centre)).length() > w.Radius*3/2 {
			return line, w.wet.Has(p)
		}
		normal := w.normal(p)
		pull := vector{2: -way * One}.along(normal)
		if normal == (vector{}) || normal[2] < overhang || pull.length() < One/16 && going.length() < One/8 {
			break
		}
		// It keeps some of its speed, and wanders the more as the slope eases.
		wander := (patches(p, w.Width, w.Pattern, 46) - One/2) * max(normal[2], 0) / One * max(normal[2], 0) / One
		going = going.times(One * 3 / 4).plus(pull).along(normal)
		step := going.unit().plus(normal.cross(going).unit().times(2 * wander)).unit()
		line = append(line, station{p, normal, step.times(way * One)})
		var onSurface bool
		if at, onSurface = w.settle(from, at.plus(step), normal); !onSurface {
			break
		}
	}
	return line, false
}

// settle moves a point along a normal, to the air that lies on the rock.
func (w *wearing) settle(origin world.Pos, at, normal vector) (_ vector, found bool) {
	half := normal.times(One / 2)
	for range 10 {
		switch under := at.plus(half.times(-One)); {
		case w.Rock.Has(origin.Add(at.voxel())):
			at = at.plus(half)
		case w.Rock.Has(origin.Add(under.voxel())):
			return at, w.Air.Has(origin.Add(at.voxel()))
		default:
			at = under
		}
	}
	return at, false
}
