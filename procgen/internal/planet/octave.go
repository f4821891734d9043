package planet

import (
	"sort"

	"karst/procgen/internal/fixed"
)

// A field is a sum of octaves.
type field uint8

const (
	ranges  field = iota // 0 to one: high along the belts of mountains
	ridges               // 0 to one: the shape of the mountains
	land                 // high on the continents
	hills                // a height, which the plains and coasts have less of
	dents                // a height: lumps, craters and bumps
	damp                 // where rain falls. It and those after it do not shape the ground
	patches              // of woods and meadows, too small to see from orbit
	chill                // where it is colder than its latitude
	ejecta               // 0 to one: bright dust about young craters
	// Each of the first two fields has a weight, which keeps its valleys smoother than its crests.
	weights
	fieldCount = weights + 2
)

// fields is their values at a point, after some of the octaves.
type fields [fieldCount]int

var noOctaves = fields{weights + ranges: one, weights + ridges: one}

// An octave is one size of feature in one field.
type octave struct {
	field      field
	craters    int // of 256 cubes of its grid, how many have one. With none it is noise
	frame      int // of a point
	wavelength int // voxels
	frequency  int // 256ths of a wave in the planet's radius
	amplitude  int
	blunt      int // the value of the noise within which a crest is rounded
	seed       fixed.Seed
}

// scaled turns a length on the unit sphere into wavelengths.
func (o *octave) scaled(length int) int {
	return length * o.frequency >> (unitShift + 8 - fractionShift)
}

func (o *octave) place(p *point) (x, y, z int) {
	d, shifted := &p[o.frame], int(o.seed>>40)
	return o.scaled(d.X) + shifted, o.scaled(d.Y) + shifted*3, o.scaled(d.Z) + shifted*5
}

func (o *octave) noise(p *point) int {
	x, y, z := o.place(p)
	return held(noise(o.seed, x, y, z))
}

// The means of an octave of ridges before it is weighted, and of the weights.
const (
	meanRidge  = 54 * percent
	meanWeight = 76 * percent
)

// addRidge adds an octave whose crests lie where the noise is zero, given how far it is from that.
func (o *octave) addRidge(f *fields, off int) {
	if off < o.blunt {
		off = (off*off/o.blunt + o.blunt) / 2
	}
	ridge := mul(mul(one-off, one-off), f[weights+o.field])
	f[o.field] += mul(ridge, o.amplitude)
	f[weights+o.field] = min(one/4+ridge*3/2, one)
}

// octaves are in order, the longest first.
type octaves []octave

// add adds them to the fields at a point.
func (all octaves) add(f *fields, p *point) {
	for i := range all {
		switch o := &all[i]; {
		case o.craters > 0:
			if c, ok := o.craterAt(p); ok {
				height, dust := c.profile(&p[o.frame])
				f[dents] += mul(height, o.amplitude)
				f[ejecta] = max(f[ejecta], dust)
			}
		case o.field <= ridges:
			o.addRidge(f, fixed.Abs(o.noise(p)))
		default:
			f[o.field] += mul(o.noise(p), o.amplitude)
		}
	}
}

// at returns the fields that they make in a direction.
func (all octaves) at(dir fixed.Vec) fields {
	p, f := pointOf(dir), noOctaves
	all.add(&f, &p)
	return f
}

// within returns bounds on the fields that shape the ground, within a chord of a point.
func (all octaves) within(p *point, chord int) (lo, hi fields) {
	lo, hi = noOctaves, noOctaves
	for i := range all {
		o := &all[i]
		if o.field >= damp {
			continue
		}
		var least, most int
		if reach := o.scaled(chord) + 2; o.craters > 0 {
			least, most = o.cratersWithin(p, reach)
		} else {
			x, y, z := o.place(p)
			least, most = noiseWithin(o.seed, x, y, z, reach)
		}
		if o.field <= ridges {
			o.addRidge(&lo, max(-least, most))
			o.addRidge(&hi, max(least, -most, 0))
		} else {
			lo[o.field] += mul(least, o.amplitude)
			hi[o.field] += mul(most, o.amplitude)
		}
	}
	return lo, hi
}

// longerThan returns how many have at least a wavelength.
func (all octaves) longerThan(voxels int) int {
	return sort.Search(len(all), func(i int) bool { return all[i].wavelength < voxels })
}

// An omission stands in for the octaves that are too short for a level.
type omission struct {
	next, later [2]int // the mean of the ridges that are left out: the first, before its weight, and all the others
	patches     int    // the share of them that is left out
	ridges      int    // likewise
}

// omitting returns what stands in for all but the first so many.
func (all octaves) omitting(kept int) (m omission) {
	var count, omitted fields
	for i := range all {
		o := &all[i]
		if count[o.field]++; i < kept {
			continue
		}
		switch omitted[o.field]++; {
		case o.field > ridges:
		case omitted[o.field] == 1:
			m.next[o.field] = mul(o.amplitude, meanRidge)
		default:
			m.later[o.field] += mul(mul(o.amplitude, meanRidge), meanWeight)
		}
	}
	m.patches, m.ridges = omitted[patches]*one/max(count[patches], 1), omitted[ridges]*one/max(count[ridges], 1)
	return m
}

// add keeps mountains as high from afar as they are near by.
func (m *omission) add(f *fields) {
	for i := range field(len(m.next)) {
		f[i] += mul(m.next[i], f[weights+i]) + m.later[i]
	}
}
