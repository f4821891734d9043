package planet

import (
	"cmp"
	"slices"

	"karst/procgen/internal/fixed"
)

// shortestWave is the wavelength of the finest bumps, in voxels.
const shortestWave = 12

// A relief is the shape of the ground and its climate, as functions of direction.
type relief struct {
	sphere
	octaves octaves
	massif  int // voxels from one great ridge to the next, which sets the scale of all that is smaller than a continent
	// These four are heights.
	peak, abyss, datum, floor int
	lapse                     int // the height in which it gets colder by [lapseDegrees]
	hilliest                  int // the most of the hills' height that a place has
	coast                     int // the value of the field [land] there
	frost                     int // the cold at which ice begins
	rain                      int // is added to the damp
	home                      home
}

func newRelief(c *Config) relief {
	// On the Earth ridges are 16 km apart and up to about 5 km high. On a small world they are a quarter of its radius apart.
	r := relief{sphere: newSphere(c.Radius), massif: 160_000 * c.Radius / (c.Radius + 640_000), rain: (c.MoisturePercent - 50) * 3 * percent}
	r.lapse = r.massif * voxel * 3 / 10
	r.peak, r.abyss = r.lapse*c.ReliefPercent/80, r.lapse
	if c.asteroid() {
		r.peak /= 4 // its lumps and craters are relief enough
	}
	r.hilliest = c.ReliefPercent * percent
	if !c.wet() {
		r.abyss /= 4
	}
	r.floor = -r.radius * voxel / 2 // nearer the centre a chart is too cramped
	r.layOctaves(c)
	r.calibrate(c)
	if c.airy() && !c.wet() {
		r.floor = 0 // what would be sea is a salt pan
	}
	r.settle(c)
	return r
}

// series adds octaves from the longest wavelength down to the shortest, and at least two. Each is so many percent of the last in length and in amplitude.
// They can be changed through the result until the next series is added.
func (r *relief) series(c *Config, stream int, f field, longest, shortest, length, amplitude, gain int) octaves {
	first := len(r.octaves)
	for n, wavelength := 0, longest; n < 2 || wavelength >= max(shortest, 1); n++ {
		const crest = 64 // voxels: a sharper one would fall between the samples of a tile
		r.octaves = append(r.octaves, octave{
			field: f, frame: (n + int(f)) % len(point{}), wavelength: max(wavelength, shortestWave), frequency: r.radius << 8 / max(wavelength, shortestWave),
			amplitude: amplitude, blunt: min(crest*one/max(wavelength, 1), one/8), seed: c.Seed.Fork(stream).Fork(n),
		})
		wavelength, amplitude = wavelength*length/100, amplitude*gain/100
	}
	return r.octaves[first:]
}

// normalise makes the amplitudes add up to one.
func (all octaves) normalise() {
	sum := 0
	for _, o := range all {
		sum += o.amplitude
	}
	for i := range all {
		all[i].amplitude = all[i].amplitude * one / sum
	}
}

func (r *relief) layOctaves(c *Config) {
	r.aimCoast(r.series(c, 1, land, r.radius*c.ContinentPercent/130, r.massif/2, 50, one, 60))
	r.series(c, 2, ranges, r.radius*11/20, r.massif*3/2, 50, one, 68).normalise()
	mountains := r.series(c, 3, ridges, r.massif, 2*shortestWave, 50, one, 46)
	// Slopes are steepest between a valley and its ridge, which on the Earth are a kilometre or two apart.
	for i := range mountains {
		mountains[i].amplitude = mountains[i].amplitude * [...]int{100, 140, 200, 240, 250}[min(i, 4)] / 100
	}
	mountains.normalise()
	r.aimCrest(mountains)

	const roll = voxel / 28 // a hill's amplitude for each voxel of its wavelength
	bump := fixed.Clamp(r.massif/16, 2*shortestWave, 600)
	r.aimBay(r.series(c, 4, hills, r.massif/4, bump, 50, r.massif/4*roll, 50))
	r.series(c, 5, dents, bump, shortestWave, 50, bump*roll, 56)
	r.aimRain(r.series(c, 6, damp, r.radius/2, r.massif/4, 50, 44*percent, 82))
	r.series(c, 7, patches, r.massif/4, shortestWave, 38, 42*percent, 96)
	r.series(c, 8, chill, r.radius/3, r.massif, 40, 70*percent, 66)
	// Gravity pulls a world round once it is some hundreds of metres across.
	const round = 700
	if lump := r.radius * voxel / 4 * round / (r.radius*r.radius/round + round) * min(c.ReliefPercent, 150) / 100; lump > voxel {
		r.series(c, 9, dents, r.radius*4/3, r.radius, 50, lump, 45)
	}
	if share := c.craters(); share > 0 {
		pits := r.series(c, 10, dents, r.radius*9/10, 5*shortestWave, 55, 0, 0)
		for i := range pits {
			// A wide crater's floor rises again, so it is no deeper than a mountain is high.
			o, deepest := &pits[i], max(r.massif, 2000)
			o.craters, o.amplitude = (share*220+99)/100, o.wavelength*deepest/(o.wavelength+deepest)*voxel*28/100
			o.wavelength = max(o.wavelength/3, shortestWave) // that of its rim
		}
	}
	slices.SortStableFunc(r.octaves, func(a, b octave) int { return cmp.Compare(b.wavelength, a.wavelength) })
}

// calibrate sets the levels at which the sea and the ice have the shares that were asked for.
func (r *relief) calibrate(c *Config) {
	const samples = 1500
	kept := r.octaves.longerThan(r.radius / 48)
	omitted, all, values := r.octaves.omitting(kept), make([]fields, samples), make([]int, samples)
	for i := range all {
		all[i] = r.octaves[:kept].at(spread(i, samples))
		omitted.add(&all[i])
	}
	quantile := func(share int, of func(dir fixed.Vec, f *fields) int) int {
		for i := range values {
			values[i] = of(spread(i, samples), &all[i])
		}
		slices.Sort(values)
		return values[share*(samples-1)/100]
	}
	basins, sunk := c.SeaPercent, c.SeaPercent
	switch {
	case c.wet():
	case c.airy():
		basins, sunk = 30, 1 // the air lies on the lowest ground
	default:
		basins, sunk = 30, 50
	}
	r.coast = quantile(basins, func(_ fixed.Vec, f *fields) int { return f[land] })
	r.datum = quantile(sunk, func(dir fixed.Vec, f *fields) int { return r.spotOf(dir, f).height })
	r.frost = quantile(100-c.IcePercent, func(dir fixed.Vec, f *fields) int { return -r.spotOf(dir, f).warmth })
	if c.IcePercent == 100 {
		r.frost -= 10 * degree // the samples miss the warmest places
	}
}

// shelf gives the height of a continent, as a share of the abyss, by how far inland a place is.
var shelf = curve{
	{-one, -115 * percent}, {-22 * percent, -85 * percent}, {-7 * percent, -5 * percent}, {-percent / 2, -percent * 7 / 10},
	{percent / 2, percent * 7 / 10}, {10 * percent, 4 * percent}, {one, 22 * percent},
}

// foothills is the value of the field [ranges] at which mountains begin.
const foothills = 38 * percent

// A form is what the fields make of a place, apart from its hills. Each part rises with every field.
type form struct {
	height, inland int
	rugged, hilly  int // the shares of the mountains' and the hills' heights that it has
}

// formOf takes a chord within which the home's mounds count at their highest, or with a negative one at their lowest.
func (r *relief) formOf(dir fixed.Vec, f *fields, chord int) form {
	h := &r.home
	inland := f[land] - r.coast + h.shore.at(dir, chord) + h.upland.at(dir, chord)
	ashore := ramp(inland, -3*percent, 9*percent)
	rugged := max(mul(ramp(f[ranges], foothills, 74*percent), ashore), h.massif.at(dir, chord))
	bent := chord + r.bend(dir, f[hills], chord)
	rugged = mul(rugged, max(one+h.valley.at(dir, bent), 0))
	return form{
		height: mul(shelf.at(inland), r.abyss) + mul(mul(rugged, f[ridges]+6*percent), r.peak) + f[dents] + h.lift.at(dir, chord) + h.bay.at(dir, bent) - r.datum,
		inland: inland, rugged: rugged, hilly: mul(15*percent+mul(ashore, ramp(f[ranges], 0, 55*percent)), r.hilliest),
	}
}

// within returns bounds on the ground's height within a chord of a direction. They hold for all the octaves, and for any
// level that leaves out only those whose wavelength is under four such chords.
func (r *relief) within(dir fixed.Vec, chord int) (lo, hi int) {
	p := pointOf(dir)
	least, most := r.octaves.within(&p, chord)
	low, high := r.formOf(dir, &least, -chord), r.formOf(dir, &most, chord)
	lo = low.height + min(mul(least[hills], low.hilly), mul(least[hills], high.hilly))
	hi = high.height + max(mul(most[hills], low.hilly), mul(most[hills], high.hilly))
	return max(lo, r.floor) - voxel, max(hi, r.floor) + voxel // for the rounding of every term
}

// A spot is the ground and the climate at one place.
type spot struct {
	form
	warmth                       int // over that at which ice lasts
	damp, patch, mineral, ejecta int // from about -one to one
	grove                        int // favours woods
}

const (
	degree       = one / 32
	lapseDegrees = 30
)

// belts gives the damp by the sine of the latitude: rain at the equator, deserts in the tropics, and rain again beyond.
var belts = curve{{0, 36 * percent}, {18 * percent, 20 * percent}, {36 * percent, -44 * percent}, {50 * percent, -34 * percent}, {70 * percent, 20 * percent}, {one, 30 * percent}}

func (r *relief) spotOf(dir fixed.Vec, f *fields) spot {
	s := spot{form: r.formOf(dir, f, 0), patch: f[patches], mineral: f[chill], ejecta: f[ejecta], grove: r.home.grove.at(dir, 0)}
	s.height = max(s.height+mul(f[hills], s.hilly), r.floor)
	sine := fixed.Abs(dir.Y) >> (unitShift - fractionShift)
	polar := mul(mul(sine, sine), one+sine) / 2
	s.warmth = r.frost - mul(polar, 42*degree) - r.colderAt(max(s.height, 0)) - mul(f[chill], 5*degree) - mul(s.patch, 2*degree) + r.home.warmth.at(dir, 0)
	s.damp = f[damp] + belts.at(sine) - fixed.Clamp(s.inland, 0, one/2)/2 + s.rugged/3 + r.rain + r.home.damp.at(dir, 0)
	return s
}

// colderAt returns how much colder it is a height further up.
func (r *relief) colderAt(height int) int { return height * (lapseDegrees * degree) / r.lapse }

// spot returns the place in a direction, with all its detail.
func (r *relief) spot(dir fixed.Vec) spot {
	f := r.octaves.at(dir)
	return r.spotOf(dir, &f)
}

// ground returns the height of the ground in a direction.
func (r *relief) ground(dir fixed.Vec) int { return r.spot(dir).height }
